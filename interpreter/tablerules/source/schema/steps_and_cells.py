"""What the schema cannot say: the order of a step's keys, and the shape of a column's cells."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.source.schema.shapes import Shape, leading_keys, shape
from tablerules.source.schema.tree_check import SchemaCheck
from tablerules.source.tree import (
    Mapping,
    Node,
    Scalar,
    Sequence,
    bare,
    with_changed,
    with_each_changed,
    with_each_part,
    with_value,
)

T = TypeVar("T")
SETTINGS = "settings"  # where a kind of card has its `--set`s. No author can write this key
_HOLD_STEPS = ("do", "then", "else")


def enum_values(enum: Node) -> list[Scalar]:
    """An enum's values, whether it lists them or gives each a text."""
    return enum.keys or [value for value in enum.each() if isinstance(value, Scalar)]


def column_type(column: Node) -> str:
    return (column["type"] if isinstance(column, Mapping) else column).word().strip()


def cell_shape(column: Node) -> Shape:
    words = column_type(column).split()
    if words == ["steps"]:
        return shape("steps")
    return shape("expression" if "formula" in words else "data")


def with_checked_cells(tree: Mapping, found: list[Diagnostic]) -> Mapping:
    """Checks the cells that hold steps or formulas, and the defaults of their columns."""
    check = SchemaCheck(found)

    def checked(key: Scalar, cell: Node, wanted: Shape) -> Node:
        cell = cell if isinstance(cell, Scalar) else check.mended(cell, wanted, key)
        return in_step_order(cell) if wanted is shape("steps") else cell

    return with_rule_cells(with_rule_cells(tree, "tables", checked), "cards", checked)


def with_rule_cells(
    tree: Mapping, section: str, change: Callable[[Scalar, Node, Shape], Node]
) -> Mapping:
    """Changes each cell of the tables, or of the cards, that holds steps or a formula."""

    def changed(_: Scalar, owner: Node) -> Node:
        shapes = {bare(name.text): cell_shape(one) for name, one in declarations(owner).pairs()}
        rules = {name: wanted for name, wanted in shapes.items() if wanted is not shape("data")}
        return with_cells_of(owner, rules, change)

    return with_each_part(tree, section, changed)


def declarations(owner: Node) -> Node:
    """The fields of a kind of card, or the columns of a table."""
    return owner["columns"] if "rows" in owner else owner["fields"]


def with_cells_of(
    owner: Node, names: dict[str, T], change: Callable[[Scalar, Node, T], Node]
) -> Node:
    """Changes all that a table or a kind of card gives for these columns, defaults included."""

    def row(cells: Node) -> Node:
        for key, cell in list(cells.pairs()):
            if bare(key.text) in names:
                cells = with_value(cells, key.text, change(key, cell, names[bare(key.text)]))
        return cells

    if not names:
        return owner
    declared = declarations(owner)
    for key, one in list(declared.pairs()):
        if bare(key.text) in names and "default" in one:
            default = change(key, one["default"], names[bare(key.text)])
            declared = with_value(declared, key.text, with_value(one, "default", default))
    owner = with_value(owner, "columns" if "rows" in owner else "fields", declared)
    owner = with_changed(owner, "rows", partial(with_each_changed, change=row))
    owner = with_changed(owner, "list", partial(_with_items, row))
    edits = partial(_with_items, partial(with_changed, key="set", change=row))
    return with_changed(with_changed(owner, "change", edits), SETTINGS, edits)


def _with_items(change: Callable[[Node], Node], items: Node) -> Node:
    return Sequence(items.span, [change(item) for item in items.each()])


def with_ordered_steps(tree: Mapping) -> Mapping:
    for key in ("setup", "play"):
        tree = with_changed(tree, key, in_step_order)
    for key in ("procedures", "actions", "triggers"):
        tree = with_changed(tree, key, partial(with_each_changed, change=in_step_order))
    return tree


def in_step_order(node: Node) -> Node:
    """Puts each step's leading key first, as a program that writes YAML may sort the keys."""
    if not isinstance(node, Mapping):
        return with_each_changed(node, in_step_order)
    entries = {lead: node.entries[lead] for lead in leading_keys() if lead in node.entries}
    for key, value in node.pairs():
        entries[key.text] = (key, in_step_order(value) if key.text in _HOLD_STEPS else value)
    return Mapping(node.span, entries)
