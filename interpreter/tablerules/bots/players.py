"""The built-in bots."""

from tablerules.bots.luck import Luck
from tablerules.bots.protocol import Move, Seat
from tablerules.bots.reflexes import Reflex


class RandomBot:
    def __init__(self, seed: int, reflex: Reflex) -> None:
        self._luck = Luck(seed)
        self._reflex = reflex

    def choose(self, seat: Seat) -> Move:
        moves = seat.moves()
        if race := seat.race:
            return self._reflex.react(race, moves, seat.right_reactions(), self._luck.number(seat))
        if len(moves) == 1:
            return Move(moves[0])
        return Move(moves[self._luck.number(seat) % len(moves)])


class GreedyBot(RandomBot):
    def choose(self, seat: Seat) -> Move:
        moves = seat.moves()
        if seat.race or len(moves) == 1:
            return super().choose(seat)
        random = self._luck.stream(seat).random
        world = seat.sample(int(random() * 2**53))

        def worth(move: str) -> float:
            state = world.clone()
            state.apply(seat.number, move)
            return state.scores[seat.number] * (-1 if seat.game.lowest_wins else 1) + random()

        return Move(max(moves, key=worth))
