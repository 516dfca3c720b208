"""Gives the weights for a ruleset: from memory, from the cache, or by training them."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from hashlib import sha256
from weakref import WeakKeyDictionary

from tablerules.bots.learning import weight_cache
from tablerules.bots.learning.progress import Progress, progress_bar
from tablerules.bots.learning.trainer import Trainer, train
from tablerules.bots.learning.weights import Weights
from tablerules.fast.instance import require_fast_engine
from tablerules.game.game import Game

RECIPE = 7  # goes up with every change to what a training gives, so that no old weights are used
_MOST_ROOMS = 4  # of a sweep, so many rulesets are trained on
_IN_MEMORY = 8

_lock = threading.Lock()
_fingerprints: WeakKeyDictionary[Game, bytes] = WeakKeyDictionary()
_recent: OrderedDict[str, Weights] = OrderedDict()


def trained(
    games: Sequence[Game], effort: float, seed: int = 0, progress: Progress = progress_bar
) -> Weights:
    """One policy for all of these games. `effort` is in seconds on a usual machine.

    Raises Unavailable.
    """
    require_fast_engine()
    with _lock:
        rooms: dict[Game, Trainer] = {}
        name, different = _name(games, effort, seed, rooms)
        weights = _recent.pop(name, None) or weight_cache.fetch(name)
        if weights is None:
            with progress(games[0].name) as report:
                each = [rooms.get(game) or Trainer(game) for game in different]
                weights = train(each, effort, seed, report)
            weight_cache.keep(name, weights)
        _recent[name] = weights
        while len(_recent) > _IN_MEMORY:
            _recent.popitem(last=False)
        return weights


def _name(
    games: Sequence[Game], effort: float, seed: int, rooms: dict[Game, Trainer]
) -> tuple[str, list[Game]]:
    """Of the weights, and the games that differ. It fills in the rooms that it had to make."""
    last, steps = len(games) - 1, _MOST_ROOMS - 1
    different: dict[bytes, Game] = {}
    for game in (games[place * last // steps] for place in range(_MOST_ROOMS)):
        if game not in _fingerprints:
            rooms[game] = Trainer(game)
            _fingerprints[game] = rooms[game].fingerprint
        different.setdefault(_fingerprints[game], game)
    prints = sorted(different)
    made_of = repr((RECIPE, prints, float(effort), seed))
    return sha256(made_of.encode()).hexdigest()[:32], [different[one] for one in prints]
