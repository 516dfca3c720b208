"""Plays a search: a playtest, rounds of probes that each end in a check, and then the proof."""

from collections.abc import Generator, Iterator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from tablerules.bots.learning.weights import Weights
from tablerules.bots.presets import TRAINING_SPAN, preset_of
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.measure.arms import Arm, Seating, Setup, Treatment
from tablerules.measure.balance import figures as f
from tablerules.measure.balance.aims import MET, MISSED, Aim, Wishes, aims_of
from tablerules.measure.balance.figures import Figure, Figures, Readings
from tablerules.measure.balance.numbers import COPIES, Changes, Holder, Number, Numbers, cards_of
from tablerules.measure.balance.probes import Probe, drawn, level_batch, moved, with_changes
from tablerules.measure.balance.proposal import Forecast
from tablerules.measure.balance.response import Observation
from tablerules.measure.balance.varied import Varied
from tablerules.measure.playtest import TRAINED, Playtest
from tablerules.measure.run.batches import MOST_OBSERVED_GAMES, BatchResult
from tablerules.measure.run.runner import Order, Run
from tablerules.measure.schedule import Playtests, train
from tablerules.measure.stats.tally import Tally, UnfinishedGame
from tablerules.system import UserFacingError

# A round's games, and those of a check, are so many times those of a playtest.
_ROUNDS, _CHECK, _SCOUTING, _LEVEL = (1.8, 1.0, 0.8), 0.6, 0.5, 0.15
_WAVES = 3  # in a round. Each is drawn around the best changes so far.
_PROBE_GAMES, _FEWEST_PROBES, _MOST_PROBES = 400, 9, 72
_PROBE_BOTS = 2
_RULESETS = 3  # that such a bot is trained on
_MOST_SCOUTED = 10
_NEXT_SEED = 1_009  # Runs with nearby seeds share no training and no game.

Phases = Iterator[Iterator[Order]]


class Check(NamedTuple):
    """A check is a whole playtest of some changes."""

    changes: Changes
    playtest: Playtest
    readings: Readings


class Search(Run):
    def __init__(self, first: Playtest, numbers: Numbers, varied: Varied, wished: Wishes) -> None:
        super().__init__()
        self.first, self.varied, self._numbers, self._wished = first, varied, numbers, wished
        self.aims: list[Aim] = []
        self.figures: Figures | None = None  # of the first playtest
        self.changes: Changes = {}  # the best so far
        self.proof: Check | None = None
        self.failed: list[Check] = []  # proofs
        self.probed: list[Number] = []
        self.seen: list[Observation] = []
        self._playtests, self._checks = [first], list[Check]()
        self._other_games, self._seeds, self._random = 0, 0, Random(first.seed)
        self._stage, self._has_ended = "Playtesting the game as it is", False
        holders = (one.holder for one in varied.numbers if one.holder)
        self._holders: list[Holder] = [*dict.fromkeys(holders)]

    @property
    def games(self) -> int:
        return self._other_games + sum(one.games for one in self._playtests)

    @property
    def wanted(self) -> int | None:
        """Until the end, this is about the most that it may take."""
        if self._has_ended or not self.figures:
            return self.games if self._has_ended else None
        playtests = 2 + sum(_ROUNDS) + (len(_ROUNDS) - 1) * _CHECK + _SCOUTING
        return max(self.games + 1, round(playtests * (self.first.wanted or 0)))

    @property
    def has_results(self) -> bool:
        return self.figures is not None

    def progress(self) -> str:
        return f"{self._stage}: {self.games:,} games"

    def faulty_games(self) -> Iterator[tuple[Treatment, Arm, UnfinishedGame]]:
        return Playtests(
            [self.first, *([self.proof.playtest] if self.proof else [])]
        ).faulty_games()

    def forecast(self) -> Forecast:
        return Forecast(self.aims, self.probed, self.seen)

    @property
    def missed(self) -> list[Aim]:
        """List the aims that the proposal, or the game without one, leaves missed."""
        readings = self.proof.readings if self.proof else self.seen[0].readings
        return [x for x in self._unmet(readings) if x.outcome(readings[x.figure]) == MISSED]

    def _unmet(self, readings: Readings) -> list[Aim]:
        pursued = (one for one in self.aims if one.is_pursued and one.figure in readings)
        return [one for one in pursued if one.outcome(readings[one.figure]) != MET]

    def harmed(self, check: Check) -> list[Aim]:
        """List what was to be kept and is surely worse. Only a changed card must keep its plays."""
        changed = {None, *(one.holder for one in check.changes)}
        return [
            one
            for one in self.aims
            if not one.is_asked and one.figure.holder in changed and one.figure in check.readings
            if one.outcome(check.readings[one.figure]) == MISSED
        ]

    def phases(self) -> Phases:
        figures = yield from self._play(self.first)
        if not figures:
            self._has_ended = True
            if self.first.weights:
                raise UserFacingError("the bots cannot judge this game: `playtest` says why")
            return
        self.aims, self.figures = aims_of(self._wished, figures), figures
        self._note(Check({}, self.first, figures.readings))
        yield from self._rounds()
        if self.changes:
            yield from self._prove()
        if self.missed:
            self._stage = "Trying other numbers"
            yield from self._probe(self._others(), _SCOUTING, is_scouting=True)
        self._has_ended = True

    def _rounds(self) -> Phases:
        for number, share in enumerate(_ROUNDS, 1):
            checked = self._checks[-1]
            if not (self._unmet(checked.readings) or self.harmed(checked)):
                return
            self._stage = f"Round {number} of at most {len(_ROUNDS)}: trying changes"
            yield from self._probe(self._relevant(share), share)
            if self.changes == checked.changes or number == len(_ROUNDS):
                return
            self._stage = f"Round {number} of at most {len(_ROUNDS)}: checking the best"
            if not (check := (yield from self._check(_CHECK))):
                self.changes = checked.changes
                return
            self._note(check)

    def _prove(self) -> Phases:
        """If the proposal fails, the best of the earlier checks gets one chance in its place."""
        self._stage, forecast = "Proving the proposal", self.forecast()
        sound = [x.changes for x in self._checks[1:] if not self.harmed(x)]
        sound = [one for one in sound if one and one != self.changes]
        sound.sort(key=lambda one: forecast.distances(one).sum())
        for changes in (self.changes, *sound[:1]):
            self.changes = changes
            if check := (yield from self._check(1.0)):
                is_nearer = self._distance(check) < self._distance(self._checks[0])
                # It decides nothing more, but makes the estimate of each single change better.
                self.seen.append(Observation(changes, check.readings))
                if is_nearer and not self.harmed(check):
                    self.proof = check
                    return
                self.failed.append(check)
        self.changes = {}

    def _distance(self, check: Check) -> float:
        return sum(
            one.distance(check.readings.get(one.figure)) for one in self.aims if one.is_asked
        )

    def _note(self, check: Check) -> None:
        self._checks.append(check)
        self.seen.append(Observation(check.changes, check.readings))
        for aim in self.aims:
            if reading := check.readings.get(aim.figure):
                aim.note(reading)

    def _new_seed(self) -> int:
        self._seeds += 1
        return self.first.seed + _NEXT_SEED * self._seeds

    def treatment(self, changes: Changes) -> Treatment | None:
        """Load the game with these changes, unless it refuses them or loses a card by them."""
        first = self.first.treatment
        setup = with_changes(first.setup, changes)
        seating = Seating(players=setup.players, max_moves=setup.max_moves)
        try:
            changed = Treatment(first.source, dict(setup.options), seating)
        except RulesetError:
            return None
        counts = {
            sum(len(cards_of(one, type_)) for type_ in one.rules.card_types.values())
            for one in (first.compiled, changed.compiled)
        }
        return changed if len(counts) == 1 else None

    def _is_allowed(self, changes: Changes) -> bool:
        return self._numbers.keep_cards_apart(changes) and self.treatment(changes) is not None

    def _check(self, share: float) -> Generator[Iterator[Order], None, Check | None]:
        treatment, first = self.treatment(self.changes), self.first
        assert treatment and first.wanted
        playtest = Playtest(treatment, self._new_seed(), first.times, round(share * first.wanted))
        playtest.keep_to_figures()
        self._playtests.append(playtest)
        figures = yield from self._play(playtest)
        return Check(self.changes, playtest, figures.readings) if figures else None

    def _play(self, playtest: Playtest) -> Generator[Iterator[Order], None, Figures | None]:
        yield from Playtests([playtest]).phases()
        if not playtest.pooled(playtest.trained_play).finished:
            return None
        levels, setups = self._wished.levels, [playtest.treatment.setup]
        seeds = [playtest.trainings[bot][1] for bot in TRAINED]
        weights: dict[tuple[str, int], Weights] = {}
        yield self._trainings(setups, levels, seeds, weights)
        tallies = {level: [Tally() for _ in seeds] for level in levels}

        def take(tally: Tally, result: BatchResult) -> None:
            tally.merge(result.tallies[0])
            self._other_games += len(result.games)

        games = range(max(1, round(_LEVEL * (playtest.wanted or 0) / len(seeds))))
        yield (
            (level_batch(playtest, level, weights[level, seed], part, place), partial(take, tally))
            for level in levels
            for place, (seed, tally) in enumerate(zip(seeds, tallies[level], strict=True))
            for part in (games[x : x + MOST_OBSERVED_GAMES] for x in games[::MOST_OBSERVED_GAMES])
        )
        outcome = self.figures.strengths.outcome if self.figures else None
        return Figures(playtest, tallies, self._holders, outcome)

    def _trainings(
        self,
        setups: list[Setup],
        levels: list[str],
        seeds: list[int],
        weights: dict[tuple[str, int], Weights],
    ) -> Iterator[Order]:
        """The trained bot has no level."""
        game = self.first.treatment.game
        for level in levels:
            effort = preset_of(level, game, self.first.times).training if level else None
            for seed in seeds:
                task = partial(
                    train, setups, effort or self.first.training, seed, TRAINING_SPAN * bool(level)
                )
                yield task, partial(weights.__setitem__, (level, seed))

    def _probe_count(self, numbers: int, share: float) -> int:
        affordable = share * (self.first.wanted or 0) / _PROBE_GAMES
        return int(max(_FEWEST_PROBES, min(affordable, _MOST_PROBES, 12 + 3 * numbers)))

    def _suspects(self) -> list[Holder]:
        """List the cards that have missed an aim, the farthest first."""
        readings = self._checks[-1].readings
        aims = sorted(self.aims, key=lambda one: -one.distance(readings.get(one.figure)))
        return [one.figure.holder for one in aims if one.is_pursued and one.figure.holder]

    def _by_use(self, numbers: Sequence[Number]) -> list[Number]:
        """Keep those that could help, the likeliest first. A card in much use bears on most."""
        readings, suspects = self._checks[0].readings, self._suspects()
        is_general = any(one.is_pursued and not one.figure.holder for one in self.aims)

        def rank(number: Number) -> tuple[int, bool, bool, float]:
            plays = readings.get(Figure(f.PLAYS, holder=number.holder))
            first = [None, *suspects, number.holder].index(number.holder)
            is_judged = Figure(f.CARDS, holder=number.holder) in readings
            use = plays.estimate.value if plays else 0.0
            return -1 if number in self.changes else first, not is_judged, not number.value, -use

        kept = (x for x in numbers if is_general or x.holder in (None, *suspects))
        return sorted(
            (one for one in kept if one.least < one.most or one.least != one.value), key=rank
        )

    def _relevant(self, share: float) -> list[Number]:
        numbers = self._by_use(self.varied.numbers)
        return numbers[: max(len(self.changes), self._probe_count(len(numbers), share) * 3 // 5)]

    def _others(self) -> list[Number]:
        varied = {one.name for one in self.varied.numbers}
        cards = {one.figure.holder for one in self.missed}
        others = [
            one for one in self._numbers.every if one.name not in varied and one.field != COPIES
        ]
        return [one for one in others if one.holder in (None, *cards)][:_MOST_SCOUTED]

    def _probe(self, numbers: list[Number], share: float, is_scouting: bool = False) -> Phases:
        if not numbers:
            return
        assert self.figures and self.first.wanted
        self.probed += [one for one in numbers if one not in self.probed]
        setup, random = self.first.treatment.setup, self._random
        setup = setup._replace(max_moves=self.first.patience())
        # The bots learn around the changes, so that they heed no feature that those would alter.
        spread = [self.changes] + [
            {**self.changes, **{x: moved(x, self.changes.get(x, x.value), random) for x in numbers}}
            for _ in range(_RULESETS - 1)
        ]
        setups = [with_changes(setup, one) for one in spread if self.treatment(one)]
        levels, weights = ["", *self._wished.levels], dict[tuple[str, int], Weights]()
        seeds = [-self._new_seed() for _ in range(1 if is_scouting else _PROBE_BOTS)]
        yield self._trainings(setups, levels, seeds, weights)
        seeds = [one for one in seeds if not weights["", one].failure]
        count = self._probe_count(len(numbers), share) if seeds else 0
        games, suspects = round(share * self.first.wanted / max(1, count)), self._suspects()
        holders, outcome = self._holders, self.figures.strengths.outcome
        centre, bots = self.changes, len(self.seen)

        def take(changes: Changes, bot: int, readings: Readings) -> None:
            self.seen.append(Observation(changes, readings, bot))
            self._other_games += games

        def order(number: int) -> Order:
            changes, place = drawn(numbers, centre, suspects, random), number % len(seeds)
            own = {level: weights[level, seeds[place]] for level in levels}
            changed = with_changes(setup, changes)
            probe = Probe(changed, own, self._new_seed(), games, holders, outcome)
            return probe, partial(take, changes, bots + place)

        for wave in range(_WAVES if count else 0):
            yield map(order, range(count * wave // _WAVES, count * (wave + 1) // _WAVES))
            if not is_scouting:
                best = partial(self.forecast().best, self.probed, self._checks[-1].changes)
                centre = best(2.0, self._is_allowed)
                self.changes = best(1.0, self._is_allowed)
