"""Finds what differs between the playtests of a new ruleset and an old one."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from tablerules.measure.playtest import RANDOM_PLAY
from tablerules.measure.rows.measures import ACTION, OWN
from tablerules.measure.rows.subjects import Subject
from tablerules.measure.stats.estimates import Estimate, is_no_quirk, normal
from tablerules.measure.stats.outcomes import WIN
from tablerules.measure.verdict import effects
from tablerules.measure.verdict.course import Course
from tablerules.measure.verdict.strength import Strength, estimate
from tablerules.measure.verdict.verdict import Verdict

_LEAST_RATE, _LEAST_SHARE = 0.04, 0.08  # of a change that is worth telling: in a rate, and else
_FEWEST_TAKES, _LEAST_IN_TAKES = 100, 1.5


class Shift(NamedTuple):
    """The fields here and below are keys of the JSON output."""

    measure: str
    is_rate: bool
    before: float
    after: float
    changed: bool


class Takes(NamedTuple):
    """Says how often something is taken in a game of random play."""

    name: str
    before: float
    after: float


class Changes:
    def __init__(self, new: Verdict, old: Verdict) -> None:
        self.new, self.old = new, old
        ours, theirs = new.strengths, old.strengths
        self._places = theirs.numbers
        self.added = [one for one in ours.strongest if one.subject not in self._places]
        self.removed = [one.subject for one in theirs.strongest if one.subject not in ours.numbers]
        self.outcome = ours.outcome if ours.outcome == theirs.outcome else WIN
        self.unit = ours.unit if ours.outcome == self.outcome else theirs.unit
        self._shared = [one for one in ours.subjects if one in self._places]
        self.cards = sorted(self._cards(), key=lambda x: (not x.stands_out, -abs(x.effect.value)))
        self.ranked = sorted(self.cards, key=lambda one: -one.effect.value)
        self.shifts = list(self._shifts())
        self.takes = list(self._takes())

    @property
    def changed(self) -> bool:
        beyond_noise = [x.stands_out for x in self.cards] + [x.changed for x in self.shifts]
        return any(beyond_noise) or bool(self.added or self.removed or self.takes)

    def _numbers(self, verdict: Verdict) -> effects.Places:
        return np.array([verdict.strengths.numbers[one] for one in self._shared], np.intp)

    def _cards(self) -> Iterator[Strength]:
        """Their costs are left out of this, so that it goes by play alone."""
        ours, theirs = (
            [one.at(self._numbers(side)) for one in side.strengths.by_cause(self.outcome)]
            for side in (self.new, self.old)
        )
        apart = [one.less(other) for one, other in zip(ours, theirs, strict=True)]
        if not self._shared:
            return
        change, per_copy = (effects.combined(x, trusts_surest=True) for x in (apart, apart[:-1]))
        least = self.new.strengths.least_effect(self.outcome)
        for number, subject in enumerate(self._shared):
            if effect := estimate(change, number):
                # Two trainings may lean on different cards, which only a ban would show.
                own = estimate(per_copy, number)
                stands_out = bool(
                    own
                    and own.value * np.sign(effect.value) > 2 * own.error
                    and effect.is_beyond_noise(len(self._shared))
                    and abs(effect.value) >= least
                )
                yield self.new.strengths.strength(subject, effect, stands_out)

    def _takes(self) -> Iterator[Takes]:
        """Random play takes what it can, so this shows a change in how easily something is had."""
        sides = [side.playtest.tallies[RANDOM_PLAY] for side in (self.old, self.new)]
        games = [max(1, side.finished) for side in sides]
        taken = [side.causes.taken for side in sides if side.causes]
        numbers = zip(self._numbers(self.old), self._numbers(self.new), strict=True)
        for subject, places in zip(self._shared, numbers, strict=True):
            counts = [float(side[place]) for side, place in zip(taken, places, strict=True)]
            before, after = counts[0] / games[0], counts[1] / games[1]
            # A game may take it many times, so the noise is reckoned as if all came in few games.
            noise = (before * max(1, before) / games[0] + after * max(1, after) / games[1]) ** 0.5
            is_large = max(before, after) >= _LEAST_IN_TAKES * min(before, after)
            is_sure = normal(after - before, 2 * noise).is_beyond_noise(len(self._shared))
            if is_large and is_sure and max(counts) >= _FEWEST_TAKES and subject.kind != ACTION:
                yield Takes(subject.name, before, after)

    def _shifts(self) -> Iterator[Shift]:
        new, old = self.new, self.old
        if not new.course or not old.course or new.is_trained != old.is_trained:
            return
        have_same_sides = new.playtest.sides == old.playtest.sides
        ours, theirs = (_figures(side, have_same_sides) for side in (new.course, old.course))
        by_bot = [[_figures(x, have_same_sides) for x in side.course_by_bot] for side in (new, old)]
        for name, after in ours.items():
            before = theirs.get(name)
            if before is None or after is None:
                continue
            each = [[x.value for bot in side if (x := bot[name])] for side in by_bot]
            gaps = [one - other for one in each[0] for other in each[1]]
            quirk = max((max(one) - min(one) for one in each if one), default=0)
            least = _LEAST_RATE if after.is_rate else _LEAST_SHARE * abs(before.value) or 1e-9
            changed = after.less(before).is_beyond_noise(len(ours))
            changed &= is_no_quirk(gaps, max(least, 2 * quirk))
            yield Shift(name, after.is_rate, before.value, after.value, changed)

    def to_dict(self) -> dict[str, Any]:
        def entry(one: Strength) -> dict[str, Any]:
            kept = ("name", "effect", "interval", "kind", "group")
            return {key: one.to_dict()[key] for key in kept} | {"changed": one.stands_out}

        return {
            "changed": self.changed,
            "unit": str(self.unit),
            "strongest": [*map(entry, self.ranked)],
            "weakest": [*map(entry, reversed(self.ranked))],
            "changes": [*map(entry, self.cards)],
            "added": [one.subject.name for one in self.added],
            "removed": [one.name for one in self.removed],
            "measures": [one._asdict() for one in self.shifts],
            "takes": [one._asdict() for one in self.takes],
            "new": self.new.to_dict(),
            "old": self.old.to_dict(),
        }

    def worth_of(self, subject: Subject) -> list[Estimate | None]:
        """Return its worth in the old ruleset and in the new."""
        return [
            next((x.effect for x in side.strengths.strongest if x.subject == subject), None)
            for side in (self.old, self.new)
        ]


def _figures(course: Course, with_wins: bool) -> dict[str, Estimate | None]:
    """Name the figures of a course that are compared."""
    summary, sides, figures = course.summary, len(course.wins), dict[str, Estimate | None]()
    if with_wins and sides > 1:
        side = "team" if summary.treatment.compiled.rules.teams else "seat"
        # Two sides' wins mirror each other.
        for number, wins in enumerate(course.wins[:1] if sides == 2 else course.wins, 1):
            figures[f"Wins of {side} {number}"] = wins
    elif with_wins and course.endings:
        figures["Games won"] = course.wins[0]
    if sides > 1:
        figures["Ties"] = course.ties
    figures |= {"Turns": course.turns, "Score": course.score, "Winning margin": course.margin}
    figures |= {f"Ending {name}": rate for name, rate in course.endings.items()}
    for measure in summary.own_measures:
        figures[f"Measure {measure.name}"] = summary.tally.estimate(OWN, measure.name)
    return figures
