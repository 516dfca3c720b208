"""Says where each resource comes from and where it goes, and what auctions fetch."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from tablerules.measure.job.ledger import GAINED, LOST, OTHERS_GAINED, OTHERS_LOST
from tablerules.measure.playtest import Playtest
from tablerules.measure.rows.accounts import Entry
from tablerules.measure.stats.tally import Tally

_LARGE = 0.15  # of all that comes, or of all that goes
_FEWEST_SALES, _LEAST_PRICE = 10, 0.25


class Flows(NamedTuple):
    """The amounts are for a side in a game, the largest first. The fields are keys of the JSON."""

    name: str
    sources: dict[str, float]
    sinks: dict[str, float]


class Lot(NamedTuple):
    """The fields are keys of the JSON output."""

    name: str
    sold: float  # in a game
    price: float
    resource: str


def flows_of(playtest: Playtest, tally: Tally, names_cards: bool = True) -> list[Flows]:
    accounts, books, found = playtest.layout.accounts, tally.books, []
    for number, resource in enumerate(accounts.resources if books else ()):
        assert books
        ways = []
        for flows in ([GAINED, OTHERS_GAINED], [LOST, OTHERS_LOST]):
            amounts, totals = books.flows[:, number, flows].sum(axis=1), dict[str, float]()
            for entry in np.flatnonzero(amounts).tolist():
                is_large = names_cards and amounts[entry] >= _LARGE * amounts.sum()
                name = _told_as(accounts.entries[entry], resource.name, is_large)
                totals[name] = totals.get(name, 0) + amounts[entry] / tally.games / playtest.sides
            ways.append(dict(sorted(totals.items(), key=lambda one: -one[1])))
        if resource.is_told and {*ways[0], *ways[1]} - {"setup"}:
            found.append(Flows(resource.name, *ways))
    return found


def _told_as(entry: Entry, resource: str, is_large: bool) -> str:
    """Cards are too many to name each, and that `sell wood` takes wood goes without saying."""
    is_plain = not entry.picks or resource.startswith(f"{entry.picks[0]} in ")
    if is_plain or (entry.picks_card and not is_large):
        return entry.source
    return f"{entry.source} {entry.picks[0]}"


def lots_of(playtest: Playtest, tally: Tally) -> list[Lot]:
    """List the cards that are sold at auction, the dearest first."""
    if (books := tally.books) is None:
        return []
    totals = books.prices.sum(axis=0) * [not x.is_cards for x in playtest.layout.accounts.resources]
    if not totals.any():
        return []
    money, sold, paid = int(totals.argmax()), Counter[str](), Counter[str]()
    for number, kind in enumerate(playtest.layout.rules.kinds):
        if books.prices[number, money]:
            sold[kind.label] += int(books.sold[number])
            paid[kind.label] += int(books.prices[number, money])
    resource = playtest.layout.accounts.resources[money].name
    lots = (
        Lot(name, count / tally.games, paid[name] / count, resource)
        for name, count in sold.items()
        if count >= _FEWEST_SALES and paid[name] >= _LEAST_PRICE * count
    )
    return sorted(lots, key=lambda one: -one.price)
