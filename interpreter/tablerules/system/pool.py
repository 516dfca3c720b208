"""Runs tasks in worker processes, for simulations and for the server's bots.

It is a thread pool in which each thread lends its task to a process, over that process's own pipes.
The pools of `multiprocessing`, loky and pebble will not do. Their workers share one pipe, so one
that is killed in mid-answer hangs the rest. And the helper processes that they start look for
modules in the working folder, where a downloaded ruleset may have brought a `signal.py`.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from threading import RLock, Thread
from typing import IO, Any, TypeVar

from tablerules.system import UserFacingError

Result = TypeVar("Result")
_TRIES = 3  # A worker may die by no fault of its task, as when memory is short.


class ProcessPool:
    """Runs picklable calls in up to `size` processes, which start when they are first needed."""

    def __init__(self, size: int, most_idle: int | None = None) -> None:
        self._threads = ThreadPoolExecutor(size)
        self._most_idle = most_idle or size
        self._lock = RLock()
        self._all: set[_Worker] = set()
        self._idle: list[_Worker] = []
        self._is_closed = False

    def submit(self, task: Callable[[], Result], topic: object = None) -> Future[Result]:
        """Start a task, by preference in a worker that has just had one on the same `topic`.

        The future raises UserFacingError if the task does, or if no worker survives it.
        """
        return self._threads.submit(self._run, task, topic)

    def close(self) -> None:
        """Stop all workers at once, whatever they are doing."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._is_closed = True
            for worker in self._all:
                worker.process.kill()
        self._threads.shutdown()
        for worker in list(self._all):
            self._stop(worker)

    def _run(self, task: Callable[[], Any], topic: object) -> Any:
        request = pickle.dumps((task, gc.get_threshold()))
        for _ in range(_TRIES):
            worker = self._take(topic)
            if answer := worker.ask(request):
                self._give_back(worker)
                if isinstance(result := pickle.loads(answer), UserFacingError):
                    raise result
                return result
            self._stop(worker)
        raise UserFacingError(f"{_TRIES} workers in a row died on the same task")

    def _take(self, topic: object) -> "_Worker":
        with self._lock:
            if self._is_closed:
                raise UserFacingError("the workers have been stopped")
            for dead in [one for one in self._idle if one.process.poll() is not None]:
                self._idle.remove(dead)
                self._stop(dead)
            if self._idle:
                worker = next((one for one in self._idle if one.topic is topic), self._idle[0])
                self._idle.remove(worker)
            else:
                self._all.add(worker := _Worker())
            worker.topic = topic
            return worker

    def _give_back(self, worker: "_Worker") -> None:
        with self._lock:
            self._idle.append(worker)
            if len(self._idle) > self._most_idle:
                self._stop(self._idle.pop(0))

    def _stop(self, worker: "_Worker") -> None:
        with self._lock:
            self._all.discard(worker)
        with suppress(OSError), worker.process:  # Leaving it closes the pipes, and waits.
            worker.process.kill()


class _Worker:
    def __init__(self) -> None:
        self.topic: object = None
        try:
            # In a process group of its own, it does not get the Ctrl-C that is meant for us.
            self.process = subprocess.Popen(
                _worker_command(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                process_group=0,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise UserFacingError(f"a worker cannot be started ({error.strerror})") from None

    def ask(self, request: bytes) -> bytes | None:
        """Return the answer, or None if the process has died."""
        assert self.process.stdin and self.process.stdout
        return _receive(self.process.stdout) if _send(self.process.stdin, request) else None


def _worker_command() -> list[str]:
    """Start a Python that finds the modules that we do, but none in the working folder."""
    flags = "-PE" if sys.flags.ignore_environment else "-P"
    code = f"import sys; sys.path[:0] = sys.argv[1:]; from {__name__} import serve; serve()"
    paths = [path for path in sys.path if not _is_working_folder(path)]
    return [sys.executable, flags, "-c", code, *paths]


def _is_working_folder(path: str) -> bool:
    try:
        return os.path.samefile(path or os.curdir, os.curdir)
    except OSError:
        return False


def _send(pipe: IO[bytes], message: bytes) -> bool:
    try:
        pickle.dump(message, pipe)
        pipe.flush()
    except OSError:
        return False
    return True


def _receive(pipe: IO[bytes]) -> bytes | None:
    try:
        return bytes(pickle.load(pipe))
    except Exception:  # Pickle names no limit to what a stream that breaks off raises.
        return None


def serve() -> None:
    """Be a worker: run one task after another, and end with the parent even in mid-task."""
    # A user's own bot may print or read, which must not touch the pipes.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    requests: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        while request := _receive(incoming):
            requests.put(request)
        os._exit(0)

    Thread(target=listen, daemon=True).start()
    while True:
        task, thresholds = pickle.loads(requests.get())
        gc.set_threshold(*thresholds)  # Otherwise a worker would be slower than its parent.
        try:
            result = task()
        except UserFacingError as error:
            result = error
        _send(outgoing, pickle.dumps(result))
