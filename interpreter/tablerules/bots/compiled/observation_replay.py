"""Fills the bots' memory for a seat of the referee's game, by replaying what that seat observed.

The cards are handled as the seat saw them handled, while the same watchers look on as in a game
inside the fast engine. So a bot remembers the same in both, and here it cannot learn a secret.

A card's token is the seat's tag for it. A hidden card has any kind until an entry identifies it.
"""

from tablerules.bots.compiled.memory import has_faded, rule_out
from tablerules.bots.compiled.workspace import look_of, ruled_out, schema_of, workspace
from tablerules.fast.runtime import watchers
from tablerules.fast.runtime.base import NONE, Items, refuel
from tablerules.fast.runtime.card_moves import move_cards, reverse_zone, swap_cards, turn_cards
from tablerules.fast.runtime.lists import copy_items, new_list, place_of, zeros
from tablerules.fast.runtime.recall import remembers
from tablerules.fast.runtime.rules import NOBODY, SEALED, Action, Decision, rules
from tablerules.fast.runtime.sight import sees
from tablerules.fast.runtime.states import collect_garbage
from tablerules.fast.runtime.table import UNTIMED, asked, card_at, known_by, piles, table
from tablerules.fast.subset import Array, Record, address_of, size_of
from tablerules.model.rules import NO_FACE

# An entry is one of the watchers' events, or one of these.
IDENTIFIED = -1  # the card is of one of these kinds
TOLD = -2  # the same, by a hint
SINGLED_OUT = -3  # the first of these look-alike cards are of these kinds, or still unseen
MIXED = -4  # a rule has put these cards in an order that the seat did not see, with a number
ACTED = -5  # with the seat, and the first seat that was asked if the decision was sealed


class Remembered(Record):
    """What the seat remembers of one tag."""

    kind: int  # or NONE
    ruled_out: int  # by hints
    # Cards with the same number, other than 0, have the right kinds together but maybe not each.
    mixing: int


def replay(entries: Items, seat: int, cards: Array[Remembered], span: int) -> None:
    """Fills in the cards as a player with this span has them. The rest is in the workspace."""
    while entries:
        what, detail, tags = entries[0], entries[1], entries[4 : 4 + entries[2]]
        values = entries[4 + len(tags) :][: entries[3]]
        entries = entries[4 + len(tags) + len(values) :]
        refuel()
        if what in (IDENTIFIED, TOLD):
            _identify(seat, tags[0], values, cards)
            if what == TOLD:
                _hear(seat, tags[0], values)
        elif what in (SINGLED_OUT, MIXED):
            for tag in tags:
                cards[tag].mixing = detail
            _single_out(seat, tags, values)
        elif what == ACTED:
            _act(Action(detail), tags[0], tags[1], values)
        else:
            _handle(seat, what, detail, tags, values)
        if table.top > table.collect_at:
            collect_garbage()
    for tag, card in enumerate(cards):
        is_known = remembers(seat, tag) and not has_faded(seat, tag, span)
        card.kind = card_at(tag).kind if is_known else NONE
        card.ruled_out = ruled_out(seat)[tag] if workspace.hints else 0


def _handle(seat: int, what: int, detail: int, tags: Items, values: Items) -> None:
    if what in (watchers.MOVED, watchers.MOVED_SORTED):
        move_cards(tags, detail, values[0], NO_FACE, values[1] != 0, what)
    elif what == watchers.SWAPPED:
        swap_cards(tags[0], tags[1])
    elif what == watchers.TURNED:
        turn_cards(tags, detail)
    elif what == watchers.REVERSED:
        reverse_zone(detail)
    elif what in (watchers.SHUFFLED, watchers.PICKED):  # the tags are a zone's, in a new order
        zone = card_at(tags[0]).zone
        copy_items(piles()[zone], tags)
        if values:
            _bring_into_sight(seat, tags, values)
        watchers.tell(what, tags, tags[0] if what == watchers.PICKED else zone)
    else:
        watchers.tell(what, tags, detail)


def _bring_into_sight(seat: int, tags: Items, in_sight: Items) -> None:
    """Hands the cards' facings to their new tags, as a turned card stays so in a shuffle."""
    for tag in in_sight:
        for other in tags:
            if sees(seat, tag):
                break
            if sees(seat, other) and place_of(other, in_sight, None) < 0:
                one, two = card_at(tag), card_at(other)
                one.facing, two.facing = two.facing, one.facing


def _set_kind(tag: int, kind: int) -> None:
    card_at(tag).kind, card_at(tag).look = kind, rules.kinds[kind].looks[0]


def _identify(seat: int, tag: int, kinds: Items, cards: Array[Remembered]) -> None:
    kind, mixing = card_at(tag).kind, cards[tag].mixing
    if len(kinds) == 1:
        cards[tag].mixing = 0
    if place_of(kind, kinds, None) >= 0:
        return
    if mixing:
        for other, card in enumerate(cards):
            if card.mixing == mixing and place_of(card_at(other).kind, kinds, None) >= 0:
                _set_kind(tag, card_at(other).kind)
                _set_kind(other, kind)
                return
    _set_kind(tag, kinds[0])
    if not sees(seat, tag):
        known_by()[tag] &= ~(1 << seat)


def _hear(seat: int, tag: int, kinds: Items) -> None:
    first, impossible = look_of(tag).first_kind, 0
    for number in range(look_of(tag).kinds):
        impossible |= (place_of(first + number, kinds, None) < 0) << number
    rule_out(1 << seat, tag, impossible)


def _single_out(seat: int, tags: Items, kinds: Items) -> None:
    """Gives each seen card's tag to a remembered card of its kind, or else to an unknown card."""
    for place, kind in enumerate(kinds):
        if kind == NONE:
            table.shown_to = 0  # the seat has not followed these cards from a `show`
            continue
        tag = found = tags[place]
        for index, other in enumerate(tags):
            if index < place and kinds[index] != NONE:
                continue
            if not remembers(seat, other):
                found = other
            elif card_at(other).kind == kind:
                found = other
                break
        _set_kind(found, card_at(tag).kind)
        _set_kind(tag, kind)
        known_by()[tag], known_by()[found] = known_by()[found], known_by()[tag]


def _act(action: Action, seat: int, first_sealed: int, values: Items) -> None:
    """Tells the watchers of a move. Of a choice of several they get only the size."""
    picks = schema_of(action).picks
    bound = new_list(action.given + len(picks))
    bound[0] = seat
    for number, pick in enumerate(picks):
        value = values[number] if number < len(values) else NONE
        bound[action.given + number] = zeros(max(0, value)) if pick.is_several else value
    if first_sealed != NOBODY:
        decision = Decision(address_of(zeros(size_of(Decision) // 8)))
        decision.kind, table.decision, table.asked = SEALED, decision, 1
        asked()[0] = first_sealed
    watchers.tell_act(action, bound, UNTIMED)
    table.decision, table.asked = None, 0
