"""Reads single key presses, without Enter."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

_END_OF_INPUT = "\x04"
_ESCAPE = "\x1b"

if sys.platform == "win32":
    import ctypes
    import msvcrt
    import struct

    # `msvcrt.getwch` gives the same for the letter à as for the start of an arrow key.
    # It gives a kind, whether the key is down, and a character.
    _INPUT_RECORD = struct.Struct("<H2xi6xH4x")
    _KEY_EVENT, _SIGNALLED = 1, 0
    _POLL_MS = 50  # Ctrl-C cannot break off a wait

    def _console(function: str, *arguments: object) -> int:
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdin.fileno()))
        return int(getattr(ctypes.windll.kernel32, function)(handle, *arguments))

    @contextmanager
    def single_keys() -> Iterator[None]:
        yield

    def discard_typed() -> None:
        _console("FlushConsoleInputBuffer")

    def _read(seconds: float) -> str:
        deadline = time.monotonic() + seconds
        record, count = ctypes.create_string_buffer(_INPUT_RECORD.size), ctypes.c_ulong()
        while True:
            left = max(0, round((deadline - time.monotonic()) * 1000))
            if _console("WaitForSingleObject", min(left, _POLL_MS)) == _SIGNALLED:
                if not _console("ReadConsoleInputW", record, 1, ctypes.byref(count)):
                    return _END_OF_INPUT
                kind, is_down, character = _INPUT_RECORD.unpack(record.raw)
                if kind == _KEY_EVENT and is_down and character:
                    return chr(character)
            elif not left:
                return ""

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
        """Wait until then for keys, and return any. Raise EOFError at Ctrl-D."""
        keys = _read(max(0, until_ms - self.ms) / 1000)
        if _END_OF_INPUT in keys:
            raise EOFError
        return keys.partition(_ESCAPE)[0]  # An arrow key arrives as an escape and letters.
