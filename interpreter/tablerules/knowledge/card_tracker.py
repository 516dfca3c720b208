"""Follows the cards as one seat can, and writes its notes. See `observations` for the tags."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tablerules.engine import log
from tablerules.engine.sight import pieces_in_view, sees, shows_back, unseen_cards
from tablerules.engine.table import Action, Bound, Table
from tablerules.knowledge.events import LandingOrder
from tablerules.knowledge.masks import masks_for
from tablerules.knowledge.observations import (
    Acted,
    Handled,
    Mixed,
    Narrowed,
    Observation,
    Placed,
    Rolled,
    Seen,
    Shuffled,
    Tags,
    Taken,
    Told,
)
from tablerules.knowledge.table_order import carries, with_loads
from tablerules.model.ir.secrecy import holds_cards
from tablerules.model.rules import Landing
from tablerules.model.types import FACE, CardType, SeenBy, Type, ZoneOf
from tablerules.model.value_words import Phrase, SeenValue

# What a card looks like: one of these, and then what tells it from others of that sort.
_IN_SIGHT, _BACK, _BLANK = range(3)
_Look = tuple[int, int, int]
# Cards of one unordered zone that look alike, and whether they were in sight.
Heap = tuple[list[int], bool]


class CardTracker:
    """Keeps a seat's tags up to date, as an `Observer` tells it what happens on the table."""

    def __init__(self, table: Table, viewer: int, tags: list[int], knows_all: bool = False) -> None:
        self.table, self.viewer = table, viewer
        self.tags = tags  # by token
        self.knows_all = knows_all  # as nothing has been left to chance or to other seats yet
        self.notes: list[Observation] = []
        self.sighted: dict[int, int] = {}  # the token of each `Seen`, by that note's place
        self._masks = masks_for(table.rules)
        self._has_occupancy = any(one.occupancy for one in table.rules.card_types.values())
        self._revealed: set[int] = set()  # during one entry
        # How the cards of the current entry lay before it:
        self._lifted_heaps: list[Heap] = []
        self._looks: dict[int, _Look] = {}
        self._way: tuple[set[int], tuple[int, ...], bool] = set(), (), False  # from, to, blind
        # Cards that were chosen to be laid down, which cannot be any that have arrived since.
        self._set_aside: list[set[int]] = []
        self._arrived: set[int] = set()
        self._only_laying = True

    def _knows(self, card: int) -> bool:
        return self.knows_all or card in self._revealed or sees(self.table, self.viewer, card)

    def appearance(self, card: int) -> _Look:
        table = self.table
        kind, face = table.kinds[card], table.cards[card][FACE]
        if self._knows(card):
            return _IN_SIGHT, kind, face
        if shows_back(table, card):
            return _BACK, self._masks.with_same_back(kind, face), 0
        return _BLANK, table.rules.kinds[kind].type.tokens.start, 0

    def _as_they_lie(self, card: int) -> tuple[int, ...]:
        """Sort cards as the seat sees them. Only the sides of dice show how equal cards lie."""
        table, look = self.table, self.appearance(card)
        if (
            look[0] != _IN_SIGHT
            or not table.rules.kinds[look[1]].type.is_die
            or not sees(table, self.viewer, card)
        ):
            return look
        return *look[:2], self.spot(card)[1]

    def spot(self, card: int) -> tuple[int, int]:
        """Return the zone of a card in sight, and how many cards in sight lie before it."""
        table = self.table
        index, cards = table.where[card], table.zones[table.where[card]]
        before = sum([sees(table, self.viewer, other) for other in cards[: cards.index(card)]])
        zone = table.rules.zones[index]
        return index if zone.host is None else -1 - self.tags[zone.host], before

    def _retag(self, cards: Sequence[int]) -> Tags:
        """Hand these cards' tags out among them, the lowest first."""
        tags = sorted([self.tags[card] for card in cards])
        for card, tag in zip(cards, tags, strict=True):
            self.tags[card] = tag
        return tuple(tags)

    def _heaps(self, cards: Iterable[int], without: Iterable[int] = ()) -> list[Heap]:
        """Find the heaps in which the cards lie. What lies on a card tells it from all others."""
        table, heaps = self.table, []
        zones = table.rules.zones
        loose = [card for card in cards if not zones[table.where[card]].kind.ordered]
        for zone in {table.where[card] for card in loose}:
            alike: dict[_Look, list[int]] = {}
            for card in table.zones[zone]:
                if card not in without and not carries(table, card):
                    alike.setdefault(self.appearance(card), []).append(card)
            heaps += [
                (heap, look[0] == _IN_SIGHT)
                for look, heap in alike.items()
                if len(heap) > 1 and not set(heap).isdisjoint(loose)
            ]
        return sorted(heaps, key=lambda heap: min([self.tags[card] for card in heap[0]]))

    def _single_out(self, heaps: list[Heap], cards: Sequence[int]) -> None:
        """Note that the cards, in an order that the seat sees, have left their heaps."""
        kinds, apart = self.table.kinds, set(cards)
        for heap, in_sight in heaps:
            members = set(heap)
            taken = [card for card in cards if card in members]
            if taken:
                tags = self._retag(taken + [card for card in heap if card not in apart])
                if not in_sight:
                    seen = tuple([kinds[card] if self._knows(card) else None for card in taken])
                    self.notes.append(Taken(tags, seen))

    def _among_heaps(self, cards: Iterable[int]) -> Tags:
        """Return tags for cards that are handled but stay unseen, so that any like them will do."""
        handled = set(cards)
        tags = []
        for heap, _ in self._heaps(handled):
            count = len(handled.intersection(heap))
            tags += sorted([self.tags[card] for card in heap])[:count]
            handled.difference_update(heap)
        return tuple(sorted(tags + [self.tags[card] for card in handled]))

    def glance(self, cards: Iterable[int]) -> None:
        """Note what can be told of these cards where they lie."""
        table, tags = self.table, self.tags
        cards = sorted(set(cards), key=tags.__getitem__)
        for card in cards:
            sort, first, second = self.appearance(card)
            if sort == _IN_SIGHT:
                self.sighted[len(self.notes)] = card
                self.notes.append(Seen(tags[card], first, second))
                continue
            if sort == _BACK:
                self.notes.append(Narrowed(tags[card], first))
            zone = table.rules.zones[table.where[card]].kind
            if zone.only is not None:
                self.notes.append(Narrowed(tags[card], self._masks.admitted(zone)))
        if self._has_occupancy and (
            pieces := pieces_in_view(table, self.viewer, cards, self._revealed)
        ):
            self.notes.append(Placed(pieces))

    def _tops(self, zones: Iterable[int]) -> list[int]:
        table = self.table
        piles = (zone for zone in zones if table.rules.zones[zone].kind.seen_by is SeenBy.TOP_ONLY)
        return [card for zone in piles for card in table.zones[zone][-1:]]

    def _zone(self, index: int) -> tuple[int, ...]:
        """Identify a zone. One on a card goes by that card's tag."""
        zone = self.table.rules.zones[index]
        if zone.host is None:
            return (index,)
        self._single_out(self._heaps([zone.host]), [zone.host])
        return zone.like, self.tags[zone.host]

    def _in_order(self, cards: Iterable[int]) -> Tags:
        return tuple([self.tags[card] for card in cards])

    def lift(self, cards: Iterable[int]) -> None:
        """Note how the cards lie before they are turned, swapped or rolled."""
        self._lifted_heaps = self._heaps(cards)
        self._looks = {card: self.appearance(card) for card in cards}

    def lift_to_move(self, cards: log.Cards, target: int, followed: bool, blind: bool) -> None:
        """Note how the cards lie. Followed ones were just shown, and a blind one is in a bag."""
        table, source = self.table, self.table.where[cards[0]]
        self._way = {table.where[card] for card in cards}, self._zone(target), blind
        self._revealed = set(cards) if followed else set()
        heaps = self._heaps(cards, self._arrived if self._takes_set_aside(cards) else ())
        if blind and not self._is_loose(source):
            heaps = [([card for card in table.zones[source] if not self._knows(card)], False)]
        self._lifted_heaps, self._revealed = heaps, set()
        self._arrived.update(cards)

    def moved(self, cards: log.Cards, target: int, landing: Landing, order: LandingOrder) -> None:
        table, heaps, (sources, goal, blind) = self.table, self._lifted_heaps, self._way
        in_a_row = not self._is_loose(target)
        from_one_heap = len(heaps) == 1 and set(heaps[0][0]).issuperset(cards)
        if in_a_row and from_one_heap:
            self._single_out(heaps, cards)
        else:
            self._single_out(heaps, sorted(cards, key=self._as_they_lie))
            if in_a_row and len(cards) > 1:
                self._land(cards, order, landing.sorted_unseen)
        self.glance([*with_loads(table, cards), *self._tops(sources)])
        tags, source = self._in_order(cards), min(sources)
        left = self._in_order(table.zones[source]) if blind and not self._is_loose(source) else ()
        details = goal, landing.bottom, table.turned.get(cards[0]), left
        self.notes.append(Handled("move", tags if in_a_row else tuple(sorted(tags)), details))

    def _is_loose(self, zone: int) -> bool:
        return not self.table.rules.zones[zone].kind.ordered

    def _takes_set_aside(self, cards: log.Cards) -> bool:
        if not self._set_aside or set(cards) not in self._set_aside:
            return False
        self._set_aside.remove(set(cards))
        return True

    def _land(self, cards: log.Cards, order: LandingOrder, by_secret: bool) -> None:
        alike: dict[_Look, list[int]] = {}
        hidden = []
        for card in cards:
            if carries(self.table, card):
                continue
            if self._knows(card):
                alike.setdefault(self.appearance(card), []).append(card)
            else:
                hidden.append(card)
        if len(hidden) > 1 and order != "unseen":
            return
        for copies in alike.values():
            self._retag(copies)
        if len(hidden) > 1:
            self.notes.append(Mixed(self._retag(hidden), by_secret))

    def turned(self, cards: log.Cards, face_up: bool | None) -> None:
        """Note that cards were turned over, or with None that they were turned where they lie."""
        if not cards:
            return
        heaps, before = self._lifted_heaps, self._looks
        changed = [card for card in before if self.appearance(card) != before[card]]
        self._single_out(heaps, sorted(changed, key=self._as_they_lie))
        self.glance(changed)
        same = self._among_heaps(before.keys() - changed)
        tags = *sorted(self._in_order(changed)), *same
        self.notes.append(Handled("rotate" if face_up is None else "turn", tags, (face_up,)))

    def shown(self, cards: log.Cards, seats: tuple[int, ...] | None, is_seen: bool) -> None:
        if not cards:
            return
        if not is_seen:
            self.notes.append(Handled("show", self._among_heaps(cards), (seats,)))
            return
        heaps, self._revealed = self._heaps(cards), set(cards)
        self._single_out(heaps, sorted(self._revealed, key=self.appearance))
        self.glance(cards)
        self.notes.append(Handled("show", tuple(sorted(self._in_order(self._revealed))), (seats,)))
        self._revealed = set()

    def told(
        self,
        cards: log.Cards,
        seats: tuple[int, ...] | None,
        field: str,
        asked: tuple[Any, ...],
        heard: Mapping[int, tuple[SeenValue, bool]],
    ) -> None:
        table = self.table
        if not cards:
            return
        if not heard:
            self.notes.append(Handled("tell", self._among_heaps(cards), (seats, field)))
            return
        answers = {card: (Phrase.saying(value), holds) for card, (value, holds) in heard.items()}
        self._single_out(self._heaps(answers), sorted(answers, key=answers.__getitem__))
        for card in sorted(answers, key=self.tags.__getitem__):
            card_type, (words, holds) = table.rules.kinds[table.kinds[card]].type, answers[card]
            value = asked[0] if asked else table.cards[card][card_type.slot(field)]
            fitting = self._masks.with_value(card_type, field, value, holds)
            self.notes.append(Told(self.tags[card], field, words, holds, fitting))
        self.notes.append(Handled("tell", (), (seats,)))

    def swapped(self, one: int, other: int) -> None:
        table, pair = self.table, [*dict.fromkeys((one, other))]
        self._arrived.update(pair)
        if table.where[one] == table.where[other] and self._is_loose(table.where[one]):
            self.notes.append(Handled("swap", (), self._zone(table.where[one])))
            return
        self._single_out(self._lifted_heaps, pair)
        self.glance(with_loads(table, pair))
        self.notes.append(Handled("swap", self._in_order((one, other))))

    def reversed(self, zone: int) -> None:
        self.glance(self._tops([zone]))
        self.notes.append(Handled("reverse", (), self._zone(zone)))

    def shuffled(self, order: log.Cards) -> None:
        self.knows_all = False
        tags = self._retag([card for card in order if not carries(self.table, card)])
        unseen = unseen_cards(self.table, self.viewer)
        in_sight = self._in_order(card for card in order if card not in unseen)
        self.notes.append(Shuffled(tags, self._in_order(order), in_sight))
        self.glance(order)

    def rolled(self, faces: Mapping[int, int]) -> None:
        table = self.table
        self._single_out(self._lifted_heaps, sorted(faces, key=self._as_they_lie))
        seen = {self.spot(die): faces[die] for die in faces if sees(table, self.viewer, die)}
        self.notes.append(Rolled(tuple(sorted(self._in_order(faces))), dict(sorted(seen.items()))))
        self.glance(faces)

    def acted(self, act: Acted, action: Action, bound: Bound) -> None:
        self.knows_all = False
        if not self.notes or not isinstance(self.notes[-1], Acted):
            self._set_aside, self._arrived, self._only_laying = [], set(), True
        if act.action is None:
            self._only_laying = False
            self.notes.append(act)
            return
        self._only_laying &= action.lays_picks
        values: list[int | None] = []
        for stage, value in action.picks(bound):
            if self._only_laying and isinstance(stage.type, CardType):
                self._set_aside.append(set(value) if stage.size else {value})
            if self._only_laying and isinstance(stage.type, CardType) and stage.size:
                values.append(len(self._set_aside[-1]))
            else:
                values.append(self._as_told(stage.type, value) if isinstance(value, int) else None)
        self.notes.append(act._replace(values=tuple(values)))

    def _as_told(self, type_: Type, value: int) -> int | None:
        zones = self.table.rules.zones
        if isinstance(type_, CardType):
            zone = zones[self.table.where[value]]
            return self.tags[value] if zone.kind.ordered and zone.host is None else None
        if isinstance(type_, ZoneOf):
            return value if zones[value].host is None else None
        return None if holds_cards(type_) else value
