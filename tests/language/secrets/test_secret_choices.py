"""A `choose NAME from` is told to the others only where that gives nothing away."""

import pytest

from playing import game_from

GAME = """
variables: {plan: {per: player, start: 0, seen_by: owner}, pot: {start: 0}}
procedures: {ask: [choose n from 1..3, STEP]}
actions:
  act: {secret: SECRET, do: ask}
play: [{choose: act, who: seat(1)}, {may: act, who: seat(2)}]
scoring: {plan: me.plan + pot}
"""


@pytest.mark.parametrize(
    ("secret", "step", "is_told"),
    [
        ("false", "pot += n * 0", True),
        ("true", "pot += n * 0", False),
        ("false", "me.plan = 2 * n", False),
        ("false", "{if: n == 1, then: me.plan = 1}", False),
    ],
)
def test_what_the_rival_learns(secret, step, is_told):
    game = game_from(GAME.replace("STEP", step).replace("SECRET", secret))
    known = set()
    for pick in ("n 1", "n 2"):
        state = game.start(0)
        state.apply(0, "act")
        state.apply(0, pick)
        known.add(state.knowledge(1))
    assert len(known) == 1 + is_told
