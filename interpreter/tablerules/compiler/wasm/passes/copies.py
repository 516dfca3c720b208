"""Copies a term, so that passes may note things on its locals and put it anywhere."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any, TypeGuard

from tablerules.model.ir import terms as ir
from tablerules.model.ir.term_analysis import is_plain
from tablerules.model.ir.terms import Function, Local, Term, read_local
from tablerules.model.types import BOOLEAN, KeyedZones

_TINY = 24  # The shared inliner leaves even such calls where Python could not nest their loops.


def copied(term: Term, names: dict[Local, Term]) -> Term:
    """Gives the term locals of its own, and puts in what `names` has for others.

    Looks that were hoisted go back to where they are used, which shows what depends on what.
    """

    def renamed(local: Local) -> Local:
        names[local] = read_local(new := replace(local), local.span)
        return new

    def copy(term: Term) -> Term:
        match term:
            case ir.LocalValue():
                return names.get(term.local, term)
            case ir.Constant():
                return term
            case ir.Inlined():
                return copy(term.body)
            case ir.Query():
                source, tests = copy(term.source), tuple[Term, ...]()
                if is_filter(source):  # The two loops become one.
                    local, names[term.local] = source.local, source.element
                    tests = conjuncts(source.where)
                    source = source.source
                else:
                    local = renamed(term.local)
                where = all_of((*tests, *conjuncts(term.where and copy(term.where))))
                element = copy(term.element)
                return ir.Query(term.type, term.span, local, source, where, element, term.flat)
            case ir.Let():
                kept = {}
                for local, value in zip(term.locals, term.values, strict=True):
                    value = copy(value)
                    if is_plain(value) and not (local.name and value.parts):
                        names[local] = value
                    else:
                        kept[renamed(local)] = value
                body = copy(term.body)
                return (
                    ir.Let(term.type, term.span, (*kept,), (*kept.values(),), body)
                    if kept
                    else body
                )
            case ir.FunctionCall(function=ir.Function(body=body) as called) if (
                body and body.size <= _TINY and not (called.recursive or called.cached)
            ):
                return copied(inlined(term, tuple(map(copy, term.args)), body), {})
            case ir.Keeping():
                return term.but(locals=tuple(map(renamed, term.locals)), body=copy(term.body))
            case ir.Once() if isinstance(new := names.get(term.local), ir.LocalValue):
                return term.but(local=new.local, value=copy(term.value))
        return _with_fixed_key(term.rebuilt(copy))

    return copy(term)


def outline(function: Function) -> Hashable:
    """Returns what functions have in common that differ only in their locals and places."""
    numbers = {local: number for number, local in enumerate(function.parameters)}

    def of(held: Any) -> Hashable:
        if isinstance(held, Local):
            return numbers.setdefault(held, len(numbers))
        if isinstance(held, ir.BaseTerm):
            return type(held), *[
                of(getattr(held, name)) for name in held.given_fields if name != "span"
            ]
        if isinstance(held, dict):
            return dict, of([*held.items()])
        return (*map(of, held),) if type(held) in (tuple, list) else held

    return (*(local.type for local in function.parameters), of(function.body))


def inlined(call: ir.FunctionCall, args: tuple[Term, ...], body: Term) -> Term:
    return ir.Let(call.type, call.span, (*call.function.parameters,), args, body)


def kept_in(term: Term) -> tuple[Local, ...]:
    return (*dict.fromkeys(one.local for one in ir.subterms(term) if isinstance(one, ir.Once)),)


def is_filter(term: Term) -> TypeGuard[ir.Query]:
    return isinstance(term, ir.Query) and not term.flat and ir.is_local(term.element, term.local)


def conjuncts(test: Term | None) -> tuple[Term, ...]:
    if isinstance(test, ir.AllOf):
        return tuple(one for part in test.tests for one in conjuncts(part))
    return (test,) if test else ()


def all_of(tests: tuple[Term, ...]) -> Term | None:
    return ir.AllOf(BOOLEAN, tests[0].span, tests) if tests[1:] else next(iter(tests), None)


def _with_fixed_key(term: Term) -> Term:
    match term:
        case ir.KeyedZone(
            zones=ir.NamedZone(type=KeyedZones(keys=keys), kind=kind, owner=None),
            key=ir.Constant(value=key),
        ) if key in keys:
            return ir.Constant(term.type, term.span, kind.first + key - keys.start)
    return term
