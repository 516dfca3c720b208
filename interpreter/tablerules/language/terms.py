"""The checked tree: typed terms and steps, with every name resolved. It knows no back end."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tablerules.diagnostics.span import Span
from tablerules.model.rules import Asking
from tablerules.model.types import MISTAKE, Type


@dataclass(eq=False, slots=True)
class Local:
    name: str
    type: Type
    span: Span
    assignable: bool = False


class Term:
    """An expression. `op` says which kind; `compiler.expressions` lists them all."""

    __slots__ = ("op", "type", "span", "args", "data", "uses", "reads", "size")

    def __init__(
        self,
        op: str,
        type_: Type,
        span: Span,
        *args: "Term",
        data: Any = None,
        reads: Iterable[object] = (),
    ) -> None:
        self.op = op
        self.type = type_
        self.span = span
        self.args = args
        self.data = data
        self.uses: frozenset[Local] = frozenset([data] if op == "local" else ())
        # The parts of the state that it looks at: zone kinds, variables, or one of the words below.
        self.reads: frozenset[object] = frozenset(reads)
        self.size = 1  # with every function written out
        for arg in args:
            self.uses |= arg.uses
            self.reads |= arg.reads
            self.size += arg.size


CARD_FIELDS = "card fields"
CARD_ORDER = "an order that depends on what the cards are"
TABLE = "anything else on the table"


def constant(value: Any, type_: Type, span: Span) -> Term:
    return Term("constant", type_, span, data=value)


def read_local(local: Local, span: Span) -> Term:
    return Term("local", local.type, span, data=local)


def mistake(span: Span) -> Term:
    return constant(None, MISTAKE, span)


def query(
    type_: Type, span: Span, loops: list[tuple[Local, Term]], element: Term, where: Term | None
) -> Term:
    """Its args are the element, the condition if there is one, and then each loop's source."""
    names = tuple(local for local, _ in loops)
    tests = (where,) if where else ()
    term = Term("query", type_, span, element, *tests, *(source for _, source in loops), data=names)
    term.uses -= frozenset(names)
    return term


def query_parts(term: Term) -> tuple[list[tuple[Local, Term]], Term, Term | None]:
    count = len(term.data)
    loops = list(zip(term.data, term.args[-count:], strict=True))
    return loops, term.args[0], term.args[1] if len(term.args) > count + 1 else None


class Sentence(NamedTuple):
    """Words with values to fill in."""

    parts: tuple[str | Type, ...]
    values: tuple[Term, ...]


@dataclass(eq=False)
class Function:
    name: str
    parameters: list[Local]
    body: Term | None = None  # None while it is being checked


@dataclass(eq=False)
class Procedure:
    name: str
    span: Span
    parameters: list[Local]
    body: list["Step"] = field(default_factory=list)


class CheckedChoice(NamedTuple):
    local: Local
    source: Term
    size: tuple[Term, Term] | None  # the fewest and the most, in a choice of several


@dataclass(eq=False)
class CheckedCondition:
    name: str
    span: Span
    when: Term | None
    that: Term
    reason: Sentence

    @property
    def uses(self) -> frozenset[Local]:
        terms = (self.that, *filter(None, [self.when]), *self.reason.values)
        return frozenset().union(*(term.uses for term in terms))


@dataclass(eq=False)
class CheckedAction:
    number: int
    procedure: Procedure  # its parameters: `me`, the caller's arguments, the choices
    choices: list[CheckedChoice] = field(default_factory=list)
    conditions: list[CheckedCondition] = field(default_factory=list)
    right: Term | None = None
    keys: str = ""
    secret: bool = False


@dataclass(eq=False)
class Effect:
    """A step that needs no pause. `op` says which; `compiler.effects` lists them all."""

    op: str
    span: Span
    args: tuple[Term, ...] = ()
    data: Any = None


@dataclass(eq=False)
class If:
    span: Span
    condition: Term
    then: list["Step"]
    otherwise: list["Step"]


@dataclass(eq=False)
class For:
    span: Span
    local: Local
    items: Term
    body: list["Step"]


@dataclass(eq=False)
class While:
    span: Span
    condition: Term
    body: list["Step"]


@dataclass(eq=False)
class Turns:
    span: Span
    me: Local
    first: Term
    direction: int
    until: Term | None
    body: list["Step"]
    ending: list["Step"]  # runs after `end turn` too


@dataclass(eq=False)
class Call:
    span: Span
    name: str
    procedures: tuple[Procedure | None, ...]  # one, or one for each row
    row: Term | None
    args: tuple[Term, ...]


@dataclass(eq=False)
class Shuffle:
    span: Span
    zone: Term


@dataclass(eq=False)
class Pick:
    span: Span
    local: Local
    items: Term
    public: bool


@dataclass(eq=False)
class Decide:
    span: Span
    kind: Asking
    who: Term  # a player, or a list of them if they choose together
    me: Local  # each of them, for the arguments
    actions: list[tuple[CheckedAction, tuple[Term, ...]]]
    window: tuple[Term, ...] = ()  # a race's tie and limit
    reactions: Local | None = None


Step = Effect | If | For | While | Turns | Call | Shuffle | Pick | Decide


@dataclass(eq=False)
class CheckedScore:
    name: str
    me: Local
    lines: Term  # a list of pairs: the item, if it has `for`, and the points
    item: Type | None


def inner_steps(step: Step) -> list[list[Step]]:
    match step:
        case If():
            return [step.then, step.otherwise]
        case For() | While():
            return [step.body]
        case Turns():
            return [step.body, step.ending]
    return []


def walk(steps: list[Step]) -> Iterator[Step]:
    """The steps and those within them, without what they call."""
    for step in steps:
        yield step
        for inner in inner_steps(step):
            yield from walk(inner)


def terms_of(step: Step) -> list[Term]:
    """A step's own terms, without those of the steps within it."""
    match step:
        case Effect():
            return list(step.args)
        case If() | While():
            return [step.condition]
        case For() | Pick():
            return [step.items]
        case Turns():
            return [step.first, *filter(None, [step.until])]
        case Call():
            return [*filter(None, [step.row]), *step.args]
        case Shuffle():
            return [step.zone]
    return [step.who, *step.window, *(arg for _, args in step.actions for arg in args)]
