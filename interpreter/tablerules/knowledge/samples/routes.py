"""Finds a way for each card through all that was shuffled, such that all that was seen is right.

A leg is the stretch of one tag from one mixing to the next, and allows certain cards. Each card
needs a route of legs from the start until now, and each leg one card. Routes are first drawn at
random, and then mended: two cards that were mixed with each other can trade their legs from there.
"""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from random import Random

from tablerules.knowledge.masks import Masks, bits, union
from tablerules.knowledge.observations import (
    Mixed,
    Narrowed,
    Observation,
    ObservationHistory,
    Seen,
    Shuffled,
    Taken,
    Told,
)
from tablerules.knowledge.samples.deal import one_of, shuffled

START = -1  # as a step: what is seen of a position
_REPAIRS_PER_LEG = 150
_SIDEWAYS = 0.5  # how often a leg that cannot be mended without harm is tried with another card
_NOISE = 0.3  # how often a repair that harms is not the least harmful one

Hints = Mapping[int, Sequence[Narrowed]]  # what holds after a step, by its number


class RouteMap:
    """The legs of one record, numbered in the order in which they begin."""

    def __init__(self, sets: Masks, record: ObservationHistory, hints: Hints) -> None:
        self.sets = sets
        count = len(sets.kind_of)
        self.allowed = [1 << card for card in range(count)]
        self.begins = [-1] * count  # at which mixing
        self.mixings: list[tuple[list[int], range]] = []  # the legs that end and that begin there
        self.after: dict[tuple[int, int], range] = {}  # by a mixing's step and place
        self.before: list[list[int]] = []  # each step: the leg of each tag
        self._current = list(range(count))
        self._follow(START, record.start.notes)
        for number, step in enumerate(record.steps):
            self.before.append(self._current[:])
            self._follow(number, (*step.notes, *hints.get(number, ())))
        for ending, beginning in reversed(self.mixings):
            ahead = union(self.allowed[leg] for leg in beginning)
            for leg in ending:
                self.allowed[leg] &= ahead

    def _follow(self, number: int, notes: Iterable[Observation]) -> None:
        current, allowed = self._current, self.allowed
        for place, note in enumerate(notes):
            match note:
                case Seen(tag, kind, _):
                    allowed[current[tag]] &= self.sets.of_kind[kind]
                case Narrowed(tag, cards) | Told(tag, _, _, _, cards):
                    allowed[current[tag]] &= self.sets.with_copies(cards)
                case Shuffled(tags) | Mixed(tags) | Taken(tags):
                    ending = [current[tag] for tag in tags]
                    legs = self.after[number, place] = range(len(allowed), len(allowed) + len(tags))
                    allowed += [union(allowed[leg] for leg in ending)] * len(tags)
                    self.begins += [len(self.mixings)] * len(tags)
                    self.mixings.append((ending, legs))
                    for tag, leg in zip(tags, legs, strict=True):
                        current[tag] = leg


class Routes:
    def __init__(self, map_: RouteMap, random: Random) -> None:
        self.map, self._random = map_, random
        count = len(map_.sets.kind_of)
        self.card_on = list(range(count))  # by leg
        self.legs = [[card] for card in range(count)]  # by card
        for ending, beginning in map_.mixings:
            self._mix([self.card_on[leg] for leg in ending], beginning)
            self._repair([leg for leg in beginning if self._is_wrong(leg)])

    def copy(self) -> "Routes":
        twin = Routes.__new__(Routes)
        twin.map, twin._random = self.map, self._random
        twin.card_on, twin.legs = self.card_on[:], [*map(list.copy, self.legs)]
        return twin

    def kind_on(self, leg: int) -> int:
        return self.map.sets.kind_of[self.card_on[leg]]

    def ahead(self, leg: int) -> list[int]:
        """Lists the leg, and those that its card goes on to."""
        legs = self.legs[self.card_on[leg]]
        return legs[bisect_right(legs, leg) - 1 :]

    def leeway(self, leg: int) -> int:
        """Gives the mask of the cards that could take this leg and all that are ahead of it."""
        cards = -1
        for one in self.ahead(leg):
            cards &= self.map.allowed[one]
        return cards

    def exchange(self, leg: int, cards: int) -> bool:
        """Puts one of these other cards on the leg, if that spoils nothing."""
        own = self.map.sets.of_kind[self.kind_on(leg)]
        for card in shuffled(bits(cards & self.map.allowed[leg] & ~own), self._random):
            trade = self._trade_for(leg, card)
            if trade and not self._harm(*trade):
                self._swap(*trade)
                return True
        return False

    def _is_wrong(self, leg: int) -> bool:
        return not self.map.allowed[leg] >> self.card_on[leg] & 1

    def _mix(self, cards: list[int], legs: range) -> None:
        allowed, cards = self.map.allowed, shuffled(cards, self._random)
        self.card_on += [0] * len(legs)
        unserved = []
        for leg in sorted(legs, key=lambda leg: allowed[leg].bit_count()):
            mask = allowed[leg]
            for card in cards:
                if mask >> card & 1:
                    cards.remove(card)
                    self.card_on[leg] = card
                    break
            else:
                unserved.append(leg)
        for leg, card in zip(unserved, cards, strict=True):
            self.card_on[leg] = card
        for leg in legs:
            self.legs[self.card_on[leg]].append(leg)

    def _repair(self, wrong: list[int]) -> None:
        """Mends wrong legs. What is still wrong after so many tries is left to the replay."""
        for _ in range(_REPAIRS_PER_LEG * len(wrong)):
            if not wrong:
                return
            leg = wrong.pop(int(self._random.random() * len(wrong)))
            if self._is_wrong(leg):
                wrong += self._mend(leg)

    def _mend(self, leg: int) -> list[int]:
        """Mends one leg, and gives the legs that are wrong in its place."""
        random, trades = self._random, []
        for card in shuffled(bits(self.map.allowed[leg]), random):
            if trade := self._trade_for(leg, card):
                harm = self._harm(*trade)
                if not harm:
                    self._swap(*trade)
                    return []
                trades.append((harm, trade))
        if random.random() < _SIDEWAYS and self._pass_on(leg):
            return [leg]
        if not trades or random.random() < _NOISE:
            return self._fetch(leg)
        noisy = random.random() < _NOISE
        harm, trade = one_of(trades, random) if noisy else min(trades, key=lambda t: len(t[0]))
        self._swap(*trade)
        return harm

    def _pass_on(self, leg: int) -> bool:
        """Lets another card be the wrong one on this leg, as its route may be easier to trade."""
        for sibling in shuffled(self.map.mixings[self.map.begins[leg]][1], self._random):
            trade = self._trade_for(leg, self.card_on[sibling]) if sibling != leg else None
            if trade and self._harm(*trade) == [leg]:
                self._swap(*trade)
                return True
        return False

    def _trade_for(self, leg: int, other: int) -> tuple[int, slice, int, slice] | None:
        """Finds the stretches of two routes from where they last met until they meet again."""
        card, begins = self.card_on[leg], self.map.begins
        mine, theirs = self.legs[card], self.legs[other]
        place = bisect_right(mine, leg)
        met = {begins[one]: index for index, one in enumerate(theirs) if index}
        start = next((i for i in range(place - 1, 0, -1) if begins[mine[i]] in met), None)
        if start is None:
            return None
        end = next((i for i in range(place, len(mine)) if begins[mine[i]] in met), None)
        their_end = None if end is None else met[begins[mine[end]]]
        return card, slice(start, end), other, slice(met[begins[mine[start]]], their_end)

    def _harm(self, card: int, mine: slice, other: int, theirs: slice) -> list[int]:
        allowed = self.map.allowed
        return [leg for leg in self.legs[card][mine] if not allowed[leg] >> other & 1] + [
            leg for leg in self.legs[other][theirs] if not allowed[leg] >> card & 1
        ]

    def _swap(self, card: int, mine: slice, other: int, theirs: slice) -> None:
        legs = self.legs
        legs[card][mine], legs[other][theirs] = legs[other][theirs], legs[card][mine]
        for one in (card, other):
            for leg in legs[one]:
                self.card_on[leg] = one

    def _fetch(self, goal: int) -> list[int]:
        """Brings the nearest card that fits, by way of as many mixings as it takes."""
        allowed, leads_to = self.map.allowed, {goal: goal}
        queue = [(goal, allowed[goal])]
        for leg, cards in queue:
            if cards >> self.card_on[leg] & 1:
                return self._send(leg, leads_to)
            mixing = self.map.begins[leg]
            if mixing < 0:
                continue
            for earlier in shuffled(self.map.mixings[mixing][0], self._random):
                if earlier not in leads_to and cards & allowed[earlier]:
                    leads_to[earlier] = leg
                    queue.append((earlier, cards & allowed[earlier]))
        return []

    def _send(self, leg: int, leads_to: dict[int, int]) -> list[int]:
        card = self.card_on[leg]
        moved = [card]
        while leads_to[leg] != leg:
            place, leg = self.legs[card].index(leg) + 1, leads_to[leg]
            other = self.card_on[leg]
            if other != card:
                self._swap(
                    card, slice(place, None), other, slice(self.legs[other].index(leg), None)
                )
                moved.append(other)
        return [one for mover in moved for one in self.legs[mover] if self._is_wrong(one)]
