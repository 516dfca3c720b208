"""What a seat sees between two steps, besides the cards, in a form that is quick to compare."""

from typing import Any

from tablerules.engine import scores
from tablerules.engine.moves.decisions import legal_tuples
from tablerules.engine.program import Program
from tablerules.engine.seen_values import describe
from tablerules.engine.sight import pieces_in_view, sees, sees_variable
from tablerules.engine.table import OFFERS, Table
from tablerules.knowledge.observations import PublicState
from tablerules.model.faults import Fault
from tablerules.model.ir.secrecy import holds_cards
from tablerules.model.rules import Asking
from tablerules.model.types import FACE, CardType, SeenBy, Variable


def offered(table: Table, viewer: int) -> tuple[str, ...]:
    return tuple(table.drafts[viewer][OFFERS]) if viewer in table.drafts else ()


def offered_actions(table: Table, viewer: int) -> tuple[str, ...]:
    actions = (move[1] for move in legal_tuples(table, viewer))
    return tuple([action.name for action in dict.fromkeys(actions) if not action.refusal])


def public_state(table: Table, program: Program, viewer: int, tags: list[int]) -> PublicState:
    decision = table.decision
    may_tell = table.over or (table.rules.scores_always_shown and program.scores_read_secrets)
    return PublicState(
        decision.kind.value if decision else None,
        tuple(table.asked),
        table.whose_turn,
        offered(table, viewer),
        offered_actions(table, viewer),
        table.window if decision and decision.kind is Asking.RACE else None,
        tuple([_values(table, viewer, tags, one) for one in table.rules.variables.values()]),
        _dice(table, viewer),
        shown_scores(table, program) if may_tell else None,
    )


def _dice(table: Table, viewer: int) -> tuple[Any, ...]:
    """List the sides in sight, as only they show the order of equal dice in an unordered zone."""
    rules = table.rules
    dice = (die for kind in rules.card_types.values() if kind.is_die for die in kind.tokens)
    zones = [
        zone
        for zone in sorted({table.where[die] for die in dice})
        if rules.zones[zone].host is None
    ]
    return tuple(
        [table.cards[die][FACE] for die in table.zones[zone] if sees(table, viewer, die)]
        for zone in zones
    )


def shown_scores(table: Table, program: Program) -> tuple[Any, ...]:
    try:
        seats = range(table.rules.players)
        lines = [scores.score_lines(table, program.scoring, seat) for seat in seats]
        return lines, scores.verdict(table, program) if table.over else None
    except Fault:
        return ()


def _values(table: Table, viewer: int, tags: list[int], variable: Variable) -> list[Any]:
    if variable.seen_by is SeenBy.NOBODY:
        return []
    if variable.is_occupancy:
        on_cards = isinstance(variable.per, CardType)
        return [*pieces_in_view(table, viewer, variable.owners if on_cards else ())]
    values = table.values[variable.first : variable.first + len(variable.owners)]
    in_words = holds_cards(variable.type)
    on_cards = isinstance(variable.per, CardType)
    if variable.seen_by is SeenBy.EVERYONE and not in_words and not on_cards:
        return values
    start = variable.start
    found = [
        (owner, describe(table, viewer, variable.type, value) if in_words else value)
        for owner, value in zip(variable.owners, values, strict=True)
        if value != start and sees_variable(table, viewer, variable, owner)
    ]
    if not on_cards:
        return found
    return sorted([(_card(table, viewer, tags, card), repr(value)) for card, value in found])


def _card(table: Table, viewer: int, tags: list[int], card: int) -> tuple[int, ...]:
    """Identify a card. Copies in an unordered zone have their tags in no visible order."""
    zone = table.rules.zones[table.where[card]]
    if zone.kind.ordered or not sees(table, viewer, card):
        return (tags[card],)
    return table.where[card] if zone.host is None else zone.like, table.kinds[card]
