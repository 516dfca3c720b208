"""Puts into sentences why each change is proposed, and what is still missed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.wording import capital, counted, joined, spoken
from tablerules.documents.numbers import figure
from tablerules.measure.balance import figures as f
from tablerules.measure.balance.aims import ANY, USUAL, Aim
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
        self._courses = [*map(self._course, self.forecast.aims, self.forecast.linked(steps).T)]
        after = search.numbers.treatment(search.changes)
        assert after
        texts = _texts(search.first.treatment.compiled), _texts(after.compiled)
        self.changes = [
            Change(one, value, self._reason(place, one), _stale_text(one, *texts))
            for place, (one, value) in enumerate(ordered.items())
        ]

    def _course(self, aim: Aim, linked: np.ndarray) -> list[float]:
        """Stretch the forecast after each change, so that it starts and ends as was measured."""
        proof = self._search.proof and self._search.proof.readings.get(aim.figure)
        linked = linked + (aim.linked(aim.before.estimate.value) - linked[0] if aim.before else 0)
        if proof and (moved := np.cumsum(abs(np.diff(linked, prepend=linked[0]))))[-1]:
            linked = linked + (aim.linked(proof.estimate.value) - linked[-1]) * moved / moved[-1]
        course = [*map(aim.unlinked, linked.tolist())]
        return [aim.before.estimate.value, *course[1:]] if aim.before else course

    def _reason(self, place: int, number: Number) -> str:
        """Tell its chief gains, and a setback. One side stands for its group."""
        groups: dict[object, list[tuple[float, Aim, list[float]]]] = {}
        for aim, course in zip(self.forecast.aims, self._courses, strict=True):
            ends = course[place : place + 2]
            if len({_shown(aim, one) for one in ends}) > 1:
                before, after = map(aim.off_centre if aim.is_pursued else aim.off, ends)
                groups.setdefault(aim.rivalry or aim, []).append((before - after, aim, ends))
        moves = []
        for own in groups.values():
            gain = sum(one[0] for one in own)
            _, aim, ends = max(own, key=lambda x: (round(x[0] * np.sign(gain)), x[2][0]))
            moves.append((gain, self._going(aim, ends[0], ends[1], number)))
        moves.sort(reverse=True)
        if not moves or moves[0][0] <= 0:
            return "The search expected more of it than the last games have shown."
        least = max(_WORTH_TELLING, _OF_THE_CHIEF * moves[0][0])
        told = [moves[0][1], *(text for gain, text in moves[1:3] if gain >= least)]
        told += [f"but {moves[-1][1]}"] * (moves[-1][0] <= -least)
        return " ".join(f"{capital(one)}." for one in told)

    def _going(self, aim: Aim, before: float, after: float, number: Number) -> str:
        kind, label = aim.figure.kind, aim.label[:1].lower() + aim.label[1:]
        if aim.figure.holder and aim.figure.holder == number.holder:
            label = "its worth beyond a usual one" if kind == f.CARDS else "its plays in a game"
        label = f'"{aim.label}"' if kind in (f.MEASURE, f.SHARE) else label
        verb = "goes" if kind in (f.CARDS, f.MEASURE, f.SHARE) else "go"
        unit = " in 100" if aim.is_rate else f" {self._unit}" if kind == f.CARDS else ""
        return f"{label} {verb} from {_shown(aim, before)} to {_shown(aim, after)}{unit}"

    def advice(self, aim: Aim) -> tuple[Number | None, str]:
        """Name the number that would help most with an aim that is missed."""
        search, forecast, made = self._search, self.forecast, self._search.changes
        now = forecast.distances(made)[forecast.aims.index(aim)]
        best = [(*forecast.best_for(aim, made, one), one) for one in search.probed]
        best = [one for one in best if now - one[0] >= max(_WORTH_TELLING, 0.2 * now)]
        if not best:
            return self._at_a_limit(aim, made)
        _, value, number = min(best, key=lambda one: round(one[0], 6))
        moves = np.diff(forecast.linked([made, {**made, number: value}]), axis=0)[0]

        def going(one: Aim) -> str:
            place, proof = forecast.aims.index(one), search.proof and search.proof.readings
            measured = proof and proof.get(one.figure)
            start = measured.estimate.value if measured else self._courses[place][-1]
            return self._going(one, start, one.unlinked(one.linked(start) + moves[place]), number)

        text = f"{number.name} would help most: at {number.written(value)}, {going(aim)}."
        if number.name not in {one.name for one in search.varied.numbers}:
            flags = (f"--vary {quoted(one)}" for one in (*search.varied.patterns, number.name))
            return number, f"{text} To let it change too, give {' '.join(flags)}"
        if len(made) == MOST_CHANGES:
            return number, f"{text} Run balance again on the variant to go beyond its changes."
        costs = forecast.distances({**made, number: value}) - forecast.distances(made)
        if costs.max() < _WORTH_TELLING:
            return number, f"{text} That is too little, or too unsure, for such a change."
        harmed = forecast.aims[costs.argmax()]
        text += f" But then {going(harmed)}."
        if (kind := harmed.figure.kind) != aim.figure.kind and kind in (*USUAL, f.SKILL):
            text += f" To allow that, give --aim {kind}={ANY}"
        return number, text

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


def _shown(aim: Aim, value: float) -> str:
    return figure(round(100 * value, 1) if aim.is_rate else round(value, 2) + 0.0)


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
    """A text that takes the number from its field has changed with it, and is passed over."""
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
