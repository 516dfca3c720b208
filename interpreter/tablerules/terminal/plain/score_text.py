"""Scores as lines of text."""

from collections.abc import Sequence

from tablerules.diagnostics.wording import joined, spoken
from tablerules.engine.knowledge.views import ScoreLine
from tablerules.engine.state import State
from tablerules.terminal.plain.table_text import SeatName


def score_lines(scores: Sequence[Sequence[ScoreLine]], seat_name: SeatName) -> list[str]:
    lines: list[str] = []
    for seat, own in enumerate(scores):
        lines.append(f"  {seat_name(seat)}: {sum(line.points for line in own)}")
        lines += (f"    {_name(line, own)}: {line.points}" for line in own)
    return lines


def _name(line: ScoreLine, others: Sequence[ScoreLine]) -> str:
    if line.item is None:
        return spoken(line.name)
    twins = sum(other.item == line.item for other in others) > 1
    return f"{spoken(line.name)} {line.item}" if twins or line.item.isdecimal() else line.item


def result_lines(state: State, seat_name: SeatName) -> list[str]:
    seats, scores, winners = range(state.game.players), state.scores, state.winners
    lines = ["The game is over." + " The lowest score wins." * state.game.lowest_wins]
    lines += score_lines([state.score_lines(seat) for seat in seats], seat_name)
    level = [seat for seat in seats if scores[seat] == scores[winners[0]]]
    for seat in level if len(level) > 1 else ():
        breaks = state.tie_breaks(seat)
        if words := ", ".join(f"{_name(line, breaks)} {line.points}" for line in breaks):
            lines.append(f"  Tie-break for {seat_name(seat)}: {words}")
    names = joined(map(seat_name, winners))
    return [*lines, f"{names} wins." if len(winners) == 1 else f"{names} share the win."]
