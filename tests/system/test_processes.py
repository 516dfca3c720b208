"""No file that came with a ruleset is ever imported."""

import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from commands import COMMAND
from measure.running import simulated, treatments
from tablerules.system.workers import Processes

SCRIPT = [str(Path(sysconfig.get_path("scripts"), "tablerules"))]
BOT = """
class First:
    def __init__(self, game, seed):
        pass

    def choose(self, seat):
        return seat.moves()[0]
"""


@pytest.fixture
def download(folder):
    for name in ("signal", "pickle", "random", "multiprocessing", "yaml", "typer", "sitecustomize"):
        (folder / f"{name}.py").write_text("open('imported', 'a').write(__name__)")
    (folder / "mine.py").write_text(BOT)
    yield folder
    assert not (folder / "imported").exists(), (folder / "imported").read_text()


@pytest.mark.parametrize("command", [SCRIPT, COMMAND], ids=["script", "module"])
def test_the_command_and_its_workers_load_only_the_bot_that_is_named(download, command):
    words = ["simulate", "tic-tac-toe", "--games", "4", "--jobs", "2", "--seats", "mine.py:First"]
    done = subprocess.run([*command, *words], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0 and "4 games" in done.stdout, done.stderr


def test_the_language_server_loads_nothing_from_the_open_folder(download):
    done = subprocess.run([*SCRIPT, "lsp"], input=b"", capture_output=True, timeout=120)
    assert b"Traceback" not in done.stderr


def test_workers_find_what_the_program_does_except_in_its_working_folder(download, monkeypatch):
    (library := download / "library").mkdir()
    (library / "bot_from_a_library.py").write_text(BOT)
    monkeypatch.syspath_prepend(library)
    arms = treatments("pig", bots=["bot_from_a_library:First"], players=2, max_moves=9)
    monkeypatch.setattr(sys, "path", ["", ".", str(download), *sys.path])
    assert simulated(arms, 0, 1, Processes(1)).games == 1
