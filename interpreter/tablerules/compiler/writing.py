"""Collects generated functions, each line with its place in the ruleset, and compiles them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from types import FunctionType
from typing import Any, NamedTuple

from tablerules.compiler.card_tables import CardTables
from tablerules.compiler.estimates import Habits
from tablerules.compiler.tidying import tidied
from tablerules.diagnostics.span import Span
from tablerules.language.expressions.conversions import zone_kind
from tablerules.language.terms import Local, Term
from tablerules.model.faults import LINE_CALLERS, LINE_PLACES, Callers
from tablerules.model.rules import Rules, ZoneKind

# The parts of the table that code uses most. They are changed in place, never replaced.
_SHORTHANDS = {"Z": "t.zones", "C": "t.cards", "V": "t.values", "K": "t.kinds", "W": "t.where"}
_PARTS_COPIED = 30_000  # for one ruleset, so that its code stays in proportion to its text
ALWAYS_COMPILES = 18  # levels of indentation
_SHORT_LINE = 300  # characters, too few for more brackets within each other than Python allows
SHALLOW = 10  # Python allows only 20 loops within each other, so deeper code gets no copies


class Line(NamedTuple):
    indent: int
    text: str | int  # a number is a jump to that instruction
    span: Span
    callers: Callers


def may_not_compile(lines: list[Line]) -> bool:
    """Such lines are compiled at once: if Python refuses them, that is an error of the load."""
    return any(line.indent > ALWAYS_COMPILES or len(str(line.text)) > _SHORT_LINE for line in lines)


def _first_call(*arguments: Any, compiled: Callable[[], FunctionType]) -> Any:
    return compiled()(*arguments)


class Module:
    """A namespace that generated functions share."""

    def __init__(self) -> None:
        self.rules = Rules()  # whoever writes for a game puts its rules here
        self.habits = Habits()
        self.namespace: dict[str, Any] = {
            "__builtins__": {"len": len, "tuple": tuple, "range": range},
            LINE_PLACES: {},
            LINE_CALLERS: {},
        }
        self.names: dict[object, str] = {}  # of what has been generated, or is about to be
        self._numbers = count()
        self._constants: dict[int, str] = {}
        self._copies_left = _PARTS_COPIED
        self._unwritten: list[Callable[[], object]] = []
        self._unbuilt: list[Code] = []
        self._unlinked: list[tuple[str, Callable[[], object]]] = []

    @cached_property
    def cards(self) -> CardTables:
        return CardTables(self.rules)

    def by_owner(self, kind: ZoneKind, make: Callable[[range], object]) -> str:
        """A table of what `make` gives for each owner's zones."""
        if (kind, make) not in self.names:
            owners = range(kind.owners.stop)
            self.names[kind, make] = self.constant([make(kind.zones_of(one)) for one in owners])
        return self.names[kind, make]

    def new_name(self, prefix: str) -> str:
        return f"{prefix}{next(self._numbers)}"

    def constant(self, value: object) -> str:
        if value is None or type(value) in (int, bool):
            return f"({value!r})" if isinstance(value, int) and value < 0 else repr(value)
        if id(value) not in self._constants:
            name = self._constants[id(value)] = self.new_name("k")
            self.namespace[name] = value
        return self._constants[id(value)]

    def linked(self, make: Callable[[], object], name: str | None = None) -> str:
        """A constant that can be made only once the functions exist."""
        name = name or self.new_name("k")
        self._unlinked.append((name, make))
        return name

    def may_copy(self, parts: int) -> bool:
        """Asks leave to write something out once more, in place of calling it."""
        self._copies_left -= parts
        return self._copies_left >= 0

    def write_later(self, write: Callable[[], object]) -> None:
        """A queue instead of recursion, as chains of calls can be long."""
        self._unwritten.append(write)

    def function(self, parameters: str, span: Span, name: str | None = None) -> "Code":
        self._unbuilt.append(Code(self, parameters, span, name))
        return self._unbuilt[-1]

    def build(self) -> None:
        while self._unwritten:
            self._unwritten.pop()()
        unbuilt, self._unbuilt = self._unbuilt, []
        for code in unbuilt:
            lines = code.whole(code.body())
            if may_not_compile(lines):
                self.define(lines)
            else:
                self._define_at_first_call(code.name, lines)
        unlinked, self._unlinked = self._unlinked, []
        for name, make in unlinked:
            self.namespace[name] = make()

    def _define_at_first_call(self, name: str, lines: list[Line]) -> None:
        """Compiling is slow, and a check or a short game calls few of the functions."""

        def compiled() -> FunctionType:
            self.define(lines)
            # Others hold the stand-in by now, so it turns into the function itself.
            stand_in.__code__, stand_in.__kwdefaults__ = self.namespace[name].__code__, None
            self.namespace[name] = stand_in
            return stand_in

        stand_in = self.namespace[name] = FunctionType(_first_call.__code__, self.namespace)
        stand_in.__kwdefaults__ = {"compiled": compiled}

    def define(self, lines: list[Line]) -> None:
        unit = f"<ruleset {next(self._numbers)}>"
        self.namespace[LINE_PLACES][unit] = [line.span for line in lines]
        self.namespace[LINE_CALLERS][unit] = [line.callers for line in lines]
        indents = [line.indent for line in lines]
        texts = zip(indents, tidied([str(line.text) for line in lines], indents), strict=True)
        source = "\n".join([" " * indent + text for indent, text in texts])
        exec(compile(source, unit, "exec"), self.namespace)


@dataclass
class Scope:
    """The locals of one function or procedure, which may be written out within another."""

    span: Span
    callers: Callers = ()
    names: dict[Local, str] = field(default_factory=dict)
    levels: dict[Local, int] = field(default_factory=dict)  # within how many loops each changes
    at_hand: dict[Local, str] = field(default_factory=dict)  # a zone's cards, a face's record
    sources: dict[Local, Term] = field(default_factory=dict)  # the list that a choice is from
    zone_kinds: dict[Local, ZoneKind | None] = field(default_factory=dict)  # of its arguments

    def zone_kind(self, zone: Term) -> ZoneKind | None:
        return self.zone_kinds.get(zone.data) if zone.op == "local" else zone_kind(zone)


Room = tuple[list[Line], int]  # for lines that turn out to be needed earlier, and their indent


class Code:
    """One function. Its first parameter is the table, `t`."""

    def __init__(
        self, module: Module, parameters: str, span: Span, name: str | None = None
    ) -> None:
        self.module = module
        self.name = name or module.new_name("f")
        self.parameters = parameters
        self.span = span
        self.scope = Scope(span)
        self.lines: list[Line | list[Line]] = []
        self.indent = 1
        self.loops: list[Room] = []  # just before each loop of a query that is open
        self.rounds = 1  # how often this line may run for one step or one unit of fuel
        self.records: dict[str, str] = {}  # of the faces that loops give, by their expressions
        self.shorthands: dict[str, None] = {}
        self._temporaries = count()

    def state(self, shorthand: str) -> str:
        self.shorthands[shorthand] = None
        return shorthand

    def line(self, text: str | int, span: Span | None = None) -> None:
        self.lines.append(Line(self.indent, text, span or self.scope.span, self.scope.callers))

    def line_in(self, room: Room, text: str) -> None:
        room[0].append(Line(room[1], text, self.scope.span, self.scope.callers))

    @contextmanager
    def block(self, heading: str, span: Span | None = None) -> Iterator[None]:
        self.line(f"{heading}:", span)
        self.indent += 1
        before = len(self.lines)
        yield
        if len(self.lines) == before:
            self.line("pass")
        self.indent -= 1

    @contextmanager
    def within(self, scope: Scope) -> Iterator[None]:
        outer, self.scope = self.scope, scope
        yield
        self.scope = outer

    def temporary(self) -> str:
        return f"v{next(self._temporaries)}"

    def store(self, text: str, span: Span | None = None) -> str:
        name = self.temporary()
        self.line(f"{name} = {text}", span)
        return name

    def atom(self, text: str) -> str:
        """Something that is cheap to use twice."""
        return text if text.isalnum() else self.store(text)

    def room(self) -> Room:
        lines: list[Line] = []
        self.lines.append(lines)
        return lines, self.indent

    def call(self, function: object, *arguments: str) -> str:
        return f"{self.module.constant(function)}({', '.join(arguments)})"

    def body(self) -> list[Line]:
        return [one for line in self.lines for one in (line if isinstance(line, list) else [line])]

    def whole(self, body: list[Line], shorthands: Iterable[str] = ()) -> list[Line]:
        heading = [Line(0, f"def {self.name}(t, {self.parameters}):", self.span, ())]
        for short in dict.fromkeys((*self.shorthands, *shorthands)):
            heading.append(Line(1, f"{short} = {_SHORTHANDS[short]}", self.span, ()))
        return heading + body


def as_tuple(items: list[str]) -> str:
    return f"({''.join(f'{item}, ' for item in items)})"
