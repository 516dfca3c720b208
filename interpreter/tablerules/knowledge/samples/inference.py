"""Infers what one step says about the hidden cards that its rules read.

The step is attempted again and again, each time with other cards where the seat cannot see them.
Cards with which the seat would have seen something else are ruled out.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice, product
from math import prod
from random import Random
from typing import Any, NamedTuple

from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.engine.table import RETURN, Stage, Table
from tablerules.knowledge.masks import Masks, union
from tablerules.knowledge.observations import Acted, Shuffled
from tablerules.knowledge.pointers import cards_in, live_values, repointed
from tablerules.knowledge.samples.candidates import (
    CandidateMoves,
    Expected,
    WholeMove,
    fitting_actions,
    is_legal,
)
from tablerules.knowledge.samples.deal import one_of, relabel, shuffled
from tablerules.knowledge.samples.step_replay import StepReplay, StepStart
from tablerules.knowledge.secret_reads import Key, Reads, ReadTracker
from tablerules.model.faults import Fault
from tablerules.model.sorts import card_sorts
from tablerules.model.types import FACE, CardType, Type

_MOVES_TRIED, _MOVES_GUESSED = 6, 2
_MOST_ATTEMPTS = 150
_MOST_CARDS = 80
_MOST_SORTS = 200  # sorts, added up over the cards that have many
_ALL_TRIED = 16  # with no more combinations of cards, each is tried
_FEW_SORTS = 5
MOST_WORK = 60_000  # of all guesses at one step

Assignment = dict[Key, int]  # the cards that these keys are to be, as masks


class UntrackableError(Exception):
    """More is unknown to the seat than which hidden card is which."""


class StepContext(NamedTuple):
    """What all attempts at a step share."""

    start: StepStart
    sets: Masks
    masks: list[int]  # by token, before the step
    unknown: dict[int, Key]  # the tokens whose kind is not certain
    shown: Assignment  # what the step itself shows of cards that it shuffles
    expected: Expected
    seed: float | None = None  # with it, an attempt guesses the choices that the seat did not see
    spent: list[int] | None = None  # Each attempt adds the work that the rules have done in it.


class _CardLists(dict[CardType, tuple[int, ...]]):
    """A `Table.by_type` that is worked out only if the step asks."""

    def __init__(self, attempt: "Attempt") -> None:
        self._attempt = attempt

    def __missing__(self, card_type: CardType) -> tuple[int, ...]:
        self._attempt.has_order |= bool(self._attempt.keys)
        return self._attempt.sorted(card_type.tokens)


class Attempt:
    """Plays a step with one assignment of the hidden cards.

    A flipped attempt has all hidden cards in another order, which must change nothing.
    """

    def __init__(self, context: StepContext, assignment: Assignment, flipped: bool = False) -> None:
        self.context, self.assignment, self._flipped = context, assignment, flipped
        self.keys = context.unknown.copy()  # by token
        self.reads: Reads = {}
        self._in_groups: set[int] = set()
        self.shuffles: list[list[int]] = []
        self.allowed: Assignment = {}  # for shuffled cards
        self.labels: dict[Key, int] = {}  # the kind that each key was given
        self.has_order = False  # among hidden cards, so that a flipped attempt may differ
        self.has_guessed = False
        self.drawn: list[int] = []  # the hidden cards that chance was guessed to pick
        self.moves: Sequence[WholeMove] = ()
        self.replay: StepReplay | None = None
        self._table = table = context.start.scene.table.clone()
        table.kinds, table.by_type = table.kinds[:], _CardLists(self)
        self._label(table, [key for key in assignment if isinstance(key, int)])
        for zone in {table.where[card] for card in self.keys}:
            if not table.rules.zones[zone].kind.ordered and len(table.zones[zone]) > 1:
                self.has_order = True
                self._label(table, sorted(self.keys.keys() & table.zones[zone]))
                table.zones[zone] = self.sorted(table.zones[zone])

    @cached_property
    def _generator(self) -> Random:
        return Random(self.context.seed)

    def _guess(self) -> Random:
        if self.context.seed is None:
            raise UntrackableError
        self.has_guessed = True
        return self._generator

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
        """Gives the cards in the other seats' moves, each with the type of its stage."""
        table = self.context.start.scene.table
        for move in self.moves:
            assert table.decision is not None
            action = table.decision.actions[move.place]
            for stage, pick in zip(action.stages, move.bound[1 + action.arguments :], strict=True):
                for item in pick if stage.size else (pick,):
                    for card in cards_in(table.rules, stage.type, item):
                        yield card, stage.type

    @property
    def reads_a_group(self) -> bool:
        """Says whether the rules read a card that lies among unknown ones, and that no seat
        picked."""
        return bool(self._in_groups and self._in_groups - {card for card, _ in self.picks()})

    def kind(self, key: Key) -> int:
        if isinstance(key, int) and key not in self.labels:
            return self.context.start.scene.table.kinds[key]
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
            place = (
                -1 - rank if self._flipped else rank + int((self.context.seed or 0) * len(kinds))
            )
            labels[card] = self.labels[key] = kinds[place % len(kinds)]
        relabel(table, labels)
        return labels

    def run(
        self, moves: Sequence[WholeMove] | None, prepare: Callable[[Table], None] | None = None
    ) -> "Attempt":
        """Plays the step with these moves, or else with the first that fit."""
        context, start = self.context, self._table
        watched = start.clone()
        watched.fuel = WORK_PER_MOVE
        groups = context.start.program.order_dependent_zones
        self._in_groups = ReadTracker(watched, context.unknown, self.reads, groups=groups).in_groups
        with suppress(Fault):
            for tried in self._fitting(watched) if moves is None else self._legal(watched, moves):
                self.keys, self.shuffles, self.moves = context.unknown.copy(), [], tried
                self._table = start.clone()
                self._table.kinds = start.kinds[:]
                scene = context.start.scene._replace(table=self._table)
                self.replay = StepReplay(context.start._replace(scene=scene), self)
                self.drawn = []
                if prepare:
                    prepare(self.table)
                reads: Reads = {}
                tracker = ReadTracker(self.table, self.keys, reads, aborts=True, groups=groups)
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
        if context.spent is not None:
            played = WORK_PER_MOVE - self.table.fuel if self.replay else 0
            context.spent.append(played + WORK_PER_MOVE - watched.fuel)
        return self

    def _legal(self, table: Table, moves: Sequence[WholeMove]) -> list[Sequence[WholeMove]]:
        actions = table.decision.actions if table.decision else ()
        return [moves] if all(is_legal(table, actions[m.place], m.bound) for m in moves) else []

    def _fitting(self, table: Table) -> Iterator[Sequence[WholeMove]]:
        record, expected = self.context.start.record, self.context.expected

        def preferred(stage: Stage, items: Sequence[Any]) -> tuple[list[Any], int]:
            likely = expected.likely(stage, items)
            if likely is not None:
                return likely, len(likely)
            if self.context.seed is None or len(items) < 2:
                return [*items], 0
            # A card of a hidden hand is as good as any other, as they are dealt anew.
            random = self._generator if card_sorts(stage.type) else self._guess()
            return shuffled(items, random), int(random.random() * len(items))

        def actions(acted: Acted) -> list[int]:
            places = fitting_actions(table, acted)
            return places if acted.action else shuffled(places, self._guess())

        each = [
            CandidateMoves(table, record.viewer, preferred).of(acted, actions(acted))
            for acted in self.context.start.others_moves
        ]
        if len(each) == 1:
            most = _MOVES_TRIED if self.context.seed is None else _MOVES_GUESSED
            return ((move,) for move in islice(each[0], most))
        return product(*(islice(moves, 1) for moves in each))

    def arrange(self, replay: StepReplay, cards: list[int], note: Shuffled) -> list[int]:
        cards, number = sorted(cards), len(self.shuffles)
        if self._flipped:  # so that no card has the same place
            cards = cards[1:] + cards[:1]
        elif self.context.seed is not None:
            cards = shuffled(cards, self._generator)
        keys = [self.keys.get(card, card) for card in cards]
        mixed = union(self.mask(key) & self.assignment.get(key, -1) for key in keys)
        self.shuffles.append(cards)
        self.has_order = True
        for place, card in enumerate(cards):
            key = self.keys[card] = number, place
            self.allowed[key] = mixed & self.context.shown.get(key, -1)
            if not self.allowed[key] and self.context.start.is_lenient:
                self.allowed[key] = mixed
            if not self.allowed[key]:
                raise UntrackableError
        relabel(replay.tracker.table, self._label(replay.table, cards))
        return cards

    def choose(self, replay: StepReplay, type_: Type, items: Sequence[Any]) -> Any:
        """Takes a card that the step goes on to set apart or to show, and else guesses."""
        context = self.context
        if not isinstance(type_, CardType) or context.seed is None:
            return one_of(items, self._guess())
        shown = [card for card in items if self.keys.get(card, card) in context.shown]
        likely = [
            c for c in (*context.expected.cards, *shown) if c in items and c not in self.drawn
        ]
        self.drawn.append(likely[0] if likely else one_of(items, self._generator))
        return self.drawn[-1]

    def roll(self, sides: Sequence[Any]) -> Any:
        return one_of(sides, self._guess())

    def ends_like(self, other: "Attempt") -> bool:
        """Says whether the tables are the same, if the other's cards were those of this attempt."""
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
        program = self.context.start.program
        pairs = zip(live_values(one, program), live_values(two, program), strict=True)
        return all(
            (a == b and not self.shuffles)
            or repointed(rules, type_, a, mine) == repointed(rules, type_, b, theirs)
            for (type_, a), (_, b) in pairs
        )


class StepInference:
    """Finds `base`, an attempt that passes, or raises UntrackableError.

    Cards are of one sort if they agree in the fields that the step reads.
    """

    def __init__(
        self, context: StepContext, attempts: int = _MOST_ATTEMPTS, is_thorough: bool = True
    ) -> None:
        """Unless it is thorough, it tries other cards only until the others' moves are legal."""
        self._context = context
        self._random = Random(context.seed or context.start.number)
        self._reads: dict[Key, set[tuple[int, int]]] = {}
        self._masks: Assignment = {}
        self._sorts: dict[Key, list[int]] = {}  # of the keys that have several
        self._groups: dict[Key, Key] = {}  # the same for keys that nothing tells apart
        self.reads_a_group = False
        self.exact = True  # it is proved that all cards that fit the facts pass
        self.is_heuristic = False  # the facts may rule out cards that could pass
        self.base = self._noted(Attempt(context, {}).run(None))
        if not self.base.passed:
            self.base = self._find_base(attempts, is_thorough)
            self._reads, self._sorts, self._groups = {}, {}, {}
            self._noted(self.base)

    def _noted(self, attempt: Attempt) -> Attempt:
        """Notes what an attempt read. A read in a group counts for all of its cards."""
        self.reads_a_group |= attempt.reads_a_group
        news = {k: r for k, r in attempt.reads.items() if not r <= self._reads.get(k, set())}
        if not news:
            return attempt
        table, start = attempt.table, self._context.start.scene.table
        token_of = {key: token for token, key in attempt.keys.items()}
        for key, reads in news.items():
            if len(self._split(attempt.mask(key), reads)) < 2:
                self._reads.setdefault(key, set()).update(reads)
                continue
            zone = table.where[token_of[key]] if key in token_of else None
            keys = [key]
            if zone is not None and not table.rules.zones[zone].kind.ordered:
                was = start.where[key] if isinstance(key, int) else None
                keys += [
                    other
                    for other in map(attempt.keys.get, table.zones[zone])
                    if other is not None
                    and was == (start.where[other] if isinstance(other, int) else None)
                    and (was is None or not table.rules.zones[was].kind.ordered)
                ]
            for one in keys:
                self._reads.setdefault(one, set()).update(reads)
                self._masks[one] = attempt.mask(one)
                self._groups.setdefault(one, key)
                if len(sorts := self._split(attempt.mask(one), self._reads[one])) > 1:
                    self._sorts[one] = sorts
        if len(self._sorts) > _MOST_CARDS:
            raise UntrackableError
        return attempt

    def _split(self, mask: int, reads: set[tuple[int, int]]) -> list[int]:
        sets, sorts = self._context.sets, [mask]
        for face, field in sorted(reads):
            parts = sets.by_fields(sets.kind_of[mask.bit_length() - 1], face, (field,))
            sorts = [both for sort in sorts for part in parts if (both := sort & part)]
        return sorts

    def _find_base(self, attempts: int, is_thorough: bool) -> Attempt:
        best = self.base
        fills = self._fills()
        for number in range(attempts):
            if not self._sorts or self._is_too_large() or (best.replay and not is_thorough):
                break
            if sum(self._context.spent or ()) > MOST_WORK:
                break
            # A guess also tries other deals, as the rules may ask who holds some card.
            is_new_deal = self._context.seed is not None and number % 2
            if is_new_deal:
                self._context = self._context._replace(seed=self._random.random())
            assignment = Assignment() if is_new_deal else next(fills, None)
            if assignment is None:
                key = one_of([*self._sorts], self._random)
                assignment = best.assignment | {key: one_of(self._sorts[key], self._random)}
            attempt = Attempt(self._context, assignment).run(None)
            if attempt.passed:
                return attempt
            self._noted(attempt)
            best = attempt if attempt.progress >= best.progress else best
        raise UntrackableError

    def _is_too_large(self) -> bool:
        """Says whether the rules tell so much apart that they would choke on many equal cards."""
        return sum(n for n in map(len, self._sorts.values()) if n > _FEW_SORTS) > _MOST_SORTS

    def _fills(self) -> Iterator[Assignment]:
        """Gives, for each sort, an assignment with as many cards of that sort as possible."""
        options = self._sorts.copy()
        widest = max(options.values(), key=len, default=[])
        for place, sort in enumerate(widest):
            yield {
                key: next((one for one in sorts if one & sort), sorts[place % len(sorts)])
                for key, sorts in options.items()
            }

    def _passes(self, assignment: Assignment, flipped: bool = False) -> bool:
        attempt = self._noted(Attempt(self._context, assignment, flipped).run(self.base.moves))
        if attempt.passed and not attempt.ends_like(self.base):
            raise UntrackableError
        return attempt.passed

    def _base_assignment(self) -> Assignment:
        """Gives the sorts that the cards had in the base attempt."""
        of_kind, base = self._context.sets.of_kind, self.base
        return {
            key: next((sort for sort in sorts if sort & of_kind[base.kind(key)]), sorts[0])
            for key, sorts in self._sorts.items()
        }

    def facts(self) -> Assignment:
        """Gives what the cards must be. Raises UntrackableError if they matter without showing."""
        if self.base.has_order and not self._passes(self._base_assignment(), flipped=True):
            raise UntrackableError
        facts: Assignment = {}
        tried = None
        while tried != self._sorts and self._sorts:
            tried = self._sorts.copy()
            few = len(tried) == 1 or prod(map(len, tried.values())) <= _ALL_TRIED
            facts = self._by_trying_all() if few else self._by_spot_checks()
        return {key: cards for key, cards in facts.items() if self._masks[key] & ~cards}

    def _by_trying_all(self) -> Assignment:
        sorts, base = self._sorts.copy(), self._base_assignment()
        assignments = [dict(zip(sorts, each, strict=True)) for each in product(*sorts.values())]
        passing = [one for one in assignments if one == base or self._passes(one)]
        facts = {key: union(assignment[key] for assignment in passing) for key in sorts}
        self.exact &= len(passing) == prod(len({one[key] for one in passing}) for key in sorts)
        if len({self._groups[key] for key in sorts}) < len(sorts):
            self.exact &= all(self._passes(assignment, flipped=True) for assignment in passing)
        return facts

    def _by_spot_checks(self) -> Assignment:
        """Tries some assignments. That proves nothing, as a rule may hang on a rare mixture."""
        self.exact = False
        if self._is_too_large():
            return {}
        self.is_heuristic = True
        if all(self._passes(assignment) for assignment in self._fills()):
            return {}
        return self._ruled_out()

    def _ruled_out(self) -> Assignment:
        """Rules a sort out for a group if it fails in place of any of the group's cards."""
        base, facts = self._base_assignment(), {}
        groups: dict[Key, list[Key]] = {}
        for key in base:
            groups.setdefault(self._groups[key], []).append(key)
        for keys in groups.values():
            present = union(base[key] for key in keys)
            stand_ins = [*{base[key]: key for key in shuffled(keys, self._random)}.values()][:2]
            stand_ins = stand_ins if len(stand_ins) > 1 else keys[:2]
            mask = union(self._masks[key] for key in keys)
            sorts = self._split(mask, set().union(*(self._reads[key] for key in keys)))
            fitting = union(
                sort
                for sort in sorts
                if sort & present
                or not (able := [key for key in (*stand_ins, *keys) if self._masks[key] & sort][:2])
                or any(self._passes(base | {key: sort}) for key in able)
            )
            facts.update(dict.fromkeys(keys, fitting))
        return facts
