"""Plays batches on this machine."""

import gc
import multiprocessing
import os
import signal
from collections import Counter, deque
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, Protocol, cast

from tablerules.playtest import SimulationError
from tablerules.playtest.run import interrupts

_TRIES = 3
_MOST_JOBS_PER_CORE = 4  # more would only use up memory


class Task(Protocol):
    def play(self) -> Any:
        """Runs in a worker. Raises SimulationError."""


class Workers(Protocol):
    def count(self) -> int:
        """How many batches can be played at once."""

    def submit(self, batch: Task) -> None: ...

    def collect(self) -> Any:
        """Wait for what any one batch gives. Raises SimulationError if it cannot be played."""

    def close(self) -> None: ...


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def local_workers(jobs: int | None, games: int) -> Workers:
    count = min(jobs or cores(), cores() * _MOST_JOBS_PER_CORE, games)
    return ThisProcess() if count == 1 else Processes(count)


class ThisProcess:
    def __init__(self) -> None:
        self._waiting: deque[Task] = deque()

    def count(self) -> int:
        return 1

    def submit(self, batch: Task) -> None:
        self._waiting.append(batch)

    def collect(self) -> Any:
        return self._waiting.popleft().play()

    def close(self) -> None:
        self._waiting.clear()


class Processes:
    """Each worker has a pipe of its own, so any of them can be stopped or lost at any moment.

    The standard library's pools share one pipe, and hang or break when a worker dies.
    """

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._waiting: deque[Task] = deque()
        self._processes: dict[Connection, BaseProcess] = {}
        self._busy: dict[Connection, Task] = {}
        self._losses: Counter[int] = Counter()  # by the id of a batch that is still out

    def count(self) -> int:
        return self._jobs

    def submit(self, batch: Task) -> None:
        self._waiting.append(batch)

    def collect(self) -> Any:
        while True:
            self._hand_out()
            pipe = cast(Connection, wait(list(self._busy))[0])  # on Windows, a class like it
            batch = self._busy.pop(pipe)
            try:
                done = pipe.recv()
            except (EOFError, OSError):
                self._lose(pipe, batch)
            else:
                if isinstance(done, SimulationError):
                    raise done
                del self._losses[id(batch)]
                self._hand_out()
                return done

    def close(self) -> None:
        for pipe in list(self._processes):
            self._stop(pipe)

    def _hand_out(self) -> None:
        while len(self._processes) < min(self._jobs, len(self._busy) + len(self._waiting)):
            self._start()
        for pipe in self._processes:
            if self._waiting and pipe not in self._busy:
                self._busy[pipe] = self._waiting.popleft()
                with suppress(OSError):  # a dead worker is noticed when its answer is read
                    pipe.send(self._busy[pipe])

    def _start(self) -> None:
        # A fork would copy the locks that the progress bar's thread holds.
        context = multiprocessing.get_context("spawn")
        try:
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, gc.get_threshold()), daemon=True)
            with theirs, interrupts.ignored():
                process.start()
                self._processes[ours] = process
        except OSError as error:
            message = f"a worker cannot be started ({error.strerror}): try fewer --jobs"
            raise SimulationError(message) from None

    def _stop(self, pipe: Connection) -> None:
        process = self._processes.pop(pipe)
        process.kill()
        process.join()
        pipe.close()

    def _lose(self, pipe: Connection, batch: Task) -> None:
        self._stop(pipe)
        self._losses[id(batch)] += 1
        if self._losses[id(batch)] == _TRIES:
            raise SimulationError(f"{_TRIES} workers in a row died on the same games")
        self._waiting.appendleft(batch)


def _serve(pipe: Connection, collecting: tuple[int, int, int]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*collecting)  # as in the main process, or a worker would be slower than it
    with suppress(EOFError, ConnectionError):  # the run has ended
        while True:
            try:
                pipe.send(pipe.recv().play())
            except SimulationError as error:
                pipe.send(error)
