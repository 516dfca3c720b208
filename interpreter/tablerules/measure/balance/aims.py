"""Says what a game is to be like, and how far from that a figure is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.wording import joined, spoken
from tablerules.measure.balance import figures as f
from tablerules.measure.balance.figures import Figure, Figures, Reading
from tablerules.measure.rows.layout import sides_of
from tablerules.measure.verdict.shares import ADVANTAGE
from tablerules.model.vocabulary import normal

EVEN, ANY = "even", "any"
USUAL = (f.SEATS, f.ROLES, f.CARDS)
MET, NEAR, MISSED = "met", "near", "missed"
_NEAR_A_NUMBER = 0.05  # of it
# A card is far from the others of its kind beyond twice their usual distance, but within these
# bounds. They count in the least effects of a playtest, each of which is two wins in 100.
_FAR_FROM, _FAR_AT_LATEST = 1.5, 7.5
_SKILL_KEPT = 0.95  # of the lead over random play
# A card keeps a share of its plays, or else has a share of those of a seldom played card. One that
# is too strong was played more than it deserves, and may end up as the dearest.
_PLAYS_KEPT, _PLAYS_NEEDED, _PLAYS_OF_THE_STRONG = 1 / 3, 1 / 2, 1 / 6
_MORE_UNFINISHED = 0.002
_AMOUNT = r"\s*(-?[0-9]{0,15}\.?[0-9]{1,15})\s*(%?)\s*"
_TARGET = re.compile(rf"{_AMOUNT}(?:\.\.{_AMOUNT})?")


class Wishes(NamedTuple):
    """What `--aim` asks for."""

    even: set[str]  # kinds of figure
    free: set[str]  # These kinds may even get worse.
    targets: dict[Figure, tuple[float, float]]

    @property
    def levels(self) -> list[str]:
        return [level for level in f.LEVELS if any(x.group == level for x in self.targets)]


def name_of(figure: Figure) -> str:
    """A figure that `--aim` can name goes by that name."""
    if figure.holder:
        return f"{figure.holder.owner}.{figure.holder.label}"
    level = figure.group if figure.kind != f.ROLES else ""
    return ".".join(filter(None, (level, figure.name or figure.kind)))


def wishes(compiled: Compiled, texts: Sequence[str]) -> Wishes:
    """Raises ValueError."""
    found, checked = Wishes(set(), set(), {}), compiled.checked
    figures = [Figure(f.TURNS), *map(f.of_measure, checked.measures)]
    has_rivals = sides_of(compiled.rules) > 1
    kinds = [one for one in (*USUAL, f.SKILL) if has_rivals or one != f.SEATS]
    if not has_rivals and checked.endings:
        figures.insert(0, Figure(f.WINS))
    by_level = (one._replace(group=level) for level in ("", *f.LEVELS) for one in figures)
    known = {normal(name_of(one)): one for one in by_level}
    for text in texts:
        name, _, value = (part.strip() for part in text.partition("="))
        kind, word = normal(name), normal(value)
        if kind in kinds and word == ANY:
            found.free.add(kind)
        elif kind in {*kinds} & {*USUAL} and word in (EVEN, ""):
            found.even.add(kind)
        elif kind in known:
            target = _target(name, value, known[kind].kind)
            if found.targets.setdefault(known[kind], target) != target:
                raise ValueError(f'"{name}" has two aims')
        elif kind in kinds:
            words = f"{name}={EVEN} or " * (kind in USUAL)
            raise ValueError(f'expected {words}{name}={ANY}, not "{text}"')
        else:
            names = [*map(name_of, figures)]
            raise ValueError(
                f'"{name}" is no figure of this game: there are {joined([*kinds, *names])}'
                f". For other players than trained bots, write easy.{names[0]} or normal.{names[0]}"
            )
    if not found.targets and not found.even:
        found.even.update({*USUAL} - found.free)
    return found


def _target(name: str, text: str, kind: str) -> tuple[float, float]:
    given, is_rate = _TARGET.fullmatch(text), kind in (f.WINS, f.SHARE)
    scale = 100 if "%" in text else 1
    low, high = (float(x) / scale for x in (given[1], given[3] or given[1])) if given else (1, 0)
    can_be = low >= 0 and high <= 1 if is_rate else scale == 1 and (kind != f.TURNS or high >= 1)
    if low > high or not can_be:
        one, span = ("50%", "40..60%") if is_rate else ("20", "15..25")
        raise ValueError(f'expected {name}={one} or {name}={span}, not "{name}={text}"')
    return low, high


@dataclass(eq=False)
class Aim:
    """The figure is to lie from `low` to `high`. A share's limits move with its group's mean."""

    figure: Figure
    label: str
    low: float
    high: float
    unit: float  # To be so far off weighs as much as one win in 100 too many.
    before: Reading | None
    is_asked: bool  # It is otherwise only kept from getting worse.
    is_pursued: bool = False  # It is asked for, and a playtest has found it surely missed.
    offset: float = 0.0  # above 0 where the figure changes by factors, and not by amounts

    @property
    def is_of_a_side(self) -> bool:
        return self.figure.kind in (f.SEATS, f.ROLES)

    @property
    def is_rate(self) -> bool:
        return self.is_of_a_side or self.figure.kind in (f.WINS, f.SHARE, f.SKILL, f.UNFINISHED)

    @property
    def _goes_by_odds(self) -> bool:
        return self.is_rate and self.figure.kind != f.UNFINISHED

    @property
    def rivalry(self) -> tuple[str, str] | None:
        """The seats have one in common, and so has each group of roles."""
        return (self.figure.kind, self.figure.group) if self.is_of_a_side else None

    @property
    def margin(self) -> float:
        """The search aims so far within the limits, as other bots will give another figure."""
        return min(self.high - self.low, 10 * self.unit) / 3

    def linked(self, values: Any) -> Any:
        """Give values on the scale on which the effects of several changes add up."""
        if self._goes_by_odds:
            rates = np.clip(values, 1e-4, 1 - 1e-4)
            return np.log(rates / (1 - rates))
        return np.log(np.maximum(0, values) + self.offset) if self.offset else values

    def unlinked(self, value: float) -> float:
        if self._goes_by_odds:
            return float((1 + np.tanh(value / 2)) / 2)
        return max(0.0, float(np.exp(value)) - self.offset) if self.offset else value

    def slope(self, value: float) -> float:
        """Say how much the linked value grows with the figure there."""
        if self._goes_by_odds:
            return 1 / max(1e-4, value * (1 - value))
        return 1 / (max(0.0, value) + self.offset) if self.offset else 1.0

    def shift(self, reading: Reading) -> float:
        """Say how far a share's even value has moved, as it does with more draws."""
        first = self.before and self.before.even
        return (reading.even or 0) - first if self.is_of_a_side and first else 0.0

    def off(self, value: float) -> float:
        """Say by how many units it misses."""
        return max(0.0, self.low - value, value - self.high) / self.unit

    def off_centre(self, value: float) -> float:
        return max(0.0, max(self.low - value, value - self.high) + self.margin) / self.unit

    def distance(self, reading: Reading | None) -> float:
        return self.off(reading.estimate.value - self.shift(reading)) if reading else 0.0

    def outcome(self, reading: Reading) -> str:
        """A figure is near if noise could explain its miss."""
        low, high, shift = self.low, self.high, self.shift(reading)
        value, _, interval, _ = reading.estimate
        if self.is_asked or not self.before:
            is_met = low <= value - shift <= high
        else:
            was, _, noise, _ = self.before.estimate
            is_met = min(low, was) <= value - shift <= max(high, was)
            low, high = (min(low, noise[0]), max(high, noise[1])) if noise else (-inf, inf)
        is_near = not interval or (interval[0] - shift <= high and interval[1] - shift >= low)
        return MET if is_met else NEAR if is_near else MISSED

    def is_sure(self, reading: Reading) -> bool:
        """Say whether a playtest's figure is beyond doubt not what is wanted."""
        if self.figure.kind in (*USUAL, f.PLAYS):
            return reading.stands_out
        return self.off_centre(reading.estimate.value) * self.unit > 2 * reading.estimate.error

    def note(self, reading: Reading) -> None:
        self.is_pursued |= self.is_asked and self.is_sure(reading) and self.outcome(reading) != MET


def aims_of(wished: Wishes, first: Figures) -> list[Aim]:
    """Set the aims by the first playtest."""
    readings, found = first.readings, list[Aim]()
    for figure, (low, high) in wished.targets.items():
        found.append(_at_target(figure, low, high, readings.get(figure)))
    for figure, reading in readings.items():
        if figure.kind in (f.SEATS, f.ROLES) and reading.even:
            name = spoken(figure.name)
            label = f"Wins of {name.lower() if figure.kind == f.SEATS else name}"
            band = reading.even - ADVANTAGE, reading.even + ADVANTAGE
            found.append(Aim(figure, label, *band, 0.01, reading, figure.kind in wished.even))
    found += _of_cards(first, f.CARDS in wished.even)
    if (skill := readings.get(Figure(f.SKILL))) and skill.even:
        least = skill.estimate.value - (1 - _SKILL_KEPT) * abs(skill.estimate.value - skill.even)
        label = "Wins of a trained bot over random play"
        found.append(Aim(Figure(f.SKILL), label, least, inf, 0.01, skill, False))
    ends = readings[Figure(f.UNFINISHED)]
    most, label = ends.estimate.value + _MORE_UNFINISHED, "Games that do not end"
    found.append(Aim(Figure(f.UNFINISHED), label, -inf, most, _MORE_UNFINISHED / 2, ends, False))
    return [one for one in found if one.figure.kind not in wished.free]


def _at_target(figure: Figure, low: float, high: float, before: Reading | None) -> Aim:
    size = max(abs(low), abs(high)) or abs(before.estimate.value if before else 0) or 1
    reach = ADVANTAGE if figure.kind in (f.WINS, f.SHARE) else _NEAR_A_NUMBER * size
    if low == high:
        low, high = low - reach, high + reach
    label = {f.WINS: "Games won", f.TURNS: "Turns"}.get(figure.kind) or spoken(figure.name)
    label += f" with {figure.group} players" if figure.group else ""
    return Aim(figure, label, low, high, reach / (100 * ADVANTAGE), before, True)


def _of_cards(first: Figures, is_asked: bool) -> Iterator[Aim]:
    least = first.gauge.least
    values: dict[tuple[str, str], list[float]] = {}
    for (kind, *_, holder), reading in first.readings.items():
        if holder and (kind == f.CARDS or reading.estimate.value):
            values.setdefault((kind, holder.owner), []).append(abs(reading.estimate.value))
    for figure, plays in first.readings.items():
        if figure.kind != f.PLAYS or not (holder := figure.holder):
            continue
        name, worth = spoken(holder.label), figure._replace(kind=f.CARDS)
        share = _PLAYS_NEEDED
        if least and (worth in first.readings or plays.stands_out):
            spread = 1.48 * median(values.get((f.CARDS, holder.owner), [0.0]))
            far = min(_FAR_AT_LATEST * least, max(_FAR_FROM * least, 2 * spread))
            before = first.readings.get(worth)
            share = _PLAYS_OF_THE_STRONG if before and before.estimate.value > far else share
            yield Aim(worth, f"Worth of {name}", -far, far, least / 2, before, is_asked)
        needed = share * float(np.quantile(values.get((f.PLAYS, holder.owner), [0]), 0.25))
        fewest = needed if plays.stands_out else min(needed, _PLAYS_KEPT * plays.estimate.value)
        if fewest:
            label, is_wanted = f"Plays of {name} in a game", is_asked and plays.stands_out
            yield Aim(figure, label, fewest, inf, fewest / 10, plays, is_wanted, offset=fewest / 2)
