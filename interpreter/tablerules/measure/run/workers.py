"""Plays batches on this machine."""

import gc
import os
import pickle
import signal
import sys
from collections import Counter, deque
from contextlib import suppress
from queue import Empty, SimpleQueue
from subprocess import PIPE, Popen
from threading import Thread
from typing import Any, Protocol

from tablerules.measure import SimulationError
from tablerules.measure.run import interrupts
from tablerules.system.processes import python_command

_TRIES = 3
_MOST_JOBS_PER_CORE = 4  # more would only use up memory
_POLL_SECONDS = 0.2  # on Windows, Ctrl-C cannot break off a wait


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


def local_workers(jobs: int | None, games: int) -> Workers:
    if 1 in (jobs, games):
        return ThisProcess()
    from loky import cpu_count  # it knows of affinity, and of a container's quota

    cores = cpu_count()
    count = min(jobs or cores, cores * _MOST_JOBS_PER_CORE, games)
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
    """Each worker has pipes of its own, so any of them can be stopped or lost at any moment.

    The standard library's pools share one pipe, and hang or break when a worker dies. A thread
    waits for each answer, as Windows cannot wait for more than 63 pipes at once.
    """

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._waiting: deque[Task] = deque()
        self._idle: list[Popen[bytes]] = []
        self._busy: dict[Popen[bytes], Task] = {}
        self._answers: SimpleQueue[tuple[Popen[bytes], bytes]] = SimpleQueue()
        self._losses: Counter[int] = Counter()  # by the id of a batch that is still out

    def count(self) -> int:
        return self._jobs

    def submit(self, batch: Task) -> None:
        self._waiting.append(batch)

    def collect(self) -> Any:
        while True:
            self._hand_out()
            try:
                process, answer = self._answers.get(timeout=_POLL_SECONDS)
            except Empty:
                continue
            self._idle.append(process)
            batch = self._busy.pop(process)
            if not answer:
                _stop(self._idle.pop())
                self._lose(batch)
            elif isinstance(done := pickle.loads(answer), SimulationError):
                raise done
            else:
                del self._losses[id(batch)]
                self._hand_out()
                return done

    def close(self) -> None:
        for process in {*self._idle, *self._busy}:
            _stop(process)
        self._idle, self._busy = [], {}

    def _hand_out(self) -> None:
        while self._waiting and len(self._busy) < self._jobs:
            if not self._idle:
                self._start()
            process, batch = self._idle[-1], self._waiting.popleft()
            self._busy[process] = batch
            self._idle.pop()
            request = pickle.dumps((batch, gc.get_threshold()))
            Thread(target=self._ask, args=(process, request), daemon=True).start()

    def _start(self) -> None:
        try:
            with interrupts.ignored():
                self._idle.append(Popen(python_command(serve), stdin=PIPE, stdout=PIPE))
        except OSError as error:
            message = f"a worker cannot be started ({error.strerror}): try fewer --jobs"
            raise SimulationError(message) from None

    def _ask(self, process: Popen[bytes], request: bytes) -> None:
        """A worker that has died gives an empty answer."""
        assert process.stdin and process.stdout
        answer = b""
        with suppress(Exception):  # pickle names no limit to what a stream that breaks off raises
            process.stdin.write(request)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        self._answers.put((process, answer))

    def _lose(self, batch: Task) -> None:
        self._losses[id(batch)] += 1
        if self._losses[id(batch)] == _TRIES:
            raise SimulationError(f"{_TRIES} workers in a row died on the same games")
        self._waiting.appendleft(batch)


def _stop(process: Popen[bytes]) -> None:
    with suppress(OSError), process:  # leaving it closes the pipes, and waits
        process.kill()


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A user's own bot may print or read, which must not touch the pipes.
    with suppress(EOFError, OSError), open(os.dup(0), "rb") as ins, open(os.dup(1), "wb") as outs:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        while True:
            batch, collecting = pickle.load(ins)
            gc.set_threshold(*collecting)  # as in the main process, or a worker would be slower
            try:
                done = batch.play()
            except SimulationError as error:
                done = error
            pickle.dump(pickle.dumps(done), outs)
            outs.flush()
