"""Finds the moves after which it matters in which order hidden cards lie in their zone.

It is liveness analysis. Going backwards through the flow, a zone's order is live from a step that
takes, reads or offers its cards by place, up to a step that shuffles it.
"""

from collections.abc import Iterable
from functools import cached_property

from tablerules.language.secrets.draws import by_place
from tablerules.language.secrets.origins import Kinds, Origins, card_type_of
from tablerules.model.ir.flow import Flow
from tablerules.model.ir.parts import Parts, entered, terms_from, terms_of_action
from tablerules.model.ir.steps import (
    Call,
    CheckedAction,
    Decide,
    EndGame,
    EndTurn,
    For,
    If,
    Move,
    Shuffle,
    Step,
    Turns,
    While,
    walk,
)
from tablerules.model.ir.terms import Term
from tablerules.model.rules import Asking, Rules
from tablerules.model.types import SeenBy

_NONE: Kinds = frozenset()
_MOST_PASSES = 20_000  # through lists of steps; beyond that, every order is taken to be live


def hidden_targets(move: Move, origins: Origins) -> Kinds:
    """The zones in which its cards may land unseen by someone."""
    zones, face_up = origins.zones(move.zone), move.landing.face_up
    if face_up is None:
        return frozenset(one for one in zones if one.seen_by is not SeenBy.EVERYONE)
    return _NONE if face_up else zones


class OrderLiveness:
    def __init__(self, rules: Rules, flow: Flow, parts: Parts, origins: Origins) -> None:
        self._origins = origins
        self._ordered = frozenset(one for one in rules.zone_kinds.values() if one.ordered)
        self._tops = frozenset(one for one in self._ordered if one.seen_by is SeenBy.TOP_ONLY)
        self._found: set[Move] = set()
        self._reads: dict[Step, Kinds] = {}
        self._passes: dict[tuple[int, Kinds, Kinds], Kinds] = {}
        self._flow, self._moves = flow, [one for one in parts.steps if isinstance(one, Move)]
        self._at_end = self._placed(
            [*(one.lines for one in parts.scores), *(one.holds for one in parts.endings)]
        )
        self._ever_live = self._tops.union(self._at_end, *map(self._read_by, parts.steps))
        while more := self._feeding(self._ever_live) - self._ever_live:
            self._ever_live |= more

    def matters(self, move: Move) -> bool:
        return bool(self._hidden_rows(move) & self._ever_live) and move in self._live_moves

    @cached_property
    def _live_moves(self) -> set[Move]:
        flow = self._flow
        self._before(flow.setup.body, self._before(flow.play.body, self._at_end, _NONE), _NONE)
        return self._found if len(self._passes) <= _MOST_PASSES else set(self._moves)

    def _feeding(self, zones: Kinds) -> Kinds:
        return self._orders(one.cards for one in self._moves if self._hidden_rows(one) & zones)

    def _hidden_rows(self, move: Move) -> Kinds:
        return hidden_targets(move, self._origins) & self._ordered

    def _offered(self, actions: Iterable[CheckedAction]) -> Kinds:
        """The ordered zones whose cards are chosen, which everyone sees done by place."""
        sources = (choice.source for action in actions for choice in action.choices)
        return self._orders(sources)

    def _placed(self, terms: Iterable[Term]) -> Kinds:
        return self._orders(filter(None, map(by_place, terms_from([*terms]))))

    def _orders(self, lists: Iterable[Term]) -> Kinds:
        cards = filter(card_type_of, lists)
        return _NONE.union(*map(self._origins.order, cards)) & self._ordered

    def _read_by(self, step: Step) -> Kinds:
        if step not in self._reads:
            found = self._placed(step.terms)
            if isinstance(step, Decide):
                actions = [offer.action for offer in step.offers]
                found |= self._offered(actions)
                found |= self._placed(term for one in actions for term in terms_of_action(one))
            elif isinstance(step, For):
                deals = any(isinstance(one, Move | Call) for one in walk(step.body))
                found |= self._orders([step.items]) if deals else _NONE
            self._reads[step] = found
        return self._reads[step]

    def _before(self, steps: list[Step], live: Kinds, at_turn_end: Kinds) -> Kinds:
        key = id(steps), live, at_turn_end
        if key not in self._passes and len(self._passes) <= _MOST_PASSES:
            self._passes[key] = self._ever_live  # for a procedure that calls itself
            for step in reversed(steps):
                live = self._step(step, live, at_turn_end) | self._read_by(step)
            self._passes[key] = live
        return self._passes.get(key, self._ever_live)

    def _step(self, step: Step, live: Kinds, at_turn_end: Kinds) -> Kinds:
        match step:
            case Move() if self._hidden_rows(step) & (live | self._tops):
                self._found.add(step)
                return live | self._orders([step.cards])
            case Shuffle() if len(zones := self._origins.zones(step.zone)) == 1:
                return live - zones
            case If():
                return _NONE.union(*(self._before(one, live, at_turn_end) for one in step.blocks))
            case For() | While() | Turns():
                return self._loop(step, live, at_turn_end)
            case Call() | Decide():
                bodies = [one.body for one in entered(step)]
                if _repeats(step):
                    live |= self._read_by(step)
                    live = live.union(*(self._before(one, live, at_turn_end) for one in bodies))
                ways = [self._before(one, live, at_turn_end) for one in bodies]
                return _NONE.union(*ways, live if _may_pass(step) else _NONE)
            case EndTurn():
                return at_turn_end
            case EndGame():
                return self._at_end
        return live

    def _loop(self, step: For | While | Turns, live: Kinds, at_turn_end: Kinds) -> Kinds:
        live |= _NONE if isinstance(step, For) else self._read_by(step)
        while True:
            after = live
            if isinstance(step, Turns):
                after = at_turn_end = self._before(step.ending, live, live)
            before = self._before(step.body, after, at_turn_end)
            if before <= live:
                # A loop that shuffles each player's pile is taken to run.
                return before if isinstance(step, For) else live
            live |= before


def _repeats(step: Step) -> bool:
    return isinstance(step, Decide) and step.kind not in (Asking.CHOOSE, Asking.MAY)


def _may_pass(step: Call | Decide) -> bool:
    return None in step.procedures if isinstance(step, Call) else step.kind is not Asking.CHOOSE
