"""Turns a value into features, as far as the seat knows it."""

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.feature_schema import Attribute, Encoding, ExpressionFeature
from tablerules.bots.compiled.network import NO_ROW, hashed, row_of
from tablerules.bots.compiled.workspace import (
    FAULT_EFFORT,
    add_feature,
    add_flag,
    add_number,
    look_of,
    look_with,
    workspace,
)
from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.fast.runtime.base import NONE, Items, card_of, index_of, refuel, work
from tablerules.fast.runtime.lists import release
from tablerules.fast.runtime.rules import NOBODY, Zone, rules
from tablerules.fast.runtime.sight import holding_zone, sees_card_variable, spots, team_of
from tablerules.fast.runtime.table import piles, table, values
from tablerules.fast.subset import Array, Stop, inline

SHARED = -1  # in place of an owner
UNKNOWN = NONE + 1  # in place of a expression's value
_NO_VALUE, _HIDDEN, _COUNT, _TOP, _HOST, _NEXT_TO = range(-6, 0)
_LONGEST_LIST = 12  # of which the items are read
_CALL_EFFORT, _FUEL_EFFORT = 25, 4


@inline
def seats_away(seat: int) -> int:
    away = seat - workspace.seat
    return away + rules.players if away < 0 else away


@inline
def teams_away(team: int) -> int:
    return (team - team_of(workspace.seat)) % max(1, rules.teams)


@inline
def owner_of(zone: Zone) -> int:
    """Gives the zone's owner, counted from the seat or from its team."""
    holder = holding_zone(zone)
    if holder.seat != NOBODY:
        return seats_away(holder.seat)
    return SHARED if holder.team == NOBODY else teams_away(holder.team)


@inline
def add_flags(key: int, keys: Items) -> None:
    for one in keys:
        add_flag(key, one)


def add_attributes(key: int, attributes: Array[Attribute]) -> None:
    for attribute in attributes:
        add_feature(hashed(key, attribute.key), attribute.weight)


def encode_card(key: int, card: int, in_full: bool) -> None:
    look = look_of(card)
    if not spots(workspace.seat, card):
        add_flag(key, look.label if look.is_back else _HIDDEN)
    elif in_full:
        add_attributes(key, look.attributes)
        for variable in look.variables:
            if sees_card_variable(workspace.seat, variable.seen_by, card):
                value = values()[variable.first + card]
                if variable.encoding.what < o.CARD:  # or cards that name each other would not end
                    encode_value(hashed(key, variable.key), variable.encoding, value, False)
    else:
        add_flags(key, look.names)


def encode_value(key: int, encoding: Encoding, value: int, in_full: bool) -> None:
    what = encoding.what
    if value == NONE:
        add_flag(key, _NO_VALUE)
    elif what == o.NUMBER:
        add_number(key, value)
    elif what == o.ENUM:
        add_flag(key, encoding.values[value].key)
        if in_full:
            add_attributes(key, encoding.values[value].attributes)
    elif what == o.PLAYER:
        add_flag(key, seats_away(value))
    elif what == o.TEAM:
        add_flag(key, teams_away(value))
    elif what == o.CARD:
        encode_card(key, value, in_full)
    elif what == o.FACE and spots(workspace.seat, card_of(value)):
        add_attributes(key, look_with(card_of(value), index_of(value)).attributes)
    elif what == o.ZONE:
        _encode_zone(key, value, in_full)
    elif what == o.LIST:
        add_flag(hashed(key, _COUNT), min(len(Items(value)), _LONGEST_LIST))
        # The first few of many hidden cards would tell of their order.
        if len(Items(value)) <= _LONGEST_LIST or encoding.part.what < o.CARD:
            for item in Items(value)[: min(len(Items(value)), 4 * _LONGEST_LIST)]:
                encode_value(key, encoding.part, item, in_full and len(Items(value)) < 3)
    elif what == o.MAP:
        for pair in Items(value)[: min(len(Items(value)), 4 * _LONGEST_LIST)]:
            name = Items(pair)[0]
            name = seats_away(name) if encoding.keys.what == o.PLAYER and name != NONE else name
            encode_value(hashed(key, name), encoding.part, Items(pair)[1], False)


def _encode_zone(key: int, number: int, in_full: bool) -> None:
    zone, cards = rules.zones[number], piles()[number]
    if zone.host != NOBODY and not in_full:
        return  # it could tell where a hidden card lies
    place = workspace.schema.zones[zone.kind]
    add_flag(hashed(hashed(key, place.key), owner_of(zone)), zone.key)
    if not in_full:
        return
    add_flag(hashed(key, _COUNT), min(len(cards), _LONGEST_LIST))
    if cards and zone.ordered:
        encode_card(hashed(key, _TOP), cards[len(cards) - 1], False)
    if zone.host != NOBODY:
        encode_card(hashed(key, _HOST), zone.host, False)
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
def is_in_use(expression: ExpressionFeature) -> bool:
    """Whether the training chose the expression, and so gave it a row, or is still choosing."""
    policy = workspace.policy
    was_growing, policy.is_growing = policy.is_growing, False
    row = row_of(policy, expression.key)
    policy.is_growing = was_growing
    return row != NO_ROW or len(workspace.stats) > 0


def measure(expression: ExpressionFeature, pick: int, before: int, earlier: int) -> int:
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


def encode_expression(expression: ExpressionFeature, pick: int, before: int, earlier: int) -> None:
    value = measure(expression, pick, before, earlier)
    if expression.is_number and value > UNKNOWN:
        add_number(expression.key, value)
    else:
        add_flag(expression.key, value)
