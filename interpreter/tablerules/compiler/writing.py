"""Collects generated functions, each line with its place in the ruleset, and compiles them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from tablerules.diagnostics.span import Span
from tablerules.engine.faults import LINE_PLACES
from tablerules.language.terms import Local

Line = tuple[int, str, Span]  # indentation, text, place
# The parts of the table that code uses most. They are changed in place, never replaced.
_SHORTHANDS = {"Z": "t.zones", "C": "t.cards", "V": "t.values"}


class Module:
    """A namespace that generated functions share."""

    def __init__(self) -> None:
        self.places: dict[str, list[Span]] = {}
        self.namespace: dict[str, Any] = {
            "__builtins__": {"len": len, "tuple": tuple},
            LINE_PLACES: self.places,
        }
        self.names: dict[object, str] = {}  # of what has been generated, or is about to be
        self._numbers = count()
        self._constants: dict[int, str] = {}
        self._unwritten: list[Callable[[], object]] = []
        self._unbuilt: list[Code] = []
        self._unlinked: list[tuple[str, Callable[[], object]]] = []

    def new_name(self, prefix: str) -> str:
        return f"{prefix}{next(self._numbers)}"

    def constant(self, value: object) -> str:
        if value is None or type(value) in (int, bool):
            return f"({value!r})" if isinstance(value, int) and value < 0 else repr(value)
        if id(value) not in self._constants:
            name = self._constants[id(value)] = self.new_name("k")
            self.namespace[name] = value
        return self._constants[id(value)]

    def linked(self, make: Callable[[], object]) -> str:
        """A constant that can be made only once the functions exist."""
        name = self.new_name("k")
        self._unlinked.append((name, make))
        return name

    def write_later(self, write: Callable[[], object]) -> None:
        """A queue instead of recursion, as chains of calls can be long."""
        self._unwritten.append(write)

    def function(self, parameters: str, span: Span, name: str | None = None) -> "Code":
        self._unbuilt.append(Code(self, name or self.new_name("f"), parameters, span))
        return self._unbuilt[-1]

    def build(self) -> None:
        while self._unwritten:
            self._unwritten.pop()()
        lines = [line for code in self._unbuilt for line in code.finished()]
        self._unbuilt.clear()
        unit = f"<ruleset {len(self.places)}>"
        self.places[unit] = [span for _, _, span in lines]
        source = "\n".join(" " * indent + text for indent, text, _ in lines)
        exec(compile(source, unit, "exec"), self.namespace)
        unlinked, self._unlinked = self._unlinked, []
        for name, make in unlinked:
            self.namespace[name] = make()


class Code:
    """One function. Its first parameter is the table, `t`."""

    def __init__(self, module: Module, name: str, parameters: str, span: Span) -> None:
        self.module = module
        self.name = name
        self.heading = f"def {name}(t, {parameters}):"
        self.span = span
        self.lines: list[Line | list[Line]] = []
        self.indent = 1
        self.locals: dict[Local, str] = {}
        # The loops that are open: what each binds, and room for lines just before it.
        self.loops: list[tuple[Local, list[Line], int]] = []
        self.breaking = False  # within a loop that a `break` in an inner one must leave too
        self._shorthands: dict[str, None] = {}
        self._temporaries = count()

    def state(self, shorthand: str) -> str:
        self._shorthands[shorthand] = None
        return shorthand

    def line(self, text: str, span: Span | None = None) -> None:
        self.lines.append((self.indent, text, span or self.span))

    @contextmanager
    def block(self, heading: str, span: Span | None = None) -> Iterator[None]:
        self.line(f"{heading}:", span)
        self.indent += 1
        before = len(self.lines)
        yield
        if len(self.lines) == before:
            self.line("pass")
        self.indent -= 1

    def temporary(self) -> str:
        return f"v{next(self._temporaries)}"

    def store(self, text: str, span: Span | None = None) -> str:
        name = self.temporary()
        self.line(f"{name} = {text}", span)
        return name

    def atom(self, text: str) -> str:
        """Something that is cheap to use twice."""
        return text if text.isalnum() else self.store(text)

    def room(self) -> tuple[list[Line], int]:
        """A place for lines that turn out to be needed here."""
        lines: list[Line] = []
        self.lines.append(lines)
        return lines, self.indent

    def call(self, function: object, *arguments: str) -> str:
        return f"{self.module.constant(function)}({', '.join(arguments)})"

    def finished(self) -> Iterator[Line]:
        yield 0, self.heading, self.span
        for shorthand in self._shorthands:
            yield 1, f"{shorthand} = {_SHORTHANDS[shorthand]}", self.span
        for line in self.lines:
            yield from line if isinstance(line, list) else [line]


def as_tuple(items: list[str]) -> str:
    return f"({''.join(f'{item}, ' for item in items)})"
