"""Says what is measured: a ruleset with its settings, and the bots in its seats."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tablerules.bots import Bot
from tablerules.bots.factory import Training, bot_with, named_bot, weights_for
from tablerules.bots.presets import Preset, is_own_bot, preset_of
from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.wording import counted
from tablerules.game.game import Game
from tablerules.measure import DEFAULT_BOT, DEFAULT_MAX_MOVES, BadSeats, Engine
from tablerules.model.vocabulary import normal
from tablerules.source.ruleset_source import RulesetSource, read_resolved, read_ruleset
from tablerules.source.tree import without
from tablerules.source.variants.cell_settings import find_cell, is_cell
from tablerules.source.yaml.writer import to_yaml
from tablerules.system import UserFacingError
from tablerules.system.shell import as_argument, quoted

# How the games of an arm are played. A playtest follows the course of `OBSERVED` games. Only
# `DISTURBED` ones differ from those of `play`: chance overrules the bots now and then.
PLAIN, OBSERVED, DISTURBED = range(3)

Load = Callable[[RulesetSource, int | None, Mapping[str, str]], Compiled]


@dataclass(frozen=True)
class Seating:
    """Holds what the user has asked for, for all rulesets of a run."""

    bots: Sequence[str] = (DEFAULT_BOT,)  # one for each seat, or one for all
    players: int | None = None
    max_moves: int = DEFAULT_MAX_MOVES
    engine: Engine = Engine.FAST
    training: float | None = None


class Setup(NamedTuple):
    """This is a ruleset as it travels to a worker, which opens none of its files."""

    ruleset: str  # as YAML
    options: tuple[tuple[str, str], ...]
    players: int
    max_moves: int
    engine: Engine

    @property
    def seating(self) -> Seating:
        return Seating(players=self.players, max_moves=self.max_moves, engine=self.engine)

    def load(self) -> Compiled:
        try:
            source = read_resolved(self.ruleset, "ruleset")
            return Compiled(source, self.players, dict(self.options))
        except RulesetError as error:
            reason = error.diagnostics[0].message
            raise UserFacingError(f"a worker cannot load the ruleset: {reason}") from None


class SeatedBot(NamedTuple):
    name: str  # as `--seats` takes it
    preset: Preset | None  # None for a user's own bot
    weights: Training = None

    @property
    def plays_inside(self) -> bool:
        """Say whether the job can play it. Only the referee tells that a training has failed."""
        weights = self.weights
        has_failed = isinstance(weights, str) or (weights and weights.failure)
        return bool(self.preset and self.preset.plays_inside and not has_failed)

    def made(self, game: Game, seed: int) -> Bot:
        try:
            if self.preset:
                return bot_with(self.preset, game, seed, self.weights)
            return named_bot(self.name, game, seed, trusted=True)  # from the command line
        except ValueError as error:
            raise BadSeats(str(error)) from None


class Arm(NamedTuple):
    """An arm is all that a worker needs to play one series of games."""

    setup: Setup
    seatings: tuple[tuple[SeatedBot, ...], ...]  # the games take them in turn
    mode: int = PLAIN
    adviser: SeatedBot | None = None  # it is asked now and then whether it would do the same

    def bots_in(self, game: int) -> tuple[SeatedBot, ...]:
        return self.seatings[game % len(self.seatings)]


class Treatment:
    """A treatment is a ruleset with its settings and its bots.

    A setting's name is an option's, or a cell's, as `table.row.column` or `kind.card.field`.
    """

    def __init__(
        self,
        source: RulesetSource,
        settings: Mapping[str, str],
        seating: Seating,
        load: Load = Compiled,
    ):
        cells = [find_cell(source.tree, name) for name in settings if is_cell(name)]
        names, players = tuple(seating.bots), seating.players
        if len(names) > 1:
            if players is not None and players != len(names):
                wanted = counted(players, "player")
                raise BadSeats(f"{len(names)} bots for {wanted}: name one each, or one for all")
            players = len(names)
        self.source, self.compiled = source, load(source, players, settings)
        self.game = game = self.compiled.game
        self.settings = dict(settings)
        labels = {
            (one.type.name, normal(one.label)): one.label for one in self.compiled.rules.kinds
        }
        rows = ((owner, labels.get((owner, normal(row)), row)) for owner, row, _ in cells)
        self.changed_rows = list(dict.fromkeys(rows))  # of tables, and cards
        text, options = to_yaml(source, examples=False), tuple(settings.items())
        self.setup = Setup(text, options, game.players, seating.max_moves, seating.engine)
        try:
            self.bots = tuple(
                SeatedBot(one, None if is_own_bot(one) else preset_of(one, game, seating.training))
                for one in (names if len(names) > 1 else names * game.players)
            )
        except ValueError as error:
            raise BadSeats(str(error)) from None
        for bot in dict.fromkeys(self.bots):
            bot.made(game, 0)  # A bot that refuses does so before the run.

    def setup_with(self, strategies: str) -> Setup:
        """Give its setup with this YAML in place of the ruleset's own strategies."""
        source = self.compiled.source
        text = to_yaml(replace(source, tree=without(source.tree, "strategies")), examples=False)
        return self.setup._replace(ruleset=f"{strategies}\n{text}")

    def command(self, seed: int, seats: Iterable[str]) -> str:
        """Write the command that shows one game of a run."""
        words = ["--seats", ",".join(seats)]
        for name, value in self.settings.items():
            words += ["--set", f"{name}={value}"]
        game = as_argument(self.compiled.source.reference)
        return f"tablerules play {game} {' '.join(map(quoted, words))} --seed {seed}"


def side_by_side(
    sides: Sequence[tuple[str, Mapping[str, str]]], seating: Seating, load: Load = Compiled
) -> list[Treatment]:
    """Load rulesets with their settings, for a player count that suits them all if there is one."""
    sources = [(read_ruleset(ruleset), settings) for ruleset, settings in sides]
    treatments = [Treatment(*side, seating, load) for side in sources]
    games = [treatment.game for treatment in treatments]
    counts = [*(game.players for game in games), *games[0].player_range]
    shared = [count for count in counts if all(count in game.player_range for game in games)]
    if shared and any(game.players != games[0].players for game in games):
        return [Treatment(*side, replace(seating, players=shared[0]), load) for side in sources]
    return treatments


def train_together(treatments: Sequence[Treatment]) -> None:
    """One training serves them all, so that its luck is no difference between them."""
    games = [one.game for one in treatments]
    for one in treatments:
        one.bots = tuple(
            bot._replace(weights=weights_for(bot.preset, games)) if bot.preset else bot
            for bot in one.bots
        )
