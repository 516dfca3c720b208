"""Makes the engine's description of an action and of its stages."""

from collections.abc import Callable
from functools import cache
from typing import Any

from tablerules.compiler.expressions import values
from tablerules.compiler.settling import write_settling
from tablerules.compiler.staging import NO_CHOICE, StageWriter, holds
from tablerules.compiler.writing import Module
from tablerules.engine.knowledge.names import fill
from tablerules.engine.moves import namers
from tablerules.engine.program import Action, Bound, Condition, Namer, Stage, Texts
from tablerules.engine.table import Table
from tablerules.language.expressions.conversions import source_zone, zone_kind
from tablerules.language.terms import CheckedAction, CheckedCondition, Term
from tablerules.model.rules import SeenBy
from tablerules.model.types import BOOLEAN, PLAYER, ListOf, Type


class ActionWriter(StageWriter):
    """`name` is a constant that will hold the action."""

    def __init__(self, module: Module, checked: CheckedAction, entry: int | None) -> None:
        super().__init__(module, checked)
        self.settlers = [module.new_name("f") for _ in self.choices]
        for stage in range(len(self.choices)):
            self._stage(stage)
        procedure = checked.procedure
        right = self._function(len(self.choices) - 1, checked.right) if checked.right else None
        self.name = module.linked(
            lambda: Action(
                procedure.name,
                procedure.span,
                module.rules.texts.get("actions", {}).get(procedure.name, ""),
                self.given - 1,
                self._explained(NO_CHOICE),
                tuple(map(self._built, self.stages)),
                entry,
                checked.secret,
                self._built(right),
                checked.keys,
                checked.number,
            )
        )

    @property
    def is_fixed(self) -> bool:
        """Whether it offers the same in every state."""
        if self.checked.conditions or len(self.choices) > 1:
            return False
        return all(
            not (choice.source.reads or choice.source.uses or choice.size)
            and namers.is_fixed_word(self.item_type(0))
            for choice in self.choices
        )

    def item_type(self, stage: int) -> Type:
        type_ = self.choices[stage].source.type
        assert isinstance(type_, ListOf)
        return type_.item

    def namer(self, stage: int) -> Namer:
        zone = source_zone(self.choices[stage].source)
        kind = zone_kind(zone)
        if zone and kind and not kind.ordered:
            me = self.checked.procedure.parameters[0]
            own = kind.per is PLAYER and zone.op == "zone" and zone.args[0].data is me
            if kind.seen_by is SeenBy.EVERYONE or (kind.seen_by is SeenBy.OWNER and own):
                return namers.name_open_cards
        return namers.namer_for(self.item_type(stage))

    def _built(self, name: str | None) -> Any:
        return self.module.namespace[name] if name else None

    def _function(self, last_bound: int, *terms: Term) -> str:
        code = self.code(last_bound)
        code.line(f"return {', '.join(values(code, terms))}")
        return code.name

    def _on_demand(self, last_bound: int, term: Term) -> Callable[[Table, Bound], Any]:
        """Only a screen or a refused move needs these, so loading does not pay for them."""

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
            Condition(one.name, one.span, self._on_demand(stage, holds(one)), reason(one))
            for one in self.conditions[stage]
        )

    def _stage(self, stage: int) -> None:
        choice = self.choices[stage]
        source = size = accepts = None
        if choice.size:
            source = self._function(stage - 1, choice.source)
            size = self._function(stage - 1, *choice.size)
            accepts = self.accepts(stage)
        write_settling(self, stage)
        self.module.linked(
            lambda: Stage(
                choice.local.name,
                self.item_type(stage),
                choice.source.span,
                self._built(source) or self._on_demand(stage - 1, choice.source),
                self._built(self.settlers[stage]),
                self._built(size),
                self._built(accepts),
                counting_suffices=self.counting_suffices(stage),
                conditions=self._explained(stage),
                one_zone=source_zone(choice.source) is not None,
                namer=self.namer(stage),
                opening=Texts(self.checked.procedure.name),
                texts=Texts(choice.local.name),
            ),
            self.stages[stage],
        )
