"""Lists the whole moves that another seat may have made, given what was seen of its move."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from tablerules.engine.table import Action, Bound, Condition, Stage, Table
from tablerules.knowledge.observations import Acted, Handled, Seen, Step
from tablerules.knowledge.pointers import cards_in
from tablerules.knowledge.visible_picks import words_for_pick
from tablerules.model.rules import BACK
from tablerules.model.types import CardType, FaceOf, ListOf, certain

_PICKS_TRIED = 2_000  # for one seat's move

Words = tuple[str, ...] | None  # None: all is secret
# Puts picks that were not seen in the order in which to try them, and says how many are expected.
Preference = Callable[[Stage, Sequence[Any]], tuple[list[Any], int]]


class WholeMove(NamedTuple):
    seat: int
    place: int  # of the action in the decision
    bound: Bound


def _hold(table: Table, conditions: tuple[Condition, ...], bound: Bound) -> bool:
    return all(condition.holds(table, bound) for condition in conditions)


def is_legal(table: Table, action: Action, bound: Bound) -> bool:
    """Looks at no other move, and so at no more cards than it must."""
    given = 1 + action.arguments
    if not _hold(table, action.conditions, bound[:given]):
        return False
    for place, stage in enumerate(action.stages, given):
        items, picked = stage.source(table, bound[:place]), bound[place]
        if stage.size:
            fewest, most = stage.size(table, bound[:place])
            if not fewest <= len(picked) <= most or any(one not in items for one in picked):
                return False
        elif picked not in items:
            return False
        if not _hold(table, stage.conditions, bound[: place + 1]):
            return False
    return True


class Expected:
    """The hidden cards that a step is going to set apart, and so were most likely picked."""

    def __init__(self, table: Table, step: Step) -> None:
        self._rules, self._notes = table.rules, step.notes
        self.cards: list[int] = []
        self._faces: dict[int, int] = {}  # that they come to show

    def add(self, card: int, place: int, tag: int) -> None:
        """The note in that place gives it this tag."""
        self.cards.append(card)
        for note in self._notes[place + 1 :]:
            if isinstance(note, Seen) and note.tag == tag:
                self._faces[card] = note.face
            if isinstance(note, Handled) or card in self._faces:
                break

    def likely(self, stage: Stage, items: Sequence[Any]) -> list[Any] | None:
        """Those of the items that fit, the likeliest first. None if nothing is expected of them."""
        type_ = certain(stage.type)
        if isinstance(type_, CardType):
            likely = [card for card in self.cards if card in items]
            rest = [card for card in items if card not in likely]
            # The last card of a heap is set apart by taking the others.
            return (likely + rest if len(rest) == 1 and not stage.size else likely) or None
        if isinstance(type_, FaceOf) and any(face and face[0] in self._faces for face in items):
            return [face for face in items if face and self._faces.get(face[0]) == face[1]]
        if isinstance(type_, FaceOf) and BACK in type_.card.faces:
            back = type_.card.faces.index(BACK)
            return sorted(items, key=lambda face: not face or face[1] != back)
        if isinstance(type_, ListOf) and self.cards:
            cards = set(self.cards)
            fitting = [one for one in items if cards.issuperset(cards_in(self._rules, type_, one))]
            return sorted(fitting, key=lambda one: -len(one or ())) or None
        return None


class CandidateMoves:
    def __init__(self, table: Table, viewer: int, preferred: Preference) -> None:
        self._table, self._viewer, self._preferred = table, viewer, preferred
        self._tries = _PICKS_TRIED

    def of(self, acted: Acted, places: Sequence[int]) -> Iterator[WholeMove]:
        """Among the actions in these places."""
        table, words = self._table, None if acted.action is None else acted.words
        assert table.decision is not None
        for place in places:
            action, given = table.decision.actions[place], table.asked[acted.seat][place]
            if _hold(table, action.conditions, given):
                for bound in self._complete(action.stages, given, words):
                    yield WholeMove(acted.seat, place, bound)

    def _complete(self, stages: tuple[Stage, ...], bound: Bound, words: Words) -> Iterator[Bound]:
        if not stages:
            if not words:
                yield bound
            return
        stage = stages[0]
        for pick, rest in self._picks(stage, bound, words):
            self._tries -= 1
            if self._tries < 0:
                return
            if _hold(self._table, stage.conditions, (*bound, pick)):
                yield from self._complete(stages[1:], (*bound, pick), rest)

    def _picks(self, stage: Stage, bound: Bound, words: Words) -> Iterator[tuple[Any, Words]]:
        table = self._table
        if isinstance(stage.type, ListOf) and not stage.size:  # there are many, so words come last
            for item in self._preferred(stage, stage.source(table, bound))[0]:
                if words is None or words[:1] == (
                    words_for_pick(table, self._viewer, stage.type, item),
                ):
                    yield item, words and words[1:]
            return
        named: dict[str, list[Any]] = {}
        for item in stage.source(table, bound):
            said = "" if words is None else words_for_pick(table, self._viewer, stage.type, item)
            named.setdefault(said, []).append(item)
        unseen, expected = self._preferred(stage, named.pop("", []))
        if not stage.size:
            if words:
                # Of equal copies in an unordered zone, a move takes the last.
                alike = named.get(words[0], [])
                step = -1 if isinstance(stage.type, CardType) else 1
                yield from ((item, words[1:]) for item in alike[::step])
            yield from ((item, words) for item in unseen)
            return
        fewest, most = stage.size(table, bound)
        seen: list[Any] = []
        for word in words or ():
            if not named.get(word) or len(seen) == most:
                break
            seen.append(named[word].pop())
        for count in range(len(seen), -1, -1):
            sizes = range(max(0, fewest - count), min(most - count, len(unseen)) + 1)
            for size in sorted(sizes, key=lambda size: abs(size - expected)):
                for more in combinations(unseen, size):
                    yield (*seen[:count], *more), words and words[count:]
                    if size > 1:
                        yield (*seen[:count], *more[::-1]), words and words[count:]
