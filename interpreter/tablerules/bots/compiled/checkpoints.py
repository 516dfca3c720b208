"""Puts a state aside with the bots' memory of it, so that one engine can follow many games."""

from tablerules.bots.compiled.memory import attach_memory, clear_memory
from tablerules.bots.compiled.workspace import workspace
from tablerules.fast.runtime.base import NO_ROOM, Items, stop
from tablerules.fast.runtime.states import Saved, restore, save, size_to_save
from tablerules.fast.runtime.watchers import audience
from tablerules.fast.subset import I8, Array, Record, address_of, copy_bytes


class Checkpoint(Record):
    """Python keeps the bytes in the room from one decision to the next."""

    room: Array[I8]
    own: Items  # words of the job, which are kept too


def read_checkpoint(checkpoint: Checkpoint, size: int) -> None:
    """Goes on from so many bytes in the room. With none, the memory is blank."""
    audience.first = None
    attach_memory()
    clear_memory()
    if size:
        restore(Saved(_exchange(checkpoint, False)))


def write_checkpoint(checkpoint: Checkpoint) -> int:
    """Gives the number of bytes that it has written."""
    address = _exchange(checkpoint, True)
    size = address - address_of(checkpoint.room) + size_to_save()
    if size > len(checkpoint.room):
        stop(NO_ROOM)
    save(address)
    return size


def _exchange(checkpoint: Checkpoint, is_kept: bool) -> int:
    """Copies all but the state to the room or from it, and gives the address that comes next."""
    address, own, memory = address_of(checkpoint.room), checkpoint.own, workspace.memory
    address = _copy(address, address_of(memory), 8 * len(memory), is_kept)
    return _copy(address, address_of(own), 8 * len(own), is_kept)


def _copy(place: int, home: int, size: int, is_kept: bool) -> int:
    copy_bytes(place if is_kept else home, home if is_kept else place, size)
    return place + size
