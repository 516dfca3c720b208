"""A stored ruleset offers and scores what it did in its release. Bundled games may change."""

import json
from pathlib import Path

import pytest

from playing import game_from
from release.playthroughs import departure, record
from small_game import GAME, changed
from tablerules import load

HERE = Path(__file__).parent
# A stored variant extends a bundled game, and so changes with it.
STORED = {path.stem: path for path in sorted(HERE.glob("format-*/*.yaml"), reverse=True)}
RECORDS = [path for path in sorted(HERE.glob("playthroughs-*/*.jsonl")) if path.stem in STORED]


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_stored_ruleset_plays_as_it_did(path):
    for recorded in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        found = departure(load(STORED[path.stem], recorded["players"]), recorded)
        assert found is None, found


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("suit == red", "suit == blue", "the offers depart after 0 moves"),
        ("points: me.points", "points: me.points + count(pile) / 3", "scores depart after 3 moves"),
    ],
)
def test_a_changed_rule_is_found_at_its_first_move(old, new, words):
    assert words in departure(game_from(changed(old, new)), record(game_from(GAME), 1))
