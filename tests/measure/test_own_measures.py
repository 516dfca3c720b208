import csv
from pathlib import Path
from statistics import fmean

from pytest import approx


def test_measures_are_counted_as_the_games_list_them(figures):
    found = figures("simulate shop.yaml --games 100 --csv games.csv")
    with open("games.csv", encoding="utf-8-sig", newline="") as file:
        games = list(csv.DictReader(file))
    rounds, earned, in_debt = found["own_measures"]
    assert (rounds["mean"], rounds["seat_means"], games[0]["measure_last_round"]) == (3, None, "3")
    points = [[int(game[f"measure_earned.{seat}"]) for seat in (1, 2)] for game in games]
    assert points == [[int(game[f"score_{seat}"]) for seat in (1, 2)] for game in games]
    assert earned["mean"] == approx(fmean(map(fmean, points)))
    assert earned["winners_mean"] == approx(fmean(map(max, points)))
    assert earned["seat_means"] == approx([fmean(seat) for seat in zip(*points, strict=True)])
    assert 0 < in_debt["mean"] == approx(fmean(one < 0 for both in points for one in both))


def test_measures_are_compared_swept_and_charted(run, figures):
    changes = figures("compare shop.yaml --set-b rounds=1 --games 50")["measures"]
    [rounds] = [one for one in changes if one["name"] == "last_round"]
    assert (rounds["measure"], rounds["before"], rounds["after"]) == ("own_measure", 3, 1)
    assert rounds["changed"]
    for command in ("simulate shop.yaml --sweep rounds=1,2", "simulate shop.yaml"):
        assert "last_round" in run(f"{command} --games 9 --report page.html").out
        assert 'aria-label="Chart: earned"' in Path("page.html").read_text("utf-8")


def test_a_measure_that_is_no_number_or_goes_wrong_is_shown_at_its_place(run):
    Path("odd.yaml").write_text("extends: shop.yaml\nmeasures:\n  add odd: me.hand\n")
    ran = run("simulate odd.yaml")
    assert ran.status == 1 and "odd.yaml:3:" in ran.err and "count(...)" in ran.err
    Path("odd.yaml").write_text("extends: shop.yaml\nmeasures:\n  add odd: 1 / (round - 3)\n")
    ran = run("simulate odd.yaml --games 2")
    assert ran.status == 1 and "odd.yaml:3:" in ran.err and "divides by 0" in ran.err
