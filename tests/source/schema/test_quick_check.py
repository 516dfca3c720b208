"""The quick check says what jsonschema says."""

import json
from random import Random

from jsonschema import Draft202012Validator

from source.helpers import EVERY_KEY
from tablerules.diagnostics.span import SourceFile
from tablerules.source.schema import quick_check
from tablerules.source.schema.shapes import SCHEMA_FILE, instance, shape
from tablerules.source.yaml.tree_builder import parse_yaml

ODD_VALUES = [None, True, 0, 1, -1, "", "word", [], ["word"], [[]], {}, {"if": "a"}, {"a": 1}]


def test_it_knows_every_keyword_that_the_schema_uses():
    def keywords(part):
        for key, value in part.items() if isinstance(part, dict) else ():
            yield key
            named = key in ("properties", "patternProperties", "dependentSchemas")
            for inner in value.values() if named else value if type(value) is list else [value]:
                yield from keywords(inner)

    shapes = json.loads(SCHEMA_FILE.read_text("utf-8"))["$defs"]
    used = {key for name in shapes if "_change" not in name for key in keywords(shapes[name])}
    known = {key for table in quick_check._KEYWORDS.values() for key in table}
    assert used & Draft202012Validator.VALIDATORS.keys() == known | {"$ref"}


def changed(value, random):
    """A copy with one value replaced, or with one key dropped or added."""
    if not isinstance(value, dict | list) or not value or random.random() < 0.1:
        return random.choice(ODD_VALUES)
    copy = value.copy()
    place = random.choice([*value] if isinstance(value, dict) else range(len(value)))
    if random.random() < 0.15:
        part = copy.pop(place)
        if isinstance(value, dict) and random.random() < 0.5:
            copy[random.choice(["do", "if", "for", "text", "seat 1", "other"])] = part
    else:
        copy[place] = changed(value[place], random)
    return copy


def test_it_agrees_on_rulesets_with_one_change():
    sound = instance(parse_yaml(SourceFile("game.yaml", EVERY_KEY), []), set())
    random, verdicts = Random(1), []
    for key, wanted in shape("ruleset")["properties"].items():
        judge = Draft202012Validator(wanted)
        for _ in range(40 if key in sound else 0):
            value = changed(sound[key], random)
            verdicts.append(judge.is_valid(value))
            assert quick_check.fits(value, wanted) == verdicts[-1], value
    assert min(map(verdicts.count, (True, False))) > 100
