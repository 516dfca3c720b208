"""A table with all that one seat cannot see taken out of it."""

from collections.abc import Sequence
from typing import Any

from tablerules.engine.seen_values import in_visible_order, label
from tablerules.engine.sight import cards_in_view, places_in_view, sees, sees_variable, shows_back
from tablerules.engine.table import Table
from tablerules.knowledge.card_tracker import CardTracker
from tablerules.knowledge.log_origin import LogOrigin
from tablerules.knowledge.masks import masks_for
from tablerules.knowledge.observations import InitialKnowledge, Shuffled, TaggedTable
from tablerules.knowledge.pointers import cards_in, repointed, zone_on
from tablerules.knowledge.table_order import table_order
from tablerules.model.ir.secrecy import is_secret
from tablerules.model.rules import NO_FACE
from tablerules.model.types import FACE, CardType, ListOf, Variable, certain


def start_of(origin: LogOrigin, viewer: int) -> tuple[InitialKnowledge, list[int]]:
    """What the seat knows at first, and its tag for each of the origin's tokens."""
    table = origin.table
    tokens = list(range(len(table.kinds)))
    if origin.fresh:
        return InitialKnowledge(TaggedTable(table, tokens, knows_all=True), origin.first), tokens
    tags = _tags_by_place(table, viewer)
    tracker = CardTracker(table, viewer, tags)
    for card_type in table.rules.card_types.values():
        tracker.notes.append(Shuffled(tuple(card_type.tokens), ()))
    tracker.glance(tokens)
    # In the middle of a game, the running procedures' locals hold tokens, which must stay.
    running = origin.first is None
    blank, blanks = blanked(table, viewer, tags, tokens if running else tags)
    if running:
        take_control(blank, table)
    scene = TaggedTable(blank, tags if running else tokens)
    return InitialKnowledge(scene, origin.first, tuple(tracker.notes), blanks), tags


def _tags_by_place(table: Table, viewer: int) -> list[int]:
    tracker, tags = CardTracker(table, viewer, []), [0] * len(table.kinds)
    keys = [(tracker.appearance(card), _marks(table, viewer, card)) for card in range(len(tags))]
    free = {card_type: iter(card_type.tokens) for card_type in table.rules.card_types.values()}
    for card in table_order(table, keys):
        tags[card] = next(free[table.rules.kinds[table.kinds[card]].type])
    return tags


def _marks(table: Table, viewer: int, card: int) -> str:
    variables = table.rules.kinds[table.kinds[card]].type.variables
    shown = (one for one in variables if sees_variable(table, viewer, one, card))
    return repr([repointed(table.rules, v.type, table.values[v.slot(card)], _none) for v in shown])


def _none(_: int) -> int:
    return 0


def take_control(table: Table, other: Table) -> None:
    """Go on from where the other table's rules are."""
    running = other.clone()
    table.frames, table.turns, table.window = running.frames, running.turns, running.window
    table.decision, table.asked, table.over = running.decision, running.asked, running.over


def lookalikes(table: Table, viewer: int, card: int) -> list[int]:
    """The cards that a variable would show in the same words as this one."""
    words, card_type = label(table, viewer, card), table.rules.kinds[table.kinds[card]].type
    return [other for other in card_type.tokens if label(table, viewer, other) == words]


def blanked(
    table: Table, viewer: int, tags: list[int], tokens: Sequence[int]
) -> tuple[Table, tuple[int, ...]]:
    """The table without its flow, in which each card has its new one of `tokens`.

    A card that is out of sight has some kind that fits its looks. Also gives the `blanks`.
    """
    rules, sets = table.rules, masks_for(table.rules)
    blank = Table(rules)
    blank.first_turn, blank.seeking = table.first_turn, table.seeking
    blank.zones[0] = ()
    for index in set(table.where):
        zone, cards = rules.zones[index], table.zones[index]
        place = index if zone.host is None else zone_on(rules, index, tokens[zone.host])
        in_order = cards if zone.kind.ordered else _as_seen(table, viewer, cards, tags)
        blank.zones[place] = tuple([tokens[card] for card in in_order])
        for card in cards:
            blank.where[tokens[card]] = place
    for card, token in enumerate(tokens):
        kind, face, shown = table.kinds[card], table.cards[card][FACE], sees(table, viewer, card)
        if shows_back(table, card):
            kind = sets.kinds_in(sets.with_same_back(kind, face))[0]
        elif not shown:
            kind, face = sets.kind_of[rules.kinds[kind].type.tokens.start], NO_FACE
        blank.kinds[token], blank.cards[token] = kind, rules.kinds[kind].looks[face].record
        if shown != sees(blank, viewer, token) or face != NO_FACE:
            usual = shown == sees(blank, viewer, token) and not shows_back(table, card)
            blank.turned[token] = None if usual else shown
            blank.turned_in_hand = True
    unplaced = _copy_places(table, blank, viewer, tokens)
    return blank, tuple(sorted(_copy_variables(table, blank, viewer, tags, tokens) + unplaced))


def _copy_places(table: Table, blank: Table, viewer: int, tokens: Sequence[int]) -> list[int]:
    """Copies the places that the viewer sees, and lists the slots of the other cards' places."""
    unplaced = []
    for card_type in table.rules.card_types.values():
        if occupancy := card_type.occupancy:
            for place in occupancy.homes:
                cards = cards_in_view(table, viewer, place)
                if not table.rules.zones[place].kind.ordered:
                    cards = tuple(in_visible_order(table, viewer, card_type, cards))
                blank.values[occupancy.cards.slot(place)] = tuple([tokens[card] for card in cards])
            for card in card_type.tokens:
                places, slot = (
                    places_in_view(table, viewer, card),
                    occupancy.places.slot(tokens[card]),
                )
                if places[0] in occupancy.homes:
                    blank.values[slot] = places
                elif table.rules.zones[places[0]].kind.store_of:
                    unplaced.append(slot)
    return unplaced


def _as_seen(table: Table, viewer: int, cards: Sequence[int], tags: list[int]) -> list[int]:
    """Order an unordered zone. Copies in sight stay as they lie, as moves name them by that."""
    return sorted(cards, key=lambda card: -1 if sees(table, viewer, card) else tags[card])


def _copy_variables(
    table: Table, blank: Table, viewer: int, tags: list[int], tokens: Sequence[int]
) -> list[int]:
    def first_like(card: int) -> int:
        return tokens[min(lookalikes(table, viewer, card), key=tags.__getitem__)]

    rules, blanks = table.rules, []
    for variable in rules.variables.values():
        if variable.is_occupancy:
            continue
        on_cards = isinstance(variable.per, CardType)
        for owner in variable.owners:
            slot = variable.slot(tokens[owner] if on_cards else owner)
            if sees_variable(table, viewer, variable, owner) or not (
                on_cards or is_secret(variable)
            ):
                value = _as_told(table, viewer, variable, table.values[variable.slot(owner)])
                blank.values[slot] = repointed(rules, variable.type, value, first_like)
                cards = cards_in(rules, variable.type, value)
                if any(len(lookalikes(table, viewer, card)) > 1 for card in cards):
                    blanks.append(slot)
            elif is_secret(variable):
                blanks.append(slot)
    return blanks


def _as_told(table: Table, viewer: int, variable: Variable, value: Any) -> Any:
    type_ = certain(variable.type)
    if value is None or not isinstance(type_, ListOf):
        return value
    return tuple(in_visible_order(table, viewer, type_.item, value))
