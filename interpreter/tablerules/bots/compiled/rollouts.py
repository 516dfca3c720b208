"""Moves in games that nobody watches: those of a training, and those that a search imagines."""

from tablerules.bots.compiled.random_bot import react_to
from tablerules.bots.compiled.workspace import workspace
from tablerules.bots.reflexes import USUAL_REFLEX
from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.fast.runtime.base import work
from tablerules.fast.runtime.machine import apply, plainly_right
from tablerules.fast.runtime.table import UNTIMED
from tablerules.fast.subset import inline

LONGEST_EFFORT = 10**9  # for one such game, however costly its moves are
_SPEED_MS, _SLIP = USUAL_REFLEX.speed_ms, USUAL_REFLEX.slip


@inline
def _count_effort() -> None:
    workspace.effort += 350 + 8 * (WORK_PER_MOVE - work.fuel)


def advance(seat: int, move: int) -> None:
    apply(seat, move, UNTIMED)
    _count_effort()


def react_in_rollout(seat: int, bits: int) -> None:
    """Where a secret decides what is right, it goes by the secret: nothing is learned of races."""
    work.is_lenient = True
    right = plainly_right(seat)
    work.is_lenient = False
    work.epoch += 1
    react_to(right, seat, bits, _SPEED_MS, _SLIP)
    _count_effort()
