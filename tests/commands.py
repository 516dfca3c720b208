"""Helpers for tests that run the `tablerules` command."""

import io
import signal
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

from tablerules.cli import main

COMMAND = [sys.executable, "-m", "tablerules.cli"]


class Done(NamedTuple):
    status: int
    out: str
    err: str


def run(*arguments, typed=()):
    """Runs the command in this process, with these lines as its input and no terminal."""
    out, err = io.StringIO(), io.StringIO()
    with (
        mock.patch("sys.argv", ["tablerules", *map(str, arguments)]),
        mock.patch("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed))),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as leaving:
            return Done(leaving.code or 0, out.getvalue(), err.getvalue())
    raise AssertionError("the command did not exit")


def heed_ctrl_c():
    """Run this in a new process, which would ignore Ctrl-C if the tests were started with `&`."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
