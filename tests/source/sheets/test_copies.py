"""A column of quantities gives the copies, where that is plain. Otherwise it is an error."""

import re
from pathlib import Path

import pytest

from commands import run
from source.helpers import words, write
from source.sheets.decks import assuming, cards_of, deck, refused, reported, ruleset
from tablerules import load

pytestmark = pytest.mark.usefixtures("folder")

SURE = [
    *("Qty", "QUANTITY", "@count", "Amount", "Anzahl", "# in deck", "# of copies", "How many?"),
    *("Number of cards", "cardCount", "Copeis", "Qty (4 players)", "枚数"),
]


def copies(cards):
    return [card[0] for card in cards]


def with_column(heading, keys=""):
    return ruleset(f"Name,Points,{heading}\nOtter,1,4\nVole,2,6x\nMink,3,\n", keys=keys)


def mends(found):
    return [hint.partition("write ")[2] for hint in found.hints]


@pytest.mark.parametrize("heading", SURE)
def test_a_plain_quantity_is_used_and_either_hint_settles_it(heading):
    cards, [said] = assuming(with_column(heading))
    assert copies(cards) == [4, 6, 1]
    assert [copies(deck(with_column(heading, one))) for one in mends(said)] == [[4, 6, 1], [1] * 3]


@pytest.mark.parametrize("heading", ["#", "No.", "x", "Base qty"])
def test_a_doubtful_quantity_is_an_error_that_either_hint_settles(heading):
    found = refused(with_column(heading))
    assert [copies(deck(with_column(heading, one))) for one in mends(found)] == [[4, 6, 1], [1] * 3]


def test_two_quantities_are_an_error_unless_they_agree_or_one_is_surer():
    found = refused(ruleset("Name,Points,Qty 2p,Qty 4p\nOtter,1,2,4\nVole,2,3,6"))
    assert "copies: qty_2p or copies: qty_4p" in words(found)
    for sheet in ("Qty,Count\nOtter,1,4,4\nVole,2,6,6", "#,Qty\nOtter,1,7,4\nVole,2,3,6"):
        assert copies(assuming(ruleset(f"Name,Points,{sheet}"))[0]) == [4, 6]


@pytest.mark.parametrize("cells", [("two", "three"), ("2", "1 per player")])
def test_a_quantity_that_is_no_number_is_an_error(cells):
    found = reported(ruleset("Name,Points,Qty\nOtter,1,{}\nVole,2,{}".format(*cells)))
    assert [one.code for one in found] == ["assumed", "bad-value"]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        *((one, (4, 4, 2)) for one in ("Cost", "Coins", "Damage amount", "Card no.", "Country")),
        *(("No.", one) for one in [(1, 2, 3), (11, 12, 13), (101, 205, 103), ("01", "04", "02")]),
        ("Qty", (1, 1, "")),
    ],
)
def test_other_numbers_are_no_quantity(heading, cells):
    sheet = "Name,Points,{}\nOtter,1,{}\nVole,2,{}\nMink,3,{}".format(heading, *cells)
    assert copies(deck(ruleset(sheet))) == [1, 1, 1]


def with_field(name, rule="count(players)"):
    sheet, more = f"Name,{name}\nOtter,4\nVole,6", f"functions: {{worth(c): '{rule}'}}"
    scoring = "\nscoring: {all: 'sum(worth(c) for c in card)'}"
    return ruleset(sheet, f"name: text, {name}: number", more=more + scoring)


def test_a_field_is_a_quantity_only_if_no_rule_reads_it_and_its_name_leaves_no_doubt():
    assert copies(assuming(with_field("qty", "count(c for c in card) + count(list(c))"))[0]) == [
        4,
        6,
    ]
    assert "copies: qty" in words(refused(with_field("qty", "c.qty")))
    for name in ("amount", "count"):
        assert copies(deck(with_field(name, f"c.{name}"))) == [1, 1]
        assert f"copies: {name}" in words(reported(with_field(name, "count(list(c))"))[0])


def test_show_and_a_saved_game_hold_the_deck_as_it_was_assumed():
    zones = "zones: {deck: {holds: card, seen_by: nobody}}\n"
    zones += "setup: move card to deck\nscoring: {all: count(deck)}"
    fields = "name: text, cost: {type: number, default: 0}"
    ruleset("Name,Cost,Qty\nOtter,2,8\nVole,1,12\nTotal,,20", fields, more=zones)
    wanted = [(8, "Otter", 2), (12, "Vole", 1)]
    assert cards_of(load("game.yaml")) == wanted
    write(Path(), "shown.yaml", run("show", "game.yaml").out)
    assert run("play", "game.yaml", "--seats", "random,random", "--save", "saved.json").status == 0
    Path("cards.csv").unlink()
    assert deck("shown.yaml") == wanted
    assert re.search(r"\b20\b", run("replay", "saved.json").out)
