"""Hover, definition, references, rename and the outline."""

import re
from pathlib import Path

import pytest
from pygls.exceptions import JsonRpcException

from commands import run

BASE = """\
name: Orchard
players: 2
options:
  size: {default: 2, text: Each takes $size}
enums:
  fruit: [red_apple, pear, lime]
  shade: [lime, dark]
cards:
  card:
    one_per: {fruit: fruit, shade: shade}
    label: $shade $fruit
  token: {fields: {fruit: fruit}, list: [{fruit: lime}]}
zones:
  deck: {holds: card, seen_by: everyone, ordered: false, text: "The [stock](x)"}
  hand: {holds: card, seen_by: owner, per: player}
variables:
  points: {per: player, start: 0}
functions:
  having(wanted): count(c in me.hand where c.fruit == wanted)
procedures:
  gain(n): me.points += n
setup: move card to deck
play:
  - turns: clockwise
    do: {choose: take}
actions:
  take:
    with: {card: deck}
    do:
      - move card to me.hand
      - let bonus = having(lime) + having(red_apple)
      - if: card.shade == lime
        then: gain(bonus * size)
scoring: {all: me.points}
examples:
  taking:
    options: {size: 3}
    position: {zones: {deck: [lime red apple, dark pear]}}
    moves: [take lime red apple]
    expect: {seat(1).points: 3, deck: [dark pear]}
"""
VARIANT = """\
extends: base.yaml
zones:
  deck: {capacity: 9}
functions:
  having(wanted): 2 * count(c in me.hand where c.fruit == wanted)
actions:
  take:
    after: gain(bonus - count(deck))
    sentence: $me takes $card.fruit for $size.
examples:
  taking: {expect: {seat(1).points: 7}}
"""
FILES = {"base.yaml": BASE, "variant.yaml": VARIANT}


@pytest.fixture
def at(editor):
    """Puts the cursor at the `‸` of these words, in the file that has them."""
    for name, text in FILES.items():
        Path(name).write_text(text)

    def place(words):
        plain = words.replace("‸", "")
        name = next(name for name, text in FILES.items() if plain in text)
        return editor.type(name, FILES[name].replace(plain, words, 1))

    return place


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("* s‸ize", ["option size: number", "Each takes 2"]),
        ("to ‸deck", ["zone deck: zone of card", r"The \[stock\](x)"]),
        ("card.sh‸ade", ["field card.shade: shade"]),
        ("== li‸me", ["value lime: shade"]),
        ("having(li‸me)", ["value lime: fruit"]),
        ("= hav‸ing(", ["function having(wanted): number"]),
        ("move ca‸rd to me", ["choice card: card"]),
        ("let bo‸nus", ["name bonus: number"]),
        ("+= ‸n", ["parameter n: number"]),
        ("cou‸nt(c", ["count: number", "`count("]),
        ("m‸e.points +=", ["me: player"]),
        ("see‸n_by: owner", ["Who sees the cards."]),
    ],
)
def test_hover_tells_the_type_and_the_text(at, words, says):
    shown = at(words).hover()
    assert all(one in shown for one in says), shown


@pytest.mark.parametrize(
    ("words", "place"),
    [
        ("== li‸me", ("base.yaml", 7, "lime")),
        ("having(li‸me)", ("base.yaml", 6, "lime")),
        ("c.fr‸uit", ("base.yaml", 10, "fruit")),
        ("holds: ca‸rd", ("base.yaml", 9, "card")),
        ("choose: ta‸ke", ("base.yaml", 27, "take")),
        ("gain(bo‸nus -", ("base.yaml", 31, "bonus")),
        ("de‸ck: {capacity", ("base.yaml", 14, "deck")),
        ("hav‸ing(wanted): 2", ("base.yaml", 19, "having")),
        ("extends: ba‸se", ("base.yaml", 1, "")),
    ],
)
def test_definition(at, words, place):
    assert at(words).definition() == [place]


def test_references_reach_a_variant_that_is_not_open(at):
    lines = {"base.yaml": [14, 22, 28, 38, 40], "variant.yaml": [3, 8]}
    wanted = [(name, line, "deck") for name in lines for line in lines[name]]
    assert at("to de‸ck").references() == wanted
    assert at("count(de‸ck)").references() == wanted


@pytest.mark.parametrize(
    ("words", "old"),
    [
        ("count(de‸ck)", "deck"),
        ("me.poi‸nts +=", "points"),
        ("* si‸ze", "size"),
        ("= hav‸ing", "having"),
        ("== wan‸ted", "wanted"),
        ("ga‸in(n)", "gain"),
        ("let bo‸nus", "bonus"),
        ("choose: ta‸ke", "take"),
        ("apple, pe‸ar", "pear"),
    ],
)
def test_rename_changes_a_name_in_the_whole_family(at, words, old):
    changed = at(words).rename("növel")
    wanted = {name: re.sub(rf"\b{old}\b", "növel", text) for name, text in FILES.items()}
    assert FILES | changed == wanted


@pytest.mark.parametrize(
    ("words", "count"),
    [("having(li‸me)", 3), ("c.fr‸uit", 5), ("with: {ca‸rd", 4), ("having(red_a‸pple)", 4)],
)
def test_rename_spares_other_things_of_that_name(at, editor, words, count):
    changed = at(words).rename("new_one")
    assert sum(len(re.findall("new[ _]one", text)) for text in changed.values()) == count
    for name, text in changed.items():
        Path(name).write_text(text)
    assert run("test", *FILES).status == 0


@pytest.mark.parametrize(
    ("words", "name", "says"),
    [
        ("to de‸ck", "hand", "written twice.*line 15 of base.yaml"),
        ("to de‸ck", "two words", "cannot be a name"),
        ("let bo‸nus", "size", "means something else"),
    ],
)
def test_a_rename_that_would_change_the_rules_is_refused(at, words, name, says):
    with pytest.raises(JsonRpcException, match=says):
        at(words).rename(name)


QUALIFIED = """\
name: Orchard
players: 2
enums:
  fruit: {pear: Is sweet., lime: Is sour.}
  shade: [lime, dark]
cards:
  card:
    fields: {sort: fruit, shade: shade}
    list: [{sort: fruit.lime, shade: lime}]
    computed: {is_pale: shade == shade.lime, is_sour: sort == fruit.lime}
play: say $fruit.lime
scoring: {all: 0}
"""


@pytest.mark.parametrize(
    ("words", "old", "count"),
    [
        ("$fruit.li‸me", r"(?<=fruit\.)lime|lime(?=: Is)", 4),
        ("$fr‸uit.lime", "fruit", 5),
        ("== sh‸ade.lime", r"shade(?=\.|: \[|})", 3),
    ],
)
def test_rename_tells_a_value_from_the_enum_before_it(editor, words, old, count):
    editor.type("game.yaml", QUALIFIED.replace(words.replace("‸", ""), words))
    assert (editor.rename("other")["game.yaml"], count) == re.subn(old, "other", QUALIFIED)


TILES = """\
name: Lanes
players: 2
cards:
  tile:
    one_per: {north: 1..2}
    computed: {e: 1, s: 1, w: 1, lanes: 1..4}
    edges: [north, e, s, w]
    paths: lanes
    fit: one == other
play: say $(first(tile).north)
scoring: {all: 0}
"""


@pytest.mark.parametrize(("words", "old"), [("[no‸rth", "north"), ("paths: la‸nes", "lanes")])
def test_rename_reaches_the_edges_of_a_tile(editor, words, old):
    editor.type("game.yaml", TILES.replace(words.replace("‸", ""), words))
    assert editor.rename("upper")["game.yaml"] == TILES.replace(old, "upper")


@pytest.mark.parametrize(
    ("old", "new", "offered"),
    [
        ("s, w]", "s, ‸]", {"w", "north"}),
        ("== other", "== ‸", {"one", "other"}),
        ("say $(first(tile).north)", "turn tile ‸", {"clockwise", "upright", "face up"}),
        (".north)", ".‸)", {"turned", "faces"}),
    ],
)
def test_a_tile_is_completed(editor, old, new, offered):
    editor.type("game.yaml", TILES).diagnostics()
    assert offered <= set(editor.type("game.yaml", TILES.replace(old, new)).labels())


def test_hover_tells_the_text_of_a_value(editor):
    shown = editor.type("game.yaml", QUALIFIED.replace("$fruit.lime", "$fruit.li‸me")).hover()
    assert "value lime: fruit" in shown and "Is sour." in shown


def test_a_rename_waits_for_errors_to_be_mended(at):
    Path("variant.yaml").write_text(VARIANT.replace("bonus", "bonsu"))
    with pytest.raises(JsonRpcException, match="first mend line 8 of variant.yaml"):
        at("to de‸ck").rename("stock")


def test_a_rename_that_fails_an_example_says_so(at, editor):
    assert "base.yaml" in at("== li‸me").rename("pale")
    assert (
        editor.messages.pop() == 'The new name makes 1 example fail, such as "taking". Run `test`.'
    )


def test_bundled_games_and_sheets_are_never_edited(editor):
    with pytest.raises(JsonRpcException, match="bundled game limits"):
        editor.type("mine.yaml", "extends: limits\nzones: {de‸ck: {quiet: true}}\n").rename("stock")
    Path("tokens.csv").write_text("fruit\npear\n")
    text = BASE.replace("list: [{fruit: lime}]", "from: tokens.csv").replace("pear,", "pe‸ar,")
    assert ("tokens.csv", 2, "pear") in editor.type("game.yaml", text).references()
    with pytest.raises(JsonRpcException, match="tokens.csv"):
        editor.rename("plum")


def test_a_field_with_a_heading_is_renamed_without_its_sheet(editor):
    Path("tokens.csv").write_text("fruit\npear\n")
    sheet = "{fields: {fr‸uit: {type: fruit, heading: fruit}}, from: tokens.csv}"
    text = BASE.replace("{fields: {fruit: fruit}, list: [{fruit: lime}]}", sheet)
    assert editor.type("game.yaml", text).rename("kind") == {
        "game.yaml": text.replace("fr‸uit", "kind")
    }


def test_the_outline_has_the_sections_and_their_parts(at):
    sections = {one.name: one.children for one in at("na‸me").outline()}
    assert [one.name for one in sections["zones"]] == ["deck", "hand"]
    assert [one.name for one in sections["cards"][0].children] == ["fruit", "shade"]
    [gain] = sections["procedures"]
    assert (gain.name, gain.detail, gain.range.start.line) == ("gain(n)", "procedure", 20)
