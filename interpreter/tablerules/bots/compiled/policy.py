"""Weighs a seat's moves, and a position, by a learned policy."""

from tablerules.bots.compiled.move_features import note_move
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
from tablerules.bots.compiled.position_features import note_position, note_secrets
from tablerules.bots.compiled.rewards import standing
from tablerules.bots.compiled.workspace import noted, workspace
from tablerules.fast.runtime.floats import exp
from tablerules.fast.runtime.lists import release
from tablerules.fast.runtime.table import draft_of, table
from tablerules.fast.subset import (
    F32,
    Array,
    shift_right,
)

_UNLIKELY = 0.2  # of the likeliest move's chance


def move_probabilities(policy: Policy, seat: int) -> Array[F32]:
    """The chance of each of the seat's moves. The caller may change them, until the next call."""
    top, draft, first = table.top, draft_of(seat), workspace.kept_options
    _look(policy, seat)
    add_up(workspace.units, workspace.zeros, workspace.position, policy.weights, UNITS)
    chances, option, best = workspace.chances[first : first + draft.count], first, -1e30
    for group in draft.groups:
        for number in range(len(group.items)):
            note_move(group, number)
            features = noted()
            units, outputs = units_of(option), outputs_of(option)
            add_up(units, workspace.units, features, policy.weights, UNITS)
            add_up(outputs, workspace.outputs, features, policy.weights, OUTPUTS)
            workspace.options[option].features = features
            workspace.chances[option] = output(units, outputs)
            best = max(best, workspace.chances[option])
            option += 1
    total = 0.0
    for number in range(len(chances)):
        chances[number] = exp(max(-30.0, chances[number] - best))
        total += chances[number]
    for number in range(len(chances)):
        chances[number] /= total
    workspace.effort += 60 * len(chances)
    release(top)
    return chances


def _look(policy: Policy, seat: int) -> None:
    workspace.policy, workspace.seat = policy, seat
    workspace.first, workspace.end = workspace.kept_features, workspace.kept_features
    note_position()
    workspace.position = noted()


def units_of(option: int) -> Block:
    return block_at(workspace.blocks, 2 * option + UNITS)


def outputs_of(option: int) -> Block:
    return block_at(workspace.blocks, 2 * option + OUTPUTS)


def secrets() -> Array[Feature]:
    """Of the position that was last weighed."""
    note_secrets()
    return noted()


def judge(hidden: Array[Feature], units: Block) -> float:
    """The position that was last weighed, with these secrets. It leaves the critic's units."""
    add_up(units, workspace.zeros, workspace.position, workspace.policy.weights, CRITIC)
    add_up(units, units, hidden, workspace.policy.weights, CRITIC)
    return output(units, workspace.outputs) + standing(workspace.seat)


def state_value(policy: Policy, seat: int) -> float:
    """The reward that the critic expects, who sees secrets too. It has learned to judge the
    positions in which that seat has a choice.
    """
    _look(policy, seat)
    return judge(secrets(), workspace.units)


def drop_unlikely(chances: Array[F32]) -> None:
    """Drops the moves that are kept alive only to explore. Those that are mixed on purpose stay."""
    best = 0.0
    for chance in chances:
        best = max(best, chance)
    for number, chance in enumerate(chances):
        if chance < _UNLIKELY * best:
            chances[number] = 0.0


def sample_move(chances: Array[F32], bits: int) -> int:
    """A move by these weights, or any if all are 0. `bits` are 64 random ones."""
    total, luck, found = 0.0, shift_right(bits, 11) / 2**53, 0
    for chance in chances:
        total += chance
    if not total > 0.0:
        return int(luck * len(chances))
    luck *= total
    for number, chance in enumerate(chances):
        if chance > 0.0:
            found, luck = number, luck - chance
            if luck < 0.0:
                break
    return found
