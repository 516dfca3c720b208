import numpy as np
from pytest import approx

from tablerules.measure.stats.cause_sums import BLOCK, CauseSums
from tablerules.measure.verdict import effects
from tablerules.measure.verdict.effects import Effects

ALL = [np.arange(5)]


def sums_of(x, y):
    y = y - y.mean()
    xx = np.concatenate([block.T @ block for block in np.hsplit(x, max(1, x.shape[1] // BLOCK))])
    products = xx[None], (x.T @ y)[None], (x.T**2 @ y**2)[None], y.T @ y
    return CauseSums(len(x) - 1, *products, *np.ones((6, x.shape[1])))


def one_card_of_five(worths, seed, swings=5):
    """The sums of games in which chance hands out one card, with uneven odds."""
    random, odds = np.random.default_rng(seed), np.array([0.4, 0.3, 0.15, 0.1, 0.05])
    taken = np.eye(5)[random.choice(5, 2000, p=odds)]
    noise = (taken * swings).sum(axis=1) * random.normal(0, 1, 2000)
    return sums_of(taken - odds, (taken @ worths + noise)[:, None])


def test_the_intervals_hold_the_true_worths():
    worths = np.array([0.0, -2, 0, 6, 0]) + 10
    found = [effects.together(one_card_of_five(worths, seed), 0, 0, ALL) for seed in range(100)]
    misses = [abs(one.values - worths + 10) > 1.96 * np.sqrt(one.variances) for one in found]
    assert np.mean(misses, axis=0).max() <= 0.1
    assert np.mean([one.values for one in found], axis=0) == approx(worths - 10, abs=0.2)


def test_a_card_with_a_wide_swing_gets_a_wide_interval():
    swings = np.array([1, 1, 1, 1, 10])
    each = (one_card_of_five(np.zeros(5), seed, swings) for seed in range(600))
    found = [effects.together(one, 0, 0, ALL).estimate(4) for one in each]
    assert np.mean([abs(one.value) > 1.96 * one.error for one in found]) <= 0.07


def test_among_more_cards_than_are_regressed_together_the_strong_one_stands_out():
    random, cards = np.random.default_rng(1), 2 * BLOCK
    x = (random.random((4000, cards)) < 0.1) - 0.1
    y = (6 * x[:, BLOCK + 7] + random.normal(0, 5, 4000))[:, None]
    found = effects.together(sums_of(x, y), 0, 0, [np.arange(cards)])
    assert [*np.flatnonzero(abs(found.values) > 4 * np.sqrt(found.variances))] == [BLOCK + 7]
    assert found.values[BLOCK + 7] == approx(6, abs=1)


def test_a_card_is_set_against_others_of_its_cost():
    costs = np.array([1.0, 2, 3, 4, 5])
    found = effects.beyond_cost(Effects(2 * costs + [0, 3, 0, 0, 0], np.ones(5)), costs, ALL)
    assert found.values == approx([0, 3, 0, 0, 0])


def test_what_the_bots_disagree_on_is_noise():
    sure = np.full(5, 0.01)
    bots = [Effects(np.array([4.0, 4, 0, 0, 0]), sure), Effects(np.array([4.0, 0, 0, 0, 0]), sure)]
    pooled = effects.with_quirks(Effects(np.array([4.0, 2, 0, 0, 0]), sure / 2), bots)
    agreed, quirk = (pooled.values / np.sqrt(pooled.variances))[:2]
    assert agreed > 4 and quirk < 1.1
