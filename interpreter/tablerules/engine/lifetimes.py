"""Sets variables back to their start when their lifetime ends."""

from tablerules.engine import log
from tablerules.engine.sight import owns
from tablerules.engine.table import Table
from tablerules.model.types import Variable


def expire(table: Table, variable: Variable, owner: int) -> None:
    table.values[variable.slot(owner)] = variable.start
    if log.is_logged(variable):
        table.log.append((log.SET, variable, owner, variable.start, True))


def expire_all(table: Table, variable: Variable, player: int | None) -> None:
    """Ends it for all that the player has, or for every owner."""
    # A slice is no read to those who watch for secrets, and what it finds is told to nobody.
    values = table.values[variable.first : variable.first + len(variable.owners)]
    if values.count(variable.start) < len(values):
        for owner, value in zip(variable.owners, values, strict=True):
            if value != variable.start and (
                player is None or owns(table, player, variable.per, owner)
            ):
                expire(table, variable, owner)
