"""The arms of a playtest: who plays whom, in what manner, and how many games."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablerules.measure.trials.fast.job import DISTURBED, UNWATCHED, WATCHED
from tablerules.measure.trials.rig import MOST_GAMES

# The bots. Two are trained apart, so that what only one of them does is known to be a quirk.
RANDOM, NOVICE, FIRST, SECOND = "random", "a novice", "the first", "the second"
TRAINED = (FIRST, SECOND)
NOVICE_SHARE = 1 / 30  # of the training
PILOT_GAMES = 60
_MOVES_IN_ALL, _FEWEST_GAMES, _MOST_GAMES = 6_000_000, 2_000, 40_000
_BATCHES = 12  # of an arm at least, so that a run that is cut short has some of each


class Arm(NamedTuple):
    bot: str
    manner: int
    rival: str | None = None  # who takes the other sides, while the bot takes each side in turn


AT_RANDOM = Arm(RANDOM, WATCHED)
GOOD = tuple(Arm(bot, WATCHED) for bot in TRAINED)
TRIALS = tuple(Arm(bot, DISTURBED) for bot in TRAINED)


def duel(bot: str, rival: str, sides: int) -> Arm:
    """A side without rivals just plays."""
    if sides > 1:
        return Arm(bot, UNWATCHED, rival)
    return Arm(bot, WATCHED if bot in TRAINED else UNWATCHED)


def usual_games(moves_per_game: float) -> int:
    games = _MOVES_IN_ALL / max(1.0, moves_per_game)
    return int(round(min(_MOST_GAMES, max(_FEWEST_GAMES, games)), -3))


def shares(sides: int, strategies: Sequence[str]) -> dict[Arm, float]:
    """Of all games."""
    rungs = [(FIRST, RANDOM), (SECOND, RANDOM), (NOVICE, RANDOM), (FIRST, NOVICE)]
    rungs += [(name, FIRST) for name in strategies]
    parts = {duel(*rung, sides): 3.0 for rung in rungs}
    parts |= {AT_RANDOM: 20.0} | dict.fromkeys(GOOD, 11.0) | dict.fromkeys(TRIALS, 23.0)
    return {arm: part / sum(parts.values()) for arm, part in parts.items()}


def batches(games: int, parts: dict[Arm, float], played: int) -> Iterator[tuple[Arm, range]]:
    """After the games that were `played` at random. All arms advance together."""
    counts = {arm: int(games * part) for arm, part in parts.items() if arm != AT_RANDOM}
    counts[AT_RANDOM] = games - sum(counts.values())
    found = []
    for arm, count in counts.items():
        size = min(MOST_GAMES, max(PILOT_GAMES, count // _BATCHES))
        for start in range(played if arm == AT_RANDOM else 0, count, size):
            found.append((start / count, arm, range(start, min(count, start + size))))
    yield from (one[1:] for one in sorted(found, key=lambda one: one[0]))
