"""Checks `thing.name`: fields, columns, and the zones and variables that something owns."""

from tablerules.diagnostics.catalogue import MISPLACED
from tablerules.diagnostics.span import Span
from tablerules.language.context import Scope
from tablerules.language.expressions import calls, words
from tablerules.language.expressions.calls import Cell
from tablerules.language.expressions.conversions import a, listed, present
from tablerules.language.syntax.parser import Syntax
from tablerules.model.ir import terms as ir
from tablerules.model.ir.terms import Term, mistake
from tablerules.model.types import (
    BOOLEAN,
    MISTAKE,
    NUMBER,
    PLAYER,
    REACTION,
    TEAM,
    CardType,
    Enum,
    FaceOf,
    ListOf,
    Maybe,
    Type,
    Variable,
    ZoneKind,
)


def check_member(scope: Scope, syntax: Syntax) -> Term:
    found = member(scope, syntax)
    if not isinstance(found, Cell):
        return found
    span = scope.span(syntax)
    if found.column.kind == "steps":
        filled = tuple(cell and True for cell in found.column.cells)
        return ir.Column(Maybe(BOOLEAN), span, found.row, filled)
    return calls.call_formula(scope, found, (), span)


def member(scope: Scope, syntax: Syntax) -> Term | Cell:
    context, span = scope.context, scope.span(syntax)
    owner = present(scope.check(syntax.parts[0]))
    name, type_ = syntax.parts[1].text, owner.type
    part = context.globals.get(name)
    if type_ is MISTAKE or (isinstance(part, ZoneKind | Variable) and part.per is MISTAKE):
        for kind in ("zone", "variable", "field", "column"):
            context.use(name, kind)
        return mistake(span)
    if isinstance(part, ZoneKind | Variable) and part.per == type_:
        return words.owned(scope, part, span, owner)
    if isinstance(type_, CardType | FaceOf):
        card = type_ if isinstance(type_, CardType) else type_.card
        if name in card.fields:
            context.use(name, "field")
            value = ir.Field(card.fields[name], span, owner, card.slot(name))
            script = context.scripts.get(value.type)
            return Cell(script, value, _card_behind(value)) if script else value
    if isinstance(type_, Enum) and name in context.columns.get(type_, {}):
        context.use(name, "column")
        column = context.columns[type_][name]
        if column.kind == "data":
            return ir.Column(column.type, span, owner, column.cells)
        return Cell(column, owner, _card_behind(owner))
    built_in = _built_in(scope, owner, span)
    return built_in.get(name) or _unknown(scope, syntax, owner, list(built_in))


def _card_behind(row: Term) -> Term | None:
    row = row.value if isinstance(row, ir.Present) else row
    if not isinstance(row, ir.Field):
        return None
    owner = row.owner
    return ir.Part(owner.type.card, row.span, owner, 0) if isinstance(owner.type, FaceOf) else owner


def _built_in(scope: Scope, owner: Term, span: Span) -> dict[str, Term]:
    def parts(**types: Type) -> dict[str, Term]:
        return {
            name: ir.Part(type_, span, owner, place)
            for place, (name, type_) in enumerate(types.items())
        }

    rules, type_ = scope.context.rules, owner.type
    seats = range(rules.players)
    if type_ is REACTION:
        return parts(player=PLAYER, action=scope.context.action_enum, time=NUMBER, right=BOOLEAN)
    if isinstance(type_, FaceOf):
        return parts(card=type_.card)
    if isinstance(type_, CardType) and type_.faces:
        return {"faces": ir.Faces(ListOf(FaceOf(type_)), span, owner)}
    if type_ is PLAYER and rules.teams:
        return {"team": ir.Column(TEAM, span, owner, [*map(rules.team_of, seats)])}
    if type_ is TEAM:
        members = [tuple(seats[team :: rules.teams]) for team in range(rules.teams)]
        return {"players": ir.Column(ListOf(PLAYER), span, owner, members)}
    return {}


def _unknown(scope: Scope, syntax: Syntax, owner: Term, known: list[str]) -> Term:
    context, type_ = scope.context, owner.type
    name, span = syntax.parts[1].text, scope.span(syntax.parts[1])
    message = f'{a(type_)} has no "{name}"'
    if isinstance(listed(owner).type, ListOf):
        hint = f"for each item's, write x.{name} for x in ...; for the top card's, top(...).{name}"
        if name in ("count", "size", "length"):
            hint = "write count(...)"
        return scope.report(MISPLACED, span, message, hint)
    known += [
        part.name
        for part in context.globals.values()
        if isinstance(part, ZoneKind | Variable) and part.per == type_
    ]
    if isinstance(type_, CardType | FaceOf):
        known += (type_ if isinstance(type_, CardType) else type_.card).fields
    elif isinstance(type_, Enum):
        known += context.columns.get(type_, {})
    return context.report_unknown(name, span, message, known)
