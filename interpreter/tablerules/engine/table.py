"""The whole state of a game, as plain data."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.diagnostics.span import Span
from tablerules.engine.log import Entry
from tablerules.model.rules import NO_FACE, Rules
from tablerules.model.types import CardType, Record

if TYPE_CHECKING:
    from tablerules.engine.chance import Draw, Guide
    from tablerules.engine.program import Decision, Draft

Frame = list[Any]  # where to return to, which call made it, then `me` and the other locals
RETURN, CALL, FIRST_LOCAL = range(3)


class Played(NamedTuple):
    """One call of `apply`."""

    seat: int
    move: str
    after_ms: int | None


class Beginning(NamedTuple):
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
    """Only the containers that `clone` copies are ever changed in place."""

    __slots__ = (
        *("rules", "zones", "where", "kinds", "cards", "by_type", "turned", "turned_in_hand"),
        *("values", "known"),
        *("frames", "turns", "first_turn", "seeking", "result", "fuel", "depth", "over"),
        *("decision", "asked", "drafts", "chosen", "window"),
        *("seed", "draws", "script", "manual", "guide", "draw", "log", "history", "beginning"),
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
        self.chosen: dict[int, Entry] = {}  # complete moves that wait for the others'
        self.window = (0, 0)  # a race's tie and limit

        self.seed = 0
        self.draws = 0
        self.script: tuple[str, ...] = ()
        self.manual = False
        self.guide: Guide | None = None  # a clone has none
        self.draw: Draw | None = None
        self.log: list[Entry] = []
        self.history: list[tuple[int, str, int | None]] = []
        self.beginning = Beginning()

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
        twin.beginning = self.beginning
        return twin
