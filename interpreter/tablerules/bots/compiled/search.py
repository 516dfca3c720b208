"""Searches for one move: for a sure win, then by a tree or by halving, and last for a blunder."""

from tablerules.bots.compiled import environment as env
from tablerules.bots.compiled.halving import Halving, begin_halving, go_on_halving
from tablerules.bots.compiled.policy import must_vary
from tablerules.bots.compiled.roots import EFFORT_PER_CALL, Problem, enter_root, put_aside
from tablerules.bots.compiled.tactics import best_safe_move, sure_win
from tablerules.bots.compiled.tree import Tree, begin_tree, grow, rank_moves
from tablerules.bots.compiled.workspace import FAULT_EFFORT, workspace
from tablerules.diagnostics.limits import MOVES_PER_DECISION
from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.chance import below, mixed
from tablerules.fast.runtime.lists import copy_items
from tablerules.fast.runtime.machine import in_race, move_count
from tablerules.fast.runtime.rules import NOBODY, rules
from tablerules.fast.runtime.table import table
from tablerules.fast.subset import F32, Array, Stop, address_of, sqrt

_GAMES_MEASURED, _LONGEST_MEASURED = 16, 400


class Search(Problem):
    tree: Tree
    halving: Halving
    has_tree: bool
    counts: Items  # that the rules' code keeps up for a job, and which a search must not change
    counts_before: Items


def estimate_scale(search: Search) -> None:
    """Finds from random games what a usual margin is, for a policy that has no training."""
    workspace.policy, workspace.effort = search.policy, 0
    squares, games = 0.0, 0
    while games < _GAMES_MEASURED and workspace.effort < EFFORT_PER_CALL:
        games += 1
        try:
            env.reset(games)
            for moves in range(_LONGEST_MEASURED):
                if not table.over and workspace.effort < env.LONGEST_EFFORT:
                    seat, bits = table.to_move, mixed(games * _LONGEST_MEASURED + moves)
                    if in_race():
                        env.react_in_rollout(seat, bits)
                    else:
                        env.advance(seat, below(bits, move_count(seat)))
            workspace.is_scored = False
            lead = env.margin(workspace.scores, 0) if env.update_scores() else 0.0
            squares += lead * lead
        except Stop:
            workspace.effort += FAULT_EFFORT
    search.policy.scale = sqrt(max(1.0, squares / games))


def begin_search(search: Search) -> int:
    """Gives a move that needs no search, or NOBODY."""
    workspace.effort, search.playouts, search.finished = 0, 0, 0
    enter_root(search, 0)
    search.merits = Array[F32].at(
        address_of(search.merits), min(MOVES_PER_DECISION, move_count(search.seat))
    )
    for move in range(len(search.merits)):
        search.merits[move] = 0.0
    # A tree takes for granted that the others will know the move.
    is_open = (
        search.knows_all and not rules.asks_several and not must_vary(search.policy, search.seat)
    )
    search.has_tree = not rules.has_secrets or is_open or not search.policy.rows
    move = sure_win(search) if rules.endings else NOBODY
    if move == NOBODY:
        if rules.has_secrets and not search.has_tree:
            begin_halving(search.halving, search)
        else:
            begin_tree(search.tree, search)
    return move


def continue_search(search: Search) -> int:
    """Gives the move, or NOBODY if it is to be called again."""
    pause = workspace.effort + EFFORT_PER_CALL
    while _go_on(search):
        if workspace.effort > pause:
            return NOBODY
    if search.has_tree:
        rank_moves(search.tree, search)
    return best_safe_move(search)


def _go_on(search: Search) -> bool:
    if rules.has_secrets and not search.has_tree:
        return go_on_halving(search.halving, search)
    grow(search.tree, search)
    has_more = workspace.effort < search.most_effort and search.playouts < search.most_playouts
    return has_more and search.tree.top.proof is None


def search_in_place(search: Search, seat: int, bits: int) -> int:
    """Searches from the state in hand, which must have no secrets, and puts everything back."""
    search.roots, search.seat, search.seed, search.knows_all = search.roots[:1], seat, bits, True
    root, watcher, effort = search.roots[0], workspace.watcher.following, workspace.effort
    root.saved, workspace.watcher.following = put_aside(root.room), None
    copy_items(root.memory, workspace.memory)
    copy_items(search.counts_before, search.counts)
    move = begin_search(search)
    while move == NOBODY:
        move = continue_search(search)
    enter_root(search, 0)
    copy_items(search.counts, search.counts_before)
    workspace.watcher.following, workspace.effort = watcher, workspace.effort + effort
    return move
