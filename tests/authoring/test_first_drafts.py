"""What a first variant is likely to say, and what it must then do."""

import pytest

from commands import run
from playing import play
from tablerules import load

pytestmark = pytest.mark.usefixtures("folder")

MAGPIE = "[162, top_bottom, goshawk, oak, hedgehog, birch]"


@pytest.fixture
def written(tmp_path):
    def write(text, name="mine.yaml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_after_runs_although_the_inherited_steps_close_with_end_turn(written):
    game = load(written("extends: pig\nactions: {stop: {after: me.banked += 5}}"))
    state = play(game.start(chance=[4]), "roll", "stop")
    assert (state.scores, state.to_move, game.warnings) == ([9, 0], [1], [])


@pytest.mark.parametrize(("key", "cards"), [("add list", 162), ("list", 1)])
def test_rows_change_a_game_as_they_change_the_file_that_show_prints(written, key, cards):
    written(run("show", "forest-shuffle").out, "shown.yaml")
    for parent in ("forest-shuffle", "shown.yaml"):
        game = load(written(f"extends: {parent}\ncards: {{card: {{{key}: [{MAGPIE}]}}}}"))
        zones = game.start(position={"rest": "deck"}).view("all").zones
        assert sum(len(zone.cards) for zone in zones) == cards


def test_a_row_that_is_too_short_is_the_only_finding(written):
    path = written("extends: forest-shuffle\ncards: {card: {add list: [[tree, oak]]}}")
    assert run("validate", path, "--playouts", 0).out.count("error[") == 1


def test_the_diff_of_a_combination_shows_what_each_part_brings(written):
    written("extends: pig\noptions: {goal: {default: 30}}", "short.yaml")
    written("extends: pig\noptions: {sides: {default: 8}}", "wide.yaml")
    out = run("show", written("extends: [short.yaml, wide.yaml]"), "--diff").out
    assert "default: 30" in out and "default: 8" in out


def test_an_outdated_example_says_how_to_drop_it(written):
    out = run("test", written("extends: limits\noptions: {penalty: {default: 3}}")).out
    assert "  old   a count equal to the limit is safe" in out
    assert '"ITS NAME: remove"' in out


@pytest.mark.parametrize(
    ("example", "hint"),
    [
        ("{position: {zones: {hand: [[A of clubs]]}}, ", "to start after the deal, give a `phase`"),
        (
            "{chance: [left, 2 of clubs], moves: [pass 2 of clubs], ",
            "seat 1's move is not finished",
        ),
    ],
)
def test_a_failing_example_names_the_likely_cause(written, example, hint):
    path = written(
        f"extends: hearts\nreplace examples: {{mine: {example}expect: {{over: true}}}}}}"
    )
    out = run("test", path).out
    assert hint in out and "remove" not in out


def test_the_rulebook_lists_a_move_that_has_no_text(written):
    path = written("extends: pig\nactions: {add sulk: {beside: roll}}")
    assert "\n  Sulk\n" in run("rules", path).out
