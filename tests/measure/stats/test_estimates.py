import numpy as np
from pytest import approx

from tablerules.measure.stats import estimates


def test_intervals_match_the_textbook():
    assert estimates.rate(81, 263).interval == approx((0.2553, 0.3662), abs=1e-4)
    assert estimates.rate(0, 20).interval == approx((0, 0.1611), abs=1e-4)
    # 1 to 10 have the standard error 0.9574, and Student's t is 2.262 for nine degrees.
    assert estimates.mean(55, 385, 10).interval == approx((5.5 - 2.166, 5.5 + 2.166), abs=1e-3)
    assert estimates.mean(3, 5, 2).interval is None


def test_a_handful_of_games_that_agree_pass_no_test():
    assert not estimates.mean(9, 9, 9).is_beyond_noise()
    assert not estimates.rate(9, 9).is_beyond_noise()
    assert estimates.rate(30, 30).less(estimates.rate(0, 30)).is_beyond_noise()
    assert not estimates.rate(1, 30).less(estimates.rate(0, 30)).is_beyond_noise()


def test_an_interval_across_trainings_holds_their_true_mean():
    random, held = np.random.default_rng(0), []
    for _ in range(1000):
        wins = random.binomial(2000, random.normal(0.6, 0.03, 4))
        low, high = estimates.across(
            estimates.rate(wins.sum(), 8000), [estimates.rate(one, 2000) for one in wins]
        ).interval
        held.append(low <= 0.6 <= high)
    assert 0.88 <= np.mean(held) <= 0.98
