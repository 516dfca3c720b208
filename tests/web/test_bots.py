"""A table's bots: their processes, their failures, and what their speed would tell."""

import os
import time
from contextlib import suppress

import psutil
import pytest

from small_game import changed
from tablerules import load
from tablerules.bots.fallbacks import AT_RANDOM, with_fallback
from tablerules.bots.protocol import Fallback, Move
from tablerules.match.session.starts import new_start
from tablerules.records.recording import Recording
from tablerules.source.ruleset_source import read_ruleset
from tablerules.web.tables.online_match import OnlineMatch
from tablerules.web.tables.table_record import TableRecord, new_key, read_record
from tablerules.web.tables.timing import ThinkingTimes
from web.serving import PATIENCE, Served


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """Started in a folder of strangers' files, on a computer where wasmtime does not load."""
    folder, library = tmp_path_factory.mktemp("download"), tmp_path_factory.mktemp("library")
    for name in ("signal", "pickle", "random", "yaml", "numpy", "uvicorn"):
        (folder / f"{name}.py").write_text("open('imported', 'a').write(__name__)")
    (library / "wasmtime.py").write_text("raise ImportError('not for this computer')")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        paths = filter(None, [str(library), os.environ.get("PYTHONPATH")])
        patch.setenv("PYTHONPATH", os.pathsep.join(paths))
        served = Served(folder / "tables", "tic-tac-toe")
    with served:
        yield served


def test_nothing_in_the_working_folder_is_imported(own):
    table, (ann,) = own.seated("tic-tac-toe", ["greedy", "human"])
    ann.move()
    assert len(own.saved(table)["moves"]) >= 2 and not own.folder.with_name("imported").exists()


def test_a_bot_that_cannot_play_as_named_goes_by_what_plays(own):
    table, (ann,) = own.seated("tic-tac-toe", ["hard", "human"])
    page = ann.until(lambda page: "prompt" in page)
    [words] = page["fallbacks"]
    assert '"hard" on seat 1 plays as greedy' in words and page["seats"][0]["bot"] == "greedy"
    assert "less well than usual" in ann.ask("hint", turn=page["turn"])["hint"]
    own.host.until(lambda _: own.listing(table).get("fallbacks") == [words])


def test_a_random_move_in_a_secret_position_is_told_at_the_end_even_after_a_restart(tmp_path):
    recording = Recording(new_start(read_ruleset("kuhn-poker")))
    seating = ["hard", "human"], ["", "Ann"], ["", new_key()]
    online = OnlineMatch(
        TableRecord("id", "kuhn-poker", "", "", {}, *seating, begun=True), recording, tmp_path
    )
    online.play_bot(0, with_fallback(Move("check"), Fallback(AT_RANDOM, "it found no table")))
    assert online.fallbacks == []
    online = OnlineMatch(read_record(tmp_path / "id.table"), recording, tmp_path)
    online.play(1, "check")
    assert online.fallbacks == [
        'The bot "hard" on seat 1 made 1 move at random, because it found no table.'
    ]


@pytest.mark.parametrize("is_for_a_while", [False, True])
def test_a_bot_whose_process_is_killed_is_tried_again(own, is_for_a_while):
    table, (ann,) = own.seated("tic-tac-toe", ["human", "greedy"])
    ann.move()
    ann.until(lambda page: "prompt" in page)
    server, deadline = psutil.Process(own.process.pid), time.monotonic() + PATIENCE
    bots = server.children()
    for bot in bots:
        bot.suspend()
    ann.move()
    time.sleep(0.2)  # The question is then on its way.
    for bot in bots:
        bot.kill()
    while is_for_a_while and ann.ask("ping") and not ann.page.get("stuck"):
        assert time.monotonic() < deadline
        for bot in server.children():
            with suppress(psutil.NoSuchProcess):
                bot.kill()
    if is_for_a_while:
        own.host.until(lambda _: "seat 2 cannot go on" in own.listing(table).get("problem", ""))
    assert "stuck" not in ann.until(lambda page: "prompt" in page)
    assert len(own.saved(table)["moves"]) == 4
    own.host.until(lambda _: "problem" not in own.listing(table))


@pytest.mark.parametrize(("seen_by", "pause"), [("owner", 0.5), ("everyone", 0)])
def test_a_bot_without_a_choice_takes_its_usual_time_if_that_is_a_secret(tmp_path, seen_by, pause):
    text = changed("choose: [lay, score]", "may: score").replace(
        "seen_by: owner", f"seen_by: {seen_by}"
    )
    (tmp_path / "small.yaml").write_text(text)
    game = load(tmp_path / "small.yaml")
    states = {
        len(state.moves(0)) > 1: state for state in map(game.start, range(40)) if 0 in state.to_move
    }
    times = ThinkingTimes()
    assert [times.pause(states[True], 0, seconds) for seconds in (9, 0.75)] == [0, 0]
    assert times.pause(states[False], 0, 0.25) == pause
