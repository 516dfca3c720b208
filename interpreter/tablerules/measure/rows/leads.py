"""Records the turns of an observed game, and who is ahead after each round of them.

Both engines run this code, so it keeps to the same rules as the `recorder`.
"""

from tablerules.fast.runtime.base import NONE, Items
from tablerules.fast.runtime.chance import below, mixed
from tablerules.fast.runtime.rules import NOBODY
from tablerules.fast.subset import Record
from tablerules.measure.rows.recorder import ADVISED, DECISIONS, DISPUTED, OPTIONS, TURNS, Recorder

TENTHS = 10
MOST_ROUNDS = 4096  # that are followed
_DECISIONS_PER_ADVICE = 8


class LeadTracker(Record):
    recorder: Recorder
    sign: int  # of a good score
    # A lead has a column for its changes, and then the leader after each further tenth.
    score_leads: int
    estimate_leads: int
    halfway_scores: int

    mover: int  # who made the latest move
    rounds: int
    scores: Items  # by round and seat. Round 0 is the start.
    leaders: Items  # by round: a side, or NOBODY
    favourites: Items  # the same, by the bots' estimates
    estimates: Items  # the reward that each seat's bot last expected, in thousandths


def begin_leads(leads: LeadTracker) -> None:
    leads.mover, leads.rounds, leads.leaders[0], leads.favourites[0] = NOBODY, 0, NOBODY, NOBODY
    for seat in range(len(leads.estimates)):
        leads.estimates[seat] = 0


def note_mover(leads: LeadTracker, seat: int, is_mid_move: bool, turn: int) -> bool:
    """Say whether a turn begins. Unless `turn` counts them, it is a run of moves by one seat."""
    row = leads.recorder.row
    if turn == NOBODY:
        turn = row[TURNS] + (seat != leads.mover or (len(leads.estimates) == 1 and not is_mid_move))
    is_new = turn > row[TURNS]
    leads.mover, row[TURNS] = seat, turn
    return is_new


def is_advised(bits: int) -> bool:
    """Say whether the adviser is asked about the decision that a bot makes with these bits."""
    return below(mixed(bits), _DECISIONS_PER_ADVICE) == 0


def note_decision(recorder: Recorder, options: int, move: int, advice: int) -> None:
    """It had several options. The advice is a move, or NOBODY."""
    row = recorder.row
    row[DECISIONS] += 1
    row[OPTIONS] += options
    row[ADVISED] += advice != NOBODY
    row[DISPUTED] += advice not in (NOBODY, move)


def is_round_over(leads: LeadTracker) -> bool:
    rounds = (leads.recorder.row[TURNS] - 1) // len(leads.estimates)
    return leads.rounds < rounds and leads.rounds + 1 < MOST_ROUNDS


def note_round(leads: LeadTracker, scores: Items) -> None:
    leads.rounds += 1
    for seat, score in enumerate(scores):
        leads.scores[leads.rounds * len(scores) + seat] = score
    leads.leaders[leads.rounds] = _leader(leads.recorder, scores, leads.sign)
    leads.favourites[leads.rounds] = _leader(leads.recorder, leads.estimates, 1)


def _leader(recorder: Recorder, points: Items, sign: int) -> int:
    best, leader = NONE, NOBODY
    for seat, one in enumerate(points):
        side = recorder.seats[seat].side
        if sign * one > best:
            best, leader = sign * one, side
        elif sign * one == best and side != leader:
            leader = NOBODY
    return leader


def end_leads(leads: LeadTracker) -> None:
    row, players, rounds = leads.recorder.row, len(leads.estimates), leads.rounds + 1
    _write(leads.leaders[:rounds], row, leads.score_leads)
    _write(leads.favourites[:rounds], row, leads.estimate_leads)
    for seat in range(players):
        row[leads.halfway_scores + seat] = leads.scores[rounds // 2 * players + seat]


def _write(leaders: Items, row: Items, column: int) -> None:
    latest = NOBODY
    for side in leaders:
        if side != NOBODY:
            row[column] += latest != NOBODY and side != latest
            latest = side
    for tenth in range(1, TENTHS):
        row[column + tenth] = leaders[len(leaders) * tenth // TENTHS]
