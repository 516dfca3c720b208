"""Finds loops of moves that pay back more of a resource than they take."""

from typing import NamedTuple

import numpy as np

from tablerules.measure.job.ledger import GAINED, LOST, OTHERS_GAINED, REPEATED, USED
from tablerules.measure.playtest import RANDOM_PLAY, Playtest
from tablerules.measure.rows.accounts import Accounts
from tablerules.measure.stats.books import Books

_FEWEST_REPEATS = 30
_USUAL, _RARE = (
    0.5,
    0.05,
)  # amounts for each use: one that it can be counted on for, and nearly none
_LEAST_RETURN = 1.25  # for each 1 that goes in. Buying cheap and selling dear may bring less.
_RICH_RETURN = 1.5
_LONGEST = 3  # steps before the one that pays


class Loop(NamedTuple):
    """The fields are keys of the JSON output."""

    steps: list[str]
    resource: str
    takes: float  # for each time that the last step is made
    pays: float
    within: str | None  # the move in the course of which that step is made
    action: str  # of that step
    payouts: list[str]  # its picks that close such a loop, as a strategy's rules name them

    @property
    def is_rich(self) -> bool:
        return self.pays >= _RICH_RETURN * self.takes


class _Conversion(NamedTuple):
    """Says what a move takes from its player and gives them, on average."""

    entry: int
    takes: dict[int, float]
    gives: dict[int, float]


def loops_of(playtest: Playtest) -> list[Loop]:
    """List the loops, the best first. Those that differ only in their picks count as one."""
    books = playtest.pooled([RANDOM_PLAY, *playtest.trained_play, *playtest.disturbed_play]).books
    if books is None:
        return []
    accounts, found = playtest.layout.accounts, dict[frozenset[str], Loop]()
    conversions = _conversions(accounts, books)
    # A loop pays in each resource that it goes through. It is told in the commonest.
    uses = [resource for one in conversions for resource in (*one.takes, *one.gives)]
    for resource in sorted(set(uses), key=lambda one: (-uses.count(one), one)):
        for path, takes, pays in sorted(_paths(conversions, resource), key=lambda x: x[1] / x[2]):
            entries = [accounts.entries[one] for one in path]
            last, outer = entries[-1], int(books.within[path[-1]])
            # A move that may win or lose, and needs no stake, is no loop.
            is_staked = resource in accounts.sources[accounts.actions[last.source]].needs
            if pays >= _LEAST_RETURN * takes and (len(path) > 1 or is_staked):
                within = accounts.entries[outer]
                outer_source = accounts.actions.get(within.source) if outer >= 0 else None
                offers = () if outer_source is None else accounts.sources[outer_source].offers
                steps, name = [one.name for one in entries], accounts.resources[resource].name
                where = within.name if last.source in offers else None
                loop = found.setdefault(
                    frozenset(one.source for one in entries),
                    Loop(steps, name, takes, pays, where, last.source, []),
                )
                payout = " ".join((last.source, *last.picks[:1]))
                if name == loop.resource and payout not in loop.payouts:
                    loop.payouts.append(payout)
    return sorted(found.values(), key=lambda one: one.takes / one.pays)


def _conversions(accounts: Accounts, books: Books) -> list[_Conversion]:
    """A move that uses or takes a card does not come round, and a trade needs a rival's consent."""
    are_cards = np.array([one.is_cards for one in accounts.resources], bool)
    are_goods = ~are_cards & ~np.array([one.is_allowance for one in accounts.resources], bool)
    found = []
    for entry in np.flatnonzero(books.counts[:, REPEATED] >= _FEWEST_REPEATS).tolist():
        flows = books.flows[entry] / books.counts[entry, USED]
        uses_cards = (abs(flows[are_cards, LOST] - flows[are_cards, GAINED]) > _RARE).any()
        takes, gives = (
            {one: float(flows[one, way]) for one in np.flatnonzero(are_goods).tolist()}
            for way in (LOST, GAINED)
        )
        takes = {one: amount for one, amount in takes.items() if amount >= _USUAL}
        gives = {one: amount for one, amount in gives.items() if amount >= _USUAL}
        if takes and gives and not uses_cards and flows[:, OTHERS_GAINED:].sum() < _RARE:
            found.append(_Conversion(entry, takes, gives))
    return found


def _paths(conversions: list[_Conversion], money: int) -> list[tuple[list[int], float, float]]:
    """List ways from a resource back to itself: their entries, their price and their pay."""
    prices: dict[int, tuple[float, list[int]]] = {money: (1.0, [])}  # the cheapest way to each
    found = []
    for _ in range(_LONGEST + 1):
        known = dict(prices)
        for entry, takes, gives in conversions:
            if not known.keys() >= takes.keys():
                continue
            path = [*dict.fromkeys(step for one in takes for step in known[one][1])]
            price = sum(amount * known[one][0] for one, amount in takes.items())
            for one, amount in gives.items() if entry not in path else ():
                if one == money:
                    found.append(([*path, entry], price, amount))
                elif one not in prices or price / amount < prices[one][0]:
                    prices[one] = price / amount, [*path, entry]
    return found
