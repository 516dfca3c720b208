"""Finds what differs between the playtests of a new ruleset and an old one."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from tablerules.measure.playtest import RANDOM_PLAY, Pairing
from tablerules.measure.rows.measures import ACTION, OWN
from tablerules.measure.rows.subjects import Subject
from tablerules.measure.stats.estimates import Estimate, is_no_quirk, normal
from tablerules.measure.stats.outcomes import WIN
from tablerules.measure.verdict import effects
from tablerules.measure.verdict.course import Course
from tablerules.measure.verdict.economy import flows_of
from tablerules.measure.verdict.loops import Loop
from tablerules.measure.verdict.pairs import Pair
from tablerules.measure.verdict.strength import Strength, name_of
from tablerules.measure.verdict.verdict import Verdict

_LEAST_RATE, _LEAST_SHARE = 0.04, 0.08  # of a change that is worth telling: in a rate, and else
_FEWEST_BOTS = 3  # on each side. Fewer could all differ by luck.
_FEWEST_TAKES, _LEAST_IN_TAKES = 100, 1.5
_LEAST_IN_FLOWS, _LEAST_FLOW = 1.25, 1.0  # times as much of a resource, and so much more in a game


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


class FlowShift(NamedTuple):
    """Says how much of a resource a side gets from one source in a game, or loses to it."""

    resource: str
    name: str
    is_source: bool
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
        self.everything = every = sorted(
            self._cards(), key=lambda x: (not x.stands_out, -abs(x.merit))
        )
        self.cards = [one for one in every if one.subject.kind != ACTION]
        self.actions = [one for one in every if one.subject.kind == ACTION]
        self.ranked = sorted(self.cards, key=lambda one: -one.merit)
        self.shifts = list(self._shifts())
        self.takes = list(self._takes())
        self.flows = sorted(self._flows(), key=lambda one: -abs(one.after - one.before))
        self.new_loops, self.lost_loops = _only_loops(new, old), _only_loops(old, new)
        self.new_pairs, self.lost_pairs = _only_pairs(new, old), _only_pairs(old, new)

    @property
    def changed(self) -> bool:
        beyond_noise = [x.stands_out for x in (*self.cards, *self.actions)]
        beyond_noise += [x.changed for x in self.shifts]
        lists = self.added, self.removed, self.takes, self.flows
        more = self.new_loops, self.lost_loops, self.new_pairs, self.lost_pairs
        return any(beyond_noise) or any(lists) or any(more)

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
        change, merits = effects.combined(apart, trusts_surest=True)
        per_copy = effects.combined(apart[:-1], trusts_surest=True).effects
        gains = [
            {x.subject: x.effect for x in side.strengths.actions} for side in (self.new, self.old)
        ]
        are_alike = self.new.strengths.outcome == self.old.strengths.outcome
        least = self.new.strengths.least_effect(self.outcome)
        for number, subject in enumerate(self._shared):
            label = self.new.strengths.label(subject)
            if not subject.group and are_alike and all(subject in one for one in gains):
                gain = gains[0][subject].less(gains[1][subject])
                stands_out = gain.is_beyond_noise(len(self._shared)) and abs(gain.value) >= least
                yield Strength(subject, label, gain, gain.value, stands_out)
            elif effect := change.estimate(number):
                # Two trainings may lean on different cards, which only a ban would show.
                own = per_copy.estimate(number)
                stands_out = bool(
                    own
                    and own.value * np.sign(effect.value) > 2 * own.error
                    and effect.is_beyond_noise(len(self._shared))
                    and abs(effect.value) >= least
                )
                yield Strength(subject, label, effect, float(merits[number]), stands_out)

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

    def _flows(self) -> Iterator[FlowShift]:
        """Each bot of the one ruleset must differ so from each of the other."""
        sides = [
            [_flows_by_name(side, [arm]) for arm in side.playtest.trained_play]
            for side in (self.old, self.new)
        ]
        if min(map(len, sides)) < _FEWEST_BOTS:
            return
        for key in dict.fromkeys(key for side in sides for bot in side for key in bot):
            before, after = ([bot.get(key, 0.0) for bot in side] for side in sides)
            low, high = sorted((before, after), key=sum)
            if min(high) >= max(_LEAST_IN_FLOWS * max(low), max(low) + _LEAST_FLOW):
                yield FlowShift(*key, sum(before) / len(before), sum(after) / len(after))

    def _shifts(self) -> Iterator[Shift]:
        new, old = self.new, self.old
        if not new.course or not old.course or new.is_trained != old.is_trained:
            return
        have_same_sides = new.playtest.sides == old.playtest.sides
        are_picked = {one.are_picked for side in (new, old) for one in side.roles}
        ours, theirs = (
            _by_bot(side, have_same_sides) | _role_wins(side, len(are_picked) > 1)
            for side in (new, old)
        )
        for name in (one for one in ours if one in theirs):
            (after, afters), (before, befores) = ours[name], theirs[name]
            gaps = [one - other for one in afters for other in befores]
            least = _LEAST_RATE if after.is_rate else _LEAST_SHARE * abs(before.value) or 1e-9
            changed = after.less(before).is_beyond_noise(len(ours))
            changed &= abs(after.value - before.value) >= least and is_no_quirk(gaps, least / 4)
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
            "added": [name_of(one.subject) for one in self.added],
            "removed": [*map(name_of, self.removed)],
            "measures": [one._asdict() for one in self.shifts],
            "takes": [one._asdict() for one in self.takes],
            "actions": [*map(entry, self.actions)],
            "resources": [one._asdict() for one in self.flows],
            "new_loops": [one._asdict() for one in self.new_loops],
            "lost_loops": [one._asdict() for one in self.lost_loops],
            "new_pairs": [one.to_dict() for one in self.new_pairs],
            "lost_pairs": [one.to_dict() for one in self.lost_pairs],
            "new": self.new.to_dict(),
            "old": self.old.to_dict(),
        }

    def worth_of(self, subject: Subject) -> list[Estimate | None]:
        """Return its worth in the old ruleset and in the new."""
        return [
            next((x.effect for x in side.strengths.everything if x.subject == subject), None)
            for side in (self.old, self.new)
        ]


def _flows_by_name(verdict: Verdict, arms: list[Pairing]) -> dict[tuple[str, str, bool], float]:
    return {
        (resource, name, is_source): amount
        for resource, *ways in flows_of(verdict.playtest, verdict.playtest.pooled(arms), False)
        for is_source, amounts in zip((True, False), ways, strict=True)
        for name, amount in amounts.items()
    }


def _only_loops(verdict: Verdict, other: Verdict) -> list[Loop]:
    """A loop near the threshold may be listed for just one of two equal rulesets."""
    known = {move for one in other.loops for move in one.payouts}
    return [one for one in verdict.loops if not known >= {*one.payouts} and one.is_rich]


def _only_pairs(verdict: Verdict, other: Verdict) -> list[Pair]:
    def is_less_there(pair: Pair) -> bool:
        if (there := other.pairs.effect_of(pair.subjects)) is None:
            return not other.strengths.numbers.keys() >= {*pair.subjects}
        is_sure = pair.effect.less(there).is_beyond_noise(len(verdict.pairs.listed))
        return is_sure and there.value < pair.effect.value / 2

    are_alike = verdict.strengths.outcome == other.strengths.outcome
    return [
        one for one in verdict.pairs.listed if are_alike and one.stands_out and is_less_there(one)
    ]


def _by_bot(verdict: Verdict, with_wins: bool) -> dict[str, tuple[Estimate, list[float]]]:
    """Name the figures that are compared, each with its value under each bot."""
    assert verdict.course
    bots = [_figures(one, with_wins) for one in verdict.course.by_bot]
    return {
        name: (figure, [own.value for bot in bots if (own := bot.get(name))])
        for name, figure in _figures(verdict.course, with_wins).items()
        if figure
    }


def _role_wins(verdict: Verdict, is_mixed: bool) -> dict[str, tuple[Estimate, list[float]]]:
    """Dealt roles and picked ones are measured alike only where the bots make slips."""
    found, arms = {}, [[arm] for arm in verdict.playtest.disturbed_play]
    for roles in verdict.roles:
        shares = roles.shares_in(arms) if is_mixed else roles.shares
        for role in shares[:1] if len(shares) == 2 else shares:
            name = f"Wins of {role.name}" + " when the bots make slips" * is_mixed
            found[name] = role.wins, role.by_bot
    return found


def _figures(course: Course, with_wins: bool) -> dict[str, Estimate | None]:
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
