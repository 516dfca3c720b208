from pathlib import Path

from pytest import approx

from measure.running import simulated
from tablerules.measure.arms import Seating, side_by_side
from tablerules.measure.stats.comparison import compare
from tablerules.measure.stats.summary import Summary


def changed(found):
    return {
        (one["measure"], one["seat"], one["name"], one["item"]): one["after"] - one["before"]
        for one in found["measures"]
        if one["changed"]
    }


def test_a_ruleset_does_not_differ_from_itself(run, figures):
    found = figures("compare limits limits --games 10")
    assert found["a"] == found["b"]
    assert found["measures"] and not found["changed"] and not changed(found)
    out = run("compare market.yaml market.yaml --games 50").out
    assert "No change: every figure is the same in each of 50 games." in out


def test_an_advantage_planted_in_a_variant_is_found(run, figures):
    Path("unfair.yaml").write_text("extends: market.yaml\noptions: {head_start: {default: 1}}\n")
    found = changed(figures("compare market.yaml unfair.yaml --games 300"))
    assert found.pop(("win_rate", 0, None, None)) == approx(-found.pop(("win_rate", 1, None, None)))
    found.pop(("tie_rate", None, None, None), None)
    assert found == approx(
        {("mean_score", 0, None, None): 1, ("score_line", None, "head_start", None): 0.5}
    )
    out = run("compare market.yaml unfair.yaml --games 300").out
    assert "Seat 1 wins more often" in out and "Seat 2 wins less often" in out
    assert "game length" in next(line for line in out.splitlines() if "Within noise:" in line)


def test_other_deals_of_the_same_game_rarely_raise_an_alarm(run):
    sides = [("market.yaml", {}), ("market.yaml", {"shuffles": "2"})]
    arms = side_by_side(sides, Seating())
    runs = [simulated(arms, seed, 60) for seed in range(40)]
    reports = [compare([*map(Summary, arms, one.tallies)])[0] for one in runs]
    assert all(any(one.after != one.before for one in report) for report in reports)
    assert sum(any(one.changed for one in report) for report in reports) <= 4
    out = run("compare market.yaml --set-b shuffles=2 --games 60").out
    assert "No change: every difference is within noise." in out


def test_each_side_is_what_simulate_gives_for_its_settings(figures):
    common = "market.yaml --games 30 --seed 4 --set sales=3"
    found = figures(f"compare {common} --set-a head_start=2 --set-b good.salt.worth=7")
    assert found["a"].items() <= figures(f"simulate {common} --set head_start=2").items()
    assert found["b"].items() <= figures(f"simulate {common} --set good.salt.worth=7").items()


def test_both_sides_take_a_player_count_that_suits_both(figures):
    Path("three.yaml").write_text("extends: market.yaml\nplayers: 3\n")
    found = figures("compare market.yaml three.yaml --games 5")
    assert len(found["a"]["seats"]) == len(found["b"]["seats"]) == 3


def test_unrelated_games_can_be_compared(run):
    ran = run("compare hearts tic-tac-toe --games 12 --report report.html")
    assert ran.status == 0 and "Games take fewer actions" in ran.out


def test_games_that_no_longer_end_are_a_change(run):
    out = run("compare trouble.yaml --set-b endless_on=1 --max-moves 5 --games 80").out
    assert "More games fail to end" in out and "Games that did not end: B" in out


def test_one_ruleset_alone_is_wrong_usage(run):
    assert run("compare market.yaml").status == 2


def test_a_sweep_along_an_option_compares_each_value_with_the_first(figures):
    found = figures("simulate market.yaml --sweep sales=1..3 --games 40")
    assert found["sweep"] == "sales"
    assert [(one["value"], one["length"]["mean"]) for one in found["values"]] == [
        ("1", 2),
        ("2", 4),
        ("3", 6),
    ]
    assert [changed(one).get(("length", None, None, None)) for one in found["values"]] == [
        None,
        2,
        4,
    ]


def test_a_sweep_along_a_tables_cell_follows_that_row(run, figures):
    command = "simulate market.yaml --games 100 --sweep good.salt.worth=0,20"
    cheap, dear = (one["rows"][0] for one in figures(command)["values"])
    assert cheap["name"] == "salt" and cheap["win_rate"] < 0.5 < dear["win_rate"]
    out = run(command).out
    assert "The good salt" in out and "At 20: Seat 1 scores higher" in out


def test_a_sweep_along_the_players(figures):
    found = figures("simulate market.yaml --sweep players=4..2 --games 5 --report report.html")
    assert [len(one["seats"]) for one in found["values"]] == [4, 3, 2]
