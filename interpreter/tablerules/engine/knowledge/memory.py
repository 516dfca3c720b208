"""What a perfect memory knows about the cards that it cannot see.

Each token has a mask with a bit for every card that it may be. A shuffle or a secret pick unites
masks; seeing a card pins its token to one bit and takes that bit from all others. So a card that
was seen to enter a hand stays among that hand's cards, however often they are mixed.

Equal copies, and the hidden cards of an unordered zone, cannot be told apart. Where we must
choose which of them was seen, we take the most confined one and widen the others to cover it.
The truth then always fits the masks, and the masks never depend on a secret.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from tablerules.model.rules import Rules


def mask_of(copies: range) -> int:
    return ((1 << len(copies)) - 1) << copies.start


def bits(mask: int) -> Iterator[int]:
    """The numbers of the bits that are set."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Memory:
    def __init__(self, rules: Rules, masks: Iterable[int]) -> None:
        self.rules = rules
        self.masks = list(masks)
        self.kind_of = [index for index, kind in enumerate(rules.kinds) for _ in kind.copies]

    def known_kind(self, token: int) -> int | None:
        mask = self.masks[token]
        kind = self.kind_of[mask.bit_length() - 1]
        return None if mask & ~mask_of(self.rules.kinds[kind].copies) else kind

    def unite(self, tokens: list[int]) -> None:
        union = 0
        for token in tokens:
            union |= self.masks[token]
        for token in tokens:
            self.masks[token] = union

    def narrow(self, token: int, kinds: Iterable[int]) -> None:
        self.masks[token] &= sum(mask_of(self.rules.kinds[kind].copies) for kind in kinds)

    def see(self, token: int, kind: int, among: Iterable[int] = ()) -> None:
        """The token turned out to be of this kind. It could have been any of `among`."""
        masks = self.masks
        copies = mask_of(self.rules.kinds[kind].copies)
        rivals = [other for other in among if masks[other] & copies]
        if rivals:
            narrowest = min(rivals, key=lambda other: (masks[other].bit_count(), masks[other]))
            given_up, possible = masks[narrowest], 0
            for other in rivals:
                possible |= masks[other]
                masks[other] |= given_up
            masks[narrowest], masks[token] = masks[token], possible
        if masks[token].bit_count() > 1:
            self._pin(token, masks[token] & copies)

    def _pin(self, token: int, possible: int) -> None:
        groups = Counter(self.masks)

        def spread(bit: int) -> int:
            return sum(size for mask, size in groups.items() if mask >> bit & 1)

        chosen = 1 << min(bits(possible), key=spread)
        self.masks = [(m | possible) & ~chosen if m & chosen else m for m in self.masks]
        self.masks[token] = chosen
