"""What one seat saw happen. Each kind of event is a class with its fields and its sentence.

The fields hold only what the seat could see, and the sentence is made from them alone, on demand.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import Any, ClassVar, Literal, cast

from tablerules.diagnostics.wording import capital, counted, joined, plural, spoken
from tablerules.engine.seen_values import HIDDEN
from tablerules.engine.views import HIDDEN_CARD, CardView
from tablerules.model.value_words import (
    BY_NUMBER,
    Phrase,
    SeenValue,
    Wording,
    ZoneName,
    json_data,
)

A_CARD = "a card"
EventKind = Literal[
    "start",
    "act",
    "move",
    "turn",
    "show",
    "tell",
    "swap",
    "reverse",
    "shuffle",
    "roll",
    "rotate",
    "uncover",
    "pick",
    "set",
    "say",
]
LandingOrder = Literal["kept", "reversed", "unseen"]  # in which several cards land


@dataclass(frozen=True, slots=True)
class Sighting:
    """A card in an event. `number` counts from 1 at the bottom, where the place is known."""

    card: CardView
    zone: ZoneName
    number: int | None


@dataclass(frozen=True, slots=True)
class SeenPick:
    """One item that a move has picked in the open."""

    stage: str  # the name of the choice
    value: SeenValue
    zone: ZoneName | None = None  # of a card that was picked by its place
    number: int | None = None
    # A card that is not picked by its place has its variables, which tell it from its copies.
    variables: tuple[tuple[str, SeenValue], ...] = ()

    def words(self, names: Wording) -> str:
        if self.zone is None:
            return names.words(self.value)
        place = names.place(self.zone, self.number)
        return place if self.value == HIDDEN else f"{names.words(self.value)} at {place}"


@dataclass(frozen=True, slots=True)
class ToldAnswer:
    """What was told of some cards: that their field has the value, or that it does not."""

    value: SeenValue
    holds: bool
    cards: list[Sighting]


def _text(event: "Event") -> str:
    return event.sentence(BY_NUMBER)


@dataclass(frozen=True, eq=False, kw_only=True)
class Event:
    """Something that a seat saw happen. Each `kind` has a subclass with its further fields."""

    handles_cards: ClassVar[bool] = False

    kind: EventKind = field(init=False)
    # Bots and samples seldom read the words, so they are made on first use.
    text: str = field(init=False, default=cast(str, cached_property(_text)))
    seat: int | None = None  # who acted
    cards: list[Sighting] = field(default_factory=list)  # where they lay before
    target: ZoneName | None = None  # the zone that they went to, or that was shuffled or reversed
    quiet: bool = False  # bookkeeping that a log for people leaves out
    to_bottom: bool = False  # of a move: the cards went under the target's
    audience: list[int] | None = None  # of a show or a tell: its seats, unless it is for all

    def sentence(self, names: Wording) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.text

    def __eq__(self, other: object) -> bool:
        """Compare the words too, as a seat and a number may be equal values."""
        return isinstance(other, Event) and self.text == other.text and vars(self) == vars(other)

    def key(self) -> list[object]:
        """A short form, which differs for any two events that read or look differently."""
        return [self.text, *((one.card.label, one.zone, one.number) for one in self.cards)]

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = json_data(self)
        return data

    @property
    def source(self) -> ZoneName:
        """The zone in which its first card lay."""
        return self.cards[0].zone

    def _where(self, names: Wording, numbered: bool = False) -> str:
        zone = self.cards[0].zone if self.cards else self.target
        assert zone is not None
        return names.places(zone, [one.number for one in self.cards] if numbered else ())

    def _to_whom(self, names: Wording) -> str:
        if self.audience is None:
            return ""
        return f" to {joined(map(names.name, self.audience)) or 'nobody'}"


class StartEvent(Event):
    kind = "start"

    def sentence(self, names: Wording) -> str:
        return "The game starts from a position."


@dataclass(frozen=True, eq=False, kw_only=True)
class ActEvent(Event):
    kind = "act"
    seat: int
    action: str | None = None  # None if it is a secret
    picks: tuple[SeenPick, ...] = ()
    after_ms: int | None = None
    refusal: bool = False  # the action is the engine's own `decline` or `done`

    def sentence(self, names: Wording) -> str:
        who = names.called(self.seat)
        if self.action is None:
            return f"{who} chooses in secret."
        if self.refusal:
            return f"{who} is done." if self.action == "done" else f"{who} declines."
        picks = ", ".join(filter(None, [pick.words(names) for pick in self.picks]))
        verb = "chooses" if self.after_ms is None else f"reacts after {self.after_ms} ms with"
        return f"{who} {verb} {spoken(self.action)}{picks and f': {picks}'}."


@dataclass(frozen=True, eq=False, kw_only=True)
class MoveEvent(Event):
    kind, handles_cards = "move", True
    target: ZoneName
    from_top: bool  # of an ordered zone
    face_up: bool | None
    order: LandingOrder | None  # where several hidden cards went from one ordered zone to another

    def sentence(self, names: Wording) -> str:
        cards = self.cards
        if not self.target.ordered and (self.from_top or not cards[0].number):
            cards = sorted(cards, key=lambda one: one.card.label)
        goal = f"{'under' if self.to_bottom else 'to'} {names.places(self.target)}"
        goal = goal if self.target.in_play else "out of play"
        if self.face_up is not None:
            goal += ", face up" if self.face_up else ", face down"
        if self.order in ("reversed", "unseen"):
            goal += ", turned over" if self.order == "reversed" else ", in an unseen order"
        source = self._where(names, numbered=not self.from_top)
        return f"From {source}, {_cards_that(names, cards, 'goes', 'go')} {goal}."


@dataclass(frozen=True, eq=False, kw_only=True)
class TurnEvent(Event):
    kind, handles_cards = "turn", True
    whole_zone: bool
    face_up: bool

    def sentence(self, names: Wording) -> str:
        place = self._where(names, numbered=not self.whole_zone)
        cards = _cards_that(names, self.cards, "is", "are")
        return f"In {place}, {cards} turned face {'up' if self.face_up else 'down'}."


@dataclass(frozen=True, eq=False, kw_only=True)
class ShowEvent(Event):
    kind, handles_cards = "show", True
    whole_zone: bool

    def sentence(self, names: Wording) -> str:
        place = self._where(names, numbered=not self.whole_zone)
        cards = _cards_that(names, self.cards, "is", "are")
        return f"In {place}, {cards} shown{self._to_whom(names)}."

    def later_sentence(self, names: Wording) -> str:
        """What a log says once the cards are hidden again."""
        cards = _cards_that(
            names, [replace(one, card=HIDDEN_CARD) for one in self.cards], "was", "were"
        )
        return f"In {self._where(names, not self.whole_zone)}, {cards} shown."


@dataclass(frozen=True, eq=False, kw_only=True)
class TellEvent(Event):
    kind = "tell"
    field: str
    answers: list[ToldAnswer]  # empty for a seat that was not told

    def sentence(self, names: Wording) -> str:
        place, name, whom = self._where(names), spoken(self.field), self._to_whom(names)
        if not self.answers:
            return f"In {place}, the {name} of {_numbered(self.cards)} is told{whom}."
        facts = []
        for answer in self.answers:
            one, several = ("has", "have") if answer.holds else ("does not have", "do not have")
            verb = one if len(answer.cards) == 1 else several
            facts.append(f"{_numbered(answer.cards)} {verb} the {name} {names.words(answer.value)}")
        return f"In {place}, {'; '.join(facts)}{whom and f' (told{whom})'}."


class SwapEvent(Event):
    kind, handles_cards = "swap", True

    def sentence(self, names: Wording) -> str:
        places = joined(
            names.places(one.zone, [one.number])
            + ("" if one.card.hidden else f" ({names.words(one.card.label)})")
            for one in self.cards
        )
        return f"The cards in {places} are swapped."


class ReverseEvent(Event):
    kind, handles_cards = "reverse", True

    def sentence(self, names: Wording) -> str:
        return f"The order in {self._where(names)} is reversed."


class ShuffleEvent(Event):
    """A zone is shuffled. The event's cards are those that show afterwards."""

    kind, handles_cards = "shuffle", True

    def sentence(self, names: Wording) -> str:
        showing = f", now showing {card_list(self.cards, names)}" if self.cards else ""
        return f"The cards in {self._where(names)} are shuffled{showing}."


class RollEvent(Event):
    kind, handles_cards = "roll", True

    def sides(self, names: Wording) -> str:
        """The labels of the dice that are in sight."""
        return joined([names.words(one.card.label) for one in self.cards if not one.card.hidden])

    def sentence(self, names: Wording) -> str:
        dice = "a die is" if len(self.cards) == 1 else f"{len(self.cards)} dice are"
        sides = self.sides(names)
        return f"In {self._where(names)}, {dice} rolled{sides and f': {sides}'}."


@dataclass(frozen=True, eq=False, kw_only=True)
class RotateEvent(Event):
    """Tiles are turned where they lie. The event's cards are as they lie afterwards."""

    kind, handles_cards = "rotate", True
    whole_zone: bool

    def sentence(self, names: Wording) -> str:
        count = "a card is" if len(self.cards) == 1 else f"{len(self.cards)} cards are"
        seen = joined([names.words(one.card.label) for one in self.cards if not one.card.hidden])
        place = self._where(names, not self.whole_zone)
        return f"In {place}, {count} turned{seen and f': {seen}'}."


class UncoverEvent(Event):
    """A pile of which only the top is seen has another card on top."""

    kind, handles_cards = "uncover", True

    def sentence(self, names: Wording) -> str:
        return f"On top of {self._where(names)} is now {names.words(self.cards[0].card.label)}."


@dataclass(frozen=True, eq=False, kw_only=True)
class PickEvent(Event):
    kind = "pick"
    value: SeenValue

    def sentence(self, names: Wording) -> str:
        return f"Chance gives {names.words(self.value)}."


@dataclass(frozen=True, eq=False, kw_only=True)
class SetEvent(Event):
    kind = "set"
    variable: str
    owner: SeenValue  # a seat, a team, a card's label or None
    value: SeenValue

    def __eq__(self, other: object) -> bool:
        """Compare no words, as samples compare many of these, and a variable has one type."""
        own = self.variable, self.owner, self.value
        return isinstance(other, SetEvent) and own == (other.variable, other.owner, other.value)

    def subject(self, names: Wording) -> str:
        """The variable at the start of a sentence: `Pot`, `Seat 2's coins`."""
        name = spoken(self.variable)
        return capital(name) if self.owner is None else f"{names.opening(self.owner)}'s {name}"

    def sentence(self, names: Wording) -> str:
        return f"{self.subject(names)}: now {names.words(self.value)}."


@dataclass(frozen=True, eq=False, kw_only=True)
class SayEvent(Event):
    kind = "say"
    parts: list[SeenValue]  # the ruleset's words, and the values between them

    def sentence(self, names: Wording) -> str:
        return names.opening(Phrase.of(*self.parts))

    def key(self) -> list[object]:
        """Add the parts, as the same words may be put together in two ways."""
        return [*super().key(), *map(BY_NUMBER.words, self.parts)]


def card_words(labels: Iterable[str | None], names: Wording) -> str:
    """List cards as `red, blue ×2 and 3 cards`. None stands for one that cannot be named."""
    parts = []
    for label, run in groupby(labels):
        size = len(list(run))
        if label is None:
            parts.append(A_CARD if size == 1 else counted(size, "card"))
        else:
            parts.append(names.words(label) if size == 1 else f"{names.words(label)} ×{size}")
    return joined(parts)


def card_list(sightings: Iterable[Sighting], names: Wording) -> str:
    cards = [one.card for one in sightings]
    return card_words(
        [None if one.hidden and one.face is None else one.label for one in cards], names
    )


def _cards_that(names: Wording, sightings: Sequence[Sighting], one: str, several: str) -> str:
    """The cards with a verb that agrees: `red goes`, `2 cards go`."""
    return f"{card_list(sightings, names)} {one if len(sightings) == 1 else several}"


def _numbered(sightings: Sequence[Sighting]) -> str:
    """Refer to cards as `cards 1 and 3`, or in an unordered zone as `2 cards`."""
    if sightings[0].number is None:
        return card_words([None] * len(sightings), BY_NUMBER)
    return f"{plural('card', len(sightings))} {joined(str(one.number) for one in sightings)}"
