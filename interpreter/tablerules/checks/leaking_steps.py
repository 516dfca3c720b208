"""Finds steps that tell players about hidden cards, by going through a trial game's log."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tablerules.diagnostics.catalogue import TELLS_SECRET
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.wording import spoken
from tablerules.engine import log
from tablerules.engine.machine import begin, play_stage
from tablerules.engine.program import Program
from tablerules.engine.table import Table
from tablerules.game.game import State
from tablerules.game.internals import program_of, table_of
from tablerules.knowledge.card_tracker import CardTracker
from tablerules.knowledge.masks import masks_for
from tablerules.knowledge.observer import Observer
from tablerules.knowledge.possible_cards import PossibleCards
from tablerules.knowledge.secret_reads import Key, Reads, ReadTracker
from tablerules.model.faults import Fault
from tablerules.model.ir import terms as ir
from tablerules.model.ir.parts import Parts, terms_from
from tablerules.model.ir.steps import Pick, Say
from tablerules.model.types import FIRST_FIELD, PLAYER, CardType, ListOf, Type
from tablerules.model.vocabulary import fixed_word


class LeakingSteps:
    """Looks only for what the steps of this ruleset could do."""

    def __init__(self, program: Program) -> None:
        steps = Parts(program.checked).steps
        telling = (s for s in steps if isinstance(s, Say) or (isinstance(s, Pick) and s.public))
        # These steps read a card's fields in the open. Each has the slots that it reads.
        self.tellers = {step: slots for step in telling if (slots := _slots_read(step))}

    def in_game(self, state: State) -> Iterator[Diagnostic]:
        """Find the leaks in a game that began with its setup, and whose seed gave all chance."""
        table = table_of(state)
        if not all(step.openly for step in self.tellers):
            yield from _LeakReader(table, self.tellers, _reads(state)).found


def _slots_read(step: Say | Pick) -> set[int]:
    if isinstance(step, Pick) and isinstance(step.local.type, CardType):
        return set()  # A hidden card that chance gives is not named.
    parts = terms_from([*step.terms])
    return {part.slot for part in parts if isinstance(part, ir.Field)}


def _reads(state: State) -> dict[int, list[tuple[int, int, int]]]:
    """Play the game again, and list each token, face and slot read, by the log's next entry."""
    real, program = table_of(state), program_of(state.game)
    table = Table(real.rules)

    class Keys(dict[int, Key]):
        def __getitem__(self, token: int) -> Key:
            return len(table.log), token

    table.seed, reads = real.seed, Reads()
    ReadTracker(table, Keys(dict.fromkeys(range(len(table.kinds)), 0)), reads)
    with suppress(Fault):
        begin(table, program, program.with_setup)
        for played in real.history:
            play_stage(table, program, *played)
    found: dict[int, list[tuple[int, int, int]]] = {}
    for key, fields in reads.items():
        assert isinstance(key, tuple)
        found.setdefault(key[0], []).extend((key[1], *field) for field in sorted(fields))
    return found


class _SeatMemory:
    """A seat's memory is brought up to date only when it is asked."""

    def __init__(self, real: Table, seat: int) -> None:
        tokens, self._log = range(len(real.kinds)), real.log
        self.tracker = CardTracker(Table(real.rules), seat, list(tokens), knows_all=True)
        self._observer = Observer(self.tracker.table, seat, self.tracker)
        self._memory = PossibleCards(masks_for(real.rules), (1 << token for token in tokens))

    def knows(self, entry: int, card: int, face: int, slot: int) -> bool:
        tracker, noted = self.tracker, len(self.tracker.notes)
        self._observer.catch_up(self._log, entry)
        for note in tracker.notes[noted:]:
            self._memory.follow(note)
        alike = self._memory.sets.alike(tracker.table.kinds[card], face, (slot,))
        return not self._memory.masks[tracker.tags[card]] & ~alike


class _LeakReader(log.Reader):
    def __init__(
        self,
        table: Table,
        tellers: dict[Say | Pick, set[int]],
        reads: dict[int, list[tuple[int, int, int]]],
    ) -> None:
        self._rules, self._tellers = table.rules, dict(tellers)
        self._seats = [_SeatMemory(table, seat) for seat in range(table.rules.players)]
        self.found: list[Diagnostic] = []
        for self._entry, self._reads in sorted(reads.items()):
            self.read(table.log[self._entry : self._entry + 1])

    def say(self, parts: tuple[str | Type, ...], values: tuple[Any, ...]) -> None:
        self._check([s for s in self._tellers if isinstance(s, Say) and s.parts == parts], "say")

    def pick(self, type_: Type, items: tuple[Any, ...], item: Any, public: bool) -> None:
        picks = [s for s in self._tellers if isinstance(s, Pick) and s.items.type == ListOf(type_)]
        if public:
            self._check([*picks], "pick")

    def _check(self, steps: list[Say | Pick], verb: str) -> None:
        """Check the cards that were read, given that one of these steps has run."""
        for card, face, slot in self._reads:
            reading = [step for step in steps if slot in self._tellers[step]]
            if not reading or any(step.openly for step in reading):
                continue
            learners = [
                seat
                for seat, memory in enumerate(self._seats)
                if not memory.knows(self._entry, card, face, slot)
            ]
            if learners:
                self._report(reading[0], verb, learners, card, slot)
                return

    def _report(
        self, step: Say | Pick, verb: str, learners: list[int], card: int, slot: int
    ) -> None:
        table = self._seats[0].tracker.table
        fields = [*self._rules.kinds[table.kinds[card]].type.fields]
        field = fields[slot - FIRST_FIELD] if slot >= FIRST_FIELD else "name"
        zone = self._rules.zones[table.where[card]].kind.name
        are_all = len(learners) == len(self._seats)
        who = "everyone" if are_all else fixed_word(ListOf(PLAYER), learners)
        message = f'this tells {who} about the {spoken(field)} of a hidden card in "{zone}"'
        hint = f"if that is meant, write `openly {verb}`; to tell only some, use `tell`"
        self.found.append(TELLS_SECRET.at(step.span, message, hint))
        del self._tellers[step]
