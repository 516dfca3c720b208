"""A short mark of a table, by which a replay notices the very move that now works differently."""

import json
from zlib import crc32

from tablerules.engine.names import describe, zone_name
from tablerules.engine.sight import ALL_SEEING
from tablerules.game.game import State
from tablerules.game.internals import table_of
from tablerules.model.rules import OUT_OF_PLAY
from tablerules.model.types import LABEL, CardType


def checksum(state: State) -> str:
    """It is part of the saved format, so it reads only names that players see too."""
    table = table_of(state)
    zones = {
        zone_name(table, index): [table.cards[card][LABEL] for card in cards]
        for index, cards in enumerate(table.zones)
        if cards and index != OUT_OF_PLAY
    }
    variables = {
        name: [
            describe(table, ALL_SEEING, variable.type, table.values[variable.slot(owner)])
            for owner in variable.owners
        ]
        for name, variable in table.rules.variables.items()
        if not isinstance(variable.per, CardType)
    }
    text = json.dumps([zones, variables, state.to_move], sort_keys=True)
    return f"{crc32(text.encode()):08x}"
