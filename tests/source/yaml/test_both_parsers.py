"""Where PyYAML's C parser reads a file, it gives what the Python parser gives."""

import random

import pytest
import yaml

from tablerules.source.bundled import DATA
from tablerules.source.ruleset_source import read_ruleset
from tablerules.source.schema import shapes
from tablerules.source.yaml.tree_builder import quick_events

FILES = sorted((DATA / "rulesets").rglob("*.yaml"))
PIECES = [
    *"\n\n\n   ::--,,#'\"\\{}[]()!|>?%@`&*.2ü😀\t\r\0\x85\xa0\u2028\ufeff",
    *(": ", ": ", "- ", "? ", "&a ", "*a", "a", "a: ", "\n  ", " #", ", ", "|-\n", ">+\n", "---"),
    *("\\u00", "\\ud83d"),
]
AROUND = ["{}", "a: {}", "[{}]", "{{{}}}", "k: {{a: {}}}", '- "{}"', "a: >\n {}"]

needs_c_parser = pytest.mark.skipif(not yaml.__with_libyaml__, reason="PyYAML has no C parser here")


def outline(events):
    return [
        (type(event), event.start_mark.index, event.end_mark.index)
        + tuple(getattr(event, name, None) or None for name in ("anchor", "tag", "value"))
        + (getattr(event, "style", None) or None, bool(getattr(event, "flow_style", None)))
        for event in events
    ]


@needs_c_parser
def test_both_parsers_read_the_bundled_files_alike():
    for text in (file.read_text("utf-8") for file in FILES if ".examples" not in file.name):
        assert outline(quick_events(text)) == outline(yaml.parse(text, yaml.BaseLoader))


@needs_c_parser
def test_the_c_parser_gets_only_what_both_read_alike():
    chance, compared = random.Random(1), 0
    for _ in range(20_000):
        odd = "".join(chance.choices(PIECES, k=chance.randint(1, 7)))
        text = chance.choice(AROUND).format(odd) + "\n"
        if events := quick_events(text):
            compared += 1
            assert outline(events) == outline(yaml.parse(text, yaml.BaseLoader)), text
    assert compared > 2_000


def test_a_ruleset_is_the_same_without_the_c_parser(monkeypatch):
    def read():
        return shapes.instance(read_ruleset("limits").tree, set())

    quick = read()
    monkeypatch.setattr(yaml, "__with_libyaml__", False)
    assert quick_events("a: b\n") is None
    assert read() == quick
