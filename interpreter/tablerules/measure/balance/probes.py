"""A probe is a small playtest of changed numbers, with one bot that was trained beforehand."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from tablerules.bots.learning.weights import Weights
from tablerules.bots.presets import preset_of
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.measure.arms import DISTURBED, OBSERVED, Arm, SeatedBot, Setup, Treatment
from tablerules.measure.balance.figures import Figures, Gauge, Readings, unfinished
from tablerules.measure.balance.numbers import Changes, Holder, Number
from tablerules.measure.balance.response import FEW
from tablerules.measure.playtest import NOVICE_PLAY, RANDOM, RANDOM_PLAY, TRAINED, Pairing, Playtest
from tablerules.measure.run.batches import Batch
from tablerules.source.ruleset_source import RulesetSource, read_resolved

AT_ONCE = 8  # About so many numbers are changed in a probe, as all effects are fitted together.
_STEPS = (1, 1, 1, 2, 2, 3)
# These are the shares of a probe's games. Its levels play as many again as its trained bot.
_TRAINED, _DISTURBED, _RANDOM, _LADDER = 0.45, 0.3, 0.15, 0.1


def drawn(
    numbers: Sequence[Number],
    centre: Changes,
    suspects: Collection[Holder],
    random: Random,
    is_wide: bool = False,
) -> Changes:
    """Change some numbers at random. Those of the `centre` and of suspects change more often.

    A few numbers are tried over all their values, until some are known to help.
    """
    found = {}
    for number in numbers:
        value = centre.get(number, number.value)
        is_suspect = number in centre or number.holder in suspects
        if len(numbers) <= FEW and not centre and random.random() < 0.5:
            value = number.nearest(random.uniform(number.least, number.most))
        elif number in centre and len(numbers) > FEW and random.random() < 0.15:
            value = number.value
        elif random.random() < min(0.8, max(0.6 * is_suspect, AT_ONCE / len(numbers))):
            value = moved(number, value, random, 2 if is_wide else 1)
        found[number] = value
    kept = {x: value for x, value in centre.items() if x not in found}
    return kept | {x: value for x, value in found.items() if value != x.value}


def moved(number: Number, value: int, random: Random, times: int = 1) -> int:
    """Move it by a few steps, in a direction in which it has room."""
    size = times * random.choice(_STEPS) * number.step * random.choice((-1, 1))
    both = (number.nearest(value + one) for one in (size, -size))
    return next((one for one in both if one != value), value)


def level_batch(
    playtest: Playtest, level: str, weights: Weights, games: range, training: int = 0
) -> Batch:
    """It takes seeds of a novice's arm, far beyond those that the novice plays."""
    treatment = playtest.treatment
    bot = SeatedBot(level, preset_of(level, treatment.game), weights)
    arm = Arm(treatment.setup, ((bot,) * treatment.game.players,), OBSERVED)
    first = (1 + training) * (playtest.wanted or 0)
    seeds = playtest.seeds(NOVICE_PLAY[0], range(first + games.start, first + games.stop))
    return Batch((arm,), games, seeds, keeps_rows=True, is_observed=True)


@dataclass(frozen=True)
class Probe:
    """It gives no readings where the rules refuse its numbers."""

    setup: Setup
    weights: Mapping[str, Weights]  # by level. Those of the trained bot have none.
    seed: int
    games: int
    holders: Sequence[Holder]
    gauge: Gauge

    def __call__(self) -> Readings:
        setup, bot = self.setup, TRAINED[0]
        try:
            treatment = Treatment(_source(setup.ruleset), dict(setup.options), setup.seating)
        except RulesetError:
            return {}
        playtest = Playtest(treatment, self.seed, 1.0, self.games)
        playtest.weights[bot], playtest.bots = self.weights[""], [bot]
        shares = {Pairing(bot, OBSERVED): _TRAINED, Pairing(bot, DISTURBED): _DISTURBED}
        shares |= {RANDOM_PLAY: _RANDOM, playtest.duel(bot, RANDOM): _LADDER}
        if playtest.sides == 1:
            shares[playtest.duel(RANDOM, RANDOM)] = _LADDER
        whole = 1 + _TRAINED * (len(self.weights) - 1)
        for pairing, share in shares.items():
            games = range(max(1, round(self.games * share / whole)))
            playtest.tallies[pairing] = playtest.batch(pairing, games)().tallies[0]
        if not playtest.pooled(playtest.trained_play).finished:
            return unfinished(playtest)
        games = range(max(1, round(self.games * _TRAINED / whole)))
        levels = {
            level: level_batch(playtest, level, weights, games)().tallies
            for level, weights in self.weights.items()
            if level
        }
        return Figures(playtest, levels, self.holders, self.gauge.outcome).readings_like(self.gauge)


@lru_cache(maxsize=1)
def _source(ruleset: str) -> RulesetSource:
    return read_resolved(ruleset, "ruleset")
