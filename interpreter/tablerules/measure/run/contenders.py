"""A ruleset with its settings and its bots, ready to be measured."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from tablerules.bots import Bot
from tablerules.bots.factory import Training, bot_with, named_bot, weights_for
from tablerules.bots.presets import Preset, is_own_bot, preset_of
from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.wording import counted
from tablerules.game.game import Game
from tablerules.measure import DEFAULT_BOT, DEFAULT_MAX_MOVES, BadSeats, Engine, SimulationError
from tablerules.model.vocabulary import normal
from tablerules.source.ruleset_source import RulesetSource, read_resolved
from tablerules.source.variants.cell_settings import find_cell, is_cell
from tablerules.source.yaml.writer import to_yaml
from tablerules.system.shell import as_argument, quoted

Load = Callable[[RulesetSource, int | None, Mapping[str, str]], Compiled]


@dataclass(frozen=True)
class Seating:
    bots: Sequence[str] = (DEFAULT_BOT,)  # one for each seat, or one for all
    players: int | None = None
    max_moves: int = DEFAULT_MAX_MOVES
    engine: Engine = Engine.FAST
    training: float | None = None


@dataclass(frozen=True)
class Setup:
    """All that a worker needs to play: it opens none of the ruleset's files."""

    ruleset: str  # as YAML
    options: tuple[tuple[str, str], ...]
    bots: tuple[str, ...]  # one for each seat
    max_moves: int
    engine: Engine
    presets: tuple[Preset | None, ...]  # for each seat; None for a user's own bot
    weights: tuple[Training, ...]

    @property
    def plays_inside(self) -> bool:
        """Whether whole games can run in the fast engine. A stand-in needs the referee."""
        has_failed = any(isinstance(one, str) or (one and one.is_untrained) for one in self.weights)
        are_quick = all(one and one.plays_inside for one in self.presets)
        return self.engine is Engine.FAST and are_quick and not has_failed

    def bot(self, seat: int, game: Game, seed: int) -> Bot:
        try:
            if preset := self.presets[seat]:
                return bot_with(preset, game, seed, self.weights[seat])
            return named_bot(self.bots[seat], game, seed, trusted=True)  # from the command line
        except ValueError as error:
            raise BadSeats(str(error)) from None

    def load(self) -> Compiled:
        try:
            source = read_resolved(self.ruleset, "ruleset")
            return Compiled(source, len(self.bots), dict(self.options))
        except RulesetError as error:
            reason = error.diagnostics[0].message
            raise SimulationError(f"a worker cannot load the ruleset: {reason}") from None


class Contender:
    """A setting's name is an option's, or a cell's, as `table.row.column` or `kind.card.field`."""

    def __init__(
        self,
        source: RulesetSource,
        settings: Mapping[str, str],
        seating: Seating,
        load: Load = Compiled,
    ):
        cells = [find_cell(source.tree, name) for name in settings if is_cell(name)]
        bots, players = tuple(seating.bots), seating.players
        if len(bots) > 1:
            if players is not None and players != len(bots):
                wanted = counted(players, "player")
                raise BadSeats(f"{len(bots)} bots for {wanted}: name one each, or one for all")
            players = len(bots)
        self.compiled = load(source, players, settings)
        self.game = self.compiled.game
        self.settings = dict(settings)
        labels = {
            (one.type.name, normal(one.label)): one.label for one in self.compiled.rules.kinds
        }
        rows = ((owner, labels.get((owner, normal(row)), row)) for owner, row, _ in cells)
        self.changed_rows = list(dict.fromkeys(rows))  # of tables, and cards
        seats = bots if len(bots) > 1 else bots * self.game.players
        try:
            presets = tuple(
                None if is_own_bot(one) else preset_of(one, self.game, seating.training)
                for one in seats
            )
        except ValueError as error:
            raise BadSeats(str(error)) from None
        text, options = to_yaml(source, examples=False), tuple(settings.items())
        untrained = (None,) * len(seats)
        self.setup = Setup(
            text, options, seats, seating.max_moves, seating.engine, presets, untrained
        )
        for bot in dict.fromkeys(seats):
            self.setup.bot(
                seats.index(bot), self.game, 0
            )  # one that refuses does so before the run

    def command(self, seed: int) -> str:
        """The command that shows one game of a run."""
        setup = self.setup
        words = ["--seats", ",".join(setup.bots)]
        for name, value in self.settings.items():
            words += ["--set", f"{name}={value}"]
        game = as_argument(self.compiled.source.reference)
        return f"tablerules play {game} {' '.join(map(quoted, words))} --seed {seed}"


def train_together(contenders: Sequence[Contender]) -> None:
    """One training serves them all, so that its luck is no difference between them."""
    games = [one.game for one in contenders]
    for one in contenders:
        weights = tuple(weights_for(bot, games) if bot else None for bot in one.setup.presets)
        one.setup = replace(one.setup, weights=weights)
