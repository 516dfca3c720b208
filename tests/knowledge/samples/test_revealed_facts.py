"""Along random games, samples agree with what the rules have revealed.

The checks know each game's rules, and use only moves' texts and what an all-seeing view shows. For
1,000 samples of each: PYTHONPATH=tests python -m engine.samples.test_revealed_facts
"""

from collections import Counter
from functools import cache
from itertools import combinations, count
from random import Random

import pytest

from playing import zone
from tablerules import load


def hands(state):
    view = state.view("all")
    return [zone(view, f"seat {seat + 1} hand") for seat in range(state.game.players)]


def variable(state, name):
    return next(one.value for one in state.view("all").variables if one.name == name)


class Check:
    """`note` comes before each move. `holds` judges a sample for a seat."""

    options = {}  # noqa: RUF012

    def liking(self, state, seat, move):
        return 1


class Tricks(Check):
    def __init__(self):
        self.trick, self.void = [], set()

    def play(self, state, seat, card, size):
        if self.trick and self.suit(state, card) != self.trick[0]:
            self.void.add((seat, self.trick[0]))
        self.trick = [*self.trick, self.suit(state, card)][: size * (len(self.trick) + 1 < size)]

    def follows(self, state, held):
        return all(
            (seat, self.suit(state, card)) not in self.void
            for seat, hand in enumerate(held)
            for card in hand
        )


class Hearts(Tricks):
    def __init__(self):
        super().__init__()
        self.passed, self.played = [[], [], [], []], set()

    def suit(self, state, card):
        return card.split()[-1]

    def note(self, state, seat, move):
        verb, card = move.split(" ", 1)
        if verb == "play":
            self.play(state, seat, card, 4)
            self.played.add(card)
        else:
            self.passed[seat].append(card)

    def holds(self, state, seat, sample):
        held = hands(sample)
        if state.view(seat).decision == "sealed":
            return True
        way = ["keep", "left", "across", "right"].index(variable(state, "passing"))
        return (
            self.follows(state, held)
            and set(self.passed[seat]) - self.played <= set(held[(seat + way) % 4])
            and self.played.isdisjoint(card for hand in held for card in hand)
            and (bool(self.played) or "2 of clubs" in held[state.to_move[0]])
        )


class Euchre(Tricks):
    def __init__(self):
        super().__init__()
        self.taken = None

    def suit(self, state, card):
        rank, _, suit = card.split()
        trumps = variable(state, "trumps")
        same_colour = {suit, trumps} in ({"hearts", "diamonds"}, {"clubs", "spades"})
        return trumps if rank == "J" and same_colour else suit

    def note(self, state, seat, move):
        verb, _, card = move.partition(" ")
        if verb == "discard":
            self.taken = seat, zone(state.view("all"), "upcard")[0]
        elif verb == "play":
            self.play(state, seat, card, 3 if variable(state, "alone") else 4)
            self.taken = None if self.taken == (seat, card) else self.taken

    def holds(self, state, seat, sample):
        held = hands(sample)
        return self.follows(state, held) and (
            not self.taken or self.taken[1] in held[self.taken[0]]
        )


class Hanabi(Check):
    def __init__(self):
        self.hints = [[[] for _ in range(6)] for _ in range(2)]  # by seat and place

    def liking(self, state, seat, move):
        return 0.1 if move.startswith("play") else 1

    def note(self, state, seat, move):
        verb, *words = move.split()
        if verb in ("play", "discard"):
            self.hints[seat].append([])
            del self.hints[seat][int(words[-1]) - 1]
        else:
            for hints, card in zip(self.hints[1 - seat], hands(state)[1 - seat], strict=False):
                hints.append((words[0], words[0] in card.split()))

    def holds(self, state, seat, sample):
        return all(
            (word in card.split()) == truth
            for hints, card in zip(self.hints[seat], hands(sample)[seat], strict=False)
            for word, truth in hints
        )


RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]


def is_meld(cards):
    ranks = sorted(RANKS.index(card.split()[0]) for card in cards)
    run = ranks == list(range(ranks[0], ranks[0] + len(cards)))
    return len(set(ranks)) == 1 or (run and len({card.split()[-1] for card in cards}) == 1)


@cache
def deadwood(hand):
    if not hand:
        return 0
    first, *rest = sorted(hand)
    near = [one for one in rest if set(one.split()[::2]) & set(first.split()[::2])]
    melds = ({first, *more} for size in (2, 3, 4) for more in combinations(near, size))
    alone = min(10, RANKS.index(first.split()[0]) + 1) + deadwood(hand - {first})
    return min([alone, *(deadwood(hand - meld) for meld in melds if is_meld(meld))])


class GinRummy(Check):
    def __init__(self):
        self.taken, self.knocker = [set(), set()], None

    def liking(self, state, seat, move):
        """Random play never gets to knock."""
        hand, (verb, _, card) = frozenset(hands(state)[seat]), move.partition(" ")
        if verb == "discard":
            return 0.01 ** (deadwood(hand - {card}) / 2)
        if verb == "take":
            more = hand | set(zone(state.view("all"), "pile")[-1:])
            return 100 if deadwood(more) < deadwood(hand) else 0.05
        return 1000 if verb == "knock" else 1

    def note(self, state, seat, move):
        self.knocker = seat if move == "knock" else self.knocker
        if move == "take":
            self.taken[seat].update(zone(state.view("all"), "pile")[-1:])
        for taken, hand in zip(self.taken, hands(state), strict=True):
            taken.intersection_update([*hand, *zone(state.view("all"), "pile")[-1:]])
        self.taken[seat].discard(move.partition(" ")[2])

    def holds(self, state, seat, sample):
        held, real = hands(sample), hands(state)
        if not all(self.taken[n] & set(real[n]) <= set(held[n]) for n in range(2)):
            return False
        if self.knocker is None:
            return True
        hand = frozenset(held[self.knocker])
        return min(map(deadwood, [hand - {c} for c in hand] if len(hand) > 10 else [hand])) <= 10


class LiarsDice(Check):
    options = {"dice": 3}  # noqa: RUF012

    def note(self, state, seat, move):
        pass

    def holds(self, state, seat, sample):
        cups = [[zone(one.view("all"), f"seat {n} cup") for n in (1, 2)] for one in (state, sample)]
        known = range(2) if state.over else [seat]
        return (
            all(cups[0][n] == cups[1][n] for n in known)
            and [*map(len, cups[1])] == [3, 3]
            and sample.winners == state.winners
        )


CHECKS = {
    "hearts": Hearts,
    "euchre": Euchre,
    "hanabi": Hanabi,
    "gin-rummy": GinRummy,
    "liars-dice": LiarsDice,
}


def verdicts(name, wanted, every):
    """Samples are taken at one in so many moves, and at each move after a knock."""
    game, random, found = load(name, None, CHECKS[name].options), Random(0), Counter()
    for seed in count():
        state, check = game.start(seed), CHECKS[name]()
        while not state.over:
            mover = state.to_move[0]
            moves = state.moves(mover)
            [move] = random.choices(moves, [check.liking(state, mover, one) for one in moves])
            check.note(state, mover, move)
            state.apply(mover, move)
            knocker = getattr(check, "knocker", None)
            if knocker is not None or random.random() * every < 1:
                seat = seed % game.players if knocker is None else 1 - knocker
                sample = state.sample(seat, random.randrange(2**32))
                found["agree" if check.holds(state, seat, sample) else "disagree"] += 1
                found.update(inexact=not sample.exact, knocked=knocker is not None)
                if found["agree"] + found["disagree"] == wanted:
                    return +found
    return None


@pytest.mark.parametrize("name", CHECKS)
def test_samples_agree_with_what_was_revealed(name):
    found = verdicts(name, 20, every=4)
    assert (found["agree"], found["inexact"]) == (20, 0)
    assert name != "gin-rummy" or found["knocked"]


if __name__ == "__main__":
    for name in CHECKS:
        print(name, dict(verdicts(name, 1000, every=1)), flush=True)
