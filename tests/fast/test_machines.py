"""The fast engine on a machine that lacks something."""

import compileall
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tablerules
from commands import COMMAND, run

GAMES = ["simulate", "tic-tac-toe", "--games", "20", "--jobs", "1", "--seats"]


def run_apart(*words, **how):
    return subprocess.run([*COMMAND, *words], capture_output=True, text=True, timeout=120, **how)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not keep this limit")
def test_it_plays_alike_where_four_gibibytes_of_addresses_cannot_be_reserved():
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (3 * 2**30, 3 * 2**30))

    done = run_apart(*GAMES, "mcts:4,random", preexec_fn=limit)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == run(*GAMES, "mcts:4,random").out


def test_without_its_source_files_the_referee_plays_and_that_is_said(tmp_path):
    source = Path(tablerules.__file__).parent
    copy = tmp_path / "interpreter" / "tablerules"
    shutil.copytree(source, copy)
    for folder in ("grammar", "schemas", "rulesets"):
        (tmp_path / folder).symlink_to(source.parents[1] / folder)
    compileall.compile_dir(copy / "fast", legacy=True, quiet=1)
    for file in (copy / "fast").rglob("*.py"):
        file.unlink()
    done = run_apart(*GAMES, "random", env=os.environ | {"PYTHONPATH": str(copy.parent)})
    assert (done.returncode, done.stdout) == (0, run(*GAMES, "random").out)
    assert done.stderr.endswith("as tablerules is installed without its .py files\n")
