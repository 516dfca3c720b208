import builtins
import io
import json
import os
import pickle
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from measure.running import simulated, treatments
from tablerules.system.workers import Processes, local_workers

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


@pytest.mark.parametrize(("seats", "threads"), [("random", "1"), ("random,bots.py:First", None)])
def test_numpy_keeps_its_threads_for_an_own_bot(run, monkeypatch, seats, threads):
    Path("bots.py").write_text(OWN_BOTS)
    monkeypatch.setattr(os, "environ", {**os.environ})
    os.environ.pop("OPENBLAS_NUM_THREADS", None)
    assert run(f"simulate trouble.yaml --seats {seats} --games 1").status == 0
    assert os.environ.get("OPENBLAS_NUM_THREADS") == threads


def test_a_killed_process_changes_nothing():
    arms = treatments("market.yaml")
    killed, others = [], set(psutil.Process().children())

    def kill_one(run):
        if run.games > 50 and not killed:
            killed.append((set(psutil.Process().children()) - others).pop())
            killed[0].kill()

    run = simulated(arms, 0, 500, Processes(2), kill_one)
    assert killed and run.failure is None
    assert run.tallies == simulated(arms, 0, 500).tallies


def test_a_bot_that_fails_ends_the_run_with_a_sentence(run):
    Path("bots.py").write_text(OWN_BOTS)
    ran = run("simulate market.yaml --seats random,bots.py:Cheat --jobs 2")
    assert ran.status == 1 and '"bots.py:Cheat" on seat 2 failed in the game with seed' in ran.err


def test_games_that_kill_every_worker_end_the_run():
    Path("bots.py").write_text(OWN_BOTS)
    arms = treatments("trouble.yaml", bots=["bots.py:Fatal"])
    assert "died on the same task" in simulated(arms, 0, 1, Processes(2)).failure


def test_what_is_kept_does_not_grow_with_the_games():
    arms = treatments("trouble.yaml", {"endless_on": "1"}, max_moves=2)
    few, many = (len(pickle.dumps(simulated(arms, 0, games).tallies)) for games in (500, 5000))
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


def test_a_bot_that_prints_and_reads_disturbs_no_worker():
    noisy = "class Noisy(First):\n    def __init__(self, *_):\n        os.write(1, b'hello')\n"
    Path("bots.py").write_text(OWN_BOTS + noisy + "        print(os.read(0, 9), end='')\n")
    [arm] = treatments("market.yaml", bots=["bots.py:First"])
    expected = simulated([arm], 0, 4).tallies
    arm.bots = tuple(bot._replace(name="bots.py:Noisy") for bot in arm.bots)
    assert simulated([arm], 0, 4, Processes(1)).tallies == expected


@pytest.mark.parametrize(
    ("files", "allowed", "count"),
    [
        ({"cpu.max": "300000 100000"}, 64, 3),
        ({"cpu.max": "max 100000"}, 64, 64),
        ({"cpu.max": "50000 100000"}, 64, 1),
        ({"cpu/cpu.cfs_quota_us": "250000", "cpu/cpu.cfs_period_us": "100000"}, 64, 3),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 5, 5),
    ],
)
def test_there_is_a_worker_for_each_core_that_is_ours(monkeypatch, files, allowed, count):
    root, real_open, exists = "/sys/fs/cgroup/", open, os.path.exists

    def opened(path, *more, **named):
        text = files.get(str(path).removeprefix(root))
        return io.StringIO(text) if text else real_open(path, *more, **named)

    def is_there(path):
        return str(path).removeprefix(root) in files if root in str(path) else exists(path)

    monkeypatch.setattr(builtins, "open", opened)
    monkeypatch.setattr(os.path, "exists", is_there)
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(allowed)), raising=False)
    assert local_workers(None, 1000).count() == count
