"""The schema serves editors as it is, and a misspelt key is always traced."""

import json

import pytest
import yaml
from jsonschema import Draft202012Validator

from source.helpers import EVERY_KEY, findings, game, only_finding
from source.variant_schema import PATH, with_variant_half
from tablerules.source.data import to_data
from tablerules.source.ruleset_source import read_resolved
from tablerules.source.tree import Mapping, Sequence

SCHEMA = json.loads(PATH.read_text("utf-8"))
EDITOR = Draft202012Validator(SCHEMA)


def described_keys(part):
    if isinstance(part, dict):
        yield from part.get("properties", {}).items()
        part = list(part.values())
    if isinstance(part, list):
        for inner in part:
            yield from described_keys(inner)


def test_every_key_has_a_description():
    assert [key for key, shape in described_keys(SCHEMA) if not shape.get("description")] == []


def test_the_schema_is_valid():
    assert Draft202012Validator(Draft202012Validator.META_SCHEMA).is_valid(SCHEMA)


def test_the_half_for_variants_is_up_to_date():
    assert with_variant_half(SCHEMA) == SCHEMA, "run tests/source/variant_schema.py"


def test_a_ruleset_with_every_key_passes_here_and_in_an_editor():
    assert findings(EVERY_KEY) == []
    assert list(EDITOR.iter_errors(yaml.safe_load(EVERY_KEY.replace("{on:", "{'on':")))) == []


@pytest.mark.parametrize(
    ("change", "is_valid"),
    [
        ("zones: {deck: {capacity: remove, quiet: true}, grid: remove}", True),
        ("zones: {add box: {holds: card, seen_by: nobody}}", True),
        ("actions: {bid: {after: [a], require: {add fair: a, follow: {reason: Nope}}}}", True),
        ("play: {before: a}\nenums: {add suit: [green]}\nplayers: {max: 8}", True),
        ("cards: {card: {add list: [[a, 1]], without: a}}\nexamples: {old: remove}", True),
        ("zones: {deck: {capcity: 3}}", False),
        ("zones: {add box: {holds: card}}", False),
        ("play: {after: [{if: a}]}", False),
    ],
)
def test_an_editor_judges_a_variant_as_a_variant(change, is_valid):
    assert EDITOR.is_valid(yaml.safe_load(f"extends: base\n{change}")) == is_valid
    assert not EDITOR.is_valid(yaml.safe_load(change))


def fixed_keys(node, section=None):
    """The schema's keys in the tree, each with the top-level key that it stands under."""
    if isinstance(node, Mapping):
        for key, value in node.pairs():
            if key.text in KEYS:
                yield key, section or key.text
            if key.text not in ("rows", "list", "faces"):
                yield from fixed_keys(value, section or key.text)
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from fixed_keys(item, section)


KEYS = {key for key, _ in described_keys(SCHEMA)} - {"points"}


def test_each_misspelt_key_gets_one_finding_with_the_right_suggestion():
    source = read_resolved(EVERY_KEY, "game.yaml")
    sections = {key.text: (key, value) for key, value in source.tree.pairs()}
    wrong = []
    for key, section in fixed_keys(source.tree):
        start, end = sections[section][0].span.start, sections[section][1].span.end
        place = key.span.start - start
        text = game(EVERY_KEY[start:end])
        text = text[:place] + text[place + 1] + text[place] + text[place + 2 :]
        found = only_finding(text)
        if found.span.start != place or f'did you mean "{key.text}"' not in found.hints[0]:
            wrong.append(str(found))
    assert wrong == []


def test_the_leading_key_of_a_step_comes_first():
    text = game("actions: {a: {do: {do: [{else: c, if: a, then: b}], while: d}}}")
    loop = read_resolved(text, "game.yaml").tree["actions"]["a"]["do"]
    assert list(to_data(loop)) == ["while", "do"]
    assert list(to_data(loop["do"])[0]) == ["if", "else", "then"]
