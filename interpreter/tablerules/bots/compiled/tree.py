"""The statistics of an open-loop tree search: an edge is known by the moves that led to it."""

from tablerules.bots.compiled.network import hashed
from tablerules.fast.runtime.base import NONE, card_of, index_of
from tablerules.fast.runtime.rules import CARD, FACE, MIXED
from tablerules.fast.runtime.sight import team_of
from tablerules.fast.runtime.table import Group, card_at, draft_of, zone_of
from tablerules.fast.subset import F32, Array, Record, inline, shift_right, sqrt

EDGE_BITS = 15
_EXPLORATION = 2.0


class Edge(Record):
    key: int
    visits: int
    total: float  # of the rewards for the side that took it


class Visit(Record):
    edge: Edge
    side: int


class Tree(Record):
    edges: Array[Edge]  # a new one pushes out the one in its place
    visits: Array[Visit]  # of this playout
    count: int
    path: int  # the key of the latest edge, or 0 once the playout has left the tree


@inline
def _edge(tree: Tree, key: int) -> Edge:
    return tree.edges[shift_right(key, 64 - EDGE_BITS)]


def _move_key(group: Group, number: int) -> int:
    """Gives a move's key. A card in a hand goes by its kind, as tokens differ between samples."""
    stage, item = group.stage, group.items[number]
    if item == NONE:
        return hashed(stage, NONE)
    if stage.item_shape is not None:
        item = number
    elif stage.picks in (CARD, MIXED) and item >= 0 and not zone_of(item).ordered:
        item = -1 - card_at(item).kind
    elif stage.picks == FACE:
        item = hashed(card_at(card_of(item)).kind, index_of(item))
    return hashed(stage, item)


def explore(tree: Tree, seat: int, probs: Array[F32], move: int) -> int:
    """Selects a move by the PUCT rule, or the given one where nothing was tried yet."""
    groups, visits, total = draft_of(seat).groups, 0, 0.0
    for group in groups:
        for number in range(len(group.items)):
            key = hashed(tree.path, _move_key(group, number))
            if _edge(tree, key).key == key:
                visits, total = visits + _edge(tree, key).visits, total + _edge(tree, key).total
    best, best_key, best_merit, place = move, 0, -1e30, 0
    for group in groups:
        for number in range(len(group.items)):
            key = hashed(tree.path, _move_key(group, number))
            tries = _edge(tree, key).visits if _edge(tree, key).key == key else 0
            merit = _edge(tree, key).total / tries if tries else total / max(1, visits)
            merit += _EXPLORATION * probs[place] * sqrt(float(visits)) / (1 + tries)
            if merit > best_merit or (merit == best_merit and place == move):
                best, best_key, best_merit = place, key, merit
            place += 1
    edge = _edge(tree, best_key)
    tree.visits[tree.count].edge, tree.visits[tree.count].side = edge, team_of(seat)
    tree.count += 1
    tree.path = best_key if edge.key == best_key and tree.count < len(tree.visits) else 0
    if edge.key != best_key:
        edge.key, edge.visits, edge.total = best_key, 0, 0.0
    return best


def back_up(tree: Tree, rewards: Array[F32]) -> None:
    """Adds each side's reward to the edges that it took in this playout."""
    for visit in tree.visits[: tree.count]:
        visit.edge.visits += 1
        visit.edge.total += rewards[visit.side]
