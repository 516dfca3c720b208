"""The forward pass: the actor's probabilities of a seat's moves, and the critic's value."""

from tablerules.bots.compiled.environment import guidance, sides, standing
from tablerules.bots.compiled.features.moves import encode_move
from tablerules.bots.compiled.features.position import encode_position, encode_secrets
from tablerules.bots.compiled.network import (
    CRITIC,
    OUTPUTS,
    UNITS,
    Block,
    Feature,
    Policy,
    add_up,
    block_at,
    output,
)
from tablerules.bots.compiled.workspace import end_features, schema_of, workspace
from tablerules.fast.runtime.arithmetic import exp
from tablerules.fast.runtime.lists import release
from tablerules.fast.runtime.rules import SEALED
from tablerules.fast.runtime.table import draft_of, table
from tablerules.fast.subset import F32, Array, shift_right

_SECRET_CUT = 0.02
_SHORT_GAME_CUT = 0.1  # A training leaves a lower cut only in a short game with secrets.


def move_probabilities(policy: Policy, seat: int) -> Array[F32]:
    """Gives the probability of each move. The caller may change them, until the next call."""
    top, draft, first = table.top, draft_of(seat), workspace.kept_options
    _encode_state(policy, seat)
    option = first
    for group in draft.groups:
        for number in range(len(group.items)):
            encode_move(group, number)
            workspace.options[option] = end_features()
            option += 1
    release(top)
    return weigh(policy, workspace.position, first, draft.count)


def weigh(policy: Policy, position: Array[Feature], first: int, count: int) -> Array[F32]:
    """Works out the probabilities of so many options, which are encoded."""
    add_up(workspace.units, workspace.zeros, position, policy.weights, UNITS)
    probs, best = workspace.probs[first : first + count], -1e30
    for option in range(first, first + count):
        features, units, outputs = workspace.options[option], units_of(option), outputs_of(option)
        add_up(units, workspace.units, features, policy.weights, UNITS)
        add_up(outputs, workspace.outputs, features, policy.weights, OUTPUTS)
        workspace.probs[option] = output(units, outputs)
        best = max(best, workspace.probs[option])
    total = 0.0
    for number in range(len(probs)):
        probs[number] = exp(max(-30.0, probs[number] - best))
        total += probs[number]
    for number in range(len(probs)):
        probs[number] /= total
    workspace.effort += 60 * len(probs)
    return probs


def _encode_state(policy: Policy, seat: int) -> None:
    workspace.policy, workspace.seat = policy, seat
    workspace.first, workspace.end = workspace.kept_features, workspace.kept_features
    encode_position()
    workspace.position = end_features()


def units_of(option: int) -> Block:
    return block_at(workspace.blocks, 2 * option + UNITS)


def outputs_of(option: int) -> Block:
    return block_at(workspace.blocks, 2 * option + OUTPUTS)


def secret_features() -> Array[Feature]:
    """Encodes the secrets of the position that was last encoded."""
    encode_secrets()
    return end_features()


def critic_value(hidden: Array[Feature], units: Block) -> float:
    """Values the position that was last encoded, with these secrets. It fills in the units."""
    add_up(units, workspace.zeros, workspace.position, workspace.policy.weights, CRITIC)
    add_up(units, units, hidden, workspace.policy.weights, CRITIC)
    return output(units, workspace.outputs) + standing(workspace.seat) + guidance(workspace.seat)


def state_value(policy: Policy, seat: int) -> float:
    """Gives the reward that the critic, who sees secrets too, expects at the seat's choice."""
    _encode_state(policy, seat)
    return critic_value(secret_features(), workspace.units)


def expected_reward(policy: Policy, seat: int) -> int:
    """Gives the state's value in thousandths."""
    return round(1000 * state_value(policy, seat))


def likeliest_move(policy: Policy, seat: int) -> int:
    probs, best = move_probabilities(policy, seat), 0
    for number, prob in enumerate(probs):
        best = number if prob > probs[best] else best
    return best


def is_hidden_choice(seat: int) -> bool:
    """Says whether the rivals must act without knowing this choice, and could profit by a habit."""
    decision, groups = table.decision, draft_of(seat).groups
    is_sealed = decision is not None and decision.kind == SEALED
    return sides() > 1 and (is_sealed or schema_of(groups[0].stage.action).is_secret)


def must_vary(policy: Policy, seat: int) -> bool:
    """Says whether it is a hidden choice, or one of a game so short that a bluff is much of it."""
    return (policy.varies and is_hidden_choice(seat)) or policy.cut < _SHORT_GAME_CUT


def drop_unlikely(policy: Policy, probs: Array[F32]) -> None:
    """Drops the moves that are kept alive only to explore. Those that are mixed on purpose stay."""
    best, cut = (
        0.0,
        _SECRET_CUT if policy.varies and is_hidden_choice(workspace.seat) else policy.cut,
    )
    for prob in probs:
        best = max(best, prob)
    for number, prob in enumerate(probs):
        if prob < cut * best:
            probs[number] = 0.0


def sample_move(probs: Array[F32], bits: int) -> int:
    """Draws a move by these weights, or any move if all are 0, with 64 random bits."""
    total, uniform, found = 0.0, shift_right(bits, 11) / 2**53, 0
    for prob in probs:
        total += prob
    if not total > 0.0:
        return int(uniform * len(probs))
    uniform *= total
    for number, prob in enumerate(probs):
        if prob > 0.0:
            found, uniform = number, uniform - prob
            if uniform < 0.0:
                break
    return found
