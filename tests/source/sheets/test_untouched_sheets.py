"""A sheet loads as it is, or a message gives the mend. No mend edits the sheet."""

from pathlib import Path

import pytest

from commands import run
from source.helpers import words, write
from source.sheets.decks import deck, only, refused, reported, ruleset

pytestmark = pytest.mark.usefixtures("folder")

TWO = [(1, "Otter", 1), (1, "Vole", 2)]
OPTIONAL = "name: text, points: {type: number, default: 0}"


def points(more):
    return f"name: text, points: {{type: number, {more}}}"


@pytest.mark.parametrize(
    ("sheet", "declared"),
    [
        ("Name,Points,Cost,Art\nOtter,1,2G,o.png\nVole,2,X,", {}),
        ("#,Name,Points,#copies\n1,Otter,1,1\n2,Vole,2,1", {}),
        ("Name,Points,VP\nOtter,8,1\nVole,9,2", {"fields": points("heading: vp")}),
        ("Name,VP,VP\nOtter,8,1\nVole,9,2", {"fields": points("heading: column C")}),
        ("Name,Points\nOtter,I\nVole,2G", {"fields": points("reads: {i: 1, 2G: 2}")}),
        ("Otter,1\nVole,2", {"keys": "columns: [name, points]"}),
        ("Otter;x;1;y\nVole;x;2;y", {"how": "columns: [name, art, points]"}),
        ("Points,Name\n1,Otter\n2,Vole", {"keys": "columns: [name, points]"}),
        ("Basics,Scoring\nName,Points\nOtter,1\nVole,2", {"how": "skip: Basics"}),
        ("Name,Points\nstring,int\nOtter,1\nVole,2", {"how": "skip: string"}),
        ("Name,Points\nRiver,\nOtter,1\nVole,2\nTotal,3", {"how": "sections: true"}),
        ("Name,Points\nOtter,1\nVole,2\n,3", {"how": "sections: true"}),
        ("Name,Points\nOtter,1E+00\nVole,２", {}),
    ],
)
def test_there_is_a_way_through(sheet, declared):
    assert deck(ruleset(sheet, **declared)) == TWO


def test_a_card_called_like_a_field_is_no_header():
    path = ruleset("Points,1\nVole,2", keys="columns: [name, points]")
    assert deck(path) == [(1, "Points", 1), TWO[1]]


def test_a_variant_s_columns_leave_an_inherited_sheet_alone():
    ruleset("Otter,1", keys="columns: [name, points]")
    change = "cards: {card: {columns: [points, name], add list: [[2, Vole]]}}"
    assert deck(write(Path(), "more.yaml", f"extends: game.yaml\n{change}")) == TWO


@pytest.mark.parametrize("fields", ["name: text, points: number", OPTIONAL])
def test_a_misspelt_heading_is_caught(fields):
    found = only(ruleset("Name,Pionts\nOtter,1", fields), "card-list-header")
    assert (found.span.text, found.hints[0]) == ("Pionts", 'did you mean "points"?')


def test_a_field_without_a_column_is_an_error_beside_one_that_may_be_its_own():
    assert deck(ruleset("Name,Lore,Image\nOtter,It swims.,7", OPTIONAL)) == [(1, "Otter", 0)]
    sheet = "Name,VP\nOtter,1"
    assert "heading: VP" in words(refused(ruleset(sheet, OPTIONAL)))
    assert deck(ruleset(sheet, points("default: 0, heading: none"))) == [(1, "Otter", 0)]


@pytest.mark.parametrize("copies", ["count(players) + 1", "1 + 2", "points + 1"])
def test_an_expression_gives_the_copies_that_a_column_leaves_open(copies):
    path = ruleset("Name,Points,Copies\nOtter,1,4\nVole,2,", keys=f"copies: {copies}")
    assert [card[0] for card in deck(path)] == [4, 3]


def test_decimals_are_one_message_whose_mend_keeps_them_exact():
    sheet = 'Name,Points\nOtter,1.5\nVole,"-2,25"\nMink,3\nNewt,7%'
    assert "points: {type: number, scale: 100}" in words(only(ruleset(sheet), "bad-cell"))
    assert [card[2] for card in deck(ruleset(sheet, points("scale: 100")))] == [150, -225, 300, 7]
    assert "scale: 100" in words(only(ruleset(sheet, points("scale: 10")), "bad-cell"))


def test_a_scale_holds_wherever_the_field_is_given():
    keys = "list: [{name: Mink, points: 0.5}]\n    change: {where: points == 15, set: {points: 4}}"
    path = ruleset("Name,Points\nOtter,1.5\nVole,", points("scale: 10, default: 2.5"), keys)
    assert [card[2] for card in deck(path)] == [40, 25, 5]


def test_thousands_are_not_guessed():
    sheet = "Name;Points\nOtter;1.200"
    assert 'thousands: "."' in words(only(ruleset(sheet), "bad-cell"))
    assert deck(ruleset(sheet, how='thousands: "."')) == [(1, "Otter", 1200)]
    assert deck(ruleset(sheet, points("scale: 10000"))) == [(1, "Otter", 12000)]


@pytest.mark.parametrize("date", ["01.05.2024", "2-Jan", "1/2/24", "Jan-02"])
def test_a_date_in_the_place_of_a_number_is_named(date):
    assert "into a date" in only(ruleset(f"Name,Points\nOtter,{date}"), "bad-cell").message


@pytest.mark.parametrize("cell", ["2-Jan", "01. Mai", "#REF!"])
def test_a_mishap_in_a_column_of_text_is_an_error_unless_it_is_meant(cell):
    sheet = f"Name,Points\n{cell},1\n3/14,2"
    assert refused(ruleset(sheet)).span.text == cell
    meant = f'name: {{type: text, reads: {{"{cell}": "{cell}"}}}}, points: number'
    assert deck(ruleset(sheet, meant))[0] == (1, cell, 1)


def test_a_sum_of_money_is_a_number():
    sheet = "Name;Points\na;$3\nb;-$4\nc;5,00 €\nd;£ 1,200\ne;+7"
    assert [card[2] for card in deck(ruleset(sheet, how='thousands: ","'))] == [3, -4, 5, 1200, 7]


def test_a_broken_cell_stops_what_would_compute_with_it():
    path = ruleset("Name,Points\nOtter,X\nVole,X", keys="copies: points + 1")
    assert 'reads: {"X": 0}' in words(only(path, "bad-value"))


def test_a_label_of_sentences_is_pointed_out():
    sheet, fields = "Text,Name\nSwim to the far bank.,Otter", "text: text, name: text"
    assert only(ruleset(sheet, fields), "assumed").hints == ("write label: $name",)
    assert reported(ruleset(sheet, fields, "label: $name")) == []


def test_a_quote_that_swallows_rows_is_an_error():
    sheet = 'Points,Name\n1,"Big oak\n2,Birch\n3,Fox 12"'
    assert "line_breaks: false" in words(refused(ruleset(sheet)))
    names = [card[1] for card in deck(ruleset(sheet, how="line_breaks: false"))]
    assert names == ['"Big oak', "Birch", 'Fox 12"']
    assert len(deck(ruleset('Points,Name\n1,"Swim, then\nrest, or dive"'))) == 1


@pytest.mark.parametrize("encoding", ["klingon", "unicode_escape", "zlib"])
def test_only_an_encoding_for_text_can_be_named(encoding):
    assert only(ruleset("Name,Points\na,1", how=f"encoding: {encoding}"), "bad-encoding")


def test_enum_values_in_a_list_can_be_parted_by_commas():
    path = ruleset('Tags\n"red, blue"\nblue', "tags: list of tag", more="enums: {tag: [red, blue]}")
    assert deck(path) == [(1, (0, 1)), (1, (1,))]


def test_validate_says_how_many_cards_it_read():
    chips = "list: []\n  chip: {one_per: {value: 1..count(players)}}"
    ruleset("Name,Points,Copies\nOtter,1,4\nVole,2,6", keys=chips, more="players: {min: 2, max: 3}")
    assert run("validate", "game.yaml", "--playouts", 0).out.split("\n")[1] == (
        '  read 10 cards (2 different) and 2 cards of the kind "chip" for 2 players'
    )
