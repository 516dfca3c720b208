"""Turns a bot's name into a bot, and trains it if need be.

The fast engine is slow to load, so it is imported only for the bots that use it.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tablerules.bots.players import GreedyBot, RandomBot
from tablerules.bots.presets import Preset, is_own_bot, preset_of, say_slow
from tablerules.bots.protocol import Bot
from tablerules.diagnostics.wording import inert
from tablerules.engine.game import Game
from tablerules.fast.instance import Unavailable, require_wasmtime
from tablerules.model.rules import BOT_NAMES

if TYPE_CHECKING:
    from tablerules.bots.learning.weights import Weights


def make_bot(name: str, game: Game, seed: int, *, trusted: bool = False) -> Bot:
    """The bot of that name, for one seat of one game. The first call for a ruleset may train it.

    `module:Class` and `file.py:Class` run Python code, so they need `trusted`: set it only for a
    name that the user typed. Raises ValueError for a bad name.
    """
    if not is_own_bot(name):
        preset = preset_of(name, game)
        return bot_with(preset, game, seed, weights_for(preset, [game]))
    if not trusted:
        message = "is Python code, which runs only if you name it on the command line"
        raise ValueError(f'the bot "{inert(name)}" {message}')
    from tablerules.bots.own_bots import OwnBot

    return OwnBot(name, game, seed)


def bot_with(preset: Preset, game: Game, seed: int, weights: "Weights | None") -> Bot:
    """It trains nothing. Raises ValueError for a strategy that this machine cannot follow."""
    if preset.name == "random":
        return RandomBot(seed, preset.reflex)
    try:
        if preset.name != "greedy":
            require_wasmtime()
            from tablerules.bots.fast_bots import FastBot

            return FastBot(game, seed, preset, weights)
    except Unavailable as reason:
        if preset.name not in BOT_NAMES:
            raise ValueError(f'the strategy "{preset.name}" cannot play, as {reason}') from None
        say_slow(reason)
    return GreedyBot(game, seed, preset)


def weights_for(preset: Preset, games: Sequence[Game]) -> "Weights | None":
    """One training for all of these games. None if it needs none, or this machine cannot train."""
    if not preset.training:
        return None
    from tablerules.bots.learning.training import trained

    try:
        return trained(games, preset.training, preset.training_seed)
    except Unavailable:
        return None


def needs_training(name: str, game: Game) -> bool:
    """Whether `make_bot` would first have to train. Raises ValueError for a bad name."""
    if is_own_bot(name) or not (preset := preset_of(name, game)).training:
        return False
    from tablerules.bots.learning.training import is_trained

    try:
        require_wasmtime()
        return not is_trained([game], preset.training, preset.training_seed)
    except Unavailable:
        return False
