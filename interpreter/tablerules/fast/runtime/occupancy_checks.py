"""Holds the twins of the checks in `model/ir/occupancy_checks.py`, and a check of sight."""

from tablerules.fast.runtime.base import FAULT, Items, stop, work
from tablerules.fast.runtime.lists import place_of
from tablerules.fast.runtime.rules import rules
from tablerules.fast.runtime.sight import looks_into, read_hidden
from tablerules.model.ir.occupancy_checks import NO_BOARD


def within_capacity(zone: int, cards: Items) -> int:
    if len(cards) > rules.zones[zone].capacity:
        stop(FAULT)
    return cards


def footprint(boards: Items, places: Items) -> int:
    if not places or boards[places[0]] == NO_BOARD:
        stop(FAULT)
    for number, place in enumerate(places):
        if boards[place] != boards[places[0]] or place_of(place, places, None) != number:
            stop(FAULT)
    return places


def require_sight_of_place(zone: int) -> None:
    if not looks_into(work.viewer, rules.zones[zone]):
        read_hidden()
