"""A compiled ruleset: the instructions that the loop runs, and what its decisions offer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from tablerules.diagnostics.span import Span
from tablerules.engine.table import Frame, Table
from tablerules.model.faults import Callers
from tablerules.model.ir import secrecy
from tablerules.model.ir.flow import Flow
from tablerules.model.ir.heap_order import heaps_with_order
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.steps import For, Procedure, Step, Tell
from tablerules.model.ir.terms import Local
from tablerules.model.rules import Asking, Result, Rules, ZoneKind
from tablerules.model.types import Type

PAUSE = -1  # what an instruction returns in place of the next one's number

Instruction = Callable[[Table, Frame], int]
Bound = tuple[Any, ...]  # `me`, the caller's arguments, then what has been chosen so far
Test = Callable[[Table, Bound], bool]
Items = Callable[[Table, Bound], Sequence[Any]]
Arguments = tuple[Bound, ...]  # for each action of a decision: `me` and the caller's arguments
Offers = dict[str, Any]  # move text -> what it picks. They may be shared, so nothing changes them.
# What a seat may do next. Once a move has begun: also its action, its bound values, the items of
# an unfinished choice of several, and the latest move with the draft before it. A tuple, as one is
# made for every move.
Draft = tuple[Offers, "Action | None", Bound, tuple[Any, ...], Any]
# How far a move has come: the next offers, or None once it is whole, and the middle of a draft.
Progress = tuple[Offers | None, Bound, tuple[Any, ...]]
Size = tuple[int, int]  # the fewest and the most items
Namer = Callable[[Table, int, "Stage", Sequence[Any], "Texts"], Offers]
Taker = Callable[[Table, int, Any], int]  # an instruction that begins with a seat's whole move


@dataclass(eq=False, slots=True)
class Texts:
    """The move texts of one stage, each made on first use: their number is cards times actions."""

    prefix: str
    by_key: dict[Any, Any] = field(default_factory=dict)  # what a key is, is up to the namer
    by_kind: Sequence[str] = ()  # for cards in sight
    latest: tuple[object, object, Offers] = (None, None, {})  # the items, their place, the offers


class Condition(NamedTuple):
    name: str
    span: Span
    holds: Test
    reason: Callable[[Table, Bound], str]


@dataclass(eq=False, slots=True)
class Stage:
    """One entry of an action's `with`."""

    name: str
    type: Type  # of one item
    span: Span
    source: Items
    # Binds what was chosen, takes whatever is then forced, and offers the next real choice.
    settle: Callable[[Table, Bound, Any], Progress]
    # A choice of several: how many, and whether a whole selection will do (None: any will).
    size: Callable[[Table, Bound], Size] | None
    accepts: Test | None
    counting_suffices: bool  # `accepts` does not look at the selection
    orderless: bool  # nor at its order
    sets: bool  # its items are subsets
    conditions: tuple[Condition, ...]
    one_zone: bool  # all its cards lie in one zone
    namer: Namer
    opening: Texts  # for the first pick of a move
    texts: Texts


@dataclass(eq=False, slots=True)
class Action:
    name: str
    span: Span
    text: str = ""
    arguments: int = 0
    conditions: tuple[Condition, ...] = ()  # those that need no choice
    stages: tuple[Stage, ...] = ()
    entry: int | None = None  # None: it has no steps
    secret: bool = False
    right: Test | None = None
    keys: str = ""
    number: int = 0  # its value in the enum of actions
    argument_types: tuple[Type, ...] = ()  # without `me`
    lays_picks: bool = False  # it moves each chosen card, and handles no others
    is_handed_secret: bool = False  # `right` reads an argument that a seat may not know
    refusal: bool = False  # the engine's own `decline`, `done` or `wait`
    staged: bool = field(init=False)  # it may take more than one move
    stage_after: dict[int, Stage] = field(init=False)  # so many bound values

    def __post_init__(self) -> None:
        self.staged = len(self.stages) > 1 or any(stage.size for stage in self.stages)
        self.stage_after = dict(enumerate(self.stages, 1 + self.arguments))


@dataclass(eq=False, slots=True)
class Decision:
    kind: Asking
    span: Span
    actions: tuple[Action, ...]
    open: Callable[[Table, Arguments], Draft]
    fixed: bool  # it offers the same in every state
    taker: Callable[[int], Taker | None]  # of the action in that place, if it has one
    callers: Callers  # the procedures that were written out around it
    call: int
    resume: int  # after the action
    reactions: int | None = None  # the slot that takes those of a race
    together: bool = field(init=False)
    by_name: dict[str, int] = field(init=False)
    draft: Draft | None = None  # kept if fixed
    # For each first move that has been made: its action's taker, or else its action's place.
    takers: dict[str, Taker] = field(default_factory=dict)
    places: dict[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.together = self.kind in (Asking.SEALED, Asking.RACE)
        self.by_name = {action.name: place for place, action in enumerate(self.actions)}


class ScoreRule(NamedTuple):
    name: str
    span: Span
    item: Type | None  # what it has one line for
    lines: Callable[[Table, int], Sequence[tuple[Any, int]]]


class EndingRule(NamedTuple):
    name: str
    result: Result | None
    holds: Callable[[Table, int], bool]


class OpenScope(NamedTuple):
    """The locals of a procedure, or of one that is written out in it, in generated code."""

    entered_by: Step | None
    names: dict[Local, str]
    loops: dict[For, tuple[str, str]]  # the items of each, and how many have had their round


def slot_number(name: str) -> int:
    """Of a local that generated code keeps in its frame, as `L[3]`."""
    return int(name[2:-1])


class Waiting(NamedTuple):
    """A call or a decision, for whoever needs to read the frame that waits there."""

    step: Step
    scopes: tuple[OpenScope, ...]


@dataclass(eq=False)
class Program:
    span: Span
    rules: Rules
    checked: Flow  # the IR before the passes
    prepared: Flow  # and after them, which is what a back end reads
    instructions: list[Instruction] = field(default_factory=list)
    places: list[Span] = field(default_factory=list)  # of each instruction
    calls: list[Callers] = field(default_factory=list)  # that lead from one frame to the next
    waiting: list[Waiting] = field(default_factory=list)  # for each of those
    procedures: dict[int, Procedure] = field(default_factory=dict)  # by their first instructions
    decisions: list[Decision] = field(default_factory=list)  # pickles refer to them by place
    # By the instruction at which a frame goes on: the place and type of each local yet to be read.
    live: dict[int, tuple[tuple[int, Type], ...]] = field(default_factory=dict)
    with_setup: int = 0
    without_setup: int = 0
    scoring: list[ScoreRule] = field(default_factory=list)
    tie_breaks: list[ScoreRule] = field(default_factory=list)
    endings: list[EndingRule] = field(default_factory=list)

    @cached_property
    def tells(self) -> bool:
        return any(isinstance(step, Tell) for step in Parts(self.checked).steps)

    @cached_property
    def reads_faces(self) -> bool:
        return secrecy.reads_faces(self.checked)

    @cached_property
    def heaps_with_order(self) -> dict[ZoneKind, bool]:
        return heaps_with_order(self.checked, self.rules)

    @cached_property
    def scores_read_secrets(self) -> bool:
        lines = [score.lines for score in self.checked.scoring]
        return secrecy.may_read_secrets(self.checked, self.rules, lines)
