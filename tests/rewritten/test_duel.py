"""The duel, written with live fields, lifetimes and created cards, is short and the same game."""

import os
from pathlib import Path
from random import Random

import pytest

from checks.test_bundled import lines_of_rules
from fast.lockstep import FAULT, Lockstep
from playing import DRAFTS
from tablerules import load
from tablerules.game.internals import stages_begun

PATH = Path(__file__).with_name("duel.yaml")
EVERY = bool(os.environ.get("TABLERULES_EVERY_GAME"))


def whole_moves(state):
    [seat] = state.to_move
    for move in state.moves(seat):
        (child := state.clone()).apply(seat, move)
        if not child.over and stages_begun(child, seat):
            yield from whole_moves(child)
        else:
            yield child


def creature(card):
    """Both versions keep the same facts, under other names."""
    own = {one.name: one.value for one in card.variables}
    is_ready = own["ready"] if "ready" in own else not own["tired"]
    has_shield = own["shielded"] if "shielded" in own else not own["dented"]
    is_shielded = has_shield and "shield" in card.fields["keywords"]
    return (
        card.label,
        own["damage"],
        own["boost_attack"],
        own["boost_health"],
        is_ready,
        is_shielded,
    )


def position(state):
    view = state.view("all")
    zones = [
        sorted(map(creature, zone.cards)) if zone.name == "board" else [c.label for c in zone.cards]
        for zone in view.zones
        if zone.name in ("deck", "hand", "board", "stack")
    ]
    return repr((zones, [one.value for one in view.variables], state.to_move, state.winners))


def outcomes(state):
    """Lists what each move leads to. A move that waits for an answer is followed to its end."""
    found = {}
    for child in whole_moves(state):
        if not child.over and "decline" in child.moves(child.to_move[0]):
            found |= {position(one): one for one in whole_moves(child)}
        else:
            found[position(child)] = child
    return found


def test_it_is_short():
    lines = [line for line in lines_of_rules(PATH) if not line.endswith(".")]  # No keyword's text.
    assert len(lines) <= 130 and max(map(len, lines)) <= 100


@pytest.mark.parametrize("seed", range(12) if EVERY else [0])
def test_each_move_leads_where_it_does_in_the_draft(seed):
    random, options = Random(seed), {} if EVERY else {"start_life": 8}
    new, old = (load(path, options=options).start(seed) for path in (PATH, DRAFTS["duel"]))
    while not old.over:
        ours, theirs = outcomes(new), outcomes(old)
        assert sorted(ours) == sorted(theirs)
        chosen = random.choice(sorted(ours))
        new, old = ours[chosen], theirs[chosen]
    assert new.winners == old.winners != []


def test_the_engines_agree():
    both = Lockstep(load(PATH))
    assert FAULT not in [both.play(seed) for seed in range(3)]
