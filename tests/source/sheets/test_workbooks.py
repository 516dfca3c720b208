"""Workbooks give the cards that a designer sees in them. LibreOffice saved both `river` files."""

import io
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from source.sheets.decks import assuming, deck, drafted, keys_in, only, refused, reported, ruleset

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


def copied(name):
    Path(name).write_bytes((Path(__file__).parent / name).read_bytes())
    return name


@pytest.fixture(params=["river.xlsx", "river.ods"])
def book(request):
    return copied(request.param)


@pytest.fixture(params=["shown.xlsx", "shown.ods"])
def marked(request):
    """XlsxWriter wrote the first, and LibreOffice saved it as the second and as shown.csv.

    Both have comments, a text box, and a style and a comment in far cells.
    """
    return copied(request.param)


def rewrite(book, change, parts=("content.xml", "xl/worksheets/sheet2.xml")):
    stream = io.BytesIO()
    with zipfile.ZipFile(book) as old, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name).decode()) if name in parts else old.read(name))
    Path(book).write_bytes(stream.getvalue())


def test_the_visible_sheet_that_fits_is_read_with_formulas_lines_and_merged_cells(book):
    assert deck(ruleset(None, FIELDS, KEYS, file=book)) == CARDS


def test_a_sheet_can_be_chosen(book):
    assert deck(ruleset(None, keys=KEYS, how="sheet: old", file=book)) == [(1, "Mink", 1)]
    missing = only(ruleset(None, how="sheet: Rivers", file=book), "bad-workbook")
    assert missing.hints == ('did you mean "River"?',)


def test_sheets_that_fit_equally_are_named(book):
    fields = "title: {type: text, heading: Role}"
    found = refused(ruleset(None, fields, file=book))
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
    assert "chardet" not in with_text


def test_a_number_in_a_column_of_text_is_as_its_cell_shows_it(marked):
    fields = "name: text, value: text"
    shown = deck(ruleset(None, fields, file=marked))
    assert shown == deck(ruleset(None, fields, file=copied("shown.csv")))
    assert {"50%", "+3", "007", "$1,200.50", "1 1/2"} < {value for *_, value in shown}


def test_a_number_is_rounded_as_it_is_shown_unless_the_scale_asks_for_more(marked):
    def values(scale, names):
        skip = ", ".join(f"c{number}" for number in range(1, 26) if number not in names)
        fields = f"name: text, value: {{type: number, scale: {scale}}}"
        return [card[2] for card in deck(ruleset(None, fields, how=f"skip: [{skip}]", file=marked))]

    assert values(1, [4, 7, 8, 11, 12, 15]) == [3, 7, 3, 1200, 3, -3]
    assert values(100, [1, 3, 9, 12, 17]) == [50, 33, 120050, 260, 25]


def test_percentages_are_alike_from_a_workbook_and_a_text():
    Path("cards.csv").write_text("Name,Chance,Bonus\nOtter,50%,100%\nVole,20%,200%\nHeron,90%,100%")
    cards = [(1, "Otter", 50, 100), (1, "Vole", 20, 200), (1, "Heron", 90, 100)]
    for file in ("cards.csv", copied("percentages.xlsx")):
        assert drafted(file) == cards
        found = refused(ruleset(None, "name: text, bonus: number", file=file), "bad-cell")
        assert "scale: 100" in found.hints[0]


def test_struck_out_rows_are_an_error_and_hidden_ones_are_named(marked):
    def path(how):
        return ruleset(None, "title: text, cost: number", how=how, file=marked)

    struck = refused(path("hidden_rows: true"))
    assert '"Vole"' in struck.message
    cards, [hidden] = assuming(path("struck_rows: false"))
    assert cards == [(1, "Otter", 1), (1, "Mink", 3), (1, "Newt", 4)]
    assert ('"Mink"' in hidden.message, keys_in(hidden.hints[1])[-5:]) == (True, "false")
    names = [card[1] for card in deck(path("struck_rows: true, hidden_rows: false"))]
    assert names == ["Otter", "Vole", "Newt"]


@pytest.mark.parametrize(
    ("field", "cell", "says"),
    [("text: text", "C5", "struck out"), ("size: {type: text, heading: Born}", "D2", "a date")],
)
def test_a_text_that_may_not_be_what_was_meant_is_an_error(marked, field, cell, says):
    fields, how = f"title: text, {field}", "hidden_rows: true, struck_rows: "
    found = refused(ruleset(None, fields, "label: $title", f"{how}false", file=marked))
    assert (found.to_dict()["cell"], says in found.message) == (cell, True)
    meant = ruleset(None, fields, "label: $title", f"{how}true, dates: true", file=marked)
    assert len(deck(meant)) == 4


def test_dates_are_meant_in_a_field_that_is_called_so(marked):
    how = "hidden_rows: true, struck_rows: false"
    path = ruleset(None, "title: text, born: text", how=how, file=marked)
    assert deck(path)[0] == (1, "Otter", "2024-01-01")


def test_a_sheet_with_fewer_of_the_columns_is_named(marked):
    value = "value: {type: text, default: a}, title: {type: text, heading: Name}"
    fields = f"{value}, cost: {{type: number, default: 0}}, born: {{type: text, default: a}}"
    path = ruleset(
        None, fields, "label: $title", "struck_rows: true, hidden_rows: true", file=marked
    )
    assert any('more of the columns than "Shown"' in one.message for one in reported(path))


SHAPE = "<draw:custom-shape><text:p>TODO nerf</text:p></draw:custom-shape>"


@pytest.mark.parametrize(
    "drawing",
    [
        SHAPE,
        f"<draw:g><draw:g>{SHAPE}</draw:g><draw:g/>{SHAPE}</draw:g>",
        "<office:annotation><dc:creator>Al</dc:creator><text:p>Why?</text:p></office:annotation>",
        '<draw:frame><table:table table:name="S"><table:table-row><table:table-cell>'
        "<text:p>a</text:p></table:table-cell></table:table-row></table:table></draw:frame>",
    ],
)
def test_the_words_of_a_drawing_are_no_part_of_its_cell(drawing):
    rewrite(copied("shape-in-cell.ods"), lambda xml: xml.replace(SHAPE, drawing))
    assert deck(ruleset(None, "name: text", file="shape-in-cell.ods")) == [(1, "Otter")]


def with_ods_rows(rows):
    end = "</table:table>"
    rewrite(copied("shape-in-cell.ods"), lambda xml: xml.replace(end, rows + end))
    return "shape-in-cell.ods"


@pytest.mark.parametrize(
    "cell",
    [
        '<table:table-cell table:style-name="ce1"/>',
        '<table:table-cell office:value-type="string"><text:p> </text:p></table:table-cell>',
        f"<table:table-cell>{SHAPE}</table:table-cell>",
    ],
)
def test_a_far_cell_that_is_empty_does_not_count_in_ods(cell):
    gap = '<table:table-cell table:number-columns-repeated="1000"/>'
    rows = f'<table:table-row table:number-rows-repeated="1048000">{gap}</table:table-row>'
    file = with_ods_rows(f"{rows}<table:table-row>{gap}{cell}</table:table-row>")
    assert deck(ruleset(None, "name: text", file=file)) == [(1, "Otter")]


@pytest.mark.parametrize(
    "rest", ['t="n"></c>', 't="s"/>', 't="str"><v></v></c>', 't="inlineStr"><is><t> </t></is></c>']
)
def test_a_far_cell_that_is_empty_does_not_count_in_xlsx(rest):
    file, old = copied("one-far-cell.xlsx"), 'r="C1048576" s="1" t="n"></c>'
    new = f'r="XFD1048576" s="1" {rest}'
    rewrite(file, lambda xml: xml.replace(old, new), ["xl/worksheets/sheet1.xml"])
    assert drafted(file) == [(1, "Otter", 2)]


def test_the_placeholder_of_a_formula_is_no_value_until_a_program_has_worked_it_out():
    file = copied("formula-without-value.xlsx")
    path = ruleset(None, "name: text, cost: number", file=file)
    assert "no stored value" in refused(path, "bad-cell").message
    rewrite(file, lambda xml: xml.replace(' fullCalcOnLoad="1"', ""), ["xl/workbook.xml"])
    assert deck(path) == [(1, "Otter", 0)]


@pytest.mark.parametrize("text", ["", "<text:p>0</text:p>"])
def test_the_placeholder_of_a_formula_is_no_value_in_ods(text):
    keys = 'table:formula="of:=1+2" office:value-type="float" office:value="0"'
    row = f"<table:table-row><table:table-cell {keys}>{text}</table:table-cell></table:table-row>"
    path = ruleset(None, "name: text", file=with_ods_rows(row))
    assert "no stored value" in refused(path, "bad-cell").message
