"""Trains a policy by self-play, as an actor-critic with generalised advantage estimation."""

from tablerules.bots.compiled import environment as env
from tablerules.bots.compiled.lapses import fade_memory, restore_memory
from tablerules.bots.compiled.memory import attach_memory
from tablerules.bots.compiled.move_keys import offer_key
from tablerules.bots.compiled.network import block_at
from tablerules.bots.compiled.policy import (
    critic_value,
    is_hidden_choice,
    move_probabilities,
    sample_move,
    secret_features,
)
from tablerules.bots.compiled.updates import Learner, Transition, learn
from tablerules.bots.compiled.workspace import workspace
from tablerules.diagnostics.limits import MOVES_PER_DECISION, WORK_PER_MOVE
from tablerules.fast.runtime.base import NOTHING, Items, work
from tablerules.fast.runtime.chance import GOLDEN, below, mixed
from tablerules.fast.runtime.machine import in_race, move_count
from tablerules.fast.runtime.rules import NOBODY, rules
from tablerules.fast.runtime.sight import team_of
from tablerules.fast.runtime.table import table
from tablerules.fast.runtime.watchers import audience
from tablerules.fast.subset import (
    F32,
    Array,
    Stop,
    sqrt,
    wrapping_add,
)

_BATCH = 64  # decisions, at least
# So far do an advantage and the critic's target look beyond the critic's next opinion.
_GAE_LAMBDA, _CRITIC_LAMBDA = 0.7, 0.8
_GUIDANCE = 0.5  # of reward, for coming all the way to an ending
# Players play to win, but the margin teaches faster. So the win counts for more with each game.
_FIRST_WIN, _LAST_WIN, _WIN_GAMES = 0.3, 1.0, 20_000
_EARLY = 0.4  # of the training
# Without secrets, self-play would meet few positions. So a game without chance opens with up to
# this share of its moves at random, and in one game of so many a side slips in so many percent.
_OPENING, _CARELESS_GAMES, _SLIPS = 0.4, 3, 25
_OFTEN, _NEARLY_ALWAYS = 0.15, 0.9


class SelfPlay(Learner):
    next_values: Array[F32]  # for each side, while advantages are worked out
    next_advantages: Array[F32]
    next_errors: Array[F32]
    random_state: int
    has_hidden: bool  # This game has had a hidden choice.
    offer: int  # the key of the moves at the first of them
    repeated: float  # how often that was the same as in the game before
    won: float  # the share of the latest games that somebody has won, and not all rivals
    peak: float  # of the margin in this game
    points: float  # that and the final margin, in the game before
    same_points: float  # how often those were as in the game before
    span: int  # Half of the games are played with this memory, unless it is 0.
    forgets: bool
    games: int
    decisions: int
    uses: Items  # so many of those were made at each `choose` and the like
    unscored: int  # decisions at which the table could not be scored


def train_for(run: SelfPlay, effort: int) -> None:
    """Plays whole games until that effort is spent. It learns once the expressions are chosen."""
    audience.first, workspace.effort = None, 0
    attach_memory()
    while workspace.effort < effort:
        first, features, options = run.count, workspace.kept_features, workspace.kept_options
        try:
            _play(run)
        except Stop:  # the rules went wrong, which the referee reports when it meets that
            workspace.effort += 5000 + 2 * (WORK_PER_MOVE - work.fuel)
            run.count, workspace.kept_features, workspace.kept_options = first, features, options
        if run.count >= _BATCH or not _has_room(run):
            if not workspace.stats:
                learn(run)
            run.count, workspace.kept_features, workspace.kept_options = 0, 0, 0


def _bits(run: SelfPlay) -> int:
    run.random_state = wrapping_add(run.random_state, GOLDEN)
    return mixed(run.random_state)


def _has_room(run: SelfPlay) -> bool:
    return (
        run.count < len(run.batch)
        and workspace.kept_options + 2 * MOVES_PER_DECISION < len(workspace.options)
        and 2 * workspace.kept_features < len(workspace.features)
    )


def _play(run: SelfPlay) -> None:
    policy, first, moves = run.policy, run.count, 0
    workspace.policy = policy
    env.reset(_bits(run))
    workspace.effort += 1000 + 10 * (WORK_PER_MOVE - work.fuel)
    run.peak, run.has_hidden = -1e30, False
    run.forgets = run.span > 0 and below(_bits(run), 2) == 0
    _note_distances(run)
    most_effort = workspace.effort + env.LONGEST_EFFORT
    is_open = env.sides() > 1 and not rules.has_secrets
    opening = below(_bits(run), 2 + int(_OPENING * policy.length)) if env.is_without_luck() else 0
    careless = below(_bits(run), _CARELESS_GAMES * env.sides()) if is_open else NOBODY
    while not table.over and moves < env.LONGEST_GAME and workspace.effort < most_effort:
        seat = table.to_move
        if in_race():
            env.react_in_rollout(seat, _bits(run))
        elif move_count(seat) == 1:
            env.advance(seat, 0)
        elif moves < opening or (team_of(seat) == careless and below(_bits(run), 100) < _SLIPS):
            env.advance(seat, below(_bits(run), move_count(seat)))
        else:
            env.advance(seat, _decide(run, seat))
        moves += 1
    _note_rewards(run, moves)
    _compute_advantages(run, run.batch[first : run.count])
    run.choices += ((run.count - first) / rules.players - run.choices) / min(run.games, 200)
    policy.length += (max(1, moves) - policy.length) / min(run.games, 200)


def _note_distances(run: SelfPlay) -> None:
    """Notes how far a game starts from its endings, and sets how much nearing them counts."""
    policy, schema = run.policy, workspace.schema
    if len(rules.endings):
        policy.to_win = max(policy.to_win, float(env.distance(schema.to_win, 0)))
        policy.to_lose = max(policy.to_lose, float(env.distance(schema.to_lose, 0)))
        early = 1.0 - run.progress / _EARLY
        policy.guidance = _GUIDANCE * max(0.0, max(early, 1.0 - 4.0 * run.won))


def _decide(run: SelfPlay, seat: int) -> int:
    faded = fade_memory(seat, run.span) if run.forgets else NOTHING
    probs = move_probabilities(run.policy, seat)
    if faded:
        restore_memory(seat, faded)
    move = sample_move(probs, _bits(run))
    run.decisions += 1
    if _has_room(run):
        step = run.batch[run.count]
        step.seat, step.position, step.secrets = seat, workspace.position, secret_features()
        step.first, step.count, step.chosen = workspace.kept_options, len(probs), move
        step.is_hidden, step.share = is_hidden_choice(seat), _counted_share(run)
        if step.is_hidden and not run.has_hidden:
            _note_hidden_choice(run, seat)
        step.value = critic_value(step.secrets, block_at(run.critics, run.count))
        run.peak = max(run.peak, env.standing(seat))
        run.unscored += not workspace.is_scored
        run.count += 1
        workspace.kept_features = workspace.end
        workspace.kept_options += len(probs)
    return move


def _counted_share(run: SelfPlay) -> float:
    """Counts the open decision, and gives its share of all that were made so far."""
    assert table.decision is not None
    number = table.decision.number % len(run.uses)
    run.uses[number] += 1
    return run.uses[number] / run.decisions


def _note_hidden_choice(run: SelfPlay, seat: int) -> None:
    """A seat that chooses among cards that chance has dealt is hard enough to foresee."""
    offer = offer_key(seat)
    run.repeated += ((offer == run.offer) - run.repeated) / min(run.games + 1, 100)
    run.has_hidden, run.offer, run.policy.varies = True, offer, run.repeated > _OFTEN


def _note_rewards(run: SelfPlay, moves: int) -> None:
    """Fills in each side's reward for the game that has ended, and notes what is usual."""
    policy, rewards = run.policy, run.next_values
    env.last_rewards(rewards)
    run.games += 1
    policy.win_bonus = _FIRST_WIN + (_LAST_WIN - _FIRST_WIN) * min(1.0, run.games / _WIN_GAMES)
    is_tie = env.sides() > 1 and workspace.winners + 1 == 1 << rules.players
    run.won += ((workspace.winners != 0 and not is_tie) - run.won) / min(run.games, 100)
    if env.sides() == 1:
        alike = run.peak + env.standing(0) == run.points
        run.points = run.peak + env.standing(0)
        run.same_points += (alike - run.same_points) / min(run.games, 100)
        if table.over and not workspace.winners and run.same_points > _NEARLY_ALWAYS:
            # Without a score to go by, a team that loses does better to last.
            rewards[0] += policy.guidance * min(1.0, 0.5 * moves / max(1.0, policy.length))
        # Where one mistake loses all, beginners learn nothing from the final score.
        lost = max(0.0, run.peak - env.standing(0))
        rewards[0] += lost * max(0.0, 1.0 - run.progress / _EARLY)
    if workspace.is_scored:
        lead = env.margin(workspace.scores, run.games % env.sides())
        squared = policy.scale * policy.scale
        policy.scale = sqrt(max(1.0, squared + (lead * lead - squared) / min(run.games, 500)))


def _compute_advantages(run: SelfPlay, batch: Array[Transition]) -> None:
    """Works out each decision's advantage, backwards from the game's end."""
    values, advantages, errors = run.next_values, run.next_advantages, run.next_errors
    for side in range(env.sides()):
        advantages[side], errors[side] = 0.0, 0.0
    for place in range(len(batch) - 1, -1, -1):
        step = batch[place]
        side = team_of(step.seat)
        step.advantage = values[side] - step.value + _GAE_LAMBDA * advantages[side]
        step.error = values[side] - step.value + _CRITIC_LAMBDA * errors[side]
        values[side], advantages[side], errors[side] = step.value, step.advantage, step.error
