"""Battleship, written with large pieces on a secret board, is short and right."""

import re
from itertools import islice
from pathlib import Path

import pytest

from checks.test_bundled import lines_of_rules
from drafts.judges import Battleship
from drafts.test_judges import battleship, finished
from fast.lockstep import FAULT, Lockstep
from playing import DRAFTS, random_steps
from tablerules import load

PATH = Path(__file__).with_name("battleship.yaml")
LENGTHS = (3, 2, 2)


class Battleship(Battleship):
    def stages(self, state, action):
        text = state.action_to_string(action)
        row, column = map(int, re.search(r"\((\d+), (\d+)\)", text).groups())
        if "shoot" in text:
            return (f"shoot chart {'abcdefghij'[column]}{row + 1}",)
        across, steps = "horizontally" in text, range(LENGTHS[len(state.history()) // 2])
        squares = (
            f"{'abcdefghij'[column + n * across]}{row + 1 + n * (not across)}" for n in steps
        )
        return (f"place sea {'-'.join(squares)}",)


def test_it_is_short():
    lines = lines_of_rules(PATH)
    assert len(lines) < len(lines_of_rules(DRAFTS["battleship"])) and max(map(len, lines)) <= 100


@pytest.mark.parametrize(("size", "shots", "repeats"), [(5, 15, False), (6, 40, True)])
def test_it_agrees_with_openspiel(size, shots, repeats):
    game = load(PATH, options={"size": size, "shots": shots, "repeats": repeats})
    states = finished(Battleship, game, 3, battleship(size, shots, repeats))
    assert any(one.scores[0] for one in states)


def test_the_engines_agree():
    lockstep = Lockstep(load(PATH))
    assert FAULT not in map(lockstep.play, range(3))


def test_samples_vary_and_honour_every_shot():
    state = load(PATH, options={"size": 6, "shots": 30}).start(seed=0)
    for _ in islice(random_steps(state, 2), 56):
        pass
    [seat] = state.to_move
    zones = {zone.place: zone.cards for zone in state.view(seat).zones}
    pegs = {key: zones[key] for key in zones if key.startswith(f"seat {seat + 1} chart")}
    shot = {key.split()[-1]: cards[0].label == "hit peg" for key, cards in pegs.items() if cards}
    assert 2 < sum(shot.values()) < len(shot)
    fleets = set()
    for seed in range(4):
        sample = state.sample(seat, seed)
        sea = (z for z in sample.view("all").zones if z.name == "sea" and z.seat != seat)
        taken = frozenset(zone.key for zone in sea if zone.cards)
        assert sample.exact and len(taken) == sum(LENGTHS)
        assert {square: square in taken for square in shot} == shot
        fleets.add(taken)
    assert len(fleets) > 2
