"""Suggests the names that can stand where a probe ended, those of the wanted type first."""

from collections.abc import Iterator
from typing import NamedTuple

from lsprotocol import types

from tablerules.editor.analysis import Analysis
from tablerules.editor.completion.probe import CursorProbe
from tablerules.editor.descriptions import built_in, member_type, plain, type_name, type_of_global
from tablerules.language.builtins import BY_NAME
from tablerules.language.context import Context, Definition, Scope
from tablerules.model.ir.terms import Constant, Function, Local
from tablerules.model.sorts import sorts_of
from tablerules.model.types import (
    BOOLEAN,
    MISTAKE,
    PLAYER,
    Enum,
    KeyedZones,
    ListOf,
    MapOf,
    Maybe,
    Type,
    Variable,
    ZoneKind,
    ZoneOf,
    card_of,
    certain,
)

Kind = types.CompletionItemKind
_KINDS = {Constant: Kind.Constant, Variable: Kind.Variable, ZoneKind: Kind.Folder}
FITTING, USUAL, RARE = range(3)
_SECTIONS = ("options", "tables", "cards", "zones", "variables", "functions", "procedures")


class Suggestion(NamedTuple):
    label: str
    kind: Kind
    detail: str = ""
    about: str = ""  # Markdown
    rank: int = USUAL
    ending: str = ""  # written after the label
    covers: int | None = None  # how much of the typed text it replaces, if not the last word


class NameSuggestions:
    """Suggests names. `last` is an earlier, whole check, which knows texts and result types."""

    def __init__(self, context: Context, last: Analysis | None) -> None:
        self._context = context
        known = last.log.context if last else None
        self._texts = known.rules.texts if known else {}
        forms = known.forms.values() if known else ()
        self._results = {
            one.name: one.body.type for one in forms if isinstance(one, Function) and one.body
        }

    def at(self, probe: CursorProbe, *, is_member: bool) -> Iterator[Suggestion]:
        if probe.data:
            yield from self.data(probe.data)
        elif is_member and probe.owner is MISTAKE:
            yield from self._any_members()
        elif is_member and isinstance(probe.owner, ListOf) and probe.known:
            yield from self.data(probe.owner)  # An enum's name leads to its values.
        elif is_member:
            yield from (self._member(probe.owner, name) for name in probe.known or ())
        elif probe.is_operand and probe.scope:
            yield from self.operands(probe.scope, probe.wanted)
        else:
            yield from map(self.declared, probe.known or ())

    def data(self, type_: Type) -> Iterator[Suggestion]:
        if isinstance(type_, Maybe):
            yield Suggestion("none", Kind.Keyword)
        match type_ := certain(type_):
            case ListOf(inner) | MapOf(_, inner):
                yield from self.data(inner)
            case Enum():
                yield from (Suggestion(one, Kind.EnumMember, type_.name) for one in type_.values)
            case _ if type_ is BOOLEAN:
                yield from (Suggestion(word, Kind.Keyword) for word in ("true", "false"))

    def operands(self, scope: Scope, wanted: Type | None) -> Iterator[Suggestion]:
        context = self._context

        def ranked(one: Suggestion, type_: Type | None, otherwise: int = USUAL) -> Suggestion:
            return one._replace(rank=FITTING if _fits(type_, wanted) else otherwise)

        for name, local in scope.locals.items():
            type_ = local.type if isinstance(local, Local) else None
            yield ranked(Suggestion(name, Kind.Variable, type_name(type_)), type_)
        # Of the enums, only the values that can be meant.
        is_open = wanted in (None, MISTAKE)
        for name, enums in context.enums_of.items():
            for enum in enums:
                if name.isidentifier() and (is_open or enum in sorts_of(wanted or MISTAKE)):
                    yield ranked(Suggestion(name, Kind.EnumMember, enum.name), enum, RARE)
        for name, found in context.globals.items():
            type_ = type_of_global(found)
            if not context.owned(name):
                yield ranked(self.declared(name), type_)
            elif context.owner_of(name) is PLAYER and "me" in scope.locals:
                yield ranked(self.declared(name)._replace(label=f"me.{name}"), type_)
        for name, definition in context.callables.items():
            if definition.kind == "function":
                yield ranked(self._called(definition), self._results.get(name))
        yield Suggestion("players", Kind.Constant, "list of player")
        if context.rules.teams:
            yield Suggestion("teams", Kind.Constant, "list of team")
        for name, (first, *_) in BY_NAME.items():
            yield Suggestion(name, Kind.Function, first.usage, built_in(name), RARE)
        yield from (Suggestion(word, Kind.Keyword, rank=RARE) for word in ("true", "false", "none"))

    def targets(self, scope: Scope) -> Iterator[Suggestion]:
        """What a step can start with, apart from a verb."""
        for definition in self._context.callables.values():
            if definition.kind == "procedure":
                yield self._called(definition)
        for one in self.operands(scope, None):
            found = self._context.globals.get(one.label.removeprefix("me."))
            if one.label in scope.locals or isinstance(found, Variable):
                yield one

    def declared(self, name: str) -> Suggestion:
        context = self._context
        found = context.globals.get(name)
        definition = context.callables.get(name) or context.actions.get(name)
        if found is None:
            return self._called(definition) if definition else Suggestion(name, Kind.Keyword)
        kind = _KINDS.get(type(found), Kind.Class)
        detail, about = type_name(type_of_global(found)), self._about(name, *_SECTIONS)
        return Suggestion(name, kind, detail, about, USUAL if name in context.declared else RARE)

    def action(self, name: str) -> Suggestion:
        return self._called(self._context.actions[name])

    def _called(self, definition: Definition) -> Suggestion:
        name, kind = definition.name, definition.kind
        detail = f"{kind} {definition.signature}" if definition.parameters else kind
        if kind == "function" and (result := type_name(self._results.get(name))):
            detail += f": {result}"
        return Suggestion(name, Kind.Function, detail, self._about(name, f"{kind}s"))

    def _any_members(self) -> Iterator[Suggestion]:
        """Suggests for `c.` before `for c in ...` is typed, or in a function that nothing calls."""
        context = self._context
        for card in context.rules.card_types.values():
            yield from (self._member(card, name) for name in card.fields)
        yield from map(self.declared, filter(context.owned, context.globals))
        for table, columns in context.columns.items():
            yield from (self._member(table, name) for name in columns)

    def _member(self, owner: Type | None, name: str) -> Suggestion:
        owner = card_of(owner) or owner
        if owner and self._context.owner_of(name) == owner:
            return self.declared(name)
        type_ = member_type(self._context, owner, "field", name)
        about = self._about(f"{owner}.{name}", "columns")
        return Suggestion(name, Kind.Field, type_name(type_), about)

    def _about(self, name: str, *sections: str) -> str:
        texts = (self._texts.get(section, {}).get(name) for section in sections)
        return plain(next(filter(None, texts), ""))


def _fits(type_: Type | None, wanted: Type | None) -> bool:
    if type_ is None or wanted is None:
        return False
    if isinstance(wanted, ZoneOf):  # the checker's hint does not tell the kind of card
        return isinstance(certain(type_), ZoneOf | KeyedZones)
    return certain(type_) == wanted
