"""Says where each resource comes from and where it goes, and what auctions fetch."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from tablerules.measure.job.ledger import GAINED, LOST, OTHERS_GAINED, OTHERS_LOST, USED
from tablerules.measure.playtest import Playtest
from tablerules.measure.rows.accounts import Entry
from tablerules.measure.stats.tally import Tally

# A card is named if it has this share of a flow, and so many times the even share of its action's.
_LARGE, _UNUSUAL = 0.15, 4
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
    if (books := tally.books) is None:
        return []
    accounts, found = playtest.layout.accounts, []
    are_actions = np.array([one.is_action for one in accounts.entries])
    for number, resource in enumerate(accounts.resources):
        gains, losses = (
            books.flows[:, number, flows].sum(axis=1) / tally.games / playtest.sides
            for flows in ([GAINED, OTHERS_GAINED], [LOST, OTHERS_LOST])
        )
        # What a move hands back, as a bid does to whoever is outbid, neither comes nor goes.
        returned, ways = np.minimum(gains, losses) * are_actions * (not resource.is_cards), []
        for amounts in (gains - returned, losses - returned):
            used = np.flatnonzero(books.counts[:, USED] + amounts).tolist()
            by_entry = [(accounts.entries[one], float(amounts[one])) for one in used]
            ways.append(_by_name(by_entry, resource.name, names_cards))
        if resource.is_told and {*ways[0], *ways[1]} - {"setup"}:
            found.append(Flows(resource.name, *ways))
    return found


def _by_name(
    amounts: list[tuple[Entry, float]], resource: str, names_cards: bool
) -> dict[str, float]:
    """Cards are too many to name each, and that `sell wood` takes wood goes without saying."""
    total, found = sum(amount for _, amount in amounts), dict[str, float]()
    picks = Counter(entry.source for entry, _ in amounts)
    for entry, amount in amounts:
        is_named = bool(entry.picks) and not resource.startswith(f"{entry.picks[0]} in ")
        if entry.picks_card:
            is_named = names_cards and amount >= total * max(_LARGE, _UNUSUAL / picks[entry.source])
        name = f"{entry.source} {entry.picks[0]}" if is_named else entry.source
        if amount:
            found[name] = found.get(name, 0) + amount
    split = {x.source for x, _ in amounts if x.picks_card and f"{x.source} {x.picks[0]}" in found}
    ranked = sorted(found.items(), key=lambda one: -one[1])
    return {f"any other {name}" if name in split else name: amount for name, amount in ranked}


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
