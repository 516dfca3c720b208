"""Finds pairs of cards that bring more together than apart."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from tablerules.measure.playtest import RANDOM_PLAY, Pairing, Playtest
from tablerules.measure.rows.subjects import Subject
from tablerules.measure.stats.cause_sums import paired
from tablerules.measure.stats.estimates import Estimate
from tablerules.measure.verdict import effects
from tablerules.measure.verdict.effects import Effects
from tablerules.measure.verdict.strength import Strengths

_LISTED, _POLISHES = 5, 6
_USUAL_DEVIATION = 0.6745  # the median of a normal one
_FEWEST = 30.0  # games' worth of evidence
_FAR_MORE = 2  # times the least effect that is worth telling of one card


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
        subjects = [strengths.subjects[number] for number in paired(playtest.layout.subjects)]
        self._places = np.triu_indices(len(subjects), 1)
        self._pairs = [
            (subjects[one], subjects[other]) for one, other in zip(*self._places, strict=True)
        ]
        got = strengths.sums([RANDOM_PLAY, *playtest.trained_play]).got
        ranked = {
            x.subject for x in strengths.cards if got[strengths.numbers[x.subject]] or x.dealt
        }
        by_bot = [*zip(playtest.trained_play, playtest.disturbed_play, strict=True)]
        found = effects.with_quirks(
            self._fit([RANDOM_PLAY, *(arm for arms in by_bot for arm in arms)]),
            [*map(self._fit, by_bot)],
        )
        # A card and its own row always come together.
        are_cards = [{*two} <= ranked and two[0].kind == two[1].kind for two in self._pairs]
        self._effects = found = self._beyond_usual(
            found.only(np.array(are_cards, bool)), len(subjects)
        )
        least, tests = _FAR_MORE * strengths.least_effect(strengths.outcome), found.are_known.sum()
        # Two poor cards that are less poor together are no combination.
        alone = defaultdict(
            float, {x.subject: one.value for x in strengths.cards if (one := x.dealt or x.chosen)}
        )
        # The pair that is surely worth most comes first.
        floors = found.values - 3 * np.sqrt(found.variances)
        self.listed = [
            Pair(
                self._pairs[place],
                (strengths.label(self._pairs[place][0]), strengths.label(self._pairs[place][1])),
                effect,
                effect.value >= least
                and effect.value + sum(alone[x] for x in self._pairs[place]) > 0,
            )
            for place in np.argsort(-floors, kind="stable")[:_LISTED].tolist()
            if (effect := found.estimate(place))
            if effect.value > 0 and effect.is_beyond_noise(int(tests))
        ]

    def effect_of(self, subjects: tuple[Subject, Subject]) -> Estimate | None:
        known = (two for two in (subjects, subjects[::-1]) if two in self._pairs)
        return next((self._effects.estimate(self._pairs.index(two)) for two in known), None)

    def _fit(self, arms: Iterable[Pairing]) -> Effects:
        tallies, outcome = self._playtest.tallies, self._strengths.outcome
        each = [x for arm in arms if arm in tallies and (x := tallies[arm].card_pairs)]
        if not each:
            return effects.unknown(len(self._pairs))
        sums = sum(each[1:], each[0])
        spread = sums.pp[self._places]
        slopes = sums.py[outcome][self._places] / np.maximum(1.0, spread)
        variances = sums.ppyy[outcome][self._places] / np.maximum(1.0, spread) ** 2
        found = Effects(slopes, variances).only((spread >= _FEWEST) & (variances > 1e-12))
        return self._strengths.in_units(found, outcome)

    def _beyond_usual(self, found: Effects, subjects: int) -> Effects:
        """Take off what each card usually shows with others, by Tukey's median polish.

        Cards that compete for a draw or a choice always seem to go together a little. So where
        the pairs still differ by more than noise, that is taken for noise too.
        """
        known = np.flatnonzero(found.are_known)
        one, other = (places[known] for places in self._places)
        values, errors = found.values.copy(), np.sqrt(found.variances[known])
        partners = [known[(one == card) | (other == card)] for card in range(subjects)]
        for _ in range(_POLISHES):
            usual = np.array([np.median(values[x]) if len(x) > 2 else 0 for x in partners])
            values[known] -= (usual[one] + usual[other]) / 2
        scatter = np.median(abs(values[known] / errors)) / _USUAL_DEVIATION if len(known) else 1
        return Effects(values, found.variances * max(1.0, scatter) ** 2)
