"""Tells rulesets from the other YAML files of a project, by their keys."""

import re
from collections.abc import Callable
from pathlib import Path

from tablerules.diagnostics.wording import closest
from tablerules.source.bundled import bundled_rulesets
from tablerules.source.schema.messages import VERB
from tablerules.source.schema.shapes import shape

SUFFIXES = (".yaml", ".yml")
_KEY = re.compile(r"""^["']?([^\s#:"'{\-][^:\n"']*)["']? *:(?:[ \t]+(.*))?$""", re.MULTILINE)
_EXTENDS = re.compile(r"^extends *:(.*(?:\n[ \-].*)*)", re.MULTILINE)
_PLAYERS = re.compile(r"""^["']?players["']? *:\s*(\d+\s|\{?\s*(min|max|default)\b)""", re.M)
_COMMENT = re.compile(r"(?<!\S)#.*")
_COMMON = {"extends", "name", "text", "format", "options", "variables", "functions", "examples"}
_DEEPEST = 10


def is_ruleset(path: Path, read: Callable[[Path], str], depth: int = 0) -> bool:
    """Other tools have an `extends` too, and other files list `players`."""
    text = read(path)
    keys = {VERB.sub("", found[1].strip(), count=1) for found in _KEY.finditer(text)}
    known = keys & shape("ruleset")["properties"].keys()
    if len(known) * 2 <= len(keys):
        return False
    if (
        _PLAYERS.search(f"{text}\n")
        or len(known & {"players", "play", "scoring", "endings", "zones"}) > 1
    ):
        return True
    games = bundled_rulesets()
    for name in parents_named(text):
        parent = path.parent / name
        if name in games:
            return True
        if parent.suffix in SUFFIXES and read(parent):
            if depth < _DEEPEST and is_ruleset(parent, read, depth + 1):
                return True
        elif known == keys and (known - _COMMON or closest(name, games, 0.8)):
            return True  # with a slip in its parent's name
    return False


def parents_named(text: str) -> list[str]:
    found = _EXTENDS.search(text)
    names = re.split(r"[\[\],\n]", _COMMENT.sub("", found[1])) if found else []
    return [name for one in names if (name := one.strip().removeprefix("- ").strip(" '\""))]
