"""Finds locals that may carry something about a hidden card across a decision.

A sample deals cards anew but keeps every other value, so such a local would let a bot peek.
"""

from collections.abc import Iterable, Iterator

from tablerules.diagnostics.catalogue.rule_problems import SECRET_VALUE
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.model.ir.operations import Reads
from tablerules.model.ir.steps import (
    Call,
    Decide,
    For,
    Procedure,
    SetLocal,
    Step,
    walk,
)
from tablerules.model.ir.terms import Local, Term
from tablerules.model.rules import SeenBy, ZoneKind
from tablerules.model.types import PLAYER, Type, certain


def secret_locals(procedures: Iterable[Procedure]) -> Iterator[Diagnostic]:
    procedures = list(procedures)
    finder = _Finder(procedures)
    for procedure in procedures:
        for local in finder.carried(procedure.body, set()):
            message = (
                f'search bots cannot play this game: "{local.name}" may keep something about a '
                "hidden card while a player decides"
            )
            yield SECRET_VALUE.at(local.span, message, "work it out where it is used instead")


def _peeks(term: Term, tainted: set[Local]) -> bool:
    """Whether its value may depend on what a hidden card is."""
    if not term.uses.isdisjoint(tainted):
        return True
    hidden = any(
        isinstance(part, ZoneKind) and part.seen_by not in (SeenBy.EVERYONE, SeenBy.TOP_ONLY)
        for part in term.reads
    )
    return hidden and Reads.FIELDS in term.reads and not _shows_in_play(term.type)


def _shows_in_play(type_: Type) -> bool:
    """Who is asked, or whose turn it is, is public anyway."""
    return certain(type_) is PLAYER


class _Finder:
    def __init__(self, procedures: list[Procedure]) -> None:
        self.asking: set[Procedure] = set()
        while more := [p for p in procedures if p not in self.asking and self.asks(p.body)]:
            self.asking.update(more)

    def asks(self, steps: list[Step]) -> bool:
        return any(
            isinstance(step, Decide)
            or (isinstance(step, Call) and not self.asking.isdisjoint(step.procedures))
            for step in walk(steps)
        )

    def _used_after_asking(self, local: Local, steps: list[Step]) -> bool:
        for place, step in enumerate(steps):
            if self.asks([step]):
                later = steps[place + 1 :] + [one for part in step.blocks for one in part]
                return any(local in term.uses for one in walk(later) for term in one.terms)
        return False

    def carried(self, steps: list[Step], tainted: set[Local]) -> Iterator[Local]:
        for place, step in enumerate(steps):
            if isinstance(step, SetLocal):
                if _peeks(step.value, tainted):
                    tainted.add(step.local)
                    if self._used_after_asking(step.local, steps[place + 1 :]):
                        yield step.local
            elif isinstance(step, For) and _peeks(step.items, tainted):
                if self.asks(step.body) and not _shows_in_play(step.local.type):
                    yield step.local
            elif isinstance(step, Call):
                for called in filter(None, step.procedures):
                    for parameter, arg in zip(called.parameters, step.args, strict=True):
                        if _peeks(arg, tainted) and self._used_after_asking(parameter, called.body):
                            yield Local(parameter.name, arg.type, arg.span)
            for inner in step.blocks:
                yield from self.carried(inner, tainted)
