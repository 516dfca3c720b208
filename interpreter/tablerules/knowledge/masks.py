"""Sets of cards as whole numbers, with a bit for each card of the card list."""

from collections.abc import Iterable, Iterator
from weakref import WeakKeyDictionary

from tablerules.model.rules import Rules
from tablerules.model.types import CardType, ZoneKind

_MASKS_KEPT = 5_000


def mask_of(cards: range) -> int:
    return ((1 << len(cards)) - 1) << cards.start


def bits(mask: int) -> Iterator[int]:
    """The numbers of the bits that are set."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def union(masks: Iterable[int]) -> int:
    found = 0
    for mask in masks:
        found |= mask
    return found


class Masks:
    """The masks that one game's cards need, each worked out once."""

    def __init__(self, rules: Rules) -> None:
        self._kinds = rules.kinds
        self.kind_of = [index for index, kind in enumerate(rules.kinds) for _ in kind.copies]
        self.of_kind = [mask_of(kind.copies) for kind in rules.kinds]
        self._kinds_in: dict[int, tuple[int, ...]] = {}
        self._admitted: dict[ZoneKind, int] = {}
        self._by_fields: dict[tuple[int, int, tuple[int, ...]], list[int]] = {}

    def kinds_in(self, mask: int) -> tuple[int, ...]:
        if mask not in self._kinds_in:
            if len(self._kinds_in) > _MASKS_KEPT:
                self._kinds_in.clear()
            self._kinds_in[mask] = tuple(dict.fromkeys(self.kind_of[bit] for bit in bits(mask)))
        return self._kinds_in[mask]

    def only_kind(self, mask: int) -> int | None:
        kind = self.kind_of[mask.bit_length() - 1]
        return None if mask & ~self.of_kind[kind] else kind

    def with_copies(self, mask: int) -> int:
        return sum(self.of_kind[kind] for kind in self.kinds_in(mask))

    def admitted(self, zone: ZoneKind) -> int:
        if zone not in self._admitted:
            self._admitted[zone] = sum(self.of_kind[kind] for kind in zone.only or ())
        return self._admitted[zone]

    def by_fields(self, kind: int, face: int, fields: tuple[int, ...]) -> list[int]:
        """The cards of this kind's type, split by their values in these slots of a face."""
        card_type = self._kinds[kind].type
        key = card_type.tokens.start, face, fields
        if key not in self._by_fields:
            alike: dict[str, int] = {}
            for other, mask in zip(self._kinds, self.of_kind, strict=True):
                if other.type is card_type:
                    values = repr([other.looks[face].record[field] for field in fields])
                    alike[values] = alike.get(values, 0) | mask
            self._by_fields[key] = [*alike.values()]
        return self._by_fields[key]

    def alike(self, kind: int, face: int, fields: tuple[int, ...]) -> int:
        """The cards that agree with this kind in those slots."""
        own = self.of_kind[kind]
        return next(mask for mask in self.by_fields(kind, face, fields) if mask & own)

    def with_value(self, card_type: CardType, field: str, value: object, holds: bool) -> int:
        """The cards that may have this value, or may not, whichever face is in play."""
        slot = card_type.slot(field)
        return sum(
            mask
            for kind, mask in zip(self._kinds, self.of_kind, strict=True)
            if kind.type is card_type
            and any((look.record[slot] == value) == holds for look in kind.looks)
        )

    def with_same_back(self, kind: int, back: int) -> int:
        card_type = self._kinds[kind].type
        return self.alike(kind, back, tuple(map(card_type.slot, card_type.back_fields)))


_made: WeakKeyDictionary[Rules, Masks] = WeakKeyDictionary()


def masks_for(rules: Rules) -> Masks:
    if rules not in _made:
        _made[rules] = Masks(rules)
    return _made[rules]
