"""`after` and `repeated` leave no trace, are bounded, and can be varied and saved."""

import pickle
from pathlib import Path

import pytest

from commands import run
from fast.lockstep import FAULT, Lockstep
from playing import game_from, play_out
from small_game import GAME, changed
from tablerules import RulesetError, load
from tablerules.fast.runtime.base import Items
from tablerules.fast.runtime.watchers import Watcher, audience
from tablerules.game.internals import table_of

# The conditions always hold, so the game is the same.
AHEAD = changed(
    "    do: move card to pile\n",
    "    require: {laid: {after: card in pile}, anew: {after: 'repeated(pile, points) == 1'}}\n"
    "    do: move card to pile\n",
)


def test_players_see_and_hear_nothing_of_it():
    plain, ahead = (play_out(game_from(text).start(seed=1), 1) for text in (GAME, AHEAD))
    assert [*map(str, plain.events(0))] == [*map(str, ahead.events(0))]
    assert plain.view(0).variables == ahead.view(0).variables
    assert table_of(plain).draws == table_of(ahead).draws


class _Counter(Watcher):
    heard: int


def _hear(watcher: int, how: int, cards: Items, detail: int) -> None:
    _Counter(watcher).heard += 1


def _listen(counter: _Counter) -> None:
    counter.handled, audience.first = _hear, counter


def test_no_watcher_hears_of_a_dry_run():
    lockstep = Lockstep(game_from(AHEAD), entries=[_listen])
    lockstep.fast.call(_listen, counter := lockstep.fast.record(_Counter))
    state = lockstep.play(1)
    with lockstep.fast.memory.in_use():
        assert counter.heard == 5 + len(state.history)  # The setup has five effects.


def test_samples_and_pickles_keep_the_positions():
    game = game_from(
        changed("[lay, score]", "[lay, score, rest]").replace("actions:", "actions:\n  rest: {}")
        + "endings: {again: {if: repeated(pile) == 2, result: draw}}\n"
    )
    state = game.start(seed=1)
    state.apply(0, "rest")
    for copy in (state.sample(1, 0), pickle.loads(pickle.dumps(state)), state.clone()):
        copy.apply(1, "rest")
        assert copy.ending == "again"


@pytest.mark.parametrize(
    ("steps", "limit"),
    [("again", "200 deep"), ("{while: n < 1, do: n = sum(1..9999) * 0}", "4,000,000 items")],
)
def test_endless_steps_are_stopped_in_both_engines(steps, limit):
    game = game_from(
        "variables: {n: {start: 0}}\nprocedures: {again: [n += 1, again]}\n"
        f"actions: {{go: {{require: {{some: {{after: n > 0}}}}, do: {steps}}}}}\n"
        "play: {may: go, who: seat(1)}"
    )
    assert Lockstep(game).play(0) is FAULT
    with pytest.raises(RulesetError, match=limit):
        game.start(0)


@pytest.mark.parametrize(
    ("change", "lays"),
    [
        ("require: {laid: {after: card not in pile}}", False),
        ("require: {add never: {after: empty(pile)}}", False),
        ("require: {laid: {after: remove, that: card in pile}}", False),
        ("require: {laid: remove}, after: move card to me.hand", False),
        ("require: {laid: remove, anew: remove}, after: move card to me.hand", True),
        ("after: move card to deck", False),
    ],
)
def test_a_variant_changes_the_condition_or_the_steps(folder, change, lays):
    Path("base.yaml").write_text(AHEAD.replace("points) == 1", "points) == 1 and any(pile)"))
    Path("variant.yaml").write_text(f"extends: base.yaml\nactions: {{lay: {{{change}}}}}\n")
    moves = load("variant.yaml").start(seed=0).moves(0)
    assert any(move.startswith("lay") for move in moves) == lays


def test_the_rulebook_says_it(folder):
    Path("game.yaml").write_text(AHEAD.replace("card.suit == red,", "not can(lay),"))
    words = " ".join(run("rules", "game.yaml").out.split())
    assert "Only if this holds afterwards: the card is among the pile" in words
    assert "Only if you cannot do “lay”" in words
