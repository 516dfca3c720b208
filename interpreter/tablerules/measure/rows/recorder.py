"""Writes a game's row. An engine tells it what happens, in the order of the functions here.

In the referee, a record is a plain object and an array is a list. So this code reads no memory of
the fast engine, turns no word into a record, and never writes through a slice.
"""

from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.rules import NOBODY
from tablerules.fast.subset import Array, Record, inline
from tablerules.measure.rows import card_uses as uses
from tablerules.measure.rows.card_uses import Way
from tablerules.model.rules import NO_FACE, OUT_OF_PLAY

# Every row starts with these columns. `WINNERS` and `DRAWN` have a bit for each seat.
STATUS, MOVES, LENGTH, WINNERS, DRAWN, ENDING, TIE, NOBODY_WINS, DRAW = range(9)
# These are kept only in games that a playtest observes.
TURNS, DECISIONS, OPTIONS, ADVISED, DISPUTED = range(9, 14)
# `MAGNITUDE` bounds the row's points, and `ZERO` stands in for a column that a ruleset lacks.
MAGNITUDE, ZERO, FIXED_COLUMNS = range(14, 17)

FAULT, TOO_LONG, FINISHED = range(3)  # the values of `STATUS`
TOO_MANY_POINTS = 2**34  # from here on, a winner's share of them may not fit a word
OTHER, CARDS, FACES = range(3)  # what a stage picks, or a score line lists

# The use of a card or of a table's row has three columns for each way, and so have points.
TIMES, USERS, USERS_WINS, PER_WAY = range(4)
POINTS, WINNERS_POINTS, LINES = range(3)


class ZoneFacts(Record):
    host: int  # the card that it lies on, or NOBODY
    owners: int  # a bit for each seat
    kind: int
    landing: int
    is_hand: bool


class StageFacts(Record):
    what: int
    are_several: bool
    role: int
    rows: Items  # the first column of each table row, if the stage names them


class ActionFacts(Record):
    taken: int  # this and the next are columns
    played_with: int
    stages: Array[StageFacts]
    supplies: Array[bool]  # by kind of zone, or empty


class EndingFacts(Record):
    column: int
    names_winners: bool


class TrackedCard(Record):
    first_look: int
    zone: int
    came_from: int
    face: int
    faced_in: int  # the action for which that face was chosen


class Pick(Record):
    """A seat has picked a card that has yet to move."""

    action: int  # it holds while this is the seat's latest
    role: int
    face: int


class SeatState(Record):
    side: int
    latest: int  # the number of its latest action
    action: ActionFacts


class Recorder(Record):
    row: Items
    whole: int  # the parts into which a win is split
    # Each of these is the first of a column for each seat.
    scores: int
    wins: int
    outright_wins: int
    skips: int
    uses: int  # the columns of all cards and table rows lie from here to `uses_end`
    uses_end: int

    zones: Array[ZoneFacts]
    endings: Array[EndingFacts]
    looks: Array[Items]  # for each look of a card, its first column and those of its table rows

    seats: Array[SeatState]
    cards: Array[TrackedCard]
    picks: Array[Pick]  # by card and seat
    actions: int  # so far, in all games
    waiting: int  # a bit for each seat that has picks
    actor: int  # who took the latest action, unless that was in a race


def begin_game(recorder: Recorder, row: Items) -> None:
    recorder.row, recorder.waiting, recorder.actor = row, 0, NOBODY
    for card in recorder.cards:
        card.zone = OUT_OF_PLAY


@inline
def note_refusal(recorder: Recorder, seat: int) -> None:
    recorder.waiting &= ~(1 << seat)
    recorder.actor = NOBODY


@inline
def note_action(recorder: Recorder, seat: int, action: ActionFacts, is_reaction: bool) -> None:
    """Its picks are to be noted next, the last stage first, as a card's face comes after it."""
    recorder.waiting &= ~(1 << seat)
    # Cards that move after a race are its prize, not a reaction's own doing.
    recorder.actor = NOBODY if is_reaction else seat
    recorder.actions += 1
    state, row = recorder.seats[seat], recorder.row
    state.latest, state.action = recorder.actions, action
    row[action.taken] += 1
    row[LENGTH] += 1


@inline
def note_pick(recorder: Recorder, seat: int, stage: StageFacts, item: int, face: int) -> None:
    """The item is a card or a table's row. For a face, it is the card."""
    if stage.rows:
        _count_use(recorder, seat, stage.rows[item] + PER_WAY * Way.NAMED)
    elif stage.what != OTHER:
        card = recorder.cards[item]
        if stage.what == FACES or card.faced_in != recorder.actions:
            card.face, card.faced_in = face, recorder.actions
        if stage.role:
            _card_picked(recorder, seat, item, stage.role)


@inline
def _card_picked(recorder: Recorder, seat: int, token: int, role: int) -> None:
    card = recorder.cards[token]
    owner = whose(recorder, seat, card.zone)
    is_held = owner == uses.MINE and recorder.zones[card.zone].is_hand
    if is_held and role & (uses.LOOKED_AT | uses.SEVERAL) == uses.LOOKED_AT:
        # It counts at once, as it may move only after further choices.
        _card_used(recorder, seat, Way.PLAYED, card, card.face)
    elif not role & uses.STAYS:
        pick = recorder.picks[token * len(recorder.seats) + seat]
        pick.action, pick.role, pick.face = recorder.actions, role, card.face
        recorder.waiting |= 1 << seat
    elif uses.is_played_in_place(role, owner):
        _card_used(recorder, seat, Way.PLAYED, card, card.face)


@inline
def note_move(recorder: Recorder, tokens: Items, target: int) -> None:
    for token in tokens:
        card = recorder.cards[token]
        card.came_from, card.zone = card.zone, target
    if recorder.waiting or (
        recorder.actor != NOBODY and recorder.seats[recorder.actor].action.supplies
    ):
        for token in tokens:
            _card_moved(recorder, token)


def note_swap(recorder: Recorder, one: int, other: int) -> None:
    first, second = recorder.cards[one], recorder.cards[other]
    first.came_from, second.came_from = first.zone, second.zone
    first.zone, second.zone = second.came_from, first.came_from
    _card_moved(recorder, one)
    _card_moved(recorder, other)


def _card_moved(recorder: Recorder, token: int) -> None:
    card, players, is_picked = recorder.cards[token], len(recorder.seats), False
    for seat in range(players):
        if recorder.waiting >> seat & 1:
            pick = recorder.picks[token * players + seat]
            if pick.action == recorder.seats[seat].latest:
                is_picked, pick.action = True, 0
                origin = whose(recorder, seat, card.came_from)
                target = whose(recorder, seat, card.zone)
                way = uses.way_of_move(pick.role, origin, target, recorder.zones[card.zone].landing)
                if way != uses.UNCOUNTED:
                    _card_used(recorder, seat, way, card, pick.face)
    actor = recorder.actor
    if actor != NOBODY and not is_picked:
        supplies = recorder.seats[actor].action.supplies
        is_supplied = len(supplies) > 0 and supplies[recorder.zones[card.came_from].kind]
        if is_supplied and whose(recorder, actor, card.zone) == uses.MINE:
            _card_used(recorder, actor, Way.GAINED, card, NO_FACE)


@inline
def whose(recorder: Recorder, seat: int, place: int) -> int:
    zone = recorder.zones[place]
    while zone.host != NOBODY:
        zone = recorder.zones[recorder.cards[zone.host].zone]
    if not zone.owners:
        return uses.SHARED
    return uses.MINE if zone.owners >> seat & 1 else uses.THEIRS


def _card_used(recorder: Recorder, seat: int, way: int, card: TrackedCard, face: int) -> None:
    if way == Way.PLAYED:
        recorder.row[recorder.seats[seat].action.played_with] += 1
    for column in recorder.looks[card.first_look + face + 1]:
        _count_use(recorder, seat, column + PER_WAY * way)


@inline
def _count_use(recorder: Recorder, seat: int, column: int) -> None:
    """Until the game is over, `USERS` has a bit for each seat."""
    recorder.row[column + TIMES] += 1
    recorder.row[column + USERS] |= 1 << seat


def note_result(recorder: Recorder, scores: Items, winners: int, drawn: int, ending: int) -> None:
    """The game is over. Its points are to be noted next."""
    row, players = recorder.row, len(recorder.seats)
    row[STATUS], row[WINNERS], row[DRAWN], row[ENDING] = FINISHED, winners, drawn, ending
    row[NOBODY_WINS], row[DRAW] = winners == 0, drawn != 0
    sides = 0
    for seat in range(players):
        sides |= (winners >> seat & 1) << recorder.seats[seat].side
    is_tie = sides & (sides - 1) != 0
    if ending != NOBODY:
        row[recorder.endings[ending].column] = 1
        # An ending by which some sides win and others do not, as with hidden roles, is no tie.
        if recorder.endings[ending].names_winners and winners != (1 << players) - 1:
            is_tie = False
    row[TIE] = is_tie
    share = recorder.whole // max(1, _seats_in(winners))
    for seat in range(players):
        row[recorder.scores + seat] = scores[seat]
        if winners >> seat & 1:
            row[recorder.wins + seat], row[recorder.outright_wins + seat] = share, not is_tie
    for column in range(recorder.uses, recorder.uses_end, PER_WAY):
        users = row[column + USERS]
        if users:
            row[column + USERS] = _seats_in(users)
            row[column + USERS_WINS] = _seats_in(users & winners) * share


@inline
def _seats_in(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@inline
def note_points(recorder: Recorder, column: int, seat: int, points: int) -> None:
    """These are the points of a score line or of one of its items, or an author's measure."""
    row = recorder.row
    row[column + POINTS] += points
    row[column + WINNERS_POINTS] += points * row[recorder.wins + seat]
    row[column + LINES] += 1
    row[MAGNITUDE] = min(TOO_MANY_POINTS, row[MAGNITUDE] + abs(points))
