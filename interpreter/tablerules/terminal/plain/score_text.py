"""Scores as lines of text."""

from collections.abc import Sequence

from tablerules.engine.state import State, Viewer
from tablerules.match.presenter import Presenter, Score
from tablerules.match.seats import Names
from tablerules.match.verdict import verdict


def score_lines(scores: Sequence[Sequence[Score]], names: Names) -> list[str]:
    lines: list[str] = []
    for seat, own in enumerate(scores):
        counting = [line for line in own if not line.breaks_ties]
        lines.append(f"  {names.title(seat)}: {sum(line.points for line in counting)}")
        for line in counting:
            working = names.within(f" = {line.working}") if line.working else ""
            lines.append(f"    {names.within(_name(line, own))}: {line.points}{working}")
    return lines


def _name(line: Score, others: Sequence[Score]) -> str:
    if line.item is None:
        return line.name
    twins = sum(other.item == line.item for other in others) > 1
    return f"{line.name} {line.item}" if twins or line.item.isdecimal() else line.item


def result_lines(state: State, viewer: Viewer, presenter: Presenter, names: Names) -> list[str]:
    scores, totals, winners = presenter.scores(state, viewer) or [], state.scores, state.winners
    lines = ["The game is over." + " The lowest score wins." * state.game.lowest_wins]
    lines += score_lines(scores, names) if presenter.scenery.scored else ()
    level = [seat for seat, total in enumerate(totals) if winners and total == totals[winners[0]]]
    for seat in level if len(level) > 1 else ():
        breaks = [line for line in scores[seat] if line.breaks_ties]
        if words := ", ".join(f"{_name(line, breaks)} {line.points}" for line in breaks):
            lines.append(f"  Tie-break for {names.title(seat)}: {words}")
    return [*lines, verdict(state.view(viewer), names, presenter.scenery.endings)]
