"""What a variant's changes come to, once the game is checked and played."""

from pathlib import Path

import pytest

from commands import run
from playing import play
from small_game import GAME
from tablerules import RulesetError, load

pytestmark = pytest.mark.usefixtures("folder")

BASE = """\
name: Base
players: 1
tables:
  spell:
    columns: {cast: {type: steps, default: bonus(1)}}
    rows: {plain: {}, bonus: {cast: [bonus(2), {may: b(0)}]}}
variables: {n: {start: 0}}
actions:
  a: {}
  b(k): {do: n += k}
procedures:
  bonus(k): n += 100 * k
  phase: {text: A phase., do: {if: true, then: bonus(4)}}
play:
  for: me in players
  do: [{choose: [a, b(5)]}, phase, {for: s in spell, do: s.cast}]
scoring: {n: n}
"""


def variant(change, base=BASE):
    Path("base.yaml").write_text(base)
    Path("variant.yaml").write_text(f"extends: base.yaml\n{change}\n")
    return "variant.yaml"


@pytest.mark.parametrize(
    ("change", "offered", "moves", "score"),
    [
        ("", ["a", "b"], ["b", "decline"], 705),
        ("actions: {b: remove}", ["a"], ["a"], 700),
        ("actions: {a: remove, b: remove}", [], [], 700),
        ("procedures: {bonus: remove}", ["a", "b"], ["a", "b"], 0),
        ("procedures: {phase: remove}", ["a", "b"], ["a", "b"], 300),
        ("actions: {add c: {beside: a, do: n += 1}}", ["a", "c", "b"], ["c", "b"], 701),
        ("actions: {add c(k): {beside: b, do: n -= k}, b: remove}", ["a", "c"], ["c", "c"], 695),
    ],
)
def test_the_flow_follows_the_actions_and_procedures(change, offered, moves, score):
    Path("shared.yaml").write_text(run("show", variant(change)).out)
    for file in ("variant.yaml", "shared.yaml"):
        state = load(file).start(seed=0)
        assert (state.moves(0) if offered else []) == offered
        assert (play(state, *moves).over, state.scores) == (True, [score])


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ("actions: {add c: {beside: bb}}", 'did you mean "b"?'),
        ("procedures: {phase: remove}\nplay: {after: phase}", 'no procedure called "phase"'),
    ],
)
def test_a_mistake_about_them_is_in_the_variant(change, says):
    with pytest.raises(RulesetError) as raised:
        load(variant(change))
    [error] = [one for one in raised.value.diagnostics if one.severity == "error"]
    assert error.file == "variant.yaml"
    assert says in str(error)


def test_beside_is_for_variants_only():
    with pytest.raises(RulesetError, match="is for variants"):
        load(variant("", BASE.replace("a: {}", "a: {beside: b}")))


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ("actions: {add rest: {do: extra turn}}", "beside"),
        ("scoring: {add gold: count(c in pile where c.suit == gold)}", "never-matches"),
    ],
)
def test_a_variant_is_warned_of_its_own_parts(change, says):
    ran = run("validate", variant(change, GAME), "--playouts", 0)
    assert ran.out.startswith("variant.yaml:2:")
    assert says in ran.out


def test_a_variant_is_not_warned_of_inherited_parts_that_it_leaves_idle():
    change = "cards: {card: {without: suit == red}}\nsetup: move card to deck"
    assert ": ok (" in run("validate", variant(change, GAME), "--playouts", 0).out


def test_two_variants_that_drop_the_same_example_can_be_combined():
    Path("both.yaml").write_text("extends: [limits-published, limits-neighbours]")
    assert ": ok (" in run("validate", "both.yaml", "--playouts", 0).out
