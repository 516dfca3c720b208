"""Monte Carlo tree search over samples, with successive halving among the first moves."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import fsum, sqrt

from tablerules.bots.greedy import Dice, best_plan
from tablerules.bots.judge import Judge
from tablerules.bots.pace import LONGEST_PLAYOUT, Pace
from tablerules.bots.playouts import Playouts, World
from tablerules.engine.state import State

# A move's immediate gain counts as much as so many playouts.
_GAIN_WEIGHT, _GAIN_WEIGHT_IN_WHOLE_GAMES = 4, 0.5
_PLAYOUTS_TO_BELIEVE = 32  # with so many, the immediate gain has no say of its own
_PLAYOUTS_TO_JUDGE = 8
_CLEARLY = 3.0  # standard errors


@dataclass(slots=True)
class Candidate:
    stages: list[str]
    gain: float  # at once, in the first sample
    weight: float  # of that gain
    values: list[float] = field(default_factory=list)  # one for each sample so far

    def worth(self) -> float:
        count = len(self.values)
        weight = self.weight * max(0, 1 - count / _PLAYOUTS_TO_BELIEVE)
        return (weight * self.gain + fsum(self.values)) / (weight + count)

    def clearly_behind(self, leader: "Candidate") -> bool:
        count = len(self.values)
        if self is leader or count < _PLAYOUTS_TO_JUDGE:
            return False
        gaps = [a - b for a, b in zip(leader.values, self.values, strict=True)]
        mean = fsum(gaps) / count
        # An outcome that has not come up yet may cost the leader what this move gains at once.
        unseen = max(1, self.gain - leader.gain)
        spread = unseen * unseen + fsum((gap - mean) * (gap - mean) for gap in gaps)
        return mean > _CLEARLY * sqrt(spread / (count - 1) / count)


def search(
    seat: int,
    moves: list[str],
    sample: Callable[[], State],
    judge: Judge,
    pace: Pace,
    iterations: int,
    random: Dice,
) -> str:
    playouts = Playouts(seat, judge, pace)
    worlds = [World(sample(), int(random() * 2**53), judge)]
    first = worlds[0]
    weight = _GAIN_WEIGHT_IN_WHOLE_GAMES if pace.rounds == LONGEST_PLAYOUT else _GAIN_WEIGHT
    candidates = []
    for move in sorted(moves, key=lambda _: random()):
        plan = best_plan(first.state, seat, move, judge, random)
        gain = plan.lead - first.leads[seat]
        candidates.append(Candidate(plan.stages, gain / pace.step, weight))
    candidates.sort(key=Candidate.worth, reverse=True)
    del candidates[max(2, iterations) :]
    while len(candidates) > 1 and iterations > 0:
        halvings = (len(candidates) - 1).bit_length()
        kept = (len(candidates) + 1) // 2
        until = iterations - iterations // halvings
        while len(candidates) > kept and iterations > until:
            place = len(candidates[0].values)
            if place == len(worlds):
                worlds.append(World(sample(), int(random() * 2**53), judge))
            for candidate in candidates:
                candidate.values.append(playouts.value(worlds[place], candidate.stages))
            iterations -= len(candidates)
            candidates.sort(key=Candidate.worth, reverse=True)
            candidates = [one for one in candidates if not one.clearly_behind(candidates[0])]
        del candidates[kept:]
    return candidates[0].stages[0]
