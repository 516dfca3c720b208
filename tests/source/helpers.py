"""Short ways to read a ruleset and to look at what was found."""

from pathlib import Path

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.source.files import Files
from tablerules.source.ruleset_source import read_ruleset

EVERY_KEY = (Path(__file__).parent / "every_key.yaml").read_text("utf-8")
SMALLEST = {"name": "Game", "players": "2", "play": "end game", "scoring": "{all: 0}"}


def game(text):
    """The text, followed by whichever required keys it lacks."""
    missing = [
        f"{key}: {value}" for key, value in SMALLEST.items() if f"\n{key}:" not in f"\n{text}"
    ]
    return "\n".join([text, *missing, ""])


def findings(ruleset):
    """Everything reported about a path or a text, whether or not the reading could go on."""
    try:
        if isinstance(ruleset, Path):
            source = read_ruleset(ruleset)
        else:
            unsaved = {Path("game.yaml").resolve(): ruleset.encode()}
            source = read_ruleset("game.yaml", Files(unsaved))
    except RulesetError as error:
        assert error.diagnostics
        return error.diagnostics
    return source.diagnostics + source.examples()[1]


def only_finding(ruleset):
    found = findings(ruleset)
    assert len(found) == 1, "\n".join(map(str, found))
    return found[0]


def words(diagnostic):
    return "\n".join([diagnostic.message, *diagnostic.hints])


def write(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path
