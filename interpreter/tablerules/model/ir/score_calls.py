"""Defines what `score(player)` calls, and follows a term to such calls."""

from collections.abc import Iterator
from typing import NamedTuple

from tablerules.model.ir import terms as ir
from tablerules.model.ir.parts import terms_from
from tablerules.model.ir.terms import Function, Local, Term, functions_called


class Score(Function):
    """Adds up a player's score lines. To the passes and back ends it is a function like any."""


def is_score(term: Term) -> bool:
    return isinstance(term, ir.FunctionCall) and isinstance(term.function, Score)


def reads_score(term: Term) -> bool:
    return any(map(is_score, terms_from([term])))


class Reached(NamedTuple):
    """Holds a term, with the way that leads to it."""

    term: Term
    calls: tuple[Term, ...]  # The outermost comes first.
    mine: frozenset[Local]  # These locals surely hold the player with whom the way began.

    def is_mine(self, player: Term | None) -> bool:
        while isinstance(player, ir.Present):
            player = player.value
        return isinstance(player, ir.LocalValue) and player.local in self.mine


def reached_from(term: Term, *mine: Local) -> Iterator[Reached]:
    """Yields the term and each of its parts, also within what it calls."""
    waiting = [Reached(term, (), frozenset(mine))]
    seen: set[tuple[Function, frozenset[Local]]] = set()
    while waiting:
        yield (here := waiting.pop())
        term = here.term
        if isinstance(term, ir.Let):
            for local, value in zip(term.locals, term.values, strict=True):
                here = here._replace(mine=here.mine | {local}) if here.is_mine(value) else here
        waiting += (here._replace(term=part) for part in reversed(term.parts))
        if isinstance(term, ir.FunctionCall | ir.FormulaCall):
            for function in functions_called(term):
                passed = zip(function.parameters, term.args, strict=False)
                handed_on = frozenset(local for local, value in passed if here.is_mine(value))
                if function.body and (function, handed_on) not in seen:
                    seen.add((function, handed_on))
                    waiting.append(Reached(function.body, (*here.calls, term), handed_on))
