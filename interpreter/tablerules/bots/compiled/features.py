"""The policy's input: sparse features of what a seat knows of a position, and of each move.

A feature is a key with a weight. Seats are counted from the one that is to move, so that one policy
serves them all. Only `encode_secrets`, for the critic, may read what the seat does not know.
"""

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.environment import margin, update_scores
from tablerules.bots.compiled.feature_schema import (
    Attribute,
    Encoding,
    ExpressionFeature,
    LookSchema,
    StageSchema,
    VariableSchema,
)
from tablerules.bots.compiled.network import NO_ROW, hashed, row_of
from tablerules.bots.compiled.workspace import (
    FAULT_EFFORT,
    add_feature,
    add_flag,
    add_number,
    look_of,
    look_with,
    ruled_out,
    schema_of,
    workspace,
)
from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.fast.runtime.base import NONE, Items, card_of, index_of, refuel, work
from tablerules.fast.runtime.lists import appended, place_of, release
from tablerules.fast.runtime.rules import (
    DONE,
    EVERYONE,
    NO_ITEM,
    NOBODY,
    OTHERS,
    OWNER,
    TOP_ONLY,
    Zone,
    rules,
)
from tablerules.fast.runtime.sight import (
    holding_zone,
    looks_into,
    sees,
    sees_card_variable,
    spots,
    team_of,
)
from tablerules.fast.runtime.table import (
    FACE_UP,
    Group,
    card_at,
    draft_of,
    known_by,
    piles,
    record_at,
    table,
    values,
    zone_of,
)
from tablerules.fast.subset import Array, Stop, address_of, fill_bytes, inline
from tablerules.model.rules import NO_FACE, OUT_OF_PLAY

_SHARED = -1  # in place of an owner
UNKNOWN = NONE + 1  # in place of a expression's value
_LONGEST_LIST = 12  # of which the items are read
_CALL_EFFORT, _FUEL_EFFORT = 25, 4
# Arbitrary numbers that keep the keys of different features apart.
_NO_VALUE, _HIDDEN, _COUNT, _TOP_CARD, _HOST, _NEXT_TO = range(-6, 0)
_SEAT, _TURN, _OFFERED, _BEGUN, _PICKED, _ACT, _SIZE, _TOP, _MARGIN, _SCORE, _SECRET = range(1, 12)
_PLACE, _HEIGHT, _DEPTH, _GROUP, _ORDER, _RANK = range(-16, -10)
_GROUPS, _RANKS, _CHANCE = range(-24, -21)
_LONGEST_ROW = 6  # a row is an ordered hand that is short enough to be encoded place by place


def encode_position() -> None:
    fill_bytes(address_of(workspace.tally_words), 0, 8 * len(workspace.tally_words))
    for tally in workspace.tallies:
        tally.cards = 0
    add_flag(hashed(_SEAT, rules.players), workspace.seat)
    if table.turns is not None:
        add_flag(hashed(_TURN, table.turns.direction), _seats_away(table.turns.player))
        add_flag(hashed(_TURN, 0), min(table.turns.extra, 3))
    has_rows = False
    for number, cards in enumerate(piles()):
        if cards:
            _encode_zone(number, cards)
            has_rows |= _is_row(rules.zones[number], cards)
    if has_rows:
        _encode_rows()
    workspace.effort += 200 + 3 * len(rules.zones) + 15 * rules.card_count
    for variable in workspace.schema.variables:
        _encode_variable(variable, True)
    _encode_decision()
    _encode_acts()
    for expression in workspace.schema.expressions:
        if _is_in_use(expression):
            _encode_expression(expression, 0, 0, 0)
    if workspace.schema.shows_scores:
        _encode_scores()


def encode_secrets() -> None:
    """Adds what the seat does not know. Only the critic gets it, which makes no real move."""
    for number, cards in enumerate(piles()):
        if cards:
            zone = rules.zones[number]
            if zone.host == NOBODY and zone.seen_by != EVERYONE:
                owner = _owner_of(zone)
                key = hashed(hashed(_SECRET, workspace.schema.zones[zone.kind].key), owner)
                if owner != _SHARED:
                    _encode_hidden_cards(key, hashed(_SECRET, owner), zone, cards)
                elif zone.ordered and number != OUT_OF_PLAY:
                    _add_flags(key, look_of(cards[len(cards) - 1]).names)
    for variable in workspace.schema.variables:
        if variable.seen_by != EVERYONE:
            _encode_variable(variable, False)
    if not workspace.schema.shows_scores:
        _encode_scores()


def _encode_hidden_cards(key: int, owned: int, zone: Zone, cards: Items) -> None:
    is_hand = zone.seen_by in (OWNER, OTHERS)
    if not (is_hand and looks_into(workspace.seat, zone)):
        for card in cards:
            _add_flags(key if is_hand else owned, look_of(card).names)


def _encode_scores() -> None:
    if update_scores():
        lead = margin(workspace.scores, workspace.seat)
        add_feature(hashed(_MARGIN, 0), 2.0 * lead / workspace.policy.scale)
        add_number(_MARGIN + 100, round(lead))
        add_number(_SCORE, workspace.scores[workspace.seat])


def _encode_zone(number: int, cards: Items) -> None:
    zone, seat = rules.zones[number], workspace.seat
    place, owner = workspace.schema.zones[zone.kind], _owner_of(zone)
    pooled = hashed(place.key, owner)
    key, is_open = pooled, looks_into(seat, zone)
    is_hand = is_open and zone.seen_by in (OWNER, OTHERS)
    if zone.host == NOBODY:
        key = hashed(pooled, zone.key)
        if zone.single or place.neighbours:
            pooled = hashed(key, seat) if place.neighbours else key
        if not zone.single:
            add_number(hashed(key, _SIZE), len(cards))
        if zone.ordered and not is_hand and not place.neighbours and number != OUT_OF_PLAY:
            _encode_card(
                hashed(key, _TOP), cards[len(cards) - 1], zone.key < 0 and owner == _SHARED
            )
    tally = place.tally
    if owner != _SHARED:
        tally = o.OTHERS_CARDS if owner else o.OWN_HAND if is_hand else o.OWN_TABLE
    run, last = 0, look_of(cards[0])
    for card in cards:
        is_known = is_open
        if card_at(card).facing >= FACE_UP or zone.seen_by == TOP_ONLY:
            is_known = sees(seat, card)
        if is_known or known_by()[card] >> seat & 1:
            look = look_of(card)
            _count_card(tally, look)
            if look != last and run:
                _encode_run(pooled, last, run, is_hand)
                run = 0
            run, last = run + 1, look
        else:
            # All the cards that the seat does not know are, together, no secret.
            _count_card(o.UNKNOWN, look_with(card, NO_FACE))
            workspace.unseen[card_at(card).kind] += 1
            if card_at(card).facing and look_of(card).is_back:
                add_flag(pooled, look_of(card).label)
    if run:
        _encode_run(pooled, last, run, is_hand)


@inline
def _is_row(zone: Zone, cards: Items) -> bool:
    return zone.seen_by in (OWNER, OTHERS) and zone.ordered and len(cards) <= _LONGEST_ROW


def _encode_rows() -> None:
    """Encodes the rows place by place. All cards must have been tallied."""
    for number, cards in enumerate(piles()):
        zone = rules.zones[number]
        if cards and _is_row(zone, cards) and zone.host == NOBODY:
            key = hashed(hashed(workspace.schema.zones[zone.kind].key, _owner_of(zone)), zone.key)
            for height, card in enumerate(cards):
                if spots(workspace.seat, card):
                    _add_flags(hashed(key, height), look_of(card).sorts)
                _encode_row_card(hashed(key, height), key, card)


@inline
def _encode_run(key: int, look: LookSchema, count: int, is_hand: bool) -> None:
    for name in look.names:
        add_feature(hashed(key, name), float(count))
    if is_hand:
        for sort in look.sorts:
            add_feature(hashed(key, sort), float(count))


@inline
def _count_card(number: int, look: LookSchema) -> None:
    if number != o.NO_TALLY:
        tally = workspace.tallies[number]
        tally.cards += 1
        if look.group != o.NO_GROUP:
            tally.groups[look.group] += 1
            tally.rank_bits[look.group] |= look.rank_bit
        if look.rank != o.NO_RANK:
            tally.ranks[look.rank] += 1


def _encode_variable(variable: VariableSchema, seen: bool) -> None:
    """Encodes those of the variable's values that the seat sees, or else the others."""
    per = variable.per
    for owner in range(rules.players if per == o.PER_SEAT else rules.teams if per else 1):
        away = _seats_away(owner) if per == o.PER_SEAT else _teams_away(owner) if per else _SHARED
        if seen == (variable.seen_by == EVERYONE or (variable.seen_by == OWNER and not away)):
            value = values()[variable.first + owner]
            if value or variable.first:  # most seats are never out
                _encode_value(hashed(variable.key, away), variable.encoding, value, False)


def _encode_decision() -> None:
    draft = draft_of(workspace.seat)
    if not draft.is_asked or not draft.groups:
        return
    for group in draft.groups:
        add_flag(hashed(_OFFERED, group.stage.number), schema_of(group.stage.action).key)
    if draft.begun:
        group = draft.groups[0]
        picks = schema_of(group.stage.action).picks
        for number, value in enumerate(group.bound[group.stage.action.given :]):
            pick = picks[number]
            if not pick.is_several:
                _encode_value(hashed(_BEGUN, pick.key), pick.encoding, value, True)
            else:
                for item in Items(value):
                    _encode_value(hashed(_BEGUN, pick.key), pick.encoding, item, False)
        pick = picks[group.stage.number]
        add_flag(hashed(_PICKED, pick.key), len(draft.picked))
        for item in draft.picked:
            _encode_value(hashed(_BEGUN, pick.key), pick.encoding, item, False)


def _encode_acts() -> None:
    for ago, act in enumerate(workspace.acts):
        if act.key:
            key = hashed(hashed(_ACT, ago), _seats_away(act.seat))
            if act.is_secret and act.seat != workspace.seat:
                add_flag(key, 0)
            else:
                key = hashed(key, act.key)
                add_flag(key, NOBODY if act.player == NOBODY else _seats_away(act.player))
                if act.words:
                    add_flag(hashed(key, act.player == workspace.seat), act.words)


def encode_move(group: Group, number: int) -> None:
    """Encodes the move's action, its pick, and how that stands to the position just encoded."""
    stage, item = group.stage, group.items[number]
    schema = schema_of(stage.action)
    add_flag(hashed(schema.key, stage.number), stage.picks)
    if stage.picks in (NO_ITEM, DONE):
        return
    pick = schema.picks[stage.number]
    _encode_value(pick.key, pick.encoding, item, True)
    what = pick.encoding.what
    if what == o.OPAQUE:
        add_flag(pick.key, number)
    elif what == o.CARD and item != NONE:
        _encode_location(pick, item)
        if spots(workspace.seat, item):
            _compare_with_tallies(pick.key, look_of(item))
        elif workspace.hints and zone_of(item).ordered:
            _encode_row_card(pick.key, pick.key, item)
    elif what == o.FACE and item != NONE and spots(workspace.seat, card_of(item)):
        _compare_with_tallies(pick.key, look_with(card_of(item), index_of(item)))
    if schema.told_slot and stage.number >= schema.told_pick:
        is_named = stage.number == schema.told_pick
        value = item if is_named else group.bound[stage.action.given + schema.told_pick]
        _encode_hint_move(pick.key, schema.told_slot, value, item if what == o.PLAYER else NOBODY)
    before = group.bound[len(group.bound) - 1]
    earlier = group.bound[max(0, len(group.bound) - 2)]
    if pick.is_several:
        earlier, before = before, appended(draft_of(workspace.seat).picked, item)
    for expression in pick.expressions:
        if _is_in_use(expression):
            _encode_expression(expression, item, before, earlier)


def _encode_hint_move(key: int, slot: int, value: int, hearer: int) -> None:
    """Encodes what a hint would say of each row, or only of the hearer's."""
    for number, cards in enumerate(piles()):
        zone = rules.zones[number]
        if cards and _is_row(zone, cards) and hearer in (NOBODY, zone.seat):
            _encode_hint(hashed(key, _owner_of(zone)), slot, value, cards)


def _encode_location(pick: StageSchema, card: int) -> None:
    """Encodes where a picked card lies, which the move's own text tells too."""
    zone, cards = zone_of(card), piles()[card_at(card).zone]
    key = hashed(hashed(pick.key, workspace.schema.zones[zone.kind].key), _owner_of(zone))
    if zone.host == NOBODY and zone.kind:
        add_flag(hashed(key, _PLACE), zone.key)
        if zone.ordered and len(cards) > 1:
            height = place_of(card, cards, None)
            add_flag(hashed(key, _HEIGHT), min(height, 16))
            add_flag(hashed(key, _DEPTH), min(len(cards) - height, 4))


def _compare_with_tallies(key: int, look: LookSchema) -> None:
    """Encodes how many cards in each tally are like this one, above it or below it."""
    for number, tally in enumerate(workspace.tallies):
        if tally.cards:
            here = hashed(key, number)
            if look.group != o.NO_GROUP and tally.groups[look.group]:
                add_flag(hashed(here, _GROUP), min(tally.groups[look.group], 10))
                if look.rank_bit:
                    bits, bit = tally.rank_bits[look.group], look.rank_bit
                    order = _few(bits & -(bit << 1)) * 4 + _few(bits & (bit - 1))
                    near = (bits & bit << 1 != 0) + 2 * (bits & bit >> 1 != 0)
                    add_flag(hashed(hashed(here, _ORDER), order), near + 4 * (bits & bit != 0))
            if look.rank != o.NO_RANK and tally.ranks[look.rank]:
                add_flag(hashed(here, _RANK), min(tally.ranks[look.rank], 6))


@inline
def _few(bits: int) -> int:
    """Counts the set bits, up to three."""
    second = bits & (bits - 1)
    return (bits != 0) + (second != 0) + (second & (second - 1) != 0)


def _encode_row_card(key: int, pooled: int, card: int) -> None:
    """Encodes a card's hints and conditions. `pooled` is the key for the whole of its row."""
    look = look_with(card, NO_FACE)
    impossible = ruled_out(workspace.seat)[card] if workspace.hints else 0
    is_hinted = _encode_hints(key, look.first_kind, look.kinds, impossible) if impossible else 0
    is_known = spots(workspace.seat, card)
    if is_hinted and not is_known:  # with the latest acts, this says how fresh the hint is
        for ago, act in enumerate(workspace.acts[: min(len(workspace.acts), rules.players - 1)]):
            if act.key and act.player == workspace.seat and not act.is_secret:
                add_flag(hashed(hashed(key, act.key), ago), is_hinted)
    for number, expression in enumerate(look.expressions):
        if not _is_in_use(expression):
            continue
        if is_known:
            if _measure(expression, card, 0, 0) == 1:
                add_flag(hashed(key, expression.key), is_hinted)
                _add_flags(hashed(hashed(pooled, expression.key), is_hinted), look_of(card).sorts)
        elif impossible:
            fitting, total, holding = _truths(expression, number, card), 0, 0
            for kind in range(look.kinds):
                unseen = workspace.unseen[look.first_kind + kind] * (~impossible >> kind & 1)
                total, holding = total + unseen, holding + unseen * (fitting >> kind & 1)
            here, total = hashed(key, expression.key), max(1, total)
            add_flag(hashed(here, _CHANCE), 4 * holding // total + (holding > 0))
            add_feature(hashed(here, _GROUPS), holding / total)


def _encode_hint(key: int, slot: int, value: int, hand: Items) -> None:
    """Encodes the cards of a hand that a hint would point out, the newest first."""
    count, news = 0, 0
    for place in range(len(hand) - 1, -1, -1):
        card = hand[place]
        look = look_of(card)
        is_known = spots(workspace.seat, card) and slot < look.slots
        if is_known and record_at(card_at(card).look)[slot] == value:
            hinted = _settled(look, ruled_out(workspace.seat)[card])
            for expression in look.expressions:
                if _is_in_use(expression):
                    answer = _measure(expression, card, 0, 0)
                    add_flag(hashed(hashed(key, expression.key), answer), hinted + 4 * (not count))
            count, news = count + 1, news + (hinted == 0)
            add_flag(hashed(key, _CHANCE), len(hand) - place)
    add_flag(hashed(key, _GROUPS), 8 * count + news)


def _settled(look: LookSchema, impossible: int) -> int:
    """Gives a bit for whether hints settle a card's group, and one for its rank."""
    if not impossible:
        return 0
    settled = 3
    for kind in range(look.kinds):
        if not impossible >> kind & 1:
            other = workspace.schema.looks[rules.kinds[look.first_kind + kind].first_look]
            settled &= (other.group == look.group) + 2 * (other.rank == look.rank)
    return settled


def _encode_hints(key: int, first: int, count: int, impossible: int) -> int:
    """Encodes what hints say of a card. Returns a bit each for a settled group and rank."""
    groups, ranks = 0, 0
    for kind in range(count):
        if not impossible >> kind & 1:
            look = workspace.schema.looks[rules.kinds[first + kind].first_look]
            groups, ranks = groups | 1 << (look.group + 1) % o.RANKS, ranks | look.rank_bit
    one_group, one_rank = groups & (groups - 1) == 0, ranks & (ranks - 1) == 0
    add_flag(hashed(key, _GROUPS), groups if one_group else 0)
    add_flag(hashed(key, _RANKS), ranks if one_rank else 0)
    workspace.effort += 4 * count
    return one_group + 2 * one_rank


def _truths(expression: ExpressionFeature, number: int, token: int) -> int:
    """Gives the kinds for which the expression holds. A hidden card stands in for each in turn."""
    card, look = card_at(token), look_of(token)
    if workspace.truths[2 * number] != look.first_kind + 1:
        kind, lying, known, found = card.kind, card.look, known_by()[token], 0
        known_by()[token] |= 1 << workspace.seat
        for other in range(look.kinds):
            card.kind = look.first_kind + other
            card.look = rules.kinds[card.kind].looks[0]
            work.epoch += 1
            found |= (_measure(expression, token, 0, 0) == 1) << other
        card.kind, card.look, known_by()[token] = kind, lying, known
        work.epoch += 1
        workspace.truths[2 * number], workspace.truths[2 * number + 1] = look.first_kind + 1, found
    return workspace.truths[2 * number + 1]


@inline
def _seats_away(seat: int) -> int:
    away = seat - workspace.seat
    return away + rules.players if away < 0 else away


@inline
def _teams_away(team: int) -> int:
    return (team - team_of(workspace.seat)) % max(1, rules.teams)


@inline
def _owner_of(zone: Zone) -> int:
    """Gives the zone's owner, counted from the seat or from its team."""
    holder = holding_zone(zone)
    if holder.seat != NOBODY:
        return _seats_away(holder.seat)
    return _SHARED if holder.team == NOBODY else _teams_away(holder.team)


@inline
def _add_flags(key: int, keys: Items) -> None:
    for one in keys:
        add_flag(key, one)


def _add_attributes(key: int, attributes: Array[Attribute]) -> None:
    for attribute in attributes:
        add_feature(hashed(key, attribute.key), attribute.weight)


def _encode_card(key: int, card: int, in_full: bool) -> None:
    look = look_of(card)
    if not spots(workspace.seat, card):
        add_flag(key, look.label if look.is_back else _HIDDEN)
    elif in_full:
        _add_attributes(key, look.attributes)
        for variable in look.variables:
            if sees_card_variable(workspace.seat, variable.seen_by, card):
                value = values()[variable.first + card]
                if variable.encoding.what < o.CARD:  # or cards that name each other would not end
                    _encode_value(hashed(key, variable.key), variable.encoding, value, False)
    else:
        _add_flags(key, look.names)


def _encode_value(key: int, encoding: Encoding, value: int, in_full: bool) -> None:
    what = encoding.what
    if value == NONE:
        add_flag(key, _NO_VALUE)
    elif what == o.NUMBER:
        add_number(key, value)
    elif what == o.ENUM:
        add_flag(key, encoding.values[value].key)
        if in_full:
            _add_attributes(key, encoding.values[value].attributes)
    elif what == o.PLAYER:
        add_flag(key, _seats_away(value))
    elif what == o.TEAM:
        add_flag(key, _teams_away(value))
    elif what == o.CARD:
        _encode_card(key, value, in_full)
    elif what == o.FACE and spots(workspace.seat, card_of(value)):
        _add_attributes(key, look_with(card_of(value), index_of(value)).attributes)
    elif what == o.ZONE:
        _encode_zone_value(key, value, in_full)
    elif what == o.LIST:
        add_flag(hashed(key, _COUNT), min(len(Items(value)), _LONGEST_LIST))
        # The first few of many hidden cards would tell of their order.
        if len(Items(value)) <= _LONGEST_LIST or encoding.part.what < o.CARD:
            for item in Items(value)[: min(len(Items(value)), 4 * _LONGEST_LIST)]:
                _encode_value(key, encoding.part, item, in_full and len(Items(value)) < 3)
    elif what == o.MAP:
        for pair in Items(value)[: min(len(Items(value)), 4 * _LONGEST_LIST)]:
            name = Items(pair)[0]
            name = _seats_away(name) if encoding.keys.what == o.PLAYER and name != NONE else name
            _encode_value(hashed(key, name), encoding.part, Items(pair)[1], False)


def _encode_zone_value(key: int, number: int, in_full: bool) -> None:
    zone, cards = rules.zones[number], piles()[number]
    if zone.host != NOBODY and not in_full:
        return  # it could tell where a hidden card lies
    place = workspace.schema.zones[zone.kind]
    add_flag(hashed(hashed(key, place.key), _owner_of(zone)), zone.key)
    if not in_full:
        return
    add_flag(hashed(key, _COUNT), min(len(cards), _LONGEST_LIST))
    if cards and zone.ordered:
        _encode_card(hashed(key, _TOP_CARD), cards[len(cards) - 1], False)
    if zone.host != NOBODY:
        _encode_card(hashed(key, _HOST), zone.host, False)
    if place.neighbours:
        # Whose a piece is shows only in what it is, so that goes together with the seat.
        around, before = hashed(hashed(key, _NEXT_TO), workspace.seat), _NO_VALUE
        for way, other in enumerate(place.neighbours[number - place.first]):
            there, name = piles()[other], _COUNT
            if there:
                top = there[len(there) - 1]
                name = look_of(top).label if spots(workspace.seat, top) else _HIDDEN
                add_flag(around, name)
            add_flag(hashed(hashed(around, way), name), before)
            before = name


def evaluate(expression: ExpressionFeature, pick: int, before: int, earlier: int) -> int:
    """Gives the expression's value, or `UNKNOWN` if that takes a secret or it goes wrong."""
    top, value = table.top, UNKNOWN
    refuel()
    work.viewer, work.notes_hidden_reads, work.has_read_hidden = workspace.seat, True, False
    try:
        value = expression.function(workspace.seat, pick, before, earlier)
    except Stop:
        workspace.effort += FAULT_EFFORT
    work.notes_hidden_reads = False
    if work.has_read_hidden:
        value = UNKNOWN
        work.epoch += 1  # a cached result may hold the secret
    release(top)
    workspace.effort += _CALL_EFFORT + expression.cost + _FUEL_EFFORT * (WORK_PER_MOVE - work.fuel)
    return value


@inline
def _is_in_use(expression: ExpressionFeature) -> bool:
    """Says whether the training chose the expression, and so gave it a row, or is still
    choosing."""
    policy = workspace.policy
    was_growing, policy.is_growing = policy.is_growing, False
    row = row_of(policy, expression.key)
    policy.is_growing = was_growing
    return row != NO_ROW or len(workspace.stats) > 0


def _measure(expression: ExpressionFeature, pick: int, before: int, earlier: int) -> int:
    """Evaluates an expression, and keeps its statistics while the training is choosing."""
    effort = workspace.effort
    value = evaluate(expression, pick, before, earlier)
    if workspace.stats:
        stats = workspace.stats[expression.number]
        stats.first = stats.first if stats.uses else value
        stats.uses += 1
        stats.cost += workspace.effort - effort
        stats.changes += value != stats.first
        stats.series = hashed(stats.series, value)
    return value


def _encode_expression(expression: ExpressionFeature, pick: int, before: int, earlier: int) -> None:
    value = _measure(expression, pick, before, earlier)
    if expression.is_number and value > UNKNOWN:
        add_number(expression.key, value)
    else:
        add_flag(expression.key, value)
