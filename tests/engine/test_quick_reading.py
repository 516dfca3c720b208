"""The quick ways to read a file give what PyYAML's Python parser and jsonschema give."""

import copy
import json
import random

import pytest
import yaml
from jsonschema import Draft202012Validator

from tablerules.source import schema_fit, shapes
from tablerules.source.bundled import DATA
from tablerules.source.ruleset import read_ruleset
from tablerules.source.yaml_events import quick_events

FILES = sorted((DATA / "rulesets").rglob("*.yaml"))
PIECES = [
    *"\n\n\n   ::--,,#'\"\\{}[]()!|>?%@`&*.2ü😀\t\r\0\x85\xa0\u2028\ufeff",
    *(": ", ": ", "- ", "? ", "&a ", "*a", "a", "a: ", "\n  ", " #", ", ", "|-\n", ">+\n", "---"),
    *("\\u00", "\\ud83d"),
]
AROUND = ["{}", "a: {}", "[{}]", "{{{}}}", "k: {{a: {}}}", '- "{}"', "a: >\n {}"]
STRAY = [None, True, 0, 1, -1, "", "remove", "#c00", "add x", [], ["a"], {}, {"if": "a"}]
STRAY_KEYS = ["do", "if", "then", "for", "who", "text", "add list", "seat 1", "expect", "x(y)"]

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


def containers(value):
    if isinstance(value, dict | list):
        yield value
        for part in value.values() if isinstance(value, dict) else value:
            yield from containers(part)


def spoiled(value, chance):
    value = copy.deepcopy(value)
    part = chance.choice([part for part in containers(value) if part])
    place = chance.choice(list(part) if isinstance(part, dict) else range(len(part)))
    match chance.randrange(3):
        case 0:
            del part[place]
        case 1 if isinstance(part, dict):
            part[chance.choice(STRAY_KEYS)] = part[place]
        case _:
            part[place] = chance.choice(STRAY)
    return value


@pytest.mark.parametrize(("name", "part"), [("limits", "ruleset"), ("maulwurf", "examples")])
def test_a_value_fits_just_when_jsonschema_accepts_it(name, part):
    source, chance, shape = read_ruleset(name), random.Random(1), shapes.shape(part)
    sound = shapes.instance(source.tree if part == "ruleset" else source.examples()[0], set())
    verdicts = set()
    for value in (spoiled(sound, chance) for _ in range(150)):
        verdicts.add(verdict := schema_fit.fits(value, shape))
        assert verdict == Draft202012Validator(shape).is_valid(value), value
    assert verdicts == {True, False}


def test_the_schema_uses_no_keyword_that_the_quick_check_would_pass_over():
    def keywords(shape):
        for keyword, setting in shape.items() if isinstance(shape, dict) else ():
            yield keyword
            by_name = keyword in ("$defs", "properties", "patternProperties", "dependentSchemas")
            inner = setting if isinstance(setting, list) else [setting]
            for part in setting.values() if by_name else inner:
                yield from keywords(part)

    used = set(keywords(json.loads(shapes.SCHEMA_FILE.read_text("utf-8"))))
    known = {keyword for checks in schema_fit.KEYWORDS.values() for keyword in checks}
    assert used & Draft202012Validator.VALIDATORS.keys() == known | {"$ref"}
