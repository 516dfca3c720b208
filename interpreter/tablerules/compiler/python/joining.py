"""Compiles each instruction when it is first run, together with those that it jumps to directly.

Going on in the same function saves a call.
"""

from functools import partial
from typing import Any

from tablerules.compiler.code_writer import SHALLOW, CodeLine
from tablerules.compiler.python.module import (
    ALWAYS_COMPILES,
    PythonCode,
    PythonModule,
    may_not_compile,
)

_LINES_JOINED = 100  # One function takes in at most so many lines of other instructions.


class LazyInstructions:
    def __init__(self, module: PythonModule, functions: list[Any]) -> None:
        self._module, self._functions = module, functions
        self._list_name = module.constant(functions)
        self._codes: list[PythonCode] = []
        self._compiled: set[int] = set()

    def fill(self, codes: list[PythonCode]) -> None:
        """Puts a stand-in for each instruction into the list of functions."""
        self._codes = codes
        self._functions += [partial(self._first_run, number) for number in range(len(codes))]
        for number, code in enumerate(codes):
            if may_not_compile(code.lines):
                self.compiled(number)

    def _first_run(self, number: int, *arguments: Any) -> Any:
        return self.compiled(number)(*arguments)

    def compiled(self, number: int) -> Any:
        if number not in self._compiled:
            code, joined = self._codes[number], list[PythonCode]()
            lines = self._joined_lines(code, 0, joined)
            shorthands = [short for other in joined for short in other.shorthands]
            self._module.define(code.heading(shorthands) + lines)
            self._functions[number] = self._module.namespace[code.name]
            self._compiled.add(number)
        return self._functions[number]

    def _joined_lines(
        self, code: PythonCode, deeper: int, joined: list[PythonCode]
    ) -> list[CodeLine]:
        lines = []
        for indent, text, span, callers in code.lines:
            indent += deeper
            if isinstance(text, str):
                lines.append(CodeLine(indent, text, span, callers))
            elif self._fits(self._codes[text], indent, joined):
                joined.append(self._codes[text])
                lines += self._joined_lines(self._codes[text], indent - 1, joined)
            else:
                lines.append(CodeLine(indent, f"return {self._list_name}[{text}](t, L)", None, ()))
        return lines

    def _fits(self, code: PythonCode, indent: int, joined: list[PythonCode]) -> bool:
        if not self._module.passes.optimise:
            return False
        size = sum(len(one.lines) + 1 for one in (*joined, code))
        deepest = max(line.indent for line in code.lines)
        return size <= _LINES_JOINED and indent < SHALLOW and indent + deepest <= ALWAYS_COMPILES
