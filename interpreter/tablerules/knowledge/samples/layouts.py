"""Lays the hidden pieces of secret boards so that they fit the facts about the places."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from math import inf
from random import Random

from tablerules.engine.occupancy import cards_on, places_of, set_places
from tablerules.engine.table import Table
from tablerules.knowledge.observations import TaggedTable
from tablerules.knowledge.samples.deal import one_of
from tablerules.knowledge.samples.place_facts import PlaceFacts, TakenPlaces, hidden_on_boards
from tablerules.model.boards import Places
from tablerules.model.footprints import congruent
from tablerules.model.rules import Rules

_TRIES = 150  # at laying one piece, for a whole layout
_ODDS_PER_FACT = 3  # in favour of places that explain one more fact


@dataclass(eq=False, slots=True)
class Piece:
    """A card that was laid unseen, and then lay still before the steps from `first` to `last`."""

    card: int
    kind: int
    places: Places
    first: int = 0
    last: float = inf


Layout = dict[Piece, Places]


def pieces_in(scenes: Sequence[TaggedTable], viewer: int) -> list[Piece]:
    pieces: list[Piece] = []
    lying: dict[int, Piece] = {}
    before = None
    for number, (table, _, _) in enumerate(scenes):
        for piece in [*lying.values()]:
            if places_of(table, piece.card) != piece.places:
                lying.pop(piece.card).last = number - 1
        if before is None or table.values != before.values:
            for card in hidden_on_boards(table, viewer):
                if card not in lying:
                    lying[card] = Piece(card, table.kinds[card], places_of(table, card), number)
                    pieces.append(lying[card])
        before = table
    return pieces


def ways_to_lay(rules: Rules, places: Places) -> list[Places]:
    """Lists the places on the same board that a piece of this shape could cover."""
    zone = rules.zones[places[0]]
    start, board = zone.kind.zones_of(zone.owner).start, zone.kind.board
    assert board is not None
    ways = congruent(board, tuple([place - start for place in places]))
    return [tuple([place + start for place in way]) for way in ways]


class LayoutSearch:
    """Searches by backtracking. It heeds the facts of the given steps, and lets nothing overlap."""

    def __init__(
        self, rules: Rules, pieces: list[Piece], facts: PlaceFacts, steps: range, random: Random
    ) -> None:
        self._pieces, self._random = pieces, random
        self._shown = [fact for fact in facts.shown if fact[0] in steps]
        self._taken = [fact for fact in facts.taken if fact[0] in steps]
        self._ways: dict[Piece, list[Places]] = {}
        for piece in pieces:
            vacant = {one for step, one in facts.vacant if step in steps and _lies(piece, step)}
            self._ways[piece] = [
                way
                for way in ways_to_lay(rules, piece.places)
                if vacant.isdisjoint(way) and (piece.kind, frozenset(way)) not in facts.misfits
            ]
        self._loose: Collection[Piece] = ()
        self._tries = 0

    def run(self, loose: Collection[Piece], fixed: Layout) -> Layout | None:
        """The pieces that are not loose stay where they are if they can."""
        self._loose, self._tries = loose, _TRIES
        return self._completed(fixed)

    def _completed(self, layout: Layout) -> Layout | None:
        free = [piece for piece in self._pieces if piece not in layout]
        open_ = [fact for fact in self._taken if _covered(fact, layout) < fact.fewest]
        certain = {fact.places for fact in open_ if len(fact.places) == 1}
        if len(certain) > sum(len(piece.places) for piece in free):
            return None
        limits = [fact for fact in self._taken if fact.most < inf]
        room = [(fact, fact.most - _covered(fact, layout)) for fact in limits]
        options = self._options(layout, free, open_)
        if options is None:
            return layout
        wanted = set().union(*certain)
        for piece, way in sorted(options, key=lambda one: -self._merit(one[0], one[1], wanted)):
            fits = all(_covered(fact, {piece: way}) <= left for fact, left in room)
            if fits and not self._overlaps(piece, way, layout):
                self._tries -= 1
                if self._tries < 0:
                    return None
                if found := self._completed(layout | {piece: way}):
                    return found
        return None

    def _options(
        self, layout: Layout, free: list[Piece], open_: list[TakenPlaces]
    ) -> list[tuple[Piece, Places]] | None:
        """Lists the ways to meet one more fact, or else to lay one more piece, unless all lie."""
        for step, kind, places in self._shown:
            if not any(way == places and _lies(piece, step) for piece, way in layout.items()):
                fitting = (piece for piece in free if piece.kind == kind and _lies(piece, step))
                return [(piece, places) for piece in fitting]
        if open_:
            step, taken, *_ = one_of(open_, self._random)
            return [
                (piece, way)
                for piece in free
                for way in (self._ways[piece] if _lies(piece, step) else ())
                if not taken.isdisjoint(way)
            ]
        if not free:
            return None
        piece = min(free, key=self._loose.__contains__)
        return [(piece, way) for way in self._ways[piece]]

    def _merit(self, piece: Piece, way: Places, wanted: set[int]) -> float:
        if piece not in self._loose and set(way) == set(piece.places):
            return 1
        odds = _ODDS_PER_FACT ** len(wanted.intersection(way))
        return float(self._random.random() ** (1 / odds))

    def _overlaps(self, piece: Piece, way: Places, layout: Layout) -> bool:
        return any(
            not set(way).isdisjoint(places) and max(piece.first, p.first) <= min(piece.last, p.last)
            for p, places in layout.items()
        )


def _covered(fact: TakenPlaces, layout: Layout) -> int:
    ways = (way for piece, way in layout.items() if _lies(piece, fact.step))
    return sum([len(fact.places.intersection(way)) for way in ways])


def _lies(piece: Piece, step: int) -> bool:
    return piece.first <= step <= piece.last


def scatter(
    table: Table,
    viewer: int,
    shape_of: Callable[[int], Places],
    facts: PlaceFacts,
    steps: range,
    random: Random,
) -> None:
    """Lays the hidden cards of a table on which they have no places, by the facts if it can.

    `shape_of` gives some places on its board for each of them.
    """
    if not (cards := hidden_on_boards(table, viewer)):
        return
    pieces = [Piece(card, table.kinds[card], shape_of(card)) for card in cards]
    in_sight = [
        Piece(card, table.kinds[card], places_of(table, card))
        for card in range(len(table.kinds))
        if table.rules.zones[table.where[card]].kind.store_of and card not in cards
    ]
    search = LayoutSearch(table.rules, pieces, facts, steps, random)
    layout = search.run(pieces, {piece: piece.places for piece in in_sight}) or {}
    for piece in pieces:
        ways = ways_to_lay(table.rules, piece.places)
        free = [way for way in ways if not any(cards_on(table, place) for place in way)]
        set_places(table, piece.card, layout.get(piece) or one_of(free or ways, random))
