"""Collects generated functions. Nothing of a ruleset gets into their text but numbers."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tablerules.compiler.code_writer import CodeWriter, ModuleWriter, source_of
from tablerules.compiler.wasm.passes.bounds import zones_of
from tablerules.compiler.wasm.passes.pipeline import FastPasses
from tablerules.compiler.wasm.translator.parsed_functions import Generated, definition_of
from tablerules.diagnostics.span import Span
from tablerules.fast.image import Image
from tablerules.fast.runtime.base import NONE, Items
from tablerules.fast.runtime.rules import Zone
from tablerules.fast.runtime.rules import rules as fixed_rules
from tablerules.fast.runtime.table import FIRST_LOCAL
from tablerules.fast.subset import is_array, is_record, select
from tablerules.model.ir.steps import Procedure
from tablerules.model.ir.terms import Term
from tablerules.model.rules import Rules
from tablerules.model.types import Type


class SubsetModule(ModuleWriter):
    def __init__(
        self, rules: Rules, dry_run: Callable[["SubsetModule", Procedure, bool], Generated]
    ) -> None:
        super().__init__(rules)
        # Steps hold terms, and a dry run is a term that holds steps. This breaks the circle.
        self.dry_run_function = partial(dry_run, self)
        self.image = Image(rules)
        self.passes = FastPasses(self.image)
        self.made: dict[object, Any] = {}  # This has what is generated, or is about to be.
        self.namespace: dict[str, Any] = {"Items": Items, "NONE": NONE, "select": select}
        self._names: dict[int, str] = {}
        self._unfinished: list[SubsetCode] = []

    def name(self, meant: object, word: str | None = None) -> str:
        """Gives a function, a class, a record or an array a name in the generated code."""
        if id(meant) not in self._names:
            word = word or getattr(meant, "__name__", "fixed")
            if not word.isidentifier() or word in self.namespace:
                word = self.new_name(word if word.isidentifier() else "Array")
            self._names[id(meant)], self.namespace[word] = word, meant
        return self._names[id(meant)]

    def shape(self, type_: Type) -> str:
        shape = self.image.shape(type_)
        return self.name(shape) if shape else "None"

    def like(self, zone: Term) -> Zone | None:
        """Returns the first zone of the kind that the term gives, if it is always the same."""
        low, high, _ = self.passes.bounds.of(zone)
        kind = self.rules.zones[low].kind if 0 < low <= high < len(self.rules.zones) else None
        return fixed_rules.zones[kind.first] if kind and high in zones_of(kind) else None

    def function(self, parameters: Sequence[str], span: Span) -> "SubsetCode":
        """Starts a function. Each parameter is a name with its type."""
        function = Generated(self.new_name("f"), self.namespace)
        self._unfinished.append(SubsetCode(self, function, parameters, span))
        self.name(function, function.name)
        return self._unfinished[-1]

    def finish(self) -> None:
        super().finish()
        for code in self._unfinished:
            code.function.text = f"{code.heading}\n{source_of(code.lines)}"
        self._unfinished = []


class SubsetCode(CodeWriter):
    """Collects one function. Its values are plain words, which are cast where they are used."""

    first_local = FIRST_LOCAL

    def __init__(
        self, module: SubsetModule, function: Generated, parameters: Sequence[str], span: Span
    ) -> None:
        super().__init__(span)
        self.module, self.function = module, function
        self.heading = f"def {function.name}({', '.join(parameters)}) -> int:"
        self.checks_sight = False  # If so, it may look only at what `work.viewer` sees.

    def tuned(self, term: Term) -> Term:
        """Runs the passes over a whole term. Code that checks sight must look at each card."""
        return term if self.checks_sight else self.module.passes.term(term)

    def call(self, function: object, *arguments: object) -> str:
        """Returns a call of a function of the run time, with the casts that it needs."""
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
