"""Finds a win in one move, and tells a move that loses to one, however little a search has seen."""

from tablerules.bots.compiled import environment as env
from tablerules.bots.compiled.network import hashed
from tablerules.bots.compiled.roots import Problem, beyond, deal, go_back, put_aside
from tablerules.bots.compiled.workspace import FAULT_EFFORT, workspace
from tablerules.fast.runtime.machine import in_race, move_count
from tablerules.fast.runtime.rules import NOBODY, rules
from tablerules.fast.runtime.scores import scores, verdict
from tablerules.fast.runtime.sight import team_of
from tablerules.fast.runtime.states import Saved
from tablerules.fast.runtime.table import draft_of, table
from tablerules.fast.subset import I8, Array, Stop

_SAMPLES_TO_WIN, _SAMPLES_TO_LOSE = 24, 6  # on all of which it must happen
_MOST_FORCED, _MOST_STAGES = 4, 6
_LEAST_EFFORT = 20_000_000  # that a check may take, however small the budget is


def _make(move: int) -> None:
    """Makes the move, and those that are forced after it."""
    env.advance(table.to_move, move)
    for _ in range(_MOST_FORCED):
        if table.over or in_race() or move_count(table.to_move) != 1:
            return
        env.advance(table.to_move, 0)


def is_won_by(seat: int, winners: int) -> bool:
    """Says whether nothing could be better for the seat. In one team, more points could."""
    if env.sides() == 1:
        return winners != 0 and not rules.scoring
    for other in range(rules.players):
        if winners >> other & 1 and team_of(other) != team_of(seat):
            return False
    return winners >> seat & 1 != 0


def _wins(seat: int, move: int, room: Array[I8], stages: int, most_effort: int) -> bool:
    """Says whether this stage begins a move that wins. It changes the state in hand."""
    try:
        _make(move)
        if not table.over and table.to_move == seat and not in_race():
            draft = draft_of(seat)
            if draft.begun:
                return stages > 0 and winning_move(room, stages - 1, most_effort) != NOBODY
            if draft.groups[len(draft.groups) - 1].stage.action.is_refusal:
                _make(draft.count - 1)  # Endings are tested after the turn.
        return table.over and is_won_by(seat, verdict(scores()).winners)
    except Stop:
        workspace.effort += FAULT_EFFORT
        return False


def winning_move(room: Array[I8], stages: int, most_effort: int) -> int:
    """Gives a move that wins in the state in hand, or NOBODY. It leaves the state as it is."""
    seat, saved = table.to_move, put_aside(room)
    for move in range(move_count(seat)):
        if workspace.effort > most_effort:
            break
        is_won = _wins(seat, move, beyond(room, saved), stages, most_effort)
        go_back(saved)
        if is_won:
            return move
    return NOBODY


def _limit(problem: Problem) -> int:
    """Where secrets make each look less sure, it gets less."""
    if problem.knows_all:
        return workspace.effort + _LEAST_EFFORT
    return workspace.effort + min(_LEAST_EFFORT, problem.most_effort // 4)


def sure_win(problem: Problem) -> int:
    """Gives a move that wins on every sample, or NOBODY."""
    most_effort = _limit(problem)
    try:
        deal(problem, 0, problem.seed)
        first = put_aside(problem.room)
        for move in range(move_count(problem.seat)):
            if workspace.effort > most_effort:
                break
            if _always_wins(problem, first, move, most_effort):
                return move
    except Stop:
        workspace.effort += FAULT_EFFORT
    return NOBODY


def _always_wins(problem: Problem, first: Saved, move: int, most_effort: int) -> bool:
    room = beyond(problem.room, first)
    for number in range(_SAMPLES_TO_WIN):
        if number:
            deal(problem, number, hashed(problem.seed, number))
        else:
            go_back(first)
        draws = table.draws
        if not _wins(problem.seat, move, room, _MOST_STAGES, most_effort):
            return False
        if problem.knows_all and table.draws == draws:
            break
    return True


def _loses(seat: int, move: int, room: Array[I8], stages: int, most_effort: int) -> bool:
    """Says whether each way to go on with this stage loses at once, or to a rival's next move."""
    _make(move)
    if table.over:
        return env.outcome(verdict(scores()), seat) == 0.0
    if in_race():
        return False
    if team_of(table.to_move) != team_of(seat):
        return winning_move(room, _MOST_STAGES, most_effort) != NOBODY
    if not (stages and table.to_move == seat and draft_of(seat).begun):
        return False
    saved = put_aside(room)
    for following in range(move_count(seat)):
        if not _loses(seat, following, beyond(room, saved), stages - 1, most_effort):
            return False
        go_back(saved)
    return True


def _always_loses(problem: Problem, move: int, most_effort: int) -> bool:
    try:
        for number in range(_SAMPLES_TO_LOSE):
            deal(problem, number, hashed(problem.seed, number))
            draws = table.draws
            if not _loses(problem.seat, move, problem.room, _MOST_STAGES, most_effort):
                return False
            if problem.knows_all and table.draws == draws:
                break
    except Stop:
        workspace.effort += FAULT_EFFORT
        return False
    return True


def best_safe_move(problem: Problem) -> int:
    """Gives the move of the highest merit that does not always lose, or else the highest."""
    merits, most_effort, first = problem.merits, _limit(problem), NOBODY
    for _ in range(len(merits)):
        best = 0
        for move, merit in enumerate(merits):
            best = move if merit > merits[best] else best
        first = best if first == NOBODY else first
        if not rules.endings or workspace.effort > most_effort:
            break
        if not _always_loses(problem, best, most_effort):
            return best
        merits[best] = -1e30
    return first
