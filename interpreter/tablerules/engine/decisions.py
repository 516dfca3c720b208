"""Asks seats for moves, and starts the actions that they choose."""

from typing import Any

from tablerules.diagnostics.catalogue.playing import NO_LEGAL_MOVE, RUNAWAY
from tablerules.diagnostics.limits import MOVES_PER_DECISION
from tablerules.diagnostics.wording import joined
from tablerules.engine import log
from tablerules.engine.faults import Fault
from tablerules.engine.offers import Offers
from tablerules.engine.program import PAUSE, Action, Asking, Bound, Decision
from tablerules.engine.staging import Draft, opening_offers, take
from tablerules.engine.table import Table

Arguments = tuple[Bound, ...]  # for each action of a decision: `me` and the caller's arguments


def ask(table: Table, decision: Decision, seat: int, arguments: Arguments) -> int:
    table.decision = decision
    table.asked = {seat: arguments}
    table.drafts = {seat: open_draft(table, decision, arguments)}
    table.to_move = [seat]
    return PAUSE


def ask_together(table: Table, decision: Decision, asked: dict[int, Arguments]) -> int:
    table.decision = decision
    table.asked = asked
    table.chosen = {}
    table.drafts = {seat: open_draft(table, decision, asked[seat]) for seat in asked}
    table.to_move = list(asked)
    return PAUSE if asked else _reveal(table, decision)


def open_draft(table: Table, decision: Decision, arguments: Arguments) -> Draft:
    actions = decision.actions
    offers: Offers
    if len(actions) == 1:
        offers = opening_offers(table, actions[0], arguments[0])
    else:
        offers = {}
        for action, bound in zip(actions, arguments, strict=True):
            offers.update(opening_offers(table, action, bound))
        if len(offers) > MOVES_PER_DECISION:
            message = f"this offers more than {MOVES_PER_DECISION:,} moves"
            raise Fault(RUNAWAY, message, decision.span)
    if not offers:
        names = joined((action.name for action in actions), "or")
        message = f"seat {arguments[0][0] + 1} has no legal move: {names} is not possible"
        raise Fault(NO_LEGAL_MOVE, message, decision.span)
    return offers, None, (), (), None


def opened_by(table: Table, decision: Decision, seat: int, move: str) -> tuple[Action, Bound]:
    """The action that a move of the first stage begins."""
    place = decision.by_name[move.partition(" ")[0]] if len(decision.actions) > 1 else 0
    return decision.actions[place], table.asked[seat][place]


def make_move(table: Table, seat: int, move: str, after_ms: int | None) -> int:
    """Take a legal move. Returns the instruction at which the game goes on, or PAUSE."""
    decision = table.decision
    assert decision is not None
    draft = table.drafts[seat]
    offers, action, bound, picked, _ = draft
    if action is None:
        action, bound = opened_by(table, decision, seat, move)
    stages = action.stages
    if len(stages) == 1 and stages[0].size is None:
        bound += (offers[move],)
    elif stages:
        following, bound, picked = take(table, action, bound, picked, offers[move])
        if following is not None:
            table.drafts[seat] = (following, action, bound, picked, (move, draft))
            return PAUSE
    if decision.together:
        return _seal(table, decision, (log.ACT, seat, action, bound, after_ms))
    table.log.append((log.ACT, seat, action, bound, None))
    if action.entry is None:
        return decision.declined if action.refusal else decision.resume
    table.frames.append([decision.resume, decision.call, *bound])
    return action.entry


def _seal(table: Table, decision: Decision, entry: log.Entry) -> int:
    seat = entry[1]
    table.chosen = {**table.chosen, seat: entry}
    del table.drafts[seat]
    table.to_move = list(table.drafts)
    return PAUSE if table.drafts else _reveal(table, decision)


def _reveal(table: Table, decision: Decision) -> int:
    if decision.kind is Asking.RACE:
        entries = _judge_race(table)
    else:
        entries = [table.chosen[seat] for seat in table.asked]
    table.chosen = {}
    table.log += entries
    # Each action returns into the next one's first instruction.
    following = decision.resume
    for _, _, action, bound, _ in reversed(entries):
        if action.entry is not None:
            table.frames.append([following, decision.call, *bound])
            following = action.entry
    return following


def _judge_race(table: Table) -> list[log.Entry]:
    """Order the reactions by time, and leave them in `table.result` for the ruleset."""
    tie, limit = table.window
    times: dict[int, int] = {}
    for _, seat, action, _, after_ms in table.chosen.values():
        if action.refusal or (after_ms is not None and after_ms > limit):
            continue
        times[seat] = max(times.values(), default=0) + tie + 1 if after_ms is None else after_ms
    seats = sorted((seat for seat in table.asked if seat in times), key=times.__getitem__)
    entries: list[log.Entry] = [(*table.chosen[seat][:-1], times[seat]) for seat in seats]
    table.result = tuple(
        (seat, action.number, time, is_right(table, action, bound), tie)
        for _, seat, action, bound, time in entries
    )
    return entries


def is_right(table: Table, action: Action, bound: tuple[Any, ...]) -> bool:
    return action.right is None or action.right(table, bound)
