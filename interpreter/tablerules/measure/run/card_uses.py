"""Tells playing a card from gaining it and from giving it up. No ruleset has to say which is which.

What an action does with each card that it picks is read from the rules, as a role. The role and
the place where the card then lands give the way in which it was used.
"""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from tablerules.diagnostics.span import Span
from tablerules.model.ir import steps as ir
from tablerules.model.ir.flow import Flow
from tablerules.model.ir.operations import Reads
from tablerules.model.ir.parts import Parts, terms_of_action
from tablerules.model.ir.steps import CheckedAction, CheckedChoice, Procedure, Step
from tablerules.model.ir.terms import Crosses, Local, LocalValue, NamedZone, Term, subterms
from tablerules.model.types import PLAYER, CardType, FaceOf, ListOf, SeenBy, Type, ZoneKind, certain


class Way(IntEnum):
    PLAYED = 0
    NAMED = 1  # a table's row, as an action's first choice
    GAINED = 2
    GIVEN_UP = 3


# The bits of a role. A choice that picks no card, or only a face of one that is picked, has none.
PICKED, FIRST, SEVERAL, LOOKED_AT, STAYS = (1 << bit for bit in range(5))
# Whose a zone is, for the seat that acts.
MINE, THEIRS, SHARED = range(3)
# What a zone is like.
FACE_UP, HAND, READ = (1 << bit for bit in range(3))
UNCOUNTED = -1


def is_played_in_place(role: int, origin: int) -> bool:
    """For a picked card that stays where it is. Both engines run it, so it is in the subset."""
    return role & (FIRST | SEVERAL | LOOKED_AT) == FIRST | LOOKED_AT and origin != THEIRS


def way_of_move(role: int, origin: int, target: int, landing: int) -> int:
    """For a picked card that leaves its zone. Both engines run it, so it is in the subset."""
    if target == MINE and origin != MINE:
        return Way.GAINED
    if origin == THEIRS:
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
    """What one action does with cards."""

    roles: list[int]  # for each choice
    targets: list[
        set[tuple[ZoneKind, int]]
    ]  # for each choice: where its cards go, and whose that is
    supplies: set[ZoneKind]  # from which it may hand its player a card that was not picked


def picked_type(choice: CheckedChoice) -> Type:
    """Of one item, or of one member of a set."""
    assert isinstance(choice.source.type, ListOf)
    item = certain(choice.source.type.item)
    return certain(item.item) if isinstance(item, ListOf) and not choice.size else item


def zones_in(term: Term) -> set[ZoneKind]:
    return {one for one in term.reads if isinstance(one, ZoneKind)}


class CardUses:
    def __init__(self, flow: Flow) -> None:
        parts = Parts(flow)
        terms = [score.lines for score in parts.scores] + [one.holds for one in parts.endings]
        terms += (term for action in parts.actions for term in terms_of_action(action))
        for step in parts.steps:
            terms += () if isinstance(step, ir.Move | ir.MoveFace | ir.Shuffle) else step.terms
        self._read = {zone for term in terms for zone in zones_in(term)}
        self._read |= {one.kind for t in terms for one in subterms(t) if isinstance(one, Crosses)}
        self._handlings: dict[tuple[str, Span], Handling] = {}
        for block in parts.blocks():
            for place, step in enumerate(block):
                for offer in step.offers if isinstance(step, ir.Decide) else ():
                    self._add(offer.action, step, block[place + 1 :])

    def _add(self, action: CheckedAction, decision: Step, rest: list[Step]) -> None:
        """A choice inside an effect has no steps of its own: the `rest` of its list are."""
        assert isinstance(decision, ir.Decide)
        key = action.procedure.name, action.procedure.span
        if key not in self._handlings:
            result = decision.result if action.number == ir.NO_ACTION else None
            self._handlings[key] = _handling(action, result, rest)

    def of(self, action: str, span: Span) -> Handling:
        return self._handlings[action, span]

    def landing(self, zone: ZoneKind) -> int:
        is_open = zone.seen_by in (SeenBy.EVERYONE, SeenBy.TOP_ONLY)
        return (
            FACE_UP * (zone.seen_by is SeenBy.EVERYONE)
            | HAND * (zone.seen_by in (SeenBy.OWNER, SeenBy.OTHERS) or zone.capacity == 1)
            | READ * (is_open and zone in self._read)
        )


def _handling(action: CheckedAction, result: Local | None, rest: list[Step]) -> Handling:
    steps = list(_reached(rest if result else action.procedure.body, set()))
    moves = [step for step in steps if isinstance(step, ir.Move | ir.MoveFace)]
    found, picked = Handling([], [], set()), set[Local]()
    for choice in action.choices:
        role, targets = 0, set[tuple[ZoneKind, int]]()
        if isinstance(picked_type(choice), CardType | FaceOf) and not _is_face_of(choice, picked):
            faces = (one.local for one in action.choices if _is_face_of(one, {choice.local}))
            names = _aliases({result or choice.local, *faces}, steps)
            own = [move for move in moves if move.terms[0].uses & names]
            targets = {target for move in own for target in _targets(move.zone)}
            is_several = bool(choice.size) or isinstance(certain(choice.local.type), ListOf)
            looks = [t for one in steps if not isinstance(one, ir.Say) for t in one.terms]
            looks += [one.that for one in action.conditions] if is_several else ()
            role = PICKED | FIRST * (not picked) | SEVERAL * is_several
            role |= LOOKED_AT * any(t.uses & names and Reads.FIELDS in t.reads for t in looks)
            role |= STAYS * (not own and not any(_swaps(one, names) for one in steps))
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


def _fetches(move: ir.Move | ir.MoveFace, picked: set[Local]) -> bool:
    return not move.terms[0].uses & picked and any(zone.per for zone in zones_in(move.zone))


def _reached(steps: list[Step], seen: set[Procedure]) -> Iterator[Step]:
    """With what they call, but without the actions that they offer."""
    waiting = steps[::-1]
    while waiting:
        yield (step := waiting.pop())
        following = [inner for block in step.blocks for inner in block]
        for procedure in step.procedures if isinstance(step, ir.Call) else ():
            if procedure and procedure not in seen:
                seen.add(procedure)
                following += procedure.body
        waiting += following[::-1]


def _aliases(names: set[Local], steps: list[Step]) -> set[Local]:
    """The locals to which the picked cards themselves are handed on."""

    def is_picked(term: Term) -> bool:
        type_ = certain(term.type)
        item = certain(type_.item) if isinstance(type_, ListOf) else type_
        return (
            isinstance(item, CardType | FaceOf) and bool(term.uses & names) and not zones_in(term)
        )

    for step in steps:
        match step:
            case ir.For(items=term) | ir.SetLocal(value=term) if is_picked(term):
                names.add(step.local)
            case ir.Call():
                for procedure in filter(None, step.procedures):
                    given = zip(procedure.parameters, step.args, strict=False)
                    names.update([local for local, term in given if is_picked(term)])
    return names
