"""Says which type may stand for which, and builds the small terms that convert a value."""

from tablerules.diagnostics.catalogue import TOO_BIG, WRONG_TYPE
from tablerules.diagnostics.hints import Hint, Wrap
from tablerules.diagnostics.limits import TYPE_DEPTH
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import plural, with_article
from tablerules.language.board_searches import in_use
from tablerules.language.builtins import BY_NAME
from tablerules.language.context import Context, Scope
from tablerules.language.expressions.sorts import as_one_of, converted
from tablerules.model.faults import NO_ITEM, NO_VALUE
from tablerules.model.ir import terms as ir
from tablerules.model.ir.parts import terms_from
from tablerules.model.ir.terms import Local, Term, mistake, read_local
from tablerules.model.sorts import card_sorts, either, sorts_of
from tablerules.model.types import (
    ANYTHING,
    BOOLEAN,
    MISTAKE,
    NONE,
    NUMBER,
    PLAYER,
    TEAM,
    CardType,
    Either,
    Enum,
    KeyedZones,
    ListOf,
    MapOf,
    Maybe,
    Type,
    ZoneOf,
    certain,
    maybe,
)


def a(type_: Type) -> str:
    """Names a type with its article: `a number`, `an animal`."""
    if type_ is BOOLEAN:
        return "a condition (true or false)"
    return str(type_) if type_ is NONE else with_article(str(type_))


def common(one: Type, other: Type) -> Type | None:
    """The type that both fit without conversion."""
    if one == other or other is ANYTHING:
        return one
    if one is ANYTHING:
        return other
    if MISTAKE in (one, other):
        return MISTAKE
    if NONE in (one, other):
        return maybe(one if other is NONE else other)
    if isinstance(one, Maybe) or isinstance(other, Maybe):
        inner = common(certain(one), certain(other))
        return inner and maybe(inner)
    if isinstance(one, ListOf) and isinstance(other, ListOf):
        item = common(one.item, other.item)
        return MISTAKE if item is MISTAKE else item and ListOf(item)
    if isinstance(one, MapOf) and isinstance(other, MapOf) and one.key == other.key:
        value = common(one.value, other.value)
        return value and MapOf(one.key, value)
    if all(isinstance(type_, Either | CardType) for type_ in (one, other)):
        return either(one, other) if {*sorts_of(one)} & {*sorts_of(other)} else None
    return None


def is_ordered(type_: Type) -> bool:
    return type_ in (NUMBER, BOOLEAN, PLAYER, TEAM, MISTAKE) or isinstance(type_, Enum)


def has_mistake(term: Term) -> bool:
    return any(part.type is MISTAKE for part in terms_from([term]))


def list_of_one(term: Term) -> Term:
    return ir.Listing(ListOf(term.type), term.span, (term,))


def mapped(span: Span, element: Term, local: Local, items: Term) -> Term:
    """Builds `element for local in items`."""
    return ir.Query(ListOf(element.type), span, local, items, None, element)


def distinct(items: Term) -> Term:
    return BY_NAME["distinct"][0].applied(items.type, items.span, items)


def all_players(context: Context, span: Span) -> Term:
    return ir.Constant(ListOf(PLAYER), span, tuple(range(context.rules.players)))


def present(term: Term) -> Term:
    """Requires a value that may be none to be there. The game stops if it is not."""
    if isinstance(term.type, Maybe):
        from_list = isinstance(term, ir.First | ir.Last | ir.Best)
        return ir.Present(term.type.inner, term.span, term, NO_ITEM if from_list else NO_VALUE)
    return term


def all_present(term: Term) -> Term:
    """Requires each item of a list to be there."""
    if not isinstance(term.type, ListOf) or not isinstance(term.type.item, Maybe):
        return term
    if isinstance(term, ir.Listing):
        return ir.Listing(ListOf(term.type.item.inner), term.span, tuple(map(present, term.items)))
    local = Local("item", term.type.item, term.span)
    return mapped(term.span, present(read_local(local, term.span)), local, term)


def listed(term: Term) -> Term:
    """Turns a zone into its cards and keyed zones into a list, and leaves the rest as it is."""
    match certain(term.type):
        case ZoneOf(card):
            return ir.Contents(ListOf(card), term.span, present(term))
        case KeyedZones(card, grows=True):
            return in_use(ListOf(ZoneOf(card)), term.span, present(term))
        case KeyedZones(card):
            return ir.EachZone(ListOf(ZoneOf(card)), term.span, present(term))
        case ListOf():
            return present(term)
    return term


def as_list(scope: Scope, term: Term) -> tuple[Term, Type]:
    """The term as a list, and the type of its items."""
    term = listed(term)
    if isinstance(term.type, ListOf):
        return term, term.type.item
    return wrong_type(scope, term, "a list or a zone"), MISTAKE


def as_cards(
    scope: Scope,
    term: Term,
    wanted: str = "a card, a list of cards or a zone",
    hint: str | None = None,
) -> tuple[Term, Type]:
    """Turns a card or several into a list, and gives their type."""
    term = as_one_of(all_present(listed(present(term))), CardType)
    if isinstance(term.type, CardType):
        return list_of_one(term), term.type
    if isinstance(term.type, ListOf) and isinstance(term.type.item, CardType):
        return term, term.type.item
    return wrong_type(scope, term, wanted, hint), MISTAKE


def fit(scope: Scope, term: Term, wanted: Type) -> Term:
    if not isinstance(wanted, Maybe):
        term = present(term)
    if isinstance(certain(wanted), ListOf) and not isinstance(certain(term.type), ListOf):
        term = listed(term)
    if isinstance(wanted, ListOf) and not isinstance(wanted.item, Maybe):
        term = all_present(term)
    if common(term.type, wanted) in (wanted, MISTAKE):
        return term
    if common((mixed := converted(term, wanted)).type, wanted) == wanted:
        return mixed
    hint: str | None = None
    if wanted is BOOLEAN and isinstance(listed(term).type, ListOf):
        hint = Hint(
            "to ask whether it has any items, write not empty(...)", Wrap("not empty(", ")")
        )
    elif wanted is NUMBER and isinstance(term, ir.Range):
        hint = "give one number; where the fewest and the most are wanted, part them with a comma"
    elif wanted is NUMBER and isinstance(listed(term).type, ListOf):
        hint = Hint("for the number of its items, write count(...)", Wrap("count(", ")"))
    elif isinstance(wanted, ListOf) and common(term.type, wanted.item):
        hint = Hint("for a list of one item, write list(...)", Wrap("list(", ")"))
    elif isinstance(wanted, MapOf) and common(term.type, wanted.value):
        keys = plural(str(wanted.key)) if wanted.key in (PLAYER, TEAM) else wanted.key
        hint = f"for the same with every {wanted.key}, write map(... for x in {keys})"
    return wrong_type(scope, term, a(wanted), hint)


def wrong_type(scope: Scope, term: Term, wanted: str, hint: str | None = None) -> Term:
    if term.type is MISTAKE:
        return mistake(term.span)
    message = f"expected {wanted}, but this is {a(term.type)}"
    if hint is None and len(kinds := card_sorts(term.type)) > 1:
        hint = f"say which kind it is, with a test such as `if: ... is {a(kinds[0])}`"
    return scope.report(WRONG_TYPE, term.span, message, hint)


def list_of(scope: Scope, item: Type, span: Span) -> Type:
    if item is MISTAKE:
        return MISTAKE
    if _depth(item) >= TYPE_DEPTH:
        return scope.report(TOO_BIG, span, f"lists are nested more than {TYPE_DEPTH} deep").type
    return ListOf(item)


def _depth(type_: Type) -> int:
    match certain(type_):
        case ListOf(item):
            return 1 + _depth(item)
        case MapOf(key, value):
            return 1 + max(_depth(key), _depth(value))
    return 0
