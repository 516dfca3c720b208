"""Declared and derived looks, pictures, and what a mistake in them costs."""

from pathlib import Path

import pytest
from PIL import Image

from commands import run
from playing import BUNDLED, completed
from tablerules.compiler.loader import Compiled
from tablerules.compiler.presentation import Presentation
from tablerules.model.looks import as_text
from tablerules.model.rules import NO_FACE
from tablerules.paper.pieces import contents
from tablerules.rulebook.card_reference import panel_text
from tablerules.source.ruleset_source import read_ruleset

SPELLS = """
enums: {school: [fire, water]}
cards:
  spell:
    one_per: {school: school}
    computed: {power: 2 if school == fire else 5}
    rule: Deals $power.
    look: LOOK
icons: {mana: star}
zones: {deck: {holds: spell, seen_by: nobody}}
play: move spell to deck
"""


def presented(ruleset):
    return Presentation(Compiled(read_ruleset(ruleset)))


def spells(look):
    Path("game.yaml").write_text(completed(SPELLS.replace("LOOK", look)), encoding="utf-8")
    return presented("game.yaml")


def panels(presentation):
    return [panel for kind in presentation.looks.kinds for panel in kind[NO_FACE].panels]


def corners(panel):
    return {corner.name: corner.text for corner in panel.corners}


def test_what_gives_a_card_its_colour_is_written_on_it(folder):
    text = SPELLS.replace("    rule:", "    label: spell $power\n    rule:")
    for look, lines in {"{}": ["fire", "water"], "{title: $school}": ["", ""]}.items():
        Path("game.yaml").write_text(completed(text.replace("LOOK", look)), encoding="utf-8")
        assert [as_text(one.type_line) for one in panels(presented("game.yaml"))] == lines


def beasts(rows, more=""):
    fields = "name: text, clan: clan, cost: number, attack: number, health: number, flying: boolean"
    text = f"""
    enums: {{clan: [fire, water]}}
    cards: {{beast: {{fields: {{{fields}, effect: text}}, list: {rows}, {more}
      columns: [name, clan, cost, attack, health, flying, effect]}}}}
    play: []
    """
    Path("game.yaml").write_text(completed(text), encoding="utf-8")
    return panels(presented("game.yaml"))


def test_a_card_without_a_label_has_its_fields_sorted(folder):
    _, heron = beasts("[[Fox, fire, 1, 2, 1, no, Hide.], [Heron, water, 3, 2, 4, yes, Heal.]]")
    assert (heron.title, corners(heron)) == ("Heron", {"cost": "3", "attack": "2", "health": "4"})
    assert (as_text(heron.type_line), as_text(heron.text)) == ("water, flying", "Heal.")
    assert heron.label == "Heron water 3 2 4 true Heal."  # moves keep their texts


def test_cards_that_only_a_sort_tells_apart_have_it_in_the_title(folder):
    found = beasts("[[Fox, fire, 1, 2, 1, no, Hide.], [Fox, water, 1, 2, 1, no, Hide.]]")
    assert [one.title for one in found] == ["Fox fire", "Fox water"]


def test_a_number_that_finds_no_corner_joins_the_type(folder):
    rows = "[[Fox, fire, 1, 2, 1, no, Hide.], [Heron, fire, 3, 1, 4, no, Heal.]]"
    _, heron = beasts(rows, "label: $name,")
    assert (corners(heron), as_text(heron.type_line)) == ({"cost": "3", "attack": "1"}, "health 4")


def test_the_number_that_tells_two_labels_apart_stands_for_no_other(folder):
    rows = "[[Fox, fire, 1, 5, 4, no, Hide.], [Fox, fire, 2, 6, 4, no, Heal.]]"
    _, second = beasts(rows, "label: $name,")
    assert (second.label, panel_text(second)) == ("Fox 2", "Cost 2, attack 6.")
    beasts(rows.replace("4", "2"), "label: $name,")
    assert [one.small_print for one in contents(presented("game.yaml")).pieces] == [
        ("health 2",)
    ] * 2


def test_a_short_text_among_long_ones_is_set_like_them(folder):
    # With "water" it has 19 letters, and with "fire" 18.
    assert [one.is_wordy for one in panels(spells("{text: Draws on some $school}"))] == [True] * 2
    assert [one.is_wordy for one in panels(spells("{text: Draws on $school}"))] == [False] * 2


@pytest.mark.parametrize("name", BUNDLED)
def test_no_bundled_look_or_sentence_is_wrong(name):
    assert presented(name).warnings == []


def test_a_declared_look_is_filled_from_the_fields(folder):
    fire, _ = panels(spells('{title: Big $school, corners: {hit: $power}, text: "[mana] [x]"}'))
    assert (fire.title, fire.label, corners(fire)) == ("Big fire", "fire", {"hit": "2"})
    assert as_text(fire.text) == "★ [x]" and fire.text[0].name == "mana"


def test_without_a_look_numbers_and_colours_come_from_the_fields(folder):
    fire, water = panels(spells("{}"))
    assert (corners(fire), corners(water)) == ({"power": "2"}, {"power": "5"})
    assert None not in (fire.colour, water.colour) and fire.colour != water.colour


def test_a_released_ruleset_keeps_its_costs_halves_sides_and_short_labels():
    old = presented(Path(__file__).parents[1] / "release/format-1/forest-shuffle.yaml")
    lynx = next(one for one in panels(old) if one.label == "lynx (douglas fir)")
    assert (corners(lynx), lynx.short) == ({"cost": "1"}, "lynx·df")
    assert lynx.side in ("left", "right") and old.looks.zones["slots"].layout == "around"
    assert len({one.short for one in panels(old)}) == len({one.label for one in panels(old)})


def test_a_face_down_card_looks_the_same_whatever_it_is():
    forest = presented("forest-shuffle")
    back = forest.rules.card_types["card"].faces.index("back")
    assert len({kind[back] for kind in forest.looks.kinds}) == 1


def test_a_mistake_in_a_look_is_a_warning_and_costs_only_that_part(folder):
    found = spells("{title: $scool, type: Spell}")
    [warning] = found.warnings
    assert (warning.severity, warning.line) == ("warning", 7) and "school" in warning.hints[0]
    assert [(one.title, one.type_line) for one in panels(found)][0] == ("fire", ("Spell",))


def test_pictures_are_read_from_beside_the_ruleset_and_kept_once(folder):
    Image.new("RGB", (4, 4)).save("fire.png")
    Image.new("RGB", (4, 4)).save("water.png")
    Path("back.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    found = spells("{picture: $(school).png, back: back.svg}")
    pictures = found.looks.pictures
    assert sorted(one.media_type for one in pictures.values()) == ["image/png", "image/svg+xml"]
    picture = pictures[panels(found)[0].picture]
    assert picture.read() == Path("fire.png").read_bytes()
    Path("fire.png").write_text("something else")
    assert picture.read() is None


def cut_short(path):
    Image.effect_noise((64, 64), 50).save(path)
    path.write_bytes(path.read_bytes()[:200])


@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        ("a.png", lambda path: None, "is missing"),
        ("a.png", lambda path: path.mkdir(), "is not an ordinary file"),
        ("a.png", lambda path: path.write_text("<html/>"), "is no picture"),
        ("a.png", lambda path: path.write_bytes(bytes(10_000_001)), "is larger than"),
        ("a.png", lambda path: Image.new("1", (5001, 5000)).save(path), "more than 25,000,000"),
        ("a.png", cut_short, "is a damaged picture"),
        ("a.svg", lambda path: path.write_text('<!DOCTYPE a [<!ENTITY b "c">]><svg/>'), "entities"),
        ("../a.png", lambda path: None, "lies outside"),
    ],
)
def test_a_bad_picture_gets_one_located_warning(folder, name, make, message):
    make(Path(name))
    assert panels(spells(f"{{picture: {name}}}"))[0].picture is None
    done = run("validate", "game.yaml", "--playouts", 0)
    said = done.out + done.err
    assert done.status == 0 and said.count("game.yaml:7:21: warning") == 1 and message in said


def test_a_variants_ruling_wins_over_a_bundled_one_but_not_over_its_own_parents(folder):
    Path("one.yaml").write_text("extends: limits\nrulings: {add rounds: Mine.}")
    assert Compiled(read_ruleset("one.yaml")).game.rulings["rounds"] == "Mine."
    Path("two.yaml").write_text("extends: one.yaml\nrulings: {add rounds: Again.}")
    assert [one.code for one in read_ruleset("two.yaml").diagnostics] == ["part-exists"]


def test_an_inherited_look_does_not_hide_a_variants_own_words(folder):
    Path("mine.yaml").write_text("extends: forest-shuffle\ncards: {card: {rule: Mine.}}")
    assert {as_text(one.text) for one in panels(presented("mine.yaml"))} == {"Mine."}


def test_a_number_for_each_key_gives_a_corner_for_each():
    limits = panels(presented("limits"))[-1]
    assert corners(limits) == {
        "blue": "0",
        "red": "0",
        "green": "6",
        "yellow": "6",
        "purple": "none",
    }


def test_a_colour_that_only_a_look_uses_is_no_stray(folder):
    text = SPELLS.replace("LOOK", "{back: night}") + "colours: {night: black, mana: blue}"
    Path("game.yaml").write_text(completed(text))
    found = presented("game.yaml")
    assert found.compiled.game.warnings == [] and found.looks.icons["mana"].colour
