"""Finds the grammar, schemas and rulesets that ship with the package."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the data folders inside the package; a checkout has them at its root.
DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent.parent


def bundled_rulesets() -> dict[str, Path]:
    """Each bundled ruleset's file by its name: the main games, classics, starters, variants."""
    root = DATA / "rulesets"
    return {
        path.stem: path
        for folder in (root, root / "classics", root / "starters", root / "variants")
        for path in sorted(folder.glob("*.yaml"))
        if not path.stem.endswith(".examples")
    }


def starters() -> dict[str, Path]:
    """The bundled rulesets that are meant to be copied and changed."""
    games = bundled_rulesets().items()
    return {name: path for name, path in games if path.parent.name == "starters"}


def is_bundled(file: str) -> bool:
    return Path(file).resolve() in {path.resolve() for path in bundled_rulesets().values()}
