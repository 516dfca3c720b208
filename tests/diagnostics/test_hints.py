import json
import pickle
from pathlib import Path

import pytest

from language.cases import with_prelude
from tablerules import RulesetError
from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.catalogue import UNKNOWN_NAME
from tablerules.diagnostics.hints import Hint, ReplaceText, Respell, suggest
from tablerules.diagnostics.span import whole
from tablerules.editor.quick_fixes import fixes
from tablerules.source.files import Files
from tablerules.source.ruleset_source import read_ruleset


def unknown(hint):
    return UNKNOWN_NAME.at(whole("game.yaml", "drwa(2)"), "no such name", hint)


def test_a_hint_is_a_text_that_keeps_its_edits_through_pickling():
    found = pickle.loads(pickle.dumps(unknown(suggest("drwa", ["draw"]))))
    assert found.hints == ('did you mean "draw"?',)
    assert json.loads(json.dumps(found.to_dict()))["hints"] == ['did you mean "draw"?']
    assert [(fix.span.text, fix.text) for fix in fixes(found)] == [("drwa", "draw")]


def test_a_fix_comes_from_the_edit_and_not_from_the_wording():
    assert [fix.text for fix in fixes(unknown(Hint("try this", Respell("drwa", "draw"))))] == [
        "draw"
    ]
    assert not list(fixes(unknown('did you mean "draw"?')))


def test_edits_of_two_kinds_differ():
    assert Respell("a", "b") != ReplaceText("a", "b")


def test_a_word_that_is_not_there_is_not_respelt():
    assert not list(fixes(unknown(suggest("shufle", ["shuffle"]))))


def errors(text):
    try:
        Compiled(read_ruleset("game.yaml", Files({Path("game.yaml").resolve(): text.encode()})))
    except RulesetError as error:
        return error.diagnostics
    return []


ACTION = "actions: {go: {with: {c: deck}}}\n"
ODD_VALUES = "enums: {suit: [clubs, i-ah], rank: [2]}\n"


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        ("play: say $(@)", "seat(1).hand.size()", "count(seat(1).hand)"),
        ("play: say $(1 + @)", "deck.length", "count(deck)"),
        ("play: say $(1 @ 2)", "=<", "<="),
        ("play: say $(top(deck).suit == @)", "“hearts”", '"hearts"'),
        (ODD_VALUES + "play: say $(top(deck).suit == @)", "iah", "'i-ah'"),
        (ODD_VALUES + "play: say $(top(deck).suit == @)", "'iah'", "'i-ah'"),
        (ACTION + "play: {turns: clockwise, do: @}", "go", "{choose: go}"),
        (ACTION + "play:\n  turns: clockwise\n  do:\n    - @", "go", "choose: go"),
        (
            ACTION + "play: {may: go, who: seat(1)}\nstrategies: {s: {prefer: go @}}",
            "Clubbs_J",
            "clubs J",
        ),
        ("functions: {@: 1}", '"add f(a, b)"', '"f(a, b)"'),
        ("extends: hearts\nvariables: {@: {start: 0}}", "replace debt", "add debt"),
    ],
)
def test_a_fix_leaves_a_ruleset_that_loads(text, wrong, right):
    text = text if text.startswith("extends") else with_prelude(text)
    written = text.replace("@", wrong)
    offered = (fix for found in errors(written) for fix in fixes(found))
    mended = [written[: fix.span.start] + fix.text + written[fix.span.end :] for fix in offered]
    assert text.replace("@", right) in mended
    assert errors(text.replace("@", right)) == []
