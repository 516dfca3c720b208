"""Says what a finding is, how findings are ranked, and the words that they share."""

from collections.abc import Iterable
from typing import NamedTuple

from tablerules.diagnostics.wording import some, spoken
from tablerules.documents.numbers import figure, share
from tablerules.measure.verdict.examples import Example
from tablerules.measure.verdict.ladder import Rung
from tablerules.measure.verdict.strength import Unit
from tablerules.measure.verdict.verdict import Verdict

MOST_FINDINGS = 10
NAMED = 4  # in a sentence


class Finding(NamedTuple):
    kind: str
    text: str
    size: float | None = None  # in games of 100, where it can be told
    is_caution: bool = False  # it bears on all the others
    example: Example | None = None


def weightiest(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda one: (not one.is_caution, -(one.size or 0)))[:MOST_FINDINGS]


def amount(value: float, unit: Unit) -> str:
    size = figure(abs(value))
    return f"{size} {unit.words(1) if size == '1' else unit}"


def more_or_less(value: float, unit: Unit) -> str:
    return f"{amount(value, unit)} {'more' if value > 0 else 'less'}"


def title(name: str) -> str:
    return f'"{spoken(name)}"'


def a_few(names: list[str]) -> str:
    return some(names, NAMED)


def result_of(rung: Rung, verdict: Verdict) -> str:
    if rung.rival or not verdict.compiled.checked.scoring:
        return f"wins {share(rung.wins.value)}"
    points = rung.points.value * (-1 if verdict.compiled.rules.lowest_wins else 1)
    wins = f" and wins {share(rung.wins.value)}" if verdict.compiled.checked.endings else ""
    return f"scores {figure(points)}{wins}"
