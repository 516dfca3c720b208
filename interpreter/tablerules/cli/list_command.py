"""Lists the bundled rulesets."""

from tablerules.compiler.loader import load
from tablerules.rulebook.phrases import player_counts, setting
from tablerules.source.bundled import bundled_rulesets
from tablerules.system.text import wrapped

_ADVICE = {"starters": " (copy one to change it: tablerules new NAME --like KIND)"}


def command() -> None:
    """List the bundled rulesets, with their players and options."""
    paths = bundled_rulesets()
    margin = max(map(len, paths)) + 2
    folder = None
    for name, path in paths.items():
        if folder and folder != path.parent:
            print(f"\n{path.parent.name.capitalize()}{_ADVICE.get(path.parent.name, '')}")
        folder, game = path.parent, load(name)
        print(f"{name:{margin}}{game.name} ({player_counts(game.player_range)})")
        if game.options:
            print(wrapped(" ".join(map(setting, game.options.values())), 100, margin + 2))
