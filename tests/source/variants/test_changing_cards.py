"""A variant can add, change and remove live fields, lifetimes and spares."""

from pathlib import Path

import pytest

from tablerules import RulesetError, load

POSITION = {
    "zones": {"board": [[{"card": "Gull Rider", "boost": 2}], []], "deck": [["Updraft"]] * 2}
}


def rider_after_a_turn(tmp_path, changes):
    path = Path(tmp_path, "mine.yaml")
    path.write_text(f"extends: duel\n{changes}\n")
    state = load(path).start(0, position=POSITION)
    state.apply(0, "done")
    return next(zone for zone in state.view(0).zones if zone.name == "board").cards[0].live


@pytest.mark.parametrize(
    ("changes", "live"),
    [
        ("name: Same", {"attack": 3, "health": 2}),
        ("variables: {boost: {until: leaves board}}", {"attack": 5, "health": 4}),
        ("variables: {boost: {until: remove}}", {"attack": 5, "health": 4}),
        ("cards: {card: {live: {attack: {is: attack * 3}}}}", {"attack": 9, "health": 2}),
        ("cards: {card: {live: {attack: remove, add cost: cost + 1}}}", {"health": 2, "cost": 3}),
    ],
)
def test_what_a_card_reads_after_a_turn(tmp_path, changes, live):
    assert rider_after_a_turn(tmp_path, changes) == live


def test_a_variant_that_removes_a_created_card_is_told_so_on_its_own_line(tmp_path):
    with pytest.raises(RulesetError) as raised:
        rider_after_a_turn(tmp_path, "cards: {card: {without: name == 'Squidling'}}")
    assert [(Path(one.file).name, one.line) for one in raised.value.diagnostics] == [
        ("mine.yaml", 2)
    ]
