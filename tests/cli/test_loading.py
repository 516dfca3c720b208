"""Every command that loads a game shows its warnings, once, apart from its output."""

import os

import pytest

from commands import run
from small_game import changed
from tablerules.source.ruleset_source import read_ruleset

FEW = "--games", 4, "--jobs", 1, "--seats", "random"


@pytest.mark.parametrize(
    "words",
    [
        ("play", "game.yaml", "--seats", "random,random"),
        ("simulate", "game.yaml", *FEW, "--format", "json"),
        ("simulate", "game.yaml", *FEW, "--sweep", "hand_size=1..2"),
        ("compare", "game.yaml", "--set-b", "hand_size=2", *FEW),
        ("playtest", "game.yaml", "--games", 20, "--jobs", 1),
        ("balance", "game.yaml", "--games", 20, "--jobs", 1),
        ("print", "game.yaml", "--out", "cards.pdf"),
        ("rules", "game.yaml"),
        ("show", "game.yaml"),
        ("test", "game.yaml"),
        ("new", "variant", "--extends", "game.yaml"),
        ("replay", "saved.json", "--rules", "game.yaml"),
        ("resume", "saved.json", "--rules", "game.yaml"),
    ],
    ids=lambda words: words[0],
)
def test_a_warning_is_shown(folder, words):
    (folder / "game.yaml").write_text(changed("variables:", "variables:\n  spare: {start: 0}"))
    if "saved.json" in words:
        run("play", "game.yaml", "--seats", "random,random", "--save", "saved.json")
    done = run(*words)
    assert done.status == 0, done.err
    assert done.err.count('warning[unused]: the variable "spare"') == 1
    assert "warning[" not in done.out


def test_serve_shows_a_warning_from_the_one_reading_that_it_keeps(folder, monkeypatch):
    (folder / "game.yaml").write_text(changed("variables:", "variables:\n  spare: {start: 0}"))
    os.utime("game.yaml", (1, 1))  # A file that has only just been saved is read again.
    readings = []

    def read(reference, *more):
        readings.append(reference)
        return read_ruleset(reference, *more)

    def serve(server):
        for ruleset in server.registry.rulesets.values():
            ruleset.refresh()
        server._socket.close()

    for module in ("cli.loading", "web.host.watched_ruleset"):
        monkeypatch.setattr(f"tablerules.{module}.read_ruleset", read)
    monkeypatch.setattr("tablerules.web.server.Server.run", serve)
    done = run("serve", "game.yaml", "--port", 0, "--no-browser")
    assert done.err.count("warning[unused]") == len(readings) == 1
