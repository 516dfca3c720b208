"""Encodes what a seat knows of a position, and for the critic what it does not know."""

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.environment import margin, update_scores
from tablerules.bots.compiled.feature_schema import LookSchema, VariableSchema
from tablerules.bots.compiled.features import keys
from tablerules.bots.compiled.features.expressions import encode_expression, is_in_use
from tablerules.bots.compiled.features.history import encode_history
from tablerules.bots.compiled.features.rows import encode_rows, is_row
from tablerules.bots.compiled.features.values import (
    AS_SEEN,
    BRIEFLY,
    IN_FULL,
    SHARED,
    add_flags,
    away_of,
    cards_seen_on,
    encode_card,
    encode_value,
    owner_of,
    seats_away,
)
from tablerules.bots.compiled.network import hashed
from tablerules.bots.compiled.workspace import (
    add_feature,
    add_flag,
    add_number,
    look_of,
    look_with,
    schema_of,
    workspace,
)
from tablerules.fast.runtime.base import NONE, Items
from tablerules.fast.runtime.rules import EVERYONE, NOBODY, OTHERS, OWNER, TOP_ONLY, Zone, rules
from tablerules.fast.runtime.sight import looks_into, sees, sees_card_variable
from tablerules.fast.runtime.table import FACE_UP, card_at, draft_of, known_by, piles, table, values
from tablerules.fast.subset import address_of, fill_bytes, inline
from tablerules.model.rules import NO_FACE, OUT_OF_PLAY


def encode_position() -> None:
    fill_bytes(address_of(workspace.histogram_words), 0, 8 * len(workspace.histogram_words))
    for histogram in workspace.histograms:
        histogram.cards = 0
    workspace.preview.has_before, workspace.preview.latest = False, NONE
    add_flag(hashed(keys.SEAT, rules.players), workspace.seat)
    if table.turns is not None:
        # No seat is shown the direction of play or the extra turns, which may hang on a secret.
        add_flag(hashed(keys.TURN, 1), seats_away(table.turns.player))
    has_rows = False
    for number, cards in enumerate(piles()):
        if cards and (number == OUT_OF_PLAY or rules.zones[number].kind):  # It is no supply.
            _encode_zone(number, cards)
            has_rows |= is_row(rules.zones[number], cards)
    for place in workspace.schema.places:
        _encode_place(place)
    if has_rows:
        encode_rows()
    workspace.effort += 200 + 3 * len(rules.zones) + 15 * rules.card_count
    for variable in workspace.schema.variables:
        _encode_variable(variable, True)
    _encode_decision()
    encode_history()
    for expression in workspace.schema.expressions:
        if is_in_use(expression):
            encode_expression(expression, 0, 0, 0)
    if workspace.schema.shows_scores:
        _encode_scores()


def encode_secrets() -> None:
    """Adds what the seat does not know. Only the critic gets it, which makes no real move."""
    for number, cards in enumerate(piles()):
        if cards:
            zone = rules.zones[number]
            if zone.host == NOBODY and zone.seen_by != EVERYONE:
                owner = owner_of(zone)
                key = hashed(hashed(keys.SECRET, workspace.schema.zones[zone.kind].key), owner)
                if owner != SHARED:
                    _encode_hidden_cards(key, hashed(keys.SECRET, owner), zone, cards)
                elif zone.ordered and number != OUT_OF_PLAY:
                    add_flags(key, look_of(cards[len(cards) - 1]).names)
    for variable in workspace.schema.variables:
        if variable.seen_by != EVERYONE:
            _encode_variable(variable, False)
    if not workspace.schema.shows_scores:
        _encode_scores()


def _encode_hidden_cards(key: int, owned: int, zone: Zone, cards: Items) -> None:
    is_hand = zone.seen_by in (OWNER, OTHERS)
    if not (is_hand and looks_into(workspace.seat, zone)):
        for card in cards:
            add_flags(key if is_hand else owned, look_of(card).names)


def _encode_scores() -> None:
    if update_scores():
        lead = margin(workspace.scores, workspace.seat)
        add_feature(hashed(keys.MARGIN, 0), 2.0 * lead / workspace.policy.scale)
        add_number(keys.LEAD, round(lead))
        add_number(keys.SCORE, workspace.scores[workspace.seat])


def _encode_place(number: int) -> None:
    """Encodes what covers a place. The cards themselves are counted in their homes."""
    zone = rules.zones[number]
    key = hashed(hashed(workspace.schema.zones[zone.kind].key, owner_of(zone)), zone.key)
    for card in cards_seen_on(number):
        add_flag(key, keys.COUNT)
        encode_card(hashed(key, workspace.seat), card, AS_SEEN)


def _encode_zone(number: int, cards: Items) -> None:
    zone, seat = rules.zones[number], workspace.seat
    place, owner = workspace.schema.zones[zone.kind], owner_of(zone)
    pooled = hashed(place.key, owner)
    key, is_open = pooled, looks_into(seat, zone)
    is_hand = is_open and zone.seen_by in (OWNER, OTHERS)
    if zone.host == NOBODY:
        key = hashed(pooled, zone.key)
        if zone.single or place.neighbours:
            pooled = hashed(key, seat) if place.neighbours else key
        if not zone.single:
            add_number(hashed(key, keys.SIZE), len(cards))
        if zone.ordered and not is_hand and not place.neighbours and number != OUT_OF_PLAY:
            detail = IN_FULL if zone.key < 0 and owner == SHARED else BRIEFLY
            encode_card(hashed(key, keys.TOP), cards[len(cards) - 1], detail)
    histogram = place.histogram
    if owner != SHARED:
        histogram = o.OTHERS_CARDS if owner else o.OWN_HAND if is_hand else o.OWN_TABLE
    run, last = 0, look_of(cards[0])
    is_in_play = is_open and owner != SHARED and not is_hand and zone.host == NOBODY
    for card in cards:
        is_known = is_open
        if card_at(card).facing >= FACE_UP or zone.seen_by == TOP_ONLY:
            is_known = sees(seat, card)
        if is_known or known_by()[card] >> seat & 1:
            look = look_of(card)
            _count_card(histogram, look)
            if look != last and run:
                _encode_run(pooled, last, run, is_hand)
                run = 0
            run, last = run + 1, look
            if card_at(card).facing == FACE_UP and zone.seen_by != EVERYONE:
                add_flags(hashed(hashed(place.key, owner), keys.TURNED_UP), look.names)
            if is_in_play and look.variables:
                _encode_live_card(pooled, card)
        else:
            # All the cards that the seat does not know are, together, no secret.
            _count_card(o.UNKNOWN_CARDS, look_with(card, NO_FACE))
            workspace.unseen[card_at(card).kind] += 1
            if card_at(card).facing and look_of(card).is_back:
                add_flag(pooled, look_of(card).label)
    if run:
        _encode_run(pooled, last, run, is_hand)


def _encode_live_card(key: int, card: int) -> None:
    """Adds a card's numbers and variables to the sums of its zone."""
    look = look_of(card)
    for size in look.sizes:
        add_feature(hashed(key, size.key), size.weight)
    for variable in look.variables:
        value, what = values()[variable.first + card], variable.encoding.what
        is_seen = sees_card_variable(workspace.seat, variable.seen_by, card)
        if is_seen and value not in (0, NONE) and what == o.NUMBER:
            add_feature(hashed(key, variable.key), 0.25 * max(-20, min(20, value)))
        elif is_seen and value and what == o.ENUM:
            add_flag(hashed(key, variable.key), value)


@inline
def _encode_run(key: int, look: LookSchema, count: int, is_hand: bool) -> None:
    for name in look.names:
        add_feature(hashed(key, name), float(count))
    if is_hand:
        for sort in look.sorts:
            add_feature(hashed(key, sort), float(count))


@inline
def _count_card(number: int, look: LookSchema) -> None:
    if number != o.NO_HISTOGRAM:
        histogram = workspace.histograms[number]
        histogram.cards += 1
        if look.group != o.NO_GROUP:
            histogram.groups[look.group] += 1
            histogram.rank_bits[look.group] |= look.rank_bit
        if look.rank != o.NO_RANK:
            histogram.ranks[look.rank] += 1


def _encode_variable(variable: VariableSchema, seen: bool) -> None:
    """Encodes those of the variable's values that the seat sees, or else the others."""
    per = variable.per
    for owner in range(rules.players if per == o.PER_SEAT else rules.teams if per else 1):
        away = away_of(per, owner)
        if seen == (variable.seen_by == EVERYONE or (variable.seen_by == OWNER and not away)):
            value = values()[variable.first + owner]
            if value or variable.first:  # most seats are never out
                encode_value(hashed(variable.key, away), variable.encoding, value, AS_SEEN)


def _encode_decision() -> None:
    draft = draft_of(workspace.seat)
    if not draft.is_asked or not draft.groups:
        return
    for group in draft.groups:
        add_flag(hashed(keys.OFFERED, group.stage.number), schema_of(group.stage.action).key)
    if draft.begun:
        group = draft.groups[0]
        picks = schema_of(group.stage.action).picks
        for number, value in enumerate(group.bound[group.stage.action.given :]):
            pick = picks[number]
            if not pick.is_several:
                encode_value(hashed(keys.BEGUN, pick.key), pick.encoding, value, IN_FULL)
            else:
                for item in Items(value):
                    encode_value(hashed(keys.BEGUN, pick.key), pick.encoding, item, BRIEFLY)
        pick = picks[group.stage.number]
        add_flag(hashed(keys.PICKED, pick.key), len(draft.picked))
        for item in draft.picked:
            encode_value(hashed(keys.BEGUN, pick.key), pick.encoding, item, BRIEFLY)
