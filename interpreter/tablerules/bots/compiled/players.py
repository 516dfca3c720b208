"""The bots that need no sample: they move by a policy, by a ruleset's strategy, or by both."""

from tablerules.bots.compiled.lapses import bar_failed_moves, fade_memory, restore_memory
from tablerules.bots.compiled.network import Policy
from tablerules.bots.compiled.policy import drop_unlikely, move_probabilities, sample_move
from tablerules.bots.compiled.search import Search, search_in_place
from tablerules.bots.compiled.strategies import Strategy, allowed_moves
from tablerules.bots.compiled.workspace import workspace
from tablerules.fast.runtime.arithmetic import exp, log
from tablerules.fast.runtime.machine import move_count
from tablerules.fast.runtime.rules import rules
from tablerules.fast.subset import F32, Array, Record

_PATIENCE, _LEAST_PATIENCE = 2.0, 100  # in usual games, and in moves


class Player(Record):
    policy: Policy | None  # without one, all moves are alike to it
    strategy: Strategy | None
    search: Search | None  # It searches with this effort, in a game without secrets.
    effort: int
    span: int  # It forgets a hidden card after so many moves, or never if this is 0.
    speed_ms: int  # This and the next are its `Reflex`.
    slip: float
    temperature: float  # Above 1, it makes moves that it thinks worse, the more the nearer.


def overdue_by(moves_made: int, usual_length: float) -> float:
    """Gives the share by which a seat's moves exceed its patience. Until then it is at most 0."""
    return moves_made / (_PATIENCE * usual_length + _LEAST_PATIENCE) - 1.0


def choose(player: Player, seat: int, bits: int, moves_made: int) -> int:
    """Gives the number of a move, by 64 random bits. `moves_made` counts the seat's own."""
    return sample_move(move_weights(player, seat, bits, moves_made), bits)


def move_weights(player: Player, seat: int, bits: int, moves_made: int) -> Array[F32]:
    """Gives weights that are in proportion to the probabilities of the player's moves."""
    policy, overdue = player.policy, 0.0
    if policy is None:
        probs = workspace.probs[: move_count(seat)]
        for number in range(len(probs)):
            probs[number] = 1.0
    else:
        overdue = overdue_by(moves_made, policy.length)
        if not rules.has_secrets and player.search is not None and overdue <= 0.0:
            return _searched(player, player.search, policy, seat, bits)
        probs = _opinion(player, policy, seat)
    if player.strategy is not None:
        for number, is_allowed in enumerate(allowed_moves(player.strategy, seat)):
            probs[number] *= is_allowed
    elif overdue > 0.0:  # bots that all wait for each other would never end the game
        for number in range(len(probs)):
            probs[number] += overdue / len(probs)
        return probs
    if policy is not None and player.temperature <= 1.0:
        drop_unlikely(policy, probs)
    return probs


def _searched(player: Player, search: Search, policy: Policy, seat: int, bits: int) -> Array[F32]:
    search.policy, search.most_effort, search.most_playouts = policy, player.effort, 2**60
    move = search_in_place(search, seat, bits)
    probs = workspace.probs[: move_count(seat)]
    for number in range(len(probs)):
        probs[number] = float(number == move)
    return probs


def _opinion(player: Player, policy: Policy, seat: int) -> Array[F32]:
    if not player.span:
        return move_probabilities(policy, seat)
    faded = fade_memory(seat, player.span)
    probs = move_probabilities(policy, seat)
    if player.temperature > 1.0:
        for number, prob in enumerate(probs):
            probs[number] = exp(log(prob) / player.temperature)
    bar_failed_moves(seat, probs, player.span, player.temperature > 1.0)
    restore_memory(seat, faded)
    return probs
