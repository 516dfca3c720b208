"""Loads a user's own bot, named as `module:Class` or `file.py:Class`."""

import importlib.util
import sys
from functools import cache
from hashlib import blake2b
from importlib import import_module
from pathlib import Path
from traceback import extract_tb
from types import ModuleType

from tablerules.bots.protocol import Bot, Move, Seat
from tablerules.diagnostics.hints import suggest
from tablerules.diagnostics.wording import inert
from tablerules.game.game import Game
from tablerules.model.faults import IllegalMove


class OwnBot:
    """Holds a user's bot to the protocol."""

    def __init__(self, name: str, game: Game, seed: int) -> None:
        self._name = inert(name)
        source, _, class_name = name.rpartition(":")
        try:
            module = (
                _load_file(Path(source).resolve())
                if source.endswith(".py")
                else import_module(source)
            )
        except Exception as error:
            raise ValueError(f'cannot load the bot "{self._name}": {_describe(error)}') from error
        self._file = getattr(module, "__file__", None)
        maker = getattr(module, class_name, None)
        if not callable(maker):
            bots = [key for key, value in vars(module).items() if hasattr(value, "choose")]
            hint = suggest(class_name, bots)
            message = f'there is no class "{inert(class_name)}" in {inert(source)}'
            raise ValueError(f"{message}: {hint}" if hint else message)
        try:
            self._bot: Bot = maker(game, seed)
        except Exception as error:
            message = f'cannot make the bot "{self._name}" from (game, seed): {_describe(error)}'
            raise ValueError(message) from error
        if not callable(getattr(self._bot, "choose", None)):
            raise ValueError(f'the bot "{self._name}" has no method choose(seat)')

    def choose(self, seat: Seat) -> Move:
        """Asks the bot. Raises IllegalMove if it gives no move, so that a game stops in order."""
        try:
            move: object = self._bot.choose(seat)
        except Exception as error:
            frames = extract_tb(error.__traceback__)
            own = [frame for frame in frames if frame.filename == self._file] or frames
            place = inert(f"{Path(own[-1].filename).name}:{own[-1].lineno}")
            raise IllegalMove(
                f'"{self._name}" stopped at {place} with {_describe(error)}'
            ) from error
        if isinstance(move, str):
            return Move(move)
        if not isinstance(move, Move):
            given = inert(type(move).__name__)
            raise IllegalMove(f'"{self._name}" must return a Move or its text, not {given}')
        return move


def _describe(error: Exception) -> str:
    return inert(f"{type(error).__name__}: {error}")


@cache
def _load_file(path: Path) -> ModuleType:
    name = f"tablerules_bot_{blake2b(bytes(path), digest_size=8).hexdigest()}"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
