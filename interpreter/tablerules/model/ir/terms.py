"""Defines the IR's expressions, which change nothing.

Parts are worked out in the order of their fields. A list that `streams` is never built where
something goes through it, so a search that stops early does not work out its later items.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

from tablerules.diagnostics.span import Span
from tablerules.model.faults import NO_VALUE, Lack
from tablerules.model.ir.nodes import IrNode, node
from tablerules.model.ir.operations import Operation, Reads
from tablerules.model.types import BOOLEAN, MISTAKE, NONE, CardType, Type, Variable, ZoneKind

_NOTHING: frozenset[Any] = frozenset()


class Bounds(NamedTuple):
    """Holds for a value as the engines number it, or for all values in a list of any depth."""

    low: int
    high: int
    may_be_none: bool = False


@dataclass(eq=False, slots=True)
class Local:
    name: str
    type: Type
    span: Span
    assignable: bool = False
    longest: int | None = None  # A list that a pass has named has at most so many items.
    bounds: Bounds | None = None  # A pass has found these, which are narrower than its type's.


@dataclass(eq=False)
class Function:
    name: str  # It is empty if a pass has made the function.
    parameters: list[Local]
    body: Term | None = None  # It is None while it is being checked.
    # Its results may be kept, by the arguments that it uses, until a card is handled.
    cached: bool = False
    # It can reach itself. Such calls fail more than `CALL_DEPTH` deep, and are never inlined.
    recursive: bool = False


@node
class BaseTerm(IrNode):
    """Is the base of every term."""

    type: Type
    span: Span
    parts: tuple[Term, ...] = field(init=False)
    uses: frozenset[Local] = field(init=False)  # Those that it binds itself are left out.
    reads: frozenset[Reads | ZoneKind | Variable] = field(init=False)
    size: int = field(init=False)  # Its parts are counted with every function written out.

    def __post_init__(self) -> None:
        self.parts = parts = self._terms()
        uses, reads, size = _NOTHING, _NOTHING, 1
        for part in parts:
            uses = uses | part.uses if uses else part.uses
            reads = reads | part.reads if reads else part.reads
            size += part.size
        self.uses, self.reads, self.size = uses, reads, size
        self._add_own()

    def _add_own(self) -> None:
        """Adds what the node itself uses, binds or reads."""

    def _add_bodies(self, functions: Sequence[Function]) -> None:
        bodies = [function.body for function in functions if function.body]
        self.reads = self.reads.union(*(body.reads for body in bodies))
        self.size += max((body.size for body in bodies), default=0)

    def rebuilt(self, change: Callable[[Term], Term]) -> Self:
        """Returns the term with each part changed, or the same object if none differs."""
        return self._with_terms(change)


# ---- Names and values


@node
class Constant(BaseTerm):
    """Gives a value that is known before play."""

    value: Any


@node
class LocalValue(BaseTerm):
    """Reads a parameter, a choice, a loop's item, or a name made with `let`."""

    local: Local

    def _add_own(self) -> None:
        self.uses = frozenset([self.local])


@node
class Let(BaseTerm):
    """Names each value in turn. Later values and the body may use it."""

    locals: tuple[Local, ...]
    values: tuple[Term, ...]
    body: Term

    def _add_own(self) -> None:
        self.uses = self.uses.difference(self.locals)


@node
class Bundle(BaseTerm):
    """Puts values of any types side by side, as a `TupleOf`."""

    items: tuple[Term, ...]


@node
class Part(BaseTerm):
    """Takes one value of a bundle, of a face (its card) or of a reaction, counting from 0."""

    whole: Term
    place: int


@node
class Present(BaseTerm):
    """Fails if the value is none."""

    value: Term
    lack: Lack = NO_VALUE


@node
class Column(BaseTerm):
    """Looks an enum value, a player or a team up in fixed data."""

    row: Term
    cells: Sequence[Any]


# ---- The table


@node
class VariableValue(BaseTerm):
    """Reads a variable of the game, or of a player, a team or a card."""

    variable: Variable
    owner: Term | None

    def _add_own(self) -> None:
        self.reads |= {self.variable}


@node
class NamedZone(BaseTerm):
    """Gives a zone, or the first of an owner's keyed zones."""

    kind: ZoneKind
    owner: Term | None

    def _add_own(self) -> None:
        self.reads |= {self.kind}


@node
class KeyedZone(BaseTerm):
    """Fails if there is no zone with that key."""

    zones: Term
    key: Term


@node
class EachZone(BaseTerm):
    """Lists keyed zones."""

    zones: Term


@node
class Contents(BaseTerm):
    """Lists a zone's cards, bottom first."""

    zone: Term

    def _add_own(self) -> None:
        self.reads |= {Reads.PLACES}


@node
class AllCards(BaseTerm):
    """Lists every card of a type, in the order of the card list."""

    card_type: CardType

    def _add_own(self) -> None:
        self.reads |= {Reads.PLACES, Reads.ORDER}


@node
class Whereabouts(BaseTerm):
    """Gives the zone in which a card lies, which may be `OUT_OF_PLAY`."""

    card: Term

    def _add_own(self) -> None:
        self.reads |= {Reads.PLACES}


@node
class Crosses(BaseTerm):
    """Says whether the two zones differ, and `inside` is of that kind."""

    inside: Term
    outside: Term
    kind: ZoneKind


@node
class Field(BaseTerm):
    """Reads a place in the record of a card as it lies, or of a face."""

    owner: Term
    slot: int

    def _add_own(self) -> None:
        self.reads |= {Reads.FIELDS}


@node
class Faces(BaseTerm):
    """Lists the faces that a card has."""

    card: Term

    def _add_own(self) -> None:
        self.reads |= {Reads.FIELDS}


@node
class Seeking(BaseTerm):
    """Says whether play is on its way to the phase in which a position starts."""


# ---- Conditions and numbers


@node
class Not(BaseTerm):
    test: Term


@node
class AllOf(BaseTerm):
    """Stops at the first test that is false."""

    tests: tuple[Term, ...]


@node
class AnyOf(BaseTerm):
    """Stops at the first test that is true."""

    tests: tuple[Term, ...]


@node
class Conditional(BaseTerm):
    """Works out only the branch that is taken."""

    test: Term
    then: Term
    otherwise: Term


Comparison = Literal["==", "!=", "<", "<=", ">", ">="]
Sign = Literal["+", "-", "*", "/", "%"]


@node
class Compare(BaseTerm):
    """Lists are equal item by item, and maps entry by entry in any order."""

    sign: Comparison
    left: Term
    right: Term


@node
class Arithmetic(BaseTerm):
    """Rounds down. Fails on division by 0, and beyond `INTEGER` either way."""

    sign: Sign
    left: Term
    right: Term


# ---- Lists and maps. A list that is built fails beyond `LIST_ITEMS`.


@node
class Listing(BaseTerm):
    """Makes a list of these items."""

    items: tuple[Term, ...]


@node
class Range(BaseTerm):
    """Lists the numbers from `low` to `high`."""

    low: Term
    high: Term


@node
class Join(BaseTerm):
    """Puts one list after the other."""

    left: Term
    right: Term


@node
class Without(BaseTerm):
    """Keeps the items that equal none of the unwanted."""

    items: Term
    unwanted: Term


@node
class Query(BaseTerm):
    """Lists the element for each item that passes. If `flat`, they are lists, and are joined."""

    local: Local
    source: Term
    where: Term | None
    element: Term
    flat: bool = False

    def _add_own(self) -> None:
        self.uses -= {self.local}


@node
class Subsets(BaseTerm):
    """Lists each selection of so many items, in the list's order: the smallest first.

    Each costs `SUBSET_WORK` and its size.
    """

    items: Term
    fewest: Term
    most: Term


@node
class Contains(BaseTerm):
    """Says whether the list, which is built, has the item."""

    item: Term
    items: Term


@node
class Nth(BaseTerm):
    """Counts from 1, and fails outside the list."""

    items: Term
    place: Term


@node
class Count(BaseTerm):
    items: Term


@node
class Exists(BaseTerm):
    """Says whether there is an item, and stops at the first."""

    items: Term


@node
class First(BaseTerm):
    """Gives the first item, or none, and stops there."""

    items: Term


@node
class Last(BaseTerm):
    """Gives the last item of the list, which is built, or none."""

    items: Term


@node
class Sum(BaseTerm):
    """Fails if the total is beyond `INTEGER`."""

    items: Term


@node
class Best(BaseTerm):
    """Takes bundles of a key and an item, and gives the first item with the best key, or none."""

    items: Term
    highest: bool


@node
class Entry(BaseTerm):
    """Fails if the map lacks the key."""

    entries: Term
    key: Term


@node
class WithEntry(BaseTerm):
    """Gives a map like this one with the entry. A new key comes last."""

    entries: Term
    key: Term
    value: Term


# ---- Calls


@node
class Apply(BaseTerm):
    """Calls a built-in function that no other nodes can express. `usage` names its entry."""

    usage: str
    operation: Operation
    args: tuple[Term, ...]

    def _add_own(self) -> None:
        self.reads = self.reads.union(self.operation.reads)
        if self.operation.sorts and Reads.FIELDS in self.reads:
            self.reads |= {Reads.ORDER}


@node
class FunctionCall(BaseTerm):
    """Calls one of the author's functions, or one that a pass has made."""

    function: Function
    args: tuple[Term, ...]

    def _add_own(self) -> None:
        self._add_bodies([self.function])


@node
class FormulaCall(BaseTerm):
    """Calls the function of a table's row."""

    row: Term
    functions: tuple[Function, ...]
    args: tuple[Term, ...]

    def _add_own(self) -> None:
        self._add_bodies(self.functions)


@node
class DryRun(BaseTerm):
    """Runs steps that never pause, works out the test, and undoes them. Both get the `args`."""

    procedure: Any  # This is a `Procedure`, which gets its steps once the whole flow is checked.
    test: Function
    args: tuple[Term, ...]
    state: tuple[ZoneKind | Variable, ...]  # The steps may read all of this.

    def _add_own(self) -> None:
        self._add_bodies([self.test])
        self.reads |= {*self.state, Reads.FIELDS, Reads.PLACES, Reads.TURNS}


# ---- What only passes make


@node
class Inlined(BaseTerm):
    """Holds a function's body. The span is the call's, for the message of a fault."""

    body: Term


@node
class Keeping(BaseTerm):
    """Empties these locals, which a `Once` within the body fills."""

    locals: tuple[Local, ...]
    body: Term


@node
class Once(BaseTerm):
    """Gives the value, which is worked out only if the local is still empty."""

    local: Local
    value: Term


@node
class Paid(BaseTerm):
    """Gives the list, which is built. Each item costs one unit of work."""

    items: Term


@node
class Charged(BaseTerm):
    """Gives the value, after paying so much work."""

    work: int
    value: Term


Term = (
    (Constant | LocalValue | Let | Bundle | Part | Present | Column)
    | (VariableValue | NamedZone | KeyedZone | EachZone | Contents | AllCards | Whereabouts)
    | (Crosses | Field | Faces | Seeking)
    | (Not | AllOf | AnyOf | Conditional | Compare | Arithmetic)
    | (Listing | Range | Join | Without | Query | Subsets | Contains | Nth | Entry | WithEntry)
    | (Count | Exists | First | Last | Sum | Best)
    | (Apply | FunctionCall | FormulaCall | DryRun)
    | (Inlined | Keeping | Once | Paid | Charged)
)
SUBSET_WORK = 5


class Sentence(NamedTuple):
    """Holds words with values to fill in."""

    parts: tuple[str | Type, ...]
    values: tuple[Term, ...]


def streams(items: Term) -> bool:
    """Says whether `Count`, `Exists`, `First`, `Sum`, `Best` and a query go through it unbuilt."""
    while isinstance(items, Let | Inlined | Keeping):
        items = items.body
    return isinstance(items, Query | Subsets)


def read_local(local: Local, span: Span) -> Term:
    return LocalValue(local.type, span, local)


def is_local(term: Term | None, local: Local) -> bool:
    return isinstance(term, LocalValue) and term.local is local


def not_none(value: Term, span: Span) -> Term:
    return Compare(BOOLEAN, span, "!=", value, Constant(NONE, span, None))


def mistake(span: Span) -> Term:
    return Constant(MISTAKE, span, None)


def subterms(term: Term) -> Iterator[Term]:
    """Yields the term and its parts, without the functions that it calls."""
    waiting = [term]
    while waiting:
        yield (term := waiting.pop())
        waiting += term.parts


def functions_called(term: Term) -> tuple[Function, ...]:
    if isinstance(term, FormulaCall):
        return term.functions
    if isinstance(term, DryRun):
        return (term.test,)
    return (term.function,) if isinstance(term, FunctionCall) else ()
