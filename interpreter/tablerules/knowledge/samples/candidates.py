"""Lists the whole moves that another seat may have made, given what was seen of its move."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from tablerules.engine.table import Action, Bound, Condition, Stage, Table
from tablerules.knowledge.events import SeenPick
from tablerules.knowledge.observations import Acted, Handled, ObservedStep, Seen
from tablerules.knowledge.observer import seen_pick
from tablerules.knowledge.pointers import cards_in
from tablerules.model.rules import BACK
from tablerules.model.sorts import card_sorts
from tablerules.model.types import FaceOf, ListOf, certain

_PICKS_TRIED = 2_000  # for one seat's move

# Puts picks that were not seen in the order in which to try them, and says how many are expected.
Preference = Callable[[Stage, Sequence[Any]], tuple[list[Any], int]]


class WholeMove(NamedTuple):
    seat: int
    place: int  # of the action in the decision
    bound: Bound


def _hold(table: Table, conditions: tuple[Condition, ...], bound: Bound) -> bool:
    return all(condition.holds(table, bound) for condition in conditions)


def fitting_actions(table: Table, acted: Acted) -> list[int]:
    if table.decision is None or acted.seat not in table.asked:
        return []
    names = (None if action.secret else action.name for action in table.decision.actions)
    return [place for place, name in enumerate(names) if name == acted.action]


def is_legal(table: Table, action: Action, bound: Bound) -> bool:
    """Checks one move. It looks at no other, and so at no more cards than it must."""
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

    def __init__(self, table: Table, step: ObservedStep) -> None:
        self._rules, self._notes = table.rules, step.notes
        self.cards: list[int] = []
        self._faces: dict[int, int] = {}  # that they come to show

    def add(self, card: int, place: int, tag: int) -> None:
        """Adds a card, to which the note in that place gives this tag."""
        self.cards.append(card)
        for note in self._notes[place + 1 :]:
            if isinstance(note, Seen) and note.tag == tag:
                self._faces[card] = note.face
            if isinstance(note, Handled) or card in self._faces:
                break

    def likely(self, stage: Stage, items: Sequence[Any]) -> list[Any] | None:
        """Gives the items that fit, the likeliest first, or None if nothing is expected of them."""
        type_ = certain(stage.type)
        if card_sorts(type_):
            likely = [card for card in self.cards if card in items]
            rest = [card for card in items if card not in likely]
            # The last card of a group is set apart by taking the others.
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
        """Gives the moves that fit what was seen, among the actions in these places."""
        table = self._table
        assert table.decision is not None
        for place in places:
            action, given = table.decision.actions[place], table.asked[acted.seat][place]
            if _hold(table, action.conditions, given):
                for bound in self._complete(action.stages, given, acted):
                    yield WholeMove(acted.seat, place, bound)

    def _complete(self, stages: tuple[Stage, ...], bound: Bound, acted: Acted) -> Iterator[Bound]:
        if not stages:
            yield bound
            return
        stage = stages[0]
        for pick in self._picks(stage, bound, acted):
            self._tries -= 1
            if self._tries < 0:
                return
            if _hold(self._table, stage.conditions, (*bound, pick)):
                yield from self._complete(stages[1:], (*bound, pick), acted)

    def _picks(self, stage: Stage, bound: Bound, acted: Acted) -> Iterator[Any]:
        def look(item: Any) -> SeenPick | None:
            return seen_pick(self._table, self._viewer, stage, item) if acted.action else None

        items = stage.source(self._table, bound)
        wanted = [pick for pick in acted.picks if pick.stage == stage.name]
        if isinstance(stage.type, ListOf) and not stage.size:  # there are many, so looks come last
            preferred = self._preferred(stage, items)[0]
            yield from (item for item in preferred if not wanted or look(item) == wanted[0])
            return
        looks = [(look(item), item) for item in items]
        unseen, expected = self._preferred(stage, [item for seen, item in looks if seen is None])
        if not stage.size:
            # Of equal copies in an unordered zone, a move takes the last.
            step = -1 if card_sorts(stage.type) else 1
            alike = [item for seen, item in looks[::step] if seen in wanted]
            yield from alike if wanted else unseen
            return
        in_sight = []
        for pick in wanted:
            places = [place for place, (seen, _) in enumerate(looks) if seen == pick]
            if not places:
                return
            in_sight.append(looks.pop(places[-1])[1])
        fewest, most = (size - len(in_sight) for size in stage.size(self._table, bound))
        sizes = range(max(0, fewest), min(most, len(unseen)) + 1)
        for size in sorted(sizes, key=lambda size: abs(size - expected)):
            for more in combinations(unseen, size):
                yield *in_sight, *more
                if size > 1:
                    yield *in_sight, *more[::-1]
