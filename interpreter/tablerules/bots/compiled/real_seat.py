"""Decides for a seat of a game that the referee runs, on tables that the seat imagines."""

from tablerules.bots.compiled.players import Player, choose
from tablerules.bots.compiled.search import Root, Search, enter
from tablerules.bots.compiled.workspace import workspace
from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.machine import move_count
from tablerules.fast.runtime.rules import rules
from tablerules.fast.runtime.sight import sees
from tablerules.fast.runtime.states import save, size_to_save
from tablerules.fast.runtime.table import known_by
from tablerules.fast.subset import I8, Array, address_of


def save_root(root: Root, seat: int, remembered: Items, room: Array[I8]) -> int:
    """The state in hand. Returns the room that it takes, which may be more than there is.

    The others are taken to remember what the seat does, unless it sees that card.
    """
    for token in range(rules.card_count):
        known_by()[token] = 0
        for viewer in range(rules.players):
            known_by()[token] |= sees(viewer, token) << viewer
    for token in remembered:
        if not sees(seat, token):
            known_by()[token] = (1 << rules.players) - 1
    size = size_to_save()
    if size <= len(room):
        root.saved = save(address_of(room))
    return size


def moves_offered(search: Search) -> int:
    enter(search, search.roots[0].saved)
    return move_count(search.seat)


def choose_at_once(search: Search, player: Player, moves_made: int) -> int:
    enter(search, search.roots[0].saved)
    workspace.has_skipped = False
    return choose(player, search.seat, search.seed, moves_made)
