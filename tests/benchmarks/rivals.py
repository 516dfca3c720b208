"""Players written by hand for one game each, and release 1's bots, as yardsticks for ours."""

import json
import subprocess
import sys

from tablerules.bots import Move

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
QUEEN = RANKS.index("Q")
# As strategies, they play inside the fast engine.
STRATEGIES = {
    "big_money": """
    prefer: [buy province, buy gold, buy silver, {move: discard_down, lowest: cards.coins}]
    avoid: [buy]
    otherwise: random
""",
    "stop_at_20": """
    prefer: [{move: roll, if: at_stake < 20}, stop]
    otherwise: random
""",
}
# It follows the game move by move, and answers each question with a move and the time for it.
MIRROR = """
import json, sys, time, tablerules
from tablerules.bots import Seat, make_bot
game = tablerules.load(sys.argv[1], int(sys.argv[2]))
for line in sys.stdin:
    seed, moves, seat, bot_seed = json.loads(line)
    if seed is not None:
        state, bots = game.start(seed), {}
    for move in moves:
        state.apply(*move)
    bot = bots.setdefault(seat, make_bot("hard", game, bot_seed))
    began = time.process_time()
    print(json.dumps([bot.choose(Seat(state, seat)), time.process_time() - began]), flush=True)
"""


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


class OldHard:
    """Release 1's `hard`, in a process of its own. One serves every seat and game of a match."""

    def __init__(self, environment, ruleset, players):
        command = [sys.executable, "-c", MIRROR, str(ruleset), str(players)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(command, env=environment, text=True, **pipes)
        self.state, self.told = None, 0

    def choose(self, state, seat, seed):
        """Also gives the processor time that it took."""
        is_new = state is not self.state
        moves = state.history[0 if is_new else self.told :]
        self.state, self.told = state, len(state.history)
        question = [state.seed if is_new else None, moves, seat, seed]
        print(json.dumps(question), file=self.process.stdin, flush=True)
        move, seconds = json.loads(self.process.stdout.readline())
        return Move(*move), seconds

    def close(self):
        self.process.communicate()
