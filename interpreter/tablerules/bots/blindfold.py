"""Finds a race's right reactions without a sample, where they follow from what is in sight."""

from typing import Any, NoReturn

from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.engine.moves.choices import right_moves
from tablerules.engine.sight import sees, sees_variable
from tablerules.engine.table import Table
from tablerules.game.game import State
from tablerules.game.internals import table_of
from tablerules.knowledge.pointers import cards_in
from tablerules.model.faults import Fault
from tablerules.model.ir.secrecy import holds_cards, is_secret
from tablerules.model.types import CardType, Variable


class _PeekError(Exception):
    pass


class _Covered:
    """Stands in for a secret, and stops whatever looks at it."""

    def _refuse(self, *_: object) -> NoReturn:
        raise _PeekError

    __getitem__ = __index__ = __iter__ = __bool__ = __eq__ = __hash__ = _refuse


_COVERED: Any = _Covered()


def _is_plain(table: Table, seat: int, variable: Variable, owner: int) -> bool:
    cards = cards_in(table.rules, variable.type, table.values[variable.slot(owner)])
    return sees_variable(table, seat, variable, owner) and all(sees(table, seat, c) for c in cards)


def plainly_right(state: State, seat: int) -> list[str] | None:
    """None if it takes a secret to tell."""
    table = table_of(state).clone()
    if table.decision and any(action.is_handed_secret for action in table.decision.actions):
        return None
    table.kinds, table.fuel = table.kinds[:], WORK_PER_MOVE
    for card in range(len(table.kinds)):
        if not sees(table, seat, card):
            table.cards[card] = table.kinds[card] = _COVERED
    for variable in table.rules.variables.values():
        if is_secret(variable) or isinstance(variable.per, CardType) or holds_cards(variable.type):
            for owner in variable.owners:
                if not _is_plain(table, seat, variable, owner):
                    table.values[variable.slot(owner)] = _COVERED
    try:
        return right_moves(table, seat)
    except (_PeekError, TypeError, Fault):  # a TypeError is arithmetic on a covered value
        return None
