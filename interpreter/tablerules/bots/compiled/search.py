"""Searches for one move by sequential halving, on determinizations of what the seat knows.

Each of the policy's likeliest moves is an arm. A round plays every arm out on one new deal with the
same random numbers, and after its share of the budget the worse half is dropped.
"""

from tablerules.bots.compiled import environment as env
from tablerules.bots.compiled.network import Policy, hashed
from tablerules.bots.compiled.policy import (
    drop_unlikely,
    move_probabilities,
    sample_move,
    state_value,
)
from tablerules.bots.compiled.solver import Solver, keep_best
from tablerules.bots.compiled.tree import Edge, Tree, back_up, explore
from tablerules.bots.compiled.workspace import ACTS, FAULT_EFFORT, Act, workspace
from tablerules.diagnostics.limits import PLAYERS
from tablerules.fast.runtime.arithmetic import log
from tablerules.fast.runtime.base import NO_ROOM, Items, stop
from tablerules.fast.runtime.chance import below, mixed
from tablerules.fast.runtime.lists import copy_items
from tablerules.fast.runtime.machine import in_race, move_count
from tablerules.fast.runtime.rules import rules
from tablerules.fast.runtime.samples import UnknownCard, sample
from tablerules.fast.runtime.sight import team_of
from tablerules.fast.runtime.states import Saved, restore, save, size_to_save
from tablerules.fast.runtime.table import table
from tablerules.fast.subset import (
    F32,
    I8,
    Array,
    Record,
    Stop,
    address_of,
    copy_bytes,
    fill_bytes,
    size_of,
    sqrt,
)

_MOST_ARMS = 8  # if the policy has an opinion
_UNLIKELY = 0.004  # of the likeliest move's probability
# Self-play settles on habits that other players do not share. So in a long game, whose playouts are
# short and sure enough to tell, no move counts as less likely than this share of the likeliest, and
# a rival's first answer is often any move.
_LEAST_LIKELY, _SURPRISE_PERCENT = 0.1, 60
_SURE = 0.99  # a move with this probability is only checked briefly
_TRUST = 0.5  # standard errors that a move must gain for each factor of e that it is less likely
_SHORT_GAME = 80  # moves; such a game is played out
_HORIZON = 10  # moves; after so many in a longer game, the critic judges the seat's next choice
_LONGEST_PLAYOUT = 400
_LEAST_PLAYOUT = 4_000_000  # of effort, that a playout may take however small the budget is
_EFFORT_PER_CALL = 200_000_000  # after which Ctrl-C can be heard
_GAMES_MEASURED = 16
_OVERDRAFT = 2  # Where playouts are costly, the first round may take so many times the budget.


class Root(Record):
    """A determinization at the decision. Each round deals its unknown cards anew."""

    saved: Saved
    room: Array[I8]  # for that state
    unknown: Array[UnknownCard]
    hints: Items  # by the tokens of that state


class Arm(Record):
    move: int
    prior: float  # the logarithm of its probability
    latest: float
    total: float  # of how far it was above the mean of each round


class Search(Record):
    policy: Policy
    seat: int
    seed: int
    most_effort: int
    most_playouts: int
    knows_all: bool  # nothing is hidden from the seat
    roots: Array[Root]
    acts: Array[Act]  # as they really were
    room: Array[I8]  # for a sample
    solver: Solver
    tree: Tree
    probs: Array[F32]
    rewards: Array[F32]
    moves_made: Items  # by each seat in this playout

    arms: Array[Arm]
    count: int  # of those that are left
    halvings: int  # in all
    halved: int
    rounds: int
    playouts: int
    squares: float  # of the differences from the rounds' means
    degrees_of_freedom: int  # how many of these are independent


def enter(search: Search, saved: Saved) -> None:
    """Restores a state of the present round's root, with the seat's memory."""
    restore(saved)
    copy_items(workspace.hints, search.roots[search.rounds % len(search.roots)].hints)
    copy_bytes(address_of(workspace.acts), address_of(search.acts), ACTS * size_of(Act))
    workspace.is_scored, workspace.policy = False, search.policy
    workspace.effort += saved.size // 16


def estimate_scale(search: Search) -> None:
    """Finds from random games what a usual margin is, for a policy that has no training."""
    workspace.policy, workspace.effort, search.most_effort = search.policy, 0, env.LONGEST_EFFORT
    squares, games = 0.0, 0
    while games < _GAMES_MEASURED and workspace.effort < _EFFORT_PER_CALL:
        games += 1
        try:
            env.reset(games)
            search.tree.path = 0
            _play_out(search, games)
            lead = env.margin(workspace.scores, 0) if env.update_scores() else 0.0
            squares += lead * lead
        except Stop:
            workspace.effort += FAULT_EFFORT
    search.policy.scale = sqrt(max(1.0, squares / games))


def begin_search(search: Search) -> None:
    workspace.effort = 0
    enter(search, search.roots[0].saved)
    probs = search.probs[: move_count(search.seat)]
    for move, prob in enumerate(_probs(search, search.seat)):
        probs[move] = prob
    if search.knows_all and rules.players == 2 and env.sides() == 2:
        search.solver.seat = search.seat
        keep_best(search.solver, search.roots[0].saved, probs)
        workspace.effort = 0
    if _has_tree(search):
        edges = search.tree.edges
        fill_bytes(address_of(edges), 0, len(edges) * size_of(Edge))
    _choose_arms(search, probs)
    search.halvings, search.halved, search.rounds, search.playouts = 0, 0, 0, 0
    search.squares, search.degrees_of_freedom = 0.0, 0
    while 1 << search.halvings < search.count:
        search.halvings += 1


def _choose_arms(search: Search, probs: Array[F32]) -> None:
    """Takes the likeliest moves. Among equal ones it starts at a random place."""
    most = search.most_playouts // 2
    most = min(most, _MOST_ARMS) if search.policy.rows else most
    search.count, first, best = 0, below(mixed(search.seed), len(probs)), 0.0
    while search.count < min(max(2, most), len(probs)):
        found = first
        for step in range(len(probs)):
            move = (first + step) % len(probs)
            found = move if probs[move] > probs[found] else found
        best = max(best, probs[found])
        least = _UNLIKELY * best if search.count > 1 and not _is_long(search) else 0.0
        if search.count and not probs[found] > least:
            break
        arm = search.arms[search.count]
        arm.move, arm.total = found, 0.0
        arm.prior = log(max(probs[found], _LEAST_LIKELY * best if _is_long(search) else 0.0))
        probs[found], search.count = 0.0, search.count + 1
    if best > _SURE:
        search.most_effort //= 4


def _is_long(search: Search) -> bool:
    return search.policy.length > _SHORT_GAME


def _has_tree(search: Search) -> bool:
    """Says whether playouts grow a tree. With secrets, a trained policy knows more than it."""
    return search.knows_all or not search.policy.rows


def continue_search(search: Search) -> int:
    """Gives the move, or -1 if it is to be called again."""
    pause = workspace.effort + _EFFORT_PER_CALL
    while search.count > 1:
        if workspace.effort > pause:
            return -1
        share = (search.halved + 1) / search.halvings
        if (
            workspace.effort >= share * search.most_effort
            or search.playouts + search.count > share * search.most_playouts
        ) and search.playouts:
            _halve(search)
        else:
            try:
                _play_round(search)
            except Stop:  # the deal was impossible, or a playout went wrong
                workspace.effort += 10 * FAULT_EFFORT
            search.playouts += search.count
    return search.arms[0].move


def _play_round(search: Search) -> None:
    seed, left = hashed(search.seed, search.playouts), search.arms[: search.count]
    root = search.roots[search.rounds % len(search.roots)]
    enter(search, root.saved)
    moves = move_count(search.seat)
    sample(search.seat, root.unknown, seed)
    workspace.effort += 1000 + 40 * len(root.unknown)
    if size_to_save() > len(search.room) or move_count(search.seat) != moves:
        stop(NO_ROOM)
    saved, mean, tree = save(address_of(search.room)), 0.0, search.tree
    for place, arm in enumerate(left):
        if place > 1 and not search.rounds and workspace.effort > _OVERDRAFT * search.most_effort:
            left, search.count = left[:place], place  # The likeliest moves have come first.
            break
        enter(search, saved)
        env.advance(search.seat, arm.move)
        tree.count, tree.path = 0, hashed(search.seed, arm.move) if _has_tree(search) else 0
        _play_out(search, seed)
        _evaluate(search)
        back_up(tree, search.rewards)
        arm.latest = search.rewards[team_of(search.seat)]
    for arm in left:
        mean += arm.latest / len(left)
    for arm in left:
        arm.total += arm.latest - mean
        search.squares += (arm.latest - mean) * (arm.latest - mean)
    search.rounds += 1
    search.degrees_of_freedom += len(left) - 1


def _probs(search: Search, seat: int) -> Array[F32]:
    if search.policy.rows:
        return move_probabilities(search.policy, seat)
    probs = workspace.probs[: move_count(seat)]
    for move in range(len(probs)):
        probs[move] = 1.0 / len(probs)
    return probs


def _play_out(search: Search, seed: int) -> None:
    tree = search.tree
    horizon = _HORIZON if _is_long(search) else _LONGEST_PLAYOUT
    for seat in range(rules.players):
        search.moves_made[seat] = 0
    # A playout that has taken half the budget stops at the seat's next choice, if that comes soon.
    enough = min(env.LONGEST_EFFORT, max(_LEAST_PLAYOUT, search.most_effort))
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
        elif seat == search.seat and (moves >= horizon or workspace.effort > due):
            break
        elif not tree.path and _is_surprising(search, seat, bits):
            env.advance(seat, below(bits, move_count(seat)))
        else:
            probs = _probs(search, seat)
            if tree.path:
                env.advance(seat, explore(tree, seat, probs, sample_move(probs, bits)))
            else:
                drop_unlikely(probs)
                env.advance(seat, sample_move(probs, bits))


def _is_surprising(search: Search, seat: int, bits: int) -> bool:
    is_first = team_of(seat) != team_of(search.seat) and search.moves_made[seat] == 1
    return is_first and _is_long(search) and below(mixed(bits), 100) < _SURPRISE_PERCENT


def _evaluate(search: Search) -> None:
    rewards, seat = search.rewards, search.seat
    if table.over:
        env.final_rewards(rewards)
    else:
        own = state_value(search.policy, seat) if search.policy.rows else env.standing(seat)
        for side in range(env.sides()):
            rewards[side] = own if side == team_of(seat) else -own / (env.sides() - 1)


def _halve(search: Search) -> None:
    """Keeps the better half of the arms. The noisier the playouts, the more the prior counts."""
    left, rounds = search.arms[: search.count], max(1, search.rounds)
    error = sqrt(search.squares / max(1, search.degrees_of_freedom) / rounds) + 0.002
    for arm in left:
        arm.latest = arm.total / rounds + _TRUST * error * arm.prior
    search.count, search.halved = (len(left) + 1) // 2, search.halved + 1
    for place in range(search.count):
        one = left[place]
        for other in left[place + 1 :]:
            if other.latest > one.latest:
                one.move, other.move = other.move, one.move
                one.prior, other.prior = other.prior, one.prior
                one.latest, other.latest = other.latest, one.latest
                one.total, other.total = other.total, one.total
