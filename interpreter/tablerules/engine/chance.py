"""The one source of chance: seeded, scripted, or asked of the caller.

A seeded draw is a hash of the seed and the number of draws so far. That is the same on every
platform and Python version, and the generator's whole state is two numbers.
"""

import secrets
import struct
from functools import partial
from hashlib import shake_128
from typing import Any, Self

from tablerules.diagnostics.catalogue import BAD_CHANCE, EMPTY
from tablerules.diagnostics.hints import suggest
from tablerules.engine import log
from tablerules.engine.program import PAUSE
from tablerules.engine.seen_values import describe
from tablerules.engine.sight import ALL_SEEING
from tablerules.engine.table import ChanceNode, Table
from tablerules.model.faults import Fault
from tablerules.model.sorts import unpacked
from tablerules.model.types import CardType, FaceOf, Type
from tablerules.model.vocabulary import fixed_word, normal


class Outcome(str):
    """The text of something that chance may give, with its `probability`."""

    probability: float

    def __new__(cls, text: str, probability: float = 1.0) -> Self:
        outcome = super().__new__(cls, text)
        outcome.probability = probability
        return outcome


def new_seed() -> int:
    """Pick a seed among too many to try, or one hand of cards would give the deal away."""
    return secrets.randbits(128)


def random_numbers(seed: int, draw: int, count: int) -> tuple[int, ...]:
    digest = shake_128(b"%d:%d" % (seed, draw)).digest(8 * count)
    return struct.unpack(f"<{count}Q", digest)


def _numbers(table: Table, count: int) -> tuple[int, ...]:
    table.draws += 1
    table.fuel -= count
    return random_numbers(table.seed, table.draws, count)


def shuffle(table: Table, zone: int, resume: int) -> int:
    kind = table.rules.zones[zone].kind
    if not kind.ordered or not table.zones[zone]:
        return resume
    if table.guide:
        return _shuffled(table, zone, table.guide.order(table, zone), resume)
    return _go_on(table, ChanceNode(kind.holds, table.zones[zone], resume, zone))


def pick(table: Table, type_: Type, items: tuple[Any, ...], public: bool, resume: int) -> int:
    if not items:
        raise Fault(EMPTY, "there is nothing to pick from")
    if table.guide:
        item = table.guide.item(table, type_, items, public)
        return _picked(table, ChanceNode(type_, items, resume, public=public), item)
    if table.script or table.manual:
        return _go_on(table, ChanceNode(type_, items, resume, public=public))
    item = table.result = items[_numbers(table, 1)[0] % len(items)]
    table.log.append((log.PICK, type_, items, item, public))
    return resume


def _word(table: Table, type_: Type, item: Any) -> str:
    type_, item = unpacked(type_, item)
    if isinstance(type_, CardType):
        return table.rules.kinds[table.kinds[int(item)]].label
    if isinstance(type_, FaceOf) and type_.card.is_die:
        record = table.rules.kinds[table.kinds[item[0]]].looks[item[1]].record
        return fixed_word([*type_.card.fields.values()][-1], record[-1])
    return describe(table, ALL_SEEING, type_, item)


def _by_word(table: Table, draw: ChanceNode) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = {}
    items = draw.items
    if isinstance(draw.type, CardType):
        items = tuple(sorted(items, key=table.kinds.__getitem__))
    for item in items:
        found.setdefault(_word(table, draw.type, item), []).append(item)
    return found


def outcomes(table: Table) -> list[Outcome]:
    draw = table.draw
    if draw is None:
        return []
    found = _by_word(table, draw)
    return [Outcome(word, len(items) / len(draw.items)) for word, items in found.items()]


def matching(table: Table, draw: ChanceNode, outcome: str) -> Any:
    """The item that an outcome's text names. Raises LookupError with the reason."""
    found = _by_word(table, draw)
    if outcome in found:
        return found[outcome][0]
    for word, items in found.items():
        if normal(word) == normal(outcome):
            return items[0]
    hint = suggest(outcome, found)
    raise LookupError(f'chance cannot give "{outcome}" here' + (f": {hint}" if hint else ""))


def give(table: Table, draw: ChanceNode, item: Any) -> int:
    """Let chance give this item."""
    if draw.zone is None:
        return _picked(table, draw, item)
    return _go_on(table, _with_drawn(draw, item))


def _with_drawn(draw: ChanceNode, card: int) -> ChanceNode:
    rest = tuple(other for other in draw.items if other != card)
    return draw._replace(items=rest, drawn=(card, *draw.drawn))


def _go_on(table: Table, draw: ChanceNode) -> int:
    while (table.script or table.manual) and len(_by_word(table, draw)) > 1:
        if not table.script:
            table.draw, table.decision, table.drafts = draw, None, {}
            return PAUSE
        try:
            item = matching(table, draw, table.script[0])
        except LookupError as reason:
            raise Fault(BAD_CHANCE, str(reason)) from None
        table.script = table.script[1:]
        if draw.zone is None:
            return _picked(table, draw, item)
        draw = _with_drawn(draw, item)
    items = draw.items
    if draw.zone is None:
        return _picked(table, draw, items[_numbers(table, 1)[0] % len(items)])
    # Python's sort asks for each item's key once, in order, so each gets the next number.
    numbers = iter(_numbers(table, len(items)))
    order = (*sorted(items, key=partial(next, numbers)), *draw.drawn)
    return _shuffled(table, draw.zone, order, draw.resume)


def _shuffled(table: Table, zone: int, order: tuple[int, ...], resume: int) -> int:
    table.zones[zone] = order
    table.log.append((log.SHUFFLE, zone, order))
    table.draw, table.known = None, {}
    return resume


def _picked(table: Table, draw: ChanceNode, item: Any) -> int:
    table.result, table.draw = item, None
    table.log.append((log.PICK, draw.type, draw.items, item, draw.public))
    return draw.resume


class _Script(log.Reader):
    def __init__(self, table: Table) -> None:
        self.table = table
        self.words: list[str] = []

    def pick(self, type_: Type, items: tuple[Any, ...], item: Any, public: bool) -> None:
        if len({_word(self.table, type_, other) for other in items}) > 1:
            self.words.append(_word(self.table, type_, item))

    def shuffle(self, zone: int, order: log.Cards) -> None:
        holds = self.table.rules.zones[zone].kind.holds
        words = [_word(self.table, holds, card) for card in reversed(order)]
        last = words[-1]
        while words and words[-1] == last:  # nothing is drawn once only equal cards are left
            words.pop()
        self.words += words


def script_of(table: Table, first: int = 0, end: int | None = None) -> list[str]:
    """The outcomes of these entries of the log, as a script that gives them again."""
    script = _Script(table)
    script.read(table.log[first:end])
    return script.words
