"""Live fields, lifetimes and created cards tell a seat nothing that it does not know."""

import pytest

from commands import run
from enumeration import walk
from fast.lockstep import FAULT, Lockstep
from knowledge.test_information_sets import examine
from playing import completed, game_from

GAME = """
cards:
  card:
    fields: {n: number}
    list: [{n: 1}, {n: 2}, {n: 3}, {n: 4, copies: 0}]
    label: c$n
    spares: 2
    live: {n: {in: board, is: n + this.boost + AURA}}
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, seen_by: owner, per: player}
  board: {holds: card, seen_by: everyone, per: player}
variables: {boost: {per: card, start: 0, until: [own turn_started, leaves board]}, turn: {start: 0}}
setup:
  - move card to deck
  - shuffle deck
  - move top(deck) to seat(1).board
  - move top(deck) to seat(1).hand
play: {turns: clockwise, until: turn == 2, do: [turn += 1, {choose: [one, other]}]}
actions: {one: {do: ONE}, other: {do: OTHER}}
scoring: {points: sum(c.n for c in me.board + me.hand)}
"""
IN_HAND = "sum(printed(c.n) for c in me.hand)"


def game(one, other, aura="0"):
    return game_from(GAME.replace("ONE", one).replace("OTHER", other).replace("AURA", aura))


TOP = "top(seat(1).board)"
MOVES = {
    "into a deck": ("[create c4 in deck, shuffle deck]", "move deck to me.hand"),
    "out of a hand": ("create c4 in me.hand", "destroy left(me).hand", IN_HAND),
    "a copy": (f"[top(deck).boost += 1, create {TOP} in me.board]", "show deck", IN_HAND),
    "face down": (f"[destroy {TOP}, create c2 in seat(1).board]", "turn me.board face down"),
    "a secret copy": ("create top(seat(1).hand + deck) in me.hand", "create c4 in me.hand"),
    "destroyed unseen": ("[create c4 in deck, destroy deck]", "move (c for c in card) to me.hand"),
}


@pytest.mark.parametrize("name", MOVES)
def test_nothing_differs_within_an_information_set(name):
    played = game(*MOVES[name])
    counts = examine(0, walk(played, 400))
    assert not [key for key in counts if key.startswith("differs")]
    assert counts["possible"] == counts["samples"] > 0
    both = Lockstep(played)
    assert FAULT not in [both.play(seed) for seed in range(10)]


def on_board(state, viewer):
    return next(zone for zone in state.view(viewer).zones if zone.name == "board").cards[0]


def test_a_view_has_a_live_value_only_where_the_seat_can_work_it_out():
    position = {"zones": {"board": [[{"card": "c1", "boost": 10}]], "hand": [["c3"]]}}
    state = game("say A", "say B", IN_HAND).start(0, position=position | {"turn": "seat 2"})
    assert [on_board(state, one).live for one in (0, 1, "all")] == [
        {"n": 14},
        {"n": "unknown"},
        {"n": 14},
    ]
    card = on_board(state, 1)
    assert card.fields == {"n": 1}
    assert [one.until for one in card.variables] == [("own turn_started", "leaves board")]
    state.apply(1, "one")
    assert on_board(state, 0).live == {"n": 4}


def test_all_see_what_is_created_and_nobody_what_is_destroyed_unseen():
    state = game("create c4 in deck", "destroy first(deck)").start(0)
    before = len(state.events(0))
    state.apply(0, "one")
    state.apply(1, "other")
    moves = [event for event in state.events(0, before) if event.kind == "move"]
    assert [(event.cards[0].card.label, event.quiet) for event in moves] == [
        ("c4", False),
        ("a hidden card", False),
    ]


def test_a_copy_of_a_hidden_card_stays_hidden_and_a_named_card_is_told():
    played = game("create top(deck) in me.hand", "create c4 in me.hand")
    told = set()
    for deck in ("c1", "c2"):
        state = played.start(0, position={"zones": {"deck": [deck]}})
        state.apply(0, "one")
        told.add(state.knowledge(1))
        state.apply(1, "other")
        assert [card.label for card in hand_of(state, 0, viewer=0)] == [deck]
        assert [card.label for card in hand_of(state, 1, viewer=0)] == ["c4"]
    assert len(told) == 1


def hand_of(state, seat, viewer):
    zones = state.view(viewer, remember=True).zones
    return next(zone.cards for zone in zones if (zone.name, zone.seat) == ("hand", seat))


def test_validate_warns_where_a_hidden_cards_name_is_said(tmp_path):
    path = tmp_path / "game.yaml"
    text = GAME.replace("ONE", "say $(top(deck) is a c1)").replace("OTHER", "say B")
    path.write_text(completed(text.replace("AURA", "0")))
    assert "about the name of a hidden card" in run("validate", path, "--playouts", 5).out


def test_the_log_tells_where_a_card_is_created_and_that_one_goes(tmp_path):
    path = tmp_path / "game.yaml"
    text = GAME.replace("{do: ONE}", "{with: {c: me.hand}, do: [create c in me.hand, destroy c]}")
    text = text.replace("[one, other]", "one, else: end game").replace("OTHER", "say B")
    path.write_text(completed(text.replace("AURA", "0")))
    log = run("play", path, "--seats", "random,random", "--seed", 0).out
    assert "A card is created in seat 1's hand." in log
    assert "a card goes out of play." in log


def test_a_seat_sees_which_of_two_copies_is_picked():
    text = """
cards: {card: {copies: 2, label: Pup}}
zones: {board: {holds: card, seen_by: everyone, ordered: false}}
variables: {wounds: {per: card, start: 0, quiet: true}, hits: {start: 0}}
setup: [move card to board, first(board).wounds = 1]
actions:
  aim: {with: {c: board}, do: [{may: rest, who: seat(2)}, hits = c.wounds]}
  rest: {}
play: [{choose: aim, who: seat(1)}, {may: rest, who: seat(2)}]
scoring: {hits: hits}
"""
    start = game_from(text).start(0)
    assert len(start.moves(0)) == 2
    for move in start.moves(0):
        (state := start.clone()).apply(0, move)
        samples = [state.sample(1, seed) for seed in range(4)]
        for one in (state, *samples):
            one.apply(1, "decline")
        assert [one.scores for one in samples] == [state.scores] * 4


@pytest.mark.parametrize(
    ("action", "moves"),
    [
        ("{secret: true, with: {n: 1..2}, do: {if: n == 1, then: MINE, else: DUD}}", ["1", "2"]),
        ("{with: {spot: me.sea}, do: create Mine in spot}", ["sea a1", "sea b2"]),
    ],
    ids=["which card", "which place"],
)
def test_a_card_that_is_created_in_secret_tells_the_rival_nothing(action, moves):
    action = action.replace("MINE", "create Mine in me.hand").replace(
        "DUD", "create Dud in me.hand"
    )
    played = game_from(f"""
cards:
  card: {{fields: {{name: text}}, list: [{{name: Mine}}, {{name: Dud}}], copies: 0, spares: 2}}
zones:
  hand: {{holds: card, seen_by: owner, per: player}}
  sea: {{holds: card, seen_by: owner, per: player, board: {{shape: squares, rows: 2}}}}
actions: {{lay: {action}, rest: {{}}}}
play: [{{choose: lay, who: seat(1)}}, {{may: rest, who: seat(2)}}]
scoring: {{nothing: 0}}
""")
    states = [played.start(0) for _ in moves]
    for state, move in zip(states, moves, strict=True):
        state.apply(0, f"lay {move}")
    assert len({state.knowledge(1) for state in states}) == 1
    assert len({str(states[0].sample(1, seed).view(0)) for seed in range(12)}) > 1
