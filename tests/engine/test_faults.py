"""A fault in play says how to see it again, and that way works."""

import json
import re

import pytest

from commands import run
from playing import completed, game_from, play
from tablerules import RulesetError

DICE = """
    variables: {total: {start: 0}}
    tables: {faces: {columns: {value: number}, rows: {bad: {value: 777}}}}
    play: [{turns: clockwise, until: total < 0, do: [{choose: roll}]}]
    actions:
      roll:
        do:
          - pick die from 1..1000
          - total = 1000 / abs(die - bad.value)
"""


def fault_of(work):
    with pytest.raises(RulesetError) as raised:
        work()
    [found] = raised.value.diagnostics
    return found


def hint(fault, opening):
    [found] = [one.removeprefix(opening) for one in fault.hints if one.startswith(opening)]
    return found


def by_hand(game, outcomes):
    state = game.start(chance="manual")
    return state, fault_of(lambda: [play(state, "roll").apply_chance(one) for one in outcomes])


def test_a_fault_under_manual_chance_names_the_outcomes_that_show_it():
    game = game_from(DICE)
    _, fault = by_hand(game, ["5", "777"])
    assert hint(fault, "it happens with ") == "2 players, manual chance"
    script = json.loads(hint(fault, "start with chance="))
    again = fault_of(lambda: play(game.start(3, chance=script), "roll", "roll"))
    assert (again.span, again.message) == (fault.span, fault.message)
    assert hint(again, "it happens with ") == "2 players, seed 3, scripted chance"
    assert again.hints[-2:] == fault.hints[-2:]


def test_many_outcomes_are_left_to_the_state():
    game = game_from(DICE)
    state, fault = by_hand(game, ["5"] * 70 + ["777"])
    assert hint(fault, "start with chance=").startswith("state.chance_history")
    again = game.start(chance=state.chance_history)
    assert fault_of(lambda: play(again, *(one.move for one in state.history))).span == fault.span


def test_a_position_and_a_set_cell_are_named():
    game = game_from(DICE, **{"faces.bad.value": 9})
    state = game.start(1, position={"turn": "seat 2"}, chance=[9])
    assert hint(fault_of(lambda: play(state, "roll")), "it happens with ") == (
        "2 players, seed 1, faces.bad.value=9, the given position, scripted chance"
    )


def test_an_example_shows_its_outcomes_but_a_table_keeps_them_secret(folder):
    example = "examples: {bad: {position: {turn: seat 1}, chance: [777, 4], moves: [roll]}}"
    (folder / "game.yaml").write_text(completed(f"{DICE}    {example}"))
    tested = run("test", "game.yaml").out
    assert "the position at game.yaml:9:28" in tested and 'chance=["777", "4"]' in tested
    played = run("play", "game.yaml", "--from", "bad", "--seats", "human,random", typed=["1"])
    assert "division-by-zero" in played.out + played.err
    assert "chance=" not in played.out + played.err


def test_a_fault_in_a_sample_names_that_sample():
    state = game_from(DICE.replace("1..1000", "776..777")).start(chance=[776])
    play(state, "roll")

    def fault_in(sample):
        return fault_of(lambda: play(sample, *["roll"] * 99))

    fault = fault_in(state.sample(0))
    [seed] = re.findall(r"^2 players, .* sample\(0, seed=(\d+)\)", hint(fault, "it happens with "))
    assert fault_in(state.sample(0, seed=int(seed))) == fault
