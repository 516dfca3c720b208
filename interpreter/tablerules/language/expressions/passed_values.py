"""What a call hands to a function, a procedure or an action."""

from dataclasses import replace
from typing import NamedTuple

from tablerules.diagnostics.catalogue import TOO_BIG
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.limits import ROUTINE_FORMS
from tablerules.diagnostics.span import Span
from tablerules.language.context import Definition, Scope, Word
from tablerules.model.ir.terms import Local, Term


class Arguments(NamedTuple):
    """What a call passes: first `me` and `this` where there are any, then its own arguments."""

    implied: dict[str, Term]
    given: list[Term | Word]
    span: Span

    @property
    def terms(self) -> tuple[Term, ...]:
        return tuple(
            one for one in (*self.implied.values(), *self.given) if not isinstance(one, Word)
        )

    def form(self, definition: Definition) -> object:
        implied = [(name, term.type) for name, term in self.implied.items()]
        given = [one if isinstance(one, Word) else one.type for one in self.given]
        return definition, *implied, *given

    def enter(self, outer: Scope, definition: Definition) -> tuple[Scope, list[Local]]:
        """The scope of the definition's body, and its parameters."""
        context = outer.context
        if len(context.forms) >= ROUTINE_FORMS:
            message = f"there are more than {ROUTINE_FORMS:,} functions, procedures and actions"
            raise RulesetError([TOO_BIG.at(self.span, message)])
        caller = f"as called from {self.span}" if self.span != definition.span else None
        scope = Scope(context, {}, caller=caller)
        parameters = [Local(name, t.type, definition.span) for name, t in self.implied.items()]
        open_words: dict[str, Word] = {}
        for key, given in zip(definition.parameters, self.given, strict=True):
            if isinstance(given, Word):
                open_words[key.text] = given
            else:
                parameters.append(scope.new_local(key, given.type))
        scope = scope.bind(*parameters)
        return replace(scope, locals={**scope.locals, **open_words}), parameters
