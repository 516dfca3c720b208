"""The map of the code names what is there."""

import re
import tomllib

from docs.pages import DOCS, page

ROOT = DOCS.parent


def test_the_packages_are_listed_in_the_order_of_their_layers():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    layers = " ".join(settings["tool"]["importlinter"]["contracts"][0]["layers"])
    assert re.findall(r"(?m)^\| `(\w+)(?:\.py)?` \|", page("architecture")) == re.findall(
        r"\w+", layers
    )


def test_every_file_and_folder_that_it_names_is_there():
    paths = [
        path
        for top in ("interpreter", "tests", "rulesets", "grammar", "schemas")
        for path in (ROOT / top, *(ROOT / top).rglob("*"))
    ]
    there = [path.as_posix() for path in paths]
    named = re.findall(r"`([a-z_/]+(?:\.py|\.txt|/[a-z]*))`", page("architecture"))
    assert len(named) > 30
    assert [
        one for one in named if not any(path.endswith(f"/{one.rstrip('/')}") for path in there)
    ] == []
