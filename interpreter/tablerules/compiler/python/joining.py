"""Compiles each instruction when it is first run, together with those that it jumps to.

Going on in the same function saves a round of the engine's loop.
"""

from functools import partial
from typing import Any

from tablerules.compiler.python.module import (
    ALWAYS_COMPILES,
    SHALLOW,
    Line,
    PythonCode,
    PythonModule,
    may_not_compile,
)

_LINES_JOINED = 100  # for one instruction


class Instructions:
    def __init__(self, module: PythonModule, blocks: list[PythonCode]) -> None:
        self.module = module
        self.blocks = blocks
        self.functions: list[Any] = []
        self._bodies: list[list[Line]] = []
        self._compiled: set[int] = set()

    def finish(self) -> None:
        self._bodies = [block.body() for block in self.blocks]
        self.functions += [partial(self._first_run, number) for number in range(len(self.blocks))]
        for number, body in enumerate(self._bodies):
            if may_not_compile(body):
                self.compiled(number)

    def _first_run(self, number: int, *arguments: Any) -> Any:
        return self.compiled(number)(*arguments)

    def compiled(self, number: int) -> Any:
        if number not in self._compiled:
            block, lines, joined = self.blocks[number], list[Line](), list[int]()
            self._join((number,), 0, lines, joined)
            shorthands = [short for other in joined for short in self.blocks[other].shorthands]
            self.module.define(block.whole(lines, shorthands))
            self.functions[number] = self.module.namespace[block.name]
            self._compiled.add(number)
        return self.functions[number]

    def _join(
        self, path: tuple[int, ...], deeper: int, lines: list[Line], joined: list[int]
    ) -> None:
        for indent, text, span, callers in self._bodies[path[-1]]:
            indent += deeper
            if isinstance(text, str):
                lines.append(Line(indent, text, span, callers))
            elif text not in path and self._fits(text, indent, joined):
                joined.append(text)
                self._join((*path, text), indent - 1, lines, joined)
            else:
                lines.append(Line(indent, f"return {text}", span, callers))

    def _fits(self, number: int, indent: int, joined: list[int]) -> bool:
        if not self.module.passes.optimise:
            return False
        size = sum(len(self._bodies[other]) + 1 for other in (*joined, number))
        deepest = max(line.indent for line in self._bodies[number])
        return size <= _LINES_JOINED and indent < SHALLOW and indent + deepest <= ALWAYS_COMPILES
