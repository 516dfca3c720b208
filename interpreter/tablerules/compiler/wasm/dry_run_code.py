"""Writes the steps of a dry run for the fast engine. Each first notes what it may change."""

from collections.abc import Sequence

from tablerules.compiler.dry_run_writer import TURN_EFFECTS, DryRunWriter
from tablerules.compiler.wasm.effect_code import write_effect
from tablerules.compiler.wasm.module import SubsetCode, SubsetModule
from tablerules.compiler.wasm.term_code import lasting, listing, value
from tablerules.compiler.wasm.translator.parsed_functions import Generated
from tablerules.fast.runtime import base, dry_runs, sight
from tablerules.fast.runtime.base import Items
from tablerules.model.ir.steps import Effect, Move, Procedure, SetVariable
from tablerules.model.ir.terms import Listing, Local, Term, read_local
from tablerules.model.types import CardType, FaceOf, ListOf, Type, ZoneOf


def dry_run_function(module: SubsetModule, procedure: Procedure, checks_sight: bool) -> Generated:
    """Writes a function of a list with a word for each of the procedure's parameters."""
    if (procedure, checks_sight) not in module.made:
        code = module.function(["bound: Items"], procedure.span)
        code.checks_sight = checks_sight
        for place, local in enumerate(procedure.parameters):
            code.names[local] = code.store(f"bound[{place}]")
        module.made[procedure, checks_sight] = code.function
        module.write_later(lambda: DryRunCode(code).body(procedure))
    made: Generated = module.made[procedure, checks_sight]
    return made


class DryRunCode(DryRunWriter):
    code: SubsetCode

    def __init__(self, code: SubsetCode) -> None:
        self.code = code

    def value(self, term: Term) -> str:
        return lasting(self.code, self.code.tuned(term))

    def listed(self, term: Term) -> str:
        return self.code.cast(Items, self.value(term))

    def effect(self, effect: Effect) -> None:
        code, effect = self.code, effect.with_terms(self.code.tuned)
        if isinstance(effect, TURN_EFFECTS):
            with code.block(f"if {code.call(dry_runs.keep_turns)}"):
                write_effect(code, effect)
        elif isinstance(effect, SetVariable):
            variable, owner = effect.variable, effect.owner and self._named(effect.owner)
            slots: tuple[object, int] = variable.first, len(variable.owners)
            if owner and owner.type is variable.per:  # A lifetime may end for many owners at once.
                slots = f"{variable.slot()} + {value(code, owner)}", 1
            code.line(code.call(dry_runs.keep_variables, *slots))
            write_effect(code, effect.but(owner=owner))
        elif isinstance(effect, Move) and not isinstance(effect.cards, Listing):
            named = effect.with_terms(self._named)
            # Copying a long pile is wasted where nothing is put on it.
            with code.block(f"if len(Items({value(code, named.cards)}))"):
                write_effect(code, named.with_terms(self._kept))
        elif isinstance(effect, Move) and len(effect.cards.parts) == 1 and not code.checks_sight:
            cards = effect.cards.rebuilt(self._named)
            code.line(code.call(dry_runs.keep_leaving_card, value(code, cards.parts[0])))
            write_effect(code, effect.but(cards=cards, zone=self._kept(effect.zone)))
        else:
            write_effect(code, effect.with_terms(self._kept))

    def _named(self, term: Term) -> Term:
        return self.local_for(self.code.store(value(self.code, term)), term)

    def local_for(self, word: str, term: Term) -> Term:
        """Gives a term that stands for the value of this one, which is worked out."""
        local = Local("", term.type, term.span)
        self.code.names[local] = word
        return read_local(local, term.span)

    def _kept(self, term: Term) -> Term:
        """Works out a term of an effect, and notes the cards and the zones in its value."""
        if isinstance(term, Listing):
            return term.rebuilt(self._kept)
        named = self._named(term)
        self._keep(value(self.code, named), term.type)
        return named

    def _keep(self, word: str, type_: Type) -> None:
        code = self.code
        match type_:
            case ListOf(item):
                with code.block(f"for {(each := code.temporary())} in Items({word})"):
                    self._keep(each, item)
            case ZoneOf():
                code.line(code.call(dry_runs.keep_zone, word))
            case FaceOf():
                self._keep(code.store(code.call(base.card_of, word)), type_.card)
            case CardType():
                if code.checks_sight:  # The move must not bring a hidden card into sight.
                    code.line(code.call(sight.in_sight, word))
                code.line(code.call(dry_runs.keep_card, word))

    def call(self, procedure: Procedure, arguments: Sequence[str]) -> str:
        code = self.code
        callee = dry_run_function(code.module, procedure, code.checks_sight)
        code.line(code.call(base.descend))
        has_ended = code.store(f"{callee.name}({listing(code, arguments)})")
        code.line(f"{code.text(base.work)}.depth -= 1")
        return has_ended
