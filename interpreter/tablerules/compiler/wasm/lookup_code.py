"""Writes a lookup's table into the fixed memory, and the code that reads it."""

from collections.abc import Sequence
from itertools import count

from tablerules.compiler.wasm.module import SubsetCode
from tablerules.compiler.wasm.passes.nodes import FAULTY, Lookup
from tablerules.fast.runtime import base
from tablerules.fast.runtime.base import Items
from tablerules.fast.subset import I16, Array

_NARROW = 2**15  # Smaller numbers take a quarter of the room in caches.


def looked_up(code: SubsetCode, term: Lookup, numbers: Sequence[str]) -> str:
    image, index, step, lowest = code.module.image, [], 1, 0
    for number, values in zip(numbers[::-1], term.ranges[::-1], strict=True):
        index.append(f"{number} * {step}")
        lowest, step = lowest + values.start * step, step * len(values)
    words = [None if cell is FAULTY else image.word(cell, term.type) for cell in term.cells]
    taken = {*words}
    fault = next(word for word in count(-_NARROW, -1) if word not in taken)
    kind = Array[I16] if all(abs(word or 0) < _NARROW for word in taken) else Items
    cells = image.array(kind, (fault if word is None else word for word in words))
    found = f"{code.text(cells)}[{' + '.join([*index, code.text(-lowest)])}]"
    if term.operation.can_fail:
        found = code.store(found)
        code.line(f"if {found} == {code.text(fault)}: {code.call(base.stop, base.FAULT)}")
    return found
