"""Whatever holds a secret, a sample owes nothing to it and keeps to what was seen."""

from collections import Counter

import pytest

from playing import bundled, game_from, play, play_out, zone
from tablerules.bots import Seat, make_bot
from tablerules.game.internals import known_to, table_of

TREASURE = """
cards: {tile: {one_per: {n: 1..6}}}
zones: {row: {holds: tile, seen_by: nobody}}
variables: {treasure: {type: tile or none}, found: {start: 0}}
play: [move tile to row, shuffle row, PICK, {choose: dig(PLACE), who: seat(2)}]
actions:
  dig(wanted): {with: {t: row}, do: found = 1 if t == wanted else 0}
scoring: {points: found if me == seat(2) else 0}
"""


@pytest.mark.parametrize("name", ["treasure", "a_local"])
def test_a_bot_does_not_find_a_card_that_something_points_at(name):
    game = game_from(TREASURE.replace("PICK", f"pick {name} from row").replace("PLACE", name))
    states = [game.start(seed) for seed in range(12)]
    assert len({make_bot("hard", game, 0).choose(Seat(state, 1)) for state in states}) == 1
    hits = sum(play(states[0].sample(1, seed), "dig row 3").scores[1] for seed in range(120))
    assert 8 < hits < 34


def test_a_card_that_was_named_stays_in_the_hand():
    text = """
    cards: {card: {one_per: {n: 1..8}}}
    zones: {deck: {holds: card, seen_by: nobody}, hand: {holds: card, seen_by: owner, per: player}}
    variables: {named: {start: 0}}
    setup: [move card to deck, shuffle deck, move top(deck) to seat(1).hand]
    play: [{choose: declare, who: seat(1)}, {choose: rest, who: seat(2)}]
    actions: {declare: {with: {c: me.hand}, do: named = c.n}, rest: {}}
    """
    state = play(game_from(text).start(chance=["5"]), "declare 5")
    assert {zone(state.sample(1, n).view("all"), "seat 1 hand")[0] for n in range(20)} == {"5"}


@pytest.mark.parametrize(("direction", "seats_on"), [("left", 1), ("across", 2), ("right", 3)])
def test_every_seat_remembers_the_cards_that_it_passed(direction, seats_on):
    state, passed = bundled("hearts").start(seed=1, chance=[direction]), [set() for _ in range(4)]
    while state.view(0).decision == "sealed":
        seat = state.to_move[0]
        move = state.moves(seat)[-1]
        passed[seat].add(move.split(" ", 1)[1])
        state.apply(seat, move)
    for seat in range(4):
        place = f"seat {(seat + seats_on) % 4 + 1} hand"
        assert set(zone(state.view(seat, remember=True), place)) == {*passed[seat], "a hidden card"}
        assert passed[seat] <= set(zone(state.sample(seat, seat).view("all"), place))


def test_a_seat_that_could_not_follow_clubs_has_none_in_any_world():
    suits = [(2, 3, "clubs"), (4, 5, "diamonds"), (6, 7, "clubs"), (8, 9, "clubs")]
    hands = [[f"{low} of {suit}", f"{high} of {suit}"] for low, high, suit in suits]
    state = bundled("hearts").start(1, position={"phase": "play_tricks", "zones": {"hand": hands}})
    play(state, "play 2 of clubs", "play 4 of diamonds")
    held = {zone(state.sample(0, seed).view("all"), "seat 2 hand")[0] for seed in range(100)}
    assert len(held) > 20 and not any("clubs" in card for card in held)
    [(table, masks, _)] = known_to(state, 0).determinizations(0, 4, None)
    [card] = table.zones[table.rules.zone_kinds["hand"].zones_of(1)[0]]
    assert masks[card] and not masks[card] & (1 << 13) - 1


GO_FISH = """
players: 3
cards: {card: {one_per: {rank: 1..8}, copies: 4}}
zones: {deck: {holds: card, seen_by: nobody}, hand: {holds: card, seen_by: owner, per: player}}
setup:
  - move card to deck
  - shuffle deck
  - {for: p in players, do: "move top(deck, 4) to p.hand"}
play: {turns: clockwise, until: empty(deck), do: {choose: ask}}
actions:
  ask:
    with: {wanted: 1..8}
    require: {held: any(c.rank == wanted for c in me.hand)}
    do:
      - let fish = c in left(me).hand where c.rank == wanted
      - {if: empty(fish), then: move top(deck) to me.hand, else: [show fish, move fish to me.hand]}
"""


def test_after_a_refused_ask_only_the_asker_holds_that_rank():
    state = game_from(GO_FISH).start(chance=list("123455661122"))
    play(state, "ask 3")
    for seed in range(40):
        view = state.sample(2, seed).view("all")
        assert "3" in zone(view, "seat 1 hand") and "3" not in zone(view, "seat 2 hand")


CODE = """
players: 1
variables: {code: {start: 0, seen_by: nobody}}
setup: pick code from 1..99
play: {for: me in players, do: {repeat: 3, do: [choose: guess, say $(code % 2)]}}
actions:
  guess: {with: {n: 1..100}, do: "say $('low' if n < code else 'high')"}
"""


def code_of(state):
    return next(one.value for one in state.view("all").variables if one.name == "code")


def test_a_secret_number_is_drawn_anew_within_what_was_said():
    game = game_from(CODE)
    state = play(game.start(chance=["41"]), "guess 30", "guess 50")
    assert {code_of(state.sample(0, seed)) for seed in range(80)} == set(range(31, 50, 2))


def test_secret_bids_that_come_out_later_are_kept_and_the_others_vary():
    text = """
    players: 3
    variables: {bid: {per: player, start: 0, seen_by: owner}, spent: {per: player, start: 0}}
    play:
      repeat: 7
      do: [sealed: offer, {choose: wait, who: seat(1)}, {for: p in players, do: p.spent += p.bid}]
    actions: {offer: {secret: true, with: {n: 0..9}, do: me.bid = n}, wait: {}}
    """
    state = game_from(text).start(seed=0)
    for round_ in range(6):
        play(state, *(f"offer {(round_ * 3 + seat) % 10}" for seat in range(3)), "wait")
    play(state, "offer 1", "offer 2", "offer 3")
    samples = [state.sample(0, seed) for seed in range(4)]
    assert all(one.exact and one.view(0) == state.view(0) for one in samples)
    assert len({str(one.view("all").variables) for one in samples}) > 2


def test_hidden_dice_are_rolled_anew_and_ones_own_are_kept():
    state = bundled("liars-dice").start(chance=[2, 5])
    views = [state.sample(0, seed).view("all") for seed in range(120)]
    assert {tuple(zone(view, "seat 1 cup")) for view in views} == {("2",)}
    sides = Counter(zone(view, "seat 2 cup")[0] for view in views)
    assert len(sides) == 6 and min(sides.values()) > 8


NEEDLE = """
players: 1
variables: {code: {start: 0, seen_by: nobody}, turns_made: {start: 0}}
setup: pick code from 1..9000
play:
  - for: me in players
    do:
      - {repeat: 2, do: [choose: go, 'say $(code * 7919 % 9001)']}
      - say $(1 / (1 if code == 4321 else 0))
actions: {go: {do: turns_made += 1}}
"""


def test_where_no_world_is_found_the_sample_says_so_and_the_rules_are_not_blamed():
    state = play(game_from(NEEDLE).start(chance=["4321"]), "go")
    sample = Seat(state, 0).quick_sample(0)
    assert not sample.exact and not sample.clone().exact
    assert (sample.view(0), sample.moves(0)) == (state.view(0), state.moves(0))
    assert table_of(sample).values != table_of(state).values
    assert play_out(sample, 0).over and state.exact


def test_a_secret_variable_of_a_position_does_not_reach_a_sample():
    game = game_from(CODE)
    one, other = (game.start(position={"variables": {"code": code}}) for code in (7, 88))
    codes = [[code_of(state.sample(0, seed)) for seed in range(10)] for state in (one, other)]
    assert codes[0] == codes[1] and len(set(codes[0])) > 3
