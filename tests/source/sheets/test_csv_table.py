"""What is no sheet, or is parted by an unknown mark, gives an error and no cards."""

from pathlib import Path

import pytest

from commands import run
from source.helpers import words, write
from source.sheets.decks import deck, drafted, refused, ruleset

pytestmark = pytest.mark.usefixtures("folder")

STUB = "version https://git-lfs.github.com/spec/v1\noid sha256:ab12\nsize 12345\n"
PAGE = "\ufeff\n<!DOCTYPE html>\n<html><title>Sign in</title>\nname,points\n</html>"


@pytest.mark.parametrize(
    ("file", "content", "says"),
    [
        ("cards.xlsx", STUB, "no workbook, but the stub"),
        ("cards.csv", STUB, "no sheet, but the stub"),
        ("cards.ODS", PAGE, "no workbook, but a web page"),
        ("cards.csv", PAGE, "a web page"),
        ("cards.ods", "Not Found", "no workbook"),
        ("cards.xlsx", "name,points\na,1", "ends in .csv"),
        ("cards.xlsx", b"\x89PNG\0\0", "no workbook"),
        ("cards.xlsx", "", "an empty file"),
        ("cards.txt", '[\n{"name": "a", "points": 1},\n{"name": "b", "points": 2}]', "JSON"),
        ("cards.csv", "name,points\n<<<<<<< HEAD\na,1\n=======\na,2\n>>>>>>> b", "merge"),
    ],
)
def test_what_is_no_sheet_is_named(file, content, says):
    assert says in words(refused(ruleset(content, file=file), "bad-workbook"))
    ran = run("new", "mine", "--from", file)
    assert (ran.status, says in ran.err) == (1, True)


@pytest.mark.parametrize("mark", [":", "::", "~", "^", " = ", "/", " - ", " ", "    ", "¦", "\x1f"])
def test_another_separator_is_an_error_that_lists_the_known_ones(mark):
    rows = ["name points needs", "Wolf 3 red;blue", "Bear 5 green", "Hare 1 red;green"]
    found = refused(ruleset("\n".join(rows).replace(" ", mark)), "card-list-row")
    assert "commas, semicolons, tabs or |" in words(found)
    assert "commas, semicolons" in run("new", "mine", "--from", "cards.csv").err


def test_another_separator_is_noticed_without_a_header():
    fields, columns = "name: text, rule: {type: text, default: a}", "columns: [name, rule]"
    assert (
        '":"' in refused(ruleset("Wolf:bite\nBear:hug", fields, columns), "card-list-row").message
    )


@pytest.mark.parametrize(
    "names",
    [
        ["Hearts 2", "Hearts 3", "Spades 2"],
        ["Red-backed shrike", "Long-eared owl"],
        ["Act: the storm", "Act: the calm"],
        ["Who are you?", "Why is that?"],
        ["#1", "#2", "#3"],
    ],
)
@pytest.mark.parametrize("header", [[], ["Card name"]])
def test_a_list_of_one_column_may_hold_such_marks(header, names):
    write(Path(), "cards.csv", "\n".join([*header, *names]))
    assert drafted() == [(1, name) for name in names]
    assert deck(ruleset(None, "name: text", "columns: [name]"))[-len(names) :] == drafted()
