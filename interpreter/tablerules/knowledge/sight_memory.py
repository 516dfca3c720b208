"""What a memory's masks come to for a screen, and for a seat that forgets."""

from collections import Counter
from collections.abc import Iterable

from tablerules.engine.sight import sees, shows_back
from tablerules.engine.table import Table
from tablerules.knowledge.card_tracker import CardTracker
from tablerules.knowledge.masks import bits, masks_for, union
from tablerules.knowledge.observations import Acted, Handled, ObservationHistory, Seen, Shuffled
from tablerules.knowledge.possible_cards import PossibleCards, first_memory
from tablerules.knowledge.table_order import carries
from tablerules.model.types import LABEL


def known_kinds(table: Table, viewer: int, masks: list[int], tags: list[int]) -> dict[int, int]:
    """Return the known kinds of hidden tokens.

    In a heap, a card that can be nowhere else goes to any of its tokens.
    """
    sets = masks_for(table.rules)
    hidden = [card for card in range(len(masks)) if not sees(table, viewer, card)]
    known = {c: kind for c in hidden if masks[c] and (kind := sets.only_kind(masks[c])) is not None}
    heaps: dict[int, set[int]] = {}
    for card in hidden:
        zone = table.where[card]
        plain = not shows_back(table, card) and not carries(table, card)
        if card not in known and plain and not table.rules.zones[zone].kind.ordered:
            heaps.setdefault(zone, set()).add(card)
    for heap in heaps.values():
        elsewhere = union(mask for card, mask in enumerate(masks) if card not in heap)
        confined = bits(union(masks[card] for card in heap) & ~elsewhere)
        for card, bit in zip(sorted(heap, key=tags.__getitem__), confined, strict=False):
            known[card] = sets.kind_of[bit]
    return known


class SightMemory:
    """The memory of a seat that follows the cards but deduces nothing, and what it met when."""

    def __init__(self, record: ObservationHistory) -> None:
        self._viewer, self._steps = record.viewer, 0
        self.memory = first_memory(record.start)
        self._knows_all = record.start.scene.knows_all  # what is known then was never seen
        seen = (note.tag for note in record.start.notes if isinstance(note, Seen))
        # Each card that was seen, as a mask. The one last handled is at the end.
        self._met = dict.fromkeys(self.memory.masks[tag] for tag in seen)

    def follow(self, record: ObservationHistory) -> None:
        memory, met = self.memory, self._met
        for note in (note for step in record.steps[self._steps :] for note in step.notes):
            memory.follow(note)
            self._knows_all &= not isinstance(note, Shuffled | Acted)
            if isinstance(note, Seen) and not self._knows_all:
                met[memory.masks[note.tag]] = None
            elif isinstance(note, Handled):
                for card in filter(met.__contains__, [memory.masks[tag] for tag in note.tags]):
                    met[card] = met.pop(card)
        self._steps = len(record.steps)

    def recalling(self, table: Table, tags: list[int], lately: Counter[str]) -> list[int]:
        """Return masks by tag that have lost track of all cards but those seen lately."""
        rules, sets = table.rules, self.memory.sets
        memory = PossibleCards(sets, self.memory.masks)
        masks = memory.masks
        hidden = [card for card in range(len(tags)) if not sees(table, self._viewer, card)]
        out_of_sight = union(masks[tags[card]] for card in hidden)
        left, stale = lately.copy(), 0
        for card in reversed(self._met):
            looks = rules.kinds[sets.kind_of[card.bit_length() - 1]].looks
            if label := next((one.record[LABEL] for one in looks if left[one.record[LABEL]]), None):
                left[label] -= 1
            else:
                stale |= card & out_of_sight
        seen, tracker = union(self._met), CardTracker(table, self._viewer, tags)
        for card_type in rules.card_types.values():
            own = {card: masks[tags[card]] for card in hidden if card in card_type.tokens}
            # A card that the rules confine, say to the bottom of a deck, is no matter of memory.
            loose = stale | _most_widespread(mask & ~seen for mask in own.values())
            vague = [card for card, mask in own.items() if mask & loose]
            forgotten = union(own[card] & loose for card in vague)
            for card in vague:
                masks[tags[card]] |= forgotten
            tracker.glance(vague)
        memory.follow_all(tracker.notes)
        return masks


def _most_widespread(masks: Iterable[int]) -> int:
    """The bits that are set in the most masks, of those masks that leave a doubt."""
    spread: Counter[int] = Counter()
    for mask, size in Counter(masks).items():
        if mask.bit_count() > 1:
            spread.update(dict.fromkeys(bits(mask), size))
    widest = max(spread.values(), default=0)
    return sum(1 << bit for bit, size in spread.items() if size == widest)
