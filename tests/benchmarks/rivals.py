"""Simple players for one game each, as yardsticks for ours."""

import random
from collections import Counter
from math import comb

from tablerules.bots import Move

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
QUEEN, KING = RANKS.index("Q"), RANKS.index("K")


class HeartsRival:
    """Passes and sheds its dangerous cards, leads low, and ducks with the highest that loses."""

    def __init__(self, game, seed):
        pass

    def choose(self, seat):
        view = seat.view()
        [trick] = [zone.cards for zone in view.zones if zone.name == "trick"]
        trick, passing = [parse(card.label) for card in trick], view.decision == "sealed"
        return Move(max(seat.moves(), key=lambda move: urge(parse(move), trick, passing)))


def parse(text):
    rank, _, suit = text.split()[-3:]
    return RANKS.index(rank), suit


def urge(card, trick, passing):
    rank, suit = card
    queen = 100 * (card == (QUEEN, "spades"))
    if passing or (trick and suit != trick[0][1]):
        spade = 0 if suit != "spades" or rank == QUEEN else 50 if rank > QUEEN else -20
        return rank + 3 * (suit == "hearts") + queen + spade
    if not trick:
        return -rank - 100 * (suit == "spades" and rank >= QUEEN)
    if any(other_suit == suit and other > rank for other, other_suit in trick):
        return 50 + rank + queen
    return (rank if len(trick) == 3 else -rank) - queen


def parsed(label):
    rank, suit = label.split(" of ")
    return suit, RANKS.index(rank)


class SpadesRival:
    """Bids its high cards, leads a king or an ace, and takes a trick cheaply from a rival."""

    def __init__(self, game, seed):
        pass

    def choose(self, seat):
        moves, me = seat.moves(), seat.number
        zones = {(zone.name, zone.seat): zone.cards for zone in seat.view().zones}
        if moves[0].startswith("bid"):
            hand = [parsed(card.label) for card in zones["hand", me]]
            trumps = sum(suit == "spades" for suit, _ in hand)
            tricks = (
                sum(rank >= KING for _, rank in hand)
                + (("spades", QUEEN) in hand)
                + max(0, trumps - 3)
            )
            return Move(moves[min(max(tricks, 1), len(moves) - 1)])
        others = ((me + step) % 4 for step in (1, 2, 3))
        trick = [(other, parsed(card.label)) for other in others for card in zones["played", other]]
        cards = {move: parsed(move.removeprefix("play ")) for move in moves}

        def cheapest(among):
            return Move(min(among, key=lambda move: (cards[move][0] == "spades", cards[move][1])))

        def power(card):
            return card[0] == "spades", card[0] == trick[0][1][0], card[1]

        if not trick:
            highest = max(moves, key=lambda move: cards[move][1])
            return Move(highest) if cards[highest][1] >= KING else cheapest(moves)
        leader, best = max(trick, key=lambda played: power(played[1]))
        winning = [move for move in moves if power(cards[move]) > power(best)]
        return cheapest(winning if winning and leader != (me + 2) % 4 else moves)


class CountingRival:
    """Plays the colour with most room, and challenges when that is likely to win."""

    def __init__(self, game, seed):
        self.rivals = game.players - 1
        self.read, self.pile, self.latest = 0, Counter(), {}

    def follow(self, seat):
        events = seat.events(self.read)
        self.read += len(events)
        actor = None
        for event in events:
            actor = event.seat if event.kind == "act" else actor
            if event.kind == "move" and event.target == "limits":
                self.pile, self.latest = Counter(), {}
            elif event.kind == "move" and event.target == "pile":
                colour = next(s.card.label for s in event.cards if not s.card.hidden)
                self.pile[colour] += len(event.cards)
                self.latest[actor] = colour

    def choose(self, seat):
        self.follow(seat)
        moves, me = seat.moves(), f"seat {seat.number + 1}"
        zones = {zone.place: zone.cards for zone in seat.view().zones}
        limit, hand = (
            zones["limits"][-1].fields["limit"],
            Counter(c.label for c in zones[f"{me} hand"]),
        )
        mine = Counter(c.label for c in zones[f"{me} secret"])

        def over(colour, more=0):
            """The chance that the colour is over its limit, if the others raise at random."""
            if limit[colour] is None:
                return 0
            excess, n = self.pile[colour] + more - limit[colour] - mine[colour], self.rivals
            return sum(
                comb(n, k) * 0.2**k * 0.8 ** (n - k) for k in range(min(max(excess, 0), n + 1))
            )

        def room(colour):
            return 99 if limit[colour] is None else limit[colour] + mine[colour] - self.pile[colour]

        def offered(action):
            return [move.split()[-1] for move in moves if move.startswith(action)]

        if offered("raise_limit"):
            return Move(
                f"raise_limit {min(offered('raise_limit'), key=lambda c: (room(c), -hand[c]))}"
            )
        suspect = max(
            offered("challenge"), key=lambda n: over(self.latest[int(n) - 1]), default=None
        )
        chance = over(self.latest[int(suspect) - 1]) if suspect else -1
        safest = max(
            offered("play_one"), key=lambda c: (room(c) > 0, hand[c], room(c)), default=None
        )
        fours = [c for c in offered("play_four") if over(c, 4) == 0]
        if suspect and (
            chance > 0.7 or safest is None or (chance > 0.4 and over(safest, 1) > chance)
        ):
            return Move(f"challenge seat {suspect}")
        return Move(f"play_four {fours[0]}" if fours else f"play_one {safest}")


def square(name):
    return ord(name[-2]), int(name[-1])


class Hunter:
    """Hides its ships at random, hunts on every other square, and then shoots beside its hits."""

    def __init__(self, game, seed):
        self.luck = random.Random(seed)

    def choose(self, seat):
        moves = seat.moves()
        if not moves[0].startswith("shoot"):
            return Move(self.luck.choice(moves))
        sea = [
            zone for zone in seat.view().zones if zone.name == "sea" and zone.seat != seat.number
        ]
        hits = [square(zone.place) for zone in sea if zone.cards[0].label == "ship"]

        def promise(move):
            x, y = square(move)
            return (
                any(abs(x - a) + abs(y - b) == 1 for a, b in hits),
                (x + y) % 2,
                self.luck.random(),
            )

        return Move(max(moves, key=promise))
