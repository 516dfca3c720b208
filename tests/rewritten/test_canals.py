"""Canal Quarter, written with edges and a grid that grows, is short and plays as its draft does."""

from pathlib import Path
from random import Random

import pytest

from checks.test_bundled import lines_of_rules
from fast.lockstep import FAULT, Lockstep
from playing import DRAFTS
from tablerules import load
from tablerules.game.internals import stages_begun

PATH = Path(__file__).with_name("canals.yaml")
FIELDS = "nesw"


def test_it_is_short():
    lines = lines_of_rules(PATH)
    assert len(lines) <= 160 and max(map(len, lines)) <= 100


def test_the_engines_agree():
    assert Lockstep(load(PATH)).play(0) is not FAULT


def from_middle(cell):
    down, across = int(cell[1]) - 3, ord(cell[0]) - ord("c")
    row = f"{'s' if down > 0 else 'n'}{abs(down)}" * bool(down)
    return row + f"{'e' if across > 0 else 'w'}{abs(across)}" * bool(across) or "middle"


def town(state, seat):
    zones = (zone for zone in state.view(seat).zones if (zone.name, zone.seat) == ("town", seat))
    return {zone.key: card for zone in zones for card in zone.cards}


def drafted_town(state, seat):
    """The draft keeps each tile's quarter turns in a variable."""
    found = {}
    for cell, card in town(state, seat).items():
        edges, turns = [card.fields[name] for name in FIELDS], card.variables[0].value
        found[from_middle(cell)] = card.label, edges[-turns:] + edges[:-turns]
    return found


def build_alike(draft, state, seat, random):
    """Builds at random in the draft, and then the same tile in the same way."""
    before = drafted_town(draft, seat)
    draft.apply(seat, random.choice([one for one in draft.moves(seat) if one != "decline"]))
    while stages_begun(draft, seat):
        draft.apply(seat, random.choice(draft.moves(seat)))
    [(place, (name, edges))] = [
        one for one in drafted_town(draft, seat).items() if one[0] not in before
    ]
    state.apply(seat, f"build {name}")
    if f"place town {place}" in state.moves(seat):
        state.apply(seat, f"place town {place}")
    if stages_begun(state, seat):
        state.apply(seat, next(one.move for one in state.choices(seat) if one.card.edges == edges))
    assert town(state, seat)[place].edges == edges


@pytest.mark.parametrize("players", [2, 4])
def test_a_game_of_the_draft_has_the_same_scores(players):
    games, built = (load(DRAFTS["canals"], players), load(PATH, players)), 0
    for seed in range(3):
        (draft, state), random = (game.start(seed) for game in games), Random(seed)
        while not draft.over:
            seat = draft.to_move[0]
            moves = draft.moves(seat)
            if moves[0].startswith("build "):
                build_alike(draft, state, seat, random)
                built += 1
                continue
            move = random.choice([*moves, *["send builder"] * 3 * ("send builder" in moves)])
            draft.apply(seat, move)
            state.apply(seat, move)
        assert state.over and state.score_lines(0) == draft.score_lines(0)
        assert state.scores == draft.scores
    assert built > 10
