"""Writes scores as lines of text."""

from collections.abc import Sequence

from tablerules.engine.scores import team_means
from tablerules.game.game import State, Viewer
from tablerules.match.narration.result_sentence import verdict
from tablerules.match.presenter import Presenter, Score
from tablerules.match.session.seats import SeatNames


def score_lines(scores: Sequence[Sequence[Score]], names: SeatNames) -> list[str]:
    lines: list[str] = []
    for seat, own in enumerate(scores):
        counting = [line for line in own if not line.breaks_ties]
        lines.append(f"  {names.title(seat)}: {sum(line.points for line in counting)}")
        for line in counting:
            working = f" = {line.working}" if line.working else ""
            lines.append(f"    {_name(line, own)}: {line.points}{working}")
    return lines


def _name(line: Score, others: Sequence[Score]) -> str:
    if line.item is None:
        return line.name
    twins = sum(other.item == line.item for other in others) > 1
    return f"{line.name} {line.item}" if twins or line.item.isdecimal() else line.item


def result_lines(state: State, viewer: Viewer, presenter: Presenter, names: SeatNames) -> list[str]:
    scores = presenter.scores(state, viewer, names) or []
    totals, winners = state.scores, state.winners
    lines = ["The game is over."]
    if state.game.lowest_wins:
        lines[0] += " The lowest score wins."
    if presenter.scenes.scored:
        lines += score_lines(scores, names)
    view = state.view(viewer)
    sides = view.teams or range(view.players)
    means = team_means(sides, totals)
    level = [seat for seat, mean in enumerate(means) if winners and mean == means[winners[0]]]
    if len({sides[seat] for seat in level}) > 1:
        for seat in level:
            breaks = [line for line in scores[seat] if line.breaks_ties]
            if words := ", ".join(f"{_name(line, breaks)} {line.points}" for line in breaks):
                lines.append(f"  Tie-break for {names.title(seat)}: {words}")
    return [*lines, verdict(view, names, presenter.scenes.endings)]
