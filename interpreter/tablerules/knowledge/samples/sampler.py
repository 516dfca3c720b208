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
from tablerules.knowledge.samples.approximation import InSight, SecretValues, approximate
from tablerules.knowledge.samples.deal import Dealer, dealt, mended
from tablerules.knowledge.samples.history_search import HistorySearch
from tablerules.knowledge.samples.incremental import IncrementalSampler
from tablerules.knowledge.samples.routes import RouteMap
from tablerules.knowledge.samples.step_replay import MismatchError, play_own
from tablerules.model.faults import Fault

_DEALS = 40  # to find one in which everyone who is asked has a move
_STEPS, _REPLAYS = 6_000, 30  # a search may play so many steps, and the whole record so often
_QUICK_DIVISOR = 10  # how much less a quick search may take


class Sample(NamedTuple):
    scene: TaggedTable  # before the seat's own part in the open decision
    table: Table  # and after it
    exact: bool


class Determinization(NamedTuple):
    """A table, and the cards that each of its tokens may be in place of its own, as masks."""

    table: Table
    masks: list[int]
    tags: list[int]  # by which the seat's record knows the tokens


class Sampler:
    """`remembered` gives a mask for each tag, with or without a `recall`."""

    def __init__(
        self,
        program: Program,
        record: ObservationHistory,
        incremental: IncrementalSampler,
        remembered: Callable[[int | None], list[int]],
        in_sight: InSight,
    ) -> None:
        self._program, self.record, self._incremental = program, record, incremental
        self._remembered, self._in_sight = remembered, in_sight
        self._rules = record.start.scene.table.rules
        self._sets = masks_for(self._rules)
        self._secrets = SecretValues(self._rules, program, record.viewer)
        self._forgetful: dict[int, Dealer] = {}

    @cached_property
    def _dealer(self) -> Dealer:
        return Dealer(self._incremental.memory.masks)

    @cached_property
    def _maps(self) -> list[RouteMap]:
        """The shadow's hints may be wrong, so some guesses do without them."""
        plain = RouteMap(self._sets, self.record, {})
        if not self._incremental.hints:
            return [plain]
        hinted = RouteMap(self._sets, self.record, self._incremental.hints)
        return [hinted, hinted, plain] if all(hinted.allowed) else [plain]

    def sample(self, random: Random, recall: int | None = None, quick: bool = False) -> Sample:
        """A quick one takes the masks on trust, and searches less."""
        incremental = self._incremental
        if recall is not None:
            return self._with_recall(random, recall)
        if incremental.exact and (
            found := self._redealt(incremental.scene, self._dealer, random, True)
        ):
            return found
        if (
            quick
            and not incremental.has_failed
            and (found := self._redealt(incremental.scene, self._dealer, random))
        ):
            return found
        steps = (_STEPS + _REPLAYS * len(self.record.steps)) // (_QUICK_DIVISOR if quick else 1)
        history = HistorySearch(self._program, self.record, self._secrets, random).run(
            self._maps, steps
        )
        if history.found:
            scene = history.scenes[-1]
            return Sample(scene, self._with_pending(scene.table), True)
        if not incremental.has_failed and (
            found := self._redealt(incremental.scene, self._dealer, random)
        ):
            return found
        return self._approximate(history.scenes, random)

    def determinizations(
        self, random: Random, count: int, recall: int | None
    ) -> list[Determinization]:
        incremental = self._incremental
        if not incremental.has_failed:
            masks, tags = incremental.memory.masks[:], incremental.scene.tags
            if recall is not None:
                masks = [*map(self._remembered(recall).__getitem__, tags)]
            dealer = self._dealer if recall is None else Dealer(masks)
            if found := self._redealt(incremental.scene, dealer, random):
                return [Determinization(found.table, masks, tags)]
        return [
            Determinization(table, [self._sets.of_kind[kind] for kind in table.kinds], scene.tags)
            for scene, table, _ in (self.sample(random, recall, quick=True) for _ in range(count))
        ]

    def _dealer_for(self, scene: TaggedTable, recall: int | None) -> Dealer:
        masks = self._remembered(recall)
        return Dealer([masks[tag] for tag in scene.tags])

    def _with_recall(self, random: Random, recall: int) -> Sample:
        if not self._incremental.has_failed:
            scene = self._incremental.scene
            if recall not in self._forgetful:
                self._forgetful[recall] = self._dealer_for(scene, recall)
            if found := self._redealt(scene, self._forgetful[recall], random):
                return found
        whole = self.sample(random, quick=True)
        found = self._redealt(whole.scene, self._dealer_for(whole.scene, recall), random)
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
        """Raises Fault or MismatchError."""
        table = table.clone()
        if play_own(table, self._program, self.record.viewer, self.record.pending):
            raise MismatchError
        return table

    def _approximate(self, scenes: list[TaggedTable], random: Random) -> Sample:
        program, record = self._program, self.record
        scene = approximate(program, record, scenes, self._in_sight, self._secrets, random)
        dealer = self._dealer_for(scene, None)
        if found := self._redealt(scene, dealer, random):
            return found
        table = dealt(scene.table, dealer.deal(random) or range(len(scene.tags)))
        try:
            self._open(table, keeping_own=False)
        except Fault:
            finish(table)
        return Sample(scene._replace(table=table), table.clone(), False)
