"""Works out which cards a game has: generated, listed, changed and left out."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from math import prod
from typing import Any

from tablerules.diagnostics.catalogue import BAD_SETTING, MISSING_VALUE, TOO_BIG, UNCLEAR
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.limits import CARDS
from tablerules.diagnostics.span import SourceFile, Span
from tablerules.diagnostics.wording import counted
from tablerules.language.context import Context, DeclaredColumn, Scope
from tablerules.language.declarations.fixed_values import Fixed, data, fixed
from tablerules.language.declarations.tables import (
    cell_value,
    read_column,
    report_missing,
    report_strays,
)
from tablerules.language.expressions.conversions import fit, wrong_type
from tablerules.model.faults import Fault
from tablerules.model.ir.terms import Local
from tablerules.model.literals import one_line
from tablerules.model.types import (
    BOOLEAN,
    MISTAKE,
    NUMBER,
    CardType,
    Enum,
    ListOf,
    MapOf,
    Maybe,
    ScriptType,
    Type,
)
from tablerules.source.data import to_data
from tablerules.source.tree import Absent, Broken, Mapping, Node, Scalar, tail


@dataclass
class CardRow:
    values: dict[str, Any]  # by field
    span: Span
    id: str
    number: int  # its place before any row is left out
    copies: int | None = None
    # Each `change` that applied to it, with the values that it had before.
    changes: list[tuple[Span, dict[str, Any]]] = field(default_factory=list)


class CardList:
    """The rows of one kind of card. It fills in the type's own fields as it reads them."""

    def __init__(
        self,
        context: Context,
        card_type: CardType,
        node: Node,
        settings: list[tuple[set[int], Node]],
    ) -> None:
        self.context = context
        self.settings = settings  # the numbers of rows, and their new cells
        self.scripts: dict[str, ScriptField] = {}
        self.type = card_type
        self.node = node
        self.locals: dict[str, Local] = {}
        self.defaults: dict[str, Any] = {}
        self.rows: list[CardRow] = []
        self.formulas: list[Fixed] = []  # of the computed fields
        # Expressions over fields are run only while every card has sound values for them.
        self.reported = context.reported
        self.lacks_rows = any(isinstance(row, Broken) for row in node["list"].each())

    @property
    def sound(self) -> bool:
        return self.context.reported == self.reported and not self.lacks_rows

    def scope(self) -> Scope:
        return self.context.scope().bind(*self.locals.values())

    def add_field(self, key: Scalar, type_: Type) -> None:
        self.context.is_name(key)
        self.context.note("field", key.text, key.span)
        self.type.fields[key.text] = type_
        self.locals[key.text] = Local(key.text, type_, key.span)

    def each(self, function: Any) -> list[Any]:
        """Works out a function of the fields for each row."""
        return [function(*row.values.values()) if self.sound else None for row in self.rows]

    def read(self) -> None:
        context, node = self.context, self.node
        generated = {key: fixed(context.scope(), source) for key, source in node["one_per"].pairs()}
        for key, source in generated.items():
            listing = source.type
            if not isinstance(listing, ListOf):
                listing = ListOf(wrong_type(context.scope(), source.term, "an enum or a list").type)
                source.run = None
            self.add_field(key, listing.item)
        for key, declaration in node["fields"].pairs():
            self._declare(key, declaration)
        for key, source in generated.items():
            if source.run:
                fit(context.scope(), source.term, ListOf(self.type.fields[key.text]))
        if generated or not node["list"]:
            self._generate({key.text: source() or () for key, source in generated.items()})
        for row in node["list"].each():
            self._read_row(row)
        self._adjust()

    def _declare(self, key: Scalar, declaration: Node) -> None:
        column, default = read_column(self.context, key, declaration, "field")
        name, script = column.name, None
        if column.kind != "data":
            script = self.scripts[name] = ScriptField(self.context, column)
        self.add_field(tail(key, 0, len(name)), script.type if script else column.type)
        if default or (script and script.may_be_empty):
            self.defaults[name] = self._cell(name, default)

    def _cell(self, name: str, cell: Node) -> Any:
        script = self.scripts.get(name)
        if script is None:
            return data(self.context, cell, self.type.fields[name])
        if cell.word("?") == "" and not script.may_be_empty:
            hint = 'fill it in, or give the field a "default"'
            self.context.report(MISSING_VALUE, cell.span, f'this row has no "{name}"', hint)
            cell = Absent(cell.span)
        return script.row(cell)

    def _add(self, values: dict[str, Any], row: Node, complain: bool = True) -> CardRow:
        if len(self.rows) >= CARDS:
            raise _too_many(row.span)
        for name, type_ in self.type.fields.items():
            if complain and name not in values | self.defaults and not isinstance(type_, Maybe):
                report_missing(self.context, row, name, type_)
        filled = {name: values.get(name, self.defaults.get(name)) for name in self.type.fields}
        self.rows.append(CardRow(filled, row.span, str(len(self.rows) + 1), len(self.rows)))
        return self.rows[-1]

    def _generate(self, choices: dict[str, tuple[Any, ...]]) -> None:
        node = self.node["one_per"] or self.node
        if prod(map(len, choices.values())) > CARDS:
            raise _too_many(node.span)
        for values in product(*choices.values()):
            self._add(dict(zip(choices, values, strict=True)), node)

    def _values(self, row: Node, also: tuple[str, ...]) -> tuple[dict[str, Any], bool]:
        """The fields that a row fills, and whether all its keys are known."""
        context, values = self.context, {}
        known = [*self.type.fields, *also]
        for name, type_ in self.type.fields.items():
            cell = row[name]
            if cell and not (cell.word("?") == "" and name in self.defaults):
                values[name] = self._cell(name, cell)
            elif isinstance(type_, MapOf) and isinstance(type_.key, Enum):
                known += type_.key.values
                if filled := [word for word in type_.key.values if row[word]]:
                    for word in filled:
                        context.use(word, "value")
                    values[name] = self._columns(row, name, type_.key, type_.value)
        if MISTAKE in self.type.fields.values():
            return values, False
        return values, not report_strays(context, row, known, "field")

    def _columns(self, row: Node, name: str, keys: Enum, type_: Type) -> dict[int, Any]:
        """Reads a map from a column for each key. An empty cell is none, or else the default's."""
        is_needed, found = not isinstance(type_, Maybe), {}
        usual = (is_needed and self.defaults.get(name)) or {}
        for key, word in enumerate(keys.values):
            cell = row[word]
            if key in usual and (not cell or cell.word("?") == ""):
                found[key] = usual[key]
                continue
            if is_needed and not cell:
                report_missing(self.context, row, word, type_)
            found[key] = data(self.context, cell, type_) if cell else None
        return found

    def _read_row(self, node: Node) -> None:
        values, complete = self._values(node, ("id", "copies"))
        row = self._add(values, node, complain=complete and any(node.pairs()))
        row.id = node["id"].word().strip() or row.id
        if node["copies"].word():
            row.copies = data(self.context, node["copies"], NUMBER)

    def _adjust(self) -> None:
        node = self.node
        for change in node["change"].each():
            values, _ = self._values(change["set"], ("copies",))
            copies = change["set"]["copies"]
            hits = self.each(fixed(self.scope(), change["where"], BOOLEAN))
            for row, hit in zip(self.rows, hits, strict=True):
                if hit:
                    row.changes.append((change.span, dict(row.values)))
                    row.values.update(values)
                    row.copies = data(self.context, copies, NUMBER) if copies else row.copies
        for numbers, cells in self.settings:
            for row in (self.rows[number] for number in numbers):
                self._set(row, cells)
        for key, source in node["computed"].pairs():
            formula = fixed(self.scope(), source)
            self.formulas.append(formula)
            for row, value in zip(self.rows, self.each(formula), strict=True):
                row.values[key.text] = value
            self.add_field(key, formula.type)
        self._leave_out(node["without"].each())
        usual = self.each(fixed(self.scope(), node["copies"], NUMBER)) if node["copies"] else None
        for place, row in enumerate(self.rows):
            if row.copies is None:
                row.copies = usual[place] if usual else 1
            if row.copies is not None and row.copies < 0:
                self.context.report(BAD_SETTING, row.span, "a card cannot have fewer than 0 copies")
        before = sum(len(kind.copies) for kind in self.context.rules.kinds)
        if before + sum(max(0, row.copies or 0) for row in self.rows) > CARDS:
            raise _too_many((node["copies"] or node).span)

    def _set(self, row: CardRow, cells: Node) -> None:
        [(key, cell)] = cells.pairs()
        if key.text in self.type.fields:
            values, _ = self._values(cells, ())
            row.values[key.text] = values.get(key.text, self.defaults.get(key.text))
            return
        if key.text == "copies":
            row.copies = data(self.context, cell, NUMBER)
        for name, type_ in self.type.fields.items():  # a single key of a map
            keys = type_.key if isinstance(type_, MapOf) else None
            if isinstance(type_, MapOf) and isinstance(keys, Enum) and key.text in keys.index:
                new = {keys.index[key.text]: data(self.context, cell, type_.value)}
                row.values[name] = {**row.values[name], **new}

    def _leave_out(self, conditions: list[Node]) -> None:
        tests = [(one, fixed(self.scope(), one, BOOLEAN)) for one in conditions]
        for condition, test in tests:
            hits = list(zip(self.rows, self.each(test), strict=True))
            self.rows = [row for row, hit in hits if not hit]
            layer = condition.span.file.layer
            later = [other for one, other in tests if one.span.file.layer > layer]
            lost: dict[tuple[str, SourceFile], list[Span]] = {}
            for row in (row for row, hit in hits if hit):
                cause = self._later_cause(row, layer, test)
                if cause and not any(self._met(other, row.values) for other in later):
                    lost.setdefault((cause[0], cause[1].file), []).append(cause[1])
            for (done, _), places in lost.items():
                self._report_lost(condition, done, places)

    def _report_lost(self, condition: Node, done: str, places: list[Span]) -> None:
        written = " ".join(condition.word().split())
        self.context.report(
            UNCLEAR,
            places[0],
            f"an inherited `without` would remove {counted(len(places), 'card')} {done} here",
            f"it is `{written}`, at {condition.span}",
            "to keep them, write `replace without:` with a condition that spares them",
            f"to leave them out, repeat `without: {written}` in the variant",
        )

    def _later_cause(self, row: CardRow, layer: int, test: Fixed) -> tuple[str, Span] | None:
        """What a file after that layer did, without which the row would not meet the test."""
        if row.span.file.layer > layer:
            return "added", row.span
        for span, before in reversed(row.changes):
            if span.file.layer > layer and not self._met(test, before):
                return "changed", span
        return None

    def _met(self, test: Fixed, fields: dict[str, Any]) -> bool:
        """Says whether a row with these fields would meet the test.

        It is no card, so nothing fails.
        """
        values = list(fields.values())[: len(self.locals) - len(self.formulas)]
        with suppress(Fault):
            for formula in (*self.formulas, test):
                values.append(formula.run(*values) if formula.run else None)
            return bool(values[-1])
        return False


class ScriptField:
    """A field that holds a card's own steps or formula.

    It is a table without a name, which has one column and a row for each different cell. The card
    holds its row, so nothing after the checker tells it from any other table.
    """

    def __init__(self, context: Context, column: DeclaredColumn) -> None:
        self._context, self._column = context, column
        self.type = ScriptType("list of steps" if column.kind == "steps" else "formula", [])
        self._rows: dict[str, int] = {}
        context.scripts[self.type] = column

    @property
    def may_be_empty(self) -> bool:
        return self._column.kind == "steps"

    def row(self, cell: Node) -> int:
        # Equal cells share a row, so that cards that read alike are equal.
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


def _too_many(span: Span) -> RulesetError:
    return TOO_BIG.error(span, f"a game can have at most {CARDS:,} cards")
