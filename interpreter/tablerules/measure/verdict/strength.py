"""Ranks the cards, rows and actions by what they do for whoever has or takes them."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablerules.diagnostics.wording import plural, spoken
from tablerules.measure.job import causes
from tablerules.measure.playtest import RANDOM_PLAY, Pairing, Playtest
from tablerules.measure.rows.measures import ACTION
from tablerules.measure.rows.subjects import Subject
from tablerules.measure.stats.cause_sums import GAINS, CauseSums
from tablerules.measure.stats.estimates import Estimate, across, rate
from tablerules.measure.stats.outcomes import MARGIN, WIN
from tablerules.measure.verdict import effects
from tablerules.measure.verdict.effects import Effects, Places

_SCORE_DECIDES = 0.5  # the correlation of points and wins from which points are the better gauge
_LEAST_EFFECT = 0.04  # that is worth telling, in standard deviations of the result
_SELDOM, _FEWEST_OFFERS = 0.02, 100


class Unit(NamedTuple):
    """What an amount is counted in, as `win` and `in 100`."""

    noun: str
    rest: str = ""

    def words(self, number: int = 2) -> str:
        return f"{plural(self.noun, number)} {self.rest}".rstrip()

    def __str__(self) -> str:
        return self.words()


class Evidence(NamedTuple):
    """This is the measure that tells most plainly what a card does, as a test could repeat it."""

    is_dealt: bool  # It is otherwise chosen.
    is_gained: bool  # It is otherwise played.
    is_random: bool
    effect: Estimate


class Strength(NamedTuple):
    subject: Subject
    label: str  # for people
    effect: Estimate
    merit: float  # the effect, drawn towards 0 where it is unsure
    stands_out: bool
    cost: int | None = None
    taken: float | None = None  # of the times that it was on offer to a trained bot
    chosen: Estimate | None = None
    dealt: Estimate | None = None
    barred: Estimate | None = None  # in wins in 100
    when_drawn: Estimate | None = None  # how often a side that has drawn it wins
    at_random: Estimate | None = None  # its worth in random play
    evidence: Evidence | None = None

    def to_dict(self) -> dict[str, Any]:
        parts = self._asdict()
        subject, effect = parts.pop("subject"), parts.pop("effect")
        del parts["label"], parts["merit"], parts["evidence"]
        head = {"name": name_of(subject), "effect": effect.value, "interval": effect.interval}
        return head | {"kind": subject.kind, "group": subject.group or None} | parts


def name_of(subject: Subject) -> str:
    is_pick = subject.kind == ACTION and subject.group
    return f"{subject.group} {subject.name}" if is_pick else subject.name


class EffectsByCause(NamedTuple):
    """The effects of the cards, rows and picks, each against the usual one of its group."""

    chosen: Effects
    chosen_at_random: Effects  # in random play, which has no quirks and passes nothing over
    dealt: Effects
    dealt_at_random: Effects
    allowed: Effects  # the opposite of being barred


class Strengths:
    def __init__(self, playtest: Playtest, roles: Collection[str], outcome: int | None = None):
        """A role's card, or the pick of a role, is judged as that role.

        Worths count the `outcome`, or else the one that suits the game.
        """
        subjects = playtest.layout.subjects
        self._playtest, self.subjects, self._costs = playtest, subjects.listed, subjects.costs
        self.numbers = subjects.numbers
        self._names = Counter(one.name for one in self.subjects if one.kind != ACTION)
        self._every = every = self.sums([RANDOM_PLAY, *(x for own in playtest.by_bot for x in own)])
        self._trained = self.sums(playtest.trained_play)
        groups: dict[tuple[str, str], list[int]] = {}
        for number, subject in enumerate(self.subjects):
            if subject.group:
                groups.setdefault(subject[:2], []).append(number)
        self._groups = [
            np.array(group) for group in groups.values() if not self._are_roles(group, roles)
        ]
        self._pools = _pools(playtest.pooled(playtest.tallies).shuffled_with, len(self.subjects))
        dealt, gained, chosen = map(every.spread, (causes.DEALT, causes.GAINED, causes.CHOSEN))
        # As in a deck-builder, the gain of such a card includes all that it does later.
        self._gained = self._where(
            gained[x].sum() > GAINS * chosen[x].sum() and not dealt[x].any() for x in self._groups
        )
        # As in an auction: no seat picks them, and none is dealt them.
        self._only_won = self._where(
            every.spread(causes.WON)[x].any() and not (every.offered[x].any() or dealt[x].any())
            for x in self._groups
        )
        covariance = (self._trained if self._trained.count else every).yy
        self.outcome = self._outcome(covariance) if outcome is None else outcome
        self.unit = Unit("point") if self.outcome == MARGIN else Unit("win", "in 100")
        slope = covariance[self.outcome, WIN] / (covariance[self.outcome, self.outcome] or 1)
        self.wins_per_unit = max(0.0, float(slope)) * (100 if self.outcome == MARGIN else 1)
        self.everything = _best_first([*self._ranked(), *self._whole_actions()])
        self.cards = [one for one in self.everything if one.subject.kind != ACTION]
        self.actions = [one for one in self.everything if one.subject.kind == ACTION]
        self.strongest = self.cards or self.actions
        judged = {one.subject[:2] for one in self.cards}
        self.out_of_reach = [one for one in self._unoffered() if one.subject[:2] in judged]
        kinds = (self.subjects[group[0]][:2] for group in self._groups)
        self.unjudged = [one[1] for one in kinds if one not in judged and one[0] != ACTION]
        self.weakest = [*self.out_of_reach, *reversed(self.strongest)]
        self.seldom_taken = [one for one in self.everything[::-1] if self._is_seldom(one)]

    def _are_roles(self, group: list[int], roles: Collection[str]) -> bool:
        """A seat has or picks one of them, and no more."""
        every, seats = self._every, self._playtest.layout.rules.players
        met = [number for number in group if every.offered[number] or every.got[number]]
        are_named = bool(met) and all(self.subjects[number].name in roles for number in met)
        return are_named and every.taken[group].sum() <= self._playtest.games * seats

    def _where(self, holds: Iterable[object]) -> NDArray[np.bool_]:
        found = np.zeros(len(self.subjects), bool)
        for group, is_so in zip(self._groups, holds, strict=True):
            found[group] = bool(is_so)
        return found

    def label(self, subject: Subject) -> str:
        """A name that several groups have is told with its group."""
        is_shared = self._names[subject.name] > 1 and subject.kind != ACTION
        return spoken(f"{subject.name} ({subject.group})" if is_shared else name_of(subject))

    def _outcome(self, covariance: Any) -> int:
        points, wins = np.diag(covariance)
        if not self._playtest.treatment.compiled.checked.endings or self._playtest.sides == 1:
            return MARGIN if points else WIN
        are_alike = covariance[MARGIN, WIN] >= _SCORE_DECIDES * sqrt(points * wins)
        return MARGIN if points and are_alike else WIN

    def least_effect(self, outcome: int) -> float:
        sums = self._trained if self._trained.count else self._every
        spread = sqrt(sums.usual_noise(outcome))
        return _LEAST_EFFECT * spread * (100 if outcome == WIN else 1)

    @staticmethod
    def in_units(found: Effects, outcome: int) -> Effects:
        return found.scaled(100) if outcome == WIN else found

    def sums(self, arms: Iterable[Pairing]) -> CauseSums:
        found = {arm: tally.causes for arm, tally in self._playtest.tallies.items() if tally.causes}
        each = [found[one] for one in arms if one in found] or [found[RANDOM_PLAY].emptied()]
        return sum(each[1:], each[0])

    def _fit(self, outcome: int, by_bot: Sequence[Sequence[Pairing]], *kinds: int) -> list[Effects]:
        """Regress on each of these kinds of cause, given the arms of each bot."""
        fits = []
        for arms in ([arm for own in by_bot for arm in own], *by_bot):
            sums = self.sums(arms)
            fits.append([self.in_units(self._fitted(sums, x, outcome), outcome) for x in kinds])
        return [effects.with_quirks(pooled, own) for pooled, *own in zip(*fits, strict=True)]

    def _fitted(self, sums: CauseSums, cause: int, outcome: int) -> Effects:
        if cause == causes.BLINDLY:
            return effects.alone(sums, cause, outcome)
        groups = self._groups
        if cause in (causes.DEALT, causes.DRAWN):
            pools = self._pools
            groups = [one[pools[one] == pool] for one in groups for pool in np.unique(pools[one])]
        # The rules may keep some cards from ever being dealt or offered.
        is_met = self._every.offered if cause == causes.BARRED else self._every.spread(cause)
        return effects.together(sums, cause, outcome, [one[is_met[one] > 0] for one in groups])

    def by_cause(self, outcome: int) -> EffectsByCause:
        c = causes
        chosen, gained, dealt, drawn = self._fit(
            outcome, self._playtest.by_bot, c.CHOSEN, c.GAINED, c.DEALT, c.DRAWN
        )
        at_random, gained_at_random, won, dealt_at_random, drawn_at_random = self._fit(
            outcome, [[RANDOM_PLAY]], c.CHOSEN, c.GAINED, c.WON, c.DEALT, c.DRAWN
        )
        is_undrawn = (self._every.spread(c.DEALT) > 0) | self._gained | self._only_won
        [barred] = self._fit(outcome, [[arm] for arm in self._playtest.disturbed_play], c.BARRED)
        at_random = effects.either(self._gained, gained_at_random, at_random)
        return EffectsByCause(
            effects.either(self._gained, gained, chosen),
            effects.either(self._only_won, won, at_random),
            effects.either(is_undrawn, dealt, drawn),
            effects.either(is_undrawn, dealt_at_random, drawn_at_random),
            barred.scaled(-1),
        )

    def _ranked(self) -> list[Strength]:
        plain, count = self.by_cause(self.outcome), len(self.subjects)
        costs = np.array([self._costs.get(number, np.nan) for number in range(count)], float)
        fitted = [effects.beyond_cost(one, costs, self._groups) for one in plain[:-1]]
        worth, merits = effects.combined([*fitted, plain.allowed])
        # A ban hurts more if a card has more copies, so it alone makes no card stand out.
        per_copy, least = effects.combined(fitted).effects, self.least_effect(self.outcome)
        by_bots, at_random = (effects.combined(fitted[x::2]).effects for x in (0, 1))
        barred = effects.alone(self.sums(self._playtest.disturbed_play), causes.BARRED, WIN)
        barred = self.in_units(barred, WIN).only(plain.allowed.are_known)
        found = []
        for number, subject in enumerate(self.subjects):
            if effect := worth.estimate(number):
                sure, trained = per_copy.estimate(number), by_bots.estimate(number)
                trained = sure if self._only_won[number] else trained
                is_gained = bool(self._gained[number] or self._only_won[number])
                evidence = _evidence([one.estimate(number) for one in fitted], effect, is_gained)
                is_plain = evidence and abs(evidence.effect.value) >= 2 * least
                stands_out = bool(
                    sure
                    and trained
                    and sure.is_beyond_noise(count)
                    and (is_plain or min(abs(sure.value), abs(effect.value)) >= least)
                    and min(sure.value * effect.value, sure.value * trained.value) > 0
                )
                head = subject, self.label(subject), effect, float(merits[number]), stands_out
                parts = [one.estimate(number) for one in (plain.chosen, plain.dealt, barred)]
                more = self._when_drawn(number), at_random.estimate(number)
                cost, taken = self._costs.get(number), self._taken(number)
                found.append(Strength._make((*head, cost, taken, *parts, *more, evidence)))
        return found

    def _whole_actions(self) -> list[Strength]:
        by_bot = [[arm] for arm in self._playtest.disturbed_play]
        [gains] = self._fit(self.outcome, by_bot, causes.BLINDLY)
        least, found = self.least_effect(self.outcome), []
        usual = (2 * least) ** 2  # Actions are too few to tell how much they usually differ.
        merits = gains.values * usual / (usual + gains.variances)
        for number, subject in enumerate(self.subjects):
            if gain := gains.estimate(number):
                stands_out = gain.is_beyond_noise(len(self.subjects)) and abs(gain.value) >= least
                head = subject, self.label(subject), gain, float(merits[number]), stands_out
                found.append(Strength(*head, None, self._taken(number)))
        return found

    def _unoffered(self) -> list[Strength]:
        """List the cards with a cost that nobody ever had or could choose."""
        every, disturbed = self._every, self.sums(self._playtest.disturbed_play)
        barred = effects.alone(disturbed, causes.BARRED, self.outcome)
        allowed = self.in_units(barred, self.outcome).scaled(-1)
        return [
            Strength(self.subjects[n], self.label(self.subjects[n]), effect, 0, False, cost)
            for n, cost in self._costs.items()
            if cost > 0 and self._gained[n] and not (every.offered[n] or every.got[n])
            if (effect := allowed.estimate(n))
        ]

    def _taken(self, number: int) -> float | None:
        offered = self._trained.offered[number]
        return float(self._trained.taken[number] / offered) if offered else None

    def _when_drawn(self, number: int) -> Estimate | None:
        def wins(sums: CauseSums) -> Estimate:
            return rate(
                min(sums.havers_wins[number], sums.havers[number]), int(sums.havers[number])
            )

        tallies = (self._playtest.tallies.get(arm) for arm in self._playtest.trained_play)
        by_bot = [wins(tally.causes) for tally in tallies if tally and tally.causes]
        return across(wins(self._trained), by_bot) if self._trained.havers[number] else None

    def _is_seldom(self, one: Strength) -> bool:
        """All bots must pass it over. A card must also be worse, or they may just like others."""
        number, is_action = self.numbers[one.subject], not one.subject.group
        is_worse = one.effect.value < 0 if one.stands_out else is_action
        by_bot = [self.sums([arm]) for arm in self._playtest.trained_play] if is_worse else []
        return len(by_bot) > 1 and all(
            sums.offered[number] >= _FEWEST_OFFERS
            and sums.taken[number] < _SELDOM * sums.offered[number]
            for sums in by_bot
        )


def _evidence(measures: list[Estimate | None], worth: Estimate, is_gained: bool) -> Evidence | None:
    """Take the largest that is sure and agrees with the worth: of trained play, if any is."""
    each = (
        Evidence(place > 1, is_gained, place % 2 == 1, one)
        for place, one in enumerate(measures)
        if one
    )
    sure = (x for x in each if x.effect.is_beyond_noise() and x.effect.value * worth.value > 0)
    return max(sure, key=lambda one: (not one.is_random, abs(one.effect.value)), default=None)


def _pools(shuffled_with: Iterable[tuple[int, int]], subjects: int) -> Places:
    """Give subjects that are ever shuffled together the same number."""
    pools = np.arange(subjects)
    for one, other in shuffled_with:
        pools[pools == pools[one]] = pools[other]
    return pools


def _best_first(found: list[Strength]) -> list[Strength]:
    return sorted(found, key=lambda one: -round(one.merit, 9))
