"""Files that cannot be written, cannot be read, or no longer play as they did."""

import copy
import errno
import json
import os
import random
import re

import pytest
from jsonschema import Draft202012Validator

from commands import run
from playing import completed
from tablerules.diagnostics.limits import YAML_DEPTH
from tablerules.records.storage import SaveFile
from tablerules.source.bundled import DATA
from tablerules.source.yaml.tree_builder import Bounds

LIMITS = "play", "limits", "--seats", "human,random", "--seed", 5, "--set", "rounds=2"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "game.json"
    run(*LIMITS, "--save", path, typed=["1"] * 4)
    return path


@pytest.fixture
def whole(tmp_path):
    path = tmp_path / "whole.json"
    run(*LIMITS, "--save", path, typed=["1"] * 99)
    return path


def edit(path, change):
    data = json.loads(path.read_text())
    change(data)
    path.write_text(json.dumps(data))


def result(path, *more):
    return json.loads(run("replay", path, "--format", "json", *more).out)


def test_the_schema_is_sound_and_describes_every_key():
    schema = json.loads((DATA / "schemas" / "saved-game.schema.json").read_text())
    Draft202012Validator.check_schema(schema)
    parts = [schema, *schema["$defs"].values()]
    for part in parts:
        keys = list(part.get("properties", {}).values())
        assert all("description" in key for key in keys)
        parts += [*keys, *([part["items"]] if "items" in part else [])]
    assert len(parts) > 60


def test_replay_gives_the_result_as_json(whole):
    saved = json.loads(whole.read_text())
    expected = {key: saved[key] for key in ("over", "scores", "winners")}
    results = ["win" if seat in saved["winners"] else "lose" for seat in range(len(saved["seats"]))]
    expected |= {"results": results, "ending": None}
    assert result(whole) == {**expected, "moves": len(saved["moves"]), "stopped": None}
    assert saved["over"] and saved["winners"] and saved["chance"]["draws"] == 2


def test_replay_steps_back_and_forth_through_any_eyes(file):
    typed = ["next", "next", "back", "all", "seat 2", "99", "nonsense", "quit"]
    screens = run("replay", file, "--plain", typed=typed).out.split("> ")
    start, first, second, back, opened, other, beyond, nonsense, _ = screens
    assert first.partition("\n")[2] == back.partition("\n")[2] != second.partition("\n")[2]
    assert [screen.count("hand 5 cards") for screen in (start, opened, other)] == [1, 0, 1]
    assert "Seat 1 (you), score 0: hand 5 cards" in other
    assert "The moves run from 0 to" in beyond and '"back" goes back' in nonsense


def test_replay_without_a_terminal_prints_the_whole_game(whole):
    done = run("replay", whole, "--seat", "all")
    assert done.status == 0 and "The game is over." in done.out and "a card" not in done.out
    assert "a card" in run("replay", whole).out
    assert run("replay", whole, "--seat", "3").status == 2


def test_other_rules_name_the_first_move_that_is_no_longer_legal(whole, tmp_path):
    variant = tmp_path / "shy.yaml"
    rule = "{that: count(pile) > 99, reason: Too early}"
    variant.write_text(f"extends: limits\nactions: {{challenge: {{require: {{add shy: {rule}}}}}}}")
    moves = [move["move"] for move in json.loads(whole.read_text())["moves"]]
    number = moves.index("challenge seat 1") + 1
    done = run("replay", whole, "--rules", variant)
    assert done.status == 1
    assert f"Move {number} (seat 2: challenge seat 1) is no longer legal: Too early." in done.out
    found = result(whole, "--rules", variant)
    assert (found["moves"], found["stopped"]["number"]) == (number - 1, number)


def test_other_options_score_the_same_moves_anew(whole):
    doubled = result(whole, "--set", "reward=2", "--set", "penalty=4", "--set", "set_bonus=2")
    assert doubled["scores"] == [2 * score for score in result(whole)["scores"]] != [0, 0]
    assert "are still legal" in run("replay", whole, "--rules", "limits-neighbours").out


def test_the_saved_outcomes_keep_the_deal_when_the_seed_would_give_another(whole, tmp_path):
    variant = tmp_path / "sorted.yaml"
    variant.write_text("extends: limits\nsetup: {before: pick wasted_draw from 1..1}")
    assert result(whole, "--rules", variant) == result(whole)
    variant.write_text("extends: limits\ncards: {colour_card: {copies: 5}}")
    assert "so the cards differ" in run("replay", whole, "--rules", variant).err


@pytest.mark.parametrize("command", ["resume", "replay"])
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("play_one", "play_it", "is no longer legal"),
        ("- lay(card)", "- move card to bottom of deck", "no longer leads to the table"),
        ("- lay(card)", "- me.points = 1 / count(pile)", "runs into a fault"),
    ],
)
def test_a_move_that_is_judged_differently_is_named_beside_the_saved_table(
    file, command, old, new, cause
):
    table = run("replay", file).out.split("\n\n")[-2]
    edit(file, lambda data: data.update(ruleset=data["ruleset"].replace(old, new)))
    before = file.read_bytes()
    done = run(command, file)
    assert done.status == 1 and "move 3 (seat 1: play_one" in done.err and cause in done.err
    assert table in done.out and "deck: " in table
    assert file.read_bytes() == before


def test_a_ruleset_that_no_longer_loads_still_shows_the_table(file):
    edit(file, lambda data: data.update(ruleset="extends: limits"))
    done = run("resume", file)
    assert done.status == 1 and "must stand alone" in done.err and "Seat 1 (you)" in done.out


def replaced(old, new):
    return lambda content: content.replace(old, new, 1)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda content: b"", "it is empty"),
        (lambda content: content[: len(content) // 2], "it breaks off at line"),
        (lambda content: content[:99] + b"\0" * 99, "not plain text"),
        (lambda content: b"format: 1", "is not a saved game"),
        (lambda content: b'{"a":' * 100_000, "nested too deeply"),
        (replaced(b'"assist": false,', b'"assist": false'), "no JSON from line 7, column 1"),
        (replaced(b'"version": 2', b'"version": 3'), "newer tablerules, in format version 3"),
        (replaced(b'"version": 2', b'"version": "x"'), 'version cannot be "x"'),
        (replaced(b'"seat": 0', b'"seat": 7'), "moves[0].seat is not one of its 2 seats"),
        (replaced(b'"seat": 0', b'"seat": NaN'), "moves[0].seat cannot be NaN"),
        (replaced(b'"seed": ', b'"seed": ' + b"4" * 9000), "digits"),
        (replaced(b'"assist"', b'"moves": [], "assist"'), 'the key "moves" is there twice'),
        (lambda content: re.sub(rb'(?s)"moves": \[.*?\n]', b'"moves": []', content), "its table"),
        (replaced(b'"ruleset"', b'"rules"'), "'ruleset' is a required property"),
        (replaced(b'"random"', b'"os:getcwd"'), "Name the seats with --seats"),
    ],
)
def test_a_damaged_file_gets_a_message_and_is_left_as_it_is(file, damage, message):
    file.write_bytes(content := damage(file.read_bytes()))
    done = run("resume", file)
    assert done.status == 1 and message in done.err and str(file) in done.err
    assert file.read_bytes() == content


def test_any_changed_value_gives_a_game_or_a_message(file):
    original, rng = json.loads(file.read_text()), random.Random(0)
    statuses = set()
    for _ in range(40):
        data = holder = copy.deepcopy(original)
        key = rng.choice(list(holder))
        while holder[key] and isinstance(holder[key], dict | list) and rng.random() < 0.8:
            holder = holder[key]
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = rng.choice([None, -1, 1.0, 99, 10**30, "", "\ud800", [], {}, {"a": 1}, True])
        file.write_text(json.dumps(data))
        statuses.add(run("resume", file).status)
    assert statuses == {0, 1}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_reads_the_same(file, encoding):
    clean = result(file)
    text = json.dumps(json.loads(file.read_text()), indent=2, ensure_ascii=False)
    file.write_text(text, encoding=encoding, newline="\r\n")
    assert result(file) == clean


def test_what_is_no_file_is_named(tmp_path):
    assert "there is no file called" in run("resume", tmp_path / "none.json").err
    assert "is not a file" in run("replay", tmp_path).err
    assert "there is no unfinished game" in run("resume").err
    assert "is a folder" in run(*LIMITS, "--save", tmp_path).err


def test_play_points_from_a_saved_game_to_resume(file):
    assert "tablerules resume" in run("play", file).err


def test_saving_never_overwrites_another_file(file):
    before = file.read_bytes()
    done = run(*LIMITS, "--save", file, typed=["y"])
    assert done.status == 1 and "exists already" in done.err and file.read_bytes() == before


def test_a_file_that_something_else_wrote_in_mid_game_is_kept(tmp_path):
    ours = SaveFile(tmp_path / "game.json")
    ours.write("ours")
    ours.path.write_text("another's")
    with pytest.raises(OSError, match="Something else has written"):
        ours.write("ours again")
    assert ours.path.read_text() == "another's"


def test_a_folder_that_cannot_be_written_is_reported_and_the_game_goes_on(tmp_path, games_folder):
    done = run(*LIMITS, "--save", tmp_path / "missing" / "game.json", typed=["1"] * 4)
    [spare] = games_folder.iterdir()
    assert done.status == 0 and done.out.count("cannot be saved") == 1
    assert f"tablerules resume {spare}" in done.out and result(spare)["moves"] >= 4


def test_a_full_disk_is_reported_and_saving_goes_on_once_there_is_room(file, monkeypatch):
    made, fsync, calls = result(file)["moves"], os.fsync, iter(range(99))

    def full_for_a_while(descriptor):
        if next(calls) < 2:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        fsync(descriptor)

    monkeypatch.setattr("os.fsync", full_for_a_while)
    done = run("resume", file, typed=["1", "1"])
    assert "No space left on device" in done.out and "The game is saved again." in done.out
    assert result(file)["moves"] >= made + 2
    assert [path.name for path in file.parent.iterdir()] == ["game.json"]


@pytest.fixture
def large(folder):
    """Three files, each within the limits, with more text and parts together than one may have."""
    for number, parent in enumerate(["pig", "0.yaml", "1.yaml"]):
        rulings = f"add long_{number}: &words {'word' * 100_000}\n"
        rulings += "".join(f"  add same_{number}_{one}: *words\n" for one in range(3))
        (folder / f"{number}.yaml").write_text(f"extends: {parent}\nrulings:\n  {rulings}")
    return "play", "2.yaml", "--save", "game.json"


def test_a_ruleset_that_is_larger_than_a_file_may_be_saves_and_opens(large):
    run(*large, typed=["roll"])
    assert os.path.getsize("game.json") > 4_000_000
    assert result("game.json")["moves"] > 0


def test_such_a_ruleset_can_be_simulated_and_show_says_that_it_is_too_large(large):
    assert run("simulate", "2.yaml", "--games", 1, "--seats", "random", "--jobs", 1).status == 0
    assert "will not load as one file" in run("show", "2.yaml").err


def test_a_ruleset_that_could_not_be_opened_is_not_saved(large, monkeypatch):
    monkeypatch.setattr("tablerules.source.ruleset_source._RESOLVED", Bounds())
    done = run(*large, typed=["roll"])
    assert "Its ruleset is too large" in done.out + done.err
    assert not os.path.exists("game.json")


def test_a_game_that_outgrows_its_file_keeps_the_last_save_that_opens(file, monkeypatch):
    for module in ("reading", "writing"):
        monkeypatch.setattr(f"tablerules.records.{module}.LARGEST_FILE", file.stat().st_size + 500)
    done = run("resume", file, typed=["1"] * 30)
    assert "It has grown larger than" in done.out + done.err
    assert result(file)["stopped"] is None


def test_a_ruleset_that_is_nested_as_deeply_as_may_be_saves_and_opens(folder):
    def write(depth):
        steps = "{if: true, then: " * depth + "end game" + "}" * depth
        (folder / "deep.yaml").write_text(completed(f"play: [deep]\nprocedures: {{deep: {steps}}}"))

    write(YAML_DEPTH - 1)
    assert "nested more than" in run("validate", "deep.yaml").out
    write(YAML_DEPTH - 2)
    (folder / "more.yaml").write_text("extends: deep.yaml\nprocedures: {deep: {before: say Go}}")
    run("play", "more.yaml", "--save", "game.json")
    assert result("game.json")["over"]
