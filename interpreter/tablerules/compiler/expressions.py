"""Writes the code for terms.

`value` adds the statements that a term needs and returns a Python expression for the rest. That
expression cannot fail: whatever can gets a line of its own, and so a place in the ruleset.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from tablerules.compiler import runtime
from tablerules.compiler.writing import Code, Module, as_tuple
from tablerules.diagnostics.limits import INTEGER
from tablerules.engine.faults import overworked
from tablerules.engine.types import BOOLEAN, Enum, KeyedZones, ListOf
from tablerules.language.terms import Function, Local, Term, query_parts

_WORTH_KEEPING = ("call", "formula", "builtin", "query", "join", "without")
_KNOWN_SIZE = ("constant", "column", "field", "face_field", "tuple")
_SIZE_WORTH_CHARGING = 30
_NOT_YET = object()
# Even an operator is looked up, so that no character of a ruleset is copied into the source.
_SIGNS = {sign: sign for sign in ("+", "-", "*", "==", "!=", "<", "<=", ">", ">=")}


def value(code: Code, term: Term) -> str:
    if code.loops and term.op in _WORTH_KEEPING and code.loops[-1][0] not in term.uses:
        return _once_for_all_rounds(code, term)
    return _WRITERS[term.op](code, term)


def atom(code: Code, term: Term) -> str:
    return code.atom(value(code, term))


def values(code: Code, terms: tuple[Term, ...]) -> list[str]:
    return [value(code, term) for term in terms]


def _once_for_all_rounds(code: Code, term: Term) -> str:
    """A term that the loop does not change. It is worked out at first use, as it may fail."""
    loops = code.loops
    outermost = len(loops) - 1
    while outermost and loops[outermost - 1][0] not in term.uses:
        outermost -= 1
    name, not_yet = code.temporary(), code.module.constant(_NOT_YET)
    _, room, indent = loops[outermost]
    room.append((indent, f"{name} = {not_yet}", term.span))
    code.loops = loops[:outermost]
    with code.block(f"if {name} is {not_yet}"):
        code.line(f"{name} = {_WRITERS[term.op](code, term)}")
    code.loops = loops
    return name


def spend(code: Code, items: str, term: Term) -> None:
    code.line(f"t.fuel -= len({items})")
    code.line(f"if t.fuel < 0: raise {code.call(overworked)}", term.span)


@contextmanager
def bound(code: Code, local: Local, loop: Callable[[], Iterator[str]]) -> Iterator[str]:
    """Open a loop whose items a local names."""
    room = code.room()
    with contextmanager(loop)() as item:
        name = code.locals[local] = code.atom(item)
        code.loops.append((local, *room))
        yield name
        code.loops.pop()


def each(code: Code, term: Term, breaks: bool = False) -> Iterator[str]:
    """Loop over a list without building it. With `breaks`, a `break` leaves all its loops."""
    if term.op != "query":
        items, item = atom(code, term), code.temporary()
        spend(code, items, term)
        nested = breaks and code.breaking
        outer, code.breaking = code.breaking, breaks
        with code.block(f"for {item} in {items}"):
            yield item
        code.breaking = outer
        if nested:
            code.line("else: continue")
            code.line("break")
        return
    loops, element, where = query_parts(term)
    with ExitStack() as stack:
        for local, source in loops:
            stack.enter_context(bound(code, local, partial(each, code, source, breaks)))
        if where:
            stack.enter_context(code.block(f"if {value(code, where)}"))
        yield value(code, element)


@contextmanager
def looping(code: Code, term: Term, breaks: bool = False) -> Iterator[str]:
    outer, code.breaking = code.breaking, False
    yield from each(code, term, breaks)
    code.breaking = outer


def _query(code: Code, term: Term) -> str:
    found = code.store("[]")
    with looping(code, term) as item:
        code.line(f"{found}.append({item})")
    several = len(term.data) > 1 or term.args[-1].op == "query"
    whole = code.call(runtime.finished_list, found) if several else f"tuple({found})"
    return code.store(whole, term.span)


def _search(code: Code, items: Term, test: str, found: str, otherwise: str) -> str:
    """`found` for the first item that passes the test. Both may use `{}` for the item."""
    result = code.store(otherwise)
    with looping(code, items, breaks=True) as item, code.block(f"if {test.format(item)}"):
        code.line(f"{result} = {found.format(item)}")
        code.line("break")
    return result


def _add_up(code: Code, term: Term, each_item: str) -> str:
    total = code.store("0")
    with looping(code, term.args[0]) as item:
        code.line(f"{total} += {each_item.format(item)}")
    return total


def _in_range(code: Code, name: str, term: Term) -> str:
    fail = code.call(runtime.too_large)
    code.line(f"if not -{INTEGER} <= {name} <= {INTEGER}: raise {fail}", term.span)
    return name


def _inline(code: Code, term: Term) -> str | None:
    """Quicker forms of the commonest built-ins. They mean the same as the table's."""
    name, items = term.data.name, term.args[0]
    lazy = items.op == "query"
    if len(term.args) > 1:
        return None
    if name == "count":
        return _add_up(code, term, "1") if lazy else f"len({value(code, items)})"
    if name == "sum":
        return _in_range(code, _add_up(code, term, "{}"), term)
    if name == "all":
        return _search(code, items, "not {}", "False", "True")
    if name == "any" and items.type == ListOf(BOOLEAN):
        return _search(code, items, "{}", "True", "False")
    if name in ("any", "empty"):
        some = _search(code, items, "True", "True", "False") if lazy else value(code, items)
        return f"(not {some})" if name == "empty" else f"(not not {some})"
    if name == "first" and lazy:
        return _search(code, items, "True", "{}", "None")
    if name in ("first", "top"):
        listing = atom(code, items)
        return f"({listing}[{0 if name == 'first' else -1}] if {listing} else None)"
    return None


def _builtin(code: Code, term: Term) -> str:
    if inline := _inline(code, term):
        return inline
    arguments = [atom(code, arg) for arg in term.args]
    for arg, name in zip(term.args, arguments, strict=True):
        if isinstance(arg.type, ListOf) and arg.op not in ("query", "tuple"):
            spend(code, name, term)
    return code.store(code.call(term.data.run, "t", *arguments), term.span)


def function_name(module: Module, function: Function) -> str:
    if function not in module.names:
        name = module.names[function] = module.new_name("f")
        assert function.body is not None
        module.write_later(
            partial(write_function, module, function.body, function.parameters, name)
        )
    return module.names[function]


def write_function(
    module: Module, body: Term, parameters: list[Local], name: str | None = None
) -> str:
    names = {local: f"a{place}" for place, local in enumerate(parameters)}
    code = module.function(", ".join(names.values()), body.span, name)
    code.locals.update(names)
    code.line(f"return {value(code, body)}")
    return code.name


def _call(code: Code, term: Term) -> str:
    module = code.module
    arguments = values(code, term.args)
    names = [function_name(module, function) for function in term.data]
    callee = names[0]
    if term.op == "formula":
        by_row = module.linked(lambda: [module.namespace[name] for name in names])
        callee = f"{by_row}[{arguments.pop(0)}]"
    if term.size > _SIZE_WORTH_CHARGING:
        code.line(f"t.fuel -= {term.size // _SIZE_WORTH_CHARGING}")
    return code.store(f"{callee}({', '.join(['t', *arguments])})", term.span)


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


def _if(code: Code, term: Term) -> str:
    condition, result = value(code, term.args[0]), code.temporary()
    for heading, branch in ((f"if {condition}", term.args[1]), ("else", term.args[2])):
        with code.block(heading):
            code.line(f"{result} = {value(code, branch)}")
    return result


def _present(code: Code, term: Term) -> str:
    inner = term.args[0]
    name = atom(code, inner)
    from_list = inner.op == "builtin" and inner.data.name in ("first", "top", "min", "max")
    fail = code.call(runtime.is_empty if from_list else runtime.is_none)
    code.line(f"if {name} is None: raise {fail}", term.span)
    return name


def _arithmetic(code: Code, term: Term) -> str:
    left, right = value(code, term.args[0]), atom(code, term.args[1])
    if term.data in "/%":
        code.line(f"if not {right}: raise {code.call(runtime.by_zero)}", term.span)
        return f"({left} {'//' if term.data == '/' else '%'} {right})"
    return _in_range(code, code.store(f"{left} {_SIGNS[term.data]} {right}"), term)


def _compare(code: Code, term: Term) -> str:
    left, right = values(code, term.args)
    if isinstance(term.args[0].type, ListOf):
        spend(code, left := code.atom(left), term)
    return f"({left} {_SIGNS[term.data]} {right})"


def _contains(code: Code, term: Term) -> str:
    item, items = values(code, term.args)
    if term.args[1].op not in _KNOWN_SIZE:
        spend(code, items := code.atom(items), term)
    return f"({item} in {items})"


def owned(code: Code, first: int, owners: range, width: int, owner: tuple[Term, ...]) -> str:
    """The number of one owner's zone or variable."""
    if not owner:
        return str(first)
    scaled = value(code, owner[0]) + (f" * {width}" if width > 1 else "")
    return f"({first - owners.start * width} + {scaled})"


def _keyed(code: Code, term: Term) -> str:
    zones = term.args[0].type
    assert isinstance(zones, KeyedZones)
    first, key = value(code, term.args[0]), atom(code, term.args[1])
    if not isinstance(zones.key, Enum) or len(zones.keys) < len(zones.key.values):
        within = f"{zones.keys.start} <= {key} < {zones.keys.stop}"
        code.line(f"if not {within}: raise {code.call(runtime.no_key, key)}", term.span)
    return f"({first} + {key} - {zones.keys.start})" if zones.keys.start else f"({first} + {key})"


def _each_zone(code: Code, term: Term) -> str:
    zones = term.args[0].type
    assert isinstance(zones, KeyedZones)
    first = value(code, term.args[0])
    return code.store(code.call(runtime.each_zone, "t", first, str(len(zones.keys))), term.span)


def _face_field(code: Code, term: Term) -> str:
    face, kinds = atom(code, term.args[0]), "t.rules.kinds"
    return f"{kinds}[t.kinds[{face}[0]]].looks[{face}[1]].record[{term.data}]"


def _through(function: object, *first: str) -> Callable[[Code, Term], str]:
    return lambda code, term: code.store(
        code.call(function, *first, *values(code, term.args)), term.span
    )


_WRITERS: dict[str, Callable[[Code, Term], str]] = {
    "constant": lambda code, term: code.module.constant(term.data),
    "local": lambda code, term: code.locals[term.data],
    "tuple": lambda code, term: as_tuple(values(code, term.args)),
    "part": lambda code, term: f"{value(code, term.args[0])}[{term.data}]",
    "present": _present,
    "not": lambda code, term: f"(not {value(code, term.args[0])})",
    "and": _logic,
    "or": _logic,
    "if": _if,
    "compare": _compare,
    "contains": _contains,
    "arithmetic": _arithmetic,
    "range": _through(runtime.numbers, "t"),
    "join": _through(runtime.join, "t"),
    "without": _through(runtime.without, "t"),
    "nth": _through(runtime.nth),
    "entry": _through(runtime.entry),
    "with_entry": _through(runtime.with_entry, "t"),
    "query": _query,
    "builtin": _builtin,
    "call": _call,
    "formula": _call,
    "variable": lambda code, term: (
        f"{code.state('V')}[{owned(code, term.data.first, term.data.owners, 1, term.args)}]"
    ),
    "zone": lambda code, term: owned(
        code, term.data.first, term.data.owners, len(term.data.keys), term.args
    ),
    "keyed": _keyed,
    "each_zone": _each_zone,
    "contents": lambda code, term: f"{code.state('Z')}[{value(code, term.args[0])}]",
    "all_cards": lambda code, term: f"t.by_type[{code.module.constant(term.data)}]",
    "where": lambda code, term: f"t.where[{value(code, term.args[0])}]",
    "crosses": lambda code, term: code.call(
        runtime.crosses, "t", *values(code, term.args), code.module.constant(term.data)
    ),
    "field": lambda code, term: f"{code.state('C')}[{value(code, term.args[0])}][{term.data}]",
    "face_field": _face_field,
    "faces": _through(runtime.faces, "t"),
    "column": lambda code, term: f"{code.module.constant(term.data)}[{value(code, term.args[0])}]",
    "seeking": lambda code, term: "t.seeking",
}
