"""How games go: who wins, how long they take, who leads when, and how they end."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablerules.compiler.loader import Compiled
from tablerules.fast.runtime.rules import NOBODY
from tablerules.measure.stats.own_measures import OwnFigures, places_of
from tablerules.measure.trials.evidence import Floats, Numbers, side_scores, sides_of, win_shares
from tablerules.measure.trials.fast import job
from tablerules.measure.trials.fast.leads import TENTHS
from tablerules.measure.verdict.estimates import Estimate, mean_of, share_of
from tablerules.model.rules import Result, Rules

DECIDED = 0.9  # the leader wins so often, from the point at which a game counts as decided
_FEWEST_ROUNDS = 3  # for a lead to mean anything
_OFTEN_LED = 0.3  # of games have a leader by score at halfway, or the bots' estimate is used
_PAIRINGS = 16


@dataclass(frozen=True)
class Leads:
    """The fields here and below are keys of the JSON output."""

    by: str  # "score" or "estimate"
    changes: Estimate
    leader_wins: list[float | None]  # after each tenth of the game
    decided_at: float | None  # a share of the game
    halfway_leader_wins: Estimate | None  # on points, as is the next
    halfway_baseline: float | None  # if the second half owed nothing to the first


@dataclass(frozen=True)
class Course:
    games: int
    wins: list[Estimate]  # of each side
    nobody_wins: Estimate
    ties: Estimate
    turns: Estimate
    usual_turns: tuple[int, int]  # nine games in ten lie within
    score: Estimate | None
    margin: Estimate | None
    leads: Leads | None
    endings: dict[str, float]
    decisions_per_turn: Estimate
    moves_per_decision: float | None
    disputed_share: float | None  # of decisions: the two bots would move differently
    own_measures: list[OwnFigures]


def course_of(rows: Numbers, compiled: Compiled) -> Course:
    """Of at least one finished game."""
    rules, wins, scores = compiled.rules, win_shares(rows, compiled.rules), margins(rows, compiled)
    turns, decisions = rows[:, job.TURNS], int(rows[:, job.DECISIONS].sum())
    asked = int(rows[:, job.ASKED].sum())
    low, high = np.quantile(turns, [0.05, 0.95], method="nearest")
    has_rivals = sides_of(rules) > 1
    is_long = has_rivals and turns.mean() >= _FEWEST_ROUNDS * rules.players
    return Course(
        len(rows),
        [share_of(side) for side in wins.T],
        share_of(rows[:, job.WINNERS] == 0),
        share_of(((wins > 0).sum(axis=1) > 1) & ~_are_joint_wins(rows, compiled)),
        mean_of(turns),
        (int(low), int(high)),
        mean_of(seat_scores(rows, rules).mean(axis=1)) if compiled.checked.scoring else None,
        None if scores is None else mean_of(scores),
        _leads(rows, rules) if is_long else None,
        {
            ending.name: float((rows[:, job.ENDING] == number).mean())
            for number, ending in enumerate(compiled.checked.endings)
        },
        mean_of(rows[:, job.DECISIONS] / np.maximum(1, turns)),
        int(rows[:, job.OPTIONS].sum()) / decisions if decisions else None,
        int(rows[:, job.DISPUTED].sum()) / asked if asked else None,
        list(_own_figures(rows, compiled)),
    )


def _are_joint_wins(rows: Numbers, compiled: Compiled) -> NDArray[np.bool_]:
    """An ending that makes some sides win and others not, as with hidden roles, is no tie."""
    endings = enumerate(compiled.checked.endings)
    named = [number for number, ending in endings if ending.result is Result.WIN]
    everyone = (1 << compiled.rules.players) - 1
    return np.asarray(np.isin(rows[:, job.ENDING], named) & (rows[:, job.WINNERS] != everyone))


def seat_scores(rows: Numbers, rules: Rules) -> Numbers:
    return rows[:, job.SCORES : job.SCORES + rules.players]


def margins(rows: Numbers, compiled: Compiled) -> Floats | None:
    """By which the best score beats the second."""
    if sides_of(compiled.rules) == 1 or not compiled.checked.scoring:
        return None
    ranked = np.sort(side_scores(rows, compiled.rules), axis=1)
    return np.asarray(ranked[:, -1] - ranked[:, -2])


def counts(values: NDArray[Any]) -> dict[int, int]:
    return dict(Counter(map(round, values.ravel().tolist())))


def own_values(rows: Numbers, compiled: Compiled) -> dict[str, Numbers]:
    """By game, and for some by seat."""
    values = rows[:, job.SCORES + 2 * compiled.rules.players :]
    return {name: values[:, place] for name, place, _ in places_of(compiled)}


def _own_figures(rows: Numbers, compiled: Compiled) -> Iterator[OwnFigures]:
    won = rows[:, [job.WINNERS]] >> np.arange(compiled.rules.players) & 1
    shares, all_values = (
        won / np.maximum(1, won.sum(axis=1, keepdims=True)),
        own_values(rows, compiled),
    )
    for name, _, is_by_seat in places_of(compiled):
        values = all_values[name]
        mean = mean_of(values.mean(axis=1))
        winners = float((values * shares).sum() / shares.sum()) if shares.any() else None
        by_seat = (winners, values.mean(axis=0).tolist()) if is_by_seat else (None, None)
        yield OwnFigures(name, mean.value, mean.interval, *by_seat)


def _leads(rows: Numbers, rules: Rules) -> Leads | None:
    def is_often_led(start: int) -> bool:
        return bool((rows[:, start + TENTHS // 2] != NOBODY).mean() >= _OFTEN_LED)

    start = next(filter(is_often_led, (job.LEADS, job.FAVOURITES)), None)
    if start is None:
        return None
    wins, rates = win_shares(rows, rules), list[float | None]()
    for leaders in rows[:, start + 1 : start + TENTHS].T:
        led = np.flatnonzero(leaders != NOBODY)
        is_telling = len(led) >= _OFTEN_LED * len(rows)
        rates.append(float(wins[led, leaders[led]].mean()) if is_telling else None)
    decided = (n for n in range(len(rates)) if all((one or 0) >= DECIDED for one in rates[n:]))
    return Leads(
        "score" if start == job.LEADS else "estimate",
        mean_of(rows[:, start]),
        rates,
        next(((place + 1) / TENTHS for place in decided), None),
        *(runaway(rows, rules) if start == job.LEADS else (None, None)),
    )


def runaway(rows: Numbers, rules: Rules) -> tuple[Estimate, float]:
    """How often the halfway leader ends with the best score, and how often that would be so if
    each first half were followed by the second half of another game of that length.
    """
    rows = rows[np.argsort(rows[:, job.TURNS], kind="stable")]  # long games have large leads
    half = side_scores(rows, rules, job.SCORES + rules.players)
    rest = side_scores(rows, rules) - half
    led = np.flatnonzero(rows[:, job.LEADS + TENTHS // 2] != NOBODY)
    leaders = rows[led, job.LEADS + TENTHS // 2]

    def stays_ahead(shift: int) -> Floats:
        final = (half + np.roll(rest, shift, axis=0))[led]
        best = final == final.max(axis=1, keepdims=True)
        return np.asarray(best[np.arange(len(led)), leaders] / best.sum(axis=1))

    others = [mean_of(stays_ahead(shift)).value for shift in range(1, 1 + _PAIRINGS)]
    return share_of(stays_ahead(0)), sum(others) / _PAIRINGS
