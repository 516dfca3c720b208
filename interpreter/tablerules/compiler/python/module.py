"""Collects generated functions, each line with its place in the ruleset, and compiles them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from types import FunctionType
from typing import Any

from tablerules.compiler.code_writer import SHALLOW, CodeLine, CodeWriter, ModuleWriter, source_of
from tablerules.compiler.passes.pipeline import Passes
from tablerules.diagnostics.span import Span
from tablerules.engine.table import FIRST_LOCAL
from tablerules.model.faults import LINE_CALLERS, LINE_PLACES, Callers
from tablerules.model.ir.steps import Procedure
from tablerules.model.rules import Rules
from tablerules.model.types import Record

# Code uses these parts of the table most. They are changed in place, never replaced.
_SHORTHANDS = {"Z": "t.zones", "C": "t.cards", "V": "t.values", "K": "t.kinds", "W": "t.where"}
_ALWAYS_COMPILES = 18  # Python accepts any code with so many levels of indentation.
_LINES_JOINED = 100  # One function takes in at most so many lines of other instructions.
_SHORT_LINE = 300  # So few characters cannot hold more nested brackets than Python allows.


def _may_not_compile(lines: list[CodeLine]) -> bool:
    """Says whether to compile the lines at once, so that a refusal is an error of the load."""
    return any(
        line.indent > _ALWAYS_COMPILES or len(str(line.text)) > _SHORT_LINE for line in lines
    )


def _first_call(*arguments: Any, compiled: Callable[[], FunctionType]) -> Any:
    return compiled()(*arguments)


class PythonModule(ModuleWriter):
    """Holds the namespace that generated functions share."""

    def __init__(
        self, rules: Rules, passes: Passes, dry_run: Callable[["PythonModule", Procedure], str]
    ) -> None:
        super().__init__(rules)
        self.passes = passes
        # Steps hold terms, and a dry run is a term that holds steps. This breaks the circle.
        self.dry_run_function = partial(dry_run, self)
        self.namespace: dict[str, Any] = {
            "__builtins__": {"len": len, "tuple": tuple},
            LINE_PLACES: {},
            LINE_CALLERS: {},
        }
        self.names: dict[object, str] = {}  # These name what is generated, or is about to be.
        self.instructions: list[PythonCode] = []
        self._constants: dict[int, str] = {}
        self._unbuilt: list[PythonCode] = []
        self._unlinked: list[tuple[str, Callable[[], object]]] = []

    @cached_property
    def records(self) -> list[list[Record]]:
        """Lists the cards' records by kind, and then by face."""
        return [[look.record for look in kind.looks] for kind in self.rules.kinds]

    def shared(self, key: object, make: Callable[[], object]) -> str:
        """Names a constant that is made once for all who ask with this key."""
        if key not in self.names:
            self.names[key] = self.constant(make())
        return self.names[key]

    def constant(self, value: object) -> str:
        if value is None or type(value) in (int, bool):
            return f"({value!r})" if isinstance(value, int) and value < 0 else repr(value)
        if id(value) not in self._constants:
            name = self._constants[id(value)] = self.new_name("k")
            self.namespace[name] = value
        return self._constants[id(value)]

    def linked(self, make: Callable[[], object], name: str | None = None) -> str:
        """Names a constant that can be made only once the functions exist."""
        name = name or self.new_name("k")
        self._unlinked.append((name, make))
        return name

    def function(self, parameters: str, span: Span, name: str | None = None) -> "PythonCode":
        self._unbuilt.append(PythonCode(self, parameters, span, name))
        return self._unbuilt[-1]

    def finish(self) -> None:
        super().finish()
        unbuilt, self._unbuilt = self._unbuilt, []
        for code in unbuilt:
            if code.at_once or _may_not_compile(code.lines):
                self._define(code)
            else:
                self._define_at_first_call(code)
        unlinked, self._unlinked = self._unlinked, []
        for name, make in unlinked:
            self.namespace[name] = make()

    def _define_at_first_call(self, code: "PythonCode") -> None:
        """Puts off compiling, which is slow, as a check or a short game calls few functions."""
        name = code.name

        def compiled() -> FunctionType:
            self._define(code)
            # Others hold the stand-in by now, so it turns into the function itself.
            stand_in.__code__, stand_in.__kwdefaults__ = self.namespace[name].__code__, None
            self.namespace[name] = stand_in
            return stand_in

        stand_in = self.namespace[name] = FunctionType(_first_call.__code__, self.namespace)
        stand_in.__kwdefaults__ = {"compiled": compiled}

    def _define(self, code: "PythonCode") -> None:
        joined = [code]
        body = self._joined_lines(code, 0, joined)
        shorthands = dict.fromkeys(short for one in joined for short in one.shorthands)
        named = (CodeLine(1, f"{one} = {_SHORTHANDS[one]}", None, ()) for one in shorthands)
        lines = [code.heading, *named, *body]
        unit = f"<{self.new_name('ruleset ')}>"
        self.namespace[LINE_PLACES][unit] = [line.span for line in lines]
        self.namespace[LINE_CALLERS][unit] = [line.callers for line in lines]
        exec(compile(source_of(lines), unit, "exec"), self.namespace)

    def _joined_lines(
        self, code: "PythonCode", deeper: int, joined: list["PythonCode"]
    ) -> list[CodeLine]:
        """Turns each direct jump into the lines of its target if they fit, and else into a call."""
        lines = []
        for indent, text, span, callers in code.lines:
            indent += deeper
            if isinstance(text, str):
                lines.append(CodeLine(indent, text, span, callers))
            elif self._fits(target := self.instructions[text], indent, joined):
                joined.append(target)
                lines += self._joined_lines(target, indent - 1, joined)
            else:
                lines.append(CodeLine(indent, f"return {target.name}(t, L)", None, ()))
        return lines

    def _fits(self, target: "PythonCode", indent: int, joined: list["PythonCode"]) -> bool:
        size = sum(len(one.lines) + 1 for one in (*joined[1:], target))
        deepest = indent + max(line.indent for line in target.lines)
        is_small = size <= _LINES_JOINED and indent < SHALLOW and deepest <= _ALWAYS_COMPILES
        return self.passes.optimise and is_small


class PythonCode(CodeWriter):
    """Collects one function, whose first parameter is the table, `t`."""

    first_local = FIRST_LOCAL

    def __init__(
        self, module: PythonModule, parameters: str, span: Span, name: str | None = None
    ) -> None:
        super().__init__(span)
        self.module = module
        self.name = name or module.new_name("f")
        self.at_once = False  # It is compiled before its first call.
        self.shorthands: dict[str, None] = {}
        self.heading = CodeLine(0, f"def {self.name}(t, {parameters}):", span, ())

    def state(self, shorthand: str) -> str:
        self.shorthands[shorthand] = None
        return shorthand

    @contextmanager
    def within(self, span: Span, callers: Callers) -> Iterator[None]:
        """Gives the lines that are added another place, and other inlined calls around them."""
        outer, (self.span, self.callers) = (self.span, self.callers), (span, callers)
        yield
        self.span, self.callers = outer

    def call(self, function: object, *arguments: str) -> str:
        return f"{self.module.constant(function)}({', '.join(arguments)})"


def as_tuple(items: list[str]) -> str:
    return f"({''.join(f'{item}, ' for item in items)})"
