"""Simple players for one game each, as yardsticks for ours."""

from tablerules.bots import Move

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
QUEEN = RANKS.index("Q")
# As strategies, they play inside the fast engine.
STRATEGIES = {
    "stop_at_20": """
    prefer: [{move: roll, if: at_stake < 20}, stop]
    otherwise: random
""",
}


class HeartsRival:
    """Passes and sheds its dangerous cards, leads low, and ducks with the highest that loses."""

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
