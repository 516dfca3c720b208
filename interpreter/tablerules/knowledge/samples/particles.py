"""Follows a seat's observations with a few guessed tables, at a bounded cost for each step.

This is a particle filter. A particle guesses whatever the seat did not see, and never goes back.
Where a step then comes out otherwise, it guesses its secrets anew. Failing that, its table is
corrected to what was seen. So it may be impossible, but it owes nothing to a secret.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from itertools import chain, cycle, islice
from random import Random
from typing import NamedTuple

from tablerules.engine.occupancy import places_of, set_places
from tablerules.engine.program import Program
from tablerules.engine.sight import sees, sees_variable
from tablerules.engine.table import Table
from tablerules.knowledge.masks import masks_for
from tablerules.knowledge.observations import Narrowed, ObservationHistory, Seen, TaggedTable
from tablerules.knowledge.possible_cards import PossibleCards, after, first_memory
from tablerules.knowledge.samples.approximation import SecretValues
from tablerules.knowledge.samples.candidates import Expected
from tablerules.knowledge.samples.deal import one_of
from tablerules.knowledge.samples.incremental import IncrementalSampler
from tablerules.knowledge.samples.inference import (
    MOST_WORK,
    Assignment,
    Attempt,
    StepContext,
    StepInference,
    UntrackableError,
)
from tablerules.knowledge.samples.layouts import scatter
from tablerules.knowledge.samples.place_facts import PlaceFacts, hidden_on_boards
from tablerules.knowledge.samples.step_replay import (
    ALL_SEEN,
    DECISION,
    HANDLING,
    StepReplay,
    StepStart,
)
from tablerules.model.ir.secrecy import is_secret
from tablerules.model.rules import NO_FACE
from tablerules.model.types import FACE

# Each try at a step: what it must get right, and whether the secrets are guessed anew for it.
_TRIES = [
    (demand, number > 0)
    for demand, tries in ((ALL_SEEN, 3), (HANDLING, 3), (DECISION, 7))
    for number in range(tries)
]
_USUAL_WORK = 8_000  # at one step, after which only what is needed to go on is tried
_ASSIGNMENTS = 32  # of the hidden cards that a step reads, in one try


class Guessing(NamedTuple):
    """How a bot guesses. It stays the same through a game, or the guesses begin anew."""

    seed: int
    particles: int
    recall: int | None = None
    infers: bool = False  # from what the rules reveal, such as a suit that was not followed


class Particle(IncrementalSampler):
    """It `has_failed` once no try at a step has moved the cards and asked the seats as seen."""

    def __init__(self, program: Program, record: ObservationHistory, secrets: SecretValues) -> None:
        super().__init__(program, record)
        self._secrets, self.facts, self.has_failed = secrets, PlaceFacts(record), False
        self.has_guessed = bool(record.start.blanks)  # more than which hidden card is which
        self.has_strayed = False  # so its table may not look quite as the real one does
        self._latest_demand = ALL_SEEN

    def advance(
        self,
        record: ObservationHistory,
        masks: list[int],
        random: Random,
        spent: list[int],
        infers: bool = False,
    ) -> list[Narrowed] | None:
        """Takes one step, with these masks by tag. Gives what it infers, unless it went amiss."""
        scene = self.scene
        for number, (demand, is_anew) in enumerate(_TRIES):
            # After a correction, new guesses will hardly get more right than the old ones did.
            if is_anew and demand < (self._latest_demand if self.has_guessed else DECISION):
                continue
            if is_anew and sum(spent) > (MOST_WORK if demand == DECISION else _USUAL_WORK):
                continue
            if is_anew or (record.start.blanks and not self.steps):
                self.scene = self._guessed_anew(scene, record, random)
            start = StepStart(self._program, record, self.steps, self.scene, demand)
            with suppress(UntrackableError):
                context = self._prepared(start, masks, random.random())._replace(spent=spent)
                found = self._try(context, infers and not number)
                self.steps, self._latest_demand = self.steps + 1, demand
                self.has_strayed |= start.is_lenient
                return None if start.is_lenient else found
            self.scene = scene
        self.has_failed = True
        return None

    def _prepared(self, start: StepStart, masks: list[int], seed: float) -> StepContext:
        """Lets the hidden cards, dice and faces be what the step will show."""
        self.memory = PossibleCards(self._sets, [masks[tag] for tag in start.scene.tags])
        try:
            shown, expected, _ = self._reveal_ahead(start.step)
        except UntrackableError:
            shown, expected = {}, Expected(start.scene.table, start.step)
        context = self._context(start, shown, expected)._replace(seed=seed)
        table, tags, _ = context.start.scene
        for note in start.step.notes if self.has_guessed else ():
            if type(note) is Seen and note.face != NO_FACE:
                card = tags.index(note.tag)
                if table.cards[card][FACE] != NO_FACE and not sees(table, self._viewer, card):
                    table.cards[card] = table.rules.kinds[table.kinds[card]].looks[note.face].record
        return context

    def _try(self, context: StepContext, infers: bool) -> list[Narrowed]:
        inference = StepInference(context, _ASSIGNMENTS, infers or context.start.is_lenient)
        base, facts = inference.base, Assignment()
        assert base.replay is not None
        # A secret variable that owes nothing to a guess or to a hidden card can be worked out.
        self.has_guessed |= base.has_guessed or (
            bool(base.reads) and self._holds_secrets(base.table)
        )
        try:
            facts = inference.facts() if infers else facts
            if not self.has_guessed:
                self._check_pointers(base.table, [self._mixed_up(base)])
                self._check_shuffles(context.start.scene.table, base)
        except UntrackableError:
            self.has_guessed = True
        self.scene = base.replay.scene
        keys = base.keys.items() if facts else ()
        return [Narrowed(self.scene.tags[card], facts[key]) for card, key in keys if key in facts]

    def _mixed_up(self, attempt: Attempt) -> list[int]:
        """Lists the hidden cards that could as well have been others, so a pointer is a guess."""
        table = attempt.table
        picked = (card for card, _ in attempt.picks())
        held = (card for card in picked if not table.rules.zones[table.where[card]].kind.ordered)
        cards = chain(attempt.drawn, held, *attempt.shuffles)
        return [card for card in cards if not sees(table, self._viewer, card)]

    def _secret_slots(self, table: Table) -> Iterator[tuple[int, object]]:
        """Gives those that the seat does not see, each with its value at the start."""
        for variable in filter(is_secret, table.rules.variables.values()):
            for owner in () if variable.is_occupancy else variable.owners:
                if not sees_variable(table, self._viewer, variable, owner):
                    yield variable.slot(owner), variable.start

    def _holds_secrets(self, table: Table) -> bool:
        return any(table.values[slot] != start for slot, start in self._secret_slots(table))

    def _guessed_anew(
        self, scene: TaggedTable, record: ObservationHistory, random: Random
    ) -> TaggedTable:
        table = scene.table.clone()
        slots = [slot for slot, start in self._secret_slots(table) if table.values[slot] != start]
        slots = [slot for slot in slots if len(slots) == 1 or random.random() < 0.6]
        for slot in slots if self.steps else record.start.blanks:
            table.values[slot] = self._secrets.value(table, slot, random)
        for die, kind in enumerate(map(table.rules.kinds.__getitem__, table.kinds)):
            if kind.type.is_die and not sees(table, self._viewer, die):
                table.cards[die] = kind.looks[one_of(kind.faces, random)].record
        shapes = {
            card: places_of(table, card)
            if self.steps
            else self._secrets.shape(table, card, table.kinds[card])
            for card in hidden_on_boards(table, self._viewer)
        }
        for card in shapes:
            set_places(table, card, ())
        scatter(table, self._viewer, shapes.__getitem__, self.facts, self.facts.lasting, random)
        return scene._replace(table=table)

    def survey(self, record: ObservationHistory, masks: list[int]) -> None:
        """Notes what the next step says about the places of secret boards."""

        def replay(
            _: int, scene: TaggedTable, prepare: Callable[[Table], None]
        ) -> StepReplay | None:
            attempt = Attempt(context._replace(start=context.start._replace(scene=scene)), {})
            return attempt.run(None, prepare).replay

        with suppress(UntrackableError):
            start = StepStart(self._program, record, self.steps, self.scene)
            context = self._prepared(start, masks, 0.0)
            self.facts = copy(self.facts)
            self.facts.survey_step(replay, record, self.steps, context.start.scene)


class ParticleFilter:
    """Has one particle while only cards are unknown. Nothing changes it, as clones share it."""

    def __init__(
        self, program: Program, record: ObservationHistory, secrets: SecretValues, plan: Guessing
    ) -> None:
        self._plan, self.particles = plan, [Particle(program, record, secrets)]
        # By tag: what the seat has seen and followed, and that with what the first particle infers.
        self._by_sight = self.masks = first_memory(record.start).masks

    def followed(self, record: ObservationHistory) -> "ParticleFilter":
        twin = copy(self)
        while not twin.particles[0].has_failed and twin.particles[0].steps < len(record.steps):
            twin._take_step(record)
        return twin

    def _take_step(self, record: ObservationHistory) -> None:
        """A particle that fails gives way to a copy of another."""
        (before, *others), (seed, count, _, infers) = self.particles, self._plan
        first, random = copy(before), Random(seed << 32 | before.steps)
        spent: list[int] = []
        if hidden_on_boards(first.scene.table, record.viewer):
            first.survey(record, self.masks)
        inferred, self.particles = first.advance(record, self.masks, random, spent, infers), [first]
        if first.has_guessed or first.has_failed:
            alive = [] if first.has_failed else [first]
            for other in map(copy, others or [before] * (count - 1)):
                # Where the rules are costly, fewer particles go on.
                if sum(spent) <= (_USUAL_WORK if alive else MOST_WORK):
                    other.has_guessed, other.facts = True, first.facts
                    other.advance(record, self._by_sight, random, spent)
                    alive += [] if other.has_failed else [other]
            self.particles = [*islice(cycle(alive or [first]), count)]
        sets, notes = masks_for(first.scene.table.rules), record.steps[before.steps].notes
        masks = self.masks
        self._by_sight = self.masks = after(sets, self._by_sight, notes)
        if infers and inferred is not None:
            masks = after(sets, masks, (*notes, *inferred))
            self.masks = masks if all(masks) else self.masks
