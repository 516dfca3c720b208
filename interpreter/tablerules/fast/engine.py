"""Drives one compiled ruleset with its jobs from Python."""

from collections.abc import Sequence
from typing import Any

from tablerules.engine.table import Table
from tablerules.fast.hand_over import TableCopier
from tablerules.fast.image import Listed, Made, filled
from tablerules.fast.instance import Instance
from tablerules.fast.runtime.samples import UnknownCard
from tablerules.fast.runtime.table import known_by
from tablerules.fast.subset import Array, address_of, size_of, stride


class Engine:
    """Runs jobs on the one state that it has in hand. It belongs to one thread at a time."""

    def __init__(self, instance: Instance, hand_over: TableCopier) -> None:
        self.memory, self.call, self.reserve = instance.memory, instance.call, instance.reserve
        self._hand_over = hand_over

    def record(self, kind: type[Made], /, **fields: Any) -> Made:
        """Makes a record in memory that no state touches, and that is never given back."""
        with self.memory.in_use():
            return filled(kind(self.reserve(size_of(kind))), **fields)

    def array(self, kind: type[Listed], count: int) -> Listed:
        """Makes an array of so many zeros, in the same memory as `record`."""
        return kind.at(self.reserve(count * stride(kind)), count)

    def bytes_of(self, items: Array[Any]) -> memoryview:
        """Gives access to many items at once. The view is void after the next `reserve`."""
        start = address_of(items)
        return memoryview(self.memory.data)[start : start + len(items) * stride(type(items))]

    def take_over(self, table: Table) -> None:
        """Makes the referee's table, secrets included, the state in hand. Raises Stop."""
        self._hand_over.write(table)

    def unknown_room(self, table: Table) -> tuple[Array[UnknownCard], Array[bool]]:
        """Reserves room for `take_knowledge`, which may use it again and again."""
        cards = len(table.kinds)
        return self.array(Array[UnknownCard], cards), self.array(
            Array[bool], cards * len(table.rules.kinds)
        )

    def take_knowledge(
        self,
        table: Table,
        seat: int,
        masks: Sequence[int],
        room: tuple[Array[UnknownCard], Array[bool]],
    ) -> Array[UnknownCard]:
        """Returns what `sample` needs after `take_over`. The seat remembers each certain card.

        A token's mask has a bit for each card that it may be, by the cards' tokens at the start.
        """
        kinds, (unknown, flags) = table.rules.kinds, room
        copies = [(1 << kind.copies.stop) - (1 << kind.copies.start) for kind in kinds]
        uncertain = [one for one, mask in enumerate(masks) if mask & ~copies[table.kinds[one]]]
        uncertain.sort(key=lambda token: masks[token].bit_count())
        allowed: dict[int, Array[bool]] = {}
        with self.memory.in_use():
            for token in {*range(len(masks))}.difference(uncertain):
                known_by()[token] = 1 << seat
            for card, token in zip(unknown, uncertain, strict=False):
                if (mask := masks[token]) not in allowed:
                    allowed[mask] = flags[len(allowed) * len(kinds) :][: len(kinds)]
                    self.bytes_of(allowed[mask])[:] = bytes(mask & one != 0 for one in copies)
                card.token, card.kinds = token, allowed[mask]
        return unknown[: len(uncertain)]
