"""Plays one game at random, and notes what goes wrong in it. Its seed decides everything."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, groupby
from random import Random
from typing import cast

from tablerules.checks.coverage import Instrumented
from tablerules.checks.leaking_decisions import find_leak
from tablerules.checks.leaking_steps import LeakingSteps
from tablerules.checks.trial_moves import (
    GREATEST_EFFORT,
    LONGEST_GAME,
    WORK_PER_EFFORT,
    move_bits,
    one_of,
    reaction_time,
    trial_move,
)
from tablerules.compiler.loader import Compiled
from tablerules.compiler.measures import Measurer
from tablerules.diagnostics.catalogue import NEVER_ENDS
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError, has_errors
from tablerules.diagnostics.span import Span
from tablerules.engine.moves.decisions import legal_tuples
from tablerules.engine.moves.stages import DONE
from tablerules.engine.table import ACTION
from tablerules.fast.runtime.base import Items
from tablerules.game.game import State
from tablerules.game.internals import fuel_used, table_of
from tablerules.model.ir.parts import Parts, steps_from
from tablerules.model.ir.steps import Step, Turns, While

# Looks cost effort beside that of the moves.
_EFFORT_PER_LOOK = 25
_EFFORT_PER_EVENT = 3  # A look needs the seat's memory of all that has happened.
_EVENTS_FOLLOWED = 5_000
_FIRST_LOOKS = 3


def legal_actions(state: State) -> set[str]:
    table = table_of(state)
    return {
        action.name
        for seat in state.to_move
        if table.drafts[seat][ACTION] is None
        for _, action, _, _ in legal_tuples(table, seat)
    }


class TrialGame:
    def __init__(self, compiled: Compiled, seed: int) -> None:
        self.compiled = compiled
        self.seed = seed
        self.findings: list[Diagnostic] = []
        self.effort = 1
        self._spot_checks = Random(f"looks {seed}")
        self._visits: Counter[object] = Counter()
        self._followed = 0
        self._state: State | None = None

    def states(self) -> Iterator[State]:
        """Yield the game before each move. A fault ends it, and is noted in `findings`."""
        try:
            state = self._state = self.compiled.game.start(self.seed)
            for number in range(LONGEST_GAME + 1):
                if state.over:
                    state.winners  # noqa: B018 - works out every score line and tie-break
                    Measurer(self.compiled).values(state)
                    return
                if number == LONGEST_GAME or self.effort > GREATEST_EFFORT:
                    self.findings.append(self._endless(state, number))
                    return
                yield state
                self._move(state, number)
        except RulesetError as error:
            self.findings += error.diagnostics

    def look_closely(self, state: State) -> None:
        """Checks what one seat is shown. The next seed's game takes the next seat.

        A look costs as much as many moves, so each decision gets fewer of them as it recurs.
        """
        table, rng = table_of(state), self._spot_checks
        seat = self.seed % table.rules.players
        if seat not in state.to_move or len(table.log) > _EVENTS_FOLLOWED:
            return
        _, action, bound, *_ = table.drafts[seat]
        place = (action, len(bound)) if action else table.decision
        self._visits[place] += 1
        if rng.random() * self._visits[place] >= _FIRST_LOOKS:
            return
        self.effort += _EFFORT_PER_LOOK + _EFFORT_PER_EVENT * (len(table.log) - self._followed)
        self._followed = len(table.log)
        if table.kinds and (leak := find_leak(self.compiled, state, seat, rng)):
            self.findings.append(leak)
        try:
            if table.rules.scores_always_shown:
                state.scores  # noqa: B018 - a screen would work them out now
        except RulesetError as error:
            self.findings += error.diagnostics

    def look_back(self) -> None:
        """Check all that has happened for steps that leak, once `states` is through."""
        entries = len(table_of(self._state).log) if self._state else 0
        if self._state and entries <= _EVENTS_FOLLOWED and not has_errors(self.findings):
            leaks = LeakingSteps(self.compiled.program)
            self.findings += leaks.in_game(self._state)
            if leaks.tellers:
                self.effort += entries

    def _move(self, state: State, number: int) -> None:
        """Make the move that `fast_trials` makes, too."""
        seat, race = state.to_move[0], state.race
        moves, time = state.moves(seat), None
        if race:
            bits = move_bits(self.seed, number)
            # It is often right, or the rules for wins would not run.
            moves = (bits & 1 and state.right_reactions(seat)) or moves
            time = reaction_time(bits, race.tie_ms, race.limit_ms)
            move = moves[one_of(bits, 0, len(moves))]
        else:
            table = table_of(state)
            begun = table.drafts[seat][ACTION]
            legal = legal_tuples(table, seat)
            runs = groupby([item is DONE if begun else action for _, action, _, item in legal])
            starts = [0, *accumulate(len([*run]) for _, run in runs)]
            move = moves[trial_move(self.seed, number, cast(Items, starts))]
        state.apply(seat, move, time)
        self.effort += 1 + fuel_used(state) // WORK_PER_EFFORT

    def _endless(self, state: State, moves: int) -> Diagnostic:
        """Blames the outermost loop that still goes round."""
        running: set[Span] = set()
        game, history = self.compiled.game, state.history
        options = {name: option.value for name, option in game.options.items()}
        instrumented = Instrumented(self.compiled.source, game.players, options, running.add)
        with suppress(RulesetError):  # The probes use up a little of a move's budget.
            again = instrumented.game.start(self.seed)
            for number, played in enumerate(history):
                if number == len(history) * 9 // 10:
                    running.clear()
                again.apply(*played)

        def goes_round(step: Step) -> bool:
            body = step.body if isinstance(step, While | Turns) else []
            return any(first.span in running for first in body[:1])

        loops = filter(goes_round, Parts(self.compiled.checked).steps)
        loop = max(loops, key=lambda one: sum(map(goes_round, steps_from(one))), default=None)
        message = f"a game of random moves has not ended after {moves:,} moves"
        if loop is None:
            return NEVER_ENDS.at(self.compiled.checked.play.span, message)
        if isinstance(loop, While):
            return NEVER_ENDS.at(loop.condition.span, message, "this condition stays true")
        if isinstance(loop, Turns) and loop.until:
            return NEVER_ENDS.at(loop.until.span, message, "this condition stays false")
        return NEVER_ENDS.at(loop.span, message, "this keeps going round")
