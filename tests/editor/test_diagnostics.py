import json
from pathlib import Path

import pytest

from commands import run
from editor.client import Editor
from small_game import GAME, changed

SHEET = changed(
    "  coin: {copies: 2, label: coin}", "  coin: {from: coins.csv, fields: {n: number}}"
)


def test_unsaved_text_is_checked_and_a_mended_mistake_goes(editor):
    Path("game.yaml").write_text(GAME)
    [found] = editor.type("game.yaml", changed("shuffle deck", "shuffle dekc")).diagnostics()
    assert (found.code, editor.marked(found.range)) == ("unknown-name", "dekc")
    assert found.message.endswith('\ndid you mean "deck"?')
    assert editor.type("game.yaml", GAME).diagnostics() == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_ranges_are_exact_however_the_text_is_spelt(folder, encoding):
    editor = Editor(folder.resolve(), encoding)
    step = "say é e\u0301 🂡 👩‍👧 $(de\u0301kc) 🂡"
    text = "\ufeff# a\u2028# b\n" + changed("shuffle deck", step).replace("\n", "\r\n")
    [found] = editor.type("game.yaml", text).diagnostics()
    assert editor.marked(found.range) == "de\u0301kc"
    assert editor.leave() == (0, "")


def test_after_a_pause_it_has_found_what_validate_finds_without_playing(editor):
    text = changed("default: 3", "default: 5") + "examples: {it: {move: []}}\n"
    Path("game.yaml").write_text(text)
    report = run("validate", "game.yaml", "--playouts", 0, "--format", "json").out
    wanted = [(one["line"], one["code"]) for one in json.loads(report)["diagnostics"]]
    assert [code for _, code in wanted] == ["empty", "unknown-key"]
    editor.type("game.yaml", text).diagnostics()
    editor.until(lambda: editor.shown[editor.path][1:])
    assert [(one.range.start.line + 1, one.code) for one in editor.shown[editor.path]] == wanted


def test_a_variant_follows_its_parents_unsaved_text(editor):
    Path("game.yaml").write_text(GAME)
    variant = "extends: game.yaml\nactions: {lay: {after: shuffle bank}}\n"
    assert editor.type("mine.yaml", variant).diagnostics() == []
    mine = editor.path
    editor.type("game.yaml", GAME.replace("bank", "safe"))
    editor.until(lambda: editor.shown[mine])
    assert [editor.marked(one.range, mine) for one in editor.shown[mine]] == ["bank"]
    editor.close_all()
    editor.until(lambda: not editor.shown[mine])


def test_what_a_variant_breaks_in_its_parent_shows_in_both(editor):
    Path("game.yaml").write_text(GAME)
    [found] = editor.type("mine.yaml", "extends: game.yaml\nzones: {bank: remove}\n").diagnostics()
    assert editor.marked(found.range) == "bank: remove"
    assert found.message.startswith('there is no zone called "bank"\nthis breaks the inherited')
    parent = editor.folder / "game.yaml"
    [related] = found.related_information
    assert (related.location.uri, related.location.range.start.line) == (parent.as_uri(), 21)
    assert not editor.fixes(found)
    editor.until(lambda: editor.shown.get(parent))
    assert "(with mine.yaml)" in editor.shown[parent][0].message


def test_a_sheet_is_followed_on_the_disk_and_in_the_editor(editor):
    sheet = editor.folder / "coins.csv"
    sheet.write_text("n\n1\n")
    assert editor.type("game.yaml", SHEET).diagnostics() == []
    game = editor.path
    sheet.write_text("n\n1\nmany\n")
    editor.until(lambda: editor.shown[game] and editor.shown.get(sheet))
    assert editor.marked(editor.shown[sheet][0].range, sheet) == "many"
    assert editor.marked(editor.shown[game][0].range) == "coins.csv"
    assert editor.type("coins.csv", "n\n1\n2\n").diagnostics() == []


def test_a_file_of_examples_is_checked_through_its_ruleset(editor):
    Path("game.yaml").write_text(f"{GAME}examples: tests.yaml\n")
    Path("tests.yaml").write_text("")
    editor.type("tests.yaml", "it:\n  movs: []\n")
    editor.until(lambda: editor.shown.get(editor.path))
    assert editor.marked(editor.shown[editor.path][0].range) == "movs"


@pytest.mark.parametrize(
    "text",
    [
        "name: CI\non: push\njobs: {test: {steps: []}}\n",
        "extends: default\nrules: {line-length: disable}\n",
        "extends: other.yaml\nname: Mine\n",
        "name: Team\nplayers: [Ann, Bob]\n",
        "variables: {a: 1}\nfunctions: {b: {handler: c}}\n",
        "- a list\n",
        "",
    ],
)
def test_other_yaml_files_are_left_alone(editor, text):
    Path("other.yaml").write_text("name: Settings\noptions: {}\n")
    assert editor.type("settings.yaml", text).completions() is None
    assert (editor.hover(), editor.outline()) == (None, None)
    editor.type("game.yaml", GAME).diagnostics()
    assert editor.folder / "settings.yaml" not in editor.shown


def test_a_variant_with_a_slip_in_its_parents_name_is_checked(editor):
    Path("game.yaml").write_text(GAME)
    [found] = editor.type("mine.yaml", "extends: gmae.yaml\nzones: {}\n").diagnostics()
    [fix] = editor.fixes(found)
    assert editor.applied(fix.edit) == {"mine.yaml": "extends: game.yaml\nzones: {}\n"}


def test_a_file_becomes_a_ruleset_as_it_is_typed(editor):
    assert editor.type("new.yaml", "name: Mine\n").completions() is None
    assert (
        editor.type("new.yaml", "name: Mine\nplayers: 2\n").diagnostics()[0].code == "missing-key"
    )
    assert editor.type("new.yaml", "").diagnostics()[0].message.startswith("this file is empty")


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("shuffle deck", "shuffle dekc"),
        ("seen_by: nobody", "seen_by: nobdy"),
        ("    until:", "    untl:"),
        ("move card to deck", "mvoe card to deck"),
        ("[lay, score]", "[lay, scor]"),
        ("card.suit == red", "card.siut == red"),
        ("card.suit == red", "card.suit = red"),
        ("card.suit == red", "card.suit is red"),
        ("card.suit == red", "card.suit == xyz"),
        ("points: me.points", "points: points"),
        ("deck: {holds: card", "deck: {holds:card"),
        ("  bank:", "  bank\u200b:"),
        ("    do: move card", "\u00a0   do: move card"),
    ],
)
def test_a_quick_fix_undoes_a_slip(editor, right, wrong):
    found = editor.type("game.yaml", changed(right, wrong)).diagnostics()
    results = [editor.applied(fix.edit)["game.yaml"] for one in found for fix in editor.fixes(one)]
    assert GAME in results


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("variables: {debt: {start: 0}}", "variables: {add debt: {start: 0}}"),
        ("procedures: {pay(n): shuffle deck}", "procedures: {add pay(n): shuffle deck}"),
        ("zones: {ad box: {holds: card}}", "zones: {add box: {holds: card}}"),
        ("actions: {replace lya: {}}", "actions: {replace lay: {}}"),
        ("scoring: {points: me.hand}", "scoring: {points: count(me.hand)}"),
        ("scoring: {points: len(pile)}", "scoring: {points: count(pile)}"),
        ("scoring: {points: max(1, 2)}", 'scoring: {points: "max(1, 2)"}'),
        (
            "scoring: {points: 1 if true&&true else 0}",
            "scoring: {points: 1 if true and true else 0}",
        ),
        ("text: {points} to win", "text: $points to win"),
        ("procedures: {ad pay(n): shuffle deck}", "procedures: {add pay(n): shuffle deck}"),
        ("text: Rule: none", 'text: "Rule: none"'),
    ],
)
def test_a_quick_fix_writes_what_the_hint_says(editor, wrong, right):
    Path("game.yaml").write_text(GAME)
    found = editor.type("mine.yaml", f"extends: game.yaml\n{wrong}\n").diagnostics()
    results = [editor.applied(fix.edit)["mine.yaml"] for one in found for fix in editor.fixes(one)]
    assert f"extends: game.yaml\n{right}\n" in results
