"""Checks an expression's operators and queries, and gives it a type."""

from collections.abc import Callable

from tablerules.diagnostics.catalogue.rule_problems import MISPLACED, NEVER_EQUAL, SYNTAX, TOO_BIG
from tablerules.diagnostics.limits import EXPRESSION_SIZE
from tablerules.language.context import Scope
from tablerules.language.expressions import builtin_calls, calls, members, words
from tablerules.language.expressions.conversions import (
    a,
    as_list,
    common,
    fit,
    is_ordered,
    list_of,
    listed,
    present,
    wrong_type,
)
from tablerules.language.syntax.parser import Syntax
from tablerules.language.terms import Local, Term, constant, mistake, query, read_local
from tablerules.model.types import (
    BOOLEAN,
    MISTAKE,
    NUMBER,
    PLAYER,
    CardType,
    KeyedZones,
    ListOf,
    MapOf,
    Type,
    ZoneOf,
    certain,
)
from tablerules.source.tree import Node

QUERY_KINDS = ("query", "filter", "ordering")


def expression(scope: Scope, node: Node, wanted: Type | None = None) -> Term:
    """Check the expression that a scalar holds."""
    scope, syntax = scope.parse(node, "expression")
    if syntax is None:
        return mistake(node.span)
    return expect(scope, syntax, wanted) if wanted else check(scope, syntax)


def expect(scope: Scope, syntax: Syntax, wanted: Type) -> Term:
    return fit(scope, check(scope, syntax, wanted), wanted)


def check(scope: Scope, syntax: Syntax, hint: Type | None = None) -> Term:
    """`hint` is the type that the place expects. It only decides what an enum word means."""
    if syntax.kind in words.WORD_KINDS:
        return words.check_word(scope, syntax, hint)
    term = _CHECKS[syntax.kind](scope, syntax, hint)
    if term.size > EXPRESSION_SIZE:
        message = f"with its functions written out, this has over {EXPRESSION_SIZE:,} parts"
        return scope.report(TOO_BIG, term.span, message)
    return term


def check_alike(scope: Scope, parts: tuple[Syntax, ...], hint: Type | None = None) -> list[Term]:
    """Values that should have one type. Those that can give the type are checked first."""
    terms: dict[int, Term] = {}
    for place in sorted(range(len(parts)), key=lambda place: _openness(scope, parts[place])):
        terms[place] = check(scope, parts[place], hint)
        if hint is None or common(hint, terms[place].type):
            hint = common(hint or terms[place].type, terms[place].type)
    return [terms[place] for place in range(len(parts))]


def _openness(scope: Scope, syntax: Syntax) -> tuple[bool, bool, bool]:
    overloaded = syntax.kind == "name" and syntax.text in scope.context.enums_of
    return words.is_open(scope, syntax), words.needs_hint(scope, syntax), overloaded


def unified(scope: Scope, terms: list[Term]) -> tuple[list[Term], Type]:
    if any(isinstance(certain(term.type), ListOf) for term in terms):
        terms = [term if isinstance(certain(term.type), ListOf) else listed(term) for term in terms]
    type_ = terms[0].type
    for term in terms[1:]:
        type_ = common(type_, term.type) or wrong_type(scope, term, a(type_)).type
    return terms, type_


def _if_else(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    then, condition, otherwise = syntax.parts
    branches, type_ = unified(scope, check_alike(scope, (then, otherwise), hint))
    return Term("if", type_, scope.span(syntax), expect(scope, condition, BOOLEAN), *branches)


def _logic(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    op = {"either": "or", "both": "and", "negated": "not"}[syntax.kind]
    return Term(op, BOOLEAN, scope.span(syntax), *(expect(scope, p, BOOLEAN) for p in syntax.parts))


def _compare(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    span, sign = scope.span(syntax), syntax.parts[1].text
    left, right = check_alike(scope, syntax.parts[::2])
    if sign not in ("==", "!="):
        left, right = present(left), present(right)
        for side in (left, right):
            if not is_ordered(side.type):
                return wrong_type(scope, side, "a number or an enum value")
    elif isinstance(left.type, ListOf) or isinstance(right.type, ListOf):
        left, right = listed(left), listed(right)
    if common(left.type, right.type) is None:
        message = f"{a(left.type)} cannot be compared with {a(right.type)}"
        advice = _how_to_compare(left.type, right.type) or _how_to_compare(right.type, left.type)
        return scope.report(NEVER_EQUAL, span, message, advice)
    return Term("compare", BOOLEAN, span, left, right, data=sign)


def _how_to_compare(one: Type, other: Type) -> str | None:
    one, other = certain(one), certain(other)
    if one is PLAYER and other is NUMBER:
        return "write a player as seat(1)"
    field = _field_of(one, other)
    return field and f"compare the card's field: write .{field} after it"


def _field_of(card: Type, wanted: Type) -> str | None:
    fields = card.fields.items() if isinstance(card, CardType) else ()
    return next((name for name, type_ in fields if certain(type_) is wanted), None)


def _within(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    span = scope.span(syntax)
    item, items = item_and_list(scope, *syntax.parts)
    term = Term("contains", BOOLEAN, span, item, items)
    return term if syntax.kind == "within" else Term("not", BOOLEAN, span, term)


def item_and_list(scope: Scope, one: Syntax, many: Syntax) -> tuple[Term, Term]:
    if _openness(scope, one)[1:] != (False, False):
        items, type_ = as_list(scope, check(scope, many))
        item = check(scope, one, type_)
    else:
        item = check(scope, one)
        items, type_ = as_list(scope, check(scope, many, ListOf(item.type)))
    if common(item.type, type_) is None:
        field = _field_of(type_, item.type)
        hint = field and f"compare each card's field: any(c.{field} == ... for c in ...)"
        scope.report(NEVER_EQUAL, item.span, f"{a(item.type)} is never in {a(items.type)}", hint)
    return item, items


def _between(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    ends = (expect(scope, part, NUMBER) for part in syntax.parts)
    return Term("range", ListOf(NUMBER), scope.span(syntax), *ends)


def _arithmetic(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    left = check(scope, syntax.parts[0], hint if isinstance(hint, ListOf) else None)
    return operate(scope, left, syntax.parts[1].text, syntax.parts[2], syntax)


def operate(scope: Scope, left: Term, sign: str, operand: Syntax, whole: Syntax) -> Term:
    span, left = scope.span(whole), listed(left)
    if left.type is MISTAKE:
        check(scope, operand, MISTAKE)
        return left
    if not isinstance(left.type, ListOf) or sign not in "+-":
        left, right = fit(scope, left, NUMBER), expect(scope, operand, NUMBER)
        return Term("arithmetic", NUMBER, span, left, right, data=sign)
    right = listed(check(scope, operand, left.type))
    type_ = common(left.type, right.type)
    if not isinstance(type_, ListOf):
        type_ = fit(scope, right, left.type).type
    if sign == "-" and type_ is not MISTAKE:
        return Term("without", left.type, span, left, right)
    return Term("join", type_, span, left, right)


def _minus(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    span, number = scope.span(syntax), expect(scope, syntax.parts[1], NUMBER)
    if number.op == "constant" and number.type is NUMBER:
        return constant(-number.data, NUMBER, span)
    return Term("arithmetic", NUMBER, span, constant(0, NUMBER, span), number, data="-")


def _index(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    span, target = scope.span(syntax), present(check(scope, syntax.parts[0]))
    key = syntax.parts[1]
    match target.type:
        case KeyedZones(card, key_type):
            return Term("keyed", ZoneOf(card), span, target, expect(scope, key, key_type))
        case MapOf(key_type, value):
            return Term("entry", value, span, target, expect(scope, key, key_type))
    items, item = as_list(scope, target)
    return Term(
        "nth", item, span, items, expect(scope, key, MISTAKE if item is MISTAKE else NUMBER)
    )


class Query:
    """The parts of `element for x in list where condition by keys`."""

    def __init__(self, scope: Scope, syntax: Syntax, hint: Type | None = None) -> None:
        self.span = scope.span(syntax)
        self.loops: list[tuple[Local, Term]] = []
        head, *clauses = syntax.parts if syntax.kind in QUERY_KINDS else (syntax,)
        loops = [clause.parts for clause in clauses if clause.kind == "loop"]
        self.names_items = not loops and head.kind == "within" and head.parts[0].kind == "name"
        if self.names_items:
            loops = [head.parts]
        elif not loops:
            self.element = scope.report(SYNTAX, scope.span(head), "expected `name in list` here")
            self.scope, self.where, self.keys = scope, None, list[Term]()
            return
        for name, source in loops:
            items, item = as_list(scope, check(scope, source))
            self.loops.append((scope.new_local(scope.key(name), item), items))
            scope = scope.bind(self.loops[-1][0])
        self.scope = scope
        if self.names_items:
            self.element = read_local(self.loops[0][0], self.span)
        else:
            self.element = check(scope, head, hint.item if isinstance(hint, ListOf) else None)
        found = {clause.kind: clause.parts for clause in clauses}
        self.where = expect(scope, found["where"][0], BOOLEAN) if "where" in found else None
        self.keys = [check(scope, key) for key in found.get("order", ())]

    def of(self, element: Term) -> Term:
        if not self.loops:
            return mistake(self.span)
        type_ = list_of(self.scope, element.type, self.span)
        return query(type_, self.span, self.loops, element, self.where)

    def paired(self, first: Term, second: Term) -> Term:
        """A list of pairs, typed as a list of the second."""
        return self.of(Term("tuple", second.type, self.span, first, second))


def _query(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    found = Query(scope, syntax, hint)
    if found.keys:
        message = "`by` needs sort, group, min or max around it"
        return scope.report(MISPLACED, found.keys[0].span, message)
    return found.of(found.element)


def loop_heading(scope: Scope, node: Node) -> tuple[Local, Term]:
    """The name and the list of `for: x in list where condition by keys`."""
    scope, syntax = scope.parse(node, "expression")
    found = Query(scope, syntax) if syntax else None
    if found and found.loops and not found.names_items:
        scope.report(SYNTAX, node.span, "expected `name in list` here")
    if not found or not found.loops:
        name = node.word().partition(" ")[0]
        return Local(name, MISTAKE, node.span), mistake(node.span)
    local, source = found.loops[0]

    if found.keys:
        source = builtin_calls.sorted_by(found)
    elif found.where:
        source = found.of(found.element)
    return Local(local.name, local.type, local.span), source


_CHECKS: dict[str, Callable[[Scope, Syntax, Type | None], Term]] = {
    **dict.fromkeys(QUERY_KINDS, _query),
    **dict.fromkeys(("either", "both", "negated"), _logic),
    **dict.fromkeys(("within", "not_within"), _within),
    "if_else": _if_else,
    "compare": _compare,
    "between": _between,
    "arithmetic": _arithmetic,
    "minus": _minus,
    "index": _index,
    "bracketed": lambda scope, syntax, hint: check(scope, syntax.parts[0], hint),
    "member": lambda scope, syntax, hint: members.check_member(scope, syntax),
    "call": lambda scope, syntax, hint: calls.check_call(scope, syntax, hint),
}
