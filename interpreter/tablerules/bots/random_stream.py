"""A bot's randomness: a function of its seed and of how far its seat has come, with no state."""

from tablerules.engine.chance import random_numbers

_MASK = 2**64 - 1


def bot_seeds(game_seed: int, seats: int) -> tuple[int, ...]:
    """Chance counts its draws from 1, so draw 0 is free. `play` and `simulate` must agree here."""
    return random_numbers(game_seed, 0, seats)


def random_bits(seed: int, seat: int, moves_made: int) -> int:
    """64 bits for the seat's present move, by the SplitMix64 generator."""
    bits = seed + (moves_made << 8 | seat) * 0x9E3779B97F4A7C15 & _MASK
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
    return bits ^ bits >> 31
