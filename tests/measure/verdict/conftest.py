from pathlib import Path

import pytest


@pytest.fixture
def playtest(figures):
    """Training is tiny, so the games are simple and the faults gross."""

    def playtest(ruleset, flags="", games=4000):
        if "\n" in ruleset:
            Path("written.yaml").write_text(ruleset)
            ruleset = "written.yaml"
        return figures(f"playtest {ruleset} --training 0.006 --games {games} {flags}")

    return playtest
