"""Thinks one decision through, on samples of what the seat knows.

The likeliest moves are played out by the policy, on the same samples and with the same luck, and
the worse half is dropped until one is left.
"""

from tablerules.bots.compiled.memory import attach_memory, clear_memory
from tablerules.bots.compiled.network import Policy, joined
from tablerules.bots.compiled.policy import (
    drop_unlikely,
    move_probabilities,
    sample_move,
    state_value,
)
from tablerules.bots.compiled.rewards import margin, reward, sides, standing, update_scores
from tablerules.bots.compiled.rollouts import LONGEST_EFFORT, advance, react_somehow
from tablerules.bots.compiled.solver import Solver, keep_best
from tablerules.bots.compiled.tree import Branch, Tree, back_up, explore
from tablerules.bots.compiled.value_features import FAULT_EFFORT
from tablerules.bots.compiled.workspace import Act, workspace
from tablerules.diagnostics.limits import PLAYERS
from tablerules.fast.runtime.base import FAULT, NO_ROOM, Items, stop
from tablerules.fast.runtime.chance import below, mixed, use_quick_chance
from tablerules.fast.runtime.floats import log
from tablerules.fast.runtime.lists import copy_items
from tablerules.fast.runtime.machine import begin, in_race, lay_out, move_count
from tablerules.fast.runtime.rules import rules
from tablerules.fast.runtime.samples import Doubt, sample
from tablerules.fast.runtime.scores import verdict
from tablerules.fast.runtime.sight import team_of
from tablerules.fast.runtime.states import Saved, restore, save, size_to_save
from tablerules.fast.runtime.table import table
from tablerules.fast.runtime.watchers import audience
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

_MOST_CANDIDATES = 8  # if the policy has an opinion
_UNLIKELY = 0.004  # of the likeliest move's chance
# Self-play settles on habits that other players do not share. So in a long game, whose playouts are
# short and sure enough to tell, no move counts as less likely than this share of the likeliest, and
# a rival's first answer is often any move.
_LEAST_LIKELY, _SURPRISE_PERCENT = 0.1, 60
_SURE = 0.99  # a move with this chance is only checked briefly
_TRUST = 0.5  # standard errors that a move must gain for each factor of e that it is less likely
_SHORT_GAME = 80  # moves; such a game is played out
_HORIZON = 10  # moves; after so many in a longer game, the critic judges the seat's next choice
_LONGEST_PLAYOUT = 400
_EFFORT_PER_CALL = 200_000_000  # after which Ctrl-C can be heard
_GAMES_MEASURED = 16


class World(Record):
    saved: Saved
    doubts: Array[Doubt]


class Candidate(Record):
    move: int
    prior: float  # the logarithm of its chance
    latest: float
    total: float  # of how far it was above the mean of each round


class Search(Record):
    policy: Policy
    seat: int
    seed: int
    most_effort: int
    most_playouts: int
    is_open: bool  # the seat has no doubts
    worlds: Array[World]
    acts: Array[Act]  # as they really were
    hints: Items  # the same, for each world
    room: Array[I8]  # for a sample
    solver: Solver
    tree: Tree
    chances: Array[F32]
    rewards: Array[F32]
    steps: Items  # of each seat in this playout

    candidates: Array[Candidate]
    count: int  # of those that are left
    halvings: int  # in all
    halved: int
    rounds: int
    playouts: int
    squares: float  # of the differences from the rounds' means
    freedom: int  # how many of these are independent


def enter(search: Search, saved: Saved) -> None:
    """The state is of the present round's world."""
    restore(saved)
    size = len(workspace.hints)
    copy_items(workspace.hints, search.hints[search.rounds % len(search.worlds) * size :][:size])
    copy_bytes(
        address_of(workspace.acts), address_of(search.acts), len(workspace.acts) * size_of(Act)
    )
    workspace.is_scored, workspace.policy = False, search.policy
    workspace.effort += saved.size // 16


def prepare(search: Search) -> None:
    """Once for an engine. An untrained policy learns what a usual margin is, from random games."""
    audience.first, workspace.policy, workspace.effort = None, search.policy, 0
    attach_memory()
    squares, games = 0.0, 0
    while (
        not search.policy.rows and games < _GAMES_MEASURED and workspace.effort < _EFFORT_PER_CALL
    ):
        games += 1
        try:
            lay_out(0)
            use_quick_chance(games)
            begin()
            clear_memory()
            search.tree.path = 0
            _play_out(search, games)
            lead = margin(workspace.scores, 0) if update_scores() else 0.0
            squares += lead * lead
        except Stop:
            workspace.effort += FAULT_EFFORT
    if games:
        search.policy.scale = sqrt(max(1.0, squares / games))


def begin_search(search: Search) -> None:
    workspace.effort = 0
    enter(search, search.worlds[0].saved)
    chances = search.chances[: move_count(search.seat)]
    for move, chance in enumerate(_chances(search, search.seat)):
        chances[move] = chance
    if search.is_open and rules.players == 2 and sides() == 2:
        search.solver.seat = search.seat
        keep_best(search.solver, search.worlds[0].saved, chances)
        workspace.effort = 0
    if _has_tree(search):
        branches = search.tree.branches
        fill_bytes(address_of(branches), 0, len(branches) * size_of(Branch))
    most = search.most_playouts // 2
    most = min(most, _MOST_CANDIDATES) if search.policy.rows else most
    search.count, first, best = 0, below(mixed(search.seed), len(chances)), 0.0
    while search.count < min(max(2, most), len(chances)):
        found = first
        for step in range(len(chances)):
            move = (first + step) % len(chances)
            found = move if chances[move] > chances[found] else found
        best = max(best, chances[found])
        least = _UNLIKELY * best if search.count > 1 and not _is_long(search) else 0.0
        if search.count and not chances[found] > least:
            break
        candidate = search.candidates[search.count]
        candidate.move, candidate.total = found, 0.0
        candidate.prior = log(max(chances[found], _LEAST_LIKELY * best * _is_long(search)))
        chances[found], search.count = 0.0, search.count + 1
    search.most_effort //= 4 if best > _SURE else 1
    search.halvings, search.halved, search.rounds, search.playouts = 0, 0, 0, 0
    search.squares, search.freedom = 0.0, 0
    while 1 << search.halvings < search.count:
        search.halvings += 1


def _is_long(search: Search) -> bool:
    return search.policy.length > _SHORT_GAME


def _has_tree(search: Search) -> bool:
    """With secrets, a policy knows more of a seat's reasons than a tree of moves does."""
    return search.is_open or not search.policy.rows


def go_on(search: Search) -> int:
    """The move, or -1 if it is to be called again."""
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
            except Stop:  # the deal was impossible, or an imagined game went wrong
                workspace.effort += 10 * FAULT_EFFORT
            search.playouts += search.count
    return search.candidates[0].move


def _play_round(search: Search) -> None:
    seed, left = joined(search.seed, search.playouts), search.candidates[: search.count]
    world = search.worlds[search.rounds % len(search.worlds)]
    enter(search, world.saved)
    moves = move_count(search.seat)
    sample(search.seat, world.doubts, seed)
    workspace.effort += 1000 + 40 * len(world.doubts)
    if size_to_save() > len(search.room) or move_count(search.seat) != moves:
        stop(NO_ROOM)
    saved, mean, tree = save(address_of(search.room)), 0.0, search.tree
    for candidate in left:
        enter(search, saved)
        advance(search.seat, candidate.move)
        tree.count, tree.path = 0, joined(search.seed, candidate.move) if _has_tree(search) else 0
        _play_out(search, seed)
        _judge(search)
        back_up(tree, search.rewards)
        candidate.latest = search.rewards[team_of(search.seat)]
        mean += candidate.latest / len(left)
    for candidate in left:
        candidate.total += candidate.latest - mean
        search.squares += (candidate.latest - mean) * (candidate.latest - mean)
    search.rounds, search.freedom = search.rounds + 1, search.freedom + len(left) - 1


def _chances(search: Search, seat: int) -> Array[F32]:
    if search.policy.rows:
        return move_probabilities(search.policy, seat)
    chances = workspace.chances[: move_count(seat)]
    for move in range(len(chances)):
        chances[move] = 1.0 / len(chances)
    return chances


def _play_out(search: Search, seed: int) -> None:
    tree = search.tree
    horizon = _HORIZON if _is_long(search) else _LONGEST_PLAYOUT
    for seat in range(rules.players):
        search.steps[seat] = 0
    most_effort = workspace.effort + LONGEST_EFFORT
    for moves in range(_LONGEST_PLAYOUT):
        if table.over or workspace.effort > most_effort:
            break
        seat = table.to_move
        search.steps[seat] += 1
        bits = mixed(joined(seed, search.steps[seat] * PLAYERS + seat))
        if in_race():
            react_somehow(seat, bits)
        elif move_count(seat) == 1:
            advance(seat, 0)
        elif moves >= horizon and seat == search.seat:
            break
        elif not tree.path and _is_surprising(search, seat, bits):
            advance(seat, below(bits, move_count(seat)))
        else:
            chances = _chances(search, seat)
            if tree.path:
                advance(seat, explore(tree, seat, chances, sample_move(chances, bits)))
            else:
                drop_unlikely(chances)
                advance(seat, sample_move(chances, bits))


def _is_surprising(search: Search, seat: int, bits: int) -> bool:
    is_first = team_of(seat) != team_of(search.seat) and search.steps[seat] == 1
    return is_first and _is_long(search) and below(mixed(bits), 100) < _SURPRISE_PERCENT


def _judge(search: Search) -> None:
    rewards, seat = search.rewards, search.seat
    if table.over:
        if not update_scores():
            stop(FAULT)
        result = verdict(workspace.scores)
        for side in range(sides()):
            rewards[side] = reward(result, side)
    else:
        own = state_value(search.policy, seat) if search.policy.rows else standing(seat)
        for side in range(sides()):
            rewards[side] = own if side == team_of(seat) else -own / (sides() - 1)


def _halve(search: Search) -> None:
    """The noisier the playouts are, the more the policy's own opinion counts."""
    left, rounds = search.candidates[: search.count], max(1, search.rounds)
    error = sqrt(search.squares / max(1, search.freedom) / rounds) + 0.002
    for candidate in left:
        candidate.latest = candidate.total / rounds + _TRUST * error * candidate.prior
    search.count, search.halved = (len(left) + 1) // 2, search.halved + 1
    for place in range(search.count):
        one = left[place]
        for other in left[place + 1 :]:
            if other.latest > one.latest:
                one.move, other.move = other.move, one.move
                one.prior, other.prior = other.prior, one.prior
                one.latest, other.latest = other.latest, one.latest
                one.total, other.total = other.total, one.total
