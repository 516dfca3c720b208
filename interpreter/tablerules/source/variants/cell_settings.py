"""Applies settings that name a cell and no option: `table.row.column`, or `kind.card.field`."""

from collections.abc import Mapping as Settings
from dataclasses import replace

from tablerules.diagnostics.catalogue import BAD_SETTING
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.diagnostics.hints import (
    did_you_mean,
    suggest,
)
from tablerules.diagnostics.span import whole
from tablerules.source.ruleset_source import RulesetSource
from tablerules.source.schema.steps_and_cells import SETTINGS, with_checked_cells
from tablerules.source.sheets.cell_steps import steps_in
from tablerules.source.sheets.fields import SheetField, SheetFields, plain, undeclared
from tablerules.source.tree import Mapping, Node, Scalar, Sequence, bare, standing_for, with_value


def is_cell(name: object) -> bool:
    return "." in str(name)


def with_cells(source: RulesetSource, settings: Settings[str, object]) -> RulesetSource:
    tree, found = source.tree, list(source.diagnostics)
    for name in filter(is_cell, settings):
        value = settings[name]
        text = str(value).lower() if value is None or isinstance(value, bool) else str(value)
        tree = _with_cell(tree, str(name), Scalar(whole(str(name), text), text), found)
    if tree is source.tree:
        return source
    return replace(source, tree=with_checked_cells(tree, found), diagnostics=found)


def find_cell(tree: Node, name: str) -> tuple[str, str, str]:
    """Finds the owner, row and column. A card's name is looked up only once the cards are made."""
    owner, _, rest = name.partition(".")
    row, _, column = rest.rpartition(".")
    if not row:
        holders = [key.text for key, node in tree["tables"].pairs() if owner in node["rows"]]
        hint = "write table.row.column, or the kind of card, the card and its field"
        if holders := holders or tree["cards"].names:
            hint = did_you_mean(name, f"{holders[0]}.{name}")
        raise _refusal(name, "this is neither an option nor a cell of a table or a card", hint)
    owners = tree["tables"].names + tree["cards"].names
    owner = _found(name, "table or kind of card", owner, owners)
    is_table = owner in tree["tables"]
    if is_table:
        row = _found(name, "row", row, tree["tables"][owner]["rows"].names)
    elif column in tree["cards"][owner]["computed"]:
        raise _refusal(name, f'"{column}" is computed', "set a field that it is worked out from")
    columns = list(_fields(tree, owner))
    return owner, row, _found(name, "column" if is_table else "field", column, columns)


def _fields(tree: Node, owner: str) -> dict[str, SheetField]:
    # A map can be set as a whole, or one key at a time.
    kind = tree["cards"][owner]
    declared = tree["tables"][owner]["columns"] or kind["fields"]
    names = [*declared.names, *kind["one_per"].names, *(["copies"] if kind else [])]
    others = [undeclared(bare(name), "", kind) for name in names]
    return SheetFields(standing_for(kind.span, owner), declared, tree, others).by_name


def _found(setting: str, what: str, word: str, known: list[str]) -> str:
    alike = [word] if word in known else [one for one in known if plain(one) == plain(word)]
    if len(alike) != 1:
        hint = suggest(word, known) if known else f"this ruleset has no {what}"
        raise _refusal(setting, f'there is no {what} called "{word}"', hint)
    return alike[0]


def _refusal(setting: str, message: str, hint: str | None) -> RulesetError:
    return BAD_SETTING.error(whole("setting", setting), message, hint)


def _with_cell(tree: Mapping, name: str, text: Scalar, found: list[Diagnostic]) -> Mapping:
    owner, row, column = find_cell(tree, name)
    field = _fields(tree, owner)[column]
    # What a single `say` says may hold a semicolon.
    is_steps = field.type == "steps" and not text.text.startswith("say ")
    value = steps_in(text, found) if is_steps else text
    if owner in tree["cards"]:
        card = standing_for(whole("setting", name), row)
        setting = with_value(Mapping(text.span, {}), "card", card)
        setting = _changed(setting, ("set", column), value)
        earlier = tree["cards"][owner][SETTINGS].each()
        return _changed(tree, ("cards", owner, SETTINGS), Sequence(text.span, [*earlier, setting]))
    if field.map_name:
        cells = tree["tables"][owner]["rows"][row][field.map_name] or field.declaration["default"]
        column, value = field.map_name, with_value(cells, column, value)
    return _changed(tree, ("tables", owner, "rows", row, column), value)


def _changed(node: Node, keys: tuple[str, ...], value: Node) -> Mapping:
    key, *deeper = keys
    return with_value(node, key, _changed(node[key], tuple(deeper), value) if deeper else value)
