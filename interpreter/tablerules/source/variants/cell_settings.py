"""Settings that name a table's cell, as `table.row.column`, in place of an option."""

from collections.abc import Mapping
from dataclasses import replace

from tablerules.diagnostics.catalogue.file_problems import BAD_SETTING
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.span import whole
from tablerules.diagnostics.wording import suggest
from tablerules.source.edits import bare, with_value
from tablerules.source.ruleset_source import RulesetSource
from tablerules.source.tree import Node, Scalar


def is_cell(name: object) -> bool:
    return "." in str(name)


def with_cells(source: RulesetSource, settings: Mapping[str, object]) -> RulesetSource:
    for name in filter(is_cell, settings):
        value = settings[name]
        text = str(value).lower() if value is None or isinstance(value, bool) else str(value)
        source = _with_cell(source, find_cell(source.tree, str(name)), text)
    return source


def find_cell(tree: Node, name: str) -> tuple[str, str, str]:
    def refuse(message: str, hint: str | None) -> RulesetError:
        return RulesetError([BAD_SETTING.at(whole("setting", name), message, hint)])

    def find(what: str, word: str, among: Node) -> None:
        known = [bare(key.text) if what == "column" else key.text for key, _ in among.pairs()]
        if word not in known:
            hint = suggest(word, known) if known else f"this ruleset has no {what}s"
            raise refuse(f'there is no {what} called "{word}"', hint)

    table, _, rest = name.partition(".")
    row, _, column = rest.rpartition(".")
    if not row:
        holders = [key.text for key, node in tree["tables"].pairs() if table in node["rows"]]
        hint = f'did you mean "{holders[0]}.{name}"?' if holders else "write table.row.column"
        raise refuse("this is neither an option nor a table's cell", hint)
    find("table", table, tree["tables"])
    find("row", row, tree["tables"][table]["rows"])
    find("column", column, tree["tables"][table]["columns"])
    return table, row, column


def _with_cell(source: RulesetSource, cell: tuple[str, str, str], value: str) -> RulesetSource:
    def changed(node: Node, key: str, *deeper: str) -> Node:
        if deeper:
            return with_value(node, key, changed(node[key], *deeper))
        return with_value(node, key, Scalar(whole(".".join(cell), value), value))

    table, row, column = cell
    tables = changed(source.tree["tables"], table, "rows", row, column)
    return replace(source, tree=with_value(source.tree, "tables", tables))
