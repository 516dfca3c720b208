"""Keeps one viewer's memory in step with a table on which cards are handled."""

from collections import Counter
from collections.abc import Iterable

from tablerules.engine.knowledge.memory import Memory, bits, mask_of
from tablerules.engine.knowledge.names import shows_back, zone_name
from tablerules.engine.knowledge.sight import sees
from tablerules.engine.knowledge.table_order import table_order, with_loads
from tablerules.engine.knowledge.views import kinds_with_same_back
from tablerules.engine.table import Table
from tablerules.model.rules import OUT_OF_PLAY

# For each hidden card of an unordered zone: all the cards that it is mixed with, itself included.
Pools = dict[int, list[int]]


class Tracker:
    def __init__(self, table: Table, viewer: int, remembering: bool) -> None:
        self.remembering = remembering  # events need no memory, which costs more than they do
        self.table = table
        self.viewer = viewer
        self.memory = Memory(table.rules, (1 << token for token in range(len(table.kinds))))
        self.followed: set[int] = set()  # shown during this move, so not lost in a hand
        self.now = 0  # the number of events so far
        self.last_seen: dict[int, int] = {}  # by the card's bit

    def sees(self, card: int) -> bool:
        return sees(self.table, self.viewer, card)

    def start_unknowing(self) -> list[int]:
        """Know only what is in sight, and say which cards those are."""
        table = self.table
        for token, kind in enumerate(table.kinds):
            self.memory.masks[token] = mask_of(table.rules.kinds[kind].type.tokens)
        self.narrow(range(len(table.kinds)))
        cards = [card for card in table_order(table, table.kinds) if self.sees(card)]
        self.learn(cards)
        return cards

    def by_zone(self, cards: Iterable[int]) -> dict[int, list[int]]:
        """Zone by zone, and in each zone's order: the order of the list itself may be a secret."""
        table, wanted = self.table, set(cards)
        if len(wanted) == 1:
            return {table.where[card]: [card] for card in wanted}
        zones = sorted({table.where[card] for card in wanted}, key=lambda z: zone_name(table, z))
        return {zone: [card for card in table.zones[zone] if card in wanted] for zone in zones}

    def pools(self, cards: Iterable[int]) -> Pools:
        table = self.table
        pools: Pools = {}
        if not self.remembering:
            return pools
        for zone, group in self.by_zone(cards).items():
            if table.rules.zones[zone].kind.ordered:
                continue
            same_type = table.rules.kinds[table.kinds[group[0]]].type.tokens
            pool = [
                card
                for card in table.zones[zone]
                if card in same_type
                and card not in self.followed
                and not self.sees(card)
                and (zone != OUT_OF_PLAY or self.memory.masks[card].bit_count() > 1)
            ]
            pools.update(dict.fromkeys(set(pool).intersection(group), pool))
        return pools

    def learn(self, cards: Iterable[int], pools: Pools | None = None) -> None:
        """See these cards, and take them out of their pools."""
        if not self.remembering:
            return
        kinds = self.table.kinds
        for card in sorted(cards, key=kinds.__getitem__):
            pool = pools.pop(card, []) if pools else []
            self.memory.see(card, kinds[card], pool)
            self.last_seen[self.memory.masks[card].bit_length() - 1] = self.now
            if pool:
                pool.remove(card)

    def narrow(self, cards: Iterable[int], memory: Memory | None = None) -> None:
        """Use what a card's zone and its back say about it."""
        table, memory = self.table, memory or self.memory
        for card in cards:
            only = table.rules.zones[table.where[card]].kind.only
            if only is not None:
                memory.narrow(card, only)
            if shows_back(table, card):
                memory.narrow(card, kinds_with_same_back(table, card))

    def settle(self, cards: tuple[int, ...], pools: Pools) -> None:
        """These cards have changed places. The pools are from before."""
        table = self.table
        self.learn([card for card in with_loads(table, cards) if self.sees(card)], pools)
        for pool in {id(pool): pool for pool in pools.values()}.values():
            zones = {table.where[card] for card in pool}
            if len(zones) > 1 or table.rules.zones[zones.pop()].kind.ordered:
                self.memory.unite(pool)
        self.narrow(cards)

    def recalling(self, events: int) -> Memory:
        """A memory that has lost track of the cards not seen within the latest events."""
        memory = Memory(self.table.rules, self.memory.masks)
        masks = memory.masks
        seen = sum(1 << bit for bit in self.last_seen)
        stale = sum(1 << bit for bit, when in self.last_seen.items() if when < self.now - events)
        for card_type in self.table.rules.card_types.values():
            hidden = [card for card in card_type.tokens if not self.sees(card)]
            # A card that the rules confine, say to the bottom of a deck, is no matter of memory.
            loose = _most_widespread(masks[card] & ~seen for card in hidden)
            vague = [card for card in hidden if masks[card] & (stale | loose)]
            forgotten = 0
            for card in vague:
                forgotten |= masks[card] & (stale | loose)
            for card in vague:
                masks[card] |= forgotten
            self.narrow(vague, memory)
        return memory


def _most_widespread(masks: Iterable[int]) -> int:
    """The bits that are set in the most masks, of those masks that leave a doubt."""
    spread: Counter[int] = Counter()
    for mask, size in Counter(masks).items():
        if mask.bit_count() > 1:
            spread.update(dict.fromkeys(bits(mask), size))
    widest = max(spread.values(), default=0)
    return sum(1 << bit for bit, size in spread.items() if size == widest)
