"""Checks `can(action)`."""

from tablerules.diagnostics.catalogue import ASKS_ITSELF, NO_PLAYER
from tablerules.diagnostics.span import Span
from tablerules.language.context import Scope
from tablerules.language.expressions import calls
from tablerules.language.flow.actions import is_being_checked, named_action
from tablerules.language.syntax.parser import Syntax
from tablerules.model.ir.legal_picks import has_a_move
from tablerules.model.ir.parts import terms_from, terms_of_action
from tablerules.model.ir.steps import CheckedAction
from tablerules.model.ir.terms import Function, Term, functions_called, mistake


def check_can(scope: Scope, syntax: Syntax, span: Span) -> Term:
    context = scope.context
    if not calls.implied_me(scope, span):
        hint = "say who, as in `any(can(...) for me in players)`"
        return scope.report(NO_PLAYER, span, "nobody is `me` here, so who is meant?", hint)
    offer = named_action(scope, syntax, scope.span(syntax))
    if offer is None:
        return mistake(span)
    around = _functions_around(offer.action)
    if around or is_being_checked(context, offer.action):
        for function in around:
            function.recursive = False  # Another guess at its type would only hide this mistake.
        name = offer.action.procedure.name
        message = f'whether "{name}" is possible depends on this, so it would be asked without end'
        hint = f'ask about an action without this condition, or about what "{name}" needs'
        return scope.report(ASKS_ITSELF, span, message, hint)
    if context.plan_dry_runs:
        context.plan_dry_runs()
    return has_a_move(offer.action, offer.args).but(span=span)


def _functions_around(action: CheckedAction) -> list[Function]:
    """Finds the functions that its choices or conditions call, and in which the question stands."""
    terms = terms_from([*terms_of_action(action)])
    return [one for term in terms for one in functions_called(term) if calls.is_being_checked(one)]
