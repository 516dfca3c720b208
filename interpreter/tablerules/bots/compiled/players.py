"""The bots that move without a search: by a policy, by a ruleset's strategy, or by both."""

from tablerules.bots.compiled.network import Policy
from tablerules.bots.compiled.policy import drop_unlikely, move_probabilities, sample_move
from tablerules.bots.compiled.strategies import Strategy, allowed_moves
from tablerules.bots.compiled.workspace import workspace
from tablerules.fast.runtime.machine import move_count
from tablerules.fast.subset import F32, Array, Record

_PATIENCE, _LEAST_PATIENCE = 2.0, 100  # in usual games, and in moves


class Player(Record):
    policy: Policy | None  # without one, all moves are alike to it
    strategy: Strategy | None


def choose(player: Player, seat: int, bits: int, moves_made: int) -> int:
    """Gives the number of a move, by 64 random bits. `moves_made` counts the seat's own."""
    return sample_move(move_weights(player, seat, moves_made), bits)


def move_weights(player: Player, seat: int, moves_made: int) -> Array[F32]:
    """Gives weights that are in proportion to the probabilities of the player's moves."""
    policy, overdue = player.policy, 0.0
    if policy is None:
        probs = workspace.probs[: move_count(seat)]
        for number in range(len(probs)):
            probs[number] = 1.0
    else:
        probs = move_probabilities(policy, seat)
        overdue = moves_made / (_PATIENCE * policy.length + _LEAST_PATIENCE) - 1.0
    if player.strategy is not None:
        for number, is_allowed in enumerate(allowed_moves(player.strategy, seat)):
            probs[number] *= is_allowed
    elif overdue > 0.0:  # bots that all wait for each other would never end the game
        for number in range(len(probs)):
            probs[number] += overdue / len(probs)
        return probs
    drop_unlikely(probs)
    return probs
