"""Compares four of the drafts with OpenSpiel. The drafts are model-written, from the manual alone.

OpenSpiel plays a game, and tablerules gets the same deal and moves. At each decision they must
agree on who moves and on the set of whole legal moves, and at the end on the result.
"""

import random
import re

import pyspiel

from classics.lockstep import agree
from classics.translations import SUIT_FIRST
from tablerules.game.internals import stages_begun

PIECES = {"q": "queen", "r": "rook", "b": "bishop", "n": "knight", "": ""}
CARDS = {short: label for label, short in SUIT_FIRST.items()}


class Judge:
    """A subclass has OpenSpiel's name, and says how its moves read in ours."""

    def __init__(self, ours, **parameters):
        self.ours, self.theirs = ours, pyspiel.load_game(type(self).__name__.lower(), parameters)

    def stages(self, state, action):
        raise NotImplementedError

    def seat(self, player):
        return player

    def weight(self, state, action):
        """In every other game, moves are picked by these weights, to reach rare rules."""
        return 1

    def start(self, deal):
        return self.ours.start(seed=0)

    def results(self, ours, returns):
        return ours.results, ["win" if r > 0 else "lose" if r < 0 else "draw" for r in returns]

    def compare(self, seed):
        """Returns our finished game, or raises Disagreement."""
        rng, theirs, deal = random.Random(seed), self.theirs.new_initial_state(), []
        while theirs.is_chance_node():
            deal.append(theirs.action_to_string(action := rng.choice(theirs.legal_actions())))
            theirs.apply_action(action)
        ours = self.start(deal)
        while not theirs.is_terminal():
            seat, actions = self.seat(theirs.current_player()), theirs.legal_actions()
            moves = without_forced_stages([self.stages(theirs, one) for one in actions])
            agree("who moves", ours.to_move, [seat])
            agree("the legal moves", sorted(whole_moves(ours, seat)), sorted(moves))
            weights = [self.weight(theirs, one) for one in actions] if seed % 2 else None
            [taken] = rng.choices(range(len(actions)), weights)
            theirs.apply_action(actions[taken])
            for stage in moves[taken]:
                ours.apply(seat, stage)
        agree("whether the game is over", ours.over, True)
        returns = {self.seat(player): one for player, one in enumerate(theirs.returns())}
        agree("the result", *self.results(ours, [returns[seat] for seat in sorted(returns)]))
        return ours


def whole_moves(state, seat):
    for move in state.moves(seat):
        (child := state.clone()).apply(seat, move)
        rests = whole_moves(child, seat) if stages_begun(child, seat) else [()]
        yield from ((move, *rest) for rest in rests)


def without_forced_stages(moves):
    """We do not ask for a later stage that has only one possibility."""

    def is_asked(move, number):
        return (
            not number or len({one[number] for one in moves if one[:number] == move[:number]}) > 1
        )

    return [tuple(one for n, one in enumerate(move) if is_asked(move, n)) for move in moves]


class Havannah(Judge):
    def __init__(self, ours, **parameters):
        super().__init__(ours, **parameters)
        cells = self.theirs.new_initial_state().legal_actions()  # Both list them row by row.
        self.words = dict(zip(cells, ours.start().moves(0), strict=True))

    def stages(self, state, action):
        return (self.words[action],)


class Chess(Judge):
    def seat(self, player):
        return 1 - player

    def stages(self, state, action):
        move = pyspiel.chess.action_to_move(action, state.board()).to_lan()
        # The draft's row 1 is at the top.
        start, goal = (f"square {move[n]}{9 - int(move[n + 1])}" for n in (0, 2))
        return f"step {start}", f"goal {goal}", f"becomes {PIECES[move[4:]]}"

    def weight(self, state, action):
        text = state.action_to_string(action)
        if "O-O" in text or "#" in text:
            return 100
        return 0.05 if text[0] in "KR" else 4 if text[0].islower() else 1


class Battleship(Judge):
    def stages(self, state, action):
        text = state.action_to_string(action)
        row, column = map(int, re.search(r"\((\d+), (\d+)\)", text).groups())
        square = f"{'abcdefghij'[column]}{row + 1}"
        if "shoot" in text:
            return (f"shoot seat {2 - state.current_player()} sea {square}",)
        return f"place sea {square}", "way across" if "horizontally" in text else "way down"

    def results(self, ours, returns):
        return ours.scores, returns


class Spades(Judge):
    def stages(self, state, action):
        if action >= len(CARDS):
            return (f"bid {action - len(CARDS)}",)
        return (f"play {CARDS[state.action_to_string(action)]}",)

    def weight(self, state, action):
        return action in state.legal_actions()[:4]  # Low bids lead to nil and to bags.

    def start(self, deal):
        hands = [CARDS[card] for seat in range(4) for card in deal[seat::4]]
        return self.ours.start(seed=0, chance=hands[:-1])

    results = Battleship.results
