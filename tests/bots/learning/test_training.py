"""A short training learns small games, repeats itself, and is kept safely."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

import diskcache
import pytest

from commands import run
from playing import completed, game_from
from tablerules import load
from tablerules.bots import Seat, make_bot
from tablerules.bots.learning import training
from tablerules.bots.learning.training import no_progress, trained

NIM = """
options: {unused: {default: 1}, longest: {default: 100}}
variables: {heap: {start: 10}, last: {type: player or none}, turn: {start: 0}}
play: [{turns: clockwise, until: heap == 0 or longest - turn == 0, do: {choose: take}}]
actions: {take: {with: {n: "1..min(2, heap)"}, do: [heap -= n, last = me, turn += 1]}}
endings: {took_the_last: {if: heap == 0 and last == me, result: win}}
"""
# Seat 1 sees the card and may only point. Together they must name it.
SIGNALS = """
teams: 1
enums: {colour: [red, blue]}
cards: {card: {one_per: {colour: colour}}}
zones: {deck: {holds: card, seen_by: nobody}, hand: {holds: card, seen_by: owner, per: player}}
variables: {points: {start: 0}}
setup: [move card to deck, shuffle deck, move top(deck) to seat(1).hand]
play: [{choose: point, who: seat(1)}, {choose: guess, who: seat(2)}]
actions:
  point: {with: {way: 1..2}}
  guess: {with: {named: colour}, do: points = count(c in seat(1).hand where c.colour == named)}
scoring: {points: points}
"""
MEMORY = """
players: 1
cards: {card: {one_per: {value: 1..4}}}
zones: {row: {holds: card, seen_by: nobody}, won: {holds: card, seen_by: everyone}}
setup: [move card to row, shuffle row, show row]
play: [{choose: take, who: seat(1)}]
actions: {take: {with: {card: row}, do: move card to won}}
scoring: {points: sum(c.value for c in won)}
winner: lowest
"""


def simulated(folder, text, seats, *more, command="simulate"):
    (folder / "game.yaml").write_text(completed(text))
    arguments = "--seats", seats, "--games=200", "--format=json", *more
    done = run(command, "game.yaml", *arguments, *["--jobs=1"] * ("--jobs" not in more))
    assert done.status == 0, done.err
    return json.loads(done.out)


@pytest.mark.parametrize(
    ("text", "seats", "key", "best"),
    [
        (NIM, "learned:0.05,random", "win_rate", 1),
        (SIGNALS, "learned:1", "mean_score", 1),
        (MEMORY, "learned:0.05", "mean_score", 1),
    ],
    ids=["nim", "signals", "memory"],
)
def test_a_short_training_finds_the_best_play(folder, text, seats, key, best):
    assert simulated(folder, text, seats)["seats"][0][key] == best
    assert abs(simulated(folder, text, "random")["seats"][0][key] - best) > 0.3


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty one, with nothing in memory either."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(training, "_recent", type(training._recent)())
    return tmp_path / "tablerules" / "cache"


def kept_weights(folder):
    with diskcache.Cache(folder) as kept:
        return [key for key in kept if key.startswith("weights")]


def trainings(text=NIM, **options):
    """How many it takes, and the weights."""
    begun = []

    @contextmanager
    def noted(name):
        begun.append(name)
        yield lambda share: None

    training._recent.clear()
    weights = trained([game_from(text, **options)], 0.002, progress=noted)
    return len(begun), weights


def test_two_processes_at_once_train_the_same_bytes(cache):
    script = (
        "import tablerules, hashlib; from tablerules.bots.learning.training import trained\n"
        "weights = trained([tablerules.load('leduc-poker')], 0.02)\n"
        "print(hashlib.sha256(weights.packed()).hexdigest(), len(weights.keys))"
    )
    both = [
        subprocess.Popen(
            [sys.executable, "-c", script],
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONHASHSEED": seed},
        )
        for seed in "12"
    ]
    one, other = (process.communicate()[0].split() for process in both)
    assert one == other and int(one[1]) > 0
    assert len(kept_weights(cache)) == 1


def test_only_a_change_of_the_rules_trains_anew(cache):
    count, weights = trainings()
    assert count == 1
    same = NIM + "text: Take the last.\nstrategies: {two: {prefer: take 2}}"
    assert trainings(same, unused=2) == (0, weights)
    assert trainings(longest=50)[0] == 1


def test_a_damaged_file_is_trained_again(cache):
    _, weights = trainings()
    [key] = kept_weights(cache)
    with diskcache.Cache(cache) as kept:
        kept[key] = kept[key][:-4]
    assert trainings() == (1, weights)
    assert trainings() == (0, weights)


def test_a_cache_that_cannot_be_written_is_done_without(cache):
    cache.parent.mkdir(exist_ok=True)
    cache.write_text("a file in the folder's place")
    assert trainings()[1].keys


def test_ctrl_c_leaves_nothing_behind(cache):
    @contextmanager
    def interrupted(name):
        def report(share):
            raise KeyboardInterrupt

        yield report

    game = game_from(NIM)
    with pytest.raises(KeyboardInterrupt):
        trained([game], 0.002, progress=interrupted)
    assert not training._recent and not kept_weights(cache)
    trained([game], 0.002, progress=no_progress)
    assert len(kept_weights(cache)) == 1


def test_mcts_never_trains(cache):
    state = game_from(NIM).start()
    assert make_bot("mcts:2000", state.game, 0).choose(Seat(state, 0)).text == "take 1"
    assert not kept_weights(cache)


@pytest.mark.parametrize("setting", ["unused=2", "longest=60"])
def test_an_option_that_changes_nothing_changes_no_game(folder, setting):
    """A bot that has hardly learned would show any luck of its training."""
    csv = folder / "games.csv"
    simulated(folder, NIM, "learned:0.0005", "--set-b", setting, "--csv", csv, command="compare")
    rows = [line.split(",")[:8] for line in csv.read_text("utf-8-sig").splitlines()[1:]]
    assert rows[::2] == rows[1::2] and len({tuple(row[2:]) for row in rows}) > 1


def test_workers_are_sent_the_weights_and_give_the_same_result(folder, cache):
    cache.parent.mkdir(exist_ok=True)
    cache.write_text("no cache")
    alone = simulated(folder, NIM, "learned:0.0005")
    assert simulated(folder, NIM, "learned:0.0005", "--jobs", 2) == alone


@pytest.mark.parametrize("times", ["0", "-1", "nan", "inf", "lots"])
def test_a_senseless_amount_of_training_is_refused(times, monkeypatch):
    assert run("simulate", "pig", "--training", times).status == 2
    monkeypatch.setenv("TABLERULES_TRAINING", times)
    assert "TABLERULES_TRAINING must be" in run("simulate", "pig", "--seats=easy").err


def test_the_option_outranks_the_environment_and_leaves_it_alone(monkeypatch):
    efforts = []
    monkeypatch.setattr(training, "trained", lambda _, effort, seed, span: efforts.append(effort))
    monkeypatch.setenv("TABLERULES_TRAINING", "2")
    for more in (["--training", 0.5], []):
        run("simulate", "pig", "--seats=learned,random", "--games=1", *more)
        run("play", "pig", "--seats=human,learned", *more, typed=["quit"])
    assert efforts == [15, 15, 60, 60]


@pytest.mark.parametrize("name", ["duel", "tiles"])
def test_a_game_that_creates_cards_or_turns_tiles_is_learned(name):
    # The bots try parts of the rules out of their context, which the engine must survive.
    assert not trained([load(name)], 0.01, progress=no_progress).is_untrained
