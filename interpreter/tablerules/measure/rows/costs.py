"""Reads from the rules what a card or a table's row costs. No ruleset has to say so."""

from collections.abc import Iterator
from typing import Any

from tablerules.compiler.loader import Compiled
from tablerules.measure.rows.card_uses import reached
from tablerules.model.ir import steps as ir
from tablerules.model.ir.parts import Parts, terms_from, terms_of_action
from tablerules.model.ir.steps import CheckedAction
from tablerules.model.ir.terms import Arithmetic, Column, Field, Local, Term, WithEntry
from tablerules.model.rules import NO_FACE, CardKind
from tablerules.model.types import NUMBER, CardType, Enum, FaceOf, ListOf, MapOf, Type, certain

Price = Field | Column


class Prices:
    """A price is a field or a column that an action takes from its player. Several goods add up."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._prices: dict[Type, list[Price]] = {}  # by the kind of card or the table
        # What an action first checks that its player can afford is more surely a price than a blow.
        for must_afford in (True, False):
            for action in parts.actions:
                found: dict[Type, dict[object, Price]] = {}
                for price in self._prices_in(action, must_afford):
                    name = price.slot if isinstance(price, Field) else repr(price.cells)
                    found.setdefault(_owner(price), {})[name] = price
                for owner, prices in found.items():
                    self._prices.setdefault(owner, [*prices.values()])

    def of_card(self, kind: CardKind) -> int | None:
        fields = (one for one in self._prices.get(kind.type, ()) if isinstance(one, Field))
        amounts = [kind.looks[NO_FACE].record[one.slot] for one in fields]
        return None if all(one is None for one in amounts) else sum(map(_total, amounts))

    def of_rows(self) -> Iterator[tuple[Enum, list[int]]]:
        for table, prices in self._prices.items():
            if isinstance(table, Enum):
                columns = (one.cells for one in prices if isinstance(one, Column))
                yield table, [sum(map(_total, cells)) for cells in zip(*columns, strict=True)]

    def names(self, compiled: Compiled) -> set[tuple[str, str]]:
        """Name each kind of card or table with a price, and that field or column."""
        found = set[tuple[str, str]]()
        for owner, prices in self._prices.items():
            slots = [one.slot for one in prices if isinstance(one, Field)]
            cells = [[*one.cells] for one in prices if isinstance(one, Column)]
            if isinstance(owner, CardType):
                found.update((owner.name, x) for x in owner.fields if owner.slot(x) in slots)
            elif isinstance(owner, Enum):
                columns = compiled.context.columns.get(owner, {})
                found.update((owner.name, x) for x in columns if columns[x].cells in cells)
        return found

    def _prices_in(self, action: CheckedAction, must_afford: bool) -> Iterator[Price]:
        paid = [one.size[0] for one in action.choices if one.size]
        checked = {read for term in terms_of_action(action) for read in term.reads}
        for step in reached(action.procedure.body, with_effects=False):
            if isinstance(step, ir.SetVariable) and _is_paid_by_me(step, step.variable in checked):
                if step.variable in checked or not must_afford:
                    paid += _taken_off(step)
            elif isinstance(step, ir.Move) and not step.cards.reads.isdisjoint(checked):
                paid += (one for one in step.cards.parts if certain(one.type) is NUMBER)
        seen = {one.local for one in action.choices}
        while paid:
            term = paid.pop()
            yield from (x for x in terms_from([term]) if isinstance(x, Price) and _is_amount(x))
            for local in sorted(term.uses - seen, key=lambda one: one.name):
                seen.add(local)
                paid += self._amounts_given_to(local)

    def _amounts_given_to(self, local: Local) -> list[Term]:
        """Follow a parameter such as that of `pay(n)`, or an item of a list of goods."""
        type_, given = certain(local.type), self._parts.bindings.get(local, [])
        if isinstance(type_, Enum):
            return [one for one in given if _is_amount(one)]
        return given if type_ is NUMBER or isinstance(type_, MapOf) else []


def _is_paid_by_me(step: ir.SetVariable, is_checked: bool) -> bool:
    """A common purse counts only if the action looks into it, as a monster's life falls too."""
    if step.owner is None:
        return is_checked
    return {one.name for one in step.owner.uses} == {"me"} and (step.owner.size == 1 or is_checked)


def _taken_off(step: ir.SetVariable) -> list[Term]:
    value, keys = step.value, list[Term]()
    if isinstance(value, WithEntry):
        keys, value = [value.key], value.value
    is_taken = isinstance(value, Arithmetic) and value.sign == "-"
    return [value.parts[1], *keys] if is_taken and step.variable in value.parts[0].reads else []


def _is_amount(term: Term) -> bool:
    match certain(term.type) if isinstance(term, Price) else None:
        case MapOf(value=type_):
            return certain(type_) is NUMBER
        case ListOf(item=type_):
            return isinstance(type_, Enum)
        case type_:
            return type_ is NUMBER


def _owner(price: Price) -> Type:
    type_ = certain(price.parts[0].type)
    return type_.card if isinstance(type_, FaceOf) else type_


def _total(amount: Any) -> int:
    """It is a number, a number for each good, or a list of goods."""
    if isinstance(amount, dict):
        return sum(map(_total, amount.values()))
    return len(amount) if isinstance(amount, tuple | list) else amount or 0
