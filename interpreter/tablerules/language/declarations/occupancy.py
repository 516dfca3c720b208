"""Declares what keeps track of the cards on boards with secret places or with large pieces.

A zone shows how many cards it holds, and a card lies in only one. So on such boards two variables
say what lies where, and the cards of a secret board lie in one hidden store for each owner.
"""

from collections.abc import Collection
from dataclasses import replace

from tablerules.diagnostics.catalogue import TOO_BIG
from tablerules.diagnostics.limits import VARIABLES
from tablerules.diagnostics.span import Span
from tablerules.model.rules import Rules, Zone
from tablerules.model.types import (
    CardType,
    ListOf,
    Occupancy,
    SeenBy,
    Type,
    Variable,
    ZoneKind,
    ZoneOf,
)


def declare_occupancy(rules: Rules, secret: Collection[ZoneKind], span: Span) -> None:
    for card_type in rules.card_types.values():
        homes: dict[int, int] = {}
        for kind in [*rules.zone_kinds.values()]:
            if kind.holds is card_type and (kind.is_spanned or kind in secret):
                store = _declare_store(rules, kind) if kind in secret else None
                for owner in kind.owners:
                    for place in kind.zones_of(owner):
                        homes[place] = store.zones_of(owner).start if store else place
        if homes:
            card_type.occupancy = _occupancy(rules, card_type, homes, span)


def _declare_store(rules: Rules, board: ZoneKind) -> ZoneKind:
    store = board.store = replace(board, name=f"{board.name} (hidden)", first=len(rules.zones))
    store.key, store.keys, store.board, store.columns = None, range(1), None, None
    store.ordered, store.capacity, store.is_spanned, store.store_of = False, None, False, board
    rules.zone_kinds[store.name] = store
    rules.zones += [
        Zone(store, owner, 0, None, store.first, checked=store.only is not None, plain=False)
        for owner in store.owners
    ]
    return store


def _occupancy(rules: Rules, card_type: CardType, homes: dict[int, int], span: Span) -> Occupancy:
    def declare(name: str, item: Type, per: Type, owners: range) -> Variable:
        first = sum(len(one.owners) for one in rules.variables.values())
        if first + len(owners) > VARIABLES:
            raise TOO_BIG.error(span, f"a game can have at most {VARIABLES:,} variables")
        variable = Variable(name, ListOf(item), (), span, per, owners, first, is_occupancy=True)
        rules.variables[name] = variable
        return variable

    place, zones = ZoneOf(card_type), range(min(homes), max(homes) + 1)
    cards = declare(f"({card_type} on a place)", card_type, place, zones)
    cards.quiet = True
    if any(home != zone for zone, home in homes.items()):
        cards.seen_by = SeenBy.OWNER
    places = declare(f"(places of a {card_type})", place, card_type, card_type.tokens)
    card_type.variables.append(places)
    return Occupancy(cards, places, homes, any(rules.zones[z].kind.is_spanned for z in homes))
