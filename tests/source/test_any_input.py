"""Any input gives a tree or findings that can be shown, and never another exception."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from source.helpers import EVERY_KEY, findings, game, write

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=60)
PIECES = [
    *"\n\n\t:-,#'\"\\{}[]()!|>?%@\u00a0“\0\x85",
    *("  ", ": ", "- ", "&a ", "*a", "<<: ", "---\n", "a", "1", "play", "if", "do", "name"),
]
KEYS = [
    *("play", "actions", "bid", "do", "if", "then", "for", "after", "require", "rich", "text"),
    *("cards", "card", "list", "add list", "columns", "fields", "from", "without", "players"),
    *("tables", "role", "rows", "baker", "effect", "add tags", "procedures", "replace draw(k)"),
    *("examples", "passing", "moves", "seat 1", "expect", "add rows", "replace tables", "od"),
]
DATA = st.recursive(
    st.sampled_from(["remove", "a", "", "steps", 2, True]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3)
    ),
    max_leaves=8,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("any")
    write(folder, "base.yaml", EVERY_KEY)
    return folder


def assert_shown_in_place(found):
    for diagnostic in found:
        assert 0 <= diagnostic.span.start <= len(diagnostic.span.file.text)
        assert diagnostic.code in str(diagnostic).encode().decode()


@SEEDED
@given(st.binary(max_size=40))
def test_any_bytes_as_a_ruleset(folder, content):
    found = findings(write(folder, "game.yaml", content))
    assert found
    assert_shown_in_place(found)


@settings(SEEDED, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_yaml(text):
    found = findings(text)
    assert found
    assert_shown_in_place(found)


@SEEDED
@given(st.text('ab,;"\n\t ', max_size=20))
def test_any_card_list(folder, content):
    write(folder, "cards.csv", content)
    rules = game("cards: {card: {fields: {a: text, b: text}, from: cards.csv}}")
    assert_shown_in_place(findings(write(folder, "game.yaml", rules)))


@settings(SEEDED, max_examples=40)
@given(st.dictionaries(st.sampled_from(KEYS), DATA, max_size=4))
def test_any_shape_as_a_variant(folder, data):
    text = json.dumps({"extends": "base.yaml", **data})
    assert_shown_in_place(findings(write(folder, "variant.yaml", text)))
