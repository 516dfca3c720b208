"""Writes lines of Python, for both back ends: the fast engine's code is in a subset of it too."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import count
from typing import NamedTuple, get_args

from tablerules.diagnostics.span import Span
from tablerules.model.faults import Callers
from tablerules.model.ir import terms as ir
from tablerules.model.ir.instructions import Activation, Branch, Enter, Op
from tablerules.model.ir.terms import Local, Term
from tablerules.model.rules import Rules

# Even an operator is looked up, so that no character of a ruleset is copied into the source.
SIGNS = {sign: sign for sign in (*get_args(ir.Sign), *get_args(ir.Comparison))} | {"/": "//"}
SHALLOW = 10  # Python limits nesting, so no short cut may indent deeper than this.

TermWriter = Callable[[Term], str]  # It adds the lines that a term needs, and returns the rest.


class CodeLine(NamedTuple):
    indent: int
    text: str | int  # A number is a direct jump to that instruction.
    span: Span | None  # A fault's message passes over a line without a place.
    callers: Callers


def source_of(lines: list[CodeLine]) -> str:
    return "\n".join([f"{' ' * line.indent}{line.text}" for line in lines])


class ModuleWriter:
    """Holds what the generated functions of one ruleset share."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._numbers = count()
        self._unwritten: list[Callable[[], object]] = []

    def new_name(self, prefix: str) -> str:
        return f"{prefix}{next(self._numbers)}"

    def write_later(self, write: Callable[[], object]) -> None:
        """Queues the writing of a function, as chains of calls can be too long for recursion."""
        self._unwritten.append(write)

    def finish(self) -> None:
        while self._unwritten:
            self._unwritten.pop()()


class _Names(dict[Local, str]):
    """Has the text for each local of an activation. An instruction's frame is called `L`."""

    def __init__(self, activation: Activation, first_local: int) -> None:
        self._slots, self._first_local = activation.slots, first_local

    def __missing__(self, local: Local) -> str:
        return f"L[{self._first_local + self._slots[local]}]"


class CodeWriter:
    """Collects the lines of one function, each with its place in the ruleset."""

    first_local: int  # The engine's frames have so many items before their first slot.

    def __init__(self, span: Span) -> None:
        self.lines: list[CodeLine] = []
        self.names: dict[Local, str] = {}
        self.span: Span = span  # Lines that name no other place get this one.
        self.callers: Callers = ()  # These are the inlined calls around the next line.
        self.indent = 1
        self.open_loops = 0
        self._temporaries = count()
        self._activations: dict[Activation, _Names] = {}

    def line(self, text: str | int, span: Span | None = None) -> None:
        self.lines.append(CodeLine(self.indent, text, span or self.span, self.callers))

    @contextmanager
    def block(self, heading: str, span: Span | None = None) -> Iterator[None]:
        self.line(f"{heading}:", span)
        self.indent += 1
        before = len(self.lines)
        yield
        if len(self.lines) == before:
            self.line("pass")
        self.indent -= 1

    def temporary(self) -> str:
        return f"v{next(self._temporaries)}"

    def store(self, text: str, span: Span | None = None) -> str:
        name = self.temporary()
        self.line(f"{name} = {text}", span)
        return name

    def atom(self, text: str) -> str:
        """Returns an expression for the same value that is cheap to use twice."""
        return text if text.isalnum() else self.store(text)

    # ---- Terms

    def logic(self, term: ir.AllOf | ir.AnyOf, write: TermWriter) -> str:
        """Joins tests by `and` or `or`, with an `if` around each one that needs lines."""
        word, sign = ("and", "") if isinstance(term, ir.AllOf) else ("or", "not ")
        so_far, result = write(term.tests[0]), self.temporary()
        for test in term.tests[1:]:
            mark = len(self.lines)
            self.line(f"{result} = {so_far}")
            with self.block(f"if {sign}{result}"):
                text = write(test)
                needs_lines = len(self.lines) > mark + 2
                self.line(f"{result} = {text}")
            if not needs_lines:
                del self.lines[mark:]
            so_far = result if needs_lines else f"{so_far} {word} {text}"
        return so_far if so_far.isalnum() else f"({so_far})"

    def conditional(self, test: str, term: ir.Conditional, write: TermWriter) -> str:
        result = self.temporary()
        for heading, branch in ((f"if {test}", term.then), ("else", term.otherwise)):
            with self.block(heading):
                self.line(f"{result} = {write(branch)}")
        return result

    def when(self, test: Term | None, write: TermWriter, then: Callable[[], None]) -> None:
        """Branches on a condition without keeping its value."""
        if test is None:
            then()
        elif isinstance(test, ir.AllOf) and self.indent + len(test.tests) <= SHALLOW:
            for one in reversed(test.tests):
                then = partial(self.when, one, write, then)
            then()
        else:
            with self.block(f"if {write(test)}"):
                then()

    @contextmanager
    def loop(self, heading: str, span: Span, search_from: int | None) -> Iterator[None]:
        """Opens a loop. With `search_from`, a `break` leaves all but that many outer loops."""
        self.open_loops += 1
        with self.block(heading, span):
            yield
        self.open_loops -= 1
        if search_from is not None and self.open_loops > search_from:
            self.line("else: continue")
            self.line("break")

    # ---- Instructions

    def activate(self, activation: Activation) -> None:
        if activation not in self._activations:
            self._activations[activation] = _Names(activation, self.first_local)
        self.names, self.callers = self._activations[activation], activation.callers

    def enter(self, op: Enter, arguments: Sequence[str]) -> None:
        self.activate(op.activation)
        for local, argument in zip(op.parameters, arguments, strict=True):
            if local not in op.activation.slots:
                self.names[local] = self.atom(argument)
            elif self.names[local] != argument:
                self.line(f"{self.names[local]} = {argument}")

    def branch(self, test: str, op: Branch, write: Callable[[list[Op]], None]) -> None:
        with self.block(f"if {test}"):
            write(op.then)
        if op.otherwise:
            with self.block("else"):
                write(op.otherwise)
