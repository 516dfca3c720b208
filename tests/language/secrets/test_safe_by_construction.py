"""The engine's own order of cards, and its telling of picks, give no secret away."""

import pytest

from fast.lockstep import FAULT, Lockstep
from playing import game_from, play, random_steps, zone

GAME = """
cards: {card: {one_per: {n: 1..5}, label: $n}}
zones:
  hand: {holds: card, seen_by: owner, per: player}
  row: {holds: card, seen_by: nobody}
  tray: {holds: card, seen_by: nobody}
  bag: {holds: card, seen_by: nobody, ordered: false}
  slot: {holds: card, seen_by: nobody, one_per: 1..2}
  table: {holds: card, seen_by: everyone}
  stack: {holds: card, seen_by: top only}
variables: {kept: {type: list of card, seen_by: nobody}, noted: {type: list of card, quiet: true}}
triggers: {note: {on: c enters row, do: noted += list(c)}}
functions:
  held(p): c in p.hand where c.n > 0
  best(p): top(p.hand)
  worth(p): top(p.hand).n
procedures:
  lay(cards, where): move cards to where
  mix: shuffle row
setup: move card to seat(2).hand
play:
  - STEPS
actions:
  take(place): {with: {c: place}, do: move c to me.hand}
  fan: {with: {cards: "subsets(me.hand, 5)"}, do: move cards to row}
  arrange: {with: {cards: 5 of me.hand}, do: move cards to row}
  steal: {with: {n: 1..5}, do: "move left(me).hand[n] to me.hand"}
"""
TAKE = "{choose: take(%s), who: seat(1)}"


def game(*steps):
    return game_from(GAME.replace("STEPS", "\n  - ".join(steps)))


def finished(game, seed):
    state = game.start(seed)
    while not state.over:
        play(state, state.moves(state.to_move[0])[0])
    return state


def taken(game):
    return {zone(finished(game, seed).view(0), "seat 1 hand")[0] for seed in range(40)}


@pytest.mark.parametrize(
    "steps",
    [
        ["move seat(2).hand to row", TAKE % "row"],
        ["move seat(2).hand to bottom of row", "move top(row) to seat(1).hand"],
        ["move seat(2).hand to table face down", TAKE % "table"],
        ["move seat(2).hand to stack", "move top(stack) to seat(1).hand"],
        ["move held(seat(2)) to row", TAKE % "row"],
        ["lay(seat(2).hand, row)", TAKE % "row"],
        ["kept = seat(2).hand", "move reversed(kept) to row", TAKE % "row"],
        ["move seat(2).hand to tray", "move tray to row", TAKE % "row"],
        ["{for: c in seat(2).hand, do: move c to row}", TAKE % "row"],
        ["{repeat: 5, do: move top(seat(2).hand) to row}", TAKE % "row"],
        ["move seat(2).hand to row", "{if: false, then: mix}", TAKE % "row"],
        ["{choose: fan, who: seat(2)}", TAKE % "row"],
        ["move top(seat(2).hand) to seat(1).hand"],
        ["move first(seat(2).hand, 1) to seat(1).hand"],
        ["shuffle seat(2).hand", "let c = top(seat(2).hand)", "move c to seat(1).hand"],
        ["{choose: steal, who: seat(1)}"],
        ["let c = top(seat(2).hand)", "move c to seat(1).hand"],
        ["let h = seat(2).hand", "move top(h) to seat(1).hand"],
        ["lay(top(seat(2).hand), seat(1).hand)"],
        ["move best(seat(2)) to seat(1).hand"],
        ["move (top(seat(2).hand) otherwise top(row)) to seat(1).hand"],
        ["move first(c in seat(2).hand where c.n > 0) to seat(1).hand"],
        ["move seat(2).hand to bag", "move top(bag) to table", TAKE % "table"],
        ["{for: me in list(seat(2)), do: move top(me.hand) to left(me).hand}"],
        [
            "{for: p in list(seat(2)), do: 'move top(p.hand) to slot[1]'}",
            "move slot[1] to seat(1).hand",
        ],
        ["{for: c in seat(2).hand, do: {if: empty(seat(1).hand), then: move c to seat(1).hand}}"],
        [
            "let done = false",
            "{for: c in seat(2).hand, do: {if: not done, then: [move c to table, done = true]}}",
            TAKE % "table",
        ],
        [
            "{for: c in seat(2).hand, do: {if: empty(kept), then: kept = list(c)}}",
            "move kept to seat(1).hand",
        ],
    ],
    ids="; ".join,
)
def test_a_card_that_is_taken_blind_may_be_any(steps):
    assert taken(played := game(*steps)) == set("12345")
    assert Lockstep(played).play(1) is not FAULT


@pytest.mark.parametrize(
    ("steps", "card"),
    [
        (["move sort(c in seat(2).hand by -c.n) to row", TAKE % "row"], "5"),
        (["{choose: arrange, who: seat(2)}", TAKE % "row"], "1"),
        (["show seat(2).hand", "move seat(2).hand to row", TAKE % "row"], "1"),
        (["move seat(2).hand to table", TAKE % "table"], "1"),
        (["{for: me in list(seat(2)), do: move top(me.hand) to table}", TAKE % "table"], "5"),
    ],
)
def test_an_order_that_the_rules_or_a_player_gave_is_kept(steps, card):
    assert taken(game(*steps)) == {card}


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("say $(top(seat(2).hand).n)", set("12345")),
        ("say $(worth(seat(2)))", set("12345")),
        ("{if: top(seat(2).hand).n > 2, then: say high, else: say low}", {"High", "Low"}),
        ("{if: empty(row) and first(seat(2).hand).n > 2, then: say A, else: say B}", set("AB")),
    ],
)
def test_a_card_that_is_only_read_blind_may_be_any(step, words):
    played = game(step)
    assert {finished(played, seed).events(0)[-1].text.title() for seed in range(40)} == words
    assert Lockstep(played).play(1) is not FAULT


@pytest.mark.parametrize(
    "step",
    [
        "{if: k <= 2 and top(seat(k).hand).n > 0, then: show top(seat(k).hand)}",
        "{if: p != none and top(p.hand).n > 0, then: show top(p.hand)}",
    ],
)
def test_a_hand_that_a_condition_guards_against_is_not_drawn_from(step):
    played = game("let k = 2", "k += 1", "let p = first(o in players where empty(card))", step)
    assert finished(played, 1).chance_history == []


def test_a_loop_that_treats_each_card_by_itself_costs_no_chance():
    loop = "{for: c in seat(2).hand, do: {if: c.n > 2, then: move c to table}}"
    assert finished(game(loop), 1).chance_history == []


def test_no_chance_is_spent_on_an_order_that_is_shuffled_or_never_read():
    assert finished(game("move seat(2).hand to row"), 1).chance_history == []
    shuffled = game("move seat(2).hand to row", "mix", TAKE % "row")
    assert len(finished(shuffled, 1).chance_history) == 4


def test_the_cards_that_lay_there_stay_in_place_and_triggers_get_the_card_that_moved():
    steps = "move card[3] to row", "move top(seat(2).hand) to row", TAKE % "row"
    view = (state := finished(game(*steps), 2)).view("all")
    assert zone(view, "seat 1 hand") == ["3"]
    [noted] = [one.value for one in view.variables if one.name == "noted"]
    assert noted == ["3", *zone(view, "row")] and len(state.chance_history) == 1


@pytest.mark.parametrize(
    "steps",
    [
        ["show top(seat(2).hand)", "move top(seat(2).hand) to seat(1).hand"],
        [
            "{if: top(seat(2).hand).n > 0, then: [say $(top(seat(2).hand).n), "
            "move top(seat(2).hand) to seat(1).hand]}"
        ],
    ],
)
def test_a_blind_draw_is_one_card_until_cards_move(steps):
    played = game(*steps)
    for seed in range(8):
        state = finished(played, seed)
        told = next(one for one in state.events(0) if one.kind in ("show", "say"))
        [card] = zone(state.view(0), "seat 1 hand")
        assert (told.cards[0].card.label if told.cards else told.text) == card
    assert taken(played) == set("12345")


def test_both_ends_of_a_hand_are_two_cards_and_its_only_card_costs_no_chance():
    ends = "let a = first(seat(2).hand)", "let b = top(seat(2).hand)", "move list(a, b) to table"
    played = game(*ends)
    assert {len(zone(finished(played, seed).view(0), "table")) for seed in range(20)} == {2}
    last = game("move first(card, 4) to table", "move top(seat(2).hand) to seat(1).hand")
    assert finished(last, 1).chance_history == []


def test_samples_follow_the_cards_into_the_row():
    state = game("move seat(2).hand to row", *[TAKE % "row"] * 4).start(5)
    for _ in random_steps(state, 1):
        sample = state.sample(0, 1)
        assert sample.exact and sample.knowledge(0) == state.knowledge(0)


def test_hidden_cards_are_offered_by_place_and_not_as_the_card_list_has_them():
    laid = game("move card to row", "mix", TAKE % "(c in card where zone(c) == row)")
    offers = {tuple(laid.start(seed).moves(0)) for seed in range(5)}
    assert offers == {tuple(f"take row {place}" for place in range(1, 6))}
    assert Lockstep(laid).play(1) is not FAULT


ROLL = """
variables:
  code: {start: 0, seen_by: nobody}
  spy: {per: player, start: false, seen_by: owner}
  shown: {start: 0}
procedures: {store(n): code = n}
play: %s
"""


@pytest.mark.parametrize(
    ("steps", "is_told"),
    [
        ("[pick d from 1..6, code = d]", False),
        ("[pick d from 1..6, let twice = 2 * d, code += twice]", False),
        ("[pick d from 1..6, store(d)]", False),
        ("[pick p from players, p.spy = true]", False),
        ("[pick d from 1..2, {if: d == 1, then: code = 1, else: code = 2}]", False),
        ("[openly pick d from 1..6, code = d]", True),
        ("[pick s from players, {for: p in players where p != s, do: p.spy = true}]", False),
        ("[pick d from 1..6, {repeat: d, do: code += 1}]", False),
        ("[pick d from 1..6, shown += d]", True),
    ],
)
def test_a_pick_that_decides_a_secret_is_not_told(steps, is_told):
    rolling = game_from(ROLL % steps)
    assert any(one.kind == "pick" for one in rolling.start(1).events("spectator")) == is_told
    assert any(one.code == "assumed" for one in rolling.warnings) != is_told


def test_a_role_that_is_revealed_later_is_secret_until_then():
    rolling = game_from(ROLL % "[pick s from players, s.spy = true, say It was $s]")
    assert [one.kind for one in rolling.start(1).events("spectator")] == ["say"]
    assert all(one.code == "unused" for one in rolling.warnings)


def test_the_same_words_mean_another_hand_once_their_player_has_changed():
    steps = "move card[1] to seat(1).hand", "let p = seat(1)", "show top(p.hand)", "p = seat(2)"
    played = game(*steps, "move top(p.hand) to table")
    assert {zone(finished(played, seed).view(0), "table")[0] for seed in range(30)} == set("2345")
