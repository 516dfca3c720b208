"""What an onlooker can follow of a pick or a move. Events and observations both ask here."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import Any

from tablerules.engine.names import HIDDEN, describe, label, place_name
from tablerules.engine.sight import SPECTATOR, sees
from tablerules.engine.table import Action, Bound, Table
from tablerules.model.rules import Landing
from tablerules.model.types import CardType, FaceOf, Type, certain


class Order(Enum):
    """In which order several cards land."""

    KEPT = auto()
    REVERSED = auto()
    UNSEEN = auto()


def landing_order(table: Table, cards: tuple[int, ...], landing: Landing) -> Order:
    """Before the move. One sees a pile laid down as it is or turned over, but no other order."""
    if len(cards) < 2:
        return Order.KEPT
    source = table.where[cards[0]]
    if landing.sorted_unseen or not table.rules.zones[source].kind.ordered:
        return Order.UNSEEN
    moved = set(cards)
    lying = tuple(card for card in table.zones[source] if card in moved)
    return {lying: Order.KEPT, lying[::-1]: Order.REVERSED}.get(cards, Order.UNSEEN)


def picks_of(action: Action, bound: Bound) -> list[tuple[Type, Any]]:
    values = zip(action.stages, bound[1 + action.arguments :], strict=True)
    return [
        (stage.type, one) for stage, value in values for one in (value if stage.size else (value,))
    ]


def words_for_pick(table: Table, viewer: int, type_: Type, item: Any) -> str:
    """No words, where it is a secret."""
    type_ = certain(type_)
    if item is not None and isinstance(type_, CardType | FaceOf):
        card = item if isinstance(type_, CardType) else item[0]
        if isinstance(type_, CardType) and table.rules.zones[table.where[card]].kind.ordered:
            name, place = label(table, viewer, card), place_name(table, card)
            return place if name is HIDDEN else f"{name} at {place}"
        if not sees(table, viewer, card):
            return ""
    return describe(table, viewer, type_, item)


def answer(table: Table, card: int, field: str, asked: tuple[Any, ...]) -> tuple[str, bool]:
    """What `tell` says of a card: a value in words, and whether the field has it."""
    card_type = table.rules.kinds[table.kinds[card]].type
    own = table.cards[card][card_type.slot(field)]
    value = asked[0] if asked else own
    return describe(table, SPECTATOR, card_type.fields[field], value), own == value


class Attention:
    """What the latest entries mean for a move that comes straight after them."""

    def __init__(self, table: Table, viewer: int) -> None:
        self._table, self._viewer = table, viewer
        self._shown: set[int] = set()
        self._picked_from: set[int] = set()

    def drop(self) -> None:
        self._shown, self._picked_from = set(), set()

    def show(self, cards: Iterable[int]) -> None:
        self._shown = set(cards)

    def pick(self, type_: Type, items: Sequence[Any], item: Any) -> bool:
        """Whether chance gave a hidden card."""
        self._shown = set()
        if not isinstance(type_, CardType) or sees(self._table, self._viewer, item):
            return False
        self._picked_from.update(map(self._table.where.__getitem__, items))
        return True

    def follows(self, cards: tuple[int, ...]) -> bool:
        """Cards that were just shown stay in sight until they have been put down."""
        return len(cards) == len(self._shown) and self._shown.issuperset(cards)

    def is_blind(self, cards: tuple[int, ...]) -> bool:
        """A hidden card that chance has picked is drawn as from a bag: nobody sees from where."""
        return (
            len(cards) == 1
            and self._table.where[cards[0]] in self._picked_from
            and not sees(self._table, self._viewer, cards[0])
            and not self.follows(cards)
        )
