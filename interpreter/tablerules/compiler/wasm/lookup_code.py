"""Writes a lookup's table into the fixed memory, and the code that reads it."""

from collections.abc import Sequence
from itertools import count

from tablerules.compiler.wasm.module import SubsetCode
from tablerules.compiler.wasm.passes.nodes import FAULTY, Lookup
from tablerules.fast.image import Image
from tablerules.fast.runtime import base
from tablerules.fast.runtime.base import Items
from tablerules.fast.subset import I16, Array

_NARROW = 2**15  # Smaller numbers take a quarter of the room in caches.


def looked_up(code: SubsetCode, term: Lookup, numbers: Sequence[str]) -> str:
    index, step, lowest = [], 1, 0
    for number, values in zip(numbers[::-1], term.ranges[::-1], strict=True):
        index.append(f"{number} * {step}")
        lowest, step = lowest + values.start * step, step * len(values)
    key = id(term.cells), term.type
    if key not in code.module.made:  # The entry keeps the cells, and so their id, alive.
        code.module.made[key] = *_stored(code.module.image, term), term.cells
    cells, fault, _ = code.module.made[key]
    found = f"{code.text(cells)}[{' + '.join([*index, code.text(-lowest)])}]"
    if term.operation.can_fail:
        found = code.store(found)
        code.line(f"if {found} == {code.text(fault)}: {code.call(base.stop, base.FAULT)}")
    return found


def _stored(image: Image, term: Lookup) -> tuple[Items, int]:
    """Returns the table, and the word that stands in it for a fault."""
    words = [None if cell is FAULTY else image.word(cell, term.type) for cell in term.cells]
    taken = {*words}
    fault = next(word for word in count(-_NARROW, -1) if word not in taken)
    kind = Array[I16] if all(abs(word or 0) < _NARROW for word in taken) else Items
    return image.array(kind, (fault if word is None else word for word in words)), fault
