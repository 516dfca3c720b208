"""Finds the steps of an action that are tried for a condition on the state after it.

A step is left out if it pauses, or goes by something that the mover does not know. All that it may
change is then unknown too, and a condition that reads any of that is refused.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from tablerules.diagnostics.catalogue import ASKS_ITSELF, UNFORESEEABLE
from tablerules.language.ahead.certainty import (
    Cause,
    Doubts,
    Location,
    Place,
    Value,
    card_types,
    either,
    first_of,
    narrowed,
)
from tablerules.language.ahead.dry_run_slices import Access, paid, sliced
from tablerules.language.ahead.flow_origins import FlowOrigins, chosen
from tablerules.language.ahead.term_certainty import READ_WHAT_IS_SEEN, TermCertainty
from tablerules.language.context import Context
from tablerules.model.ir import steps as ir
from tablerules.model.ir import terms
from tablerules.model.ir.operations import Reads
from tablerules.model.ir.steps import CheckedAction, Procedure, Step
from tablerules.model.ir.terms import Local
from tablerules.model.types import BOOLEAN, NUMBER, PLAYER, SeenBy, ZoneKind

Names = dict[Local, Value]
_GOING_ON = Reads.ORDER  # As a location, it stands for whether the action's steps have not ended.
_BEFORE_CHANCE = "let the condition read only what chance leaves alone"
_CHOOSE_FIRST = "make that pick one of the action's `with`, or read only what it leaves alone"
_OWN_ONLY = "read only what the player alone can change, or use `that`"
_ENDLESS = "ask about an action that has no such condition"


class _Trip(NamedTuple):
    """Says that cards may have gone from one kind of zone to a place."""

    source: ZoneKind
    target: Place
    blindly: Cause | None  # Which of the source's cards have gone is a secret.


def dry_runs_of(action: CheckedAction) -> list[terms.DryRun]:
    return [one.that for one in action.conditions if isinstance(one.that, terms.DryRun)]


class DryRunPlanner:
    def __init__(self, context: Context, origins: FlowOrigins, actions: list[CheckedAction]):
        self.origins, self._context = origins, context
        self._unplanned = {
            one.procedure: action for action in actions for one in dry_runs_of(action)
        }
        self._begun: set[Procedure] = set()
        # Dry runs within dry runs would otherwise be gone through once for each way to them.
        self.nested: dict[object, tuple[Value, set[Location]]] = {}

    def plan(self, dry_run: terms.DryRun) -> bool:
        """Fills in the steps, and says whether they are there: not if they ask about themselves."""
        if action := self._unplanned.pop(dry_run.procedure, None):
            self._begun.add(dry_run.procedure)
            dry_run.procedure.body = self._steps(dry_run, action)
            self._begun.remove(dry_run.procedure)
        return dry_run.procedure not in self._begun

    def _steps(self, dry_run: terms.DryRun, action: CheckedAction) -> list[Step]:
        run = _Run(self)
        args = run.with_choices(action, self.origins.arguments(action))
        for decision, other in self.origins.together_with(action):
            cause = Cause(decision.span, "the others' moves", _OWN_ONLY)
            _Run(self).note_as_another(other, cause, run.terms.doubts)
        procedure, outcome = run.dry_run(action.procedure, dry_run, args)
        if doubt := outcome.unknown:
            problem = ASKS_ITSELF if doubt.mend is _ENDLESS else UNFORESEEABLE
            message = f"the player cannot tell this before the move: it may depend on {doubt.what}"
            whence = f"that comes from {doubt.span}"
            self._context.report(problem, dry_run.span, message, whence, doubt.mend)
            return []
        return paid(sliced(procedure, run.accesses, run.terms.reads), self._context.rules)


class _Run:
    """Goes through an action's steps, and copies those that can be tried."""

    def __init__(self, planner: DryRunPlanner) -> None:
        self._planner = planner
        self.terms = TermCertainty(planner.origins, self._nested_dry_run)
        self.accesses: dict[Step, Access] = {}
        self._trips: list[_Trip] = []
        self._not_own: set[Location] = set()  # Of these, it may change more than the player's own.
        self._copies: dict[object, tuple[Procedure, list[_Trip]]] = {}
        self._met_again: set[object] = set()

    def with_choices(self, action: CheckedAction, given: list[Value]) -> list[Value]:
        names = dict(zip(action.procedure.parameters, given, strict=False))
        for choice in action.choices:
            items = chosen(self.terms.of(choice.source, names))
            names[choice.local] = narrowed(items, choice.local.type)
        return [*names.values()]

    def dry_run(
        self, procedure: Procedure, dry_run: terms.DryRun, args: list[Value]
    ) -> tuple[Procedure, Value]:
        """Gives the steps and the condition's value. `terms.reads` then has what that reads."""
        copy = self._procedure(procedure, args, None)
        names, self.terms.reads = dict(zip(procedure.parameters, args, strict=True)), set()
        _follow(names, self._trips)
        return copy, self.terms.result(dry_run.test, [*names.values()])

    def note_as_another(self, action: CheckedAction, cause: Cause, doubts: Doubts) -> None:
        """Adds to the mover's doubts what this action may change if another player takes it."""
        args = self.with_choices(action, self._planner.origins.arguments(action))
        self._procedure(action.procedure, args, cause)
        doubts.unseen |= self.terms.doubts.unseen
        for location in {*self.terms.doubts.unknown, *self.terms.doubts.of_others} - {_GOING_ON}:
            is_own = getattr(location, "per", None) is PLAYER and location not in self._not_own
            (doubts.of_others if is_own else doubts.unknown)[location] = cause

    def _nested_dry_run(self, dry_run: terms.DryRun, args: list[Value]) -> Value:
        if not self._planner.plan(dry_run):
            return Value(unknown=Cause(dry_run.span, "its own answer, without end", _ENDLESS))
        doubts, known = self.terms.doubts.copy(), self._planner.nested
        doubts.unknown.pop(_GOING_ON, None)
        key = dry_run.procedure, *args, *(frozenset(one.items()) for one in vars(doubts).values())
        if key not in known:
            inner = _Run(self._planner)
            inner.terms.doubts = doubts
            _, outcome = inner.dry_run(dry_run.procedure, dry_run, args)
            reads = inner.terms.reads.union(*(one.reads for one in inner.accesses.values()))
            known[key] = outcome, {one for one in reads if not isinstance(one, Local)}
        outcome, reads = known[key]
        self.terms.reads |= reads
        return outcome

    def _procedure(self, procedure: Procedure, args: list[Value], doubt: Cause | None) -> Procedure:
        key = procedure, *args, doubt is None, len(self.terms.doubts)
        self._met_again.add(key)
        if key not in self._copies:
            copy, trips = self._copies[key] = replace(procedure, body=[]), list[_Trip]()
            start, known = len(self._trips), len(self._copies)
            while True:
                self._met_again.discard(key)
                before = len(trips), len(self.terms.doubts)
                names = dict(zip(procedure.parameters, args, strict=True))
                copy.body = self._steps(procedure.body, names, doubt)
                trips[:] = dict.fromkeys(self._trips[start:])
                # A call of itself has met the trips and the doubts as they were before its end.
                if key not in self._met_again or before == (len(trips), len(self.terms.doubts)):
                    break
                self._copies = dict(islice(self._copies.items(), known))
            del self._trips[start:]
        copy, trips = self._copies[key]
        self._trips += trips
        return copy

    def _steps(self, steps: list[Step], names: Names, doubt: Cause | None) -> list[Step]:
        kept: list[Step] = []
        for step in steps:
            start, self.terms.reads = len(self._trips), set()
            kept += self._step(step, names, doubt or self.terms.doubts.unknown.get(_GOING_ON))
            _follow(names, self._trips[start:])
        return kept

    def _step(self, step: Step, names: Names, doubt: Cause | None) -> list[Step]:
        if isinstance(step, ir.Say | ir.Show | ir.Tell | ir.HandBack):
            return []
        if isinstance(step, ir.Decide | ir.Turns | ir.Pick | ir.Shuffle):
            self._pause(step, names)
            return []
        if isinstance(step, ir.For | ir.While):
            return self._loop(step, names, doubt)
        values, reads = [self.terms.of(term, names) for term in step.terms], self.terms.reads
        if isinstance(step, ir.Call):
            return self._call(step, values, doubt)
        doubt = first_of([doubt, *(one.unknown for one in values)])
        if isinstance(step, ir.If):
            then = self._steps(step.then, names, doubt) if self._may_hold(step, names) else []
            otherwise = self._steps(step.otherwise, names, doubt)
            return [] if doubt else self._kept(step.but(then=then, otherwise=otherwise), reads)
        writes, doubt = self._effect(step, values, names, doubt)
        if not doubt:
            return self._kept(step.but(), reads, writes)
        self._lose((one for one in writes if not isinstance(one, Local)), doubt)
        return []

    def _may_hold(self, step: ir.If, names: Names) -> bool:
        """Rules out the trigger of a zone that the card cannot have entered or left."""
        if not isinstance(test := step.condition, terms.Crosses):
            return True
        return any(one.kind is test.kind for one in self.terms.of(test.inside, names).places)

    def _kept(
        self, step: Step, reads: set[Location], writes: Iterable[Location] = ()
    ) -> list[Step]:
        used = (local for term in step.terms for local in term.uses)
        self.accesses[step] = Access(reads.union(used), {*writes})
        return [step]

    def _lose(self, locations: Iterable[Location], cause: Cause) -> None:
        for location in locations:
            self.terms.doubts.unknown.setdefault(location, cause)

    def _hide(self, places: Iterable[Place], cause: Cause | None) -> None:
        if cause:
            for place in places:
                self.terms.doubts.unseen.setdefault(place.kind, cause._replace(shows_back=False))

    def _until_settled(self, names: Names, round_: Callable[[], list[Step]]) -> list[Step]:
        while True:
            before = {**names}, len(self.terms.doubts)
            steps = round_()
            if before == (names, len(self.terms.doubts)):
                return steps

    def _loop(self, step: ir.For | ir.While, names: Names, doubt: Cause | None) -> list[Step]:
        if isinstance(step, ir.For):
            names[step.local] = self.terms.of(step.items, names)
        reads = self.terms.reads

        def round_() -> list[Step]:
            self.terms.reads = reads
            if isinstance(step, ir.For):
                head = names[step.local]
            else:
                head = self.terms.of(step.condition, names)
            body = self._steps(step.body, names, doubt or head.unknown)
            return [] if doubt or head.unknown else self._kept(step.but(body=body), reads)

        return self._until_settled(names, round_)

    def _call(self, step: ir.Call, values: list[Value], doubt: Cause | None) -> list[Step]:
        span, reads, given = step.span, self.terms.reads, values[len(values) - len(step.args) :]
        doubt = doubt or (values[0].unknown if step.row else None)
        # No step that is tried reads an unknown argument, which might fail to be worked out.
        args = tuple(
            terms.Constant(arg.type, span, None) if value.unknown else arg
            for arg, value in zip(step.args, given, strict=True)
        )
        copies = [one and self._procedure(one, given, doubt) for one in step.procedures]
        if doubt:
            return []
        calls = [ir.Call(span, step.name, (one,), None, args) for one in copies]
        if not step.row:
            return self._kept(calls[0], reads)
        # Few rows are left once the steps are sliced, so each gets an `if`.
        row, steps = Local("row", step.row.type, span), list[Step]()
        for number in (number for number, copy in enumerate(copies) if copy):
            both = terms.read_local(row, span), terms.Constant(NUMBER, span, number)
            then = self._kept(calls[number], reads)
            test = terms.Compare(BOOLEAN, span, "==", *both)
            steps += self._kept(ir.If(span, test, then, []), set())
        return self._kept(ir.SetLocal(span, row, step.row, is_new=True), reads, [row]) + steps

    def _pause(self, step: ir.Decide | ir.Turns | ir.Pick | ir.Shuffle, names: Names) -> None:
        chance = Cause(step.span, "chance", _BEFORE_CHANCE)
        decision = Cause(step.span, "a later decision", _CHOOSE_FIRST)

        def decide(step: ir.Decide) -> list[Step]:
            names[step.me] = Value(unknown=decision)
            for offer in step.offers:
                given = [self.terms.of(arg, names) for arg in offer.args]
                args, start = self.with_choices(offer.action, given), len(self._trips)
                self._procedure(offer.action.procedure, args, decision)
                _follow(names, self._trips[start:])
                if step.result:
                    names[step.result] = args[-1].doubted(decision)
            return []

        match step:
            case ir.Pick():
                names[step.local] = self.terms.of(step.items, names).doubted(chance)
            case ir.Shuffle():
                zone = self.terms.of(step.zone, names)
                self._hide((one for one in zone.places if one.kind.ordered), chance)
            case ir.Turns():
                names[step.me], body = Value(unknown=decision), step.body + step.ending
                self._until_settled(names, lambda: self._steps(body, names, decision))
            case ir.Decide():
                self._until_settled(names, lambda: decide(step))

    def _effect(
        self, step: Step, values: list[Value], names: Names, doubt: Cause | None
    ) -> tuple[list[Location], Cause | None]:
        """Gives what the effect may change, and why it cannot be tried."""
        match step:
            case ir.SetLocal():
                earlier = [] if step.is_new else [names[step.local]]
                names[step.local] = either(*earlier, values[0].doubted(doubt))
                return [step.local], doubt
            case ir.SetVariable():
                if not (step.owner and values[1].is_me):
                    self._not_own.add(step.variable)
                if step.owner and step.owner.type is not step.variable.per:
                    doubt = doubt or self.terms.read_holders()
                return [step.variable], first_of([doubt, *(one.unseen for one in values)])
            case ir.EndTurn() | ir.EndGame():
                return [_GOING_ON], doubt
            case ir.ExtraTurn() | ir.GiveTurn() | ir.Skip() | ir.ReverseDirection():
                return [Reads.TURNS], doubt
            case ir.Move() | ir.MoveFace():
                cards, zone = values
                limited = [one for one in zone.places if one.kind.capacity]
                doubt = doubt or self.terms.count_of(limited, step.span)
                self._travel(step, cards, zone.places, doubt)
            case ir.Swap():
                doubt = doubt or self.terms.read_places(either(*values).places)
                doubt = first_of([doubt, *(one.unplaced for one in values)])
                for cards, other in (values, values[::-1]):
                    self._travel(step, cards, other.places, doubt)
            case _:  # The cards stay where they are, but may read otherwise.
                whole = either(*values)
                self._uncover(step, whole.places)
                if cause := doubt or whole.unplaced:
                    self._hide(whole.places, cause)
                    return [], cause
        places = either(*values).places
        self._not_own.update(place.kind for place in places if not place.is_own)
        return [place.kind for place in places], doubt

    def _travel(
        self, step: Step, cards: Value, targets: frozenset[Place], doubt: Cause | None
    ) -> None:
        hiding = {place: self.terms.hiding(place, step.span) for place in cards.places}
        doubts = self.terms.doubts
        for place, cause in hiding.items():
            if cause and cards.unplaced:
                is_own_hidden = self.terms.hiding(Place(place.kind, is_own=True), step.span)
                lost = doubts.unknown if is_own_hidden else doubts.of_others
                lost.setdefault(place.kind, cards.unplaced)
        self._hide(targets, cards.unseen)
        for place, cause in hiding.items():
            kind = place.kind
            is_mixed = kind in doubts.unseen or not kind.ordered
            blindly = cause if cards.unseen and is_mixed else None
            self._trips += (_Trip(kind, target, doubt or blindly) for target in targets)
        self._uncover(step, cards.places)

    def _uncover(self, step: Step, places: frozenset[Place]) -> None:
        for place in places:
            if place.kind.seen_by is SeenBy.TOP_ONLY:
                what = f'a card under the top of "{place.kind.name}"'
                self._hide([place], Cause(step.span, what, READ_WHAT_IS_SEEN))


def _follow(names: Names, trips: list[_Trip]) -> None:
    """Follows the cards that these names hold through the moves."""
    for local, value in names.items() if trips else ():
        while card_types(local.type):
            kinds = {place.kind for place in value.places}
            taken = [trip for trip in trips if trip.source in kinds]
            value = replace(
                value,
                places=value.places.union(trip.target for trip in taken),
                unplaced=first_of([value.unplaced, *(trip.blindly for trip in taken)]),
            )
            if value == names[local]:
                break
            names[local] = value
