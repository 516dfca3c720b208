"""The fast engine's trial games are the referee's, and so what they find can be shown again."""

import shlex

import pytest

from playing import completed
from tablerules.checks import fast_trials
from tablerules.checks.trial_games import TrialGame
from tablerules.checks.validation import validate
from tablerules.compiler.loader import Compiled
from tablerules.fast.runtime.table import piles
from tablerules.game.internals import table_of
from tablerules.source.ruleset_source import read_ruleset

RARE = """
variables: {n: {start: 0}}
play:
  - pick die from 1..300
  - {choose: [call, rest], who: seat(1)}
  - say $(1 / (die + n - 309))
actions:
  call: {with: {number: 1..9}, do: n = number}
  rest: {do: n = 0}
"""


@pytest.mark.parametrize("name", ["muecke-mit-tuecke", "crazy-eights", "limits"])
def test_both_engines_play_the_same_trial_game_in_each_style(name):
    compiled = Compiled(read_ruleset(name))
    fast = fast_trials.FastTrials(compiled.game)
    for seed in range(-3, 1):
        *_, state = TrialGame(compiled, seed).states()
        fast.games = 0
        assert list(fast.notable(range(seed, seed + 1), 10**6, ())) == []
        with fast._engine.memory.in_use():
            assert [tuple(cards) for cards in piles()][1:] == table_of(state).zones[1:]


LATE = """
variables: {passes: {start: 0}, placed: {start: 0}}
play: {turns: clockwise, until: passes == 2 or placed == 60, do: {choose: [place, pass]}}
actions:
  place: {with: {n: 1..400}, do: [passes = 0, placed += 1, say $(1 / (%s))]}
  pass: {do: passes += 1}
"""


@pytest.mark.parametrize(
    ("divisor", "seed"), [("460 - placed - n", 0), ("60217 - 1000 * placed - n", 50_001)]
)
def test_a_fault_at_the_end_of_a_game_that_passing_cuts_short_is_found(tmp_path, divisor, seed):
    path = tmp_path / "late.yaml"
    path.write_text(completed(LATE % divisor))
    assert [one.code for one in validate(str(path), seed=seed).diagnostics] == ["division-by-zero"]


@pytest.mark.parametrize("playouts", [None, 30_000])
def test_a_fault_in_one_of_thousands_of_games_is_found_and_shown_again(tmp_path, playouts):
    path = tmp_path / "rare.yaml"
    path.write_text(completed(RARE))
    assert not validate(str(path), playouts=200).diagnostics
    verdict = validate(str(path), playouts=playouts)
    [found] = verdict.diagnostics
    assert found.code == "division-by-zero"
    assert verdict.games == playouts if playouts else verdict.games > 1_000
    words = shlex.split(found.hints[-1])
    [again] = validate(
        str(path), playouts=1, seed=int(words[words.index("--seed") + 1])
    ).diagnostics
    assert again.code == found.code
