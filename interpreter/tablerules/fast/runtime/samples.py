"""Deals anew the cards that a seat does not know. Tokens stay put, and become other cards."""

from tablerules.fast.runtime.base import BEYOND, Items, refuel, stop, work
from tablerules.fast.runtime.card_moves import sort_cards
from tablerules.fast.runtime.chance import below, quick_bits, use_quick_chance
from tablerules.fast.runtime.decisions import dismiss, note_answer
from tablerules.fast.runtime.lists import copy_items, new_list, zeros
from tablerules.fast.runtime.rules import ALONE, rules
from tablerules.fast.runtime.table import (
    Draft,
    Group,
    asked,
    card_at,
    draft_of,
    listed_cards,
    piles,
    record_at,
    table,
)
from tablerules.fast.subset import Array, Record, address_of, copy_bytes, size_of
from tablerules.model.rules import OUT_OF_PLAY
from tablerules.model.types import FACE

_TRIES = 4  # at a card that fits, before all are looked at


class UnknownCard(Record):
    """A token that the seat does not know."""

    token: int
    kinds: Array[bool]  # which it may be


def sample(seat: int, unknown: Array[UnknownCard], seed: int) -> None:
    """Turns the state into a sample, with quick chance from then on.

    The deal is most even if the most confined cards come first. The seat's own moves stay as they
    are, and the others are asked anew. Stops if that goes wrong: the deal was then impossible.
    """
    use_quick_chance(seed)
    kinds = new_list(len(unknown))
    for place, one in enumerate(unknown):
        kinds[place] = card_at(one.token).kind
    for place in range(len(unknown)):
        _deal(unknown, kinds, place)
    for place, one in enumerate(unknown):
        card = card_at(one.token)
        face = record_at(card.look)[FACE]
        card.kind, card.look = kinds[place], rules.kinds[kinds[place]].looks[face + 1]
    _sort_all()
    work.epoch += 1
    if table.decision is not None and (table.decision.kind != ALONE or table.to_move != seat):
        _ask_others_anew(seat)


def _deal(unknown: Array[UnknownCard], kinds: Items, place: int) -> None:
    """Brings one of the kinds that are not yet dealt to this place. Those before it are dealt."""
    free = len(kinds) - place
    for _ in range(_TRIES):
        other = place + below(quick_bits(), free)
        if unknown[place].kinds[kinds[other]]:
            kinds[place], kinds[other] = kinds[other], kinds[place]
            return
    top, fitting, count = table.top, new_list(free), 0
    for other in range(place, len(kinds)):
        fitting[count] = other
        count += unknown[place].kinds[kinds[other]]
    if count:
        other = fitting[below(quick_bits(), count)]
        kinds[place], kinds[other] = kinds[other], kinds[place]
    else:
        _make_room(unknown, kinds, place)
    table.top = top


def _make_room(unknown: Array[UnknownCard], kinds: Items, place: int) -> None:
    """Finds a chain of dealt tokens that hand their cards on. The last takes a new one."""
    queue, hands_to, count = new_list(place + 1), zeros(place + 1), 1  # places count from 1 there
    queue[0], start = place, below(quick_bits(), len(kinds))
    for turn in range(place + 1):
        taker = queue[min(turn, count - 1)]
        for step in range(len(kinds)):
            other = (start + step) % len(kinds)
            if (other >= place or not hands_to[other]) and unknown[taker].kinds[kinds[other]]:
                if other >= place:
                    carried = kinds[other]
                    kinds[other] = kinds[place]
                    while taker != place:
                        carried, kinds[taker] = kinds[taker], carried
                        taker = hands_to[taker] - 1
                    kinds[place] = carried
                    return
                queue[count], hands_to[other] = other, taker + 1
                count += 1
    stop(BEYOND)


def _sort_all() -> None:
    """Sorts the card list and the unordered zones."""
    taken = zeros(len(rules.kinds))
    for token in range(rules.card_count):
        kind = card_at(token).kind
        listed_cards()[rules.kinds[kind].first_copy + taken[kind]] = token
        taken[kind] += 1
    for zone, cards in enumerate(piles()):
        if len(cards) > 1 and zone != OUT_OF_PLAY and not rules.zones[zone].ordered:
            sort_cards(cards)


def _ask_others_anew(seat: int) -> None:
    decision, draft = table.decision, draft_of(seat)
    assert decision is not None
    seats, groups = new_list(table.asked), draft.groups
    copy_items(seats, asked())
    size = len(draft.groups) * size_of(Group)
    own = Draft(address_of(new_list((size_of(Draft) + size) // 8)))
    copy_bytes(own, draft, size_of(Draft))
    copy_bytes(own + size_of(Draft), address_of(groups), size)
    dismiss()
    refuel()
    decision.ask(table.frame)
    is_same = table.asked == len(seats)
    for place in range(min(table.asked, len(seats))):
        is_same &= asked()[place] == seats[place]
    if not is_same:
        stop(BEYOND)
    if own.action is not None:
        note_answer(seat, own.action, own.bound, own.time)
    elif own.is_asked:
        copy_bytes(draft, own, size_of(Draft))
        copy_bytes(address_of(groups), own + size_of(Draft), size)
