import json
from pathlib import Path

from pytest import approx

from playing import completed
from tablerules.measure.balance.search import Search

SMALL = "--training 0.004 --games 2000"
PLANTED = f"balance fair-prices.yaml {SMALL} --set card.4.points=9"


def aim(found, name):
    return next(one for one in found["aims"] if one["name"] == name and one["kind"] != "plays")


def test_a_card_out_of_line_gets_its_cost_and_the_variant_plays_as_proved(run, figures):
    before = Path("fair-prices.yaml").read_bytes()
    found = figures(f"{PLANTED} --out sub.yaml --report page.html")
    [change] = found["changes"]
    assert (change["name"], change["from"]) == ("card.Dyer's Woad.cost", 2)
    assert change["to"] in (4, 5) and change["reason"].startswith("Its worth beyond a usual one")
    assert change["stale_text"] == "Pay two coins."
    worth = aim(found, "card.Dyer's Woad")
    assert worth["before"]["interval"][0] > 2 > abs(worth["after"]["value"]) and found["proved"]
    assert Path("fair-prices.yaml").read_bytes() == before
    assert f"# Dyer's Woad: cost 2 to {change['to']}. Its worth" in Path("sub.yaml").read_text()
    settings = f"--set card.4.points=9 --set card.4.cost={change['to']}"
    games = (
        figures(f"simulate {x} --games 50") for x in ("sub.yaml", f"fair-prices.yaml {settings}")
    )
    assert next(games)["seats"] == next(games)["seats"]
    page = Path("page.html").read_text()
    assert "Before" in page and "After" in page and "s Woad: cost 2 to" in page


def test_an_even_game_gets_no_change(run):
    few = run("balance fair-prices.yaml --training 0.004 --games 20")
    assert "No change is proposed, as no aim is surely missed." in few.out
    ran = run("balance fair-prices.yaml --training 0.004 --games 12000")
    assert ran.status == 0 and "The game needs no change." in ran.out
    assert "card.*.cost (8), which the rules make a player pay" in ran.out


def test_an_aim_that_the_costs_cannot_reach_names_the_number_that_can(figures):
    found = figures(
        f"balance fair-prices.yaml {SMALL} --set head_start=4 --vary card.eel.cost --games 4000"
    )
    seat = aim(found, "Seat 1")
    assert found["changes"] == [] and (seat["outcome"], seat["helps_most"]) == (
        "missed",
        "head_start",
    )


COOP = """
teams: 1
options: {needed: {default: 12, min: 1, max: 60}}
variables: {total: {start: 0}}
play: {repeat: 5, do: {for: me in players, do: {choose: [push, idle]}}}
actions:
  push: {do: [pick n from 1..6, total += n]}
  idle: {do: [pick n from 2..5, total += n]}
endings: {made: {if: total >= needed, result: win, tested: at the end}}
"""


def test_a_difficulty_is_set_for_a_level(figures):
    Path("coop.yaml").write_text(completed(COOP))
    found = figures(f"balance coop.yaml {SMALL} --aim easy.wins=50% --out half.yaml")
    assert aim(found, "easy.wins")["before"]["value"] > 0.9
    wins = figures("simulate half.yaml --seats easy --seed 77")["endings"][0]["rate"]
    assert wins == approx(0.5, abs=0.13)


def test_ctrl_c_gives_the_best_proposal_so_far(run, monkeypatch):
    def stop(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Search, "_prove", stop)
    flags = "--vary rounds --aim turns=14 --out longer.yaml --format json"
    ran = run(f"balance fair-prices.yaml --training 0.004 --games 400 {flags}")
    found = json.loads(ran.out)
    assert ran.status == 130 and not found["proved"] and aim(found, "turns")["after"] is None
    assert [(x["name"], x["from"], x["to"]) for x in found["changes"]] == [("rounds", 4, 7)]
    assert "is not proved" in " ".join(Path("longer.yaml").read_text().replace("#", "").split())


def test_a_game_without_rivals_is_told_how_hard_it_is_and_not_that_all_is_well(run):
    Path("coop.yaml").write_text(completed(COOP))
    said = " ".join(run(f"balance coop.yaml {SMALL} --set needed=60").out.split())
    assert "Trained bots win 0% of games." in said and "needs no change" not in said
    assert run("balance coop.yaml --aim seats=even").status == 2


FRAGILE = """
options: {goal: {default: 6, min: 1, max: 30}}
variables: {total: {start: 0}}
play: {turns: clockwise, until: total == goal, do: {choose: step}}
actions: {step: {do: ["total = min(9, total + 1)", "let share = 6 / (goal - 8)"]}}
"""


def test_numbers_with_which_no_game_ends_are_not_proposed(figures):
    Path("fragile.yaml").write_text(completed(FRAGILE))
    found = figures("balance fragile.yaml --training 0.004 --games 200 --aim turns=12")
    assert found["games"] > 400 and {one["to"] for one in found["changes"]} <= {7, 9}
    assert aim(found, "unfinished")["after"]["value"] == 0
