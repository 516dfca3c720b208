"""What a seat does not know of a game inside the fast engine, for tests that sample it there."""

from tablerules.fast.runtime.recall import knows
from tablerules.fast.runtime.rules import rules
from tablerules.fast.runtime.samples import UnknownCard
from tablerules.fast.runtime.table import kind_of
from tablerules.fast.subset import Array


def find_unknown(seat: int, room: Array[UnknownCard], flags: Array[bool]) -> Array[UnknownCard]:
    """Each may be any card of its type. There is a flag for each card and each kind."""
    count, size = 0, len(rules.kinds)
    for token in range(rules.card_count):
        if not knows(seat, token):
            kinds = flags[count * size : (count + 1) * size]
            for number, kind in enumerate(rules.kinds):
                kinds[number] = kind.type == kind_of(token).type
            room[count].token, room[count].kinds = token, kinds
            count += 1
    return room[:count]
