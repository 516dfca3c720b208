"""Runs tasks on a Dask cluster. Dask itself hands a lost worker's tasks to the others."""

import logging
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module, metadata
from typing import Any

from tablerules.system import UserFacingError
from tablerules.system.workers import Task

CONNECT_SECONDS = 10.0
WORKERLESS_SECONDS = 30.0  # A cluster may be without any worker for this long.
_POLL_SECONDS = 1.0


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            self._dask: Any = import_module("distributed")
        except ImportError:
            message = '--cluster needs Dask: install it with pip install "tablerules[cluster]"'
            raise UserFacingError(message) from None
        # Dask logs a traceback for each failure that is reported here in a sentence.
        logging.disable()
        self._address = address
        self._version = metadata.version("tablerules")
        self._futures: set[Any] = set()
        self._threads, self._counted_at = 0, 0.0
        try:
            with warnings.catch_warnings(action="ignore"):
                self._client = self._dask.Client(address, timeout=CONNECT_SECONDS)
        except Exception as error:
            message = f'no Dask scheduler answers at "{address}": {error}'
            raise UserFacingError(message) from None

    def count(self) -> int:
        if time.monotonic() - self._counted_at > _POLL_SECONDS:
            with self._explained():
                self._threads = sum(self._client.nthreads().values())
            self._counted_at = time.monotonic()
        return self._threads

    def submit(self, task: Task) -> None:
        with self._explained():
            self._futures.add(self._client.submit(_run, task, self._version, pure=False))

    def collect(self) -> Any:
        staffed_at = time.monotonic()
        while True:
            with self._explained(), suppress(TimeoutError):
                ready = self._dask.wait(self._futures, _POLL_SECONDS, "FIRST_COMPLETED").done
                future = next(iter(ready))
                # The result lies with its worker, who may die before it is fetched.
                done = future.result(WORKERLESS_SECONDS)
                self._futures.remove(future)
                return done
            if self.count():
                staffed_at = time.monotonic()
            elif time.monotonic() - staffed_at > WORKERLESS_SECONDS:
                raise UserFacingError(
                    f'the cluster at "{self._address}" has had no worker for '
                    f"{WORKERLESS_SECONDS:g} seconds: start one with `dask worker`"
                )

    def close(self) -> None:
        self._futures.clear()
        with suppress(OSError):
            self._client.close(timeout=_POLL_SECONDS)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Put into a sentence whatever exception arrives from another machine."""
        try:
            yield
        except UserFacingError:
            raise
        except Exception as error:
            raise UserFacingError(
                f'the cluster at "{self._address}" failed ({type(error).__name__}: {error}). '
                f"Its scheduler and workers must be running, with tablerules {self._version}"
            ) from None


def _run(task: Task, version: str) -> Any:
    own = metadata.version("tablerules")
    if own != version:
        raise UserFacingError(f"a worker has tablerules {own}, but this is {version}")
    return task()
