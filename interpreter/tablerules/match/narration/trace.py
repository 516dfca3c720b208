"""Follows a traced game, and works out which of its steps and values one viewer can know.

A term is known if it can be worked out with all else covered. A name is known if the term that
gave it was, and a step is known to have run if all conditions that led to it are. Cards count as
known a little early: where the very next thing that happens to them, within the move, shows them.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tablerules.compiler.presentation import Presentation
from tablerules.engine import log
from tablerules.engine.memo import cached_property
from tablerules.engine.sight import ALL_SEEING, sees
from tablerules.engine.table import Table
from tablerules.knowledge.secret_reads import BLANK, Blank, Cover, Unknown, cards_in, if_known
from tablerules.model.ir.steps import NO_ACTION
from tablerules.model.ir.terms import Local, Term
from tablerules.model.ir.trace_probes import At, Probe
from tablerules.model.rules import BACK, Landing
from tablerules.model.types import LABEL, FaceOf, ListOf, Type, certain

_MOST_TABLES = 2_000  # kept for one move. Beyond them, nothing more is known.


class _Binding(NamedTuple):
    """Where a name got its value."""

    visit: "ProbeVisit"
    term: Term | None  # None: it is public
    me: tuple[Local, int] | None = None  # whom a decision asked


@dataclass
class Onlooker:
    presentation: Presentation
    viewer: int
    race_is_open: bool = False  # the viewer can tell which of the latest reactions were right


@dataclass(eq=False)
class ProbeVisit:
    """One passing of a probe."""

    onlooker: Onlooker
    probe: Probe
    table: Table | None
    values: dict[Local, Any]
    logged: int  # entries of the raw log so far, the forgotten ones included
    parent: "ProbeVisit | None"  # an action has none: that it is taken is public
    origins: dict[Local, _Binding | None]  # None for itself: a circle would keep its table alive
    exits: tuple["ProbeVisit", ...]
    touched: set[int] = field(default_factory=set)  # by the effect that it follows
    shown: set[int] = field(default_factory=set)
    flashed: set[int] = field(default_factory=set)  # shown to all, and left where they lie
    mixes: bool = False
    known: frozenset[int] = frozenset()
    passing: frozenset[int] = frozenset()  # those of the known cards that are only shown to all
    told: bool = False  # its sentence stands for the card traffic within it

    def lineage(self) -> Iterator["ProbeVisit"]:
        visit: ProbeVisit | None = self
        while visit:
            yield visit
            visit = visit.parent

    @cached_property
    def cover(self) -> Cover:
        if self.table is None:
            raise Unknown
        return Cover(self.table, self.onlooker.viewer, self.known)

    @cached_property
    def covered(self) -> Table:
        cover = self.cover
        assert self.table is not None
        return cover.lay_on(self.table.clone())

    @cached_property
    def is_open(self) -> bool:
        """Says whether the viewer can tell why the steps within it run."""
        if self.probe.action and self.probe.action.secret:
            return self.is_own
        return if_known(lambda: [self.checked(term) for term in self.probe.guards]) is not None

    @property
    def is_own(self) -> bool:
        return self.onlooker.viewer in (self.values[self.probe.parameters[0]], ALL_SEEING)

    @property
    def is_known(self) -> bool:
        return all(one.is_open for start in (self, *self.exits) for one in start.lineage())

    def value(self, term: Term, me: tuple[Local, int] | None = None) -> Any:
        """Work out a term as the viewer can. Raises Unknown or Fault."""
        return self.onlooker.presentation.value(
            term, self.covered, lambda local: me[1] if me and local is me[0] else self.local(local)
        )

    def checked(self, term: Term, me: tuple[Local, int] | None = None) -> set[int]:
        """Return the cards in a term's value. Raises Unknown for a blank one too."""
        return set(cards_in(term.type, self.value(term, me)))

    def local(self, local: Local) -> Any:
        """Return a name's value, with blanks for the cards that the viewer has lost track of."""
        if local not in self.origins:
            raise Unknown
        origin = self._origin(local)
        if origin.term is not None:
            origin.visit.checked(origin.term, origin.me)
        elif origin.visit.probe.decision and not self.onlooker.race_is_open:
            raise Unknown
        value = _masked(local.type, self.values[local], lambda card: self._follows(card, local))
        if value is BLANK and isinstance(local.type, FaceOf) and local in origin.visit.probe.laid:
            assert self.table is not None
            card, face = self.values[local]
            kind = self.table.rules.kinds[self.table.kinds[card]]
            if kind.type.faces[face] == BACK:
                return Blank(kind.looks[face].record[LABEL])
        return value

    def _origin(self, local: Local) -> _Binding:
        return self.origins[local] or _Binding(self, None)

    def _follows(self, card: int, local: Local) -> bool:
        source, term, _ = self._origin(local)
        unknown, then, now = self.cover.unknown, source.table, self.table
        if then is None or now is None:
            return False
        zone = then.where[card]
        placed = then.rules.zones[zone].kind.ordered
        if source.probe.action and term is None:
            in_sight = sees(then, self.onlooker.viewer, card)
            if not (in_sight or placed or local in source.probe.laid):
                return False
        elif source.probe.at is At.EFFECT:  # chance picked it
            placed = False
        return card not in unknown or (placed and then.zones[zone] is now.zones[zone])


def _masked(type_: Type, value: Any, follows: Callable[[int], bool]) -> Any:
    type_ = certain(type_)
    if all(map(follows, cards_in(type_, value))):
        return value
    if isinstance(type_, ListOf):  # the order of hidden ones must not show
        items = [_masked(type_.item, item, follows) for item in value]
        return tuple(sorted(items, key=lambda item: item is BLANK))
    return BLANK


class _Touches(log.Reader):
    def __init__(self, visit: ProbeVisit, table: Table, viewer: int) -> None:
        self._visit, self._table, self._viewer = visit, table, viewer

    def _note(self, cards: log.Cards) -> None:
        self._visit.touched.update(cards)
        self._visit.shown.update(c for c in cards if sees(self._table, self._viewer, c))

    def move(self, cards: log.Cards, target: int, landing: Landing) -> None:
        self._note(cards)

    def turn(self, cards: log.Cards, face_up: bool) -> None:
        self._note(cards)

    def swap(self, one: int, other: int) -> None:
        self._note((one, other))

    def show(self, cards: log.Cards, seats: tuple[int, ...] | None) -> None:
        if seats is None or self._viewer in seats:
            self._visit.shown.update(cards)
        if seats is None:
            self._visit.flashed.update(cards)

    def roll(self, sides: tuple[tuple[int, int], ...]) -> None:
        self._visit.mixes = True

    def shuffle(self, zone: int, order: log.Cards) -> None:
        self._visit.mixes = True

    def pick(self, type_: Type, items: tuple[Any, ...], item: Any, public: bool) -> None:
        self._visit.mixes = True


@dataclass
class _TracedFrame:
    visits: dict[Probe, ProbeVisit] = field(
        default_factory=dict
    )  # the latest of each, in that order
    origins: dict[Local, _Binding] = field(default_factory=dict)


def _copies(frames: dict[int, _TracedFrame]) -> dict[int, _TracedFrame]:
    return {at: _TracedFrame({**one.visits}, {**one.origins}) for at, one in frames.items()}


class Trace:
    def __init__(self, presentation: Presentation, viewer: int) -> None:
        self.onlooker = Onlooker(presentation, viewer)
        self._visits: list[ProbeVisit] = []
        self._frames: dict[int, _TracedFrame] = {}
        self._exits: tuple[ProbeVisit, ...] = ()
        self._latest: ProbeVisit | None = None
        self.forgotten = 0  # So many entries have been taken off the front of the table's log.

    def checkpoint(self) -> Callable[[], None]:
        """Return a function that goes back to this moment, which must lie between two moves."""
        frames = _copies(self._frames)
        rest = self._exits, self._latest, self.onlooker.race_is_open, self.forgotten

        def go_back() -> None:
            self._frames, self._visits = _copies(frames), []
            self._exits, self._latest, self.onlooker.race_is_open, self.forgotten = rest

        return go_back

    def forget(self, table: Table) -> None:
        """Let go of the log, and of the steps that have ended, as each holds a table."""
        self.forgotten += len(table.log)
        table.log, table.history = [], []
        self._frames = {at: one for at, one in self._frames.items() if at <= len(table.frames)}
        for frame in self._frames.values():
            running = [*next(reversed(frame.visits.values())).lineage()]
            frame.visits = {
                probe: visit
                for probe, visit in frame.visits.items()
                if probe.decision or visit in running
            }

    def listen(self, table: Table, probe: Probe, values: tuple[Any, ...]) -> None:
        depth, latest = len(table.frames), self._latest
        if probe.at in (At.SETUP, At.ENTRY):
            frame = self._frames[depth] = _TracedFrame()
            is_called = latest and not probe.action and latest.probe.at is At.STEP and depth > 2
            parent = latest if is_called else None
        else:
            frame = self._frames[depth]
            parent = frame.visits.get(probe.outer) if probe.outer else None
        if probe.action:
            self._exits = ()
        kept = (
            table.clone(with_past=False)
            if len(self._visits) < _MOST_TABLES and probe.at is not At.EFFECT
            else None
        )
        named = dict(zip(probe.locals, values, strict=True))
        logged = self.forgotten + len(table.log)
        visit = ProbeVisit(self.onlooker, probe, kept, named, logged, parent, {}, self._exits)
        if probe.at is At.EFFECT:
            first = max(0, latest.logged - self.forgotten) if latest else 0
            _Touches(visit, table, self.onlooker.viewer).read(table.log[first:])
            visit.table = table.clone(with_past=False) if probe.names else None
        frame.origins |= self._parameters(visit, depth)
        for one in filter(frame.origins.__contains__, probe.locals):
            origin = frame.origins[one]
            visit.origins[one] = None if origin == _Binding(visit, None) else origin
        frame.origins |= {local: _Binding(visit, term) for local, term in probe.names.items()}
        if probe.decision and probe.decision.result:
            frame.origins[probe.decision.result] = _Binding(visit, None)
        if probe.may_end_turn:
            self._exits += (visit,)
        frame.visits.pop(probe, None)
        frame.visits[probe] = self._latest = visit
        if not table.seeking or probe.at is At.EFFECT:
            self._visits.append(visit)

    def finish_move(self) -> list[ProbeVisit]:
        """Return the visits since the last call, each with the cards that are shown later."""
        visits, self._visits = self._visits, []
        known = passing = frozenset[int]()
        for visit in reversed(visits):
            visit.known, visit.passing = known, passing
            if visit.mixes or visit.touched or visit.shown:
                known = frozenset() if visit.mixes else (known - visit.touched) | visit.shown
                passing = (passing - visit.touched) | visit.flashed
        return visits

    def _parameters(self, visit: ProbeVisit, depth: int) -> dict[Local, _Binding]:
        probe, caller = visit.probe, visit.parent
        if probe.action is None:
            given = caller.probe.arguments if caller else ()
            pairs = zip(probe.parameters, given, strict=False)
            return {local: _Binding(caller or visit, term) for local, term in pairs}
        origins = dict.fromkeys(probe.parameters, _Binding(visit, None))
        asking, frame = self._asking(probe, depth)
        decision = asking.probe.decision
        assert decision is not None
        offer = next(one for one in decision.offers if one.action is probe.action)
        if decision.result and probe.action.number == NO_ACTION:  # it hands its pick back
            frame.origins[decision.result] = _Binding(visit, None)
        me = decision.me, visit.values[probe.parameters[0]]
        for local, term in zip(probe.parameters[1:], offer.args[1:], strict=False):
            origins[local] = _Binding(asking, term, me)
        return origins

    def _asking(self, probe: Probe, depth: int) -> tuple[ProbeVisit, _TracedFrame]:
        """The nearest frame below that waits at a decision which offers the action."""
        for below in range(depth - 1, 0, -1):
            asks = [
                v
                for v in self._frames.get(below, _TracedFrame()).visits.values()
                if v.probe.decision
            ]
            for visit in sorted(asks, key=lambda one: -one.logged):
                assert visit.probe.decision is not None
                if any(offer.action is probe.action for offer in visit.probe.decision.offers):
                    return visit, self._frames[below]
        raise AssertionError("an action runs only where it was offered")
