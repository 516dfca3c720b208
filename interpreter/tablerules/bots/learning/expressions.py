"""Finds the ruleset's own expressions that may tell a bot something about a position or a pick.

What an author counts and compares is most often what matters in the game.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from tablerules.bots.compiled.feature_schema import key_of
from tablerules.diagnostics.span import Span
from tablerules.language.expressions.sorts import converted, sort_test
from tablerules.model.ir import terms as ir
from tablerules.model.ir.flow import Flow
from tablerules.model.ir.nodes import IrNode
from tablerules.model.ir.operations import Operation, Reads
from tablerules.model.ir.parts import Parts, reaches, terms_of_action
from tablerules.model.ir.steps import CheckedAction, Procedure, SetLocal, walk
from tablerules.model.ir.terms import Function, Local, Term, subterms
from tablerules.model.types import (
    BOOLEAN,
    NUMBER,
    PLAYER,
    CardType,
    Either,
    Enum,
    ListOf,
    Type,
    Variable,
    ZoneKind,
    certain,
    maybe,
)

_OF_THE_POSITION, _OF_A_PICK, _OF_AN_ACTION, _AFTER_A_MOVE = 48, 14, 14, 24  # at most
_GAPS, _DEEPEST_CALL = 4, 3  # for a pick, at most
_LARGEST = 400  # nodes, with every function written out
_MOST_LOOKED_AT = 20_000
_OF_NO_MEANING = (Span, Operation, Procedure)
_TOO_PLAIN = (ir.Constant, ir.LocalValue, ir.VariableValue, ir.Not, ir.Present, ir.Seeking)


class Expression(NamedTuple):
    key: int
    term: Term
    parameters: list[Local]  # `me`, the pick, the one before it, and the one before that


class ExpressionFinder:
    def __init__(self, flow: Flow) -> None:
        self._keys = _TermKeys()
        found = islice(Parts(flow).terms(), _MOST_LOOKED_AT)
        self._terms = [term for term in map(_as_feature, found) if term and len(term.uses) <= 2]
        self._of_picks: dict[Type, list[Expression]] = {}

    def of_the_position(self) -> list[Expression]:
        found = (
            (term, [*term.uses])
            for term in self._terms
            if term.reads and [local.type for local in term.uses] in ([], [PLAYER])
        )
        return self._chosen(found, _OF_THE_POSITION)

    def after_a_move(self) -> list[Expression]:
        """Finds the expressions of the position that a preview compares. Their pick is a seat."""
        found = (
            (term, [None, *term.uses])
            for term in self._terms
            if term.reads and [local.type for local in term.uses] in ([], [PLAYER])
        )
        return self._chosen(found, _AFTER_A_MOVE)

    def of_a_stage(self, action: CheckedAction, number: int) -> list[Expression]:
        """Finds the expressions about a stage. Those of a choice of several also get its items."""
        me, choices = action.procedure.parameters[0], action.choices
        choice = choices[number]
        earlier = [one.local for one in reversed(choices[max(0, number - 2) : number])]
        places = [me, *([None] if choice.size else []), choice.local, *earlier][:4]
        found = (
            (term, places)
            for term in map(_as_feature, _with_names_written_out(action))
            if term and choice.local in term.uses and term.uses <= {*places} and _relates(term)
        )
        assert isinstance(choice.source.type, ListOf)
        own = self._chosen(found, _OF_AN_ACTION)
        usual = self.of_a_pick(choice.source.type.item)
        gaps = (gap for term in _with_names_written_out(action) for gap in _gaps(term))
        found = (
            (gap, places) for gap in gaps if choice.local in gap.uses and gap.uses <= {*places}
        )
        return [*{one.key: one for one in (*usual, *own, *self._chosen(found, _GAPS))}.values()]

    def of_a_pick(self, type_: Type) -> list[Expression]:
        """Finds whatever the rules ask about any value of this type."""
        if type_ not in self._of_picks:
            # The rules may only ever ask about one that could also be none.
            asked = type_ if any(_about(type_, self._terms)) else maybe(type_)
            gaps = [gap for term in self._terms for gap in _gaps(term)]
            self._of_picks[type_] = [
                *self._chosen(_about(asked, self._terms), _OF_A_PICK),
                *self._chosen(_about(asked, gaps), _GAPS),
            ]
            for sort in type_.sorts if isinstance(type_, Either) else ():
                self._of_picks[type_] += (
                    _of_a_sort(one, sort, type_) for one in self.of_a_pick(sort)
                )
        return self._of_picks[type_]

    def _chosen(
        self, found: Iterable[tuple[Term, Iterable[Local | None]]], most: int
    ) -> list[Expression]:
        """Keeps the smallest, and some of the largest, which are nearest to the game's aim."""
        each: dict[int, Expression] = {}
        for term, given in found:
            if Reads.TURNS in term.reads:  # No seat is shown the direction of play.
                continue
            places = [*given, None, None, None, None][:4]
            parameters = [one or Local("", NUMBER, term.span) for one in places]
            used = [one.name if one in term.uses else "" for one in parameters]
            key = key_of(self._keys.of(term), used)
            each.setdefault(key, Expression(key, _guarded(term), parameters))
        ordered = sorted(each.values(), key=lambda one: (one.term.size, one.key))
        return (
            ordered if len(ordered) <= most else ordered[: most - most // 3] + ordered[-most // 3 :]
        )


def expression_of(name: object, term: Term, seat: Local) -> Expression:
    """Makes an expression whose pick is a seat."""
    first, *rest = (Local("", NUMBER, term.span) for _ in range(3))
    return Expression(key_of(name), term, [first, seat, *rest])


def _of_a_sort(expression: Expression, sort: Type, mixed: Type) -> Expression:
    """Asks a mixed pick what the rules ask of one of its sorts. For any other, it gives none."""
    key, term, (me, plain, *earlier) = expression
    span, type_, local = term.span, maybe(term.type), Local(plain.name, mixed, plain.span)
    pick = ir.read_local(local, span)
    asked = ir.Let(term.type, span, (plain,), (converted(pick, sort),), term)
    test, none = sort_test(pick, (sort,), span), ir.Constant(type_, span, None)
    term = ir.Conditional(type_, span, test, asked, none)
    return Expression(key_of(key, str(sort)), term, [me, local, *earlier])


def _about(type_: Type, terms: Iterable[Term]) -> Iterator[tuple[Term, list[Local | None]]]:
    if certain(type_) in (NUMBER, BOOLEAN):
        return
    for term in terms:
        locals_ = sorted(term.uses, key=lambda one: (one.name != "me", one.name))
        if locals_ and locals_[-1].type != type_:
            locals_.reverse()
        types = [one.type for one in locals_]
        if types in ([type_], [PLAYER, type_]) and _relates(term):
            yield term, [None, *locals_][-2:]


def _gaps(term: Term, depth: int = 0) -> Iterator[Term]:
    """Gives, for `a > b + c`, how far `a` is from each part, as the other may be a secret."""
    if term.size > _LARGEST:
        return
    if isinstance(term, ir.FunctionCall) and term.function.body and depth < _DEEPEST_CALL:
        given = dict(zip(term.function.parameters, term.args, strict=True))
        for part in subterms(replaced(term.function.body, given)):
            yield from _gaps(part, depth + 1)
    elif isinstance(term, ir.Compare):
        for one, other in ((term.left, term.right), (term.right, term.left)):
            is_sum = isinstance(other, ir.Arithmetic) and other.sign == "+"
            if is_sum and one.type is NUMBER and all(x.reads for x in (one, *other.parts)):
                yield from (ir.Arithmetic(NUMBER, term.span, "-", one, x) for x in other.parts)


def _as_feature(term: Term) -> Term | None:
    """Gives the term as a number, a truth, a word or the best of some, if it is worth a look."""
    if isinstance(term, _TOO_PLAIN) or term.size > _LARGEST:
        return None
    if reaches(term, ir.DryRun):
        return None  # its size leaves out the steps that it runs
    if isinstance(term, ir.Count | ir.Exists) and isinstance(term.items, ir.Query):
        return None  # the query's own count says as much
    if certain(term.type) in (NUMBER, BOOLEAN) or isinstance(certain(term.type), Enum):
        return term
    if isinstance(term, ir.Best) and isinstance(certain(term.type), CardType):
        return term
    if certain(term.type) is PLAYER and any(isinstance(one, ir.Best) for one in subterms(term)):
        return term  # such as who takes the trick
    if isinstance(term, ir.Query) and term.where:
        return ir.Count(NUMBER, term.span, term)
    is_listed = isinstance(term, ir.FunctionCall | ir.Apply) and isinstance(term.type, ListOf)
    return ir.Count(NUMBER, term.span, term) if is_listed else None


def _relates(term: Term) -> bool:
    """Says whether it says more than what the pick itself is."""
    return len(term.uses) > 1 or bool(term.reads - {Reads.FIELDS})


def _with_names_written_out(action: CheckedAction) -> Iterator[Term]:
    """Gives the parts of the action's terms, with what `let` has named in place of the name."""
    named: dict[Local, Term] = {}
    for term in terms_of_action(action):
        yield from subterms(term)
    for step in walk(action.procedure.body):
        for term in step.terms:
            yield from subterms(replaced(term, named))
        if isinstance(step, SetLocal) and step.is_new and step.value.size < _LARGEST // 4:
            value = replaced(step.value, named)
            if value.size < _LARGEST:
                named[step.local] = value


def replaced(term: Term, named: Mapping[Local, Term]) -> Term:
    if isinstance(term, ir.LocalValue):
        return named.get(term.local, term)
    if term.uses.isdisjoint(named):
        return term
    return term.rebuilt(lambda part: replaced(part, named))


def _guarded(term: Term) -> Term:
    """Makes the term none where it lacks a value that the rules ensure, as a fault is slow."""
    span, none = term.span, ir.Constant(maybe(term.type), term.span, None)
    needed = [
        part.value
        for part in subterms(term)
        if isinstance(part, ir.Present) and part.uses <= term.uses
    ]
    for value in needed[:4]:
        is_there = ir.Compare(BOOLEAN, span, "!=", value, ir.Constant(value.type, span, None))
        term = ir.Conditional(maybe(term.type), span, is_there, term, none)
    return term


class _TermKeys:
    """Gives two terms one key if they are written alike, and so is all that they call."""

    def __init__(self) -> None:
        self._known: dict[object, int] = {}

    def of(self, part: Any) -> object:
        if isinstance(part, IrNode | Function):
            if part not in self._known:
                self._known[part] = 0  # for a function that calls itself
                names = part.given_fields if isinstance(part, IrNode) else ("body",)
                parts = (self.of(getattr(part, name)) for name in names)
                self._known[part] = key_of(type(part).__name__, *parts)
            return self._known[part]
        if isinstance(part, Local | Variable | ZoneKind):
            return part.name
        if isinstance(part, _OF_NO_MEANING):
            return None
        if isinstance(part, dict):
            return self.of([*part.items()])
        return [*map(self.of, part)] if isinstance(part, tuple | list) else str(part)
