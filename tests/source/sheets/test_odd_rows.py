"""Rows that are plainly no cards are left out and named. No card is dropped on a guess."""

import pytest

from source.helpers import words
from source.sheets.decks import (
    assuming,
    deck,
    drafted,
    keys_in,
    only,
    refused,
    reported,
    ruleset,
)

pytestmark = pytest.mark.usefixtures("folder")

FIELDS = "name: text, kind: {type: text, default: a}, points: {type: number, default: 0}"
OTTER, VOLE, MINK, NEWT = "Otter,beast,3,8", "Vole,beast,1,12", "Mink,beast,4,2", "Newt,fish,2,3"
FOUR = [OTTER, VOLE, MINK, NEWT]
NAMES = ["Otter", "Vole", "Mink", "Newt"]


def path(rows, how="", fields=FIELDS):
    sheet = "\n".join(["Name,Kind,Points,Qty", *rows])
    return ruleset(sheet, fields, "copies: qty\n    label: $name", how)


def names(cards):
    return [card[1] for card in cards]


@pytest.mark.parametrize(
    "rows",
    [
        *([*FOUR, total] for total in ("Total,,,25", "TOTAL:,,10,25", ",,,25", ",Summe,,25")),
        *([*FOUR, total] for total in ("Total,,,26", "Total in deck,,,25", "Total: 25 cards")),
        [*FOUR, "合計,,,25", "Average,,2.5,"],
        [OTTER, VOLE, "Subtotal,,,20", MINK, NEWT, "Subtotal,,,5", "Grand total,,,25"],
        ["Total,,,25", *FOUR],
        [OTTER, ",beast,,", VOLE, ",fish,,1", MINK, NEWT, *[",beast,0,"] * 9],
        [OTTER, VOLE, "--- Expansion ---", MINK, NEWT],
        ["River cards", OTTER, VOLE, MINK, NEWT],
        ["BEASTS", OTTER, VOLE, MINK, "FISH", NEWT],
        ["Beasts", OTTER, VOLE, MINK, "Swimmers", NEWT],
        ["River", OTTER, VOLE, MINK, "", "Pond", NEWT],
        [*FOUR, "", "All points were halved after the test."],
        *([units, *FOUR] for units in (",,VP,pcs", "text,text,int,int", "Card,,(VP),", ",,$,-")),
    ],
    ids=lambda rows: "/".join(row for row in rows if row not in FOUR),
)
def test_what_is_plainly_no_card_is_left_out_and_its_hint_says_so(rows):
    cards, [said] = assuming(path(rows))
    assert (names(cards), sum(card[0] for card in cards)) == (NAMES, 25)
    assert deck(path(rows, keys_in(said.hints[0]))) == cards
    assert [card[:2] for card in drafted()] == [card[:2] for card in cards]


def test_bare_headings_are_plain_only_where_they_could_be_no_cards():
    rows = ["River", OTTER, VOLE, "Pond", MINK, NEWT]
    assert keys_in(refused(path(rows)).hints[0]) == "skip: [River, Pond]"
    cards, _ = assuming(path(rows, fields="name: text, points: number"))
    assert names(cards) == names(drafted()) == NAMES


def test_rows_without_a_name_are_named_by_their_numbers():
    _, [said] = assuming(path([OTTER, ",beast,,", ",fish,,", VOLE, ",fish,,"]))
    assert "rows 3, 4 and 6 are left out" in said.message


@pytest.mark.parametrize(
    ("rows", "name"),
    [
        ([OTTER, VOLE, "Joker", MINK, NEWT], "Joker"),
        ([*FOUR, "Joker"], "Joker"),
        ([OTTER, VOLE, "", "SKIP", MINK, NEWT], "SKIP"),
        (["Joker", *FOUR], "Joker"),
        ([*FOUR, "+4"], "+4"),
        ([OTTER, VOLE, "Sum,,,2", MINK, NEWT], "Sum"),
        ([*FOUR, "Copper,,,25"], "Copper"),
        ([*FOUR, ",coin,1,30"], ""),
    ],
)
def test_a_row_that_may_be_a_card_is_an_error_that_either_hint_settles(rows, name):
    leave_out, keep = map(keys_in, refused(path(rows)).hints)
    assert names(deck(path(rows, leave_out))) == NAMES
    assert len(deck(path(rows, keep))) == 5
    assert len(deck(path(rows, "sections: false, nameless_rows: true"))) == 5


@pytest.mark.parametrize("row", ["Sum,sign,2,2", "Total War,event,,1", "Average,mark,2,3"])
def test_a_card_that_is_merely_called_like_a_total_stays(row):
    assert len(deck(path([OTTER, VOLE, row, MINK, NEWT]))) == len(drafted()) == 5


def test_serial_numbers_add_up_to_nothing():
    sheet = "ID,Name,Points\n1,Otter,1\n2,Vole,3\n3,+4,4\n4,Mink,1\n5,Max,"
    assert len(deck(ruleset(sheet, FIELDS))) == 5


def test_a_name_alone_is_a_card_where_every_column_has_gaps():
    cards, [said] = assuming(path(["Otter,beast,,", "Joker", "Vole,,1,2"]))
    assert (names(cards), "is kept" in said.message) == (["Otter", "Joker", "Vole"], True)


def test_a_card_can_be_kept_among_headings():
    rows = ["== River ==", OTTER, VOLE, "Joker", MINK, NEWT, ",,,25"]
    cards = ["Otter", "Vole", "Joker", "Mink", "Newt"]
    assert names(deck(path(rows, "sections: true, keep: Joker"))) == names(drafted()) == cards
    assert names(deck(path(rows, "sections: true"))) == NAMES


def test_a_heading_that_cards_also_start_with_takes_no_card_along():
    sheet = "Kind,Name,Points\nBeasts,,\nBeasts,Otter,1\nBeasts,Vole,2"
    cards, [said] = assuming(ruleset(sheet))
    assert deck(ruleset(sheet, how=keys_in(said.hints[0]))) == cards
    assert names(cards) == ["Otter", "Vole"]


def test_in_two_columns_an_empty_cell_makes_no_heading():
    cards, [said] = assuming(ruleset("Name,Copies\nOtter,3\nVole,\nMink,2", "name: text"))
    assert (cards, "is kept" in said.message) == ([(3, "Otter"), (1, "Vole"), (2, "Mink")], True)


def test_cards_need_no_name_where_few_have_one():
    sheet = "Name,Suit,Points\n,red,1\n,red,2\n,red,3\nKing,red,10"
    assert len(deck(ruleset(sheet, "name: text, suit: text, points: number"))) == 4


@pytest.mark.parametrize(
    ("sheet", "fields"),
    [
        (
            "Name,Suit,Rank,Text\n,red,1,\n,red,2,\n,red,3,\nKing,red,4,Win.",
            "name: text, rank: number",
        ),
        ("Rank,Power\n1,\n2,Peek\n3,Swap\n4,Spy", "rank: number, power: text"),
    ],
)
def test_ranks_are_no_numbering_of_empty_rows(sheet, fields):
    assert len(deck(ruleset(sheet, fields, "label: $rank"))) == len(drafted()) == 4


def test_names_need_no_usual_heading():
    sheet = "#,Creature,Rarity,Points\n1,Otter,rare,2\n2,,rare,\n3,Vole,common,3\n4,,,"
    cards, _ = assuming(ruleset(sheet, "creature: text, points: number"))
    assert cards == [(1, "Otter", 2), (1, "Vole", 3)]
    assert len(drafted()) == 2


def test_words_above_numbers_get_the_hint_skip():
    assert keys_in(refused(path(["Animal,,victory,pieces", *FOUR])).hints[0]) == "skip: Animal"
    found = refused(path(["Animal,,victory,", *FOUR]), "bad-value")
    assert keys_in(found.hints[0]) == "skip: Animal"


def test_a_slip_in_skip_is_an_error_and_a_row_that_is_gone_is_not():
    assert 'did you mean "Mink"?' in words(refused(path(FOUR, "skip: Minks")))
    assert only(path(FOUR, "skip: Total"), "unused").severity == "warning"
    assert reported(path(FOUR, "skip: Mink")) == []


@pytest.mark.parametrize(("headings", "ending"), [(9, '("-- 9 --") are'), (10, "and 2 more are")])
def test_a_message_counts_the_rows_beyond_eight_unless_that_is_only_one(headings, ending):
    rows = [row for n in range(1, headings + 1) for row in (f"-- {n} --", f"Otter {n},beast,1,2")]
    _, [said] = assuming(path(rows))
    assert ending in said.message
