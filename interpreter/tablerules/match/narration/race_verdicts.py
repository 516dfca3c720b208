"""Says of each reaction whether it was right, wrong, too slow or a tie, where a viewer can tell."""

from collections.abc import Mapping
from functools import partial

from tablerules.diagnostics.wording import joined, spoken
from tablerules.engine.moves.choices import right_moves
from tablerules.engine.table import Table
from tablerules.knowledge.events import capital
from tablerules.knowledge.secret_reads import covered, if_known
from tablerules.records.recording import Step

_MOST_NAMED = 2  # right answers


def with_open_offers(table: Table, viewer: int, seat: int) -> Table:
    """Covered, and with the seat's moves worked out anew. Raises Unknown if they are a secret."""
    twin = covered(table, viewer)
    assert twin.decision is not None
    twin.drafts[seat] = twin.decision.open(twin, twin.asked[seat])
    return twin


def _right(table: Table, viewer: int, seat: int) -> list[str]:
    return right_moves(with_open_offers(table, viewer, seat), seat)


class RaceVerdicts:
    def __init__(self, table: Table, viewer: int, steps: Mapping[int, Step]) -> None:
        """`table` is the one on which the race began, and `steps` are the seats' reactions."""
        self._tie, limit = table.window
        self._right = {seat: if_known(partial(_right, table, viewer, seat)) for seat in steps}
        self._steps = {
            seat: step
            for seat, step in steps.items()
            if step.move != "wait" and (step.after_ms or 0) <= limit
        }
        self.is_open = None not in (self._right[seat] for seat in self._steps)

    def of(self, seat: int) -> str:
        """To end the sentence of the seat's reaction."""
        right, time = self._right[seat], self._steps[seat].after_ms
        timed = "" if time is None else f" ({time} ms)"
        if right is None:
            return f"{timed}."
        if self._steps[seat].move not in right:
            if 0 < len(right) <= _MOST_NAMED:
                return f"{timed}: wrong, it was {joined(map(spoken, right), 'or')}."
            return f"{timed}: wrong{'' if right else ', it was not for them to react'}."
        rivals = [
            step.after_ms
            for other, step in self._steps.items()
            if other != seat
            and step.after_ms is not None
            and step.move in (self._right[other] or ())
        ]
        if time is None or not rivals or min(rivals) - time > self._tie:
            return f"{timed}: right."
        return f"{timed}: right, but {'too slow' if time - min(rivals) > self._tie else 'a tie'}."

    def missed(self) -> str:
        """Of those for whom a reaction was due, and who made none in time."""
        late = [
            f"seat {s + 1}"
            for s, right in sorted(self._right.items())
            if right and s not in self._steps
        ]
        return (
            capital(f"{joined(late)} {'is' if len(late) == 1 else 'are'} too slow.") if late else ""
        )
