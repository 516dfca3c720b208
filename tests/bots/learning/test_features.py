"""Inside the fast engine the true table lies open. Features must not look at its secrets."""

import pytest

from fast.unknown_cards import find_unknown
from knowledge.test_secret_places import sea_battle
from playing import bundled, game_from
from tablerules.bots.compiled.feature_schema import NUMBER
from tablerules.bots.compiled.features import values as value_features
from tablerules.bots.compiled.memory import attach_memory, clear_memory
from tablerules.bots.compiled.network import Policy, add_row
from tablerules.bots.compiled.policy import move_probabilities
from tablerules.bots.compiled.workspace import workspace
from tablerules.bots.learning.expressions import ExpressionFinder
from tablerules.bots.learning.workspace_writer import WorkspaceWriter
from tablerules.compiler.wasm.build import Build
from tablerules.fast.runtime.chance import below, mixed
from tablerules.fast.runtime.machine import apply, move_count, start
from tablerules.fast.runtime.rules import EVERYONE, OWNER
from tablerules.fast.runtime.samples import UnknownCard, sample
from tablerules.fast.runtime.states import restore, save, size_to_save
from tablerules.fast.runtime.table import UNTIMED, table, values
from tablerules.fast.subset import F32, Array, Record
from tablerules.game.internals import program_of
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.terms import Arithmetic, subterms

POINTERS = """
cards: {card: {one_per: {value: 1..5}}}
zones:
  row: {holds: card, seen_by: nobody}
  hand: {holds: card, seen_by: owner, per: player}
variables:
  code: {start: 0, seen_by: nobody}
  wish: {per: player, start: 0, seen_by: owner}
setup: [move card to row, shuffle row, pick code from 1..3, move top(row) to seat(2).hand]
play: [{repeat: 3, do: [{choose: look, who: seat(1)}, {choose: look, who: seat(2)}]}]
actions:
  look:
    with: {one: row}
    do:
      - show one to me
      - me.wish += one.value + code + left(me).wish % 2
      - me.wish += count(c in left(me).hand where c.value > one.value)
      - me.wish += position(one, card) + first(row).value
"""


class Comparison(Record):
    policy: Policy
    room: int
    unknown: Array[UnknownCard]
    flags: Array[bool]
    probs: Array[F32]
    compared: int


def greatest_change(comparison: Comparison, seed: int) -> float:
    """Of a move's probability, when the secrets are dealt anew, along a random game."""
    change = 0.0
    attach_memory()
    clear_memory()
    start(seed)
    for step in range(150):
        if table.over:
            break
        seat = table.to_move
        size_to_save()
        saved = save(comparison.room)
        for move, prob in enumerate(move_probabilities(comparison.policy, seat)):
            comparison.probs[move] = prob
        sample(seat, find_unknown(seat, comparison.unknown, comparison.flags), step)
        for variable in workspace.schema.variables:
            if variable.seen_by != EVERYONE and variable.encoding.what == NUMBER:
                values()[variable.first + (1 - seat) * (variable.seen_by == OWNER)] += 1
        workspace.is_scored = False
        for move, prob in enumerate(move_probabilities(comparison.policy, seat)):
            change = max(change, abs(prob - comparison.probs[move]))
            comparison.compared += move
        restore(saved)
        apply(seat, below(mixed(seed + step), move_count(seat)), UNTIMED)
    return change


def change_with_the_place(comparison: Comparison, seed: int) -> float:
    """Of a shot's probability, when the other seat has hidden its ship in each other place."""
    change = 0.0
    attach_memory()
    for place in range(9):
        clear_memory()
        start(seed)
        apply(0, 0, UNTIMED)
        apply(1, place, UNTIMED)
        workspace.is_scored = False
        for move, prob in enumerate(move_probabilities(comparison.policy, 0)):
            change = max(change, abs(prob - comparison.probs[move]) if place else 0.0)
            comparison.probs[move] = prob
            comparison.compared += move
    return change


def change_in(game, job=greatest_change):
    """With every expression, and with random weights for every feature."""
    build = Build(game)
    writer = WorkspaceWriter(build, game)
    engine = build.link([job, add_row])
    writer.install(engine)
    policy = writer.new_policy()
    for key, _ in [*writer.expressions, (1, None)]:
        engine.call(add_row, policy, key)
    rooms = {
        "unknown": engine.array(Array[UnknownCard], 2000),
        "probs": engine.array(Array[F32], 5000),
    }
    rooms["flags"] = engine.array(Array[bool], 2**16)
    comparison = engine.record(Comparison, policy=policy, room=engine.reserve(2**22), **rooms)
    change = engine.call(job, comparison, 1)
    with engine.memory.in_use():
        assert comparison.compared
    return change


@pytest.mark.parametrize("ruleset", ["hanabi", "limits", "gin-rummy", "deck-builder"])
def test_no_probability_changes_with_the_hidden_cards(ruleset):
    assert change_in(bundled(ruleset)) < 1e-6


def test_no_probability_changes_with_secrets_that_the_rules_read(monkeypatch):
    assert change_in(game_from(POINTERS)) < 1e-6
    monkeypatch.setattr(value_features, "spots", sees_all)
    assert change_in(game_from(POINTERS)) > 1e-4


def test_no_probability_changes_with_a_secret_place():
    assert change_in(sea_battle(), change_with_the_place) < 1e-6
    assert change_in(sea_battle(seen_by="everyone"), change_with_the_place) > 1e-4


def sees_all(seat: int, token: int) -> bool:
    return True


def test_a_card_in_hand_is_measured_against_the_open_part_of_a_limit():
    """The rules of Limits ask only about a card that may be none, and the raises are secret."""
    flow = program_of(bundled("limits")).checked
    [action] = [one for one in Parts(flow).actions if one.procedure.name == "play_one"]
    terms = (
        part for one in ExpressionFinder(flow).of_a_stage(action, 0) for part in subterms(one.term)
    )
    assert any(isinstance(term, Arithmetic) and term.sign == "-" for term in terms)
