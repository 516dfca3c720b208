"""The language server knows the names within `after`, `can` and `repeated`."""

import re
from pathlib import Path

import pytest

from small_game import changed

GAME = changed(
    "      is_red: {that: card.suit == red, reason: It must be red}\n",
    "      anew:\n        after: can(lay) and repeated(pile, points) < card.value\n",
)


def at(editor, words):
    Path("game.yaml").write_text(GAME)
    return editor.type("game.yaml", GAME.replace(words.replace("‸", ""), words))


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("c‸an(", "`can(action)`"),
        ("can(l‸ay)", "action lay"),
        ("repeated(pi‸le", "zone pile"),
        (", poi‸nts)", "points"),
        ("aft‸er:", "once the action's steps have run"),
    ],
)
def test_hover(editor, words, says):
    assert says in at(editor, words).hover()


@pytest.mark.parametrize(("words", "old"), [("can(l‸ay)", "lay"), (", poi‸nts)", "points")])
def test_rename(editor, words, old):
    wanted = re.sub(rf"\b{old}\b(?!: me)", "novel", GAME)
    assert at(editor, words).rename("novel") == {"game.yaml": wanted}


@pytest.mark.parametrize(
    ("typed", "some", "never"),
    [("can(‸", {"lay", "score"}, {"deck"}), ("repeated(pile, ‸", {"bank", "points"}, {"lay"})],
)
def test_completion(editor, typed, some, never):
    text = GAME.replace("can(lay) and repeated(pile, points) < card.value", typed)
    labels = set(editor.type("game.yaml", text).labels())
    assert some <= labels and not never & labels
