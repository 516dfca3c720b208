"""Every bundled ruleset in Chromium.

For whole games of all, or of your own files, at their usual length:

    TABLERULES_WHOLE="hex mine.yaml" pytest tests/web/test_games.py -k whole_length
"""

import json
import os
from functools import cache
from pathlib import Path
from random import Random

import pytest

from commands import run
from playing import NO_VARIANTS
from tablerules import load
from web.screens import Screen, play
from web.serving import Served

# Options that make a game short, and what its players prefer.
FOUR = {
    "maulwurf": (["human", "human"], {}, ""),
    "limits": (["human", "human", "random"], {"rounds": 2}, ""),
    "muecke-mit-tuecke": (["human", "human", "random"], {"stalls_to_end": 1}, "Let it pass|Flip"),
    "forest-shuffle": (
        ["human", "human", *["random"] * 3],
        {"boxed": 60, "hand_size": 10, "hand_limit": 15},
        "^Draw$",
    ),
}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """Its deals are fixed, as one game can take many times as long as another."""
    with Served(tmp_path_factory.mktemp("seeded") / "tables", seed=1) as server:
        yield server


@pytest.fixture(scope="module")
def screens(browser):
    with Screen(browser, "desktop") as desktop, Screen(browser, "phone") as phone:
        yield desktop, phone


def sit_down(served, screens, game, seats, **options):
    table = served.open(game, seats, **options)
    for screen, name in zip(screens, ("Ann", "Bo"), strict=False):
        screen.join(f"{served.url}table#{table['invite']}", name)
    return table["table"]


@pytest.mark.parametrize("game", FOUR)
def test_two_browsers_play_a_whole_game(served, screens, game, axe):
    seats, options, liked = FOUR[game]
    table, random = sit_down(served, screens, game, seats, **options), Random(1)

    def preference():
        return _the_mole_sought(served, table) if game == "maulwurf" else liked

    assert not play(screens, random, 8, lambda: liked * ("Flip" in liked))
    assert [screen.faults(axe) for screen in screens] == [[], []]
    assert play(screens, random, liked=preference)
    result = json.loads(run("replay", served.folder / f"{table}.json", "--format", "json").out)
    assert result["over"]
    for screen in screens:
        seats, scores = (
            screen.page.locator(one).all_inner_texts() for one in (".number", ".score b")
        )
        assert [int(score) for _, score in sorted(zip(seats, scores, strict=True))] == result[
            "scores"
        ]


@cache
def _maulwurf():
    return load("maulwurf")


def _the_mole_sought(served, table):
    """A player with a perfect memory, as guessing takes four times as long."""
    saved = served.saved(table)
    state = _maulwurf().start(saved["start"]["seed"])
    for move in saved["moves"]:
        state.apply(move["seat"], move["move"])
    zones = {zone.name: [card.fields for card in zone.cards] for zone in state.view("all").zones}
    sought = [one["friend"] for one in zones["sought"]]
    hills = (n for n, one in enumerate(zones["hills"], 1) if one["friend"] in sought)
    return f"hills {next(hills, 0)},"


@pytest.mark.parametrize("game", sorted({*NO_VARIANTS} - {*FOUR}))
def test_every_other_ruleset_can_be_played(served, screens, game):
    screen = screens[len(game) % 2]
    seats = ["human", *["random"] * (load(game).player_range.start - 1)]
    table = sit_down(served, [screen], game, seats)
    is_over = play([screen], Random(1), 4)
    assert is_over or sum(move["seat"] == 0 for move in served.saved(table)["moves"]) >= 1
    assert not served.listing(table).get("problem") and not screen.errors
    assert screen.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


if games := os.environ.get("TABLERULES_WHOLE", "").split():

    @pytest.mark.parametrize("game", games)
    def test_a_game_at_its_whole_length(tmp_path, screens, game, axe):
        players = load(game).players
        with Served(tmp_path / "tables", game) as served:
            seats = [*["human"] * 2, *["random"] * players][:players]
            sit_down(served, screens[:players], Path(game).name, seats)
            assert play(screens[:players], Random(1))
            assert screens[0].faults(axe) == []
