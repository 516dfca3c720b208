"""Writes the functions that list an action's legal picks, and makes the engine's `Action`.

In them, `b` holds the values that are bound so far: `me`, the caller's arguments and earlier picks.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from tablerules.compiler.python.module import PythonCode, PythonModule, as_tuple
from tablerules.compiler.python.term_code import atom, value, values, when
from tablerules.diagnostics.limits import MOVES_PER_DECISION
from tablerules.diagnostics.span import Span
from tablerules.engine.moves import namers
from tablerules.engine.moves.decisions import no_move
from tablerules.engine.moves.offers import name_items, too_many
from tablerules.engine.moves.stages import offer_several, pick_on
from tablerules.engine.seen_values import fill
from tablerules.engine.table import Action, Bound, Condition, MoveTexts, Namer, Stage, Table
from tablerules.knowledge.secret_reads import covered, if_known
from tablerules.model.ir.legal_picks import as_offered, holds
from tablerules.model.ir.score_calls import reads_score
from tablerules.model.ir.secrecy import lays_picks
from tablerules.model.ir.steps import CheckedAction, CheckedCondition
from tablerules.model.ir.term_analysis import source_zone, zone_kind
from tablerules.model.ir.terms import NamedZone, Term, is_local
from tablerules.model.sorts import card_sorts
from tablerules.model.types import PLAYER, ListOf, SeenBy, Type
from tablerules.model.value_words import Phrase

_COPIES = 8  # So many decisions get the lines that offer an action. Others call a function.


class ActionWriter:
    """Writes one action, which the constant `name` will hold. Stages count from 0."""

    def __init__(self, module: PythonModule, checked: CheckedAction, entry: int | None) -> None:
        self.module = module
        self.checked = checked
        self.choices = checked.choices
        self._conditions = checked.conditions_at()
        self._stages = [module.new_name("k") for _ in self.choices]
        self._settlers = [module.new_name("f") for _ in self.choices]
        self._copies = 0
        self._offering: str | None = None
        for stage in range(len(self.choices)):
            self._write_stage(stage)
        procedure = checked.procedure
        right = self._function(len(self.choices), checked.right) if checked.right else None
        self.name = module.linked(
            lambda: Action(
                procedure.name,
                procedure.span,
                module.rules.texts.get("actions", {}).get(procedure.name, ""),
                checked.given - 1,
                self._explained(0),
                tuple(map(self._built, self._stages)),
                entry,
                checked.secret,
                self._built(right),
                checked.keys,
                checked.number,
                tuple(local.type for local in procedure.parameters[1 : checked.given]),
                lays_picks(checked),
                checked.is_handed_secret,
            )
        )

    @property
    def is_fixed(self) -> bool:
        """Says whether it offers the same in every state."""
        if self.checked.conditions or len(self.choices) > 1:
            return False
        return all(
            not (choice.source.reads or choice.source.uses or choice.size or choice.when)
            and namers.is_fixed_word(self._item_type(0))
            for choice in self.choices
        )

    def write_offers(self, code: PythonCode, alone: bool) -> None:
        """Adds its first moves to `offers`, or makes them the `offers` if it is `alone`."""
        self._copies += 1
        if self._copies <= _COPIES:
            with code.within(self.checked.procedure.span, ()):
                self._unpack(code, 0)
                when(code, self.checked.possible, partial(self._add_offers, code, alone))
            return
        if self._offering is None:
            own = self._code(0)
            own.line("offers = {}")
            when(own, self.checked.possible, partial(self._add_offers, own, True))
            own.line("return offers")
            self._offering = own.name
        code.line(f"offers |= {self._offering}(t, b)")

    def _add_offers(self, code: PythonCode, alone: bool) -> None:
        if not self.choices:
            code.line(f"offers[{code.module.constant(self.checked.procedure.name)}] = None")
            return
        stage, span = self._stages[0], self.choices[0].source.span
        add = "offers =" if alone else "offers |="
        if self.choices[0].size:
            size = f"{stage}.size(t, b)"
            code.line(
                f"{add} {code.call(offer_several, 't', stage, 'b', size, '()', 'True')}", span
            )
        else:
            items = atom(code, self.checked.stages[0].items)
            naming = code.call(self._namer(0), "t", "a0", stage, items, f"{stage}.opening")
            code.line(f"if {items}: {add} {naming}", span)

    def _item_type(self, stage: int) -> Type:
        type_ = self.choices[stage].source.type
        assert isinstance(type_, ListOf)
        return type_.item

    def _namer(self, stage: int) -> Namer:
        if not self.module.passes.optimise:
            return name_items
        namer = self._quick_namer(stage)
        return partial(namers.name_unless_left_out, namer) if self.choices[stage].when else namer

    def _quick_namer(self, stage: int) -> Namer:
        zone = source_zone(self.choices[stage].source)
        kind = zone_kind(zone)
        if kind and not kind.ordered:
            me = self.checked.procedure.parameters[0]
            own = kind.per is PLAYER and isinstance(zone, NamedZone) and is_local(zone.owner, me)
            if kind.seen_by is SeenBy.EVERYONE or (kind.seen_by is SeenBy.OWNER and own):
                return namers.name_open_cards
        return namers.namer_for(self._item_type(stage))

    def _unpack(self, code: PythonCode, picks: int) -> None:
        names = [f"a{place}" for place in range(self.checked.given + picks)]
        code.line(f"{as_tuple(names)} = b")
        code.names.update(zip(self.checked.procedure.parameters, names, strict=False))

    def _code(self, picks: int) -> PythonCode:
        """Starts a function of the values that are bound after so many picks."""
        code = self.module.function("b", self.checked.procedure.span)
        self._unpack(code, picks)
        return code

    def _function(self, picks: int, *terms: Term) -> str:
        code = self._code(picks)
        code.line(f"return {', '.join(values(code, terms))}")
        return code.name

    def _built(self, name: str | None) -> Any:
        return self.module.namespace[name] if name else None

    def _on_demand(self, picks: int, term: Term) -> Callable[[Table, Bound], Any]:
        """Compiles a term on first use, as only a screen or a refused move needs it."""

        @cache
        def function() -> Any:
            name = self._function(picks, self.module.passes.term(term))
            self.module.finish()
            return self._built(name)

        return lambda table, bound: function()(table, bound)

    def _explained(self, picks: int) -> tuple[Condition, ...]:
        def reason(condition: CheckedCondition) -> Callable[[Table, Bound], str]:
            parts, terms = condition.reason
            each = [self._on_demand(picks, term) for term in terms]
            scores = [one for one, term in zip(each, terms, strict=True) if reads_score(term)]

            def words(table: Table, bound: Bound) -> str:
                # A reason that would tell a secret score gives way to the condition's name.
                known = covered(table, bound[0]) if scores else table
                if if_known(lambda: [one(known, bound) for one in scores]) is None:
                    return ""
                values = tuple(one(table, bound) for one in each)
                return Phrase.of(*fill(table, bound[0], parts, values))

            return words

        return tuple(
            Condition(one.name, one.span, self._on_demand(picks, holds(one)), reason(one))
            for one in self._conditions[picks]
        )

    def _write_stage(self, stage: int) -> None:
        choice, picks = self.choices[stage], self.checked.stages[stage]
        source = picks.size and self._function(stage, picks.items)
        size = picks.size and self._function(stage, *picks.size)
        accepts = self._function(stage + 1, picks.accepts) if picks.accepts else None
        self._write_settler(stage)
        self.module.linked(
            lambda: Stage(
                choice.local.name,
                self._item_type(stage),
                choice.source.span,
                self._built(source) or self._on_demand(stage, as_offered(choice).source),
                self._built(self._settlers[stage]),
                self._built(size),
                self._built(accepts),
                counting_suffices=picks.counting_suffices,
                orderless=picks.orderless,
                sets=choice.sets,
                optional=choice.when is not None,
                conditions=self._explained(stage + 1),
                one_zone=source_zone(choice.source) is not None,
                namer=self._namer(stage),
                opening=MoveTexts(self.checked.procedure.name),
                texts=MoveTexts(choice.local.name),
            ),
            self._stages[stage],
        )

    def _write_settler(self, stage: int) -> None:
        """Writes the function that binds this stage's pick and goes on to the next real choice."""
        code = self.module.function("b, item", self.checked.procedure.span, self._settlers[stage])
        code.line("b += (item,)")
        if (stage := stage + 1) == len(self.choices):
            code.line("return None, b, ()")
            return
        self._unpack(code, stage)
        picks, constant = self.checked.stages[stage], self._stages[stage]
        span = self.choices[stage].source.span

        def forced(item: str) -> str:
            if stage + 1 == len(self.choices):
                return f"return None, b + ({item},), ()"
            return f"return {self._settlers[stage]}(t, b, {item})"

        if picks.size:
            size = code.store(as_tuple([value(code, end) for end in picks.size]))
            if not picks.accepts:
                code.line(f"if {size} == (0, 0): {forced('()')}", span)
            code.line(f"return {code.call(pick_on, 't', constant, 'b', size, '()')}", span)
            return
        items = atom(code, picks.items)
        if not card_sorts(self._item_type(stage)):  # A card may be a blind choice.
            code.line(f"if len({items}) == 1: {forced(f'{items}[0]')}", span)
        naming = code.call(self._namer(stage), "t", "a0", constant, items, f"{constant}.texts")
        code.line(f"offers = {naming}", span)
        code.line("if len(offers) != 1: return offers, b, ()")
        code.line(f"[item] = offers.values(); {forced('item')}", span)


def write_opening(
    module: PythonModule, span: Span, actions: list[ActionWriter], refusal: str | None
) -> str:
    """Writes a decision's function from a seat's arguments to its first draft."""
    code = module.function("arguments", span)
    alone = len(actions) == 1 and not refusal
    code.line("offers = {}")
    ends = []
    for place, action in enumerate(actions):
        code.line(f"b = arguments[{place}]")
        action.write_offers(code, alone)
        if refusal or action is not actions[-1]:
            ends.append(code.store("len(offers)"))
    if refusal:
        code.line(f"offers[{module.constant(refusal)}] = None")
    else:
        names = module.constant([action.checked.procedure.name for action in actions])
        code.line(f"if not offers: raise {code.call(no_move, 'arguments', names)}")
    if not alone:
        code.line(f"if len(offers) > {MOVES_PER_DECISION}: raise {code.call(too_many)}")
    code.line(f"return offers, None, (), (), None, {as_tuple(ends)}")
    return code.name
