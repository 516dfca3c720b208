"""Errors in play: a refused move, or a ruleset that goes wrong."""

import traceback
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from tablerules.diagnostics.catalogue import EMPTY, IS_NONE, RUNAWAY
from tablerules.diagnostics.diagnostic import Diagnostic, Problem
from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.diagnostics.span import Span

# Generated code keeps under this global name, for each unit, the place of each of its lines.
LINE_PLACES = "LINE_PLACES"
# And under this one, for each line, the calls that were written out around it.
LINE_CALLERS = "LINE_CALLERS"

# A procedure's name, or None for a function, and where it is called. The outermost comes first.
Callers = tuple[tuple[str | None, Span], ...]


class IllegalMove(ValueError):
    """The move cannot be made now. The message says why, and the game is as it was."""


class Lack(NamedTuple):
    """Says what has gone wrong where a value is none but is needed."""

    problem: Problem
    message: str


NO_VALUE = Lack(IS_NONE, "this is none here, but a value is needed")
NO_ITEM = Lack(EMPTY, "there is nothing to take: it is empty")


class Fault(Exception):
    """A rule cannot be carried out.

    It needs no place of its own: the generated line that raised it has one, which saves the
    hot path from passing places around.
    """

    def __init__(self, problem: Problem, message: str, span: Span | None = None) -> None:
        super().__init__(message)
        self.problem = problem
        self.span = span
        self.callers: Callers = ()  # around the decision, if no instruction was running

    def lines(self) -> list[tuple[Callers, Span]]:
        """The generated lines that were running, the outermost first."""
        return [
            (names[LINE_CALLERS][unit][line - 1], names[LINE_PLACES][unit][line - 1])
            for frame, line in traceback.walk_tb(self.__traceback__)
            for names, unit in [(frame.f_globals, frame.f_code.co_filename)]
            if unit in names.get(LINE_PLACES, ()) and names[LINE_PLACES][unit][line - 1]
        ]

    def located(self, fallback: Span, hints: Iterable[str] = ()) -> Diagnostic:
        places: list[Span] = []
        for written_out, span in self.lines():
            places += [*(place for procedure, place in written_out if procedure is None), span]
        *callers, place = [*places, self.span] if self.span else places or [fallback]
        used = [f"reached from {caller}" for caller in reversed(callers) if caller != place]
        mend = self.problem.mend[0].lower() + self.problem.mend[1:].rstrip(".")
        found = self.problem.at(place, str(self), *dict.fromkeys(used), mend, *hints)
        return replace(found, callers=tuple(reversed(callers)))


def overworked() -> Fault:
    return Fault(RUNAWAY, f"the rules look at more than {WORK_PER_MOVE:,} items for one move")
