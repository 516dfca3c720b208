"""Compares what an example expects with the state that its moves led to."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from tablerules.compiler.loader import Compiled, within_depth
from tablerules.diagnostics.catalogue import EXAMPLE_FAILS
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.diagnostics.span import Span
from tablerules.engine.occupancy import cards_on
from tablerules.engine.seen_values import describe
from tablerules.engine.sight import ALL_SEEING
from tablerules.engine.table import Table
from tablerules.game.game import State
from tablerules.game.internals import table_of
from tablerules.language.context import Context, Scope
from tablerules.language.expressions.conversions import listed
from tablerules.language.expressions.operands import expression
from tablerules.model.faults import Fault
from tablerules.model.ir.terms import Local
from tablerules.model.types import (
    BOOLEAN,
    NUMBER,
    PLAYER,
    TEXT,
    ListOf,
    MapOf,
    Maybe,
    Type,
    ZoneOf,
    certain,
)
from tablerules.model.vocabulary import normal
from tablerules.source.data import to_data
from tablerules.source.tree import Node, Scalar


class Difference(NamedTuple):
    """A difference is a failure that another value in the example would mend."""

    failure: Diagnostic
    written: Node
    actual: Any  # lists, dicts and words
    what: str  # names the value for a short list of differences

    @property
    def briefly(self) -> str:
        return f"{self.what}: was {_shown(to_data(self.written))}, is now {_shown(self.actual)}"


Failure = Diagnostic | Difference


def check_expectations(compiled: Compiled, state: State, expectations: Node) -> list[Failure]:
    return [
        failure
        for question, expected in expectations.pairs()
        for failure in _check(compiled, state, question, expected)
    ]


def _mover(state: State) -> int:
    return next(iter(state.to_move), 0)


_ABOUT_THE_GAME: dict[str, tuple[Type, Callable[[State], Any]]] = {
    "me": (PLAYER, _mover),
    "over": (BOOLEAN, lambda state: state.over),
    "to_move": (ListOf(PLAYER), lambda state: tuple(state.to_move)),
    "moves": (ListOf(TEXT), lambda state: tuple(state.moves(_mover(state)))),
    "scores": (ListOf(NUMBER), lambda state: tuple(state.scores)),
    "results": (ListOf(TEXT), lambda state: tuple(state.results)),
    "ending": (Maybe(TEXT), lambda state: state.ending),
    "winners": (ListOf(PLAYER), lambda state: tuple(state.winners)),
}


def expectation_scope(known: Context, span: Span) -> Scope:
    """Make a scope in a context of its own, so that a mistake leaves the game's as it is."""
    context = replace(known, diagnostics=[], unknown=[], forms=dict(known.forms))
    extras = (
        Local(name, type_, span)
        for name, (type_, _) in _ABOUT_THE_GAME.items()
        if name not in context.globals and name not in context.callables
    )
    return context.scope().bind(*extras)


def _check(compiled: Compiled, state: State, question: Scalar, expected: Node) -> list[Failure]:
    scope = expectation_scope(compiled.context, question.span)
    context = scope.context
    extras = [one for one in scope.locals.values() if isinstance(one, Local)]
    table = table_of(state)
    table.fuel = WORK_PER_MOVE
    with within_depth(question.span):
        term = expression(scope, question)
        if context.has_errors():
            return [*context.diagnostics, *(found for _, found in context.unknown)]
        term = term if isinstance(certain(term.type), ZoneOf) else listed(term)
        function = compiled.function(term, extras)
    values = [
        _ABOUT_THE_GAME[local.name][1](state) if local in term.uses or local.name == "me" else None
        for local in extras
    ]
    try:
        actual = _as_data(table, term.type, function(table, *values))
    except Fault as fault:
        return [fault.located(question.span)]
    if question.text == "moves" and isinstance(actual, list):
        actual = _Unordered(actual)
    wanted = to_data(expected)
    if _agree(wanted, actual):
        return []
    hints = f"expected: {_shown(wanted)}", f"actual:   {_shown(actual)}"
    failure = EXAMPLE_FAILS.at(question.span, f"{question.text} is not as expected", *hints)
    return [Difference(failure, expected, actual, question.text)]


class _Unordered(list[Any]):
    """Matches a list of the same items in any order."""


def _as_data(table: Table, type_: Type, value: Any) -> Any:
    type_ = certain(type_)
    if value is not None and isinstance(type_, ZoneOf):
        cards = _as_data(table, ListOf(type_.card), cards_on(table, value))
        return cards if table.rules.zones[value].kind.ordered else _Unordered(cards)
    if value is not None and isinstance(type_, ListOf):
        return [_as_data(table, type_.item, item) for item in value]
    if value is not None and isinstance(type_, MapOf):
        return {
            describe(table, ALL_SEEING, type_.key, key): _as_data(table, type_.value, item)
            for key, item in value.items()
        }
    return describe(table, ALL_SEEING, type_, value)


def _agree(wanted: Any, actual: Any) -> bool:
    if isinstance(actual, list):
        wanted = wanted if isinstance(wanted, list) else [wanted]
        if isinstance(actual, _Unordered):
            wanted, actual = (
                sorted(normal(str(one)) for one in items) for items in (wanted, actual)
            )
        return len(wanted) == len(actual) and all(map(_agree, wanted, actual))
    if isinstance(actual, dict) and isinstance(wanted, dict):
        wanted, actual = (sorted([normal(k), v] for k, v in m.items()) for m in (wanted, actual))
        return _agree(wanted, actual)
    return isinstance(wanted, str) and isinstance(actual, str) and normal(wanted) == normal(actual)


def _shown(data: Any) -> str:
    if isinstance(data, list):
        return f"[{', '.join(map(_shown, data))}]"
    if isinstance(data, dict):
        return "{" + ", ".join(f"{key}: {_shown(item)}" for key, item in data.items()) + "}"
    return str(data)
