"""Gives each token a card that its mask allows."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import TypeVar

from tablerules.engine.card_moves import sort_zone
from tablerules.engine.table import Table
from tablerules.knowledge.masks import bits, masks_for
from tablerules.knowledge.possible_cards import PossibleCards
from tablerules.model.types import FACE

_SWAPS = 20

Item = TypeVar("Item")


def shuffled(items: Iterable[Item], random: Random) -> list[Item]:
    """Shuffles by `Random.random`, as only that gives the same numbers in every Python version."""
    draw = random.random
    return sorted(items, key=lambda _: draw())


def one_of(items: Sequence[Item], random: Random) -> Item:
    return items[int(random.random() * len(items))]


def relabel(table: Table, kinds: Mapping[int, int]) -> None:
    """Gives these tokens other kinds. The table must not share its list of kinds."""
    all_kinds, cards, own = table.rules.kinds, table.cards, table.kinds
    record_of = list.__getitem__  # which no watcher notices
    for token, kind in kinds.items():
        own[token], cards[token] = kind, all_kinds[kind].looks[record_of(cards, token)[FACE]].record


def dealt(table: Table, cards: Sequence[int]) -> Table:
    """Copies the table, with each token as that one of the cards, and sorts it anew."""
    twin, kind_of, kinds = table.clone(), masks_for(table.rules).kind_of, table.rules.kinds
    twin.kinds = [kind_of[card] for card in cards]
    twin.cards = [
        kinds[kind].looks[record[FACE]].record
        for kind, record in zip(twin.kinds, table.cards, strict=True)
    ]
    twin.by_type = {
        card_type: tuple(sorted(card_type.tokens, key=twin.kinds.__getitem__))
        for card_type in table.rules.card_types.values()
    }
    for zone in set(table.where):
        if not table.rules.zones[zone].kind.ordered:
            sort_zone(twin, zone)
    return twin


def mended(cards: list[int], memory: PossibleCards, random: Random) -> bool:
    """Swaps cards of a deal until the memory has no objection, and says whether that came about."""
    masks, objection = memory.masks, memory.objection(cards)
    for _ in range(_SWAPS):
        if objection is None:
            break
        card = one_of(objection[1], random)
        one = cards.index(card)
        others = [t for t, mask in enumerate(masks) if mask >> card & masks[one] >> cards[t] & 1]
        other = one_of([t for t in others if masks[t] != masks[one]] or others, random)
        cards[one], cards[other] = cards[other], card
        found = memory.objection(cards)
        if found is None or found[0] <= objection[0]:
            objection = found
        else:
            cards[one], cards[other] = card, cards[one]
    return objection is None


class Dealer:
    def __init__(self, masks: Sequence[int]) -> None:
        groups: dict[int, list[int]] = {}
        for token, mask in enumerate(masks):
            groups.setdefault(mask, []).append(token)
        pinned = {mask for mask, tokens in groups.items() if mask.bit_count() == len(tokens) == 1}
        self._known = [mask.bit_length() - 1 for mask in masks]  # right for the pinned ones
        rest = ~sum(pinned)
        # The most confined tokens choose first, so that little has to be taken back.
        ordered = sorted(groups.keys() - pinned, key=lambda mask: (mask.bit_count(), mask))
        self._groups = [(groups[mask], list(bits(mask & rest))) for mask in ordered]

    def deal(self, random: Random) -> list[int] | None:
        """Draws which card each token is, or gives None if the masks contradict each other."""
        holder: dict[int, int] = {}  # card -> group
        for group, (tokens, possible) in enumerate(self._groups):
            free = [card for card in possible if card not in holder]
            if len(free) > len(tokens):
                free = shuffled(free, random)
            holder.update(dict.fromkeys(free[: len(tokens)], group))
            for _ in range(len(tokens) - len(free)):
                if not self._make_room(group, holder, random):
                    return None
        hands: list[list[int]] = [[] for _ in self._groups]
        for card, group in holder.items():
            hands[group].append(card)
        cards = self._known[:]
        for (tokens, _), hand in zip(self._groups, hands, strict=True):
            for token, card in zip(tokens, shuffled(hand, random), strict=True):
                cards[token] = card
        return cards

    def _make_room(self, needy: int, holder: dict[int, int], random: Random) -> bool:
        """Finds one more card for a group, along an augmenting path through the other groups."""
        taken_by: dict[int, tuple[int, int] | None] = {needy: None}
        queue = [needy]
        for group in queue:
            for card in shuffled(self._groups[group][1], random):
                if card not in holder:
                    link: tuple[int, int] | None = (card, group)
                    while link:
                        holder[link[0]] = link[1]
                        link = taken_by[link[1]]
                    return True
                if holder[card] not in taken_by:
                    taken_by[holder[card]] = (card, group)
                    queue.append(holder[card])
        return False
