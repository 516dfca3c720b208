import json
import pickle

from tablerules.diagnostics.catalogue import UNKNOWN_NAME
from tablerules.diagnostics.hints import Hint, Respell, suggest
from tablerules.diagnostics.span import whole
from tablerules.editor.quick_fixes import fixes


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
