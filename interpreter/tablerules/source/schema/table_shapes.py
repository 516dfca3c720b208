"""What the schema cannot say about tables: a cell's shape depends on its column's type."""

from functools import partial

from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.source.edits import Entries, bare, with_changed, with_each_changed, with_value
from tablerules.source.schema.shapes import Shape, shape
from tablerules.source.schema.step_order import in_step_order
from tablerules.source.schema.tree_check import SchemaCheck
from tablerules.source.tree import Mapping, Node, Scalar


def column_type(column: Node) -> str:
    return (column["type"] if isinstance(column, Mapping) else column).word().strip()


def cell_shape(column: Node) -> Shape:
    words = column_type(column).split()
    if words == ["steps"]:
        return shape("steps")
    return shape("expression" if "formula" in words else "data")


def with_checked_cells(tree: Mapping, found: list[Diagnostic]) -> Mapping:
    """Checks the cells that hold steps or formulas, and the defaults of their columns."""
    if "tables" not in tree:
        return tree
    check = SchemaCheck(found)
    return with_value(tree, "tables", with_each_changed(tree["tables"], partial(_table, check)))


def _table(check: SchemaCheck, table: Node) -> Node:
    by_column = {bare(name.text): cell_shape(column) for name, column in table["columns"].pairs()}

    def column(node: Node) -> Node:
        return _cells(check, node, {"default": cell_shape(node)})

    def row(node: Node) -> Node:
        return _cells(check, node, by_column)

    table = with_changed(table, "columns", lambda columns: with_each_changed(columns, column))
    return with_changed(table, "rows", lambda rows: with_each_changed(rows, row))


def _cells(check: SchemaCheck, row: Node, wanted: dict[str, Shape]) -> Node:
    entries: Entries = {}
    for key, cell in row.pairs():
        inner = wanted.get(bare(key.text))
        if inner and not isinstance(cell, Scalar):
            cell = check.mended(cell, inner, key)
        entries[key.text] = (key, in_step_order(cell) if inner is shape("steps") else cell)
    return Mapping(row.span, entries) if entries else row
