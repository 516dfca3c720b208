"""Sets a table: who sits where, and the game that they begin."""

import secrets
from collections.abc import Mapping, Sequence

from tablerules.compiler.loading import Compiled
from tablerules.engine.game import Game
from tablerules.records.recording import Recording, Start
from tablerules.source.ruleset import RulesetSource, read_ruleset
from tablerules.terminal.match import HUMAN, Match

DEFAULT_BOT = "normal"
BOT_WITHOUT_SAMPLES = "random"


def new_start(
    source: RulesetSource,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    seed: int | None = None,
) -> Start:
    game = Compiled(source, players, options).game
    return Start(source, game, secrets.randbelow(10**9) if seed is None else seed, options or {})


def filled_seats(game: Game, named: Sequence[str]) -> tuple[list[str], list[str]]:
    """The named seats, or one person, and then bots. Also the notes that this calls for."""
    seats = list(named) or [HUMAN]
    empty = game.players - len(seats)
    if empty and game.secrets:
        note = (
            f"The {DEFAULT_BOT} bot cannot guess at this game's hidden values without peeking, "
            f"so {BOT_WITHOUT_SAMPLES} bots play. `tablerules validate` says why."
        )
        return seats + [BOT_WITHOUT_SAMPLES] * empty, [note]
    return seats + [DEFAULT_BOT] * empty, []


def unsaved_match(ruleset: str, seats: Sequence[str], seed: int, assist: bool = False) -> Match:
    """A match that touches no file."""
    start = new_start(read_ruleset(ruleset), len(seats), seed=seed)
    return Match(Recording(start), seats, assist=assist)
