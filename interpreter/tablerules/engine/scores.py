"""Adds up the score lines and finds out who has won."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tablerules.diagnostics.catalogue import OUT_OF_RANGE
from tablerules.diagnostics.limits import INTEGER, WORK_PER_MOVE
from tablerules.engine.program import EndingRule, Program, ScoreRule
from tablerules.engine.seen_values import seen_value
from tablerules.engine.sight import SPECTATOR
from tablerules.engine.table import Table
from tablerules.engine.views import ScoreLine
from tablerules.model.faults import Fault
from tablerules.model.rules import Result
from tablerules.model.value_words import Phrase


def total(table: Table, rules: list[ScoreRule], seat: int) -> int:
    table.fuel = WORK_PER_MOVE
    score = sum([points for rule in rules for _, points in rule.lines(table, seat)])
    if abs(score) > INTEGER:
        raise Fault(
            OUT_OF_RANGE, "the sum of the score lines is too large for 64 bits", rules[-1].span
        )
    return score


def score_lines(table: Table, rules: list[ScoreRule], seat: int) -> list[ScoreLine]:
    table.fuel = WORK_PER_MOVE
    lines = []
    for rule in rules:
        for item, points in rule.lines(table, seat):
            about = seen_value(table, SPECTATOR, rule.item, item) if rule.item else None
            lines.append(ScoreLine(rule.name, Phrase.saying(about) if rule.item else None, points))
    return lines


class Standings(NamedTuple):
    ending: str | None
    results: list[Result]  # by seat


def verdict(table: Table, program: Program) -> Standings:
    """Each seat gets the result of the first ending that holds for it, or for its team."""
    rules, seats = table.rules, range(table.rules.players)
    sides = [rules.team_of(seat) if rules.teams else seat for seat in seats]
    name, given = None, dict[int, Result | None]()

    def holds(ending: EndingRule, seat: int) -> bool:
        table.fuel = WORK_PER_MOVE
        return bool(ending.holds(table, seat))

    for ending in program.endings:
        # A full board is no draw for the loser when the last move has also won.
        is_late = ending.result is Result.DRAW and 0 < len(given) < len({*sides})
        if is_late and all(holds(ending, seat) for seat in seats):
            continue
        for seat in seats:
            if sides[seat] not in given and holds(ending, seat):
                name, given[sides[seat]] = name or ending.name, ending.result
    results = [*given.values()]
    if results.count(Result.DRAW) == 1 and Result.WIN not in results:  # Nobody draws alone.
        given = {side: given.get(side) or Result.DRAW for side in sides}
    is_decided = not {Result.WIN, Result.DRAW}.isdisjoint(given.values())
    rest = [seat for seat in seats if given.get(sides[seat]) is None]
    best = [] if is_decided or rules.needs_goal else _best(table, program, rest)
    by_score = [Result.WIN if seat in best else Result.LOSE for seat in seats]
    return Standings(name, [given.get(sides[seat]) or by_score[seat] for seat in seats])


def _best(table: Table, program: Program, leaders: list[int]) -> list[int]:
    best = min if table.rules.lowest_wins else max
    for rules in (program.scoring, *([rule] for rule in program.tie_breaks)):
        totals = [total(table, rules, seat) for seat in leaders]
        points: Sequence[int | Fraction] = totals
        if table.rules.ranks_teams:
            points = team_means([*map(table.rules.team_of, leaders)], totals)
        leaders = [seat for seat, own in zip(leaders, points, strict=True) if own == best(points)]
    return leaders


def team_means(teams: Sequence[int], totals: Sequence[int]) -> list[Fraction]:
    """Return for each seat the mean of its team's totals."""
    pairs = list(zip(teams, totals, strict=True))
    return [Fraction(sum(n for one, n in pairs if one == own), teams.count(own)) for own in teams]
