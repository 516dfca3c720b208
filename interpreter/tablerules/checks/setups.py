"""Loads a ruleset under each setting that is tried, and writes the command that repeats a try."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.catalogue import NEVER_ENDS, RUNAWAY
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import joined, plural
from tablerules.engine.machine import SettingsHint
from tablerules.language.context import CheckWatcher
from tablerules.model.rules import Option
from tablerules.source.ruleset_source import RulesetSource
from tablerules.system.shell import as_argument, quoted

_OTHER_SETTINGS = 40  # Each costs a load.


class Setups:
    """Loads one ruleset with the options that the user set, once for each player count."""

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
        """Load it for so many players, or raise RulesetError."""
        if players not in self._loaded:
            self._loaded[players] = Compiled(self.source, players, self.options)
        return self._loaded[players]

    def at_every_count(self) -> Iterator[Compiled]:
        for players in self.first.game.player_range:
            with suppress(RulesetError):
                yield self.at(players)

    def with_other_options(self) -> Iterator[Compiled]:
        """Change each option alone: a rule may be there for a setting that is not in use."""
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
        words.append(f"--playouts {playouts}")
        if seed:
            words.append(f"--seed {seed}")
        return f"to see it again: {' '.join(words)}"


class Findings:
    """Keeps one finding for each mistake, however many games run into it."""

    def __init__(self, setups: Setups) -> None:
        self._setups = setups
        self._found: dict[tuple[Span | None, str], tuple[Diagnostic, str, set[int]]] = {}

    def note(self, findings: list[Diagnostic], players: int, playouts: int, seed: int) -> None:
        for found in findings:
            # An endless loop is stopped at whichever of its steps it happens to be in.
            place = None if found.code == RUNAWAY.code else found.span
            command = self._setups.command(players, playouts, seed)
            self._found.setdefault((place, found.code), (found, command, set()))[2].add(players)

    def has_endless_game(self) -> bool:
        return any(code in (NEVER_ENDS.code, RUNAWAY.code) for _, code in self._found)

    def __iter__(self) -> Iterator[Diagnostic]:
        """Yield each with the player counts that it was seen at, and the command that shows it."""
        for found, command, counts in self._found.values():
            hints = [*found.hints]
            if len(counts) > 1 or not any(isinstance(hint, SettingsHint) for hint in hints):
                noun = plural("player", max(counts))
                hints.append(f"seen with {joined(map(str, sorted(counts)))} {noun}")
            yield replace(found, hints=(*hints, command))


def _others(option: Option) -> list[object]:
    values: list[object] = [*option.choices]
    if isinstance(option.value, bool):
        values = [not option.value]
    elif isinstance(option.value, int):
        values = [option.default, option.minimum or 0, option.maximum or option.value + 1]
    return [value for value in dict.fromkeys(values) if value != option.value]
