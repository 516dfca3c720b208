"""Enum values with a text: where it shows, where it must not, and how a variant changes it."""

from textwrap import dedent

import pytest

from commands import run
from playing import completed, game_from
from source.helpers import only_finding, words, write
from tablerules.compiler.loader import Compiled
from tablerules.compiler.presentation import Presentation
from tablerules.language.presentation.reminders import with_reminders
from tablerules.model.looks import as_text
from tablerules.source.data import to_data
from tablerules.source.ruleset_source import read_resolved, read_ruleset
from tablerules.source.yaml.writer import to_yaml

TEXTS = "{haste: Acts at once., guard: Blocks $blocked., beast: }"
GAME = f"""
options: {{blocked: {{default: 2}}}}
enums:
  keyword: {TEXTS}
cards:
  card:
    fields: {{name: text, main: keyword or none, more: list of keyword, says: text}}
    list:
      - {{name: Boar, main: haste, more: haste|beast, says: ""}}
      - {{name: Oak, more: guard, says: Guard. Draw 1.}}
      - {{name: Hare, more: beast, says: Hops.}}
    label: $name
    rule: $says
zones: {{hand: {{holds: card, seen_by: owner, per: player}}}}
actions: {{wait: {{}}}}
play: ["move card to seat(1).hand", {{choose: wait, who: seat(1)}}]
"""
HASTE, GUARD = ("haste", "Acts at once."), ("guard", "Blocks 2.")


def printed(text):
    presentation = Presentation(Compiled(read_resolved(completed(text), "game.yaml")))
    panels = (panel for look in presentation.looks.cards for panel in look.panels)
    return {panel.label: as_text(panel.text) for panel in panels if panel.label}


def test_a_view_has_the_keywords_of_the_cards_that_it_shows():
    state = game_from(GAME).start(seed=1)
    own, others = ([card.keywords for card in state.view(seat).zones[0].cards] for seat in (0, 1))
    assert own == [dict([HASTE]), dict([GUARD]), {}]
    assert others == [{}, {}, {}]


def test_the_card_and_the_rulebook_explain_each_keyword_once(tmp_path):
    oak = "Guard (Blocks 2). Draw 1."
    assert printed(GAME) == {"Boar": "Haste (Acts at once).", "Oak": oak, "Hare": "Hops."}
    book = run("rules", write(tmp_path, "game.yaml", completed(GAME))).out
    glossary, cards = book.partition("Glossary")[2].split("What the cards say")
    assert glossary.index("Blocks 2.") < glossary.index("Acts at once.")
    assert "east" not in glossary
    assert (cards.count(oak), cards.count("Acts at once")) == (1, 1)


@pytest.mark.parametrize(
    ("text", "title", "reminded"),
    [
        ("", "", "Haste (Acts at once). Guard (Blocks 2)."),
        ("Haste, guard 3.", "", "Haste (Acts at once), guard 3 (Blocks 2)."),
        ("haste and guard", "", "haste (Acts at once) and guard (Blocks 2)"),
        ("Guard: draw. Guard.", "", "Haste (Acts at once). Guard (Blocks 2): draw. Guard."),
        ("Haste (is quick). Blocks 2.", "", "Haste (is quick). Blocks 2."),
        (
            "Guard. Others have haste.",
            "",
            "Haste (Acts at once). Guard (Blocks 2). Others have haste.",
        ),
        ("Haste. Blocks 20.", "guard", "Blocks 2. Haste (Acts at once). Blocks 20."),
    ],
)
def test_where_a_reminder_goes(text, title, reminded):
    assert with_reminders(text, [HASTE, GUARD], title) == reminded


FACES = """
enums: {keyword: {haste: Acts at once., guard: Blocks., lurk: Lies in wait., rare: Is rare.}}
tables:
  role:
    columns: {tags: list of keyword}
    rows: {boar: {tags: haste}, oak: {tags: guard}, mole: {tags: lurk}}
cards:
  card:
    fields: {upper_role: role, lower_role: role, print: keyword}
    list: [{upper_role: boar, lower_role: oak, print: rare}]
    faces: {upper: {role: upper_role}, lower: {role: lower_role}, back: {role: mole}}
    label: $role
zones: {field: {holds: card, seen_by: everyone}}
actions: {wait: {}}
play: ["move top(first(card).faces) to field", {choose: wait, who: seat(1)}]
"""


def test_a_face_has_its_own_keywords_and_a_back_none_of_the_front():
    assert printed(FACES) == {
        "boar": "Haste (Acts at once). Rare (Is rare).",
        "oak": "Guard (Blocks). Rare (Is rare).",
        "mole": "Lurk (Lies in wait).",
    }
    [card] = game_from(FACES).start(seed=1).view(0).zones[0].cards
    assert (card.hidden, card.keywords) == (True, {"lurk": "Lies in wait."})


def variant(folder, base, change):
    write(folder, "base.yaml", completed(f"enums:\n  keyword: {base}\nplay: []"))
    return write(folder, "variant.yaml", f"extends: base.yaml\nenums:\n  {dedent(change)}\n")


@pytest.mark.parametrize(
    ("base", "change", "result"),
    [
        ("[a, b]", "add keyword: {c: C}", {"a": "", "b": "", "c": "C"}),
        ("[a, b]", "keyword: {b: B, add c: C, add d: }", {"a": "", "b": "B", "c": "C", "d": ""}),
        ("[a, b]", "keyword: {a: remove}", {"b": ""}),
        ("{a: A, b: }", "add keyword: [c]", {"a": "A", "b": "", "c": ""}),
        ("{a: A, b: }", "add keyword: c", {"a": "A", "b": "", "c": ""}),
        ("{a: A, b: }", "add keyword: {c: C}", {"a": "A", "b": "", "c": "C"}),
        ("{a: A, b: }", "keyword: {a: , b: B}", {"a": "", "b": "B"}),
        ("{a: A, b: B}", "keyword: [c, a]", {"c": "", "a": "A"}),
        ("{a: A, b: B}", "replace keyword: {b: }", {"b": ""}),
    ],
)
def test_a_variant_changes_either_form(tmp_path, base, change, result):
    source = read_ruleset(variant(tmp_path, base, change))
    saved = read_resolved(to_yaml(source, examples=False), "saved.yaml")
    assert source.diagnostics == saved.diagnostics == []
    enum = to_data(saved.tree["enums"]["keyword"])
    assert [(key, text or "") for key, text in enum.items()] == [*result.items()]


@pytest.mark.parametrize(
    ("base", "change", "said"),
    [
        ("[haste]", "keyword: {hsate: Quick.}", 'did you mean "haste"?'),
        ("[haste]", "add keyword: {haste: Quick.}", '"haste" is there already'),
        ("{haste: Quick.}", "add keyword: [haste]", '"haste" is there already'),
        ("{haste: Quick.}", "add keyword: {guard: [a]}", '"guard" must be text, not a list'),
        ("{haste: Quick.}", "add keyword: {guard: Slow, but tough.}", "comma"),
    ],
)
def test_a_mistake_in_a_variant_is_told_there(tmp_path, base, change, said):
    found = only_finding(variant(tmp_path, base, change))
    assert (found.file.endswith("variant.yaml"), found.line) == (True, 3)
    assert said in words(found)
