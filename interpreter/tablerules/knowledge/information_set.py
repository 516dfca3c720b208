"""One seat's knowledge of one state, kept up to date as the game goes on."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from random import Random
from threading import RLock
from typing import Any

from tablerules.engine.program import Program
from tablerules.engine.sight import ALL_SEEING
from tablerules.engine.table import Table
from tablerules.engine.views import VariableView
from tablerules.knowledge.bookmarks import Bookmark, History, at_the_end
from tablerules.knowledge.events import Event
from tablerules.knowledge.history_builder import HistoryBuilder
from tablerules.knowledge.log_origin import LogOrigin
from tablerules.knowledge.masked_table import blanked
from tablerules.knowledge.masks import masks_for
from tablerules.knowledge.observations import (
    InheritedKnowledge,
    Observation,
    ObservationHistory,
)
from tablerules.knowledge.observer import Observer
from tablerules.knowledge.possible_cards import PossibleCards, after
from tablerules.knowledge.samples.approximation import SecretValues
from tablerules.knowledge.samples.incremental import IncrementalSampler
from tablerules.knowledge.samples.particles import Guessing, ParticleFilter
from tablerules.knowledge.samples.sampler import BY_SIGHT, Determinization, Sampler
from tablerules.knowledge.sight_memory import SightMemory, known_kinds
from tablerules.knowledge.told_facts import ToldFacts

_FILTERS_KEPT = 3  # as for a seat's bot, its hints and its quick samples


class InformationSet:
    """All that one seat knows of one state. Each part is worked out only when it is asked for.

    A lock guards the parts, as a bot may think in one thread while a screen draws in another.
    """

    def __init__(self, table: Table, program: Program, origin: LogOrigin, viewer: int) -> None:
        self._table, self._program, self._origin, self._viewer = table, program, origin, viewer
        self.kept: dict[object, Any] = {}  # by bots, from move to move. Clones share the values.
        self._read, self._own = Bookmark(), History()
        self._lock = RLock()
        self._memory: tuple[int, int, PossibleCards] | None = None  # from and to which step
        self._moment: object = None  # of the latest record
        self._filters: dict[Guessing, ParticleFilter] = {}
        self._sampler: Sampler | None = None
        self._events: tuple[Event, ...] = ()  # which samples inherit

    @cached_property
    def _observer(self) -> Observer:
        observer = Observer(self._origin.table.clone(), self._viewer)
        if known := self._origin.inherited_by(self._viewer):
            observer.events += known.events
        elif not self._origin.fresh:
            observer.start_from_position()
        return observer

    @cached_property
    def _facts(self) -> ToldFacts:
        return ToldFacts(self._origin, self._viewer)

    @cached_property
    def _history(self) -> HistoryBuilder:
        return HistoryBuilder(self._origin, self._program, self._viewer)

    @cached_property
    def _incremental(self) -> IncrementalSampler:
        return IncrementalSampler(self._program, self.record())

    @cached_property
    def _secrets(self) -> SecretValues:
        return SecretValues(self._table.rules, self._program, self._viewer)

    @cached_property
    def _by_sight(self) -> SightMemory:
        return SightMemory(self.record())

    @property
    def start(self) -> Table | None:
        """The table before the setup, unless the game began from a position or as a sample."""
        return self._origin.table if self._origin.fresh else None

    def own_moves(self) -> History:
        with self._lock:
            history = self._table.history
            if not self._read.holds_in(history):
                self._read, self._own = Bookmark(), []
            if new := history[self._read.moves :]:
                self._own += [played for played in new if played[0] == self._viewer]
                self._read = at_the_end(history)
            return self._own

    def events(self, entries: int | None = None) -> list[Event]:
        """Return all events, or at least those of the log's first so many entries."""
        with self._lock:
            self._observer.catch_up(self._table.log, entries)
            return self._observer.events

    def told(self) -> dict[int, list[VariableView]]:
        """Return what the seat has been told of each hidden token."""
        if not self._program.tells or self._viewer == ALL_SEEING:
            return {}
        with self._lock:
            return self._facts.by_token(self._table.log)

    def record(self) -> ObservationHistory:
        with self._lock:
            table = self._table
            moment = len(table.log), len(table.history), table.drafts.get(self._viewer)
            if moment != self._moment:
                self._record, self._moment = self._history.record(table), moment
            return self._record

    def latest(self) -> tuple[list[Observation], list[int]]:
        """Return the notes since the record's last step, and the tag of each token."""
        with self._lock:
            self.record()
            return self._history.latest(self._table)

    def digest(self) -> str:
        """Return a hash that is equal for two states just when the observations are."""
        record, (notes, _) = self.record(), self.latest()
        observed = record.start.notes, record.steps, record.pending, notes
        return sha256(repr(observed).encode(errors="replace")).hexdigest()

    def masks(self) -> tuple[list[int], list[int]]:
        """Return all cards that each tag may be, and each token's tag."""
        with self._lock:
            record = self.record()
            self._incremental.follow(record)
            since, certain = self._incremental.certain
            if self._memory is None or self._memory[0] != since:
                self._memory = since, since, PossibleCards(masks_for(self._table.rules), certain)
            _, done, memory = self._memory
            memory.follow_all(note for step in record.steps[done:] for note in step.notes)
            self._memory = since, len(record.steps), memory
            notes, tags = self.latest()
            return after(memory.sets, memory.masks, notes), tags

    def masks_by_sight(self) -> list[int]:
        """Return what each token may be for a seat that follows the cards, but deduces nothing."""
        with self._lock:
            self._by_sight.follow(self.record())
            return [self._by_sight.memory.masks[tag] for tag in self.latest()[1]]

    def known_kinds(self) -> dict[int, int]:
        """Return the kind of each hidden token that a perfect memory knows."""
        masks, tags = self.masks()
        return known_kinds(self._table, self._viewer, [masks[tag] for tag in tags], tags)

    def sample(self, seed: int, recall: int | None, quick: bool) -> tuple[Table, LogOrigin]:
        """Return a table that the seat cannot tell from the real one, and where its log begins."""
        with self._lock:
            sampler, random = self._current_sampler(), Random(seed)
            scene, table, exact = sampler.sample(random, recall, quick)
            if len(self._events) != len(self.events()):
                self._events = tuple(self.events())
            events, own, record = self._events, self.own_moves(), sampler.record
        table.seed = scene.table.seed = int(random.random() * 2**53)
        earlier = own[: len(own) - len(record.pending)]
        untouched = table.drafts == scene.table.drafts
        table.history, scene.table.history = earlier[:] if untouched else own[:], earlier
        known = InheritedKnowledge(record._replace(pending=()), events, scene.tags)
        return table, LogOrigin(scene.table, inherited=known, exact=exact)

    def determinizations(
        self, seed: int, count: int, recall: int | None, game_seed: int = 0
    ) -> list[Determinization]:
        """Guesses at secrets go on from move to move, so they have a seed for the whole game."""
        guessing = Guessing(game_seed, count, recall, infers=recall is None)
        with self._lock:
            return self._current_sampler().determinizations(Random(seed), guessing)

    def _current_sampler(self) -> Sampler:
        if self._sampler is None or self._sampler.record is not self.record():
            parts = self._followed, self._particles, self._secrets, self._recalled, self._in_sight
            self._sampler = Sampler(self._program, self.record(), *parts)
        return self._sampler

    def _followed(self) -> IncrementalSampler:
        self._incremental.follow(self.record())
        return self._incremental

    def _particles(self, guessing: Guessing) -> ParticleFilter:
        record, kept = self.record(), self._filters
        found = kept.pop(guessing, None) or ParticleFilter(
            self._program, record, self._secrets, guessing
        )
        found = found.followed(record)
        self._filters = dict([*kept.items(), (guessing, found)][-_FILTERS_KEPT:])
        return found

    def _in_sight(self, token_of_tag: Sequence[int]) -> tuple[Table, tuple[int, ...]]:
        tags = self.latest()[1]
        return blanked(self._table, self._viewer, tags, [token_of_tag[tag] for tag in tags])

    def _recalled(self, events: int | None) -> list[int]:
        if events is None:
            return self.masks()[0]
        self._by_sight.follow(self.record())
        if events == BY_SIGHT:
            return self._by_sight.memory.masks
        lately = self.events()[max(0, len(self.events()) - events) :]
        sighted = Counter(one.card.label for event in lately for one in event.cards)
        return self._by_sight.recalling(self._table, self.latest()[1], sighted)
