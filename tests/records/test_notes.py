"""Notes that players pin to moves."""

import json

from commands import run
from tablerules.match.session.starts import new_start
from tablerules.records.recording import Note, Recording
from tablerules.records.writing import SavedGameWriter
from tablerules.source.ruleset_source import read_ruleset


def noted_game(path):
    recording = Recording(new_start(read_ruleset("tic-tac-toe"), seed=1))
    for _ in range(3):
        seat = recording.state.to_move[0]
        recording.play(seat, recording.state.moves(seat)[0])
    recording.notes += [Note(0, "Ann", "Who begins?"), Note(2, "Bo", "Too \x1b[31mslow")]
    path.write_text(SavedGameWriter(recording, ["human", "human"], False).text(views=False))
    return recording


def test_replay_tells_each_note_after_its_move_and_as_text(tmp_path):
    noted_game(tmp_path / "game.json")
    lines = run("replay", tmp_path / "game.json").out.splitlines()
    told = [line.strip()[:6] for line in lines if line.strip().startswith(("Note", "Seat"))]
    assert told[:5] == ["Note b", "Seat 1", "Seat 2", "Note b", "Seat 1"]
    assert any(r"Note by Bo: Too \x1b[31mslow" in line for line in lines)
    notes = json.loads(run("replay", tmp_path / "game.json", "--format", "json").out)["notes"]
    assert notes[0] == {"after": 0, "by": "Ann", "text": "Who begins?"}


def test_notes_outlive_resuming(tmp_path):
    noted_game(tmp_path / "game.json")
    assert run("resume", tmp_path / "game.json", "--seats", "random,random").status == 0
    saved = json.loads((tmp_path / "game.json").read_text())
    assert saved["over"] and [note["by"] for note in saved["notes"]] == ["Ann", "Bo"]


def test_a_note_outlives_the_undoing_of_its_move(tmp_path):
    recording = noted_game(tmp_path / "game.json")
    recording.rewind(1)
    assert [note.after for note in recording.notes] == [0, 1]
