"""Finds pairs of cards that bring more together than apart.

Chance seldom gives a side both, so it shows only a part of a pair's worth, and that dimly. All that
the sides have had shows it clearly, but is no proof. So a pair must show in both.
"""

from collections.abc import Iterable
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from tablerules.measure.playtest import RANDOM_PLAY, Pairing, Playtest
from tablerules.measure.rows.subjects import Subject
from tablerules.measure.stats.cause_sums import BY_CHANCE, IN_ALL, OWN_SCORE, paired
from tablerules.measure.stats.estimates import Estimate, sure_beyond
from tablerules.measure.stats.outcomes import MARGIN, Floats
from tablerules.measure.verdict import effects
from tablerules.measure.verdict.effects import Effects
from tablerules.measure.verdict.strength import Strengths

_LISTED, _POLISHES = 8, 6
# These are in standard errors. One way of counting must be beyond noise, and the other support it.
_SUPPORT = 2.0
_PLAIN, _HINT = 8.0, 1.0  # Where what the sides have had shows it so plainly, a hint will do.
_USUAL_DEVIATION = 0.6745  # the median of a normal one
_FEWEST = 10.0  # games' worth of evidence


class Pair(NamedTuple):
    subjects: tuple[Subject, Subject]
    labels: tuple[str, str]
    effect: Estimate  # of one of each, beyond what they bring alone
    stands_out: bool

    def to_dict(self) -> dict[str, Any]:
        return {
            "names": [one.name for one in self.subjects],
            "effect": self.effect.value,
            "interval": self.effect.interval,
            "stands_out": self.stands_out,
        }


class Pairs:
    def __init__(self, playtest: Playtest, strengths: Strengths) -> None:
        self._playtest, self._strengths = playtest, strengths
        self._subjects = [strengths.subjects[n] for n in paired(playtest.layout.subjects)]
        self._places = np.triu_indices(len(self._subjects), 1)
        self._pairs = [*combinations(self._subjects, 2)]
        got = strengths.sums([RANDOM_PLAY, *playtest.trained_play]).got
        cards = {x.subject for x in strengths.cards if got[strengths.numbers[x.subject]] or x.dealt}
        # A card and its own row always come together.
        are_cards = [{*two} <= cards and two[0].kind == two[1].kind for two in self._pairs]
        self._are_cards = np.array(are_cards, bool)
        by_chance, in_all = self._both_ways()
        self._effects = in_all
        tests, least = int(self._effects.are_known.sum()), strengths.least_effect(strengths.outcome)
        # Two poor cards that are less poor together are no combination.
        alone = {x.subject: one.value for x in strengths.cards if (one := x.dealt or x.chosen)}
        seen, proved = _sureness(in_all), _sureness(by_chance)
        are_sure = np.maximum(seen, proved) > sure_beyond(tests)
        are_sure &= np.minimum(seen, proved) > np.where(seen > _PLAIN, _HINT, _SUPPORT)
        self.listed: list[Pair] = []
        for place in sorted(np.flatnonzero(are_sure).tolist(), key=lambda x: -seen[x] - proved[x]):
            two, effect = self._pairs[place], self._effects.estimate(place)
            assert effect
            is_large = effect.value >= max(least, -sum(alone.get(one, 0) for one in two))
            labels = strengths.label(two[0]), strengths.label(two[1])
            self.listed.append(Pair(two, labels, effect, is_large))
        self.listed = sorted(self.listed[:_LISTED], key=lambda one: -one.effect.value)

    def _both_ways(self) -> list[Effects]:
        """A pair that harms a rival shows only in the lead, and others best in the own score."""
        outcome = self._strengths.outcome
        usual = [self._measured(way, outcome) for way in (BY_CHANCE, IN_ALL)]
        if outcome != MARGIN:
            return usual
        own = [self._measured(way, OWN_SCORE) for way in (BY_CHANCE, IN_ALL)]
        is_clearer = np.sum([*map(_sureness, own)], axis=0) > sum(map(_sureness, usual))
        return [effects.either(is_clearer, *two) for two in zip(own, usual, strict=True)]

    def _measured(self, way: int, outcome: int) -> Effects:
        by_bot = self._playtest.by_bot
        found = effects.with_quirks(
            self._fit([RANDOM_PLAY, *(arm for arms in by_bot for arm in arms)], way, outcome),
            [self._fit(arms, way, outcome) for arms in by_bot],
        )
        return self._beyond_usual(found.only(self._are_cards))

    def effect_of(self, subjects: tuple[Subject, Subject]) -> Estimate | None:
        known = (two for two in (subjects, subjects[::-1]) if two in self._pairs)
        return next((self._effects.estimate(self._pairs.index(two)) for two in known), None)

    def _fit(self, arms: Iterable[Pairing], way: int, outcome: int) -> Effects:
        tallies = self._playtest.tallies
        each = [x for arm in arms if arm in tallies and (x := tallies[arm].card_pairs)]
        if not each:
            return effects.unknown(len(self._pairs))
        sums = sum(each[1:], each[0])
        spread = sums.pp[way][self._places]
        slopes = sums.py[way, outcome][self._places] / np.maximum(1.0, spread)
        variances = sums.ppyy[way, outcome][self._places] / np.maximum(1.0, spread) ** 2
        found = Effects(slopes, variances).only((spread >= _FEWEST) & (variances > 1e-12))
        return self._strengths.in_units(found, outcome)

    def _beyond_usual(self, found: Effects) -> Effects:
        """Take off what each card usually shows with others, by Tukey's median polish.

        Cards that compete for a draw or a choice always seem to go together a little. So where
        the pairs still differ by more than noise, that is taken for noise too.
        """
        known = np.flatnonzero(found.are_known)
        one, other = (places[known] for places in self._places)
        values, errors = found.values.copy(), np.sqrt(found.variances[known])
        partners = [known[(one == card) | (other == card)] for card in range(len(self._subjects))]
        for _ in range(_POLISHES):
            usual = np.array([np.median(values[x]) if len(x) > 2 else 0 for x in partners])
            values[known] -= (usual[one] + usual[other]) / 2
        scatter = np.median(abs(values[known] / errors)) / _USUAL_DEVIATION if len(known) else 1
        values = np.minimum(values, found.values)  # A true pair pushes its cards' others down.
        return Effects(values, found.variances * max(1.0, scatter) ** 2)


def _sureness(found: Effects) -> Floats:
    """Say by how many standard errors each is above 0."""
    return np.asarray(np.maximum(0, found.values / np.sqrt(found.variances)))
