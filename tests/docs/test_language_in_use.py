"""The language holds nothing that no bundled ruleset and no recipe uses."""

import json
import re
from unittest import mock

import pytest

from docs.pages import recipes
from playing import BUNDLED
from tablerules.compiler.loader import Compiled
from tablerules.language import context
from tablerules.language.builtins import BUILTINS, Builtin
from tablerules.language.syntax.parser import build_parser, parse
from tablerules.source.bundled import DATA
from tablerules.source.data import to_data
from tablerules.source.ruleset_source import read_ruleset

SCHEMA = json.loads((DATA / "schemas" / "ruleset.schema.json").read_text(encoding="utf-8"))["$defs"]


@pytest.fixture(scope="module")
def in_use(tmp_path_factory):
    """The built-ins, the forms and words of the grammar, and the resolved trees."""
    built_ins, forms, trees = set(), set(), []

    def note(syntax):
        forms.update([syntax.kind, *[syntax.text] * (syntax.kind in ("word", "phrase"))])
        for part in syntax.parts:
            note(part)
        return syntax

    sources, path = [*map(read_ruleset, BUNDLED)], tmp_path_factory.mktemp("recipes") / "game.yaml"
    for _, text in recipes():
        path.write_text(text, encoding="utf-8")
        sources.append(read_ruleset(path))

    def noting(one, *arguments, applied=Builtin.applied, **site):
        built_ins.add(one.usage)
        return applied(one, *arguments, **site)

    with (
        mock.patch.object(context, "parse", lambda *arguments: note(parse(*arguments))),
        mock.patch.object(Builtin, "applied", noting),
    ):
        for source in sources:
            Compiled(source)
            trees.append(to_data(source.tree) | {"examples": to_data(source.examples()[0])})
    return built_ins, forms, trees


def test_every_built_in_is_used(in_use):
    assert [one.usage for one in BUILTINS if one.usage not in in_use[0]] == []


def test_every_effect_operator_and_form_of_type_is_used(in_use):
    forms = {str(rule.alias) for rule in build_parser().rules if rule.alias}
    forms |= {"extra turn", "reverse direction", "end turn", "end game", "enters", "leaves"}
    forms |= {"bottom of", "face up", "face down", "=", "+=", "-=", *"+-*/%<>"}
    forms |= {"==", "!=", "<=", ">="}
    assert sorted(forms - in_use[1]) == []


def under(nodes, *keys):
    """What stands under these keys, one below the other. `*` is any key, or any item of a list."""
    for key in keys:
        if key == "*":
            nodes = [one for n in nodes if not isinstance(n, str) for one in _inside(n)]
        else:
            nodes = [node[key] for node in nodes if isinstance(node, dict) and key in node]
    return nodes


def _inside(node):
    return node.values() if isinstance(node, dict) else node


def everything(nodes):
    return nodes + everything(under(nodes, "*")) if nodes else []


PLACES = {
    "ruleset": "",
    "players": "players",
    "option": "options *",
    "table": "tables *",
    "column": "tables * columns *",
    "card": "cards *",
    "field": "cards * fields *",
    "card_edit": "cards * change *",
    "face": "cards * faces *",
    "zone": "zones *",
    "board": "zones * board",
    "ending": "endings *",
    "variable": "variables *",
    "function": "functions *",
    "action": "actions *",
    "condition": "actions * require *",
    "trigger": "triggers *",
    "score_line": "scoring *",
    "example": "examples *",
    "position": "examples * position",
    "step": None,
}
RESOLVED_AWAY = {
    *((part, key) for part in ("column", "field") for key in ("heading", "reads")),
    ("table", "from"),
    ("ruleset", "extends"),
    ("card", "from"),
    ("action", "beside"),
}


@pytest.mark.parametrize(("part", "path"), PLACES.items())
def test_every_key_and_each_of_its_fixed_values_is_used(in_use, part, path):
    trees = in_use[2]
    nodes = everything(trees) if path is None else under(trees, *path.split())
    unused = []
    for key, shape in SCHEMA[part]["properties"].items():
        values = under(nodes, key)
        if not values and (part, key) not in RESOLVED_AWAY:
            unused.append(key)
        # A default needs no saying.
        said = [*values, *re.findall(r"By default, (?:the )?([\w ]+)", shape["description"])]
        unused += (f"{key}: {word}" for word in shape.get("enum", ()) if str(word) not in said)
    assert unused == []
