"""Gaining, playing and giving up a card are told apart."""

import pytest
from pytest import approx

USES = ("per_game", "gained_per_game", "given_up_per_game")


def totals(listed):
    return [sum(one[use] for one in listed) for use in USES]


def test_each_way_is_counted_for_cards_and_for_rows(figures):
    found = figures("simulate shop.yaml --games 20")
    wares = [row for row in found["rows"] if row["group"] == "ware"]
    assert totals(found["cards"]) == totals(wares) == approx([6, 12, 24])
    assert totals([one for one in wares if one["name"] == "crown"]) == [0, 12, 0]
    assert [one["name"] for one in found["actions"] if one["plays_cards"]] == ["use"]
    stalls = [row for row in found["rows"] if row["group"] == "stall"]
    assert totals(stalls) == [0, 0, 0]
    assert sum(one["named_per_game"] for one in stalls) == approx(6)
    assert all(0 < one["pickers_win_rate"] < 1 < one["pickers"] for one in stalls)


def test_a_heading_means_one_thing(run):
    out = run("simulate shop.yaml --games 20").out
    stalls = out.partition("Table: stall")[2].splitlines()[1]
    cards = out.partition("Cards: card")[2].splitlines()[1]
    assert "Picks per game" in stalls and "Plays" not in stalls
    assert "Plays per game" in cards and "Gains per game" in cards and "Picks" not in cards


def test_a_sweep_shows_the_gains_of_a_card_that_is_only_bought(run, figures):
    command = "simulate deck-builder --sweep card.jetty.cost=1,5 --games 200"
    table = run(command).out.partition("The card Jetty")[2].splitlines()[1]
    assert "Gains per game" in table and "Plays" not in table
    changes = figures(command)["values"][1]["measures"]
    [gains] = [one for one in changes if (one["measure"], one["item"]) == ("card_gained", "Jetty")]
    assert gains["changed"] and gains["main"] and gains["after"] < gains["before"]


@pytest.mark.parametrize(("game", "given_up"), [("hearts", (1, 12)), ("maulwurf", (0, 0))])
def test_passed_cards_are_given_up_and_swapped_ones_are_not(figures, game, given_up):
    low, high = given_up
    assert low <= totals(figures(f"simulate {game} --games 8")["cards"])[2] <= high
