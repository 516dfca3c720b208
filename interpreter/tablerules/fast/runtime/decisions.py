"""Asks seats for moves, and starts the actions that they choose."""

from tablerules.diagnostics.limits import MOVES_PER_DECISION
from tablerules.fast.runtime.arithmetic import add
from tablerules.fast.runtime.base import FAULT, NOTHING, Items, stop
from tablerules.fast.runtime.lists import copy_items, insertion_sort, new_list
from tablerules.fast.runtime.rules import ALONE, NOBODY, RACE, Action, Decision, Instruction, rules
from tablerules.fast.runtime.stages import clear
from tablerules.fast.runtime.table import (
    FIRST_LOCAL,
    UNTIMED,
    Draft,
    answered,
    asked,
    draft_of,
    push_frame,
    table,
)
from tablerules.fast.runtime.watchers import tell_act
from tablerules.fast.subset import inline, unsigned_less

_REACTION_PARTS = 5


@inline
def new_draft(decision: Decision, seat: int) -> Draft:
    """Asks the seat, and returns the empty draft to which its offers are to be added."""
    draft = draft_of(seat)
    if decision.kind == ALONE:
        draft.is_asked, table.asked, table.to_move = True, 1, seat
        asked()[0] = seat
    elif not draft.is_asked:
        draft.is_asked = True
        table.asked += 1
        asked()[table.asked - 1] = seat
    clear(draft)
    draft.picked, draft.begun = NOTHING, False
    return draft


@inline
def check_offers(draft: Draft) -> None:
    if not unsigned_less(draft.count - 1, MOVES_PER_DECISION):
        stop(FAULT)


@inline
def wait_for(decision: Decision) -> Instruction | None:
    if decision.kind != ALONE:
        if not table.asked:
            return _reveal(decision)
        table.to_move = asked()[0]
    table.decision = decision
    return None


@inline
def _start(action: Action, bound: Items, following: Instruction) -> Instruction:
    steps = action.steps
    if steps is None:
        return following
    copy_items(push_frame(steps, following)[FIRST_LOCAL:], bound)
    return steps.entry


@inline
def take(seat: int, action: Action, bound: Items, time: int) -> Instruction | None:
    """Takes a whole move. Returns the instruction at which the game goes on, if it does."""
    decision, draft = table.decision, draft_of(seat)
    assert decision is not None
    if rules.asks_several and decision.kind != ALONE:
        return _reveal(decision) if note_answer(seat, action, bound, time) else None
    clear(draft)
    draft.is_asked = False
    table.decision, table.asked, table.to_move = None, 0, NOBODY
    tell_act(action, bound, UNTIMED)
    taker = decision.refuse if action.is_refusal else decision.takers[action.index].run
    return _start(action, bound, decision.resume) if taker is None else taker(table.frame, bound)


def note_answer(seat: int, action: Action, bound: Items, time: int) -> bool:
    """Keeps the move of one of several seats, and says whether all have answered."""
    draft = draft_of(seat)
    clear(draft)
    draft.action, draft.bound, draft.time = action, bound, time
    table.answered += 1
    answered()[table.answered - 1] = seat
    for other in asked():
        if draft_of(other).action is None:
            table.to_move = other
            return False
    return True


def _reveal(decision: Decision) -> Instruction:
    seats = _judge_race(decision) if rules.has_races and decision.kind == RACE else asked()
    for seat in seats:
        draft = draft_of(seat)
        tell_act(_action_of(draft), draft.bound, draft.time)
    following = decision.resume
    for place in range(len(seats) - 1, -1, -1):  # Each action returns into the next one.
        draft = draft_of(seats[place])
        following = _start(_action_of(draft), draft.bound, following)
    dismiss()
    return following


def dismiss() -> None:
    """Closes the decision, so that nobody is asked."""
    for seat in asked():
        draft = draft_of(seat)
        draft.is_asked, draft.action = False, None
        clear(draft)
    table.decision, table.asked, table.answered, table.to_move = None, 0, 0, NOBODY


@inline
def _action_of(draft: Draft) -> Action:
    assert draft.action is not None
    return draft.action


def _judge_race(decision: Decision) -> Items:
    """Gives the ruleset the reactions, and returns the seats in time, the quickest first."""
    latest = 0
    for seat in answered():
        draft = draft_of(seat)
        if _action_of(draft).is_refusal or (draft.time != UNTIMED and draft.time > table.limit):
            draft.action = None
        else:
            if draft.time == UNTIMED:
                draft.time = add(add(latest, table.tie), 1)
            latest = max(latest, draft.time)
    seats, times, count = new_list(table.asked), new_list(table.asked), 0
    for seat in asked():
        seats[count], times[count] = seat, draft_of(seat).time
        count += draft_of(seat).action is not None
    insertion_sort(times[:count], seats[:count])
    reactions = new_list(count)
    for place, seat in enumerate(seats[:count]):
        draft, reaction = draft_of(seat), new_list(_REACTION_PARTS)
        action = _action_of(draft)
        reaction[0], reaction[1], reaction[2] = seat, action.number, draft.time
        reaction[3], reaction[4] = action.right is None or action.right(draft.bound), table.tie
        reactions[place] = reaction
    if decision.reactions:
        table.frame[decision.reactions] = reactions
    return seats[:count]
