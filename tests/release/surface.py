"""Lists the names that programs can lean on: in Python, on the command line, and in JSON."""

import inspect
import json
import re
from functools import cache

import typer

import tablerules
import tablerules.bots
from commands import run
from tablerules.cli import build_app

# The pages on which a name must stand, by how it begins.
PAGES = {
    "tablerules.": ("python.md", "bots.md"),
    "json ": ("simulation.md", "playtest.md", "validate.md", "saved-games.md"),
    "tablerules ": ("*.md",),
}


def arguments(name, function):
    return (f"{name}({one})" for one in inspect.signature(function).parameters if one != "self")


def is_documented(name, docs):
    """Whether its last part stands as code in the user docs in that folder."""
    start = next(start for start in PAGES if name.startswith(start))
    word = re.findall(r"[\w-]+", name)[-1].removesuffix("_interval")
    return word in _code_words(docs, start)


@cache
def _code_words(docs, start):
    texts = (page.read_text(encoding="utf-8") for one in PAGES[start] for page in docs.glob(one))
    code = (found[0] for text in texts for found in re.finditer(r"```.*?```|`[^`]+`", text, re.S))
    return {word for piece in code for word in re.findall(r"[\w-]+", piece)}


def python_names():
    game = tablerules.load("pig")
    state = game.start()
    instances = {type(one): one for one in (game, state, tablerules.bots.Seat(state, 0))}
    for module in (tablerules, tablerules.bots):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path
            if inspect.isfunction(value):
                yield from arguments(path, value)
            elif inspect.isclass(value):
                yield from members(path, value, instances.get(value, value))


def members(path, kind, instance):
    inherited = {name for base in kind.__bases__ for name in dir(base)}
    fields = getattr(kind, "__dataclass_fields__", ())
    for name in {*dir(instance), *fields} - inherited:
        if not name.startswith("_"):
            yield f"{path}.{name}"
            if inspect.isfunction(method := getattr(kind, name, None)):
                yield from arguments(f"{path}.{name}", method)


def flags():
    for name, command in typer.main.get_command(build_app()).commands.items():
        yield f"tablerules {name}"
        options = (option for parameter in command.params for option in parameter.opts)
        yield from (f"tablerules {name} {option}" for option in options if option[0] == "-")


def keys(path, data):
    if isinstance(data, dict):
        for key, value in data.items():
            yield f"{path}.{key}"
            yield from keys(f"{path}.{key}", value)
    elif isinstance(data, list):
        for item in data:
            yield from keys(f"{path}[]", item)


def json_keys(folder):
    few = "--games", 6, "--jobs", 1
    commands = {
        "validate": ["validate", folder / "limits.json"],
        "replay": ["replay", folder / "limits.json", "--set", "rounds=1"],
        "simulate": ["simulate", "forest-shuffle", *few],
        "sweep": ["simulate", "pig", "--sweep", "goal=5,6", *few],
        "compare": ["compare", "pig", "--set-b", "goal=5", *few],
    }
    for name, words in commands.items():
        yield from keys(f"json {name}", json.loads(run(*words, "--format", "json").out))


@cache
def playtest_keys():
    against = "--against", "deck-builder", "--set", "rounds=4"
    few = "--games", 200, "--training", 0.002, "--jobs", 1, "--format", "json"
    commands = {"playtest": [], "playtest --against": against}
    return {
        key
        for name, words in commands.items()
        for key in keys(
            f"json {name}", json.loads(run("playtest", "deck-builder", *words, *few).out)
        )
    }


def surface(folder):
    return {*python_names(), *flags(), *json_keys(folder), *playtest_keys()}
