"""Hands a run's tasks to workers, and takes their results in."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.measure.arms import Arm, Treatment
from tablerules.measure.run.referee import replayed
from tablerules.measure.stats.tally import UnfinishedGame
from tablerules.system import UserFacingError, interrupts
from tablerules.system.workers import Task, Workers

_TASKS_PER_WORKER = 4  # that may be out at once, which bounds the memory

Order = tuple[Task, Callable[[Any], None]]  # a task, and what takes its result


class Run(ABC):
    """A run is all the games of one command. If it is cut short, it keeps what is done."""

    def __init__(self) -> None:
        self.interrupted = False
        self.failure: str | None = None
        self.notices: list[str] = []  # for the user to see at once
        self.room = _TASKS_PER_WORKER  # for so many tasks at once

    @property
    @abstractmethod
    def games(self) -> int:
        """Count the games that are done."""

    @property
    @abstractmethod
    def wanted(self) -> int | None:
        """Count the games that it is to have, once it is playing them."""

    @property
    def has_results(self) -> bool:
        return self.games > 0

    def progress(self) -> str:
        return f"{self.games:,} of {self.wanted:,} games"

    @abstractmethod
    def phases(self) -> Iterable[Iterator[Order]]:
        """List the orders. Those of a phase are asked for once the phase before it is done."""

    @abstractmethod
    def faulty_games(self) -> Iterator[tuple[Treatment, Arm, UnfinishedGame]]:
        """Yield the first game of each arm that has stopped at a fault."""

    def play(self, workers: Workers, on_change: Callable[[], None] = lambda: None) -> None:
        """The workers are closed afterwards."""
        try:
            for orders in self.phases():
                self._carry_out(orders, workers, on_change)
        except KeyboardInterrupt:
            self.interrupted = self.games != self.wanted
        except UserFacingError as error:
            self.failure = str(error)
        finally:
            with interrupts.ignored():
                workers.close()

    def _carry_out(
        self, orders: Iterator[Order], workers: Workers, on_change: Callable[[], None]
    ) -> None:
        """Results are taken in the order of their tasks, so that every run comes out the same."""
        takers: deque[Callable[[Any], None]] = deque()
        early: dict[int, Any] = {}
        taken = 0
        while True:
            self.room = max(1, workers.count()) * _TASKS_PER_WORKER
            while len(takers) < self.room and (order := next(orders, None)):
                workers.submit(partial(_numbered, taken + len(takers), order[0]))
                takers.append(order[1])
            if not takers:
                return
            number, result = workers.collect()
            early[number] = result
            with interrupts.put_off():
                while taken in early:
                    takers.popleft()(early.pop(taken))
                    taken += 1
                    on_change()

    def first_fault(self) -> RulesetError | None:
        return next(filter(None, (replayed(*one).fault for one in self.faulty_games())), None)


def _numbered(number: int, task: Task) -> tuple[int, Any]:
    return number, task()
