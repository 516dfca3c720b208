"""Loads a game for a command, and shows its warnings."""

import sys
from collections.abc import Iterable, Mapping

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.source.ruleset_source import RulesetSource, read_ruleset


class Loader:
    """Loads for a whole command, so that a warning is shown once however often a game loads."""

    def __init__(self) -> None:
        self._shown: set[str] = set()

    def load(
        self,
        game: str | RulesetSource,
        players: int | None = None,
        options: Mapping[str, object] | None = None,
    ) -> Compiled:
        compiled = Compiled(read_ruleset(game) if isinstance(game, str) else game, players, options)
        self.warn(compiled.game.warnings)
        return compiled

    def warn(self, warnings: Iterable[Diagnostic]) -> None:
        """Print new warnings to standard error, as programs read the output."""
        for text in map(str, warnings):
            if text not in self._shown:
                self._shown.add(text)
                print(text, file=sys.stderr, flush=True)
