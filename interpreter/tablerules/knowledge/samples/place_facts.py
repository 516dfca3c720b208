"""Works out what the steps of a record say about the places of secret boards.

A step is played again with the places that it reads empty, and then with a hidden card on each of
them. The facts only guide a search: a history still has to be played to prove that it fits.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from tablerules.engine.occupancy import cards_on, places_of
from tablerules.engine.sight import cards_in_view, sees_occupancy
from tablerules.engine.table import Table
from tablerules.knowledge.observations import (
    Acted,
    Handled,
    ObservationHistory,
    ObservedStep,
    Placed,
    TaggedTable,
)
from tablerules.knowledge.samples.step_replay import StepReplay
from tablerules.model.boards import Places

_MOST_PLACES = 12  # that a step may read and still have each of them tried

# Plays the step of that number on a table, and lets a function change the replay's table first.
Replay = Callable[[int, TaggedTable, Callable[[Table], None]], StepReplay | None]


class TakenPlaces(NamedTuple):
    """Says how many of some places were taken."""

    step: int
    places: frozenset[int]
    fewest: int = 1
    most: float = inf


class Reading(NamedTuple):
    """A replay of a step, with what it read of the secret boards."""

    replay: StepReplay | None
    places: list[int]
    cards: list[int]  # whose places were read

    @property
    def progress(self) -> float:
        if self.replay is None:
            return -1
        return inf if self.replay.passed else self.replay.progress


class _WatchedValues(list[Any]):
    """Stands in for a table's values, and notes which of them the rules read."""

    def __init__(self, table: Table, viewer: int, slots: set[int]) -> None:
        super().__init__(table.values)
        self._table, self._viewer, self._slots = table, viewer, slots
        table.values = self

    def __getitem__(self, slot: Any) -> Any:
        # What another seat is offered next is no part of the step.
        table = self._table
        if type(slot) is int and (table.decision is None or [*table.asked] == [self._viewer]):
            self._slots.add(slot)
        return super().__getitem__(slot)


def has_secret_move(step: ObservedStep) -> bool:
    return any(type(note) is Acted and note.action is None for note in step.notes)


class PlaceFacts:
    """Each fact is about the board as it was before the step of its number."""

    def __init__(self, record: ObservationHistory) -> None:
        self._record, self._viewer = record, record.viewer
        self._surveyed, self._latest_secret = 0, 0
        self.vacant: list[tuple[int, int]] = []
        self.taken: list[TakenPlaces] = []
        self.shown: list[tuple[int, int, Places]] = []  # a card of this kind lay just so
        self.misfits: set[tuple[int, frozenset[int]]] = set()  # kinds on places that have failed

    def read(self, replay: Replay, number: int, scene: TaggedTable) -> Reading:
        slots: set[int] = set()

        def watch(table: Table) -> None:
            _WatchedValues(table, self._viewer, slots)

        played, table = replay(number, scene, watch), scene.table
        if played:
            played.table.values = [*played.table.values]
        places: list[int] = []
        cards: list[int] = []
        for card_type in table.rules.card_types.values():
            if occupancy := card_type.occupancy:
                places += (one for one in occupancy.homes if occupancy.cards.slot(one) in slots)
                cards += (one for one in card_type.tokens if occupancy.places.slot(one) in slots)
        hidden = [one for one in places if not sees_occupancy(table, self._viewer, one)]
        return Reading(played, hidden, cards)

    def blame(self, replay: Replay, number: int, scene: TaggedTable) -> list[int] | None:
        """Gives the hidden cards by whose places a step may have failed, if it goes by any."""
        table, step = scene.table, self._record.steps[number]
        reading, hidden = self.read(replay, number, scene), hidden_on_boards(table, self._viewer)
        read = [card for card in reading.cards if card in hidden]
        if not reading.places and not read and Placed not in map(type, step.notes):
            return None
        cards = [card for card in hidden if {*places_of(table, card)} & {*reading.places}]
        if len(cards) == len(reading.places) == 1 and {*read} <= {*cards}:
            self.misfits.add((table.kinds[cards[0]], frozenset(places_of(table, cards[0]))))
        return cards

    def survey(self, replay: Replay, scenes: Sequence[TaggedTable]) -> None:
        """Goes through the steps that a history has reached, and on for as long as it can."""
        steps = self._record.steps
        scene = scenes[self._surveyed] if self._surveyed < len(scenes) else None
        while scene and (number := self._surveyed) < len(steps):
            self._surveyed += 1
            found = None if has_secret_move(steps[number]) else self._probe(replay, number, scene)
            scene = scenes[number + 1] if number + 1 < len(scenes) else found

    def survey_step(
        self, replay: Replay, record: ObservationHistory, number: int, scene: TaggedTable
    ) -> None:
        """Takes in one step of a record that has grown. Copies of the facts stay as they are."""
        self._record = record
        self.vacant, self.taken, self.shown = self.vacant[:], self.taken[:], self.shown[:]
        if has_secret_move(record.steps[number]):
            self._latest_secret = number
        else:
            self._probe(replay, number, scene)

    @property
    def lasting(self) -> range:
        """The steps since the latest secret move that `survey_step` has met."""
        return range(self._latest_secret, len(self._record.steps))

    def _probe(self, replay: Replay, number: int, scene: TaggedTable) -> TaggedTable | None:
        """Notes the facts of one step, and gives some table with which it ends as it should."""
        bare = scene._replace(table=self._without_hidden_cards(scene.table))
        shown = [*self._revealed(number, bare.table)]
        self.shown += ((number, *piece) for piece in shown)
        best = empty = self.read(replay, number, bare)
        for place in empty.places if len(empty.places) <= _MOST_PLACES else ():
            progress = -inf
            for table in self._fillings(bare.table, place, shown, empty.progress == inf):
                filled = self.read(replay, number, bare._replace(table=table))
                best = filled if filled.progress > best.progress else best
                if (progress := max(progress, filled.progress)) == inf:
                    break
            is_decisive = empty.progress == inf or len(empty.places) == 1
            if is_decisive and -inf < progress < empty.progress and not cards_on(bare.table, place):
                self.vacant.append((number, place))
        is_open = empty.progress < inf and 1 < len(empty.places) <= _MOST_PLACES
        if is_open and (counted := self._count(replay, number, bare, empty.places)):
            best = counted
        elif best is not empty:
            self.taken.append(TakenPlaces(number, frozenset(empty.places)))
        return best.replay.scene if best.replay and best.replay.passed else None

    def _count(
        self, replay: Replay, number: int, bare: TaggedTable, places: list[int]
    ) -> Reading | None:
        """Notes it if the step goes by just how many of these places are taken, as a sonar does."""

        def with_cards_on(taken: Sequence[int]) -> Reading:
            table: Table | None = bare.table
            for place in taken:
                table = table and next(self._fillings(table, place, [], by_kind=True), None)
            return self.read(replay, number, bare._replace(table=table or bare.table))

        # The place that a step reads first is often its target, which counts otherwise.
        free = [place for place in reversed(places) if not cards_on(bare.table, place)]
        for count in range(1, len(free) + 1):
            if (found := with_cards_on(free[:count])).progress == inf:
                kept, rest = free[: count - 1], free[count:]
                alike = [one for one in rest if with_cards_on([*kept, one]).progress == inf]
                if not alike or with_cards_on([*free[:count], alike[0]]).progress == inf:
                    return None
                self.taken.append(
                    TakenPlaces(number, frozenset(free[:count] + alike), count, count)
                )
                return found
        return None

    def _without_hidden_cards(self, table: Table) -> Table:
        """Empties the secret places. Each card keeps its own list of places, for rules to read."""
        bare = table.clone()
        for occupancy in filter(None, (one.occupancy for one in table.rules.card_types.values())):
            for place in occupancy.homes:
                if table.values[slot := occupancy.cards.slot(place)]:
                    bare.values[slot] = cards_in_view(table, self._viewer, place)
        return bare

    def _revealed(self, number: int, table: Table) -> Iterator[tuple[int, Places]]:
        for note, following in pairwise(self._record.steps[number].notes):
            is_reveal = type(following) is Handled and following.verb in ("turn", "show")
            for kind, places in note.pieces if is_reveal and type(note) is Placed else ():
                lying = (places_of(table, card) for card in cards_on(table, places[0]))
                if not sees_occupancy(table, self._viewer, places[0]) and places not in lying:
                    yield kind, places

    def _fillings(
        self, bare: Table, place: int, shown: list[tuple[int, Places]], by_kind: bool
    ) -> Iterator[Table]:
        """Puts each hidden card on the place: as a piece with more to it, and as one without."""
        zone = bare.rules.zones[place]
        occupancy = zone.kind.holds.occupancy
        assert occupancy is not None
        hidden = hidden_on_boards(bare, self._viewer)
        cards = [card for card in hidden if bare.where[card] == occupancy.homes[place]]
        ways = [(place, *(one for one in zone.kind.zones_of(zone.owner) if one != place)), (place,)]
        if not zone.kind.is_spanned or by_kind:
            ways = ways[:1] if zone.kind.is_spanned else ways[1:]
        if by_kind:
            cards = [*{bare.kinds[card]: card for card in cards}.values()]
        for places in [one for _, one in shown if place in one] or ways:
            for card in cards:
                table = bare.clone()
                table.values[occupancy.cards.slot(place)] += (card,)
                table.values[occupancy.places.slot(card)] = places
                yield table


def hidden_on_boards(table: Table, viewer: int) -> list[int]:
    """Lists the cards whose places are a secret to the viewer."""
    stores = (kind for kind in table.rules.zone_kinds.values() if kind.store_of)
    zones = (zone for kind in stores for owner in kind.owners for zone in kind.zones_of(owner))
    return [card for zone in zones for card in cards_in_view(table, viewer, zone)]
