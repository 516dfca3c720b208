"""Works out what can be told about a term before play."""

from itertools import islice

from tablerules.diagnostics.limits import INTEGER, LIST_ITEMS, ZONES
from tablerules.model.ir import terms as ir
from tablerules.model.ir.operations import Reads
from tablerules.model.ir.parts import terms_from
from tablerules.model.ir.terms import Term
from tablerules.model.types import (
    BOOLEAN,
    NUMBER,
    PLAYER,
    TEXT,
    CardType,
    Enum,
    FaceOf,
    KeyedZones,
    ListOf,
    MapOf,
    Occupancy,
    ZoneKind,
    ZoneOf,
    certain,
)

_OF_CARDS = (Reads.FIELDS, Reads.PLACES, Reads.ORDER)
_LOOKS = (
    *(ir.Constant, ir.LocalValue, ir.VariableValue, ir.NamedZone, ir.Contents, ir.Field),
    *(ir.Whereabouts, ir.Column, ir.Part, ir.Not, ir.Count, ir.Exists, ir.First, ir.Last),
)


def most_items(term: Term) -> int:
    """Returns a length that the list never exceeds."""
    match term:
        case ir.Constant(value=tuple() | None as items):
            return len(items or ())
        case ir.LocalValue() if term.local.longest is not None:
            return term.local.longest
        case ir.Listing():
            return len(term.items)
        case ir.Contents(type=ListOf(CardType(tokens=tokens))):
            kind = zone_kind(term.zone)
            return (kind and kind.capacity) or len(tokens)
        case ir.AllCards():
            return len(term.card_type.tokens)
        case ir.Faces(type=ListOf(FaceOf(card))):
            return len(card.faces)
        case ir.EachZone() if isinstance(term.zones.type, KeyedZones):
            return len(term.zones.type.keys)
        case ir.Without(items=inner) | ir.Paid(items=inner) | ir.Once(value=inner):
            return most_items(inner)
        case ir.Let() | ir.Inlined() | ir.Keeping():
            return most_items(term.body)
        case ir.Query():
            return most_items(term.source) * (most_items(term.element) if term.flat else 1)
        case ir.Subsets():
            return INTEGER
        case ir.Apply(type=ListOf()) if term.operation.size:
            return term.operation.size([*map(most_items, term.args)])
        case ir.Column(type=ListOf()):
            return max((len(cell or ()) for cell in term.cells), default=0)
    return LIST_ITEMS


def magnitude(term: Term) -> int:
    """Returns a distance from 0 that the number never exceeds."""
    match term:
        case ir.Constant():
            return abs(term.value or 0)
        case ir.Present():
            return magnitude(term.value)
        case ir.Apply() if term.operation.size:
            return term.operation.size([*map(most_items, term.args)])
        case ir.Arithmetic(sign="+" | "-"):
            return magnitude(term.left) + magnitude(term.right)
    is_counted = isinstance(term, ir.Count) or certain(term.type) is not NUMBER
    return LIST_ITEMS * ZONES if is_counted else INTEGER


def is_plain(term: Term) -> bool:
    """Says whether it is a mere look, which cannot fail and does no harm where it is not needed."""
    if isinstance(term, ir.Compare) or (isinstance(term, ir.Apply) and not term.operation.can_fail):
        if any(isinstance(certain(part.type), ListOf | MapOf) for part in term.parts):
            return False
    elif not isinstance(term, _LOOKS):
        return False
    return all(map(is_plain, term.parts))


def reads_only_cards(term: Term) -> bool:
    return all(part in _OF_CARDS or isinstance(part, ZoneKind) for part in term.reads)


def is_worth_caching(function: ir.Function) -> bool:
    """Says whether it is slow, reads only cards, and has arguments with few values.

    Its results can then be kept until a card is handled, and few of them pile up.
    """
    if function.body is None or not function.body.reads:
        return False
    types = [certain(local.type) for local in function.parameters]
    queries = (
        one for one in terms_from([function.body]) if isinstance(one, ir.Query) and not one.flat
    )
    return (
        reads_only_cards(function.body)
        and all(one is PLAYER or isinstance(one, Enum | CardType | ZoneOf) for one in types)
        and len([*islice(queries, 2)]) == 2
    )


def ignores_order(term: Term, items: ir.Local) -> bool:
    """Says whether the term gives the same however the list of that name is ordered."""

    def mixes(listed: Term) -> bool:
        """Says whether another order of the items gives at most another order of this list."""
        match listed:
            case ir.Query():
                return mixes(listed.source) and all(map(ignores, listed.parts[1:]))
            case ir.LocalValue():
                return True
        return ignores(listed)

    def ignores(part: Term) -> bool:
        match part:
            case _ if items not in part.uses:
                return True
            case ir.Count() | ir.Exists() | ir.Sum():
                return mixes(part.items)
            case ir.FunctionCall(function=ir.Function(recursive=False) as called) if called.body:
                return all(
                    ignores_order(called.body, parameter)
                    if ir.is_local(arg, items)
                    else ignores(arg)
                    for parameter, arg in zip(called.parameters, part.args, strict=True)
                )
        return not isinstance(part, ir.LocalValue) and all(map(ignores, part.parts))

    return ignores(term)


def can_repeat(items: Term) -> bool:
    """Says whether a list holds plain values. A card or a player is one thing, however listed."""
    item = certain(items.type.item) if isinstance(items.type, ListOf) else None
    return item in (NUMBER, BOOLEAN, TEXT) or isinstance(item, Enum)


def taken_from(cards: Term) -> Term:
    """Returns the list from whose end the cards come, or else the cards."""
    if isinstance(cards, ir.Listing) and len(cards.items) == 1:
        [cards] = cards.items
    while isinstance(cards, ir.Present | ir.First | ir.Last) or (
        isinstance(cards, ir.Apply) and cards.operation.takes_an_end
    ):
        cards = cards.parts[0]
    return cards


def source_zone(term: Term) -> Term | None:
    """Returns the one zone in which all cards of a list lie, where that is plain to see."""
    match term:
        case ir.Contents(type=ListOf(CardType(occupancy=Occupancy(has_large_pieces=True)))):
            # The cards on one place may have their homes in several.
            kind = zone_kind(term.zone)
            return term.zone if kind and not kind.is_spanned else None
        case ir.Contents():
            return term.zone
        case ir.Query(flat=False) if ir.is_local(term.element, term.local):
            return source_zone(term.source)
        case ir.Without():
            return source_zone(term.items)
    return None


def zone_kind(zone: Term | None) -> ZoneKind | None:
    """Returns the entry of `zones` that a zone belongs to, where that is plain to see."""
    while isinstance(zone, ir.KeyedZone | ir.Present):
        zone = zone.parts[0]
    return zone.kind if isinstance(zone, ir.NamedZone) else None
