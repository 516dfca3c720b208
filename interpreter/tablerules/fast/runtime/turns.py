"""Says whose turn comes next."""

from tablerules.fast.runtime.base import FAULT, Items, stop
from tablerules.fast.runtime.rules import NOBODY, Instruction, rules
from tablerules.fast.runtime.table import Turns, table, values
from tablerules.fast.subset import address_of, inline, select, size_of


def begin_turns(nesting: int, first: int, direction: int, turn_end: Instruction | None) -> None:
    """Starts a `turns` step. Its frame ends with a record for each nesting, and the skips."""
    if table.first_turn != NOBODY:
        first, table.first_turn = table.first_turn, NOBODY
    frame_end = address_of(table.frame) + 8 * len(table.frame)
    turns = Turns(frame_end - (nesting + 1) * (size_of(Turns) + 8 * rules.players))
    turns.outer, turns.frame, turns.depth = table.turns, table.frame, table.depth
    turns.turn_end = turn_end
    # It is as if that seat's turn had just ended.
    turns.player = (first - direction) % rules.players
    turns.direction, turns.given, turns.extra = direction, NOBODY, 0
    turns.skips = Items.at(turns + size_of(Turns), rules.players)
    for seat in range(rules.players):
        turns.skips[seat] = 0
    table.turns = turns


@inline
def running() -> Turns:
    turns = table.turns
    if turns is None:
        stop(FAULT)
    return turns


@inline
def _onward(turns: Turns, seat: int) -> int:
    seat += turns.direction
    return select(seat < 0, rules.players - 1, select(seat == rules.players, 0, seat))


@inline
def next_turn() -> int:
    """Hands on the turn, and says to whom."""
    turns = running()
    player = _onward(turns, turns.player)
    if (turns.given - NOBODY) | turns.extra | values()[player] | turns.skips[player]:
        return following_seat(turns)
    turns.player = player
    return player


def following_seat(turns: Turns) -> int:
    is_out = values()
    if turns.given != NOBODY:
        player = turns.given
        turns.given = NOBODY
    elif turns.extra and not is_out[turns.player]:
        turns.extra -= 1
        return turns.player
    else:
        player = _onward(turns, turns.player)
    turns.extra = 0
    while is_out[player] or turns.skips[player]:
        if _all_are_out():
            return NOBODY
        turns.skips[player] = max(0, turns.skips[player] - 1)
        player = _onward(turns, player)
    turns.player = player
    return player


def _all_are_out() -> bool:
    count = 0
    for is_out in values()[: rules.players]:
        count += is_out
    return count == rules.players


def end_turn() -> Instruction | None:
    turns = running()
    table.frame, table.depth = turns.frame, turns.depth
    return turns.turn_end


@inline
def end_turns() -> None:
    table.turns = running().outer
