"""Adds up the score lines and finds the winners."""

from tablerules.diagnostics.catalogue.play_problems import OUT_OF_RANGE
from tablerules.diagnostics.limits import INTEGER, WORK_PER_MOVE
from tablerules.engine.knowledge.names import describe
from tablerules.engine.knowledge.sight import SPECTATOR
from tablerules.engine.knowledge.views import ScoreLine
from tablerules.engine.program import Program, ScoreRule
from tablerules.engine.table import Table
from tablerules.model.faults import Fault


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
    return [
        ScoreLine(
            rule.name, describe(table, SPECTATOR, rule.item, item) if rule.item else None, points
        )
        for rule in rules
        for item, points in rule.lines(table, seat)
    ]


def winners(table: Table, program: Program) -> list[int]:
    leaders = list(range(table.rules.players))
    best = min if table.rules.lowest_wins else max
    for rules in (program.scoring, *([rule] for rule in program.tie_breaks)):
        points = {seat: total(table, rules, seat) for seat in leaders}
        leaders = [seat for seat in leaders if points[seat] == best(points.values())]
    return leaders
