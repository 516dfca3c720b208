"""A parent's `without` that would remove its variant's cards is an error until it is settled."""

import pytest

from playing import completed
from tablerules import RulesetError, load

BASE = """
    cards:
      card:
        fields: {suit: text, v: number}
        columns: [suit, v]
        computed: {double: 2 * v}
        list: [[red, 1], [red, 2], [red, 3]]
    zones: {deck: {holds: card, seen_by: everyone}}
    setup: move card to deck
    play: []
"""


@pytest.fixture
def child(folder):
    (folder / "base.yaml").write_text(completed(BASE))
    (folder / "more.csv").write_text("suit,v\nblue,1\nblue,2\ngold,2\n")
    (folder / "parent.yaml").write_text("extends: base.yaml\ncards: {card: {without: double == 4}}")

    def child(change):
        (folder / "child.yaml").write_text(f"extends: parent.yaml\ncards:\n  card: {{{change}}}")
        game = load("child.yaml")
        cards = [card.label for card in game.start().view(0).zones[0].cards]
        return sorted(cards), game.warnings

    return child


@pytest.mark.parametrize(
    ("change", "cards", "place", "words"),
    [
        ("add list: [[blue, 2]]", ["red 1", "red 3"], "child.yaml:3", "1 card added"),
        ("list: [[blue, 1], [blue, 2]]", ["blue 1"], "child.yaml:3", "1 card added"),
        ("add from: more.csv", ["blue 1", "red 1", "red 3"], "more.csv:3", "2 cards added"),
        ("change: [{where: v > 1, set: {v: 2}}]", ["red 1"], "child.yaml:3", "1 card changed"),
    ],
)
def test_the_error_names_both_places_until_it_is_repeated(child, change, cards, place, words):
    with pytest.raises(RulesetError) as raised:
        child(change)
    [error] = raised.value.diagnostics
    assert f"{error.file}:{error.line}" == place and words in error.message
    assert "`double == 4`, at parent.yaml:2" in error.hints[0]
    assert child(f"{change}, without: double == 4") == (cards, [])


@pytest.mark.parametrize(
    ("change", "cards"),
    [
        ('add list: [[blue, 2]], replace without: v == 2 and suit == "red"', 3),
        ("add list: [[blue, 2]], without: remove", 4),
        ("add list: [[blue, 5], [blue, 6]], without: v == 5", 3),
        ("change: [{where: true, set: {suit: blue}}]", 2),
    ],
)
def test_the_mends_and_what_is_plainly_meant_get_no_warning(child, change, cards):
    left, warnings = child(change)
    assert (len(left), warnings) == (cards, [])
