"""Teams and a solo mode read the score in one line, and so combine with an expansion."""

import shutil
from pathlib import Path

import pytest

from fast.lockstep import FAULT, Lockstep
from playing import random_steps
from tablerules import load

HERE = Path(__file__).parent
SEEDS = range(2)


def combined(folder, *names, more=""):
    for name in names:
        shutil.copy(HERE / f"fs-{name}.yaml", folder)
    path = folder / "both.yaml"
    path.write_text(f"extends: [{', '.join(f'fs-{name}.yaml' for name in names)}]\n{more}\n")
    return load(path)


@pytest.fixture(scope="module")
def played_alone():
    """The moves and the scores of games of four with the expansion, but without teams."""
    game, games = load(HERE / "fs-orchard.yaml", 4), []
    for seed in SEEDS:
        state = game.start(seed)
        games.append(([*random_steps(state, seed)], state.scores))
        assert any(line.points for seat in range(4) for line in state.score_lines(seat)[-1:])
    return games


@pytest.mark.parametrize("order", [("teams", "orchard"), ("orchard", "teams")])
def test_partners_get_the_sum_of_what_each_would_score_alone(tmp_path, played_alone, order):
    game = combined(tmp_path, *order)
    for seed, (moves, alone) in zip(SEEDS, played_alone, strict=True):
        state = game.start(seed)
        for seat, move in moves:
            state.apply(seat, move)
        assert state.scores == [alone[0] + alone[2], alone[1] + alone[3]] * 2
    if order[0] == "teams":
        assert Lockstep(game).play(0) != FAULT


@pytest.mark.parametrize("order", [("solo", "orchard"), ("orchard", "solo")])
def test_the_ranger_is_beaten_by_the_whole_score(tmp_path, order):
    # Two apples score 8, and 4 for the harvest. The Ranger scores 3 for each card.
    game = combined(tmp_path, *order, more="play: end game")
    for held, winners in (3, [0]), (4, []):
        zones = {"trees": [["apple", "apple"]], "ranger": ["birch"] * held}
        state = game.start(position={"zones": zones})
        assert (state.scores, state.winners) == ([12], winners)


@pytest.mark.parametrize("name", ["teams", "solo"])
def test_each_reads_the_score_in_one_line(name):
    text = (HERE / f"fs-{name}.yaml").read_text()
    assert (text.count("score("), text.count("functions:")) == (1, 0)
