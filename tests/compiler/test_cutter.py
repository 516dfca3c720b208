"""The flow is cut once, so both engines have the same frames and count the same steps."""

from bisect import bisect_left

import pytest

from fast.lockstep import FAULT, Lockstep
from playing import game_from
from tablerules import RulesetError
from tablerules.diagnostics.limits import STEPS_PER_MOVE
from tablerules.game.internals import program_of, table_of

ROUNDS = {
    "a call that is inlined": "add",
    "a call with a frame": "descend(2)",
    "a branch that may pause": "{if: n >= 0, then: [add, pick k from 1..3]}",
    "a loop within the loop": "{for: k in 1..3, do: [pick j from 1..3, add]}",
    "a long chain of jumps": f"[add{', shuffle deck' * 30}]",
}


def looping(round_, rounds):
    return game_from(
        f"""
cards: {{card: {{one_per: {{rank: 1..2}}}}}}
zones: {{deck: {{holds: card, seen_by: everyone}}}}
variables: {{n: {{start: 0, quiet: true}}, rounds: {{start: 0, quiet: true}}}}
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


@pytest.mark.parametrize("round_", ROUNDS.values(), ids=ROUNDS)
def test_both_engines_stop_a_runaway_in_the_same_round(round_, monkeypatch):
    monkeypatch.setattr("tablerules.engine.machine._INSTRUCTIONS", range(200))
    monkeypatch.setattr("tablerules.fast.runtime.base.STEPS_PER_MOVE", 400)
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
