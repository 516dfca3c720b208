from collections import Counter

import pytest

from playing import game_from

DICE = """
cards: {die: {copies: %d, sides: {pips: "%s"}}}
zones: {tray: {holds: die, seen_by: everyone}}
play: [move die to tray, roll tray]
scoring: {different: count(distinct(d.pips for d in tray))}
"""


def endings(state, probability=1.0):
    if state.over:
        yield state, probability
    for outcome in state.chance_outcomes():
        (following := state.clone()).apply_chance(outcome)
        yield from endings(following, probability * outcome.probability)


def test_five_dice_show_five_alike_in_6_of_7776_outcomes():
    start = game_from(DICE % (5, "1..6")).start(chance="manual")
    found = Counter(state.scores[0] for state, _ in endings(start))
    assert (found[1], found.total()) == (6, 7776)


def test_a_side_that_is_listed_twice_is_twice_as_likely():
    start = game_from(DICE % (1, "list(0, 5, 0)")).start(chance="manual")
    chances = {str(one): one.probability for one in start.chance_outcomes()}
    assert chances == pytest.approx({"0": 2 / 3, "5": 1 / 3})


def test_a_roll_is_one_event_and_can_be_scripted_again():
    game = game_from(DICE % (3, "1..6"))
    state = game.start(chance=[6, 1, 6])
    assert state.events(0)[-1].text == "In the tray, 3 dice are rolled: 6, 1 and 6."
    assert [event.kind for event in state.events("all")] == ["move", "roll"]
    seeded = game.start(seed=4)
    assert game.start(chance=seeded.chance_history).view(0) == seeded.view(0)
