"""Gathers the functions that can be reached from some entries, and makes a module of them."""

from collections.abc import Mapping

from tablerules.compiler.wasm.translator import wat as op
from tablerules.compiler.wasm.translator.definitions import (
    OutsideSubset,
    ParsedFunction,
    definition_of,
)
from tablerules.compiler.wasm.translator.expressions import Links
from tablerules.compiler.wasm.translator.statements import function_body
from tablerules.fast.instance import PAGE
from tablerules.fast.subset.memory import LinearMemory


def translate(
    entries: Mapping[str, object], memory: LinearMemory, fixed: range, size: int
) -> bytes:
    """A module that exports the entries by these names, and a memory of `size` bytes as "memory".

    The bytes of `memory` at the addresses in `fixed` must be the same when the module runs: what
    is read from there is put into the code. The module holds no data itself.
    """
    links = Links(memory, fixed)
    exports = {name: links.index(_defined(function)) for name, function in entries.items()}
    functions: list[tuple[str, int, bytes]] = []
    table: list[int] = []
    with memory.in_use():
        while True:
            table += [links.index(_defined(one)) for one in memory.functions[len(table) + 1 :]]
            if len(functions) == len(links.functions):
                return op.module(links.types, functions, table, exports, -(-size // PAGE))
            one = links.functions[len(functions)]
            type_ = links.type_index(one.signature)
            functions.append((one.node.name, type_, function_body(links, one)))


def _defined(function: object) -> ParsedFunction:
    definition = definition_of(function)
    if definition is None:
        raise OutsideSubset(f"{function} is no function at the top of a file")
    return definition
