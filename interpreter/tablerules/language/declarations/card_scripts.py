"""A card's own steps and formulas.

Such a field is a table without a name, which has one column and a row for each different cell. The
card holds its row, so nothing after the checker tells it from any other table.
"""

from tablerules.language.context import Column, Context
from tablerules.language.declarations.tables import cell_value
from tablerules.model.literals import one_line
from tablerules.model.types import ScriptType
from tablerules.source.data import to_data
from tablerules.source.tree import Mapping, Node


class ScriptField:
    def __init__(self, context: Context, column: Column) -> None:
        self._context, self._column = context, column
        self.type = ScriptType("list of steps" if column.kind == "steps" else "formula", [])
        self._rows: dict[str, int] = {}
        context.scripts[self.type] = column

    @property
    def may_be_empty(self) -> bool:
        return self._column.kind == "steps"

    def row(self, cell: Node) -> int:
        """Equal cells share a row, so that cards that read alike are equal."""
        definition = cell_value(self._context, self._column, cell)
        key = repr(to_data(cell)) if definition else ""
        if key not in self._rows:
            self._rows[key] = len(self.type.values)
            self.type.values.append(one_line(_words(cell)) if definition else "none")
            self._column.cells.append(definition)
        return self._rows[key]


def _words(cell: Node) -> str:
    if isinstance(cell, Mapping):
        return "; ".join(f"{key.text}: {_words(value)}" for key, value in cell.pairs())
    return "; ".join(one.word() if one is cell else _words(one) for one in cell.each())
