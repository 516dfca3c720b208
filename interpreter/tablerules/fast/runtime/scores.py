"""Adds up the score lines and finds the winners."""

from tablerules.fast.runtime.base import NONE, Items, refuel
from tablerules.fast.runtime.lists import new_list
from tablerules.fast.runtime.numbers import add
from tablerules.fast.runtime.rules import ScoreRule, rules
from tablerules.fast.subset import Array


def _total(lines: Array[ScoreRule], seat: int) -> int:
    refuel()
    total = 0
    for rule in lines:
        for line in Items(rule.lines(seat)):
            total = add(total, Items(line)[1])
    return total


def score(seat: int) -> int:
    """As the table stands, secrets included."""
    return _total(rules.scoring, seat)


def scores() -> Items:
    found = new_list(rules.players)
    for seat in range(rules.players):
        found[seat] = score(seat)
    return found


def winners(totals: Items) -> int:
    """A bit for each seat that has won, given the scores."""
    leaders = _leaders(totals, (1 << rules.players) - 1)
    points = new_list(rules.players)
    for place in range(len(rules.tie_breaks)):
        for seat in range(rules.players):
            if leaders >> seat & 1:
                points[seat] = _total(rules.tie_breaks[place : place + 1], seat)
        leaders = _leaders(points, leaders)
    return leaders


def _leaders(points: Items, among: int) -> int:
    best, leaders = NONE, 0
    for seat in range(rules.players):
        if among >> seat & 1:
            merit = -points[seat] if rules.lowest_wins else points[seat]
            if merit > best:
                best, leaders = merit, 0
            leaders |= (merit == best) << seat
    return leaders
