"""Finds a function's syntax tree and types, whether it stands in a file or was generated."""

import ast
import linecache
from collections import Counter
from collections.abc import Mapping
from functools import cache, cached_property
from types import CodeType, FunctionType
from typing import Any, NoReturn

from tablerules.fast.subset import INLINED, SPECIALISED, Signature, value_type


class OutsideSubset(Exception):
    """Says what the translator refuses. The message starts with the file and the line."""


class ParsedFunction:
    def __init__(
        self, node: ast.FunctionDef, names: Mapping[str, Any], file: str, function: object = None
    ) -> None:
        self.node, self.names, self.file = node, names, file
        self.inlined, self.specialised = function in INLINED, function in SPECIALISED
        taken = node.args
        if taken.vararg or taken.kwarg or taken.kwonlyargs or taken.posonlyargs or taken.defaults:
            self.refuse(node, "a parameter that is not a plain name")
        self.parameters = [one.arg for one in taken.args]
        self.never_returns = isinstance(node.returns, ast.Name) and node.returns.id == "NoReturn"
        self.signature = Signature(
            tuple(self.type_of(one.annotation, one) for one in taken.args),
            None if self.never_returns else self.type_of(node.returns, node),
        )
        self.body = node.body[1:] if ast.get_docstring(node, clean=False) else node.body

    def refuse(self, node: ast.AST, what: str) -> NoReturn:
        line = getattr(node, "lineno", self.node.lineno)
        raise OutsideSubset(f"{self.file}:{line}: {what} is outside the subset")

    def type_of(self, annotation: ast.expr | None, place: ast.AST) -> Any:
        if annotation is None:
            self.refuse(place, "a parameter or result without a type")
        try:
            text = annotation.id if isinstance(annotation, ast.Name) else ast.unparse(annotation)
            meant = eval(_compiled(text), {}, self.names)
            return value_type(eval(meant, {}, self.names) if isinstance(meant, str) else meant)
        except (NameError, TypeError):
            self.refuse(place, f"the type {ast.unparse(annotation)}")

    @cached_property
    def assignments(self) -> Counter[str]:
        """Counts how often each name is given a value."""
        counts: Counter[str] = Counter()
        waiting: list[Any] = [*self.body]
        while waiting:
            node = waiting.pop()
            if isinstance(node, ast.Name):
                counts[node.id] += 1
            elif not isinstance(node, ast.Attribute | ast.Subscript):
                for part in ("body", "orelse", "handlers", "targets", "elts"):
                    waiting += getattr(node, part, ())
                waiting += [node.target] if hasattr(node, "target") else []
        return counts


class Generated:
    """Stands for a function that exists only as text. CPython compiles it on its first call."""

    def __init__(self, name: str, names: dict[str, Any]) -> None:
        self.name, self.text = name, ""
        self._names = names

    @cached_property
    def definition(self) -> ParsedFunction:
        [node] = ast.parse(self.text).body
        assert isinstance(node, ast.FunctionDef)
        return ParsedFunction(node, self._names, f"<{self.name}>")

    @cached_property
    def _function(self) -> Any:
        found: dict[str, Any] = {}
        file = f"<{self.name}>"
        linecache.cache[file] = len(self.text), None, self.text.splitlines(keepends=True), file
        exec(compile(self.text, file, "exec"), self._names, found)
        return found[self.name]

    def __call__(self, *arguments: Any) -> Any:
        return self._function(*arguments)


@cache
def _compiled(annotation: str) -> CodeType:
    return compile(annotation, "<annotation>", "eval")


def definition_of(function: object) -> ParsedFunction | None:
    if isinstance(function, Generated):
        return function.definition
    return _from_file(function) if isinstance(function, FunctionType) else None


@cache
def _from_file(function: FunctionType) -> ParsedFunction | None:
    file = function.__code__.co_filename
    linecache.lazycache(file, function.__globals__)  # The file may lie in a zip archive.
    node = _functions_in(file).get(function.__code__.co_firstlineno)
    if node is None:
        return None
    if owner := function.__qualname__.rpartition(".")[0]:
        node.args.args[0].annotation = ast.copy_location(ast.Name(owner, ast.Load()), node)
    return ParsedFunction(node, function.__globals__, file, function)


@cache
def _functions_in(file: str) -> dict[int, ast.FunctionDef]:
    """Returns the functions of a file and of its classes, by their first line."""
    top = ast.parse("".join(linecache.getlines(file))).body
    nodes = [*top, *(one for node in top if isinstance(node, ast.ClassDef) for one in node.body)]
    return {
        min([node.lineno, *(one.lineno for one in node.decorator_list)]): node
        for node in nodes
        if isinstance(node, ast.FunctionDef)
    }
