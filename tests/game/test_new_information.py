"""Undo asks just when a seat may have learned something, and a seed cannot be found out."""

import pytest

from commands import run
from playing import bundled, completed, game_from, play
from tablerules.game.new_information import revealed
from tablerules.match.session.starts import new_start
from tablerules.source.ruleset_source import read_ruleset

GAME = """
cards:
  card: {one_per: {n: 1..2}, copies: 2}
  die: {sides: {pips: 1..6}}
zones:
  grid: {holds: card, seen_by: nobody}
  pile: {holds: card, seen_by: everyone}
  cup: {holds: die, seen_by: nobody}
variables:
  code: {start: 0, seen_by: nobody}
  marked: {type: card or none}
  points: {start: 0}
setup:
  - move card to grid
  - shuffle grid
  - turn first(grid) face up
  - show grid[2]
  - pick code from 1..1000
  - move die to cup
  - roll cup
  - pick marked from top(grid, 2)
play:
  - let kept = KEPT
  - {choose: go, who: seat(1)}
  - STEP
  - {choose: go, who: seat(1)}
actions: {go: {}}
"""


def lesson(step, kept="0"):
    earlier = game_from(GAME.replace("STEP", step).replace("KEPT", kept)).start(seed=1)
    return revealed(earlier, play(earlier.clone(), "go"), 0)


@pytest.mark.parametrize(
    "step",
    [
        "show top(grid)",  # although an equal card is in sight
        "tell whether n of top(grid) is 1",
        "{if: code == 1, then: points += 1}",
        "{if: top(grid).n == 1, then: end game}",
        "{if: marked == top(grid), then: points += 1}",
        "show cup",
        "points = top(cup).pips",
        "pick points from 1..6",
    ],
)
def test_what_may_teach_something_is_reported(step):
    assert lesson(step)


def test_a_secret_in_a_local_counts_too():
    assert lesson("{if: kept > 500, then: points += 1}", kept="code")


@pytest.mark.parametrize(
    "step",
    [
        "points += 1",
        "say Hello",
        "show grid[2]",
        "move first(grid) to pile",
        "points = grid[2].n",
        "show top(grid) to seat(2)",
        "swap top(grid) with grid[2]",
    ],
)
def test_what_the_seat_knew_already_is_not(step):
    assert lesson(step) is None


def test_a_seed_that_the_program_picks_has_128_bits():
    seeds = [bundled("pig").start().seed for _ in range(4)]
    assert max(seeds).bit_length() > 120
    assert max(new_start(read_ruleset("pig"), 2).seed for _ in range(4)).bit_length() > 120


@pytest.mark.parametrize(
    "rules",
    [
        "actions: {go: {do: say $(1 / n)}}",
        "actions: {go: {do: n -= 1}}\nscoring: {s: 1 / (n + 1)}\nshow_scores: always",
    ],
)
def test_a_fault_does_not_show_players_the_seed(tmp_path, rules):
    path = tmp_path / "game.yaml"
    text = "variables: {n: {start: 0}}\nplay: {turns: clockwise, do: {choose: go}}\n" + rules
    path.write_text(completed(text), encoding="utf-8")
    done = run("play", path, "--seats", "human,human", "--seed", 987654321, typed=["go", "go"])
    assert done.status == 1 and "game.yaml:" in done.err
    assert "987654321" not in done.out + done.err
