"""The twin of `run.bot_games`: plays games between bots that do not search, and measures each."""

from collections.abc import Callable

from tablerules.bots.compiled.memory import attach_memory, clear_memory
from tablerules.bots.compiled.players import Player, move
from tablerules.bots.compiled.random_bot import move_at_random
from tablerules.bots.compiled.random_stream import fill_bot_seeds, random_bits
from tablerules.bots.compiled.workspace import workspace
from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.fast.runtime.base import NONE, Items, card_of, index_of, refuel, work
from tablerules.fast.runtime.lists import new_list
from tablerules.fast.runtime.machine import start
from tablerules.fast.runtime.numbers import add
from tablerules.fast.runtime.rules import NOBODY, rules
from tablerules.fast.runtime.scores import verdict
from tablerules.fast.runtime.sight import HIDDEN, SPECTATOR, label, sees, team_of
from tablerules.fast.runtime.table import card_at, kind_of, record_at, table
from tablerules.fast.runtime.watchers import audience
from tablerules.fast.subset import Array, Record, Stop, inline
from tablerules.measure.run.fast.plays import CARDS, FACES, PLAYED_BY, WON_WITH, Plays, begin_plays
from tablerules.measure.run.fast.sums import Sheet
from tablerules.measure.stats.measures import WHOLE
from tablerules.model.types import FACE

# In place of a game's length.
TOO_LONG, GIVEN_UP = -1, -2
# A score line's items have their measures in this order.
UNSEEN_ITEM, NONE_ITEM, FIRST_ITEM = range(3)
VERDICT_PARTS = 3
_EFFORT_PER_CALL = 10_000_000  # some tenths of a second, after which Ctrl-C can be heard
_EFFORT_PER_MOVE = 10
_NANOSECONDS = 20  # for a unit of effort


class LineKeys(Record):
    """Each measure of a line is followed by that of the winners' points."""

    whole: int
    what: int  # its items are
    items: Items  # empty if it is not itemised


class OwnMeasure(Record):
    value: Callable[[int], int]  # for a seat
    seats: int
    key: int


class Job(Record):
    sheet: Sheet
    plays: Plays
    players: Items  # for each seat, its `Player`
    lines: Array[LineKeys]
    own: Array[OwnMeasure]
    tie: int
    length: int
    nobody_wins: int  # and after it, the measure of draws
    endings: Items
    wins: Items  # for each seat; the measures of its score and its outright wins follow
    max_moves: int

    seed: int  # of the game in hand
    seed_step: int
    game: int
    moves: int  # or -1 before the game has begun
    effort: int
    keys: Items
    moves_made: Items
    skips: Items  # for each game and seat: the moves at which a strategy passed over a rule

    lengths: Items  # for each game
    results: Items  # for each game: the parts of its verdict, the scores, the own measures
    width: int  # of one game's results
    # For each finished game of the first contender: a length, then what `Sheet.write_out` gave.
    shared: Items
    shared_end: int
    writes_shared: bool
    first_lengths: Items  # empty for the first contender


Mover = Callable[[Job, int, int], None]  # of the seat, and 64 random bits


def play_on(job: Job) -> bool:
    """Whether all games are done. If not, it is to be called again."""
    audience.first = job.plays
    return _go_on(job, _move_at_random)


def think_on(job: Job) -> bool:
    """The same with the job's players. Compiling these takes longer than many random games."""
    audience.first = job.plays
    attach_memory()
    return _go_on(job, _move_as_told)


def _move_at_random(job: Job, seat: int, bits: int) -> None:
    move_at_random(seat, bits)


def _move_as_told(job: Job, seat: int, bits: int) -> None:
    if not job.moves:
        clear_memory()
    workspace.effort, workspace.has_skipped = 0, False
    move(Player(job.players[seat]), seat, bits, job.moves_made[seat])
    job.skips[job.game * rules.players + seat] += workspace.has_skipped
    job.effort += workspace.effort // _NANOSECONDS


def _go_on(job: Job, mover: Mover) -> bool:
    job.effort = 0
    while job.game < len(job.lengths) and job.effort < _EFFORT_PER_CALL:
        try:
            if _play(job, mover):
                _end_game(job, _measure(job) if table.over else TOO_LONG)
        except Stop:
            job.effort += WORK_PER_MOVE - work.fuel
            _end_game(job, GIVEN_UP)
    return job.game == len(job.lengths)


def give_up(job: Job) -> None:
    _end_game(job, GIVEN_UP)


def _play(job: Job, mover: Mover) -> bool:
    """Whether the game has come to an end."""
    if job.moves < 0:
        job.moves = 0
        begin_plays(job.plays)
        start(job.seed)
        job.effort += _EFFORT_PER_MOVE + WORK_PER_MOVE - work.fuel
        fill_bot_seeds(job.seed, job.keys)
        for seat in range(rules.players):
            job.moves_made[seat], job.skips[job.game * rules.players + seat] = 0, 0
    while not table.over and job.moves < job.max_moves:
        if job.effort >= _EFFORT_PER_CALL:
            return False
        seat = table.to_move
        mover(job, seat, random_bits(job.keys[seat], seat, job.moves_made[seat]))
        job.moves_made[seat] += 1
        job.moves += 1
        job.effort += _EFFORT_PER_MOVE + WORK_PER_MOVE - work.fuel
    return True


def _end_game(job: Job, length: int) -> None:
    sheet, rest = job.sheet, job.shared[job.shared_end :]
    job.lengths[job.game] = length
    if length >= 0:
        sheet.add_up()
        if job.writes_shared:
            rest[0] = len(sheet.write_out(rest[1:]))
            job.shared_end += 1 + rest[0]
    if job.first_lengths and job.first_lengths[job.game] >= 0:
        job.shared_end += 1 + rest[0]
        if length >= 0:
            sheet.pair_with(rest[1 : 1 + rest[0]])
    sheet.clear()
    job.game += 1
    job.seed += job.seed_step
    job.moves = -1


def _measure(job: Job) -> int:
    """Returns the game's length."""
    sheet, seats, count = job.sheet, rules.players, len(rules.scoring)
    result = job.results[job.game * job.width :]
    scores, lines = result[VERDICT_PARTS : VERDICT_PARTS + seats], new_list(seats * count)
    for seat in range(seats):
        refuel()
        scores[seat] = 0
        for number, rule in enumerate(rules.scoring):
            lines[seat * count + number] = rule.lines(seat)
            for line in Items(lines[seat * count + number]):
                scores[seat] = add(scores[seat], Items(line)[1])
    found = verdict(scores)
    result[0], result[1], result[2] = found.winners, found.drawn, found.ending
    won, sharers, sides = found.winners, 0, 0
    for seat in range(seats):
        sharers += won >> seat & 1
        sides |= (won >> seat & 1) << team_of(seat)
    is_tie, share = sides & (sides - 1) != 0, WHOLE // max(1, sharers)
    for key in sheet.noted[: sheet.count]:
        _note_players(sheet, key, won, share)
    sheet.note(job.tie, is_tie)
    if job.endings:
        sheet.note(job.nobody_wins, not won)
        sheet.note(job.nobody_wins + 1, found.drawn != 0)
    if found.ending != NOBODY:
        sheet.note(job.endings[found.ending], 1)
    sheet.note(job.length, job.plays.length)
    for seat in range(seats):
        has_won = won >> seat & 1
        sheet.note(job.wins[seat], has_won * share)
        sheet.note_product(job.wins[seat] + 1, scores[seat], 1)
        sheet.note(job.wins[seat] + 2, has_won and not is_tie)
        for number, keys in enumerate(job.lines):
            _note_lines(sheet, keys, Items(lines[seat * count + number]), has_won * share)
    values = result[VERDICT_PARTS + seats :]
    for measure in job.own:
        for seat in range(measure.seats):
            refuel()
            values[seat] = measure.value(seat)
            sheet.note_product(measure.key, values[seat], WHOLE // measure.seats)
        values = values[measure.seats :]
    return job.plays.length


@inline
def _note_players(sheet: Sheet, key: int, won: int, share: int) -> None:
    played_by = sheet.measures[key].played_by
    if played_by:
        players, winning = 0, 0
        for seat in range(rules.players):
            players += played_by >> seat & 1
            winning += (played_by & won) >> seat & 1
        sheet.note(key + PLAYED_BY, players)
        sheet.note(key + WON_WITH, winning * share)


def _note_lines(sheet: Sheet, keys: LineKeys, lines: Items, share: int) -> None:
    for line in lines:
        item, points = Items(line)[0], Items(line)[1]
        sheet.note_product(keys.whole, points, WHOLE // rules.players)
        sheet.note_product(keys.whole + 1, points, share)
        if keys.items:
            key = keys.items[_place_of_item(keys.what, item)]
            sheet.note_product(key, points, WHOLE // rules.players)
            sheet.note_product(key + 1, points, share)


def _place_of_item(what: int, item: int) -> int:
    """As a spectator would name it. Cards and faces go by their looks."""
    if item == NONE:
        return NONE_ITEM
    if what == CARDS:
        look = kind_of(item).first_look + record_at(card_at(item).look)[FACE] + 1
        return UNSEEN_ITEM if label(SPECTATOR, item) == HIDDEN else FIRST_ITEM + look
    if what == FACES:
        look = kind_of(card_of(item)).first_look + index_of(item) + 1
        return FIRST_ITEM + look if sees(SPECTATOR, card_of(item)) else UNSEEN_ITEM
    return FIRST_ITEM + item
