"""Loads a game for a command, shows its warnings, and names it for a variant."""

import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from tablerules.cli.arguments import fail
from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.source.bundled import bundled_rulesets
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


def seen_from(path: Path, extends: str) -> str:
    """Name a file as the new ruleset must: from that ruleset's own folder."""
    if extends in bundled_rulesets():
        return extends
    # Where the bundled files lie differs from one machine to the next.
    for name, bundled in bundled_rulesets().items():
        if bundled.resolve() == Path(extends).resolve():
            return name
    place = Path(extends).resolve()
    with suppress(ValueError):  # On Windows, no relative path leads to another drive.
        place = Path(os.path.relpath(place, path.parent.resolve()))
    relative = place.as_posix()
    if not relative.isprintable():
        fail(f'"{relative}" has a character that cannot stand in a ruleset')
    return f"./{relative}" if relative in bundled_rulesets() else relative
