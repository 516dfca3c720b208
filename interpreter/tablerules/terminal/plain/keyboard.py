"""Single key presses, without Enter."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

_END_OF_INPUT = "\x04"
_ESCAPE = "\x1b"

if sys.platform == "win32":
    import msvcrt

    _POLL_SECONDS = 0.002

    @contextmanager
    def single_keys() -> Iterator[None]:
        yield

    def discard_typed() -> None:
        while msvcrt.kbhit():
            msvcrt.getwch()

    def _read(seconds: float) -> str:
        deadline = time.monotonic() + seconds
        while not msvcrt.kbhit():
            if time.monotonic() >= deadline:
                return ""
            time.sleep(_POLL_SECONDS)
        key = msvcrt.getwch()
        return _ESCAPE + msvcrt.getwch() if key in "\x00\xe0" else key

else:
    import select
    import termios
    import tty

    @contextmanager
    def single_keys() -> Iterator[None]:
        before = termios.tcgetattr(sys.stdin)
        try:
            tty.setcbreak(sys.stdin)
            yield
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)

    def discard_typed() -> None:
        termios.tcflush(sys.stdin, termios.TCIFLUSH)

    def _read(seconds: float) -> str:
        if not select.select([sys.stdin], [], [], seconds)[0]:
            return ""
        return os.read(sys.stdin.fileno(), 256).decode(errors="replace") or _END_OF_INPUT


class Stopwatch:
    """Times keys from the moment when it is made. Keys typed before then do not count."""

    def __init__(self) -> None:
        discard_typed()
        self._start = time.monotonic()

    @property
    def ms(self) -> int:
        return round((time.monotonic() - self._start) * 1000)

    def keys(self, until_ms: int) -> str:
        """The next keys that are pressed, or none by then. Raises EOFError at Ctrl-D."""
        keys = _read(max(0, until_ms - self.ms) / 1000)
        if _END_OF_INPUT in keys:
            raise EOFError
        return keys.partition(_ESCAPE)[0]  # an arrow key arrives as an escape and letters
