"""Runs a stream of tasks in this process or in a pool."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, Protocol

from tablerules.system import interrupts
from tablerules.system.pool import ProcessPool

Task = Callable[[], Any]  # The task and its result must both be picklable.

_MOST_JOBS_PER_CORE = 4  # More would only use up memory.
_POLL_SECONDS = 0.2  # On Windows, Ctrl-C cannot break off a wait.


class Workers(Protocol):
    def count(self) -> int:
        """Return how many tasks can run at once."""

    def submit(self, task: Task) -> None: ...

    def collect(self) -> Any:
        """Wait for the result of any one task. Raise UserFacingError if that task has none."""

    def close(self) -> None:
        """Give up the tasks that are still out."""


def local_workers(jobs: int | None, tasks: int) -> Workers:
    """Return workers for at most so many `tasks`: as many as `jobs`, or else one for each core."""
    if 1 in (jobs, tasks):
        return ThisProcess()
    from loky import cpu_count  # It knows of affinity, and of a container's quota.

    cores = cpu_count()
    count = min(jobs or cores, cores * _MOST_JOBS_PER_CORE, tasks)
    return ThisProcess() if count == 1 else Processes(count)


class ThisProcess:
    def __init__(self) -> None:
        self._waiting: deque[Task] = deque()

    def count(self) -> int:
        return 1

    def submit(self, task: Task) -> None:
        self._waiting.append(task)

    def collect(self) -> Any:
        return self._waiting.popleft()()

    def close(self) -> None:
        self._waiting.clear()


class Processes:
    def __init__(self, jobs: int) -> None:
        self._jobs, self._pool = jobs, ProcessPool(jobs)
        self._done: SimpleQueue[Future[Any]] = SimpleQueue()

    def count(self) -> int:
        return self._jobs

    def submit(self, task: Task) -> None:
        with interrupts.put_off():  # Ctrl-C could leave one of the pool's locks taken.
            self._pool.submit(task).add_done_callback(self._done.put)

    def collect(self) -> Any:
        while True:
            with suppress(Empty):
                return self._done.get(timeout=_POLL_SECONDS).result()

    def close(self) -> None:
        self._pool.close()
