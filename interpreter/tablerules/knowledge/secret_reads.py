"""Covers what a viewer does not know, so that whatever is then worked out gives none of it away."""

from collections.abc import Callable, Collection
from typing import Any, NoReturn, SupportsIndex, TypeVar

from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.engine.names import shows_back
from tablerules.engine.sight import sees_variable, unseen_cards
from tablerules.engine.table import Table
from tablerules.model.faults import Fault
from tablerules.model.rules import OUT
from tablerules.model.types import (
    FACE,
    FIRST_FIELD,
    CardType,
    FaceOf,
    ListOf,
    MapOf,
    Record,
    Type,
    certain,
)

Result = TypeVar("Result")
_COVERED: Any = object()


class Unknown(Exception):
    """Something has looked under a cover."""


class _Guarded(list[Any]):
    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        item = super().__getitem__(index)
        if item is _COVERED:
            raise Unknown
        return item


class Blank:
    """A card that can be counted, but not told from any other. Its back may have a label."""

    def __init__(self, label: str | None = None) -> None:
        self.label = label

    def _refuse(self, *_: object) -> NoReturn:
        raise Unknown

    __index__ = __eq__ = __hash__ = __lt__ = __gt__ = __add__ = __radd__ = __getitem__ = _refuse
    __sub__ = __rsub__ = __mul__ = __rmul__ = _refuse


BLANK: Any = Blank()


class _NoCardList(dict[CardType, tuple[int, ...]]):
    """A card's place in the card list says which one it is."""

    def __missing__(self, key: CardType) -> tuple[int, ...]:
        raise Unknown


class Cover:
    """For one viewer and one table. `known` are cards that it knows without seeing them now."""

    def __init__(self, table: Table, viewer: int, known: Collection[int] = ()) -> None:
        self.unknown = unseen_cards(table, viewer).difference(known)
        turned = self.unknown.intersection(table.turned)
        self._backs = _backs(table, [card for card in turned if shows_back(table, card)])
        self._slots = [
            variable.slot(owner)
            for name, variable in table.rules.variables.items()
            if name != OUT
            for owner in variable.owners
            if not sees_variable(table, viewer, variable, owner)
            or not self._can_point_at(cards_in(variable.type, table.values[variable.slot(owner)]))
        ]

    def _can_point_at(self, cards: list[int]) -> bool:
        return all(card not in self.unknown or card in self._backs for card in cards)

    def lay_on(self, table: Table, to_play: bool = False) -> Table:
        """Changes the table. One that is `to_play` must be a sample: it keeps its cards' order."""
        table.fuel = WORK_PER_MOVE
        table.cards, table.values = _Guarded(table.cards), _Guarded(table.values)
        for card in self.unknown:
            table.cards[card] = self._backs.get(card, _COVERED)
        for slot in self._slots:
            table.values[slot] = _COVERED
        if to_play:
            return table
        table.by_type = _NoCardList(
            {kind: cards for kind, cards in table.by_type.items() if self.unknown.isdisjoint(cards)}
        )
        table.kinds = _Guarded(table.kinds)
        for card in self.unknown:
            table.kinds[card] = _COVERED
        for zone in {table.where[card] for card in self.unknown}:
            if not table.rules.zones[zone].kind.ordered:
                table.zones[zone] = (BLANK,) * len(table.zones[zone])  # they lie sorted
        return table


def covered(table: Table, viewer: int, known: Collection[int] = ()) -> Table:
    return Cover(table, viewer, known).lay_on(table.clone())


def if_known(work: Callable[[], Result]) -> Result | None:
    """None if it looks under a cover, or if the rules make no sense of it."""
    try:
        return work()
    except (Unknown, Fault, TypeError):  # the last is arithmetic on a blank card
        return None


def cards_in(type_: Type, value: Any) -> list[int]:
    type_ = certain(type_)
    if value is None:
        return []
    if isinstance(value, Blank):
        return [BLANK]
    if isinstance(type_, CardType | FaceOf):
        return [value if isinstance(type_, CardType) else value[0]]
    if isinstance(type_, ListOf):
        return [card for item in value for card in cards_in(type_.item, item)]
    if isinstance(type_, MapOf):
        both = ((type_.key, tuple(value)), (type_.value, tuple(value.values())))
        return [card for item, items in both for card in cards_in(ListOf(item), items)]
    return []


def _backs(table: Table, cards: list[int]) -> dict[int, Record]:
    """A face's fields are those of the back, or none. The card's own lie face down."""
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
