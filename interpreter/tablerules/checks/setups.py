"""The settings under which a ruleset is tried, and the commands that repeat a try."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.language.context import CheckWatcher
from tablerules.model.rules import Option
from tablerules.source.ruleset_source import RulesetSource
from tablerules.system.shell import as_argument, quoted

_OTHER_SETTINGS = 40  # each costs a load


class Setups:
    """One ruleset with the options that the user set, loaded once for each player count."""

    def __init__(
        self,
        source: RulesetSource,
        players: int | None,
        options: Mapping[str, str],
        watcher: CheckWatcher | None = None,
    ) -> None:
        self.source = source
        self.options = options
        self.first = Compiled(source, players, options, watcher=watcher)
        self._loaded = {self.first.game.players: self.first}

    def at(self, players: int) -> Compiled:
        """Raises RulesetError."""
        if players not in self._loaded:
            self._loaded[players] = Compiled(self.source, players, self.options)
        return self._loaded[players]

    def at_every_count(self) -> Iterator[Compiled]:
        for players in self.first.game.player_range:
            with suppress(RulesetError):
                yield self.at(players)

    def with_other_options(self) -> Iterator[Compiled]:
        """Each option changed alone: a rule may be there for a setting that is not in use."""
        game = self.first.game
        changes = [(one.name, value) for one in game.options.values() for value in _others(one)]
        for name, value in changes[:_OTHER_SETTINGS]:
            with suppress(RulesetError):
                yield Compiled(self.source, game.players, {**self.options, name: value})

    def command(self, players: int | None, playouts: int, seed: int = 0) -> str:
        words = ["tablerules validate", as_argument(self.source.reference)]
        words += (f"--set {quoted(f'{name}={value}')}" for name, value in self.options.items())
        if players and len(self.first.game.player_range) > 1:
            words.append(f"--players {players}")
        words.append(f"--playouts {playouts}" + f" --seed {seed}" * bool(seed))
        return f"to see it again: {' '.join(words)}"


def _others(option: Option) -> list[object]:
    values: list[object] = [*option.choices]
    if isinstance(option.value, bool):
        values = [not option.value]
    elif isinstance(option.value, int):
        values = [option.default, option.minimum or 0, option.maximum or option.value + 1]
    return [value for value in dict.fromkeys(values) if value != option.value]
