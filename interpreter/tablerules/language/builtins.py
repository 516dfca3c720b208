"""The built-in functions: for each one its signature, its behaviour and its line in the docs."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from operator import itemgetter
from typing import Any

from tablerules.diagnostics.catalogue.play_problems import EMPTY, OUT_OF_RANGE
from tablerules.diagnostics.wording import counted
from tablerules.engine import turns
from tablerules.engine.knowledge.sight import holder
from tablerules.engine.table import Table
from tablerules.language.terms import CARD_ORDER, TABLE
from tablerules.model.faults import Fault
from tablerules.model.rules import OUT_OF_PLAY, Rules, ZoneKind
from tablerules.model.types import (
    BOOLEAN,
    NUMBER,
    PLAYER,
    REACTION,
    CardType,
    ListOf,
    Maybe,
    Type,
    ZoneOf,
    maybe,
)


class Takes(Enum):
    """Parameters that accept more than one type. The behaviour's `T` is the type noted here."""

    LIST = auto()  # T: its items
    RANKED = auto()  # a list with optional `by`, as (key, item) pairs. T: its items
    GROUPED = auto()  # the same, with keys that need no order
    PAIRS = auto()  # a query, as (x, element) pairs. T: the map
    VALUES = auto()  # any number of values of one type, as one tuple. T: that type
    ORDERED = auto()  # the same, for two or more that can be compared
    ITEM = auto()  # an item of the list that follows
    CARD = auto()  # T: its type
    ZONE = auto()  # T: the type of its cards
    RANK = auto()  # an enum value, a player or a team


Items = tuple[Any, ...]


@dataclass(frozen=True)
class Builtin:
    usage: str
    parameters: tuple[Takes | Type, ...]
    result: Type | Callable[[Type, Rules], Type | None]  # None: not for this T
    run: Callable[..., Any]  # of the table and the arguments
    doc: str
    reads: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.usage.partition("(")[0]


def _item(item: Type, _: Rules) -> Type:
    return item


def _maybe_item(item: Type, _: Rules) -> Type:
    return maybe(item)


def _list(item: Type, _: Rules) -> Type:
    return ListOf(item)


def _only(types: set[Type | None]) -> Type | None:
    types.discard(None)
    return types.pop() if len(types) == 1 else None


def _holding(card: Type, rules: Rules) -> list[ZoneKind]:
    return [kind for kind in rules.zone_kinds.values() if kind.holds is card]


def _host_type(card: Type, rules: Rules) -> Type | None:
    host = _only({kind.per for kind in _holding(card, rules) if isinstance(kind.per, CardType)})
    return host and Maybe(host)


def _key_type(card: Type, rules: Rules) -> Type | None:
    key = _only({kind.key for kind in _holding(card, rules)})
    return key and Maybe(key)


def _zone_type(card: Type, _: Rules) -> Type | None:
    return Maybe(ZoneOf(card)) if isinstance(card, CardType) else None


def _enough(items: Items, count: int) -> None:
    if not 0 <= count <= len(items):
        there = "there is" if len(items) == 1 else "there are"
        raise Fault(EMPTY, f"this needs {counted(count, 'item')}, but {there} {len(items)}")


def _first(_: Table, items: Items, count: int) -> Items:
    _enough(items, count)
    return items[:count]


def _top(_: Table, items: Items, count: int) -> Items:
    _enough(items, count)
    return items[len(items) - count :]


def _hashable(value: Any) -> Any:
    if isinstance(value, dict):
        return frozenset((key, _hashable(item)) for key, item in value.items())
    return tuple(map(_hashable, value)) if isinstance(value, tuple) else value


def _group(_: Table, pairs: Items) -> Items:
    groups: dict[Any, list[Any]] = {}
    for key, item in pairs:
        groups.setdefault(_hashable(key), []).append(item)
    return tuple(map(tuple, groups.values()))


def _distinct(_: Table, items: Items) -> Items:
    try:
        return tuple(dict.fromkeys(items))
    except TypeError:
        return tuple({_hashable(item): item for item in items}.values())


def _lookup(_: Table, number: int, values: Items) -> Any:
    if number < 0 or not values:
        raise Fault(OUT_OF_RANGE, f"lookup has no value for {number}")
    return values[min(number, len(values) - 1)]


def _seat(table: Table, number: int) -> int:
    if not 1 <= number <= table.rules.players:
        raise Fault(OUT_OF_RANGE, f"there is no seat {number}")
    return number - 1


def _clockwise(table: Table, first: int) -> Items:
    return (*range(first, table.rules.players), *range(first))


def _zone_owner(table: Table, index: int) -> int | None:
    zone = table.rules.zones[index]
    per, owner = holder(table, zone.kind.per, zone.owner)
    return owner if per is PLAYER else None


def _host(table: Table, card: int) -> int | None:
    zone = table.rules.zones[table.where[card]]
    return zone.owner if isinstance(zone.kind.per, CardType) else None


def _key(table: Table, index: int) -> int | None:
    zone = table.rules.zones[index]
    return zone.key if zone.kind.key else None


def _grid_place(table: Table, index: int) -> tuple[int, int]:
    zone = table.rules.zones[index]
    if not zone.kind.columns or not zone.kind.key:
        raise Fault(OUT_OF_RANGE, f'"{zone.kind.name}" needs `one_per` and `columns` to be a grid')
    return divmod(zone.key - zone.kind.keys.start, zone.kind.columns)


def _fastest(_: Table, reactions: Items) -> Items:
    quickest = min((reaction[2] for reaction in reactions), default=0)
    return tuple(one for one in reactions if one[2] - quickest <= one[4])


_KEY = itemgetter(0)
_NOTHING = (None, None)

# fmt: off
BUILTINS = [
    Builtin("count(list)", (Takes.LIST,), NUMBER, lambda _, items: len(items),
            "How many items it has"),
    Builtin("empty(list)", (Takes.LIST,), BOOLEAN, lambda _, items: not items,
            "Whether it has no items"),
    Builtin("any(conditions)", (ListOf(BOOLEAN),), BOOLEAN, lambda _, items: any(items),
            "Whether one of them holds"),
    Builtin("any(list)", (Takes.LIST,), BOOLEAN, lambda _, items: bool(items),
            "Whether it has an item: `any(c in me.hand where c.cost > 0)`"),
    Builtin("all(conditions)", (ListOf(BOOLEAN),), BOOLEAN, lambda _, items: all(items),
            "Whether each holds: `all(c.cost > 0 for c in me.hand)`"),
    Builtin("sum(numbers)", (ListOf(NUMBER),), NUMBER, lambda _, items: sum(items),
            "Their total"),
    Builtin("min(list by key)", (Takes.RANKED,), _maybe_item,
            lambda _, pairs: min(pairs, key=_KEY, default=_NOTHING)[1],
            "The first item with the lowest key, or none. Without `by`, an item is its own key"),
    Builtin("min(a, b, ...)", (Takes.ORDERED,), _item, lambda _, values: min(values),
            "The lowest of them"),
    Builtin("max(list by key)", (Takes.RANKED,), _maybe_item,
            lambda _, pairs: max(pairs, key=_KEY, default=_NOTHING)[1],
            "The first item with the highest key, or none"),
    Builtin("max(a, b, ...)", (Takes.ORDERED,), _item, lambda _, values: max(values),
            "The highest of them"),
    Builtin("sort(list by key)", (Takes.RANKED,), _list,
            lambda _, pairs: tuple([item for _, item in sorted(pairs, key=_KEY)]),
            "Its items, lowest key first. Equal ones keep their order", (CARD_ORDER,)),
    Builtin("group(list by key)", (Takes.GROUPED,), lambda item, _: ListOf(ListOf(item)), _group,
            "A list for each key, of the items that have it", (CARD_ORDER,)),
    Builtin("distinct(list)", (Takes.LIST,), _list, _distinct,
            "Its items without repeats. Two copies of a card are two items"),
    Builtin("reversed(list)", (Takes.LIST,), _list, lambda _, items: items[::-1],
            "Its items, last first"),
    Builtin("first(list)", (Takes.LIST,), _maybe_item, lambda _, items: items[0] if items else None,
            "Its first item, which in a zone is the bottom card, or none"),
    Builtin("first(list, n)", (Takes.LIST, NUMBER), _list, _first,
            "Its first n items. It is an error if there are fewer"),
    Builtin("top(list)", (Takes.LIST,), _maybe_item, lambda _, items: items[-1] if items else None,
            "Its last item, which in a zone is the top card, or none"),
    Builtin("top(list, n)", (Takes.LIST, NUMBER), _list, _top,
            "Its last n items, in their order. It is an error if there are fewer"),
    Builtin("position(item, list)", (Takes.ITEM, Takes.LIST), Maybe(NUMBER),
            lambda _, item, items: items.index(item) + 1 if item in items else None,
            "Where the item first stands, counting from 1, or none"),
    Builtin("list(a, b, ...)", (Takes.VALUES,), _list, lambda _, values: values,
            "A list of these values"),
    Builtin("map(value for x in list)", (Takes.PAIRS,), _item, lambda _, pairs: dict(pairs),
            "A map from each x to its value"),
    Builtin("lookup(n, a, b, ...)", (NUMBER, Takes.VALUES), _item, _lookup,
            "a for 0, b for 1, and so on. The last one stands for all higher numbers"),
    Builtin("abs(n)", (NUMBER,), NUMBER, lambda _, number: abs(number),
            "The number without its sign"),
    Builtin("number(value)", (Takes.RANK,), NUMBER, lambda _, value: value + 1,
            "The place of an enum value, a player or a team in its list, counting from 1"),
    Builtin("seat(n)", (NUMBER,), PLAYER, _seat,
            "The player in that seat, counting from 1"),
    Builtin("left(player)", (PLAYER,), PLAYER, lambda t, seat: (seat + 1) % t.rules.players,
            "The neighbour who is next clockwise"),
    Builtin("left(player, n)", (PLAYER, NUMBER), PLAYER,
            lambda table, seat, steps: (seat + steps) % table.rules.players,
            "The player n seats on. `left(me, -1)` is the right-hand neighbour"),
    Builtin("next(player)", (PLAYER,), PLAYER, turns.after,
            "The next player who is not out, in the direction of play", (TABLE,)),
    Builtin("clockwise(player)", (PLAYER,), ListOf(PLAYER), _clockwise,
            "All players, starting with this one"),
    Builtin("zone(card)", (Takes.CARD,), _zone_type,
            lambda table, card: None if table.where[card] == OUT_OF_PLAY else table.where[card],
            "Where it lies, or none if it is out of play", (TABLE,)),
    Builtin("owner(zone)", (Takes.ZONE,), Maybe(PLAYER), _zone_owner,
            "The player who has the zone, or the card that it is on; or none", (TABLE,)),
    Builtin("host(card)", (Takes.CARD,), _host_type, _host,
            "The card in whose zone it lies, or none", (TABLE,)),
    Builtin("key(zone)", (Takes.ZONE,), _key_type, _key,
            "Its key, for a zone with `one_per`, or none", (TABLE,)),
    Builtin("row(zone)", (Takes.ZONE,), NUMBER, lambda t, zone: _grid_place(t, zone)[0] + 1,
            "Its row in a grid of keyed zones, counting from 1", (TABLE,)),
    Builtin("column(zone)", (Takes.ZONE,), NUMBER, lambda t, zone: _grid_place(t, zone)[1] + 1,
            "Its column in that grid", (TABLE,)),
    Builtin("fastest(reactions)", (ListOf(REACTION),), ListOf(REACTION), _fastest,
            "Those within the race's `tie` of the quickest"),
]
# fmt: on

BY_NAME: dict[str, list[Builtin]] = {}
for _builtin in BUILTINS:
    BY_NAME.setdefault(_builtin.name, []).append(_builtin)
