"""Errors in play: a refused move, or a ruleset that goes wrong."""

import traceback
from collections.abc import Iterable

from tablerules.diagnostics.catalogue.playing import RUNAWAY
from tablerules.diagnostics.diagnostic import Diagnostic, Problem
from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.diagnostics.span import Span

# Generated code keeps under this global name, for each unit, the place of each of its lines.
LINE_PLACES = "LINE_PLACES"


class IllegalMove(ValueError):
    """The move cannot be made now. The message says why, and the game is as it was."""


class Fault(Exception):
    """A rule cannot be carried out.

    It needs no place of its own: the generated line that raised it has one, which saves the
    hot path from passing places around.
    """

    def __init__(self, problem: Problem, message: str, span: Span | None = None) -> None:
        super().__init__(message)
        self.problem = problem
        self.span = span

    def located(self, fallback: Span, hints: Iterable[str] = ()) -> Diagnostic:
        places = [
            frame.f_globals[LINE_PLACES][frame.f_code.co_filename][line - 1]
            for frame, line in traceback.walk_tb(self.__traceback__)
            if LINE_PLACES in frame.f_globals
        ]
        *callers, place = [*places, self.span] if self.span else places or [fallback]
        used = (f"reached from {caller}" for caller in reversed(callers) if caller != place)
        return self.problem.at(place, str(self), *used, *hints)


def overworked() -> Fault:
    return Fault(RUNAWAY, f"the rules look at more than {WORK_PER_MOVE:,} items for one move")
