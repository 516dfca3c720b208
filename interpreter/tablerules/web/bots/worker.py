"""A process that runs one call after another. It ends with its input, so with the server."""

import os
import pickle
import signal
import sys
from functools import lru_cache
from typing import NamedTuple

from tablerules.bots.factory import named_bot
from tablerules.bots.protocol import Bot, Move, Seat
from tablerules.engine.table import Played
from tablerules.game.game import Game, State

LENGTH_BYTES = 4


class Question(NamedTuple):
    game: Game
    seed: int
    chance: tuple[str, ...]
    moves: list[Played]
    seat: int
    bot: str
    bot_seed: int


def framed(data: bytes) -> bytes:
    return len(data).to_bytes(LENGTH_BYTES) + data


@lru_cache(maxsize=32)
def _bot(name: str, game: Game, seed: int) -> Bot:
    return named_bot(name, game, seed)


@lru_cache(maxsize=32)
def _kept(game: Game, seed: int, chance: tuple[str, ...]) -> list[State]:
    """A state that lives on knows what its seats have seen. A new one must work that out."""
    return [game.start(seed, chance=chance)]


def choose(question: Question) -> Move:
    game, seed, chance, moves, seat, bot, bot_seed = question
    kept = _kept(game, seed, chance)
    made = kept[0].history
    if made != moves[: len(made)]:  # after an undo
        kept[0], made = game.start(seed, chance=chance), []
    for move in moves[len(made) :]:
        kept[0].apply(*move)
    return _bot(bot, game, bot_seed).choose(Seat(kept[0], seat))


def learn(game: Game, name: str) -> None:
    _bot(name, game, 0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    if hasattr(os, "nice"):
        os.nice(10)
    requests, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    while length := int.from_bytes(requests.read(LENGTH_BYTES)):
        answer: tuple[object, str | None]
        try:
            function, arguments = pickle.loads(requests.read(length))
            answer = function(*arguments), None
        except Exception as error:
            answer = None, str(error) or type(error).__name__
        try:
            answers.write(framed(pickle.dumps(answer)))
            answers.flush()
        except OSError:
            os._exit(0)
