"""Gives the weights for a ruleset: from memory, from the cache, or by training them."""

import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from hashlib import sha256
from weakref import WeakKeyDictionary

from tablerules.bots.learning.trainer import Trainer
from tablerules.bots.learning.weights import Weights, unpacked
from tablerules.diagnostics.wording import inert
from tablerules.fast.instance import require_fast_engine
from tablerules.game.game import Game
from tablerules.game.internals import packed_source
from tablerules.system import cache

RECIPE = 11  # goes up with every change to what a training gives, so that no old weights are used
_MOST_RULESETS = 4  # of a sweep, so many rulesets are trained on
_IN_MEMORY = 8

_lock = threading.Lock()
_fingerprints: WeakKeyDictionary[Game, bytes] = WeakKeyDictionary()
_recent: OrderedDict[str, Weights] = OrderedDict()

# It takes the game's name, and gives a function that is told the share that is done, from 0 to 1.
Progress = Callable[[str], AbstractContextManager[Callable[[float], None]]]


@contextmanager
def no_progress(name: str) -> Iterator[Callable[[float], None]]:
    yield lambda share: None


@contextmanager
def progress_bar(name: str) -> Iterator[Callable[[float], None]]:
    """Shows a bar, but only on a terminal that no full screen has taken over."""
    if not (sys.stderr and sys.stderr.isatty()) or sys.stderr is not sys.__stderr__:
        yield lambda share: None
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("once for these rules", style="dim"),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(f"The bots learn {inert(name)}", total=1.0)
        yield lambda share: bar.update(task, completed=share)


def trained(
    games: Sequence[Game],
    effort: float,
    seed: int = 0,
    progress: Progress = progress_bar,
    span: int = 0,
) -> Weights:
    """Gives one policy for all of these games. `effort` is in seconds on a usual machine.

    Raises Unavailable.
    """
    require_fast_engine()
    with _lock:
        trainers: dict[Game, Trainer] = {}
        name, different = _name(games, (float(effort), seed, span), trainers)
        weights = _recent.pop(name, None) or unpacked(cache.fetch(f"weights {name}") or b"")
        if weights is None:
            from tablerules.bots.learning.recipe import (
                train,  # It needs NumPy, which is slow to load.
            )

            with progress(games[0].name) as report:
                each = [trainers.get(game) or Trainer(game) for game in different]
                weights = train(each, effort, seed, report, span)
            cache.keep(f"weights {name}", weights.packed())
        _recent[name] = weights
        while len(_recent) > _IN_MEMORY:
            _recent.popitem(last=False)
        return weights


def _name(
    games: Sequence[Game], settings: object, trainers: dict[Game, Trainer]
) -> tuple[str, list[Game]]:
    """Gives the weights' name and the games that differ. It adds the trainers that it makes."""
    last, steps = len(games) - 1, _MOST_RULESETS - 1
    different: dict[bytes, Game] = {}
    for game in (games[place * last // steps] for place in range(_MOST_RULESETS)):
        if game not in _fingerprints:
            _fingerprints[game] = _fingerprint(game, trainers)
        different.setdefault(_fingerprints[game], game)
    prints = sorted(different)
    made_of = repr((RECIPE, prints, settings))
    return sha256(made_of.encode()).hexdigest()[:32], [different[one] for one in prints]


def _fingerprint(game: Game, trainers: dict[Game, Trainer]) -> bytes:
    """Writing a training's code is slow, so its fingerprint is kept under that of the source."""
    key = f"fingerprint {RECIPE} {sha256(packed_source(game)).hexdigest()}"
    if not (found := cache.fetch(key)):
        trainers[game] = Trainer(game)
        cache.keep(key, found := trainers[game].fingerprint)
    return found
