"""What is fixed about a game once its players and options are known."""

from dataclasses import dataclass, field
from enum import Enum as Choices
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from tablerules.diagnostics.frozen import frozen
from tablerules.model.types import LABEL, CardType, Enum, Record, Variable, ZoneKind
from tablerules.model.vocabulary import normal

NO_FACE = -1
BACK = "back"
OUT = "(out)"  # the key of the variable `out`, which an author's own `out` must not replace
BOT_NAMES = ("random", "greedy", "mcts", "easy", "normal", "hard", "learned")
OUT_OF_PLAY = 0  # the zone where all cards start


class Asking(Choices):
    CHOOSE = "choose"
    MAY = "may"
    MAY_REPEAT = "may_repeat"
    SEALED = "sealed"
    RACE = "race"


REFUSALS = {Asking.MAY: "decline", Asking.MAY_REPEAT: "done", Asking.RACE: "wait"}


class Result(StrEnum):
    WIN = "win"
    LOSE = "lose"
    DRAW = "draw"


class Landing(NamedTuple):
    """How moved cards come to lie."""

    bottom: bool = False
    face_up: bool | None = None
    face: int = NO_FACE
    sorted_unseen: bool = False  # their order may depend on what they are


ON_TOP = Landing()


@frozen
class Appearance:
    """How a card appears with one face, or no face, in play."""

    record: Record
    colour: str | None
    rule: str
    own_label: str  # in the author's words alone, without what is added to tell it from others
    keywords: tuple[tuple[str, str], ...] = ()  # its enum values that have a text, with that text


@frozen
class CardKind:
    """Cards that are equal in every field."""

    type: CardType
    copies: range  # their tokens at the start
    faces: tuple[int, ...]  # a die lists one once for each side that shows it
    looks: tuple[Appearance, ...]  # one for each face of the type, then one for NO_FACE
    spares: int = 0  # So many of its last copies wait in the supply until the rules create them.

    @property
    def label(self) -> str:
        return str(self.looks[NO_FACE].record[LABEL])


@frozen
class Zone:
    kind: ZoneKind
    owner: int  # a seat, a team or a token, as `kind.per` says
    key: int
    host: int | None  # the owner, if that is a card
    like: int  # the first owner's zone of this kind and key
    checked: bool  # it may refuse a card
    plain: bool  # ordered, and takes any card: nothing to do when one arrives


class Supply(NamedTuple):
    """Has the zones of a kind's spare copies. They are out of play, and no rule can name them."""

    waiting: int  # Everyone sees it, unless the rules may create a card in secret.
    destroyed: int  # Nobody sees it. `create` falls back on it.


@dataclass(frozen=True, slots=True)
class Option:
    """A setting of a ruleset. Enum values are given as their words."""

    name: str
    value: int | bool | str
    default: int | bool | str
    minimum: int | None = None
    maximum: int | None = None
    choices: tuple[str, ...] = ()
    text: str = ""


@dataclass(eq=False)
class Rules:
    name: str = ""
    text: str = ""
    players: int = 1
    player_range: range = range(1, 2)
    teams: int = 0
    options: dict[str, Option] = field(default_factory=dict)
    cells: dict[str, str] = field(default_factory=dict)  # of tables, that were set like options
    enums: dict[str, Enum] = field(default_factory=dict)  # tables too
    card_types: dict[str, CardType] = field(default_factory=dict)
    kinds: list[CardKind] = field(default_factory=list)
    ids: dict[tuple[CardType, str], int] = field(default_factory=dict)  # to tokens
    zone_kinds: dict[str, ZoneKind] = field(default_factory=dict)
    supplies: dict[CardType, Supply] = field(default_factory=dict)
    zones: list[Zone] = field(default_factory=list)
    variables: dict[str, Variable] = field(default_factory=dict)  # `out` is first
    lowest_wins: bool = False
    ranks_teams: bool = False  # a seat's rank goes by its team's mean score, and not by its own
    needs_goal: bool = False  # no score can decide, so all lose unless an ending lets them win
    scores_always_shown: bool = False
    rulings: dict[str, str] = field(default_factory=dict)
    texts: dict[str, dict[str, str]] = field(default_factory=dict)  # by section, then by name

    @property
    def has_one_side(self) -> bool:
        """Says whether nobody has a rival."""
        return 1 in (self.players, self.teams)

    @cached_property
    def labelled(self) -> dict[tuple[CardType, str], list[tuple[int, int]]]:
        """Lists the tokens and faces that have a label, spelt as `normal` does.

        A card's own label goes before that of a face. Ask only once the cards are declared.
        """
        cards: dict[tuple[CardType, str], list[tuple[int, int]]] = {}
        faces: dict[tuple[CardType, str], list[tuple[int, int]]] = {}
        for kind in self.kinds:
            for face in (NO_FACE, *kind.faces):
                key = kind.type, normal(kind.looks[face].record[LABEL])
                for token in kind.copies:
                    (cards if face == NO_FACE else faces).setdefault(key, []).append((token, face))
        return faces | cards

    def spares_of(self, card_type: CardType) -> tuple[int, ...]:
        kinds = (kind for kind in self.kinds if kind.type is card_type and kind.spares)
        return tuple(token for kind in kinds for token in kind.copies[-kind.spares :])

    def team_of(self, seat: int) -> int:
        return seat % self.teams
