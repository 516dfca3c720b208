"""Says how observed games go: who wins, how long they take, who leads when, and how they end."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tablerules.fast.runtime.rules import NOBODY
from tablerules.measure.playtest import Playtest
from tablerules.measure.rows import measures as m
from tablerules.measure.rows import recorder as r
from tablerules.measure.rows.leads import TENTHS
from tablerules.measure.stats.estimates import Estimate, across, mean_of, rate_of
from tablerules.measure.stats.outcomes import Floats, Rows
from tablerules.measure.stats.summary import Summary
from tablerules.measure.stats.tally import Tally

DECIDED = 0.9  # the leader wins so often, from the point at which a game counts as decided
_FEWEST_ROUNDS = 3  # for a lead to mean anything
_OFTEN_LED = 0.3  # of games have a leader by score at halfway, or the bots' estimate is used
_PAIRINGS = 16


class Leads(NamedTuple):
    """The fields are keys of the JSON output."""

    by: str  # "score" or "estimate"
    changes: Estimate
    leader_wins: list[float | None]  # after each tenth of the game
    decided_at: float | None  # a share of the game
    halfway_leader_wins: Estimate | None  # on points, as is the next
    halfway_baseline: float | None  # if the second half owed nothing to the first


class Course:
    """The tally must have a finished game."""

    def __init__(self, playtest: Playtest, tally: Tally) -> None:
        self.summary, compiled = Summary(playtest.treatment, tally), playtest.treatment.compiled
        self.by_bot = [Course(playtest, one) for one in tally.by_bot]
        self.rows = rows = playtest.finished_rows(tally)
        self.games, turns = tally.finished, rows.column(r.TURNS)
        self.wins: list[Estimate] = [
            across(rate_of(wins), [one.wins[side] for one in self.by_bot])
            for side, wins in enumerate(rows.side_wins().T)
        ]
        self.nobody_wins, self.ties = tally.estimate(m.NOBODY_WINS), tally.estimate(m.TIE)
        self.endings = {name: tally.estimate(m.ENDING, name) for name in self.summary.endings}
        self.turns = self._mean(turns, lambda one: one.turns)
        self.usual_turns = np.quantile(turns, [0.05, 0.95], method="nearest").tolist()
        self.score: Estimate | None = None
        self.margin: Estimate | None = None
        self.margins = self.leads = None
        if compiled.checked.scoring:
            self.score = self._mean(rows.column(rows.layout.scores).mean(axis=1), lambda x: x.score)
        if compiled.checked.scoring and playtest.sides > 1:
            ranked = np.sort(rows.side_scores(), axis=1)
            self.margins = ranked[:, -1] - ranked[:, -2]  # by which the best score beats the second
            self.margin = self._mean(self.margins, lambda one: one.margin)
        if playtest.sides > 1 and turns.mean() >= _FEWEST_ROUNDS * compiled.rules.players:
            self.leads = _leads(rows)
        decisions = rows.column(r.DECISIONS) / np.maximum(1, turns)
        self.decisions_per_turn = self._mean(decisions, lambda one: one.decisions_per_turn)
        self.moves_per_decision = _ratio(rows, r.OPTIONS, r.DECISIONS)
        self.disputed_share = _ratio(rows, r.DISPUTED, r.ADVISED)  # the bots would move otherwise

    def _mean(self, values: Any, of_a_bot: Callable[[Any], Estimate]) -> Estimate:
        return across(mean_of(values), [*map(of_a_bot, self.by_bot)])

    def to_dict(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "wins": self.wins,
            "nobody_wins": self.nobody_wins,
            "ties": self.ties,
            "turns": self.turns,
            "usual_turns": self.usual_turns,
            "score": self.score,
            "margin": self.margin,
            "leads": self.leads and self.leads._asdict(),
            "endings": {name: rate.value for name, rate in self.endings.items()},
            "decisions_per_turn": self.decisions_per_turn,
            "moves_per_decision": self.moves_per_decision,
            "disputed_share": self.disputed_share,
            "own_measures": [*map(self.summary.own_figures, self.summary.own_measures)],
        }


def _ratio(rows: Rows, part: int, whole: int) -> float | None:
    total = int(rows.column(whole).sum())
    return int(rows.column(part).sum()) / total if total else None


def _leads(rows: Rows) -> Leads | None:
    for by, place in (("score", rows.layout.score_leads), ("estimate", rows.layout.estimate_leads)):
        leads = rows.column(place)
        if (leads[:, TENTHS // 2] != NOBODY).mean() < _OFTEN_LED:
            continue
        wins, rates = rows.side_wins(), list[float | None]()
        for leaders in leads[:, 1:].T:
            led = np.flatnonzero(leaders != NOBODY)
            is_telling = len(led) >= _OFTEN_LED * rows.games
            rates.append(float(wins[led, leaders[led]].mean()) if is_telling else None)
        decided = (n for n in range(len(rates)) if all((one or 0) >= DECIDED for one in rates[n:]))
        decided_at = next(((tenth + 1) / TENTHS for tenth in decided), None)
        halfway = _runaway(rows) if by == "score" else (None, None)
        return Leads(by, mean_of(leads[:, 0]), rates, decided_at, *halfway)
    return None


def _runaway(rows: Rows) -> tuple[Estimate, float]:
    """Say how often the halfway leader ends with the best score, and how often that would be so if
    each first half were followed by the second half of another game of that length.
    """
    rows = rows.only(
        np.argsort(rows.column(r.TURNS), kind="stable")
    )  # Long games have large leads.
    half = rows.side_scores(rows.layout.halfway_scores)
    rest = rows.side_scores() - half
    leaders = rows.column(rows.layout.score_leads)[:, TENTHS // 2]
    led = np.flatnonzero(leaders != NOBODY)

    def stays_ahead(shift: int) -> Floats:
        final = (half + np.roll(rest, shift, axis=0))[led]
        best = final == final.max(axis=1, keepdims=True)
        return np.asarray(best[np.arange(len(led)), leaders[led]] / best.sum(axis=1))

    others = [float(stays_ahead(shift).mean()) for shift in range(1, 1 + _PAIRINGS)]
    return rate_of(stays_ahead(0)), sum(others) / _PAIRINGS
