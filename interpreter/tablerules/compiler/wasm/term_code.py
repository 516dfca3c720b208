"""Writes the code for terms.

`value` adds the statements that a term needs, and returns an expression for the rest. Whatever can
fail is among the statements, so it fails even where its value is not used.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import assert_never

from tablerules.compiler.code_writer import SIGNS
from tablerules.compiler.wasm.cache_code import write_return
from tablerules.compiler.wasm.lookup_code import looked_up
from tablerules.compiler.wasm.module import SubsetCode, SubsetModule
from tablerules.compiler.wasm.passes.new_lists import new_lists
from tablerules.compiler.wasm.passes.nodes import Lookup, Operator, RunTimeCall
from tablerules.compiler.wasm.translator.parsed_functions import Generated
from tablerules.diagnostics.limits import INTEGER, LIST_ITEMS
from tablerules.fast.image import SEEN_BY, part_types
from tablerules.fast.runtime import arithmetic, base, dry_runs, lists, sight, table
from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.builtins import TWINS
from tablerules.fast.runtime.occupancy_checks import require_sight_of_place
from tablerules.fast.runtime.rules import Formula, rules
from tablerules.fast.subset import Array
from tablerules.model.ir import terms as ir
from tablerules.model.ir.operations import Reads
from tablerules.model.ir.term_analysis import is_plain, most_items
from tablerules.model.ir.terms import SUBSET_WORK, Function, Local, Term
from tablerules.model.sorts import card_sorts, sorts_of
from tablerules.model.types import (
    ANYTHING,
    TEAM,
    CardType,
    Either,
    Enum,
    FaceOf,
    KeyedZones,
    ListOf,
    MapOf,
    SeenBy,
    Simple,
    Type,
    ZoneKind,
    ZoneOf,
    certain,
)

_FIRST_ROOM = 32  # A list whose length cannot be told beforehand starts with so much room.

Body = Callable[[Term | str], None]  # It writes what to do with one item, and must work that out.


def value(code: SubsetCode, term: Term) -> str:
    image = code.module.image
    match term:
        case ir.LocalValue():
            return code.names[term.local]
        case ir.Constant():
            return code.text(image.word(term.value, term.type))
        case ir.Field():
            return f"{_record(code, term.owner)}[{term.slot}]"
        case ir.Contents():
            return f"{code.call(table.piles)}[{value(code, term.zone)}]"
        case ir.NamedZone():
            first, keys = term.kind.zones_of().start, len(term.kind.keys)
            return _owned(code, first, term.owner, f" * {keys}" if keys > 1 else "")
        case ir.VariableValue():
            return _variable(code, term)
        case ir.Column():
            cells = image.items([image.word(cell, term.type) for cell in term.cells])
            return f"{code.text(cells)}[{value(code, term.row)}]"
        case ir.Bundle() | ir.Listing():
            if all(isinstance(item, ir.Constant) for item in term.items):
                return code.text(
                    image.word([one.value for one in _constants(term.items)], term.type)
                )
            return listing(code, values(code, term.items))
        case ir.Part() if isinstance(certain(term.whole.type), FaceOf):
            return code.call(base.index_of if term.place else base.card_of, value(code, term.whole))
        case ir.Part():
            return f"{listed(code, term.whole)}[{term.place}]"
        case ir.Present(value=ir.Last(items=ir.Contents() as cards)):
            return code.store(code.call(lists.last, value(code, cards)))
        case ir.Present():
            return _called(code, term, arithmetic.present)
        case ir.Let() | ir.Inlined() | ir.Keeping():
            _enter(code, term)
            return value(code, term.body)
        case ir.Once():
            name = code.names[term.local]
            with code.block(f"if not has_{name}"):
                code.line(f"{name}, has_{name} = {value(code, term.value)}, True")
            return name
        case ir.Not():
            return f"(not {value(code, term.test)})"
        case ir.AllOf() | ir.AnyOf():
            return code.logic(term, partial(value, code))
        case ir.Conditional():
            return code.conditional(value(code, term.test), term, partial(value, code))
        case ir.Compare():
            left, right = values(code, term.parts)
            if not (part_types(term.left.type) and part_types(term.right.type)):
                return f"({left} {SIGNS[term.sign]} {right})"
            same = code.call(lists.equal, left, right, code.module.shape(term.left.type))
            return same if term.sign == "==" else f"(not {same})"
        case ir.Arithmetic():
            return _arithmetic(code, term)
        case ir.Contains():
            shape = _item_shape(code, term.items.type)
            return f"({code.call(lists.place_of, *values(code, term.parts), shape)} >= 0)"
        case ir.Query() | ir.Subsets() | ir.Range() | ir.EachZone() | ir.Faces():
            return _built(code, term)
        case ir.Count() if ir.streams(term.items):
            total = code.store("0")
            each(code, term.items, partial(_count, code, total))
            return total
        case ir.Count():
            return f"len({listed(code, term.items)})"
        case ir.Exists() | ir.First() if ir.streams(term.items):
            return _searched(code, term)
        case ir.Exists():
            return f"(len({listed(code, term.items)}) != 0)"
        case ir.First() | ir.Last():
            items = code.store(listed(code, term.items))
            place = "0" if isinstance(term, ir.First) else f"len({items}) - 1"
            return f"({items}[{place}] if {items} else NONE)"
        case ir.Sum():
            total, (low, high, _) = code.store("0"), code.module.passes.bounds.of(term.items)
            each(code, term.items, partial(_add, code, total, max(-low, high) < LIST_ITEMS))
            return total
        case ir.Best():
            return _best(code, term)
        case Lookup():
            return looked_up(code, term, values(code, term.args))
        case Operator():
            return term.template.format(*values(code, term.args))
        case RunTimeCall():
            return _called(code, term, term.operation.run)
        case ir.Apply():
            twin = TWINS[term.usage]
            wants_shape = twin.__code__.co_argcount > len(term.args)
            shapes = [_item_shape(code, term.args[-1].type)] if wants_shape else []
            return _called(code, term, twin, *shapes)
        case ir.FunctionCall():
            callee = function_of(code.module, term.function, code.checks_sight)
            return code.store(f"{callee.name}({', '.join(values(code, term.args))})")
        case ir.FormulaCall():
            row, *arguments = values(code, term.parts)
            formulas = code.text(_formulas(code.module, term.functions, code.checks_sight))
            return code.store(f"{formulas}[{row}].work_out(Items({listing(code, arguments)}))")
        case ir.DryRun():
            return _tried(code, term)
        case ir.Paid():
            items = atom(code, term.items)
            code.line(code.call(base.pay, f"len(Items({items}))"))
            return items
        case ir.Charged():
            code.line(code.call(base.pay, term.work))
            return value(code, term.value)
        case ir.KeyedZone():
            return _keyed(code, term)
        case ir.AllCards():
            tokens = term.card_type.tokens
            if code.checks_sight:
                code.line(code.call(sight.note_hidden_read))
            return f"{code.call(table.listed_cards)}[{tokens.start}:{tokens.stop}]"
        case ir.Whereabouts():
            return f"{code.call(table.card_at, value(code, term.card))}.zone"
        case ir.Crosses():
            inside, outside = atom(code, term.inside), value(code, term.outside)
            kind = f"{code.text(rules)}.zones[{inside}].kind"
            return f"({inside} != {outside} and {kind} == {image.zone_kinds[term.kind]})"
        case ir.Seeking():
            return "False"  # A position that starts in a phase is laid out by the referee.
        case ir.Join():
            return _called(code, term, lists.join)
        case ir.Without():
            return _called(code, term, lists.without, _item_shape(code, term.items.type))
        case ir.Nth():
            return _called(code, term, lists.nth)
        case ir.Entry() | ir.WithEntry():
            entries = certain(term.entries.type)
            assert isinstance(entries, MapOf)
            function = lists.entry if isinstance(term, ir.Entry) else lists.with_entry
            return _called(code, term, function, code.module.shape(entries.key))
    assert_never(term)


def atom(code: SubsetCode, term: Term) -> str:
    return code.atom(value(code, term))


def values(code: SubsetCode, terms: Sequence[Term]) -> list[str]:
    return [value(code, term) for term in terms]


def listed(code: SubsetCode, term: Term) -> str:
    return code.cast(Items, value(code, term))


def lasting(code: SubsetCode, term: Term) -> str:
    """Writes a value that outlives moves of cards. Any other may share a zone's own list."""
    inner = term
    while isinstance(inner, ir.Let | ir.Inlined | ir.Keeping):
        inner = inner.body
    is_made_anew = isinstance(inner, ir.Query | ir.Join | ir.Without | ir.Listing)
    holders = part_types(term.type) if is_made_anew else [term.type]
    borrows = Reads.PLACES in term.reads and any(map(_holds_cards, holders))
    if not borrows:
        return value(code, term)
    return code.store(code.call(lists.snapshot, value(code, term), code.module.shape(term.type)))


def listing(code: SubsetCode, items: Sequence[str]) -> str:
    made = code.store(code.call(lists.new_list, len(items)))
    for place, item in enumerate(items):
        code.line(f"{made}[{place}] = {item}")
    return made


def item_of(code: SubsetCode, item: Term | str) -> str:
    return item if isinstance(item, str) else _worked_out(code, item)


def _holds_cards(type_: Type) -> bool:
    parts = part_types(type_)
    return any(card_sorts(part) or _holds_cards(part) for part in parts)


def _constants(terms: Sequence[Term]) -> list[ir.Constant]:
    return [term for term in terms if isinstance(term, ir.Constant)]


def _item_shape(code: SubsetCode, type_: Type) -> str:
    return code.module.shape((*part_types(type_), ANYTHING)[0])


def _called(code: SubsetCode, term: Term, function: object, *last: str) -> str:
    return code.store(code.call(function, *values(code, term.parts), *last))


def _owned(code: SubsetCode, first: int, owner: Term | None, times: str = "") -> str:
    return f"({value(code, owner)}{times} + {first})" if owner else str(first)


def slot(code: SubsetCode, first: int, owner: Term | None) -> str:
    return f"{code.call(table.values)}[{_owned(code, first, owner)}]"


def _variable(code: SubsetCode, term: ir.VariableValue) -> str:
    variable = term.variable
    on_card = isinstance(variable.per, CardType)
    if code.checks_sight and isinstance(variable.per, ZoneOf):
        code.line(code.call(require_sight_of_place, *values(code, term.parts)))
    elif code.checks_sight and (on_card or variable.seen_by is not SeenBy.EVERYONE):
        per = sight.PER_TEAM if variable.per is TEAM else sight.PER_SEAT
        per = sight.PER_CARD if on_card else per
        owner = value(code, term.owner) if term.owner else "-1"
        code.line(code.call(sight.require_sight, SEEN_BY[variable.seen_by], owner, per))
    held = slot(code, variable.slot(), term.owner)
    if code.checks_sight and _points_at_cards(term.type, [*code.module.image.zone_kinds]):
        type_, held = certain(term.type), code.store(held)
        sorts = sorts_of(type_.item if isinstance(type_, ListOf) else type_)
        if all(isinstance(one, CardType | Enum | Simple) for one in sorts):
            code.line(code.call(sight.follow_pointers, held, code.module.shape(type_)))
        else:
            code.line(code.call(sight.note_hidden_read))
    return held


def _points_at_cards(type_: Type, kinds: list[ZoneKind]) -> bool:
    match certain(type_):
        case CardType() | FaceOf():
            return True
        case Either(sorts):
            return any(_points_at_cards(sort, kinds) for sort in sorts)
        case ZoneOf(card):
            return any(kind.holds is card and isinstance(kind.per, CardType) for kind in kinds)
    return any(_points_at_cards(part, kinds) for part in part_types(type_))


def _seen(code: SubsetCode, card: str) -> str:
    return code.store(code.call(sight.in_sight, card)) if code.checks_sight else card


def _record(code: SubsetCode, owner: Term) -> str:
    if not isinstance(certain(owner.type), FaceOf):
        card = code.call(table.card_at, _seen(code, value(code, owner)))
        return code.call(table.record_at, f"{card}.look")
    face = atom(code, owner)
    kind = code.call(table.kind_of, _seen(code, code.call(base.card_of, face)))
    return code.call(table.record_at, f"{kind}.looks[{code.call(base.index_of, face)} + 1]")


def _keyed(code: SubsetCode, term: ir.KeyedZone) -> str:
    zones = term.zones.type
    assert isinstance(zones, KeyedZones)
    first, key = value(code, term.zones), atom(code, term.key)
    if not isinstance(zones.key, Enum) or len(zones.keys) < len(zones.key.values):
        within = f"{zones.keys.start} <= {key} <= {zones.keys.stop - 1}"
        code.line(f"if not {within}: {code.call(base.stop, base.FAULT)}")
    return f"({first} + ({key} - {zones.keys.start}))"


def _enter(code: SubsetCode, term: ir.Let | ir.Inlined | ir.Keeping) -> None:
    if isinstance(term, ir.Let):
        for local, named in zip(term.locals, term.values, strict=True):
            code.names[local] = atom(code, named)
    elif isinstance(term, ir.Keeping):
        for local in term.locals:
            name = code.names[local] = code.temporary()
            code.line(f"{name}, has_{name} = 0, False")


def _arithmetic(code: SubsetCode, term: ir.Arithmetic) -> str:
    (left, right), bounds = values(code, term.parts), code.module.passes.bounds
    low, high, _ = bounds.of_arithmetic(term)
    if term.sign in "/%":
        if not (isinstance(term.right, ir.Constant) and term.right.value > 0):
            right = code.store(code.call(arithmetic.divisor, right))
    elif max(-low, high) > INTEGER:
        function = arithmetic.multiply if term.sign == "*" else arithmetic.add
        return code.store(code.call(function, left, f"-{right}" if term.sign == "-" else right))
    return f"({left} {SIGNS[term.sign]} {right})"


# ---- Loops


def each(code: SubsetCode, items: Term, body: Body, search_from: int | None = None) -> None:
    """Writes the loops that run the body for each item. `CodeWriter.loop` has `search_from`."""
    match items:
        case ir.Query():
            each(code, items.source, partial(_round, code, items, body, search_from), search_from)
        case ir.Let() | ir.Inlined() | ir.Keeping() if ir.streams(items):
            _enter(code, items)
            each(code, items.body, body, search_from)
        case ir.Subsets():
            _each_subset(code, items, body, search_from)
        case _:
            _, heading, item = _plain_loop(code, items)
            with code.loop(heading, items.span, search_from):
                body(item)


def _plain_loop(code: SubsetCode, items: Term) -> tuple[str, str, str]:
    """Returns the length of a list that does not stream, a loop's heading, and its item."""
    place = code.temporary()
    match items:
        case ir.Paid():
            count, heading, item = _plain_loop(code, items.items)
            code.line(code.call(base.pay, count))
            return count, heading, item
        case ir.Range():
            first = atom(code, items.low)
            count = code.store(code.call(lists.span, first, value(code, items.high)))
        case ir.EachZone() if isinstance(items.zones.type, KeyedZones):
            first, count = atom(code, items.zones), str(len(items.zones.type.keys))
            if int(count) > LIST_ITEMS:
                code.line(code.call(base.stop, base.FAULT))
        case ir.Faces():
            card = code.atom(_seen(code, value(code, items.card)))
            faces = code.store(f"{code.call(table.kind_of, card)}.faces")
            return f"len({faces})", f"for {place} in {faces}", code.call(base.face_of, card, place)
        case _:
            made = code.store(listed(code, items))
            return f"len({made})", f"for {place} in {made}", place
    return count, f"for {place} in range({count})", f"({first} + {place})"


def _each_subset(code: SubsetCode, term: ir.Subsets, body: Body, search_from: int | None) -> None:
    items, fewest, most = (atom(code, part) for part in term.parts)
    chooser = code.store(code.call(lists.selections, items, fewest, most))
    with code.loop(f"while {chooser}.go_on()", term.span, search_from):
        code.line(code.call(base.pay, f"{SUBSET_WORK} + len({chooser}.places)"))
        body(code.store(code.call(lists.selected, base.NOTHING, items, f"{chooser}.places")))


def _round(
    code: SubsetCode, query: ir.Query, body: Body, search_from: int | None, item: Term | str
) -> None:
    code.names[query.local] = code.atom(item_of(code, item))
    if query.flat:
        code.when(
            query.where,
            partial(_worked_out, code),
            partial(each, code, query.element, body, search_from),
        )
    else:
        code.when(query.where, partial(_worked_out, code), partial(body, query.element))


def _built(code: SubsetCode, items: Term) -> str:
    found, count = code.temporary(), code.temporary()
    query = items if isinstance(items, ir.Query) else None
    source = query.source if query else items

    def begin(room: object) -> None:
        code.line(f"{found}, {count} = {code.call(lists.new_list, room)}, 0")

    def append(may_be_full: bool, item: Term | str) -> None:
        text = item_of(code, item)
        if may_be_full:
            code.line(f"if {count} == len({found}): {found} = {code.call(lists.grown, found)}")
        code.line(f"{found}[{count}] = {text}")
        code.line(f"{count} += 1")

    if ir.streams(source) or (query and query.flat):
        begin(max(1, min(most_items(items), _FIRST_ROOM)))
        each(code, items, partial(append, True))
        return code.store(f"{found}[:{count}]")
    length, heading, item = _plain_loop(code, source)
    begin(length)
    with code.block(heading):
        if query and query.where and ir.is_local(query.element, query.local):
            # Most filters go either way, and a wrongly guessed jump costs more than a store.
            name = code.names[query.local] = code.atom(item)
            code.line(f"{found}[{count}] = {name}")
            code.line(f"{count} += {_worked_out(code, query.where)}")
        elif query:
            _round(code, query, partial(append, False), None, item)
        else:
            append(False, item)
    return code.store(f"{found}[:{count}]")


def _count(code: SubsetCode, total: str, item: Term | str) -> None:
    if not isinstance(item, str) and not is_plain(item):
        value(code, item)
    code.line(f"{total} += 1")


def _add(code: SubsetCode, total: str, is_small: bool, item: Term | str) -> None:
    text = item_of(code, item)
    added = f"{total} + {text}" if is_small else code.call(arithmetic.add, total, text)
    code.line(f"{total} = {added}")


def _searched(code: SubsetCode, term: ir.Exists | ir.First) -> str:
    wants_item = isinstance(term, ir.First)
    result = code.store("NONE" if wants_item else "False")

    def found(item: Term | str) -> None:
        text = item_of(code, item)
        code.line(f"{result} = {text if wants_item else True}; break")

    each(code, term.items, found, code.open_loops)
    return result


def _best(code: SubsetCode, term: ir.Best) -> str:
    best, best_key = code.store("NONE"), code.store("NONE")
    has_several = bool(part_types(part_types(part_types(term.items.type)[0])[0]))

    def compare(pair: Term | str) -> None:
        if isinstance(pair, ir.Bundle):
            key, item = (atom(code, part) for part in pair.items)
        else:
            both = code.store(f"Items({item_of(code, pair)})")
            key, item = f"{both}[0]", f"{both}[1]"
        lower, higher = (best_key, key) if term.highest else (key, best_key)
        is_better = (
            code.call(lists.precedes, lower, higher) if has_several else f"{lower} < {higher}"
        )
        is_better = code.store(f"{best_key} == NONE or {is_better}")
        code.line(f"{best_key} = select({is_better}, {key}, {best_key})")
        code.line(f"{best} = select({is_better}, {item}, {best})")

    each(code, term.items, compare)
    return best


# ---- Functions


def function_of(module: SubsetModule, function: Function, checks_sight: bool = False) -> Generated:
    """Writes a function that takes a word for each parameter."""
    if (function, checks_sight) not in module.made:
        names = {local: f"a{place}" for place, local in enumerate(function.parameters)}
        assert function.body is not None
        code = module.function([f"{name}: int" for name in names.values()], function.body.span)
        code.names, code.checks_sight = names, checks_sight
        module.made[function, checks_sight] = code.function
        module.write_later(partial(_write_function, code, function))
    made: Generated = module.made[function, checks_sight]
    return made


def function_of_list(
    module: SubsetModule, body: Term, parameters: Sequence[Local], checks_sight: bool = False
) -> Generated:
    """Writes a function of a list with a word for each parameter, up to the last one used."""
    code = module.function(["bound: Items"], body.span)
    code.checks_sight = checks_sight
    for place, local in enumerate(parameters):
        if local in body.uses:
            code.names[local] = code.store(f"bound[{place}]")
    module.write_later(lambda: code.line(f"return {_worked_out(code, code.tuned(body))}"))
    return code.function


def _tried(code: SubsetCode, term: ir.DryRun) -> str:
    module, test, checks_sight = code.module, term.test, code.checks_sight
    steps = module.dry_run_function(term.procedure, checks_sight)
    if (steps, test) not in module.made:
        made = function_of_list(module, _as_term(test), test.parameters, checks_sight)
        module.made[steps, test] = made
    top = code.store(f"{code.text(table.table)}.top")
    bound = listing(code, values(code, term.args))
    holds = code.store(code.call(dry_runs.tried, steps.name, module.made[steps, test].name, bound))
    code.line(code.call(lists.release, top))
    return holds


def _formulas(
    module: SubsetModule, functions: tuple[Function, ...], checks_sight: bool
) -> Array[Formula]:
    if (functions, checks_sight) not in module.made:
        made = {
            one: function_of_list(module, _as_term(one), one.parameters, checks_sight)
            for one in dict.fromkeys(functions)
        }
        rows = ({"work_out": made[one]} for one in functions)
        module.made[functions, checks_sight] = module.image.array(Array[Formula], rows)
    formulas: Array[Formula] = module.made[functions, checks_sight]
    return formulas


def _as_term(function: Function) -> Term:
    body = function.body
    assert body is not None
    if not function.cached:
        return body
    args = tuple(ir.read_local(local, body.span) for local in function.parameters)
    return ir.FunctionCall(body.type, body.span, function, args)


def _write_function(code: SubsetCode, function: Function) -> None:
    body = function.body
    assert body is not None
    write_return(code, function, partial(_worked_out, code, code.tuned(body), function.recursive))


def _worked_out(code: SubsetCode, body: Term, is_recursive: bool = False) -> str:
    """Writes a term that runs many times. Unless it is a list, the lists on the way are dropped."""
    made = [] if part_types(body.type) else new_lists(body)
    is_kept = any(isinstance(one, ir.Once) and one.local in code.names for one in made)
    top = code.store(f"{code.text(table.table)}.top") if made and not is_kept else None
    if not top and not is_recursive:
        return value(code, body)
    if is_recursive:
        code.line(code.call(base.descend))
    result = code.atom(value(code, body))
    if is_recursive:
        code.line(f"{code.text(base.work)}.depth -= 1")
    if top:
        code.line(code.call(lists.release, top))
    return result
