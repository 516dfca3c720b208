"""A written ruleset stands alone and loads to the same tree."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from source.helpers import EVERY_KEY, game, write
from tablerules.source.data import to_data
from tablerules.source.ruleset_source import read_resolved, read_ruleset
from tablerules.source.yaml.writer import to_yaml


def reloaded(source, *, examples=False):
    again = read_resolved(to_yaml(source, examples=examples), "shown.yaml")
    assert again.diagnostics == []
    return again


def test_every_key_comes_back_in_its_order():
    source = read_resolved(EVERY_KEY, "game.yaml")
    again = reloaded(source, examples=True)
    assert to_data(again.tree) == to_data(source.tree)
    assert to_data(again.examples()[0]) == to_data(source.examples()[0])
    assert to_yaml(again, examples=True) == to_yaml(source, examples=True)
    assert to_data(reloaded(source).examples()[0]) == {}


def test_a_variant_is_written_whole_with_short_rows(tmp_path):
    write(tmp_path, "cards.csv", 'name;cost\n"a, b";1\nc;\n')
    cards = "cards: {card: {fields: {name: text, cost: number or none}, from: cards.csv}}"
    write(tmp_path, "base.yaml", game(cards))
    path = write(tmp_path, "variant.yaml", "extends: base.yaml\nplay: {before: 'f(1, 2)'}")
    assert to_yaml(read_ruleset(path), examples=True) == (
        "cards:\n"
        "  card:\n"
        "    fields: {name: text, cost: number or none}\n"
        "    columns: [name, cost]\n"
        "    list:\n"
        '      - ["a, b", 1]\n'
        '      - [c, ""]\n'
        "\nname: Game\nplayers: 2\n"
        "\nplay:\n  do:\n    - f(1, 2)\n    - end game\n"
        "\nscoring:\n  all: 0\n"
    )


TEXTS = st.text("ab -:#'\"\\\n\t,[]{}()!&*?|<.%\x1b\u00a0\u2028ü“", max_size=6)


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(TEXTS, TEXTS.filter(bool))
def test_any_text_comes_back(text, key):
    rows = [{"a": text, key: [text]}] * 2 + [{"b": text}]
    rules = {"text": text, "rulings": {key: text}, "setup": [text], "cards": {"c": {"list": rows}}}
    lines = "\n".join(f"{name}: {json.dumps(value)}" for name, value in rules.items())
    source = read_resolved(game(lines), "game.yaml")
    assert source.diagnostics == []
    again = to_data(reloaded(source).tree)
    del again["cards"]["c"]["columns"]
    assert again == to_data(source.tree)
