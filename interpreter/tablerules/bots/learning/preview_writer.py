"""Writes the code of previews: an action's steps as a dry run, which encodes what they do."""

from collections.abc import Mapping, Sequence, Set

from tablerules.bots.compiled.feature_schema import VariableSchema, key_of
from tablerules.bots.compiled.features import effects
from tablerules.compiler.wasm.dry_run_code import DryRunCode
from tablerules.compiler.wasm.module import SubsetCode, SubsetModule
from tablerules.compiler.wasm.term_code import listing, slot, value
from tablerules.compiler.wasm.translator.parsed_functions import Generated
from tablerules.fast.runtime import base
from tablerules.fast.runtime.rules import Formula
from tablerules.fast.subset import Array
from tablerules.model.ir import steps as ir
from tablerules.model.ir.operations import Reads
from tablerules.model.ir.steps import Procedure, Step
from tablerules.model.ir.terms import Local, Term
from tablerules.model.types import FaceOf, ListOf, Variable


class Previews:
    """`unknown` has what no seat may read although sight allows it: locals, or `Reads.TURNS`."""

    def __init__(
        self,
        module: SubsetModule,
        variables: Mapping[Variable, VariableSchema],
        unknown: Set[Local | Reads],
        checks_sight: bool,
    ) -> None:
        self.module, self.variables = module, variables
        self._unknown, self._checks_sight = unknown, checks_sight
        self._functions: dict[Procedure, Generated] = {}
        self._tables: dict[tuple[Procedure | None, ...], Array[Formula]] = {}

    def is_unknown(self, term: Term) -> bool:
        return any(one in self._unknown for one in (*term.uses, *term.reads))

    def function(self, procedure: Procedure) -> Generated:
        """Writes a function of the parameters' values, which says whether the preview has ended."""
        if procedure not in self._functions:
            code = self.module.function(["bound: Items"], procedure.span)
            code.checks_sight = self._checks_sight
            code.line(f"if {code.call(effects.is_cut_short)}: return True")
            for place, local in enumerate(procedure.parameters):
                code.names[local] = code.store(f"bound[{place}]")
            self._functions[procedure] = code.function
            self.module.write_later(lambda: _PreviewCode(code, self).body(procedure))
        return self._functions[procedure]

    def table(self, procedures: tuple[Procedure | None, ...]) -> Array[Formula]:
        if procedures not in self._tables:
            span = next(one.span for one in procedures if one)
            nothing = Procedure("", span, [])
            rows = [{"work_out": self.function(one or nothing)} for one in procedures]
            self._tables[procedures] = self.module.image.array(Array[Formula], rows)
        return self._tables[procedures]


class _PreviewCode(DryRunCode):
    def __init__(self, code: SubsetCode, previews: Previews) -> None:
        super().__init__(code)
        self._previews = previews

    def value(self, term: Term) -> str:
        code = self.code
        if self._previews.is_unknown(term):
            code.line(f"{code.text(base.work)}.has_read_hidden = True")
        word = code.store(super().value(term))
        code.line(f"if {code.text(base.work)}.has_read_hidden: return True")
        return word

    def call(self, procedure: Procedure, arguments: Sequence[str]) -> str:
        callee = self._previews.function(procedure)
        return self.code.store(f"{callee.name}({listing(self.code, arguments)})")

    def step(self, step: Step) -> None:
        code, key = self.code, key_of(type(step).__name__)
        match step:
            case ir.Say() | ir.Arrive() | ir.HandBack():
                code.line("pass")
            case ir.While():
                with code.block("while True"):
                    code.line(f"if {code.call(effects.is_cut_short)}: return True")
                    code.line(f"if not {self.value(step.condition)}: break")
                    self.steps(step.body)
            case ir.Call(row=row) if row and any(step.procedures):
                called = f"{code.text(self._previews.table(step.procedures))}[{self.value(row)}]"
                arguments = listing(code, [*map(self.value, step.args)])
                code.line(f"if {called}.work_out(Items({arguments})): return True")
            case ir.Call() if not any(step.procedures):
                code.line("pass")
            case ir.Decide(result=None):
                names = [one.action.procedure.name for one in step.offers]
                code.line(code.call(effects.note_step, key_of(*names)))
            case ir.Decide() | ir.Pick() | ir.Turns() | ir.EndTurn() | ir.EndGame():
                code.line(code.call(effects.note_step, key))
                if isinstance(step, ir.Pick):  # The steps after it are still written.
                    code.names[step.local] = "0"
                elif isinstance(step, ir.Decide) and step.result:
                    code.names[step.result] = "0"
                code.line("if True: return True")
            case ir.GiveTurn() | ir.Skip():
                code.line(code.call(effects.note_step_for, key, self.value(step.player)))
            case ir.Shuffle() | ir.Reverse() | ir.Show() | ir.Tell():
                code.line(code.call(effects.note_step, key))
            case ir.ExtraTurn() | ir.ReverseDirection():
                code.line(code.call(effects.note_step, key))
            case _:
                super().step(step)

    def effect(self, effect: ir.Effect) -> None:
        code = self.code
        effect = effect.with_terms(lambda term: self.local_for(self.value(term), term))
        words = [value(code, term) for term in effect.terms]
        if isinstance(effect, ir.SetVariable):
            schema = self._previews.variables.get(effect.variable)
            if schema and not effect.expires:
                owner = value(code, effect.owner) if effect.owner else 0
                old = slot(code, effect.variable.slot(), effect.owner)
                code.line(code.call(effects.note_variable, schema, owner, old, words[0]))
            super().effect(effect)
            return
        if isinstance(effect, ir.Move):
            is_made = code.store(code.call(effects.note_move, *words))
        elif isinstance(effect, ir.MoveFace):
            cards = listing(code, [code.call(base.card_of, words[0])])
            is_made = code.store(code.call(effects.note_move, cards, words[1]))
        else:
            is_made = code.store("True")
            for term, word in zip(effect.terms, words, strict=True):
                self._note_cards(key_of(type(effect).__name__), term, word, is_made)
        with code.block(f"if {is_made}"):
            super().effect(effect)

    def _note_cards(self, key: int, term: Term, word: str, is_made: str) -> None:
        code, type_, card = self.code, term.type, self.code.temporary()
        item = type_.item if isinstance(type_, ListOf) else type_
        items = word if isinstance(type_, ListOf) else listing(code, [word])
        with code.block(f"for {card} in Items({items})"):
            token = code.call(base.card_of, card) if isinstance(item, FaceOf) else card
            code.line(f"{is_made} &= {code.call(effects.note_handling, key, token)}")
