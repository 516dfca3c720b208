"""Plays a search: a playtest, rounds of probes that each end in a check, and then the proof."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from random import Random

from tablerules.measure.arms import Arm, Treatment
from tablerules.measure.balance import figures as f
from tablerules.measure.balance.aims import MET, MISSED, Aim, Wishes, aims_of
from tablerules.measure.balance.checks import CHECK, Check, Checks, Trainings
from tablerules.measure.balance.figures import Figure, Readings
from tablerules.measure.balance.forecast import Forecast
from tablerules.measure.balance.numbers import (
    COPIES,
    Changes,
    Holder,
    Number,
    Numbers,
    with_changes,
)
from tablerules.measure.balance.probes import AT_ONCE, Probe, drawn, moved
from tablerules.measure.balance.response import FEW, Observation
from tablerules.measure.balance.varied import Varied
from tablerules.measure.playtest import Playtest
from tablerules.measure.run.runner import Order, Run
from tablerules.measure.schedule import Playtests
from tablerules.measure.stats.tally import UnfinishedGame
from tablerules.system import UserFacingError

# The games of each round's probes, and the others, are so many times those of a playtest. A check
# teaches much too, so the last round does without probes.
_ROUNDS, _SCOUTING = (1.8, 1.0, 0.0), 0.4
_WAVES = 3  # in a round. Each is drawn around the best changes so far.
_PROBE_GAMES, _FEWEST_PROBES, _MOST_PROBES = 500, 9, 72
_NUMBERS_PER_PROBE = 0.6  # More numbers could not be told apart.
_FIRST_BOTS = 2  # play the probes of the first round. Each later round has one.
_MOST_SCOUTED = 10

Phases = Iterator[Iterator[Order]]


class Search(Run):
    def __init__(self, first: Playtest, numbers: Numbers, varied: Varied, wished: Wishes) -> None:
        super().__init__()
        self.first, self.varied, self.numbers, self._wished = first, varied, numbers, wished
        holders = dict.fromkeys(one.holder for one in varied.numbers if one.holder)
        self.checks = Checks(first, numbers, wished.levels, [*holders])
        self.aims: list[Aim] = []
        self.changes: Changes = {}  # the best so far
        self.proof: Check | None = None
        self.failed: list[Check] = []  # proofs
        self.probed: list[Number] = []
        self.seen: list[Observation] = []
        self._checked, self._random = list[Check](), Random(first.seed)
        self._stage, self._has_ended = "Playtesting the game as it is", False

    @property
    def games(self) -> int:
        return self.checks.games

    @property
    def wanted(self) -> int | None:
        """Until the end, this is about the most that it may take."""
        if self._has_ended or not self.has_results:
            return self.games if self._has_ended else None
        playtests = 2 + sum(_ROUNDS) + len(_ROUNDS) * CHECK + _SCOUTING
        return max(self.games + 1, round(playtests * (self.first.wanted or 0)))

    @property
    def has_results(self) -> bool:
        return bool(self._checked)

    def progress(self) -> str:
        return f"{self._stage} ({self.games:,} games)"

    def faulty_games(self) -> Iterator[tuple[Treatment, Arm, UnfinishedGame]]:
        proofs = [self.proof.playtest] if self.proof else []
        return Playtests([self.first, *proofs]).faulty_games()

    def forecast(self) -> Forecast:
        return Forecast(self.aims, self.probed, self.seen)

    @property
    def _missed(self) -> list[Aim]:
        """List the aims that the proposal, or the game without one, surely misses."""
        readings = (self.proof or self._checked[0]).readings
        return [x for x in self._unmet(readings) if x.outcome(readings[x.figure]) == MISSED]

    def _unmet(self, readings: Readings) -> list[Aim]:
        pursued = (one for one in self.aims if one.is_pursued and one.figure in readings)
        return [one for one in pursued if one.outcome(readings[one.figure]) != MET]

    def _harmed(self, check: Check) -> list[Aim]:
        """List what was in order, and is surely not any more because of the changes."""
        return [
            one
            for one in self.aims
            if _is_at_risk(one, check.changes) and (after := check.readings.get(one.figure))
            if one.outcome(after) == MISSED
        ]

    def flattened(self, check: Check) -> list[Aim]:
        """List the harm for which a proposal is dropped."""
        return [x for x in self._harmed(check) if x.figure.kind in f.ALWAYS_KEPT]

    def phases(self) -> Phases:
        if first := (yield from self.checks.as_it_is()):
            assert self.checks.figures
            self.aims = aims_of(self._wished, self.checks.figures)
            self._note(first)
            yield from self._rounds()
            yield from self._prove()
            if self._missed:
                self._stage = "Trying other numbers"
                yield from self._probe(self._others(), _SCOUTING, is_scouting=True)
        elif not self.first_fault():
            raise UserFacingError("no trained bot has finished a game: `playtest` says why")
        self._has_ended = True

    def _note(self, check: Check) -> None:
        self.seen.append(Observation(check.changes, check.readings))
        for aim in self.aims:
            if (reading := check.readings.get(aim.figure)) and not _is_at_risk(aim, check.changes):
                aim.note(reading)
        self._checked.append(check)

    def _rounds(self) -> Phases:
        for number, share in enumerate(_ROUNDS, 1):
            if not (self._unmet(self._checked[-1].readings) or self._harmed(self._checked[-1])):
                return
            stage = f"Round {number} of at most {len(_ROUNDS)}"
            self._stage = f"{stage}: trying changes"
            if share:
                yield from self._probe(self._likeliest(share), share)
            else:
                self.changes = self._best(self.forecast(), 1.0)
            if any(self.changes == one.changes for one in self._checked):
                return
            self._stage = f"{stage}: checking the best"
            if not (check := (yield from self.checks.of(self.changes, is_proof=False))):
                return
            self._note(check)

    def _best(self, forecast: Forecast, reach: float) -> Changes:
        return forecast.best(self.probed, self._checked[-1].changes, reach, self.numbers.allow)

    def _prove(self) -> Phases:
        """It proves the best that was checked. If that fails, the next best gets one chance."""
        self._stage, forecast = "Proving the proposal", self.forecast()
        sound = [one.changes for one in self._checked if not self.flattened(one)]
        for checked in takewhile(bool, sorted(sound, key=forecast.cost)[:2]):
            pruned = forecast.pruned(checked)
            self.changes = changes = pruned if self.numbers.allow(pruned) else checked
            if check := (yield from self.checks.of(changes, is_proof=True)):
                # This makes the estimate of each single change better.
                self.seen.append(Observation(changes, check.readings))
                is_nearer = self._distance(check) < self._distance(self._checked[0])
                if is_nearer and not self.flattened(check):
                    self.proof = check
                    return
                self.failed.append(check)
        self.changes = {}

    def _distance(self, check: Check) -> float:
        return sum(x.distance(check.readings.get(x.figure)) for x in self.aims if x.is_asked)

    def _probe_count(self, numbers: int, share: float) -> int:
        affordable = share * (self.first.wanted or 0) / _PROBE_GAMES
        useful = _MOST_PROBES // (4 if numbers == 1 else 2 if numbers < AT_ONCE else 1)
        return int(max(_FEWEST_PROBES, min(affordable, useful)))

    def _suspects(self) -> list[Holder]:
        """List the cards that are out of line, even if not surely, the farthest first."""
        readings = self._checked[-1].readings
        off = {one: one.distance(readings.get(one.figure)) for one in self.aims if one.is_asked}
        aims = sorted((one for one in off if one.is_pursued or off[one]), key=lambda x: -off[x])
        return [one.figure.holder for one in aims if one.figure.holder]

    def _likeliest(self, share: float) -> list[Number]:
        """List the numbers that are likeliest to help. A card in much use bears on most."""
        readings, firsts = self._checked[0].readings, [None, *self._suspects()]

        def rank(number: Number) -> tuple[bool, int, bool, float]:
            plays = readings.get(Figure(f.PLAYS, holder=number.holder))
            place = [*firsts, number.holder].index(number.holder)
            use = plays.estimate.value if plays else 0.0
            return number not in self.changes, place, not number.value, -use

        pursued = {one.figure.holder for one in self.aims if one.is_pursued}
        numbers = [x for x in self.varied.numbers if not x.holder or pursued & {None, x.holder}]
        count = int(_NUMBERS_PER_PROBE * self._probe_count(len(numbers), share))
        return sorted(numbers, key=rank)[: max(len(self.changes), count)]

    def _others(self) -> list[Number]:
        """List the other numbers of the cards and roles that miss an aim, and then the options."""
        readings, varied = (self.proof or self._checked[0]).readings, self.varied.numbers
        missed = sorted(self._missed, key=lambda one: -one.distance(readings[one.figure]))
        names = [x.figure.holder.label if x.figure.holder else x.figure.name for x in missed]
        taken = {COPIES, *(one.name for one in varied)}
        others = [one for one in self.numbers.every if not taken & {one.name, one.field}]
        own = [x for name in names for x in others if x.holder and x.holder.label == name]
        options = [one for one in others if not one.holder]
        own = [*dict.fromkeys(own)][: max(_MOST_SCOUTED // 2, _MOST_SCOUTED - len(options))]
        return [*own, *options][:_MOST_SCOUTED]

    def _probe(self, numbers: list[Number], share: float, is_scouting: bool = False) -> Phases:
        if not numbers:
            return
        checks, random, centre = self.checks, self._random, self.changes
        assert checks.figures and self.first.wanted
        self.probed += [one for one in numbers if one not in self.probed]
        setup = self.first.treatment.setup._replace(max_moves=self.first.patience())
        # A bot that learns two settings at once heeds no feature that a change would take away.
        others = {one: moved(one, centre.get(one, one.value), random) for one in numbers}
        spread = [one for one in (centre, {**centre, **others}) if self.numbers.treatment(one)]
        levels, weights = ["", *checks.levels], Trainings()
        bots = 1 if is_scouting or self._checked[1:] else _FIRST_BOTS
        seeds = [-checks.new_seed() for _ in range(bots)]
        yield checks.trainings([with_changes(setup, one) for one in spread], levels, seeds, weights)
        latest = self._checked[-1].playtest
        for seed in seeds:
            if weights["", seed].failure:  # The other setting may have been unplayable.
                weights["", seed] = latest.weights[latest.bots[0]]
        count, gauge = self._probe_count(len(numbers), share), checks.figures.gauge
        fewest = min(_PROBE_GAMES, self.first.wanted // 8)  # Fewer would not repay the compiling.
        games, suspects = max(1, fewest, round(share * self.first.wanted / count)), self._suspects()

        def take(changes: Changes, bot: int, readings: Readings) -> None:
            self.seen.append(Observation(changes, readings, bot))
            checks.other_games += games

        def order(number: int) -> Order:
            # Without probes near what was checked, an effect could pass for the bot's own habit.
            goes_back = len(numbers) <= FEW and number % 3 == 0 and not is_scouting
            around = self._checked[-1].changes if goes_back else centre
            changes = drawn(numbers, around, suspects, random, is_wide=is_scouting)
            bot = seeds[number % len(seeds)]
            own, changed = {x: weights[x, bot] for x in levels}, with_changes(setup, changes)
            probe = Probe(changed, own, checks.new_seed(), games, checks.holders, gauge)
            return probe, partial(take, changes, bot)

        for wave in range(_WAVES):
            yield map(order, range(count * wave // _WAVES, count * (wave + 1) // _WAVES))
            if not is_scouting:
                forecast = self.forecast()
                centre, self.changes = self._best(forecast, 2.0), self._best(forecast, 1.0)


def _is_at_risk(aim: Aim, changes: Changes) -> bool:
    """Other cards than the changed ones may only now show what they were always worth."""
    is_touched = aim.figure.holder in (None, *(one.holder for one in changes))
    return is_touched and aim.before is not None and aim.outcome(aim.before) == MET
