"""A command starts without the libraries that it does not need."""

import os
import subprocess
import sys
from unittest import mock

import pytest
import typer

from commands import COMMAND
from tablerules.cli import build_app, plain_values


@pytest.mark.skipif(sys.platform != "linux", reason="the cache lies elsewhere")
def test_a_game_that_has_passed_before_starts_without_the_slow_libraries(tmp_path):
    line = "validate limits --playouts 0"
    assert "jsonschema" in imported_by(line, tmp_path)
    imported = imported_by(line, tmp_path)
    assert "lark" in imported
    assert not imported & {"jsonschema", "pydantic", "numpy", "textual"}


def imported_by(line, folder):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], *line.split()],
        input="",
        capture_output=True,
        text=True,
        env=os.environ | {"XDG_DATA_HOME": str(folder), "XDG_CACHE_HOME": str(folder)},
    )
    return {one.rpartition("|")[2].strip() for one in done.stderr.splitlines()}


@pytest.mark.parametrize(
    "line",
    [
        "validate a b --format json --playouts 007 --set a=1 --set b=2",
        "validate a --playouts -1",
        "validate a --format JSON",
        "validate",
        "play a --seed -3 --plain --training 2 --save file --names=",
        "play a --training 0",
        "simulate a --games 0",
        "simulate a --games 1e3",
        "serve --port 70000",
        "print a --paper letter --no-backs --font one --bleed 2",
    ],
)
def test_the_short_cuts_give_what_typer_gives(line):
    name, *words = line.split()

    def values():
        command = typer.main.get_command(build_app((name,))).commands[name]
        try:
            return repr(command.make_context(name, [*words]).params)
        except typer.BadParameter as error:
            return error.format_message()

    with mock.patch.object(plain_values, "with_short_cuts", lambda _, params: params):
        expected = values()
    assert values() == expected
