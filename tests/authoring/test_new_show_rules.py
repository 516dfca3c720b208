"""The commands that write or print a ruleset."""

import re
from pathlib import Path

import pytest

from commands import run
from playing import BUNDLED, play_out
from small_game import GAME, changed
from tablerules import load
from tablerules.authoring.starters import new_game
from tablerules.source.bundled import bundled_rulesets, starters

pytestmark = pytest.mark.usefixtures("folder")


def assert_sound(file):
    assert f"{file}: ok (" in run("validate", file, "--playouts", 1).out
    assert run("test", file).status == 0
    assert play_out(load(file).start(seed=1), 1).winners


@pytest.mark.parametrize("name", ["mine", "Mücke: #1 {neu}", "FILE.yml"])
def test_a_new_game_is_sound(name):
    assert run("new", name).status == 0
    [file] = Path().glob("*.y*ml")
    assert load(file).name == name.removesuffix(".yml")
    assert_sound(file)


@pytest.mark.parametrize("kind", starters())
def test_a_copy_of_a_starter_stands_alone_and_plays_the_same(kind):
    Path("own").mkdir()
    assert run("new", "own/Mücke: #1", "--like", kind).status == 0
    assert all(path.name.startswith("Mücke: #1") for path in Path("own").iterdir())
    copy = Path("own/Mücke: #1.yaml")
    assert load(copy).name == "Mücke: #1"
    assert run("test", copy).out.split("\n")[1:] == run("test", kind).out.split("\n")[1:]
    one, other = (play_out(load(game).start(seed=3), 3) for game in (kind, copy))
    assert (one.history, one.scores) == (other.history, other.scores)


def test_the_files_that_a_starter_names_are_copied_under_the_new_name():
    Path("dice.yaml").write_text(
        "# Edit dice.yaml, or dice-faces.csv\nname: Dice\ntext: $dice.count, dice.csv\n"
        "cards: {die: {from: dice-faces.csv}}  # test FILE\nexamples: dice.examples.yaml\n"
    )
    for name in ("dice-faces.csv", "dice.examples.yaml", "dice-unnamed.csv"):
        Path(name).write_text(f"in {name}")
    assert new_game("a, b", "a, b.yml", Path("dice.yaml")) == {
        "a, b.yml": "# Edit 'a, b.yml', or 'a, b-faces.csv'\nname: \"a, b\"\n"
        "text: $dice.count, dice.csv\n"
        "cards: {die: {from: \"a, b-faces.csv\"}}  # test 'a, b.yml'\n"
        'examples: "a, b.examples.yaml"\n',
        "a, b-faces.csv": "in dice-faces.csv",
        "a, b.examples.yaml": "in dice.examples.yaml",
    }


@pytest.mark.parametrize("extends", [None, "limits", "game.yaml"])
def test_no_path_of_this_machine_is_written(extends):
    Path("game.yaml").write_text(GAME)
    parent = Path(extends).resolve() if extends == "game.yaml" else extends
    assert run("new", Path("mine").resolve(), *["--extends", parent] * bool(parent)).status == 0
    text = Path("mine.yaml").read_text(encoding="utf-8")
    assert Path.cwd().name not in text
    assert not re.search(r"[ =:]/\w*/", text)


@pytest.mark.parametrize("parent", ["limits", "game.yaml"])
def test_a_new_variant_is_sound_and_so_are_the_changes_that_it_suggests(parent):
    Path("game.yaml").write_text(GAME)
    Path("own").mkdir()
    assert run("new", "own/mine", "--extends", parent).status == 0
    assert_sound(path := Path("own/mine.yaml"))
    path.write_text(re.sub(r"(?m)^# (?=\w+:$|  +\w[\w ]*:)", "", path.read_text()))
    assert ": ok (" in run("validate", path, "--playouts", 1).out
    assert "+   head_start:" in run("show", path, "--diff").out


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["kept"], "exists already"),
        (["kept.yaml", "--extends", "limits"], "exists already"),
        (["nowhere/mine"], "no folder"),
        (["mine", "--extends", "limit"], 'did you mean "limits"?'),
        (["mine", "--like", "chess"], 'no starter called "chess"'),
        ([" "], "needs a name"),
    ],
)
def test_new_leaves_the_folder_as_it_is_when_it_fails(arguments, says):
    Path("kept.yaml").write_text("my work")
    ran = run("new", *arguments)
    assert ran.status == 1
    assert says in ran.err
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"kept.yaml": "my work"}


@pytest.mark.parametrize(
    "name", ["forest-shuffle-cuckoo", "limits-published", "muecke-mit-tuecke-forfeits"]
)
def test_what_show_prints_stands_alone_and_plays_the_same(name):
    text = run("show", name).out
    assert not re.search(r"(?m)^extends:|\.csv$|\.yaml$", text)
    Path("shared.yaml").write_text(text, encoding="utf-8")
    one, other = (play_out(load(game).start(seed=3), 3) for game in (name, "shared.yaml"))
    assert (one.history, one.scores) == (other.history, other.scores)
    assert one.view(0).to_dict() == other.view(0).to_dict()


def test_the_examples_that_show_prints_still_run():
    Path("shared.yaml").write_text(run("show", "hearts-to-100").out, encoding="utf-8")
    shared, bundled = (run("test", game).out for game in ("shared.yaml", "hearts-to-100"))
    assert shared.split("\n")[1:] == bundled.split("\n")[1:]
    assert "  ok  " in shared


def test_a_diff_holds_only_the_changes_under_their_keys():
    Path("game.yaml").write_text(GAME)
    change = "actions: {score: {require: {is_red: remove}, after: extra turn}}"
    Path("variant.yaml").write_text(f"extends: game.yaml\n{change}")
    assert run("show", "variant.yaml", "--diff").out.split("\n") == [
        "  actions:",
        "    score:",
        "-     require:",
        "-       is_red: {that: card.suit == red, reason: It must be red}",
        "+     require: {}",
        "      do:",
        "+       - extra turn",
        "",
    ]
    assert run("show", "game.yaml", "--diff").status == 1


def test_any_two_rulesets_are_compared_by_their_rules_alone():
    Path("old.yaml").write_text(GAME)
    first, _, rest = changed("shuffle deck", "reverse deck").strip().partition("\n")
    Path("new.yaml").write_text(f"# A comment\n{rest}\n{first}\n")
    lines = run("show", "--diff", "old.yaml", "new.yaml").out.splitlines()
    assert [line for line in lines if line[0] != " "] == [
        "-   - shuffle deck",
        "+   - reverse deck",
    ]
    assert run("show", "--diff", "old.yaml", "old.yaml") == (0, "", "No rule differs.\n")
    assert "+ name: Pig" in run("show", "--diff", "limits", "pig").out
    assert run("show", "old.yaml", "new.yaml").status == 2


def test_a_new_file_holds_no_path_of_this_machine(folder):
    Path("cards.csv").write_text("name,cost\nowl,1\nfox,2\nelk,3\n")
    ways = [
        [],
        ["--extends", folder / "new0.yaml"],
        ["--extends", bundled_rulesets()["pig"]],
        ["--from", folder / "cards.csv"],
    ]
    for number, way in enumerate(ways):
        assert run("new", folder / f"new{number}", *way).status == 0
        text = Path(f"new{number}.yaml").read_text()
        assert not re.search(rf"\.\./|{folder.name}|rulesets/", text)
    assert "\nextends: pig\n" in Path("new2.yaml").read_text()


@pytest.mark.parametrize("command", ["show", "rules"])
def test_a_ruleset_with_a_mistake_is_not_printed(command):
    Path("game.yaml").write_text(changed("to bank", "to bnak"))
    ran = run(command, "game.yaml")
    assert (ran.status, ran.out) == (1, "")
    assert "game.yaml:22:18" in ran.err


def sheet(*arguments):
    return " ".join(run("rules", *arguments).out.split())


def test_a_sheet_is_true_for_the_variant_its_options_and_its_players():
    assert "set out 24 limit cards" in sheet("limits")
    published = sheet("limits-published", "--players", 6, "--set", "penalty=5")
    assert "set out 18 limit cards" in published
    assert "The loser loses 5" in published
    assert "Play two, draw four" in published
    assert "Draw two, then show four" not in published


def test_a_sheet_has_each_card_s_rule_as_the_variant_left_it():
    small = sheet("forest-shuffle-small")
    assert "Wolf: Costs 2" in small
    assert "Lynx" not in small


def test_list_names_every_bundled_ruleset_with_its_players_and_options():
    listing = run("list").out
    assert re.findall(r"(?m)^([a-z]\S+)  ", listing) == BUNDLED
    assert re.search(r"\nlimits +Limits \(2 to 6 players\)\n +rounds=24 ", listing)
