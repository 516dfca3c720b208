"""Collects generated functions. Nothing of a ruleset gets into their text but numbers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any

from tablerules.compiler.wasm.translator.definitions import Generated, definition_of
from tablerules.fast.image import Image
from tablerules.fast.runtime.base import CACHES, NONE, STACK_END, Items
from tablerules.fast.subset.memory import is_array, is_record
from tablerules.model.ir.terms import Local
from tablerules.model.rules import Rules
from tablerules.model.types import Type


class SubsetModule:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.image = Image(rules)
        self.made: dict[object, Any] = {}  # what has been generated, or is about to be
        self.namespace: dict[str, Any] = {"Items": Items, "NONE": NONE}
        self._names: dict[int, str] = {}
        self._numbers = count()
        self._caches_end = CACHES
        self._unwritten: list[Callable[[], object]] = []
        self._unfinished: list[SubsetCode] = []

    def name(self, meant: object, word: str | None = None) -> str:
        """For a function, a class, a record or an array."""
        if id(meant) not in self._names:
            word = word or getattr(meant, "__name__", "fixed")
            if not word.isidentifier() or word in self.namespace:
                word = f"{word if word.isidentifier() else 'Array'}{next(self._numbers)}"
            self._names[id(meant)], self.namespace[word] = word, meant
        return self._names[id(meant)]

    def shape(self, type_: Type) -> str:
        shape = self.image.shape(type_)
        return self.name(shape) if shape else "None"

    def function(self, parameters: Sequence[str]) -> "SubsetCode":
        """Each parameter is a name with its type."""
        function = Generated(f"f{next(self._numbers)}", self.namespace)
        self._unfinished.append(SubsetCode(self, function, parameters))
        self.name(function, function.name)
        return self._unfinished[-1]

    def cache_room(self, size: int) -> int | None:
        """Memory that is no part of a state, while there is any."""
        if self._caches_end + size > STACK_END:
            return None
        self._caches_end += size
        return self._caches_end - size

    def write_later(self, write: Callable[[], object]) -> None:
        """A queue instead of recursion, as chains of calls can be long."""
        self._unwritten.append(write)

    def finish(self) -> None:
        while self._unwritten:
            self._unwritten.pop()()
        for code in self._unfinished:
            code.function.text = "\n".join(code.lines)
        self._unfinished = []


class SubsetCode:
    """One function. All of its values are plain words, which are cast where they are used."""

    def __init__(
        self, module: SubsetModule, function: Generated, parameters: Sequence[str]
    ) -> None:
        self.module, self.function = module, function
        self.lines = [f"def {function.name}({', '.join(parameters)}) -> int:"]
        self.names: dict[Local, str] = {}
        self.indent = 1
        self.loops = 0  # that are open
        self.blindfold = False  # it may look only at what `work.viewer` sees
        self._temporaries = count()

    def line(self, text: str) -> None:
        self.lines.append(" " * self.indent + text)

    @contextmanager
    def block(self, heading: str) -> Iterator[None]:
        self.line(f"{heading}:")
        self.indent += 1
        before = len(self.lines)
        yield
        if len(self.lines) == before:
            self.line("pass")
        self.indent -= 1

    def temporary(self) -> str:
        return f"v{next(self._temporaries)}"

    def store(self, text: str) -> str:
        name = self.temporary()
        self.line(f"{name} = {text}")
        return name

    def atom(self, text: str) -> str:
        """Something that is cheap to use twice."""
        return text if text.isalnum() else self.store(text)

    def call(self, function: object, *arguments: object) -> str:
        """Of the run time."""
        definition = definition_of(function)
        types = definition.signature.parameters if definition else [int] * len(arguments)
        texts = []
        for argument, type_ in zip(arguments, types, strict=True):
            is_word = isinstance(argument, str) and argument != "None"
            if is_word and (is_record(type_) or is_array(type_)):
                argument = self.cast(type_, str(argument))
            texts.append(self.text(argument))
        return f"{self.module.name(function)}({', '.join(texts)})"

    def cast(self, type_: type, text: str) -> str:
        if isinstance(self.module.namespace.get(text), type_):
            return text
        return f"{'Items' if type_ is Items else self.module.name(type_)}({text})"

    def text(self, value: object) -> str:
        if is_record(type(value)) or is_array(type(value)):
            return self.module.name(value)
        if value == NONE:
            return "NONE"
        return f"({value})" if isinstance(value, int) and value < 0 else str(value)
