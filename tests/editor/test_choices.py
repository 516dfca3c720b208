"""The language server within choices that may be left out, or that mix sorts."""

import re

import pytest

AIMING = """\
format: 1
name: Aiming
players: 2
cards: {beast: {one_per: {size: 1..3}}}
zones: {field: {holds: beast, seen_by: everyone}}
variables:
  life: {per: player, start: 5}
  wounds: {per: beast, start: 0}
  last: {type: player or beast or none}
play: {turns: clockwise, until: last != none, do: {choose: aim}}
procedures:
  hit(whom):
    - if: whom is a beast
      then: whom.wounds += whom.size
      else: whom.life -= 1
actions:
  aim:
    with:
      target:
        from: field + players
        if: any(field)
    do: [hit(target), hit(me), last = target, target.life += 0, say $target.size]
scoring: {left: me.life}
"""


def at(editor, old, new):
    return editor.type("game.yaml", AIMING.replace(old, new, 1))


@pytest.mark.parametrize(
    ("old", "new", "some"),
    [
        ("target.life", "target.‸", {"life", "wounds", "size"}),
        ("from: field + players", "from: ‸", {"any of", "field", "players"}),
        ("if: any(field)", "‸", {"if"}),
        ("or beast or none", "or ‸", {"beast", "none"}),
        ("is a beast", "is a ‸", {"beast", "player"}),
    ],
)
def test_completion(editor, old, new, some):
    assert some <= set(at(editor, old, new).labels())


@pytest.mark.parametrize(
    "words", ["target.li‸fe", "$target.si‸ze", "is a be‸ast", "if: wh‸om", "t(tar‸get"]
)
def test_rename(editor, words):
    old = re.search(r"\w+‸\w+", words)[0].replace("‸", "")
    changed = at(editor, words.replace("‸", ""), words).rename("other")
    assert changed["game.yaml"] == re.sub(rf"\b{old}\b", "other", AIMING)


def test_hover_tells_the_sorts(editor):
    assert "beast or player or none" in at(editor, "hit(target)", "hit(tar‸get)").hover()
