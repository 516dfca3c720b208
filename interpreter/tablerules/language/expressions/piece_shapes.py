"""Checks the length or the shape of a piece, for which the ways to lay it are listed at load."""

from typing import Any

from tablerules.diagnostics.catalogue import BAD_SETTING, NOT_FIXED, TOO_BIG
from tablerules.diagnostics.limits import PIECE_CELLS
from tablerules.language.context import Scope
from tablerules.language.expressions.conversions import has_mistake
from tablerules.language.expressions.operands import expect
from tablerules.language.syntax.parser import Syntax
from tablerules.model.boards import Shape
from tablerules.model.faults import Fault
from tablerules.model.footprints import read_picture
from tablerules.model.ir import terms as ir
from tablerules.model.ir.terms import Term, mistake
from tablerules.model.types import Type, ZoneKind, card_of


def check_known(scope: Scope, part: Syntax, type_: Type, what: str) -> tuple[Term, tuple[Any, ...]]:
    """Checks a value of which all that it can be is known before play, and lists that."""
    term = expect(scope, part, type_)
    if has_mistake(term):
        return mistake(term.span), ()
    if not term.reads and not term.uses:
        try:
            value = scope.context.evaluator(term, [])()
        except Fault as fault:
            scope.context.diagnostics.append(fault.located(term.span))
            return mistake(term.span), ()
        return ir.Constant(type_, term.span, value), (value,)
    match term.value if isinstance(term, ir.Present) else term:
        case ir.Field(owner=owner, slot=slot):
            kinds = (one for one in scope.context.rules.kinds if one.type is card_of(owner.type))
            cells = [look.record[slot] for kind in kinds for look in kind.looks]
        case ir.Column(cells=column):
            cells = [*column]
        case _:
            hint = "give one that is, a card's field or a table's column"
            return scope.report(NOT_FIXED, term.span, f"{what} must be fixed before play", hint), ()
    return term, tuple(dict.fromkeys(cell for cell in cells if cell is not None))


def are_sound(scope: Scope, term: Term, values: tuple[Any, ...], kinds: list[ZoneKind]) -> bool:
    """Says whether each of these lengths or pictures is a piece, and all can be listed."""
    cells = 0
    for value in values:
        size = len(read_picture(value, Shape.SQUARES)) if isinstance(value, str) else value
        if isinstance(value, str) and not size:
            hint = "write a letter for each cell, `.` for a gap and `/` between rows: 'xx/x.'"
            scope.report(BAD_SETTING, term.span, f'the shape "{value}" has no cell', hint)
            return False
        cells += max(size, 0)
    is_one_line = len(values) == 1 and isinstance(values[0], int)
    if not is_one_line and cells * max(len(kind.keys) for kind in kinds) > PIECE_CELLS:
        message = f"the cells of all these pieces, times the board's places, exceed {PIECE_CELLS:,}"
        scope.report(TOO_BIG, term.span, message, "use a smaller board, or fewer shapes")
        return False
    return True
