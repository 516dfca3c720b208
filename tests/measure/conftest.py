import json
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from tablerules import cli


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The working directory, with a copy of the rulesets beside this file."""
    folder = shutil.copytree(Path(__file__).parent / "rulesets", tmp_path / "work")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs a command in this process, and with one job unless it says otherwise."""

    def run(command):
        words = command.split()
        if "--jobs" not in words and "--cluster" not in words:
            words += ["--jobs", "1"]
        monkeypatch.setattr(sys, "argv", ["tablerules", *words])
        with pytest.raises(SystemExit) as left:
            cli.main()
        return Ran(left.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def figures(run):
    def figures(command):
        ran = run(f"{command} --format json")
        assert ran.status == 0, ran.err
        return json.loads(ran.out)

    return figures
