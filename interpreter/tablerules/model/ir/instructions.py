"""The flow after it is cut into instructions, which is the form that both back ends print.

An instruction runs in one piece, up to a jump, a call or a pause. Both engines have the same
instructions under the same numbers, and keep each local in the same slot of the same frame.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from tablerules.diagnostics.limits import STEPS_PER_MOVE
from tablerules.diagnostics.span import Span
from tablerules.model.faults import Callers
from tablerules.model.ir.steps import CheckedAction, Decide, Effect, Pick, Procedure, Shuffle
from tablerules.model.ir.terms import Local, Term
from tablerules.model.types import Type

# Both engines count steps in rounds, each of at least two steps, as a loop's test and body. A round
# ends before an instruction that it has run already, or once it is full. So how the flow is cut
# costs a ruleset nothing. Lower figures here would stop games that are in use.
ROUNDS_PER_MOVE = STEPS_PER_MOVE // 2 + 1
INSTRUCTIONS_PER_ROUND = 51


@dataclass(eq=False)
class FrameLayout:
    """The slots of one procedure's frame. The first ones hold its parameters."""

    procedure: Procedure
    types: list[Type] = field(default_factory=list)  # A slot is only reused for the same type.
    turns: int = 0  # This many `turns` steps may be running in it at once.


@dataclass(eq=False)
class Activation:
    """The locals of a frame's own procedure, or of one that is inlined in it.

    A local without a slot does not outlive its instruction, so a back end may keep it anywhere.
    """

    callers: Callers  # These are the inlined calls that lead to it.
    slots: dict[Local, int] = field(default_factory=dict)


@dataclass(eq=False)
class Instruction:
    number: int
    span: Span
    frame: FrameLayout
    activation: Activation  # The instruction starts in this one.
    ops: list[Op] = field(default_factory=list)
    # Where a frame waits to go on here: each slot that is yet to be read, with its local's type.
    live: tuple[tuple[int, Type], ...] = ()


class Mark(NamedTuple):
    """The ops that follow belong to the step at this place."""

    span: Span
    activation: Activation


class Enter(NamedTuple):
    """Starts an inlined procedure. A parameter may share the slot of its argument."""

    activation: Activation
    parameters: list[Local]
    args: tuple[Term, ...]


class Branch(NamedTuple):
    condition: Term
    then: list[Op]
    otherwise: list[Op]


class ForEach(NamedTuple):
    """A `for` that stays within its instruction."""

    local: Local
    items: Term
    body: list[Op]


class NextItem(NamedTuple):
    """Starts a round of any other `for`: it takes the item at `place`, and moves `place` on."""

    local: Local
    items: Local
    place: Local


@dataclass(eq=False)
class Jump:
    """Goes on at another instruction.

    A step is counted each time that an engine's loop starts an instruction. A direct jump passes
    that loop by. Direct jumps form no circle and only short chains, so each may become a call.
    """

    target: Instruction
    is_direct: bool = False


class Push(NamedTuple):
    """Makes a procedure's frame. A `Jump` to its entry follows."""

    entry: Instruction
    args: tuple[Term, ...]
    returns_to: Instruction
    callers: Callers
    checks_depth: bool


class CallByRow(NamedTuple):
    """Calls the procedure of a table's row, or goes on at `returns_to` if the row has none."""

    row: Term
    entries: list[Instruction | None]
    args: tuple[Term, ...]
    returns_to: Instruction
    callers: Callers


class Return(NamedTuple):
    """Drops the frame, and goes on where its caller waits."""


class BeginTurns(NamedTuple):
    first: Term
    direction: int
    turn_end: Instruction
    nesting: int  # This many `turns` steps are running around it in the same frame.


class NextTurn(NamedTuple):
    """Hands the turn to `me`, or goes on at `after` if all seats are out."""

    me: Local
    after: Instruction


class SetTurnEnd(NamedTuple):
    """Says where `end turn` goes on. With None it does nothing, as the turn is ending already."""

    turn_end: Instruction | None


class EndTurns(NamedTuple):
    """Ends the innermost `turns` step."""


class Draw(NamedTuple):
    """Draws by chance. A `Jump` to `following` comes next, as manual chance pauses here."""

    step: Shuffle | Pick
    following: Instruction


class Receive(NamedTuple):
    """Gives a local what was picked or handed back. It is the first op of its instruction."""

    local: Local


class Ask(NamedTuple):
    """Pauses for a decision.

    A move goes on at its action's taker if there is one. Otherwise the engine makes a frame for
    the action's steps, which returns to `resume`.
    """

    step: Decide
    resume: Instruction
    takers: dict[int, Instruction]  # These go by the offer's place, and a refusal comes last.
    callers: Callers  # These lead to the frame of the chosen action.
    reactions: int | None  # This slot takes the reactions of a race.


class Take(NamedTuple):
    """Gives the action's parameters their values from a whole move. It is a taker's first op."""

    step: Decide
    place: int
    action: CheckedAction | None  # A refusal has None.


Op = (
    Effect
    | (Mark | Enter | Branch | ForEach | NextItem | Jump | Push | CallByRow | Return)
    | (BeginTurns | NextTurn | SetTurnEnd | EndTurns | Draw | Receive | Ask | Take)
)


class CutFlow(NamedTuple):
    instructions: list[Instruction]
    entries: dict[Procedure, Instruction]  # An action that is always inlined has none.
    decisions: dict[int, Ask]  # These go by the number of their `resume`.
    with_setup: Instruction
    without_setup: Instruction
