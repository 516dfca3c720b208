"""Writes the code that finds an action's legal choices, stage by stage."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from tablerules.compiler.expressions import bound, each, value, values
from tablerules.compiler.writing import Code, Module, as_tuple
from tablerules.engine.naming import fill
from tablerules.engine.offers import is_fixed_word, texts_for
from tablerules.engine.program import Action, Bound, Condition, Stage
from tablerules.engine.staging import can_select
from tablerules.engine.table import Table
from tablerules.engine.types import BOOLEAN, ListOf
from tablerules.language.fitting import source_zone
from tablerules.language.terms import CheckedAction, CheckedCondition, Term

NO_CHOICE = -1  # the stage of a condition that needs none


class ActionWriter:
    def __init__(self, module: Module, checked: CheckedAction) -> None:
        self.module = module
        self.checked = checked
        self.choices = checked.choices
        self.given = len(checked.procedure.parameters) - len(self.choices)  # `me` and arguments
        self.conditions: dict[int, list[CheckedCondition]] = {
            stage: [] for stage in range(NO_CHOICE, len(self.choices))
        }
        for condition in checked.conditions:
            used = [i for i, choice in enumerate(self.choices) if choice.local in condition.uses]
            self.conditions[max(used, default=NO_CHOICE)].append(condition)

    def write(self, entry: int | None, text: str) -> str:
        """The name of a constant that will hold the action."""
        module, checked = self.module, self.checked
        stages: list[str] = []
        possible = None  # whether the stages after this one can be completed
        for stage in reversed(range(len(self.choices))):
            name, possible = self._stage(stage, possible)
            stages.insert(0, name)
        guard = self._accepts(NO_CHOICE, None) if self.conditions[NO_CHOICE] else None
        right = self._function(len(self.choices) - 1, checked.right) if checked.right else None
        return module.linked(
            lambda: Action(
                checked.procedure.name,
                checked.procedure.span,
                text,
                self.given - 1,
                self._built(guard),
                self._explained(NO_CHOICE),
                tuple(map(self._built, stages)),
                entry,
                checked.secret,
                self._built(right),
                checked.keys,
                checked.number,
            )
        )

    def _built(self, name: str | None) -> Any:
        return self.module.namespace[name] if name else None

    def _code(self, last_bound: int) -> Code:
        """A function of the values that are bound once this stage is."""
        code = self.module.function("b", self.checked.procedure.span)
        for place, local in enumerate(self.checked.procedure.parameters):
            if place <= self.given + last_bound:
                code.locals[local] = f"a{place}"
        code.line(f"{as_tuple(list(code.locals.values()))} = b")
        return code

    def _function(self, last_bound: int, *terms: Term) -> str:
        code = self._code(last_bound)
        code.line(f"return {', '.join(values(code, terms))}")
        return code.name

    def _on_demand(self, last_bound: int, term: Term) -> Callable[[Table, Bound], Any]:
        """Only a refused move needs these, so loading does not pay for them."""

        @cache
        def function() -> Any:
            name = self._function(last_bound, term)
            self.module.build()
            return self._built(name)

        return lambda table, values: function()(table, values)

    def _explained(self, stage: int) -> tuple[Condition, ...]:
        def reason(condition: CheckedCondition) -> Callable[[Table, Bound], str]:
            words = condition.reason
            filled = self._on_demand(stage, Term("tuple", BOOLEAN, condition.span, *words.values))
            return lambda table, values: fill(table, values[0], words.parts, filled(table, values))

        return tuple(
            Condition(one.name, one.span, self._on_demand(stage, _holds(one)), reason(one))
            for one in self.conditions[stage]
        )

    def _accepts(self, stage: int, possible: str | None) -> str:
        code = self._code(stage)
        for condition in self.conditions[stage]:
            code.line(f"if not {value(code, _holds(condition))}: return False")
        code.line(f"return {possible}(t, b)" if possible else "return True")
        return code.name

    def _allowed(self, stage: int, possible: str | None) -> str:
        """One pass over the items for each condition, and none for one whose `if` is false."""
        code, choice = self._code(stage - 1), self.choices[stage]
        items = code.store(value(code, choice.source))

        def loop() -> Iterator[str]:
            with code.block(f"for x in {items}"):
                yield "x"

        def keep(test: Callable[[], str]) -> None:
            kept = code.store("[]")
            with bound(code, choice.local, loop):
                code.line(f"if {test()}: {kept}.append(x)")
            code.line(f"{items} = {kept}")

        for condition in self.conditions[stage]:
            if condition.when and choice.local not in condition.when.uses:
                with code.block(f"if {items}"), code.block(f"if {value(code, condition.when)}"):
                    keep(partial(value, code, condition.that))
            else:
                keep(partial(value, code, _holds(condition)))
        if possible:
            keep(lambda: f"{possible}(t, b + (x,))")
        code.line(f"return {items}")
        return code.name

    def _possible(self, stage: int, possible: str | None) -> str:
        code, choice = self._code(stage - 1), self.choices[stage]
        with bound(code, choice.local, partial(each, code, choice.source)) as item:
            for condition in self.conditions[stage]:
                code.line(f"if not {value(code, _holds(condition))}: continue")
            test = f"{possible}(t, b + ({item},))" if possible else "True"
            code.line(f"if {test}: return True")
        code.line("return False")
        return code.name

    def _stage(self, stage: int, possible: str | None) -> tuple[str, str | None]:
        """The stage's constant, and the function that says whether it can be completed."""
        choice, conditions = self.choices[stage], self.conditions[stage]
        type_ = choice.source.type
        assert isinstance(type_, ListOf)
        source = self._function(stage - 1, choice.source)
        allowed, size, accepts = source, None, None
        if choice.size:
            size = self._function(stage - 1, *choice.size)
            accepts = self._accepts(stage, possible) if conditions or possible else None
        elif conditions or possible:
            allowed = self._allowed(stage, possible)
        later = [
            part.uses
            for place, other in enumerate(self.choices[stage:], stage)
            for part in (other.source, *(other.size or ()), *self.conditions[place])
        ]
        unchanging = not (choice.source.reads or choice.source.uses or conditions or possible)
        name = self.module.linked(
            lambda: Stage(
                choice.local.name,
                type_.item,
                choice.source.span,
                self._built(source),
                self._built(allowed),
                self._built(size),
                self._built(accepts),
                counting_suffices=all(choice.local not in uses for uses in later),
                conditions=self._explained(stage),
                one_zone=source_zone(choice.source) is not None,
                opening=texts_for(self.checked.procedure.name, type_.item),
                texts=texts_for(choice.local.name, type_.item),
                fixed=unchanging and is_fixed_word(type_.item),
            )
        )
        if stage == 0:
            return name, None
        if not choice.size:
            return name, self._possible(stage, possible)
        code = self._code(stage - 1)
        code.line(f"return {code.call(can_select, 't', name, 'b')}", choice.source.span)
        return name, code.name


def _holds(condition: CheckedCondition) -> Term:
    if condition.when is None:
        return condition.that
    exempt = Term("not", BOOLEAN, condition.span, condition.when)
    return Term("or", BOOLEAN, condition.span, exempt, condition.that)
