"""Reads the figures that a game can be aimed at from its games."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from tablerules.measure.balance.numbers import Holder, cards_of
from tablerules.measure.playtest import RANDOM, Playtest
from tablerules.measure.rows import measures as m
from tablerules.measure.rows import recorder as r
from tablerules.measure.rows.subjects import Subject
from tablerules.measure.stats.estimates import Estimate, across, mean_of, normal, rate, rate_of
from tablerules.measure.stats.outcomes import WIN, Floats
from tablerules.measure.stats.tally import Tally, pooled
from tablerules.measure.verdict.economy import lots_of
from tablerules.measure.verdict.ladder import rung
from tablerules.measure.verdict.shares import roles_of, seat_shares
from tablerules.measure.verdict.strength import Strengths
from tablerules.model.ir.flow import CheckedMeasure

SEATS, ROLES, CARDS = "seats", "roles", "cards"
PLAYS, SKILL, UNFINISHED = "plays", "skill", "unfinished"
ALWAYS_KEPT = (PLAYS, SKILL, UNFINISHED)  # To lose one of these flattens a game.
WINS, TURNS, MEASURE, SHARE = "wins", "turns", "measure", "share"  # A measure may be a share.
LEVELS = ("easy", "normal")


class Figure(NamedTuple):
    kind: str
    name: str = ""  # of a seat, a role or a measure
    group: str = ""  # that of a role, or the level that plays in place of the trained bots
    holder: Holder | None = None


class Reading(NamedTuple):
    estimate: Estimate
    even: float | None = None  # the mean share of its group, or a result without skill
    stands_out: bool = False  # a playtest would name it


Readings = dict[Figure, Reading]


def of_measure(measure: CheckedMeasure, level: str = "") -> Figure:
    return Figure(SHARE if measure.is_share else MEASURE, measure.name, level)


class Gauge(NamedTuple):
    """Says what the worths of a playtest count, and which of them is the least worth telling."""

    outcome: int
    least: float


class Figures:
    """The playtest must have a bot, and a finished game of it."""

    def __init__(
        self,
        playtest: Playtest,
        levels: Mapping[str, list[Tally]],
        holders: Sequence[Holder],
        outcome: int | None = None,
    ) -> None:
        """Each level has a tally for each of its trainings. Worths count this `outcome`."""
        self._playtest, arms = playtest, playtest.trained_play
        self._trained = playtest.pooled(arms)
        roles = [one for group in roles_of(playtest, arms) for one in group.shares]
        seats = seat_shares(playtest, arms) if playtest.sides > 1 else []
        self.strengths = Strengths(playtest, {one.name for one in roles}, outcome)
        outcome = self.strengths.outcome
        self.gauge = Gauge(outcome, self.strengths.least_effect(outcome))
        self.readings: Readings = {
            Figure(kind, one.name, one.group): Reading(one.wins, one.even, one.stands_out)
            for kind, shares in ((SEATS, seats), (ROLES, roles))
            for one in shares
        }
        self.readings |= self._cards(holders)
        for level, tally in {"": self._trained, **{x: pooled(levels[x]) for x in levels}}.items():
            self.readings |= self._course(level, tally) if tally.finished else {}
        if skill := skill_of(playtest):
            self.readings[Figure(SKILL)] = skill
        self.readings |= unfinished(playtest)

    def readings_like(self, gauge: Gauge) -> Readings:
        """Scale the worths to that playtest. No card adds many wins where they are rare or sure."""
        if gauge.outcome != WIN:
            return self.readings
        found = {figure: one for figure, one in self.readings.items() if figure.kind != CARDS}
        for figure, ((value, error, *_), *_) in self.readings.items():
            if figure.kind == CARDS and self.gauge.least:
                times = (gauge.least / self.gauge.least) ** 2
                found[figure] = Reading(normal(times * value, times * error))
        return found

    def _cards(self, holders: Sequence[Holder]) -> Iterator[tuple[Figure, Reading]]:
        playtest, strengths = self._playtest, self.strengths
        worths = {one.subject: one for one in strengths.cards}
        lots = {one.name for one in lots_of(playtest, self._trained)}  # Bidders set their prices.
        unreached = {one.subject for one in strengths.out_of_reach}
        by_bot = [playtest.pooled([arm]).finished for arm in playtest.trained_play]
        sums = [strengths.sums([arm]) for arm in playtest.trained_play]
        for holder, subject in self._subjects(holders):
            if (worth := worths.get(subject)) and subject.name not in lots:
                yield Figure(CARDS, holder=holder), Reading(worth.effect, None, worth.stands_out)
            place = strengths.numbers[subject]
            each = [(one.taken[place], games) for one, games in zip(sums, by_bot, strict=True)]
            plays = across(_plays(*np.sum(each, axis=0)), [_plays(*x) for x in each if x[1]])
            yield Figure(PLAYS, holder=holder), Reading(plays, None, subject in unreached)

    def _subjects(self, holders: Sequence[Holder]) -> Iterator[tuple[Holder, Subject]]:
        compiled, subjects = self._playtest.treatment.compiled, self._playtest.layout.subjects
        labels = {
            (name, card.row): card.label
            for name, type_ in compiled.rules.card_types.items()
            for card in cards_of(compiled, type_)
        }
        for holder in holders:
            if holder.is_card:
                label = labels.get((holder.owner, holder.place), "")
                number = subjects.numbers.get(Subject(m.CARD, holder.owner, label))
            else:
                number = subjects.of_row(compiled.rules.enums[holder.owner], holder.place)
            if number is not None:
                yield holder, subjects.listed[number]

    def _course(self, level: str, tally: Tally) -> Readings:
        def figures(tally: Tally) -> list[Estimate]:
            rows = self._playtest.finished_rows(tally)
            return [mean_of(rows.column(r.TURNS)), rate_of(rows.side_wins()[:, 0])]

        turns, wins = zip(*map(figures, (tally, *tally.by_bot)), strict=True)
        found = {
            Figure(TURNS, group=level): across(turns[0], turns[1:]),
            Figure(WINS, group=level): across(wins[0], wins[1:]),
        }
        for measure in self._playtest.treatment.compiled.checked.measures:
            found[of_measure(measure, level)] = tally.estimate(m.OWN, measure.name)
        return {figure: Reading(estimate) for figure, estimate in found.items()}


def unfinished(playtest: Playtest) -> Readings:
    every = playtest.pooled(playtest.tallies)
    return {Figure(UNFINISHED): Reading(rate(every.unfinished.total(), every.games))}


def skill_of(playtest: Playtest) -> Reading | None:
    """Say how often a trained bot beats random play.

    One side beats it by a better result. Equal results are left out, so that the figure does not
    follow from how hard the game is.
    """
    if playtest.sides > 1:
        rungs = [one for bot in playtest.bots if (one := rung(playtest, bot, RANDOM))]
        games, wins = sum(x.games for x in rungs), sum(x.games * x.wins.value for x in rungs)
        estimate = across(rate(min(wins, games), games), [one.wins for one in rungs])
    else:
        own, random = (_results(playtest, bots) for bots in (playtest.bots, [RANDOM]))
        better = float(np.searchsorted(random, own, "left").sum())
        differing = better + float((len(random) - np.searchsorted(random, own, "right")).sum())
        games = round(differing / max(1, len(own), len(random)))
        estimate = rate(games * better / max(1.0, differing), games)
    return Reading(estimate, 1 / max(2, playtest.sides)) if games else None


def _results(playtest: Playtest, bots: Iterable[str]) -> Floats:
    tally = playtest.pooled(playtest.duel(bot, RANDOM) for bot in bots)
    if not tally.finished:
        return np.zeros(0)
    rows, by_wins = playtest.finished_rows(tally), playtest.treatment.compiled.checked.endings
    return np.sort((rows.side_wins() if by_wins else rows.side_scores())[:, 0])


def _plays(count: float, games: float) -> Estimate:
    """A game may take a card many times, so the noise is wider than that of single events."""
    mean, games = count / max(1.0, games), max(1.0, games)
    estimate = normal(float(mean), sqrt(max(1.0, count) * (1 + mean)) / games)
    assert estimate.interval
    return estimate._replace(interval=(max(0.0, estimate.interval[0]), estimate.interval[1]))
