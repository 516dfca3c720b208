"""The one way to start Python in another process."""

import os
import sys
from collections.abc import Callable


def python_command(main: Callable[[], None]) -> list[str]:
    """Runs a module's function. It finds the modules that we do, but none in the working folder.

    Whatever came with a ruleset lies there. `python -c` would look there first, and so would every
    process that `multiprocessing` spawns.
    """
    flags = "-PE" if sys.flags.ignore_environment else "-P"
    code = f"import sys; sys.path[:0] = sys.argv[1:]; import {main.__module__} as module"
    paths = [path for path in sys.path if not _is_working_folder(path)]
    return [sys.executable, flags, "-c", f"{code}; module.{main.__name__}()", *paths]


def _is_working_folder(path: str) -> bool:
    try:
        return os.path.samefile(path or os.curdir, os.curdir)
    except OSError:
        return False
