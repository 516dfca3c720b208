"""The games are made up here, so that the right proposal is known."""

from math import exp, inf
from random import Random

import pytest

from tablerules.measure.balance.aims import Aim
from tablerules.measure.balance.figures import PLAYS, ROLES, SKILL, TURNS, Figure, Reading
from tablerules.measure.balance.forecast import Forecast
from tablerules.measure.balance.numbers import Holder, Number
from tablerules.measure.balance.probes import drawn
from tablerules.measure.balance.response import Observation
from tablerules.measure.stats.estimates import normal

COSTS = [Number("cost", 4, Holder("card", n, f"card {n}", True), most=9) for n in range(20)]
WINS, BEST = Figure(ROLES, "red"), COSTS[0]


def proposal(seed, truths, is_allowed=lambda changes: True):
    """Each figure has its limits, its noise, and its value for the steps of all costs."""
    random, aims = Random(seed), []

    def read(changes, bias, noise):
        steps = [changes.get(one, one.value) - one.value for one in COSTS]
        return {
            figure: Reading(normal(random.gauss(truth(steps) + bias, noise * size), noise * size))
            for figure, (_, _, size, truth) in truths.items()
        }

    seen = [Observation({}, read({}, 0, 0.3))]
    for figure, (low, high, size, _) in truths.items():
        is_wins = figure == WINS
        aims.append(Aim(figure, "", low, high, size, seen[0].readings[figure], is_wins, is_wins))
    for number in range(72):
        changes = drawn(COSTS, {}, (), random)
        seen.append(Observation(changes, read(changes, -0.03 * (number % 2), 1.5), number % 2))
    found = Forecast(aims, COSTS, seen).best(COSTS, {}, 1.0, is_allowed)
    return [found.get(one, one.value) - one.value for one in COSTS]


def wins(steps):
    return 1 / (1 + exp(0.36 * steps[0] - 0.16 * steps[1] + 0.12 * (steps[2] + steps[3]) - 0.75))


EVEN = {WINS: (0.475, 0.525, 0.01, wins)}


@pytest.mark.parametrize("seed", range(3))
def test_few_small_changes_reach_the_aim_whatever_each_bot_adds(seed):
    steps = proposal(seed, EVEN)
    assert wins(steps) == pytest.approx(0.5, abs=0.06) and steps[0] > 0 and not any(steps[4:])


@pytest.mark.parametrize("seed", range(5))
def test_noise_gives_no_change(seed):
    assert not any(proposal(seed, {WINS: (0.475, 0.525, 0.01, lambda steps: 0.6)}))


@pytest.mark.parametrize(
    "guard",
    [
        {Figure(PLAYS, holder=BEST.holder): (0.3, inf, 0.03, lambda x: 1.0 * (x[0] <= 0))},
        {Figure(SKILL): (0.85, inf, 0.01, lambda x: 0.87 - 0.2 * (x[0] > 0))},
    ],
    ids=["plays", "skill"],
)
def test_the_easiest_mend_is_not_taken_if_it_flattens_the_game(guard):
    steps = proposal(0, EVEN | guard)
    assert steps[0] <= 0 and wins(steps) < 0.56


def test_what_the_rules_refuse_is_not_proposed():
    steps = proposal(0, EVEN, lambda changes: BEST not in changes)
    assert steps[0] == 0 and wins(steps) < 0.56


def test_two_numbers_that_help_only_together_are_found():
    random, turns, two = Random(0), Figure(TURNS), [Number(x, 10, least=4, most=20) for x in "ab"]

    def read(changes):
        return {turns: Reading(normal(min(changes.get(one, 10) for one in two), 0.05))}

    aim = Aim(turns, "", 13.3, 14.7, 0.28, read({})[turns], True, True)
    probes = [drawn(two, {}, (), random) for _ in range(18)]
    seen = [Observation({}, read({})), *(Observation(one, read(one), 0) for one in probes)]
    found = Forecast([aim], two, seen).best(two, {}, 1.0, lambda changes: True)
    assert len(found) == 2 and min(found.values()) > 11
