"""A bot's randomness: a function of its seed and of how far its seat has come, with no state."""

from random import Random

from tablerules.bots.protocol import Seat
from tablerules.engine.chance import random_numbers

_MASK = 2**64 - 1


def bot_seeds(game_seed: int, seats: int) -> tuple[int, ...]:
    """Chance counts its draws from 1, so draw 0 is free. `play` and `simulate` must agree here."""
    return random_numbers(game_seed, 0, seats)


class RandomStream:
    def __init__(self, seed: int) -> None:
        self._key = seed

    def number(self, seat: Seat) -> int:
        """64 bits for the seat's present move, by the SplitMix64 generator."""
        bits = self._key + (seat.moves_made << 8 | seat.number) * 0x9E3779B97F4A7C15 & _MASK
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
        return bits ^ bits >> 31

    def stream(self, seat: Seat) -> Random:
        """Use only its `random()`: Python keeps nothing else stable between versions."""
        return Random(self.number(seat))
