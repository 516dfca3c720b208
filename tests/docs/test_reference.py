"""The snippets of the reference pages run, and their tables match the code."""

from pathlib import Path
from shutil import copy

import pytest
import yaml

from commands import run
from docs.pages import blocks, follow, page
from playing import game_from, play_out
from tablerules import load
from tablerules.checks import trials
from tablerules.diagnostics import catalogue, limits
from tablerules.diagnostics.diagnostic import Problem
from tablerules.language.builtins import BUILTINS

HERE = Path(__file__).parent


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def snippets(name, language="yaml"):
    return [text for _, kind, text in blocks(name) if kind == language]


def rows(name, heading=""):
    section = (
        page(name).partition(f"## {heading}\n")[2].split("\n## ")[0] if heading else page(name)
    )
    return [line[2:-2].split(" | ") for line in section.split("\n") if line.startswith("| ")]


@pytest.mark.parametrize(("name", "commands"), [("tutorial", 10), ("validate", 3)])
def test_a_page_goes_as_it_says(monkeypatch, name, commands):
    monkeypatch.setattr(trials, "_CLOSE_GAMES", 5)  # the pages do not show that number
    monkeypatch.setattr(trials, "_FAST_GAMES", 5)
    assert follow(name, Path()) == commands


def test_the_snippets_of_the_language_page_make_a_game():
    game = {}
    for text in (*snippets("language"), (HERE / "rest_of_the_reference.yaml").read_text()):
        for key, part in yaml.load(text, yaml.BaseLoader).items():
            game[key] = game[key] | part if key in game else part
    state = play_out(game_from(yaml.dump(game, sort_keys=False)).start(seed=0), 0)
    assert len(state.history) == 2
    assert state.winners


def test_the_variants_play():
    copy(HERE / "market.yaml", ".")
    names = ("taxed", "changed", "told", "restful", "short-deck", "combined")
    for name, text in zip(names, snippets("variants"), strict=True):
        Path(f"{name}.yaml").write_text(text)
        assert play_out(load(f"{name}.yaml").start(seed=0), 0).winners
    assert "blue 3 ×10" not in run("rules", "market.yaml").out
    assert "red 2, blue 3 and red 5" in run("rules", "combined.yaml").out


def test_the_example_passes():
    [text] = snippets("examples")
    Path("game.yaml").write_text(f"extends: limits\nreplace {text}")
    assert run("test", "game.yaml").out.endswith("1 passed, 0 failed\n")


def test_the_card_list_is_read():
    Path("cards.csv").write_text(*snippets("sheets", "csv"))
    cards = snippets("sheets")[0]
    Path("game.yaml").write_text(f"name: Game\nplayers: 2\n{cards}play: []\nscoring: {{none: 0}}")
    assert "Otter ×3 and Vole ×1." in run("rules", "game.yaml").out
    assert load("game.yaml").warnings == []


def test_every_built_in_is_listed_as_the_code_describes_it():
    listed = rows("expressions", "Built-in functions")[1:]
    assert listed == [[f"`{one.usage}`", one.doc] for one in BUILTINS]


def test_every_diagnostic_is_listed_with_its_mend():
    problems = [one for one in vars(catalogue).values() if isinstance(one, Problem)]
    wanted = [(f"`{p.code}`" + " (warning)" * (p.severity == "warning"), p.mend) for p in problems]
    listed = [(code, mend) for code, _, mend in rows("diagnostics") if code != "Code"]
    assert sorted(listed) == sorted(wanted)


def test_every_limit_is_listed():
    figures = [f"{value:,}" for name, value in vars(limits).items() if name.isupper()]
    assert [row[1].rstrip(" |") for row in rows("files", "Size limits")[1:]] == figures
