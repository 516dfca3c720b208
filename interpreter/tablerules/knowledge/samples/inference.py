"""Finds out what one step says about the hidden cards that its rules look at."""

from collections.abc import Iterator
from itertools import product
from math import prod
from random import Random

from tablerules.knowledge.masks import union
from tablerules.knowledge.samples.deal import one_of, shuffled
from tablerules.knowledge.samples.step_trials import (
    Assignment,
    Attempt,
    StepContext,
    UntrackableError,
)
from tablerules.knowledge.secret_reads import Key

_MOST_ATTEMPTS = 150
_MOST_CARDS = 80
_MOST_SORTS = 200  # sorts, added up over the cards that have many
_ALL_TRIED = 16  # with no more combinations of cards, each is tried
_FEW_SORTS = 5


class StepInference:
    """`base` is a trial that passed. Raises LostError if there is none.

    Cards are of one sort if they agree in the fields that the step reads.
    """

    def __init__(self, context: StepContext) -> None:
        self._context = context
        self._random = Random(context.number)
        self._reads: dict[Key, set[tuple[int, int]]] = {}
        self._masks: Assignment = {}
        self._sorts: dict[Key, list[int]] = {}  # of the keys that have several
        self._groups: dict[Key, Key] = {}  # the same for keys that nothing tells apart
        self.reads_a_group = False
        self.exact = True  # it is proved that all cards that fit the facts pass
        self.is_heuristic = False  # the facts may rule out cards that could pass
        self.base = self._noted(Attempt(context, {}).run(None))
        if not self.base.passed:
            self.base = self._find_base()
            self._reads, self._sorts, self._groups = {}, {}, {}
            self._noted(self.base)

    def _noted(self, attempt: Attempt) -> Attempt:
        """A step that reads one card of a heap may read the others next time."""
        self.reads_a_group |= attempt.reads_a_group
        news = {k: r for k, r in attempt.reads.items() if not r <= self._reads.get(k, set())}
        if not news:
            return attempt
        table, start = attempt.table, self._context.scene.table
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

    def _find_base(self) -> Attempt:
        best = self.base
        fills = self._fills()
        for _ in range(_MOST_ATTEMPTS):
            if not self._sorts or self._is_too_large():
                break
            assignment = next(fills, None)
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
        """Rules that tell so much apart look for combinations, and choke on many equal cards."""
        return (
            sum(len(sorts) for sorts in self._sorts.values() if len(sorts) > _FEW_SORTS)
            > _MOST_SORTS
        )

    def _fills(self) -> Iterator[Assignment]:
        """As many cards as possible of one sort, for each sort."""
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
        """The sorts that the cards had in the base trial."""
        of_kind, base = self._context.sets.of_kind, self.base
        return {
            key: next((sort for sort in sorts if sort & of_kind[base.kind(key)]), sorts[0])
            for key, sorts in self._sorts.items()
        }

    def facts(self) -> Assignment:
        """What the cards must be. Raises LostError if they make a difference that does not show."""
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
        passing = [
            assignment
            for assignment in assignments
            if assignment == base or self._passes(assignment)
        ]
        facts = {key: union(assignment[key] for assignment in passing) for key in sorts}
        self.exact &= len(passing) == prod(
            len({assignment[key] for assignment in passing}) for key in sorts
        )
        if len({self._groups[key] for key in sorts}) < len(sorts):
            self.exact &= all(self._passes(assignment, flipped=True) for assignment in passing)
        return facts

    def _by_spot_checks(self) -> Assignment:
        """They prove nothing, as a rule may hang on a rare mixture."""
        self.exact = False
        if self._is_too_large():
            return {}
        self.is_heuristic = True
        if all(self._passes(assignment) for assignment in self._fills()):
            return {}
        return self._ruled_out()

    def _ruled_out(self) -> Assignment:
        """A sort is ruled out for a heap if it fails in place of any card of it."""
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
