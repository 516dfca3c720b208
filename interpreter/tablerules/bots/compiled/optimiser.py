"""RMSProp for sparse rows: accumulates a batch's gradients, and steps the rows that it touched."""

from tablerules.bots.compiled.network import VECTORS, Block, Feature, block_at
from tablerules.bots.compiled.workspace import workspace
from tablerules.fast.subset import F32, I32, Array, Record, lane_sum, splat, sqrt

_MEMORY = 200  # steps, over which the size of a block's gradients is averaged
OF_THE_CRITIC, OF_A_POSITION, OF_A_MOVE = 1, 2, 3
_POSITION_RATE = 0.5  # A position has many features, and all of them move each logit.
_SURPRISE = 3  # No gradient makes more than so many usual steps.
_TINY = 1e-4


class BlockStats(Record):
    """The running mean square of one block's gradients."""

    squares: F32
    steps: I32
    part: I32  # of the network, or 0 until the batch touches the block


class Gradients(Record):
    blocks: Block
    stats: Array[BlockStats]
    touched: Array[I32]
    count: int


def accumulate(
    gradients: Gradients, change: Block, features: Array[Feature], half: int, part: int
) -> None:
    a, b, c, d = change[0], change[1], change[2], change[3]
    e, f, g, h = change[4], change[5], change[6], change[7]
    blocks, stats = gradients.blocks, gradients.stats
    for feature in features:
        number, weight = 2 * feature.row + half, splat(feature.weight)
        row = block_at(blocks, number)
        row[0], row[1] = row[0] + a * weight, row[1] + b * weight
        row[2], row[3] = row[2] + c * weight, row[3] + d * weight
        row[4], row[5] = row[4] + e * weight, row[5] + f * weight
        row[6], row[7] = row[6] + g * weight, row[7] + h * weight
        if not stats[number].part:
            stats[number].part, gradients.touched[gradients.count] = part, number
            gradients.count += 1
    workspace.effort += 10 * len(features)


def take_step(gradients: Gradients, weights: Block, actor: float, critic: float) -> None:
    """Steps by these rates. The gradients then hold that step, until `end_step`."""
    for number in gradients.touched[: gradients.count]:
        change, row = block_at(gradients.blocks, number), block_at(weights, number)
        stats, squares = gradients.stats[number], splat(0.0)
        for units in change:
            squares = squares + units * units
        rate = actor * _POSITION_RATE if stats.part == OF_A_POSITION else actor
        rate = critic if stats.part == OF_THE_CRITIC else rate
        stats.steps, square = min(stats.steps + 1, _MEMORY), lane_sum(squares) / (4 * VECTORS)
        stats.squares += (square - stats.squares) / stats.steps
        size = splat(rate / (sqrt(max(stats.squares, square / _SURPRISE**2)) + _TINY))
        for place in range(VECTORS):
            change[place] = change[place] * size
            row[place] = row[place] + change[place]
    workspace.effort += 50 * gradients.count


def end_step(gradients: Gradients, weights: Block, share: float) -> None:
    """Keeps this share of the actor's step."""
    for number in gradients.touched[: gradients.count]:
        change, row = block_at(gradients.blocks, number), block_at(weights, number)
        if share < 1.0 and gradients.stats[number].part != OF_THE_CRITIC:
            for place in range(VECTORS):
                row[place] = row[place] - change[place] * splat(1.0 - share)
        for place in range(VECTORS):
            change[place] = splat(0.0)
        gradients.stats[number].part = 0
    gradients.count = 0
