"""Checks the sentences that tell players what an action or a step means."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tablerules.diagnostics.catalogue import SYNTAX, UNKNOWN_NAME
from tablerules.diagnostics.hints import suggest
from tablerules.diagnostics.span import Span
from tablerules.language.context import Definition, OpenWord, Scope
from tablerules.language.expressions.sentences import sentence
from tablerules.language.presentation.soft_errors import SoftErrors
from tablerules.model.ir.steps import CheckedAction, Procedure
from tablerules.model.ir.terms import Local, Term
from tablerules.model.ir.trace_probes import Clause, SentenceTemplate
from tablerules.model.types import ListOf
from tablerules.source.tree import Mapping, Node, bare

_BRACKET = re.compile(r"(\[\[|\]\]|\[|\])")


class StepSentences:
    def __init__(self, soft_errors: SoftErrors, tree: Node) -> None:
        self._soft_errors, self._tree = soft_errors, tree
        context = soft_errors.context
        self._at: dict[Span, Node] = {
            node.head: node["sentence"] for node in _steps_with_sentences(tree)
        }
        self._actions = {bare(key.text): node for key, node in tree["actions"].pairs()}
        self._at[tree["setup"].span] = tree["setup"]["sentence"]
        for section, defined in (("procedures", context.callables), ("actions", context.actions)):
            for key, node in tree[section].pairs():
                if "then" not in node and not _is_loop(node):  # Those are steps with their own.
                    self._at[defined[bare(key.text)].span] = node["sentence"]
        if "then" in tree["setup"] or _is_loop(tree["setup"]):
            del self._at[tree["setup"].span]
        self._open_words = {
            getattr(made, "procedure", made): _open_words(form)
            for form, made in context.forms.items()
            if isinstance(made, Procedure | CheckedAction)
        }

    def at(
        self, span: Span, procedure: Procedure, locals_: Sequence[Local]
    ) -> SentenceTemplate | None:
        """Check the sentence of a procedure, or of a step within it."""
        node = self._at.get(span)
        return self._checked(node, self._scope(procedure, locals_)) if node else None

    def remarks(self, action: CheckedAction) -> dict[str, tuple[list[Local], SentenceTemplate]]:
        """Check each choice's remark. It may use `me`, the earlier choices, and one item."""
        found, context = {}, self._soft_errors.context
        names = [choice.local.name for choice in action.choices]
        for key, node in self._actions[action.procedure.name]["remarks"].pairs():
            if key.text not in names:
                message = f'the action has no choice called "{key.text}"'
                mistake = UNKNOWN_NAME.at(key.span, message, suggest(key.text, names))
                self._soft_errors.warn(key, mistake)
                continue
            *earlier, choice = action.choices[: names.index(key.text) + 1]
            item = choice.local
            if choice.size and isinstance(item.type, ListOf):
                item = replace(item, type=item.type.item)
            locals_ = [action.procedure.parameters[0], *(one.local for one in earlier), item]
            if template := self._checked(node, context.scope().bind(*locals_)):
                found[key.text] = locals_, template
        return found

    def _scope(self, procedure: Procedure, locals_: Sequence[Local]) -> Scope:
        words = self._open_words.get(procedure, {})
        return Scope(self._soft_errors.context, words).bind(*locals_)

    def _checked(self, node: Node, scope: Scope) -> SentenceTemplate | None:
        return self._soft_errors.attempt(node, lambda: _template(scope, node))


def _is_loop(node: Node) -> bool:
    return any(key in node for key in ("for", "while", "repeat"))


def _steps_with_sentences(node: Node) -> Iterator[Node]:
    if "sentence" in node and ("then" in node or _is_loop(node)):
        yield node
    inner = [one for _, one in node.pairs()] if isinstance(node, Mapping) else node.each()
    for one in inner:
        if one is not node:
            yield from _steps_with_sentences(one)


def _open_words(form: object) -> dict[str, OpenWord]:
    """Arguments whose type depends on their use are no locals."""
    assert isinstance(form, tuple) and isinstance(form[0], Definition)
    pairs = zip(reversed(form[0].parameters), reversed(form), strict=False)
    return {key.text: given for key, given in pairs if isinstance(given, OpenWord)}


def _template(scope: Scope, node: Node) -> SentenceTemplate:
    words = sentence(scope, node)
    values = iter(words.values)
    clauses: list[Clause] = []
    parts: list[str | Term] = []
    inside = False
    for part in words.parts:
        if not isinstance(part, str):
            parts.append(next(values))
            continue
        for piece in _BRACKET.split(part):
            if piece == "[]"[inside]:
                clauses.append(Clause(tuple(parts), inside))
                parts, inside = [], not inside
            else:
                parts.append(piece[0] if piece in ("[[", "]]") else piece)
    if inside:
        hint = "close it, or write [[ for a bracket that is to be shown"
        scope.report(SYNTAX, node.span, "a square bracket is never closed", hint)
    return (*clauses, Clause(tuple(parts), False))
