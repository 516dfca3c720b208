"""Turns a bot's name into a bot."""

from tablerules.bots.players import GreedyBot, RandomBot, SearchBot, Strength
from tablerules.bots.protocol import Bot
from tablerules.bots.reflexes import USUAL_REFLEX, Reflex
from tablerules.diagnostics.wording import inert, suggest
from tablerules.engine.game import Game

BOT_NAMES = ("random", "greedy", "mcts", "easy", "normal", "hard")
_PRESETS = {
    "mcts": Strength(USUAL_REFLEX, recall=None, moves=8_000, playouts=40),
    "easy": Strength(Reflex(2000, 0.25), recall=8, moves=300, playouts=3),
    "normal": Strength(USUAL_REFLEX, recall=24, moves=2_000, playouts=12),
    "hard": Strength(Reflex(900, 0.03), recall=None, moves=8_000, playouts=40),
}


def make_bot(name: str, game: Game, seed: int, *, trusted: bool = False) -> Bot:
    """The bot of that name, for one seat of one game.

    `module:Class` and `file.py:Class` run Python code, so they need `trusted`: set it only for a
    name that the user typed. Raises ValueError for a bad name.
    """
    kind, colon, budget = name.partition(":")
    if colon and kind not in BOT_NAMES:
        if not trusted:
            message = "is Python code, which runs only if you name it on the command line"
            raise ValueError(f'the bot "{inert(name)}" {message}')
        from tablerules.bots.own_bots import OwnBot

        return OwnBot(name, game, seed)
    if kind not in BOT_NAMES:
        raise ValueError(f'there is no bot called "{inert(name)}": {suggest(name, BOT_NAMES)}')
    if colon and (kind != "mcts" or not budget.isdecimal() or not int(budget)):
        rule = "only mcts takes a budget, which is 1 or more, as in mcts:500"
        raise ValueError(f'cannot read "{inert(name)}": {rule}')
    if kind == "random":
        return RandomBot(seed, USUAL_REFLEX)
    if kind == "greedy":
        return GreedyBot(game, seed, Strength(USUAL_REFLEX))
    if colon:
        return SearchBot(game, seed, Strength(USUAL_REFLEX, iterations=int(budget)))
    return SearchBot(game, seed, _PRESETS[kind])
