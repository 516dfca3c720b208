"""Notes which places of a ruleset run, by tracing the code that was generated from them."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from tablerules.diagnostics.span import Span
from tablerules.engine.faults import LINE_PLACES


@contextmanager
def tracing(reached: set[Span]) -> Iterator[None]:
    def on_call(frame: FrameType, event: str, argument: object) -> Any:
        return on_line if LINE_PLACES in frame.f_globals else None

    def on_line(frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            places = frame.f_globals[LINE_PLACES][frame.f_code.co_filename]
            reached.add(places[frame.f_lineno - 1])
        return on_line

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(before)
