"""No game is dropped: the referee steps in wherever the job cannot go on."""

import numpy as np
import pytest
from pytest import approx

from measure.running import simulated, treatments
from tablerules.measure import Engine
from tablerules.measure.arms import OBSERVED
from tablerules.measure.job import driver
from tablerules.measure.playtest import RANDOM_PLAY, Playtest
from tablerules.measure.rows import recorder
from tablerules.measure.run import batches
from tablerules.measure.run.batches import Batch
from tablerules.measure.schedule import Playtests
from tablerules.measure.verdict.verdict import Verdict
from tablerules.system.workers import ThisProcess


def playtested(ruleset, settings=None, games=300):
    playtest = Playtest(*treatments(ruleset, settings), 0, 0.004, games)
    run = Playtests([playtest])
    run.play(ThisProcess())
    assert run.failure is None
    return playtest


@pytest.fixture
def short_memory(monkeypatch):
    """Returns a function after which the job gives every game up at that move."""

    def shorten(moves=6):
        batches._engines.cache_clear()
        monkeypatch.setattr(driver, "_LONGEST_SCRIPT", moves)

    yield shorten
    batches._engines.cache_clear()


@pytest.mark.parametrize("chance", ["1", "6"])
def test_races_that_hang_on_a_hidden_card_count_in_every_arm(chance):
    playtest = playtested("memory-race.yaml", {"chance": chance}, games=100)
    assert sum(tally.finished for tally in playtest.tallies.values()) == 100
    verdict = Verdict(playtest)
    assert verdict.is_trained and not verdict.unfinished
    # Each round has a choice by each seat, so the job has followed every game to its end.
    assert set(verdict.course.rows.column(recorder.DECISIONS)) == {10}

    arm, seeds = playtest.arm(RANDOM_PLAY), range(0, 40 * batches.SEED_STEP, batches.SEED_STEP)
    [observed] = Batch((arm,), range(40), seeds, is_observed=True)().tallies
    refereed = treatments("memory-race.yaml", {"chance": chance}, engine=Engine.PYTHON)
    assert observed.sums == simulated(refereed, 0, 40).tallies[0].sums


def test_a_playtest_of_such_races_agrees_with_simulate(figures):
    found = figures("playtest memory-race.yaml --set chance=6 --games 600")
    other = figures(
        f"simulate memory-race.yaml --set chance=6 --games 300 --seats learned:{found['training']}"
    )
    assert found["unfinished"] == [] and other["unfinished"] == 0
    score = np.mean([seat["mean_score"] for seat in other["seats"]])
    assert found["course"]["score"]["value"] == approx(score, abs=1)


def test_the_referee_finishes_what_the_job_gives_up_and_measures_it_alike(short_memory):
    whole = playtested("equals.yaml", games=50)
    short_memory()
    cut = playtested("equals.yaml", games=50)
    assert {pairing: tally.finished for pairing, tally in cut.tallies.items()} == {
        pairing: tally.games for pairing, tally in whole.tallies.items()
    }
    for pairing in (*cut.trained_play, *cut.unequal_play, RANDOM_PLAY):
        ours, theirs = cut.tallies[pairing], whole.tallies[pairing]
        assert ours.sums == theirs.sums
        assert cut.rows(ours).numbers.tolist() == whole.rows(theirs).numbers.tolist()
    assert 0 < ours.causes.taken.sum() < theirs.causes.taken.sum()
    assert cut.rows(cut.pooled(cut.trained_play)).column(recorder.ADVISED).any()
    assert [one.what for one in Verdict(cut).idle] == ['the step "say This is never said."']


def both_ways(batch, short_memory):
    [whole] = batch().tallies
    short_memory(2)
    [cut] = batch().tallies
    assert np.concatenate(cut.rows).tolist() == np.concatenate(whole.rows).tolist()
    assert (cut.sums, cut.blocks_not_run) == (whole.sums, whole.blocks_not_run)
    return np.concatenate(cut.rows)


@pytest.mark.parametrize(("ruleset", "most_moves"), [("memory-race.yaml", 99), ("relay.yaml", 12)])
def test_a_row_is_the_same_whichever_engine_played(ruleset, most_moves, short_memory):
    arm = Playtest(*treatments(ruleset, max_moves=most_moves), 0, 1, 1).arm(RANDOM_PLAY)
    rows = both_ways(Batch((arm,), range(20), range(20), True, True), short_memory)
    assert rows[:, recorder.TURNS].all() and recorder.FINISHED in rows[:, recorder.STATUS]


def test_the_referee_follows_the_bots_favourite_and_their_advice(short_memory):
    playtest = playtested("relay.yaml", games=20)
    batch = Batch((playtest.arm(playtest.trained_play[0]),), range(8), range(8), True, True)
    rows = both_ways(batch, short_memory)
    assert rows[:, recorder.ADVISED].any() and (rows[:, playtest.layout.estimate_leads] == 1).any()


def test_the_referee_keeps_the_moves_that_chance_forced_on_the_job(short_memory, monkeypatch):
    playtest = playtested("equals.yaml", games=100)
    arm = playtest.arm(playtest.disturbed_play[0])
    batch = Batch((arm,), range(30), range(30), is_observed=True)
    [whole] = batch().tallies
    batches._engines.cache_clear()
    monkeypatch.setattr(recorder, "TOO_MANY_POINTS", 0)  # The job then measures no game.
    [refereed] = batch().tallies
    undisturbed = Batch((arm._replace(mode=OBSERVED),), range(30), range(30), is_observed=True)
    assert refereed.sums == whole.sums != undisturbed().tallies[0].sums
