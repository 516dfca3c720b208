"""Says which numbers are to be varied: those that `--vary` names, or else the costs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.wording import closest, some
from tablerules.measure.balance.numbers import COPIES, Number, Numbers, cards_of
from tablerules.measure.rows.costs import Prices
from tablerules.model.ir.parts import Parts
from tablerules.model.rules import Rules
from tablerules.model.vocabulary import normal

_DECIMAL = r"\s*(-?[0-9]{1,15}(?:\.[0-9]{1,6})?)\s*"
_LIMITS = re.compile(rf"{_DECIMAL}\.\.{_DECIMAL}")
_NAMES_SHOWN = 30


class Varied(NamedTuple):
    numbers: list[Number]
    reason: str  # why these were taken, unless the user has named them
    given: Sequence[str] = ()

    @property
    def patterns(self) -> Sequence[str]:
        """Give what `--vary` would take for them."""
        return self.given or [*dict.fromkeys(one.family for one in self.numbers)]


def varied(numbers: Numbers, patterns: Sequence[str]) -> Varied:
    """Raises ValueError."""
    compiled, every = numbers.base, numbers.every
    if not patterns:
        return _usual(compiled, every)
    found = {x.name: x for pattern in patterns for x in _matching(compiled, every, pattern)}
    return Varied([*found.values()], "", patterns)


def _usual(compiled: Compiled, every: list[Number]) -> Varied:
    prices, tree = Prices(Parts(compiled.checked)).names(compiled), compiled.source.tree
    cells = [(one.holder.owner, one) for one in every if one.holder and one.field != COPIES]
    if costs := [one for owner, one in cells if (owner, one.map_name or one.field) in prices]:
        return Varied(costs, "which the rules make a player pay")
    # A field that makes the cards, as a rank does, says which card it is and not how good.
    if own := [one for owner, one in cells if one.field not in tree["cards"][owner]["one_per"]]:
        return Varied(own, "as the rules make a player pay no cost")
    options = [one for one in every if not one.holder]
    return Varied(options, "as no card has a cost or another number of its own")


def _matching(compiled: Compiled, every: list[Number], pattern: str) -> list[Number]:
    name, has_limits, limits = (part.strip() for part in pattern.partition("="))
    found = named(compiled, every, name)
    if not found:
        raise ValueError(f'"{name}" names no number: {_hint(every, name)}')
    if not has_limits:
        return found
    if not (ends := _LIMITS.fullmatch(limits)) or Fraction(ends[1]) > Fraction(ends[2]):
        raise ValueError(f'expected {name}=LOW..HIGH, with the lower limit first, not "{limits}"')
    return [_within(one, compiled.rules, *map(Fraction, ends.groups())) for one in found]


def named(compiled: Compiled, every: list[Number], name: str) -> list[Number]:
    """A card goes by its label, its id or its name, in that order. `*` stands for anything."""
    owner, _, rest = name.partition(".")
    row, _, field = rest.rpartition(".")
    if not rest:
        return [one for one in every if not one.holder and _fits(name, [one.field])]
    own = [
        (one.holder, one)
        for one in every
        if one.holder and _fits(owner, [one.holder.owner])
        if _fits(field, [one.field, one.map_name or one.field])
    ]
    if found := [one for holder, one in own if _fits(row, [holder.label])]:
        return found
    rules, meant = compiled.rules, set[tuple[str, str]]()
    for (type_, id_), token in rules.ids.items():
        if normal(id_) == normal(row):
            meant.update((type_.name, x.label) for x in rules.kinds if token in x.copies)
    for type_ in () if meant else rules.card_types.values():
        meant.update(
            (type_.name, x.label) for x in cards_of(compiled, type_) if _fits(row, x.names)
        )
    return [one for holder, one in own if (holder.owner, holder.label) in meant]


def _fits(pattern: str, names: Iterable[str]) -> bool:
    parts = re.split(r"\*+", normal(pattern))
    return any(re.fullmatch(".*".join(map(re.escape, parts)), normal(one)) for one in names)


def _within(number: Number, rules: Rules, low: Fraction, high: Fraction) -> Number:
    least, most = ceil(low * number.scale), floor(high * number.scale)
    if not number.holder:
        option = rules.options[number.field]
        least = least if option.minimum is None else max(least, option.minimum)
        most = most if option.maximum is None else min(most, option.maximum)
    limited = replace(number, least=least, most=most)
    if not least <= limited.nearest(least) <= most:
        own = f"{number.least} to {number.most}, by its min and max" if not number.holder else ""
        why = own or "only values that its scale can say"
        raise ValueError(f'"{number.name}" can take no value within these limits: it takes {why}')
    return limited


def _hint(every: list[Number], name: str) -> str:
    owner, _, rest = name.partition(".")
    row, _, field = rest.rpartition(".")
    holders = [one.holder for one in every if one.holder and _fits(field, [one.field])]
    labels = [one.label for one in holders if _fits(owner, [one.owner])]
    if meant := closest(row, labels):
        return f'did you mean "{owner}.{meant}.{field}"?'
    if labels and "." not in row:
        return f'only these have a number for "{field}": {some(labels, _NAMES_SHOWN)}'
    if not every:
        return "this ruleset has no option, and no card with a number"
    return f"there are {some([*dict.fromkeys(one.family for one in every)], _NAMES_SHOWN)}"
