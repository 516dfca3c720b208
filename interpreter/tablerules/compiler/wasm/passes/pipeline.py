"""Runs the fast engine's own passes over a term, in their order.

They keep its value and its faults. Where they save work that the referee pays for, the code counts
at least as much as `spared`, so that both engines stop the same runaways.
"""

from tablerules.compiler.passes.invariants import with_invariants_hoisted
from tablerules.compiler.wasm.passes.boards import is_free
from tablerules.compiler.wasm.passes.bounds import BoundsAnalysis
from tablerules.compiler.wasm.passes.copies import copied
from tablerules.compiler.wasm.passes.kept_results import KeptResults
from tablerules.compiler.wasm.passes.lookups import Lookups
from tablerules.compiler.wasm.passes.place_sets import PlaceSets
from tablerules.compiler.wasm.passes.set_terms import SetTerms
from tablerules.compiler.wasm.passes.shortcuts import Shortcuts
from tablerules.compiler.wasm.passes.tables import Tables
from tablerules.fast.image import Image
from tablerules.model.ir import terms as ir
from tablerules.model.ir.term_analysis import is_plain
from tablerules.model.ir.terms import Function, Term

_LONGEST_TRIED = 400  # A body with more parts will not become short.
_TRIVIAL, _SHORT = 3, 60
_DEEPEST_CALLS = 6


class FastPasses:
    def __init__(self, image: Image) -> None:
        self.bounds = BoundsAnalysis(image.rules)
        tables = Tables(image.rules, self.bounds)
        self._lookups = Lookups(self.bounds, tables)
        self._sets = PlaceSets(self.bounds, SetTerms(image, self.bounds, tables), self._short_body)
        self._kept = KeptResults(image, self.bounds)
        self._shortcuts = Shortcuts(self.bounds)
        self._bodies: dict[Term, Term] = {}
        self._depth = 0

    def term(self, term: Term) -> Term:
        if term.size <= _TRIVIAL and is_plain(term):
            return term
        term = self._kept.term(self._bodies.get(term) or self._lowered(term))
        return self._shortcuts.term(with_invariants_hoisted(term, is_free))

    def _lowered(self, term: Term) -> Term:
        return self._sets.term(self._lookups.term(copied(term, {})))

    def _short_body(self, function: Function) -> Term | None:
        """Returns the body if these passes have left so little of it that it is best inlined."""
        body = function.body
        if not body or function.recursive or body.size > _LONGEST_TRIED:
            return None
        if body not in self._bodies and self._depth < _DEEPEST_CALLS:
            self._depth += 1
            self._bodies[body] = self._lowered(body)
            self._depth -= 1
        lowered = self._bodies.get(body)
        has_loops = not lowered or any(isinstance(one, ir.Query) for one in ir.subterms(lowered))
        return lowered if lowered and lowered.size <= _SHORT and not has_loops else None
