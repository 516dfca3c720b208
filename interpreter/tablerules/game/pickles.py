"""Sends games and states to other processes.

A program is made of generated functions, which cannot be pickled. So a game travels as the recipe
that compiles it again, and a state as its table, with a key for each part of the game in it.
"""

import io
import pickle
import zlib
from collections import deque
from collections.abc import Callable
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

from tablerules.engine.moves.stages import DONE
from tablerules.engine.program import Program
from tablerules.engine.table import Table
from tablerules.knowledge.log_origin import LogOrigin
from tablerules.model import types

# A worker that gets one state after another must not compile their game for each.
_GAMES_KEPT = 8
_latest: deque[object] = deque(maxlen=_GAMES_KEPT)
_games: WeakValueDictionary[bytes, object] = WeakValueDictionary()
_recipes: WeakKeyDictionary[object, bytes] = WeakKeyDictionary()


def pack_game(game: object, recipe: Callable[[], object]) -> bytes:
    if game not in _recipes:
        packed = _recipes[game] = zlib.compress(pickle.dumps(recipe), level=1)
        _games.setdefault(packed, game)
    return _recipes[game]


def unpack_game(packed: bytes) -> object:
    game = _games.get(packed)
    if game is None:
        recipe = pickle.loads(zlib.decompress(packed))
        game = _games[packed] = recipe()
        _recipes[game] = packed
        _latest.append(game)
    return game


def pack_table(fresh: LogOrigin, program: Program, table: Table, origin: LogOrigin) -> bytes:
    keys = {id(part): key for key, part in enumerate(_shared_parts(fresh, program))}

    class Packer(pickle.Pickler):
        def persistent_id(self, part: object) -> int | None:
            return keys.get(id(part))

    file = io.BytesIO()
    packer = Packer(file)
    packer.dump(_layout(program))
    packer.dump((table.clone(), origin))  # a clone has no cached results
    return file.getvalue()


def unpack_table(fresh: LogOrigin, program: Program, packed: bytes) -> tuple[Table, LogOrigin]:
    parts = _shared_parts(fresh, program)

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, key: int) -> Any:
            return parts[key]

    unpacker = Unpacker(io.BytesIO(packed))
    if unpacker.load() != _layout(program):
        raise pickle.UnpicklingError("this state was pickled by another version of tablerules")
    table, origin = unpacker.load()
    return table, origin


def _shared_parts(fresh: LogOrigin, program: Program) -> list[object]:
    """All that is told apart by identity or holds code, in an order that each load repeats."""
    rules = program.rules
    return [
        *(DONE, fresh, rules),
        *(one for one in vars(types).values() if isinstance(one, types.Simple)),
        *rules.card_types.values(),
        *rules.zone_kinds.values(),
        *rules.variables.values(),
        *program.decisions,
        *(action for decision in program.decisions for action in decision.actions),
    ]


def _layout(program: Program) -> tuple[str, int]:
    """Identify the compiler, as a table holds numbers of instructions that depend on it."""
    places = [instruction.span.start for instruction in program.cut.instructions]
    return _version(), zlib.crc32(repr(places).encode())


@cache
def _version() -> str:
    from importlib.metadata import version

    return version("tablerules")
