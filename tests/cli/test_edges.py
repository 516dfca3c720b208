"""Outputs that fail, terminals that cannot draw, and requests to stop."""

import json
import os
import signal
import subprocess
import time
from importlib.metadata import version

import pexpect
import pytest

from commands import COMMAND, run
from tablerules import load


def test_the_version_is_printed():
    assert run("--version").out == f"tablerules {version('tablerules')}\n"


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


@pytest.mark.parametrize("module", ["typing", "typer", "lark", "tablerules.game.game"])
def test_ctrl_c_while_the_command_is_imported_ends_it_quietly(module):
    script = f"""
import signal, sys
sys.modules.pop({module!r}, None)
class Finger:
    def find_spec(self, name, *_):
        if name == {module!r}:
            signal.raise_signal(signal.SIGINT)
sys.meta_path.insert(0, Finger())
signal.signal(signal.SIGINT, signal.default_int_handler)
from tablerules.cli import main
main()
"""
    done = subprocess.run([COMMAND[0], "-c", script, "validate", "pig"], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")


@pytest.mark.parametrize(
    "words",
    [
        "play pig --seats random,random --set goal=2 --save kept",
        "simulate kuhn-poker --games 2 --jobs 1 --csv kept",
    ],
)
def test_a_file_is_synced_before_it_gets_its_name_and_its_folder_after(folder, monkeypatch, words):
    synced = []
    monkeypatch.setattr(
        os, "fsync", lambda file: synced.append((os.fstat(file).st_ino, os.path.exists("kept")))
    )
    assert run(*words.split()).status == 0
    assert not synced[0][1]
    assert [one for one, _ in synced[-2:]] == [os.stat("kept").st_ino, folder.stat().st_ino]
    assert synced[1][1]
