"""Lists the numbers that a setting can change: options, and the cells of cards and rows."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from math import gcd
from statistics import pstdev
from typing import Any, NamedTuple

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.wording import spoken
from tablerules.language.context import DeclaredColumn, NamedCard
from tablerules.measure.arms import Setup, Treatment
from tablerules.model.literals import whole_number
from tablerules.model.rules import Option
from tablerules.model.types import (
    BOOLEAN,
    NUMBER,
    TEXT,
    CardType,
    Enum,
    MapOf,
    ScriptType,
    Type,
    certain,
)
from tablerules.source.schema.steps_and_cells import declarations
from tablerules.source.sheets.numbers import scale_of
from tablerules.source.variants.cell_settings import is_cell

COPIES = "copies"
_DECIMALS = 10**6  # A scaled number is varied only by amounts that so many decimals can say.


class Holder(NamedTuple):
    """A card or a table's row. A card's label may change with its numbers, but not its place."""

    owner: str  # a kind of card, or a table
    place: int  # in its list
    label: str
    is_card: bool


@dataclass(frozen=True)
class Number:
    """Its values are those that the rules read, which are `scale` times what is written."""

    field: str  # or the key of a map, or an option's name
    value: int
    holder: Holder | None = None
    map_name: str | None = None
    scale: int = 1
    least: int = 0
    most: int = 0
    step: int = 1  # a small change, but one that could be felt

    @property
    def name(self) -> str:
        """It is what `--set` takes."""
        return (
            f"{self.holder.owner}.{self.holder.label}.{self.field}" if self.holder else self.field
        )

    @property
    def family(self) -> str:
        return f"{self.holder.owner}.*.{self.field}" if self.holder else self.field

    @property
    def stride(self) -> int:
        return self.scale // gcd(self.scale, _DECIMALS)

    def written(self, value: int) -> str:
        return f"{Decimal(value) / self.scale:f}"

    def change_to(self, value: int) -> str:
        what = f"{spoken(self.holder.label)}: {spoken(self.field)}" if self.holder else self.field
        return f"{what} {self.written(self.value)} to {self.written(value)}"

    def nearest(self, value: float) -> int:
        """Give the nearest value that it may take."""
        lowest, highest = -((self.value - self.least) // self.stride), self.most - self.value
        strides = min(highest // self.stride, round((value - self.value) / self.stride))
        return self.value + self.stride * max(lowest, strides)


Changes = Mapping[Number, int]  # new values


class Cell(NamedTuple):
    """What a card or a row holds in one field. `column` is for a formula, which is held as text."""

    field: str
    type: Type
    value: Any
    column: DeclaredColumn | None = None


def cards_of(compiled: Compiled, type_: CardType) -> list[NamedCard]:
    listing = compiled.context.named_cards.get(type_)
    return listing().all if listing else []


def cells_of(compiled: Compiled) -> dict[Holder, list[Cell]]:
    found: dict[Holder, list[Cell]] = {}
    for table, columns in compiled.context.columns.items():
        for place, row in enumerate(table.values):
            found[Holder(table.name, place, row, False)] = [
                Cell(name, one.type, one.cells[place])
                if one.kind == "data"
                else Cell(name, TEXT, one.cells[place] and one.cells[place].body.word(), one)
                for name, one in columns.items()
            ]
    for type_ in compiled.rules.card_types.values():
        computed = compiled.source.tree["cards"][type_.name]["computed"]
        found |= {
            Holder(type_.name, card.row, card.label, True): [
                Cell(name, TEXT, field.values[value], compiled.context.scripts[field])
                if isinstance(field, ScriptType)
                else Cell(name, field, value)
                for (name, field), value in zip(type_.fields.items(), card.values, strict=False)
                if name not in computed
            ]
            for card in cards_of(compiled, type_)
        }
    return found


def marks_of(cells: list[Cell]) -> dict[str, str]:
    """Write the values by which a condition can tell a card from others, with its words first."""
    words, others = {}, {}
    for field, type_, value, column in cells:
        type_ = certain(type_)
        if column:
            continue
        if value is None or type_ in (NUMBER, BOOLEAN):
            others[field] = str(value).lower()
        elif type_ is TEXT or isinstance(type_, Enum):
            word = type_.values[value] if isinstance(type_, Enum) else value
            if word.isprintable() and (quote := next((x for x in "'\"" if x not in word), None)):
                words[field] = f"{quote}{word}{quote}"
    return words | others


class Numbers:
    """Holds `every` number of a treatment, with the limits that hold unless the user gives others.

    A setting names a card as it is without settings, which is as the `base` has it.
    """

    def __init__(self, treatment: Treatment) -> None:
        self._treatment, self._holder_count = treatment, len(cells_of(treatment.compiled))
        self.settings, self.base = treatment.settings, treatment.compiled
        if any(map(is_cell, self.settings)):
            options = {name: one for name, one in self.settings.items() if not is_cell(name)}
            self.base = Compiled(treatment.source, treatment.game.players, options)
        self.cells = cells_of(self.base)
        self._marks = {x: marks_of(cells) for x, cells in self.cells.items() if x.is_card}
        alike = Counter(map(_identity, self._marks.items()))
        # A variant could not name a card that only its steps or formulas tell from another.
        twins = {card for card, marks in self._marks.items() if alike[_identity((card, marks))] > 1}
        holders = {one[:2]: one for one in self.cells if one not in twins}
        self.as_written = self.every = _numbers_of(self.base, holders)
        if self.base is not treatment.compiled:
            self.every = _numbers_of(treatment.compiled, holders)

    def marks_before_and_after(self, changes: Changes) -> list[tuple[Holder, dict[str, str]]]:
        after: dict[Holder, dict[str, str]] = {}
        for number, value in changes.items():
            if (card := number.holder) and number.field in self._marks.get(card, ()):
                after[card] = after.get(card, self._marks[card]) | {number.field: str(value)}
        return [*self._marks.items(), *after.items()]

    def treatment(self, changes: Changes) -> Treatment | None:
        """Load the game with these changes, unless it refuses them or loses a card by them."""
        first, setup = self._treatment, with_changes(self._treatment.setup, changes)
        try:
            changed = Treatment(first.source, dict(setup.options), setup.seating)
        except RulesetError:
            return None
        return changed if len(cells_of(changed.compiled)) == self._holder_count else None

    def allow(self, changes: Changes) -> bool:
        """A variant could not name a card that becomes what another is or was."""
        marks = self.marks_before_and_after(changes)
        alike = Counter(map(_identity, marks))
        are_apart = all(alike[_identity(one)] == 1 for one in marks[len(self._marks) :])
        return are_apart and self.treatment(changes) is not None


def with_changes(setup: Setup, changes: Changes) -> Setup:
    written = {number.name: number.written(value) for number, value in changes.items()}
    # A setting of the same cell under another name stands earlier, and so gives way.
    return setup._replace(options=(*({**dict(setup.options), **written}).items(),))


def _identity(marked: tuple[Holder, dict[str, str]]) -> object:
    return marked[0].owner, *marked[1].items()


def _numbers_of(compiled: Compiled, holders: Mapping[tuple[str, int], Holder]) -> list[Number]:
    families: dict[str, list[Number]] = {}
    copies = _copies(compiled)
    for own, cells in cells_of(compiled).items():
        if not (holder := holders.get(own[:2])):
            continue
        found = [one for cell in cells for one in _in_cell(compiled, holder, cell)]
        if holder.is_card and (count := copies.get((own.owner, own.label))):
            found.append(Number(COPIES, count, holder))
        for number in found:
            families.setdefault(number.family, []).append(number)
    options = (one for one in compiled.rules.options.values() if type(one.value) is int)
    return [*map(_of_option, options), *(x for own in families.values() for x in _limited(own))]


def _in_cell(compiled: Compiled, holder: Holder, cell: Cell) -> Iterator[Number]:
    owner = compiled.source.tree["cards" if holder.is_card else "tables"][holder.owner]
    scale, type_ = scale_of(declarations(owner)[cell.field]), certain(cell.type)
    if cell.value is None:
        return
    if cell.column:
        is_number = cell.column.kind == "formula" and certain(cell.column.type) is NUMBER
        if is_number and (value := whole_number(cell.value)) is not None:
            yield Number(cell.field, value, holder)
    elif type_ is NUMBER:
        yield Number(cell.field, cell.value, holder, scale=scale)
    elif isinstance(type_, MapOf) and isinstance(type_.key, Enum):
        for key, value in cell.value.items():
            if certain(type_.value) is NUMBER and value is not None:
                yield Number(type_.key.values[key], value, holder, cell.field, scale)


def _copies(compiled: Compiled) -> dict[tuple[str, str], int]:
    """A card that stands in several rows has no one number of copies."""
    firsts = Counter(compiled.rules.ids.values())
    return {
        (kind.type.name, kind.label): len(kind.copies) - kind.spares
        for kind in compiled.rules.kinds
        if sum(firsts[token] for token in kind.copies) == 1
    }


def _of_option(option: Option) -> Number:
    value = int(option.value)
    least = min(value, 1, 4 * value) if option.minimum is None else option.minimum
    most = max(4 * value, value + 10) if option.maximum is None else option.maximum
    return Number(option.name, value, least=least, most=most, step=max(1, round(abs(value) / 8)))


def _limited(family: list[Number]) -> list[Number]:
    """A number stays near those of its field. None falls to 0 unless one of them is that low."""
    values, stride = [one.value for one in family], family[0].stride
    low, high = min(values), max(values)
    step = stride * max(1, round(max(pstdev(values) / 3, abs(low) / 8) / stride))
    room = max(2 * step, (high - low) // 2)
    least = max(stride, low - room) if low > 0 else low and low - room
    return [replace(one, least=least, most=high + room, step=step) for one in family]
