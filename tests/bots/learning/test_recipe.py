"""Training does not fail, is checked, learns where chance never wins, and varies where it must."""

import json
from collections import Counter
from pathlib import Path

import pytest

from commands import run
from playing import DRAFTS, completed, game_from
from tablerules import load
from tablerules.bots import Seat, make_bot
from tablerules.bots.compiled import updates
from tablerules.bots.learning import recipe
from tablerules.bots.learning.trainer import Trainer
from tablerules.bots.learning.weights import SOUND, WORSE_THAN_EARLIER, WORSE_THAN_RANDOM

TAKING = """
variables: {points: {per: player, start: 0}}
play: [{repeat: 4, do: {for: me in players, do: {choose: take}}}]
actions: {take: {with: {n: 1..5}, do: me.points += n}}
scoring: {points: me.points}
"""


def no_report(share):
    pass


def test_no_short_training_of_the_duel_collapses():
    trainer = Trainer(load(DRAFTS["duel"]))
    for seed in range(3):
        shares = []
        weights = recipe.train([trainer], 0.5, seed, shares.append)
        assert shares == sorted(shares)  # It needed no second attempt.
        assert trainer.lead(weights, None, 10**8).mean > 1


def collapsing(monkeypatch, times):
    """Swaps what so many attempts have learned for what another game teaches."""
    other = Trainer(game_from(TAKING + "winner: lowest"))
    bad, self_play, attempts = recipe.train([other], 0.05, 0, no_report), recipe._self_play, []

    def spoiled(*arguments):
        attempts.append(both := self_play(*arguments))
        return (both[0], bad) if len(attempts) <= times else both

    monkeypatch.setattr(recipe, "_self_play", spoiled)
    return attempts


@pytest.mark.parametrize(("times", "flaw"), [(0, SOUND), (2, SOUND), (3, WORSE_THAN_RANDOM)])
def test_a_bot_that_collapses_is_trained_again(monkeypatch, times, flaw):
    attempts = collapsing(monkeypatch, times)
    weights = recipe.train([Trainer(game_from(TAKING))], 0.05, 0, no_report)
    assert (weights.flaw, len(attempts)) == (flaw, min(3, times + 1))
    assert bool(weights.trust) == (flaw == SOUND)


def test_a_bot_that_has_lost_what_it_had_learned_is_caught(monkeypatch):
    self_play = recipe._self_play

    def forgetting(*arguments):
        earlier, weights = self_play(*arguments)
        return earlier, weights._replace(rows=bytes(len(weights.rows)))

    monkeypatch.setattr(recipe, "_self_play", forgetting)
    assert recipe.train([Trainer(game_from(TAKING))], 0.05, 0, no_report).flaw == WORSE_THAN_EARLIER


def test_every_command_tells_of_a_bot_that_stays_bad(monkeypatch, folder, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    collapsing(monkeypatch, 99)
    (folder / "game.yaml").write_text(completed(TAKING.replace("repeat: 4", "repeat: 3")))
    quick = "--jobs=1", "--games=200", "--training=0.002"
    for done in (
        run("simulate", "game.yaml", "--seats=learned,random", *quick),
        run("compare", "game.yaml", "game.yaml", "--seats=learned", *quick),
        run("playtest", "game.yaml", *quick),
        run("play", "game.yaml", "--seats=human,learned", typed=["quit"]),
    ):
        words = " ".join((done.out + done.err).split())
        assert "badly trained" in words and "worse than random" in words
    state = load("game.yaml").start()
    with pytest.warns(RuntimeWarning, match="badly trained"):
        make_bot("learned", state.game, 0).choose(Seat(state, 0))


def test_the_step_shrinks_where_updates_are_too_large():
    trainer = Trainer(load(DRAFTS["duel"]))
    trainer.start(0, learning_rate=1.0)
    trainer.train_for(10**8, 0.0)
    with trainer._engine.memory.in_use():
        assert trainer._run.gain < updates.FIRST_GAIN / 10


# Nothing but the end of 14 right steps is a win, and no step has an effect that a bot could see.
FAR = """
players: 1
variables: {way: {start: 1}, went: {start: 0}, place: {start: 0}, day: {start: 0}}
play:
  - turns: clockwise
    do: [pick way from 1..4, {choose: go}, place += 1 if went == way else -1, day += 1]
actions: {go: {with: {n: 1..4}, do: went = n}}
endings:
  there: {if: place >= 14, result: win}
  late: {if: day >= 16, result: lose}
"""
# Its win has no condition to come near, so only lasting longer shows the way.
LONG = """
players: 1
variables: {way: {start: 1}, went: {start: 1}, fallen: {start: false}}
play:
  - repeat: 14
    do: [pick way from 1..4, {choose: go, who: seat(1)}, fallen = went != way]
actions: {go: {with: {n: 1..4}, do: went = n}}
endings: {fell: {if: fallen, result: lose}, held: {result: win}}
"""
WALL = (Path(__file__).parents[2] / "benchmarks/games/never-won-by-chance.yaml").read_text()


@pytest.mark.parametrize(
    "text", [completed(FAR), completed(LONG), WALL], ids=["far", "long", "wall"]
)
def test_a_game_that_chance_never_wins_is_learned(folder, text):
    (folder / "game.yaml").write_text(text)
    for seats, wins in (("random", 0), ("learned:1", 1)):
        done = run("simulate", "game.yaml", "--seats", seats, "--jobs=1", "--format=json")
        rate = sum(one["win_rate"] for one in json.loads(done.out)["seats"])
        assert rate == pytest.approx(wins, abs=0.05)


HIDING = """
variables: {spot: {start: 0, seen_by: nobody}, found: {start: false}}
play: [{choose: hide, who: seat(1)}, {choose: seek, who: seat(2)}]
actions:
  hide: {secret: true, with: {n: 1..4}, do: spot = n}
  seek: {with: {n: 1..4}, do: found = n == spot}
scoring: {points: 1 if found == (me == seat(2)) else 0}
"""


def first_moves(name, game):
    bots = (make_bot(name, game, seed) for seed in range(120))
    return Counter(bot.choose(Seat(game.start(), 0)).text for bot in bots)


@pytest.mark.parametrize("name", ["learned:0.3", "hard"])
def test_a_bot_varies_where_it_hides(name):
    found = first_moves(name, game_from(HIDING))
    assert len(found) == 4 and max(found.values()) < 55


def test_a_bot_keeps_to_the_best_move_where_no_rival_could_profit():
    assert [*first_moves("learned:0.3", game_from(TAKING))] == ["take 5"]


# Being bold gains 29 points on average, but wins only 3 games in 10.
GAMBLE = """
variables: {points: {per: player, start: 0}}
play: [{choose: [careful, bold], who: seat(1)}]
actions:
  careful: {do: me.points = 1}
  bold: {do: [pick n from 1..20, {if: n <= 6, then: me.points = 100, else: left(me).points = 1}]}
scoring: {points: me.points}
"""


def test_a_bot_plays_to_win_and_not_for_the_widest_margin():
    assert [*first_moves("learned:0.5", game_from(GAMBLE))] == ["careful"]
