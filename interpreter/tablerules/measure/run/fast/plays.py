"""The twin of `run.plays`: notes actions and the uses of cards while a game runs."""

from tablerules.fast.runtime.base import NONE, Items, card_of, index_of
from tablerules.fast.runtime.rules import NOBODY, OTHERS, OWNER, Action, rules
from tablerules.fast.runtime.sight import holding_zone, team_of
from tablerules.fast.runtime.table import UNTIMED, card_at, kind_of, zone_of
from tablerules.fast.runtime.watchers import MOVED, MOVED_SORTED, SWAPPED, Watcher
from tablerules.fast.subset import Array, Record, inline
from tablerules.measure.run import card_uses as uses
from tablerules.measure.run.card_uses import Way
from tablerules.measure.run.fast.sums import Sheet
from tablerules.model.rules import NO_FACE

# What a stage picks.
OTHER, CARDS, FACES = range(3)
# A card's or a row's measures have these numbers for each way in turn.
PLAYS, PLAYED_BY, WON_WITH, PER_WAY = range(4)


class Picks(Record):
    what: int
    are_several: bool
    role: int


class ActionKeys(Record):
    taken: int
    played_with: int
    stages: Array[Picks]
    rows: Items  # if the first stage names them: each one's first measure
    supplies: Array[bool]  # by kind of zone, or empty


class Pending(Record):
    """A picked card that has yet to move."""

    act: int  # it holds while this is its seat's latest
    role: int
    face: int


class Plays(Watcher):
    sheet: Sheet
    actions: Array[ActionKeys]
    looks: Array[Items]  # the first measures of the card and of its rows
    landings: Items  # by kind of zone
    length: int
    acts: int  # in all games
    pending: Array[Pending]  # by card and seat
    waiting: int  # a bit for each seat that has some
    latest_acts: Items
    latest_actions: Items
    actor: int  # of the latest action, unless it was in a race


def begin_plays(plays: Plays) -> None:
    plays.acted, plays.handled = _acted, _handled
    plays.length, plays.waiting, plays.actor = 0, 0, NOBODY


def whose(seat: int, place: int) -> int:
    zone = holding_zone(rules.zones[place])
    if zone.seat == NOBODY and zone.team == NOBODY:
        return uses.SHARED
    return uses.MINE if zone.seat == seat or zone.team == team_of(seat) else uses.THEIRS


@inline
def _note(plays: Plays, seat: int, key: int) -> None:
    plays.sheet.note(key, 1)
    plays.sheet.measures[key].played_by |= 1 << seat


def _note_card(plays: Plays, seat: int, way: int, card: int, face: int) -> None:
    if way == Way.PLAYED:
        plays.sheet.note(ActionKeys(plays.latest_actions[seat]).played_with, 1)
    if way != uses.UNCOUNTED:
        for key in plays.looks[kind_of(card).first_look + face + 1]:
            _note(plays, seat, key + PER_WAY * way)


def _handled(watcher: int, how: int, cards: Items, detail: int) -> None:
    plays = Plays(watcher)
    if how in (MOVED, MOVED_SORTED, SWAPPED):
        for card in cards:
            if not (plays.waiting and _picked_card_moved(plays, card)) and plays.actor != NOBODY:
                _other_card_moved(plays, card)


@inline
def _picked_card_moved(plays: Plays, card: int) -> bool:
    is_picked = False
    for seat in range(rules.players):
        pending = plays.pending[card * rules.players + seat]
        if plays.waiting >> seat & 1 and pending.act == plays.latest_acts[seat]:
            is_picked, pending.act = True, 0
            origin, target = whose(seat, card_at(card).came_from), whose(seat, card_at(card).zone)
            way = uses.way_of_move(pending.role, origin, target, plays.landings[zone_of(card).kind])
            _note_card(plays, seat, way, card, pending.face)
    return is_picked


@inline
def _other_card_moved(plays: Plays, card: int) -> None:
    actor, left = plays.actor, rules.zones[card_at(card).came_from]
    supplies = ActionKeys(plays.latest_actions[actor]).supplies
    if supplies and supplies[left.kind] and whose(actor, card_at(card).zone) == uses.MINE:
        _note_card(plays, actor, Way.GAINED, card, NO_FACE)


def _acted(watcher: int, action: Action, bound: Items, time: int) -> None:
    plays, seat = Plays(watcher), bound[0]
    plays.waiting &= ~(1 << seat)
    plays.actor = NOBODY
    if action.is_refusal:
        return
    keys, picks = plays.actions[action.index], bound[action.given :]
    plays.sheet.note(keys.taken, 1)
    plays.length += 1
    plays.acts += 1
    plays.latest_acts[seat], plays.latest_actions[seat] = plays.acts, keys
    for place, stage in enumerate(keys.stages):
        if stage.role:
            for item in _items(keys, picks, place):
                if item != NONE:
                    card = card_of(item) if stage.what == FACES else item
                    _picked(plays, seat, card, stage.role, _face_for(keys, picks, card))
    if time == UNTIMED:
        plays.actor = seat
    if keys.rows:
        for item in _items(keys, picks, 0):
            if item != NONE:
                _note(plays, seat, keys.rows[item] + PER_WAY * Way.NAMED)


@inline
def _items(keys: ActionKeys, picks: Items, stage: int) -> Items:
    is_list = keys.stages[stage].are_several and picks[stage] != NONE
    return Items(picks[stage]) if is_list else picks[stage : stage + 1]


@inline
def _face_for(keys: ActionKeys, picks: Items, card: int) -> int:
    face = NO_FACE
    for stage in range(len(picks)):
        if keys.stages[stage].what == FACES:
            for item in _items(keys, picks, stage):
                if item != NONE and card_of(item) == card:
                    face = index_of(item)
    return face


@inline
def _picked(plays: Plays, seat: int, card: int, role: int, face: int) -> None:
    is_held = zone_of(card).seen_by in (OWNER, OTHERS)
    is_held = is_held and whose(seat, card_at(card).zone) == uses.MINE
    if is_held and role & (uses.LOOKED_AT | uses.SEVERAL) == uses.LOOKED_AT:
        _note_card(plays, seat, Way.PLAYED, card, face)
    elif not role & uses.STAYS:
        pending = plays.pending[card * rules.players + seat]
        pending.act, pending.role, pending.face = plays.acts, role, face
        plays.waiting |= 1 << seat
    elif uses.is_played_in_place(role, whose(seat, card_at(card).zone)):
        _note_card(plays, seat, Way.PLAYED, card, face)
