"""Gathers the functions that can be reached from some entries, and makes a module of them."""

from collections.abc import Mapping

from tablerules.compiler.wasm.translator.expressions import Links
from tablerules.compiler.wasm.translator.parsed_functions import (
    OutsideSubset,
    ParsedFunction,
    definition_of,
)
from tablerules.compiler.wasm.translator.statements import function_text
from tablerules.fast.instance import PAGE
from tablerules.fast.subset import LinearMemory


def translate(entries: Mapping[str, object], memory: LinearMemory, fixed: range, size: int) -> str:
    """Returns a module's text. It exports the entries by these names, and `size` bytes as "memory".

    The bytes of `memory` at the addresses in `fixed` must be the same when the module runs: what
    is read from there is put into the code. The module holds no data itself.
    """
    links = Links(memory, fixed)
    fields = [
        f'(export "{name}" (func {links.index(_defined(one))}))' for name, one in entries.items()
    ]
    table: list[int] = []
    with memory.in_use():
        _extend_table(table, links)
        for number, (one, given) in enumerate(links.functions):  # Translating one may add more.
            fields.append(f"(func ${one.node.name}.{number} {function_text(links, one, given)})")
            _extend_table(table, links)
    # The table's first place stays empty, so that 0 can stand for None.
    places = len(table) + 1
    fields.append(f"(table {places} {places} funcref)")
    fields.append(f"(elem (i32.const 1) func {' '.join(map(str, table))})")
    fields.append(f'(memory (export "memory") {-(-size // PAGE)}) (tag)')
    return "\n".join(["(module", *fields, ")"])


def _extend_table(table: list[int], links: Links) -> None:
    """Adds the functions that have become values since the last call."""
    table += [links.index(_defined(one)) for one in links.memory.functions[len(table) + 1 :]]


def _defined(function: object) -> ParsedFunction:
    definition = definition_of(function)
    if definition is None:
        raise OutsideSubset(f"{function} is no function at the top of a file")
    return definition
