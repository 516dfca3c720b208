"""A compiled ruleset: the instructions that the loop runs, and what its decisions offer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from tablerules.diagnostics.span import Span
from tablerules.engine.table import Frame, Table
from tablerules.engine.types import Type

PAUSE = -1  # what an instruction returns in place of the next one's number

Instruction = Callable[[Table, Frame], int]
Bound = tuple[Any, ...]  # `me`, the caller's arguments, then what has been chosen so far
Test = Callable[[Table, Bound], bool]
Items = Callable[[Table, Bound], Sequence[Any]]


class Texts(dict[Any, str]):
    """Move texts, each made on first use: their number is cards times actions."""

    def __init__(self, prefix: str, word: Callable[[Any], str]) -> None:
        self.prefix = prefix
        self.word = word
        self._numbered: dict[str, list[str]] = {}

    def numbered(self, zone: str, count: int) -> list[str]:
        """The texts for the first places of a zone."""
        texts = self._numbered.get(zone, [])
        if len(texts) < count:
            texts = [f"{self.prefix} {zone} {place + 1}" for place in range(count)]
            self._numbered[zone] = texts
        return texts[:count]

    def __missing__(self, key: Any) -> str:
        text = self[key] = f"{self.prefix} {self.word(key)}"
        return text


@dataclass(frozen=True, slots=True)
class Condition:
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
    # A single choice: the items that meet the conditions and let the move be completed.
    allowed: Items
    # A choice of several: how many, and whether a whole selection will do (None: any will).
    size: Callable[[Table, Bound], tuple[int, int]] | None
    accepts: Test | None
    counting_suffices: bool  # `accepts` does not look at the selection
    conditions: tuple[Condition, ...]
    one_zone: bool  # all its cards lie in one zone
    opening: Texts  # for the first pick of a move
    texts: Texts
    fixed: bool = False  # it offers the same in every state
    offers: dict[str, Any] | None = None  # kept if fixed


@dataclass(eq=False, slots=True)
class Action:
    name: str
    span: Span
    text: str = ""
    arguments: int = 0
    guard: Test | None = None  # all the conditions that need no choice
    conditions: tuple[Condition, ...] = ()
    stages: tuple[Stage, ...] = ()
    entry: int | None = None  # None: it has no steps
    secret: bool = False
    right: Test | None = None
    keys: str = ""
    number: int = 0  # its value in the enum of actions
    refusal: bool = False  # the engine's own `decline`, `done` or `wait`


class Asking(Enum):
    CHOOSE = "choose"
    MAY = "may"
    MAY_REPEAT = "may_repeat"
    SEALED = "sealed"
    RACE = "race"


REFUSALS = {Asking.MAY: "decline", Asking.MAY_REPEAT: "done", Asking.RACE: "wait"}


@dataclass(eq=False, slots=True)
class Decision:
    kind: Asking
    span: Span
    actions: tuple[Action, ...]
    call: int
    resume: int  # after the action
    declined: int  # after a refusal
    together: bool = field(init=False)
    by_name: dict[str, int] = field(init=False)

    def __post_init__(self) -> None:
        self.together = self.kind in (Asking.SEALED, Asking.RACE)
        self.by_name = {action.name: place for place, action in enumerate(self.actions)}


@dataclass(frozen=True, slots=True)
class ScoreRule:
    name: str
    item: Type | None  # what it has one line for
    lines: Callable[[Table, int], Sequence[tuple[Any, int]]]


@dataclass(eq=False)
class Program:
    span: Span
    instructions: list[Instruction] = field(default_factory=list)
    places: list[Span] = field(default_factory=list)  # of each instruction
    calls: list[tuple[str, Span]] = field(default_factory=list)  # what is called, and where
    with_setup: int = 0
    without_setup: int = 0
    scoring: list[ScoreRule] = field(default_factory=list)
    tie_breaks: list[ScoreRule] = field(default_factory=list)
