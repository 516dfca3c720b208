"""Sums over games. Their size depends on the ruleset, and not on the number of games."""

from collections import Counter
from dataclasses import dataclass, field

from tablerules.measure.run.bot_games import FINISHED, Fallbacks, Outcome
from tablerules.measure.stats.measures import Key, Measures

SEEDS_KEPT = 100  # for each way of not ending


@dataclass
class Moments:
    """What means and their spread are worked out from."""

    count: int = 0
    sums: Counter[Key] = field(default_factory=Counter)
    squares: Counter[Key] = field(default_factory=Counter)

    def add(self, measures: Measures) -> None:
        self.count += 1
        sums, squares = self.sums, self.squares
        for key, value in measures.items():
            sums[key] += value
            squares[key] += value * value

    def merge(self, other: "Moments") -> None:
        self.count += other.count
        self.sums.update(other.sums)
        self.squares.update(other.squares)


@dataclass
class Tally:
    """One contender's games, and how they differ from the first contender's on the same seeds."""

    finished: Moments = field(default_factory=Moments)
    extras: Counter[Key] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    unfinished: Counter[str] = field(default_factory=Counter)  # by ending
    seeds: dict[str, list[int]] = field(default_factory=dict)  # the first few of each ending
    # Over the seeds that both finished: our measures less the first contender's, and the first's.
    differences: Moments = field(default_factory=Moments)
    baseline: Counter[Key] = field(default_factory=Counter)
    only_one_finished: int = 0
    fallback_moves: Fallbacks = field(default_factory=Counter)
    fallback_games: Fallbacks = field(default_factory=Counter)

    @property
    def games(self) -> int:
        return self.finished.count + self.unfinished.total()

    def add(self, outcome: Outcome) -> None:
        row = outcome.row
        self.fallback_moves.update(outcome.fallbacks)
        self.fallback_games.update(outcome.fallbacks.keys())
        if row.length is None:
            self.unfinished[row.ending] += 1
            self._keep(row.ending, [row.seed])
        else:
            self.finished.add(outcome.compared)
            self.extras.update(outcome.extras)
            self.lengths[row.length] += 1

    def pair(self, first: Outcome, own: Outcome) -> None:
        finished = [first.row.ending, own.row.ending].count(FINISHED)
        self.only_one_finished += finished == 1
        if finished == 2:
            differences = dict(own.compared)
            for key, value in first.compared.items():
                differences[key] = differences.get(key, 0) - value
            self.differences.add(differences)
            self.baseline.update(first.compared)

    def merge(self, other: "Tally") -> None:
        self.finished.merge(other.finished)
        self.extras.update(other.extras)
        self.lengths.update(other.lengths)
        self.unfinished.update(other.unfinished)
        for ending, seeds in other.seeds.items():
            self._keep(ending, seeds)
        self.differences.merge(other.differences)
        self.baseline.update(other.baseline)
        self.only_one_finished += other.only_one_finished
        self.fallback_moves.update(other.fallback_moves)
        self.fallback_games.update(other.fallback_games)

    def _keep(self, ending: str, seeds: list[int]) -> None:
        self.seeds[ending] = (self.seeds.get(ending, []) + seeds)[:SEEDS_KEPT]
