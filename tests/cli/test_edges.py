"""Outputs that fail, terminals that cannot draw, and requests to stop."""

import json
import os
import signal
import subprocess
import time

import pexpect
import pytest

from commands import COMMAND, run
from tablerules import load


def test_the_version_is_printed():
    assert run("--version").out.startswith("tablerules 1.")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a full device")
def test_a_full_disk_behind_the_output_gets_a_message():
    with open("/dev/full", "w") as full:
        done = subprocess.run([*COMMAND, "show", "pig"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"error: the output: No space left on device\n")


def at_terminal(**settings):
    env = os.environ | {"TERM": "xterm", **settings}
    return pexpect.spawn(COMMAND[0], [*COMMAND[1:], "play", "pig"], env=env, timeout=60)


def test_a_terminal_without_utf_8_gets_plain_play():
    with at_terminal(PYTHONIOENCODING="latin-1") as child:
        child.expect_exact("seat 1> ")


def test_a_killed_full_screen_leaves_the_terminal_as_it_was():
    with at_terminal() as child:
        child.expect_exact("roll")
        child.kill(signal.SIGTERM)
        child.expect_exact("\x1b[?1049l")  # back from the alternate screen
        child.expect_exact("To go on: tablerules resume")
        assert child.getecho()


def test_a_killed_simulation_reports_the_games_that_are_done(tmp_path):
    words = ["simulate", "kuhn-poker", "--games", "99999999", "--jobs", "1", "--format", "json"]
    command = [*COMMAND, *words, "--csv", "games.csv"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as process:
        while process.poll() is None and sum(p.stat().st_size for p in tmp_path.iterdir()) < 50_000:
            time.sleep(0.01)
        process.terminate()
        assert json.load(process.stdout)["games"] > 0
    assert [path.name for path in tmp_path.iterdir()] == ["games.csv"]


def test_a_tables_cell_is_set_like_an_option_and_saved(tmp_path):
    game = load("forest-shuffle", options={"species.birch.cost": 3})
    state = game.start(position={"rest": "deck", "zones": {"hand": [["birch"], []]}})
    assert state.choices(0)[-1].card.rule.startswith("Costs 3")
    file = tmp_path / "game.json"
    run("play", "forest-shuffle", "--set", "species.birch.cost=3", "--save", file)
    assert "Birch: Costs 3" in run("resume", file, typed=["rules"]).out
