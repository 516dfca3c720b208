"""The flow is cut once, so both engines have the same frames and count the same steps."""

import random
from bisect import bisect_left

import pytest

from fast.lockstep import FAULT, Lockstep
from playing import game_from
from tablerules import RulesetError
from tablerules.compiler.wasm.build import Build
from tablerules.diagnostics.limits import STEPS_PER_MOVE
from tablerules.game.internals import program_in, program_of, table_of

ROUNDS = {
    "a call that is inlined": "add",
    "a call with a frame": "descend(2)",
    "a branch that may pause": "{if: n >= 0, then: [add, pick k from 1..3]}",
    "a loop within the loop": "{for: k in 1..3, do: [pick j from 1..3, add]}",
    "a long chain of jumps": f"[add{', shuffle deck' * 30}]",
    "calls that fill several rounds": f"[add{', descend(0)' * 60}]",
}
# These go through the engine's loop several times, but run nothing twice.
SINGLE_ROUNDS = {
    "a long chain of jumps": ROUNDS["a long chain of jumps"],
    "empty cells": "[job.effect, job.effect, job.effect]",
    "loops of one round each": "{repeat: 1, do: {repeat: 1, do: {repeat: 1, do: shuffle deck}}}",
}


def looping(round_, rounds):
    return game_from(
        f"""
cards: {{card: {{one_per: {{rank: 1..2}}}}}}
tables:
  role: {{columns: {{effect: steps}}, rows: {{idle: {{}}, busy: {{effect: shuffle deck}}}}}}
zones: {{deck: {{holds: card, seen_by: everyone}}}}
variables: {{n: {{start: 0, quiet: true}}, rounds: {{start: 0, quiet: true}}, job: {{start: idle}}}}
procedures:
  add: n += 1
  descend(depth): {{if: depth > 0, then: descend(depth - 1), else: add}}
actions:
  go: {{do: {{while: rounds < {rounds}, do: [rounds += 1, {round_.strip("[]")}]}}}}
play: {{choose: go, who: seat(1)}}"""
    )


def runs_away(game):
    try:
        game.start(seed=0).apply(0, "go")
    except RulesetError as error:
        assert f"{STEPS_PER_MOVE:,} steps" in str(error)
        return True
    return False


@pytest.fixture
def low_limit(monkeypatch):
    monkeypatch.setattr("tablerules.engine.machine._ROUNDS", range(200))
    monkeypatch.setattr("tablerules.fast.runtime.machine.ROUNDS_PER_MOVE", 200)


@pytest.mark.parametrize("round_", SINGLE_ROUNDS.values(), ids=SINGLE_ROUNDS)
def test_a_round_of_a_loop_counts_once_however_it_is_cut(round_, low_limit):
    assert Lockstep(looping(round_, 198)).play(0) is not FAULT
    assert runs_away(looping(round_, 202))


@pytest.mark.parametrize("round_", ROUNDS.values(), ids=ROUNDS)
def test_both_engines_stop_a_runaway_in_the_same_round(round_, low_limit):
    too_many = bisect_left(range(256), True, key=lambda count: runs_away(looping(round_, count)))
    assert Lockstep(looping(round_, too_many - 1)).play(0) is not FAULT
    assert Lockstep(looping(round_, too_many)).play(0) is FAULT


LOCALS = """
cards: {card: {one_per: {rank: 1..2}}}
variables: {n: {start: 0}}
procedures:
  with_list: [let items = 1..n, {choose: go, who: seat(1)}, n += count(items)]
  with_number: [let number = n + 7, {choose: go, who: seat(1)}, n += number]
actions: {go: {do: n += 1}}
play: [with_list, with_number, with_number, with_list]
scoring: {n: n}
"""


def test_a_slot_is_reused_only_for_its_own_type():
    game = game_from(LOCALS)
    _, waiting = [*program_of(game).waiting_frames(table_of(game.start()))][-1]
    assert sorted(map(str, waiting.frame.types)) == ["list of number", "number"]


def test_only_a_local_that_is_yet_to_be_read_is_live():
    game = game_from(LOCALS)
    state = game.start()
    state.apply(0, "go")
    slots, waiting = [*program_of(game).waiting_frames(table_of(state))][-1]
    assert [slots[slot] for slot, _ in waiting.live] == [8]


def test_a_list_that_is_handed_back_survives_garbage_collection():
    """The action returns through the engine's loop, just after the heap has filled up."""
    game = game_from(
        """
cards: {card: {one_per: {rank: 1..2}}}
variables: {n: {start: 0}}
play:
  turns: clockwise
  until: n > 300
  do:
    - choose lists from 2 of (1..k for k in 3000..3003)
    - let filler = (1..9000 for k in 1..9)
    - n += 1 + (count(filler) + sum(sum(one) for one in lists)) % 7
scoring: {n: n}"""
    )
    assert Lockstep(game).play(0, most_moves=8) is not FAULT


def test_a_list_that_is_picked_survives_garbage_collection():
    """Of so many picks in a row, some go on through the engine's loop, with a full heap."""
    picks = "".join(
        f"""
  - pick picked{place} from ((n % 5 + k)..9 for k in 1..3)
  - filler = ((n % 5 - k)..900 for k in 1..{20 + 2 * place})
  - filler = (1..k for k in 1..2)
  - n += sum(picked{place})"""
        for place in range(14)
    )
    game = game_from(
        f"""
cards: {{card: {{one_per: {{rank: 1..2}}}}}}
variables: {{n: {{start: 0}}, filler: {{type: list of list of number}}}}
play:{picks}
scoring: {{n: n}}"""
    )
    assert Lockstep(game).play(0) is not FAULT


EVERY_TYPE = """
teams: 2
players: 4
enums: {suit: [red, blue]}
cards: {die: {copies: 3, sides: {pips: 1..3}}}
zones: {cup: {holds: die, seen_by: everyone}}
variables:
  n: {start: 0}
  stock: {type: number per suit}
  note: {type: text}
procedures:
  descend(depth, path):
    - let words = "deep" if depth > 1 else "shallow"
    - let odd = n % 2 == 1
    - let maybe = depth if odd else none
    - let one = top(cup)
    - let sides = one.faces
    - let place = cup
    - let kept = stock
    - let who = seat(1 + n % 4)
    - let side = who.team
    - pick colour from suit
    - choose several from 1..2 of (1..k for k in 1..3)
    - stock[colour] += 1
    - if: depth > 0
      then: {for: k in 1..2, do: "descend(depth - 1, path + list(k))"}
    - race: call
      tie: 10
      limit: 100
      do: [{sealed: bid}, n += count(r in reactions where r.right)]
    - move top(sides) to place
    - note = words
    - n += sum(path) + kept[colour] + sum(sum(k) for k in several) + number(who) + one.pips
    - n += (1 if odd else 2) + (3 if maybe == none else 4) + (5 if side == me.team else 6)
  ending: {may_repeat: bid}
actions:
  call: {with: {guess: suit}, right: guess == red}
  bid: {with: {low: 1..2, high: low..3}, do: n += low * high}
setup: move die to cup
play:
  - let start = 1..(n + 2)
  - for: round in 1..2
    do: {turns: clockwise, until: n > 300 * round, do: ["descend(2, start)", ending]}
  - n += sum(start)
scoring: {n: n}
"""


@pytest.mark.parametrize("position", [None, {"rest": "cup", "phase": "ending"}])
def test_frames_are_handed_over_with_locals_of_every_type(position):
    game, rng = game_from(EVERY_TYPE), random.Random(0)
    state = game.start(seed=0, position=position)
    lockstep = Lockstep(game, build=Build(game, program_in(state)))
    while not state.over:
        lockstep.fast.take_over(table_of(state))
        assert lockstep.play_on(state, rng, most_moves=5) is not FAULT
