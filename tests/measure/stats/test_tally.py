import csv
from statistics import fmean, stdev

from pytest import approx


def test_sums_that_outgrow_a_word_stay_exact(figures):
    """Twenty seats split a win into 232 million parts, and these scores are in the millions."""
    found = figures("simulate crowd.yaml --sweep players=2,20 --games 3000 --csv games.csv")
    with open("games.csv", encoding="utf-8-sig", newline="") as file:
        games = list(csv.DictReader(file))
    few, many = ([one for one in games if one["value"] == value] for value in ("2", "20"))
    means = [fmean(int(game[f"score_{seat}"]) for seat in range(1, 21)) for game in many]
    [points] = found["values"][1]["own_measures"]
    assert points["mean"] == approx(fmean(means))
    reach = points["mean_interval"][1] - points["mean"]
    assert reach == approx(1.961 * stdev(means) / 3000**0.5, rel=1e-3)
    wins = found["values"][1]["measures"][0]
    apart = [float(b["win_1"]) - float(a["win_1"]) for a, b in zip(few, many, strict=True)]
    assert wins["after"] - wins["before"] == approx(fmean(apart))
    # The noise is between two and four times the root of the squares, by the number of tests.
    assert 2 < wins["noise"] * 3000 / sum(one * one for one in apart) ** 0.5 < 4
