"""Works out from the rules alone how they treat secrets."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

from tablerules.model.ir import terms as ir
from tablerules.model.ir.flow import Flow
from tablerules.model.ir.operations import Reads
from tablerules.model.ir.parts import Parts, handed_on, terms_from
from tablerules.model.ir.steps import (
    CheckedAction,
    Decide,
    Move,
    MoveFace,
    Pick,
    Say,
    SetLocal,
    SetVariable,
    Tell,
    TurnOver,
    Turns,
)
from tablerules.model.ir.terms import Local, Term
from tablerules.model.rules import BACK, Asking, Rules
from tablerules.model.types import (
    CardType,
    Either,
    FaceOf,
    KeyedZones,
    ListOf,
    MapOf,
    Maybe,
    SeenBy,
    Type,
    Variable,
    ZoneKind,
    ZoneOf,
    certain,
)

_ORDERED_ELSEWHERE = (ir.LocalValue, ir.VariableValue, ir.Conditional, ir.Join, ir.Entry, ir.Nth)
_LONGEST_CHAIN = 20  # An argument is followed through at most so many locals.


@lru_cache(maxsize=1_000)
def holds_cards(type_: Type) -> bool:
    """Says whether a value may point at a card: a card, a face, a zone on a card, or several."""
    match type_:
        case CardType() | FaceOf() | ZoneOf() | KeyedZones():
            return True
        case Maybe(inner) | ListOf(inner):
            return holds_cards(inner)
        case Either(sorts):
            return any(map(holds_cards, sorts))
        case MapOf(key, value):
            return holds_cards(key) or holds_cards(value)
    return False


def hides_order(cards: Term) -> bool:
    """Says whether the order of this list may come from a secret."""
    return Reads.ORDER in cards.reads or any(
        len(part.items) > 1
        if isinstance(part, ir.Listing)
        else isinstance(part, _ORDERED_ELSEWHERE) and isinstance(certain(part.type), ListOf)
        for part in terms_from([cards])
    )


def lays_picks(action: CheckedAction) -> bool:
    """Says whether it moves each of its chosen cards, and handles no others."""
    chosen = {choice.local for choice in action.choices if holds_cards(choice.local.type)}
    for step in action.procedure.body:
        if isinstance(step, Move):
            cards = step.cards
            if isinstance(cards, ir.Listing) and len(cards.items) == 1:
                cards = cards.items[0]
            if not isinstance(cards, ir.LocalValue) or cards.local not in chosen:
                return False
            chosen.remove(cards.local)
        elif not isinstance(step, SetVariable | SetLocal | Say):
            return False
    return not chosen


def reads_faces(flow: Flow) -> bool:
    """Says whether the rules look through a card's faces, other than to have one picked."""
    parts = Parts(flow)
    offered = {choice.source for action in parts.actions for choice in action.choices}
    told = (step.cards.type for step in parts.steps if isinstance(step, Tell))
    if any(
        isinstance(one, ListOf) and isinstance(one.item, CardType) and one.item.faces
        for one in told
    ):
        return True
    offered |= {step.items for step in parts.steps if isinstance(step, Pick)}
    return any(isinstance(term, ir.Faces) and term not in offered for term in parts.terms())


def is_secret(part: object) -> bool:
    """Says whether it is a zone or a variable that not everyone sees."""
    if isinstance(part, Variable) and part.first == 0:
        return False  # This is `out`, which only stays off the screen where no rule sets it.
    return isinstance(part, ZoneKind | Variable) and part.seen_by is not SeenBy.EVERYONE


def turns_face_down(parts: Parts) -> bool:
    return any(
        (isinstance(step, TurnOver) and not step.face_up)
        or (isinstance(step, Move | MoveFace) and step.landing.face_up is False)
        for step in parts.steps
    )


def has_secrets(flow: Flow, rules: Rules) -> bool:
    """Says whether a seat may ever not know something that has happened."""
    parts = Parts(flow)
    zones = [kind for kind in rules.zone_kinds.values() if kind.in_play]
    variables = [one for one in rules.variables.values() if not one.is_internal]
    return (
        any(map(is_secret, (*zones, *variables)))
        or turns_face_down(parts)
        or any(BACK in one.faces for one in rules.card_types.values())
        or any(action.secret for action in parts.actions)
        or any(
            (isinstance(step, Pick) and not step.public and not _rolls(step))
            or (isinstance(step, Decide) and step.kind in (Asking.SEALED, Asking.RACE))
            for step in parts.steps
        )
    )


def _rolls(step: Pick) -> bool:
    """Says whether it picks a card or a side of a die, which all see where no card is hidden."""
    return isinstance(step.local.type, CardType | FaceOf)


def may_read_secrets(flow: Flow, rules: Rules, terms: list[Term]) -> bool:
    """Says whether the terms may depend on anything hidden, given locals that do not."""
    face_down = turns_face_down(Parts(flow))
    for term in terms:
        variables = [one for one in term.reads if isinstance(one, Variable)]
        if any(is_secret(one) or holds_cards(one.type) for one in variables):
            return True
        if Reads.PLACES in term.reads and any(kind.store for kind in rules.zone_kinds.values()):
            return True
        parts = list(terms_from([term]))
        if any(isinstance(part, ir.AllCards) for part in parts):
            return True
        if Reads.FIELDS in term.reads or any(isinstance(one.per, CardType) for one in variables):
            fields = (part for part in parts if isinstance(part, ir.Field))
            hidden = face_down or any(map(is_secret, term.reads))
            if hidden or any(is_behind_a_back(rules, field) for field in fields):
                return True
    return False


def is_behind_a_back(rules: Rules, field: ir.Field) -> bool:
    card_type = certain(field.owner.type)
    if not isinstance(card_type, CardType) or BACK not in card_type.faces:
        return False
    back, shown = card_type.faces.index(BACK), [*map(card_type.slot, card_type.back_fields)]
    records = [kind.looks[back].record for kind in rules.kinds if kind.type is card_type]
    return field.slot not in shown and any(
        record[field.slot] != records[0][field.slot] for record in records
    )


def handed_secrets(flow: Flow, rules: Rules, actions: list[CheckedAction]) -> list[CheckedAction]:
    """Finds the reactions whose `right` may go by a secret that their caller hands them."""
    handed = {
        action: action.right.uses & {*action.procedure.parameters[1 : action.given]}
        for action in actions
        if action.right
    }
    if not any(handed.values()):
        return []
    is_open = open_locals(flow, rules)
    return [action for action, used in handed.items() if not all(map(is_open, used))]


def open_locals(flow: Flow, rules: Rules) -> Callable[[Local], bool]:
    """Gives a test of whether every seat is sure to know a local's value."""
    steps = Parts(flow).steps
    seats = {step.me for step in steps if isinstance(step, Turns | Decide)}
    sources: dict[Local, list[Term]] = defaultdict(list)
    for local, term in (pair for step in steps for pair in handed_on(step)):
        sources[local].append(term)

    def is_open(local: Local, chain: int = 0) -> bool:
        """Requires a single open source, as a secret may decide which of several is used."""
        terms = sources[local]
        return (local in seats and not terms) or (
            len(terms) == 1
            and chain < _LONGEST_CHAIN
            and not may_read_secrets(flow, rules, terms)
            and all(is_open(used, chain + 1) for used in terms[0].uses)
        )

    return is_open
