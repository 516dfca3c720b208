"""Finds where `score` tells of a secret variable. Trial games find where it tells of a card."""

from collections.abc import Iterator

from tablerules.diagnostics.catalogue import GIVES_AWAY, TELLS_SECRET
from tablerules.diagnostics.span import Span
from tablerules.language.context import Context
from tablerules.model.ir import terms as ir
from tablerules.model.ir.parts import Parts, terms_of_action
from tablerules.model.ir.score_calls import Reached, is_score, reached_from
from tablerules.model.ir.secrecy import is_secret
from tablerules.model.ir.steps import Pick, Say
from tablerules.model.ir.terms import Local, Term
from tablerules.model.types import TEAM, SeenBy


def warn_of_secret_scores(context: Context, parts: Parts) -> None:
    if not context.score_calls or context.rules.scores_always_shown:
        return
    for step in parts.steps:
        if (isinstance(step, Say) or (isinstance(step, Pick) and step.public)) and not step.openly:
            verb = "say" if isinstance(step, Say) else "pick"
            hint = f"if that is meant, write `openly {verb}`"
            for _, name in (found for term in step.terms for found in _secrets(term)):
                message = f'this tells everyone about "{name}", which is a secret part of the score'
                context.report(TELLS_SECRET, step.span, message, hint)
    for action in parts.actions:
        # A reason is not given where its seat does not know the score.
        reasons = {value for one in action.conditions for value in one.reason.values}
        for term in (one for one in terms_of_action(action) if one not in reasons):
            for span, name in _secrets(term, action.procedure.parameters[0]):
                message = f'the list of moves gives away "{name}", which is a part of this score'
                hint = "allow the move, and look at the score in its steps"
                context.report(GIVES_AWAY, span, message, hint)


def _secrets(term: Term, *viewer: Local) -> Iterator[tuple[Span, str]]:
    """The variables that it reads through `score`, and that the viewer or anyone may not see."""
    for read in reached_from(term, *viewer):
        if isinstance(read.term, ir.VariableValue) and not _is_seen(read.term, read):
            for call in filter(is_score, read.calls[::-1]):
                yield call.span, read.term.variable.name


def _is_seen(value: ir.VariableValue, read: Reached) -> bool:
    variable, owner = value.variable, value.owner
    if variable.seen_by is not SeenBy.OWNER:
        return not is_secret(variable)
    if isinstance(owner, ir.Column) and owner.type is TEAM:
        owner = owner.row
    return read.is_mine(owner)
