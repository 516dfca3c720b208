"""Finds the unordered zones by whose order the rules may go.

Such a zone is kept sorted. So its first card, say, tells something of all the others.
"""

from collections.abc import Iterator
from functools import cache

from tablerules.model.ir import steps
from tablerules.model.ir import terms as ir
from tablerules.model.ir.flow import Flow
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.terms import Term, functions_called
from tablerules.model.rules import Rules
from tablerules.model.types import (
    KeyedZones,
    ListOf,
    MapOf,
    TupleOf,
    Type,
    ZoneKind,
    ZoneOf,
    certain,
)

_BLIND_TERMS = (ir.Count, ir.Exists, ir.Sum, ir.Contains)
_BLIND_STEPS = (steps.Move, steps.Show, steps.Tell, steps.TurnOver, steps.Pick)


def order_dependent_zones(flow: Flow, rules: Rules) -> dict[ZoneKind, bool]:
    """Returns all but those whose cards are only counted, chosen from, or handled as a whole.

    Each has whether the rules may go by its order without first reading its cards' fields.
    """
    parts = Parts(flow)

    @cache
    def orders(term: Term) -> set[tuple[ZoneKind, bool]]:
        if isinstance(term, ir.Contents):
            return {(kind, True) for kind in _zone_kinds(term.zone, parts, rules)}
        found = {one for part in _handing_on(term) for one in orders(part)}
        if isinstance(term, ir.Query) and not term.flat and _reads_each(term):
            return {(kind, False) for kind, _ in found}
        if not isinstance(certain(term.type), ListOf):
            return found
        for function in functions_called(term):
            if function.recursive:
                return {(kind, True) for kind in rules.zone_kinds.values()}
            if function.body:
                found |= orders(function.body)
        return found

    def uses() -> Iterator[Term]:
        for term in parts.terms():
            if not isinstance(term, _BLIND_TERMS):
                yield from {*term.parts}.difference(_handing_on(term))
        for step in parts.steps:
            if not isinstance(step, _BLIND_STEPS):
                yield from step.terms

    every = {one for term in uses() for one in orders(term)}
    return {kind: (kind, True) in every for kind, _ in every if not kind.ordered}


def _reads_each(query: ir.Query) -> bool:
    return isinstance(query.where, ir.Compare) and any(
        isinstance(side, ir.Field) and ir.is_local(side.owner, query.local)
        for side in query.where.parts
    )


def _handing_on(term: Term) -> tuple[Term, ...]:
    """Returns the parts whose order only becomes that of the term."""
    match term:
        case ir.Query():
            return (term.source, term.element) if term.flat else (term.source,)
        case ir.Join() | ir.Without() | ir.Conditional():
            return term.parts
        case ir.Let():
            return (term.body,)
    return ()


def _zone_kinds(zone: Term, parts: Parts, rules: Rules) -> set[ZoneKind]:
    """Returns the kinds that the zone may be of: any, unless all ways to it begin with a name."""
    kinds, waiting, seen = set[ZoneKind](), [zone], {zone}
    while waiting:
        match term := waiting.pop():
            case ir.NamedZone():
                kinds.add(term.kind)
                continue
            case ir.LocalValue():
                sources = parts.bindings.get(term.local, [])
            case _:
                sources = [*term.parts, *filter(None, (one.body for one in functions_called(term)))]
        sources = [one for one in sources if _holds_zones(one.type)]
        if not sources:
            return {*rules.zone_kinds.values()}
        waiting += {*sources} - seen
        seen.update(sources)
    return kinds


def _holds_zones(type_: Type) -> bool:
    type_ = certain(type_)
    if isinstance(type_, ListOf):
        return _holds_zones(type_.item)
    return isinstance(type_, ZoneOf | KeyedZones | MapOf | TupleOf)  # The last two may.
