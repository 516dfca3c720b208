import re
import subprocess
import sys
from pathlib import Path

from commands import run
from tablerules import cli


def test_help_lists_every_command_once_under_a_heading_and_whole():
    page = run("--help").out
    files = Path(cli.__file__).parent.glob("*_command.py")
    listed = re.findall(r"(?m)^  ([a-z]+)  +\S", page)
    assert sorted(listed) == sorted(path.stem.removesuffix("_command") for path in files)
    assert re.search(r"Put it on paper:\n  print .*\n  rules ", page)
    assert "...\n" not in page.split("\n", 1)[1]


def test_help_does_not_wait_for_rich():
    code = "import sys, tablerules.cli as cli; cli.build_app(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "tablerules.cli.new_command" in loaded and "rich.console" not in loaded
