"""Reads where a seat stands within a staged move, and why a pick leads nowhere."""

from typing import Any, NamedTuple

from tablerules.diagnostics.wording import spoken
from tablerules.engine.moves.stages import current_stage
from tablerules.engine.sight import SPECTATOR
from tablerules.engine.table import Action, Bound, Condition, Stage, Table
from tablerules.game.game import State
from tablerules.game.internals import table_of
from tablerules.knowledge.secret_reads import if_known
from tablerules.match.narration.race_verdicts import with_open_offers


class OpenPick(NamedTuple):
    """Says which choice of which action a seat is at."""

    action: Action
    bound: Bound
    picked: tuple[Any, ...] = ()  # A choice of several has these so far.

    @property
    def stage(self) -> Stage:
        return current_stage(self.action, self.bound)


def current_pick(table: Table, seat: int) -> OpenPick | None:
    """Return the seat's open pick, or None unless a move has begun."""
    _, action, bound, picked, *_ = table.drafts[seat]
    return OpenPick(action, bound, picked) if action else None


def open_picks(table: Table, seat: int) -> list[OpenPick]:
    """List each action that the seat is asked for, whether or not it can be taken."""
    assert table.decision is not None
    begun = current_pick(table, seat)
    return [begun] if begun else [*map(OpenPick, table.decision.actions, table.asked[seat])]


def has_public_offers(state: State, seat: int) -> bool:
    """Say whether a spectator can work out which moves the seat has."""
    return bool(if_known(lambda: with_open_offers(table_of(state), SPECTATOR, seat)))


def broken_rule(table: Table, conditions: tuple[Condition, ...], bound: Bound) -> str:
    for condition in conditions:
        if not condition.holds(table, bound):
            return (
                condition.reason(table, bound) or f'The rule "{spoken(condition.name)}" forbids it'
            )
    return ""


def why_not(table: Table, action: Action, bound: Bound) -> str:
    """Say why the last of these values leads to no whole move."""
    reason = broken_rule(table, current_stage(action, bound[:-1]).conditions, bound)
    if reason or len(bound) not in action.stage_after:
        return reason
    return why_none(table, action, bound)


def why_none(table: Table, action: Action, bound: Bound) -> str:
    """Say why nothing can be picked at the next stage."""
    stage = current_stage(action, bound)
    items, name = stage.source(table, bound), spoken(stage.name)
    if stage.size is None:
        return why_not(table, action, (*bound, items[0])) if items else f"There is no {name} for it"
    fewest = stage.size(table, bound)[0]
    if fewest > len(items):
        return f"It needs {fewest} for the {name}, and you have {len(items) or 'none'}"
    return broken_rule(table, stage.conditions, (*bound, tuple(items[:fewest])))
