"""Hands what the seats have worked out on to a clone, which else would read its whole past anew."""

from copy import copy
from threading import RLock
from typing import Any

from tablerules.engine.table import Table
from tablerules.knowledge.card_tracker import CardTracker
from tablerules.knowledge.history_builder import HistoryBuilder
from tablerules.knowledge.information_set import InformationSet
from tablerules.knowledge.observer import Observer
from tablerules.knowledge.possible_cards import PossibleCards
from tablerules.knowledge.samples.incremental import IncrementalSampler
from tablerules.knowledge.sight_memory import SightMemory
from tablerules.knowledge.told_facts import ToldFacts

# These change as they follow a game. Other objects are shared, and so are the items of lists.
_FOLLOWERS = (
    *(InformationSet, Observer, CardTracker, ToldFacts),
    *(HistoryBuilder, IncrementalSampler, SightMemory, PossibleCards),
)


def forked(known: InformationSet, table: Table) -> InformationSet:
    """Copy an information set for a table that has gone on from where the set's own table is."""
    with known._lock:
        copies = {id(known._table): table, id(known._lock): RLock(), id(known._sampler): None}
        twin: InformationSet = _copied(known, copies)
    return twin


def steps_recalled(known: InformationSet) -> int:
    return known._memory[1] if known._memory else 0


def _copied(part: Any, copies: dict[int, Any]) -> Any:
    if id(part) in copies:
        return copies[id(part)]
    twin = part
    if isinstance(part, _FOLLOWERS):
        twin = copy(part)
        vars(twin).update(_copied(vars(part), copies))
    elif isinstance(part, Table):
        twin = part.clone()
    elif isinstance(part, list | set):
        twin = part.copy()
    elif type(part) is dict:
        twin = {key: _copied(value, copies) for key, value in part.items()}
    elif type(part) is tuple and part and isinstance(part[-1], (*_FOLLOWERS, list)):
        twin = tuple(_copied(one, copies) for one in part)
    copies[id(part)] = twin
    return twin
