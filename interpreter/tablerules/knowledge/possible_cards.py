"""What a perfect memory knows about the cards that it cannot see.

Each card has a mask with a bit for every card that it may be. A shuffle or a secret pick unites
masks; seeing a card pins it to one bit and takes that bit from all others. So a card that was seen
to enter a hand stays among that hand's cards, however often they are mixed.

Equal copies, and the hidden cards of an unordered zone, cannot be told apart. Where we must
choose which of them was seen, we take the most confined one and widen the others to cover it.
The truth then always fits the masks. So may a deal that could not be true, as a union forgets how
many of its cards came from where. From the first such step on, a trail is kept for `objection`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import and_

from tablerules.knowledge.masks import Masks, bits, masks_for, union
from tablerules.knowledge.observations import (
    InitialKnowledge,
    Mixed,
    Narrowed,
    Observation,
    Seen,
    Shuffled,
    Taken,
    Told,
)


class PossibleCards:
    """Holds a mask for each card, of all the cards that it may be."""

    def __init__(self, sets: Masks, masks: Iterable[int]) -> None:
        self.sets = sets
        self.masks = list(masks)
        self._trail: list[tuple[Sequence[int], list[int]]] = []  # cards, and their masks before

    def follow_all(self, notes: Iterable[Observation]) -> None:
        for note in notes:
            self.follow(note)

    def follow(self, note: Observation) -> None:
        """Take in an observation. The masks must go by tags."""
        match note:
            case Seen(tag, kind, _):
                self.see(tag, kind)
            case Narrowed(tag, cards) | Told(tag, _, _, _, cards):
                self.masks[tag] &= cards
            case Shuffled(tags) | Mixed(tags):
                self.unite(tags)
            case Taken(tags, kinds):
                heap = list(tags)
                for tag, seen in zip(tags, kinds, strict=False):
                    if seen is not None:
                        self.see(tag, seen, heap)
                        heap.remove(tag)
                if None in kinds:
                    self.unite(heap)

    def unite(self, cards: Sequence[int]) -> None:
        masks = self.masks
        different = {masks[card] for card in cards}
        if len(different) < 2:
            return
        if self._trail or self._forgets(set(cards), different):
            self._leave_trail(cards)
        united = union(different)
        for card in cards:
            masks[card] = united

    def _forgets(self, cards: set[int], masks: set[int]) -> bool:
        """Say whether uniting these masks forgets something.

        What no other card can be is among these cards anyway, and the rest must be one set for all.
        """
        outside = union({mask for card, mask in enumerate(self.masks) if card not in cards})
        return len({mask & outside for mask in masks} - {0}) > 1

    def _leave_trail(self, cards: Sequence[int]) -> None:
        self._trail.append(([*cards], [self.masks[card] for card in cards]))

    def objection(self, deal: list[int]) -> tuple[int, list[int]] | None:
        """Looks for a way back from a deal that fits the masks: a bit's number for each card.

        Gives how much of the trail was left where that failed, and the bits that did not fit.
        """
        deal = deal[:]
        for left in range(len(self._trail) - 1, -1, -1):
            cards, masks = self._trail[left]
            for card, mask in zip(cards, masks, strict=True):
                if not mask >> deal[card] & 1:
                    if not _rematch(deal, cards, masks):
                        common = reduce(and_, (one for one in masks if one & (one - 1)), -1)
                        odd = [deal[one] for one in cards if not common >> deal[one] & 1]
                        return left, odd or [deal[one] for one in cards]
                    break
        return None

    def narrowest(self, cards: Iterable[int], kind: int) -> int | None:
        """Choose the card that is best taken to be of the kind, if any can be."""
        masks, copies = self.masks, self.sets.of_kind[kind]
        rivals = [card for card in cards if masks[card] & copies]
        return min(rivals, key=lambda card: (masks[card].bit_count(), masks[card]), default=None)

    def see(self, card: int, kind: int, among: Sequence[int] = ()) -> None:
        """Note that the card is of this kind. It could have been any of `among`."""
        masks, copies = self.masks, self.sets.of_kind[kind]
        narrowest = self.narrowest(among, kind)
        if narrowest is not None:
            given_up, possible = masks[narrowest], 0
            rivals = [other for other in among if masks[other] & copies]
            different = {masks[other] for other in rivals}
            known = self.sets.only_kind(given_up) is not None
            if self._trail or (not known and any(given_up & ~mask for mask in different)):
                self._leave_trail(among)
            for other in rivals:
                possible |= masks[other]
                masks[other] |= given_up
            masks[narrowest], masks[card] = masks[card], possible
        if masks[card] & (masks[card] - 1) or not masks[card] & copies:
            self._pin(card, masks[card] & copies or copies)
        elif narrowest is not None:
            self._pin(card, masks[card])

    def _pin(self, card: int, possible: int) -> None:
        self.masks[card] = 0
        groups = Counter(self.masks)

        def spread(bit: int) -> int:
            return sum([size for mask, size in groups.items() if mask >> bit & 1])

        chosen = 1 << min(bits(possible), key=spread) if possible & (possible - 1) else possible
        if any(mask & chosen and possible & ~mask for mask in groups):
            widened = [one for one, m in enumerate(self.masks) if m & chosen and possible & ~m]
            if self._trail or len(widened) > 1:
                self._trail.append(
                    ([card, *widened], [possible, *(self.masks[one] for one in widened)])
                )
        self.masks = [(m | possible) & ~chosen if m & chosen else m for m in self.masks]
        self.masks[card] = chosen


def after(sets: Masks, masks: Iterable[int], notes: Iterable[Observation]) -> list[int]:
    """Return what masks by tag come to with these notes."""
    memory = PossibleCards(sets, masks)
    memory.follow_all(notes)
    return memory.masks


def first_memory(start: InitialKnowledge) -> PossibleCards:
    """Return what each tag may be before the first step."""
    sets = masks_for(start.scene.table.rules)
    memory = PossibleCards(sets, (1 << card for card in range(len(sets.kind_of))))
    memory.follow_all(start.notes)
    return memory


def _rematch(deal: list[int], cards: Sequence[int], masks: list[int]) -> bool:
    """Pass the cards' bits around among them until each fits its mask, if that can be done."""
    held = [
        deal[card] if mask >> deal[card] & 1 else None
        for card, mask in zip(cards, masks, strict=True)
    ]
    for bit in [deal[card] for card, kept in zip(cards, held, strict=True) if kept is None]:
        comes_from: dict[int, int | None] = {}
        queue: list[tuple[int, int | None]] = [(bit, None)]
        free = None
        for moving, source in queue:
            for place, mask in enumerate(masks):
                if place not in comes_from and mask >> moving & 1:
                    comes_from[place] = source
                    if (other := held[place]) is None:
                        free = place
                        break
                    queue.append((other, place))
            if free is not None:
                break
        if free is None:
            return False
        while free is not None:
            source = comes_from[free]
            held[free], free = bit if source is None else held[source], source
    for card, kept in zip(cards, held, strict=True):
        assert kept is not None
        deal[card] = kept
    return True
