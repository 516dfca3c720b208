"""Monte Carlo tree search, with a solver, all-moves-as-first values, and the policy as a prior.

Each playout starts from a new sample. Where chance or a secret lies on the way, an edge has a child
for each thing that it has led to, and nothing is proved.
"""

from tablerules.bots.compiled import environment as env
from tablerules.bots.compiled import feature_schema as o
from tablerules.bots.compiled.move_keys import move_key, offer_key
from tablerules.bots.compiled.network import hashed
from tablerules.bots.compiled.policy import move_probabilities, state_value
from tablerules.bots.compiled.roots import Problem, deal
from tablerules.bots.compiled.tactics import is_won_by, winning_move
from tablerules.bots.compiled.workspace import FAULT_EFFORT, workspace
from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.chance import GOLDEN, below, mixed
from tablerules.fast.runtime.machine import in_race, move_count
from tablerules.fast.runtime.rules import NOBODY, rules
from tablerules.fast.runtime.sight import team_of
from tablerules.fast.runtime.table import Group, card_at, draft_of, piles, table, values
from tablerules.fast.runtime.watchers import audience
from tablerules.fast.subset import (
    F32,
    I8,
    I32,
    Array,
    Record,
    Stop,
    address_of,
    fill_bytes,
    inline,
    select,
    shift_right,
    size_of,
    sqrt,
    wrapping_add,
)

MOVE_BITS = 13
DEEPEST = 100
_EXPLORATION = 1.3
_EQUIVALENCE = 200.0  # After so many visits, an edge's own mean counts as much as RAVE.
_CRITIC_SHARE = 0.3  # of a leaf's value, times the trust in the policy
_FAULT = 4.0  # of reward
_MOST_OUTCOMES = 24  # of one edge
_LONGEST_PLAYOUT = 400
_FEWEST_PLAYOUTS = 250  # If the budget would not pay for so many, the critic judges alone.
_PRIOR_DUE = 3  # A node gets its prior once its playouts have cost so many times as much.


class Proof(Record):
    """How the game ends with the best play."""

    winners: int
    rewards: Array[F32]


class Edge(Record):
    child: "Node | None"
    proof: Proof | None
    slot: I32  # of its move, in `Tree.played`
    prior: F32
    visits: I32
    total: F32  # of the rewards for the side that takes it
    rave_visits: I32  # the playouts in which that side made this move then or later
    rave_total: F32
    rave_share: F32  # in its value
    value: F32  # once it has any visits
    has_opinion: I32
    opinion: F32  # the critic's, where the edge always leads to the same


class Node(Record):
    signature: int
    sibling: "Node | None"
    seat: int
    is_checked: bool  # for a win in one
    has_prior: bool
    visits: int
    total: float
    edges: Array[Edge]


class Visit(Record):
    node: Node
    edge: Edge
    is_certain: bool  # no chance and no secret lay on the edge


class Tree(Record):
    room: Array[I8]
    used: int
    top: Edge  # leads to the root
    path: Array[Visit]
    depth: int
    played: Items  # for each move's slot, the latest playout that made it, and at which depth
    stamp: int
    bits: int
    # These are running means.
    playout_effort: int
    check_effort: int
    prior_effort: int


def _new(tree: Tree, size: int) -> int:
    address = address_of(tree.room) + tree.used
    fill_bytes(address, 0, size)
    tree.used += size + -size % 8
    return address


@inline
def _has_room(tree: Tree, moves: int) -> bool:
    return tree.used + moves * size_of(Edge) + 4096 < len(tree.room)


def begin_tree(tree: Tree, problem: Problem) -> None:
    tree.used, tree.bits = 0, problem.seed
    tree.playout_effort, tree.check_effort, tree.prior_effort = 0, 0, 0
    tree.top = Edge(_new(tree, size_of(Edge)))


@inline
def _bits(tree: Tree) -> int:
    tree.bits = wrapping_add(tree.bits, GOLDEN)
    return mixed(tree.bits)


@inline
def _slot(seat: int, group: Group, number: int) -> int:
    return shift_right(hashed(move_key(group, number), team_of(seat)), 64 - MOVE_BITS)


def _signature() -> int:
    """Tells apart the decisions to which chance or a secret may lead."""
    found = offer_key(table.to_move)
    if not rules.has_secrets:
        for variable in workspace.schema.variables:
            if o.OPAQUE < variable.encoding.what < o.CARD:
                for owner in range(rules.players if variable.per == o.PER_SEAT else 1):
                    found = hashed(found, values()[variable.first + owner])
        for cards in piles():
            found = hashed(found, card_at(cards[len(cards) - 1]).look if cards else 0)
        workspace.effort += 3 * len(piles())
    workspace.effort += 8 * move_count(table.to_move)
    return found


def _expand(tree: Tree, edge: Edge, signature: int) -> Node:
    seat, place = table.to_move, 0
    node, count = Node(_new(tree, size_of(Node))), move_count(seat)
    node.signature, node.sibling, node.seat, edge.child = signature, edge.child, seat, node
    node.edges = Array[Edge].at(_new(tree, count * size_of(Edge)), count)
    for group in draft_of(seat).groups:
        for number in range(len(group.items)):
            edge = node.edges[place]
            edge.slot, edge.prior, edge.rave_share = _slot(seat, group, number), 1.0 / count, 1.0
            place += 1
    workspace.effort += 10 * count
    return node


@inline
def _is_due(tree: Tree, problem: Problem, node: Node, effort: int) -> bool:
    """Says whether the node's playouts have cost enough for it to be worth this effort too."""
    is_first = not tree.depth or not _plays_out(tree, problem)
    return is_first or node.visits * tree.playout_effort >= effort


def _look_closer(tree: Tree, problem: Problem, node: Node) -> None:
    """Looks for a win in one, and asks the policy, as each becomes due."""
    policy, began = problem.policy, workspace.effort
    if not node.is_checked and _is_due(tree, problem, node, tree.check_effort):
        node.is_checked = True
        if problem.knows_all and rules.endings and table.asked == 1:
            watcher, audience.first = audience.first, None
            move = winning_move(problem.room, 0, began + problem.most_effort // 50)
            audience.first = watcher
            if move != NOBODY:
                node.edges[move].prior = 1e6  # It is tried next, which proves it.
                return
            tree.check_effort += (workspace.effort - began - tree.check_effort) // 4
    began = workspace.effort
    if node.is_checked and _is_due(tree, problem, node, _PRIOR_DUE * tree.prior_effort):
        node.has_prior = True
        if policy.rows and policy.trust > 0.0:
            for move, prob in enumerate(move_probabilities(policy, node.seat)):
                node.edges[move].prior += policy.trust * (prob - node.edges[move].prior)
            tree.prior_effort += (workspace.effort - began - tree.prior_effort) // 4


def _node_after(tree: Tree, problem: Problem, edge: Edge, is_certain: bool) -> Node | None:
    """Finds the node for the state in hand, or makes it once that is worth its cost."""
    node, signature, outcomes = edge.child, 0 if is_certain else _signature(), 0
    while node is not None:
        if node.signature == signature and len(node.edges) == move_count(table.to_move):
            return node
        node, outcomes = node.sibling, outcomes + 1
    is_due = edge.visits >= 2 * outcomes + 1 + _plays_out(tree, problem) or not tree.depth
    if is_due and outcomes < _MOST_OUTCOMES and _has_room(tree, move_count(table.to_move)):
        return _expand(tree, edge, signature)
    return None


def _select(tree: Tree, node: Node) -> int:
    """Takes the move of the highest merit by the PUCT rule. Among equal ones, chance decides."""
    edges, best, best_merit = node.edges, 0, -1e30
    usual, width = node.total / max(1, node.visits), _EXPLORATION * sqrt(1.0 + node.visits)
    first = below(_bits(tree), len(edges))
    for move, edge in enumerate(edges):
        merit, proof = edge.value if edge.rave_visits else usual, edge.proof
        merit += width * edge.prior / (1 + edge.visits) + (1e-6 if move >= first else 0.0)
        if proof is not None:
            merit = proof.rewards[team_of(node.seat)] - 1e3 * _is_lost(node.seat, proof)
        best, best_merit = select(merit > best_merit, move, best), max(merit, best_merit)
    workspace.effort += 20 + 3 * len(edges)
    return best


@inline
def _is_lost(seat: int, proof: Proof) -> bool:
    return proof.winners != 0 and not proof.winners >> seat & 1


def grow(tree: Tree, problem: Problem) -> None:
    """Goes down the tree once, judges the leaf, and tells the edges on the way."""
    tree.depth, tree.stamp = 0, tree.stamp + 1
    problem.playouts += 1
    watcher = audience.first
    try:
        deal(problem, problem.playouts, _bits(tree))
        _descend(tree, problem)
        _back_up(tree, problem.rewards)
        problem.finished += 1
    except Stop:
        workspace.effort += 10 * FAULT_EFFORT
        if tree.depth:  # A move that leads to faults is taken for a bad one.
            edge = tree.path[tree.depth - 1].edge
            edge.visits, edge.rave_visits = edge.visits + 1, edge.rave_visits + 1
            edge.total, edge.rave_total = edge.total - _FAULT, edge.rave_total - _FAULT
            edge.value = edge.total / edge.visits
    audience.first = watcher


def _descend(tree: Tree, problem: Problem) -> None:
    edge, is_certain, are_certain = tree.top, True, problem.knows_all
    while not table.over and tree.depth < DEEPEST:
        node = _node_after(tree, problem, edge, is_certain)
        if node is None:
            break
        if not node.has_prior:
            _look_closer(tree, problem, node)
        move, visit, draws = _select(tree, node), tree.path[tree.depth], table.draws
        edge, tree.depth = node.edges[move], tree.depth + 1
        edge.prior = min(1.0, edge.prior)
        visit.node, visit.edge, visit.is_certain = node, edge, True
        if edge.proof is not None:
            _take_rewards(problem, edge.proof)
            return
        is_certain = are_certain and table.asked == 1
        env.advance(node.seat, move)
        is_certain &= _pass_forced_moves(tree) and table.draws == draws
        # Equal signatures need not mean equal states, so nothing beyond chance is proved.
        visit.is_certain = are_certain = is_certain
    if table.over:
        env.final_rewards(problem.rewards)
        if is_certain and tree.depth and _has_room(tree, 0):
            _prove(tree, problem)
    else:
        _judge(tree, problem, edge, is_certain)


def _pass_forced_moves(tree: Tree) -> bool:
    """Says whether they were all certain, which no race is."""
    is_certain = True
    for _ in range(_LONGEST_PLAYOUT):
        if table.over:
            break
        if in_race():
            env.react_in_rollout(table.to_move, _bits(tree))
            is_certain = False
        elif move_count(table.to_move) == 1:
            env.advance(table.to_move, 0)
        else:
            break
    return is_certain


def _take_rewards(problem: Problem, proof: Proof) -> None:
    for side in range(env.sides()):
        problem.rewards[side] = proof.rewards[side]


def _prove(tree: Tree, problem: Problem) -> None:
    """Marks the last edge with the game's result, and each before it whose node is then settled."""
    proof: Proof | None = Proof(_new(tree, size_of(Proof)))
    assert proof is not None
    proof.winners = workspace.winners
    proof.rewards = Array[F32].at(_new(tree, 4 * env.sides()), env.sides())
    for side in range(env.sides()):
        proof.rewards[side] = problem.rewards[side]
    for depth in range(tree.depth - 1, -1, -1):
        tree.path[depth].edge.proof = proof
        proof = _settled(tree.path[depth].node)
        if proof is None:
            return
    tree.top.proof = proof


def _settled(node: Node) -> Proof | None:
    best: Proof | None = None
    side, is_open = team_of(node.seat), False
    for edge in node.edges:
        proof = edge.proof
        if proof is None:
            is_open = True
        elif rules.endings and is_won_by(node.seat, proof.winners):
            return proof
        elif best is None or proof.rewards[side] > best.rewards[side]:
            best = proof
    return None if is_open else best


@inline
def _plays_out(tree: Tree, problem: Problem) -> bool:
    is_cheap = _FEWEST_PLAYOUTS * tree.playout_effort < problem.most_effort
    return is_cheap or not problem.policy.rows or problem.policy.trust <= 0.0


def _judge(tree: Tree, problem: Problem, edge: Edge, is_certain: bool) -> None:
    """Fills in the rewards from the critic, from a random playout, or from both."""
    policy, seat = problem.policy, table.to_move
    share = _CRITIC_SHARE * policy.trust if policy.rows else 0.0
    share = share if _plays_out(tree, problem) else 1.0
    if share > 0.0 and not (is_certain and edge.has_opinion):
        edge.opinion, edge.has_opinion = state_value(policy, seat), 1
    if share < 1.0:
        _play_out(tree, problem)
        env.rewards_so_far(problem.rewards)
    for side in range(env.sides()):
        opinion = edge.opinion if side == team_of(seat) else -edge.opinion / (env.sides() - 1)
        played = problem.rewards[side] if share < 1.0 else 0.0
        problem.rewards[side] = played + share * (opinion - played)


def _play_out(tree: Tree, problem: Problem) -> None:
    began, audience.first = workspace.effort, None
    most_effort = began + env.playout_limit(problem.most_effort)
    for _ in range(_LONGEST_PLAYOUT):
        if table.over or workspace.effort > most_effort:
            break
        seat, bits = table.to_move, _bits(tree)
        if in_race():
            env.react_in_rollout(seat, bits)
        else:
            move = below(bits, move_count(seat))
            _note_played(tree, seat, move)
            env.advance_unwatched(seat, move)
    workspace.is_scored = False
    mean = tree.playout_effort
    tree.playout_effort += (workspace.effort - began - mean) // (4 if mean else 1)


@inline
def _note_played(tree: Tree, seat: int, move: int) -> None:
    for group in draft_of(seat).groups:
        if 0 <= move < len(group.items):
            tree.played[_slot(seat, group, move)] = tree.stamp
        move -= len(group.items)


def _back_up(tree: Tree, rewards: Array[F32]) -> None:
    for depth in range(tree.depth - 1, -1, -1):
        node, taken = tree.path[depth].node, tree.path[depth].edge
        reward, tree.played[taken.slot] = rewards[team_of(node.seat)], tree.stamp
        node.visits, node.total = node.visits + 1, node.total + reward
        taken.visits, taken.total = taken.visits + 1, taken.total + reward
        taken.rave_share = sqrt(_EQUIVALENCE / (3.0 * taken.visits + _EQUIVALENCE))
        usual = node.total / node.visits
        for edge in node.edges:
            if tree.played[edge.slot] == tree.stamp:
                edge.rave_visits, edge.rave_total = edge.rave_visits + 1, edge.rave_total + reward
                rave = (edge.rave_total + 2.0 * usual) / (edge.rave_visits + 2)
                own = edge.total / max(1, edge.visits)
                edge.value = own + edge.rave_share * (rave - own)
        workspace.effort += 20 + 5 * len(node.edges)


def rank_moves(tree: Tree, problem: Problem) -> None:
    """Gives each move its visits as its merit. What is proved counts for more."""
    node = tree.top.child
    if node is None:
        return
    for move, edge in enumerate(node.edges):
        merit, proof = (
            edge.visits + 0.1 * edge.total / max(1, edge.visits) + 0.1 * min(1.0, edge.prior),
            edge.proof,
        )
        if proof is not None:
            if proof == tree.top.proof:
                merit = 1e9
            elif _is_lost(node.seat, proof):
                merit -= 1e7
        problem.merits[move] = merit
