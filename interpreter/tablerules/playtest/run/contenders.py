"""A ruleset with its settings and its bots, ready to be measured."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tablerules.bots import Bot, make_bot
from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.wording import counted
from tablerules.engine.game import Game
from tablerules.model.vocabulary import normal
from tablerules.playtest import DEFAULT_BOT, DEFAULT_MAX_MOVES, BadSeats, Engine, SimulationError
from tablerules.source.ruleset_source import RulesetSource, read_resolved
from tablerules.source.variants.cell_settings import find_cell, is_cell
from tablerules.source.yaml.yaml_writer import to_yaml


@dataclass(frozen=True)
class Seating:
    bots: Sequence[str] = (DEFAULT_BOT,)  # one for each seat, or one for all
    players: int | None = None
    max_moves: int = DEFAULT_MAX_MOVES
    engine: Engine = Engine.FAST


@dataclass(frozen=True)
class Setup:
    """All that a worker needs to play: it opens none of the ruleset's files."""

    ruleset: str  # as YAML
    options: tuple[tuple[str, str], ...]
    bots: tuple[str, ...]  # one for each seat
    max_moves: int
    engine: Engine

    def load(self) -> Compiled:
        try:
            source = read_resolved(self.ruleset, "ruleset")
            return Compiled(source, len(self.bots), dict(self.options))
        except RulesetError as error:
            reason = error.diagnostics[0].message
            raise SimulationError(f"a worker cannot load the ruleset: {reason}") from None


class Contender:
    """A setting's name is an option's, or a cell's, as `table.row.column` or `kind.card.field`."""

    def __init__(self, source: RulesetSource, settings: Mapping[str, str], seating: Seating):
        cells = [find_cell(source.tree, name) for name in settings if is_cell(name)]
        bots, players = tuple(seating.bots), seating.players
        if len(bots) > 1:
            if players is not None and players != len(bots):
                wanted = counted(players, "player")
                raise BadSeats(f"{len(bots)} bots for {wanted}: name one each, or one for all")
            players = len(bots)
        self.compiled = Compiled(source, players, settings)
        self.game = self.compiled.game
        self.settings = dict(settings)
        labels = {
            (one.type.name, normal(one.label)): one.label for one in self.compiled.rules.kinds
        }
        rows = ((owner, labels.get((owner, normal(row)), row)) for owner, row, _ in cells)
        self.changed_rows = list(dict.fromkeys(rows))  # of tables, and cards
        seats = bots if len(bots) > 1 else bots * self.game.players
        for bot in dict.fromkeys(seats):
            seated_bot(bot, self.game, 0)  # a bot that refuses the ruleset does so before the run
        text = to_yaml(source, examples=False)
        self.setup = Setup(text, tuple(settings.items()), seats, seating.max_moves, seating.engine)

    def command(self, seed: int) -> str:
        """The command that shows one game of a run."""
        setup = self.setup
        words = ["play", self.compiled.source.reference]
        words += ["--seats", ",".join(setup.bots)]
        for name, value in self.settings.items():
            words += ["--set", f"{name}={value}"]
        return shlex.join(["tablerules", *words, "--seed", str(seed)])


def seated_bot(name: str, game: Game, seed: int) -> Bot:
    try:
        return make_bot(name, game, seed, trusted=True)  # the name is from the command line
    except ValueError as error:
        raise BadSeats(str(error)) from None
