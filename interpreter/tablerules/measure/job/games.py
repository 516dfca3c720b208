"""The job plays a run of games between bots that do not search, and has a row written for each.

Where it cannot go on, it returns and says why. It keeps a script of the game's moves, by which the
referee can catch up, to make one move for it or to finish the game.
"""

from collections.abc import Callable

from tablerules.bots.compiled.memory import attach_memory, clear_memory
from tablerules.bots.compiled.players import Player, choose, move_weights
from tablerules.bots.compiled.policy import (
    drop_unlikely,
    expected_reward,
    likeliest_move,
    move_probabilities,
    sample_move,
)
from tablerules.bots.compiled.reactions import react
from tablerules.bots.compiled.workspace import workspace
from tablerules.bots.random_stream import fill_bot_seeds, random_bits
from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.fast.runtime.arithmetic import add
from tablerules.fast.runtime.base import (
    BEYOND,
    NO_ROOM,
    NONE,
    Items,
    card_of,
    index_of,
    refuel,
    stop,
    work,
)
from tablerules.fast.runtime.chance import below, mixed
from tablerules.fast.runtime.lists import new_list, zeros
from tablerules.fast.runtime.machine import apply, in_race, move_count, plainly_right, start
from tablerules.fast.runtime.rules import NOBODY, Action, rules
from tablerules.fast.runtime.scores import scores, verdict
from tablerules.fast.runtime.sight import HIDDEN, SPECTATOR, label, sees
from tablerules.fast.runtime.table import UNTIMED, card_at, draft_of, kind_of, record_at, table
from tablerules.fast.runtime.watchers import MOVED, MOVED_SORTED, SWAPPED, Watcher, audience
from tablerules.fast.subset import F32, I16, Array, Record, Stop, inline, unsigned_mod
from tablerules.measure.arms import DISTURBED, OBSERVED, PLAIN
from tablerules.measure.job import causes, ledger, roles
from tablerules.measure.job.causes import Causes
from tablerules.measure.job.ledger import Ledger
from tablerules.measure.job.roles import RoleTracker
from tablerules.measure.rows import leads
from tablerules.measure.rows import recorder as r
from tablerules.measure.rows.layout import FIRST_ITEM, NONE_ITEM, UNSEEN_ITEM
from tablerules.measure.rows.leads import LeadTracker
from tablerules.measure.rows.recorder import Recorder
from tablerules.model.rules import NO_FACE
from tablerules.model.types import FACE

# Why the job has returned.
DONE, PAUSED, NEEDS_REACTION, GIVEN_UP, STALLED = range(5)
# In a script, this is a move that the referee's bot makes alike, or one that is still to come.
BOTS_OWN = NOBODY

BLIND_PERCENT = 15  # of a disturbed seat's choices are made at random
_MOST_PATIENCE = 3.0  # in usual games, after which a disturbed seat moves wholly at random
_EFFORT_PER_CALL = 10_000_000  # some tenths of a second, after which Ctrl-C can be heard
_EFFORT_PER_MOVE = 10
_NANOSECONDS = 20  # for a unit of effort


class ScoreColumns(Record):
    whole: int
    what: int  # its items are
    items: Items  # empty if the line is not split


class OwnMeasure(Record):
    value: Callable[[int], int]  # for a seat
    seat: int
    column: int
    total: int


class Job(Watcher):
    recorder: Recorder
    actions: Array[r.ActionFacts]
    lines: Array[ScoreColumns]
    own: Array[OwnMeasure]
    max_moves: int
    # These are only for `play_observed`.
    causes: Causes
    ledger: Ledger
    roles: RoleTracker
    leads: LeadTracker
    turn_counter: Items  # empty if the rules have no `turns`

    mode: int
    seatings: Array[Items]  # the games take them in turn. Each has a `Player` for each seat.
    seating_count: int
    adviser: Player  # it is asked now and then, if it has a policy, whether it would do the same
    first_seed: int
    seed_step: int
    games: int
    rows: Items
    width: int
    reports_stall: bool  # it returns at the next game that reaches `max_moves`

    game: int
    is_begun: bool
    players: Items
    bot_seeds: Items
    moves_made: Items
    script: Array[I16]
    reaction: int  # the referee's answer to `NEEDS_REACTION`, or NOBODY
    reaction_time: int
    effort: int


Hook = Callable[[Job], None]
Choose = Callable[[Job, int, int], int]  # a move for a seat, given 64 random bits


# The job has three entries, as the bots' code takes longer to compile than many games to play.
def play_at_random(job: Job) -> int:
    return _play_on(job, _nothing, _choose_at_random, _nothing)


def play_with_bots(job: Job) -> int:
    return _play_on(job, _begin_with_bots, _choose_as_bot, _nothing)


def play_observed(job: Job) -> int:
    return _play_on(job, _begin_observed, _choose_observed, _end_observed)


def _play_on(job: Job, begin: Hook, choose_move: Choose, end: Hook) -> int:
    job.effort = 0
    try:
        while job.game < job.games:
            if not job.is_begun:
                _begin(job, begin)
            row = job.recorder.row
            while not table.over and row[r.MOVES] < job.max_moves:
                if job.effort >= _EFFORT_PER_CALL:
                    return PAUSED
                if not _move(job, choose_move):
                    return NEEDS_REACTION
            if table.over:
                _end(job)
                end(job)
            else:
                row[r.STATUS] = r.TOO_LONG
                if job.reports_stall:
                    job.reports_stall = False
                    return STALLED
            job.game += 1
            job.is_begun = False
            if job.effort >= _EFFORT_PER_CALL:
                return PAUSED
    except Stop:
        return GIVEN_UP
    return DONE


@inline
def _begin(job: Job, begin: Hook) -> None:
    seed = job.first_seed + job.game * job.seed_step
    job.is_begun, job.script[0], job.reaction = True, BOTS_OWN, NOBODY
    job.players = job.seatings[job.game % job.seating_count]
    job.acted, job.handled, audience.first = _acted, _handled, job
    r.begin_game(job.recorder, job.rows[job.game * job.width :][: job.width])
    begin(job)
    start(seed)
    job.effort += _EFFORT_PER_MOVE + WORK_PER_MOVE - work.fuel
    fill_bot_seeds(seed, job.bot_seeds)
    for seat in range(rules.players):
        job.moves_made[seat] = 0


@inline
def _move(job: Job, choose_move: Choose) -> bool:
    """Make the next move, unless it is a reaction for which a bot needs to imagine a table."""
    row, seat = job.recorder.row, table.to_move
    if row[r.MOVES] + 1 == len(job.script):
        stop(NO_ROOM)
    if job.reaction != NOBODY:
        reaction, job.reaction = job.reaction, NOBODY
        apply(seat, reaction, job.reaction_time)
    else:
        bits = random_bits(job.bot_seeds[seat], seat, job.moves_made[seat])
        move = choose_move(job, seat, bits)
        if move != BOTS_OWN:
            job.script[row[r.MOVES]] = move
            apply(seat, move, UNTIMED)
        elif not _react(Player(job.players[seat]), seat, bits):
            return False
    job.moves_made[seat] += 1
    row[r.MOVES] += 1
    job.script[row[r.MOVES]] = BOTS_OWN
    job.effort += _EFFORT_PER_MOVE + WORK_PER_MOVE - work.fuel
    return True


def _react(player: Player, seat: int, bits: int) -> bool:
    """Make the reaction, unless a secret decides which are right."""
    try:
        react(plainly_right(seat), seat, bits, player.speed_ms, player.slip)
    except Stop:
        if work.reason == BEYOND:  # The bot stopped before it moved, so the state is whole.
            return False
        stop(work.reason)
    return True


def _nothing(job: Job) -> None:
    pass


def _choose_at_random(job: Job, seat: int, bits: int) -> int:
    return BOTS_OWN if in_race() else unsigned_mod(bits, move_count(seat))


def _begin_with_bots(job: Job) -> None:
    attach_memory()
    clear_memory()


def _choose_as_bot(job: Job, seat: int, bits: int) -> int:
    player = Player(job.players[seat])
    if (player.policy is None and player.strategy is None) or in_race() or move_count(seat) == 1:
        return _choose_at_random(job, seat, bits)
    workspace.effort, workspace.has_skipped = 0, False
    move = choose(player, seat, bits, job.moves_made[seat])
    job.recorder.row[job.recorder.skips + seat] += workspace.has_skipped
    job.effort += workspace.effort // _NANOSECONDS
    return move


def _begin_observed(job: Job) -> None:
    job.following = None
    if job.mode != PLAIN:
        job.following, job.causes.following = job.causes, job.ledger
        causes.begin_causes(job.causes, job.game)
        ledger.begin_ledger(job.ledger)
    roles.begin_roles(job.roles)
    leads.begin_leads(job.leads)
    if job.turn_counter:
        job.turn_counter[0] = 0
    _begin_with_bots(job)


def _choose_observed(job: Job, seat: int, bits: int) -> int:
    roles.note_roles(job.roles)
    if job.mode == OBSERVED:
        _note_mover(job, seat)
    if job.mode == DISTURBED and not job.recorder.row[r.MOVES]:
        causes.draw_bans(job.causes, job.bot_seeds)
    if job.mode == PLAIN or in_race():
        return _choose_as_bot(job, seat, bits)
    count, player = move_count(seat), Player(job.players[seat])
    causes.find_mentions(job.causes, seat)
    if count == 1:
        causes.note_choice(job.causes, seat, job.causes.even[:1], 0, False)
        return 0
    workspace.effort, adviser, advice = 0, job.adviser.policy, NOBODY
    if adviser is not None and leads.is_advised(bits):
        advice = likeliest_move(adviser, seat)
    chances, is_blind, policy = job.causes.even[:count], True, player.policy
    if policy is None:
        move = unsigned_mod(bits, count)
    else:
        if job.mode == OBSERVED:
            chances, is_blind = move_weights(player, seat, bits, job.moves_made[seat]), False
        else:
            is_overdue = job.moves_made[seat] > _MOST_PATIENCE * policy.length + 100
            is_blind = is_overdue or _moves_blindly(job, seat, bits)
            chances = _even_chances(job, count) if is_blind else move_probabilities(policy, seat)
            if not is_overdue:  # A ban on the only way to end the game must not stall it.
                causes.apply_bans(job.causes, seat, chances)
            drop_unlikely(policy, chances)
        move = sample_move(chances, bits)
    causes.note_choice(job.causes, seat, chances, move, is_blind)
    if not draft_of(seat).begun:
        ledger.note_options(job.ledger, seat, move)
    if job.mode == OBSERVED:
        leads.note_decision(job.recorder, count, move, advice)
    job.effort += workspace.effort // _NANOSECONDS
    return move


def _note_mover(job: Job, seat: int) -> None:
    turn = job.turn_counter[0] if job.turn_counter else NOBODY
    if leads.note_mover(job.leads, seat, draft_of(seat).begun, turn):
        policy = Player(job.players[seat]).policy
        if policy is not None and not in_race():
            job.leads.estimates[seat] = expected_reward(policy, seat)
        if leads.is_round_over(job.leads):
            leads.note_round(job.leads, _scores_so_far())


def _scores_so_far() -> Items:
    try:
        return scores()
    except Stop:  # Some games can only be scored at the end.
        return zeros(rules.players)


def _moves_blindly(job: Job, seat: int, bits: int) -> bool:
    """A seat never does so where that would teach nothing, as in the choice of what to pay with."""
    is_judged = job.causes.mentioned > 0 or not draft_of(seat).begun
    return is_judged and below(mixed(bits), 100) < BLIND_PERCENT


def _even_chances(job: Job, count: int) -> Array[F32]:
    chances = job.causes.scratch[:count]
    for number in range(count):
        chances[number] = 1.0
    return chances


def _end_observed(job: Job) -> None:
    roles.end_roles(job.roles)
    ledger.end_ledger(job.ledger)
    if job.mode == OBSERVED:
        leads.end_leads(job.leads)


def _acted(watcher: int, action: Action, bound: Items, time: int) -> None:
    recorder, seat = Job(watcher).recorder, bound[0]
    if action.is_refusal:
        r.note_refusal(recorder, seat)
        return
    facts, picks = Job(watcher).actions[action.index], bound[action.given :]
    r.note_action(recorder, seat, facts, time != UNTIMED)
    for place in range(len(facts.stages) - 1, -1, -1):
        stage = facts.stages[place]
        is_list = stage.are_several and picks[place] != NONE
        for item in Items(picks[place]) if is_list else picks[place : place + 1]:
            if item >= 0:  # It is neither none nor of a sort that goes uncounted.
                is_face = stage.what == r.FACES
                face = index_of(item) if is_face else NO_FACE
                r.note_pick(recorder, seat, stage, card_of(item) if is_face else item, face)


def _handled(watcher: int, how: int, cards: Items, detail: int) -> None:
    if how in (MOVED, MOVED_SORTED):
        r.note_move(Job(watcher).recorder, cards, detail)
    elif how == SWAPPED:
        r.note_swap(Job(watcher).recorder, cards[0], cards[1])


def _end(job: Job) -> None:
    recorder, count = job.recorder, len(rules.scoring)
    totals, lines = zeros(rules.players), new_list(rules.players * count)
    for seat in range(rules.players):
        refuel()
        for number, rule in enumerate(rules.scoring):
            lines[seat * count + number] = rule.lines(seat)
            for line in Items(lines[seat * count + number]):
                totals[seat] = add(totals[seat], Items(line)[1])
    result = verdict(totals)
    r.note_result(recorder, totals, result.winners, result.drawn, result.ending)
    for seat in range(rules.players):
        for number, columns in enumerate(job.lines):
            for line in Items(lines[seat * count + number]):
                item, points = Items(line)[0], Items(line)[1]
                _note_points(recorder, columns.whole, seat, points)
                if columns.items:
                    column = columns.items[_place_of_item(columns.what, item)]
                    _note_points(recorder, column, seat, points)
    for measure in job.own:
        refuel()
        recorder.row[measure.column] = measure.value(measure.seat)
        _note_points(recorder, measure.total, measure.seat, recorder.row[measure.column])


def _note_points(recorder: Recorder, column: int, seat: int, points: int) -> None:
    """The referee's numbers cannot overflow, so it measures a game with very many points."""
    if abs(points) >= r.TOO_MANY_POINTS - recorder.row[r.MAGNITUDE]:
        stop(BEYOND)
    r.note_points(recorder, column, seat, points)


def _place_of_item(what: int, item: int) -> int:
    """An item goes by what a spectator would call it, so cards and faces go by their looks."""
    if item == NONE:
        return NONE_ITEM
    if what == r.CARDS:
        look = kind_of(item).first_look + record_at(card_at(item).look)[FACE] + 1
        return UNSEEN_ITEM if label(SPECTATOR, item) == HIDDEN else FIRST_ITEM + look
    if what == r.FACES:
        look = kind_of(card_of(item)).first_look + index_of(item) + 1
        return FIRST_ITEM + look if sees(SPECTATOR, card_of(item)) else UNSEEN_ITEM
    return FIRST_ITEM + item
