"""Ranks the cards, rows and actions by what they do for whoever has or takes them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import inf, sqrt
from typing import Any, NamedTuple

import numpy as np

from tablerules.diagnostics.wording import plural, spoken
from tablerules.measure.job import causes
from tablerules.measure.playtest import DISTURBED_PLAY, RANDOM_PLAY, TRAINED_PLAY, Pairing, Playtest
from tablerules.measure.rows.measures import ACTION
from tablerules.measure.rows.subjects import Subject, Subjects
from tablerules.measure.stats.estimates import Estimate, normal
from tablerules.measure.stats.outcomes import MARGIN, WIN, CauseSums
from tablerules.measure.verdict import effects
from tablerules.measure.verdict.effects import Effects

_SCORE_DECIDES = 0.5  # the correlation of points and wins from which points are the better gauge
_LEAST_EFFECT = 0.04  # that is worth telling, in standard deviations of the result
_SELDOM, _FEWEST_OFFERS = 0.02, 200


class Unit(NamedTuple):
    """What an amount is counted in, as `win` and `in 100`."""

    noun: str
    rest: str = ""

    def words(self, number: int = 2) -> str:
        return f"{plural(self.noun, number)} {self.rest}".rstrip()

    def __str__(self) -> str:
        return self.words()


class Strength(NamedTuple):
    subject: Subject
    label: str  # for people
    effect: Estimate
    stands_out: bool
    cost: int | None = None
    taken: float | None = None  # of the times that it was on offer to a trained bot
    chosen: Estimate | None = None
    dealt: Estimate | None = None
    barred: Estimate | None = None  # in wins in 100

    def to_dict(self) -> dict[str, Any]:
        parts = self._asdict()
        subject, effect = parts.pop("subject"), parts.pop("effect")
        del parts["label"]
        head = {"name": subject.name, "effect": effect.value, "interval": effect.interval}
        return head | {"kind": subject.kind, "group": subject.group or None} | parts


class EffectsByCause(NamedTuple):
    """The effects of the cards and rows, each against the usual one of its group."""

    chosen: Effects
    chosen_at_random: Effects  # in random play, which has no quirks and passes nothing over
    dealt: Effects
    allowed: Effects  # the opposite of being barred


def estimate(of: Effects, place: int) -> Estimate | None:
    variance = float(of.variances[place])
    return normal(float(of.values[place]), sqrt(variance)) if variance < inf else None


class Strengths:
    def __init__(self, playtest: Playtest) -> None:
        subjects = Subjects(playtest.treatment.compiled, playtest.layout.uses)
        self._playtest, self.subjects, self._costs = playtest, subjects.listed, subjects.costs
        self.numbers, self._kept = subjects.numbers, dict[tuple[Pairing, ...], CauseSums]()
        self._names = Counter(one.name for one in self.subjects if one.kind != ACTION)
        groups: dict[tuple[str, str], list[int]] = {}
        for number, subject in enumerate(self.subjects):
            if subject.kind != ACTION:
                groups.setdefault(subject[:2], []).append(number)
        self._groups = [np.array(group) for group in groups.values()]
        self._every = every = self._sums(playtest.tallies)
        self._trained = self._sums(TRAINED_PLAY)
        # As in an auction: no seat picks them, and none is dealt them.
        self._only_won = np.zeros(len(self.subjects), bool)
        for group in self._groups:
            self._only_won[group] = not (every.offered[group].any() or every.received[group].any())
        covariance = (self._trained if self._trained.count else every).yy
        self.outcome = self._outcome(covariance)
        self.unit = Unit("point") if self.outcome == MARGIN else Unit("win", "in 100")
        slope = covariance[self.outcome, WIN] / (covariance[self.outcome, self.outcome] or 1)
        self.wins_per_unit = max(0.0, float(slope)) * (100 if self.outcome == MARGIN else 1)
        ranked = self._ranked()
        self.has_cards = bool(ranked)
        self.actions = self._actions()
        self.strongest = ranked or self.actions
        judged = {one.subject[:2] for one in ranked}
        self.out_of_reach = [one for one in self._unoffered() if one.subject[:2] in judged]
        self.unjudged = [group for kind, group in groups if (kind, group) not in judged]
        self.weakest = [*self.out_of_reach, *reversed(self.strongest)]
        self.seldom_taken = [one for one in (*ranked[::-1], *self.actions) if self._is_seldom(one)]

    def strength(self, subject: Subject, *figures: Any) -> Strength:
        """A name that several groups have is told with its group."""
        is_shared = self._names[subject.name] > 1 and subject.kind != ACTION
        label = f"{subject.name} ({subject.group})" if is_shared else subject.name
        return Strength(subject, spoken(label), *figures)

    def _outcome(self, covariance: Any) -> int:
        points, wins = np.diag(covariance)
        if not self._playtest.treatment.compiled.checked.endings or self._playtest.sides == 1:
            return MARGIN if points else WIN
        are_alike = covariance[MARGIN, WIN] >= _SCORE_DECIDES * sqrt(points * wins)
        return MARGIN if points and are_alike else WIN

    def least_effect(self, outcome: int) -> float:
        sums = self._trained if self._trained.count else self._every
        spread = sqrt(sums.yy[outcome, outcome] / max(1.0, sums.count))
        return _LEAST_EFFECT * spread * (100 if outcome == WIN else 1)

    def _sums(self, chosen: Iterable[Pairing]) -> CauseSums:
        if (arms := tuple(chosen)) not in self._kept:
            tallies = self._playtest.tallies
            found = {pairing: tally.causes for pairing, tally in tallies.items() if tally.causes}
            each = [found[one] for one in arms if one in found] or [found[RANDOM_PLAY].emptied()]
            self._kept[arms] = sum(each[1:], each[0])
        return self._kept[arms]

    def _fit(self, cause: int, outcome: int, *by_bot: Sequence[Pairing]) -> Effects:
        """Regress on one kind of cause, given the arms of each bot."""

        def fitted(chosen: Sequence[Pairing]) -> Effects:
            sums = self._sums(chosen)
            if cause == causes.BLINDLY:
                return _in_units(effects.alone(sums, cause, outcome), outcome)
            groups = self._groups
            if cause == causes.DEALT:  # the rules may keep some cards from ever being dealt
                groups = [group[self._every.received[group] > 0] for group in groups]
            elif cause == causes.BARRED:
                groups = [group[self._every.offered[group] > 0] for group in groups]
            return _in_units(effects.together(sums, cause, outcome, groups), outcome)

        pooled = fitted([arm for chosen in by_bot for arm in chosen])
        return effects.with_quirks(pooled, [*map(fitted, by_bot)])

    def _chosen(self, outcome: int, *by_bot: Sequence[Pairing]) -> Effects:
        """Where a card is only had by gaining it, the gain includes all that it does later."""
        found = self._fit(causes.CHOSEN, outcome, *by_bot)
        gained = self._fit(causes.GAINED, outcome, *by_bot)
        for group in self._groups:
            if gained.are_known[group].any() and not self._every.received[group].any():
                found.values[group], found.variances[group] = gained.at(group)
        return found

    def by_cause(self, outcome: int) -> EffectsByCause:
        by_bot = list(zip(TRAINED_PLAY, DISTURBED_PLAY, strict=True))
        barred = self._fit(causes.BARRED, outcome, *([arm] for arm in DISTURBED_PLAY))
        at_random = self._chosen(outcome, [RANDOM_PLAY])
        won = self._fit(causes.WON, outcome, [RANDOM_PLAY])
        return EffectsByCause(
            self._chosen(outcome, *by_bot),
            Effects(*np.where(self._only_won, won, at_random)),
            self._fit(causes.DEALT, outcome, *by_bot),
            Effects(-barred.values, barred.variances),
        )

    def _ranked(self) -> list[Strength]:
        plain, count = self.by_cause(self.outcome), len(self.subjects)
        costs = np.array([self._costs.get(number, np.nan) for number in range(count)], float)
        fitted = [effects.beyond_cost(one, costs, self._groups) for one in plain[:-1]]
        worth = effects.combined([*fitted, plain.allowed])
        # A ban hurts more if a card has more copies, so it alone makes no card stand out.
        per_copy, least = effects.combined(fitted), self.least_effect(self.outcome)
        by_bots = effects.combined([fitted[0], fitted[2]])
        barred = effects.alone(self._sums(DISTURBED_PLAY), causes.BARRED, WIN)
        barred = _in_units(barred, WIN).only(plain.allowed.are_known)
        found = []
        for number, subject in enumerate(self.subjects):
            if effect := estimate(worth, number):
                sure, trained = estimate(per_copy, number), estimate(by_bots, number)
                trained = sure if self._only_won[number] else trained
                stands_out = bool(
                    sure
                    and trained
                    and sure.is_beyond_noise(count)
                    and min(abs(sure.value), abs(effect.value)) >= least
                    and min(sure.value * effect.value, sure.value * trained.value) > 0
                )
                parts = (estimate(one, number) for one in (plain.chosen, plain.dealt, barred))
                cost, taken = self._costs.get(number), self._taken(number)
                found.append(self.strength(subject, effect, stands_out, cost, taken, *parts))
        return _best_first(found)

    def _actions(self) -> list[Strength]:
        gains = self._fit(causes.BLINDLY, self.outcome, *([arm] for arm in DISTURBED_PLAY))
        least, found = self.least_effect(self.outcome), []
        for number, subject in enumerate(self.subjects):
            if gain := estimate(gains, number):
                stands_out = gain.is_beyond_noise(len(self.subjects)) and abs(gain.value) >= least
                found.append(self.strength(subject, gain, stands_out, None, self._taken(number)))
        return _best_first(found)

    def _unoffered(self) -> list[Strength]:
        """List the cards with a cost that nobody ever had or could choose."""
        every = self._every
        barred = effects.alone(self._sums(DISTURBED_PLAY), causes.BARRED, self.outcome)
        barred = _in_units(barred, self.outcome)
        return [
            self.strength(self.subjects[number], effect.negated(), False, cost)
            for number, cost in self._costs.items()
            if cost > 0 and not every.offered[number] and not every.received[number]
            if not self._only_won[number]
            if (effect := estimate(barred, number))
        ]

    def _taken(self, number: int) -> float | None:
        offered = self._trained.offered[number]
        return float(self._trained.taken[number] / offered) if offered else None

    def _is_seldom(self, one: Strength) -> bool:
        """Both bots must pass it over. A card must also be worse, or they may just like others."""
        number = self.numbers[one.subject]
        is_worse = one.subject.kind == ACTION or (one.stands_out and one.effect.value < 0)
        return is_worse and all(
            sums.offered[number] >= _FEWEST_OFFERS
            and sums.taken[number] < _SELDOM * sums.offered[number]
            for sums in (self._sums([arm]) for arm in TRAINED_PLAY)
        )


def _in_units(found: Effects, outcome: int) -> Effects:
    return Effects(100 * found.values, 10_000 * found.variances) if outcome == WIN else found


def _best_first(found: list[Strength]) -> list[Strength]:
    return sorted(found, key=lambda one: -round(one.effect.value, 9))
