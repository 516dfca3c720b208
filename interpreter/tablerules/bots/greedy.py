"""Looks one whole move ahead."""

from collections.abc import Callable
from typing import NamedTuple

from tablerules.bots.evaluator import Evaluator
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.game.game import State
from tablerules.game.internals import stages_begun

Dice = Callable[[], float]
_OPTIONS_TRIED = 6  # at each later stage of a move
_TRIES = 12  # whole moves, for each first stage


class Plan(NamedTuple):
    stages: list[str]
    lead: float


def best_plan(world: State, seat: int, move: str, judge: Evaluator, random: Dice) -> Plan:
    """The best way found to complete a move: each stage in turn is varied, and the best kept."""
    best, options = _try(world, seat, [move], judge, random)
    place, tries = 1, 1
    while place < len(best.stages) and tries < _TRIES:
        fixed = best.stages[:place]
        others = [other for other in options[place] if other != best.stages[place]]
        others.sort(key=lambda _: random())
        for other in others[: min(_OPTIONS_TRIED - 1, _TRIES - tries)]:
            plan, its_options = _try(world, seat, [*fixed, other], judge, random)
            tries += 1
            if plan.lead > best.lead:
                best, options = plan, its_options
        place += 1
    return best


def lead_after(
    world: State, seat: int, plan: Plan, judge: Evaluator, random: Dice, go_on: bool = False
) -> float:
    """With `go_on`, a seat that is asked again at once makes one more move, at random."""
    state, _, _ = _after(world, seat, plan.stages, random)
    if go_on and state.to_move == [seat]:
        state, _, _ = _after(state, seat, [], random)
    return _lead(state, seat, judge)


def _try(
    world: State, seat: int, wanted: list[str], judge: Evaluator, random: Dice
) -> tuple[Plan, list[list[str]]]:
    state, stages, options = _after(world, seat, wanted, random)
    return Plan(stages, _lead(state, seat, judge)), options


def _lead(state: State, seat: int, judge: Evaluator) -> float:
    leads = judge.leads(state)
    return leads[seat] if leads else 0.0


def _after(
    world: State, seat: int, wanted: list[str], random: Dice
) -> tuple[State, list[str], list[list[str]]]:
    """Make a whole move that begins as wanted. Also gives its stages, and what each offered."""
    state = world.clone()
    stages: list[str] = []
    options: list[list[str]] = []
    try:
        # The others' sealed moves are made too, as nothing happens until they are.
        for mover in sorted(world.to_move, key=lambda other: other != seat):
            while True:
                moves = state.moves(mover)
                move = moves[int(random() * len(moves))]
                if mover == seat:
                    if len(stages) < len(wanted) and wanted[len(stages)] in moves:
                        move = wanted[len(stages)]
                    stages.append(move)
                    options.append(moves)
                state.apply(mover, move)
                if not stages_begun(state, mover):
                    break
    except RulesetError:  # a fault in an imagined game is no reason to stop the real one
        state = world
    return state, stages, options
