"""Writes the code for terms.

`value` adds the statements that a term needs and returns a Python expression for the rest. That
expression cannot fail: whatever can gets a line of its own, and so a place in the ruleset.
"""

from collections.abc import Callable

from tablerules.compiler import functions, loops, runtime, shortcuts
from tablerules.compiler.estimates import magnitude, most_items, never_fails
from tablerules.compiler.writing import Code, as_tuple
from tablerules.diagnostics.limits import INTEGER, LIST_ITEMS
from tablerules.language.terms import Term
from tablerules.model.types import Enum, KeyedZones, ListOf

_WORTH_KEEPING = ("call", "formula", "builtin", "query", "join", "without")
_KNOWN_SIZE = ("constant", "column", "field", "face_field", "tuple")
_NOT_YET = object()
# Even an operator is looked up, so that no character of a ruleset is copied into the source.
_SIGNS = {sign: sign for sign in ("+", "-", "*", "==", "!=", "<", "<=", ">", ">=")}
_IDENTITIES = {"==": "is", "!=": "is not"}


def value(code: Code, term: Term) -> str:
    if code.loops and term.op not in ("local", "constant"):
        level = loops.level(code, term)
        if level < len(code.loops) and never_fails(term):
            return _before_the_loops(code, term, level)
        if level < len(code.loops) and term.op in _WORTH_KEEPING:
            return _once_for_all_rounds(code, term, level)
    return _WRITERS[term.op](code, term)


def atom(code: Code, term: Term) -> str:
    return code.atom(value(code, term))


def values(code: Code, terms: tuple[Term, ...]) -> list[str]:
    return [value(code, term) for term in terms]


def _before_the_loops(code: Code, term: Term, level: int) -> str:
    """A term that the inner loops do not change, and that needs no lines of its own."""
    rooms, code.loops = code.loops, code.loops[:level]
    name = _WRITERS[term.op](code, term)
    code.loops = rooms
    if not name.isalnum():
        text, name = name, code.temporary()
        code.line_in(rooms[level], f"{name} = {text}")
    return name


def _once_for_all_rounds(code: Code, term: Term, level: int) -> str:
    """The same for any other term. It is worked out at first use, as it may fail."""
    name, not_yet = code.temporary(), code.module.constant(_NOT_YET)
    rooms, code.loops = code.loops, code.loops[:level]
    code.line_in(rooms[level], f"{name} = {not_yet}")
    with code.block(f"if {name} is {not_yet}"):
        code.line(f"{name} = {_WRITERS[term.op](code, term)}")
    code.loops = rooms
    return name


def _query(code: Code, term: Term) -> str:
    found = code.store("[]")
    loops.each(code, term, lambda item: code.line(f"{found}.append({item})"))
    if most_items(term) > LIST_ITEMS:
        too_long = code.call(runtime.too_long)
        code.line(f"if len({found}) > {LIST_ITEMS}: raise {too_long}", term.span)
    return code.store(f"tuple({found})", term.span)


def in_range(code: Code, name: str, term: Term) -> str:
    # Python compares small numbers much faster.
    small, fits = f"-999999999 < {name} < 999999999", f"-{INTEGER} <= {name} <= {INTEGER}"
    code.line(f"if not ({small} or {fits}): raise {code.call(runtime.too_large)}", term.span)
    return name


def _logic(code: Code, term: Term) -> str:
    left = value(code, term.args[0])
    mark, result = len(code.lines), code.temporary()
    code.line(f"{result} = {left}")
    with code.block(f"if {result}" if term.op == "and" else f"if not {result}"):
        right = value(code, term.args[1])
        needs_lines = len(code.lines) > mark + 2
        code.line(f"{result} = {right}")
    if needs_lines:
        return result
    del code.lines[mark:]
    return f"({left} {term.op} {right})"


def branching(code: Code, term: Term, write: Callable[[Code, Term], str] = value) -> str:
    """An `if`, with what `write` makes of the branch that is taken."""
    condition, result = value(code, term.args[0]), code.temporary()
    for heading, branch in ((f"if {condition}", term.args[1]), ("else", term.args[2])):
        with code.block(heading):
            code.line(f"{result} = {write(code, branch)}")
    return result


def _present(code: Code, term: Term) -> str:
    inner = term.args[0]
    is_field = inner.op in ("field", "face_field")
    if is_field and code.module.cards.is_filled(inner.args[0].type, inner.data):
        return value(code, inner)
    name = atom(code, inner)
    from_list = inner.op == "builtin" and inner.data.name in ("first", "top", "min", "max")
    fail = code.call(runtime.is_empty if from_list else runtime.is_none)
    if not name.isdigit():
        code.line(f"if {name} is None: raise {fail}", term.span)
    return name


def _arithmetic(code: Code, term: Term) -> str:
    left, right = value(code, term.args[0]), atom(code, term.args[1])
    if term.data in "/%":
        code.line(f"if not {right}: raise {code.call(runtime.by_zero)}", term.span)
        return f"({left} {'//' if term.data == '/' else '%'} {right})"
    result = f"({left} {_SIGNS[term.data]} {right})"
    return result if magnitude(term) < INTEGER else in_range(code, code.store(result), term)


def _compare(code: Code, term: Term) -> str:
    left, right = values(code, term.args)
    if isinstance(term.args[0].type, ListOf):
        loops.spend(code, left := code.atom(left), most_items(term.args[0]), term)
    if right == "None" and left[0].isalpha():
        return f"({left} {_IDENTITIES[term.data]} None)"
    return f"({left} {_SIGNS[term.data]} {right})"


def _contains(code: Code, term: Term) -> str:
    wanted, column = term.args
    if wanted.op == "constant" and column.op == "column":
        answers = code.module.constant([wanted.data in (cell or ()) for cell in column.data])
        return f"{answers}[{value(code, column.args[0])}]"
    item, items = values(code, term.args)
    if term.args[1].op not in _KNOWN_SIZE:
        loops.spend_on_scan(code, items := code.atom(items), term.args[1], term)
    return f"({item} in {items})"


def owned(code: Code, first: int, owners: range, owner: tuple[Term, ...]) -> str:
    """The number of one owner's zone or variable."""
    if not owner:
        return str(first)
    offset, number = first - owners.start, value(code, owner[0])
    return f"({offset} + {number})" if offset else number


def _zone(code: Code, term: Term) -> str:
    kind = term.data
    if term.args and len(kind.keys) > 1:
        return f"{code.module.by_owner(kind, min)}[{value(code, term.args[0])}]"
    return owned(code, kind.first, kind.owners, term.args)


def _keyed(code: Code, term: Term) -> str:
    zones = term.args[0].type
    assert isinstance(zones, KeyedZones)
    first, key = value(code, term.args[0]), atom(code, term.args[1])
    if not isinstance(zones.key, Enum) or len(zones.keys) < len(zones.key.values):
        within = f"{zones.keys.start} <= {key} < {zones.keys.stop}"
        code.line(f"if not {within}: raise {code.call(runtime.no_key, key)}", term.span)
    return f"({first} + {key} - {zones.keys.start})" if zones.keys.start else f"({first} + {key})"


def _each_zone(code: Code, term: Term) -> str:
    first, end = loops.zone_range(code, term)
    zones = code.store(f"tuple(range({first}, {end}))", term.span)
    if most_items(term) > LIST_ITEMS:
        code.line(f"raise {code.call(runtime.too_long)}", term.span)
    loops.spend(code, zones, most_items(term), term)
    return zones


def _contents(code: Code, term: Term) -> str:
    [zone] = term.args
    at_hand = zone.op == "local" and code.scope.at_hand.get(zone.data)
    return at_hand or f"{code.state('Z')}[{value(code, zone)}]"


def record(code: Code, face: str) -> str:
    records = code.module.constant(code.module.cards.records)
    return f"{records}[{code.state('K')}[{face}[0]]][{face}[1]]"


def _face_field(code: Code, term: Term) -> str:
    [face] = term.args
    if at_hand := face.op == "local" and code.scope.at_hand.get(face.data):
        return f"{at_hand}[{term.data}]"
    name = value(code, face) if never_fails(face) else atom(code, face)
    return f"{record(code, name)}[{term.data}]"


def _join(code: Code, term: Term) -> str:
    joined = code.store(" + ".join(values(code, term.args)))
    pay = code.call(runtime.spend, "t", f"len({joined})")
    code.line(f"if len({joined}) > {runtime.FREE_ITEMS}: {pay}", term.span)
    return joined


def _through(function: object, *first: str) -> Callable[[Code, Term], str]:
    return lambda code, term: code.store(
        code.call(function, *first, *values(code, term.args)), term.span
    )


_WRITERS: dict[str, Callable[[Code, Term], str]] = {
    "constant": lambda code, term: code.module.constant(term.data),
    "local": lambda code, term: code.scope.names[term.data],
    "tuple": lambda code, term: as_tuple(values(code, term.args)),
    "part": lambda code, term: f"{value(code, term.args[0])}[{term.data}]",
    "present": _present,
    "not": lambda code, term: f"(not {value(code, term.args[0])})",
    "and": _logic,
    "or": _logic,
    "if": branching,
    "compare": _compare,
    "contains": _contains,
    "arithmetic": _arithmetic,
    "range": _through(runtime.numbers, "t"),
    "join": _join,
    "without": _through(runtime.without, "t"),
    "nth": _through(runtime.nth),
    "entry": _through(runtime.entry),
    "with_entry": _through(runtime.with_entry, "t"),
    "query": _query,
    "builtin": lambda code, term: shortcuts.builtin(code, term),
    "call": lambda code, term: functions.call(code, term),
    "formula": lambda code, term: functions.call(code, term),
    "variable": lambda code, term: (
        f"{code.state('V')}[{owned(code, term.data.first, term.data.owners, term.args)}]"
    ),
    "zone": _zone,
    "keyed": _keyed,
    "each_zone": _each_zone,
    "contents": _contents,
    "all_cards": lambda code, term: f"t.by_type[{code.module.constant(term.data)}]",
    "where": lambda code, term: f"{code.state('W')}[{value(code, term.args[0])}]",
    "crosses": lambda code, term: code.call(
        runtime.crosses, "t", *values(code, term.args), code.module.constant(term.data)
    ),
    "field": lambda code, term: f"{code.state('C')}[{value(code, term.args[0])}][{term.data}]",
    "face_field": _face_field,
    "faces": _through(runtime.faces, "t"),
    "column": lambda code, term: f"{code.module.constant(term.data)}[{value(code, term.args[0])}]",
    "seeking": lambda code, term: "t.seeking",
}
