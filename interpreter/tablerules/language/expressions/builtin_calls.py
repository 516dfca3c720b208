"""Matches the arguments of a call with a built-in function's parameters."""

from tablerules.diagnostics.catalogue import MISPLACED, WRONG_ARGUMENTS, WRONG_TYPE
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import joined
from tablerules.language.ahead.possible_moves import check_can
from tablerules.language.ahead.repetitions import check_repeated
from tablerules.language.builtins import BY_NAME, Accepts, Builtin
from tablerules.language.context import Scope
from tablerules.language.expressions import calls, operands
from tablerules.language.expressions.board_calls import ON_BOARDS, check_on_board
from tablerules.language.expressions.conversions import (
    a,
    as_list,
    fit,
    is_ordered,
    list_of,
    listed,
    mapped,
    present,
    wrong_type,
)
from tablerules.language.expressions.live_fields import as_printed
from tablerules.language.expressions.queries import QUERY_KINDS, Clauses, as_key, bundle
from tablerules.language.expressions.sorts import as_one_of
from tablerules.language.expressions.tile_calls import ON_TILES, check_on_tiles
from tablerules.language.syntax.parser import Syntax
from tablerules.model.ir import terms as ir
from tablerules.model.ir.terms import Local, Term, mistake, read_local
from tablerules.model.types import (
    ANYTHING,
    BOOLEAN,
    MISTAKE,
    NUMBER,
    PLAYER,
    CardType,
    Enum,
    ListOf,
    MapOf,
    Simple,
    Type,
    ZoneOf,
    item_of,
)

Matched = tuple[Term, Type]  # an argument, and what it says `T` is
_SORTS: dict[Accepts, tuple[type, ...]] = {Accepts.CARD: (CardType,), Accepts.ZONE: (ZoneOf,)}


def check_builtin(
    scope: Scope, name: str, parts: tuple[Syntax, ...], span: Span, hint: Type | None
) -> Term:
    forms = [form for form in BY_NAME[name] if _takes(form, len(parts))]
    if not forms:
        usage = joined((form.usage for form in BY_NAME[name]), "or")
        calls.check_loosely(scope, parts)
        return scope.report(WRONG_ARGUMENTS, span, f"write it as {usage}")
    builtin = forms[0]
    if builtin.parameters[0] is Accepts.ACTION:
        return _result(scope, builtin, [check_can(scope, parts[0], span)], ANYTHING, span)
    if builtin.parameters[0] is Accepts.PARTS:
        return _result(scope, builtin, [check_repeated(scope, parts, span)], ANYTHING, span)
    if builtin.parameters[0] in ON_BOARDS:
        return check_on_board(scope, builtin, parts, span)
    if builtin.parameters[0] in ON_TILES:
        return check_on_tiles(scope, builtin, parts, span)
    if len(forms) > 1:  # they differ in their one parameter: a list of something, or any list
        items, item = as_list(scope, scope.check(parts[0]))
        builtin = forms[0] if items.type == builtin.parameters[0] else forms[1]
        return _result(scope, builtin, [items], item, span)
    if builtin.parameters[0] is Accepts.ITEM:
        one, items = operands.item_and_list(scope, *parts)
        return _result(scope, builtin, [one, items], item_of(items.type), span)
    args: list[Term] = []
    noted: Type = ANYTHING
    for place, parameter in enumerate(builtin.parameters):
        if parameter in (Accepts.VALUES, Accepts.ITEMS, Accepts.ORDERED):
            wanted = hint.item if isinstance(hint, ListOf) and parameter is Accepts.ITEMS else hint
            arg, noted = _values(scope, parts[place:], span, wanted, parameter is Accepts.ORDERED)
        elif parameter is Accepts.SCORED:
            arg = _score_of(scope, _exactly(scope, PLAYER, parts[place]), span)
        elif isinstance(parameter, Accepts):
            arg, noted = _match(scope, parameter, parts[place])
        else:
            arg = _exactly(scope, parameter, parts[place])
        args.append(arg)
    counts_query = builtin.parameters[0] is Accepts.COUNTED and isinstance(args[0], ir.Query)
    if counts_query and noted is BOOLEAN:
        message = "this would count the false ones too"
        return scope.report(WRONG_TYPE, span, message, "write count(x in list where condition)")
    return _result(scope, builtin, args, noted, span)


def _takes(builtin: Builtin, count: int) -> bool:
    last, size = builtin.parameters[-1], len(builtin.parameters)
    if last in (Accepts.VALUES, Accepts.ITEMS, Accepts.PARTS):
        return count >= size - (last is Accepts.ITEMS)
    return count >= 2 if last is Accepts.ORDERED else count == size


def _result(scope: Scope, builtin: Builtin, args: list[Term], noted: Type, span: Span) -> Term:
    result = builtin.result
    if noted is MISTAKE or any(arg.type is MISTAKE for arg in args):
        return mistake(span)
    type_ = result(noted, scope.context.rules) if callable(result) else result
    if type_ is None:
        message = f"the zones that hold {a(noted)} give {builtin.name}(...) no single meaning"
        return scope.report(WRONG_TYPE, span, message)
    if isinstance(type_, ListOf):
        type_ = list_of(scope, type_.item, span)
    return builtin.applied(type_, span, *args)


def _exactly(scope: Scope, wanted: Type, part: Syntax) -> Term:
    term = scope.check(part, wanted)
    if not isinstance(wanted, ListOf):
        return fit(scope, term, wanted)
    term = listed(term)
    if wanted.item is BOOLEAN and part.kind == "filter" and term.type != wanted:
        return wrong_type(scope, term, "conditions", "write it as all(condition for x in list)")
    return fit(scope, term, wanted)


def _score_of(scope: Scope, player: Term, span: Span) -> Term:
    context = scope.context
    context.score_calls += 1
    if context.score is None:
        hint = "the score is known only in play, and needs lines under `scoring`"
        return scope.report(MISPLACED, span, "there is no score to read here", hint)
    if player.type is MISTAKE:
        return player
    return ir.FunctionCall(NUMBER, span, context.score, (player,))


def _values(
    scope: Scope, parts: tuple[Syntax, ...], span: Span, hint: Type | None, ordered: bool
) -> Matched:
    if not parts:
        return ir.Listing(ListOf(ANYTHING), span, ()), ANYTHING
    terms = operands.check_alike(scope, parts, hint)
    terms, type_ = operands.unified(scope, [*map(present, terms)] if ordered else terms)
    if ordered and not is_ordered(type_):
        type_ = wrong_type(scope, terms[0], "a number or an enum value").type
    return ir.Listing(ListOf(type_), span, tuple(terms)), type_


def _match(scope: Scope, parameter: Accepts, part: Syntax) -> Matched:
    if parameter in (Accepts.RANKED, Accepts.GROUPED):
        return _with_keys(scope, part, ordered=parameter is Accepts.RANKED)
    if parameter is Accepts.PAIRS:
        return _pairs(scope, part)
    term = scope.check(part)
    if parameter is Accepts.FIELD:
        term = as_printed(scope.context, term)
        return term, term.type
    if parameter in (Accepts.LIST, Accepts.COUNTED):
        return as_list(scope, term)
    term = as_one_of(present(term), *_SORTS.get(parameter, (Enum, Simple)))
    if parameter is Accepts.CARD and isinstance(term.type, CardType):
        return term, term.type
    if parameter is Accepts.ZONE and isinstance(term.type, ZoneOf):
        return term, term.type.card
    if parameter is Accepts.RANK and is_ordered(term.type) and term.type not in (NUMBER, BOOLEAN):
        return term, term.type
    nouns = {Accepts.CARD: "a card", Accepts.ZONE: "a zone"}
    is_card = parameter is Accepts.ZONE and isinstance(term.type, CardType)
    hint = "for a card's, write zone(...)" if is_card else None
    return wrong_type(scope, term, nouns.get(parameter, "an enum value or a player"), hint), MISTAKE


def _pairs(scope: Scope, part: Syntax) -> Matched:
    found = Clauses(scope, part)
    if not found.loops:
        return found.element, MISTAKE
    local = found.loops[-1].local
    if isinstance(local.type, ListOf | MapOf):
        return scope.report(WRONG_TYPE, local.span, "a map's keys must be single values"), MISTAKE
    pairs = found.paired(read_local(local, found.span), found.element)
    return pairs, MapOf(local.type, found.element.type)


def _with_keys(scope: Scope, part: Syntax, ordered: bool) -> Matched:
    if part.kind in QUERY_KINDS:
        found = Clauses(scope, part)
        return found.keyed(ordered), found.element.type
    items, item = as_list(scope, scope.check(part))
    local = Local("item", item, items.span)
    element = read_local(local, items.span)
    pair = bundle(items.span, as_key(scope, element) if ordered else element, element)
    return mapped(items.span, pair, local, items), item
