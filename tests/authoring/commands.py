"""Runs the `tablerules` command within the test's own process."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from tablerules.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def tablerules(*arguments):
    out, err, status = io.StringIO(), io.StringIO(), 0
    argv = ["tablerules", *map(str, arguments)]
    with (
        patch.multiple(sys, argv=argv, stdin=io.StringIO()),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as leaving:
            status = leaving.code or 0
    return Ran(status, out.getvalue(), err.getvalue())
