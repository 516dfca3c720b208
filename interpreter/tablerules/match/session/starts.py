"""The game with which a match begins."""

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
