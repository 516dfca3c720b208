"""Going back, and going on in a clone, give what a new game would, without playing it all again."""

import gc
import weakref
from random import Random

import pytest

from benchmarks.generated import Size, ruleset
from playing import unsaved_match
from tablerules.game.game import State
from tablerules.knowledge.observer import Observer
from tablerules.match.session.match import Match
from tablerules.match.session.starts import new_start
from tablerules.records.recording import Recording
from tablerules.records.timeline import played_on
from tablerules.source.ruleset_source import read_resolved
from tablerules.web.tables import bot_pool


def move(match, random):
    seat = match.state.to_move[0]
    match.play(seat, random.choice(match.state.moves(seat)))


def known(state):
    return state.knowledge(0), state.view(0, remember=True), state.sample(0, 1).view("all")


def long_match(moves):
    source = read_resolved(ruleset(Size(cards=6, turns=10**6)), "game.yaml")
    match, random = Match(Recording(new_start(source, seed=1)), ["human"] * 2), Random(1)
    for _ in range(moves):
        move(match, random)
    return match


@pytest.mark.parametrize("name", ["maulwurf", "limits"])
def test_after_undos_all_is_as_if_the_moves_had_been_made_at_once(name):
    match, random = unsaved_match(name, ["human"] * 2, seed=1), Random(1)
    for number in range(1, 61):
        move(match, random)
        match.story(0), match.state.view(0, remember=True)
        if number % 20 == 0:
            for _ in range(number // 15):
                match.undo(0)
    fresh = Match(Recording(match.recording.start), match.seats)
    for step in match.recording.steps:
        fresh.play(step.seat, step.move)
    assert known(match.state) == known(fresh.state)
    assert match.story(0) == fresh.story(0) and match.log(0) == fresh.log(0)
    assert match.news(0, -1).events == fresh.state.events(0)


def test_a_clone_and_its_parent_go_their_own_ways():
    match, random = long_match(30), Random(2)
    before, early, late = known(match.state), match.state.clone(), match.state.clone()
    early.apply(0, "earn 1")
    ahead = known(early)
    assert known(match.state) == before
    move(match, random)
    late.apply(0, "earn 1")
    fresh = played_on(match.recording.start.state(), match.recording.steps[:30])
    fresh.apply(0, "earn 1")
    assert ahead == known(late) == known(fresh) and late.history == fresh.history


def test_a_late_undo_reads_no_more_of_the_game_than_an_early_one(monkeypatch):
    def work(moves):
        match, calls = long_match(moves), []

        def look():
            match.log(0), match.previews(0).of("earn 1")

        look()
        with monkeypatch.context() as patched:
            for owner, name in ((State, "apply"), (Observer, "act")):
                real = getattr(owner, name)
                patched.setattr(owner, name, lambda *a, f=real: calls.append(f) or f(*a))
            match.undo_warning(0), match.undo(0), look()
        return len(calls)

    assert work(130 + 16 * 20) < 1.3 * work(130)


def test_a_match_is_freed_without_a_search_for_garbage():
    match = long_match(20)
    match.log(0)
    trace = weakref.ref(match._stories[0]._writer._trace)
    gc.disable()
    try:
        del match
        assert trace() is None
    finally:
        gc.enable()


def test_a_bots_worker_asks_for_the_steps_that_it_lacks_and_follows_an_undo():
    match, random = long_match(50), Random(3)
    recording, start = match.recording, match.recording.start

    def asked(left_out):
        course = "key", [*recording.cuts], recording.steps[left_out:]
        seat = match.state.to_move[0], "random", 1
        return bot_pool._choose(bot_pool.MoveRequest(start.game, 1, (), *course, *seat, left_out))

    assert asked(40) is None and asked(0)
    match.undo(0), match.undo(0), move(match, random)
    assert asked(40)
    assert bot_pool._followed.pop("key").timeline.state.history == match.state.history
