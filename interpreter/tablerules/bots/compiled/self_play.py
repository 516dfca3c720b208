"""Trains a policy by playing against itself: an actor and a critic, with generalised advantages."""

from tablerules.bots.compiled.memory import attach_memory, clear_memory
from tablerules.bots.compiled.network import (
    CRITIC,
    OUTPUTS,
    ROW_FLOATS,
    UNITS,
    VECTORS,
    Block,
    Feature,
    Policy,
    block_at,
    through,
)
from tablerules.bots.compiled.optimiser import Gradients, climb, spread
from tablerules.bots.compiled.policy import (
    judge,
    move_probabilities,
    outputs_of,
    sample_move,
    secrets,
    units_of,
)
from tablerules.bots.compiled.rewards import margin, reward, sides, standing, update_scores
from tablerules.bots.compiled.rollouts import LONGEST_EFFORT, advance, react_somehow
from tablerules.bots.compiled.workspace import workspace
from tablerules.diagnostics.limits import MOVES_PER_DECISION, WORK_PER_MOVE
from tablerules.fast.runtime.base import FAULT, stop, work
from tablerules.fast.runtime.chance import GOLDEN, below, mixed, use_quick_chance
from tablerules.fast.runtime.floats import log
from tablerules.fast.runtime.machine import begin, in_race, lay_out, move_count
from tablerules.fast.runtime.rules import NOBODY
from tablerules.fast.runtime.scores import verdict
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
_TRACE = 0.9  # how far an advantage looks beyond the critic's next opinion
_FIRST_ENTROPY, _LAST_ENTROPY = 0.15, 0.015
_RIVALS_SHARE = 4  # one game in so many is against an earlier self
_SNAPSHOTS = 24  # in a whole training
_STALLED = 0.5  # what everyone loses by a game that does not end
_SLIGHT = 0.002  # a move's gradient below this is not worth spreading
_PEAK_PHASE = 0.4  # of the training


class Lesson(Record):
    """A decision, kept until its game is over."""

    seat: int
    position: Array[Feature]
    secrets: Array[Feature]
    first: int  # of its options
    count: int
    chosen: int
    worth: float
    advantage: float


class SelfPlay(Record):
    policy: Policy
    gradients: Gradients
    snapshots: Array[Policy]
    snapshots_taken: int
    lessons: Array[Lesson]
    count: int
    critics: Block  # each lesson's units
    changes: Block  # room for three blocks
    later: Array[F32]  # for each seat: the next worth, and the next advantage

    luck: int
    step: float  # the largest
    progress: float  # from 0 to 1
    spread: float  # the usual square of an advantage
    peak: float  # of the margin in this game
    games: int
    decisions: int
    unscored: int  # decisions at which the table could not be scored


def study(school: SelfPlay, effort: int) -> None:
    """Plays whole games until that effort is spent, and learns unless expressions are on trial."""
    audience.first, workspace.effort = None, 0
    attach_memory()
    due = int(school.progress * _SNAPSHOTS)
    if due > school.snapshots_taken:
        _take_snapshot(school)
    while workspace.effort < effort:
        first, features, options = school.count, workspace.kept_features, workspace.kept_options
        try:
            _play(school)
        except Stop:  # the rules went wrong, which the referee reports when it meets that
            workspace.effort += 5000 + 2 * (WORK_PER_MOVE - work.fuel)
            school.count, workspace.kept_features, workspace.kept_options = first, features, options
        if school.count >= _BATCH or not _has_room(school):
            if not workspace.trials:
                _learn(school)
            school.count, workspace.kept_features, workspace.kept_options = 0, 0, 0


def _bits(school: SelfPlay) -> int:
    school.luck = wrapping_add(school.luck, GOLDEN)
    return mixed(school.luck)


def _take_snapshot(school: SelfPlay) -> None:
    policy, snapshot = (
        school.policy,
        school.snapshots[school.snapshots_taken % len(school.snapshots)],
    )
    size = 4 * ROW_FLOATS * policy.rows
    copy_bytes(address_of(snapshot.weights), address_of(policy.weights), size)
    snapshot.rows, snapshot.scale = policy.rows, policy.scale
    snapshot.reads_scores = policy.reads_scores
    school.snapshots_taken += 1


def _has_room(school: SelfPlay) -> bool:
    return (
        school.count < len(school.lessons)
        and workspace.kept_options + 2 * MOVES_PER_DECISION < len(workspace.options)
        and 2 * workspace.kept_features < len(workspace.features)
    )


def _play(school: SelfPlay) -> None:
    policy, first, moves = school.policy, school.count, 0
    rival, rival_side = policy, NOBODY
    if sides() > 1 and school.snapshots_taken and not below(_bits(school), _RIVALS_SHARE):
        kept = min(school.snapshots_taken, len(school.snapshots))
        rival, rival_side = (
            school.snapshots[below(_bits(school), kept)],
            below(_bits(school), sides()),
        )
    clear_memory()
    lay_out(0)
    use_quick_chance(_bits(school))
    begin()
    workspace.effort += 1000 + 10 * (WORK_PER_MOVE - work.fuel)
    school.peak = -1e30
    most_effort = workspace.effort + LONGEST_EFFORT
    while not table.over and moves < _LONGEST_GAME and workspace.effort < most_effort:
        seat = table.to_move
        if in_race():
            react_somehow(seat, _bits(school))
        elif move_count(seat) == 1:
            advance(seat, 0)
        elif team_of(seat) == rival_side:
            advance(seat, sample_move(move_probabilities(rival, seat), _bits(school)))
        else:
            advance(seat, _decide(school, seat))
        moves += 1
    workspace.policy = policy
    _settle(school, school.lessons[first : school.count])
    policy.length += (max(1, moves) - policy.length) / min(school.games, 200)


def _decide(school: SelfPlay, seat: int) -> int:
    chances = move_probabilities(school.policy, seat)
    move = sample_move(chances, _bits(school))
    school.decisions += 1
    if _has_room(school):
        lesson = school.lessons[school.count]
        lesson.seat, lesson.position, lesson.secrets = seat, workspace.position, secrets()
        lesson.first, lesson.count, lesson.chosen = workspace.kept_options, len(chances), move
        lesson.worth = judge(lesson.secrets, block_at(school.critics, school.count))
        school.peak = max(school.peak, standing(seat))
        school.unscored += not workspace.is_scored
        school.count += 1
        workspace.kept_features, workspace.kept_options = (
            workspace.end,
            workspace.kept_options + len(chances),
        )
    return move


def _settle(school: SelfPlay, lessons: Array[Lesson]) -> None:
    """Works out each decision's advantage, backwards from the game's end."""
    policy, later = school.policy, school.later
    if not update_scores() and table.over:
        stop(FAULT)
    school.games += 1
    if table.over:
        result = verdict(workspace.scores)
        for side in range(sides()):
            later[2 * side] = reward(result, side)
    else:
        for side in range(sides()):
            later[2 * side] = standing(side) - _STALLED
    if sides() == 1 and lessons:
        # Where one mistake loses all, beginners learn nothing from the final score.
        lost = max(0.0, school.peak - standing(0))
        later[0] += lost * max(0.0, 1.0 - school.progress / _PEAK_PHASE)
    for side in range(sides()):
        later[2 * side + 1] = 0.0
    for place in range(len(lessons) - 1, -1, -1):
        lesson = lessons[place]
        at = 2 * team_of(lesson.seat)
        lesson.advantage = later[at] - lesson.worth + _TRACE * later[at + 1]
        later[at], later[at + 1] = lesson.worth, lesson.advantage
    if workspace.is_scored:
        lead, squared = (
            margin(workspace.scores, school.games % sides()),
            policy.scale * policy.scale,
        )
        policy.scale = sqrt(max(1.0, squared + (lead * lead - squared) / min(school.games, 500)))


def _learn(school: SelfPlay) -> None:
    lessons, mean, squares = school.lessons[: school.count], 0.0, 0.0
    for lesson in lessons:
        mean += lesson.advantage / len(lessons)
        squares += lesson.advantage * lesson.advantage / len(lessons)
    school.spread += (squares - school.spread) * (0.05 if school.spread > 0.0 else 1.0)
    unit, left = sqrt(school.spread) + 0.01, 1.0 - school.progress
    entropy = _LAST_ENTROPY + (_FIRST_ENTROPY - _LAST_ENTROPY) * left * left
    for number, lesson in enumerate(lessons):
        _teach_actor(school, lesson, max(-5.0, min(5.0, (lesson.advantage - mean) / unit)), entropy)
        change, units = block_at(school.changes, 0), block_at(school.critics, number)
        for place in range(VECTORS):
            slope = workspace.outputs[place] * splat(lesson.advantage)
            change[place] = through(units[place], slope)
        spread(school.gradients, change, lesson.position, CRITIC)
        spread(school.gradients, change, lesson.secrets, CRITIC)
    climb(school.gradients, school.policy.weights, school.step * (0.05 + 0.95 * left))


def _teach_actor(school: SelfPlay, lesson: Lesson, advantage: float, bonus: float) -> None:
    chances, entropy = workspace.chances[lesson.first : lesson.first + lesson.count], 0.0
    for chance in chances:
        entropy -= chance * log(chance) if chance > 1e-4 else 0.0
    total, of_units = block_at(school.changes, 0), block_at(school.changes, 1)
    of_outputs = block_at(school.changes, 2)
    for place in range(VECTORS):
        total[place] = splat(0.0)
    for move, chance in enumerate(chances):
        slope = advantage * ((move == lesson.chosen) - chance)
        slope -= bonus * chance * (log(chance) + entropy) if chance > 1e-4 else 0.0
        if abs(slope) > _SLIGHT:
            option = lesson.first + move
            units, outputs = units_of(option), outputs_of(option)
            for place in range(VECTORS):
                of_units[place] = through(units[place], outputs[place] * splat(slope))
                of_outputs[place] = units[place] * splat(slope)
                total[place] = total[place] + of_units[place]
            spread(school.gradients, of_units, workspace.options[option].features, UNITS)
            spread(school.gradients, of_outputs, workspace.options[option].features, OUTPUTS)
    spread(school.gradients, total, lesson.position, UNITS)
    workspace.effort += 100 + 60 * lesson.count
