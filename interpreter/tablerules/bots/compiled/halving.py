"""Searches by sequential halving, where there are secrets and a trained policy to play them out.

Each of the policy's likeliest moves is an arm. A round plays every arm out on one new deal with the
same random numbers, and after its share of the budget the worse half is dropped.
"""

from tablerules.bots.compiled import environment as env
from tablerules.bots.compiled.network import hashed
from tablerules.bots.compiled.policy import (
    drop_unlikely,
    move_probabilities,
    must_vary,
    sample_move,
    state_value,
)
from tablerules.bots.compiled.roots import Problem, deal, enter, enter_root, put_aside
from tablerules.bots.compiled.workspace import FAULT_EFFORT, workspace
from tablerules.diagnostics.limits import PLAYERS
from tablerules.fast.runtime.arithmetic import log
from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.chance import below, mixed
from tablerules.fast.runtime.machine import in_race, move_count
from tablerules.fast.runtime.rules import rules
from tablerules.fast.runtime.sight import team_of
from tablerules.fast.runtime.table import table
from tablerules.fast.subset import Array, Record, Stop, shift_right, sqrt

MOST_ARMS = 8
_UNLIKELY = 0.004  # of the likeliest move's probability
# Self-play settles on habits that other players do not share. So in a long game, whose playouts are
# short and sure enough to tell, no move counts as less likely than this share of the likeliest, and
# a rival's first answer is often any move.
_LEAST_LIKELY, _SURPRISE_PERCENT = 0.1, 60
_SURE = 0.99  # a move with this probability is only checked briefly
_TRUST = 0.5  # standard errors that a move must gain for each factor of e that it is less likely
_VARIETY = 0.1  # of reward, in the same way, where the move must vary
_SHORT_GAME = 80  # moves; such a game is played out
_HORIZON = 10  # moves; after so many in a longer game, the critic judges the seat's next choice
_LONGEST_PLAYOUT = 400
_OVERDRAFT = 2  # Where playouts are costly, the first round may take so many times the budget.


class Arm(Record):
    move: int
    prior: float  # the logarithm of its probability
    latest: float
    total: float  # of how far it was above the mean of each round


class Halving(Record):
    moves_made: Items  # by each seat in this playout
    arms: Array[Arm]
    varies: bool
    count: int  # of the arms that are left
    halvings: int  # in all
    halved: int
    rounds: int
    squares: float  # of the differences from the rounds' means
    degrees_of_freedom: int  # how many of these are independent


def begin_halving(search: Halving, problem: Problem) -> None:
    """Takes the likeliest moves as arms. Where the move must vary, Gumbel noise draws them."""
    enter_root(problem, 0)
    merits, best = problem.merits, 0.0
    search.varies = must_vary(problem.policy, problem.seat)
    for move, prob in enumerate(move_probabilities(problem.policy, problem.seat)):
        uniform = (shift_right(mixed(hashed(problem.seed, move)), 12) + 1) / (2**52 + 2)
        merits[move] = log(prob) - log(-log(uniform)) * (1.0 if search.varies else 0.001)
        best = max(best, prob)
    if best > _SURE:
        problem.most_effort //= 4
    _choose_arms(search, problem)
    search.halvings, search.halved, search.rounds = 0, 0, 0
    search.squares, search.degrees_of_freedom = 0.0, 0
    while 1 << search.halvings < search.count:
        search.halvings += 1


def _choose_arms(search: Halving, problem: Problem) -> None:
    merits, most = problem.merits, max(2, min(MOST_ARMS, problem.most_playouts // 2))
    search.count, best = 0, -1e30
    while search.count < min(most, len(merits)):
        found = 0
        for move, merit in enumerate(merits):
            found = move if merit > merits[found] else found
        best = max(best, merits[found])
        prior = merits[found] - best
        if _is_long(problem) and not search.varies:
            prior = max(prior, log(_LEAST_LIKELY))
        elif search.count > 1 and prior < log(_UNLIKELY):
            break
        arm = search.arms[search.count]
        arm.move, arm.total, arm.prior = found, 0.0, prior
        merits[found], search.count = -1e30, search.count + 1
    for place, arm in enumerate(search.arms[: search.count]):
        merits[arm.move] = 100.0 - place


def _is_long(problem: Problem) -> bool:
    return problem.policy.length > _SHORT_GAME


def go_on_halving(search: Halving, problem: Problem) -> bool:
    """Plays a round, or drops half of the arms. It says whether there is more to do."""
    if search.count < 2:
        return False
    share = (search.halved + 1) / search.halvings
    if problem.playouts and (
        workspace.effort >= share * problem.most_effort
        or problem.playouts + search.count > share * problem.most_playouts
    ):
        _halve(search, problem)
    else:
        try:
            _play_round(search, problem)
        except Stop:  # the deal was impossible, or a playout went wrong
            workspace.effort += 10 * FAULT_EFFORT
        problem.playouts += search.count
    return True


def _play_round(search: Halving, problem: Problem) -> None:
    seed, left = hashed(problem.seed, problem.playouts), search.arms[: search.count]
    deal(problem, search.rounds, seed)
    saved, mean = put_aside(problem.room), 0.0
    for place, arm in enumerate(left):
        if place > 1 and not search.rounds and workspace.effort > _OVERDRAFT * problem.most_effort:
            left, search.count = left[:place], place  # The likeliest moves have come first.
            break
        enter(problem, saved)
        env.advance(problem.seat, arm.move)
        _play_out(search, problem, seed)
        if table.over:
            env.final_rewards(problem.rewards)
            arm.latest = problem.rewards[team_of(problem.seat)]
        else:
            arm.latest = state_value(problem.policy, problem.seat)
    for arm in left:
        mean += arm.latest / len(left)
    for arm in left:
        arm.total += arm.latest - mean
        search.squares += (arm.latest - mean) * (arm.latest - mean)
    search.rounds += 1
    search.degrees_of_freedom += len(left) - 1
    problem.finished += len(left)


def _play_out(search: Halving, problem: Problem, seed: int) -> None:
    horizon = _HORIZON if _is_long(problem) else _LONGEST_PLAYOUT
    for seat in range(rules.players):
        search.moves_made[seat] = 0
    # A playout that has taken half the budget stops at the seat's next choice, if that comes soon.
    enough = env.playout_limit(problem.most_effort)
    due, most_effort = workspace.effort + enough // 2, workspace.effort + enough
    for moves in range(_LONGEST_PLAYOUT):
        if table.over or workspace.effort > most_effort:
            break
        seat = table.to_move
        search.moves_made[seat] += 1
        bits = mixed(hashed(seed, search.moves_made[seat] * PLAYERS + seat))
        if in_race():
            env.react_in_rollout(seat, bits)
        elif move_count(seat) == 1:
            env.advance(seat, 0)
        elif seat == problem.seat and (moves >= horizon or workspace.effort > due):
            break
        elif _is_surprising(search, problem, seat, bits):
            env.advance(seat, below(bits, move_count(seat)))
        else:
            probs = move_probabilities(problem.policy, seat)
            drop_unlikely(problem.policy, probs)
            env.advance(seat, sample_move(probs, bits))


def _is_surprising(search: Halving, problem: Problem, seat: int, bits: int) -> bool:
    is_first = team_of(seat) != team_of(problem.seat) and search.moves_made[seat] == 1
    return is_first and _is_long(problem) and below(mixed(bits), 100) < _SURPRISE_PERCENT


def _halve(search: Halving, problem: Problem) -> None:
    """Keeps the better half of the arms. The noisier the playouts, the more the prior counts."""
    left, rounds = search.arms[: search.count], max(1, search.rounds)
    error = sqrt(search.squares / max(1, search.degrees_of_freedom) / rounds) + 0.002
    weight = _TRUST * error + _VARIETY * search.varies
    for arm in left:
        arm.latest = arm.total / rounds + weight * arm.prior
    search.count, search.halved = (len(left) + 1) // 2, search.halved + 1
    for place, one in enumerate(left):
        for other in left[place + 1 :]:
            if other.latest > one.latest:
                one.move, other.move = other.move, one.move
                one.prior, other.prior = other.prior, one.prior
                one.latest, other.latest = other.latest, one.latest
                one.total, other.total = other.total, one.total
        problem.merits[one.move] = 100.0 - place
