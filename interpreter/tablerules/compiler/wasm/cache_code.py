"""Writes the code that keeps a function's results until a card is handled."""

from collections.abc import Callable
from math import prod

from tablerules.compiler.wasm.module import SubsetCode
from tablerules.diagnostics.limits import INTEGER, PLAYERS, ZONES
from tablerules.fast.image import part_types
from tablerules.fast.runtime import base, table
from tablerules.fast.runtime.rules import Cached
from tablerules.fast.subset import Array, size_of
from tablerules.model.ir.terms import Function
from tablerules.model.types import CardType, Enum, Type, ZoneOf, certain

_RESULTS_KEPT = 256  # This holds for each function.


def write_return(code: SubsetCode, function: Function, work_out: Callable[[], str]) -> None:
    """Writes a return of what `work_out` writes. Keys that collide push each other out."""
    body = function.body
    assert body is not None
    used = [local for local in function.parameters if local in body.uses]
    counts = [_values_of(local.type) + 1 for local in used]
    size = min(1 + prod(counts) * (PLAYERS if code.checks_sight else 1), _RESULTS_KEPT)
    is_cached = function.cached and prod(counts) * PLAYERS < INTEGER
    address = code.module.image.cache_room(size * size_of(Cached)) if is_cached else None
    if address is None:
        code.line(f"return {work_out()}")
        return
    key = f"{code.text(base.work)}.viewer" if code.checks_sight else "0"
    for local, count in zip(used, counts, strict=True):
        key = f"({key} * {count} + max({code.names[local]}, -1) + 1)"  # None comes first.
    key, epoch = code.store(key), f"{code.text(base.work)}.epoch"
    kept = code.store(f"{code.text(Array[Cached].at(address, size))}[{key} % {size - 1}]")
    with code.block(f"if {kept}.epoch != {epoch} or {kept}.key != {key}"):
        code.line(f"{kept}.value = {work_out()}")
        if part_types(body.type):
            code.line(f"{code.text(base.work)}.pinned = {code.text(table.table)}.top")
        code.line(f"{kept}.epoch, {kept}.key = {epoch}, {key}")
    code.line(f"return {kept}.value")


def _values_of(type_: Type) -> int:
    """Returns a number above all values that an argument of a cached function can have."""
    match certain(type_):
        case Enum(values=words):
            return len(words)
        case CardType(tokens=tokens):
            return tokens.stop
    return ZONES + 1 if isinstance(certain(type_), ZoneOf) else PLAYERS
