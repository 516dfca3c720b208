"""Tells whether a piece of the rules reads a secret, by running it on a table that notices.

A `Cover` stops at the first such read, so that whatever is worked out under it gives nothing away.
A `ReadTracker` lets the rules go on, and lists what they have read.
"""

from collections.abc import Callable, Collection, Container
from functools import cache, partial
from typing import Any, NamedTuple, NoReturn, SupportsIndex, TypeVar

from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.engine.sight import sees, sees_variable, shows_back, unseen_cards
from tablerules.engine.table import Table
from tablerules.knowledge import pointers
from tablerules.model.faults import Fault, overworked
from tablerules.model.ir.secrecy import holds_cards, is_secret
from tablerules.model.sorts import unpacked
from tablerules.model.types import (
    FACE,
    FIRST_FIELD,
    CardType,
    Either,
    FaceOf,
    ListOf,
    MapOf,
    Record,
    Type,
    Variable,
    ZoneKind,
    certain,
)

Result = TypeVar("Result")
_COVERED: Any = object()
# A tracked card goes by its token, or by any pair of numbers that the tracker's user gives it.
Key = int | tuple[int, int]
Reads = dict[Key, set[tuple[int, int]]]  # for each card, pairs of the face in play and a field


def _may_be_secret(variable: Variable) -> bool:
    return is_secret(variable) or isinstance(variable.per, CardType) or holds_cards(variable.type)


def _is_open(
    table: Table, viewer: int, variable: Variable, owner: int, is_known: Callable[[int], bool]
) -> bool:
    """Says whether the viewer sees the variable, and knows each card that it points at."""
    value = list.__getitem__(table.values, variable.slot(owner))
    cards = pointers.cards_in(table.rules, variable.type, value)
    return sees_variable(table, viewer, variable, owner) and all(map(is_known, cards))


class Unknown(Exception):
    """The rules have read something that is covered."""


class _Guarded(list[Any]):
    """Stops at a covered item as it is fetched, since `is None` would get past a `Blank`."""

    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        item = super().__getitem__(index)
        if item is _COVERED:
            raise Unknown
        return item


class Blank:
    """Stands for a card that can be counted, but not told apart, except by its back's label."""

    def __init__(self, label: str | None = None) -> None:
        self.label = label

    def _refuse(self, *_: object) -> NoReturn:
        raise Unknown

    __index__ = __eq__ = __hash__ = __lt__ = __gt__ = __add__ = __radd__ = __getitem__ = _refuse
    __sub__ = __rsub__ = __mul__ = __rmul__ = _refuse


BLANK: Any = Blank()


@cache
def _blanks(cards: int) -> list[Any]:
    """Gives each card its own blank, as lists take one object for equal without asking it."""
    return [Blank() for _ in range(cards)]


class _NoCardList(dict[CardType, tuple[int, ...]]):
    """Hides the card list, as a card's place in it says which card it is."""

    def __missing__(self, key: CardType) -> tuple[int, ...]:
        raise Unknown


class Cover:
    """Hides all that one viewer does not know of one table."""

    def __init__(
        self, table: Table, viewer: int, known: Collection[int] = (), with_backs: bool = True
    ) -> None:
        """The viewer knows the `known` cards without seeing them, and may read cards' backs."""
        self.unknown = unseen_cards(table, viewer).difference(known)
        turned = self.unknown.intersection(table.turned if with_backs else ())
        self._backs = _backs(table, [card for card in turned if shows_back(table, card)])
        self._slots = [
            variable.slot(owner)
            for variable in filter(_may_be_secret, table.rules.variables.values())
            for owner in variable.owners
            if not _is_open(table, viewer, variable, owner, self._can_point_at)
        ]

    def _can_point_at(self, card: int) -> bool:
        return card not in self.unknown or card in self._backs

    def lay_on(self, table: Table, to_play: bool = False) -> Table:
        """Covers the table in place. One that is `to_play` must be a sample: it keeps its order."""
        table.fuel = WORK_PER_MOVE
        cards, kinds, blanks = table.cards, table.kinds[:], _blanks(len(table.cards))
        for card in self.unknown:
            cards[card] = kinds[card] = blanks[card]
        for card, back in self._backs.items():
            cards[card] = back
        if self._slots:
            table.values = _Guarded(table.values)
        for slot in self._slots:
            table.values[slot] = _COVERED
        if to_play:
            return table
        table.by_type = _NoCardList(
            {kind: each for kind, each in table.by_type.items() if self.unknown.isdisjoint(each)}
        )
        table.kinds = kinds
        for zone in set(map(table.where.__getitem__, self.unknown)):
            if not table.rules.zones[zone].kind.ordered:
                table.zones[zone] = (BLANK,) * len(table.zones[zone])  # they lie sorted
        return table


def covered(table: Table, viewer: int, known: Collection[int] = ()) -> Table:
    return Cover(table, viewer, known).lay_on(table.clone())


def if_known(work: Callable[[], Result]) -> Result | None:
    """Gives the work's result, or None if it looks under a cover or the rules go wrong."""
    try:
        return work()
    except (Unknown, Fault, TypeError):  # the last is arithmetic on a blank card
        return None


def cards_in(type_: Type, value: Any) -> list[int]:
    """Lists the cards in a value that was worked out under a cover, with `BLANK` for a blank."""
    type_ = certain(type_)
    if value is None:
        return []
    if isinstance(value, Blank):
        return [BLANK]
    if isinstance(type_, Either):
        return cards_in(*unpacked(type_, value))
    if isinstance(type_, CardType | FaceOf):
        return [value if isinstance(type_, CardType) else value[0]]
    if isinstance(type_, ListOf):
        return [card for item in value for card in cards_in(type_.item, item)]
    if isinstance(type_, MapOf):
        both = ((type_.key, tuple(value)), (type_.value, tuple(value.values())))
        return [card for item, items in both for card in cards_in(ListOf(item), items)]
    return []


def _backs(table: Table, cards: list[int]) -> dict[int, Record]:
    """Gives each card a record in which only what its back shows can be read."""
    found: dict[int, Any] = {}
    open_slots: dict[CardType, set[int]] = {}
    for card in cards:
        record, card_type = table.cards[card], table.rules.kinds[table.kinds[card]].type
        if card_type not in open_slots:
            backs = [k.looks[record[FACE]].record for k in table.rules.kinds if k.type is card_type]
            open_slots[card_type] = {
                *range(FIRST_FIELD),
                *map(card_type.slot, card_type.back_fields),
                *(
                    slot
                    for slot, own in enumerate(record)
                    if all(one[slot] == own for one in backs)
                ),
            }
        found[card] = _Guarded(
            value if slot in open_slots[card_type] else _COVERED
            for slot, value in enumerate(record)
        )
    return found


class _TrackedCard(NamedTuple):
    record: Record
    token: int
    tracker: "ReadTracker"

    def __getitem__(self, field: Any) -> Any:
        record, token, tracker = self
        if not tracker.is_on():
            if tracker.aborts and token in tracker.keys:
                raise overworked()
        elif field != FACE:
            tracker.note(token, record[FACE], field)
        return record[field]


class _TrackedValues(list[Any]):
    def __init__(self, table: Table, viewer: int, tracker: "ReadTracker") -> None:
        super().__init__(table.values)
        self._table, self._viewer, self._tracker = table, viewer, tracker
        variables = filter(_may_be_secret, table.rules.variables.values())
        self._owners = {one.slot(owner): (one, owner) for one in variables for owner in one.owners}

    def __getitem__(self, slot: Any) -> Any:
        table, viewer, tracker = self._table, self._viewer, self._tracker
        if isinstance(slot, int) and slot in self._owners and tracker.is_on():
            is_open = _is_open(table, viewer, *self._owners[slot], partial(sees, table, viewer))
            tracker.has_read_variable |= not is_open
        return super().__getitem__(slot)


class ReadTracker(list[Record]):
    """Stands in for a table's cards, and notes which fields are read of those that have a key."""

    def __init__(
        self,
        table: Table,
        keys: dict[int, Key],
        reads: Reads,
        aborts: bool = False,
        groups: Container[ZoneKind] = (),
    ) -> None:
        super().__init__(table.cards)
        self._table, self.keys, self.reads = table, keys, reads
        self._groups = groups
        # These tokens were read while they lay in a zone of `groups`, among cards with a key.
        self.in_groups: set[int] = set()
        self.aborts = aborts  # whether a read that is no part of the step raises a Fault
        self.has_read_variable = False  # a secret one, after `track_variables`
        self.running: tuple[Table, int] | None = None  # during a step: its table and the viewer
        table.cards = self

    def track_variables(self, viewer: int) -> None:
        self._table.values = _TrackedValues(self._table, viewer, self)

    def is_on(self) -> bool:
        """Says whether a read counts. What another seat is offered next is no part of the step."""
        if self.running is None:
            return True
        table, viewer = self.running
        return table.decision is None or [*table.asked] == [viewer]

    def __getitem__(self, token: Any) -> Any:
        record = list.__getitem__(self, token)
        if type(token) is int and (token in self.keys or self._is_in_a_group(token)):
            return _TrackedCard(record, token, self)
        return record

    def note(self, token: int, face: int, field: int) -> None:
        if token in self.keys:
            self.reads.setdefault(self.keys[token], set()).add((face, field))
        if self._is_in_a_group(token):
            self.in_groups.add(token)

    def _is_in_a_group(self, token: int) -> bool:
        table = self._table
        cards = table.zones[zone := table.where[token]]
        is_group = len(cards) > 1 and table.rules.zones[zone].kind in self._groups
        return is_group and not self.keys.keys().isdisjoint(cards)
