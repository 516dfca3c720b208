"""Line-by-line play without a terminal, as a script would drive it."""

import json
import re

import pytest

from commands import run
from playing import NO_VARIANTS, bundled, completed
from tablerules.game.internals import program_of

EQUAL = "a count equal to the limit is safe"
TWO = ("--seats", "human,human")


def ruleset(tmp_path, text):
    path = tmp_path / "game.yaml"
    path.write_text(completed(text), encoding="utf-8")
    return path


@pytest.mark.parametrize("name", NO_VARIANTS)
def test_bots_play_every_bundled_game_to_its_score_lines(name, games_folder):
    seats = ",".join(["random"] * bundled(name).players)
    done = run("play", name, "--seats", seats, "--seed", 1)
    assert (done.status, done.err) == (0, "")
    scored = re.search(r"The game is over.*\n  Seat 1 \(random bot\): -?\d+\n", done.out)
    assert bool(scored) == bool(program_of(bundled(name)).scoring)
    assert re.search(r"(wins|share the win|win as team \d|It is a draw|loses)\.\n\Z", done.out)
    assert not list(games_folder.glob("*"))


def test_one_person_plays_limits_against_bots_by_default():
    done = run("play", "limits", "--seed", 1)
    assert "Seat 1 (you) to move:\n  1. raise_limit red\n" in done.out
    assert re.findall(r"Seat (\d) \(normal bot\)", done.out) == ["2", "3", "4"]


def test_a_person_plays_limits_to_the_end_and_the_kept_game_is_cleared_away(games_folder):
    arguments = "--seats", "human,random", "--set", "rounds=2", "--seed", 3
    done = run("play", "limits", *arguments, typed=["1"] * 99)
    assert done.status == 0 and "The game is over." in done.out and "saved" not in done.out
    assert not list(games_folder.iterdir())


def test_a_cell_is_picked_by_its_name_and_never_by_its_place_in_a_list():
    typed = ["5", "PLACE  square 1", "square 2", "1", "3", "place square 8"]
    done = run("play", "tic-tac-toe", *TWO, typed=typed)
    assert "1: O   2: X   3: O\n    4: -   5: X   6: -\n    7: -   8: X   9: -" in done.out
    assert "No cell that you can pick is called 1." in done.out
    assert done.out.endswith("    line: 0\nSeat 1 (person) wins.\n")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("play_four red", "You need four red cards in your hand."),
        ("challenge seat 1", "You cannot challenge yourself."),
        ("play_on red", 'Did you mean "play_one red"?'),
        ("0", "The moves are numbered 1 to"),
        ("9" * 5000, "The moves are numbered 1 to"),
        ("\x1b[2J", '"\\x1b[2J" is not one of your moves.'),
        ("back", "There is no unfinished move to take back."),
        ("undo", "You have made no decision yet"),
        ("help", "go back to your last decision"),
        ("rules", "Who last played which colour is not shown."),
        ("cards", '"none" is no limit.'),
        ("scores", "  Seat 1 (you): 0\n    points: 0"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_anything_but_a_legal_move_is_answered_and_changes_nothing(typed, answer, tmp_path):
    file = tmp_path / "game.json"
    done = run("play", "limits", "--from", EQUAL, "--save", file, typed=[typed])
    assert answer in done.out.partition("seat 1> ")[2] and "\x1b" not in done.out
    assert json.loads(file.read_text())["moves"] == []


def test_a_forest_shows_four_sides_and_a_hand_its_halves(tmp_path):
    path = tmp_path / "forest.yaml"
    path.write_text(
        """
extends: forest-shuffle
examples:
  mine:
    position:
      rest: deck
      zones:
        trees: [[{card: oak, face: tree, slots: {top: [{card: id 106, face: top}]}}], []]
        hand: [[tawny owl (beech) / wild strawberries (sycamore), birch], []]
"""
    )
    typed = ["play birch", "back", "play birch", "2"]
    out = run("play", path, "--from", "mine", "--seats", "human,random", typed=typed).out
    assert re.search(
        r"1\. oak \| top: red squirrel \(.+\) \| bottom: - \| left: - \| right: -", out
    )
    assert "tawny owl (beech): Cost 2, bird. Draw 1, and as a bonus 2 more. Scores 5." in out
    assert "wild strawberries (sycamore): Cost 0, plant." in out
    assert out.count("So far: play birch. Choose the face:") == 2
    assert "2. sapling | top: -" in out


def test_the_end_gives_the_points_by_species():
    out = run("play", "forest-shuffle", "--seats", "random,random", "--seed", 2).out
    total, lines = re.search(r"Seat 1 \(random bot\): (\d+)\n((?:    .*\n)+)", out).groups()
    points = dict(line.strip().partition(" = ")[0].split(": ") for line in lines.splitlines())
    assert sum(map(int, points.values())) == int(total) > 0
    assert len(points) > 8 and {"cave", "butterflies"} < points.keys()


@pytest.mark.parametrize(("flags", "remembered"), [((), False), (("--assist",), True)])
def test_only_assist_keeps_a_shown_card_on_the_table(flags, remembered):
    out = run("play", "maulwurf", *TWO, "--seed", 1, *flags, typed=["5"]).out
    table = out.rpartition("hills:\n")[2]
    assert "beetle" in out and ("beetle (remembered)" in table) == remembered
    assert "Pass the keyboard" not in out


@pytest.mark.parametrize(
    ("reaction", "told"),
    [
        ("call_value 3 850", 850),
        ("call_value 3 after 850 ms", 850),
        ("11 850ms", 850),
        ("call_value 3", 3000),
    ],
)
def test_without_a_terminal_a_reaction_is_typed_with_its_time(reaction, told):
    seats = "--seats", "human,random,random"
    out = run("play", "muecke-mit-tuecke", *seats, "--seed", 1, typed=["flip", reaction]).out
    assert re.search(rf"Seat 1 calls.* 3 \({told} ms\)", out)


def test_undo_asks_first_once_something_hidden_was_seen_and_deals_nothing_anew():
    arguments = "play", "limits", "--seats", "human,random", "--seed", 4
    out = run(*arguments, typed=["1", "1", "undo", "n", "undo", "y", "1"]).out
    assert out.count("hidden cards have been seen") == 2 and out.count("Undone.") == 1
    first, second = out.split("Undone.")
    after_move = re.compile(r"seat 1> 1\n((?:.+\n)+)")
    assert after_move.findall(first)[-1] == after_move.findall(second)[-1]


def test_undo_does_not_ask_where_nothing_is_hidden():
    out = run("play", "tic-tac-toe", "--seats", "human,random", typed=["5", "undo"]).out
    assert "[y/N]" not in out and "  place square 5" in out.partition("Undone.")[2]


def test_a_move_wins_over_a_command_of_its_name(tmp_path):
    path = ruleset(tmp_path, "play: {choose: [help], who: seat(1)}\nactions: {help: {}}")
    done = run("play", path, "--seats", "human,random", typed=["/help", "help"])
    assert "go back to your last decision" in done.out and "The game is over." in done.out


def test_a_rulesets_text_stays_text(tmp_path):
    text = r"""
    name: "Bell\a \e[31m [bold]{0}"
    text: "\e]0;title\a __import__('os')"
    cards: {card: {one_per: {n: 1..2}, label: "\e[2J$n", rule: "x.__class__ \e[1m"}}
    zones: {hand: {holds: card, seen_by: owner, per: player}}
    play: [move card to seat(1).hand, "say \e[5m", choose: drop]
    actions: {drop: {text: "\e[7m", with: {card: me.hand}}}
    """
    path = ruleset(tmp_path, text.replace("choose: drop", "{choose: drop, who: seat(1)}"))
    done = run("play", path, typed=["cards", "rules", "1"])
    assert done.status == 0 and "[bold]{0}" in done.out and "x.__class__" in done.out
    assert all(char.isprintable() or char == "\n" for char in done.out)


def test_a_secret_variable_is_no_reason_for_weaker_bots(tmp_path):
    text = "variables: {n: {start: 0, seen_by: nobody}}\nplay: pick n from 1..6"
    assert "Seat 2 (normal bot)" in run("play", ruleset(tmp_path, text)).out


def test_a_fault_in_play_names_its_line_and_keeps_the_game(tmp_path):
    text = "play: {turns: clockwise, do: {choose: go}}\nactions:\n  go: {do: say $(1 / me.n)}"
    path = ruleset(tmp_path, f"{text}\nvariables: {{n: {{per: player, start: 0}}}}")
    done = run("play", path, "--seats", "human,random", typed=["go"])
    assert done.status == 1 and "game.yaml:3:" in done.err and "--rules GAME" in done.out
    assert "seat 1: go" not in done.err  # such moves may be secret
    assert "1. go" in run("resume").out
    path.write_text(path.read_text().replace("1 / me.n", "7 + me.n"))
    assert "\n7\n" in run("resume", "--rules", path, typed=["go"]).out
    assert "no longer legal" in run("resume", "--rules", "pig").err
    assert run("resume").status == 0


def test_at_a_shared_keyboard_undo_is_for_whoever_moved_last():
    out = run("play", "tic-tac-toe", *TWO, typed=["5", "undo", "y"]).out
    assert "Undo seat 1's last decision?" in out and out.count("  place square 5") == 2


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["limts"], 1, 'did you mean "limits"?'),
        (["limits", "--players", "9"], 1, "2 to 6"),
        (["limits", "--seats", "human,hrad"], 2, 'did you mean "hard"?'),
        (["limits", "--seats", "Human"], 2, 'did you mean "human"?'),
        (["limits", "--seats", "human,,human"], 2, "a seat has no name"),
        (["limits", "--seats", "human,human,human", "--players", "2"], 2, "3 seats for 2"),
        (["limits", "--set", "rounds=99"], 1, "24"),
        (["limits", "--from", EQUAL[:-1]], 1, f'did you mean "{EQUAL}"?'),
        (["limits", "--from", EQUAL, "--players", "5"], 2, "this example is for 2 players"),
    ],
)
def test_bad_arguments_are_explained(arguments, status, message, games_folder):
    done = run("play", *arguments)
    assert done.status == status and message in done.err
    assert not games_folder.exists()


@pytest.mark.parametrize(
    ("arguments", "players"),
    [
        (["limits", "--seats", "human,random,random"], 3),
        (["limits", "--seats", "human"], 4),
        (["limits", "--seats", "human,random", "--players", "5"], 5),
        (["hearts", "--seats", "human,random"], 4),
    ],
)
def test_the_seats_give_the_player_count_and_bots_fill_the_rest(arguments, players):
    assert len(set(re.findall(r"  Seat (\d) \(", run("play", *arguments).out))) == players
