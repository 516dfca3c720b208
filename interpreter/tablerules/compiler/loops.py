"""Writes loops over lists without building them, and keeps their work within the budget.

A loop pays one unit of fuel for each item, unless its list is known to be so short that the step
or the item that led to it has paid enough.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from tablerules.compiler import expressions, functions
from tablerules.compiler.estimates import most_items, only_looks_into
from tablerules.compiler.writing import SHALLOW, Code, Line, Scope
from tablerules.language.terms import Local, Term, query_parts
from tablerules.model.faults import overworked
from tablerules.model.types import FaceOf, KeyedZones

_FREE_ROUNDS = 256
_SCANNED_PER_ROUND = 4
ROUNDS_PER_FUEL = 16  # so a paid item covers 16 free ones

Body = Callable[[str], None]  # writes what to do with one item


def spend(code: Code, items: str, most: int, term: Term) -> bool:
    """Pays for a pass over at most that many items. False if it is free."""
    if code.rounds * most <= _FREE_ROUNDS:
        return False
    code.line(f"t.fuel -= len({items})")
    code.line(f"if t.fuel < 0: raise {code.call(overworked)}", term.span)
    return True


def spend_on_scan(code: Code, items: str, term: Term, place: Term) -> None:
    """The same where Python itself looks through the term's items, which is much quicker."""
    spend(code, items, max(1, most_items(term) // _SCANNED_PER_ROUND), place)


@contextmanager
def paid(code: Code, items: str, most: int, term: Term) -> Iterator[None]:
    """Around a loop over the items."""
    outer = code.rounds
    code.rounds = ROUNDS_PER_FUEL if spend(code, items, most, term) else outer * most
    yield
    code.rounds = outer


def level(code: Code, term: Term) -> int:
    """Within how many of the open loops the term may change."""
    return max([code.scope.levels.get(local, 0) for local in term.uses], default=0)


def bind(code: Code, local: Local, item: str) -> str:
    name = code.scope.names[local] = code.atom(item)
    code.scope.levels[local] = len(code.loops)
    if isinstance(local.type, FaceOf):  # None is a choice on which nothing further depends
        record = code.records.get(item) or code.store(
            f"{name} and {expressions.record(code, name)}"
        )
        code.scope.at_hand[local] = record
    return name


def when(code: Code, term: Term, then: Callable[[], None]) -> None:
    """Branches on a condition without keeping its value."""
    if term.op == "and" and code.indent < SHALLOW:
        when(code, term.args[0], partial(when, code, term.args[1], then))
    else:
        with code.block(f"if {expressions.value(code, term)}"):
            then()


def each(code: Code, term: Term, body: Body, search_from: int | None = None) -> None:
    """With `search_from`, a `break` in the body leaves all loops but that many outer ones."""
    outer = code.scope
    if term.op == "query":
        _each_of_query(code, term, partial(_in_scope, code, outer, body), search_from)
    elif term.op == "if" and _is_worth_splitting(code, term):
        with code.block(f"if {expressions.value(code, term.args[0])}"):
            each(code, term.args[1], body, search_from)
        with code.block("else"):
            each(code, term.args[2], body, search_from)
    elif term.op == "faces":
        _each_face(code, term, code.module.cards.faces, body, search_from)
    elif is_worth_joining(code, term) and (inner := functions.write_out(code, term)):
        with code.within(inner[0]):
            each(code, inner[1], partial(_in_scope, code, outer, body), search_from)
    else:
        over(code, expressions.value(code, term), term, body, search_from)


def each_in_any_order(code: Code, term: Term, body: Body) -> None:
    """A search for which any item will do."""
    if term.op == "faces":
        _each_face(code, term, code.module.cards.likeliest_faces, body, len(code.loops))
    else:
        each(code, term, body, len(code.loops))


def _each_face(code: Code, term: Term, table: object, body: Body, search_from: int | None) -> None:
    card, faces = expressions.atom(code, term.args[0]), code.module.constant(table)

    def with_pair(pair: str) -> None:
        index, record = code.temporary(), code.temporary()
        code.line(f"{index}, {record} = {pair}")
        code.records[face := f"({card}, {index})"] = record
        body(face)

    over(code, f"{faces}[{code.state('K')}[{card}]]", term, with_pair, search_from)


def is_worth_joining(code: Code, term: Term) -> bool:
    """Not a call that the innermost loop leaves unchanged: that is worked out only once."""
    return term.op == "call" and level(code, term) >= len(code.loops)


def _is_worth_splitting(code: Code, branching: Term) -> bool:
    """A loop for each branch doubles the body."""
    lazy = any(branch.op == "query" for branch in branching.args[1:])
    return lazy and code.indent < SHALLOW and code.module.may_copy(len(code.lines))


def _in_scope(code: Code, scope: Scope, body: Body, item: str) -> None:
    with code.within(scope):
        body(item)


def over(code: Code, items: str, term: Term, body: Body, search_from: int | None = None) -> None:
    """A loop over a list that exists. `term` is its source."""
    items, most = code.atom(items), most_items(term)
    if code.loops and term.op == "contents" and code.indent < SHALLOW:
        with code.block(f"if {items}"):  # of many zones, most are empty
            _loop(code, items, most, term, body, search_from)
    else:
        _loop(code, items, most, term, body, search_from)


def _loop(
    code: Code, items: str, most: int, term: Term, body: Body, search_from: int | None
) -> None:
    item = code.temporary()
    with paid(code, items, most, term):
        code.loops.append(code.room())
        with code.block(f"for {item} in {items}"):
            body(item)
        _append_at_once(code, item, items)
        code.loops.pop()
    if search_from is not None and len(code.loops) > search_from:
        code.line("else: continue")
        code.line("break")


def _append_at_once(code: Code, item: str, items: str) -> None:
    """Replaces the latest loop, if all it does is to add each item to a list."""
    loop, only = code.lines[-2:]
    if isinstance(loop, Line) and isinstance(only, Line) and loop.text == f"for {item} in {items}:":
        found, _, rest = str(only.text).partition(".")
        if rest == f"append({item})" and found.isalnum():
            code.lines[-2:] = [loop._replace(text=f"{found} += {items}")]


def _each_of_query(code: Code, term: Term, body: Body, search_from: int | None) -> None:
    sources, element, where = query_parts(term)

    def found() -> None:
        body(expressions.value(code, element))

    def open_loop(place: int) -> None:
        if place == len(sources):
            when(code, where, found) if where else found()
            return
        local, source = sources[place]

        def with_item(item: str) -> None:
            bind(code, local, item)
            open_loop(place + 1)

        def with_cards(cards: str) -> None:
            code.scope.at_hand[local] = bind(code, local, cards)
            open_loop(place + 1)

        if source.op == "each_zone" and only_looks_into(term, local):
            zones = f"{code.state('Z')}[{_slice(code, source)}]"
            over(code, zones, source, with_cards, search_from)
        else:
            each(code, source, with_item, search_from)

    open_loop(0)


def _slice(code: Code, each_zone: Term) -> str:
    [zones] = each_zone.args
    if zones.op == "zone" and zones.args:
        owner = expressions.value(code, zones.args[0])
        return f"{code.module.by_owner(zones.data, as_slice)}[{owner}]"
    return ":".join(zone_range(code, each_zone))


def as_slice(zones: range) -> slice:
    return slice(zones.start, zones.stop)


def zone_range(code: Code, each_zone: Term) -> tuple[str, str]:
    [zones] = each_zone.args
    assert isinstance(zones.type, KeyedZones)
    first = expressions.atom(code, zones)
    return first, f"{first} + {len(zones.type.keys)}"


def search(code: Code, items: Term, test: str | None, found: str, otherwise: str) -> str:
    """`found` for the first item that passes the test. Both may use `{}` for the item."""
    result = code.store(otherwise)

    def stop(item: str) -> None:
        ending = f"{result} = {found.format(item)}; break"
        code.line(f"if {test.format(item)}: {ending}" if test else ending)

    each(code, items, stop, len(code.loops))
    return result


def add_up(code: Code, items: Term, each_item: str) -> str:
    total = code.store("0")
    each(code, items, lambda item: code.line(f"{total} += {each_item.format(item)}"))
    return total
