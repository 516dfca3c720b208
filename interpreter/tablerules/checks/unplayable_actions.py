"""Finds actions that are never legal.

A rare action is no mistake. So one that the trial games missed is looked for in the examples, and
then in further games. Those are always the same, whatever the user asked for: a ruleset in which
they find every action gets no warning at any number of playouts, or with any seed.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from tablerules.checks.examples import Examples
from tablerules.checks.setups import Setups
from tablerules.checks.trial_games import TrialGame, legal_actions
from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.catalogue import NEVER_LEGAL
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError, has_errors
from tablerules.diagnostics.wording import counted
from tablerules.game.game import State
from tablerules.game.internals import table_of
from tablerules.model.faults import IllegalMove
from tablerules.model.ir.parts import Parts, steps_from
from tablerules.model.ir.steps import Decide

_EFFORT = 100_000  # as `TrialGame.effort` counts it
_EFFORT_WITH_OTHER_OPTIONS = 30_000


class ActionSearch:
    def __init__(self, setups: Setups) -> None:
        self.setups = setups
        self.parts = Parts(setups.first.checked)
        self.missing = {one.procedure.name: one.procedure for one in self.parts.actions}
        self._games = 0
        self._asked: Counter[str] = Counter()

    def watch(self, state: State) -> None:
        decision = table_of(state).decision
        if not self.missing or decision is None:
            return
        names = [action.name for action in decision.actions]
        if self.missing.keys().isdisjoint(names):
            return
        self._asked.update(names)
        for name in legal_actions(state):
            self.missing.pop(name, None)

    def findings(self, games: int) -> list[Diagnostic]:
        """Search on for the actions that so many trial games have missed."""
        self._games = games
        if self.missing:
            self._watch_examples()
        if self.missing:
            self._play_on(list(self.setups.at_every_count()), _EFFORT)
        if self.missing:
            self._play_on(list(self.setups.with_other_options()), _EFFORT_WITH_OTHER_OPTIONS)
        return list(self._explained())

    def _watch_examples(self) -> None:
        examples = Examples(self.setups.source)
        if has_errors(examples.diagnostics):
            return
        for name in examples.nodes:
            if not self.missing:
                return
            with suppress(RulesetError, IllegalMove):
                self.watch(state := examples.start(name))
                last = examples.run(name).state or state
                for played in last.history:
                    state.apply(*played)
                    self.watch(state)

    def _play_on(self, games: list[Compiled], effort: int) -> None:
        for number in count():
            seed, place = divmod(number, len(games) or 1)
            if not games or not self.missing or (effort <= 0 and place == 0):
                return
            trial = TrialGame(games[place], -1 - seed)  # The usual trials have other seeds.
            for state in trial.states():
                self.watch(state)
            self._games += 1
            effort -= trial.effort + 2

    def _explained(self) -> Iterator[Diagnostic]:
        # An action that only a missing one leads to is the same mistake.
        follow_ups = {
            offer.action.procedure.name
            for name, procedure in self.missing.items()
            if self._asked[name]
            for step in steps_from(*procedure.body)
            if isinstance(step, Decide)
            for offer in step.offers
        }
        for name, procedure in self.missing.items():
            asked = self._asked[name]
            if name in follow_ups and not asked:
                continue
            message = f'"{name}" was never legal in {counted(self._games, "trial game")}'
            cause = "its conditions or choices ruled it out each time that it came up"
            yield NEVER_LEGAL.at(
                procedure.span,
                message,
                cause if asked else "no game came to a step that offers it",
                "if it is only rare, add an example in which it is legal",
                self.setups.command(None, playouts=1),
            )
