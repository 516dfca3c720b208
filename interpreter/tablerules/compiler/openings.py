"""Writes the function that lists a seat's first moves in a decision, as `offers`."""

from functools import partial

from tablerules.compiler.actions import ActionWriter
from tablerules.compiler.open_cards import name_open_cards
from tablerules.compiler.staging import NO_CHOICE
from tablerules.compiler.writing import Code, Module, Scope
from tablerules.diagnostics.limits import MOVES_PER_DECISION
from tablerules.diagnostics.span import Span
from tablerules.engine.moves import namers
from tablerules.engine.moves.decisions import no_move
from tablerules.engine.moves.offers import too_many
from tablerules.engine.moves.stages import offer_several


def write_opening(
    module: Module, span: Span, actions: list[ActionWriter], refusal: str | None
) -> str:
    """A function from the seat's arguments to its draft."""
    code = module.function("arguments", span)
    alone = len(actions) == 1 and not refusal
    code.line("offers = {}")
    for place, action in enumerate(actions):
        code.line(f"b = arguments[{place}]")
        if module.may_copy(action.size):
            with code.within(Scope(action.checked.procedure.span)):
                action.unpack(code, NO_CHOICE)
                action.when_all(code, NO_CHOICE, partial(_add_offers, code, action, alone))
        else:
            code.line(f"offers |= {_own_function(module, action)}(t, b)")
    if refusal:
        code.line(f"offers[{module.constant(refusal)}] = None")
    else:
        names = module.constant([action.checked.procedure.name for action in actions])
        code.line(f"if not offers: raise {code.call(no_move, 'arguments', names)}")
    if not alone:
        code.line(f"if len(offers) > {MOVES_PER_DECISION}: raise {code.call(too_many)}")
    code.line("return offers, None, (), (), None")
    return code.name


def _own_function(module: Module, action: ActionWriter) -> str:
    if action not in module.names:
        code = action.code(NO_CHOICE)
        code.line("offers = {}")
        action.when_all(code, NO_CHOICE, partial(_add_offers, code, action, True))
        code.line("return offers")
        module.names[action] = code.name
    return module.names[action]


def _add_offers(code: Code, action: ActionWriter, alone: bool) -> None:
    if not action.choices:
        code.line(f"offers[{code.module.constant(action.checked.procedure.name)}] = None")
        return
    stage, choice = action.stages[0], action.choices[0]
    add = "offers =" if alone else "offers |="
    if choice.size:
        several = code.call(offer_several, "t", stage, "b", f"{stage}.size(t, b)", "()", "True")
        code.line(f"{add} {several}", choice.source.span)
        return
    items, namer = action.allowed(code, 0), action.namer(0)
    arguments = "t", "a0", stage, items, f"{stage}.opening"
    if namer is namers.name_open_cards:
        name_open_cards(code, items, action.item_type(0), arguments, choice.source.span)
    else:
        code.line(f"if {items}: {add} {code.call(namer, *arguments)}", choice.source.span)
