"""What differs between the playtests of a new ruleset and an old one."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from tablerules.measure.trials import arms
from tablerules.measure.trials.evidence import WIN
from tablerules.measure.trials.subjects import ACTION, Subject
from tablerules.measure.verdict import effects
from tablerules.measure.verdict.course import Course
from tablerules.measure.verdict.estimates import Estimate, is_no_quirk, rate_of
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
    """For each game of random play."""

    name: str
    before: float
    after: float


class Changes:
    def __init__(self, new: Verdict, old: Verdict) -> None:
        self.new, self.old = new, old
        ours, theirs = new.strengths, old.strengths
        self._places = {subject: place for place, subject in enumerate(theirs.subjects)}
        self.added = [one for one in ours.strongest if one.subject not in self._places]
        self.removed = [one.subject for one in theirs.strongest if one.subject not in ours.subjects]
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
        numbers = {subject: place for place, subject in enumerate(verdict.strengths.subjects)}
        return np.array([numbers[one] for one in self._shared], np.intp)

    def _cards(self) -> Iterator[Strength]:
        """Their costs are left out of this, so that it goes by play alone."""
        ours, theirs = (
            [one.at(self._numbers(side)) for one in side.strengths.measures(self.outcome)]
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
        sides = [side.playtest.evidence[arms.AT_RANDOM] for side in (self.old, self.new)]
        games = [max(1, len(side.finished)) for side in sides]
        numbers = zip(self._numbers(self.old), self._numbers(self.new), strict=True)
        for subject, places in zip(self._shared, numbers, strict=True):
            counts = [float(side.sums.taken[n]) for side, n in zip(sides, places, strict=True)]
            before, after = counts[0] / games[0], counts[1] / games[1]
            # A game may take it many times, so the noise is reckoned as if all came in few games.
            noise = (before * max(1, before) / games[0] + after * max(1, after) / games[1]) ** 0.5
            is_large = max(before, after) >= _LEAST_IN_TAKES * min(before, after)
            is_sure = Estimate(after - before, 2 * noise).is_beyond_noise(len(self._shared))
            if is_large and is_sure and max(counts) >= _FEWEST_TAKES and subject.kind != ACTION:
                yield Takes(subject.name, before, after)

    def _shifts(self) -> Iterator[Shift]:
        new, old = self.new, self.old
        if not new.course or not old.course or new.is_trained != old.is_trained:
            return
        measures = dict(_measures(new, old))
        for name, (pick, is_rate) in measures.items():
            before, after = pick(old.course), pick(new.course)
            if before is None or after is None:
                continue
            each = [[x.value for x in map(pick, side.course_by_bot) if x] for side in (new, old)]
            gaps = [ours - theirs for ours in each[0] for theirs in each[1]]
            quirk = max((max(one) - min(one) for one in each if one), default=0)
            least = _LEAST_RATE if is_rate else _LEAST_SHARE * abs(before.value) or 1e-9
            changed = after.less(before).is_beyond_noise(len(measures))
            changed &= is_no_quirk(gaps, max(least, 2 * quirk))
            yield Shift(name, is_rate, before.value, after.value, changed)

    def to_dict(self) -> dict[str, Any]:
        def entry(one: Strength) -> dict[str, Any]:
            kept = ("name", "effect", "interval", "kind", "group")
            return {key: one.to_dict()[key] for key in kept} | {"changed": one.stands_out}

        return {
            "changed": self.changed,
            "unit": self.unit,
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
        """In the old ruleset and in the new."""
        return [
            next((x.effect for x in side.strengths.strongest if x.subject == subject), None)
            for side in (self.old, self.new)
        ]


Pick = Callable[[Course], Estimate | None]


def _measures(new: Verdict, old: Verdict) -> Iterator[tuple[str, tuple[Pick, bool]]]:
    """Each with whether it is a rate."""
    assert new.course
    rules, sides = new.compiled.rules, new.playtest.sides

    def wins(side: int) -> Pick:
        return lambda course: course.wins[side]

    def ending(name: str) -> Pick:
        return lambda x: rate_of(x.endings[name], x.games) if name in x.endings else None

    def own(name: str) -> Pick:
        return lambda x: next(
            (
                Estimate(one.mean or 0, (one.mean_interval[1] - one.mean_interval[0]) / 3.92)
                for one in x.own_measures
                if one.name == name and one.mean_interval
            ),
            None,
        )

    if sides == old.playtest.sides and (sides > 1 or new.course.endings):
        for side in range(1 if sides == 2 else sides):
            who = f"{'team' if rules.teams else 'seat'} {side + 1}"
            yield f"Wins of {who}" if sides > 1 else "Games won", (wins(side), True)
    if sides > 1:
        yield "Ties", (lambda course: course.ties, True)
    yield "Turns", (lambda course: course.turns, False)
    yield "Score", (lambda course: course.score, False)
    yield "Winning margin", (lambda course: course.margin, False)
    for name in new.course.endings:
        yield f"Ending {name}", (ending(name), True)
    for one in new.course.own_measures:
        yield f"Measure {one.name}", (own(one.name), False)
