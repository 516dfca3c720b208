"""Follows who is ahead after each round: by the score, and by the bots' own estimate."""

from tablerules.fast.runtime.base import NONE, Items
from tablerules.fast.runtime.lists import copy_items
from tablerules.fast.runtime.rules import NOBODY, rules
from tablerules.fast.runtime.scores import score
from tablerules.fast.runtime.sight import team_of
from tablerules.fast.subset import Record, Stop

TENTHS = 10
MOST_ROUNDS = 4096  # that are followed


class Leads(Record):
    rounds: int
    scores: Items  # by round and seat. Round 0 is the start.
    leaders: Items  # by round: a side, or NOBODY
    favourites: Items  # the same, by the bots' estimate
    hopes: Items  # each seat's latest estimate, in thousandths


def begin_leads(leads: Leads) -> None:
    leads.rounds, leads.leaders[0], leads.favourites[0] = 0, NOBODY, NOBODY
    for seat in range(rules.players):
        leads.scores[seat], leads.hopes[seat] = 0, 0


def end_round(leads: Leads) -> None:
    if leads.rounds + 1 == MOST_ROUNDS:
        return
    leads.rounds += 1
    scores = leads.scores[leads.rounds * rules.players :][: rules.players]
    try:
        for seat in range(rules.players):
            scores[seat] = score(seat)
    except Stop:  # some games can only be scored at the end
        for seat in range(rules.players):
            scores[seat] = 0
    leads.leaders[leads.rounds] = _best(scores, -1 if rules.lowest_wins else 1)
    leads.favourites[leads.rounds] = _best(leads.hopes, 1)


def _best(points: Items, sign: int) -> int:
    best, side = NONE, NOBODY
    for seat, one in enumerate(points):
        if sign * one > best:
            best, side = sign * one, team_of(seat)
        elif sign * one == best and team_of(seat) != side:
            side = NOBODY
    return side


def write_leads(leads: Leads, by_score: Items, by_estimate: Items, halfway: Items) -> None:
    """Each gets the changes of the lead, and then the leader after each further tenth."""
    _write(leads.leaders[: leads.rounds + 1], by_score)
    _write(leads.favourites[: leads.rounds + 1], by_estimate)
    start = len(leads.leaders[: leads.rounds + 1]) // 2 * rules.players
    copy_items(halfway, leads.scores[start : start + rules.players])


def _write(leaders: Items, row: Items) -> None:
    changes, latest = 0, NOBODY
    for side in leaders:
        if side != NOBODY:
            changes, latest = changes + (latest != NOBODY and side != latest), side
    row[0] = changes
    for tenth in range(1, TENTHS):
        row[tenth] = leaders[len(leaders) * tenth // TENTHS]
