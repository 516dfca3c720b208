"""Updates the actor and the critic from a batch of decisions, by a bounded step."""

from tablerules.bots.compiled import environment as env
from tablerules.bots.compiled.network import (
    CRITIC,
    OUTPUTS,
    UNITS,
    VECTORS,
    Block,
    Feature,
    Policy,
    backpropagate,
    block_at,
)
from tablerules.bots.compiled.optimiser import (
    OF_A_MOVE,
    OF_A_POSITION,
    OF_THE_CRITIC,
    Gradients,
    accumulate,
    end_step,
    take_step,
)
from tablerules.bots.compiled.policy import (
    outputs_of,
    units_of,
    weigh,
)
from tablerules.bots.compiled.workspace import workspace
from tablerules.fast.runtime.arithmetic import log
from tablerules.fast.runtime.lists import new_list
from tablerules.fast.runtime.rules import rules
from tablerules.fast.runtime.table import table
from tablerules.fast.subset import (
    F32,
    Array,
    Record,
    address_of,
    copy_bytes,
    splat,
    sqrt,
)

_FIRST_ENTROPY, _LAST_ENTROPY = 0.1, 0.01
_HIDDEN_ENTROPY = 0.3  # With less, self-play settles on one way to hide, and one way to seek.
# A rare decision, such as a bid, would settle on one answer before it had learned to tell hands
# apart. So one with less than this share of all gets more entropy, up to so many times as much.
_COMMON, _MOST_FOR_RARE = 0.4, 5.0
# These count in short games, the first where rivals have secrets. The barrier keeps bluffs and
# signals alive: the entropy's gradient vanishes for a move that has become unlikely.
_BLUFFING_ENTROPY, _BARRIER = 0.12, 0.2
_CUT, _CUT_PER_SQUARED_CHOICES = 0.4, 0.004  # The second counts where rivals have secrets.
_LAST_RATE, _CRITIC_RATE = 0.2, 0.4  # as shares of the learning rate
# RMSProp gives each active feature a full step, so without a cap the logits saturate for good.
_MOST_KL, FIRST_GAIN = 0.02, 0.25
_LARGEST_KL = 0.1  # Beyond this, the step is partly taken back.
_LEAST_GAIN = 0.01
# A move that is surer than this is pushed back, or one mistake could never be unlearned.
_SUREST, _PUSH_BACK = 0.998, 0.01
_RECHECKED = 16  # One in so many decisions is weighed again after an update.
_SLIGHT = 0.002  # a move's gradient below this is not worth accumulating


class Transition(Record):
    """A decision, kept until its game is over."""

    seat: int
    position: Array[Feature]
    secrets: Array[Feature]
    first: int  # of its options
    count: int
    chosen: int
    is_hidden: bool
    share: float  # of all decisions, that are of its sort
    value: float
    advantage: float
    error: float  # of the critic's value


class Learner(Record):
    policy: Policy
    gradients: Gradients
    batch: Array[Transition]
    count: int
    critics: Block  # the critic's units for each transition
    changes: Block  # room for three blocks
    learning_rate: float  # the largest
    gain: float  # on the actor's step, which falls while updates are too large
    progress: float  # from 0 to 1
    choices: float  # that a seat makes in a usual game
    barrier: float  # the weight of a penalty on probabilities near 0
    variance: float  # the usual square of an advantage


def learn(run: Learner) -> None:
    batch, mean, squares = run.batch[: run.count], 0.0, 0.0
    for step in batch:
        mean += step.advantage / len(batch)
        squares += step.advantage * step.advantage / len(batch)
    run.variance += (squares - run.variance) * (0.05 if run.variance > 0.0 else 1.0)
    unit, left = sqrt(run.variance) + 0.03, 1.0 - run.progress
    bonus, run.policy.cut = _LAST_ENTROPY + (_FIRST_ENTROPY - _LAST_ENTROPY) * left * left, _CUT
    run.barrier = _BARRIER / max(4.0, run.choices * run.choices)
    if rules.has_secrets and env.sides() > 1:
        bonus = max(bonus, _BLUFFING_ENTROPY / max(1.0, run.choices))
        run.policy.cut = min(_CUT, _CUT_PER_SQUARED_CHOICES * run.choices * run.choices)
    for number, step in enumerate(batch):
        advantage = max(-5.0, min(5.0, (step.advantage - mean) / unit))
        own = bonus * max(1.0, min(_MOST_FOR_RARE, _COMMON / step.share))
        own = _HIDDEN_ENTROPY if step.is_hidden and run.policy.varies else own
        _add_actor_gradients(run, step, advantage, own)
        change, units = block_at(run.changes, 0), block_at(run.critics, number)
        for place in range(VECTORS):
            gradient = workspace.outputs[place] * splat(step.error)
            change[place] = backpropagate(units[place], gradient)
        accumulate(run.gradients, change, step.position, CRITIC, OF_THE_CRITIC)
        accumulate(run.gradients, change, step.secrets, CRITIC, OF_THE_CRITIC)
    rate = run.learning_rate * (_LAST_RATE + (1.0 - _LAST_RATE) * left)
    take_step(run.gradients, run.policy.weights, rate * run.gain, rate * _CRITIC_RATE)
    moved = _divergence(run, batch)
    end_step(run.gradients, run.policy.weights, sqrt(_LARGEST_KL / max(moved, _LARGEST_KL)))
    factor = 1.05 if moved < _MOST_KL else max(0.5, min(0.9, 3.0 * _MOST_KL / moved))
    run.gain = max(_LEAST_GAIN, min(1.0, run.gain * factor))


def _divergence(run: Learner, batch: Array[Transition]) -> float:
    """Gives the mean KL divergence by which the update has moved some of the batch's decisions."""
    total, count, top = 0.0, 0, table.top
    for number in range(0, len(batch), _RECHECKED):
        step = batch[number]
        before = Array[F32].at(address_of(new_list(step.count)), step.count)
        copy_bytes(address_of(before), address_of(workspace.probs[step.first :]), 4 * step.count)
        for move, prob in enumerate(weigh(run.policy, step.position, step.first, step.count)):
            total += before[move] * log(before[move] / prob) if before[move] > 1e-3 else 0.0
        workspace.effort += 10 * len(step.position) + 100 * step.count
        count, table.top = count + 1, top
    return total / max(1, count)


def _add_actor_gradients(run: Learner, step: Transition, advantage: float, bonus: float) -> None:
    probs, entropy = workspace.probs[step.first : step.first + step.count], 0.0
    best, second = 0, 1
    for move, prob in enumerate(probs):
        entropy -= prob * log(prob) if prob > 1e-4 else 0.0
        if prob > probs[best]:
            best, second = move, best
        elif move != best and prob > probs[second]:
            second = move
    total, applied = block_at(run.changes, 0), 0.0
    for place in range(VECTORS):
        total[place] = splat(0.0)
    for move, prob in enumerate(probs):
        gradient = advantage * ((move == step.chosen) - prob)
        gradient -= bonus * prob * (log(prob) + entropy) if prob > 1e-4 else 0.0
        gradient += run.barrier * (1.0 / len(probs) - prob)
        gradient += _PUSH_BACK if move == second and probs[best] > _SUREST else 0.0
        if move != best and abs(gradient) > _SLIGHT:
            _add_move_gradients(run, step.first + move, gradient)
            applied += gradient
    # They must add up to 0, or those that are left out would let all logits drift.
    if applied != 0.0:
        _add_move_gradients(run, step.first + best, -applied)
        accumulate(run.gradients, total, step.position, UNITS, OF_A_POSITION)
    workspace.effort += 100 + 60 * step.count


def _add_move_gradients(run: Learner, option: int, gradient: float) -> None:
    total, of_units = block_at(run.changes, 0), block_at(run.changes, 1)
    units, outputs, of_outputs = units_of(option), outputs_of(option), block_at(run.changes, 2)
    for place in range(VECTORS):
        of_units[place] = backpropagate(units[place], outputs[place] * splat(gradient))
        of_outputs[place] = units[place] * splat(gradient)
        total[place] = total[place] + of_units[place]
    accumulate(run.gradients, of_units, workspace.options[option], UNITS, OF_A_MOVE)
    accumulate(run.gradients, of_outputs, workspace.options[option], OUTPUTS, OF_A_MOVE)
