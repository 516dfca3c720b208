"""The states from which a search starts, and the samples that it deals of them."""

from tablerules.bots.compiled.network import Policy
from tablerules.bots.compiled.workspace import workspace
from tablerules.fast.runtime.base import NO_ROOM, Items, stop
from tablerules.fast.runtime.chance import use_quick_chance
from tablerules.fast.runtime.lists import copy_items
from tablerules.fast.runtime.machine import move_count
from tablerules.fast.runtime.rules import rules
from tablerules.fast.runtime.samples import UnknownCard, sample
from tablerules.fast.runtime.states import Saved, restore, save, size_to_save
from tablerules.fast.subset import F32, I8, Array, Record, address_of

EFFORT_PER_CALL = 200_000_000  # after which Ctrl-C can be heard


class Root(Record):
    """A determinization at the decision. Each sample deals its unknown cards anew."""

    saved: Saved
    room: Array[I8]  # for that state
    unknown: Array[UnknownCard]
    memory: Items  # the workspace's, by the tokens of that state


class Problem(Record):
    """What a search is to decide, and what it may spend."""

    policy: Policy
    seat: int
    seed: int
    most_effort: int
    most_playouts: int
    knows_all: bool  # nothing is hidden from the seat
    roots: Array[Root]
    root: Root  # that was last entered
    room: Array[I8]  # for a sample, and after it for the states along a line
    rewards: Array[F32]
    merits: Array[F32]  # A search leaves the highest with the move that it would make.
    playouts: int
    finished: int  # of those, the ones that met no fault


def put_aside(room: Array[I8]) -> Saved:
    size = size_to_save()
    workspace.effort += 100 + size // 6
    if size > len(room):
        stop(NO_ROOM)
    return save(address_of(room))


def beyond(room: Array[I8], saved: Saved) -> Array[I8]:
    """Gives the room that is left after a state that was put aside in it."""
    return room[min(len(room), saved.size + 64) :]


def go_back(saved: Saved) -> None:
    restore(saved)
    workspace.is_scored = False
    workspace.effort += 60 + saved.size // 24


def enter(problem: Problem, saved: Saved) -> None:
    """Restores a state of the present root, with the seat's memory."""
    go_back(saved)
    copy_items(workspace.memory, problem.root.memory)
    workspace.policy = problem.policy


def enter_root(problem: Problem, number: int) -> None:
    problem.root = problem.roots[number % len(problem.roots)]
    enter(problem, problem.root.saved)


def deal(problem: Problem, number: int, seed: int) -> None:
    """Makes a sample the state in hand. It stops where the deal is impossible."""
    enter_root(problem, number)
    if not rules.has_secrets:
        use_quick_chance(seed)
        return
    moves = move_count(problem.seat)
    sample(problem.seat, problem.root.unknown, seed)
    workspace.effort += 600 + 30 * len(problem.root.unknown)
    if move_count(problem.seat) != moves:
        stop(NO_ROOM)
