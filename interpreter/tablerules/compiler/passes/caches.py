"""Chooses the functions whose results are kept until a card is handled."""

from tablerules.model.ir.operations import Reads
from tablerules.model.ir.terms import Function, Query, functions_called, subterms
from tablerules.model.types import PLAYER, CardType, Enum, ZoneKind, ZoneOf, certain

_OF_CARDS = (Reads.FIELDS, Reads.PLACES, Reads.ORDER)


class Caches:
    def __init__(self) -> None:
        self._chosen: dict[Function, bool] = {}

    def suits(self, function: Function) -> bool:
        """It is slow, and reads only cards. Its arguments have few values, so little piles up."""
        if function not in self._chosen:
            reads = function.body.reads if function.body else ()
            types = [certain(local.type) for local in function.parameters]
            self._chosen[function] = (
                bool(reads)
                and all(part in _OF_CARDS or isinstance(part, ZoneKind) for part in reads)
                and all(one is PLAYER or isinstance(one, Enum | CardType | ZoneOf) for one in types)
                and _has_several_queries(function)
            )
        return self._chosen[function]


def _has_several_queries(function: Function) -> bool:
    queries, waiting, seen = 0, [function], {function}
    while waiting and queries < 2:
        body = waiting.pop().body
        for term in subterms(body) if body else ():
            queries += isinstance(term, Query) and not term.flat
            called = [one for one in functions_called(term) if one not in seen]
            seen.update(called)
            waiting += called
    return queries > 1
