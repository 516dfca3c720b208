"""Writes the code for terms.

`value` adds the statements that a term needs and returns a Python expression for the rest. That
expression cannot fail: whatever can gets a line of its own, and so a place in the ruleset.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import assert_never

from tablerules.compiler.code_writer import SIGNS
from tablerules.compiler.python import runtime
from tablerules.compiler.python.module import PythonCode, PythonModule, as_tuple
from tablerules.diagnostics.limits import CALL_DEPTH, INTEGER, LIST_ITEMS
from tablerules.engine.dry_runs import tried
from tablerules.model.faults import Fault, overworked
from tablerules.model.ir import terms as ir
from tablerules.model.ir.term_analysis import magnitude, most_items
from tablerules.model.ir.terms import Function, Term
from tablerules.model.types import Enum, FaceOf, KeyedZones

_NOT_YET = object()
_LONG_CHAIN = 500  # A first call takes two of Python's frames, which larger bodies cannot spare.
_IDENTITIES = {"==": "is", "!=": "is not"}

Body = Callable[[str], None]  # It writes what to do with one item.


def value(code: PythonCode, term: Term) -> str:
    module = code.module
    match term:
        case ir.LocalValue():
            return code.names[term.local]
        case ir.Constant():
            return module.constant(term.value)
        case ir.Field() if isinstance(term.owner.type, FaceOf):
            face, records = atom(code, term.owner), module.constant(module.records)
            return f"{records}[{code.state('K')}[{face}[0]]][{face}[1]][{term.slot}]"
        case ir.Field():
            return f"{code.state('C')}[{value(code, term.owner)}][{term.slot}]"
        case ir.Contents():
            return f"{code.state('Z')}[{value(code, term.zone)}]"
        case ir.NamedZone():
            return _zone(code, term)
        case ir.VariableValue():
            return f"{code.state('V')}[{owned(code, term.variable.slot(), term.owner)}]"
        case ir.Column():
            return f"{module.constant(term.cells)}[{value(code, term.row)}]"
        case ir.Bundle() | ir.Listing():
            return as_tuple(values(code, term.items))
        case ir.Part():
            return f"{value(code, term.whole)}[{term.place}]"
        case ir.Present():
            return _present(code, term)
        case ir.Let() | ir.Inlined() | ir.Keeping():
            with _entered(code, term):
                return value(code, term.body)
        case ir.Once():
            name = code.names[term.local]
            with code.block(f"if {name} is {module.constant(_NOT_YET)}"):
                code.line(f"{name} = {value(code, term.value)}")
            return name
        case ir.Not():
            return f"(not {truth(code, term.test)})"
        case ir.AllOf() | ir.AnyOf():
            return code.logic(term, partial(value, code))
        case ir.Conditional():
            return _conditional(code, term)
        case ir.Compare():
            left, right = values(code, term.parts)
            by_identity = right == "None" and left[0].isalpha()
            return f"({left} {(_IDENTITIES if by_identity else SIGNS)[term.sign]} {right})"
        case ir.Arithmetic():
            return _arithmetic(code, term)
        case ir.Contains():
            return "({} in {})".format(*values(code, term.parts))
        case ir.Query() | ir.Subsets():
            return _built(code, term)
        case ir.Count() if ir.streams(term.items):
            return _added_up(code, term.items, "1")
        case ir.Count():
            return f"len({value(code, term.items)})"
        case ir.Exists() if ir.streams(term.items):
            return _searched(code, term.items, "True", "False")
        case ir.Exists():
            return f"({value(code, term.items)} != ())"
        case ir.First() if ir.streams(term.items):
            return _searched(code, term.items, "{}", "None")
        case ir.First() | ir.Last():
            items = atom(code, term.items)
            return f"({items}[{0 if isinstance(term, ir.First) else -1}] if {items} else None)"
        case ir.Sum():
            return _in_range(code, _added_up(code, term.items, "{}"), term)
        case ir.Best():
            return _best(code, term)
        case ir.Apply():
            table = "t" if term.operation.reads else module.constant(module.rules)
            return _called(code, term, term.operation.run, table)
        case ir.FunctionCall() | ir.FormulaCall() | ir.DryRun():
            return _call(code, term)
        case ir.Paid():
            items = atom(code, term.items)
            _pay(code, f"len({items})", term)
            return items
        case ir.Charged():
            _pay(code, str(term.work), term)
            return value(code, term.value)
        case ir.KeyedZone():
            return _keyed(code, term)
        case ir.EachZone():
            assert isinstance(term.zones.type, KeyedZones)
            size = len(term.zones.type.keys)
            lists = module.shared((runtime.ZoneLists, size), partial(runtime.ZoneLists, size))
            return code.store(f"{lists}[{value(code, term.zones)}]", term.span)
        case ir.AllCards():
            return f"t.by_type[{module.constant(term.card_type)}]"
        case ir.Whereabouts():
            return f"{code.state('W')}[{value(code, term.card)}]"
        case ir.Crosses():
            zones = values(code, term.parts)
            return code.call(runtime.crosses, "t", *zones, module.constant(term.kind))
        case ir.Faces():
            return _called(code, term, runtime.faces, "t")
        case ir.Seeking():
            return "t.seeking"
        case ir.Range():
            return _called(code, term, runtime.numbers, "t")
        case ir.Join():
            joined = code.store(" + ".join(values(code, term.parts)))
            pay = code.call(runtime.spend, "t", f"len({joined})")
            code.line(f"if len({joined}) > {runtime.FREE_ITEMS}: {pay}", term.span)
            return joined
        case ir.Without():
            return _called(code, term, runtime.without, "t")
        case ir.Nth():
            return _called(code, term, runtime.nth)
        case ir.Entry():
            return _called(code, term, runtime.entry)
        case ir.WithEntry():
            return _called(code, term, runtime.with_entry, "t")
    assert_never(term)


def atom(code: PythonCode, term: Term) -> str:
    return code.atom(value(code, term))


def values(code: PythonCode, terms: Sequence[Term]) -> list[str]:
    return [value(code, term) for term in terms]


def truth(code: PythonCode, term: Term) -> str:
    """Does what `value` does, where anything that Python takes for true or false will do."""
    if isinstance(term, ir.Exists) and not ir.streams(term.items):
        return value(code, term.items)
    if isinstance(term, ir.AllOf | ir.AnyOf):
        return code.logic(term, partial(truth, code))
    return value(code, term)


def when(code: PythonCode, test: Term | None, then: Callable[[], None]) -> None:
    code.when(test, partial(truth, code), then)


def owned(code: PythonCode, offset: int, owner: Term | None) -> str:
    """Returns the number of one owner's zone or variable."""
    if owner is None:
        return str(offset)
    return f"({offset} + {value(code, owner)})" if offset else value(code, owner)


def write_function(module: PythonModule, function: Function, name: str | None = None) -> str:
    """Writes a function that takes the table and the parameters, and returns its name."""
    body = function.body
    assert body is not None
    names = {local: f"a{place}" for place, local in enumerate(function.parameters)}
    code = module.function(", ".join(names.values()), body.span, name)
    code.names.update(names)
    code.at_once = body.size > _LONG_CHAIN
    if not function.cached:
        _write_body(code, function, "return ")
        return code.name
    used = [names[local] for local in function.parameters if local in body.uses]
    key = code.store(as_tuple([code.name, *used]) if used else code.name)
    code.line(f"if {key} in t.known: return t.known[{key}]")
    _write_body(code, function, f"result = t.known[{key}] = ")
    code.line("return result")
    return code.name


def _write_body(code: PythonCode, function: Function, taking: str) -> None:
    assert function.body is not None
    if not function.recursive:
        code.line(taking + value(code, function.body))
        return
    too_deep = code.call(runtime.too_deep, code.module.constant("functions"))
    code.line("t.depth += 1")
    with code.block("try"):
        code.line(f"if t.depth > {CALL_DEPTH}: raise {too_deep}")
        code.line(taking + value(code, function.body))
    # A long circle of functions can come to Python's own limit first.
    code.line(f"except {code.module.constant(RecursionError)}: raise {too_deep} from None")
    code.line("finally: t.depth -= 1")


def _call(code: PythonCode, term: ir.FunctionCall | ir.FormulaCall | ir.DryRun) -> str:
    module, arguments = code.module, values(code, term.parts)
    for function in ir.functions_called(term):
        if function not in module.names:
            name = module.names[function] = module.new_name("f")
            module.write_later(partial(write_function, module, function, name))
    names = [module.names[function] for function in ir.functions_called(term)]
    callee = names[0]
    if isinstance(term, ir.FormulaCall):
        by_row = module.linked(lambda: [module.namespace[name] for name in names])
        callee = f"{by_row}[{arguments.pop(0)}]"
    elif isinstance(term, ir.DryRun):
        arguments[:0] = module.dry_run_function(term.procedure), callee
        callee = module.constant(tried)
    return code.store(f"{callee}({', '.join(['t', *arguments])})", term.span)


def _called(code: PythonCode, term: Term, function: object, *first: str) -> str:
    return code.store(code.call(function, *first, *values(code, term.parts)), term.span)


def _pay(code: PythonCode, work: str, term: Term) -> None:
    code.line(f"t.fuel -= {work}")
    code.line(f"if t.fuel < 0: raise {code.call(overworked)}", term.span)


@contextmanager
def _entered(code: PythonCode, term: ir.Let | ir.Inlined | ir.Keeping) -> Iterator[None]:
    """Binds the term's locals, around the writing of its body."""
    span, callers = code.span, code.callers
    if isinstance(term, ir.Inlined):
        span, callers = term.body.span, (*callers, (None, term.span))
    elif isinstance(term, ir.Let):
        for local, named in zip(term.locals, term.values, strict=True):
            code.names[local] = atom(code, named)
    else:
        for local in term.locals:
            code.names[local] = code.store(code.module.constant(_NOT_YET))
    with code.within(span, callers):
        yield


def _present(code: PythonCode, term: ir.Present) -> str:
    name = atom(code, term.value)
    fail = code.call(Fault, *map(code.module.constant, term.lack))
    if not name.isdigit():
        code.line(f"if {name} is None: raise {fail}", term.span)
    return name


def _conditional(code: PythonCode, term: ir.Conditional) -> str:
    if isinstance(term.otherwise, ir.LocalValue | ir.Constant):
        result = code.store(value(code, term.otherwise))
        when(code, term.test, lambda: code.line(f"{result} = {value(code, term.then)}"))
        return result
    return code.conditional(truth(code, term.test), term, partial(value, code))


def _arithmetic(code: PythonCode, term: ir.Arithmetic) -> str:
    left, right = value(code, term.left), atom(code, term.right)
    result = f"({left} {SIGNS[term.sign]} {right})"
    if term.sign in "/%":
        code.line(f"if not {right}: raise {code.call(runtime.by_zero)}", term.span)
        return result
    return result if magnitude(term) < INTEGER else _in_range(code, code.store(result), term)


def _in_range(code: PythonCode, name: str, term: Term) -> str:
    # Python compares small numbers much faster.
    small, fits = f"-999999999 < {name} < 999999999", f"-{INTEGER} <= {name} <= {INTEGER}"
    code.line(f"if not ({small} or {fits}): raise {code.call(runtime.too_large)}", term.span)
    return name


def _zone(code: PythonCode, term: ir.NamedZone) -> str:
    kind = term.kind
    if term.owner and len(kind.keys) > 1:
        owners = range(kind.owners.stop)
        firsts = code.module.shared(kind, lambda: [kind.zones_of(one).start for one in owners])
        return f"{firsts}[{value(code, term.owner)}]"
    return owned(code, kind.first - kind.owners.start, term.owner)


def _keyed(code: PythonCode, term: ir.KeyedZone) -> str:
    zones = term.zones.type
    assert isinstance(zones, KeyedZones)
    first, key = value(code, term.zones), atom(code, term.key)
    if not isinstance(zones.key, Enum) or len(zones.keys) < len(zones.key.values):
        within = f"{zones.keys.start} <= {key} < {zones.keys.stop}"
        code.line(f"if not {within}: raise {code.call(runtime.no_key, key)}", term.span)
    return f"({first} + {key} - {zones.keys.start})" if zones.keys.start else f"({first} + {key})"


def _each(code: PythonCode, items: Term, body: Body, search_from: int | None = None) -> None:
    """Writes the loops that run the body for each item. `CodeWriter.loop` has `search_from`."""
    span, callers = code.span, code.callers

    def where_it_stands(item: str) -> None:
        with code.within(span, callers):
            body(item)

    match items:
        case ir.Query():
            _each(code, items.source, partial(_round, code, items, body, search_from), search_from)
        case ir.Let() | ir.Inlined() | ir.Keeping() if ir.streams(items):
            with _entered(code, items):
                _each(code, items.body, where_it_stands, search_from)
        case _:
            _loop(code, items, body, search_from)


def _round(
    code: PythonCode, query: ir.Query, body: Body, search_from: int | None, item: str
) -> None:
    code.names[query.local] = code.atom(item)
    if query.flat:
        when(code, query.where, partial(_each, code, query.element, body, search_from))
    else:
        when(code, query.where, lambda: body(value(code, query.element)))


def _loop(code: PythonCode, items: Term, body: Body, search_from: int | None) -> None:
    if isinstance(items, ir.Subsets):
        listed = code.call(runtime.subsets, "t", *values(code, items.parts))
    else:
        listed = value(code, items)
    item = code.temporary()
    with code.loop(f"for {item} in {listed}", items.span, search_from):
        body(item)


def _built(code: PythonCode, items: Term) -> str:
    found = code.store("[]")
    _each(code, items, lambda item: code.line(f"{found}.append({item})"))
    if most_items(items) > LIST_ITEMS:
        too_long = code.call(runtime.too_long)
        code.line(f"if len({found}) > {LIST_ITEMS}: raise {too_long}", items.span)
    return code.store(f"tuple({found})")


def _searched(code: PythonCode, items: Term, found: str, otherwise: str) -> str:
    """Writes a search that gives `found` at the first item, for which `{}` may stand."""
    result = code.store(otherwise)

    def take(item: str) -> None:
        code.line(f"{result} = {found.format(item)}; break")

    _each(code, items, take, code.open_loops)
    return result


def _added_up(code: PythonCode, items: Term, each_item: str) -> str:
    total = code.store("0")
    _each(code, items, lambda item: code.line(f"{total} += {each_item.format(item)}"))
    return total


def _best(code: PythonCode, term: ir.Best) -> str:
    best, best_key = code.store("None"), code.store("None")
    key, item = code.temporary(), code.temporary()

    def compare(pair: str) -> None:
        code.line(f"{key}, {item} = {pair}")
        test = f"{best_key} is None or {key} {'>' if term.highest else '<'} {best_key}"
        code.line(f"if {test}: {best_key} = {key}; {best} = {item}")

    _each(code, term.items, compare)
    return best
