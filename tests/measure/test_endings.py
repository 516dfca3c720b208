import csv
from collections import Counter
from pathlib import Path

from pytest import approx


def test_games_without_a_winner_draws_and_endings_are_counted(figures):
    found = figures("simulate fates.yaml --games 2000 --csv out.csv")
    with open("out.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    ways = Counter(
        (row["named_ending"], row["result_1"], row["result_2"], row["win_2"]) for row in rows
    )
    assert set(ways) == {
        ("doomed", "lose", "lose", "0"),
        ("truce", "draw", "draw", "0"),
        ("lucky", "win", "lose", "0"),
        ("", "lose", "win", "1"),
    }
    rates = {name: count / 2000 for (name, *_), count in ways.items()}
    assert rates == approx(dict.fromkeys(rates, 0.25), abs=0.04)
    assert {one["name"]: one["rate"] for one in found["endings"]} == approx(
        {"doomed": rates["doomed"], "truce": rates["truce"], "lucky": rates["lucky"], "never": 0}
    )
    assert found["nobody_wins_rate"] == approx(rates["doomed"] + rates["truce"])
    assert found["draw_rate"] == approx(rates["truce"])
    winners_mean = (3 * rates["lucky"] + 8 * rates[""]) / (rates["lucky"] + rates[""])
    assert found["score_lines"][0]["winners_mean"] == approx(winners_mean)


def test_an_even_share_is_of_the_games_that_are_won(run):
    said = " ".join(run("simulate fates.yaml --games 2000 --report out.html").out.split())
    assert "Every seat is within noise of an even share, 2" in said
    assert "Endings that never came: never." in said and "Ending truce" in said
    assert "Nobody has won a game." in run("simulate fates.yaml --set doom=4 --report out.html").out


def test_one_team_is_not_judged_against_an_even_share(run):
    path = Path("fates.yaml")
    path.write_text(path.read_text().replace("teams: 2", "teams: 1"))
    said = run("simulate fates.yaml --games 2000").out
    assert "% of games are won." in said and "even share" not in said


def test_a_comparison_names_the_endings_that_change(run):
    said = " ".join(run("compare fates.yaml --set-b doom=3").out.split())
    assert "More games have no winner" in said and "There are fewer draws" in said
    assert 'The ending "doomed" comes more often' in said
