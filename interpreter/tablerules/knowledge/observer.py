"""Replays the raw log on a table of its own, and tells what one viewer saw as events."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.diagnostics.wording import joined, plural, spoken
from tablerules.engine import card_moves, log
from tablerules.engine.names import (
    HIDDEN,
    describe,
    fill,
    shows_back,
    zone_name,
)
from tablerules.engine.sight import ALL_SEEING, sees, sees_variable
from tablerules.engine.table import Action, Bound, Entry
from tablerules.engine.views import CardView, kind_view
from tablerules.knowledge.events import (
    Event,
    Sighting,
    capital,
    card_list,
    cards_that,
    in_a_sentence,
)
from tablerules.knowledge.origin import Origin
from tablerules.knowledge.table_order import by_zone, table_order
from tablerules.knowledge.visible_picks import (
    Attention,
    Order,
    answer,
    landing_order,
    picks_of,
    words_for_pick,
)
from tablerules.model.rules import NO_FACE, OUT_OF_PLAY, Landing
from tablerules.model.types import FACE, PLAYER, CardType, FaceOf, ListOf, SeenBy, Type, Variable
from tablerules.model.vocabulary import fixed_word

_ORDERS = {Order.KEPT: "", Order.REVERSED: ", turned over", Order.UNSEEN: ", in an unseen order"}


class Observer(log.Reader):
    def __init__(self, origin: Origin, viewer: int) -> None:
        self.table = table = origin.table.clone()
        self.viewer = viewer
        self.events: list[Event] = []
        self._entries_read = 0
        # All events share one view of each card.
        self._kinds: dict[tuple[int, int, bool], CardView] = {}
        self._unseen = CardView(HIDDEN, hidden=True)
        self._numbers: tuple[log.Cards, dict[int, int]] = (), {}  # of the latest zone asked for
        self._attention = Attention(table, viewer)
        if known := origin.recollection_of(viewer):
            self.events += known.events
        elif not origin.fresh:
            cards = filter(self._sees, table_order(table, table.kinds))
            sightings = [self._sighting(card) for card in cards]
            self.events.append(Event("start", "The game starts from a position.", None, sightings))

    def catch_up(self, entries: list[Entry]) -> None:
        self.read(entries[self._entries_read :])
        self._entries_read = len(entries)
        self.table.log.clear()

    def _sees(self, card: int) -> bool:
        return sees(self.table, self.viewer, card)

    def _number(self, card: int) -> int:
        cards = self.table.zones[self.table.where[card]]
        if cards[-1] == card:
            return len(cards)
        if cards is not self._numbers[0]:
            self._numbers = cards, {one: number for number, one in enumerate(cards, 1)}
        return self._numbers[1][card]

    def _card(self, card: int, revealed: bool = False) -> CardView:
        table = self.table
        kind, face = table.kinds[card], table.cards[card][FACE]
        if shows_back(table, card):
            return self._kind(kind, NO_FACE if revealed else face, hidden=not revealed)
        return self._kind(kind, face, False) if revealed or self._sees(card) else self._unseen

    def _kind(self, kind: int, face: int, hidden: bool) -> CardView:
        if (key := (kind, face, hidden)) not in self._kinds:
            self._kinds[key] = kind_view(self.table, kind, face, hidden=hidden)
        return self._kinds[key]

    def _sighting(self, card: int, revealed: bool = False, placed: bool = True) -> Sighting:
        table = self.table
        zone = table.where[card]
        placed = placed and table.rules.zones[zone].kind.ordered
        number = self._number(card) if placed else None
        return Sighting(self._card(card, revealed), zone_name(table, zone), number)

    def _place(self, zone: int, sightings: Iterable[Sighting] = ()) -> str:
        """The zone in a sentence, with the places of these cards in it."""
        kind, name = self.table.rules.zones[zone].kind, zone_name(self.table, zone)
        numbers = joined(str(one.number) for one in sightings if one.number)
        bare = bool(numbers or kind.key) or isinstance(kind.per, CardType) or zone == OUT_OF_PLAY
        return in_a_sentence(f"{name} {numbers}".rstrip(), bare)

    def _tell(
        self,
        kind: str,
        text: str,
        cards: list[Sighting],
        zone: int,
        target: int | None = None,
        **details: Any,
    ) -> None:
        table = self.table
        kinds = [table.rules.zones[index].kind for index in (zone, target) if index is not None]
        quiet = all(zone_kind.quiet for zone_kind in kinds) or zone == OUT_OF_PLAY
        place = None if target is None else zone_name(table, target)
        self.events.append(Event(kind, capital(text), None, cards, place, quiet, **details))

    def _uncover(self, zone: int) -> None:
        cards = self.table.zones[zone]
        top_only = self.table.rules.zones[zone].kind.seen_by is SeenBy.TOP_ONLY
        if top_only and cards and self._sees(cards[-1]):
            top = self._sighting(cards[-1])
            text = f"on top of {self._place(zone)} is now {top.card.label}."
            self._tell("uncover", text, [top], zone)

    def move(self, cards: tuple[int, ...], target: int, landing: Landing) -> None:
        table = self.table
        groups, order = by_zone(table, cards), landing_order(table, cards, landing)
        followed, blind = self._attention.follows(cards), self._attention.is_blind(cards)
        self._attention.drop()
        before = {card: self._sighting(card, followed, placed=not blind) for card in cards}
        seen_before = {card for card in cards if followed or self._sees(card)}
        tops = {zone: table.zones[zone][-len(group) :] for zone, group in groups.items()}
        table.fuel = WORK_PER_MOVE
        card_moves.move_cards(table, cards, target, landing)
        goal = f"{'under' if landing.bottom else 'to'} {self._place(target)}"
        goal += {None: "", True: ", face up", False: ", face down"}[landing.face_up]
        zones, unseen = table.rules.zones, len(cards) - sum(map(self._sees, cards))
        if (
            unseen > 1
            and len(groups) == 1
            and all(zones[z].kind.ordered for z in (*groups, target))
        ):
            goal += _ORDERS[order]
        for zone, group in groups.items():
            sightings = _telling_order(
                replace(before[card], card=self._card(card))
                if self._sees(card) or card not in seen_before or shows_back(table, card)
                else before[card]
                for card in group
            )
            source = self._place(zone, sightings if tuple(group) != tops[zone] else ())
            told = sightings
            if not table.rules.zones[target].kind.ordered and source == self._place(zone):
                told = sorted(sightings, key=lambda one: one.card.label)
            text = f"from {source}, {cards_that(told, 'goes', 'go')} {goal}."
            self._tell("move", text, sightings, zone, target, to_bottom=landing.bottom)
            if zone != target and tops[zone][-1] in before:
                self._uncover(zone)

    def _reveal(
        self, kind: str, verb: str, groups: dict[int, list[int]], revealed: set[int], **details: Any
    ) -> None:
        for zone, group in groups.items():
            sightings = _telling_order(self._sighting(card, card in revealed) for card in group)
            whole = len(group) == len(self.table.zones[zone])
            place = self._place(zone, () if whole else sightings)
            text = f"in {place}, {cards_that(sightings, 'is', 'are')} {verb}."
            self._tell(kind, text, sightings, zone, **details)

    def turn(self, cards: tuple[int, ...], face_up: bool) -> None:
        self._attention.drop()
        groups = by_zone(self.table, cards)
        seen = {card for card in cards if face_up or self._sees(card)}
        card_moves.turn_cards(self.table, cards, face_up)
        self._reveal("turn", "turned face up" if face_up else "turned face down", groups, seen)

    def show(self, cards: tuple[int, ...], seats: tuple[int, ...] | None) -> None:
        shown = set(cards) if seats is None or self.viewer in (*seats, ALL_SEEING) else set()
        self._attention.show(shown)
        whom = "" if seats is None else f" to {fixed_word(ListOf(PLAYER), seats) or 'nobody'}"
        audience = None if seats is None else list(seats)
        self._reveal("show", f"shown{whom}", by_zone(self.table, cards), shown, audience=audience)

    def tell(
        self, cards: log.Cards, seats: tuple[int, ...] | None, field: str, asked: tuple[Any, ...]
    ) -> None:
        hears = seats is None or self.viewer in (*seats, ALL_SEEING)
        whom = "" if seats is None else fixed_word(ListOf(PLAYER), seats) or "nobody"
        audience, name = None if seats is None else list(seats), spoken(field)
        for zone, group in by_zone(self.table, cards).items():
            sightings = {card: self._sighting(card) for card in group}
            text = (
                f"the {name} of {_numbered(_telling_order(sightings.values()))} is told to {whom}"
            )
            if hears:
                alike: dict[tuple[bool, str], list[Sighting]] = {}
                for card, sighting in sightings.items():
                    words, holds = answer(self.table, card, field, asked)
                    alike.setdefault((not holds, words), []).append(sighting)
                text = "; ".join(_fact(name, *told) for told in sorted(alike.items()))
                text += f" (told to {whom})" * bool(whom)
            told = _telling_order(sightings.values())
            self._tell("tell", f"in {self._place(zone)}, {text}.", told, zone, audience=audience)

    def roll(self, sides: tuple[tuple[int, int], ...]) -> None:
        self._attention.drop()
        card_moves.set_sides(self.table, sides)
        for zone, group in by_zone(self.table, (die for die, _ in sides)).items():
            # As they lie, which the seat sees even in a zone without an order.
            lying = map(self._sighting, sorted(group, key=self.table.zones[zone].index))
            sightings = sorted(lying, key=_roll_order)
            dice = "a die is" if len(group) == 1 else f"{len(group)} dice are"
            seen = joined(one.card.label for one in sightings if not one.card.hidden)
            text = f"in {self._place(zone)}, {dice} rolled{': ' * bool(seen)}{seen}."
            self._tell("roll", text, sightings, zone)

    def swap(self, one: int, other: int) -> None:
        table = self.table
        self._attention.drop()
        sightings = [self._sighting(one), self._sighting(other)]
        zones = table.where[one], table.where[other]
        card_moves.swap_cards(table, one, other)
        sightings = [
            replace(sighting, card=self._card(card)) if self._sees(card) else sighting
            for sighting, card in zip(sightings, (one, other), strict=True)
        ]
        places = joined(
            self._place(zone, [seen]) + ("" if seen.card.hidden else f" ({seen.card.label})")
            for zone, seen in zip(zones, sightings, strict=True)
        )
        self._tell("swap", f"the cards in {places} are swapped.", sightings, zones[1], zones[0])

    def reverse(self, zone: int) -> None:
        card_moves.reverse_zone(self.table, zone)
        self._tell("reverse", f"the order in {self._place(zone)} is reversed.", [], zone, zone)
        self._uncover(zone)

    def shuffle(self, zone: int, order: tuple[int, ...]) -> None:
        table = self.table
        table.zones[zone] = order
        self._attention.drop()
        seen = [card for card in order if self._sees(card)]
        sightings = [self._sighting(card) for card in seen]
        showing = f", now showing {card_list(sightings)}" if seen else ""
        text = f"the cards in {self._place(zone)} are shuffled{showing}."
        self._tell("shuffle", text, sightings, zone, zone)

    def pick(self, type_: Type, items: tuple[Any, ...], item: Any, public: bool) -> None:
        if isinstance(type_, FaceOf) and type_.card.is_die and not public:
            return  # the roll follows
        hidden = self._attention.pick(type_, items, item)
        if not hidden and (public or self.viewer == ALL_SEEING):
            words = describe(self.table, self.viewer, type_, item)
            self.events.append(Event("pick", f"Chance gives {words}."))

    def assign(self, variable: Variable, owner: int, value: Any) -> None:
        table, viewer = self.table, self.viewer
        old, new = (
            describe(table, viewer, variable.type, one)
            for one in (table.values[variable.slot(owner)], value)
        )
        table.values[variable.slot(owner)] = value
        if old != new and sees_variable(table, viewer, variable, owner):
            whose = f"{describe(table, viewer, variable.per, owner)}'s " if variable.per else ""
            self.events.append(Event("set", capital(f"{whose}{spoken(variable.name)}: now {new}.")))

    def say(self, parts: tuple[str | Type, ...], values: tuple[Any, ...]) -> None:
        self.events.append(Event("say", capital(fill(self.table, self.viewer, parts, values))))

    def act(self, seat: int, action: Action, bound: Bound, after_ms: int | None) -> None:
        self._attention.drop()
        who = capital(fixed_word(PLAYER, seat))
        if action.secret and self.viewer not in (seat, ALL_SEEING):
            text = f"{who} chooses in secret."
        elif action.refusal:
            text = f"{who} {'is done' if action.name == 'done' else 'declines'}."
        else:
            picks = [
                words_for_pick(self.table, self.viewer, *one) for one in picks_of(action, bound)
            ]
            details = f": {', '.join(filter(None, picks))}" if any(picks) else ""
            verb = "chooses" if after_ms is None else f"reacts after {after_ms} ms with"
            text = f"{who} {verb} {spoken(action.name)}{details}."
        self.events.append(Event("act", text, seat))


def _numbered(sightings: list[Sighting]) -> str:
    """`cards 1 and 3`, or in an unordered zone `2 cards`."""
    if sightings[0].number is None:
        return "a card" if len(sightings) == 1 else f"{len(sightings)} cards"
    return f"{plural('card', len(sightings))} {joined(str(one.number) for one in sightings)}"


def _fact(field: str, told: tuple[bool, str], sightings: list[Sighting]) -> str:
    denied, value = told
    verbs = ("does not have", "do not have") if denied else ("has", "have")
    return f"{_numbered(sightings)} {verbs[len(sightings) > 1]} the {field} {value}"


def _roll_order(one: Sighting) -> tuple[int, bool, str]:
    return one.number or 0, one.card.hidden, one.card.label * one.card.hidden


def _telling_order(sightings: Iterable[Sighting]) -> list[Sighting]:
    return sorted(sightings, key=lambda one: (one.number or 0, one.card.hidden, one.card.label))
