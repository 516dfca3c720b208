"""Sets up the game with which a match begins."""

from collections.abc import Mapping, Sequence

from tablerules.checks.examples import Examples
from tablerules.compiler.loader import Compiled
from tablerules.engine.chance import new_seed
from tablerules.records.recording import Start
from tablerules.source.data import to_data
from tablerules.source.ruleset_source import RulesetSource


def new_start(
    source: RulesetSource,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    seed: int | None = None,
) -> Start:
    game = Compiled(source, players, options).game
    return Start(source, game, new_seed() if seed is None else seed, options or {})


def example_start(
    examples: Examples, name: str, options: Mapping[str, object], seed: int | None
) -> Start:
    """Start where an example does, before its moves. The user's options and seed win."""
    node, begun = examples.nodes[name], examples.start(name)
    options = {**{key.text: value.word() for key, value in node["options"].pairs()}, **options}
    game = Compiled(examples.source, begun.game.players, options).game
    chance = tuple(outcome.word() for outcome in node["chance"].each())
    seed = begun.seed if seed is None else seed
    return Start(examples.source, game, seed, options, to_data(node["position"]), chance)


def players_for(source: RulesetSource, seats: Sequence[str]) -> int | None:
    """Count the named seats, or return None if they are too few for the game."""
    if not seats or len(seats) < Compiled(source).game.player_range.start:
        return None
    return len(seats)
