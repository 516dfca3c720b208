"""Turns a value into features, as far as the seat knows it."""

from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.feature_schema import ExpressionFeature, Look, Reading, Trait
from tablerules.bots.compiled.network import NO_ROW, joined, row_of
from tablerules.bots.compiled.workspace import mark, note, note_number, workspace
from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.fast.runtime.base import NONE, Items, card_of, index_of, refuel, work
from tablerules.fast.runtime.lists import release
from tablerules.fast.runtime.rules import NOBODY, Zone, rules
from tablerules.fast.runtime.sight import holding_zone, sees_card_variable, spots, team_of
from tablerules.fast.runtime.table import card_at, kind_of, piles, record_at, table, values
from tablerules.fast.subset import Array, Stop, inline
from tablerules.model.types import FACE

SHARED = -1  # in place of an owner
UNKNOWN = NONE + 1  # in place of a probe's value
_NO_VALUE, _HIDDEN, _COUNT, _TOP, _HOST, _NEXT_TO = range(-6, 0)
_LONGEST_LIST = 12  # of which the items are read
_PROBE_EFFORT, _FUEL_EFFORT, FAULT_EFFORT = 25, 4, 3000


@inline
def look_of(card: int) -> Look:
    return workspace.outline.looks[
        kind_of(card).first_look + record_at(card_at(card).look)[FACE] + 1
    ]


@inline
def seats_away(seat: int) -> int:
    away = seat - workspace.seat
    return away + rules.players if away < 0 else away


@inline
def teams_away(team: int) -> int:
    return (team - team_of(workspace.seat)) % max(1, rules.teams)


@inline
def owner_of(zone: Zone) -> int:
    """Counted from the seat, or from its team."""
    holder = holding_zone(zone)
    if holder.seat != NOBODY:
        return seats_away(holder.seat)
    return SHARED if holder.team == NOBODY else teams_away(holder.team)


@inline
def note_keys(key: int, keys: Items) -> None:
    for one in keys:
        mark(key, one)


def note_traits(key: int, traits: Array[Trait]) -> None:
    for trait in traits:
        note(joined(key, trait.key), trait.weight)


def note_card(key: int, card: int, in_full: bool) -> None:
    look = look_of(card)
    if not spots(workspace.seat, card):
        mark(key, look.label if look.is_back else _HIDDEN)
    elif in_full:
        note_traits(key, look.traits)
        for variable in look.variables:
            if sees_card_variable(workspace.seat, variable.seen_by, card):
                value = values()[variable.first + card]
                if variable.reading.what < o.CARD:  # or cards that name each other would not end
                    note_value(joined(key, variable.key), variable.reading, value, False)
    else:
        note_keys(key, look.names)


def note_value(key: int, reading: Reading, value: int, in_full: bool) -> None:
    what = reading.what
    if value == NONE:
        mark(key, _NO_VALUE)
    elif what == o.NUMBER:
        note_number(key, value)
    elif what == o.WORD:
        mark(key, reading.words[value].key)
        if in_full:
            note_traits(key, reading.words[value].traits)
    elif what == o.PLAYER:
        mark(key, seats_away(value))
    elif what == o.TEAM:
        mark(key, teams_away(value))
    elif what == o.CARD:
        note_card(key, value, in_full)
    elif what == o.FACE and spots(workspace.seat, card_of(value)):
        look = workspace.outline.looks[kind_of(card_of(value)).first_look + index_of(value) + 1]
        note_traits(key, look.traits)
    elif what == o.ZONE:
        _note_zone(key, value, in_full)
    elif what == o.LIST:
        mark(joined(key, _COUNT), min(len(Items(value)), _LONGEST_LIST))
        # The first few of many hidden cards would tell of their order.
        if len(Items(value)) <= _LONGEST_LIST or reading.part.what < o.CARD:
            for item in Items(value)[: min(len(Items(value)), 4 * _LONGEST_LIST)]:
                note_value(key, reading.part, item, in_full and len(Items(value)) < 3)
    elif what == o.MAP:
        for pair in Items(value)[: min(len(Items(value)), 4 * _LONGEST_LIST)]:
            name = Items(pair)[0]
            name = seats_away(name) if reading.keys.what == o.PLAYER and name != NONE else name
            note_value(joined(key, name), reading.part, Items(pair)[1], False)


def _note_zone(key: int, number: int, in_full: bool) -> None:
    zone, cards = rules.zones[number], piles()[number]
    if zone.host != NOBODY and not in_full:
        return  # it could tell where a hidden card lies
    place = workspace.outline.places[zone.kind]
    mark(joined(joined(key, place.key), owner_of(zone)), zone.key)
    if not in_full:
        return
    mark(joined(key, _COUNT), min(len(cards), _LONGEST_LIST))
    if cards and zone.ordered:
        note_card(joined(key, _TOP), cards[len(cards) - 1], False)
    if zone.host != NOBODY:
        note_card(joined(key, _HOST), zone.host, False)
    if place.neighbours:
        # Whose a piece is shows only in what it is, so that goes together with the seat.
        around, before = joined(joined(key, _NEXT_TO), workspace.seat), _NO_VALUE
        for way, other in enumerate(place.neighbours[number - place.first]):
            there, name = piles()[other], _COUNT
            if there:
                top = there[len(there) - 1]
                name = look_of(top).label if spots(workspace.seat, top) else _HIDDEN
                mark(around, name)
            mark(joined(joined(around, way), name), before)
            before = name


def answer(probe: ExpressionFeature, pick: int, before: int, earlier: int) -> int:
    """The expression's value, or `UNKNOWN` if that takes a secret or it goes wrong."""
    top, value = table.top, UNKNOWN
    refuel()
    work.viewer, work.is_lenient, work.has_peeked = workspace.seat, True, False
    try:
        value = probe.work_out(workspace.seat, pick, before, earlier)
    except Stop:
        workspace.effort += FAULT_EFFORT
    work.is_lenient = False
    if work.has_peeked:
        value = UNKNOWN
        work.epoch += 1  # a cached result may hold the secret
    release(top)
    workspace.effort += _PROBE_EFFORT + probe.cost + _FUEL_EFFORT * (WORK_PER_MOVE - work.fuel)
    return value


@inline
def is_in_use(probe: ExpressionFeature) -> bool:
    """A policy has a row for each probe that its training chose."""
    policy = workspace.policy
    was_growing, policy.is_growing = policy.is_growing, False
    row = row_of(policy, probe.key)
    policy.is_growing = was_growing
    return row != NO_ROW or len(workspace.trials) > 0


def tried(probe: ExpressionFeature, pick: int, before: int, earlier: int) -> int:
    """Its answer, which counts towards its trial if there is one."""
    effort = workspace.effort
    value = answer(probe, pick, before, earlier)
    if workspace.trials:
        trial = workspace.trials[probe.number]
        trial.first = trial.first if trial.uses else value
        trial.uses += 1
        trial.cost += workspace.effort - effort
        trial.changes += value != trial.first
        trial.series = joined(trial.series, value)
    return value


def note_probe(probe: ExpressionFeature, pick: int, before: int, earlier: int) -> None:
    value = tried(probe, pick, before, earlier)
    if probe.is_number and value > UNKNOWN:
        note_number(probe.key, value)
    else:
        mark(probe.key, value)
