"""Gives what a search for balance found as JSON data and as a document."""

from collections.abc import Iterator
from math import isfinite
from typing import Any

from tablerules.diagnostics.wording import counted, some
from tablerules.documents.document import Block, Chart, Document, Point, Section, Table
from tablerules.documents.numbers import MISSING, between, share
from tablerules.measure.balance import figures as f
from tablerules.measure.balance.aims import MET, MISSED, NEAR, Aim, name_of
from tablerules.measure.balance.figures import Figure, Reading
from tablerules.measure.balance.numbers import Number
from tablerules.measure.balance.search import Search
from tablerules.measure.report import findings
from tablerules.measure.report.balance_reasons import Reasons, failures
from tablerules.measure.report.playtest_report import conditions, rounded
from tablerules.measure.report.summary_sections import INTERVAL, shown
from tablerules.measure.verdict.verdict import Verdict

_NAMED = 6
_CHARTS = {
    f.SEATS: "Wins of the seats",
    f.ROLES: "Wins of the roles",
    f.CARDS: "Worth in {unit}, beyond a usual one",
    f.PLAYS: "Plays in a game",
}


class BalanceReport:
    def __init__(self, search: Search) -> None:
        assert search.checks.figures
        self.search, self._unit = search, search.checks.figures.strengths.unit
        self._reasons = Reasons(search)
        self.changes = self._reasons.changes
        self._is_complete = not search.interrupted and not search.failure
        judged = self._reasons.forecast.aims if self._is_complete or search.proof else []
        missed = (one for one in judged if one.is_asked and self._outcome(one) == MISSED)
        self._advice = [(one, *self._reasons.advice(one)) for one in missed]
        told = findings.findings(Verdict(search.first))
        self._cautions = [one.text for one in told if one.is_caution]

    def _after(self, aim: Aim) -> Reading | None:
        """Only a proof has measured it."""
        if self.search.proof:
            return self.search.proof.readings.get(aim.figure)
        return None if self.changes else aim.before

    def _outcome(self, aim: Aim) -> str | None:
        """What no playtest has found surely missed may have been so only by noise."""
        after = self._after(aim)
        outcome = after and aim.outcome(after)
        is_doubtful = aim.is_asked and after and not (aim.is_pursued or aim.is_sure(after))
        return NEAR if outcome == MISSED and is_doubtful else outcome

    @property
    def summary(self) -> str:
        count = counted(len(self.changes), "change")
        if not self._is_complete and not self.search.proof:
            so_far = f"The best proposal so far has {count}, and is not proved."
            return f"The run stopped early. {so_far if self.changes else 'It has no proposal yet.'}"
        asked = [one for one in self.search.aims if one.is_asked]
        is_missed = any(self._outcome(one) == MISSED for one in asked)
        is_near = any(self._outcome(one) == NEAR for one in asked)
        if self.changes:
            where = "to within noise of its aims" if is_near else "to its aims"
            where = "nearer to its aims, but not to all" if is_missed else where
            text = f"{count} {'brings' if len(self.changes) == 1 else 'bring'} the game {where}."
            kept = (one for one in self.search.aims if not one.is_asked and self._is_told(one))
            worse = [f'"{one.label}"' for one in kept if self._outcome(one) == MISSED]
            return f"{text} Worse than before: {some(worse, _NAMED)}." if worse else text
        if not asked:
            return "No change is proposed, as there is nothing to even out. Name an aim with --aim."
        if is_missed:
            return "No change is proposed, as none was found that helps and does no harm."
        if self._cautions or any(self._outcome(one) != MET for one in asked):
            return "No change is proposed, as no aim is surely missed."
        return "The game needs no change."

    def _difficulty(self) -> str:
        """How hard a game without rivals should be is for its designer to say."""
        search, first = self.search, self.search.first
        is_won = first.sides == 1 and first.treatment.compiled.checked.endings
        if not is_won or any(one.figure.kind == f.WINS for one in search.aims):
            return ""
        before, after = search.seen[0].readings, search.proof and search.proof.readings
        rates = (share(x[Figure(f.WINS)].estimate.value) for x in filter(None, (before, after)))
        text = f"Trained bots win {', and after the changes '.join(rates)} of games."
        return f"{text} To set how hard it is, give an aim such as --aim normal.wins=50%"

    def to_dict(self) -> dict[str, Any]:
        search, treatment = self.search, self.search.first.treatment
        advice = {aim: (number, text) for aim, number, text in self._advice}
        result: dict[str, Any] = rounded(
            {
                "name": treatment.game.name,
                "settings": treatment.settings,
                "players": treatment.game.players,
                "seed": search.first.seed,
                "games": search.games,
                "complete": self._is_complete,
                "proved": search.proof is not None,
                "summary": self.summary,
                "cautions": [*self._cautions, *failures(search)],
                "varied": [one.name for one in search.varied.numbers],
                "unit": str(self._unit),
                "aims": [self._entry(x, *advice.get(x, (None, None))) for x in search.aims],
            }
        )
        result["changes"] = [
            {"name": number.name, "from": _amount(number, number.value), "to": _amount(number, to)}
            | {"reason": reason, "stale_text": stale_text}
            for number, to, reason, stale_text in self.changes
        ]
        return result

    def _entry(self, aim: Aim, helps_most: Number | None, advice: str | None) -> dict[str, Any]:
        after = self._after(aim)
        return {
            "name": name_of(aim.figure),
            "kind": aim.figure.kind,
            "asked": aim.is_asked,
            "wanted": [one if isfinite(one) else None for one in (aim.low, aim.high)],
            "before": aim.before and aim.before.estimate,
            "after": after and after.estimate,
            "outcome": self._outcome(aim),
            "helps_most": helps_most and helps_most.name,
            "advice": advice,
        }

    def document(self, is_brief: bool) -> Document:
        search, treatment = self.search, self.search.first.treatment
        played = f"{counted(search.games, 'game')} between bots, from seed {search.first.seed}"
        opening = [f"{played}, with {conditions(treatment)}.", self._varied(), self._difficulty()]
        opening += [*self._cautions, *failures(search), self.summary]
        sections = [*filter(None, [self._aims(is_brief)])]
        if advice := [*self._told_advice()]:
            sections.insert(0, Section("What is still missed", advice))
        if not is_brief:
            opening.insert(0, treatment.game.text)
            sections.append(_METHOD)
        title, changes = f"Balance: {treatment.game.name}", [*map(str, self.changes)]
        return Document(title, [*filter(None, opening)], sections, changes, is_ranked=True)

    def _varied(self) -> str:
        numbers, reason, _ = self.search.varied
        if not numbers:
            return "It has nothing to change, as there is no cost and no option. See --vary."
        families: dict[str, list[Number]] = {}
        for number in numbers:
            families.setdefault(number.family, []).append(number)
        names = [
            own[0].name if len(own) == 1 else f"{x} ({len(own):,})" for x, own in families.items()
        ]
        text = f"It may change {some(names, _NAMED)}" + f", {reason}" * bool(reason) + "."
        if beyond := [x.name for x in numbers if not x.least <= x.value <= x.most]:
            text += f" Outside the limits now, and free to stay so: {some(beyond, _NAMED)}."
        tried = len({*numbers} & {*self.search.probed})
        return text + f" It tried the {tried:,} likeliest to help." * (1 < tried < len(numbers))

    def _told_advice(self) -> Iterator[str]:
        """Shares of one group that are missed have one cause, so the farthest stands for them."""
        groups: dict[object, list[tuple[Aim, str]]] = {}
        for aim, _, text in sorted(self._advice, key=lambda one: self._rank(one[0])):
            groups.setdefault(aim.rivalry or text, []).append((aim, text))
        for own in groups.values():
            labels = some([f'"{aim.label}"' for aim, _ in own], _NAMED)
            yield f"These numbers do not reach the aim for {labels}. {own[0][1]}"

    def _rank(self, aim: Aim) -> tuple[float, float]:
        """Of two shares that mirror each other, the one that is ahead comes first."""
        after = self._after(aim)
        return -round(aim.distance(after), 3), -(after.estimate.value if after else 0)

    def _is_told(self, aim: Aim) -> bool:
        """Of the many cards, only those are that were changed or are out of line."""
        is_missed, holder = self._outcome(aim) == MISSED, aim.figure.holder
        if not holder:
            return is_missed or aim.figure.kind != f.UNFINISHED
        is_changed = any(one.number.holder == holder for one in self.changes)
        return is_changed or aim.is_pursued or (is_missed and aim.figure.kind == f.CARDS)

    def _aims(self, is_brief: bool) -> Section | None:
        if not (told := [*filter(self._is_told, self.search.aims)]):
            return None
        told.sort(key=lambda one: (not one.is_asked, one.figure.kind == f.PLAYS))
        header = ["Figure", "Aim", "Before", INTERVAL, "After", INTERVAL, "Outcome"]
        rows = [
            [aim.label, _wanted(aim), *_cells(aim, aim.before), *_cells(aim, self._after(aim))]
            + [self._outcome_in_words(aim)]
            for aim in told
        ]
        if not self.changes:
            header = ["Figure", "Aim", "Now", INTERVAL, "Outcome"]
            rows = [one[:4] + one[6:] for one in rows]
        notes = []
        if self.search.proof:
            notes.append(
                '"After" is from new bots and new games. The figures beside each change are '
                "estimates of its share in that, once the changes above it are made."
            )
        worths = [one for one in self.search.aims if one.figure.kind == f.CARDS]
        if worths:
            notes.append(f"A worth is in {self._unit}, beyond a usual one of its kind and cost.")
        if others := sum(one not in told for one in worths):
            notes.append(f"Not listed, as they are not out of line: {counted(others, 'card')}.")
        if any(self._outcome(one) == NEAR for one in told):
            notes.append("A figure is near if noise could explain its miss.")
        blocks: list[Block] = [Table(header, rows), *[" ".join(notes)] * bool(notes)]
        return Section("Aims", blocks if is_brief else [*self._charts(told), *blocks])

    def _outcome_in_words(self, aim: Aim) -> str:
        outcome = self._outcome(aim) or MISSING
        return outcome if aim.is_asked else {MET: "kept", MISSED: "worse"}.get(outcome, outcome)

    def _charts(self, aims: list[Aim]) -> Iterator[Chart]:
        groups: dict[tuple[str, str], list[Aim]] = {}
        for aim in aims:
            title = _CHARTS.get(aim.figure.kind, "").format(unit=self._unit) or aim.label
            groups.setdefault((title, aim.figure.group), []).append(aim)
        for (title, _), own in groups.items():
            series = {"Before": [_point(one.before) for one in own]}
            if self.search.proof:
                series["After"] = [_point(self._after(one)) for one in own]
            labels = [x.figure.holder.label if x.figure.holder else x.figure.name for x in own]
            even = own[0].before.even if own[0].is_of_a_side and own[0].before else None
            yield Chart(title, labels, series, own[0].is_rate, even)


def _amount(number: Number, value: int) -> float:
    return value // number.scale if value % number.scale == 0 else value / number.scale


def _point(reading: Reading | None) -> Point:
    return reading.estimate.point if reading else Point(None)


def _cells(aim: Aim, reading: Reading | None) -> list[str]:
    value, interval = _point(reading)
    return [shown(aim.is_rate)(value), between(interval, aim.is_rate)]


def _wanted(aim: Aim) -> str:
    low, high = (shown(aim.is_rate)(one) if isfinite(one) else "" for one in (aim.low, aim.high))
    if not aim.is_asked and low and high:
        return "no worse"
    return f"{low} to {high}" if low and high else f"at least {low}" if low else f"at most {high}"


_METHOD = Section(
    "Method",
    [
        'A playtest gave the figures "before". Bots then played many small runs, each with several '
        "numbers changed at random, which showed what each number does to each figure. The changes "
        "that did most for the aims were checked by a playtest, and mended where they fell short.",
        "A change had to be worth making, and to keep its card in use and skill as telling as it "
        'was. The figures "after" are from one more playtest, whose bots and games had no part in '
        "the search. People may find plans that the bots missed, so try the changes at the table.",
    ],
)
