import json
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import time
from pathlib import Path

from tablerules.playtest import studies
from tablerules.playtest.run.batches import Batch
from tablerules.playtest.run.contenders import Seating
from tablerules.playtest.run.scheduler import run_games
from tablerules.playtest.run.workers import Processes, ThisProcess

OWN_BOTS = """
import os

class First:
    def __init__(self, game, seed):
        pass

    def choose(self, seat):
        return seat.moves()[0]

class Cheat(First):
    def choose(self, seat):
        return "sell diamonds"

class Fatal(First):
    def choose(self, seat):
        os._exit(1)
"""


def test_many_jobs_give_the_same_bytes_as_one(run):
    Path("bots.py").write_text(OWN_BOTS)
    command = "compare market.yaml --set-b sales=3 --seats greedy,mcts:5,random,bots.py:First"
    one, many = (
        run(f"{command} --games 20 --format json --jobs {jobs} --csv {jobs}.csv") for jobs in (1, 2)
    )
    assert one.out == many.out and one.status == many.status == 0
    assert Path("1.csv").read_bytes() == Path("2.csv").read_bytes()
    assert run(f"{command} --games 20 --format json --seed 1").out != one.out


def test_a_killed_process_changes_nothing():
    contenders = studies.single("market.yaml", {}, Seating()).contenders
    killed = []

    def kill_one(done):
        if done.games.stop > 50 and not killed:
            killed.append(multiprocessing.active_children()[0])
            killed[0].kill()

    run = run_games(contenders, 0, 500, Processes(2), kill_one)
    assert killed and run.failure is None
    assert run.tallies == run_games(contenders, 0, 500, ThisProcess()).tallies


def test_a_bot_that_fails_ends_the_run_with_a_sentence(run):
    Path("bots.py").write_text(OWN_BOTS)
    ran = run("simulate market.yaml --seats random,bots.py:Cheat --jobs 2")
    assert ran.status == 1 and '"bots.py:Cheat" on seat 2 failed in the game with seed' in ran.err


def test_games_that_kill_every_worker_end_the_run():
    Path("bots.py").write_text(OWN_BOTS)
    contenders = studies.single("trouble.yaml", {}, Seating(["bots.py:Fatal"])).contenders
    assert "died on the same games" in run_games(contenders, 0, 1, Processes(2)).failure


def test_what_is_kept_does_not_grow_with_the_games():
    contenders = studies.single(
        "trouble.yaml", {"endless_on": "1"}, Seating(max_moves=2)
    ).contenders
    few, many = (
        len(pickle.dumps(run_games(contenders, 0, games, ThisProcess()).tallies))
        for games in (500, 5000)
    )
    assert many < few * 1.1


def test_ctrl_c_reports_the_games_that_are_done(folder, figures):
    command = "simulate market.yaml --games 1000000000 --jobs 2 --csv games.csv --format json"
    with subprocess.Popen(
        [sys.executable, "-m", "tablerules.cli", *command.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            while not any(path.stat().st_size > 1000 for path in folder.glob("*.part")):
                assert process.poll() is None
                time.sleep(0.02)
            os.killpg(process.pid, signal.SIGINT)  # a terminal tells the workers too
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    found = json.loads(out)
    games = found["games"]
    assert process.returncode == 130 and "Traceback" not in err
    assert err.endswith(f"Stopped after {games:,} of 1,000,000,000 games.\n")
    whole = figures(f"simulate market.yaml --games {games} --csv whole.csv")
    assert found == whole | {"complete": False}
    assert Path("games.csv").read_bytes() == Path("whole.csv").read_bytes()


def test_a_pipe_need_not_be_of_the_class_that_it_has_on_unix(monkeypatch):
    monkeypatch.setattr("tablerules.playtest.run.workers.Connection", type("Other", (), {}))
    contenders = studies.single("market.yaml", {}, Seating()).contenders
    workers = Processes(1)
    try:
        workers.submit(Batch((contenders[0].setup,), 0, range(2), with_rows=False))
        assert workers.collect().games == range(2)
    finally:
        workers.close()
