"""Keeps the results of searches: until a set that one reads has changed, or a card is handled.

An ending is tested for every player after every turn, but most turns change one player's pieces.
"""

from collections.abc import Callable
from functools import reduce
from math import prod

from tablerules.compiler.wasm.passes.boards import MOST_PLACES, SEARCHES_WITH_AN_ANSWER
from tablerules.compiler.wasm.passes.bounds import BoundsAnalysis
from tablerules.compiler.wasm.passes.copies import copied, kept_in
from tablerules.compiler.wasm.passes.nodes import (
    arguments,
    call,
    cannot_fail,
    operator,
    spared,
    work_spared,
)
from tablerules.fast.image import Image, part_types
from tablerules.fast.runtime import kept_results, place_sets
from tablerules.fast.subset import size_of
from tablerules.model.ir import terms as ir
from tablerules.model.ir.operations import Reads
from tablerules.model.ir.term_analysis import is_plain, reads_only_cards
from tablerules.model.ir.terms import Local, Term, read_local
from tablerules.model.types import BOOLEAN, NUMBER, ListOf, ZoneKind

_MOST_LISTS = 20  # Each that is kept holds on to the garbage before it.
_MOST_RESULTS = 2_048
_SEARCHES = (
    place_sets.regions,
    place_sets.regions_with,
    place_sets.regions_without,
    place_sets.distance,
    *SEARCHES_WITH_AN_ANSWER,
)
_READERS = (
    *(ir.VariableValue, ir.Contents, ir.AllCards, ir.Whereabouts, ir.Field, ir.Faces),
    *(ir.FunctionCall, ir.FormulaCall, ir.DryRun),
)


class KeptResults:
    def __init__(self, image: Image, bounds: BoundsAnalysis) -> None:
        self._image, self._bounds = image, bounds

    def term(self, term: Term) -> Term:
        is_worth_a_look = any(_read_set(one) or _is_work_on_cards(one) for one in ir.subterms(term))
        return self._term(term) if is_worth_a_look else term

    def _term(self, term: Term) -> Term:
        found = None
        if _is_work_on_cards(term):
            epoch = call(kept_results.epoch, NUMBER, term.span)
            found = self._kept(term, epoch, lambda own: own)
        elif term.parts and term.type in (BOOLEAN, NUMBER) and (version := _version(term)):
            found = self._kept(term, version, self._narrowed)
        return found or term.rebuilt(self._term)

    def _entry(self, term: Term, size: int) -> Term | None:
        """Returns the address of an entry for each value of the locals, if they have few."""
        given = (one for one in ir.subterms(term) if isinstance(one, ir.LocalValue))
        bounds = {one.local: self._bounds.of(one) for one in given if one.local in term.uses}
        count = prod(high - low + 1 for low, high, _ in bounds.values())
        most = _MOST_LISTS if part_types(term.type) else _MOST_RESULTS
        is_plain_value = not any(b.may_be_none or part_types(one.type) for one, b in bounds.items())
        address = is_plain_value and 0 < count <= most and self._image.cache_room(count * size)
        if not address:
            return None
        found: Term = ir.Constant(NUMBER, term.span, address)
        for local, (low, high, _) in bounds.items():
            value = read_local(local, term.span)
            found = operator(f"({{}} + ({{}} - {low}) * {size})", NUMBER, found, value)
            size *= high - low + 1
        return found

    def _kept(self, term: Term, version: Term, work_out: Callable[[Term], Term]) -> Term | None:
        span, size = term.span, size_of(kept_results.Kept)
        if not (address := self._entry(term, size)):
            return None
        names = [Local("", NUMBER, span) for _ in range(3)]
        entry, now, before = (read_local(one, span) for one in names)
        keep = kept_results.keep_list if part_types(term.type) else kept_results.keep
        anew = call(keep, term.type, span, entry, now, before, work_out(_on_its_own(term)))
        body = ir.Conditional(
            term.type,
            span,
            call(kept_results.holds, BOOLEAN, span, entry, now),
            call(kept_results.recalled, term.type, span, entry),
            ir.Let(term.type, span, (names[2],), (call(kept_results.left, NUMBER, span),), anew),
        )
        return ir.Let(term.type, span, (*names[:2],), (address, version), body)

    def _narrowed(self, term: Term) -> Term:
        """Lets each search for a region pass over those that it has tried in vain before."""
        match term:
            case ir.Exists(items=ir.Let() | ir.Keeping() as around):
                inner = self._narrowed(term.but(items=around.body))
                return around.but(type=BOOLEAN, body=inner)
            case ir.Exists(items=ir.Query(flat=False) as query):
                return self._in_changed_regions(term, query) or term
        return term.rebuilt(self._narrowed)

    def _in_changed_regions(self, term: ir.Exists, query: ir.Query) -> Term | None:
        source, span, is_paid = query.source, term.span, isinstance(query.source, ir.Paid)
        work, regions = work_spared(source.parts[0] if is_paid else source)
        given, tests = arguments(regions, place_sets.regions), query.parts[1:]
        if not given or any(_reads_the_state(one) or not cannot_fail(one) for one in tests):
            return None
        (board, places), size = given, size_of(kept_results.Searched) + MOST_PLACES // 8
        if not (address := self._entry(term, size)):
            return None
        names = Local("", NUMBER, span), Local("", places.type, span), Local("", NUMBER, span)
        entry, now, before = (read_local(one, span) for one in names)
        changed = call(kept_results.changed_regions, source.type, span, board, entry, now)
        found = term.but(items=query.but(source=ir.Paid(source.type, span, changed)))
        body = call(kept_results.note_search, BOOLEAN, span, board, entry, now, before, found)
        values = address, places, call(kept_results.left, NUMBER, span)
        return spared(work, ir.Let(BOOLEAN, span, names, values, body))


def _read_set(term: Term) -> tuple[Term, ...]:
    return arguments(term, place_sets.passing)


def _version(term: Term) -> Term | None:
    """Returns a number that grows with each change of a set, if it is slow and reads no more."""
    parts = [*ir.subterms(term)]
    reads = [*filter(None, map(_read_set, parts))]
    is_alone = all(test.uses <= term.uses for _, test in reads) and _reads_only_sets(term)
    if not (reads and is_alone and any(map(_is_slow, parts))):
        return None
    versions = (call(place_sets.version, NUMBER, term.span, *one) for one in reads)
    return reduce(lambda *two: operator("({} + {})", NUMBER, *two), versions)


def _is_work_on_cards(term: Term) -> bool:
    """Says whether it reads only cards, and is a built-in's list or adds up the cards' formulas."""
    if isinstance(term, ir.Sum):
        is_slow = any(isinstance(one, ir.FormulaCall) for one in ir.subterms(term))
    elif type(term) is ir.Apply and isinstance(term.type, ListOf):
        has_loop = any(isinstance(one, ir.Query) for one in ir.subterms(term))
        is_slow = (has_loop or bool(term.operation.reads)) and not term.operation.takes_an_end
    else:
        return False
    return is_slow and Reads.PLACES in term.reads and reads_only_cards(term)


def _on_its_own(term: Term) -> Term:
    """Makes it cost the same each time, as no earlier round of a loop has done part of it."""
    kept = kept_in(term)
    return copied(ir.Keeping(term.type, term.span, kept, term), {}) if kept else term


def _is_slow(term: Term) -> bool:
    return isinstance(term, ir.Query) or any(arguments(term, one) for one in _SEARCHES)


def _reads_the_state(term: Term) -> bool:
    return any(not isinstance(one, ZoneKind) for one in term.reads)


def _reads_only_sets(term: Term) -> bool:
    if found := _read_set(term):
        return is_plain(found[1]) and not found[1].reads
    reads_itself = isinstance(term, _READERS) or (
        isinstance(term, ir.Apply) and term.operation.reads
    )
    return not reads_itself and all(map(_reads_only_sets, term.parts))
