"""Collects generated functions, each line with its place in the ruleset, and compiles them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from types import FunctionType
from typing import Any, NamedTuple

from tablerules.compiler.passes.pipeline import Passes
from tablerules.diagnostics.span import Span
from tablerules.model.faults import LINE_CALLERS, LINE_PLACES, Callers
from tablerules.model.ir.terms import Local
from tablerules.model.rules import Rules
from tablerules.model.types import Record

# The parts of the table that code uses most. They are changed in place, never replaced.
_SHORTHANDS = {"Z": "t.zones", "C": "t.cards", "V": "t.values", "K": "t.kinds", "W": "t.where"}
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


class PythonModule:
    """A namespace that generated functions share."""

    def __init__(self, rules: Rules, passes: Passes) -> None:
        self.rules = rules
        self.passes = passes
        self.namespace: dict[str, Any] = {
            "__builtins__": {"len": len, "tuple": tuple},
            LINE_PLACES: {},
            LINE_CALLERS: {},
        }
        self.names: dict[object, str] = {}  # of what has been generated, or is about to be
        self._numbers = count()
        self._constants: dict[int, str] = {}
        self._unwritten: list[Callable[[], object]] = []
        self._unbuilt: list[PythonCode] = []
        self._unlinked: list[tuple[str, Callable[[], object]]] = []

    @cached_property
    def records(self) -> list[list[Record]]:
        """By kind of card, then by face."""
        return [[look.record for look in kind.looks] for kind in self.rules.kinds]

    def shared(self, key: object, make: Callable[[], object]) -> str:
        """A constant that is made once for all who ask with this key."""
        if key not in self.names:
            self.names[key] = self.constant(make())
        return self.names[key]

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

    def write_later(self, write: Callable[[], object]) -> None:
        """A queue instead of recursion, as chains of calls can be long."""
        self._unwritten.append(write)

    def function(self, parameters: str, span: Span, name: str | None = None) -> "PythonCode":
        self._unbuilt.append(PythonCode(self, parameters, span, name))
        return self._unbuilt[-1]

    def build(self) -> None:
        while self._unwritten:
            self._unwritten.pop()()
        unbuilt, self._unbuilt = self._unbuilt, []
        for code in unbuilt:
            lines = code.whole(code.body())
            if code.at_once or may_not_compile(lines):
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
        source = "\n".join([f"{' ' * line.indent}{line.text}" for line in lines])
        exec(compile(source, unit, "exec"), self.namespace)


@dataclass
class Scope:
    """The locals of one function or procedure, which may be written out within another."""

    span: Span
    callers: Callers = ()
    names: dict[Local, str] = field(default_factory=dict)


Room = tuple[list[Line], int]  # for lines that turn out to be needed earlier, and their indent


class PythonCode:
    """One function. Its first parameter is the table, `t`."""

    def __init__(
        self, module: PythonModule, parameters: str, span: Span, name: str | None = None
    ) -> None:
        self.module = module
        self.name = name or module.new_name("f")
        self.parameters = parameters
        self.span = span
        self.scope = Scope(span)
        self.lines: list[Line | list[Line]] = []
        self.indent = 1
        self.at_once = False  # compiled before its first call
        self.loops = 0  # of queries that are open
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
