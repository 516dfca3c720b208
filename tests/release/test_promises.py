"""What was written against a release keeps working. The numbered folders are never changed.

Each holds a release's main rulesets, variants of its bundled games, saved games with their results,
and a list of its names. Those in `undocumented.txt` were not in its user docs, and may go.
`recorder.py` and `playthroughs.py` record a release.
"""

import json
import re
import shutil
from hashlib import sha256
from pathlib import Path

import pytest

from commands import run
from release.surface import surface
from tablerules import load
from tablerules.source.bundled import bundled_rulesets

FOLDERS = sorted(Path(__file__).parent.glob("format-*"))
WITHDRAWN = {  # each with what the changelog calls it
    "tablerules.Game.secrets": "Game.secrets",
    "json simulate.cards[].is_only_named": "is_only_named",
    "json simulate.rows[].is_only_named": "is_only_named",
}


def files(pattern, leave_out=lambda path: False):
    found = sorted(path for folder in FOLDERS for path in folder.glob(pattern))
    kept = [path for path in found if not path.name.endswith(".examples.yaml")]
    assert kept
    kept = [path for path in kept if not leave_out(path)]
    return pytest.mark.parametrize("path", kept, ids=lambda path: f"{path.parent.name}/{path.name}")


def result_of(path):
    return json.loads(path.with_suffix(".result").read_text(encoding="utf-8"))


def offers_along(ruleset, saved):
    """A mark of every list of moves on offer, and the state that the saved moves lead to."""
    state = load(ruleset, len(saved["seats"]), saved["options"]).start(saved["start"]["seed"])
    mark = sha256()
    for move in saved["moves"]:
        mark.update(json.dumps([state.to_move, state.moves(move["seat"])]).encode())
        state.apply(move["seat"], move["move"], move.get("after_ms"))
    return mark.hexdigest(), state


def is_bundled_as_stored(path):
    """Tells whether the ruleset, its sheet and its examples equal today's, which are tested."""
    today = bundled_rulesets().get(path.stem)
    return today and all(
        (twin := today.with_name(one.name)).exists() and twin.read_bytes() == one.read_bytes()
        for one in path.parent.glob(f"{path.stem}.*")
        if one.suffix in (".yaml", ".csv")
    )


@files("**/*.yaml", leave_out=is_bundled_as_stored)
def test_a_released_ruleset_passes_its_examples(path):
    done = run("test", path)
    assert done.status == 0 and "  ok  " in done.out, done.out


@files("*.json")
def test_a_released_saved_game_opens_whole(path):
    done = run("replay", path, "--format", "json")
    assert (done.status, done.err) == (0, "")
    assert json.loads(done.out).items() >= result_of(path)["replay"].items()


@files("*.json")
def test_its_ruleset_offers_the_same_moves_and_deals_the_same_cards(path):
    saved, result = json.loads(path.read_text(encoding="utf-8")), result_of(path)
    mark, state = offers_along(path.parent / result["ruleset"], saved)
    assert (mark, state.scores) == (result["offers"], result["replay"]["scores"])
    assert state.chance_history == saved["chance"]["outcomes"]


@files("*-unfinished.json")
def test_a_released_unfinished_game_can_be_played_to_its_end(path, tmp_path):
    seats = ",".join("random" for _ in json.loads(path.read_text(encoding="utf-8"))["seats"])
    done = run("resume", shutil.copy(path, tmp_path), "--seats", seats)
    assert done.status == 0 and "The game is over." in done.out


def listed_names(path):
    """Early lists also hold each argument's place and default, which are no promise."""
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    names = (re.sub(r"\((?:\w+: )?(\w+).*\)", r"(\1)", line) for line in lines)
    return {name for name in names if not name.endswith("(self)")}


@files("surface.txt")
def test_every_documented_name_is_still_there_or_has_a_step_in_the_changelog(path):
    promised = listed_names(path) - listed_names(path.with_name("undocumented.txt"))
    gone = promised - surface(path.parent)
    assert gone <= WITHDRAWN.keys()
    changelog = (Path(__file__).parents[2] / "CHANGELOG.md").read_text(encoding="utf-8")
    assert all(f"`{WITHDRAWN[name]}`" in changelog for name in gone)
