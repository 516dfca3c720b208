"""Checks `repeated(...)`, and adds the variables and the steps that keep its record."""

from typing import Any

from tablerules.diagnostics.catalogue import MISPLACED, UNFORESEEABLE, WRONG_TYPE
from tablerules.diagnostics.span import Span
from tablerules.engine.repetitions import NO_POSITIONS
from tablerules.language.ahead.certainty import Value
from tablerules.language.ahead.fingerprints import (
    FINGERPRINT,
    Fingerprints,
    Part,
    fingerprint,
    has_fingerprint,
    operation,
)
from tablerules.language.ahead.flow_origins import FlowOrigins
from tablerules.language.ahead.term_certainty import TermCertainty
from tablerules.language.builtins import BY_NAME
from tablerules.language.context import Context, Scope
from tablerules.language.syntax.parser import Syntax
from tablerules.model.ir import terms as ir
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.steps import (
    NO_ACTION,
    CheckedAction,
    EndGame,
    If,
    SetLocal,
    SetVariable,
    Step,
    Turns,
)
from tablerules.model.ir.terms import Local, Term, mistake, read_local
from tablerules.model.types import (
    BOOLEAN,
    MISTAKE,
    NUMBER,
    PLAYER,
    CardType,
    ListOf,
    Simple,
    Type,
    Variable,
    ZoneKind,
)

_STAGE = Simple("stage")
# No turn is running, or it has had no action yet, or it has.
_BETWEEN, _BEGUN, _ACTED = range(3)
_RECORD = ListOf(ListOf(ListOf(FINGERPRINT)))
_WHOLE_PARTS = "name each one whole, without an owner or a key: `repeated(board, hand, passed)`"


def check_repeated(scope: Scope, names: tuple[Syntax, ...], span: Span) -> Term:
    context = scope.context
    found = {_part(scope, name): scope.span(name) for name in names}
    parts = sorted(filter(None, found), key=lambda part: part.name)
    if None in found or not all(_is_reached(scope, part, found[part], parts) for part in parts):
        return mistake(span)
    if tuple(parts) not in context.positions:
        if context.plan_dry_runs:
            message = "the rules keep no record of these positions"
            return scope.report(MISPLACED, span, message, "use it in an ending or a condition too")
        context.positions[tuple(parts)] = Fingerprints(context.rules, parts, span).position()
    return _Record(context, tuple(parts), span).count()


def _part(scope: Scope, name: Syntax) -> Part | None:
    context, span = scope.context, scope.span(name)
    known = {key: one for key, one in context.globals.items() if isinstance(one, Part)}
    if name.kind != "name":
        scope.report(WRONG_TYPE, span, "a position is made of zones and variables", _WHOLE_PARTS)
        return None
    if (part := known.get(name.text)) is None:
        message = f'there is no zone or variable called "{name.text}"'
        context.report_unknown(name.text, span, message, known)
        return None
    context.use(part.name, "zone" if isinstance(part, ZoneKind) else "variable")
    if isinstance(part, Variable) and not has_fingerprint(part.type):
        message = f"a position cannot take in a variable of the type {part.type}"
        scope.report(WRONG_TYPE, span, message, "use numbers, enum values, cards, zones or players")
        return None
    return None if MISTAKE in (part.per, part.type) else part


def _is_reached(scope: Scope, part: Part, span: Span, parts: list[Part]) -> bool:
    """Checks that what each card has is named with a zone for those cards."""
    holders = [one for one in parts if isinstance(one, ZoneKind) and one.holds is part.per]
    if isinstance(part.per, CardType) and all(one.per is part.per for one in holders):
        message = f'each {part.per} has its own "{part.name}", but this position has no {part.per}'
        scope.report(MISPLACED, span, message, "name the zones in which those lie, too")
        return False
    return True


def keep_records(
    context: Context, parts: Parts, actions: list[CheckedAction], origins: FlowOrigins
) -> None:
    """Notes each position as a turn begins. Outside turns, it is noted as an action is taken."""
    records = [_Record(context, key, term.span) for key, term in context.positions.items()]
    for record in records:
        record.refuse_secrets(origins)
    course = records[0]
    turns = [step for step in parts.steps if isinstance(step, Turns)]
    for block in parts.blocks():
        for place in reversed(range(len(block))):
            if isinstance(block[place], EndGame):
                _put(block, place, course.at_the_end(), course.span)
    for step in turns:
        me = read_local(step.me, course.span)
        noting = [one for record in records for one in record.noting(me)]
        _put(step.body, 0, noting + course.begun(me), step.span)
        # The endings are tested last, and see the position with which the next turn would begin.
        has_test = bool(step.ending) and isinstance(step.ending[-1], If)
        _put(step.ending, len(step.ending) - has_test, course.turn_over(), step.span)
    for action in actions or [one for one in parts.actions if one.number == NO_ACTION]:
        me = read_local(action.procedure.parameters[0], course.span) if turns else course.nobody
        noting = [record.noting_between_turns(me) for record in records]
        steps = noting + course.acted(me) if turns else noting
        _put(action.procedure.body, 0, steps, action.procedure.span)


def _put(block: list[Step], place: int, steps: list[Step], otherwise: Span) -> None:
    """Gives the steps the place of their neighbour, as reports know a block by its first step."""
    span = block[min(place, len(block) - 1)].span if block else otherwise
    block[place:place] = [step.but(span=span) for step in steps]


class _Record:
    """Builds the terms and the steps for the positions of one set of zones and variables."""

    def __init__(self, context: Context, parts: tuple[Part, ...], span: Span) -> None:
        self._context, self._position, self.span = context, context.positions[parts], span
        names = ", ".join(part.name for part in parts)
        self._stage = self._variable("stage of the turn", _STAGE, _BETWEEN)
        self._due = self._variable("player to move", PLAYER, 0)
        self._noted = self._variable(f"positions of {names}", _RECORD, NO_POSITIONS)
        self._latest = self._variable(f"latest position of {names}", FINGERPRINT, 0)
        self._key = Local("position", FINGERPRINT, span)
        self.nobody = ir.Constant(PLAYER, span, 0)

    def count(self) -> Term:
        span, key = self.span, read_local(self._key, self.span)
        zero, one = (ir.Constant(NUMBER, span, number) for number in (0, 1))
        earlier = operation("times noted", NUMBER, span, self._noted, key)
        total = ir.Arithmetic(NUMBER, span, "+", earlier, _either(self._is_noted(), zero, one))
        position = fingerprint(span, self._position, self._to_move())
        return ir.Let(NUMBER, span, (self._key,), (position,), total)

    def refuse_secrets(self, origins: FlowOrigins) -> None:
        if cause := TermCertainty(origins, lambda *_: Value()).of(self._position, {}).unknown:
            message = f"whether a position is repeated would tell of {cause.what}"
            hint = "name only zones and variables that everyone sees"
            self._context.report(UNFORESEEABLE, self.span, message, hint)

    def noting(self, me: Term) -> list[Step]:
        span, key = self.span, read_local(self._key, self.span)
        return [
            SetLocal(span, self._key, fingerprint(span, self._position, me), is_new=True),
            self._set(self._noted, _either(self._is_noted(), self._noted, self._with(key))),
            self._set(self._latest, key),
        ]

    def noting_between_turns(self, me: Term) -> Step:
        longer = self._with(fingerprint(self.span, self._position, me))
        return self._set(self._noted, _either(self._is_at(_BETWEEN), longer, self._noted))

    def begun(self, me: Term) -> list[Step]:
        return [self._set(self._due, me), self._set(self._stage, self._at(_BEGUN))]

    def acted(self, me: Term) -> list[Step]:
        following = BY_NAME["next"][0].applied(PLAYER, self.span, me)
        return [
            self._set(self._due, _either(self._is_at(_BETWEEN), following, self._due)),
            self._set(self._stage, _either(self._is_at(_BEGUN), self._at(_ACTED), self._stage)),
        ]

    def turn_over(self) -> list[Step]:
        return [self._set(self._due, self._next()), self._set(self._stage, self._at(_BETWEEN))]

    def at_the_end(self) -> list[Step]:
        """Keeps who would move next, as the endings are judged once all turns are gone."""
        return [self._set(self._due, self._to_move())]

    def _to_move(self) -> Term:
        return _either(self._is_at(_ACTED), self._next(), self._due)

    def _next(self) -> Term:
        return operation("next to move", PLAYER, self.span, self._due)

    def _is_noted(self) -> Term:
        key = read_local(self._key, self.span)
        is_latest = ir.Compare(BOOLEAN, self.span, "==", key, self._latest)
        return ir.AllOf(BOOLEAN, self.span, (self._is_at(_BEGUN), is_latest))

    def _with(self, key: Term) -> Term:
        return operation("with noted", _RECORD, self.span, self._noted, key)

    def _at(self, stage: int) -> Term:
        return ir.Constant(_STAGE, self.span, stage)

    def _is_at(self, stage: int) -> Term:
        return ir.Compare(BOOLEAN, self.span, "==", self._stage, self._at(stage))

    def _set(self, target: ir.VariableValue, value: Term) -> Step:
        return SetVariable(self.span, target.variable, value, None)

    def _variable(self, meaning: str, type_: Type, start: Any) -> ir.VariableValue:
        variables, name = self._context.rules.variables, f"({meaning})"
        if name not in variables:
            first = max(one.first + len(one.owners) for one in variables.values())
            variables[name] = Variable(name, type_, start, self.span, first=first, quiet=True)
        return ir.VariableValue(type_, self.span, variables[name], None)


def _either(test: Term, then: Term, otherwise: Term) -> Term:
    return ir.Conditional(then.type, then.span, test, then, otherwise)
