"""The twin of `run.plays`: notes actions and plays while a game runs."""

from tablerules.fast.runtime.base import NONE, Items, card_of, index_of
from tablerules.fast.runtime.rules import EVERYONE, NOBODY, OTHERS, OWNER, TOP_ONLY, Action, rules
from tablerules.fast.runtime.table import UNTIMED, card_at, kind_of, zone_of
from tablerules.fast.runtime.watchers import MOVED, MOVED_SORTED, Watcher
from tablerules.fast.subset import Array, Record, inline
from tablerules.model.rules import NO_FACE
from tablerules.playtest.run.fast.sums import Sheet
from tablerules.playtest.run.plays import Way

# What a stage picks.
OTHER, CARDS, FACES, ROWS = range(4)
# A card's or a row's measures have these numbers for each way in turn.
PLAYS, PLAYED_BY, WON_WITH, PER_WAY = range(4)
_WAYS = len(Way)


class Picks(Record):
    what: int
    are_several: bool


class ActionKeys(Record):
    taken: int
    played_with: int  # and after it, for the further ways
    stages: Array[Picks]
    rows: Items  # if the first stage picks them: each one's first measure


class Pending(Record):
    """A card that was chosen with others. It is played if it comes to lie face up."""

    act: int  # it holds while this is its seat's latest
    way: int
    face: int


class Plays(Watcher):
    sheet: Sheet
    actions: Array[ActionKeys]
    looks: Array[Items]  # the first measures of the card and of its rows
    length: int
    acts: int  # in all games
    pending: Array[Pending]  # by card and seat
    waiting: int  # a bit for each seat that has some
    latest_acts: Items
    latest_actions: Items
    just_acted: int  # the seat, if its action chose no card


def begin_plays(plays: Plays) -> None:
    plays.acted, plays.handled = _acted, _handled
    plays.length, plays.waiting, plays.just_acted = 0, 0, NOBODY


@inline
def _note(plays: Plays, seat: int, key: int) -> None:
    plays.sheet.note(key, 1)
    plays.sheet.measures[key].played_by |= 1 << seat


def _note_card(plays: Plays, seat: int, way: int, card: int, face: int) -> None:
    plays.sheet.note(ActionKeys(plays.latest_actions[seat]).played_with + way, 1)
    for key in plays.looks[kind_of(card).first_look + face + 1]:
        _note(plays, seat, key + PER_WAY * way)


def _handled(watcher: int, how: int, cards: Items, target: int) -> None:
    plays = Plays(watcher)
    if how not in (MOVED, MOVED_SORTED) or (not plays.waiting and plays.just_acted == NOBODY):
        return
    seen_by, mover = rules.zones[target].seen_by, plays.just_acted
    for card in cards:
        for seat in range(rules.players):
            pending = plays.pending[card * rules.players + seat]
            if plays.waiting >> seat & 1 and pending.act == plays.latest_acts[seat]:
                pending.act = 0
                if seen_by in (EVERYONE, TOP_ONLY):
                    _note_card(plays, seat, pending.way, card, pending.face)
        if mover != NOBODY and rules.zones[card_at(card).came_from].seat == mover:
            _note_card(plays, mover, Way.MOVED, card, NO_FACE)
    plays.just_acted = NOBODY


def _acted(watcher: int, action: Action, bound: Items, time: int) -> None:
    plays, seat = Plays(watcher), bound[0]
    plays.waiting &= ~(1 << seat)
    plays.just_acted = NOBODY
    if action.is_refusal:
        return
    keys, picks = plays.actions[action.index], bound[action.given :]
    plays.sheet.note(keys.taken, 1)
    plays.length += 1
    plays.acts += 1
    plays.latest_acts[seat], plays.latest_actions[seat] = plays.acts, keys
    what = keys.stages[0].what if picks else OTHER
    chose_cards = False
    if what != OTHER:
        for item in _picked(keys, picks, 0):
            if item != NONE and what == ROWS:
                for way in range(_WAYS):
                    _note(plays, seat, keys.rows[item] + PER_WAY * way)
            elif item != NONE:
                _chose(plays, seat, picks, card_of(item) if what == FACES else item)
                chose_cards = True
    if not chose_cards and time == UNTIMED and action.steps is not None:
        plays.just_acted = seat


@inline
def _picked(keys: ActionKeys, picks: Items, stage: int) -> Items:
    return Items(picks[stage]) if keys.stages[stage].are_several else picks[stage : stage + 1]


@inline
def _chose(plays: Plays, seat: int, picks: Items, card: int) -> None:
    keys, face = ActionKeys(plays.latest_actions[seat]), NO_FACE
    for stage in range(len(picks)):
        if keys.stages[stage].what == FACES:
            for item in _picked(keys, picks, stage):
                if item != NONE and card_of(item) == card:
                    face = index_of(item)
    seen_by = zone_of(card).seen_by
    way = Way.FROM_HAND if seen_by in (OWNER, OTHERS) else Way.CHOSEN
    if keys.stages[0].are_several:
        pending = plays.pending[card * rules.players + seat]
        pending.act, pending.way, pending.face = plays.acts, way, face
        plays.waiting |= 1 << seat
    else:
        _note_card(plays, seat, way, card, face)
