"""A card list gives the same rows however a spreadsheet saved it."""

import pytest

from source.helpers import findings, game, only_finding, words, write
from tablerules.diagnostics import limits
from tablerules.source.data import to_data
from tablerules.source.ruleset_source import read_ruleset

RULES = """
enums: {suit: [Red, blue]}
cards:
  card:
    fields: {name: text, base_cost: number, marks: number per suit}
    from: cards.csv
"""
CLEAN = "name,base_cost\nMücke,2\nFrog,\n"
ROWS = [{"name": "Mücke", "base_cost": "2"}, {"name": "Frog", "base_cost": ""}]


@pytest.fixture
def with_list(tmp_path):
    def path(content, more=""):
        write(tmp_path, "cards.csv", content)
        return write(tmp_path, "game.yaml", game(RULES + more))

    return path


def rows(path):
    source = read_ruleset(path)
    assert source.diagnostics == []
    assert "from" not in source.tree["cards"]["card"]
    return source.tree["cards"]["card"]["list"]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        *(CLEAN.replace(",", separator) for separator in ";\t|"),
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("ü", "u\u0308"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "My cards, by name\n\n" + CLEAN,
        "Name,\n,\n" + CLEAN,
        '"Forest" cards\n' + CLEAN,
        "name,base_cost\n\nMücke,2\n , \nFrog,\n\n\n",
        ' Name , BASE COST\u00a0\n "Mücke" , 2 \nFrog',
        "#,name,Notes,base_cost,# artist\n1,Mücke,too cheap?,2,me\n2,Frog,,,",
        "@name,Art,Base-Cost:,Font size\nMücke,m.png,2,9\nFrog,f.png,,9",
        "Name*;baseCost;\nMücke;2;scratch\nFrog;;",
        "name,base_cost,Base cost?\nMücke,2,3\nFrog,,4",
        "name,base_cost\nMücke,2\nName,Base_cost\nFrog,",
        ",name,base_cost,,\n,Mücke,2,,\n,Frog,,,\n",
    ],
)
def test_a_saved_form_gives_the_clean_rows(with_list, content):
    assert to_data(rows(with_list(content))) == ROWS


def test_quoted_cells_are_read_and_located(with_list):
    (row,) = rows(with_list('name;base_cost\n"a;""b""\nc";2,0\n')).each()
    assert to_data(row) == {"name": 'a;"b"\nc', "base_cost": "2,0"}
    assert str(row["name"].locate(6, 7)).endswith("cards.csv:3:1")
    assert str(row["base_cost"].span).endswith("cards.csv:3:4")


def test_a_map_is_filled_by_a_column_for_each_key(with_list):
    listed = rows(with_list("ID,red,Blue,Copies\na,1,2,3"))
    assert to_data(listed) == [{"id": "a", "Red": "1", "blue": "2", "copies": "3"}]


def test_rows_of_files_come_before_listed_ones(with_list, tmp_path):
    with_list(CLEAN, "    list: [{name: Toad}]")
    write(tmp_path, "mine/cards.csv", "name\nNewt")
    variant = write(
        tmp_path, "mine/more.yaml", "extends: ../game.yaml\ncards: {card: {add from: cards.csv}}"
    )
    top = write(tmp_path, "top.yaml", f"extends: mine/{variant.name}")
    assert [row["name"] for row in to_data(rows(top))] == ["Mücke", "Frog", "Newt", "Toad"]


@pytest.mark.parametrize(
    ("marked", "code", "says"),
    [
        ("name,§base cots\na,1", "card-list-header", 'did you mean "base_cost"?'),
        ("§name,base_cost\n", "card-list-row", "no cards"),
        ("name,§Name\na,b", "card-list-header", "two columns"),
        ("§Frog,2\nToad,3", "card-list-header", "no header"),
        ("§", "card-list-header", "no header"),
        ("name,base_cost\nFrog,2,§0", "card-list-row", "no heading"),
        ('name,base_cost\n§"Frog,2\nToad,3', "card-list-row", "not closed"),
        ("§Frog,2\nname,base_cost\nToad,3", "card-list-row", "looks like a card"),
        ("name,base_cost\nFrog,1\n§base_cost,name\n2,Toad", "card-list-row", "repeats the header"),
        ("§%PDF-1.4", "bad-encoding", "PDF"),
    ],
)
def test_a_mistake_is_one_finding_in_the_list(with_list, marked, code, says):
    found = only_finding(with_list(marked.replace("§", "")))
    assert (found.code, found.span.start) == (code, marked.index("§")), str(found)
    assert found.file.endswith("cards.csv")
    assert says in words(found)


def test_the_number_of_rows_is_bounded(with_list):
    assert findings(with_list("name\n" + "a\n" * limits.CARDS)) == []
    assert only_finding(with_list("name\n" + "a\n" * (limits.CARDS + 1))).code == "input-too-large"
