"""Walks every deal and every move of a small game, and groups the states by what a seat saw."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import permutations

from tablerules import RulesetError, State
from tablerules.engine.machine import begin
from tablerules.engine.seen_values import card_place, describe
from tablerules.engine.sight import ALL_SEEING
from tablerules.game.internals import program_of, stages_begun, table_of
from tablerules.knowledge.pointers import cards_in, live_values
from tablerules.model.faults import Fault


class TooLargeError(Exception):
    pass


@dataclass
class Walk:
    states: list = field(default_factory=list)  # at a decision or over
    # By a seat and all that its screen has shown it, which owes nothing to `State.knowledge`.
    sets: dict = field(default_factory=lambda: defaultdict(list))


def screen(state, seat):
    return repr((state.view(seat), state.moves(seat), state.race))


class _ForkError(Exception):
    pass


class _Chance:
    """Gives the outcomes with these numbers. Unlike manual chance, it tells equal copies apart."""

    def __init__(self, numbers):
        self.numbers = list(numbers)

    def give(self, outcomes):
        if not self.numbers:
            raise _ForkError(len(outcomes))
        return outcomes[self.numbers.pop(0)]

    def order(self, table, zone):
        return self.give(list(permutations(table.zones[zone])))

    def item(self, table, type_, items, public):
        return self.give(list(dict.fromkeys(items)))


def _under_all_chance(play, numbers=()):
    try:
        yield play(_Chance(numbers))
    except _ForkError as fork:
        for number in range(fork.args[0]):
            yield from _under_all_chance(play, (*numbers, number))
    except (Fault, RulesetError):
        pass


def starts(game):
    def start(chance):
        table, program = game._fresh.table.clone(), program_of(game)
        table.guide = chance
        begin(table, program, program.with_setup)
        return State(game, program, table.clone(), game._fresh)

    return _under_all_chance(start)


def after(state, seat, move):
    def play(chance):
        child = state.clone()
        table_of(child).guide = chance
        child.apply(seat, move, 10 + 20 * seat if state.race else None)
        return child.clone()

    return _under_all_chance(play)


def walk(game, most):
    """Raises TooLargeError beyond so many states. Play that ends in a fault is left out."""
    seats, lines = range(game.players), []

    def visit(state, parent, mover, move):
        try:
            state.scores  # noqa: B018
        except RulesetError:
            return
        if len(lines) == most:
            raise TooLargeError
        lines.append((state, parent, mover, move))
        own, seat = len(lines) - 1, next(iter(state.to_move), 0)
        for move in state.moves(seat):
            for child in after(state, seat, move):
                visit(child, own, seat, move)

    for start in starts(game):
        visit(start, None, None, None)
    found, pasts = Walk(), []
    for state, parent, mover, move in lines:
        waiting = move and (stages_begun(state, mover) or table_of(state).chosen)
        past = [()] * len(seats) if parent is None else pasts[parent][:]
        for seat in seats:
            if seat == mover or not waiting:
                past[seat] += (
                    move if seat == mover else None,
                    screen(state, seat),
                    len(state.events(seat)),
                )
            found.sets[seat, past[seat], repr(state.events(seat))].append(state)
        pasts.append(past)
        found.states.append(state)
    return found


def world(state):
    """All that matters for the rest of the game, apart from moves that are under way."""
    table = table_of(state)

    def words(type_, value):
        places = [card_place(table, card) for card in cards_in(table.rules, type_, value)]
        return describe(table, ALL_SEEING, type_, value), places

    on_cards = sum(len(kind.variables) for kind in table.rules.card_types.values())
    variables = list(table.rules.variables.values())
    values = [
        words(*live)
        for place, live in enumerate(live_values(table, state._program))
        if not on_cards
        or place >= len(variables)
        or variables[place].per not in table.rules.card_types.values()
    ]
    zones = [
        (zone.place, [*map(repr, zone.cards)] if zone.ordered else sorted(map(repr, zone.cards)))
        for zone in state.view("all").zones
    ]
    return repr((zones, values, table.decision and table.decision.span, table.turns))
