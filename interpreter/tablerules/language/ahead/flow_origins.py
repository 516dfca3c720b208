"""Works out what the flow hands to a move: its arguments, and the cards and zones in variables."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from tablerules.language.ahead.certainty import Cause, Value, card_types, either, first_of, narrowed
from tablerules.language.ahead.term_certainty import READ_WHAT_IS_SEEN, TermCertainty
from tablerules.model.ir import terms as ir
from tablerules.model.ir.parts import Parts, handed_on, steps_from
from tablerules.model.ir.steps import (
    CheckedAction,
    Decide,
    For,
    If,
    Move,
    MoveFace,
    Pick,
    SetVariable,
    Step,
    Swap,
    TurnOver,
    While,
    walk,
)
from tablerules.model.ir.term_analysis import zone_kind
from tablerules.model.ir.terms import Local, Term
from tablerules.model.rules import BACK, Asking, Rules
from tablerules.model.types import SeenBy, Variable, ZoneKind

Name = Local | Variable


class FlowOrigins:
    def __init__(self, rules: Rules, parts: Parts) -> None:
        self.rules, self._parts = rules, parts
        self.face_down: set[ZoneKind] = set()  # A card may lie face down in these.
        self._anyone = _Bindings(self, parts, set())
        self.face_down = {*self._turned_down()}
        self._anyone = _Bindings(self, parts, set())

    def stored(self, variable: Variable) -> Value:
        """Gives what a variable holds. It shows its zones, but a card only while that is seen."""
        value = self._anyone.value(variable)
        return Value(value.places, unseen=first_of([value.unseen, value.unknown]))

    def reach(self, variable: Variable) -> set[ZoneKind]:
        """Finds the zones to which a card may be moved once the variable holds it."""
        early, late = self._setup_and_play
        is_set_early = variable in (one.variable for one in early if isinstance(one, SetVariable))
        every, found = self.rules.zone_kinds.values(), set[ZoneKind]()
        for step in (*early, *late) if is_set_early else late:
            if isinstance(step, Move | MoveFace) and (kind := zone_kind(step.zone)):
                found.add(kind)
            elif isinstance(step, Move | MoveFace | Swap):
                types = card_types(step.terms[0].type)
                found.update(one for one in every if one.holds in types)
        return found

    @cached_property
    def _setup_and_play(self) -> list[list[Step]]:
        return [[*steps_from(*steps)] for steps in self._parts.blocks()[:2]]

    def arguments(self, action: CheckedAction) -> list[Value]:
        """Gives `me` and the arguments of an action, as the player who is asked knows them."""
        me, *given = action.procedure.parameters[: action.given]
        bindings = _Bindings(self, self._parts, self._names_of(me))
        return [Value(is_me=True), *map(bindings.local, given)]

    def together_with(self, action: CheckedAction) -> Iterator[tuple[Decide, CheckedAction]]:
        """Yields the actions that others may take at the same time as this one."""
        for step in (one for one in self._parts.steps if isinstance(one, Decide)):
            offered = [offer.action for offer in step.offers]
            is_together = step.kind in (Asking.SEALED, Asking.RACE) and self.rules.players > 1
            if is_together and action in offered:
                yield from ((step, other) for other in offered)

    def _names_of(self, me: Local) -> set[Local]:
        """Finds the locals from which the player has been handed on."""
        asked = {step.me: [step.who] for step in self._parts.steps if isinstance(step, Decide)}
        found = [me]
        for local in found:
            sources = asked.get(local) or self._parts.bindings.get(local, [])
            named = (one.local for one in sources if isinstance(one, ir.LocalValue))
            found += (one for one in dict.fromkeys(named) if one not in found)
        return {*found}

    def _turned_down(self) -> Iterator[ZoneKind]:
        def kinds(term: Term) -> set[ZoneKind]:
            return {place.kind for place in self._anyone.term(term, as_given=True).places}

        steps, every = self._parts.steps, self.rules.zone_kinds.values()
        swapped = {step.one.type for step in steps if isinstance(step, Swap)}
        for step in steps:
            if isinstance(step, TurnOver) and not step.face_up:
                found, may_have_moved = kinds(step.cards), bool(step.cards.uses)
            elif isinstance(step, Move | MoveFace) and _lands_face_down(step):
                found, may_have_moved = kinds(step.zone), False
            else:
                continue
            yield from found
            for type_ in card_types(step.terms[0].type):
                # Whoever gets a card into a hand sees it arrive, unless it is swapped there.
                others = (one for one in every if one.holds is type_)
                if type_ in swapped:
                    yield from others
                elif may_have_moved:
                    yield from (one for one in others if one.seen_by is not SeenBy.OWNER)


def _lands_face_down(step: Move | MoveFace) -> bool:
    has_back = any(BACK in one.faces for one in card_types(step.terms[0].type))
    return step.landing.face_up is False or (isinstance(step, MoveFace) and has_back)


def chosen(items: Value) -> Value:
    """Gives a pick as its player knows it. A card that may be hidden is picked by its place."""
    return Value(items.places, unseen=first_of([items.unseen, items.unplaced, items.unknown]))


class _Bindings:
    """Joins all values that a name is ever given, for a player who goes by these locals."""

    def __init__(self, origins: FlowOrigins, parts: Parts, me: set[Local]) -> None:
        self._parts, self._me = parts, me
        self.rules, self.face_down = origins.rules, origins.face_down
        self._origins = origins
        self._values: dict[Name, Value] = {}
        self._is_settling = False

    def stored(self, variable: Variable) -> Value:
        return self._origins.stored(variable)

    def reach(self, variable: Variable) -> set[ZoneKind]:
        return self._origins.reach(variable)

    def value(self, name: Name) -> Value:
        if name not in self._values:
            self._values[name] = Value()
            if not self._is_settling:
                self._settle()
        return self._values[name]

    def local(self, local: Local) -> Value:
        """Gives a local's value, whose cards may have been moved since it was set."""
        if local in self._me:
            return Value(is_me=True)
        return self._terms().anywhere(self.value(local), local.type, local.span)

    def term(self, term: Term, as_given: bool = False) -> Value:
        find = self.value if as_given else self.local
        return self._terms().of(term, {local: find(local) for local in term.uses})

    def _terms(self) -> TermCertainty:
        what = "whether a move is possible"
        return TermCertainty(
            self, lambda dry_run, _: Value(unknown=Cause(dry_run.span, what, READ_WHAT_IS_SEEN))
        )

    def _settle(self) -> None:
        self._is_settling, before = True, None
        while before != self._values:
            before = {**self._values}
            for name, value in before.items():
                self._values[name] = narrowed(either(value, *self._given(name)), name.type)
        self._is_settling = False

    def _given(self, name: Name) -> Iterator[Value]:
        actions = self._choosing.get(name, {})
        sources = [*actions] or self._parts.bindings.get(name, [])
        for source in sources:
            value = self.term(source)
            if card_types(name.type):
                value = replace(value, places=self.term(source, as_given=True).places)
            if source in self._laid_open:
                value = Value(value.places)
            elif name in self._picks:
                value = self._picked(self._picks[name], value)
            elif source in actions:
                value = self._chosen(actions[source], chosen(value))
            # Which of several values it has may go by a secret.
            guards = self._guards.get(source, []) if sources[1:] and isinstance(name, Local) else []
            yield value.doubted(*(self.term(guard).unknown for guard in guards))

    def _picked(self, pick: Pick, items: Value) -> Value:
        cause = Cause(pick.span, "a pick that is not told", READ_WHAT_IS_SEEN)
        if not card_types(pick.local.type):
            return Value(items.places, unknown=None if pick.public else cause)
        is_hidden = items.unseen or any(place.is_hidden for place in items.places)
        return Value(items.places, unseen=cause if is_hidden else None)

    def _chosen(self, action: CheckedAction, pick: Value) -> Value:
        if action.secret and action.procedure.parameters[0] not in self._me:
            return pick.doubted(Cause(action.procedure.span, "a secret move", READ_WHAT_IS_SEEN))
        return pick

    @cached_property
    def _choosing(self) -> dict[Name, dict[Term, CheckedAction]]:
        """Has, for each name of a player's pick, the list that it comes from, and the action."""
        found: dict[Name, dict[Term, CheckedAction]] = {}
        for step in (one for one in self._parts.steps if isinstance(one, Decide)):
            for action in (offer.action for offer in step.offers):
                for choice in action.choices:
                    for name in filter(None, (choice.local, step.result)):
                        found.setdefault(name, {})[choice.source] = action
        return found

    @cached_property
    def _picks(self) -> dict[Name, Pick]:
        return {step.local: step for step in self._parts.steps if isinstance(step, Pick)}

    @cached_property
    def _guards(self) -> dict[Term, list[Term]]:
        """Has, for each value that a step hands on, the terms that decide whether it runs."""
        found: dict[Term, list[Term]] = {}
        for step in self._parts.steps:
            if isinstance(step, If | For | While):
                for _, value in (pair for inner in walk([step]) for pair in handed_on(inner)):
                    found.setdefault(value, []).extend(step.terms)
        return found

    @cached_property
    def _laid_open(self) -> set[Term]:
        """Finds the values of variables that are cards which the same steps lay in open view."""
        return {
            step.value
            for block in self._parts.blocks()
            for step in block
            if isinstance(step, SetVariable) and isinstance(step.value, ir.LocalValue)
            if any(_lays_open(other, step.value.local) for other in block)
        }


def _lays_open(step: Step, card: Local) -> bool:
    match step:
        case Move(cards=ir.Listing(items=[moved]), zone=ir.NamedZone(kind=kind)):
            is_open = kind.seen_by in (SeenBy.EVERYONE, SeenBy.TOP_ONLY)
            return ir.is_local(moved, card) and is_open and step.landing.face_up is not False
    return False
