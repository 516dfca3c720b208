"""Holds a game's steps with its present state, and goes back to any earlier one."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tablerules.game.game import State
from tablerules.game.internals import checkpoint, recall_in_turn, table_of
from tablerules.records.checkpoints import EVERY, Checkpoints


class Step(NamedTuple):
    """A step is one stage of a move."""

    seat: int
    move: str
    after_ms: int | None
    opens: bool  # It is the first stage.
    completes: bool
    forced: bool  # There was nothing else to pick.
    check: str  # This is the checksum of the table after it.
    closes: bool  # It was the last that its decision waited for.
    logged: int  # The log had so many entries after it.


class Mark(NamedTuple):
    """Says how far someone has followed a recording."""

    cuts: int = 0
    steps: int = 0

    def holds_for(self, cuts: Sequence[int]) -> int:
        """Count the steps that were followed and are still the same."""
        return min([self.steps, *cuts[self.cuts :]])


class Timeline:
    def __init__(self, state: State) -> None:
        self.state = state
        self.steps: list[Step] = []  # It only grows: a shorter one is a new list.
        self.cuts: list[int] = []  # Each time that steps were taken out, so many stayed the same.
        self._logged_by_setup = len(table_of(state).log)
        self._recalled: dict[int, int] = {}  # Each seat's memory was last asked for at that step.
        self._checkpoints = Checkpoints(state.clone())

    def follow(self, step: Step) -> None:
        """Make a step that has been made before."""
        self._apply(step.seat, step.move, step.after_ms)
        self.steps.append(step)

    def _apply(self, seat: int, move: str, after_ms: int | None) -> None:
        if self._checkpoints.is_due(count := len(self.steps)) and self.steps[-1].closes:
            self._checkpoints.keep(count, checkpoint(self.state))
        self.state.apply(seat, move, after_ms)

    def backwards(self) -> Iterator[tuple[int, Step]]:
        """Yield each step with the number of those before it, the latest first."""
        return zip(reversed(range(len(self.steps))), reversed(self.steps), strict=True)

    @property
    def settled(self) -> int:
        """Count the steps that came before the open decision."""
        return next((number + 1 for number, step in self.backwards() if step.closes), 0)

    def logged(self, count: int) -> int:
        """Count the log's entries after so many steps."""
        return self.steps[count - 1].logged if count else self._logged_by_setup

    def mark(self, count: int) -> Mark:
        return Mark(len(self.cuts), count)

    def state_after(self, count: int) -> State:
        """Return a new state after the first `count` steps. Chance gives what it gave before."""
        first, kept = self._checkpoints.latest(count)
        return played_on(kept.clone(), self.steps[first:count])

    def recall(self, seat: int) -> None:
        """Let the checkpoints share in the work on a seat's memory, before it is asked for.

        In a game that was opened late, each undo would otherwise lead to that work again.
        """
        if len(self.steps) > self._recalled.get(seat, 0) + 2 * EVERY:
            recall_in_turn([*self._checkpoints, self.state], seat)
        self._recalled[seat] = len(self.steps)

    def rewind(self, count: int) -> None:
        self.state = self.state_after(count)
        self._cut(count, [])

    def return_to(self, steps: list[Step]) -> None:
        """Hold these steps again, as before the latest change."""
        pairs = enumerate(zip(steps, self.steps, strict=False), 1)
        self.rewind(max((count for count, (old, new) in pairs if old is new), default=0))
        for step in steps[len(self.steps) :]:
            self.follow(step)

    def _cut(self, count: int, rest: list[Step]) -> None:
        self.cuts.append(count)
        self._checkpoints.drop_after(count)
        self.steps = self.steps[:count] + rest


def played_on(state: State, steps: Iterable[Step]) -> State:
    for step in steps:
        state.apply(step.seat, step.move, step.after_ms)
    return state
