"""A game that is saved and resumed is the game that is played straight through."""

import json
import random
import subprocess
import time
from importlib import import_module
from itertools import count

import pytest

from commands import COMMAND, run
from playing import BUNDLED, bundled
from tablerules.checks.examples import Examples
from tablerules.match.session.match import Match
from tablerules.match.session.replay import Replay
from tablerules.match.session.starts import example_start, new_start
from tablerules.records.reading import read_saved_game
from tablerules.records.recording import Recording
from tablerules.records.restoration import restore
from tablerules.records.storage import SaveFile
from tablerules.records.writing import SavedGameWriter
from tablerules.source.ruleset_source import read_ruleset


def finished(recording, seats):
    match = Match(recording, seats)
    while not match.state.over:
        match.play_bot(match.state.to_move[0])
    return ending(match.state)


def ending(state):
    return state.history, state.view("all"), state.scores, state._table.draws


def through_a_file(recording, seats, path):
    path.write_text(SavedGameWriter(recording, seats, assist=False).text())
    restored = restore(read_saved_game(path))
    assert (restored.stop, restored.notes) == (None, [])
    assert ending(restored.recording.state) == ending(recording.state)
    return restored.recording


def sealed_in_part(state):
    return state.view(0).decision == "sealed" and len(state.to_move) < state.game.players


def raced_in_part(state):
    return state.race and len(state.to_move) < len(state.view(0).asked)


def staged(state):
    return state.view(state.to_move[0]).begun


@pytest.mark.parametrize(
    ("name", "options", "inside"),
    [
        ("limits", {"rounds": 3}, sealed_in_part),
        ("hearts", {}, lambda state: sealed_in_part(state) and staged(state)),
        ("maulwurf", {}, staged),
        ("forest-shuffle", {}, staged),
        ("muecke-mit-tuecke", {}, raced_in_part),
        ("pig", {}, lambda state: state._table.draws > 5),
    ],
)
def test_resuming_from_inside_a_decision_gives_the_same_game(name, options, inside, tmp_path):
    start = new_start(read_ruleset(name), options=options, seed=0)
    seats = ["random"] * start.game.players
    match = Match(Recording(start), seats)
    while not inside(match.state):
        match.play_bot(match.state.to_move[0])
    resumed = through_a_file(match.recording, seats, tmp_path / "game.json")
    assert finished(resumed, seats) == finished(Recording(start), seats)


def test_resuming_from_every_stage_of_a_moles_batch(tmp_path):
    name = "a mole within a mole's batch opens a batch of its own"
    examples = Examples(read_ruleset("forest-shuffle"))
    moves = [step.word() for step in examples.nodes[name]["moves"].each() if step.word()]
    straight = Recording(example_start(examples, name, {}, None))
    resumed = Recording(straight.start)
    for move in moves:
        for recording in (straight, resumed):
            recording.play(recording.state.to_move[0], move)
        resumed = through_a_file(resumed, ["human", "human"], tmp_path / "game.json")
    assert sum(move.startswith("effect mole") for move in moves) == 2
    assert ending(resumed.state) == ending(straight.state)


@pytest.mark.parametrize("name", BUNDLED)
def test_every_bundled_game_comes_back_from_a_file(name, tmp_path):
    seats = ["random"] * bundled(name).players
    match = Match(Recording(new_start(read_ruleset(name), seed=2)), seats)
    while not match.state.over and len(match.recording.steps) < 25:
        match.play_bot(match.state.to_move[0])
    resumed = through_a_file(match.recording, seats, tmp_path / "game.json")
    assert resumed.steps == match.recording.steps


def test_resuming_after_every_typed_line_gives_the_same_file(tmp_path):
    whole, pieces = tmp_path / "whole.json", tmp_path / "pieces.json"
    arguments = "play", "limits", "--seats", "human,greedy", "--seed", 5, "--set", "rounds=2"
    run(*arguments, "--save", whole, typed=["1"] * 99)
    run(*arguments, "--save", pieces)
    while not json.loads(pieces.read_text())["over"]:
        assert run("resume", pieces, typed=["1"]).status == 0
    assert pieces.read_text() == whole.read_text()


def test_a_game_opens_after_its_ruleset_and_card_list_are_gone(tmp_path, games_folder):
    (tmp_path / "cards.csv").write_text("colour\nred\nred\n")
    variant = "extends: limits\nname: Röd\ncards: {colour_card: {from: cards.csv, one_per: remove,"
    (tmp_path / "red.yaml").write_text(
        variant + " fields: {add colour: colour}}}", encoding="utf-8"
    )
    left = run("play", tmp_path / "red.yaml", "--seats", "human,random", typed=["1"])
    [kept] = games_folder.iterdir()
    assert left.status == 0 and f"tablerules resume '{kept}'" in left.out
    for name in ("cards.csv", "red.yaml"):
        (tmp_path / name).unlink()
    done = run("resume")
    assert done.out.startswith("Röd\n") and "1. play_one red" in done.out
    assert list(games_folder.iterdir()) == [kept]


def test_a_replay_goes_back_and_forth_over_whole_moves():
    recording = Recording(new_start(read_ruleset("forest-shuffle"), seed=1))
    match, tables = Match(recording, ["random"] * 2), [recording.state.view("all")]
    while len(tables) < 50:
        match.play_bot(match.state.to_move[0])
        if recording.steps[-1].completes:
            tables.append(match.state.view("all"))
    replay = Replay(recording, match.names)
    assert replay.last == 49 < len(recording.steps)
    for stop in (40, 3, 49, 0, 17, 16, 15, 32):
        assert replay.state(stop).view("all") == tables[stop]


def test_a_process_killed_at_random_moments_leaves_a_file_that_resumes(tmp_path):
    file, rng = tmp_path / "game.json", random.Random(0)
    command = ["play", "limits", "--seats", "random,random", "--seed", "1", "--save", file]
    straight = Recording(new_start(read_ruleset("limits"), 2, seed=1))
    finished(straight, ["random"] * 2)
    made = 0
    for _ in range(5):
        with subprocess.Popen([*COMMAND, *command], stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and (
                not file.exists() or len(json.loads(file.read_text())["moves"]) <= made
            ):
                time.sleep(0.002)
            time.sleep(rng.random() * 0.03)
            process.kill()
        restored = restore(read_saved_game(file))
        made = len(restored.recording.steps)
        assert restored.stop is None and restored.recording.steps == straight.steps[:made]
        command = ["resume", file]
    assert made >= 5
    assert run("resume", file).status == 0
    assert restore(read_saved_game(file)).recording.steps == straight.steps


@pytest.mark.parametrize("inside", ["records.recording.checksum", "records.writing.view_data"])
def test_ctrl_c_in_mid_move_leaves_a_file_that_resumes(inside, tmp_path, monkeypatch):
    file = tmp_path / "game.json"
    module, _, name = f"tablerules.{inside}".rpartition(".")
    real, calls = getattr(import_module(module), name), count()

    def interrupted_once(*arguments):
        if next(calls) == 9:
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(f"{module}.{name}", interrupted_once)
    left = run("play", "limits", "--seats", "random,random", "--seed", 1, "--save", file)
    assert left.status == 0 and "To go on" in left.out
    restored = restore(read_saved_game(file))
    assert restored.stop is None and restored.recording.steps


def test_a_write_that_is_cut_short_leaves_the_earlier_file(tmp_path, monkeypatch):
    file = SaveFile(tmp_path / "game.json")
    file.write("earlier")

    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("os.fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        file.write("later")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]
