"""Tells whether a seat has learned something hidden between two states of a game."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tablerules.engine.knowledge.events import Event
from tablerules.engine.knowledge.views import ZoneView
from tablerules.engine.state import State


def revealed(earlier: State, later: State, seat: int) -> str | None:
    """What kind of thing the seat has learned, in words that give none of it away."""
    before = earlier.view(seat)
    events = later.events(seat, len(earlier.events(seat)))
    if _shows_new_cards(before.zones, events):
        return "hidden cards have been seen"
    if any(event.kind == "pick" for event in events):
        return "chance has given an outcome"
    if before.decision == "race":
        return "the race has been seen"
    if before.decision == "sealed" and any(event.seat not in (None, seat) for event in events):
        return "the others' sealed choices have been shown"
    # Narration, variables and final scores can be worked out from anything hidden.
    everything = earlier.view("all")
    has_secrets = (before.zones, before.variables) != (everything.zones, everything.variables)
    if has_secrets and (later.over or any(event.kind in ("say", "set") for event in events)):
        return "something has been told that may depend on what is hidden"
    return None


def _shows_new_cards(zones: list[ZoneView], events: list[Event]) -> bool:
    in_sight = Counter(_labels(zones))
    for event in events:
        seen = Counter((one.zone, one.card.label) for one in event.cards if not one.card.hidden)
        if seen - in_sight:
            return True
        if event.kind == "move" and event.target is not None:
            in_sight -= seen
            in_sight.update((event.target, label) for _, label in seen.elements())
    return False


def _labels(zones: Iterable[ZoneView]) -> Iterator[tuple[str, str]]:
    """Each card in sight with its place, under every name that it may go by."""
    for zone in zones:
        for card in zone.cards:
            if not card.hidden:
                yield from ((zone.place, one.label) for one in (card, *card.faces))
            yield from _labels(card.zones)
