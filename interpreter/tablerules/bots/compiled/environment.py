"""A game as training and search see it: moves whose effort is counted, and the rewards."""

from collections.abc import Callable

from tablerules.bots.compiled.memory import clear_memory
from tablerules.bots.compiled.reactions import react
from tablerules.bots.compiled.workspace import FAULT_EFFORT, workspace
from tablerules.bots.reflexes import USUAL_REFLEX
from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.fast.runtime.base import FAULT, Items, refuel, stop, work
from tablerules.fast.runtime.chance import use_quick_chance
from tablerules.fast.runtime.lists import release
from tablerules.fast.runtime.machine import apply, begin, lay_out, plainly_right
from tablerules.fast.runtime.rules import BY_SCORE, NOBODY, rules
from tablerules.fast.runtime.scores import Standings, score, verdict
from tablerules.fast.runtime.sight import team_of
from tablerules.fast.runtime.table import UNTIMED, table
from tablerules.fast.subset import F32, Array, Stop, inline

LONGEST_GAME = 3000  # moves, of a game that is played to train or to check a policy
LONGEST_EFFORT = 10**9  # for one such game, however costly its moves are
_OVERRULED = 0.25  # what is left of the margin where an ending decides
_LARGEST = 4.0
_STALLED = 0.5  # what everyone loses by a game that does not end
_LEAST_PLAYOUT = 4_000_000  # of effort, that a playout may take however small the budget is
_FARTHEST = 10**6
_SPEED_MS, _SLIP = USUAL_REFLEX


@inline
def sides() -> int:
    return rules.teams if rules.teams else rules.players


def update_scores() -> bool:
    """Fills `workspace.scores`, unless the table cannot be scored yet."""
    if not workspace.is_scored and (table.over or workspace.policy.reads_scores):
        top = table.top
        try:
            for seat in range(rules.players):
                workspace.scores[seat] = score(seat)
                workspace.effort += 30 + 5 * (WORK_PER_MOVE - work.fuel)
            workspace.is_scored = True
        except Stop:
            workspace.effort += FAULT_EFFORT
        release(top)
    return workspace.is_scored


def margin(scores: Items, seat: int) -> float:
    """Gives the mean score of the seat's side, less that of its rivals. More is better."""
    own, others, friends = 0.0, 0.0, 0
    for other in range(rules.players):
        if team_of(other) == team_of(seat):
            own, friends = own + scores[other], friends + 1
        else:
            others += scores[other]
    lead = own / friends - others / max(1, rules.players - friends)
    return -lead if rules.lowest_wins else lead


def standing(seat: int) -> float:
    """Gives the present margin in units of a usual one, or 0 if there are no scores yet."""
    if not update_scores():
        return 0.0
    return max(-_LARGEST, min(_LARGEST, margin(workspace.scores, seat) / workspace.policy.scale))


def distance(function: Callable[[int], int] | None, seat: int) -> int:
    """Gives how far the seat is from an ending of one sort."""
    top, found = table.top, 0
    refuel()
    try:
        found = 0 if function is None else min(_FARTHEST, function(seat))
    except Stop:
        workspace.effort += FAULT_EFFORT
    workspace.effort += 20 + 4 * (WORK_PER_MOVE - work.fuel)
    release(top)
    return found


def _nearness(seat: int) -> float:
    schema, policy = workspace.schema, workspace.policy
    safety = min(2.0, distance(schema.to_lose, seat) / policy.to_lose)
    # A team that gains by being far from its loss would learn to do nothing.
    safety = safety if sides() > 1 else 0.0
    return safety - min(2.0, distance(schema.to_win, seat) / policy.to_win)


def guidance(seat: int) -> float:
    """Gives the part of the reward that stands in for results while few games are won."""
    if workspace.policy.guidance <= 0.0:
        return 0.0
    lead = 0.0
    for side in range(sides()):
        lead += _nearness(side) * (1.0 if side == team_of(seat) else -1.0 / (sides() - 1))
    return workspace.policy.guidance * lead


def outcome(result: Standings, seat: int) -> float:
    """Gives the share of the win that goes to the seat's side, from 0 to 1."""
    if result.drawn >> seat & 1:
        return 0.5 if sides() == 1 else 1.0 / sides()
    winning = 0
    for side in range(sides()):  # a side's first seat has its number
        winning += result.winners >> side & 1
    return (result.winners >> seat & 1) / max(1, winning)


def _reward(result: Standings, seat: int) -> float:
    lead, share = standing(seat), outcome(result, seat)
    if sides() == 1:
        return lead + share * (len(rules.endings) > 0)
    beyond_even = 2.0 * (share - 1.0 / sides())
    if result.ending != NOBODY and rules.endings[result.ending].result != BY_SCORE:
        return beyond_even + _OVERRULED * max(-1.0, min(1.0, lead))
    total, paid = 0, 0
    for points in workspace.scores:
        total, paid = total + points, paid | points
    # Where one's gain is the others' loss, people play for the chips, and not to come first.
    return lead if paid and not total else lead + workspace.policy.win_bonus * beyond_even


def final_rewards(rewards: Array[F32]) -> None:
    """Fills in each side's reward for a game that is over."""
    if not update_scores():
        stop(FAULT)
    result = verdict(workspace.scores)
    for side in range(sides()):
        rewards[side] = _reward(result, side) + guidance(side)
    workspace.winners = result.winners


def last_rewards(rewards: Array[F32]) -> None:
    """Fills in each side's reward for a game that is over or given up."""
    rewards_so_far(rewards)
    for side in range(sides()):
        rewards[side] -= 0.0 if table.over else _STALLED


def rewards_so_far(rewards: Array[F32]) -> None:
    """Fills in each side's reward for a game that is over, or else its standing."""
    if table.over:
        final_rewards(rewards)
    else:
        for side in range(sides()):
            rewards[side] = standing(side) + guidance(side)
        workspace.winners = 0


def playout_limit(budget: int) -> int:
    return min(LONGEST_EFFORT, max(_LEAST_PLAYOUT, budget))


def is_without_luck() -> bool:
    """Says whether rivals who keep their habits could repeat the game that has just started."""
    return sides() > 1 and not rules.has_secrets and not table.draws


def reset(seed: int) -> None:
    """Starts a new game, with quick chance."""
    clear_memory()
    lay_out(0)
    use_quick_chance(seed)
    begin()


@inline
def _count_effort() -> None:
    workspace.effort += 200 + 6 * (WORK_PER_MOVE - work.fuel)


def advance(seat: int, move: int) -> None:
    apply(seat, move, UNTIMED)
    _count_effort()


@inline
def advance_unwatched(seat: int, move: int) -> None:
    apply(seat, move, UNTIMED)
    workspace.effort += 70 + 3 * (WORK_PER_MOVE - work.fuel)


def react_in_rollout(seat: int, bits: int) -> None:
    """Reacts in a race, by the secrets if they decide what is right: races are not learned."""
    work.notes_hidden_reads = True
    right = plainly_right(seat)
    work.notes_hidden_reads = False
    work.epoch += 1
    react(right, seat, bits, _SPEED_MS, _SLIP)
    _count_effort()
