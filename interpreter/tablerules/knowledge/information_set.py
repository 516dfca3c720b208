"""One seat's knowledge of one state, kept up to date as the game goes on."""

from collections import Counter
from collections.abc import Callable, Sequence
from hashlib import sha256
from random import Random
from threading import RLock
from typing import Concatenate, ParamSpec, TypeVar

from tablerules.engine.program import Program
from tablerules.engine.sight import ALL_SEEING
from tablerules.engine.table import Table
from tablerules.engine.views import VariableView
from tablerules.knowledge.events import Event
from tablerules.knowledge.history_builder import HistoryBuilder
from tablerules.knowledge.masked_table import blanked
from tablerules.knowledge.masks import masks_for
from tablerules.knowledge.observations import (
    InheritedKnowledge,
    LogOrigin,
    Observation,
    ObservationHistory,
)
from tablerules.knowledge.observer import Observer
from tablerules.knowledge.possible_cards import PossibleCards
from tablerules.knowledge.samples.incremental import IncrementalSampler
from tablerules.knowledge.samples.sampler import Determinization, Sampler
from tablerules.knowledge.sight_memory import SightMemory, known_kinds
from tablerules.knowledge.told_facts import ToldFacts

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def _alone(
    method: Callable[Concatenate["InformationSet", Arguments], Answer],
) -> Callable[Concatenate["InformationSet", Arguments], Answer]:
    """A bot may think in one thread while a screen draws in another."""

    def locked(
        self: "InformationSet", /, *given: Arguments.args, **named: Arguments.kwargs
    ) -> Answer:
        with self.lock:
            return method(self, *given, **named)

    return locked


class InformationSet:
    def __init__(self, table: Table, program: Program, origin: LogOrigin, viewer: int) -> None:
        self._table, self._program, self._origin, self._viewer = table, program, origin, viewer
        self.lock = RLock()
        self._observer: Observer | None = None
        self._facts: ToldFacts | None = None
        self._history: HistoryBuilder | None = None
        self._incremental: IncrementalSampler | None = None
        self._memory: tuple[int, int, PossibleCards] | None = None  # from and to which step
        self._by_sight: SightMemory | None = None
        self._moment: object = None
        self._sampler: Sampler | None = None
        self._past: tuple[tuple[Event, ...], list[tuple[int, str, int | None]]] = (), []

    @_alone
    def events(self, entries: int | None = None) -> list[Event]:
        """All events, or at least those of the log's first so many entries."""
        origin = self._origin
        if self._observer is None:
            self._observer = Observer(origin.table.clone(), self._viewer)
            if known := origin.inherited_by(self._viewer):
                self._observer.events += known.events
            elif not origin.fresh:
                self._observer.start_from_position()
        self._observer.catch_up(self._table.log, entries)
        return self._observer.events

    @_alone
    def told(self) -> dict[int, list[VariableView]]:
        """Of hidden tokens."""
        if not self._program.tells or self._viewer == ALL_SEEING:
            return {}
        self._facts = self._facts or ToldFacts(self._origin, self._viewer)
        return self._facts.by_token(self._table.log)

    @_alone
    def record(self) -> ObservationHistory:
        self._history = self._history or HistoryBuilder(self._origin, self._program, self._viewer)
        return self._history.record(self._table)

    @_alone
    def latest(self) -> tuple[list[Observation], list[int]]:
        """The notes since the record's last step, and the tag of each token."""
        self.record()
        assert self._history is not None
        return self._history.latest(self._table)

    def digest(self) -> str:
        """Equal just when the records are."""
        record, (notes, _) = self.record(), self.latest()
        observed = record.start.notes, record.steps, record.pending, notes
        return sha256(repr(observed).encode(errors="replace")).hexdigest()

    def _incremental_sampler(self, record: ObservationHistory) -> IncrementalSampler:
        self._incremental = self._incremental or IncrementalSampler(self._program, record)
        self._incremental.follow(record)
        return self._incremental

    def _remembered(
        self, record: ObservationHistory, since: int, masks: list[int]
    ) -> PossibleCards:
        """By tag, from these masks after so many steps."""
        if self._memory is None or self._memory[0] != since:
            self._memory = since, since, PossibleCards(masks_for(self._table.rules), masks)
        _, done, memory = self._memory
        for step in record.steps[done:]:
            for note in step.notes:
                memory.follow(note)
        self._memory = since, len(record.steps), memory
        return memory

    @_alone
    def masks(self) -> tuple[list[int], list[int]]:
        """What each tag may be, leaving out nothing that it could; and each token's tag."""
        record = self.record()
        memory = self._remembered(record, *self._incremental_sampler(record).certain)
        notes, tags = self.latest()
        memory = PossibleCards(memory.sets, memory.masks)
        for note in notes:
            memory.follow(note)
        return memory.masks, tags

    def known_kinds(self) -> dict[int, int]:
        """For hidden tokens, by a perfect memory."""
        masks, tags = self.masks()
        return known_kinds(self._table, self._viewer, [masks[tag] for tag in tags], tags)

    def _in_sight(self, token_of_tag: Sequence[int]) -> tuple[Table, tuple[int, ...]]:
        tags = self.latest()[1]
        return blanked(self._table, self._viewer, tags, [token_of_tag[tag] for tag in tags])

    def _recalled(self, events: int | None) -> list[int]:
        if events is None:
            return self.masks()[0]
        lately = self.events()[max(0, len(self.events()) - events) :]
        sighted = Counter(one.card.label for event in lately for one in event.cards)
        return self._sightings().recalling(self._table, self.latest()[1], sighted)

    def _sightings(self) -> SightMemory:
        record = self.record()
        self._by_sight = self._by_sight or SightMemory(record)
        self._by_sight.follow(record)
        return self._by_sight

    def _current_sampler(self) -> Sampler:
        table, viewer = self._table, self._viewer
        moment = len(table.log), len(table.history), table.drafts.get(viewer)
        if self._sampler is None or moment != self._moment:
            record = self.record()
            incremental = self._incremental_sampler(record)
            self._sampler = Sampler(
                self._program, record, incremental, self._recalled, self._in_sight
            )
            own = [played for played in table.history if played[0] == viewer]
            self._moment, self._past = moment, (tuple(self.events()), own)
        return self._sampler

    @_alone
    def sample(self, seed: int, recall: int | None, quick: bool) -> tuple[Table, LogOrigin]:
        """A table, and where its log begins."""
        sampler, random = self._current_sampler(), Random(seed)
        scene, table, exact = sampler.sample(random, recall, quick)
        (events, own), record = self._past, sampler.record
        table.seed = scene.table.seed = int(random.random() * 2**53)
        earlier = own[: len(own) - len(record.pending)]
        untouched = table.drafts == scene.table.drafts
        table.history, scene.table.history = earlier[:] if untouched else own[:], earlier
        known = InheritedKnowledge(record._replace(pending=()), events, scene.tags)
        return table, LogOrigin(scene.table, inherited=known, exact=exact)

    @_alone
    def masks_by_sight(self) -> list[int]:
        """By token: what it may be for a seat that follows the cards, but deduces nothing."""
        masks = self._sightings().memory.masks
        return [masks[tag] for tag in self.latest()[1]]

    @_alone
    def determinizations(self, seed: int, count: int, recall: int | None) -> list[Determinization]:
        return self._current_sampler().determinizations(Random(seed), count, recall)
