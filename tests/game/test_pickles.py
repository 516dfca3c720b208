"""A pickled state is the same game, here and in another process."""

import copy
import os
import pickle
import random
import subprocess
import sys
from pathlib import Path

import pytest

from playing import OF_EACH_KIND, bundled, completed, game_from, play, random_steps
from tablerules import RulesetError, load
from tablerules.game import pickles

PHASES = """
    variables: {total: {start: 0}}
    play: [first, second]
    procedures:
      first: [{turns: clockwise, until: total > 0, do: [{choose: add}]}]
      second: [{turns: clockwise, until: total > 9, do: [{choose: add}]}]
    actions:
      add:
        with: {some: any of 1..4}
        do: total += sum(some)
"""


def sequel(state):
    """All that a state shows now, and after some more moves."""
    rng, shown = random.Random(0), []
    for _ in range(2):
        shown += [state.knowledge(0), state.view("all"), state.history, state.chance_history]
        shown += [[state.choices(seat) for seat in state.to_move], state.race, state.seed]
        for _ in range(0 if state.over else 8):
            if outcomes := state.chance_outcomes():
                state.apply_chance(rng.choice(outcomes))
            elif state.to_move:
                state.apply(state.to_move[0], rng.choice(state.moves(state.to_move[0])))
    return repr(shown)


def moments(name):
    """A state of each kind that a game meets, and a sample of it."""
    state, met = bundled(name).start(1), set()
    yield bundled(name).start(chance="manual")
    for (seat, _), _ in zip(random_steps(state, 1), range(60), strict=False):
        view = state.view(seat)
        kind = view.decision, bool(view.begun), len(view.asked) > len(state.to_move)
        if kind not in met:
            met.add(kind)
            yield state.clone()
            yield state.sample(seat, seed=2)
    yield state


def test_states_go_on_alike_in_another_process(tmp_path):
    game = game_from(PHASES)
    game.start(position={"phase": "first"})  # the other process never compiles this one
    picking = play(game.start(position={"phase": "second"}), "add 1")
    assert "done" in picking.moves(0)
    states = [picking, *(state for name in OF_EACH_KIND for state in moments(name))]
    assert any(state.race and len(state.to_move) < state.game.players for state in states)
    script = (
        "import pickle, sys; from game.test_pickles import sequel\n"
        "states = pickle.load(sys.stdin.buffer)\n"
        "pickle.dump(([*map(sequel, states)], states), sys.stdout.buffer)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script],
        input=pickle.dumps(states),
        stdout=subprocess.PIPE,
        check=True,
        cwd=tmp_path,
        env={**os.environ, "PYTHONHASHSEED": "7", "PYTHONPATH": str(Path(__file__).parents[1])},
    )
    sequels, returned = pickle.loads(done.stdout)
    for state, there, back in zip(states, sequels, returned, strict=True):
        assert sequel(state) == there, state.game.name
        assert sequel(back) == sequel(state), state.game.name


def test_a_pickle_needs_no_file_and_keeps_settings_and_places(folder, monkeypatch):
    (folder / "game.yaml").write_text(
        completed("""
            players: {min: 2, max: 4}
            options: {by: {default: 1, min: 0, max: 1}}
            variables: {total: {start: 0}}
            play: [{turns: clockwise, until: total > 0, do: [{choose: divide}]}]
            actions: {divide: {do: total = 1 / (by + total)}}
        """)
    )
    packed = pickle.dumps(load("game.yaml", 3, {"by": 0}).start())
    (folder / "game.yaml").unlink()
    monkeypatch.setattr(pickles, "_games", {})
    state = pickle.loads(packed)
    assert state.game.players == 3 and pickle.loads(packed).game is state.game
    with pytest.raises(RulesetError, match=r"game.yaml:5:\d+: error\[division-by-zero"):
        state.apply(0, "divide")


def test_a_state_of_another_version_is_refused(monkeypatch):
    packed = pickle.dumps(bundled("pig").start())
    monkeypatch.setattr(pickles, "_version", lambda: "0.1")
    with pytest.raises(pickle.UnpicklingError, match="another version"):
        pickle.loads(packed)


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy])
def test_a_copy_is_a_clone(copied):
    state = bundled("tic-tac-toe").start()
    assert play(copied(state), "place square 5").history and not state.history


def test_changing_the_seats_to_move_does_no_harm():
    state = bundled("goofspiel").start(1)
    state.to_move.clear()
    assert state.to_move == state.clone().to_move == [0, 1]
