"""Choices that are left out, or that mix sorts, as players, onlookers and bots meet them."""

import shutil
from pathlib import Path

import pytest

from enumeration import walk
from fast.lockstep import FAULT, Lockstep
from knowledge import test_information_sets
from language.cases import HERE
from match.test_secrecy import leaks
from playing import completed, game_from
from tablerules import load
from tablerules.checks.examples import Examples
from tablerules.match.scenes.scene import Spot
from tablerules.match.session.match import Match
from tablerules.match.session.starts import example_start
from tablerules.records.recording import Recording
from tablerules.source.ruleset_source import read_resolved

BOLTS = HERE / "bolts.yaml"
SMALL = """
cards: {card: {one_per: {n: 1..3}}}
zones:
  row: {holds: card, seen_by: nobody}
  pile: {holds: card, seen_by: everyone}
  hand: {holds: card, seen_by: owner, per: player}
variables: {aimed: {type: card or player or none}, all: {type: list of card or player}}
setup: [move card to row, shuffle row, "move top(row, %d) to seat(1).hand"]
play: [{%s}, {may: peek, who: seat(2)}]
actions:
  peek: {do: show seat(1).hand}
  aim: %s
"""
ALONE = "choose: aim, who: seat(1)"
USE = "{if: t is a card, then: move t to pile, else: say Hit $t}"
SECRETS = {
    "a hand, a row or a player": (
        1,
        ALONE,
        f"{{with: {{t: me.hand + row + list(left(me))}}, do: [aimed = t, {USE}]}}",
    ),
    "kept in a variable": (2, ALONE, "{with: {t: me.hand + players}, do: aimed = t}"),
    "several": (2, ALONE, "{with: {ts: 2 of me.hand + list(me)}, do: all = ts}"),
    "by their kind": (0, ALONE, f"{{with: {{t: card + players}}, do: {USE}}}"),
    "by chance": (1, ALONE, f"{{do: [pick t from row + list(me), {USE}]}}"),
    "left out by a secret": (
        2,
        ALONE,
        "{with: {c: me.hand, t: {from: me.hand, if: c.n > 1}}, do: aimed = t}",
    ),
    "left out under seal": (
        1,
        "sealed: aim",
        "{secret: true, with: {t: {from: players, if: any(c.n > 1 for c in me.hand)}}}",
    ),
}


@pytest.mark.parametrize("parts", SECRETS.values(), ids=SECRETS)
def test_hidden_cards_stay_hidden(parts, monkeypatch):
    if parts is not SECRETS["kept in a variable"]:  # Other bots take a second to compile.
        monkeypatch.setattr(test_information_sets, "BOTS", ("random",))
    game = game_from(text := completed(SMALL % parts))
    counts = test_information_sets.examine(0, walk(game, 1_500))
    assert counts.keys() == {"rulesets", "states", "sets", "samples", "possible"}
    found, compared = leaks(text, most=12)
    assert found == {} and compared


def bolt_in_hand():
    position = "{rest: deck, zones: {hand: [[Bolt, Hare], []], board: [[Hare], [Bear]]}}"
    text = BOLTS.read_text().replace("setup: [", f"examples: {{a: {{position: {position}}}}}\n# [")
    start = example_start(Examples(read_resolved(text, "bolts.yaml")), "a", {}, 1)
    return Match(Recording(start), ["human", "human"])


def test_a_card_is_pointed_at_and_a_player_named():
    match = bolt_in_hand()
    match.play(0, "cast Bolt")
    assert [(one.move, one.label, one.spots) for one in match.prompt(0).options] == [
        ("target Hare at board", "Hare", (Spot("seat 1 board", 1),)),
        ("target Bear at seat 2 board", "Bear", (Spot("seat 2 board", 1),)),
        ("target seat 1", "seat 1", ()),
        ("target seat 2", "seat 2", ()),
    ]


@pytest.mark.parametrize(
    ("moves", "line", "picks"),
    [
        (["cast Hare"], "Seat 1 casts Hare.", []),
        (["cast Bolt", "target seat 2"], "Seat 1 casts Bolt (target: seat 2).", ["target"]),
        (["cast Bolt", "target Hare at board"], "Seat 1 casts Bolt (target: Hare).", ["target"]),
    ],
)
def test_the_log_names_a_target_only_if_there_is_one(moves, line, picks):
    match = bolt_in_hand()
    for move in moves:
        match.play(0, move)
    assert [one.text for one in match.story(1) if one.kind == "move"] == [line]
    [act] = [event for event in match.state.events(1) if event.kind == "act"]
    assert [pick.stage for pick in act.picks] == picks


def test_the_engines_agree():
    lockstep = Lockstep(load(BOLTS))
    assert all(lockstep.play(seed) is not FAULT for seed in range(3))


@pytest.mark.parametrize(
    ("change", "moves"),
    [
        ("target: {if: false}", None),
        ("target: {from: players}", ["target seat 1", "target seat 2"]),
        ("replace target: list(left(me))", None),
    ],
)
def test_a_variant_changes_a_part_of_a_choice(folder, change, moves):
    shutil.copy(BOLTS, folder)
    Path("variant.yaml").write_text(
        "extends: bolts.yaml\nstrategies: remove\nsetup: move (c in card where c.aimed) to deck\n"
        f"actions: {{cast: {{with: {{{change}}}, do: last = target}}}}"
    )
    state = load("variant.yaml").start(0)
    state.apply(0, "cast Bolt")
    assert (state.moves(0) or None) == moves
