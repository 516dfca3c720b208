"""Says of each reaction whether it was right, wrong, too slow or a tie, where a viewer can tell."""

from collections.abc import Mapping
from functools import partial

from tablerules.diagnostics.wording import joined
from tablerules.engine.moves.choices import move_in_words, right_moves
from tablerules.engine.table import Table
from tablerules.knowledge.secret_reads import covered, if_known
from tablerules.model.value_words import SeatNumber, SeenValue, Wording
from tablerules.records.timeline import Step

_MOST_NAMED = 2  # right answers


def with_open_offers(table: Table, viewer: int, seat: int) -> Table:
    """Cover the table, and work out the seat's moves anew. Raises Unknown for secret ones."""
    twin = covered(table, viewer)
    assert twin.decision is not None
    twin.drafts[seat] = twin.decision.open(twin, twin.asked[seat])
    return twin


def _right(table: Table, viewer: int, seat: int, names: Wording) -> dict[str, str]:
    """The moves that would have been right, with their words."""
    twin = with_open_offers(table, viewer, seat)
    return {move: move_in_words(twin, seat, move, names) for move in right_moves(twin, seat)}


class RaceVerdicts:
    def __init__(
        self, table: Table, viewer: int, steps: Mapping[int, Step], names: Wording
    ) -> None:
        """Judge the reactions in `steps`, on the table on which the race began."""
        self._tie, limit = table.window
        self._right = {
            seat: if_known(partial(_right, table, viewer, seat, names)) for seat in steps
        }
        self._names = names
        self._steps = {
            seat: step
            for seat, step in steps.items()
            if step.move != "wait" and (step.after_ms or 0) <= limit
        }
        self.is_open = None not in (self._right[seat] for seat in self._steps)

    def of(self, seat: int) -> str:
        """The end of the sentence about the seat's reaction."""
        right, time = self._right[seat], self._steps[seat].after_ms
        timed = "" if time is None else f" ({time} ms)"
        if right is None:
            return f"{timed}."
        if self._steps[seat].move not in right:
            if 0 < len(right) <= _MOST_NAMED:
                return f"{timed}: wrong, it was {joined(right.values(), 'or')}."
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
        """The sentence about those for whom a reaction was due, and who made none in time."""
        due = [seat for seat in sorted(self._right) if self._right[seat]]
        late: list[SeenValue] = [SeatNumber(seat) for seat in due if seat not in self._steps]
        verb = "is" if len(late) == 1 else "are"
        return f"{self._names.opening(late)} {verb} too slow." if late else ""
