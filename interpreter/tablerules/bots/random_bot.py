"""The random bot, on which the other built-in bots build."""

from tablerules.bots import reflexes
from tablerules.bots.presets import Preset
from tablerules.bots.protocol import Move, Seat
from tablerules.bots.random_stream import random_bits
from tablerules.game.game import Race


class RandomBot:
    """A subclass overrides `decide`. Races and forced moves are the same for every bot."""

    def __init__(self, seed: int, preset: Preset) -> None:
        self._seed, self._preset = seed, preset

    def choose(self, seat: Seat) -> Move:
        moves, race = seat.moves(), seat.race
        if len(moves) == 1 and not race:
            return Move(moves[0])
        bits = random_bits(self._seed, seat.number, seat.moves_made) % 2**64
        return self._react(seat, race, moves, bits) if race else self.decide(seat, moves, bits)

    def decide(self, seat: Seat, moves: list[str], bits: int) -> Move:
        """Chooses among several moves, with 64 random bits."""
        return Move(moves[bits % len(moves)])

    def _react(self, seat: Seat, race: Race, moves: list[str], bits: int) -> Move:
        speed_ms, slip = self._preset.reflex
        right = seat.right_reactions(bits, self._preset.recall)
        aim = reflexes.aim(bits, slip, bool(right))
        options = [move for move in moves if move != reflexes.WAIT and (move in right) == aim]
        if not options:
            return Move(reflexes.WAIT)
        move = options[reflexes.which_reaction(bits, len(options))]
        return Move(move, reflexes.reaction_ms(bits, speed_ms, race.limit_ms))
