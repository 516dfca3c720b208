"""Line-by-line play through a pseudo-terminal, as a person would sit at it."""

import json
import re
import time

import pexpect
import pytest

from commands import COMMAND, heed_ctrl_c

CLEAR = "\x1b[2J\x1b[3J"
DUEL = """
extends: muecke-mit-tuecke
options: {limit_ms: {default: 20000}}
examples:
  duel:
    players: 3
    position:
      zones:
        stack: [[cat 2, donkey 8], [pig 5, frog 1], [sheep 4]]
        pile: [[], [cow 8], []]
"""


@pytest.fixture
def sit(tmp_path):
    children = []

    def sit(*arguments):
        words = [*COMMAND[1:], *map(str, arguments), "--plain"]
        settings = {"dimensions": (40, 200), "timeout": 60, "preexec_fn": heed_ctrl_c}
        children.append(
            pexpect.spawn(COMMAND[0], words, cwd=tmp_path, encoding="utf-8", **settings)
        )
        return children[-1]

    yield sit
    for child in children:
        child.close(force=True)


def saved_moves(tmp_path):
    return json.loads((tmp_path / "game.json").read_text())["moves"]


def sit_at_duel(sit, tmp_path, seats):
    (tmp_path / "duel.yaml").write_text(DUEL)
    child = sit("play", "duel.yaml", "--from", "duel", "--seats", seats, "--save", "game.json")
    child.expect_exact("seat 1> ")
    return child


def test_a_race_takes_one_key_timed_from_the_card_and_ignores_early_keys(sit, tmp_path):
    child = sit_at_duel(sit, tmp_path, "human,random,random")
    began = time.monotonic()
    child.send("\nb")  # the flip, and a wrong noise before the card is on screen
    child.expect_exact("slap: ")
    assert "donkey 8" in child.before and "[m] moo" in child.before
    time.sleep(0.3)
    child.send("m")
    child.expect(r"Seat 1 .* moo \((\d+) ms\): right")
    assert 250 <= int(child.match[1]) <= (time.monotonic() - began) * 1000
    reaction = saved_moves(tmp_path)[1]
    assert (reaction["move"], reaction["after_ms"]) == ("make_noise moo", int(child.match[1]))


def test_the_keys_are_the_same_whether_or_not_a_reaction_is_due(sit, tmp_path):
    child = sit_at_duel(sit, tmp_path, "human,human,human")
    screens = []
    for flipper in (2, 3):  # donkey 8 meets cow 8, and then frog 1 meets nothing
        child.send("\n")
        child.expect(r"(?s)Buzz.*slap: [^\n]*\n")
        screens.append(child.after)
        child.send(" ")
        child.expect_exact(f"seat {flipper}> ")
    assert screens[0] == screens[1]


def test_people_who_share_the_keyboard_buzz_and_then_answer(sit, tmp_path):
    child = sit_at_duel(sit, tmp_path, "human,human,human")
    child.send("\n")
    child.expect(r"\[(.)\] seat 1, \[(.)\] seat 2")
    first, second = child.match.groups()
    child.expect_exact("slap: ")
    child.send(second)
    child.expect_exact("Seat 2 answers.")
    time.sleep(1)
    child.send(f"{first}i")
    child.expect_exact("Seat 1 answers.")
    time.sleep(0.5)
    child.send("m ")
    child.expect_exact("Seat 2 wins the cards.")
    moves = [(move["seat"], move["move"]) for move in saved_moves(tmp_path)[1:]]
    assert moves == [(0, "make_noise moo"), (1, "make_noise i-ah"), (2, "wait")]


def test_a_hand_over_screen_stands_between_two_hidden_hands(sit):
    child = sit("play", "hearts", "--seats", "human,human,random,random", "--seed", 0)
    screens = ""
    for seat, picks in ((1, 3), (2, 1)):
        child.expect_exact(f"Pass the keyboard to seat {seat}.")
        screens += child.before + "HAND-OVER"
        child.sendline("")
        for _ in range(picks):
            child.expect_exact(f"seat {seat}> ")
            screens += child.before
            child.sendline("1")
    cards = [set(re.findall(r"\w+ of \w+s\b", screen)) for screen in screens.split(CLEAR)]
    start, first, between, second = screens.split(CLEAR)
    assert "HAND-OVER" in start and "HAND-OVER" in between and not cards[2]
    own = [set(re.findall(r"\. pass (\w+ of \w+)", screen)) for screen in (first, second)]
    assert len(own[0]) == len(own[1]) == 13
    assert not own[0] & (cards[0] | cards[3]) and not own[1] & (cards[0] | cards[1])


@pytest.mark.parametrize("key", ["c", "d"])
@pytest.mark.parametrize("in_race", [False, True])
def test_ctrl_c_and_ctrl_d_leave_cleanly(sit, tmp_path, key, in_race):
    child = sit_at_duel(sit, tmp_path, "human,random,random")
    if in_race:
        child.send("\n")
        child.expect_exact("slap: ")
    for _ in range(20):  # a race drops what is typed until its table is wholly drawn
        child.sendcontrol(key)
        if child.expect_exact([pexpect.TIMEOUT, "The game is saved"], timeout=3):
            break
    child.expect_exact("To go on: tablerules resume game.json")
    assert child.getecho()
    child.expect(pexpect.EOF)
    assert child.wait() == 0 and "Traceback" not in child.before


@pytest.mark.parametrize(("answer", "kept"), [("", True), ("y", False)])
def test_saving_over_another_file_asks_first(sit, tmp_path, answer, kept):
    (tmp_path / "game.json").write_text("mine")
    child = sit("play", "tic-tac-toe", "--save", "game.json")
    child.expect_exact("Overwrite it?")
    child.sendline(answer)
    child.expect_exact("Choose another name" if kept else "seat 1> ")
    assert ((tmp_path / "game.json").read_text() == "mine") == kept
