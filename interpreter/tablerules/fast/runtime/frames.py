"""Makes and drops the frames of procedures."""

from tablerules.diagnostics.limits import CALL_DEPTH
from tablerules.fast.runtime.base import LIMIT, NO_ROOM, NOTHING, STACK_END, Items, stop
from tablerules.fast.runtime.rules import Instruction, Procedure
from tablerules.fast.runtime.table import CALLER, PROCEDURE, RETURN, table
from tablerules.fast.subset import address_of, inline


@inline
def push(procedure: Procedure, following: int) -> Items:
    """Makes a frame, whose arguments are still to be put in."""
    address = address_of(table.frame) - 8 * procedure.size
    if address < STACK_END:
        stop(NO_ROOM)
    frame = Items.at(address, procedure.size)
    frame[RETURN], frame[CALLER], frame[PROCEDURE] = following, table.frame, procedure
    if procedure.lists:
        for slots in procedure.lists:
            frame[slots.first] = NOTHING
    table.frame = frame
    table.depth += 1
    return frame


def call(procedure: Procedure, following: int) -> Items:
    if table.depth > CALL_DEPTH:
        stop(LIMIT)
    return push(procedure, following)


@inline
def leave(frame: Items) -> Instruction:
    table.frame = Items(frame[CALLER])
    table.depth -= 1
    return Instruction(frame[RETURN])
