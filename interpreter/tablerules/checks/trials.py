"""Decides how many trial games are played, and on which engine."""

from itertools import islice

from tablerules.checks.setups import Findings, Setups
from tablerules.checks.trial_games import TrialGame
from tablerules.checks.unplayable_actions import ActionSearch
from tablerules.diagnostics.diagnostic import Diagnostic, has_errors
from tablerules.diagnostics.limits import INTEGER

# The referee plays trials, and looks at them closely, until one of these is reached.
_CLOSE_GAMES = 200  # for each player count
_CLOSE_EFFORT = 25_000  # in all, as `TrialGame.effort` counts it
# Without a number of playouts, the fast engine then goes on until one of these is.
_FAST_GAMES = 10_000  # for each player count that it tries
_FAST_EFFORT = 900_000  # in all
_REPLAYS = 5  # for each player count
_FEW_MORE = 10_000  # effort that is spent sooner than a ruleset is compiled
_LARGEST_FAST_SEED = 2**62


class Trials:
    """Plays trial games until one is endless, as more would take long to say the same."""

    def __init__(self, setups: Setups, seed: int, findings: Findings) -> None:
        self._setups, self._seed, self._findings = setups, seed, findings
        self._search = ActionSearch(setups)
        self.games = 0
        self.slow_because: str | None = None

    def play(self, counts: list[int], playouts: int | None) -> list[Diagnostic]:
        """Note each game's findings, and return those about all games together."""
        number, effort = 0, 0
        while number != playouts and number < _CLOSE_GAMES and effort < _CLOSE_EFFORT:
            for players in counts:
                effort += self._in_referee(players, self._seed + number)
                self.games += 1
                if self._findings.has_endless_game():
                    return []
            number += 1
        seeds = range(self._seed + number, self._seed + (playouts or _FAST_GAMES))
        if playouts is not None:
            is_worth_compiling = len(seeds) * effort > _FEW_MORE * number * len(counts)
            for players in counts:
                if not (is_worth_compiling and self._in_fast_engine(players, seeds, INTEGER, None)):
                    self._all_in_referee(players, seeds)
        elif not has_errors(self._findings):
            # Each player count is compiled by itself, and the middle ones seldom differ.
            ends = {counts[0], self._setups.first.game.players, counts[-1]}.intersection(counts)
            for players in sorted(ends):
                replays = _REPLAYS + len(self._search.missing)
                self._in_fast_engine(players, seeds, _FAST_EFFORT // len(ends), replays)
        # Games that break off leave actions unseen, which is not another mistake.
        return [] if has_errors(self._findings) else self._search.findings(self.games)

    def _in_referee(self, players: int, seed: int) -> int:
        """Play one game and look at it closely. Return its effort."""
        trial = TrialGame(self._setups.at(players), seed)
        for state in trial.states():
            self._search.watch(state)
            trial.look_closely(state)
        trial.look_back()
        self._findings.note(trial.findings, players, playouts=1, seed=seed)
        return trial.effort

    def _all_in_referee(self, players: int, seeds: range) -> None:
        for seed in seeds:
            if self._findings.has_endless_game():
                return
            self._in_referee(players, seed)
            self.games += 1

    def _in_fast_engine(self, players: int, seeds: range, effort: int, replays: int | None) -> bool:
        """Play the games, and the notable ones again in the referee. Say whether it could."""
        # Wasmtime is slow to import, and a few games do not need it.
        from tablerules.checks.fast_trials import FastTrials
        from tablerules.fast.instance import Unavailable

        is_out_of_reach = max(abs(seeds.start), abs(seeds.stop)) > _LARGEST_FAST_SEED
        if not seeds or is_out_of_reach or self.slow_because or self._findings.has_endless_game():
            return False
        try:
            fast = FastTrials(self._setups.at(players).game)
        except Unavailable as reason:
            self.slow_because = str(reason)
            return False
        for seed in islice(fast.notable(seeds, effort, self._search.missing), replays):
            self._in_referee(players, seed)
            if self._findings.has_endless_game():
                break
        self.games += fast.games
        return True
