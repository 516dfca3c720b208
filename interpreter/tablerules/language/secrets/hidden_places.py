"""Finds the boards that hide which places are taken, and hides what decides those places."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tablerules.diagnostics.catalogue import MISPLACED
from tablerules.language.context import Context
from tablerules.language.flow.large_pieces import lists_places
from tablerules.language.secrets.origins import Origins
from tablerules.model.ir import terms as ir
from tablerules.model.ir.parts import Parts, terms_from, terms_of_action
from tablerules.model.ir.secrecy import is_secret
from tablerules.model.ir.steps import (
    CheckedAction,
    Decide,
    For,
    Move,
    MoveFace,
    Pick,
    Reverse,
    Shuffle,
)
from tablerules.model.ir.terms import Local, Term
from tablerules.model.types import CardType, KeyedZones, SeenBy, Variable, ZoneKind, ZoneOf, certain
from tablerules.source.tree import Node

_HIDING = (SeenBy.OWNER, SeenBy.OTHERS, SeenBy.NOBODY)


@dataclass
class _Causes:
    """What decides the places to which cards go."""

    actions: set[CheckedAction] = field(default_factory=set)
    picks: set[Pick] = field(default_factory=set)
    has_secret: bool = False  # One of them is a secret variable or a secret action.


def hide_places(context: Context, zones: Node, parts: Parts, origins: Origins) -> list[ZoneKind]:
    """Returns the secret boards. The actions and picks that decide their places become secret."""
    kinds = context.rules.zone_kinds.values()
    boards = [k for k in kinds if k.board and k.seen_by in _HIDING]
    boards = [kind for kind in boards if not isinstance(kind.per, CardType)]
    if not boards and not any(kind.is_spanned for kind in kinds):
        return []
    finder = _Finder([*kinds], parts, origins)
    found: dict[ZoneKind, _Causes] = {}
    for kind in boards:
        moves = finder.moves_onto(kind)
        causes = finder.causes(kind, moves)
        is_private = kind.seen_by is SeenBy.OWNER and bool(zones[kind.name]["board"])
        is_meant = bool(causes.picks) or (is_private and not finder.only_fill(moves))
        is_hidden = causes.has_secret or (is_meant and not finder.needs_open_places(kind))
        if is_hidden and not context.runs_as_version_1():
            found[kind] = causes
    for causes in found.values():
        for action in causes.actions:
            action.secret = True
        for pick in causes.picks:
            pick.public = False
    for kind in kinds:
        if kind not in found and not kind.is_spanned:
            continue
        why = "hides which places are taken" if kind in found else "takes large pieces"
        if kind.grows and kind in found:
            span, hint = zones[kind.name]["board"]["grows"].span, "give it a size with `rows` alone"
            context.report(MISPLACED, span, f'"{kind.name}" {why}, so it cannot grow', hint)
        for step in finder.reorderings(kind):
            message = f'"{kind.name}" {why}, so the cards on one place cannot be reordered'
            context.report(MISPLACED, step.span, message, "do that in another zone")
    return [*found]


def _picks_places(action: CheckedAction) -> bool:
    types = (certain(choice.local.type) for choice in action.choices)
    return any(isinstance(one, ZoneOf) or lists_places(one) for one in types)


class _Finder:
    def __init__(self, kinds: list[ZoneKind], parts: Parts, origins: Origins) -> None:
        self._kinds, self._parts, self._origins = kinds, parts, origins
        self._picks = {step.local: step for step in parts.steps if isinstance(step, Pick)}
        self._choosers: dict[Local, list[CheckedAction]] = {
            choice.local: [action] for action in parts.actions for choice in action.choices
        }
        for step in parts.steps:
            if isinstance(step, Decide) and step.result:
                self._choosers[step.result] = [offer.action for offer in step.offers]

    def moves_onto(self, kind: ZoneKind) -> list[Move | MoveFace]:
        return [
            step
            for step in self._parts.steps
            if isinstance(step, Move | MoveFace) and not step.landing.face_up
            if step.zone.type == ZoneOf(kind.holds)
            if self._may_name(step.zone, kind)
        ]

    def _may_name(self, zone: Term, kind: ZoneKind) -> bool:
        named, is_found = self._behind(zone)
        return is_found or any(one.kind is kind for one in named)

    def _behind(self, zone: Term) -> tuple[list[ir.NamedZone], bool]:
        """Gives the zones that it names, and says whether it may be where some card lies."""
        terms = [*self._origins.sources(zone, ZoneOf, KeyedZones)]
        is_found = any(isinstance(one, ir.Apply) and one.operation.locates for one in terms)
        return [one for one in terms if isinstance(one, ir.NamedZone)], is_found

    def causes(self, kind: ZoneKind, moves: list[Move | MoveFace]) -> _Causes:
        causes = _Causes()
        for move in moves:
            actions = self._trace(move.zone, causes)
            causes.has_secret |= any(action.secret for action in actions)
            # A place that the chooser cannot see into, such as a target, is no secret of theirs.
            named = [one for one in self._behind(move.zone)[0] if one.kind is kind]
            if any(map(self._is_seen, named)):
                causes.actions |= actions
            elif not named and kind.seen_by is SeenBy.OWNER and self._is_only_board(kind):
                causes.actions.update(filter(_picks_places, actions))
        return causes

    def _is_only_board(self, kind: ZoneKind) -> bool:
        return [one for one in self._kinds if one.board and one.holds is kind.holds] == [kind]

    def _trace(self, zone: Term, causes: _Causes) -> set[CheckedAction]:
        """Notes the picks and secret variables behind a zone, and gives the actions."""
        actions, waiting, seen = set[CheckedAction](), [zone], set[Local]()
        while waiting:
            term = waiting.pop()
            variables = (one for one in term.reads if isinstance(one, Variable))
            causes.has_secret |= any(map(is_secret, variables))
            for local in term.uses - seen:
                seen.add(local)
                if local in self._choosers:
                    actions.update(self._choosers[local])
                elif local not in self._picks:
                    waiting += self._parts.bindings.get(local, [])
                elif not self._picks[local].openly:
                    causes.picks.add(self._picks[local])
        return actions

    def only_fill(self, moves: list[Move | MoveFace]) -> bool:
        """Says whether each of the moves puts something on every place, as all can tell."""
        filling = {
            step
            for loop in self._parts.steps
            if isinstance(loop, For) and isinstance(loop.items, ir.EachZone)
            for step in loop.body
            if isinstance(step, Move | MoveFace) and ir.is_local(step.zone, loop.local)
        }
        return filling.issuperset(moves)

    def needs_open_places(self, kind: ZoneKind) -> bool:
        """Says whether players choose by what lies on it unseen, or its piles are reordered."""
        terms = [term for action in self._parts.actions for term in terms_of_action(action)]
        contents = (one for one in terms_from(terms) if isinstance(one, ir.Contents))
        named = (zone for one in contents for zone in self._origins.ordering(one))
        is_read = any(zone.kind is kind and not self._is_seen(zone) for zone in named)
        return is_read or any(self.reorderings(kind))

    def _is_seen(self, zone: ir.NamedZone) -> bool:
        is_own = zone.owner is not None and self._origins.is_acting(zone.owner)
        return zone.kind.seen_by is (SeenBy.OWNER if is_own else SeenBy.OTHERS)

    def reorderings(self, kind: ZoneKind) -> Iterator[Shuffle | Reverse]:
        for step in self._parts.steps if kind.ordered else ():
            if isinstance(step, Shuffle | Reverse) and kind in self._origins.zones(step.zone):
                yield step
