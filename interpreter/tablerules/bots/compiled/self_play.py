"""Trains a policy by self-play, as an advantage actor-critic with GAE and an entropy bonus."""

from tablerules.bots.compiled import environment as env
from tablerules.bots.compiled.memory import attach_memory
from tablerules.bots.compiled.network import (
    CRITIC,
    OUTPUTS,
    ROW_FLOATS,
    UNITS,
    VECTORS,
    Block,
    Feature,
    Policy,
    backpropagate,
    block_at,
)
from tablerules.bots.compiled.optimiser import Gradients, accumulate, apply_gradients
from tablerules.bots.compiled.policy import (
    critic_value,
    move_probabilities,
    outputs_of,
    sample_move,
    secret_features,
    units_of,
)
from tablerules.bots.compiled.workspace import workspace
from tablerules.diagnostics.limits import MOVES_PER_DECISION, WORK_PER_MOVE
from tablerules.fast.runtime.arithmetic import log
from tablerules.fast.runtime.base import work
from tablerules.fast.runtime.chance import GOLDEN, below, mixed
from tablerules.fast.runtime.machine import in_race, move_count
from tablerules.fast.runtime.rules import NOBODY
from tablerules.fast.runtime.sight import team_of
from tablerules.fast.runtime.table import table
from tablerules.fast.runtime.watchers import audience
from tablerules.fast.subset import (
    F32,
    Array,
    Record,
    Stop,
    address_of,
    copy_bytes,
    splat,
    sqrt,
    wrapping_add,
)

_LONGEST_GAME = 3000  # moves
_BATCH = 256  # decisions, at least
_GAE_LAMBDA = 0.9  # how far an advantage looks beyond the critic's next opinion
_FIRST_ENTROPY, _LAST_ENTROPY = 0.15, 0.015
_RIVALS_SHARE = 4  # one game in so many is against an earlier self
_SNAPSHOTS = 24  # in a whole training
_STALLED = 0.5  # what everyone loses by a game that does not end
_SLIGHT = 0.002  # a move's gradient below this is not worth accumulating
_PEAK_PHASE = 0.4  # of the training


class Transition(Record):
    """A decision, kept until its game is over."""

    seat: int
    position: Array[Feature]
    secrets: Array[Feature]
    first: int  # of its options
    count: int
    chosen: int
    value: float
    advantage: float


class SelfPlay(Record):
    policy: Policy
    gradients: Gradients
    snapshots: Array[Policy]
    snapshots_taken: int
    batch: Array[Transition]
    count: int
    critics: Block  # the critic's units for each transition
    changes: Block  # room for three blocks
    next_values: Array[F32]  # for each side, while advantages are worked out
    next_advantages: Array[F32]

    random_state: int
    learning_rate: float  # the largest
    progress: float  # from 0 to 1
    variance: float  # the usual square of an advantage
    peak: float  # of the margin in this game
    games: int
    decisions: int
    unscored: int  # decisions at which the table could not be scored


def train_for(run: SelfPlay, effort: int) -> None:
    """Plays whole games until that effort is spent. It learns once the expressions are chosen."""
    audience.first, workspace.effort = None, 0
    attach_memory()
    due = int(run.progress * _SNAPSHOTS)
    if due > run.snapshots_taken:
        _take_snapshot(run)
    while workspace.effort < effort:
        first, features, options = run.count, workspace.kept_features, workspace.kept_options
        try:
            _play(run)
        except Stop:  # the rules went wrong, which the referee reports when it meets that
            workspace.effort += 5000 + 2 * (WORK_PER_MOVE - work.fuel)
            run.count, workspace.kept_features, workspace.kept_options = first, features, options
        if run.count >= _BATCH or not _has_room(run):
            if not workspace.stats:
                _learn(run)
            run.count, workspace.kept_features, workspace.kept_options = 0, 0, 0


def _bits(run: SelfPlay) -> int:
    run.random_state = wrapping_add(run.random_state, GOLDEN)
    return mixed(run.random_state)


def _take_snapshot(run: SelfPlay) -> None:
    policy, snapshot = run.policy, run.snapshots[run.snapshots_taken % len(run.snapshots)]
    size = 4 * ROW_FLOATS * policy.rows
    copy_bytes(address_of(snapshot.weights), address_of(policy.weights), size)
    snapshot.rows, snapshot.scale = policy.rows, policy.scale
    snapshot.reads_scores = policy.reads_scores
    run.snapshots_taken += 1


def _has_room(run: SelfPlay) -> bool:
    return (
        run.count < len(run.batch)
        and workspace.kept_options + 2 * MOVES_PER_DECISION < len(workspace.options)
        and 2 * workspace.kept_features < len(workspace.features)
    )


def _play(run: SelfPlay) -> None:
    policy, first, moves = run.policy, run.count, 0
    rival, rival_side = policy, NOBODY
    if env.sides() > 1 and run.snapshots_taken and not below(_bits(run), _RIVALS_SHARE):
        kept = min(run.snapshots_taken, len(run.snapshots))
        rival, rival_side = run.snapshots[below(_bits(run), kept)], below(_bits(run), env.sides())
    env.reset(_bits(run))
    workspace.effort += 1000 + 10 * (WORK_PER_MOVE - work.fuel)
    run.peak = -1e30
    most_effort = workspace.effort + env.LONGEST_EFFORT
    while not table.over and moves < _LONGEST_GAME and workspace.effort < most_effort:
        seat = table.to_move
        if in_race():
            env.react_in_rollout(seat, _bits(run))
        elif move_count(seat) == 1:
            env.advance(seat, 0)
        elif team_of(seat) == rival_side:
            env.advance(seat, sample_move(move_probabilities(rival, seat), _bits(run)))
        else:
            env.advance(seat, _decide(run, seat))
        moves += 1
    workspace.policy = policy
    _compute_advantages(run, run.batch[first : run.count])
    policy.length += (max(1, moves) - policy.length) / min(run.games, 200)


def _decide(run: SelfPlay, seat: int) -> int:
    probs = move_probabilities(run.policy, seat)
    move = sample_move(probs, _bits(run))
    run.decisions += 1
    if _has_room(run):
        step = run.batch[run.count]
        step.seat, step.position, step.secrets = seat, workspace.position, secret_features()
        step.first, step.count, step.chosen = workspace.kept_options, len(probs), move
        step.value = critic_value(step.secrets, block_at(run.critics, run.count))
        run.peak = max(run.peak, env.standing(seat))
        run.unscored += not workspace.is_scored
        run.count += 1
        workspace.kept_features = workspace.end
        workspace.kept_options += len(probs)
    return move


def _compute_advantages(run: SelfPlay, batch: Array[Transition]) -> None:
    """Works out each decision's advantage, backwards from the game's end."""
    policy, values, advantages = run.policy, run.next_values, run.next_advantages
    if table.over:
        env.final_rewards(values)
    else:
        for side in range(env.sides()):
            values[side] = env.standing(side) - _STALLED
    run.games += 1
    if env.sides() == 1 and batch:
        # Where one mistake loses all, beginners learn nothing from the final score.
        lost = max(0.0, run.peak - env.standing(0))
        values[0] += lost * max(0.0, 1.0 - run.progress / _PEAK_PHASE)
    for side in range(env.sides()):
        advantages[side] = 0.0
    for place in range(len(batch) - 1, -1, -1):
        step = batch[place]
        side = team_of(step.seat)
        step.advantage = values[side] - step.value + _GAE_LAMBDA * advantages[side]
        values[side], advantages[side] = step.value, step.advantage
    if workspace.is_scored:
        lead, squared = (
            env.margin(workspace.scores, run.games % env.sides()),
            policy.scale * policy.scale,
        )
        policy.scale = sqrt(max(1.0, squared + (lead * lead - squared) / min(run.games, 500)))


def _learn(run: SelfPlay) -> None:
    batch, mean, squares = run.batch[: run.count], 0.0, 0.0
    for step in batch:
        mean += step.advantage / len(batch)
        squares += step.advantage * step.advantage / len(batch)
    run.variance += (squares - run.variance) * (0.05 if run.variance > 0.0 else 1.0)
    unit, left = sqrt(run.variance) + 0.01, 1.0 - run.progress
    bonus = _LAST_ENTROPY + (_FIRST_ENTROPY - _LAST_ENTROPY) * left * left
    for number, step in enumerate(batch):
        _add_actor_gradients(run, step, max(-5.0, min(5.0, (step.advantage - mean) / unit)), bonus)
        change, units = block_at(run.changes, 0), block_at(run.critics, number)
        for place in range(VECTORS):
            gradient = workspace.outputs[place] * splat(step.advantage)
            change[place] = backpropagate(units[place], gradient)
        accumulate(run.gradients, change, step.position, CRITIC)
        accumulate(run.gradients, change, step.secrets, CRITIC)
    apply_gradients(run.gradients, run.policy.weights, run.learning_rate * (0.05 + 0.95 * left))


def _add_actor_gradients(run: SelfPlay, step: Transition, advantage: float, bonus: float) -> None:
    probs, entropy = workspace.probs[step.first : step.first + step.count], 0.0
    for prob in probs:
        entropy -= prob * log(prob) if prob > 1e-4 else 0.0
    total, of_units = block_at(run.changes, 0), block_at(run.changes, 1)
    of_outputs = block_at(run.changes, 2)
    for place in range(VECTORS):
        total[place] = splat(0.0)
    for move, prob in enumerate(probs):
        gradient = advantage * ((move == step.chosen) - prob)
        gradient -= bonus * prob * (log(prob) + entropy) if prob > 1e-4 else 0.0
        if abs(gradient) > _SLIGHT:
            option = step.first + move
            units, outputs = units_of(option), outputs_of(option)
            for place in range(VECTORS):
                of_units[place] = backpropagate(units[place], outputs[place] * splat(gradient))
                of_outputs[place] = units[place] * splat(gradient)
                total[place] = total[place] + of_units[place]
            accumulate(run.gradients, of_units, workspace.options[option], UNITS)
            accumulate(run.gradients, of_outputs, workspace.options[option], OUTPUTS)
    accumulate(run.gradients, total, step.position, UNITS)
    workspace.effort += 100 + 60 * step.count
