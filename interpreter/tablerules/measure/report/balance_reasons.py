"""Puts into sentences why each change is proposed, and what is still missed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.wording import capital, counted, joined, spoken
from tablerules.documents.numbers import figure
from tablerules.measure.balance import figures as f
from tablerules.measure.balance.aims import Aim
from tablerules.measure.balance.forecast import Forecast
from tablerules.measure.balance.numbers import Changes, Holder, Number, cards_of, cells_of
from tablerules.measure.balance.search import Search
from tablerules.measure.balance.selection import MOST_CHANGES
from tablerules.model.types import TEXT, certain
from tablerules.system.shell import quoted

_WORTH_TELLING = 1.5  # wins in 100, and so much of a change's chief effect:
_OF_THE_CHIEF = 0.25
_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


class Change(NamedTuple):
    number: Number
    value: int
    reason: str
    stale_text: str | None  # that spells out the old number

    def __str__(self) -> str:
        warning = self.stale_text and f'Its text may need the new number: "{self.stale_text}"'
        return " ".join(
            filter(None, [f"{self.number.change_to(self.value)}.", self.reason, warning])
        )


class Reasons:
    def __init__(self, search: Search) -> None:
        assert search.checks.figures
        self._search, self._unit = search, search.checks.figures.strengths.unit
        self.forecast: Forecast = search.forecast()
        ordered = self.forecast.weightiest_first(search.changes)
        steps = [dict([*ordered.items()][:count]) for count in range(len(ordered) + 1)]
        distances = np.array([*map(self.forecast.distances, steps)])
        self._courses = [*map(self._course, self.forecast.aims, self.forecast.linked(steps).T)]
        after = search.numbers.treatment(search.changes)
        assert after
        texts = _texts(search.first.treatment.compiled), _texts(after.compiled)
        self.changes = [
            Change(x, value, self._reason(place, gains, x), _stale_text(x, *texts))
            for place, ((x, value), gains) in enumerate(
                zip(ordered.items(), -np.diff(distances, axis=0), strict=True)
            )
        ]

    def _course(self, aim: Aim, linked: np.ndarray) -> list[float]:
        """Stretch the forecast after each change, so that it starts and ends as was measured."""
        proof = self._search.proof and self._search.proof.readings.get(aim.figure)
        linked = linked + (aim.linked(aim.before.estimate.value) - linked[0] if aim.before else 0)
        if proof and (moved := np.cumsum(abs(np.diff(linked, prepend=linked[0]))))[-1]:
            linked = linked + (aim.linked(proof.estimate.value) - linked[-1]) * moved / moved[-1]
        course = [*map(aim.unlinked, linked.tolist())]
        return [aim.before.estimate.value, *course[1:]] if aim.before else course

    def _reason(self, place: int, gains: np.ndarray, number: Number) -> str:
        """Of each group of shares, that one is told which was furthest ahead."""
        told: dict[object, tuple[float, int]] = {}
        aims = self.forecast.aims
        for one in sorted(range(len(aims)), key=lambda one: -self._courses[one][place]):
            key = aims[one].figure[::2] if aims[one].is_share else one
            gain, first = told.get(key, (0.0, one))
            is_larger = gains[one] > 2 * abs(gains[first])
            told[key] = gain + gains[one], one if is_larger else first
        ranked = sorted(told.values(), reverse=True)
        least = max(_WORTH_TELLING, _OF_THE_CHIEF * ranked[0][0])
        chosen = [ranked[0][1], *(one for gain, one in ranked[1:3] if gain >= least)]
        moves = ((aims[one], self._courses[one][place:]) for one in chosen)
        return " ".join(f"{capital(self._going(aim, x[0], x[1], number))}." for aim, x in moves)

    def _going(self, aim: Aim, before: float, after: float, number: Number) -> str:
        kind, label = aim.figure.kind, aim.label[:1].lower() + aim.label[1:]
        if aim.figure.holder and aim.figure.holder == number.holder:
            label = "its worth beyond a usual one" if kind == f.CARDS else "its plays in a game"
        label = f'"{aim.label}"' if kind == f.MEASURE else label
        verb = "goes" if kind in (f.CARDS, f.MEASURE) else "go"
        ends = [figure(one * (100 if aim.is_rate else 1)) for one in (before, after)]
        unit = " in 100" if aim.is_rate else f" {self._unit}" if kind == f.CARDS else ""
        return f"{label} {verb} from {ends[0]} to {ends[1]}{unit}"

    def advice(self, aim: Aim) -> tuple[Number | None, str]:
        """Name the number that would help most with an aim that is missed."""
        search, forecast = self._search, self.forecast
        place, made = forecast.aims.index(aim), search.changes
        now, varied = forecast.distances(made)[place], {x.name for x in search.varied.numbers}
        best = [(*forecast.best_for(aim, made, one), one) for one in search.probed]
        best = [one for one in best if now - one[0] >= max(_WORTH_TELLING, 0.2 * now)]
        if not best:
            return self._at_a_limit(aim, made)
        _, value, number = min(best, key=lambda one: round(one[0], 6))
        start = self._courses[place][-1]
        moved = forecast.linked([made, {**made, number: value}])[:, place]
        end = aim.unlinked(aim.linked(start) + moved[1] - moved[0])
        text = f"{number.name} would help most: at {number.written(value)}, "
        text += f"{self._going(aim, start, end, number)}. "
        if number.name not in varied:
            return number, f"{text}Add it with --vary {quoted(number.name)}."
        if len(made) == MOST_CHANGES:
            return number, f"{text}Run balance again on the variant to go beyond its changes."
        costs = forecast.distances({**made, number: value}) - forecast.distances(made)
        if costs.max() < _WORTH_TELLING:
            return number, f"{text}That is too little, or too unsure, for such a change."
        return number, f'{text}But that would make "{forecast.aims[costs.argmax()].label}" worse.'

    def _at_a_limit(self, aim: Aim, made: Changes) -> tuple[Number | None, str]:
        place, distances = self.forecast.aims.index(aim), self.forecast.distances
        without = {x: distances({y: made[y] for y in made if y != x})[place] for x in made}
        for number in sorted(made, key=lambda one: -without[one]):
            ends = number.nearest(number.least), number.nearest(number.most)
            if made[number] in ends and without[number] - distances(made)[place] >= _WORTH_TELLING:
                limit = number.written(made[number])
                return number, f"{number.name} helps most, but {limit} is its limit."
        if not self._search.probed:
            return None, "Make an option of a number that bears on it, or change a rule."
        tried = counted(len(self._search.probed), "number")
        return (
            None,
            f"It tried {tried}, and none helps much without harm. A rule may have to change.",
        )


def _texts(compiled: Compiled) -> dict[tuple[str, int], list[str]]:
    """List what is printed on each card, and the texts of each row."""
    found = {
        holder[:2]: [x.value for x in cells if certain(x.type) is TEXT and x.value and not x.column]
        for holder, cells in cells_of(compiled).items()
    }
    looks = {(one.type.name, one.label): one.looks for one in compiled.rules.kinds}
    for name, type_ in compiled.rules.card_types.items():
        for card in cards_of(compiled, type_):
            found[name, card.row][:0] = (one.rule for one in looks.get((name, card.label), ()))
    return found


def _stale_text(number: Number, *texts: dict[tuple[str, int], list[str]]) -> str | None:
    """A text that takes the number from its field has one mention fewer afterwards."""
    holder: Holder | None = number.holder
    if not holder:
        return None
    spellings = [re.escape(written := number.written(number.value).lstrip("-"))]
    spellings += _WORDS[int(written) :][:1] if written.isdecimal() else ()
    mention = re.compile(rf"(?<![\w.,])(?:{'|'.join(spellings)})(?![.,]?\w)", re.IGNORECASE)
    before, after = (one.get(holder[:2], []) for one in texts)
    stale = [text for text in after if text in before and text != holder.label]
    return next((" ".join(text.split()) for text in stale if mention.search(text)), None)


def failures(search: Search) -> Iterator[str]:
    for check in search.failed:
        changes = joined(x.change_to(value) for x, value in check.changes.items())
        harmed = joined(f'"{spoken(one.label)}"' for one in search.flattened(check))
        why = f"it made {harmed} worse" if harmed else "it came no nearer to the aims"
        yield f"A proposal was dropped, as {why} with fresh bots: {changes}."
