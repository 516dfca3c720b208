"""YAML becomes a tree that keeps what was typed, and where."""

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from tablerules.diagnostics.span import SourceFile
from tablerules.source.data import to_data
from tablerules.source.yaml.tree_builder import parse_yaml


def parsed(text):
    found = []
    tree = parse_yaml(SourceFile("game.yaml", text), found)
    assert found == []
    return tree


@pytest.mark.parametrize(
    "typed",
    [
        *("no", "off", "null", "~", "3:1", "010", "1.10", "2001-01-01", "2001-13-45", "0x_", "="),
        *("h[0]", "a, b", "a * b", "a % 2", "x == 'a'", "-x", "(a)", "a#b", "a\u00a0b", "“a”", ""),
    ],
)
def test_a_scalar_stays_as_typed(typed):
    assert to_data(parsed(f"on: {typed}")) == {"on": typed}


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("k: 'a'", {"k": "a"}),
        ("k: a # why", {"k": "a"}),
        ("k: a #why", {"k": "a"}),
        ("k: # why", {"k": ""}),
        ("k: {a: , b:}", {"k": {"a": "", "b": ""}}),
        ("k: [f(a), 'g(b, c)']", {"k": ["f(a)", "g(b, c)"]}),
        ("---\nk: a\n...\n", {"k": "a"}),
        ("k: a\n---\n", {"k": "a"}),
        ('k: "\\ud83c\\udca1"', {"k": "🂡"}),
        ("k: 'a:\u00a0b'", {"k": "a:\u00a0b"}),
        ("a: &x [1]\nb: *x", {"a": ["1"], "b": ["1"]}),
        ("- &x {a: 1, b: 2}\n- {b: 3, <<: *x}", [{"a": "1", "b": "2"}, {"a": "1", "b": "3"}]),
        ("<<: [{a: 1}, {a: 2, b: 3}]", {"a": "1", "b": "3"}),
    ],
)
def test_legal_yaml_is_read_without_a_finding(text, data):
    assert to_data(parsed(text)) == data


@pytest.mark.parametrize(
    "value",
    [
        "one two here",
        "one\n    two\n\n    here",
        "'it''s\n  here'",
        '"a\\"b\\u00e4\\n\\x20\\\n  \\ here"',
        "|  # here is a comment\n  one\n    here\n",
        ">-\n  one\n  two here\n",
        "&anchor # here\n  one here\nother: *anchor",
    ],
)
def test_a_word_is_located_in_every_style(value):
    text = f"k: {value}\n"
    scalar = parsed(text)["k"]
    start = scalar.text.index("here")
    span = scalar.locate(start, start + 4)
    assert (span.start, span.text) == (text.rindex("here"), "here")
    assert scalar.locate(len(scalar.text), len(scalar.text)).start == span.end


def test_a_quoted_key_is_located():
    key, _ = next(parsed("'draw(n)': x").pairs())
    assert key.locate(5, 6).column == 7


def test_a_block_ends_with_its_last_value():
    assert parsed("a:\n  b: [c]\n\n# next\nd: e")["a"].span.text == "b: [c]"


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.text("abä'\"\\# :\n\t", min_size=1), st.sampled_from([None, "'", '"', "|", ">"]))
def test_every_letter_is_located_however_it_is_written(text, style):
    scalar = parsed(yaml.dump({"k": text}, default_style=style, width=8, allow_unicode=True))["k"]
    assert scalar.text == text
    for index, char in enumerate(text):
        if char.isalpha():
            assert scalar.locate(index, index + 1).text == char
