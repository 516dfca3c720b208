"""A replay with one seat's eyes tells only what that seat knew."""

import json
from pathlib import Path

import pytest

from commands import run

SAVED = Path(__file__).with_name("secret-bid.json")


@pytest.mark.parametrize(("seat", "told"), [(1, True), ("all", True), (2, False), (None, False)])
def test_a_secret_move_that_fails_is_named_only_to_its_player(seat, told):
    done = run("replay", SAVED, "--set", "top_bid=5", *(("--seat", seat) if seat else ()))
    assert done.status == 1 and "Move 1 (seat 1" in done.out
    assert ("offer 7" in done.out) == told


def test_json_keeps_secrets_once_a_seat_is_given():
    def result(*flags):
        return json.loads(run("replay", SAVED, "--format", "json", *flags).out)

    assert (result()["scores"], result("--seat", "spectator")["scores"]) == ([9, 9], None)
    assert result("--set", "top_bid=5")["stopped"]["move"] == "offer 7"
    stopped = result("--set", "top_bid=5", "--seat", 2)["stopped"]
    assert stopped["move"] is None and "7" not in stopped["message"]
