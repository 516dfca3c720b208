"""The one reader of the log: it replays it on a table of its own, and works out what a seat saw."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.engine import card_moves, log
from tablerules.engine.occupancy import is_laid, occupancy_of, places_of
from tablerules.engine.seen_values import (
    card_place,
    fill,
    footprint_name,
    label,
    places_name,
    seen_value,
    zone_name,
)
from tablerules.engine.sight import (
    ALL_SEEING,
    SPECTATOR,
    places_in_view,
    sees,
    sees_variable,
    shows_back,
)
from tablerules.engine.table import Action, Bound, LogEntry, Stage, Table
from tablerules.engine.views import HIDDEN_CARD, CardView, kind_view
from tablerules.knowledge.card_tracker import CardTracker
from tablerules.knowledge.events import (
    ActEvent,
    Event,
    LandingOrder,
    MoveEvent,
    PickEvent,
    ReverseEvent,
    RollEvent,
    RotateEvent,
    SayEvent,
    SeenPick,
    SetEvent,
    ShowEvent,
    ShuffleEvent,
    Sighting,
    StartEvent,
    SwapEvent,
    TellEvent,
    ToldAnswer,
    TurnEvent,
    UncoverEvent,
)
from tablerules.knowledge.observations import Acted
from tablerules.knowledge.table_order import by_zone, table_order
from tablerules.model.ir.secrecy import holds_cards
from tablerules.model.rules import NO_FACE, OUT_OF_PLAY, Landing
from tablerules.model.sorts import unpacked
from tablerules.model.types import FACE, CardType, FaceOf, SeenBy, Type, Variable, certain
from tablerules.model.value_words import BY_NUMBER, SeenValue, ZoneName


class _Lifted(NamedTuple):
    """Cards of one zone, as they lay before they were moved."""

    zone: int
    sightings: dict[int, Sighting]  # by token
    top: log.Cards  # as many of the zone's top cards


class Observer(log.Reader):
    """Reads a log for one viewer. It changes the table, which must be as it was before that.

    What the seat saw becomes `events`. With a tracker it becomes that tracker's notes instead,
    which is all that memory and samples need.
    """

    def __init__(self, table: Table, viewer: int, tracker: CardTracker | None = None) -> None:
        self.events: list[Event] = []
        self._table, self._viewer, self._tracker = table, viewer, tracker
        self._entries_read = 0
        # What the latest entries mean for a move that comes straight after them:
        self._shown: set[int] = set()  # these cards stay in sight until they have been put down
        self._bags: set[int] = set()  # nobody sees from where in these zones chance took a card
        self._new_places: dict[int, Any] = {}  # by slot: they hold once the cards have been moved
        self._card_views: dict[tuple[int, int, bool], CardView] = {}  # which all events share
        self._numbers: tuple[log.Cards, dict[int, int]] = (), {}  # of the latest zone asked for

    def catch_up(self, entries: list[LogEntry], end: int | None = None) -> None:
        """Read the entries that have been added since the last call."""
        new = entries[self._entries_read : end]
        self._entries_read += len(new)
        self.read(new)
        self._table.log.clear()

    def events_of(self, entries: list[LogEntry]) -> list[Event]:
        """Read the next entries, and hand over the events so far in place of keeping them."""
        if entries:
            self.read(entries)
            self._table.log.clear()
        events, self.events = self.events, []
        return events

    def start_from_position(self) -> None:
        cards = filter(self._sees, table_order(self._table, self._table.kinds))
        sightings = [one for one in map(self._sighting, cards) if one.zone.in_play]
        self.events.append(StartEvent(cards=sightings))

    def move(self, cards: log.Cards, target: int, landing: Landing) -> None:
        table, tracker = self._table, self._tracker
        followed = len(cards) == len(self._shown) and self._shown.issuperset(cards)
        in_bag = len(cards) == 1 and table.where[cards[0]] in self._bags
        blind = in_bag and not followed and not self._sees(cards[0])
        order = _landing_order(table, cards, landing)
        self._look_away()
        if tracker:
            tracker.lift_to_move(cards, target, followed, blind)
        lifted = [] if tracker else self._lift(cards, followed, blind)
        table.fuel = WORK_PER_MOVE
        card_moves.move_cards(table, cards, target, landing)
        if self._new_places:
            self._take_new_places()
        if tracker:
            tracker.moved(cards, target, landing, order)
        for group in lifted:
            self._moved(group, target, landing, order if len(lifted) == 1 else None)

    def turn(self, cards: log.Cards, face_up: bool) -> None:
        self._look_away()
        if self._tracker:
            self._tracker.lift(cards)
        seen = {card for card in cards if face_up or self._sees(card)}
        card_moves.turn_cards(self._table, cards, face_up)
        if self._tracker:
            self._tracker.turned(cards, face_up)
        else:
            self._reveal(partial(TurnEvent, face_up=face_up), cards, seen)

    def show(self, cards: log.Cards, seats: tuple[int, ...] | None) -> None:
        self._shown = set(cards) if self._is_among(seats) else set()
        if self._tracker:
            self._tracker.shown(cards, seats, bool(self._shown))
        else:
            self._reveal(partial(ShowEvent, audience=_audience(seats)), cards, self._shown)

    def tell(
        self, cards: log.Cards, seats: tuple[int, ...] | None, field: str, asked: tuple[Any, ...]
    ) -> None:
        table, heard = self._table, cards if self._is_among(seats) else ()
        answers = {card: _answer(table, card, field, asked) for card in heard}
        if self._tracker:
            self._tracker.told(cards, seats, field, asked, answers)
            return
        for zone, group in self._by_place(cards):
            sightings = {card: self._sighting(card) for card in group}
            alike: dict[tuple[bool, str], ToldAnswer] = {}
            for card in sorted(answers.keys() & group, key=lambda c: _order(sightings[c])):
                value, holds = answers[card]
                key = not holds, BY_NUMBER.words(value)
                alike.setdefault(key, ToldAnswer(value, holds, [])).cards.append(sightings[card])
            event = TellEvent(
                cards=sorted(sightings.values(), key=_order),
                quiet=self._is_quiet(zone),
                audience=_audience(seats),
                field=field,
                answers=[alike[key] for key in sorted(alike)],
            )
            self.events.append(event)

    def swap(self, one: int, other: int) -> None:
        table = self._table
        self._look_away()
        if self._tracker:
            self._tracker.lift((one, other))
        before = [] if self._tracker else [(card, self._sighting(card)) for card in (one, other)]
        card_moves.swap_cards(table, one, other)
        self._take_new_places()
        if self._tracker:
            self._tracker.swapped(one, other)
            return
        cards = [replace(old, card=self._card(c)) if self._sees(c) else old for c, old in before]
        quiet = self._is_quiet(table.where[one], table.where[other])
        self.events.append(SwapEvent(cards=cards, target=cards[0].zone, quiet=quiet))

    def reverse(self, zone: int) -> None:
        card_moves.reverse_zone(self._table, zone)
        if self._tracker:
            self._tracker.reversed(zone)
        else:
            target = zone_name(self._table, zone)
            self.events.append(ReverseEvent(target=target, quiet=self._is_quiet(zone)))
            self._uncover(zone)

    def shuffle(self, zone: int, order: log.Cards) -> None:
        self._look_away()
        self._table.zones[zone] = order
        if self._tracker:
            self._tracker.shuffled(order)
        else:
            cards = [self._sighting(card) for card in order if self._sees(card)]
            target = zone_name(self._table, zone)
            self.events.append(ShuffleEvent(cards=cards, target=target, quiet=self._is_quiet(zone)))

    def roll(self, sides: tuple[tuple[int, int], ...]) -> None:
        table, faces = self._table, dict(sides)
        self._look_away()
        if self._tracker:
            self._tracker.lift(faces)
        before = {card: table.cards[card][FACE] for card in faces}
        card_moves.set_sides(table, sides)
        if sides and not table.rules.kinds[table.kinds[sides[0][0]]].type.is_die:
            self._rotated(before)
            return
        if self._tracker:
            self._tracker.rolled(faces)
            return
        for zone, dice in self._by_place(faces):
            # The seat sees how the dice lie, even in a zone without an order.
            cards = sorted(map(self._sighting, dice), key=_roll_order)
            self.events.append(RollEvent(cards=cards, quiet=self._is_quiet(zone)))

    def _rotated(self, faces: dict[int, int]) -> None:
        """Tell of tiles that had these faces. Whether a hidden one has changed may be a secret."""
        table = self._table
        if self._tracker:
            self._tracker.turned(tuple(faces), None)
            return
        cards = [c for c in faces if table.cards[c][FACE] != faces[c] or not self._sees(c)]
        self._reveal(RotateEvent, cards, set())

    def pick(self, type_: Type, items: tuple[Any, ...], item: Any, public: bool) -> None:
        type_, item = unpacked(type_, item)
        is_card = isinstance(type_, CardType)
        self._shown = set()
        if self._tracker and (is_card or not public):
            # Even among cards in sight, it is a secret which of two copies chance gave.
            self._tracker.knows_all = False
        is_roll = isinstance(type_, FaceOf) and type_.card.is_die  # which has its own entry
        if is_card and not self._sees(item):
            self._bags.update(self._table.where[card] for card in items if card >= 0)
        elif public or (self._viewer == ALL_SEEING and not is_roll):
            self._add(PickEvent(value=self._value(type_, item)))

    def assign(self, variable: Variable, owner: int, value: Any, is_silent: bool = False) -> None:
        table, slot = self._table, variable.slot(owner)
        if variable.is_occupancy:
            self._new_places[slot] = value
            return
        old, table.values[slot] = table.values[slot], value
        if old != value and not is_silent and sees_variable(table, self._viewer, variable, owner):
            new = self._value(variable.type, value)
            # Two hidden cards look alike.
            if not holds_cards(variable.type) or new != self._value(variable.type, old):
                whose = self._value(variable.per, owner) if variable.per else None
                self._add(SetEvent(variable=variable.name, owner=whose, value=new))

    def say(self, parts: tuple[str | Type, ...], values: tuple[Any, ...]) -> None:
        self._add(SayEvent(parts=fill(self._table, self._viewer, parts, values)))

    def act(self, seat: int, action: Action, bound: Bound, after_ms: int | None) -> None:
        self._look_away()
        act = Acted(seat, None)
        if not action.secret or self._is_among((seat,)):
            picks = [
                seen_pick(self._table, self._viewer, stage, item)
                for stage, value in action.picks(bound)
                for item in (value if stage.size else (value,))
            ]
            act = Acted(seat, action.name, tuple(filter(None, picks)), after_ms)
        if self._tracker:
            self._tracker.acted(act, action, bound)
            return
        event = ActEvent(
            seat=seat,
            action=act.action,
            picks=act.picks,
            after_ms=act.after_ms,
            refusal=action.refusal,
        )
        self.events.append(event)

    def _sees(self, card: int) -> bool:
        return sees(self._table, self._viewer, card)

    def _add(self, event: PickEvent | SayEvent | SetEvent) -> None:
        (self._tracker.notes if self._tracker else self.events).append(event)

    def _look_away(self) -> None:
        self._shown, self._bags = set(), set()

    def _take_new_places(self) -> None:
        while self._new_places:
            slot, places = self._new_places.popitem()
            self._table.values[slot] = places

    def _by_place(
        self, cards: Iterable[int], revealed: Container[int] = ()
    ) -> Iterator[tuple[int, list[int]]]:
        """Group cards by zone, and within a card's home by the places on which they are seen."""
        table = self._table
        for zone, group in by_zone(table, cards).items():
            if occupancy_of(table, group[0]) is None:
                yield zone, group
                continue
            seen = {
                card: places_in_view(table, self._viewer, card, card in revealed) for card in group
            }
            for places in sorted(set(seen.values())):
                yield places[0], [card for card in group if seen[card] == places]

    def _place(self, card: int, revealed: bool = False) -> ZoneName:
        table = self._table
        if occupancy_of(table, card) is None:
            return zone_name(table, table.where[card])
        return places_name(table, places_in_view(table, self._viewer, card, revealed))

    def _is_among(self, seats: tuple[int, ...] | None) -> bool:
        return seats is None or self._viewer in (*seats, ALL_SEEING)

    def _value(self, type_: Type, value: Any) -> SeenValue:
        return seen_value(self._table, self._viewer, type_, value)

    def _is_quiet(self, *zones: int) -> bool:
        about = self._table.rules.zones
        return zones[0] == OUT_OF_PLAY or all(about[zone].kind.quiet for zone in zones)

    def _lift(self, cards: log.Cards, followed: bool, blind: bool) -> list[_Lifted]:
        return [
            _Lifted(
                zone,
                {card: self._sighting(card, followed, placed=not blind) for card in group},
                self._table.zones[zone][-len(group) :],
            )
            for zone, group in self._by_place(cards, cards if followed else ())
        ]

    def _moved(
        self, lifted: _Lifted, target: int, landing: Landing, order: LandingOrder | None
    ) -> None:
        table, (zone, before, top) = self._table, lifted
        cards, unseen = [], 0
        for card, old in before.items():
            is_seen = self._sees(card)
            unseen += not is_seen
            # A card that has gone out of sight is still known for what it was.
            is_new = is_seen or old.card.hidden or shows_back(table, card)
            cards.append(Sighting(self._card(card), old.zone, old.number) if is_new else old)
        cards.sort(key=_order)
        name = self._place(next(iter(before)))
        event = MoveEvent(
            cards=cards,
            target=name,
            quiet=self._is_quiet(zone, target),
            to_bottom=landing.bottom,
            from_top=cards[0].number is not None and tuple(before) == top,
            face_up=landing.face_up,
            order=order if unseen > 1 and name.ordered and cards[0].zone.ordered else None,
        )
        self.events.append(event)
        if zone != target and top and top[-1] in before:
            self._uncover(zone)

    def _reveal(self, event: Callable[..., Event], cards: Iterable[int], seen: set[int]) -> None:
        """Add an event for each zone in which the cards lie."""
        for zone, group in self._by_place(cards, seen):
            sightings = sorted([self._sighting(card, card in seen) for card in group], key=_order)
            whole = len(group) == len(self._table.zones[zone])
            self.events.append(event(cards=sightings, quiet=self._is_quiet(zone), whole_zone=whole))

    def _uncover(self, zone: int) -> None:
        cards = self._table.zones[zone]
        top_only = self._table.rules.zones[zone].kind.seen_by is SeenBy.TOP_ONLY
        if top_only and cards and self._sees(cards[-1]):
            top = self._sighting(cards[-1])
            self.events.append(UncoverEvent(cards=[top], quiet=self._is_quiet(zone)))

    def _sighting(self, card: int, revealed: bool = False, placed: bool = True) -> Sighting:
        zone = self._place(card, revealed)
        is_counted = placed and zone.ordered and not is_laid(self._table, card)
        number = self._number(card) if is_counted else None
        return Sighting(self._card(card, revealed), zone, number)

    def _number(self, card: int) -> int:
        cards = self._table.zones[self._table.where[card]]
        if cards[-1] == card:
            return len(cards)
        if cards is not self._numbers[0]:
            self._numbers = cards, {one: number for number, one in enumerate(cards, 1)}
        return self._numbers[1][card]

    def _card(self, card: int, revealed: bool = False) -> CardView:
        table = self._table
        face, hidden = table.cards[card][FACE], False
        if shows_back(table, card):
            face, hidden = NO_FACE if revealed else face, not revealed
        elif not revealed and not self._sees(card):
            return HIDDEN_CARD
        key = table.kinds[card], face, hidden
        if key not in self._card_views:
            self._card_views[key] = kind_view(table, key[0], face, hidden=hidden)
        return self._card_views[key]


def seen_pick(table: Table, viewer: int, stage: Stage, item: Any) -> SeenPick | None:
    """What an onlooker sees of a picked item, or None if it is a secret or left out."""
    type_, item = unpacked(certain(stage.type), item)
    if stage.is_left_out((item,)):
        return None
    if item is not None and isinstance(type_, CardType | FaceOf):
        card = item if isinstance(type_, CardType) else item[0]
        if isinstance(type_, CardType) and table.rules.zones[table.where[card]].kind.ordered:
            return SeenPick(stage.name, label(table, viewer, card), *card_place(table, card))
        if isinstance(type_, CardType) and is_laid(table, card) and sees(table, viewer, card):
            place = places_name(table, places_of(table, card))
            return SeenPick(stage.name, label(table, viewer, card), place)
        # Whether a choice was left out is no secret, even if its card is.
        if not sees(table, viewer, card) and (stage.size or not stage.optional):
            return None
        if isinstance(type_, CardType) and (marks := _changed_variables(table, viewer, card)):
            return SeenPick(stage.name, seen_value(table, viewer, type_, item), variables=marks)
    footprint = footprint_name(table, type_, item)
    return SeenPick(stage.name, footprint or seen_value(table, viewer, type_, item))


def _changed_variables(table: Table, viewer: int, card: int) -> tuple[tuple[str, SeenValue], ...]:
    return tuple(
        (one.name, seen_value(table, viewer, one.type, value))
        for one in table.rules.kinds[table.kinds[card]].type.variables
        if not one.is_occupancy and sees_variable(table, viewer, one, card)
        if (value := table.values[one.slot(card)]) != one.start
    )


def _landing_order(table: Table, cards: log.Cards, landing: Landing) -> LandingOrder:
    """Say whether a pile is laid down as it is or turned over. No other order is seen."""
    if len(cards) < 2:
        return "kept"
    source = table.where[cards[0]]
    if landing.sorted_unseen or not table.rules.zones[source].kind.ordered:
        return "unseen"
    moved = set(cards)
    lying = tuple(card for card in table.zones[source] if card in moved)
    return "kept" if cards == lying else "reversed" if cards == lying[::-1] else "unseen"


def _answer(table: Table, card: int, field: str, asked: tuple[Any, ...]) -> tuple[SeenValue, bool]:
    """What `tell` says of a card: a value, and whether the field has it."""
    card_type = table.rules.kinds[table.kinds[card]].type
    own = table.cards[card][card_type.slot(field)]
    value = asked[0] if asked else own
    return seen_value(table, SPECTATOR, card_type.fields[field], value), own == value


def _audience(seats: tuple[int, ...] | None) -> list[int] | None:
    return None if seats is None else list(seats)


def _order(one: Sighting) -> tuple[int, bool, str]:
    """An order of cards that gives nothing away."""
    return one.number or 0, one.card.hidden, one.card.label


def _roll_order(one: Sighting) -> tuple[int, bool, str]:
    return one.number or 0, one.card.hidden, one.card.label if one.card.hidden else ""
