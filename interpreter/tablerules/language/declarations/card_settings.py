"""Finds the rows that a setting such as `card.otter.cost=2` means."""

from collections.abc import Iterator

from tablerules.diagnostics.catalogue import BAD_SETTING
from tablerules.diagnostics.wording import suggest
from tablerules.language.context import Context
from tablerules.language.declarations.card_lists import CardList, Row
from tablerules.model.types import TEXT, Enum, certain
from tablerules.model.vocabulary import fixed_word, normal
from tablerules.source.tree import Node


def settings_by_row(
    context: Context, settings: Node, unset: CardList, labelled: dict[str, list[Row]]
) -> list[tuple[set[int], Node]]:
    """The rows' numbers for each setting. Cards go by the names that they have without settings."""
    names: dict[str, set[int]] = {}
    # A label wins over an id, and that over a name.
    for pairs in (_by_name(unset), ((row.id, row) for row in unset.rows), _each(labelled)):
        meanings: dict[str, set[int]] = {}
        for name, row in pairs:
            meanings.setdefault(normal(name), set()).add(row.number)
        names |= meanings
    found = []
    for setting in settings.each():
        card = setting["card"]
        if numbers := names.get(normal(card.word())):
            found.append((numbers, setting["set"]))
        else:
            message = f'there is no {unset.type.name} called "{card.word()}"'
            context.report(BAD_SETTING, card.span, message, suggest(card.word(), labelled))
    return found


def _each(labelled: dict[str, list[Row]]) -> Iterator[tuple[str, Row]]:
    return ((label, row) for label, rows in labelled.items() for row in rows)


def _by_name(cards: CardList) -> Iterator[tuple[str, Row]]:
    """By the field `name`, or else the first that holds words. It finds cards with no copies."""
    types = {name: certain(type_) for name, type_ in cards.type.fields.items()}
    worded = [name for name, type_ in types.items() if type_ is TEXT or type(type_) is Enum]
    for field in ["name"] if "name" in worded else worded[:1]:
        for row in cards.rows:
            if row.values.get(field) is not None:
                yield fixed_word(types[field], row.values[field]), row
