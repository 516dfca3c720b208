"""Starts games and makes moves. Each function raises Stop where the game is given up."""

from tablerules.fast.runtime.base import LIMIT, TABLE, Items, pay, refuel, stop, work
from tablerules.fast.runtime.decisions import take
from tablerules.fast.runtime.lists import appended, new_list
from tablerules.fast.runtime.rules import NOBODY, RACE, Decision, Instruction, rules
from tablerules.fast.runtime.sight import read_hidden
from tablerules.fast.runtime.stages import advance
from tablerules.fast.runtime.states import collect_garbage, collect_if_due, restore_fresh
from tablerules.fast.runtime.table import Group, draft_of, push_call, table
from tablerules.fast.subset import inline
from tablerules.model.ir.instructions import INSTRUCTIONS_PER_ROUND, ROUNDS_PER_MOVE


@inline
def _run(following: Instruction | None) -> None:
    """Runs instructions until the game needs a move, or is over."""
    last_round, done = work.round + ROUNDS_PER_MOVE, INSTRUCTIONS_PER_ROUND
    while following is not None:
        if done == INSTRUCTIONS_PER_ROUND or following.latest_round == work.round:
            work.round, done = work.round + 1, 0
            if work.round > last_round:
                stop(LIMIT)
        following.latest_round, done = work.round, done + 1
        if table.top > table.collect_at and not following.receives:
            collect_garbage()
        following = following.run(table.frame)
    pay(0)


@inline
def ask(decision: Decision, frame: Items) -> Instruction | None:
    """Opens a decision. Garbage is collected here too, as a move may never come to the loop."""
    collect_if_due()
    return decision.ask(frame)


def start(seed: int) -> None:
    lay_out(seed)
    begin()


def lay_out(seed: int) -> None:
    """Does the first half of `start`, after which a job can change how chance is drawn."""
    restore_fresh()
    table.seed = seed


def begin() -> None:
    refuel()
    push_call(rules.game, 0)
    _run(rules.game.entry)


def finish() -> Instruction | None:
    table.over, table.to_move = True, NOBODY
    table.frame, table.depth, table.turns = Items.at(TABLE, 0), 0, None
    return None


@inline
def move_count(seat: int) -> int:
    """Moves are numbered from 0, in the order of the referee's `moves`."""
    return draft_of(seat).count


@inline
def in_race() -> bool:
    return rules.has_races and table.decision is not None and table.decision.kind == RACE


@inline
def plainly_right(seat: int) -> Items:
    return right_reactions(seat, True)


def right_reactions(seat: int, checks_sight: bool) -> Items:
    """Says for each move of a race whether it would be right, except the last, which is to wait.

    With `checks_sight`, it stops at a look at anything that the seat does not see.
    """
    draft = draft_of(seat)
    found, count = new_list(draft.count), 0
    refuel()
    work.viewer = seat
    for group in draft.groups[: len(draft.groups) - 1]:
        action, bound = group.stage.action, appended(group.bound, 0)
        if checks_sight and action.is_handed_secret:
            read_hidden()
        right = action.plainly_right if checks_sight else action.right
        for item in group.items:
            bound[len(bound) - 1] = item
            found[count] = right is None or right(bound)
            count += 1
    return found[:count]


def apply(seat: int, move: int, time: int) -> None:
    """Makes a move. The time is in milliseconds in a race, or else `UNTIMED`."""
    draft = draft_of(seat)
    group: Group = draft.groups[0]
    place = 0
    while move >= len(group.items):
        move -= len(group.items)
        place += 1
        group = draft.groups[place]
    action = group.stage.action
    refuel()
    if advance(draft, group, group.items[move]):
        _run(take(seat, action, draft.bound, time))
    else:
        pay(0)
