"""Where a bot cannot play as its name says, its moves tell what played in its place, and why."""

import warnings
from collections import Counter

from tablerules.bots.protocol import Bot, Fallback, Move, Seat
from tablerules.diagnostics.wording import counted, inert

AT_RANDOM, GREEDY, WITHOUT_SEARCH = "random", "greedy", "without a search"
NO_SAMPLE = Fallback(AT_RANDOM, "it could not imagine a table that fits all it had seen")
SKIPPED_RULE = Fallback("without one of its rules", "that needed a secret or went wrong")


class _FallbackMove(Move):
    """A move with a fallback, which as a third field would break `state.apply(seat, *move)`."""

    cause: Fallback

    @property
    def fallback(self) -> Fallback:
        return self.cause


def with_fallback(move: Move, fallback: Fallback) -> Move:
    made = _FallbackMove(*move)
    made.cause = fallback
    return made


def describe_fallback(who: str, fallback: Fallback, moves: int) -> str:
    """Says in a sentence what played in the place of the bot that `who` names, and why."""
    if fallback.is_lasting:
        return inert(f"{who} plays as {fallback.played}, because {fallback.reason}.")
    how = {AT_RANDOM: "at random", GREEDY: "as greedy"}.get(fallback.played, fallback.played)
    return inert(f"{who} made {counted(moves, 'move')} {how}, because {fallback.reason}.")


class FallbackBot:
    """Plays a whole game in the place of another bot."""

    def __init__(self, bot: Bot, played: str, reason: str) -> None:
        self._bot, self.fallback = bot, Fallback(played, reason, is_lasting=True)

    def choose(self, seat: Seat) -> Move:
        move = self._bot.choose(seat)
        return move if move.fallback else with_fallback(move, self.fallback)


def lasting_fallback(bot: Bot) -> Fallback | None:
    return bot.fallback if isinstance(bot, FallbackBot) else None


class WarningBot:
    """Warns once of each fallback, as a program may never look at a move's `fallback`."""

    def __init__(self, name: str, bot: Bot) -> None:
        self._name, self._bot = name, bot
        self.fallbacks: Counter[Fallback] = Counter()

    def choose(self, seat: Seat) -> Move:
        move = self._bot.choose(seat)
        if fallback := move.fallback:
            self.fallbacks[fallback] += 1
            if self.fallbacks[fallback] == 1:
                words = describe_fallback(f'The bot "{self._name}"', fallback, 1)
                warnings.warn(words, RuntimeWarning, stacklevel=2)
        return move
