"""Works out the cards' live fields for a view, from what the viewer knows and nothing else."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.engine.seen_values import seen_value
from tablerules.engine.table import Table
from tablerules.knowledge.secret_reads import Cover, if_known
from tablerules.model.types import CardType

UNKNOWN = "unknown"
LiveFields = Mapping[CardType, Mapping[str, Callable[[Table, int], Any]]]


def live_values(fields: LiveFields, table: Table, viewer: int) -> Callable[[int], dict[str, Any]]:
    """Returns a function from a card in sight to its values. One that needs a secret is unknown."""
    covered = Cover(table, viewer).lay_on(table.clone(with_past=False))

    def read(card_type: CardType, name: str, card: int) -> tuple[Any]:
        covered.fuel = WORK_PER_MOVE
        value = fields[card_type][name](covered, card)
        return (seen_value(table, viewer, card_type.fields[name], value),)

    def of_card(card: int) -> dict[str, Any]:
        card_type = table.rules.kinds[table.kinds[card]].type
        found = {
            name: if_known(partial(read, card_type, name, card))
            for name in fields.get(card_type, ())
        }
        return {name: value[0] if value else UNKNOWN for name, value in found.items()}

    return of_card
