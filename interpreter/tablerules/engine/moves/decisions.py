"""Asks seats for moves, and starts the actions that they choose."""

from bisect import bisect
from typing import Any, NamedTuple

from tablerules.diagnostics.catalogue import NO_LEGAL_MOVE
from tablerules.diagnostics.wording import joined
from tablerules.engine import log
from tablerules.engine.moves.namers import TEXTS_KEPT
from tablerules.engine.moves.stages import pick
from tablerules.engine.program import PAUSE
from tablerules.engine.table import (
    Action,
    Arguments,
    Bound,
    Decision,
    Draft,
    LogEntry,
    Stage,
    Table,
    Taker,
)
from tablerules.model.faults import Fault
from tablerules.model.rules import Asking

_RACE = Asking.RACE  # looking up a member of an enum is slow


class LegalMove(NamedTuple):
    """One offer of a draft, with the action to which it belongs."""

    text: str
    action: Action
    bound: Bound  # before it
    item: Any  # that it picks

    @property
    def stage(self) -> Stage:
        return self.action.stage_after[len(self.bound)]


def ask_together(table: Table, decision: Decision, asked: dict[int, Arguments]) -> int:
    table.decision = decision
    table.asked = asked
    if decision.draft:
        table.drafts = dict.fromkeys(asked, decision.draft)
    else:
        drafts = table.drafts = {}
        for seat, arguments in asked.items():
            drafts[seat] = decision.open(table, arguments)
        if decision.fixed and asked:
            decision.draft = drafts[seat]
    return PAUSE if asked else _reveal(table, decision)


def no_move(arguments: Arguments, actions: list[str]) -> Fault:
    seat, names = arguments[0][0], joined(actions, "or")
    return Fault(NO_LEGAL_MOVE, f"seat {seat + 1} has no legal move: {names} is not possible")


def legal_moves(table: Table, seat: int) -> list[LegalMove]:
    return [*map(LegalMove._make, legal_tuples(table, seat))]


def legal_tuples(table: Table, seat: int) -> list[tuple[str, Action, Bound, Any]]:
    """List the fields of each `LegalMove` as a plain tuple, which is much quicker to make."""
    if seat not in table.drafts or table.decision is None:
        return []
    offers, action, bound, _, _, ends = table.drafts[seat]
    if action is not None:
        return [(text, action, bound, item) for text, item in offers.items()]
    actions, arguments = table.decision.actions, table.asked[seat]
    return [
        (text, actions[place := bisect(ends, number)], arguments[place], item)
        for number, (text, item) in enumerate(offers.items())
    ]


def make_move(
    table: Table, decision: Decision, seat: int, draft: Draft, move: str, after_ms: int | None
) -> int:
    """Take a legal move. Returns the instruction at which the game goes on, or PAUSE."""
    offers, action, bound, picked, _, ends = draft
    if action is None:
        if move not in decision.places:
            place = bisect(ends, [*offers].index(move)) if ends else 0
            if taker := _note(decision, move, place):
                return taker(table, seat, offers[move])
        place = decision.places[move]
        action, bound = decision.actions[place], table.asked[seat][place]
    try:
        if action.staged:
            stage = action.stage_after[len(bound)]
            if stage.size is None:
                following, bound, picked = stage.settle(table, bound, offers[move])
            else:
                following, bound, picked = pick(table, stage, bound, picked, offers[move])
            if following is not None:
                table.drafts[seat] = (following, action, bound, picked, (move, draft), ())
                return PAUSE
        elif action.stages:
            bound += (offers[move],)
        if decision.together:
            table.chosen[seat] = (log.ACT, seat, action, bound, after_ms)
            drafts = table.drafts
            del drafts[seat]
            return PAUSE if drafts else _reveal(table, decision)
    except Fault as fault:
        fault.callers = decision.callers
        raise
    return _start(table, decision, seat, action, bound)


def _start(table: Table, decision: Decision, seat: int, action: Action, bound: Bound) -> int:
    table.log.append((log.ACT, seat, action, bound, None))
    if action.entry is None:
        return decision.resume
    table.frames.append([decision.resume, decision.call, *bound])
    return action.entry


def take_whole(
    table: Table, decision: Decision, seat: int, place: int, bound: Bound, after_ms: int | None
) -> int:
    """Take all stages of a move at once, given its action's place and its bound values."""
    action = decision.actions[place]
    if decision.together:
        table.chosen[seat] = (log.ACT, seat, action, bound, after_ms)
        del table.drafts[seat]
        return PAUSE if table.drafts else _reveal(table, decision)
    if taker := decision.taker(place):
        return taker(table, seat, bound[-1])
    return _start(table, decision, seat, action, bound)


def _note(decision: Decision, move: str, place: int) -> Taker | None:
    """Keep which action a first move begins, so that it is looked for only once."""
    if len(decision.takers) + len(decision.places) > TEXTS_KEPT:
        decision.takers, decision.places = {}, {}
    taker = decision.taker(place)
    if taker:
        decision.takers[move] = taker
    else:
        decision.places[move] = place
    return taker


def _reveal(table: Table, decision: Decision) -> int:
    if decision.kind is _RACE:
        entries = _judge_race(table, decision)
    else:
        entries = [*map(table.chosen.__getitem__, table.asked)]
    table.chosen = {}
    table.log += entries
    # Each action returns into the next one's first instruction.
    following = decision.resume
    for _, _, action, bound, _ in entries[::-1]:
        if action.entry is not None:
            table.frames.append([following, decision.call, *bound])
            following = action.entry
    return following


def _judge_race(table: Table, decision: Decision) -> list[LogEntry]:
    """Order the reactions by time, and give them to the ruleset before any action runs."""
    tie, limit = table.window
    times: dict[int, int] = {}
    latest = 0
    for _, seat, action, _, time in table.chosen.values():
        if not action.refusal and (time is None or time <= limit):
            time = times[seat] = latest + tie + 1 if time is None else time
            if time > latest:
                latest = time
    entries: list[LogEntry] = []
    reactions = []
    for seat in sorted(filter(times.__contains__, table.asked), key=times.__getitem__):
        _, _, action, bound, _ = table.chosen[seat]
        entries.append((log.ACT, seat, action, bound, times[seat]))
        reactions.append((seat, action.number, times[seat], action.right(table, bound), tie))
    if decision.reactions is not None:
        table.frames[-1][decision.reactions] = tuple(reactions)
    return entries
