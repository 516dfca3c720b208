"""Whose turn comes next."""

from tablerules.diagnostics.catalogue import NO_TURN
from tablerules.engine.table import Table, Turns
from tablerules.model.faults import Fault

NOBODY = -1
ENDING = -1  # in place of `turn_end`, while the triggers at the end of a turn run


def begin_turns(table: Table, first: int, direction: int, turn_end: int) -> None:
    if table.first_turn is not None:
        first, table.first_turn = table.first_turn, None
    before = (first - direction) % table.rules.players  # as if that seat's turn had just ended
    table.turns.append(Turns(before, direction, None, len(table.frames), turn_end))


def running(table: Table) -> Turns:
    if not table.turns:
        raise Fault(NO_TURN, "it is nobody's turn here")
    return table.turns[-1]


def next_turn(table: Table) -> int:
    """Hand on the turn, and say to whom."""
    return following_seat(table, table.turns[-1])


def following_seat(table: Table, turns: Turns) -> int:
    is_out = table.values  # `out` is the first variable
    seats = table.rules.players
    if turns.given is not None:
        player, turns.given, turns.extra = turns.given, None, 0
    elif turns.extra and not is_out[turns.player]:
        turns.extra -= 1
        return turns.player
    else:
        player, turns.extra = (turns.player + turns.direction) % seats, 0
    while is_out[player] or player in turns.skips:
        if all(is_out[:seats]):
            return NOBODY
        if player in turns.skips:
            place = turns.skips.index(player)
            turns.skips = turns.skips[:place] + turns.skips[place + 1 :]
        player = (player + turns.direction) % seats
    turns.player = player
    return player


def end_turn(table: Table) -> int:
    turns = running(table)
    if turns.turn_end != ENDING:
        del table.frames[turns.depth :]
    return turns.turn_end
