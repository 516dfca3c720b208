"""Finds the legal move that a text means, or says why there is none."""

import re

from tablerules.diagnostics.wording import closest, inert, joined, spoken
from tablerules.engine.moves.decisions import legal_moves
from tablerules.engine.moves.offers import name_items
from tablerules.engine.moves.stages import Picked, current_stage, unpicked
from tablerules.engine.table import Action, Bound, Condition, Table
from tablerules.model.faults import Fault, IllegalMove
from tablerules.model.value_words import Phrase, SeatNumber, with_full_stop
from tablerules.model.vocabulary import normal

_QUOTED = 80


def legal_move(table: Table, seat: int, typed: str) -> str:
    """The canonical text of the move, whatever its letter case and spacing."""
    if table.over:
        raise IllegalMove("The game is over.")
    if seat not in table.drafts:
        raise IllegalMove(Phrase.of("It is not ", SeatNumber(seat), "'s move."))
    moves, wanted = legal_moves(table, seat), normal(typed)
    for move in moves:
        if normal(move.text) == wanted:
            return move.text
    for move in moves:
        is_a_set = isinstance(move.item, tuple) and move.stage.sets
        if is_a_set and _members(move.text) == _members(typed):
            return move.text
    if "-" in wanted:  # A large piece's places may be typed in any order that means one move.
        alike = [move for move in moves if _places(move.text) == _places(typed)]
        if len(alike) == 1 and isinstance(alike[0].item, tuple):
            return alike[0].text
    try:
        reason = _reason(table, seat, wanted)
    except Fault:  # the rules need not make sense for a move that they forbid
        reason = None
    if reason is None:
        reason = f'"{inert(typed[:_QUOTED])}" is not one of your moves'
        if match := closest(typed, [move.text for move in moves]):
            raise IllegalMove(f'{reason}. Did you mean "{match}"?')
    raise IllegalMove(with_full_stop(reason))


def _members(move: str) -> tuple[str, list[str]]:
    """Split a typed move into its first word and its set, which may be in any order."""
    name, _, members = move.strip().partition(" ")
    return normal(name), sorted(re.split(r",? and |, ?", normal(members)))


def _places(move: str) -> tuple[str, list[str]]:
    start, _, places = normal(move).rpartition(" ")
    return start, sorted(places.split("-"))


def _reason(table: Table, seat: int, wanted: str) -> str | None:
    _, action, bound, picked, *_ = table.drafts[seat]
    if action is not None:
        return _against_pick(table, action, bound, picked, wanted, opening=False)
    assert table.decision is not None
    named = [
        (action, bound)
        for action, bound in zip(table.decision.actions, table.asked[seat], strict=True)
        if f"{wanted} ".startswith(f"{normal(action.name)} ")
    ]
    if not named:
        return None
    action, bound = max(named, key=lambda pair: len(pair[0].name))
    reason = _broken(table, action.conditions, bound)
    if reason or not action.stages:
        return reason
    first = action.stages[0]
    is_left_out = first.optional and first.is_left_out(first.source(table, bound))
    if wanted == normal(action.name) and not is_left_out:
        return f"Say which {spoken(first.name)}, after {action.name}"
    return _against_pick(table, action, bound, (), wanted, opening=True)


def _against_pick(
    table: Table, action: Action, bound: Bound, picked: Picked, wanted: str, opening: bool
) -> str | None:
    stage = current_stage(action, bound)
    if stage.size and wanted == "done":
        return _broken(table, stage.conditions, (*bound, picked)) or "Choose more first"
    items = unpicked(stage.source(table, bound), picked)
    named = name_items(table, bound[0], stage, items, stage.opening if opening else stage.texts)
    item = [item for move, item in named.items() if normal(move) == wanted][:1]
    if not item:
        return None
    if stage.size is None:
        return _against_choice(table, action, (*bound, *item))
    selection = (*picked, *item)
    if len(selection) == stage.size(table, bound)[1]:
        return _against_choice(table, action, (*bound, selection))
    needs = joined(spoken(condition.name) for condition in stage.conditions)
    return f"You could not complete the {spoken(stage.name)}" + (f" ({needs})" if needs else "")


def _against_choice(table: Table, action: Action, bound: Bound) -> str:
    """Why the latest choice is not allowed."""
    stage = current_stage(action, bound[:-1])
    if reason := _broken(table, stage.conditions, bound):
        return reason
    following = current_stage(action, bound)
    if following.size is None and (items := following.source(table, bound)):
        return _against_choice(table, action, (*bound, items[0]))
    return f"You could not go on to choose the {spoken(following.name)}"


def _broken(table: Table, conditions: tuple[Condition, ...], bound: Bound) -> str | None:
    for condition in conditions:
        if not condition.holds(table, bound):
            reason = condition.reason(table, bound)
            return reason or f'That is against the rule "{spoken(condition.name)}"'
    return None
