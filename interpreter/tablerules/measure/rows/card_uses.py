"""Tells playing a card from gaining it and from giving it up. No ruleset has to say which is which.

What an action does with each card that it picks is read from the rules, as a role. The role and
the place where the card then lands give the way in which it was used.
"""

from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.span import Span
from tablerules.model.ir import steps as ir
from tablerules.model.ir.operations import Reads
from tablerules.model.ir.parts import Parts, entered, handed_on, terms_of_action
from tablerules.model.ir.steps import CheckedAction, CheckedChoice, Procedure, Step
from tablerules.model.ir.terms import Crosses, Local, LocalValue, NamedZone, Term, subterms
from tablerules.model.rules import NO_FACE, CardKind
from tablerules.model.sorts import card_sorts
from tablerules.model.types import (
    PLAYER,
    CardType,
    Enum,
    FaceOf,
    ListOf,
    SeenBy,
    Type,
    ZoneKind,
    ZoneOf,
    certain,
)


class Way(IntEnum):
    PLAYED = 0
    NAMED = 1  # a table's row, as an action's first choice
    GAINED = 2
    GIVEN_UP = 3


# The bits of a role. A choice that picks no card, or only a face of one that is picked, has none.
# A card `LEAVES` its zone whatever else happens. It is `HIT` if a number on it goes up or down.
PICKED, FIRST, SEVERAL, LOOKED_AT, STAYS, LEAVES, HIT = (1 << bit for bit in range(7))
# Whose a zone is, for the seat that acts.
MINE, THEIRS, SHARED = range(3)
# What a zone is like.
FACE_UP, HAND, READ = (1 << bit for bit in range(3))
UNCOUNTED = -1
MOST_GOODS = 12  # in a map, and the most kinds of a card that stands for goods


def is_played_in_place(role: int, origin: int) -> bool:
    """Judge a picked card that stays where it is. The recorder calls this, in the subset."""
    return role & (FIRST | SEVERAL | LOOKED_AT | HIT) == FIRST | LOOKED_AT and origin != THEIRS


def way_of_move(role: int, origin: int, target: int, landing: int) -> int:
    """Judge a picked card that leaves its zone. The recorder calls this, in the subset."""
    if target == MINE and origin != MINE:
        return Way.GAINED
    if origin == THEIRS or role & (HIT | LEAVES) == HIT:
        return UNCOUNTED
    if role & SEVERAL:
        is_laid = landing & FACE_UP if target == MINE else target == SHARED and role & LOOKED_AT
        is_played = role & FIRST and is_laid and (target == MINE or landing & READ)
    elif target == MINE:
        is_played = role & LOOKED_AT or landing & (FACE_UP | HAND)
    else:
        is_played = role & LOOKED_AT or (target == SHARED and role & FIRST and landing & READ)
    if is_played:
        return Way.PLAYED
    return Way.GIVEN_UP if origin == MINE else UNCOUNTED


class Handling(NamedTuple):
    """Says what one action does with cards."""

    # Each choice has a role, and the zones to which its cards go, each with whose it is.
    roles: list[int]
    targets: list[set[tuple[ZoneKind, int]]]
    supplies: set[ZoneKind]  # from which it may hand its player a card that was not picked


def as_counted(type_: Type) -> Type:
    """Take a mixed type as its cards. Its values below 0 are of other sorts, and go uncounted."""
    return next(iter(card_sorts(type_)), certain(type_))


def picked_type(choice: CheckedChoice) -> Type:
    """Return the type of one item, or of one member of a set."""
    assert isinstance(choice.source.type, ListOf)
    item = certain(choice.source.type.item)
    return as_counted(item.item if isinstance(item, ListOf) and not choice.size else item)


def zones_in(term: Term) -> set[ZoneKind]:
    return {one for one in term.reads if isinstance(one, ZoneKind)}


def words_of(choice: CheckedChoice) -> Enum | None:
    """Return the enum whose values a single choice picks: themselves, or as the names of spaces."""
    type_: Type | None = picked_type(choice)
    if isinstance(type_, ZoneOf):
        kinds = [one for one in zones_in(choice.source) if one.holds is type_.card and one.key]
        type_ = kinds[0].key if len(kinds) == 1 and not kinds[0].board else None
    return type_ if isinstance(type_, Enum) and not (choice.size or choice.sets) else None


class CardUses:
    """Knows what each action does with cards, and which table rows each card stands for."""

    def __init__(self, compiled: Compiled) -> None:
        parts = Parts(compiled.checked)
        kinds = Counter(one.type for one in compiled.rules.kinds)
        singles = {one.type for one in compiled.rules.kinds if len(one.copies) == 1}
        self.goods = {  # These cards say no more than which good they stand for.
            one
            for one in compiled.rules.card_types.values()
            if len(one.fields) <= 1 and all(isinstance(x, Enum) for x in one.fields.values())
            if kinds[one] <= MOST_GOODS and not one.is_die and one not in singles
        }
        terms = [score.lines for score in parts.scores] + [one.holds for one in parts.endings]
        terms += (term for action in parts.actions for term in terms_of_action(action))
        for step in parts.steps:
            if not isinstance(step, ir.Move | ir.MoveFace | ir.Shuffle):
                terms += step.terms
        self._read = {zone for term in terms for zone in zones_in(term)}
        self._read |= {one.kind for t in terms for one in subterms(t) if isinstance(one, Crosses)}
        self.handlings: dict[tuple[str, Span], Handling] = {}  # by an action's name and place
        for block in parts.blocks():
            for place, step in enumerate(block):
                if isinstance(step, ir.Decide):
                    self._add(step, block[place + 1 :])
        self.tables: list[Enum] = list(compiled.context.columns)
        firsts = {picked_type(action.choices[0]) for action in parts.actions if action.choices}
        self.named_tables = [table for table in self.tables if table in firsts]
        self._row_fields = {
            one: self._fields_with_rows(one) for one in compiled.rules.card_types.values()
        }

    def _add(self, decision: ir.Decide, rest: list[Step]) -> None:
        """A choice inside an effect has no steps of its own: the `rest` of its list are."""
        for action in (offer.action for offer in decision.offers):
            key = action.procedure.name, action.procedure.span
            if key not in self.handlings:
                result = decision.result if action.number == ir.NO_ACTION else None
                self.handlings[key] = _handling(action, result, rest)

    def _fields_with_rows(self, card_type: CardType) -> list[tuple[int, Enum, bool]]:
        """List each field's slot, its table, and whether it belongs to a face."""
        types = {name: certain(type_) for name, type_ in card_type.fields.items()}
        return [
            (card_type.slot(name), type_, name in card_type.face_fields)
            for name, type_ in types.items()
            if isinstance(type_, Enum) and type_ in self.tables
            # A field named after the table says what the card is. Others then only refer to rows.
            if name == type_.name or types.get(type_.name) is not type_
        ]

    def rows_of(self, kind: CardKind, face: int) -> list[tuple[str, str]]:
        """List the tables and rows that are played with such a card, with this face or none."""
        record = kind.looks[face].record
        found = (
            (rows.name, rows.values[record[slot]])
            for slot, rows, of_face in self._row_fields[kind.type]
            if record[slot] is not None and (face != NO_FACE or not of_face)
        )
        return [*dict.fromkeys(found)]

    def is_on_cards(self, type_: Type) -> bool:
        return any(rows is type_ for fields in self._row_fields.values() for _, rows, _ in fields)

    def names_row(self, type_: Type, handling: Handling) -> bool:
        """Say whether a first choice of this type stands for itself, and for no card to be had."""
        return type_ in self.tables and not (handling.supplies and self.is_on_cards(type_))

    def is_supply_of_goods(self, zone: ZoneKind) -> bool:
        return zone.holds in self.goods and any(zone in x.supplies for x in self.handlings.values())

    def landing(self, zone: ZoneKind) -> int:
        bits = FACE_UP if zone.seen_by is SeenBy.EVERYONE else 0
        if zone.seen_by in (SeenBy.OWNER, SeenBy.OTHERS) or zone.capacity == 1:
            bits |= HAND
        if zone.seen_by in (SeenBy.EVERYONE, SeenBy.TOP_ONLY) and zone in self._read:
            bits |= READ
        return bits


def _handling(action: CheckedAction, result: Local | None, rest: list[Step]) -> Handling:
    steps = list(reached(rest if result else action.procedure.body))
    moves = [step for step in steps if isinstance(step, ir.Move | ir.MoveFace)]
    found, picked = Handling([], [], set()), set[Local]()
    for choice in action.choices:
        role, targets = 0, set[tuple[ZoneKind, int]]()
        if isinstance(picked_type(choice), CardType | FaceOf) and not _is_face_of(choice, picked):
            faces = (one.local for one in action.choices if _is_face_of(one, {choice.local}))
            names = _aliases({result or choice.local, *faces}, steps)
            own = [move for move in moves if move.terms[0].uses & names]
            targets = {target for move in own for target in _targets(move.zone)}
            looks = [t for one in steps if not isinstance(one, ir.Say) for t in one.terms]
            role = PICKED if picked else PICKED | FIRST
            if choice.size or isinstance(certain(choice.local.type), ListOf):
                role |= SEVERAL
                looks += [one.that for one in action.conditions]
            if any(term.uses & names and Reads.FIELDS in term.reads for term in looks):
                role |= LOOKED_AT
            if not own and not any(_swaps(one, names) for one in steps):
                role |= STAYS
            if _always_moves(rest if result else action.procedure.body, names, set()):
                role |= LEAVES
            if any(_hits(one, names) for one in steps):
                role |= HIT
            picked |= names
        found.roles.append(role)
        found.targets.append(targets)
    if any(_fetches(move, picked) for move in moves):
        terms = [term for step in steps for term in step.terms]
        zones = (zone for term in (*terms, *terms_of_action(action)) for zone in zones_in(term))
        # To draw blind is no gain, but a hidden pile that the player names is a supply.
        found.supplies.update(
            zone
            for zone in zones
            if zone.per is None
            if zone.seen_by is not SeenBy.NOBODY or (zone.key and action.choices)
        )
    return found


def _targets(zone: Term) -> Iterator[tuple[ZoneKind, int]]:
    for part in subterms(zone):
        if isinstance(part, NamedZone):
            is_me = isinstance(part.owner, LocalValue) and part.owner.local.name == "me"
            is_theirs = part.kind.per is PLAYER and not is_me
            yield part.kind, THEIRS if is_theirs else MINE if part.owner else SHARED


def _is_face_of(choice: CheckedChoice, cards: set[Local]) -> bool:
    return isinstance(picked_type(choice), FaceOf) and bool(choice.source.uses & cards)


def _swaps(step: Step, names: set[Local]) -> bool:
    return isinstance(step, ir.Swap) and any(term.uses & names for term in step.terms)


def _always_moves(steps: list[Step], names: set[Local], callers: set[Procedure]) -> bool:
    for step in steps:
        match step:
            case ir.Move() | ir.MoveFace() if step.terms[0].uses & names:
                return True
            case ir.If() if all(_always_moves(block, names, callers) for block in step.blocks):
                return True
            case ir.For() if step.local in names and _always_moves(step.body, names, callers):
                return True
            case ir.Call(row=None, procedures=[Procedure() as called]) if called not in callers:
                callers.add(called)
                if _always_moves(called.body, names, callers):
                    return True
    return False


def _hits(step: Step, names: set[Local]) -> bool:
    return (
        isinstance(step, ir.SetVariable)
        and bool(step.owner and step.owner.uses & names)
        and isinstance(step.variable.per, CardType)
        and step.variable in step.value.reads
    )


def _fetches(move: ir.Move | ir.MoveFace, picked: set[Local]) -> bool:
    return not move.terms[0].uses & picked and any(zone.per for zone in zones_in(move.zone))


def reached(steps: list[Step], with_effects: bool = True) -> Iterator[Step]:
    """Yield the steps with what they call, but without the actions that they offer.

    The effects are the steps of cards and of rows.
    """
    waiting, seen = steps[::-1], set[Procedure]()
    while waiting:
        yield (step := waiting.pop())
        following = [inner for block in step.blocks for inner in block]
        if isinstance(step, ir.Call) and (with_effects or not step.row):
            for procedure in entered(step):
                if procedure not in seen:
                    seen.add(procedure)
                    following += procedure.body
        waiting += following[::-1]


def _aliases(names: set[Local], steps: list[Step]) -> set[Local]:
    """Add the locals to which the picked cards themselves are handed on."""

    def is_picked(term: Term) -> bool:
        type_ = certain(term.type)
        item = certain(type_.item) if isinstance(type_, ListOf) else type_
        return (
            isinstance(as_counted(item), CardType | FaceOf)
            and bool(term.uses & names)
            and not zones_in(term)
        )

    for step in steps:
        if isinstance(step, ir.For) and is_picked(step.items):
            names.add(step.local)
        elif isinstance(step, ir.SetLocal | ir.Call):
            names.update([local for local, term in handed_on(step) if is_picked(term)])
    return names
