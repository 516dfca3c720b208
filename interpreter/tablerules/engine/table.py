"""The whole state of a game: the `Table`, and the decision or chance event at which it waits.

A decision's actions hold generated functions of the table, so these types refer to each other.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple, Protocol

from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.diagnostics.span import Span
from tablerules.model.faults import Callers
from tablerules.model.rules import NO_FACE, Asking, Rules
from tablerules.model.types import CardType, Record, Type

Frame = list[Any]  # where to return to, which call made it, then `me` and the other locals
RETURN, CALL, FIRST_LOCAL = range(3)
LogEntry = tuple[Any, ...]  # see `log`
Bound = tuple[Any, ...]  # `me`, the caller's arguments, then what has been chosen so far
Test = Callable[["Table", Bound], bool]
Items = Callable[["Table", Bound], Sequence[Any]]
Arguments = tuple[Bound, ...]  # for each action of a decision: `me` and the caller's arguments
Offers = dict[str, Any]  # move text -> what it picks. They may be shared, so nothing changes them.
# What a seat may do next, as a tuple because one is made for every move:
# - the offers;
# - once a move has begun: its action, its bound values, the items of an unfinished choice of
#   several, and the latest move with the draft before it;
# - until then: where the offers of each action but the last end.
Draft = tuple[Offers, "Action | None", Bound, tuple[Any, ...], Any, tuple[int, ...]]
OFFERS: Final = 0
ACTION: Final = 1
EARLIER: Final = 4
# How far a move has come: the next offers, or None once it is whole, and the middle of a draft.
MoveProgress = tuple[Offers | None, Bound, tuple[Any, ...]]
SizeRange = tuple[int, int]  # the fewest and the most items
Namer = Callable[["Table", int, "Stage", Sequence[Any], "MoveTexts"], Offers]
Taker = Callable[["Table", int, Any], int]  # an instruction that begins with a seat's whole move


@dataclass(eq=False, slots=True)
class MoveTexts:
    """The move texts of one stage, each made on first use: their number is cards times actions."""

    prefix: str
    by_key: dict[Any, Any] = field(default_factory=dict)  # what a key is, is up to the namer
    by_kind: Sequence[str] = ()  # for cards in sight
    latest: tuple[object, object, Offers] = (None, None, {})  # the items, their place, the offers


class Condition(NamedTuple):
    name: str
    span: Span
    holds: Test
    reason: Callable[["Table", Bound], str]


@dataclass(eq=False, slots=True)
class Stage:
    """One entry of an action's `with`."""

    name: str
    type: Type  # of one item
    span: Span
    source: Items
    # Binds what was chosen, takes whatever is then forced, and offers the next real choice.
    settle: Callable[["Table", Bound, Any], MoveProgress]
    # A choice of several: how many, and whether a whole selection will do (None: any will).
    size: Callable[["Table", Bound], SizeRange] | None
    accepts: Test | None
    counting_suffices: bool  # `accepts` does not look at the selection
    orderless: bool  # nor at its order
    sets: bool  # its items are subsets
    optional: bool  # it has an `if`, without which its one item is None, or its size is 0
    conditions: tuple[Condition, ...]
    one_zone: bool  # all its cards lie in one zone
    namer: Namer
    opening: MoveTexts  # for the first pick of a move
    texts: MoveTexts

    def is_left_out(self, items: Sequence[Any]) -> bool:
        """Say of a single choice's items whether they stand for no choice at all."""
        return self.optional and len(items) == 1 and items[0] is None


@dataclass(eq=False, slots=True)
class Action:
    """What a seat may do: its conditions, the stages of its picks, and where its steps begin."""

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

    def picks(self, bound: Bound) -> Iterator[tuple[Stage, Any]]:
        """Each stage of a whole move, with what was picked there."""
        return zip(self.stages, bound[1 + self.arguments :], strict=True)


@dataclass(eq=False, slots=True)
class Decision:
    """A step at which seats are asked for a move, with the actions that it offers."""

    kind: Asking
    span: Span
    actions: tuple[Action, ...]
    open: Callable[["Table", Arguments], Draft]
    fixed: bool  # it offers the same in every state
    taker: Callable[[int], Taker | None]  # of the action in that place, if it has one
    callers: Callers  # the procedures that were written out around it
    call: int
    resume: int  # after the action
    reactions: int | None = None  # the slot that takes those of a race
    together: bool = field(init=False)
    draft: Draft | None = None  # kept if fixed
    # For each first move that has been made: its action's taker, or else its action's place.
    takers: dict[str, Taker] = field(default_factory=dict)
    places: dict[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.together = self.kind in (Asking.SEALED, Asking.RACE)


class ChanceNode(NamedTuple):
    """A pick or a shuffle that is under way."""

    type: Type
    items: tuple[Any, ...]  # still to draw from
    resume: int
    zone: int | None = None  # being shuffled
    drawn: tuple[int, ...] = ()  # its new top cards, the lowest first
    public: bool = True


class ChanceSource(Protocol):
    """Takes the place of chance while a step is played again, or imagined."""

    def order(self, table: "Table", zone: int) -> tuple[int, ...]: ...

    def item(self, table: "Table", type_: Type, items: tuple[Any, ...], public: bool) -> Any: ...


class Played(NamedTuple):
    """One call of `apply`."""

    seat: int
    move: str
    after_ms: int | None


class StartSettings(NamedTuple):
    """What a game began with besides its seed, so that a fault can say how to see it again."""

    position: Span | None = None
    script: tuple[str, ...] = ()
    sample: tuple[int, int, int | None] | None = None  # its seat, seed and recall
    moves: int = 0  # that were in a sample's history already
    discreet: bool = False  # players will read the fault, so it says none of this


@dataclass(slots=True)
class Turns:
    """A `turns` step that is running."""

    player: int
    direction: int
    given: int | None
    depth: int  # of its frame
    turn_end: int  # where `end turn` goes on
    extra: int = 0
    skips: tuple[int, ...] = ()

    def copy(self) -> "Turns":
        return Turns(
            self.player,
            self.direction,
            self.given,
            self.depth,
            self.turn_end,
            self.extra,
            self.skips,
        )


class Table:
    """The state of one game. Only the containers that `clone` copies are ever changed in place."""

    __slots__ = (
        *("rules", "zones", "where", "kinds", "cards", "by_type", "turned", "turned_in_hand"),
        *("values", "known"),
        *("frames", "turns", "first_turn", "seeking", "result", "fuel", "depth", "over"),
        *("decision", "asked", "drafts", "chosen", "window"),
        *("seed", "draws", "script", "manual", "guide", "draw", "log", "history", "start_settings"),
    )

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.kinds = [index for index, kind in enumerate(rules.kinds) for _ in kind.copies]
        self.cards: list[Record] = [rules.kinds[kind].looks[NO_FACE].record for kind in self.kinds]
        self.by_type: dict[CardType, tuple[int, ...]] = {
            card_type: tuple(card_type.tokens) for card_type in rules.card_types.values()
        }
        self.zones: list[tuple[int, ...]] = [()] * len(rules.zones)
        self.zones[0] = tuple(range(len(self.kinds)))
        self.where = [0] * len(self.kinds)
        # Face up or down against the zone's habit. None: only a face is in play.
        self.turned: dict[int, bool | None] = {}
        self.turned_in_hand = False  # a card of some unordered zone may be among those
        self.values: list[Any] = [v.start for v in rules.variables.values() for _ in v.owners]
        self.known: dict[object, Any] = {}  # results of slow functions, until a card is handled

        self.frames: list[Frame] = []
        self.turns: list[Turns] = []
        self.first_turn: int | None = None  # a position's say on who starts
        self.seeking = False  # on the way to a position's phase
        self.result: Any = None  # what a pick or a choice hands to the next instruction
        self.fuel = WORK_PER_MOVE
        self.depth = 0  # of functions that call themselves
        self.over = False

        self.decision: Decision | None = None
        self.asked: dict[int, tuple[tuple[Any, ...], ...]] = {}  # each action's arguments
        self.drafts: dict[int, Draft] = {}  # of the seats that owe a move
        self.chosen: dict[int, LogEntry] = {}  # complete moves that wait for the others'
        self.window = (0, 0)  # a race's tie and limit

        self.seed = 0
        self.draws = 0
        self.script: tuple[str, ...] = ()
        self.manual = False
        self.guide: ChanceSource | None = None  # a clone has none
        self.draw: ChanceNode | None = None
        self.log: list[LogEntry] = []
        self.history: list[tuple[int, str, int | None]] = []
        self.start_settings = StartSettings()

    @property
    def whose_turn(self) -> int | None:
        return self.turns[-1].player if self.turns else None

    @property
    def direction(self) -> int:
        return self.turns[-1].direction if self.turns else 1

    def is_out(self, seat: int) -> bool:
        return bool(self.values[seat])  # `out` is the first variable

    def clone(self, with_past: bool = True) -> "Table":
        twin = Table.__new__(Table)
        twin.rules = self.rules
        twin.kinds = self.kinds
        twin.cards = self.cards[:]
        twin.by_type = self.by_type
        twin.zones = self.zones[:]
        twin.where = self.where[:]
        twin.turned = self.turned.copy()
        twin.turned_in_hand = self.turned_in_hand
        twin.values = self.values[:]
        twin.known = {}
        twin.frames = [*map(list.copy, self.frames)]
        twin.turns = [*map(Turns.copy, self.turns)]
        twin.first_turn = self.first_turn
        twin.seeking = self.seeking
        twin.result = self.result
        twin.fuel = self.fuel
        twin.depth = 0
        twin.over = self.over
        twin.decision = self.decision
        twin.asked = self.asked
        twin.drafts = self.drafts.copy()
        twin.chosen = self.chosen.copy()
        twin.window = self.window
        twin.seed = self.seed
        twin.draws = self.draws
        twin.script = self.script
        twin.manual = self.manual
        twin.guide = None
        twin.draw = self.draw
        twin.log = self.log[:] if with_past else []
        twin.history = self.history[:] if with_past else []
        twin.start_settings = self.start_settings
        return twin
