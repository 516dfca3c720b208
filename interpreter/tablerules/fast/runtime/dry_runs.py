"""Tries steps on the state in hand, tests a condition there, and puts everything back.

Each step first notes the words that it may change in a journal, so a dry run costs as much as its
steps do, however large the state is.
"""

from collections.abc import Callable

from tablerules.fast.runtime.base import Items, work
from tablerules.fast.runtime.lists import copy_items, new_list
from tablerules.fast.runtime.rules import rules
from tablerules.fast.runtime.table import Card, Turns, card_at, note_change, piles, table, values
from tablerules.fast.runtime.watchers import audience
from tablerules.fast.subset import (
    Record,
    Stop,
    address_of,
    inline,
    size_of,
    unrolled,
    unsigned_less,
)


class Note(Record):
    """Is an entry of the journal, which lies in the heap."""

    earlier: int
    address: int
    word: int


@inline
def tried(steps: Callable[[Items], int], test: Callable[[Items], int], bound: Items) -> int:
    top, pinned, depth, watcher = table.top, work.pinned, work.depth, audience.first
    journal, floor, laid_in_hand = work.journal, work.dry_run_floor, table.laid_in_hand
    work.journal, work.dry_run_floor, audience.first = 0, top, None
    note_change(0, 0)  # The referee keeps no results for a dry run, and so pays for them anew.
    holds, is_stopped = 0, False
    try:
        steps(bound)
        holds = test(bound)
    except Stop:
        is_stopped = True  # A job may go on with this state.
    while work.journal:
        note = Note(work.journal)
        Items.at(note.address, 1)[0] = note.word
        work.journal = note.earlier
        if unsigned_less(note.address - address_of(piles()), 8 * len(piles())):
            note_change((note.address - address_of(piles())) // 8, 0)
    note_change(0, 0)
    table.top, work.pinned, work.depth, audience.first = top, pinned, depth, watcher
    work.journal, work.dry_run_floor, table.laid_in_hand = journal, floor, laid_in_hand
    if is_stopped:
        raise Stop
    return holds


@inline
def _keep(address: int, size: int) -> None:
    for number in unrolled(size // 8):
        offset = 8 * number
        note = Note(address_of(new_list(size_of(Note) // 8)))
        note.earlier, note.address = work.journal, address + offset
        note.word = Items.at(address + offset, 1)[0]
        work.journal = note


def keep_variables(first: int, count: int) -> None:
    _keep(address_of(values()) + 8 * first, 8 * count)


def keep_zone(zone: int) -> None:
    """Gives the zone a copy of its list, as a loop around the dry run may be going through that."""
    cards = piles()[zone]
    if address_of(cards) > work.dry_run_floor:
        return
    _keep(address_of(piles()) + 8 * zone, 8)
    home = new_list(len(cards) + 2)
    home[0] = len(home) - 1
    copy_items(home[1:], cards)
    piles()[zone] = home[1 : len(cards) + 1]


def keep_card(token: int) -> None:
    _keep(card_at(token), size_of(Card))
    keep_zone(card_at(token).zone)


def keep_leaving_card(token: int) -> None:
    """Spares the copy of a zone from whose top the card is about to go, as no other card moves."""
    zone = card_at(token).zone
    cards = piles()[zone]
    if cards[len(cards) - 1] != token or address_of(cards) > work.dry_run_floor:
        keep_card(token)
    else:
        _keep(card_at(token), size_of(Card))
        _keep(address_of(piles()) + 8 * zone, 8)


def keep_turns() -> bool:
    """Says whether turns are running, as they are not once the game is over."""
    turns = table.turns
    if turns is not None:
        _keep(turns, size_of(Turns) + 8 * rules.players)
    return turns is not None
