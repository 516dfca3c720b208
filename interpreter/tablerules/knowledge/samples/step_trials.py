"""Plays one step again and again, each time with other cards where the seat cannot see them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from typing import Any, NamedTuple

from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.engine.program import Program
from tablerules.engine.table import RETURN, Stage, Table
from tablerules.knowledge.masks import Masks, union
from tablerules.knowledge.observations import Shuffled
from tablerules.knowledge.origin import Record, Scene
from tablerules.knowledge.pointers import cards_in, live_values, repointed
from tablerules.knowledge.samples.candidates import CandidateMoves, Expected, WholeMove, is_legal
from tablerules.knowledge.samples.deal import relabel
from tablerules.knowledge.samples.step_replay import StepReplay, fitting_actions, others_moves
from tablerules.knowledge.secret_reads import Key, Reads, ReadTracker
from tablerules.model.faults import Fault
from tablerules.model.types import FACE, CardType, Type

_MOVES_TRIED = 6

Assignment = dict[Key, int]  # the cards that these keys are to be, as masks


class UntrackableError(Exception):
    """The seat cannot know the table up to which hidden card is which."""


class StepContext(NamedTuple):
    """What all trials of a step share."""

    program: Program
    record: Record
    number: int
    scene: Scene
    sets: Masks
    masks: list[int]  # by token, before the step
    unknown: dict[int, Key]  # the tokens whose kind is not certain
    shown: Assignment  # what the step itself shows of cards that it shuffles
    expected: Expected


class _CardLists(dict[CardType, tuple[int, ...]]):
    """`Table.by_type`, worked out only if the step asks."""

    def __init__(self, attempt: "Attempt") -> None:
        self._attempt = attempt

    def __missing__(self, card_type: CardType) -> tuple[int, ...]:
        self._attempt.has_order |= bool(self._attempt.keys)
        return self._attempt.sorted(card_type.tokens)


class Attempt:
    """A flipped trial has all hidden cards in another order, which must change nothing."""

    def __init__(self, context: StepContext, assignment: Assignment, flipped: bool = False) -> None:
        self.context, self.assignment, self._flipped = context, assignment, flipped
        self.keys = context.unknown.copy()  # by token
        self.reads: Reads = {}
        self._in_groups: set[int] = set()
        self.shuffles: list[list[int]] = []
        self.allowed: Assignment = {}  # for shuffled cards
        self.labels: dict[Key, int] = {}  # the kind that each key was given
        self.has_order = False  # among hidden cards, so that a flipped trial may differ
        self.moves: Sequence[WholeMove] = ()
        self.replay: StepReplay | None = None
        self._table = table = context.scene.table.clone()
        table.kinds, table.by_type = table.kinds[:], _CardLists(self)
        self._label(table, [key for key in assignment if isinstance(key, int)])
        for zone in {table.where[card] for card in self.keys}:
            if not table.rules.zones[zone].kind.ordered and len(table.zones[zone]) > 1:
                self.has_order = True
                self._label(table, sorted(self.keys.keys() & table.zones[zone]))
                table.zones[zone] = self.sorted(table.zones[zone])

    @property
    def passed(self) -> bool:
        return self.replay is not None and self.replay.passed

    @property
    def progress(self) -> float:
        return self.replay.progress if self.replay else -1

    @property
    def table(self) -> Table:
        return self.replay.table if self.replay else self._table

    def picks(self) -> Iterator[tuple[int, Type]]:
        """The cards in the other seats' moves, each with the type of its stage."""
        table = self.context.scene.table
        for move in self.moves:
            assert table.decision is not None
            action = table.decision.actions[move.place]
            for stage, pick in zip(action.stages, move.bound[1 + action.arguments :], strict=True):
                for item in pick if stage.size else (pick,):
                    for card in cards_in(table.rules, stage.type, item):
                        yield card, stage.type

    @property
    def reads_a_group(self) -> bool:
        """Whether the rules read a card that lies among unknown ones, and that no seat picked."""
        return bool(
            self._in_groups and self._in_groups.difference(card for card, _ in self.picks())
        )

    def kind(self, key: Key) -> int:
        if isinstance(key, int) and key not in self.labels:
            return self.context.scene.table.kinds[key]
        return self.labels[key]

    def mask(self, key: Key) -> int:
        return self.context.masks[key] if isinstance(key, int) else self.allowed[key]

    def sorted(self, cards: Sequence[int]) -> tuple[int, ...]:
        known = sorted([c for c in cards if c not in self.keys], key=self._table.kinds.__getitem__)
        unknown = sorted([card for card in cards if card in self.keys])
        return (*unknown[::-1], *known) if self._flipped else (*known, *unknown)

    def _label(self, table: Table, cards: Sequence[int]) -> dict[int, int]:
        kinds_in, labels = self.context.sets.kinds_in, {}
        for rank, card in enumerate(cards):
            key = self.keys.get(card, card)
            kinds = kinds_in(self.mask(key) & self.assignment.get(key, -1) or self.mask(key))
            labels[card] = self.labels[key] = kinds[
                (-1 - rank if self._flipped else rank) % len(kinds)
            ]
        relabel(table, labels)
        return labels

    def run(self, moves: Sequence[WholeMove] | None) -> "Attempt":
        """With these moves, or else the first that fit."""
        context, start = self.context, self._table
        watched = start.clone()
        watched.fuel = WORK_PER_MOVE
        groups = context.program.heaps_with_order
        self._in_groups = ReadTracker(watched, context.unknown, self.reads, groups=groups).in_groups
        with suppress(Fault):
            for tried in self._fitting(watched) if moves is None else self._legal(watched, moves):
                self.keys, self.shuffles, self.moves = context.unknown.copy(), [], tried
                self._table = start.clone()
                self._table.kinds = start.kinds[:]
                scene = context.scene._replace(table=self._table)
                self.replay = StepReplay(
                    context.program, context.record, context.number, scene, self
                )
                reads: Reads = {}
                tracker = ReadTracker(
                    self.replay.table, self.keys, reads, aborts=True, groups=groups
                )
                self.replay.play(tried, tracker)
                if self.passed and moves is None and (self.reads or self._in_groups):
                    self.reads.clear()  # other moves are of no account
                    self._in_groups.clear()
                    self._legal(watched, tried)
                self._in_groups |= tracker.in_groups
                for key, fields in reads.items():
                    self.reads.setdefault(key, set()).update(fields)
                if self.passed:
                    break
        return self

    def _legal(self, table: Table, moves: Sequence[WholeMove]) -> list[Sequence[WholeMove]]:
        actions = table.decision.actions if table.decision else ()
        return [moves] if all(is_legal(table, actions[m.place], m.bound) for m in moves) else []

    def _fitting(self, table: Table) -> Iterator[Sequence[WholeMove]]:
        record, expected = self.context.record, self.context.expected

        def preferred(stage: Stage, items: Sequence[Any]) -> tuple[list[Any], int]:
            likely = expected.likely(stage, items)
            return ([*items], 0) if likely is None else (likely, len(likely))

        each = [
            CandidateMoves(table, record.viewer, preferred).of(acted, fitting_actions(table, acted))
            for acted in others_moves(record, record.steps[self.context.number])
        ]
        if len(each) == 1:
            return ((move,) for move in islice(each[0], _MOVES_TRIED))
        return product(*(islice(moves, 1) for moves in each))

    def arrange(self, replay: StepReplay, cards: list[int], note: Shuffled) -> list[int]:
        cards, number = sorted(cards), len(self.shuffles)
        if self._flipped:  # so that no card has the same place
            cards = cards[1:] + cards[:1]
        keys = [self.keys.get(card, card) for card in cards]
        mixed = union(self.mask(key) & self.assignment.get(key, -1) for key in keys)
        self.shuffles.append(cards)
        self.has_order = True
        for place, card in enumerate(cards):
            key = self.keys[card] = number, place
            self.allowed[key] = mixed & self.context.shown.get(key, -1)
            if not self.allowed[key]:
                raise UntrackableError
        relabel(replay.observer.table, self._label(replay.table, cards))
        return cards

    def choose(self, replay: StepReplay, type_: Type, items: Sequence[Any]) -> Any:
        raise UntrackableError

    def roll(self, replay: StepReplay, sides: Sequence[Any], seen: Any) -> Any:
        if seen is None:
            raise UntrackableError
        return seen

    def ends_like(self, other: "Attempt") -> bool:
        """Whether the tables are the same, if the other's cards were those of this trial."""
        one, two = self.table, other.table
        rules, only_kind = one.rules, self.context.sets.only_kind
        if (one.decision, one.turns, one.over) != (two.decision, two.turns, two.over):
            return False
        if [frame[RETURN] for frame in one.frames] != [frame[RETURN] for frame in two.frames]:
            return False

        def namer(attempt: Attempt) -> Any:
            def name(card: int) -> Any:
                key = attempt.keys.get(card, card)
                mask = attempt.mask(key)
                kind = only_kind(mask & self.assignment.get(key, -1) or mask)
                return key if kind is None else f"kind {kind}"

            return name

        mine, theirs = namer(self), namer(other)
        for index in {*one.where, *two.where}:
            here, there = one.zones[index], two.zones[index]
            if here != there or self.shuffles:
                names = [
                    [
                        (name(card), table.turned.get(card, 2), table.cards[card][FACE])
                        for card in cards
                    ]
                    for name, table, cards in ((mine, one, here), (theirs, two, there))
                ]
                if not rules.zones[index].kind.ordered:
                    names = [sorted(each, key=repr) for each in names]
                if names[0] != names[1]:
                    return False
        program = self.context.program
        pairs = zip(live_values(one, program), live_values(two, program), strict=True)
        return all(
            (a == b and not self.shuffles)
            or repointed(rules, type_, a, mine) == repointed(rules, type_, b, theirs)
            for (type_, a), (_, b) in pairs
        )
