"""Decides for a seat of the referee's game, on determinizations of what that seat knows."""

from tablerules.bots.compiled.observation_replay import Remembered, replay
from tablerules.bots.compiled.players import Player, choose
from tablerules.bots.compiled.policy import expected_reward, likeliest_move
from tablerules.bots.compiled.search import Root, Search, enter
from tablerules.bots.compiled.workspace import Act, workspace
from tablerules.fast.runtime.base import NO_ROOM, NONE, Items, stop
from tablerules.fast.runtime.lists import copy_items
from tablerules.fast.runtime.machine import move_count
from tablerules.fast.runtime.recall import knows
from tablerules.fast.runtime.rules import rules
from tablerules.fast.runtime.sight import sees
from tablerules.fast.runtime.states import save, size_to_save
from tablerules.fast.runtime.table import card_at, known_by, piles, zone_of
from tablerules.fast.subset import Array, address_of, copy_bytes, size_of


def remember(search: Search, entries: Items, cards: Array[Remembered]) -> None:
    """Replays the seat's observations. It comes before the roots are saved."""
    replay(entries, search.seat, cards)
    copy_bytes(address_of(search.acts), address_of(workspace.acts), len(search.acts) * size_of(Act))


def save_root(root: Root, seat: int, tags: Items, cards: Array[Remembered]) -> None:
    """Adds the seat's memory to the state in hand, whose tokens have these tags, and saves it.

    The others are taken to remember what the seat does, unless it sees that card.
    """
    for token, tag in enumerate(tags):
        known_by()[token] = 0
        for viewer in range(rules.players):
            known_by()[token] |= sees(viewer, token) << viewer
            if root.hints:
                root.hints[viewer * len(tags) + token] = cards[tag].ruled_out
    for token, tag in enumerate(tags):
        if cards[tag].kind != NONE and not sees(seat, token):
            _mark_as_known(seat, token, cards[tag])
    if size_to_save() > len(root.room):
        stop(NO_ROOM)
    root.saved = save(address_of(root.room))


def _mark_as_known(seat: int, token: int, card: Remembered) -> None:
    """In an unordered zone, any card of the right kind stands for the one that was followed."""
    is_placed = zone_of(token).ordered or card.mixing != 0
    for other in piles()[card_at(token).zone]:
        fits = card.mixing != 0 or card_at(other).kind == card.kind
        if fits and (other == token or not is_placed) and not knows(seat, other):
            known_by()[other] = (1 << rules.players) - 1
            return


def moves_offered(search: Search) -> int:
    enter(search, search.roots[0].saved)
    return move_count(search.seat)


def choose_at_once(search: Search, player: Player, moves_made: int, shown: Items) -> int:
    """Takes any scores that are `shown` although secrets go into them, as a deal may miss those."""
    enter(search, search.roots[0].saved)
    if shown and player.policy is not None and player.policy.reads_scores:
        copy_items(workspace.scores, shown)
        workspace.is_scored = True
    workspace.has_skipped = False
    return choose(player, search.seat, search.seed, moves_made)


def likeliest_at_root(search: Search) -> int:
    enter(search, search.roots[0].saved)
    return likeliest_move(search.policy, search.seat)


def reward_at_root(search: Search) -> int:
    enter(search, search.roots[0].saved)
    return expected_reward(search.policy, search.seat)
