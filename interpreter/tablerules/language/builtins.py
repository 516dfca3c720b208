"""The built-in functions. Each entry has all that is known of one, even its words in a rulebook.

An entry means either a term of other nodes, or an `Operation`, whose behaviour stands here too.
"""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from operator import itemgetter
from typing import Any, NamedTuple

from tablerules.diagnostics.catalogue import EMPTY, OUT_OF_RANGE
from tablerules.diagnostics.frozen import frozen
from tablerules.diagnostics.limits import INTEGER, LIST_ITEMS, PLAYERS
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import counted
from tablerules.language import board_searches, tile_terms
from tablerules.language.board_searches import BoardCall
from tablerules.model.boards import BoardCell
from tablerules.model.faults import Fault
from tablerules.model.ir import terms as ir
from tablerules.model.ir.operations import Operation, Reads, Surroundings
from tablerules.model.ir.terms import Term
from tablerules.model.rules import Rules
from tablerules.model.types import (
    BOOLEAN,
    NUMBER,
    PLAYER,
    REACTION,
    CardType,
    ListOf,
    Maybe,
    Type,
    ZoneKind,
    ZoneOf,
    maybe,
)


class Accepts(Enum):
    """These parameters accept more than one type. The result's `T` is the type noted here."""

    LIST = auto()  # T: its items
    COUNTED = auto()  # the same, but no query of conditions
    RANKED = auto()  # a list with optional `by`, as (key, item) pairs. T: its items
    GROUPED = auto()  # the same, with keys that need no order
    PAIRS = auto()  # a query, as (x, element) pairs. T: the map
    VALUES = auto()  # one or more values of one type, as one list. T: that type
    ITEMS = auto()  # the same, for any number that will make up the result
    ORDERED = auto()  # the same, for two or more that can be compared
    ITEM = auto()  # an item of the list that follows
    FIELD = auto()  # a card's field, as it is printed. T: its type
    CARD = auto()  # T: its type
    ZONE = auto()  # T: the type of its cards
    RANK = auto()  # an enum value, a player or a team
    ACTION = auto()  # an action with its arguments, as the test of whether it has a move
    PARTS = auto()  # names of zones and variables, as the count of their position
    SCORED = auto()  # a player, as the call that adds up that player's score lines
    # With these first, the meaning gets a `BoardCall` for its site. T: the type of a place.
    PLACE = auto()  # a zone of a board, or its key
    PLACES = auto()  # one or several, as a list
    BOARD = auto()
    GRID = auto()  # a board of squares or hexagons
    TILE = auto()  # a card with edges, or one of its faces
    TILED = auto()  # zones that hold such cards, as a list
    EDGES = auto()  # a value of their edges or several, as a list
    VIA = auto()  # a list of places, or of links
    LENGTH = auto()  # a number that is fixed before play, or for each card or row
    SHAPE = auto()  # the same for a text that pictures a piece
    FLAG = auto()  # a boolean that is fixed before play


class Site(NamedTuple):
    """A site is a call: the type of its result, and its place."""

    type: Type
    span: Span


Items = tuple[Any, ...]


class Aggregate(NamedTuple):
    """A rulebook says a call as `the total cost of the cards in your hand`."""

    adjective: str


class Emptiness(NamedTuple):
    """A rulebook says a call as `the deck is empty`, or `there are cards in the deck`."""

    holds_if_empty: bool


class Quantifier(NamedTuple):
    """A rulebook says a call as `for each of the players, ...`."""

    if_true: str
    if_false: str


@frozen
class Builtin:
    """`doc` is its line in the reference, and `words` is how a rulebook says a call.

    In `words`, `{0}` and `{1}` stand for arguments, `{all}` for all of them, `{others}` for those
    after the first, and `{items}` for the first as a plural: `cards in the deck`. A built-in that
    is true or false has a clause there. Without `words`, a call reads `the NAME of {all}`.
    """

    usage: str
    parameters: tuple[Accepts | Type, ...]
    result: Type | Callable[[Type, Rules], Type | None]  # None: not for this T
    meaning: Operation | Callable[..., Term]  # of the site and the arguments
    doc: str
    words: str | Aggregate | Emptiness | Quantifier = ""

    @property
    def name(self) -> str:
        return self.usage.partition("(")[0]

    def applied(self, type_: Type, span: Span, *args: Term, site: BoardCall | None = None) -> Term:
        if isinstance(self.meaning, Operation):
            return ir.Apply(type_, span, self.usage, self.meaning, args)
        return self.meaning(site or Site(type_, span), *args)


def _item(item: Type, _: Rules) -> Type:
    return item


def _maybe_item(item: Type, _: Rules) -> Type:
    return maybe(item)


def _list(item: Type, _: Rules) -> Type:
    return ListOf(item)


def _lists(item: Type, _: Rules) -> Type:
    return ListOf(ListOf(item))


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


def _places_type(card: Type, _: Rules) -> Type | None:
    return ListOf(ZoneOf(card)) if isinstance(card, CardType) else None


def _that_are(truth: bool, conditions: Term) -> Term:
    """Pick the conditions that are true, or those that are false."""
    span = conditions.span
    if not isinstance(conditions, ir.Query):
        local = ir.Local("condition", BOOLEAN, span)
        conditions = ir.Query(
            conditions.type, span, local, conditions, None, ir.read_local(local, span)
        )
    if conditions.flat:
        return conditions.but(element=_that_are(truth, conditions.element))
    test = conditions.element if truth else ir.Not(BOOLEAN, span, conditions.element)
    if conditions.where:
        test = ir.AllOf(BOOLEAN, span, (conditions.where, test))
    return conditions.but(where=test, element=ir.Constant(BOOLEAN, span, truth))


def _as(kind: Callable[..., Term], **more: bool) -> Callable[..., Term]:
    """Make the meaning of a built-in that is one node."""
    return lambda site, *args: kind(*site, *args, **more)


def _any(site: Site, conditions: Term) -> Term:
    return ir.Exists(*site, _that_are(True, conditions))


def _none_of(site: Site, items: Term) -> Term:
    return ir.Not(*site, ir.Exists(*site, items))


def _at_the_site(site: Site, term: Term) -> Term:
    return term.but(span=site.span)


def _place_of(site: Site, value: Term) -> Term:
    return ir.Arithmetic(*site, "+", value, ir.Constant(*site, 1))


def _subsets(site: Site, items: Term, *sizes: Term) -> Term:
    if len(sizes) == 1:  # The size is worked out only once.
        size = ir.Local("size", NUMBER, site.span)
        both = [ir.read_local(size, site.span)] * 2
        return ir.Let(*site, (size,), sizes, ir.Subsets(*site, items, *both))
    every = (ir.Constant(NUMBER, site.span, size) for size in (0, LIST_ITEMS))
    return ir.Subsets(*site, items, *(sizes or every))


def without_one_each(site: Site, *lists: Term) -> Term:
    """An item stays once more of its like have come by than are unwanted."""
    type_, span = site
    assert isinstance(type_, ListOf)
    named = [ir.Local(name, part.type, span) for name, part in zip("ab", lists, strict=True)]
    items, unwanted = (ir.read_local(local, span) for local in named)
    place = ir.Local("place", NUMBER, span)
    item = ir.Nth(type_.item, span, items, ir.read_local(place, span))

    def equal_ones(listed: Term) -> Term:
        other = ir.Local("other", type_.item, span)
        is_equal = ir.Compare(BOOLEAN, span, "==", ir.read_local(other, span), item)
        return ir.Count(NUMBER, span, ir.Query(type_, span, other, listed, is_equal, item))

    so_far = BY_NAME["first"][1].applied(type_, span, items, ir.read_local(place, span))
    is_wanted = ir.Not(BOOLEAN, span, ir.Contains(BOOLEAN, span, item, unwanted))
    is_spare = ir.Compare(BOOLEAN, span, ">", equal_ones(so_far), equal_ones(unwanted))
    stays = ir.AnyOf(BOOLEAN, span, (is_wanted, is_spare))
    one, count = ir.Constant(NUMBER, span, 1), ir.Count(NUMBER, span, items)
    left = ir.Query(type_, span, place, ir.Range(ListOf(NUMBER), span, one, count), stays, item)
    return ir.Let(type_, span, tuple(named), lists, left)


def _take_out(site: Site, item: Term, items: Term) -> Term:
    return without_one_each(site, items, ir.Listing(ListOf(item.type), site.span, (item,)))


def _power(_: Rules, base: int, exponent: int) -> int:
    if exponent < 0:
        raise Fault(OUT_OF_RANGE, f"a power needs an exponent of 0 or more, not {exponent}")
    if abs(base) > 1 and (exponent >= INTEGER.bit_length() or abs(base) ** exponent > INTEGER):
        raise Fault(OUT_OF_RANGE, "this number is too large for 64 bits")
    return int(base**exponent)


def _enough(items: Items, count: int) -> None:
    if not 0 <= count <= len(items):
        there = "there is" if len(items) == 1 else "there are"
        raise Fault(EMPTY, f"this needs {counted(count, 'item')}, but {there} {len(items)}")


def _first(_: Rules, items: Items, count: int) -> Items:
    _enough(items, count)
    return items[:count]


def _top(_: Rules, items: Items, count: int) -> Items:
    _enough(items, count)
    return items[len(items) - count :]


def _hashable(value: Any) -> Any:
    if isinstance(value, dict):
        return frozenset((key, _hashable(item)) for key, item in value.items())
    return tuple(map(_hashable, value)) if isinstance(value, tuple) else value


def _sort(_: Rules, pairs: Items) -> Items:
    return tuple([item for _, item in sorted(pairs, key=itemgetter(0))])


def _group(_: Rules, pairs: Items) -> Items:
    groups: dict[Any, list[Any]] = {}
    for key, item in pairs:
        groups.setdefault(_hashable(key), []).append(item)
    return tuple(map(tuple, groups.values()))


def _distinct(_: Rules, items: Items) -> Items:
    try:
        return tuple(dict.fromkeys(items))
    except TypeError:
        return tuple({_hashable(item): item for item in items}.values())


def _position(_: Rules, item: Any, items: Items) -> int | None:
    return items.index(item) + 1 if item in items else None


def _lookup(_: Rules, number: int, values: Items) -> Any:
    if number < 0 or not values:
        raise Fault(OUT_OF_RANGE, f"lookup has no value for {number}")
    return values[min(number, len(values) - 1)]


def _seat(rules: Rules, number: int) -> int:
    if not 1 <= number <= rules.players:
        raise Fault(OUT_OF_RANGE, f"there is no seat {number}")
    return number - 1


def _left(rules: Rules, seat: int, steps: int = 1) -> int:
    return (seat + steps) % rules.players


def _next(table: Surroundings, player: int) -> int:
    seats, direction = table.rules.players, table.direction
    others = ((player + step * direction) % seats for step in range(1, seats))
    return next((seat for seat in others if not table.is_out(seat)), player)


def _clockwise(rules: Rules, first: int) -> Items:
    return (*range(first, rules.players), *range(first))


def _zone(table: Surroundings, card: int) -> int | None:
    zone = table.where[card]
    return zone if table.rules.zones[zone].kind.in_play else None


def _places(table: Surroundings, card: int) -> Items:
    zone = _zone(table, card)
    return () if zone is None else (zone,)


def _zone_owner(table: Surroundings, index: int) -> int | None:
    zone = table.rules.zones[index]
    while zone.host is not None:
        zone = table.rules.zones[table.where[zone.host]]
    return zone.owner if zone.kind.per is PLAYER else None


def _host(table: Surroundings, card: int) -> int | None:
    return table.rules.zones[table.where[card]].host


def _key(rules: Rules, index: int) -> int | None:
    zone = rules.zones[index]
    return zone.key if zone.kind.key else None


def _grid_place(rules: Rules, index: int) -> BoardCell:
    zone = rules.zones[index]
    if not zone.kind.board:
        message = f'"{zone.kind.name}" needs a `board`, or `one_per` and `columns`, to be a grid'
        raise Fault(OUT_OF_RANGE, message)
    return zone.kind.board.cells[zone.key - zone.kind.keys.start]


def _fastest(_: Rules, reactions: Items) -> Items:
    quickest = min((reaction[2] for reaction in reactions), default=0)
    return tuple(one for one in reactions if one[2] - quickest <= one[4])


def _as_the_list(sizes: Sequence[int]) -> int:
    return sizes[0]


_PLACES = (Reads.PLACES,)

# fmt: off
BUILTINS = [
    Builtin("count(list)", (Accepts.COUNTED,), NUMBER, _as(ir.Count),
            "How many items it has", "the number of {items}"),
    Builtin("empty(list)", (Accepts.LIST,), BOOLEAN, _none_of,
            "Whether it has no items", Emptiness(holds_if_empty=True)),
    Builtin("any(conditions)", (ListOf(BOOLEAN),), BOOLEAN, _any,
            "Whether one of them holds", Quantifier("at least one", "none")),
    Builtin("any(list)", (Accepts.LIST,), BOOLEAN, _as(ir.Exists),
            "Whether it has an item: `any(c in me.hand where c.cost > 0)`",
            Emptiness(holds_if_empty=False)),
    Builtin("all(conditions)", (ListOf(BOOLEAN),), BOOLEAN,
            lambda at, conditions: _none_of(at, _that_are(False, conditions)),
            "Whether each holds: `all(c.cost > 0 for c in me.hand)`",
            Quantifier("each", "not all")),
    Builtin("sum(numbers)", (ListOf(NUMBER),), NUMBER, _as(ir.Sum),
            "Their total", Aggregate("total")),
    Builtin("min(list by key)", (Accepts.RANKED,), _maybe_item, _as(ir.Best, highest=False),
            "The first item with the lowest key, or none. Without `by`, an item is its own key",
            Aggregate("lowest")),
    Builtin("min(a, b, ...)", (Accepts.ORDERED,), _item,
            Operation(lambda _, values: min(values), can_fail=False),
            "The lowest of them", "the lowest of {all}"),
    Builtin("max(list by key)", (Accepts.RANKED,), _maybe_item, _as(ir.Best, highest=True),
            "The first item with the highest key, or none", Aggregate("highest")),
    Builtin("max(a, b, ...)", (Accepts.ORDERED,), _item,
            Operation(lambda _, values: max(values), can_fail=False),
            "The highest of them", "the highest of {all}"),
    Builtin("sort(list by key)", (Accepts.RANKED,), _list,
            Operation(_sort, can_fail=False, size=_as_the_list, sorts=True),
            "Its items, lowest key first. Equal ones keep their order", "{0}, lowest first"),
    Builtin("group(list by key)", (Accepts.GROUPED,), _lists,
            Operation(_group, can_fail=False, size=_as_the_list, sorts=True),
            "A list for each key, of the items that have it", "the groups of {0}"),
    Builtin("distinct(list)", (Accepts.LIST,), _list,
            Operation(_distinct, can_fail=False, size=_as_the_list),
            "Its items without repeats. Two copies of a card are two items",
            "the different ones of {0}"),
    Builtin("reversed(list)", (Accepts.LIST,), _list,
            Operation(lambda _, items: items[::-1], can_fail=False, size=_as_the_list),
            "Its items, last first", "{0} in reverse order"),
    Builtin("first(list)", (Accepts.LIST,), _maybe_item, _as(ir.First),
            "Its first item, which in a zone is the bottom card, or none", "the first of {0}"),
    Builtin("first(list, n)", (Accepts.LIST, NUMBER), _list, Operation(_first, takes_an_end=True),
            "Its first n items. It is an error if there are fewer", "the first {1} of {0}"),
    Builtin("top(list)", (Accepts.LIST,), _maybe_item, _as(ir.Last),
            "Its last item, which in a zone is the top card, or none", "the top card of {0}"),
    Builtin("top(list, n)", (Accepts.LIST, NUMBER), _list, Operation(_top, takes_an_end=True),
            "Its last n items, in their order. It is an error if there are fewer",
            "the top {1} cards of {0}"),
    Builtin("subsets(list)", (Accepts.LIST,), _lists, _subsets,
            "Every selection of its items, the empty one too, each in the list's order",
            "the selections from {0}"),
    Builtin("subsets(list, n)", (Accepts.LIST, NUMBER), _lists, _subsets,
            "Those of n items", "the selections of {1} from {0}"),
    Builtin("subsets(list, fewest, most)", (Accepts.LIST, NUMBER, NUMBER), _lists, _subsets,
            "Those of so many items", "the selections of {1} to {2} from {0}"),
    Builtin("take_out(item, list)", (Accepts.ITEM, Accepts.LIST), _list, _take_out,
            "The list without the first item that equals this one", "{1} without one {0}"),
    Builtin("position(item, list)", (Accepts.ITEM, Accepts.LIST), Maybe(NUMBER),
            Operation(_position, can_fail=False, size=lambda _: LIST_ITEMS),
            "Where the item first stands, counting from 1, or none", "the place of {0} in {1}"),
    Builtin("list(a, b, ...)", (Accepts.ITEMS,), _list, lambda at, items: items.but(**at._asdict()),
            "A list of these values", "{all}"),
    Builtin("map(value for x in list)", (Accepts.PAIRS,), _item,
            Operation(lambda _, pairs: dict(pairs), can_fail=False),
            "A map from each x to its value"),
    Builtin("lookup(n, a, b, ...)", (NUMBER, Accepts.VALUES), _item, Operation(_lookup),
            "a for 0, b for 1, and so on. The last one stands for all higher numbers",
            "{others}, as {0} is 0, 1 and so on"),
    Builtin("abs(n)", (NUMBER,), NUMBER, Operation(lambda _, number: abs(number), can_fail=False),
            "The number without its sign", "{0} without its sign"),
    Builtin("power(a, n)", (NUMBER, NUMBER), NUMBER, Operation(_power),
            "a to the power of n, which is 0 or more", "{0} to the power of {1}"),
    Builtin("number(value)", (Accepts.RANK,), NUMBER, _place_of,
            "The place of an enum value, a player or a team in its list, counting from 1"),
    Builtin("seat(n)", (NUMBER,), PLAYER, Operation(_seat),
            "The player in that seat, counting from 1", "seat {0}"),
    Builtin("score(player)", (Accepts.SCORED,), NUMBER, _at_the_site,
            "The sum of the player's [score lines](language.md#reading-the-score) as they stand"),
    Builtin("left(player)", (PLAYER,), PLAYER, Operation(_left, can_fail=False),
            "The neighbour who is next clockwise", "the player to the left of {0}"),
    Builtin("left(player, n)", (PLAYER, NUMBER), PLAYER, Operation(_left, can_fail=False),
            "The player n seats on. `left(me, -1)` is the right-hand neighbour",
            "the player {1} to the left of {0}"),
    Builtin("next(player)", (PLAYER,), PLAYER, Operation(_next, (Reads.TURNS,), can_fail=False),
            "The next player who is not out, in the direction of play",
            "the next player after {0}"),
    Builtin("clockwise(player)", (PLAYER,), ListOf(PLAYER),
            Operation(_clockwise, can_fail=False, size=lambda _: PLAYERS),
            "All players, starting with this one", "the players, clockwise from {0}"),
    Builtin("printed(card.field)", (Accepts.FIELD,), _item, lambda _, field: field,
            "A [live field](language.md#cards-that-change) as it stands on the card",
            "{0} as printed"),
    Builtin("zone(card)", (Accepts.CARD,), _zone_type,
            Operation(_zone, _PLACES, can_fail=False, locates=True),
            "Where it lies, or none if it is out of play", "the place of {0}"),
    Builtin("places(card)", (Accepts.CARD,), _places_type,
            Operation(_places, _PLACES, can_fail=False, locates=True),
            "All places on which it lies, of which `zone` gives the first"),
    Builtin("owner(zone)", (Accepts.ZONE,), Maybe(PLAYER),
            Operation(_zone_owner, _PLACES, can_fail=False),
            "The player who has the zone, or the card that it is on; or none"),
    Builtin("host(card)", (Accepts.CARD,), _host_type, Operation(_host, _PLACES, can_fail=False),
            "The card in whose zone it lies, or none", "the card under {0}"),
    Builtin("key(zone)", (Accepts.ZONE,), _key_type, Operation(_key, can_fail=False),
            "Its key, for a zone with `one_per`, or none", "the name of {0}"),
    Builtin("row(zone)", (Accepts.ZONE,), NUMBER,
            Operation(lambda rules, zone: _grid_place(rules, zone).row),
            "Its row in a grid of keyed zones, counting from 1"),
    Builtin("column(zone)", (Accepts.ZONE,), NUMBER,
            Operation(lambda rules, zone: _grid_place(rules, zone).column),
            "Its column in that grid"),
    Builtin("neighbours(place)", (Accepts.PLACE,), _list, board_searches.neighbours,
            "The places next to it on its [board](language.md#boards)"),
    Builtin("rays(place)", (Accepts.PLACE,), _lists, board_searches.rays,
            "For each direction, the places from there to the edge, the nearest first",
            "the straight lines from {0}"),
    Builtin("lines(board, n)", (Accepts.BOARD, Accepts.LENGTH), _lists, board_searches.lines,
            "Every straight run of n places", "the lines of {1} on {0}"),
    Builtin("placements(board, shape)", (Accepts.GRID, Accepts.SHAPE), _lists,
            board_searches.placements,
            "Every way to lay a [piece of that shape](language.md#large-pieces), turned or not",
            "the ways to lay {1} on {0}"),
    Builtin("placements(board, shape, mirrored)", (Accepts.GRID, Accepts.SHAPE, Accepts.FLAG),
            _lists, board_searches.placements,
            "The same, and with `true` also those of its mirror image",
            "the ways to lay {1} on {0}, mirrored if {2}"),
    Builtin("sides(board)", (Accepts.GRID,), _lists, board_searches.sides,
            "The places along each of its sides, clockwise from the top"),
    Builtin("corners(board)", (Accepts.GRID,), _list, board_searches.corners,
            "The places where two sides meet, clockwise from the top left"),
    Builtin("regions(places)", (Accepts.PLACES,), _lists, board_searches.regions,
            "These places, in groups that hang together", "the connected groups of {0}"),
    Builtin("distance(from, to)", (Accepts.PLACES, Accepts.PLACES), Maybe(NUMBER),
            board_searches.distance,
            "The fewest steps from a place, or any of several, to another; or none",
            "the distance from {0} to {1}"),
    Builtin("distance(from, to, via)", (Accepts.PLACES, Accepts.PLACES, Accepts.VIA), Maybe(NUMBER),
            board_searches.distance,
            "The same, with only these places in between, or only along these links",
            "the distance from {0} to {1} by way of {2}"),
    Builtin("connected(from, to, via)", (Accepts.PLACES, Accepts.PLACES, Accepts.VIA), BOOLEAN,
            board_searches.connected,
            "Whether there is such a way", "a way leads from {0} to {1} through {2}"),
    Builtin("can(action)", (Accepts.ACTION,), BOOLEAN, lambda _, test: test,
            "Whether `me` could [take that action](language.md#looking-ahead) now"),
    Builtin("repeated(a, b, ...)", (Accepts.PARTS,), NUMBER, lambda _, count: count,
            "How often these zones and variables [have stood so](language.md#repeated-positions), "
            "counting now", "the number of times that this position of {all} has come up"),
    Builtin("fits(way, place)", (Accepts.TILE, Accepts.PLACE), BOOLEAN, tile_terms.fits,
            "Whether a [tile](language.md#tiles), turned so, fits each tile that it touches there",
            "{0} fits the tiles around {1}"),
    Builtin("joined(places, edge)", (Accepts.TILED, Accepts.EDGES), _lists, tile_terms.joined,
            "These places, in groups whose tiles are joined through edges of that value",
            "the groups of {0} that are joined by {1}"),
    Builtin("joined(places, edge, place, n)", (Accepts.TILED, Accepts.EDGES, Accepts.PLACE, NUMBER),
            _list, tile_terms.joined,
            "The group that has the nth edge of that place, or an empty list",
            "the group of {0} that is joined by {1} to edge {3} of {2}"),
    Builtin("closed(places, edge)", (Accepts.TILED, Accepts.EDGES), _lists, tile_terms.closed,
            "Those groups in which each such edge meets another",
            "the groups of {0} that are joined by {1} without a loose end"),
    Builtin("fastest(reactions)", (ListOf(REACTION),), ListOf(REACTION),
            Operation(_fastest, can_fail=False, size=_as_the_list),
            "Those within the race's `tie` of the quickest"),
]
# fmt: on

BY_NAME: dict[str, list[Builtin]] = {}
for _builtin in BUILTINS:
    BY_NAME.setdefault(_builtin.name, []).append(_builtin)
