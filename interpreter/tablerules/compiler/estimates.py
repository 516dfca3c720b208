"""What can be told about a term before play, to choose the quickest code that is still safe."""

from collections.abc import Iterable, Iterator
from math import prod

from tablerules.diagnostics.limits import INTEGER, LIST_ITEMS, PLAYERS, ZONES
from tablerules.language.expressions.conversions import zone_kind
from tablerules.language.terms import Function, Local, Term, query_parts
from tablerules.model.rules import Variable
from tablerules.model.types import (
    PLAYER,
    CardType,
    Enum,
    FaceOf,
    KeyedZones,
    ListOf,
    ZoneOf,
    certain,
)

_SMALL_FUNCTION = 120  # parts, with the functions that it calls
_FEW_LOOPS = 5
_NEVER_FAILING = ("constant", "local", "variable", "zone", "contents", "field", "face_field")
_NEVER_LONGER = ("sort", "group", "distinct", "reversed", "fastest", "list")


def subterms(term: Term) -> Iterator[Term]:
    yield term
    for arg in term.args:
        yield from subterms(arg)


def most_items(term: Term) -> int:
    """A list is never longer than this."""
    first = term.args[0] if term.args else term
    match term.op, term.type:
        case "constant", _:
            return len(term.data or ())
        case "tuple", _:
            return len(term.args)
        case "contents" | "all_cards", ListOf(CardType(tokens=tokens)):
            kind = zone_kind(first)
            return (kind and kind.capacity) or len(tokens)
        case "faces", ListOf(FaceOf(card)):
            return len(card.faces)
        case "each_zone", _ if isinstance(first.type, KeyedZones):
            return len(first.type.keys)
        case "without", _:
            return most_items(first)
        case "query", _:
            return prod(most_items(source) for _, source in query_parts(term)[0])
        case "builtin", _ if term.data.name in _NEVER_LONGER:
            return most_items(first)
        case "builtin", _ if term.data.name == "clockwise":
            return PLAYERS
        case "column", _:
            return max((len(cell or ()) for cell in term.data), default=0)
    return LIST_ITEMS


def magnitude(term: Term) -> int:
    """A number is never further from 0 than this."""
    if term.op == "constant":
        return abs(term.data or 0)
    if term.op == "present":
        return magnitude(term.args[0])
    if term.op == "builtin" and term.data.name in ("count", "position", "number"):
        return LIST_ITEMS * ZONES
    if term.op == "arithmetic" and term.data in "+-":
        return magnitude(term.args[0]) + magnitude(term.args[1])
    return INTEGER


def never_fails(term: Term) -> bool:
    """Whether it is a plain look at the table, which does no harm where it is not needed."""
    return term.op in _NEVER_FAILING and all(map(never_fails, term.args))


def is_harmless(term: Term) -> bool:
    """The same for a small term that may need lines of its own."""
    if term.op == "call":
        harmless = term.size <= _SMALL_FUNCTION and is_harmless(term.data[0].body)
    elif term.op == "builtin":
        harmless = term.data.name in ("count", "empty", "any", "all")
    else:
        harmless = term.op in (*_NEVER_FAILING, "not", "and", "or", "compare", "query")
    return harmless and all(map(is_harmless, term.args))


def is_same(
    one: Term, other: Term, local: Local | None = None, other_local: Local | None = None
) -> bool:
    """Whether two terms say the same, the one about `local` and the other about `other_local`."""
    if one.op != other.op or len(one.args) != len(other.args):
        return False
    if one.op == "local" and (one.data is local or other.data is other_local):
        return one.data is local and other.data is other_local
    return (one.data is other.data or one.data == other.data) and all(
        is_same(*pair, local, other_local) for pair in zip(one.args, other.args, strict=True)
    )


def only_looks_into(term: Term, zone: Local) -> bool:
    """Whether the term needs only the cards of the zone that this local names."""
    if term.op == "local":
        return term.data is not zone
    if term.op == "contents" and term.args[0].op == "local":
        return True
    return all(only_looks_into(arg, zone) for arg in term.args)


def fields_read(terms: Iterable[Term], face: Local) -> set[int] | None:
    """The fields of a face that the terms read, or None if they do anything else with it."""
    fields: set[int] = set()
    waiting = [(term, face) for term in terms]
    while waiting:
        term, local = waiting.pop()
        if term.op == "local" and term.data is local:
            return None
        for place, arg in enumerate(term.args):
            if arg.op != "local" or arg.data is not local:
                waiting += [(arg, local)] if local in arg.uses else []
            elif term.op == "face_field":
                fields.add(term.data)
            elif term.op == "call":
                waiting.append((term.data[0].body, term.data[0].parameters[place]))
            else:
                return None
    return fields


class Habits:
    """How each function is best called."""

    def __init__(self) -> None:
        self._queries: dict[Function, int] = {}
        self._reads_turns: dict[Function, bool] = {}

    def is_remembered(self, function: Function) -> bool:
        """Whether its results are kept until a card is handled: it is slow, and reads only cards.

        Its arguments must have few values, so that little can pile up.
        """
        body = function.body
        assert body is not None
        self._study(function)
        types = [certain(local.type) for local in function.parameters]
        return (
            self._queries[function] > 1
            and bool(body.reads)
            and not self._reads_turns[function]
            and not any(isinstance(part, Variable) for part in body.reads)
            and all(one is PLAYER or isinstance(one, Enum | CardType | ZoneOf) for one in types)
        )

    def is_written_out(self, function: Function) -> bool:
        body = function.body
        assert body is not None
        if body.size > _SMALL_FUNCTION or self.is_remembered(function):
            return False
        return sum(len(term.data) for term in subterms(body) if term.op == "query") <= _FEW_LOOPS

    def _study(self, function: Function) -> None:
        if function in self._queries:
            return
        assert function.body is not None
        terms = list(subterms(function.body))
        called = [one for term in terms if term.op in ("call", "formula") for one in term.data]
        for one in called:
            self._study(one)
        own = sum(term.op == "query" for term in terms)
        self._queries[function] = own + sum(self._queries[one] for one in called)
        self._reads_turns[function] = any(self._reads_turns[one] for one in called) or any(
            term.op == "builtin" and term.data.name == "next" for term in terms
        )
