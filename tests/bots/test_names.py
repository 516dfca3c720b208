"""Naming bots, the user's own among them, as docs/bots.md says."""

import json
import re
import shlex

import pytest

import tablerules.bots
from commands import run
from docs.pages import blocks, page
from playing import bundled
from tablerules import IllegalMove
from tablerules.bots import BOT_NAMES, Move, Seat, make_bot

OWN_BOT, FROM_PYTHON = (text for _, kind, text in blocks("bots") if kind == "python")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("hrad", '"hard"'),
        ("", "there is no bot"),
        ("mcts:0", "as in mcts:500"),
        ("mcts:-3", "as in mcts:500"),
        ("mcts:", "as in mcts:500"),
        ("hard:50", "only mcts takes a budget"),
        ("missing.py:Bot", "cannot load"),
        ("no_such_module:Bot", "cannot load"),
    ],
)
def test_a_bad_name_is_explained(name, message):
    with pytest.raises(ValueError, match=message):
        make_bot(name, bundled("pig"), 0, trusted=True)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("class Bot(:", "SyntaxError"),
        ("class Bots:\n def choose(self, seat): ...", 'no class "Bot".*"Bots"'),
        ("class Bot: ...", r"from \(game, seed\)"),
        ("class Bot:\n def __init__(self, game, seed): ...", "no method choose"),
    ],
)
def test_a_bad_file_is_explained(folder, code, message):
    (folder / "mine.py").write_text(code)
    with pytest.raises(ValueError, match=message):
        make_bot("mine.py:Bot", bundled("pig"), 0, trusted=True)


def test_code_runs_only_when_it_is_trusted(folder):
    (folder / "mine.py").write_text("open('ran', 'w').close()")
    with pytest.raises(ValueError, match="only if you name it"):
        make_bot("mine.py:Bot", bundled("pig"), 0)
    assert not (folder / "ran").exists()


def test_a_bot_returns_a_move_or_its_text(folder):
    code = "class Bot:\n def __init__(self, game, seed): self.choose = lambda seat: [{}][seed]"
    (folder / "mine.py").write_text(code.format("'roll', None"))
    seat = Seat(bundled("pig").start(), 0)
    text, nothing = (make_bot("mine.py:Bot", seat.game, n, trusted=True) for n in range(2))
    assert text.choose(seat) == Move("roll")
    with pytest.raises(IllegalMove, match="must return a Move"):
        nothing.choose(seat)


def test_a_bot_that_crashes_is_told_its_own_line(folder):
    code = "class Bot:\n def __init__(self, *_): ...\n def choose(self, seat): seat.sample([])"
    (folder / "mine.py").write_text(code)
    done = run("play", "pig", "--seats", "mine.py:Bot,random", "--plain")
    assert done.status == 1
    assert "stopped at mine.py:3 with TypeError" in done.err


def test_the_documented_bot_beats_random(folder):
    (folder / "lookahead.py").write_text(OWN_BOT)
    [command] = [text for _, _, text in blocks("bots") if "--seats lookahead" in text]
    done = run(*shlex.split(command)[1:], "--jobs", 1, "--format", "json")
    assert json.loads(done.out)["seats"][0]["win_rate"] > 0.9


def test_the_documented_bot_takes_part_in_races(folder):
    (folder / "lookahead.py").write_text(OWN_BOT)
    seats = ["--seats", "lookahead.py:Lookahead,easy,easy"]
    done = run("simulate", "muecke-mit-tuecke", *seats, "--games=5", "--jobs=1", "--format=json")
    assert json.loads(done.out)["seats"][0]["win_rate"] > 0.5


def test_the_documented_game_loop_runs():
    assert "assert " in FROM_PYTHON
    exec(FROM_PYTHON, {})


def test_every_public_name_is_documented():
    seat = Seat(bundled("pig").start(), 0)
    names = {*tablerules.bots.__all__, *BOT_NAMES, *(n for n in dir(seat) if n[0] != "_")}
    assert names <= set(re.findall(r"`(\w+)", page("bots")))
