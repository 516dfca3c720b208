"""Saved games of version 1 whose rules mean something else today are still played as they were."""

import json
import shutil
from pathlib import Path

import pytest

from commands import run
from tablerules import RulesetError
from tablerules.records.reading import read_saved_game
from tablerules.records.restoration import restore, restore_under
from tablerules.source.ruleset_source import read_resolved

HERE = Path(__file__).parent
each_game = pytest.mark.parametrize(
    "path", sorted((HERE / "changed-meanings").glob("*.json")), ids=lambda path: path.stem
)


def stored(path):
    return json.loads(path.read_text(encoding="utf-8"))


def outcome(restored):
    state = restored.recording.state
    events = [one.kind for one in state.events(0)]
    return restored.stop, state.scores, state.results, events, state.chance_history


def as_played(path):
    result = stored(path.with_suffix(".result"))
    replay, chance = result["replay"], stored(path)["chance"]["outcomes"]
    return None, replay["scores"], replay["results"], result["events"], chance


@each_game
def test_it_replays_as_it_was_played(path):
    done = run("replay", path, "--format", "json")
    assert (done.status, done.err) == (0, "")
    assert json.loads(done.out).items() >= stored(path.with_suffix(".result"))["replay"].items()
    assert outcome(restore(read_saved_game(path))) == as_played(path)


@each_game
def test_without_the_migration_it_would_not(path):
    try:
        today = restore_under(read_saved_game(path), read_resolved(stored(path)["ruleset"], ""), {})
    except RulesetError as error:
        assert {one.code for one in error.diagnostics} >= {"unclear"}
    else:
        assert outcome(today) != as_played(path)


@pytest.mark.parametrize("name", ["swap", "sorted-row", "hidden-variable"])
def test_it_keeps_its_meaning_when_it_is_played_on_and_saved_again(name, tmp_path):
    path = Path(shutil.copy(HERE / "changed-meanings" / f"{name}.json", tmp_path))
    data = stored(path)
    begun = data | {"moves": data["moves"][:2], "over": False, "scores": None, "views": []}
    path.write_text(json.dumps(begun))
    assert "The game is over." in run("resume", path, "--seats", "random,greedy").out
    again = stored(path)
    assert (again["version"], again["moves"][:2]) == (2, data["moves"][:2])
    assert restore(read_saved_game(path)).recording.state.scores == again["scores"]
    assert read_resolved(again["ruleset"], "").is_of_version_1


def test_rules_that_mean_the_same_today_are_left_as_they_are():
    path = HERE / "format-1" / "limits.json"
    assert read_saved_game(path).ruleset == stored(path)["ruleset"]
