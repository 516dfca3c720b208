"""Writes the changes that `balance` proposes as a variant, with the reason above each."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from tablerules.authoring.starters import scalar
from tablerules.diagnostics.wording import counted, inert
from tablerules.measure.balance.numbers import Holder, Number, Numbers, marks_of
from tablerules.measure.balance.varied import named
from tablerules.measure.report.balance_reasons import Change
from tablerules.model.literals import whole_number
from tablerules.source.data import in_brackets
from tablerules.source.variants.cell_settings import is_cell
from tablerules.system.text import wrapped

_WIDTH = 100


class BalancedVariant:
    """It also holds what the run was given with `--set`, so that it plays as it was measured."""

    def __init__(self, numbers: Numbers, extends: str) -> None:
        """Raises ValueError for a setting that it cannot hold."""
        self._numbers, self._extends, base = numbers, extends, numbers.base
        written, now = numbers.as_written, {one.name: one for one in numbers.every}
        self._given = []
        for name in filter(is_cell, numbers.settings):
            own = named(base, written, name)
            if not own or any(one.name not in now for one in own):
                raise ValueError(f'"{name}" is no number, so write that change in a variant first')
            self._given += [Change(x, now[x.name].value, "From --set.", None) for x in own]

    def text(self, summary: str, changes: Sequence[Change]) -> str:
        game = self._numbers.base.game
        names = {one.number.name for one in changes}
        every = [*changes, *(one for one in self._given if one.number.name not in names)]
        by_holder: dict[Holder | None, list[Change]] = {}
        for change in every:
            by_holder.setdefault(change.number.holder, []).append(change)
        players = counted(game.players, "player")
        lines = [*_comment(f"Proposed by `tablerules balance`, for {players}. {summary}", 0)]
        name = game.name.removesuffix(", balanced") + ", balanced"
        lines += [f"extends: {scalar(self._extends)}", f"name: {scalar(name)}"]
        if options := [*self._options(by_holder.pop(None, []))]:
            lines += ["", "options:", *options]
        marks = self._numbers.marks_before_and_after({one.number: one.value for one in every})
        for section, is_card in (("tables", False), ("cards", True)):
            holders = [one for one in by_holder if one and one.is_card == is_card]
            lines += ["", f"{section}:"] * bool(holders)
            for owner in dict.fromkeys(one.owner for one in holders):
                lines += [f"  {scalar(owner)}:", "    change:" if is_card else "    rows:"]
                for holder in (one for one in holders if one.owner == owner):
                    lines += (line for x in by_holder[holder] for line in _comment(str(x), 6))
                    cells = in_brackets(self._cells(holder, by_holder[holder]), _word)
                    if is_card:
                        where = scalar(self._condition(holder, marks))
                        lines += [f"      - where: {where}", f"        set: {cells}"]
                    else:
                        lines.append(f"      {scalar(holder.label)}: {cells}")
        return "\n".join(lines) + "\n"

    def _options(self, changes: list[Change]) -> Iterator[str]:
        base, settings = self._numbers.base, self._numbers.settings
        values = {x: (settings[x], f"{x}: from --set.") for x in settings if not is_cell(x)}
        values |= {one.number.field: (str(one.value), str(one)) for one in changes}
        for name, (value, comment) in values.items():
            default = base.source.tree["options"][name]["default"].word()
            is_number = type(base.rules.options[name].value) is int
            if is_number and whole_number(default) is None and len(base.game.player_range) > 1:
                # The default may depend on the players, and only one count was measured.
                others = " ".join(default.split())
                value = f"{value} if count(players) == {base.game.players} else ({others})"
            yield from _comment(comment, 2)
            yield from (f"  {scalar(name)}:", f"    default: {scalar(value)}")

    def _cells(self, holder: Holder, changes: list[Change]) -> dict[str, Any]:
        """A map is written whole, as a part of one would reset the rest."""
        maps, cells = {one.number.map_name for one in changes} - {None}, dict[str, Any]()
        others = (x for x in self._numbers.every if x.holder == holder and x.map_name in maps)
        values: list[tuple[Number, int]] = [(one, one.value) for one in others]
        for number, value in (*values, *(one[:2] for one in changes)):
            within = cells.setdefault(number.map_name, {}) if number.map_name else cells
            within[number.field] = Decimal(number.written(value))
        return cells

    def _condition(self, card: Holder, marks: list[tuple[Holder, dict[str, str]]]) -> str:
        """Take the fewest fields that tell it from the others, before and after their changes."""
        own = marks_of(self._numbers.cells[card])
        alike = [x for other, x in marks if other.owner == card.owner and other != card]
        # Rows that are left out may be like it in any way.
        takes_all = self._numbers.base.source.tree["cards"][card.owner]["without"]
        tests: list[str] = []
        for field in sorted(own, key=lambda one: one != "name"):
            fewer = [one for one in alike if one.get(field) == own[field]]
            if takes_all or len(fewer) < len(alike) or not tests:
                alike = fewer
                tests.append(f"{field} == {own[field]}")
        return " and ".join(tests) or "true"


def _word(one: str | Decimal) -> str:
    return scalar(one) if isinstance(one, str) else f"{one:f}"


def _comment(text: str, indent: int) -> Iterator[str]:
    lines = wrapped(inert(text), _WIDTH - indent - 2).splitlines()
    return (f"{' ' * indent}# {line}" for line in lines)
