"""RMSProp for sparse rows: accumulates a batch's gradients, and steps the rows that it touched."""

from tablerules.bots.compiled.network import VECTORS, Block, Feature, block_at
from tablerules.bots.compiled.workspace import workspace
from tablerules.fast.subset import F32, I32, Array, Record, lane_sum, splat, sqrt

_MEMORY = 200  # steps, over which the size of a block's gradients is averaged
_TINY = 1e-4


class BlockStats(Record):
    """The running mean square of one block's gradients."""

    squares: F32
    steps: I32
    is_touched: I32


class Gradients(Record):
    blocks: Block
    stats: Array[BlockStats]
    touched: Array[I32]
    count: int


def accumulate(gradients: Gradients, change: Block, features: Array[Feature], half: int) -> None:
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
        if not stats[number].is_touched:
            stats[number].is_touched, gradients.touched[gradients.count] = 1, number
            gradients.count += 1
    workspace.effort += 7 * len(features)


def apply_gradients(gradients: Gradients, weights: Block, learning_rate: float) -> None:
    for number in gradients.touched[: gradients.count]:
        change, row = block_at(gradients.blocks, number), block_at(weights, number)
        stats, squares = gradients.stats[number], splat(0.0)
        for part in change:
            squares = squares + part * part
        stats.steps, stats.is_touched = min(stats.steps + 1, _MEMORY), 0
        stats.squares += (lane_sum(squares) / (4 * VECTORS) - stats.squares) / stats.steps
        size = splat(learning_rate / (sqrt(stats.squares) + _TINY))
        for place in range(VECTORS):
            row[place], change[place] = row[place] + change[place] * size, splat(0.0)
    workspace.effort += 45 * gradients.count
    gradients.count = 0
