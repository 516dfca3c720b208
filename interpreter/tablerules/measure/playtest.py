"""Holds a playtest's bots and arms, and what has come of them. The `schedule` has them played."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from tablerules.bots.learning.weights import Weights
from tablerules.bots.presets import Preset, preset_of
from tablerules.bots.reflexes import USUAL_REFLEX
from tablerules.measure.arms import DISTURBED, OBSERVED, PLAIN, Arm, SeatedBot, Setup, Treatment
from tablerules.measure.rows import recorder as r
from tablerules.measure.rows.layout import Layout, sides_of
from tablerules.measure.run.batches import SEED_STEP, Batch
from tablerules.measure.stats.outcomes import Rows
from tablerules.measure.stats.tally import Tally, pooled
from tablerules.system import UserFacingError

# The bots are trained apart, so that what only one of them does is known to be a quirk.
TRAINED = ("the first", "the second", "the third", "the fourth")
NOVICES = ("a novice", "another novice")
RANDOM = "random"
# These are strategies that the playtest writes itself, from what its other games have shown. The
# bare plan leaves all else to chance, and the others leave it to a trained bot.
PLAN, BARE_PLAN, WITHOUT_LOOP = "the plan", "the bare plan", "without the loop"
STRATEGY_NAMES = {PLAN: "bots_plan", BARE_PLAN: "bare_plan", WITHOUT_LOOP: "without_loop"}
TRAINING_SHARE = 2 / 3  # of that of `learned`
NOVICE_SHARE = 1 / 20  # of that
_PATIENCE = 5  # A trial's game is given up after so many times the moves of the longest so far.
_SEEDS = 2**40  # that can be told apart, well within those that the job takes


class Pairing(NamedTuple):
    """Names an arm of a playtest."""

    bot: str
    mode: int
    rival: str | None = None  # who takes the other sides, while the bot takes each side in turn


RANDOM_PLAY = Pairing(RANDOM, OBSERVED)
NOVICE_PLAY = tuple(Pairing(bot, OBSERVED) for bot in NOVICES)


class Playtest:
    """Before it is played, `wanted` is None for the usual number of games."""

    def __init__(self, treatment: Treatment, seed: int, times: float | None, wanted: int | None):
        """The bots train so many `times` as long as usual."""
        self.treatment, self.seed, self.times, self.wanted = treatment, seed, times, wanted
        try:
            seconds = preset_of("learned", treatment.game, times).training
        except ValueError as error:
            raise UserFacingError(str(error)) from None
        self.training = _seconds(seconds * TRAINING_SHARE)
        self.layout = Layout(treatment.compiled, is_observed=True)
        self.sides = sides_of(treatment.compiled.rules)
        self.strategies = treatment.compiled.checked.strategies
        efforts = [self.training] * len(TRAINED)
        efforts += [_seconds(self.training * NOVICE_SHARE)] * len(NOVICES)
        first = len(efforts) * (seed % _SEEDS)
        self.trainings = {  # Each has an effort and a seed.
            bot: (effort, first + number)
            for number, (bot, effort) in enumerate(zip((*TRAINED, *NOVICES), efforts, strict=True))
        }
        self.weights: dict[str, Weights] = {}
        self.tallies: dict[Pairing, Tally] = {}
        # The checks fill these in. Only the games of bots that have passed them are pooled.
        self.bots: list[str] = []  # the best first
        self.left_out: dict[str, str] = {}  # each with the reason
        self.has_trials = True
        self.with_own_strategies: Setup | None = None
        self._places = {pairing: place for place, pairing in enumerate(self._every_pairing())}

    def keep_to_figures(self, bots: int) -> None:
        """Train only so many bots, and do without novices and trials, which only findings need."""
        self.trainings = {bot: self.trainings[bot] for bot in TRAINED[:bots]}
        self.has_trials = False

    def _every_pairing(self) -> list[Pairing]:
        bots = [RANDOM, *self.trainings]
        rivals = [*combinations(bots[::-1], 2), *combinations(bots, 2), (RANDOM, RANDOM)]
        rivals += [(name, bot) for name in (*self.strategies, *STRATEGY_NAMES) for bot in TRAINED]
        alone = (Pairing(bot, mode) for bot in bots for mode in (OBSERVED, DISTURBED))
        return [*dict.fromkeys([*alone, *(self.duel(*two) for two in rivals)])]

    @property
    def games(self) -> int:
        return sum(tally.games for tally in self.tallies.values())

    @property
    def trained_play(self) -> list[Pairing]:
        return [Pairing(bot, OBSERVED) for bot in TRAINED if bot in self.bots]

    @property
    def disturbed_play(self) -> list[Pairing]:
        return [Pairing(bot, DISTURBED) for bot in TRAINED if bot in self.bots]

    @property
    def by_bot(self) -> list[tuple[Pairing, Pairing]]:
        """List the arms of each bot from which causes are taken."""
        return [*zip(self.trained_play, self.disturbed_play, strict=True)]

    @property
    def unequal_play(self) -> list[Pairing]:
        """List the arms of the ladder, the novices and the ruleset's strategies."""
        are_left = (x for x in self.tallies if x.mode == PLAIN or x in NOVICE_PLAY)
        return [one for one in are_left if one.bot not in STRATEGY_NAMES]

    def pooled(self, pairings: Iterable[Pairing]) -> Tally:
        return pooled([self.tallies[one] for one in pairings if one in self.tallies])

    def rows(self, tally: Tally) -> Rows:
        return Rows(np.concatenate(tally.rows), self.layout)

    def finished_rows(self, tally: Tally) -> Rows:
        rows = self.rows(tally)
        return rows.only(rows.are_finished)

    def duel(self, bot: str, rival: str) -> Pairing:
        """A side without rivals just plays."""
        return Pairing(bot, PLAIN, rival if self.sides > 1 else None)

    def seeds(self, pairing: Pairing, games: range) -> range:
        step = SEED_STEP * len(self._places)
        start = self.seed % _SEEDS + SEED_STEP * self._places[pairing]
        return range(start + games.start * step, start + games.stop * step, step)

    def arm(self, pairing: Pairing) -> Arm:
        bot = self._seated(pairing.bot, pairing)
        rival = self._seated(pairing.rival or pairing.bot, pairing)
        seats = range(self.treatment.game.players)
        seatings = tuple(
            tuple(bot if seat % self.sides == side else rival for seat in seats)
            for side in range(self.sides if pairing.rival else 1)
        )
        adviser = None
        if pairing in self.trained_play and len(self.bots) > 1:
            adviser = self._seated(self.bots[self.bots.index(pairing.bot) - 1], pairing)
        setup = self.with_own_strategies if pairing.bot in STRATEGY_NAMES else None
        return Arm(setup or self.treatment.setup, seatings, pairing.mode, adviser)

    def batch(self, pairing: Pairing, games: range) -> Batch:
        arms, is_observed = (self.arm(pairing),), pairing.bot not in STRATEGY_NAMES
        return Batch(arms, games, self.seeds(pairing, games), True, is_observed)

    def patience(self) -> int:
        """Give the moves after which a game with something new in it is given up."""
        rows = self.finished_rows(self.pooled([RANDOM_PLAY, *self.trained_play]))
        longest = int(rows.column(r.MOVES).max(initial=1))
        return min(self.treatment.setup.max_moves, _PATIENCE * longest)

    def command(self, pairing: Pairing, game: int) -> str:
        """Write the command that shows the game with this number in an arm."""
        seats = (bot.name for bot in self.arm(pairing).bots_in(game))
        return self.treatment.command(self.seeds(pairing, range(game, game + 1))[0], seats)

    def _seated(self, bot: str, pairing: Pairing) -> SeatedBot:
        name, weights = bot, None
        if bot in STRATEGY_NAMES:
            name, learns = STRATEGY_NAMES[bot], bot != BARE_PLAN
            preset = Preset(name, training=self.training * learns)
            return SeatedBot(name, preset, self.weights[self.bots[0]] if learns else None)
        if bot in self.strategies:
            weights = self.weights[self.bots[0]] if self.strategies[bot].learns else None
        elif bot in self.trainings:
            (effort, seed), weights = self.trainings[bot], self.weights[bot]
            name = f"learned:{f'{effort:f}'.rstrip('0').rstrip('.')}:{seed}"
        preset = preset_of(name, self.treatment.game)
        if pairing.mode == PLAIN:  # On the ladder, slower hands must not pass for less skill.
            preset = replace(preset, reflex=USUAL_REFLEX)
        return SeatedBot(name, preset, weights)


def _seconds(effort: float) -> float:
    """Round it to what a bot's name can say."""
    return max(1e-6, round(effort, 6))
