"""Writes the code that finds an action's legal choices, stage by stage.

In it, `b` holds the values that are bound so far: `me`, the caller's arguments and earlier choices.
"""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial

from tablerules.compiler import loops, shortcuts
from tablerules.compiler.estimates import fields_read, is_harmless, is_same, subterms
from tablerules.compiler.expressions import atom, value
from tablerules.compiler.writing import SHALLOW, Code, Module, as_tuple
from tablerules.engine.moves.stages import can_select
from tablerules.language.terms import (
    CheckedAction,
    CheckedChoice,
    CheckedCondition,
    Term,
    query_parts,
)
from tablerules.model.types import BOOLEAN

NO_CHOICE = -1  # the stage of a condition that needs none
_STAGES_WRITTEN_OUT = 5

Then = Callable[[], None]


def holds(condition: CheckedCondition) -> Term:
    if condition.when is None:
        return condition.that
    exempt = Term("not", BOOLEAN, condition.span, condition.when)
    return Term("or", BOOLEAN, condition.span, exempt, condition.that)


def _asks_if_able(term: Term, choice: CheckedChoice, that: Term) -> bool:
    """Whether the term is `any` of the choice's own items meeting the condition."""
    if term.op != "builtin" or term.data.name != "any" or term.args[0].op != "query":
        return False
    [(local, source), *more], element, where = query_parts(term.args[0])
    if where and (element.op != "local" or element.type is BOOLEAN):
        return False
    pairs = (source, choice.source), (where or element, that)
    return not more and all(is_same(*pair, local, choice.local) for pair in pairs)


class StageWriter:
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
        terms = [*map(holds, checked.conditions), *(choice.source for choice in self.choices)]
        self.size = sum(1 for term in terms for _ in subterms(term))
        self.stages = [module.new_name("k") for _ in self.choices]  # their constants
        self._completers: dict[int, str] = {}

    def unpack(self, code: Code, last_bound: int) -> None:
        code.scope.sources = {one.local: one.source for one in self.choices if not one.size}
        names = [f"a{place}" for place in range(self.given + last_bound + 1)]
        code.line(f"{as_tuple(names)} = b")
        for local, name in zip(self.checked.procedure.parameters, names, strict=False):
            loops.bind(code, local, name)

    def code(self, last_bound: int, name: str | None = None) -> Code:
        """A function of the values that are bound once this stage is."""
        code = self.module.function("b", self.checked.procedure.span, name)
        self.unpack(code, last_bound)
        return code

    def when_all(self, code: Code, stage: int, then: Then) -> None:
        """Only if the stage's conditions hold."""
        tests = [*map(holds, self.conditions[stage])]
        if len(tests) == 1:
            loops.when(code, tests[0], then)
        elif tests:
            holding = code.store(value(code, tests[0]))
            for test in tests[1:]:
                with code.block(f"if {holding}"):
                    code.line(f"{holding} = {value(code, test)}")
            with code.block(f"if {holding}"):
                then()
        else:
            then()

    def allowed(self, code: Code, stage: int) -> str:
        """One pass over the items for each condition, and none for one whose `if` is false."""
        choice, conditions = self.choices[stage], self.conditions[stage]
        items, source = code.temporary(), code.temporary()
        shared = self._shared_face(stage)
        listed = bool(conditions) or shared is not None or not self._matters_later(stage)
        if listed:
            code.line(f"{items} = {source} = {value(code, choice.source)}")

        def passing(test: Callable[[Then], None]) -> str:
            kept = code.store("[]")

            def consider(item: str) -> None:
                name = loops.bind(code, choice.local, item)
                test(partial(code.line, f"{kept}.append({name})"))

            if listed:
                loops.over(code, items, choice.source, consider)
            else:
                loops.each(code, choice.source, consider)
            return kept

        def keep(term: Term) -> None:
            code.line(f"{items} = {passing(partial(loops.when, code, term))}")

        def keep_if_able(able: Term, term: Term) -> None:
            """Any item that passes shows that one can, which saves looking for it first."""
            kept = passing(partial(loops.when, code, term))
            code.line(f"if {kept}: {items} = {kept}")
            with code.block(f"elif {items} is not {source}"):
                code.line(f"if {value(code, able)}: {items} = ()")

        def if_it_goes_on(then: Then) -> None:
            with code.block(f"if {self._goes_on(code, stage)}"):
                then()

        for condition in conditions:
            when = condition.when
            if not when or choice.local in when.uses:
                keep(holds(condition))
                continue
            earlier, last = when.args if when.op == "and" else (None, when)
            with nullcontext() if is_harmless(when) else code.block(f"if {items}"):
                if not _asks_if_able(last, choice, condition.that):
                    loops.when(code, when, partial(keep, condition.that))
                elif earlier:
                    loops.when(code, earlier, partial(keep_if_able, last, condition.that))
                else:
                    keep_if_able(last, condition.that)
        if shared is not None:
            with code.block(f"if {items}"):
                all_go_on = self._goes_on_with_face(code, stage, f"{items}[0]", shared)
                with code.block(f"if not {all_go_on}"):
                    code.line(f"{items} = {passing(if_it_goes_on)}")
        elif self._matters_later(stage):
            code.line(f"{items} = {passing(if_it_goes_on)}")
        elif stage + 1 < len(self.choices):
            code.scope.names[choice.local] = "None"
            with code.block(f"if {items}"):
                code.line(f"if not {self._goes_on(code, stage)}: {items} = ()")
        return items

    def accepts(self, stage: int) -> str | None:
        """For a choice of several: the function that says whether a whole selection will do."""
        if self.accepts_any(stage):
            return None
        code = self.code(stage)
        code.rounds = loops.ROUNDS_PER_FUEL
        self.when_all(code, stage, lambda: code.line(f"return {self._goes_on(code, stage)}"))
        code.line("return False")
        return code.name

    def accepts_any(self, stage: int) -> bool:
        return not self.conditions[stage] and stage + 1 == len(self.choices)

    def counting_suffices(self, stage: int) -> bool:
        return not self.conditions[stage] and not self._matters_later(stage)

    def _matters_later(self, stage: int) -> bool:
        return any(
            self.choices[stage].local in part.uses
            for place, other in enumerate(self.choices[stage + 1 :], stage + 1)
            for part in (other.source, *(other.size or ()), *self.conditions[place])
        )

    def _shared_face(self, stage: int) -> int | None:
        """Where a card is chosen and then its face: one that serves every card if it serves one.

        All cards have that face, and later stages see no difference between them.
        """
        card, *later = self.choices[stage:]
        if card.size or not later or later[0].size or later[0].source.op != "faces":
            return None
        if later[0].source.args[0].data is not card.local:
            return None
        terms: list[Term] = []
        for place, choice in enumerate(later, stage + 1):
            terms += [*map(holds, self.conditions[place]), *(choice.size or ())]
            others = shortcuts.all_but(choice.source, {card.local: card.source})
            if others and choice.size and self.counting_suffices(place):
                terms.append(others)  # only their number matters
            elif choice is not later[0]:
                terms.append(choice.source)
        if any(card.local in term.uses for term in terms):
            return None
        fields = fields_read(terms, later[0].local)
        return None if fields is None else self.module.cards.shared_face(card.local.type, fields)

    def _goes_on_with_face(self, code: Code, stage: int, card: str, face: int) -> str:
        local = self.choices[stage].local
        found, card = code.store("False"), loops.bind(code, local, card)
        kind = next(one for one in self.module.rules.kinds if one.type is local.type)
        code.records[pair := f"({card}, {face})"] = self.module.constant(kind.looks[face].record)
        loops.bind(code, self.choices[stage + 1].local, pair)
        self.when_all(
            code, stage + 1, lambda: code.line(f"{found} = {self._goes_on(code, stage + 1)}")
        )
        return found

    def _goes_on(self, code: Code, stage: int) -> str:
        """Whether the stages after this one can be completed."""
        stage += 1
        if stage == len(self.choices):
            return "True"
        small = code.indent < SHALLOW and len(self.choices) <= _STAGES_WRITTEN_OUT
        if small and self.module.may_copy(self.size):
            return self._can_complete(code, stage)
        if stage not in self._completers:
            self._completers[stage] = self.module.new_name("f")
            self.module.write_later(partial(self._write_completer, stage))
        return code.store(f"{self._completers[stage]}(t, {self._bound(code, stage)})")

    def _bound(self, code: Code, stage: int) -> str:
        earlier = self.checked.procedure.parameters[: self.given + stage]
        return as_tuple([code.scope.names[local] for local in earlier])

    def _write_completer(self, stage: int) -> None:
        code = self.code(stage - 1, self._completers[stage])
        code.rounds = loops.ROUNDS_PER_FUEL
        code.line(f"return {self._can_complete(code, stage)}")

    def _can_complete(self, code: Code, stage: int) -> str:
        choice = self.choices[stage]
        if choice.size and not self.counting_suffices(stage):
            search = code.call(can_select, "t", self.stages[stage], self._bound(code, stage))
            return code.store(search, choice.source.span)
        if choice.size:
            fewest = atom(code, choice.size[0])
            most = fewest if choice.size[1] is choice.size[0] else atom(code, choice.size[1])
            in_order = f"{most} >= 0" if most is fewest else f"{fewest} <= {most} >= 0"
            found = code.store(f"{fewest} <= {shortcuts.count(code, choice.source)} and {in_order}")
        elif self.counting_suffices(stage):
            found = code.store(f"not {shortcuts.is_empty(code, choice.source)}")
        else:
            found = self._find_one(code, stage)
        if not self._matters_later(stage) and stage + 1 < len(self.choices):
            code.scope.names[choice.local] = "None"
            with code.block(f"if {found}"):
                code.line(f"{found} = {self._goes_on(code, stage)}")
        return found

    def _find_one(self, code: Code, stage: int) -> str:
        choice, found = self.choices[stage], code.store("False")

        def stop() -> None:
            test = f"if {self._goes_on(code, stage)}: " if self._matters_later(stage) else ""
            code.line(f"{test}{found} = True; break")

        def consider(item: str) -> None:
            loops.bind(code, choice.local, item)
            self.when_all(code, stage, stop)

        loops.each_in_any_order(code, choice.source, consider)
        return found
