"""A fact that is told of a hidden card stays with it, on the screen and in samples."""

import pytest

from playing import game_from, play, zone
from tablerules import RulesetError

GAME = """
enums: {colour: [red, blue, green]}
cards: {card: {one_per: {colour: colour, rank: 1..3}}}
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, seen_by: others, per: player}
  fist: {holds: card, seen_by: owner, per: player}
play: {while: true, do: {choose: [hint, peek, spy, drop, mix, shed], who: seat(2)}}
actions:
  hint: {with: {named: colour}, do: tell whether colour of seat(1).hand is named}
  peek: {do: tell rank of top(deck) to me}
  spy: {do: tell whether colour of me.fist is green to seat(1)}
  drop: {do: move first(seat(1).hand) to bottom of deck}
  mix: {do: shuffle seat(1).hand}
  shed: {with: {card: me.fist}, do: move card to deck}
"""


def after(*moves):
    zones = {
        "hand": [["blue 1", "red 2", "green 3"], []],
        "fist": [[], ["green 1", "red 3"]],
        "deck": ["blue 2"],
    }
    return play(game_from(GAME).start(position={"zones": zones}), *moves)


def told(state, seat, place):
    [found] = [one for one in state.view(seat).zones if one.place == place]
    return [[f"{one.name} {one.text}" for one in card.variables] for card in found.cards]


def test_hints_add_up_and_follow_their_cards():
    state = after("hint red")
    assert state.events(0)[-1].text == (
        "In seat 1's hand, card 2 has the colour red; cards 1 and 3 do not have the colour red."
    )
    play(state, "hint green", "drop")
    assert told(state, 0, "seat 1 hand") == [["colour red"], ["colour green"]]
    assert told(state, 0, "deck") == [["colour not red or green"], []]
    assert told(play(state, "mix"), 0, "seat 1 hand") == [[], []]


def test_samples_keep_to_the_hints_and_show_them_too():
    state = after("hint red")
    samples = [state.sample(0, seed) for seed in range(30)]
    hands = {tuple(zone(sample.view("all"), "seat 1 hand")) for sample in samples}
    assert {tuple("red" in label for label in hand) for hand in hands} == {(False, True, False)}
    assert len(hands) > 10
    assert samples[0].view(0) == state.view(0)


def test_only_the_audience_learns_it():
    state = after("peek")
    assert (told(state, 1, "deck"), told(state, 0, "deck")) == ([["rank 2"]], [[]])
    assert state.events(0)[-1].text == "In the deck, the rank of card 1 is told to seat 2."
    ranks = [
        {zone(state.sample(seat, seed).view("all"), "deck")[0][-1] for seed in range(30)}
        for seat in range(2)
    ]
    assert ranks == [{"1", "2", "3"}, {"2"}]


def test_a_fact_in_an_unordered_zone_goes_when_its_card_may_have_gone():
    state = after("spy")
    assert told(state, 0, "seat 2 fist") == [["colour green"], ["colour not green"]]
    assert told(play(state, "shed red 3"), 0, "seat 2 fist") == [[]]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("tell color of top(deck)", 'has no field "color"'),
        ("tell whether rank of deck is red", "expected a number"),
        ("tell me the rank", "tell FIELD of CARDS"),
    ],
)
def test_mistakes_are_explained(step, message):
    with pytest.raises(RulesetError, match=message):
        game_from(GAME.replace("tell rank of top(deck) to me", step))


def test_an_authors_own_tell_and_openly_still_work():
    text = """
    variables: {openly: {start: 0}}
    procedures: {tell(n): openly += n}
    play: [tell(1), tell (2), openly = openly * 2]
    scoring: {points: openly}
    """
    assert game_from(text).start().scores == [6, 6]
