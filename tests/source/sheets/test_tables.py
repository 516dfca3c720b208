"""A table from a sheet is like one that is written out."""

import pickle
from pathlib import Path

import pytest

from source.helpers import findings, game, only_finding, words, write
from tablerules.source.data import to_data
from tablerules.source.ruleset_source import read_resolved, read_ruleset
from tablerules.source.yaml.writer import to_yaml

pytestmark = pytest.mark.usefixtures("folder")

COLUMNS = "cost: number, points: {type: number formula, default: 0}, effect: steps"
ROLES = (
    "Role,Cost,Points,Effect,Weight\nbaker,2,count(players),say one; may: rest,7\nOld King,3,,,8"
)
BAKER = {"cost": "2", "points": "count(players)", "effect": ["say one", {"may": "rest"}]}


def table(sheet, columns=COLUMNS, keys="", source="roles.csv"):
    write(Path(), "roles.csv", sheet)
    text = f"tables: {{role: {{from: {source}, columns: {{{columns}}}, {keys}}}}}"
    return write(Path(), "game.yaml", game(f"{text}\nactions: {{rest: {{do: []}}}}"))


def rows(path):
    source = read_ruleset(path)
    assert source.diagnostics == [], "\n".join(map(str, source.diagnostics))
    alone = read_resolved(to_yaml(source, examples=False), "saved.yaml")
    assert to_data(alone.tree) == to_data(pickle.loads(pickle.dumps(source)).tree)
    return to_data(source.tree["tables"]["role"]["rows"])


def variant(change):
    table(ROLES)
    return rows(write(Path(), "variant.yaml", f"extends: game.yaml\n{change}"))


def test_rows_have_their_formulas_and_steps():
    assert rows(table(ROLES)) == {"baker": BAKER, "Old King": {"cost": "3"}}


@pytest.mark.parametrize(
    ("cell", "steps"),
    [
        ("draw(2)", "draw(2)"),
        ("a\nb;c;", ["a", "b", "c"]),
        ("x = 'a;b'; say it's; y", ["x = 'a;b'", "say it's", "y"]),
        ("if: a; then: b; else: c; d", [{"if": "a", "then": "b", "else": "c"}, "d"]),
        ("repeat: 2\ndo:\n  - a\n  - b\nc", [{"repeat": "2", "do": ["a", "b"]}, "c"]),
        ("- a\n- choose: [b, c]", ["a", {"choose": ["b", "c"]}]),
    ],
)
def test_the_forms_of_steps_in_a_cell(cell, steps):
    assert rows(table(f'Name,Effect\na,"{cell}"', "effect: steps")) == {"a": {"effect": steps}}


@pytest.mark.parametrize(
    ("marked", "says"),
    [
        ("Role,Cost,Effect\na,1,say one; §chose: rest", 'did you mean "choose"?'),
        ("Role,Cost,Effect\na,1,say one; §if: x", '"then"'),
        ("Role,Cost\na,1\n§a,2", "another row"),
        ("Role,Cost,Effect\na,1,\n§,2,say one", "no name"),
        ("§Role,Effect\na,say one\nb,say two", 'no column for "cost"'),
    ],
)
def test_a_mistake_is_one_finding_at_its_cell(marked, says):
    found = only_finding(table(marked.replace("§", "")))
    assert (found.file, found.span.start) == ("roles.csv", marked.index("§")), str(found)
    assert says in words(found)


@pytest.mark.parametrize(
    ("sheet", "source", "names"),
    [
        ("Cost,Name\n1,a", "roles.csv", ["a"]),
        ("Who,Cost\na,1", "roles.csv", ["a"]),
        ("Cost,Art\n1,x\n1,y", "roles.csv", ["1", "2"]),
        ("Name,Cost,Kind\na,1,x\nb,1,x\nc,2,y", "{file: roles.csv, names: Kind}", ["x", "y"]),
    ],
)
def test_where_the_rows_get_their_names(sheet, source, names):
    assert list(rows(table(sheet, "cost: number", source=source))) == names


def test_a_heading_and_a_total_are_no_rows():
    source = read_ruleset(table("Role,Cost\n-- Town --,\nbaker,2\ncook,3\nTotal,5"))
    assert [one.code for one in source.diagnostics] == ["assumed", "assumed"]
    assert list(to_data(source.tree["tables"]["role"]["rows"])) == ["baker", "cook"]


def test_a_map_is_gathered_from_its_columns():
    write(Path(), "roles.csv", "Name,Red cost,blue\na,1,2")
    column = "{type: number per suit, heading: {red: Red cost}}"
    role = f"{{from: roles.csv, columns: {{cost: {column}}}}}"
    text = f"enums: {{suit: [red, blue]}}\ntables: {{role: {role}}}"
    assert rows(write(Path(), "game.yaml", game(text))) == {
        "a": {"cost": {"red": "1", "blue": "2"}}
    }


def test_written_rows_add_to_those_of_the_sheet():
    found = rows(table(ROLES, keys="rows: {cook: {cost: 1}, Old King: {effect: say hail}}"))
    assert list(found) == ["baker", "Old King", "cook"]
    assert found["Old King"] == {"cost": "3", "effect": "say hail"}


def test_a_variant_changes_rows_and_reads_a_further_column():
    change = "{columns: {add weight: number}, rows: {baker: {cost: 9}, Old King: remove}}"
    assert variant(f"tables: {{role: {change}}}") == {"baker": BAKER | {"cost": "9", "weight": "7"}}


def test_a_variant_adds_or_replaces_sheets():
    write(Path(), "more.csv", "Role,Cost\ncook,1")
    assert list(variant("tables: {role: {add from: more.csv}}")) == ["baker", "Old King", "cook"]
    assert list(variant("tables: {role: {from: more.csv}}")) == ["cook"]


def test_a_removed_action_leaves_the_sheet_s_steps():
    assert variant("actions: {rest: remove}")["baker"]["effect"] == ["say one"]


def test_a_table_needs_rows_or_a_sheet():
    [found] = findings(game("tables: {role: {columns: {cost: number}}}"))
    assert '"rows" or "from"' in found.message
