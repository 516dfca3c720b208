"""Workbooks give the cards that a designer sees in them. LibreOffice saved both `river` files."""

import io
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from source.sheets.decks import deck, only, reported, ruleset

pytestmark = pytest.mark.usefixtures("folder")

FIELDS = (
    "name: text, suit: text, points: number, weight: {type: number, scale: 1000}, "
    "rare: boolean, text: text"
)
KEYS = "copies: qty\n    label: $name"
CARDS = [
    (3, "Otter", "red", 2, 1125, True, "Swim. Then rest."),
    (2, "Mücke", "red", 4, 300, False, ""),
    (1, "Vole", "blue", -1, 2000, False, "Dig a hole."),
]


@pytest.fixture(params=["river.xlsx", "river.ods"])
def book(request):
    Path(request.param).write_bytes((Path(__file__).parent / request.param).read_bytes())
    return request.param


def rewrite(book, change):
    stream = io.BytesIO()
    with zipfile.ZipFile(book) as old, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            has_cells = name in ("content.xml", "xl/worksheets/sheet2.xml")
            new.writestr(name, change(old.read(name).decode()) if has_cells else old.read(name))
    Path(book).write_bytes(stream.getvalue())


def test_the_visible_sheet_that_fits_is_read_with_formulas_lines_and_merged_cells(book):
    assert deck(ruleset(None, FIELDS, KEYS, file=book)) == CARDS


def test_a_sheet_can_be_chosen(book):
    assert deck(ruleset(None, keys=KEYS, how="sheet: old", file=book)) == [(1, "Mink", 1)]
    missing = only(ruleset(None, how="sheet: Rivers", file=book), "bad-workbook")
    assert missing.hints == ('did you mean "River"?',)


def test_sheets_that_fit_equally_are_named(book):
    fields = "title: {type: text, heading: Role}"
    found = only(ruleset(None, fields, file=book), "doubtful-sheet")
    assert '"Mishaps" and "Roles" all fit' in found.message


@pytest.mark.parametrize(
    ("field", "cell", "says"),
    [("date", "B3", "into a date"), ("error", "C3", "gave #DIV/0!"), ("word", "D2", '"two"')],
)
def test_a_message_names_the_sheet_the_cell_and_the_cause(book, field, cell, says):
    [found] = reported(ruleset(None, f"title: text, {field}: number", file=book))
    assert str(found).startswith(f"{book}:Mishaps!{cell}: error")
    assert says in found.message
    assert found.to_dict().items() >= {"file": book, "sheet": "Mishaps", "cell": cell}.items()


def test_a_mistake_in_an_effect_is_placed_within_its_cell(book):
    table = f"tables: {{role: {{from: {book}, columns: {{cost: number, effect: steps}}}}}}"
    [found] = reported(ruleset("name,points\na,1", more=table))
    assert str(found.span) == f"{book}:Roles!C3"
    assert found.span.text in ("shufle", "deck")


def test_a_formula_with_no_stored_value_is_named(book):
    stored = r'(?<=1\+1</f>)<v>2</v>|(?<=1\+1")[^>]*><text:p>2</text:p'
    rewrite(book, lambda xml: re.sub(stored, "" if book.endswith("x") else "><a/", xml))
    found = only(ruleset(None, FIELDS, KEYS, file=book), "bad-cell")
    assert (str(found.span), "no stored value" in found.message) == (f"{book}:River!D4", True)


@pytest.mark.parametrize(
    ("change", "code", "says"),
    [
        (lambda xml: xml + " " * 50_000_000, "input-too-large", "50,000,000 bytes"),
        (
            lambda xml: xml.replace('r="J4"', 'r="XFD1048576"').replace(
                "<table:table-row ", '<table:table-row table:number-rows-repeated="3000000" ', 1
            ),
            "input-too-large",
            "2,000,000 cells",
        ),
        (lambda xml: xml[:-20], "bad-workbook", "damaged"),
        (lambda xml: xml.replace("?>", "?><!DOCTYPE a []>", 1), "bad-workbook", "damaged"),
    ],
)
def test_a_workbook_that_is_too_large_or_damaged_is_refused(book, change, code, says):
    rewrite(book, change)
    assert says in only(ruleset(None, keys=KEYS, file=book), code).message


def test_a_ruleset_imports_only_what_its_sheets_need():
    code = "import sys, tablerules\nfor x in sys.argv[1:]: tablerules.load(x); print(*sys.modules)"
    command = [sys.executable, "-c", code, "pig", ruleset("name,points\na,1")]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    without_sheet, with_text = ran.stdout.splitlines()
    assert "sheets.header" not in without_sheet
    assert "sheets.header" in with_text
    assert "calamine" not in with_text
