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
from tablerules.knowledge.samples.candidates import Candidate, Candidates, Expected, is_legal
from tablerules.knowledge.samples.deal import relabel
from tablerules.knowledge.samples.step_replay import (
    Key,
    Reads,
    ReadTracker,
    StepReplay,
    deeds,
    fitting_actions,
)
from tablerules.model.faults import Fault
from tablerules.model.types import FACE, CardType, Type

_MOVES_TRIED = 6

Box = dict[Key, int]  # the cards that these keys are to be, as masks


class LostError(Exception):
    """The seat cannot know the table up to which hidden card is which."""


class Setting(NamedTuple):
    """What all trials of a step share."""

    program: Program
    record: Record
    number: int
    scene: Scene
    sets: Masks
    masks: list[int]  # by token, before the step
    unknown: dict[int, Key]  # the tokens whose kind is not certain
    shown: Box  # what the step itself shows of cards that it shuffles
    expected: Expected


class _CardLists(dict[CardType, tuple[int, ...]]):
    """`Table.by_type`, worked out only if the step asks."""

    def __init__(self, trial: "Trial") -> None:
        self._trial = trial

    def __missing__(self, card_type: CardType) -> tuple[int, ...]:
        self._trial.has_order |= bool(self._trial.keys)
        return self._trial.sorted(card_type.tokens)


class Trial:
    """A flipped trial has all hidden cards in another order, which must change nothing."""

    def __init__(self, setting: Setting, box: Box, flipped: bool = False) -> None:
        self.setting, self.box, self._flipped = setting, box, flipped
        self.keys = setting.unknown.copy()  # by token
        self.reads: Reads = {}
        self._in_heaps: set[int] = set()
        self.shuffles: list[list[int]] = []
        self.allowed: Box = {}  # for shuffled cards
        self.labels: dict[Key, int] = {}  # the kind that each key was given
        self.has_order = False  # among hidden cards, so that a flipped trial may differ
        self.moves: Sequence[Candidate] = ()
        self.replay: StepReplay | None = None
        self._table = table = setting.scene.table.clone()
        table.kinds, table.by_type = table.kinds[:], _CardLists(self)
        self._label(table, [key for key in box if isinstance(key, int)])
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
        table = self.setting.scene.table
        for move in self.moves:
            assert table.decision is not None
            action = table.decision.actions[move.place]
            for stage, pick in zip(action.stages, move.bound[1 + action.arguments :], strict=True):
                for item in pick if stage.size else (pick,):
                    for card in cards_in(table.rules, stage.type, item):
                        yield card, stage.type

    @property
    def reads_a_heap(self) -> bool:
        """Whether the rules read a card that lies among unknown ones, and that no seat picked."""
        return bool(self._in_heaps and self._in_heaps.difference(card for card, _ in self.picks()))

    def kind(self, key: Key) -> int:
        if isinstance(key, int) and key not in self.labels:
            return self.setting.scene.table.kinds[key]
        return self.labels[key]

    def mask(self, key: Key) -> int:
        return self.setting.masks[key] if isinstance(key, int) else self.allowed[key]

    def sorted(self, cards: Sequence[int]) -> tuple[int, ...]:
        known = sorted([c for c in cards if c not in self.keys], key=self._table.kinds.__getitem__)
        unknown = sorted([card for card in cards if card in self.keys])
        return (*unknown[::-1], *known) if self._flipped else (*known, *unknown)

    def _label(self, table: Table, cards: Sequence[int]) -> dict[int, int]:
        kinds_in, labels = self.setting.sets.kinds_in, {}
        for rank, card in enumerate(cards):
            key = self.keys.get(card, card)
            kinds = kinds_in(self.mask(key) & self.box.get(key, -1) or self.mask(key))
            labels[card] = self.labels[key] = kinds[
                (-1 - rank if self._flipped else rank) % len(kinds)
            ]
        relabel(table, labels)
        return labels

    def run(self, moves: Sequence[Candidate] | None) -> "Trial":
        """With these moves, or else the first that fit."""
        setting, start = self.setting, self._table
        watched = start.clone()
        watched.fuel = WORK_PER_MOVE
        heaps = setting.program.heaps_with_order
        self._in_heaps = ReadTracker(watched, setting.unknown, self.reads, heaps=heaps).in_heaps
        with suppress(Fault):
            for tried in self._fitting(watched) if moves is None else self._legal(watched, moves):
                self.keys, self.shuffles, self.moves = setting.unknown.copy(), [], tried
                self._table = start.clone()
                self._table.kinds = start.kinds[:]
                scene = setting.scene._replace(table=self._table)
                self.replay = StepReplay(
                    setting.program, setting.record, setting.number, scene, self
                )
                reads: Reads = {}
                watcher = ReadTracker(self.replay.table, self.keys, reads, hasty=True, heaps=heaps)
                self.replay.play(tried, watcher)
                if self.passed and moves is None and (self.reads or self._in_heaps):
                    self.reads.clear()  # other moves are of no account
                    self._in_heaps.clear()
                    self._legal(watched, tried)
                self._in_heaps |= watcher.in_heaps
                for key, fields in reads.items():
                    self.reads.setdefault(key, set()).update(fields)
                if self.passed:
                    break
        return self

    def _legal(self, table: Table, moves: Sequence[Candidate]) -> list[Sequence[Candidate]]:
        actions = table.decision.actions if table.decision else ()
        return [moves] if all(is_legal(table, actions[m.place], m.bound) for m in moves) else []

    def _fitting(self, table: Table) -> Iterator[Sequence[Candidate]]:
        record, expected = self.setting.record, self.setting.expected

        def preferred(stage: Stage, items: Sequence[Any]) -> tuple[list[Any], int]:
            likely = expected.likely(stage, items)
            return ([*items], 0) if likely is None else (likely, len(likely))

        each = [
            Candidates(table, record.viewer, preferred).of(acted, fitting_actions(table, acted))
            for acted in deeds(record, record.steps[self.setting.number])
        ]
        if len(each) == 1:
            return ((move,) for move in islice(each[0], _MOVES_TRIED))
        return product(*(islice(moves, 1) for moves in each))

    def arrange(self, replay: StepReplay, cards: list[int], note: Shuffled) -> list[int]:
        cards, number = sorted(cards), len(self.shuffles)
        if self._flipped:  # so that no card has the same place
            cards = cards[1:] + cards[:1]
        keys = [self.keys.get(card, card) for card in cards]
        mixed = union(self.mask(key) & self.box.get(key, -1) for key in keys)
        self.shuffles.append(cards)
        self.has_order = True
        for place, card in enumerate(cards):
            key = self.keys[card] = number, place
            self.allowed[key] = mixed & self.setting.shown.get(key, -1)
            if not self.allowed[key]:
                raise LostError
        relabel(replay.lookout.table, self._label(replay.table, cards))
        return cards

    def choose(self, replay: StepReplay, type_: Type, items: Sequence[Any]) -> Any:
        raise LostError

    def roll(self, replay: StepReplay, sides: Sequence[Any], seen: Any) -> Any:
        if seen is None:
            raise LostError
        return seen

    def ends_like(self, other: "Trial") -> bool:
        """Whether the tables are the same, if the other's cards were those of this trial."""
        one, two = self.table, other.table
        rules, only_kind = one.rules, self.setting.sets.only_kind
        if (one.decision, one.turns, one.over) != (two.decision, two.turns, two.over):
            return False
        if [frame[RETURN] for frame in one.frames] != [frame[RETURN] for frame in two.frames]:
            return False

        def namer(trial: Trial) -> Any:
            def name(card: int) -> Any:
                key = trial.keys.get(card, card)
                mask = trial.mask(key)
                kind = only_kind(mask & self.box.get(key, -1) or mask)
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
        program = self.setting.program
        pairs = zip(live_values(one, program), live_values(two, program), strict=True)
        return all(
            (a == b and not self.shuffles)
            or repointed(rules, type_, a, mine) == repointed(rules, type_, b, theirs)
            for (type_, a), (_, b) in pairs
        )
