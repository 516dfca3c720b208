"""Makes samples of one seat's record, in the quickest way that the record allows.

It is handed the record, and never the game's own table. So a sample cannot depend on a secret.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import NamedTuple

from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.engine.machine import finish
from tablerules.engine.program import Program
from tablerules.engine.table import Table
from tablerules.knowledge.masks import masks_for
from tablerules.knowledge.observations import ObservationHistory, TaggedTable
from tablerules.knowledge.public_state import offered
from tablerules.knowledge.samples.approximation import (
    InSight,
    SecretValues,
    approximate,
    similar_table,
)
from tablerules.knowledge.samples.deal import Dealer, dealt, mended, one_of
from tablerules.knowledge.samples.history_search import HistorySearch
from tablerules.knowledge.samples.incremental import IncrementalSampler
from tablerules.knowledge.samples.particles import Guessing, Particle, ParticleFilter
from tablerules.knowledge.samples.place_facts import PlaceFacts
from tablerules.knowledge.samples.routes import RouteMap
from tablerules.knowledge.samples.step_replay import MismatchError, play_own
from tablerules.model.faults import Fault

_DEALS = 40  # to find one in which everyone who is asked has a move
_STEPS, _REPLAYS = 6_000, 30  # a search may play so many steps, and the whole record so often
_QUICK_DIVISOR = 10  # how much less a quick search may take
_LONGEST_SEARCHED, _PARTICLES = 1_000, 8  # After so many steps, a sample is one of the particles.
_STEPS_WHEN_LOST = 30  # of random play, for a particle that has failed
BY_SIGHT = -1  # as a `recall`: all that was seen, but nothing that follows from it


class Sample(NamedTuple):
    scene: TaggedTable  # before the seat's own part in the open decision
    table: Table  # and after it
    exact: bool


class Determinization(NamedTuple):
    """A sampled table, with a mask for each token of the cards that it may be dealt anew as."""

    table: Table
    masks: list[int]
    tags: list[int]  # by which the seat's record knows the tokens


class Sampler:
    """Samples at one decision. `remembered` gives a mask for each tag, for any `recall`."""

    def __init__(
        self,
        program: Program,
        record: ObservationHistory,
        incremental: Callable[[], IncrementalSampler],
        particles: Callable[[Guessing], ParticleFilter],
        secrets: SecretValues,
        remembered: Callable[[int | None], list[int]],
        in_sight: InSight,
    ) -> None:
        self._program, self.record, self._secrets = program, record, secrets
        self._follow, self._particles = incremental, particles
        self._remembered, self._in_sight = remembered, in_sight
        self._rules = record.start.scene.table.rules
        self._sets = masks_for(self._rules)
        self._dealers: dict[int | None, Dealer] = {}  # for the incremental table, by recall

    @cached_property
    def _incremental(self) -> IncrementalSampler:
        return self._follow()

    @cached_property
    def _maps(self) -> list[RouteMap]:
        """The route maps. The inferred hints may be wrong, so some histories do without them."""
        plain = RouteMap(self._sets, self.record, {})
        if not self._incremental.hints:
            return [plain]
        hinted = RouteMap(self._sets, self.record, self._incremental.hints)
        return [hinted, hinted, plain] if all(hinted.allowed) else [plain]

    def sample(self, random: Random, recall: int | None = None, quick: bool = False) -> Sample:
        """Makes a sample. A quick one takes the masks on trust, and searches less."""
        if recall is not None:
            return self._new_deal(random, recall) or self._forgetful(random, recall)
        if self._incremental.exact and (found := self._new_deal(random, exact=True)):
            return found
        steps, divisor = len(self.record.steps), _QUICK_DIVISOR if quick else 1
        is_too_long = steps > _LONGEST_SEARCHED // divisor
        if (quick or is_too_long) and (found := self._new_deal(random)):
            return found
        if is_too_long:
            particle = one_of(self._particles(Guessing(0, _PARTICLES)).particles, random)
            return self._from_particle(particle, self._remembered(None), random)
        facts = PlaceFacts(self.record)
        search = HistorySearch(self._program, self.record, self._secrets, facts, random)
        history = search.run(self._maps, (_STEPS + _REPLAYS * steps) // divisor)
        if history.found:
            scene = history.scenes[-1]
            return Sample(scene, self._with_pending(scene.table), True)
        if found := self._new_deal(random):
            return found
        scenes = [*enumerate(scene.table for scene in history.scenes)]
        table = similar_table(self._program, self.record, scenes, random, _STEPS)
        guess = history.scenes[-1]._replace(table=table)
        return self._approximate(guess, self._remembered(None), facts, random)

    def determinizations(self, random: Random, guessing: Guessing) -> list[Determinization]:
        """Gives one table if only cards are unknown, and else one for each particle."""
        if guessing.infers and (found := self._new_deal(random)):
            return [Determinization(found.table, self._masks(None), found.scene.tags)]
        guesses = self._particles(guessing)
        masks = guesses.masks
        if not guessing.infers or guesses.particles[0].has_failed or not Dealer(masks).deal(random):
            masks = self._remembered(BY_SIGHT if guessing.infers else guessing.recall)
        samples = (self._from_particle(one, masks, random) for one in guesses.particles)
        return [
            Determinization(table, [masks[tag] for tag in scene.tags], scene.tags)
            for scene, table, _ in samples
        ]

    def _from_particle(self, particle: Particle, masks: list[int], random: Random) -> Sample:
        scene = particle.scene
        if particle.has_failed:
            scenes = [(particle.steps, scene.table)]
            table = similar_table(self._program, self.record, scenes, random, _STEPS_WHEN_LOST)
            scene = scene._replace(table=table)
        elif not particle.has_strayed:
            dealer = Dealer([masks[tag] for tag in scene.tags])
            if found := self._redealt(scene, dealer, random):
                return found
        return self._approximate(scene, masks, particle.facts, random)

    def _masks(self, recall: int | None) -> list[int]:
        """Gives a mask for each token of the incremental table."""
        if recall is None:
            return self._incremental.memory.masks[:]
        return self._recalled(self._incremental.scene, recall)

    def _recalled(self, scene: TaggedTable, recall: int | None) -> list[int]:
        masks = self._remembered(recall)
        return [masks[tag] for tag in scene.tags]

    def _new_deal(
        self, random: Random, recall: int | None = None, exact: bool = False
    ) -> Sample | None:
        """Deals the incremental table anew, if that has kept up with the game."""
        if self._incremental.has_failed:
            return None
        if recall not in self._dealers:
            self._dealers[recall] = Dealer(self._masks(recall))
        return self._redealt(self._incremental.scene, self._dealers[recall], random, exact)

    def _forgetful(self, random: Random, recall: int) -> Sample:
        """Makes a whole sample, and then deals anew the cards that the seat has forgotten."""
        whole = self.sample(random, None, True)
        found = self._redealt(whole.scene, Dealer(self._recalled(whole.scene, recall)), random)
        return found or whole._replace(exact=False)

    def _redealt(
        self, scene: TaggedTable, dealer: Dealer, random: Random, exact: bool = False
    ) -> Sample | None:
        viewer = self.record.viewer
        for _ in range(_DEALS):
            cards = dealer.deal(random)
            if cards is None:
                break
            if exact and not mended(cards, self._incremental.memory, random):
                continue
            table = dealt(scene.table, cards)
            with suppress(Fault, MismatchError):
                self._open(table, keeping_own=exact)
                if offered(table, viewer) == self.record.steps[-1].public.offered:
                    return Sample(scene._replace(table=table), self._with_pending(table), exact)
        return None

    def _open(self, table: Table, keeping_own: bool) -> None:
        decision, table.fuel = table.decision, WORK_PER_MOVE
        if decision is not None:
            table.drafts = {
                seat: table.drafts[seat]
                if keeping_own and seat == self.record.viewer
                else decision.open(table, arguments)
                for seat, arguments in table.asked.items()
            }

    def _with_pending(self, table: Table) -> Table:
        """Copies the table, and plays the seat's own stages. Raises Fault or MismatchError."""
        table = table.clone()
        if play_own(table, self._program, self.record.viewer, self.record.pending):
            raise MismatchError
        return table

    def _approximate(
        self, guess: TaggedTable, masks: list[int], facts: PlaceFacts, random: Random
    ) -> Sample:
        scene = approximate(self.record, guess, self._in_sight, self._secrets, facts, random)
        dealer = Dealer([masks[tag] for tag in scene.tags])
        if found := self._redealt(scene, dealer, random):
            return found
        table = dealt(scene.table, dealer.deal(random) or range(len(scene.tags)))
        try:
            self._open(table, keeping_own=False)
        except Fault:
            finish(table)
        return Sample(scene._replace(table=table), table.clone(), False)
