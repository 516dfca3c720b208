"""Quicker forms of the commonest built-ins. They mean the same as the table's."""

from collections.abc import Callable
from functools import partial

from tablerules.compiler import expressions, functions, loops
from tablerules.compiler.estimates import is_same, most_items, never_fails
from tablerules.compiler.writing import Code
from tablerules.language.terms import Local, Term, query, query_parts
from tablerules.model.types import BOOLEAN, ListOf

# Each gives None, before it has written anything, where the table's form is needed.
Shortcut = Callable[[Code, Term], str | None]


def builtin(code: Code, term: Term) -> str:
    shortcut = _SHORTCUTS.get(term.data.usage)
    if quick := shortcut and shortcut(code, term):
        return quick
    arguments = [expressions.atom(code, arg) for arg in term.args]
    for arg, name in zip(term.args, arguments, strict=True):
        if isinstance(arg.type, ListOf) and arg.op not in ("query", "tuple"):
            loops.spend(code, name, most_items(arg), term)
    return code.store(code.call(term.data.run, "t", *arguments), term.span)


def _looking_inside(measure: Callable[[Code, Term], str], code: Code, items: Term) -> str:
    """A function's list need not be built either."""
    if loops.is_worth_joining(code, items) and (inner := functions.write_out(code, items)):
        with code.within(inner[0]):
            return _looking_inside(measure, code, inner[1])
    return measure(code, items)


def count(code: Code, items: Term) -> str:
    return _looking_inside(_count, code, items)


def _count(code: Code, items: Term) -> str:
    if items.op == "query":
        return _count_by_key(code, items) or loops.add_up(code, items, "1")
    if whole := all_but(items, code.scope.sources):
        return f"(len({expressions.value(code, whole)}) - 1)"
    if items.op == "without" and items.args[0].op == "contents":
        cards, unwanted = items.args[0], _only_item(items.args[1])
        if unwanted:
            name = expressions.atom(code, cards)
            loops.spend_on_scan(code, name, cards, items)
            return f"(len({name}) - ({expressions.value(code, unwanted)} in {name}))"
    return f"len({expressions.value(code, items)})"


def all_but(items: Term, sources: dict[Local, Term]) -> Term | None:
    """If the term is a zone's cards without one that was chosen from them: all of the cards."""
    if items.op != "without" or items.args[0].op != "contents":
        return None
    cards, unwanted = items.args[0], _only_item(items.args[1])
    source = sources.get(unwanted.data) if unwanted and unwanted.op == "local" else None
    return cards if source and is_same(source, cards) else None


def _count_by_key(code: Code, items: Term) -> str | None:
    """Where a loop counts one list for one value after another, its keys are listed only once."""
    [(local, source), *more], element, where = query_parts(items)
    if more or not where or where.op != "compare" or where.data != "==":
        return None
    key, wanted = where.args
    if local in wanted.uses or isinstance(key.type, ListOf):
        return None
    keys = query(ListOf(key.type), items.span, [(local, source)], key, None)
    if not all(map(never_fails, (element, wanted))) or loops.level(code, keys) >= len(code.loops):
        return None
    name = expressions.atom(code, keys)
    loops.spend_on_scan(code, name, keys, items)
    return f"{name}.count({expressions.value(code, wanted)})"


def _only_item(items: Term) -> Term | None:
    if items.op == "builtin" and items.data.name == "list":
        items = items.args[0]
    return items.args[0] if items.op == "tuple" and len(items.args) == 1 else None


def is_empty(code: Code, items: Term) -> str:
    return _looking_inside(_is_empty, code, items)


def _is_empty(code: Code, items: Term) -> str:
    if items.op == "query":
        return loops.search(code, items, None, "False", "True")
    if items.op == "if":
        return expressions.branching(code, items, is_empty)
    if (only := _only_item(items)) and never_fails(only):
        return "False"
    return f"(not {expressions.value(code, items)})"


def _first(code: Code, items: Term) -> str:
    if items.op == "query":
        return loops.search(code, items, None, "{}", "None")
    return _end(0, code, items)


def _end(place: int, code: Code, items: Term) -> str:
    listing = expressions.atom(code, items)
    return f"({listing}[{place}] if {listing} else None)"


def _any(code: Code, term: Term) -> str:
    if term.args[0].type == ListOf(BOOLEAN):
        return loops.search(code, term.args[0], "{}", "True", "False")
    return f"(not {is_empty(code, term.args[0])})"


def _best(better: str, code: Code, term: Term) -> str:
    best, best_key = code.store("None"), code.store("None")
    key, item = code.temporary(), code.temporary()

    def compare(pair: str) -> None:
        code.line(f"{key}, {item} = {pair}")
        test = f"{best_key} is None or {key} {better} {best_key}"
        code.line(f"if {test}: {best_key} = {key}; {best} = {item}")

    loops.each(code, term.args[0], compare)
    return best


def _better_of_two(better: str, code: Code, term: Term) -> str | None:
    if len(term.args[0].args) != 2:
        return None
    one, other = (expressions.atom(code, arg) for arg in term.args[0].args)
    return f"({other} if {other} {better} {one} else {one})"


def _top_ones(code: Code, term: Term) -> str:
    items, count = (expressions.atom(code, arg) for arg in term.args)
    loops.spend(code, items, most_items(term.args[0]), term)
    otherwise = code.call(term.data.run, "t", items, count)
    return code.store(
        f"{items}[-{count}:] if 0 < {count} <= len({items}) else {otherwise}", term.span
    )


def _template(form: str) -> Shortcut:
    return lambda code, term: form.format(
        *expressions.values(code, term.args), players=code.module.rules.players
    )


_SHORTCUTS: dict[str, Shortcut] = {
    "count(list)": lambda code, term: count(code, term.args[0]),
    "empty(list)": lambda code, term: is_empty(code, term.args[0]),
    "any(conditions)": _any,
    "any(list)": _any,
    "all(conditions)": lambda code, term: loops.search(
        code, term.args[0], "not {}", "False", "True"
    ),
    "sum(numbers)": lambda code, term: expressions.in_range(
        code, loops.add_up(code, term.args[0], "{}"), term
    ),
    "min(list by key)": partial(_best, "<"),
    "max(list by key)": partial(_best, ">"),
    "min(a, b, ...)": partial(_better_of_two, "<"),
    "max(a, b, ...)": partial(_better_of_two, ">"),
    "first(list)": lambda code, term: _looking_inside(_first, code, term.args[0]),
    "top(list)": lambda code, term: _end(-1, code, term.args[0]),
    "top(list, n)": _top_ones,
    "list(a, b, ...)": _template("{}"),
    "number(value)": _template("({} + 1)"),
    "left(player)": _template("(({} + 1) % {players})"),
    "left(player, n)": _template("(({} + {}) % {players})"),
}
