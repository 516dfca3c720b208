"""A real cluster, started with Dask's own commands, on the loopback interface."""

import json
import logging
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from distributed import Client

from measure.running import simulated, treatments
from tablerules.measure import Engine
from tablerules.system import cluster

# Dask serves its health pages on every interface unless it is told where, even with no dashboard.
LOOPBACK = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"


@pytest.fixture
def dask(tmp_path):
    """Starts a process in a folder that holds no ruleset."""
    with ExitStack() as cleanup:

        def start(command):
            words = [sys.executable, "-m", "dask", *f"{command} {LOOPBACK}".split()]
            process = cleanup.enter_context(subprocess.Popen(words, cwd=tmp_path))
            cleanup.callback(process.kill)
            return process

        yield start


@pytest.fixture
def scheduler(dask, tmp_path):
    process = dask("scheduler --port 0 --scheduler-file scheduler.json")
    while process.poll() is None:
        try:
            return process, json.loads((tmp_path / "scheduler.json").read_text())["address"]
        except (OSError, ValueError):
            time.sleep(0.05)
    pytest.fail("the scheduler did not start")


def test_a_cluster_gives_the_same_result_and_survives_its_losses(
    dask, scheduler, run, folder, monkeypatch
):
    # These are one test because a cluster takes seconds to start.
    process, address = scheduler
    with monkeypatch.context() as patch:
        patch.setattr(cluster, "WORKERLESS_SECONDS", 0.1)
        ran = run(f"simulate market.yaml --cluster {address}")
    assert ran.status == 1 and "start one with `dask worker`" in ran.err

    options = "--nthreads 1 --no-nanny --local-directory scratch"
    workers = {name: dask(f"worker {address} --name {name} {options}") for name in ("ann", "bob")}
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
        names = {at: info["name"] for at, info in client.scheduler_info()["workers"].items()}
        command = "compare market.yaml markup.yaml --set-b sales=3 --games 50 --format json"
        far = run(f"{command} --cluster {address} --csv far.csv")
        assert far.status == 0 and far.out == run(f"{command} --csv near.csv").out
        assert (folder / "far.csv").read_bytes() == (folder / "near.csv").read_bytes()
        command = "playtest market.yaml --games 300 --format json"
        far = run(f"{command} --cluster {address}")
        assert far.status == 0 and far.out == run(command).out
        command = "balance fair-prices.yaml --vary rounds --aim turns=14 --games 300"
        far = run(f"{command} --cluster {address}")
        assert "rounds 4 to 7" in far.out and far.out == run(command).out

        arms = treatments("markup.yaml", {"sales": "1"})
        # In the fast engine, a worker is seldom caught busy.
        slow = treatments("markup.yaml", {"sales": "1"}, engine=Engine.PYTHON)
        for file in folder.iterdir():
            file.unlink()
        killed_after = []

        def kill_a_busy_worker(simulation):
            if simulation.games > 200 and not killed_after:
                for at in [at for at, tasks in client.processing().items() if tasks][:1]:
                    workers[names[at]].kill()
                    killed_after.append(simulation.games)

        survived = simulated(slow, 7, 2000, cluster.Cluster(address), kill_a_busy_worker)
        assert killed_after and len(client.nthreads()) == 1
    assert survived.failure is None
    assert survived.tallies == simulated(arms, 7, 2000).tallies

    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
    logged = []
    monkeypatch.setattr(logging.Logger, "callHandlers", lambda _, record: logged.append(record))
    cut_short = simulated(arms, 7, 10**9, cluster.Cluster(address), lambda _: process.kill())
    assert cut_short.games > 0 and f'the cluster at "{address}"' in cut_short.failure
    assert not logged  # Dask would print tracebacks


def test_an_address_at_which_nobody_answers_is_explained(run, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        ran = run(f"simulate market.yaml --cluster tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert ran.status == 1 and ran.err.startswith("error: no Dask scheduler answers")


def test_without_dask_the_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    ran = run("simulate market.yaml --cluster unused")
    assert ran.status == 1 and "tablerules[cluster]" in ran.err
