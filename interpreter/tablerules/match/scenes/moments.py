"""What passes within one move and is gone by its end: shown cards, a trick that is swept away."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tablerules.engine.seen_values import HIDDEN
from tablerules.engine.views import HIDDEN_CARD, CardView, View, ZoneView
from tablerules.knowledge.events import Event, MoveEvent, Sighting
from tablerules.match.scenes.scene import Spot
from tablerules.model.value_words import ZoneName


class Moment(NamedTuple):
    view: View
    touched: set[Spot]
    told: int  # how many of the move's events have happened by then
    shown: int  # how many cards are being shown


def moments(before: View, events: Sequence[Event]) -> list[Moment]:
    """Acts the events out on the table as it was. Both come from one viewer, so nothing leaks."""
    found: list[Moment] = []
    if not _may_pass(events):
        return found
    view, arrivals = before, set[str | None]()
    lost: set[str | None] = set()  # zones whose order this does not follow
    showing: list[Sighting] = []

    def stop(told: int) -> None:
        placed = [one for one in showing if one.zone not in lost]
        found.append(Moment(*_turned_up(view, placed), told, len(showing)))
        showing.clear()
        arrivals.clear()

    for told, event in enumerate(events):
        seen = [one for one in event.cards if not one.card.hidden]
        if event.kind == "show":
            showing += seen
        elif event.handles_cards:
            sources = {one.zone for one in event.cards}
            if showing or (event.kind == "move" and sources & arrivals and not lost):
                stop(told)
            moved = _moved(view, event) if isinstance(event, MoveEvent) else None
            if moved is not None:
                view = moved
                if _lands_in_sight(view, event):
                    arrivals.add(event.target)
            elif event.kind != "uncover":
                lost |= {*sources, event.target}
    if showing:
        stop(len(events))
    return found


def _may_pass(events: Sequence[Event]) -> bool:
    """Says whether a card is shown, or leaves a zone in which one has arrived."""
    arrivals = set[str | None]()
    for event in events:
        if event.kind == "show" or any(one.zone in arrivals for one in event.cards):
            return True
        arrivals.add(event.target)
    return False


def still_shown(after: View, events: Sequence[Event]) -> tuple[View, set[Spot]]:
    """The table after the events, with the shown cards turned up that have not stirred since."""
    showing: list[Sighting] = []
    for event in events:
        if event.kind == "show":
            showing += (one for one in event.cards if not one.card.hidden)
        elif event.handles_cards:
            stirred = {event.target, *(one.zone for one in event.cards)}
            showing = [one for one in showing if one.zone not in stirred]
    return _turned_up(after, showing)


def touched(after: View, events: Sequence[Event]) -> set[Spot]:
    """The cards that the events swapped, or brought to where the viewer sees them."""
    spots: list[Spot] = []
    for event in events:
        if event.kind in ("swap", "roll", "rotate"):
            spots += (Spot(one.zone, one.number) for one in event.cards if one.number)
        elif event.kind == "move" and (
            zone := event.target and _zone_at(after.zones, event.target)
        ):
            for one in event.cards:
                free = [
                    Spot(zone.place, number)
                    for number, card in enumerate(zone.cards, 1)
                    if card.label == one.card.label and Spot(zone.place, number) not in spots
                ]
                spots += free[-1:] if one.card.label != HIDDEN else []
    return set(spots)


def _with_cards(zones: list[ZoneView], place: ZoneName, cards: list[CardView]) -> list[ZoneView]:
    """Return the zones, of which the one in this place has other cards."""

    def changed(zone: ZoneView) -> ZoneView:
        if zone.place == place:
            return replace(zone, cards=cards)
        if not place.is_within(zone.place):
            return zone
        hosts = [replace(card, zones=_with_cards(card.zones, place, cards)) for card in zone.cards]
        return replace(zone, cards=hosts)

    return [*map(changed, zones)]


def _zone_at(zones: Sequence[ZoneView], place: ZoneName) -> ZoneView | None:
    if place.host and (host := _zone_at(zones, place.host)):
        zones = [zone for card in host.cards for zone in card.zones]
    return next((zone for zone in zones if zone.place == place), None)


def _find(zone: ZoneView, sighting: Sighting, taken: Sequence[int]) -> int | None:
    """The card's index: where it was seen, or else that of one that it could be."""
    if sighting.number:
        return sighting.number - 1 if sighting.number <= len(zone.cards) else None
    free = [(index, card) for index, card in enumerate(zone.cards) if index not in taken]
    same = [index for index, card in free if card.label == sighting.card.label]
    unseen = [index for index, card in free if card.hidden]
    return next(iter(same + unseen), None)


def _turned_up(view: View, sightings: Sequence[Sighting]) -> tuple[View, set[Spot]]:
    zones, taken = view.zones, dict[ZoneName, list[int]]()
    for one in sightings:
        zone, indexes = _zone_at(zones, one.zone), taken.setdefault(one.zone, [])
        if zone and (index := _find(zone, one, indexes)) is not None:
            indexes.append(index)
            cards = [*zone.cards]
            cards[index] = replace(one.card, zones=cards[index].zones)
            zones = _with_cards(zones, one.zone, cards)
    spots = {Spot(place, index + 1) for place, indexes in taken.items() for index in indexes}
    return replace(view, zones=zones), spots


def _moved(view: View, event: MoveEvent) -> View | None:
    """Return the view after the move, or None where the event does not tell enough."""
    source, gone = _zone_at(view.zones, event.source), list[int]()
    if source is None or event.to_bottom:
        return None
    for one in event.cards:
        if (index := _find(source, one, gone)) is None:
            return None
        gone.append(index)
    left = [card for index, card in enumerate(source.cards) if index not in gone]
    zones = _with_cards(view.zones, source.place, left)
    if target := _zone_at(zones, event.target):
        cards, seen_by = target.cards + [one.card for one in event.cards], target.seen_by
        if seen_by == "top only":
            cards = [HIDDEN_CARD] * (len(cards) - 1) + cards[-1:]
        elif seen_by != "everyone" and (seen_by, target.seat) != ("owner", view.seat):
            cards = target.cards + [HIDDEN_CARD] * len(event.cards)
        zones = _with_cards(zones, target.place, cards)
    return replace(view, zones=zones)


def _lands_in_sight(view: View, event: Event) -> bool:
    return any(
        zone.place == event.target and zone.seen_by in ("everyone", "top only") and not zone.quiet
        for zone in view.zones
    )
