"""Adds up the score lines and finds out who has won."""

from tablerules.fast.runtime.arithmetic import add, multiply
from tablerules.fast.runtime.base import NONE, Items, refuel
from tablerules.fast.runtime.lists import new_list
from tablerules.fast.runtime.rules import BY_SCORE, DRAW, NOBODY, WIN, Ending, ScoreRule, rules
from tablerules.fast.runtime.sight import team_of
from tablerules.fast.subset import Record, address_of, inline, select, size_of, unrolled


@inline
def _with_lines(total: int, rule: ScoreRule, seat: int) -> int:
    for line in Items(rule.lines(seat)):
        total = add(total, Items(line)[1])
    return total


def score(seat: int) -> int:
    """Scores the table as it stands, secrets included."""
    refuel()
    total = 0
    for number in unrolled(len(rules.scoring)):
        total = _with_lines(total, rules.scoring[number], seat)
    return total


def scores() -> Items:
    found = new_list(rules.players)
    for seat in range(rules.players):
        found[seat] = score(seat)
    return found


class Standings(Record):
    """Holds the result. The winners, and those with a draw, each have their seat's bit."""

    winners: int
    drawn: int
    ending: int  # This is its place among the ruleset's, or NOBODY.


def verdict(totals: Items) -> Standings:
    """Judges a game that is over, given the scores."""
    found = Standings(address_of(new_list(size_of(Standings) // 8)))
    found.winners, found.drawn, found.ending = 0, 0, NOBODY
    everyone = (1 << rules.players) - 1
    judged, rest, draws = 0, everyone, 0
    for number, ending in enumerate(rules.endings):
        if ending.result == DRAW and judged != 0 and judged != everyone and _holds_for_all(number):
            continue
        for seat in range(rules.players):
            if not judged >> seat & 1 and _holds(ending, seat):
                side = _side(seat)
                judged |= side
                rest &= ~side if ending.result != BY_SCORE else -1
                found.winners |= side if ending.result == WIN else 0
                found.drawn |= side if ending.result == DRAW else 0
                draws += ending.result == DRAW
                found.ending = number if found.ending == NOBODY else found.ending
    if draws == 1 and not found.winners:
        found.drawn |= rest
    if not (found.winners or found.drawn or rules.needs_goal):
        found.winners = _best(totals, rest)
    return found


@inline
def _holds(ending: Ending, seat: int) -> bool:
    refuel()
    return ending.holds(seat) != 0


def _holds_for_all(number: int) -> bool:
    seat = 0
    while seat < rules.players and _holds(rules.endings[number], seat):
        seat += 1
    return seat == rules.players


def _side(seat: int) -> int:
    seats = 0
    for other in range(rules.players):
        seats |= (team_of(other) == team_of(seat)) << other
    return seats


def _best(totals: Items, among: int) -> int:
    leaders = _leaders(totals, among)
    points = new_list(rules.players)
    for place in range(len(rules.tie_breaks)):
        for seat in range(rules.players):
            if leaders >> seat & 1:
                refuel()
                points[seat] = _with_lines(0, rules.tie_breaks[place], seat)
        leaders = _leaders(points, leaders)
    return leaders


def _leaders(points: Items, among: int) -> int:
    best, leaders = NONE, 0
    for seat in range(rules.players):
        if among >> seat & 1:
            merit = _team_mean(points, seat) if rules.ranks_teams else points[seat]
            merit = -merit if rules.lowest_wins else merit
            best, leaders = max(best, merit), select(merit > best, 0, leaders)
            leaders |= (merit == best) << seat
    return leaders


def _team_mean(points: Items, seat: int) -> int:
    """Returns a multiple of the mean that is whole. Teams differ by at most one player."""
    total, size, smallest = 0, 0, rules.players // rules.teams
    for other in range(rules.players):
        if team_of(other) == team_of(seat):
            total, size = add(total, points[other]), size + 1
    return multiply(total, smallest * (smallest + 1) // size)
