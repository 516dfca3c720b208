import json
import shlex
import subprocess
from pathlib import Path

import pytest

from benchmarks.generated import Size, ruleset
from commands import COMMAND, run
from small_game import GAME, changed
from tablerules.checks import leaking_decisions, trial_games, unplayable_actions

pytestmark = pytest.mark.usefixtures("folder")

# What is replaced, what replaces it, the finding's code, the start of its line, and its words.
STATIC = [
    ("shuffle deck", "shuffle dekc", "unknown-name", "- shuffle", '"deck"'),
    ("- shuffle deck", "- pick hand_sise from 1..3", "unused", "- pick", '"hand_size"'),
    (
        "lay:\n    with: {card: me.hand}",
        "lay:",
        "unclear",
        "do: move card to pile",
        "every card",
    ),
    ("variables:", "variables:\n  spare: {start: 0}", "unused", "spare", "never used"),
    ("+= card.value", "+= card.suit", "wrong-type", "- me.points", "number"),
    ("- shuffle deck", "- move bank to pile", "wrong-zone", "- move bank", "a coin cannot go"),
    ("that: card.suit == red", "that: card.suit != gold", "never-matches", "is_red", "red or blue"),
    ("default: 3", "default: 5", "empty", "do: move top", "4 players"),
]
IN_PLAY = [
    ("[lay, score]", "[score]\n      - may: lay", "no-legal-move", "- choose", "no legal move"),
    ("do: move card to pile", "do: move top(deck, 4) to pile", "empty", "do: move top(deck, 4", ""),
    ("card.suit == red", "card.value > 8", "never-legal", "score:", "ruled it out"),
    ("- choose: [lay, score]", "- choose: lay\n      - {if: false, then: {may: score}}",
     "never-legal", "score:", "no game came to"),
    ("== red", "== top(deck).suit", "gives-away", "is_red", "list of moves"),
    ("It must be red", "It needs $(top(deck).value)", "gives-away", "is_red", "reason for"),
    ("lay:\n    with: {card: me.hand}",
     "lay:\n    with:\n      card: me.hand\n      n: 1..top(deck).value",
     "gives-away", "n: 1..", "list of moves"),
    ("- me.points += card.value", "- {while: true, do: me.points = 1}", "runaway", "- {while", ""),
    ("points: me.points", "points: 1 / count(me.hand)", "division-by-zero", "points: 1", ""),
]  # fmt: skip


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    """So small a game needs no long search for its actions."""
    monkeypatch.setattr(unplayable_actions, "_EFFORT", 2_000)
    monkeypatch.setattr(unplayable_actions, "_EFFORT_WITH_OTHER_OPTIONS", 0)


def findings(*arguments):
    ran = run("validate", "game.yaml", "--format", "json", *arguments)
    found = json.loads(ran.out)["diagnostics"]
    assert ran.status == any(one["severity"] == "error" for one in found)
    return found


def only_finding(text, playouts):
    Path("game.yaml").write_text(text, encoding="utf-8")
    [found] = findings("--playouts", playouts)
    line = text.split("\n")[found["line"] - 1].strip()
    return found, line, " ".join([found["message"], *found["hints"]])


def test_a_sound_game_is_tried_at_every_player_count():
    Path("game.yaml").write_text(GAME)
    ran = run("validate", "game.yaml", "--playouts", 5)
    assert ran == (0, "game.yaml: ok (2 to 4 players, 15 trial games)\n", "")


@pytest.mark.parametrize(("old", "new", "code", "start", "says"), STATIC)
def test_a_mistake_is_found_without_playing(old, new, code, start, says):
    found, line, words = only_finding(changed(old, new), playouts=0)
    assert (found["code"], line[: len(start)]) == (code, start)
    assert says in words


@pytest.mark.parametrize(("old", "new", "code", "start", "says"), IN_PLAY)
def test_a_mistake_is_found_by_playing_and_its_command_finds_it_again(old, new, code, start, says):
    found, line, words = only_finding(changed(old, new), playouts=3)
    assert (found["code"], line[: len(start)]) == (code, start)
    assert says in words
    assert findings("--playouts", 0) == []
    command = shlex.split(found["hints"][-1].removeprefix("to see it again: tablerules validate "))
    assert command[0] == "game.yaml"
    assert [(one["code"], one["line"]) for one in findings(*command[1:])] == [(code, found["line"])]


@pytest.mark.parametrize(
    ("loop", "start"),
    [
        ("- turns: clockwise\n    until: me_first\n    do: {may: lay}", "until"),
        ("- turns: clockwise\n    do: {may: [lay, score]}", "- turns"),
        ("- turns: clockwise\n    do:\n      - while: true\n        do: {may: lay}", "- while"),
        ("- while: true\n    do: {turns: clockwise, do: {may: lay}}", "do: {turns"),
    ],
)
def test_a_game_that_does_not_end_is_blamed_on_the_loop_that_goes_round(monkeypatch, loop, start):
    monkeypatch.setattr(trial_games, "LONGEST_GAME", 300)
    loop = loop.replace("me_first", "count(pile) > 99").replace("may: lay", "may: [lay, score]")
    found, line, _ = only_finding(changed("play:\n", f"play:\n  {loop}\n"), playouts=1)
    assert (found["code"], line[: len(start)]) == ("never-ends", start)


def test_an_example_vouches_for_an_action_that_trials_do_not_reach():
    rare = changed("card.suit == red", "me.points > 500")
    assert only_finding(rare, playouts=1)[0]["code"] == "never-legal"
    example = "examples: {rich: {position: {rest: deck, zones: {hand: [[red 1], [red 2]]},"
    Path("game.yaml").write_text(rare + example + " variables: {points: [501, 0]}}}}")
    assert findings("--playouts", 1) == []


def test_a_setting_is_part_of_the_command_that_repeats_a_finding():
    Path("game.yaml").write_text(GAME)
    [found] = findings("--set", "hand_size=5", "--playouts", 0)
    assert found["hints"][-1].endswith("game.yaml --set hand_size=5 --players 4 --playouts 0")


@pytest.mark.parametrize(
    ("setting", "status", "says"),
    [
        ("hand_size=1", 0, "ok"),
        ("hand_size=0", 1, "at least 1"),
        ("hand_size=10", 1, "at most 9"),
        ("hand_size=many", 1, "whole number"),
        ("handsize=2", 1, 'did you mean "hand_size"?'),
        ("hand_size", 2, "NAME=VALUE"),
    ],
)
def test_a_setting_is_checked(setting, status, says):
    Path("game.yaml").write_text(GAME)
    ran = run("validate", "game.yaml", "--playouts", 0, "--set", setting)
    assert ran.status == status
    assert says in ran.out + ran.err


def test_the_formats_for_programs():
    Path("game.yaml").write_text(changed("card to deck", "card to dekc"))
    [found] = findings()
    assert found == {
        "file": "game.yaml",
        "line": 21,
        "column": 18,
        "end_line": 21,
        "end_column": 22,
        "severity": "error",
        "code": "unknown-name",
        "message": 'there is no zone called "dekc"',
        "hints": ['did you mean "deck"?'],
    }
    assert run("validate", "game.yaml", "--format", "github").out == (
        "::error file=game.yaml,line=21,col=18,title=unknown-name"
        '::there is no zone called "dekc"%0Adid you mean "deck"?\n'
    )


def test_every_file_is_checked_and_a_shared_mistake_is_told_once():
    Path("game.yaml").write_text(changed("card to deck", "card to dekc"))
    Path("variant.yaml").write_text("extends: game.yaml")
    ran = run("validate", "missing.yaml", "variant.yaml", "game.yaml")
    assert (ran.status, ran.out.count("error[unknown-name]"), ran.out.count(": 1 error")) == (
        1,
        1,
        3,
    )


def test_a_missing_column_is_one_finding_at_the_header():
    Path("cards.csv").write_text("suit\nred\nblue\n")
    fields = "fields: {suit: suit, value: number}\n    from: cards.csv"
    Path("game.yaml").write_text(changed("one_per: {suit: suit, value: 1..8}", fields))
    [found] = findings()
    assert (found["file"], found["line"]) == ("cards.csv", 1)
    assert found["message"] == 'there is no column for "value"'


def test_cells_as_a_spreadsheet_writes_them_give_the_same_cards():
    fields = "fields: {suit: suit, value: number}\n    from: cards.csv"
    Path("game.yaml").write_text(changed("one_per: {suit: suit, value: 1..8}", fields))
    sheets = []
    for cells in (
        "suit,value,copies\nred,2,9\nblue,3,9",
        "Suit;Value;Copies\n RED;2,0;9\nBlue;3.0;9",
    ):
        Path("cards.csv").write_text(cells)
        sheets.append(run("rules", "game.yaml"))
    assert sheets[0] == sheets[1]
    assert "9 each of red 2 and blue 3" in sheets[0].out
    Path("cards.csv").write_text("suit;value\nred;1.200")
    assert [one["message"] for one in findings()] == [
        '"1.200" has a mark between its digits, which may be for thousands'
    ]


def test_standard_input_is_checked_with_the_files_that_it_names():
    Path("game.yaml").write_text(GAME)
    ran = run("validate", "-", "--playouts", 0, typed=["extends: game.yaml", "nmae: Mine"])
    assert ran.status == 1
    assert ran.out.startswith("<stdin>:2:1: error[unknown-key]")
    assert ran.out.endswith("<stdin>: 1 error\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_standard_input_is_read_as_a_file_is(encoding):
    text = changed("shuffle deck", "shuffle däck").replace("\n", "\r\n")
    command = [*COMMAND, "validate", "-", "--format", "json"]
    done = subprocess.run(command, input=text.encode(encoding), capture_output=True)
    [found] = [one for one in json.loads(done.stdout)["diagnostics"] if one["code"] != "assumed"]
    assert found["message"] == 'there is no zone called "däck"'
    assert found["end_column"] - found["column"] == 4


@pytest.mark.parametrize(
    ("seating", "endings", "warns"),
    [
        ("players: 1", "", True),
        ("players: 3\nteams: 1", "", True),
        ("players: 2", "", False),
        ("players: 1", "endings: {done: {text: It is over.}}", True),
        ("players: 1", "endings: {done: {result: win}}", False),
    ],
)
def test_a_game_without_a_rival_or_a_goal_is_pointed_out(folder, seating, endings, warns):
    text = f"format: 1\nname: Alone\n{seating}\nplay: []\nscoring: {{a: 0}}\n{endings}"
    (folder / "alone.yaml").write_text(text)
    assert ("[cannot-be-lost]" in run("validate", "alone.yaml", "--playouts", 0).out) == warns


def test_only_the_action_that_leaks_is_asked_for_its_refusals(monkeypatch):
    asked, refusal = set(), leaking_decisions._refusal
    monkeypatch.setattr(
        leaking_decisions,
        "_refusal",
        lambda *given: asked.add(given[2].split()[0]) or refusal(*given),
    )
    leaking = "that: n > 1, reason: It needs $(top(deck).cost)"
    text = ruleset(Size(actions=20)).replace("me.coins >= 1 * n + 13 - 13", f"{{{leaking}}}")
    Path("game.yaml").write_text(text)
    assert "the reason for refusing a move" in run("validate", "game.yaml", "--playouts", 2).out
    assert asked == {"buy_13"}
