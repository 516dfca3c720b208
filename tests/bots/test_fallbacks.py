"""Wherever something weaker plays than the bot that was named, that is counted and said."""

import json
import pickle
import sys
from pathlib import Path

import pytest

from commands import run
from playing import completed, game_from
from tablerules.bots import Seat, compiled_bot, make_bot
from tablerules.bots.factory import named_bot
from tablerules.bots.fallbacks import NO_SAMPLE
from tablerules.bots.learning import recipe, training
from tablerules.bots.learning.weights import UNTRAINED
from tablerules.fast import instance
from tablerules.fast.subset import Stop
from tablerules.measure.run import batches
from terminal.screen.visitor import at_table, match_from

NIM = """
variables: {heap: {start: 6}, taken: {per: player, start: 0}}
play: [{turns: clockwise, until: heap == 0, do: {choose: take}}]
actions: {take: {with: {n: "1..min(2, heap)"}, do: [heap -= n, me.taken += n]}}
scoring: {taken: me.taken}
strategies: {two: {prefer: take 2}}
"""
# A seat has a choice only if its card is high.
HANDS = """
cards: {card: {one_per: {value: 1..2}}}
zones: {deck: {holds: card, seen_by: nobody}, hand: {holds: card, seen_by: owner, per: player}}
setup: [move card to deck, shuffle deck, {for: p in players, do: move top(deck) to p.hand}]
play: [{choose: bid, who: seat(2)}, {choose: rest, who: seat(1)}]
actions:
  bid: {with: {n: 1..sum(c.value for c in me.hand)}}
  rest: {with: {n: 1..2}}
"""
BROKEN = NIM.replace("taken: me.taken}", "taken: me.taken / heap}")


@pytest.fixture(autouse=True)
def files(folder):
    for name, text in (("nim", NIM), ("hands", HANDS), ("broken", BROKEN)):
        Path(f"{name}.yaml").write_text(completed(text))
    yield
    batches._engines.cache_clear()


@pytest.fixture
def no_wasmtime(monkeypatch):
    monkeypatch.setitem(sys.modules, "wasmtime", None)
    monkeypatch.setattr(instance, "_wasmtime", instance._wasmtime.__wrapped__)


@pytest.fixture
def failing(monkeypatch):
    def give_up(*_):
        raise Stop

    monkeypatch.setattr(compiled_bot, "agent_for", give_up)


def simulated(ruleset, seats, *more):
    return run("simulate", ruleset, "--seats", seats, "--games", 5, "--jobs", 1, *more)


def test_without_wasmtime_a_program_is_warned_and_a_strategy_is_refused(no_wasmtime):
    state = game_from(NIM).start()
    greedy = make_bot("greedy", state.game, 1).choose(Seat(state, 0))
    assert greedy.fallback is None
    for name in ("easy", "normal", "hard", "learned", "mcts:9"):
        bot = make_bot(name, state.game, 1)
        with pytest.warns(RuntimeWarning, match=f'"{name}" plays as greedy, because wasm') as said:
            moves = [bot.choose(Seat(state, 0)) for _ in range(3)]
        assert len(said) == 1 and moves == [greedy] * 3
        assert bot.fallbacks == {pickle.loads(pickle.dumps(moves[0])).fallback: 3}
    with pytest.raises(ValueError, match='"two" cannot play'):
        make_bot("two", state.game, 0)


def test_without_wasmtime_every_report_names_the_bot_that_played(no_wasmtime):
    found = json.loads(simulated("nim.yaml", "hard,random", "--format", "json").out)
    assert [seat["bot"] for seat in found["seats"]] == ["greedy", "random"]
    [one] = found["fallbacks"]
    assert (one["seat"], one["bot"], one["played"], one["games"]) == (0, "hard", "greedy", 5)
    assert one["moves"] >= 10 and "wasmtime" in one["reason"]
    words = " ".join(simulated("nim.yaml", "learned", "--report", "page.html").out.split())
    assert "with 2 greedy bots" in words and '"learned" on seats 1 and 2 plays as greedy' in words
    assert "on seats 1 and 2 plays as greedy" in Path("page.html").read_text()
    both = run("compare", "nim.yaml", "hands.yaml", "--seats", "easy", "--games", 2, "--jobs", 1)
    assert 'A: The bot "easy"' in both.out and 'B: The bot "easy"' in both.out
    refused = run("playtest", "nim.yaml", "--games", 20, "--jobs", 1)
    assert refused.status == 1 and "a playtest needs the fast engine" in refused.err


def test_without_wasmtime_a_table_says_so_before_the_first_move(no_wasmtime):
    out = run("play", "nim.yaml", "--seats", "human,hard", typed=["hint", "quit"]).out
    assert out.index('"hard" on seat 2 plays as greedy') < out.index("take 1")
    assert "Seat 2 (greedy bot)" in out and "hard bot" not in out
    assert "It chose less well than usual" in out

    async def script(visitor):
        await visitor.until(lambda: "plays as greedy" in visitor.text)

    at_table(match_from(completed(NIM), ["human", "hard"])).visit(script)


def test_a_training_that_cannot_run_is_not_passed_off_as_one(monkeypatch):
    def refuse(*_, span):
        raise instance.Unavailable("there is no room")

    monkeypatch.setattr(training, "trained", refuse)
    found = json.loads(simulated("nim.yaml", "learned,random", "--format", "json").out)
    assert found["seats"][0]["bot"] == "greedy"
    assert found["fallbacks"][0]["reason"] == "there is no room"


def test_rules_that_fail_in_every_imagined_game_leave_a_bot_untrained_and_without_a_search():
    found = json.loads(simulated("broken.yaml", "learned,mcts:8", "--format", "json").out)
    assert [seat["bot"] for seat in found["seats"]] == ["untrained learned", "mcts:8"]
    assert [one["played"] for one in found["fallbacks"]][1:] == ["without a search"]


def test_an_engine_that_cannot_be_built_is_tried_once_and_its_moves_are_counted(monkeypatch):
    tries = []

    def refuse(*_):
        tries.append(1)
        raise instance.Unavailable("there is no room")

    monkeypatch.setattr(compiled_bot, "CompiledAgent", refuse)
    words = " ".join(simulated("nim.yaml", "mcts").out.split())
    assert "with 2 greedy bots" in words and "moves as greedy, because there is no room" in words
    assert len(tries) == 1


@pytest.mark.parametrize("name", ["greedy", "mcts:8"])
def test_a_sample_that_offers_other_moves_is_not_played_on(name, monkeypatch):
    game = game_from(NIM.replace('"1..min(2, heap)"', "heap - 1..heap"))
    state, elsewhere = game.start(), game.start()
    elsewhere.apply(0, "take 5")
    elsewhere.apply(1, "take 0")
    other = elsewhere._information_set(0)._current_sampler()
    monkeypatch.setattr(state._information_set(0), "_current_sampler", lambda: other)
    move = named_bot(name, game, 1).choose(Seat(state, 0))
    assert move.text in state.moves(0) and move.fallback == NO_SAMPLE


def test_moves_made_at_random_are_counted(failing):
    found = json.loads(simulated("hands.yaml", "mcts,random", "--format", "json").out)
    [one] = found["fallbacks"]
    assert (one["played"], one["moves"], one["games"]) == ("random", 5, 5)
    words = " ".join(simulated("hands.yaml", "mcts,random").out.split())
    assert "on seat 1 made 5 moves at random" in words and "in 5 of 5 games" in words


def test_an_open_game_tells_a_random_move_at_once(failing):
    done = run("play", "nim.yaml", "--seats", "mcts,human", typed=["quit"])
    assert 'The bot "mcts" on seat 1 made 1 move at random' in done.out

    async def script(visitor):
        await visitor.until(lambda: "made 1 move at random" in visitor.text)

    at_table(match_from(completed(NIM), ["mcts", "human"])).visit(script)


def test_a_failure_that_hangs_on_a_hand_is_told_only_after_the_game(failing):
    plays = [
        run("play", "hands.yaml", "--seats", "human,mcts", "--seed", seed, typed=["1"])
        for seed in range(6)
    ]
    assert not any("at random" in done.out for done in plays)
    assert {"made 1 move at random" in done.err for done in plays} == {True, False}


def test_a_rule_that_a_strategy_passes_over_is_counted_by_every_engine():
    plan = "{prefer: {move: bid, if: any(c.value == 1 for c in left(me).hand)}, otherwise: random}"
    Path("spy.yaml").write_text(completed(f"{HANDS}strategies: {{spy: {plan}}}"))
    fast, refereed = (
        json.loads(simulated("spy.yaml", "random,spy", "--format", "json", "--engine", engine).out)
        for engine in ("fast", "python")
    )
    [one] = fast["fallbacks"]
    assert (one["seat"], one["played"]) == (1, "without one of its rules") and one["moves"]
    assert fast["fallbacks"] == refereed["fallbacks"]
    assert not json.loads(simulated("nim.yaml", "two", "--format", "json").out)["fallbacks"]
    found = json.loads(
        run("playtest", "spy.yaml", "--games", 400, "--jobs", 1, "--format", "json").out
    )
    assert found["strategies"][0]["skips"] and not found["ladder"][0]["skips"]
    assert any("without one of its rules" in one["text"] for one in found["findings"])


def test_a_playtest_says_that_its_bots_are_untrained(monkeypatch):
    monkeypatch.setattr(recipe, "train", lambda *_: UNTRAINED)
    words = run("playtest", "hands.yaml", "--games", 200, "--jobs", 1, "--seed", 77).out
    assert "Each bot plays untrained" in " ".join(words.split())
