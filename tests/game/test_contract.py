"""What every bundled ruleset must do at every player count. New ones are picked up."""

import hashlib
import json
import os
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

from playing import BUNDLED, bundled, play_out, random_steps
from tablerules import IllegalMove

SETTINGS = [(name, players) for name in BUNDLED for players in bundled(name).player_range]
LONGEST_GAME = 20_000


def snapshot(state):
    return state.view("all"), state.history, [state.moves(seat) for seat in state.to_move]


def assert_each_card_lies_in_one_place(state):
    table = state._table
    places = [(card, index) for index, cards in enumerate(table.zones) for card in cards]
    assert sorted(places) == list(enumerate(table.where))


@pytest.mark.parametrize(("name", "players"), SETTINGS)
def test_contract(name, players):
    state = bundled(name, players).start(seed=players)
    for number, (seat, move) in enumerate(islice(random_steps(state, players), LONGEST_GAME)):
        if number % 37:
            continue
        before = snapshot(state)
        assert_each_card_lies_in_one_place(state)
        moves = state.moves(seat)
        assert len(set(moves)) == len(moves) > 0
        assert [choice.move for choice in state.choices(seat)] == moves
        for listed in moves:
            state.clone().apply(seat, "".join(str(listed)))  # an equal text, not the same object
        for nonsense in ("", f"{move} twice", "no such move"):
            with pytest.raises(IllegalMove):
                state.apply(seat, nonsense)
        for other in set(range(players)) - set(state.to_move):
            with pytest.raises(IllegalMove):
                state.apply(other, move)
        for _ in islice(random_steps(state.clone(), number), 30):
            pass
        assert snapshot(state) == before
    assert state.over
    assert state.to_move == [] and (state.winners or state.ending)
    assert state.winners == [seat for seat, result in enumerate(state.results) if result == "win"]
    assert_each_card_lies_in_one_place(state)
    for seat, score in enumerate(state.scores):
        assert sum(line.points for line in state.score_lines(seat)) == score
    json.dumps(state.view(0).to_dict())


@pytest.mark.parametrize("name", BUNDLED)
def test_a_clone_goes_on_like_its_original(name):
    state = bundled(name).start(seed=3)
    for _ in islice(random_steps(state, 3), 2):
        pass
    twin = state.clone()
    assert snapshot(play_out(twin, 4)) == snapshot(play_out(state, 4))


@pytest.mark.parametrize("name", BUNDLED)
def test_scripted_chance_repeats_a_seeded_game(name):
    state = play_out(bundled(name).start(seed=5), 5)
    again = bundled(name).start(seed=6, chance=state.chance_history)
    for played in state.history:
        again.apply(*played)
    assert again.view("all") == state.view("all")


def fingerprints():
    found = {}
    for name in BUNDLED:
        state = play_out(bundled(name).start(seed=11), 11)
        sample = bundled(name).start(seed=11).sample(0, seed=2)
        told = repr((snapshot(state), state.scores, sample.view("all"), sample.knowledge(0)))
        found[name] = hashlib.sha256(told.encode()).hexdigest()
    return found


def test_another_process_with_another_hash_seed_plays_the_same_games():
    code = "import json, test_contract; print(json.dumps(test_contract.fingerprints()))"
    here = Path(__file__).parent
    env = os.environ | {"PYTHONHASHSEED": "4242", "PYTHONPATH": f"{here}{os.pathsep}{here.parent}"}
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, check=True)
    assert json.loads(done.stdout) == fingerprints()
