"""Samples find where the pieces of a secret board may lie, however the rules lay and find them."""

from dataclasses import replace
from itertools import islice

import pytest

from playing import game_from, play_out, random_steps
from tablerules.knowledge.samples.history_search import HistorySearch

GAME = """
enums: {heading: [across, down]}
cards:
  ship: {one_per: {length: 2..4}}
zones:
  sea: {holds: ship, seen_by: owner, per: player, capacity: 1, board: {shape: squares, rows: 6}}
variables:
  fired: {type: list of zone of ship, quiet: true}
  damage: {per: ship, start: 0}
functions:
  run(bow, way, n):
    let: {south: 1 if way == down else 0}
    is: me.sea[row(bow) + i * south, column(bow) + i * (1 - south)] for i in 0..n - 1
play:
  - for: me in list(seat(1))
    do: {for: boat in ship, do: LAYING}
  - repeat: 30
    do: {choose: shoot, who: seat(2)}
actions:
  lay(boat):
    with: {berth: "lines(me.sea, boat.length)"}
    require: {free: all(empty(s) for s in berth)}
    do: move boat to berth
  steer(boat):
    with: {bow: me.sea, way: heading}
    require: {fits: "all(s != none and empty(s) for s in run(bow, way, boat.length))"}
    do: move boat to run(bow, way, boat.length)
  shoot:
    with: {spot: seat(1).sea - fired}
    do:
      - fired += list(spot)
      - if: empty(spot)
        then: say Miss
        else: [say Hit, SINKING]
"""
BY_LINE, BY_BOW = "{choose: lay(boat)}", "{choose: steer(boat)}"
BY_CHANCE = (
    '["pick berth from (b in lines(me.sea, boat.length) where all(empty(s) for s in b))",'
    " move boat to berth]"
)
SHOWN = "{if: empty(places(top(spot)) - fired), then: turn spot face up}"
REMOVED = "{if: empty(places(top(spot)) - fired), then: destroy spot}"
COUNTED = "top(spot).damage += 1, {if: top(spot).damage == top(spot).length, then: say Sunk}"


def late_in_the_game(laying, sinking):
    state = game_from(GAME.replace("LAYING", laying).replace("SINKING", sinking)).start(seed=1)
    shots = [move for _, move in islice(random_steps(state, 1), 27)][:-1]
    return state, {move.split()[-1] for move in shots if move.startswith("shoot")}


def taken(state):
    return {zone.key for zone in state.view("all").zones if zone.key and zone.cards}


@pytest.mark.parametrize(
    ("laying", "sinking"),
    [(BY_LINE, SHOWN), (BY_BOW, COUNTED), (BY_CHANCE, REMOVED)],
    ids=["sunk ships are shown", "damage is counted", "sunk ships are removed"],
)
def test_a_sample_is_exact_after_many_shots(laying, sinking):
    state, shot = late_in_the_game(laying, sinking)
    samples = [state.sample(1, seed) for seed in range(4)]
    assert all(one.exact and taken(one) & shot == taken(state) & shot for one in samples)
    assert len({frozenset(taken(one)) for one in samples}) > 1


def test_an_inexact_sample_still_honours_hits_and_misses(monkeypatch):
    search = HistorySearch.run
    monkeypatch.setattr(HistorySearch, "run", lambda *call: replace(search(*call), found=False))
    state, shot = late_in_the_game(BY_LINE, "say Ouch")
    sample = state.sample(1, 0)
    assert not sample.exact
    assert (len(taken(sample)), taken(sample) & shot) == (9, taken(state) & shot)


MINES = """
cards: {mine: {copies: 6}}
zones:
  field: {holds: mine, seen_by: nobody, board: {shape: squares, rows: 6, diagonals: true}}
setup:
  - for: one in mine
    do: [pick spot from (s in field where empty(s)), move one to spot]
play: {repeat: 12, do: {choose: sound, who: seat(1)}}
actions:
  sound:
    with: {spot: field}
    do: say $(count(s in neighbours(spot) where not empty(s))) nearby
"""


def test_a_sample_honours_how_many_of_some_places_are_taken():
    state = play_out(game_from(MINES).start(seed=1), 1)
    samples = [state.sample(0, seed) for seed in range(2)]
    assert all(one.exact for one in samples) and taken(samples[0]) != taken(samples[1])
