"""Writes a ruleset's fixed data, and the table before the setup, as the run time reads them."""

import struct
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from tablerules.fast.instance import blank_memory
from tablerules.fast.runtime import rules as fixed
from tablerules.fast.runtime import table as state
from tablerules.fast.runtime.base import (
    CACHES,
    FIXED,
    NONE,
    NOTHING,
    STACK_END,
    TABLE,
    Items,
    face_of,
)
from tablerules.fast.runtime.rules import NOBODY, ListShape
from tablerules.fast.runtime.shake import round_constants
from tablerules.fast.subset import (
    I8,
    I32,
    Array,
    Record,
    address_of,
    is_record,
    layout,
    size_of,
    stride,
)
from tablerules.model.rules import BACK, NO_FACE, CardKind, Rules, Zone
from tablerules.model.types import (
    ANYTHING,
    NUMBER,
    PLAYER,
    REACTION,
    TEAM,
    TEXT,
    CardType,
    FaceOf,
    ListOf,
    MapOf,
    SeenBy,
    TupleOf,
    Type,
    ZoneKind,
    certain,
)

Made = TypeVar("Made", bound=Record)
Listed = TypeVar("Listed", bound=Array[Any])

SEEN_BY = {
    SeenBy.EVERYONE: fixed.EVERYONE,
    SeenBy.OWNER: fixed.OWNER,
    SeenBy.OTHERS: fixed.OTHERS,
    SeenBy.NOBODY: fixed.NO_ONE,
    SeenBy.TOP_ONLY: fixed.TOP_ONLY,
}
_ROOM = 256 * 2**20  # The limits allow much less fixed data than this.
_ANY_NUMBER = 2**31 - 1


@lru_cache(maxsize=1_000)
def part_types(type_: Type) -> Sequence[Type]:
    """Returns the item types of a value that is a list here. The last stands for all others."""
    match certain(type_):
        case ListOf(item):
            return (item,)
        case MapOf(key, value):
            return (TupleOf((key, value)),)
        case TupleOf(parts):
            return parts
    return (NUMBER,) if certain(type_) is REACTION else ()


class Image:
    """Collects the fixed data. Its memory must be in use while anything is added."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.memory = blank_memory(FIXED + _ROOM)
        self.end = FIXED + size_of(fixed.Rules)
        self._caches_end = CACHES
        self.texts: dict[str, int] = {}
        self.zone_kinds = {kind: n for n, kind in enumerate(rules.zone_kinds.values(), 1)}
        self._shapes: dict[Type, ListShape] = {}
        self._grids: dict[tuple[ZoneKind, int], fixed.GrowingGrid] = {}  # by the owner
        self._lists: dict[tuple[int, ...], Items] = {}

    def room(self, size: int) -> int:
        address, self.end = self.end, self.end + size + -size % 8
        return address

    def cache_room(self, size: int) -> int | None:
        """Returns the address of memory that is no part of a state, while there is any."""
        if self._caches_end + size > STACK_END:
            return None
        self._caches_end += size
        return self._caches_end - size

    def record(self, kind: type[Made], /, **fields: Any) -> Made:
        return filled(kind(self.room(size_of(kind))), **fields)

    def array(self, kind: type[Listed], items: Iterable[Any]) -> Listed:
        """Adds an array. For an array of records, each item is a dictionary of its fields."""
        listed = [*items]
        array = kind.at(self.room(len(listed) * stride(kind)), len(listed))
        if is_record(kind.item):
            for place, item in enumerate(listed):
                filled(array[place], **item)
        else:
            struct.pack_into(
                f"<{len(listed)}{kind.cell.format}", self.memory.data, address_of(array), *listed
            )
        return array

    def items(self, words: Iterable[int]) -> Items:
        key = tuple(words)
        if key not in self._lists:
            self._lists[key] = self.array(Items, key)
        return self._lists[key]

    def word(
        self, value: Any, type_: Type, make_list: Callable[[list[int]], Items] | None = None
    ) -> int:
        """Converts one of the referee's values. Without `make_list`, its lists are fixed data."""
        if isinstance(value, int):
            return int(value)
        if value is None:
            return NONE
        if isinstance(value, str):
            return self.texts.setdefault(value, len(self.texts))
        if isinstance(certain(type_), FaceOf):
            return face_of(*value)
        parts = part_types(type_) or (ANYTHING,)
        last = len(parts) - 1
        listed = value.items() if isinstance(value, dict) else value
        words = [self.word(one, parts[min(n, last)], make_list) for n, one in enumerate(listed)]
        return (make_list or self.items)(words)

    def shape(self, type_: Type) -> ListShape | None:
        if not (parts := part_types(type_)):
            return None
        if type_ not in self._shapes:
            shapes = [self.shape(part) or 0 for part in parts]
            self._shapes[type_] = self.record(
                ListShape,
                parts=self.items(shapes),
                is_flat=not any(shapes),
                is_map=isinstance(certain(type_), MapOf),
            )
        return self._shapes[type_]

    def add_rules(self) -> None:
        rules = self.rules
        types = {one: self._card_type(one) for one in rules.card_types.values()}
        kinds, looks = [], 0
        for kind in rules.kinds:
            kinds.append(
                {
                    "type": types[kind.type],
                    "first_look": looks,
                    "first_copy": kind.copies.start,
                    **self._faces(kind),
                }
            )
            looks += len(kind.looks)
        allowed = {
            kind: self.array(Array[bool], (one in kind.only for one in range(len(rules.kinds))))
            for kind in rules.zone_kinds.values()
            if kind.only is not None
        }
        lists = [
            {"first": one.first, "count": len(one.owners), "shape": shape}
            for one in rules.variables.values()
            if (shape := self.shape(one.type))
        ]
        for grid in (one for one in rules.zone_kinds.values() if one.grows):
            self._grids |= {(grid, owner): self._grid(grid, owner) for owner in grid.owners}
        zones = (
            {"only": allowed.get(zone.kind, 0), "holds": types.get(zone.kind.holds, 0)}
            | self._zone(zone)
            for zone in rules.zones
        )
        filled(
            fixed.rules,
            players=rules.players,
            teams=rules.teams,
            lowest_wins=rules.lowest_wins,
            ranks_teams=rules.ranks_teams,
            needs_goal=rules.needs_goal,
            has_growing_grids=bool(self._grids),
            zones=self.array(Array[fixed.Zone], zones),
            kinds=self.array(Array[fixed.CardKind], kinds),
            lists=self.array(Array[fixed.Slots], lists),
            alone=self.array(Array[Items], [self.items([seat]) for seat in range(rules.players)]),
            flat=self.shape(ListOf(NUMBER)),
            round_constants=self.items(round_constants()),
        )

    def _card_type(self, type_: CardType) -> fixed.CardType:
        variables = [
            {"offset": one.slot(), "seen_by": SEEN_BY[one.seen_by], "shape": self.shape(one.type)}
            for one in type_.variables
        ]
        zones = [{"offset": one.zones_of().start, "count": len(one.keys)} for one in type_.zones]
        return self.record(
            fixed.CardType,
            back=type_.faces.index(BACK) if BACK in type_.faces else NO_FACE,
            is_die=type_.is_die,
            has_edges=bool(type_.edges),
            has_copies=any(len(one.copies) > 1 for one in self.rules.kinds if one.type is type_),
            variables=self.array(Array[fixed.CardVariable], variables),
            zones=self.array(Array[fixed.CardZones], zones),
        )

    def _faces(self, kind: CardKind) -> dict[str, int]:
        record = TupleOf((TEXT, NUMBER, *kind.type.fields.values()))
        looks = (kind.looks[NO_FACE], *kind.looks[:NO_FACE])
        addresses = [address_of(self.word(look.record, record)) for look in looks]
        return {"faces": self.items(kind.faces), "looks": self.array(Array[I32], addresses)}

    def _zone(self, zone: Zone) -> dict[str, int]:
        kind = zone.kind
        fields = {
            "kind": self.zone_kinds.get(kind, 0),
            "key": zone.key if kind.key else NONE,
            "host": NOBODY if zone.host is None else zone.host,
            "seat": zone.owner if kind.per is PLAYER else NOBODY,
            "team": zone.owner if kind.per is TEAM else NOBODY,
            "seen_by": SEEN_BY[kind.seen_by],
            "ordered": kind.ordered,
            "capacity": _ANY_NUMBER if kind.capacity is None else min(kind.capacity, _ANY_NUMBER),
            "checked": zone.checked,
            "single": kind.capacity == 1,
            "on_board": bool((kind.store_of or kind).board),
        }
        if kind.board:
            cell = kind.board.cells[zone.key - kind.keys.start]
            fields |= {"row": cell.row, "column": cell.column}
            fields["grid"] = self._grids.get((kind, zone.owner), 0)
        return fields

    def _grid(self, kind: ZoneKind, owner: int) -> fixed.GrowingGrid:
        board = kind.board
        assert board is not None and board.growth is not None
        height, width = map(len, board.spanned(kind.keys))
        middle, occupancy = len(board.cells) // 2, kind.holds.occupancy
        return self.record(
            fixed.GrowingGrid,
            first=kind.zones_of(owner).start,
            height=height,
            width=width,
            rows=min(height, board.growth.rows or height),
            columns=min(width, board.growth.columns or width),
            steps=self.items(near - middle for near in board.neighbours[middle]),
            is_spanned=kind.is_spanned,
            cards_on=occupancy.cards.slot() if occupancy else 0,
            places_of=occupancy.places.slot() if occupancy else 0,
        )

    def add_table(self, most_groups: int) -> None:
        """Adds the table, last of all, once it is known how many groups a decision may offer."""
        rules, seats = self.rules, self.rules.players
        kinds = [number for number, kind in enumerate(rules.kinds) for _ in kind.copies]
        starts = [(self.word(one.start, one.type), one.owners) for one in rules.variables.values()]
        values = [start for start, owners in starts for _ in owners]
        sizes = {
            "cards": len(kinds) * size_of(state.Card),
            "known_by": 8 * -(-len(kinds) // 2),
            "listed": 8 * len(kinds),
            "piles": 8 * len(rules.zones),
            "values": 8 * len(values),
            "asked": 8 * seats,
            "answered": 8 * seats,
            "drafts": seats * (size_of(state.Draft) + most_groups * size_of(state.Group)),
        }
        end = TABLE + size_of(state.Table)
        for name, size in sizes.items():
            setattr(fixed.rules, name, end)
            end += size
        fixed.rules.heap, fixed.rules.card_count = end, len(kinds)
        for seat in range(seats):
            groups = end - (seat + 1) * most_groups * size_of(state.Group)
            state.draft_of(seat).groups = Array[state.Group].at(groups, 0)
        for slot, value in enumerate(values):
            state.values()[slot] = value
        out_of_play = Items.at(end + 8, len(kinds))
        Items.at(end, 1)[0] = len(kinds)
        for token, kind in enumerate(kinds):
            filled(state.card_at(token), kind=kind, look=fixed.rules.kinds[kind].looks[0])
            out_of_play[token] = state.listed_cards()[token] = token
        piles = state.piles()
        for zone in range(len(piles)):
            piles[zone] = NOTHING if zone else out_of_play
        end += 8 + 8 * len(kinds)
        top = {"top": end, "collect_at": 2 * end - TABLE + state.garbage_allowed()}
        filled(state.table, **top, frame=Items.at(TABLE, 0), to_move=NOBODY, first_turn=NOBODY)
        fresh = self.room(end - TABLE)
        self.memory.data[fresh : fresh + end - TABLE] = self.memory.data[TABLE:end]
        fixed.rules.fresh = Array[I8].at(fresh, end - TABLE)


def filled(record: Made, /, **fields: Any) -> Made:
    kind: type = type(record)
    places = layout(kind).fields
    for name, value in fields.items():
        offset, cell = places[name]
        cell.write(record + offset, value)
    return record
