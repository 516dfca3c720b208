"""A long game's file is added to in place, and holds a saved game after each single write."""

import errno
import json
from random import Random

import pytest

from playing import completed
from tablerules.match.session.starts import new_start
from tablerules.records import storage
from tablerules.records.padded_lists import SECTOR, NoRoom, PaddedList
from tablerules.records.recording import Note, Recording
from tablerules.records.storage import SaveFile
from tablerules.records.writing import SavedGameWriter
from tablerules.source.ruleset_source import read_resolved

ENDLESS = """
cards: {card: {one_per: {value: 1..150}}}
zones: {deck: {holds: card, seen_by: nobody}}
setup: [move card to deck]
play: {turns: clockwise, until: empty(deck), do: [sealed: call]}
actions:
  call:
    with: {n: 1..9, m: 1..2}
    do: {if: n == 1, then: shuffle deck}
"""


class Saved:
    def __init__(self, path):
        source = read_resolved(completed(ENDLESS), "game.yaml")
        self.recording, self.random = Recording(new_start(source, 2, seed=1)), Random(1)
        self.file = SaveFile(path)
        self.writer = SavedGameWriter(self.recording, ["human"] * 2, False)
        self.save()

    def move(self):
        state = self.recording.state
        seat = self.random.choice(state.to_move)
        self.recording.play(seat, self.random.choice(state.moves(seat)))

    def save(self):
        self.writer.save(self.file, whole=False)

    def read(self):
        return json.loads(self.file.path.read_text())


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    return Saved(tmp_path / "game.json")


def test_each_write_leaves_the_moves_before_or_after_it_or_between(saved, monkeypatch):
    recording, put, between, wholes = saved.recording, storage._put, [], []

    def watched(stream, content, place, data):
        assert place // SECTOR == (place + len(data) - 1) // SECTOR
        put(stream, content, place, data)
        between.append(saved.read())

    monkeypatch.setattr(storage, "_put", watched)
    monkeypatch.setattr(saved.file, "write", lambda x, f=saved.file.write: wholes.append(f(x)))
    for number in range(1, 250):
        before, begun = saved.read(), [s for s in (0, 1) if recording.state.view(s).begun]
        if number % 40 == 0:
            recording.rewind(len(recording.steps) - 20)
        elif number % 7 == 0 and begun:
            recording.take_back(begun[0])
        elif number == 101:
            recording.notes.append(Note(len(recording.steps), "Ann", "Hm"))
        else:
            saved.move()
        saved.save()
        after = saved.read()
        assert after == json.loads(saved.writer.text(views=False))
        for part in (lambda one: one["moves"], lambda one: one["chance"]["outcomes"]):
            short, long = sorted(map(part, (before, after)), key=len)
            assert all(part(one) == long[: max(len(short), len(part(one)))] for one in between)
        between.clear()
    assert len(wholes) < 25


def test_a_patch_that_fails_is_taken_back_and_saving_goes_on(saved, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "full")

    before = saved.file.path.read_bytes()
    saved.move()
    with monkeypatch.context() as patched, pytest.raises(OSError, match="full"):
        patched.setattr("os.fsync", full)
        saved.save()
    assert saved.file.path.read_bytes() == before
    saved.save()
    assert len(saved.read()["moves"]) == 1


def test_a_file_that_is_gone_is_written_anew_and_anothers_is_kept(saved):
    saved.file.path.unlink()
    saved.move()
    saved.save()
    assert len(saved.read()["moves"]) == 1
    saved.file.path.write_text("another's")
    saved.move()
    with pytest.raises(OSError, match="Something else"):
        saved.save()
    assert saved.file.path.read_text() == "another's"


def test_an_item_that_is_longer_than_a_sector_is_never_patched():
    long = json.dumps("x" * SECTOR)
    for items, kept, added in (([], 0, [long]), ([long, "1"], 0, [])):
        with pytest.raises(NoRoom):
            PaddedList(bytearray(), items).changed(kept, added)
