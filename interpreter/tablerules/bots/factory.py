"""Turns a bot's name into a bot, and trains it if need be.

The fast engine is slow to load, so it is imported only for the bots that use it.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from tablerules.bots.fallbacks import GREEDY, FallbackBot, WarningBot
from tablerules.bots.greedy import GreedyBot
from tablerules.bots.presets import TRAINING_SPAN, Preset, is_own_bot, preset_of
from tablerules.bots.protocol import Bot
from tablerules.bots.random_bot import RandomBot
from tablerules.diagnostics.wording import inert
from tablerules.fast.instance import Unavailable, require_fast_engine
from tablerules.game.game import Game
from tablerules.model.rules import BOT_NAMES

if TYPE_CHECKING:
    from tablerules.bots.learning.weights import Weights

# What a training gave: weights, or why it could not run. None where none is needed.
Training: TypeAlias = "Weights | str | None"


def make_bot(name: str, game: Game, seed: int, *, trusted: bool = False) -> Bot:
    """Makes the bot of that name, for one seat of one game. The first call may train it.

    `module:Class` and `file.py:Class` run Python code, so they need `trusted`: set it only for a
    name that the user typed. Raises ValueError for a bad name.
    """
    return WarningBot(name, named_bot(name, game, seed, trusted=trusted))


def named_bot(
    name: str, game: Game, seed: int, *, trusted: bool = False, training: float | None = None
) -> Bot:
    """Makes a bot that gives no warnings, for a caller that reports each move's `fallback`."""
    if not is_own_bot(name):
        preset = preset_of(name, game, training)
        return bot_with(preset, game, seed, weights_for(preset, [game]))
    if not trusted:
        message = "is Python code, which runs only if you name it on the command line"
        raise ValueError(f'the bot "{inert(name)}" {message}')
    from tablerules.bots.own_bots import OwnBot

    return OwnBot(name, game, seed)


def bot_with(preset: Preset, game: Game, seed: int, weights: Training) -> Bot:
    """Makes a bot without training it. Raises ValueError for a strategy that cannot run here."""
    if preset.name == "random":
        return RandomBot(seed, preset)
    if preset.name == GREEDY:
        return GreedyBot(seed, preset)
    try:
        require_fast_engine()
        if isinstance(weights, str):
            raise Unavailable(weights)
    except Unavailable as reason:
        if preset.name not in BOT_NAMES:
            raise ValueError(f'the strategy "{preset.name}" cannot play, as {reason}') from None
        return FallbackBot(GreedyBot(seed, preset), GREEDY, str(reason))
    from tablerules.bots.compiled_bot import CompiledBot

    bot = CompiledBot(seed, preset, weights)
    if failure := weights and weights.failure:
        return FallbackBot(bot, f"{failure[0]} {preset.name}", failure[1])
    return bot


def weights_for(preset: Preset, games: Sequence[Game]) -> Training:
    """Trains one policy for all of these games, if the preset needs one."""
    if not preset.training:
        return None
    from tablerules.bots.learning.training import trained

    try:
        span = TRAINING_SPAN if preset.span else 0
        return trained(games, preset.training, preset.training_seed, span=span)
    except Unavailable as reason:
        return str(reason)
