"""Sets a table: who sits where, and the game that they begin."""

import secrets
from collections.abc import Mapping, Sequence

from tablerules.checks.examples import Examples
from tablerules.compiler.loader import Compiled
from tablerules.engine.game import Game
from tablerules.engine.state import Viewer
from tablerules.records.recording import Start
from tablerules.source.data import to_data
from tablerules.source.ruleset_source import RulesetSource
from tablerules.terminal.match import HUMAN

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


def example_start(
    examples: Examples, name: str, options: Mapping[str, object], seed: int | None
) -> Start:
    """Where an example begins, before its moves. The user's options and seed win over its own."""
    node, begun = examples.nodes[name], examples.start(name)
    options = {**{key.text: value.word() for key, value in node["options"].pairs()}, **options}
    game = Compiled(examples.source, begun.game.players, options).game
    chance = tuple(outcome.word() for outcome in node["chance"].each())
    seed = begun.seed if seed is None else seed
    return Start(examples.source, game, seed, options, to_data(node["position"]), chance)


def players_for(source: RulesetSource, seats: Sequence[str]) -> int | None:
    """As many as are named. If those are too few for the game, its usual number."""
    if not seats or len(seats) < Compiled(source).game.player_range.start:
        return None
    return len(seats)


def viewer_named(word: str, players: int) -> Viewer | None:
    """`all`, `spectator`, or a seat's number as it is shown on screen."""
    viewers: dict[str, Viewer] = {"all": "all", "spectator": "spectator"}
    viewers.update({str(seat + 1): seat for seat in range(players)})
    return viewers.get(word.casefold())


def usual_viewer(seats: Sequence[str]) -> Viewer:
    """The one person's eyes. With several people, or none, only what is public shows."""
    return seats.index(HUMAN) if seats.count(HUMAN) == 1 else "spectator"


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
