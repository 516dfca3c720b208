"""Makes a guessed table look as the seat saw it, after a step that came out otherwise there."""

from contextlib import suppress

from tablerules.engine import card_moves
from tablerules.engine.sight import sees, sees_variable
from tablerules.engine.table import Table
from tablerules.knowledge.observations import Handled, ObservedStep, Seen, Shuffled, TaggedTable
from tablerules.knowledge.pointers import zone_on
from tablerules.knowledge.samples.deal import relabel
from tablerules.model.faults import Fault
from tablerules.model.ir.secrecy import holds_cards
from tablerules.model.rules import Landing
from tablerules.model.types import FACE, CardType, SeenBy


def correct(before: TaggedTable, step: ObservedStep, after: TaggedTable, viewer: int) -> None:
    """Changes the later table. Variables that are on cards or point at them stay as they are."""
    table, rules = after.table, after.table.rules
    token_of = sorted(range(len(after.tags)), key=after.tags.__getitem__)
    dice = (die for kind in rules.card_types.values() if kind.is_die for die in kind.tokens)
    sides = {die: table.cards[die][FACE] for die in dice}
    _lay_like(table, before.table, [token_of[tag] for tag in before.tags])
    faces = {}
    for note in step.notes:
        if isinstance(note, Seen):
            relabel(table, {token_of[note.tag]: note.kind})
            faces[token_of[note.tag]] = note.face
        elif isinstance(note, Shuffled) and note.order:
            cards = tuple([token_of[tag] for tag in note.order])
            table.zones[table.where[cards[0]]] = cards
        elif isinstance(note, Handled):
            with suppress(Fault):  # A zone may refuse a card of the kind that was guessed.
                _handle(table, note, token_of)
    sides |= {card: face for card, face in faces.items() if sees(table, viewer, card)}
    for card, face in sides.items():
        table.cards[card] = rules.kinds[table.kinds[card]].looks[face].record
    for zone in set(table.where):
        if not rules.zones[zone].kind.ordered:
            card_moves.sort_zone(table, zone)
    for variable, values in zip(rules.variables.values(), step.public.variables, strict=True):
        if not (holds_cards(variable.type) or isinstance(variable.per, CardType)):
            is_whole = variable.seen_by is SeenBy.EVERYONE
            shown = dict(zip(variable.owners, values, strict=True) if is_whole else values)
            for owner in variable.owners:
                if sees_variable(table, viewer, variable, owner):
                    table.values[variable.slot(owner)] = shown.get(owner, variable.start)


def _lay_like(table: Table, other: Table, tokens: list[int]) -> None:
    """Lays the cards as they lie on the other table, each as its one of these tokens."""
    table.zones, table.known = [()] * len(other.zones), {}
    table.turned = {tokens[card]: facing for card, facing in other.turned.items()}
    for index in set(other.where):
        host = other.rules.zones[index].host
        zone = index if host is None else zone_on(other.rules, index, tokens[host])
        table.zones[zone] = tuple([tokens[card] for card in other.zones[index]])
        for card, token in zip(other.zones[index], table.zones[zone], strict=True):
            table.where[token], table.kinds[token] = zone, other.kinds[card]
            table.cards[token] = other.cards[card]


def _handle(table: Table, note: Handled, token_of: list[int]) -> None:
    def zone(goal: tuple[int, ...]) -> int:
        return goal[0] if len(goal) == 1 else zone_on(table.rules, goal[0], token_of[goal[1]])

    cards = tuple([token_of[tag] for tag in note.tags])
    match note.verb, note.details:
        case "move", (goal, to_bottom, face_up, left):
            if left:  # Chance drew the card from among these.
                table.zones[table.where[cards[0]]] = (
                    *(token_of[tag] for tag in left if tag not in note.tags),
                    *cards,
                )
            card_moves.move_cards(table, cards, zone(goal), Landing(to_bottom, face_up))
        case "turn", (face_up,):
            card_moves.turn_cards(table, cards, face_up)
        case "swap", _ if cards:
            card_moves.swap_cards(table, *cards)
        case "reverse", goal:
            card_moves.reverse_zone(table, zone(goal))
