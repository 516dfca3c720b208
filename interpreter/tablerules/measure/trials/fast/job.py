"""Plays one game of a playtest, and writes its row."""

from collections.abc import Callable

from tablerules.bots.compiled.memory import attach_memory, clear_memory
from tablerules.bots.compiled.network import Policy
from tablerules.bots.compiled.players import Player, move, move_weights
from tablerules.bots.compiled.policy import (
    drop_unlikely,
    move_probabilities,
    sample_move,
    state_value,
)
from tablerules.bots.compiled.random_stream import fill_bot_seeds, random_bits
from tablerules.bots.compiled.workspace import workspace
from tablerules.fast.runtime.base import Items, refuel
from tablerules.fast.runtime.chance import below, mixed
from tablerules.fast.runtime.lists import copy_items
from tablerules.fast.runtime.machine import apply, in_race, move_count, start
from tablerules.fast.runtime.rules import NOBODY, rules
from tablerules.fast.runtime.scores import scores, verdict
from tablerules.fast.runtime.table import UNTIMED, draft_of, table
from tablerules.fast.runtime.watchers import audience
from tablerules.fast.subset import F32, Array, Record, unsigned_mod, wrapping_add
from tablerules.measure.trials.fast.choices import Choices, bar, find_mentions, note_choice
from tablerules.measure.trials.fast.deals import Deals, begin_deals
from tablerules.measure.trials.fast.leads import (
    TENTHS,
    Leads,
    begin_leads,
    end_round,
    write_leads,
)
from tablerules.measure.trials.fast.ledger import BARRED

# How the seats play. Only `DISTURBED` games differ from those of `tablerules play`.
UNWATCHED, WATCHED, DISTURBED = range(3)
BLIND_PERCENT, BARRED_PERCENT = 15, 10
_DECISIONS_PER_ADVICE = 8
_MOST_PATIENCE = 3.0  # in usual games, after which a disturbed seat moves at random

# A game's row. After these come the scores, those at halfway, and the ruleset's own measures.
STATUS, MOVES, TURNS, WINNERS, DRAWN, ENDING, DECISIONS, OPTIONS, ASKED, DISPUTED = range(10)
SKIPS, LEADS = 10, 11  # skips are the moves at which a strategy passed over a rule
FAVOURITES, SCORES = LEADS + TENTHS, LEADS + 2 * TENTHS
GIVEN_UP, TOO_LONG, FINISHED = range(3)


class OwnMeasure(Record):
    value: Callable[[int], int]  # for a seat
    seat: int


class Job(Record):
    choices: Choices
    deals: Deals
    leads: Leads
    own: Array[OwnMeasure]
    counts: Items  # the first is of turns, if the rules have any
    has_turns: bool
    max_moves: int
    manner: int
    players: Items  # each seat's `Player`
    adviser: Player  # who is asked now and then, if it has a policy, whether it would do the same
    keys: Items
    moves_made: Items
    even: Array[F32]  # a 1 for each move
    rows: Items  # of a batch
    width: int
    cells: Array[F32]  # the ledgers of a batch
    row: Items


def play(job: Job, game: int, seed: int) -> None:
    """Raises Stop if the game is given up, and its row then says so."""
    ledger = job.choices.ledger
    size = len(ledger.cells)
    ledger.cells = job.cells[game * size : (game + 1) * size]
    row = job.rows[game * job.width : (game + 1) * job.width]
    job.row = row
    _begin(job, seed)
    latest, turns = NOBODY, 0
    while not table.over:
        if row[MOVES] == job.max_moves:
            row[STATUS] = TOO_LONG
            return
        seat = table.to_move
        if job.has_turns:
            turns = job.counts[0]
        elif seat != latest or (rules.players == 1 and not draft_of(seat).begun):
            turns += 1
        if turns > row[TURNS] and job.manner == WATCHED:
            _begin_turn(job, seat, turns)
        latest, row[TURNS] = seat, turns
        workspace.has_skipped = False
        _move(job, seat, random_bits(job.keys[seat], seat, job.moves_made[seat]))
        row[SKIPS] += workspace.has_skipped
        job.moves_made[seat] += 1
        row[MOVES] += 1
    _end(job, row)


def _begin(job: Job, seed: int) -> None:
    begin_deals(job.deals)
    begin_leads(job.leads)
    audience.first, job.counts[0] = job.deals, 0
    attach_memory()
    clear_memory()
    start(seed)
    fill_bot_seeds(seed, job.keys)
    for seat in range(rules.players):
        job.moves_made[seat] = 0
        barred = job.choices.ledger.column(seat, BARRED)
        for subject in range(len(barred) if job.manner == DISTURBED else 0):
            bits = mixed(wrapping_add(mixed(job.keys[seat]), subject))
            barred[subject] = float(below(bits, 100) < BARRED_PERCENT)


def _begin_turn(job: Job, seat: int, turn: int) -> None:
    policy = Player(job.players[seat]).policy
    if policy is not None and not in_race():
        job.leads.hopes[seat] = round(1000 * state_value(policy, seat))
    if (turn - 1) // rules.players > job.leads.rounds:
        end_round(job.leads)


def _move(job: Job, seat: int, bits: int) -> None:
    player, count, row = Player(job.players[seat]), move_count(seat), job.row
    if job.manner == UNWATCHED or in_race():
        move(player, seat, bits, job.moves_made[seat])
        return
    find_mentions(job.choices, seat)
    if count == 1:
        note_choice(job.choices, seat, job.even[:1], 0, False)
        apply(seat, 0, UNTIMED)
        return
    policy, blindly, adviser, advice = player.policy, True, job.adviser.policy, NOBODY
    if adviser is not None and below(mixed(bits), _DECISIONS_PER_ADVICE) == 0:
        advice = _likeliest(move_probabilities(adviser, seat))
    if policy is None:
        chances, chosen = job.even[:count], unsigned_mod(bits, count)
    else:
        if job.manner == WATCHED:
            chances, blindly = move_weights(player, seat, job.moves_made[seat]), False
        else:
            blindly = _moves_blindly(job, policy, seat, bits)
            chances = _disturbed(job, policy, seat, blindly)
        chosen = sample_move(chances, bits)
    note_choice(job.choices, seat, chances, chosen, blindly)
    row[DECISIONS] += 1
    row[OPTIONS] += count
    row[ASKED] += advice != NOBODY
    row[DISPUTED] += advice not in (NOBODY, chosen)
    apply(seat, chosen, UNTIMED)


def _likeliest(chances: Array[F32]) -> int:
    best = 0
    for number, chance in enumerate(chances):
        best = number if chance > chances[best] else best
    return best


def _moves_blindly(job: Job, policy: Policy, seat: int, bits: int) -> bool:
    """Never where that would teach nothing, as in the choice of what to pay with."""
    if job.moves_made[seat] > _MOST_PATIENCE * policy.length + 100:
        return True
    is_judged = job.choices.count > 0 or not draft_of(seat).begun
    return is_judged and below(mixed(bits), 100) < BLIND_PERCENT


def _disturbed(job: Job, policy: Policy, seat: int, blindly: bool) -> Array[F32]:
    if blindly:
        chances = job.even[len(job.even) - move_count(seat) :]
        for number in range(len(chances)):
            chances[number] = 1.0
    else:
        chances = move_probabilities(policy, seat)
    bar(job.choices, seat, chances)
    drop_unlikely(chances)
    return chances


def _end(job: Job, row: Items) -> None:
    seats, totals = rules.players, scores()
    copy_items(row[SCORES:], totals)
    found = verdict(totals)
    row[WINNERS], row[DRAWN], row[ENDING] = found.winners, found.drawn, found.ending
    write_leads(job.leads, row[LEADS:], row[FAVOURITES:], row[SCORES + seats :])
    for place, measure in enumerate(job.own):
        refuel()
        row[SCORES + 2 * seats + place] = measure.value(measure.seat)
    row[STATUS] = FINISHED
