"""One match at several devices, and seats that change hands."""

import json

import pytest

from playing import unsaved_match
from tablerules.match.session.device import Device, HandOver
from tablerules.match.session.match import Match
from tablerules.match.session.race_clock import RaceClock
from tablerules.records.storage import SaveFile


def test_only_a_shared_device_is_handed_over():
    match = unsaved_match("hearts", ["human"] * 4, seed=1)
    phone, shared = Device(match, [2]), Device(match, [0, 1])
    assert (phone.viewer, phone.hand_over(2), phone.buzzers) == (2, None, {})
    assert shared.hand_over(0) == HandOver(hide=False, cover=True)
    shared.show(0)
    assert shared.hand_over(0) is None
    assert shared.hand_over(1) == HandOver(hide=True, cover=True)
    assert shared.hand_over("spectator") == HandOver(hide=True, cover=False)


def test_each_device_times_its_own_people():
    match = unsaved_match("muecke-mit-tuecke", ["human"] * 3, seed=1)
    match.play(0, "flip")
    clock = RaceClock(Device(match, [1]))
    clock.press("m", 700)
    assert not clock.running and clock.reactions == {1: ("make_noise moo", 700)}


def test_a_seat_passes_to_a_bot_and_back_but_never_to_python_code(tmp_path):
    recording = unsaved_match("tic-tac-toe", ["human"] * 2, seed=1).recording
    match = Match(recording, ["human"] * 2, SaveFile(tmp_path / "game.json"))
    match.reseat(0, "random")
    match.play_bot(match.bot_to_move)
    assert json.loads((tmp_path / "game.json").read_text())["seats"] == ["random", "human"]
    with pytest.raises(ValueError, match="Python code"):
        match.reseat(0, "mine.py:Bot")
    match.reseat(0, "human")
    assert match.people == [0, 1]
