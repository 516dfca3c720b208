"""One row is one whole card, which settings, variants and saved games all reach."""

from pathlib import Path

import pytest

from commands import run
from source.helpers import words, write
from source.sheets.decks import cards_of, only
from tablerules import load

pytestmark = pytest.mark.usefixtures("folder")

SHEET = """Name,Cost,Red,Blue,Points,Effect,Greet,Copies
Old Otter,2,1,2,this.cost * 10,gold += this.cost; may: rest,gold += n,1
Vole,1,0,0,,,,1
Mink,5,0,0,gold,gold += 100,,0
"""
GAME = """name: Game
players: 1
enums: {suit: [red, blue]}
cards:
  card:
    from: cards.csv
    fields:
      name: text
      cost: number
      marks: number per suit
      points: {type: number formula, default: 1}
      effect: steps
      greet(n): steps
    computed: {double: 2 * cost}
    label: $name
zones: {row: {holds: card, seen_by: everyone, ordered: false}}
variables: {gold: {start: 0}}
setup: move card to row
play: {choose: [use, wait], who: seat(1)}
actions:
  use: {with: {card: c in row where c.effect != none}, do: [card.effect, card.greet(7)]}
  wait: {do: []}
  rest: {do: gold += 1000}
scoring:
  gold: gold
  cards: sum(c.points for c in row)
"""


@pytest.fixture(autouse=True)
def game(folder):
    write(Path(), "cards.csv", SHEET)
    return write(Path(), "game.yaml", GAME)


def score(path, *moves, **settings):
    state = load(path, options=settings).start(seed=0)
    for move in moves:
        state.apply(0, move)
    assert not state.to_move
    return state.scores[0]


def test_a_card_runs_its_own_steps_and_formula(game):
    assert load(game).start(seed=0).moves(0) == [
        "use Old Otter",
        "wait",
    ]
    assert score(game, "use Old Otter", "rest") == 2 + 1000 + 7 + 20 + 1


def test_a_new_card_is_a_new_row(game):
    write(Path(), "cards.csv", SHEET + "Newt,0,0,0,3,gold += 40,,1")
    assert score(game, "use Newt") == 40 + 20 + 1 + 3


def test_steps_show_in_no_label_and_no_view():
    path = write(Path(), "bare.yaml", GAME.replace("    label: $name\n", ""))
    shown = str(load(path).start(seed=0).view(0).to_dict())
    assert "Old Otter 2 red 1" in shown
    assert "this.cost" not in shown


@pytest.mark.parametrize(
    ("row", "code", "at"),
    [
        ("Newt,0,0,0,3,gold += 1; glod += 1,,1", "unknown-name", "glod"),
        ("Newt,0,0,0,red,,,1", "wrong-type", "red"),
        ("Newt,0,0,0,,may: rset,,1", "unknown-name", "rset"),
    ],
)
def test_a_mistake_points_at_its_cell(game, row, code, at):
    write(Path(), "cards.csv", SHEET + row)
    found = only(game, code)
    assert (found.file, found.line, found.span.text) == ("cards.csv", 5, at)


def test_a_formula_without_a_default_must_be_filled():
    path = write(Path(), "strict.yaml", GAME.replace(", default: 1}", "}"))
    assert only(path, "missing-value").line == 3


def test_other_places_hold_no_steps():
    path = write(Path(), "odd.yaml", GAME.replace("{gold:", "{plan: {type: steps}, gold:"))
    assert "only a table's column or a card's field" in words(only(path, "misplaced"))


@pytest.mark.parametrize(
    ("setting", "value", "moves", "points"),
    [
        ("card.old_otter.cost", 3, ["wait"], 31),
        ("card.2.points", "this.double + 3", ["wait"], 25),
        ("card.Vole.effect", "gold += 1; repeat: 2; do: gold += 2", ["use Vole"], 26),
        ("card.mink.copies", 1, ["use Mink"], 221),
        ("card.Vole.copies", 0, ["wait"], 20),
    ],
)
def test_a_setting_reaches_any_cell(game, setting, value, moves, points):
    assert score(game, *moves, **{setting: value}) == points


def test_a_setting_reaches_one_key_of_a_map_and_a_renamed_card(game):
    settings = {"card.Vole.name": "Rat", "card.Vole.blue": 4}
    assert cards_of(load(game, options=settings))[1][1:4] == ("Rat", 1, {0: 0, 1: 4})


@pytest.mark.parametrize(
    ("setting", "says"),
    [
        ("card.Vlie.cost", 'did you mean "Vole"?'),
        ("card.Vole.cots", 'did you mean "cost"?'),
        ("crad.Vole.cost", 'did you mean "card"?'),
        ("Vole.cost", 'did you mean "card.Vole.cost"?'),
        ("card.Vole.double", "is computed"),
    ],
)
def test_a_wrong_setting_is_explained(game, setting, says):
    assert says in words(only(game, "bad-setting", **{setting: 1}))


def test_a_sweep_follows_the_card(game):
    sweep = ("--sweep", "card.old_otter.cost=1,4", "--games", 6, "--jobs", 1, "--seats", "random")
    ran = run("simulate", game, *sweep)
    assert "the card old otter" in ran.out.lower(), ran.out + ran.err


def test_a_variant_changes_a_card_and_the_actions_that_its_steps_offer():
    change = "{where: name == 'Vole', set: {effect: [gold += 5, may: rest], points: 0}}"
    text = f"extends: game.yaml\ncards: {{card: {{change: {change}}}}}\n"
    assert score(write(Path(), "a.yaml", text), "use Vole", "rest") == 1005 + 20
    naps = text + "actions: {add nap: {beside: rest, do: gold += 50}}"
    assert score(write(Path(), "b.yaml", naps), "use Old Otter", "nap") == 59 + 20
    assert (
        score(write(Path(), "c.yaml", "extends: a.yaml\nactions: {rest: remove}"), "use Vole") == 25
    )


def test_a_saved_game_needs_no_sheet(game):
    more = ("--set", "card.Vole.points=9", "--save", "saved.json", "--plain")
    played = run("play", game, *more, typed=["use Old Otter", "rest"])
    Path("cards.csv").unlink()
    game.unlink()
    replayed = run("replay", "saved.json", "--plain")
    assert "1038" in played.out.replace(",", "")
    assert (replayed.status, "1038" in replayed.out.replace(",", "")) == (0, True), replayed.err
