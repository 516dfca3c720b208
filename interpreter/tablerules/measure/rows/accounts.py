"""Numbers a game's resources, and the moves and steps by which they come and go."""

from collections import defaultdict
from itertools import product
from math import prod
from typing import NamedTuple

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.span import Span
from tablerules.measure.rows.card_uses import MOST_GOODS, CardUses, picked_type, reached, words_of
from tablerules.model.ir import steps as ir
from tablerules.model.ir.parts import Parts, entered, terms_of_action
from tablerules.model.ir.steps import CheckedAction, Procedure
from tablerules.model.ir.terms import Term, WithEntry
from tablerules.model.types import (
    NUMBER,
    PLAYER,
    TEAM,
    CardType,
    Enum,
    FaceOf,
    MapOf,
    SeenBy,
    Variable,
    ZoneKind,
    ZoneOf,
    certain,
)

_MOST_ENTRIES, _MOST_PICKS = 2048, 256  # in all, and of one action
# How an action's pick is told from its others.
BY_VALUE, BY_CARD, BY_FACE, BY_SPACE = range(4)


class Resource(NamedTuple):
    name: str
    is_cards: bool = False  # They are cards of many kinds, which do not stand for each other.
    is_allowance: bool = False  # The rules fill it up again, as they do a turn's actions.
    is_told: bool = True


class Entry(NamedTuple):
    """An entry of the ledger is an action with its first picks, or a procedure of the flow."""

    source: str
    picks: tuple[str, ...] = ()
    is_action: bool = True
    picks_card: bool = False

    @property
    def name(self) -> str:
        return " ".join((self.source, *self.picks))


class Source(NamedTuple):
    """Its own entry is followed by one for each value of the first pick, and then of the second."""

    entry: int
    picks: tuple[tuple[int, int], ...] = ()  # how each is told apart, and how many values it has
    needs: frozenset[int] = frozenset()  # the resources that decide whether it can be taken
    offers: frozenset[str] = frozenset()  # the actions that may be taken in its course


class Accounts:
    """Each has a number, which is the same in every process."""

    def __init__(self, compiled: Compiled, card_uses: CardUses) -> None:
        self._rules, parts = compiled.rules, Parts(compiled.checked)
        self.resources: list[Resource] = []
        self.variables: dict[Variable, range] = {}  # each with its resources
        self.zones: dict[ZoneKind, range] = {}
        self.entries: list[Entry] = []
        self.sources: list[Source] = []
        self.actions: dict[str, int] = {}  # the number of each one's source
        self.spans: dict[Span, int] = {}  # the source of each step that has only one
        self.kinds: dict[CardType, list[str]] = defaultdict(list)  # their labels
        self.kind_places = [self._add_kind(one.type, one.label) for one in self._rules.kinds]
        self._add_variables(compiled, parts)
        for zone in self._rules.zone_kinds.values():
            if zone.per in (PLAYER, TEAM):
                self._add_zone(zone, zone.holds in card_uses.goods)
        self._add_sources(compiled, parts)

    def _add_kind(self, type_: CardType, label: str) -> int:
        self.kinds[type_].append(label)
        return len(self.kinds[type_]) - 1

    def _add(self, resources: list[Resource]) -> range:
        self.resources += resources
        return range(len(self.resources) - len(resources), len(self.resources))

    def _add_variables(self, compiled: Compiled, parts: Parts) -> None:
        """A resource is a number that goes up or down. A common one must do so by an action."""
        settings = [step for step in parts.steps if isinstance(step, ir.SetVariable)]
        in_actions = {step for one in parts.actions for step in reached(one.procedure.body)}
        counted = {
            step.variable
            for step in settings
            if _is_relative(step.value, step.variable) and (step.owner or step in in_actions)
        }
        in_setup = set(reached(compiled.checked.setup.body))
        refilled = {
            step.variable
            for step in settings
            if not _is_relative(step.value, step.variable) and step not in in_setup
        }
        owners = (PLAYER, TEAM, None) if (self._rules.teams or self._rules.players) == 1 else ()
        for variable in self._rules.variables.values():
            type_, names = certain(variable.type), [variable.name]
            if isinstance(type_, MapOf) and isinstance(type_.key, Enum):
                names, type_ = [f"{word} in {names[0]}" for word in type_.key.values], type_.value
            is_owned = variable.per in (PLAYER, TEAM, *owners) and not variable.is_internal
            if variable in counted and is_owned and type_ is NUMBER and len(names) <= MOST_GOODS:
                each = [
                    Resource(name, False, variable in refilled, not variable.quiet)
                    for name in names
                ]
                self.variables[variable] = self._add(each)

    def _add_zone(self, zone: ZoneKind, holds_goods: bool) -> None:
        if holds_goods:
            labels = self.kinds[zone.holds]
            each = [Resource(f"{label} in {zone.name}", is_told=not zone.key) for label in labels]
        else:
            is_hand = zone.seen_by in (SeenBy.OWNER, SeenBy.OTHERS)
            each = [Resource(f"cards in {zone.name}", is_cards=True, is_told=is_hand)]
        self.zones[zone] = self._add(each)

    def _add_sources(self, compiled: Compiled, parts: Parts) -> None:
        """A procedure that several share has no source, so it works for whoever has called it."""
        found: dict[Span, set[int]] = defaultdict(set)
        named = [one for one in parts.actions if one.number != ir.NO_ACTION]
        of_actions = {step for one in named for step in reached(one.procedure.body)}
        roots = [compiled.checked.setup, compiled.checked.play]
        called = (x for root in roots for x in reached(root.body) if isinstance(x, ir.Call))
        procedures = dict.fromkeys([*roots, *(one for step in called for one in entered(step))])
        phases: dict[str, int] = {}
        for procedure in procedures:
            is_phase = procedure in roots or _is_phase(procedure, of_actions)
            if is_phase and procedure.name not in phases:
                phases[procedure.name] = len(self.sources)
                self.sources.append(Source(len(self.entries)))
                name = "the course of play" if procedure is roots[1] else procedure.name
                self.entries.append(Entry(name, is_action=False))
            for step in ir.walk(procedure.body):
                found[step.span].add(phases.get(procedure.name, -1))
        for action in named:
            if action.procedure.name not in self.actions:
                self._add_action(action)
            for step in reached(action.procedure.body):
                found[step.span].add(self.actions[action.procedure.name])
        self.spans = {span: max(each) for span, each in found.items() if len(each) == 1}
        self.spans = {span: source for span, source in self.spans.items() if source >= 0}

    def _add_action(self, action: CheckedAction) -> None:
        name, picks, words = action.procedure.name, [], list[list[str]]()
        for how, names in self.picks_of(action):
            size = len(names) * prod(map(len, words))
            if size > _MOST_PICKS or len(self.entries) + size > _MOST_ENTRIES:
                break
            picks.append((how, len(names)))
            words.append(names)
        reads = {read for term in terms_of_action(action) for read in term.reads}
        held = (*self.variables.items(), *self.zones.items())
        needs = (resource for where, own in held if where in reads for resource in own)
        decisions = (one for one in reached(action.procedure.body) if isinstance(one, ir.Decide))
        offers = (one.name for step in decisions for one in entered(step))
        self.actions[name] = len(self.sources)
        self.sources.append(
            Source(len(self.entries), tuple(picks), frozenset(needs), frozenset(offers))
        )
        picks_card = any(how in (BY_CARD, BY_FACE) for how, _ in picks)
        self.entries.append(Entry(name))
        self.entries += (Entry(name, each, True, picks_card) for each in product(*words) if each)

    def picks_of(self, action: CheckedAction) -> list[tuple[int, list[str]]]:
        """List its first picks that have few values: a card, or up to two words."""
        found: list[tuple[int, list[str]]] = []
        for choice in action.choices[:2]:
            type_ = picked_type(choice)
            if words := words_of(choice):
                found.append((BY_SPACE if isinstance(type_, ZoneOf) else BY_VALUE, words.values))
                continue
            if isinstance(type_, CardType | FaceOf) and not (found or choice.size or choice.sets):
                is_face = isinstance(type_, FaceOf)
                labels = self.kinds[type_.card if isinstance(type_, FaceOf) else type_]
                found.append((BY_FACE if is_face else BY_CARD, labels))
            break
        return found


def _is_relative(value: Term, variable: Variable) -> bool:
    return variable in (value.value if isinstance(value, WithEntry) else value).reads


def _is_phase(procedure: Procedure, of_actions: set[ir.Step]) -> bool:
    """Say whether the author has named it, and no action calls it."""
    return procedure.name.isidentifier() and of_actions.isdisjoint(procedure.body)
