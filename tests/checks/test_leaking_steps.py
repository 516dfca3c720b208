"""`validate` says where the rules tell players about hidden cards."""

import re

import pytest

from commands import run
from playing import completed

GAME = """
cards: {card: {one_per: {n: 1..20}}}
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, seen_by: owner, per: player}
  fan: {holds: card, seen_by: nobody}
setup: [move card to deck, shuffle deck, "move top(deck, 5) to seat(2).hand"]
play:
  - STEPS
  - {choose: take, who: seat(1)}
actions:
  take: {with: {c: fan + deck}, require: {fanned: empty(fan) or c in fan}, do: move c to me.hand}
"""


def warnings(tmp_path, *steps):
    path = tmp_path / "game.yaml"
    path.write_text(completed(GAME.replace("STEPS", "\n  - ".join(steps))), encoding="utf-8")
    done = run("validate", path, "--playouts", 1)
    assert done.status == 0, done.out
    return re.findall(r"warning\[(tells[a-z-]+)\]: (.*)", done.out)


@pytest.mark.parametrize(
    ("step", "who", "zone"),
    [
        ("say It is $(top(deck).n)", "everyone", "deck"),
        ("say It is $(sum(c.n for c in seat(2).hand))", "seat 1", "hand"),
        ("pick x from (c.n for c in seat(2).hand)", "seat 1", "hand"),
    ],
)
def test_it_says_who_learns_what_unless_that_is_meant(tmp_path, step, who, zone):
    message = f'this tells {who} about the n of a hidden card in "{zone}"'
    assert warnings(tmp_path, step) == [("tells-secret", message)]
    assert warnings(tmp_path, f"openly {step}") == []


@pytest.mark.parametrize("known", ["show top(deck)", "tell n of top(deck)"])
def test_what_all_know_may_be_said(tmp_path, known):
    assert warnings(tmp_path, known, "say It is $(top(deck).n)") == []
