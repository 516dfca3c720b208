"""What the checker knows: the ruleset's names, the locals in reach, and the diagnostics so far."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol

from tablerules.diagnostics.catalogue import BAD_NAME, DUPLICATE_NAME, SYNTAX, TOO_BIG, UNKNOWN_NAME
from tablerules.diagnostics.diagnostic import Diagnostic, Problem, RulesetError, has_errors
from tablerules.diagnostics.frozen import frozen
from tablerules.diagnostics.hints import (
    Hint,
    Replace,
    suggest,
)
from tablerules.diagnostics.limits import EXPRESSION_SIZE
from tablerules.diagnostics.span import Span
from tablerules.language.syntax.parser import Syntax, parse
from tablerules.language.syntax.syntax_errors import ParseError
from tablerules.model.ir.steps import Procedure, Step
from tablerules.model.ir.terms import Constant, Function, Local, Term, mistake
from tablerules.model.rules import OUT, Rules
from tablerules.model.types import CardType, Enum, Type, Variable, ZoneKind
from tablerules.model.vocabulary import normal
from tablerules.source.tree import Node, Scalar

_MOST_DIAGNOSTICS = 100
# Prepares a term that reads no state, as a function of these locals. The back end supplies it.
Evaluator = Callable[[Term, list[Local]], Callable[..., Any]]


@dataclass(eq=False)
class Definition:
    """A function, procedure, action, trigger or cell, before it is checked for a call."""

    kind: str
    name: str
    span: Span
    parameters: list[Scalar]
    body: Node

    @property
    def signature(self) -> str:
        parameters = ", ".join(key.text for key in self.parameters)
        return f"{self.name}({parameters})" if parameters else self.name


@dataclass(eq=False)
class Expiry(Definition):
    """Is the trigger that ends a variable's lifetime."""

    variable: Variable
    is_own: bool


class LiveField(NamedTuple):
    formula: Definition  # Its parameters are the printed fields that it names.
    zones: list[ZoneKind]  # It holds in these.


@dataclass(eq=False)
class DeclaredColumn:
    name: str
    kind: str  # "data", "formula" or "steps"
    type: Type
    parameters: list[Scalar]
    cells: list[Any] = field(default_factory=list)  # for each row: a value, a Definition or None


class Trigger(NamedTuple):
    event: str  # the author's or a turn's event, or "enters" or "leaves"
    zone: ZoneKind | None
    definition: Definition


@frozen
class OpenWord:
    """An argument whose type depends on its use: a word of two enums, or a numeral of one."""

    kind: str
    text: str
    span: Span = field(compare=False)  # Calls with the same word share one check.


class NamedCard(NamedTuple):
    """A card of the card list, even one with no copies, as the rules can name it."""

    row: int  # It is the first of the equal rows.
    values: tuple[Any, ...]  # These are its own fields.
    names: frozenset[str]  # Its label and its `name` are spelt as `normal` does.
    label: str
    face_labels: tuple[str, ...]


class NamedCards:
    """Holds a kind's cards, and finds them and their faces by a name, spelt as `normal` does."""

    def __init__(self, cards: list[NamedCard]) -> None:
        self.all = cards
        self.called: dict[str, list[NamedCard]] = {}
        self.faces_called: dict[str, list[str]] = {}
        for card in cards:
            for name in card.names:
                self.called.setdefault(name, []).append(card)
            for label in card.face_labels:
                self.faces_called.setdefault(normal(label), []).append(label)


@dataclass
class Created:
    """Says what the rules create. Kinds go by their names, which another check has too."""

    cards: set[tuple[str, int]] = field(default_factory=set)  # Each has its kind and its row.
    unseen: set[str] = field(default_factory=set)  # Which card it is may be a secret.
    tellings: dict[Step, CardType] = field(default_factory=dict)  # These show a named card to all.


Global = Enum | CardType | ZoneKind | Variable | Constant  # a constant is an option's value


@dataclass
class Declared:
    kind: str
    span: Span
    used: bool = False


class CheckWatcher(Protocol):
    """Hears each thing that the checker finds out. An editor's help is built on this alone."""

    def declared(self, context: "Context", kind: str, key: Scalar, type_: Type | None) -> None: ...

    def used(self, name: str, kind: str) -> None: ...

    def unknown(self, word: str, known: Iterable[str]) -> None: ...

    def parsing(self, scope: "Scope", text: str, start: str, offset: int) -> None: ...

    def checked(self, scope: "Scope", syntax: Syntax, hint: Type | None, term: Term) -> None: ...

    def read(self, node: Node, type_: Type) -> None:
        """Hears of a value that is written as data."""

    def starting_again(self) -> None:
        """Hears that another check of the same ruleset replaces all that it has heard."""


@dataclass
class Context:
    rules: Rules
    evaluator: Evaluator
    # Expressions and steps hold more of their kind. The checks of each form reach the whole
    # through these two, so that none has to import another.
    check_term: Callable[["Scope", Syntax, Type | None], Term]
    check_steps: Callable[["Scope", Node], list[Step]]
    diagnostics: list[Diagnostic] = field(default_factory=list)
    globals: dict[str, Global] = field(default_factory=dict)
    callables: dict[str, Definition] = field(default_factory=dict)
    actions: dict[str, Definition] = field(default_factory=dict)
    action_enum: Enum = field(default_factory=lambda: Enum("action", []))
    triggers: list[Trigger] = field(default_factory=list)
    columns: dict[Enum, dict[str, DeclaredColumn]] = field(default_factory=dict)
    scripts: dict[Type, DeclaredColumn] = field(
        default_factory=dict
    )  # the cells of each `ScriptType`
    enums_of: dict[str, list[Enum]] = field(default_factory=dict)  # by the word of a value
    # Few rulesets name a card, so each kind lists its cards only when asked.
    # A kind whose list has a mistake has None.
    named_cards: dict[CardType, Callable[[], NamedCards] | None] = field(default_factory=dict)
    live_fields: dict[tuple[CardType, str], LiveField] = field(default_factory=dict)
    created: Created = field(default_factory=Created)
    with_spares: Created = field(default_factory=Created)  # An earlier check has found these.
    forms: dict[object, Any] = field(default_factory=dict)  # what has been checked for a call
    score: Function | None = None  # what `score` calls, once the score lines are checked
    score_calls: int = 0
    # For telling a misspelt declaration from a misspelt use.
    declared: dict[str, dict[Span, Declared]] = field(default_factory=dict)
    unknown: list[tuple[str, Diagnostic]] = field(default_factory=list)
    announced: list[tuple[Scalar, list[str]]] = field(default_factory=list)  # but not awaited
    # An action has None while its choices and conditions are checked, and then its steps' check.
    unchecked_steps: dict[Procedure, Callable[[], list[Step]] | None] = field(default_factory=dict)
    # `repeated` asks about these zones and variables, whose fingerprint is this term.
    positions: dict[tuple[ZoneKind | Variable, ...], Term] = field(default_factory=dict)
    plan_dry_runs: Callable[[], None] | None = None  # It is set once the whole flow is checked.
    watcher: CheckWatcher | None = None
    is_of_version_1: bool = False  # the rules are those of such a saved game
    differs_from_version_1: bool = False

    def runs_as_version_1(self) -> bool:
        """Says whether an old rule holds.

        Ask just where a saved game of version 1 played otherwise.
        """
        self.differs_from_version_1 = True
        return self.is_of_version_1

    def refuse(self, problem: Problem, span: Span, message: str, *hints: str | None) -> None:
        """Reports an error with which a saved game of version 1 could still be played."""
        if not self.runs_as_version_1():
            self.report(problem, span, message, *hints)

    def report(self, problem: Problem, span: Span, message: str, *hints: str | None) -> Term:
        self.diagnostics.append(problem.at(span, message, *hints))
        return mistake(span)

    def report_unknown(
        self,
        word: str,
        span: Span,
        message: str,
        known: Iterable[str],
        hint: str | None = None,
        callers: tuple[Span, ...] = (),
    ) -> Term:
        self.stop_if_flooded()
        if self.watcher:
            self.watcher.unknown(word, known := list(known))
        found = UNKNOWN_NAME.at(span, message, hint or suggest(word, known))
        self.unknown.append((word, replace(found, callers=callers)))
        return mistake(span)

    @property
    def reported(self) -> int:
        """The number of diagnostics so far. A part is sound if checking it adds none."""
        return len(self.diagnostics) + len(self.unknown)

    def has_errors(self) -> bool:
        return bool(self.unknown) or has_errors(self.diagnostics)

    def stop_if_flooded(self) -> None:
        # Explaining a mistake is slow, and nobody reads thousands of them.
        if self.reported >= _MOST_DIAGNOSTICS and self.has_errors():
            raise RulesetError([*self.diagnostics, *(found for _, found in self.unknown)])

    def note(self, kind: str, name: str, span: Span, type_: Type | None = None) -> None:
        if self.watcher:
            self.watcher.declared(self, kind, Scalar(span, name), type_)
        self.declared.setdefault(name, {}).setdefault(span, Declared(kind, span))

    def use(self, name: str, kind: str | None = None, span: Span | None = None) -> None:
        if self.watcher and kind:
            self.watcher.used(name, kind)
        found = self.declared.get(name, {})
        if span and span in found:
            found[span].used = True
        if kind:
            for one in found.values():
                one.used |= one.kind == kind

    def declare(self, kind: str, key: Scalar, value: Global) -> bool:
        """Adds a name that expressions can use."""
        if not self.is_name(key):
            return False
        if self.globals.get(key.text) not in (None, self.rules.variables[OUT]):
            self.report(DUPLICATE_NAME, key.span, f'the name "{key.text}" is already in use')
            return False
        self.globals[key.text] = value
        self.note(kind, key.text, key.span)
        return True

    def owned(self, name: str) -> ZoneKind | Variable | None:
        """The zone or variable of this name, if each player, team or card has its own."""
        found = self.globals.get(name)
        return found if isinstance(found, ZoneKind | Variable) and found.per else None

    def owner_of(self, name: str) -> Type | None:
        return part.per if (part := self.owned(name)) else None

    def is_name(self, key: Scalar) -> bool:
        if key.text.isidentifier() and key.text != "not":
            return True
        mended = "_".join(key.text.replace("-", " ").split())
        hint = None
        if mended.isidentifier() and mended != "not":
            hint = Hint(f'write "{mended}"', Replace(mended))
        self.report(BAD_NAME, key.span, f'"{key.text}" cannot be a name', hint)
        return False

    def scope(self) -> "Scope":
        return Scope(self, {})


@frozen
class Scope:
    context: Context
    locals: Mapping[str, Local | OpenWord]
    scalar: Scalar | None = None  # the text that syntax trees point into
    caller: str | None = None  # a hint for mistakes that may lie with the call
    callers: tuple[Span, ...] = ()  # the calls that lead here, the innermost first
    # The sorts that tests have left for a name, which goes by its word and its place.
    sorts: Mapping[tuple[str, Span], tuple[Type, ...]] = field(default_factory=dict)

    def check(self, syntax: Syntax, hint: Type | None = None) -> Term:
        """Checks an expression. `hint`, the expected type, only decides what an enum word means."""
        term = self.context.check_term(self, syntax, hint)
        if self.context.watcher:
            self.context.watcher.checked(self, syntax, hint, term)
        return term

    def steps(self, node: Node) -> list[Step]:
        return self.context.check_steps(self, node)

    def parse(self, node: Node, start: str) -> tuple["Scope", Syntax | None]:
        if not isinstance(node, Scalar):
            return self, None  # the schema has reported it
        scope = replace(self, scalar=node)
        return scope, scope.parse_part(node.text, start, 0)

    def parse_part(self, text: str, start: str, offset: int) -> Syntax | None:
        assert self.scalar is not None
        self.context.stop_if_flooded()
        if len(text) > EXPRESSION_SIZE:
            message = f"this expression is longer than {EXPRESSION_SIZE:,} characters"
            self.context.report(TOO_BIG, self.scalar.span, message)
            return None
        if self.context.watcher:
            self.context.watcher.parsing(self, text, start, offset)
        try:
            return parse(text, start, offset)
        except ParseError as error:
            span = self.scalar.locate(error.start, error.end)
            self.context.report(SYNTAX, span, error.message, error.hint)
            return None

    def span(self, syntax: Syntax) -> Span:
        assert self.scalar is not None
        return self.scalar.locate(syntax.start, syntax.end)

    def key(self, name: Syntax) -> Scalar:
        return Scalar(self.span(name), name.text)

    def bind(self, *locals_: Local) -> "Scope":
        return replace(self, locals={**self.locals, **{local.name: local for local in locals_}})

    def new_local(self, key: Scalar, type_: Type, assignable: bool = False) -> Local:
        self.context.note("name" if assignable else "local", key.text, key.span, type_)
        return Local(key.text, type_, key.span, assignable)

    def report(self, problem: Problem, span: Span, message: str, hint: str | None = None) -> Term:
        found = problem.at(span, message, hint, self.caller)
        self.context.diagnostics.append(replace(found, callers=self.callers))
        return mistake(span)
