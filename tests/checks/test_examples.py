"""`tablerules test`."""

from pathlib import Path

import pytest

from commands import run
from small_game import GAME

pytestmark = pytest.mark.usefixtures("folder")

POSITION = "position: {zones: {hand: [[red 5, blue 1], [blue 2]]}}"


def with_example(example, *flags):
    Path("game.yaml").write_text(f"{GAME}examples:\n  it: {{{example}}}\n")
    return run("test", "game.yaml", *flags)


def test_an_example_that_holds_passes():
    ran = with_example(
        f"{POSITION}, moves: [score red 5], expect: {{scores: [5, 0], pile: [red 5]}}"
    )
    assert ran == (0, "game.yaml\n  ok    it\n\n1 passed, 0 failed\n", "")


@pytest.mark.parametrize(
    ("example", "says"),
    [
        (f"{POSITION}, expect: {{scores: [5, 0]}}", "expected: [5, 0]\n   actual:   [0, 0]"),
        (f"{POSITION}, moves: [{{expect: {{over: true}}}}]", "over is not as expected"),
        (f"{POSITION}, moves: [score blue 1]", "can play: lay red 5; lay blue 1; score red 5"),
        (f"{POSITION}, moves: [{{seat 2: lay blue 2}}]", "this move is refused"),
        (f"{POSITION}, moves: [{{refused: lay red 5}}]", "but it is legal"),
        (f"{POSITION}, moves: [{{refused: score blue 1, because: late}}]", "another reason"),
        (f"{POSITION}, moves: [{{refused: lya red 5}}]", 'did you mean "lay"?'),
        (f"{POSITION}, expect: {{pilee: []}}", 'did you mean "pile"?'),
        ("position: {zones: {pile: [red 9]}}", 'no card called "red 9"'),
        ("players: 7", "2 to 4 players"),
        ("options: {hand_size: 0}", "at least 1"),
        ("expcet: {over: true}", 'did you mean "expect"?'),
    ],
)
def test_an_example_that_does_not_hold_says_why(example, says):
    ran = with_example(example)
    assert ran.status == 1
    assert says in ran.out
    assert ran.out.endswith("0 passed, 1 failed\n")


def missed(ran):
    return [line.split(": ", 1)[1] for line in ran.out.split("\n") if line.startswith("game.yaml:")]


def test_coverage_names_exactly_the_lines_that_did_not_run():
    ran = with_example(f"{POSITION}, moves: [lay red 5]", "--coverage")
    assert missed(ran) == [
        *("- move card to deck", "- move coin to bank", "- shuffle deck", "- for: p in players"),
        "do: move top(deck, hand_size) to p.hand",
        *("- move card to pile", "- me.points += card.value", "points: me.points"),
    ]
    assert "reach 4 of 12 lines" in ran.out


def test_coverage_adds_up_over_examples_with_other_settings():
    first = f"{POSITION}, moves: [lay blue 1, lay blue 2, score red 5], expect: {{scores: [5, 0]}}"
    ran = with_example(first + "}\n  dealt: {players: 3", "--coverage")
    assert (ran.status, missed(ran)) == (0, [])
    assert "reach 12 of 12 lines." in ran.out
