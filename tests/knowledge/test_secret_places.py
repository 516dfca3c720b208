"""A board that not everyone sees hides which places are taken, and otherwise plays as any does."""

from collections import Counter

import pytest

from enumeration import screen
from fast.lockstep import FAULT, Lockstep
from knowledge.test_information_sets import what_reaches
from playing import completed, game_from, random_steps
from small_boards import small_board
from tablerules import RulesetError
from tablerules.game.internals import table_of
from tablerules.language import checker
from tablerules.match.session.match import Match
from tablerules.match.session.starts import new_start
from tablerules.records.recording import Recording, checksum
from tablerules.source.ruleset_source import read_resolved

GAME = """
cards:
  ship: {copies: 2}
zones:
  sea: {holds: ship, seen_by: SEEN_BY, per: player, board: {shape: squares, rows: 3}}
play:
  - for: me in players
    do: HIDING
  - turns: clockwise
    do: {choose: shoot}
actions:
  hide:
    secret: SECRET
    with: {spot: me.sea}
    do: move ship[number(me)] to spot
  shoot:
    with: {spot: left(me).sea}
    do: {if: not empty(spot), then: HIT}
endings:
  sunk: {if: me.out, result: lose}
"""
BY_CHANCE = '[pick spot from me.sea, "move ship[number(me)] to spot"]'
PLACES = [f"{column}{row}" for row in "123" for column in "abc"]


def sea_battle(**changes):
    return game_from(sea_battle_text(**changes))


def sea_battle_text(**changes):
    parts = {"seen_by": "owner", "hiding": "{choose: hide}", "secret": "true"}
    text = GAME
    for name, part in (parts | {"hit": "left(me).out = true"} | changes).items():
        text = text.replace(name.upper(), part)
    return completed(text)


def hidden_at(game, place, by_chance=False):
    """Seat 1's ship is at a1, and seat 2's at this place."""
    if by_chance:
        return game.start(seed=0, chance=["seat 1 sea a1", f"seat 2 sea {place}"])
    state = game.start(seed=0)
    state.apply(0, "hide sea a1")
    state.apply(1, f"hide sea {place}")
    return state


def taken(view, seat):
    return [zone.key for zone in view.zones if zone.seat == seat and zone.key and zone.cards]


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"secret": "false"},
        {"seen_by": "nobody"},
        {"hiding": BY_CHANCE},
        {"hiding": BY_CHANCE, "seen_by": "nobody"},
    ],
    ids=str,
)
def test_nothing_that_reaches_the_rival_depends_on_the_place(changes):
    game, reached = sea_battle(**changes), []
    for place in ("b1", "c3"):
        state = hidden_at(game, place, "hiding" in changes)
        state.apply(0, "shoot seat 2 sea b2")
        state.apply(1, "shoot seat 1 sea b2")
        assert taken(state.view("all"), 1) == [place]
        assert taken(state.view(1), 1) == ([] if "seen_by" in changes else [place])
        seen = screen(state, 0), state.events(0), state.view("spectator"), state.events("spectator")
        reached.append((seen, what_reaches(state, 0, ["hide sea a1"], "greedy")))
    assert reached[0] == reached[1]


def test_the_rivals_screen_and_log_do_not_depend_on_the_place():
    text = sea_battle_text().replace("    secret: true", "    sentence: $me sails to $spot.")
    start, shown = new_start(read_resolved(text, "game.yaml"), seed=0), []
    for place in ("b1", "c3"):
        match = Match(Recording(start), ["human", "human"])
        match.play(0, "hide sea a1")
        match.play(1, f"hide sea {place}")
        prompt = match.prompt(0)
        previews = [match.previews(0).of(one.move) for one in prompt.options]
        shown.append((match.scene(0, prompt), match.log(0, whole=True), prompt, previews))
        assert place in match.log(1)[-1].text
    assert shown[0] == shown[1]


def test_the_rival_learns_only_how_many_cards_the_board_holds():
    state = hidden_at(sea_battle(), "c2")
    assert state.events(0)[-1].text == "From out of play, a card goes to seat 2's sea."
    assert state.events(1)[-1].text == "From out of play, ship goes to seat 2's sea c2."
    held = [(z.name, len(z.cards)) for z in state.view(0).zones if z.seat == 1 and z.cards]
    assert held == [("sea (hidden)", 1)]


def test_samples_cover_just_the_places_that_are_still_possible():
    state = hidden_at(sea_battle(), "c3")
    for place in PLACES[1:7]:
        state.apply(0, f"shoot seat 2 sea {place}")
        state.apply(1, f"shoot seat 1 sea {place}")
    found = Counter(taken(state.sample(0, seed).view("all"), 1)[0] for seed in range(30))
    assert found.keys() == {"a1", "b3", "c3"}


@pytest.mark.parametrize("hit", ["turn spot face up", "show spot"])
def test_a_card_that_comes_into_sight_is_seen_with_its_place(hit):
    state = hidden_at(sea_battle(hit=hit), "c2")
    state.apply(0, "shoot seat 2 sea c2")
    assert [one.zone for one in state.events(0)[-1].cards] == ["seat 2 sea c2"]
    assert taken(state.view(0), 1) == (["c2"] if hit.startswith("turn") else [])
    assert {taken(state.sample(0, seed).view("all"), 1)[0] for seed in range(3)} == {"c2"}


def test_a_shot_stays_open_though_it_destroys_a_card_or_moves_one():
    for hit in ("destroy spot", "move spot to first(neighbours(spot))"):
        state = hidden_at(sea_battle(hit=hit), "c2")
        state.apply(0, "shoot seat 2 sea c2")
        assert "Seat 1 chooses shoot: seat 2 sea c2." in [one.text for one in state.events(1)]


def test_a_position_keeps_the_place_secret_and_its_samples_vary():
    game = sea_battle(hiding="[]", hit="[turn spot face up, {choose: hide}]")
    states = [game.start(position={"zones": {"sea": [{}, {key: "ship"}]}}) for key in ("a2", "c1")]
    assert states[0].knowledge(0) == states[1].knowledge(0)
    states[0].apply(0, "shoot seat 2 sea b2")
    found = [taken(states[0].sample(0, seed).view("all"), 1) for seed in range(12)]
    assert {*map(len, found)} == {1} and ["b2"] not in found and len({*map(tuple, found)}) > 3


PAIRS = """
cards: {tile: {one_per: {n: 1..2}}}
zones:
  grid: {holds: tile, seen_by: SEEN_BY, per: player, board: {shape: squares, rows: 1, columns: 2}}
  bag: {holds: tile, seen_by: nobody}
setup: [move tile to bag, shuffle bag, DEALING]
play: {choose: flip, who: seat(2)}
actions: {flip: {with: {one: SOURCE}}}
"""


@pytest.mark.parametrize(
    ("seen_by", "dealing", "source"),
    [
        ("owner", "{for: s in seat(1).grid, do: move top(bag) to s}", "seat(1).grid"),
        ("nobody", '"move top(bag) to seat(1).grid[a1]"', "seat(1).grid"),
        ("owner", '"move top(bag) to seat(1).grid[a1]"', "c for s in seat(1).grid for c in s"),
    ],
    ids=["it is filled", "it is dealt in the open", "its hidden cards are chosen"],
)
def test_places_that_are_no_secret_stay_in_sight(seen_by, dealing, source):
    text = PAIRS.replace("SEEN_BY", seen_by).replace("DEALING", dealing).replace("SOURCE", source)
    assert "a1" in taken(game_from(text).start(seed=0).view(1), 0)


def played(game, seed):
    state, seen = game.start(seed), []
    try:
        for seat, _ in random_steps(state, seed):
            seen.append((state.moves(seat), checksum(state), state.scores))
    except RulesetError as error:
        return seen, str(error.diagnostics[0].message)
    return seen, checksum(state), state.scores


def test_a_secret_board_plays_as_one_with_plain_zones_does(monkeypatch):
    texts = [small_board(seed, large=False) for seed in range(16)]
    secret = [*map(game_from, texts)]
    monkeypatch.setattr(checker, "hide_places", lambda *_: [])
    for text, game in zip(texts, secret, strict=True):
        plain = game_from(text)
        assert [played(game, n) for n in range(6)] == [played(plain, n) for n in range(6)], text
    assert sum("sea (hidden)" in table_of(one.start()).rules.zone_kinds for one in secret) > 7


def test_the_engines_agree():
    lockstep = Lockstep(game_from(small_board(26)))
    assert FAULT not in map(lockstep.play, range(10))
