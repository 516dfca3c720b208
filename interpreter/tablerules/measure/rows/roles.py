"""Lists where a seat's role could be written down. The games then show which of these hold one."""

from collections.abc import Iterator
from typing import NamedTuple

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.span import Span
from tablerules.measure.rows.card_uses import zones_in
from tablerules.model.ir import steps as ir
from tablerules.model.ir.parts import steps_from
from tablerules.model.ir.steps import Step
from tablerules.model.rules import NO_FACE, OUT, Rules
from tablerules.model.types import (
    BOOLEAN,
    PLAYER,
    TEAM,
    TEXT,
    CardType,
    Enum,
    ListOf,
    ScriptType,
    SeenBy,
    Variable,
    ZoneKind,
    certain,
)

# A seat has a `VALUE` of a variable, is the `HOLDER` that a variable names, has a lone `CARD` in a
# zone, or has a `DECK` of cards that agree in a field.
VALUE, HOLDER, DECK, CARD = range(4)
_MOST_NAMES, _MOST_DECKS = 64, 16


class Trait(NamedTuple):
    """A trait is something that the opening gives each seat."""

    what: int
    name: str  # of the variable, the field or the kind of card
    names: list[str]  # of its values
    places: list[int]  # for each seat, its slot or its zone
    by_kind: list[int]  # for each kind of card, its value or -1


class Opening:
    """The opening is the setup, and the steps of play that come before its main loop."""

    def __init__(self, compiled: Compiled) -> None:
        flow, rules = compiled.checked, compiled.rules
        play = flow.play.body
        loops = [place for place, step in enumerate(play) if _goes_round(step)]
        is_draft = len(loops) > 1 and _is_draft(play[loops[0]], play[loops[1] :])
        first = loops[is_draft] if loops else 0
        later = list(steps_from(*play[first:]))
        self.has_turns_after = any(isinstance(step, ir.Turns) for step in later)
        self.end: Span | None = play[first].span if play else None
        steps = list(steps_from(*flow.setup.body, *play[:first]))
        self.has_choices = any(isinstance(step, ir.Decide) for step in steps)
        variables = [step.variable for step in steps if isinstance(step, ir.SetVariable)]
        reads = {zone for step in steps for term in step.terms for zone in zones_in(term)}
        zones = [one for one in rules.zone_kinds.values() if one in reads]
        zones = [one for one in zones if one.per in (PLAYER, TEAM)]
        traits = [*filter(None, (_of_variable(one, rules) for one in dict.fromkeys(variables)))]
        for type_ in dict.fromkeys(one.holds for one in zones):
            traits += _of_decks(type_, rules)
        # A card of a kind that is still dealt later is a hand, however long it is kept.
        moves = (step for step in later if isinstance(step, ir.Move))
        piles = {one for step in moves for one in zones_in(step.cards) if one.per is None}
        dealt = {one.holds for one in piles if one.seen_by is SeenBy.NOBODY}
        traits += (_of_card(one, rules) for one in zones if not one.key and one.holds not in dealt)
        self.traits = [one for one in traits if 1 < len(one.names) <= _MOST_NAMES]


def _goes_round(step: Step) -> bool:
    """Say whether it may ask a seat again and again."""
    return any(
        any(isinstance(inner, ir.Decide) for inner in steps_from(one))
        for one in steps_from(step)
        if isinstance(one, ir.Turns | ir.While)
        or (isinstance(one, ir.For) and one.items.type != ListOf(PLAYER))
    )


def _is_draft(step: Step, later: list[Step]) -> bool:
    """Say whether the seats take turns at one action with one pick, which they never take again."""
    own, others = (
        {
            offer.action
            for one in steps_from(*steps)
            if isinstance(one, ir.Decide)
            for offer in one.offers
        }
        for steps in ([step], later)
    )
    has_one_pick = [len(action.choices) for action in own] == [1]
    return isinstance(step, ir.Turns) and has_one_pick and own.isdisjoint(others)


def _owners(per: object, rules: Rules) -> list[int]:
    return [seat % rules.teams if per is TEAM else seat for seat in range(rules.players)]


def _of_variable(variable: Variable, rules: Rules) -> Trait | None:
    type_, name = certain(variable.type), variable.name
    truths = [f"not {name}", name]
    if variable.is_internal or variable is rules.variables[OUT]:
        return None
    if variable.per is None and type_ is PLAYER:
        return Trait(HOLDER, name, truths, [variable.slot()] * rules.players, [])
    if variable.per in (PLAYER, TEAM) and (type_ is BOOLEAN or isinstance(type_, Enum)):
        slots = [*map(variable.slot, _owners(variable.per, rules))]
        return Trait(VALUE, name, type_.values if isinstance(type_, Enum) else truths, slots, [])
    return None


def _of_card(zone: ZoneKind, rules: Rules) -> Trait:
    labels = [kind.label if kind.type is zone.holds else None for kind in rules.kinds]
    places = [zone.zones_of(owner)[0] for owner in _owners(zone.per, rules)]
    return _of_kinds(CARD, zone.holds.name, labels)._replace(places=places)


def _of_decks(type_: CardType, rules: Rules) -> Iterator[Trait]:
    for name, field in type_.fields.items():
        field, slot = certain(field), type_.slot(name)
        if field is TEXT or (isinstance(field, Enum) and not isinstance(field, ScriptType)):
            cells = [
                x.looks[NO_FACE].record[slot] if x.type is type_ else None for x in rules.kinds
            ]
            if isinstance(field, Enum):
                cells = [None if cell is None else field.values[cell] for cell in cells]
            if len((trait := _of_kinds(DECK, name, cells)).names) <= _MOST_DECKS:
                yield trait


def _of_kinds(what: int, name: str, words: list[str | None]) -> Trait:
    places = {word: place for place, word in enumerate(dict.fromkeys(filter(None, words)))}
    return Trait(what, name, [*places], [], [places.get(word or "", -1) for word in words])
