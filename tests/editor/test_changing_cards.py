"""The language server knows the names within `live`, `until`, `create` and `is a`."""

import re
from pathlib import Path

import pytest

GAME = """\
format: 1
name: Pups
players: 2
cards:
  card:
    fields: {name: text, might: number}
    list: [{name: Old Oak, might: 1}, {name: Pup, might: 2, copies: 0}]
    label: $name
    live:
      might: {in: field, is: might + this.boost}
zones:
  field: {holds: card, seen_by: everyone}
variables:
  boost: {per: card, start: 0, until: [dusk, leaves field]}
play:
  - create Pup in field as young
  - young.boost += 1
  - announce dusk
scoring:
  total: sum(c.might for c in field where c is a Pup)
"""


def at(editor, words):
    Path("game.yaml").write_text(GAME)
    return editor.type("game.yaml", GAME.replace(words.replace("‸", ""), words))


@pytest.mark.parametrize(
    ("words", "old"),
    [
        ("c.mi‸ght", "might"),
        ("leaves fi‸eld", "field"),
        ("announce du‸sk", "dusk"),
        ("this.bo‸ost", "boost"),
        ("as yo‸ung", "young"),
    ],
)
def test_rename(editor, words, old):
    assert at(editor, words).rename("novel") == {"game.yaml": re.sub(rf"\b{old}\b", "novel", GAME)}


@pytest.mark.parametrize(
    ("written", "typed", "some"),
    [
        ("create Pup in", "create ‸ in", {"Pup", "Old_Oak"}),
        ("c is a Pup", "c is a ‸", {"Pup", "Old_Oak"}),
        ("c is a Pup", "c ‸", {"is a", "is not a"}),
        ("announce dusk", "‸", {"create", "destroy"}),
        ("[dusk, ", "[dusk‸, ", {"turn_ended", "own turn_started", "leaves field", "dusk"}),
        ("{in: field", "{in: ‸", {"field"}),
    ],
)
def test_completion(editor, written, typed, some):
    Path("game.yaml").write_text(GAME)
    assert some <= set(editor.type("game.yaml", GAME.replace(written, typed)).labels())
