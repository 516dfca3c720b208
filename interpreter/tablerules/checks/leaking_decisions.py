"""Finds what a decision gives away, by asking it again with the hidden cards dealt anew."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import combinations, islice
from random import Random

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.catalogue import GIVES_AWAY, NO_LEGAL_MOVE
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.diagnostics.span import Span
from tablerules.engine.moves.decisions import LegalMove, legal_moves
from tablerules.engine.moves.offers import name_items
from tablerules.engine.moves.refusals import legal_move
from tablerules.engine.moves.stages import current_stage, unpicked
from tablerules.engine.table import Action, Bound, Condition, Table
from tablerules.game.game import State
from tablerules.game.internals import masks_by_sight, stages_begun, table_of, with_table
from tablerules.knowledge.samples.deal import Dealer, dealt
from tablerules.model.faults import Fault, IllegalMove
from tablerules.model.ir.parts import Parts

_REFUSALS_TRIED = 3  # for each action
_SELECTIONS_TRIED = 200


def find_leak(compiled: Compiled, state: State, seat: int, rng: Random) -> Diagnostic | None:
    try:
        twin = _twin(state, seat, Random(rng.random()))
        if table_of(twin).kinds == table_of(state).kinds:
            return None
        pair = _Pair(compiled, state, twin, seat)
        return pair.in_moves() or pair.in_right_reactions() or pair.in_refusals(rng)
    except (Fault, RulesetError):
        return None  # A deal that could never come about need not make sense to the rules.


def _twin(state: State, seat: int, random: Random) -> State:
    """Deal the hidden cards anew. A sample would take what the moves give away as a fact."""
    real = table_of(state)
    cards = Dealer(masks_by_sight(state, seat)).deal(random)
    assert cards is not None, "the real deal fits the memory, so some deal must"
    return with_table(state, dealt(real, cards))


class _Pair:
    """Compares two states that differ only in cards that the seat has not seen."""

    def __init__(self, compiled: Compiled, state: State, twin: State, seat: int) -> None:
        self.compiled, self.state, self.twin, self.seat = compiled, state, twin, seat
        self.tables = table_of(state), table_of(twin)
        decision = table_of(state).decision
        assert decision is not None
        self.decision = decision
        _, self.begun, self.bound, self.picked, *_ = table_of(state).drafts[seat]
        self._moves = legal_moves(table_of(state), seat)
        self._legal = {move.text for move in self._moves}

    @cached_property
    def open_actions(self) -> list[tuple[Action, Bound]]:
        if self.begun:
            return [(self.begun, self.bound)]
        return list(zip(self.decision.actions, self.tables[0].asked[self.seat], strict=True))

    def in_moves(self) -> Diagnostic | None:
        anew = self._moves_anew()
        if anew is None:
            return None
        legal = {move.text: move.action for move in (*anew, *self._moves)}
        moves, others = ([move.text for move in each] for each in (self._moves, anew))
        if moves == others:
            return None
        odd = [move for move in (*moves, *others) if (move in moves) != (move in others)]
        odd = odd or [one for one, other in zip(moves, others, strict=True) if one != other]
        now, then = ("is", "is not") if odd[0] in moves else ("is not", "is")
        hint = (
            f'"{odd[0]}" {now} offered to seat {self.seat + 1}, but {then} with other hidden cards'
        )
        if set(moves) == set(others):
            hint = f"with other hidden cards, seat {self.seat + 1}'s moves come in another order"
        message = "the list of moves gives away a hidden card"
        return GIVES_AWAY.at(self._culprit(legal[odd[0]]), message, hint)

    def _moves_anew(self) -> list[LegalMove] | None:
        """The twin keeps the seat's own moves, so they are worked out again here.

        The result is None if the stages so far differ already, which a look at them will show.
        """
        again, seat = self.twin.clone(), self.seat
        table = table_of(again)
        try:
            table.drafts[seat] = self.decision.open(table, table.asked[seat])
        except Fault as fault:
            if fault.problem is not NO_LEGAL_MOVE:
                raise
            return None if self.begun else []
        stages = stages_begun(self.state, seat)
        with suppress(IllegalMove):
            for move in stages:
                again.apply(seat, move)
        return legal_moves(table, seat) if stages_begun(again, seat) == stages else None

    def in_right_reactions(self) -> Diagnostic | None:
        right, others = (state.right_reactions(self.seat) for state in (self.state, self.twin))
        if right == others:
            return None
        move = min(set(right) ^ set(others))
        name = next(one.action.name for one in self._moves if one.text == move)
        actions = Parts(self.compiled.checked).actions
        span = next(one.right.span for one in actions if one.right and one.procedure.name == name)
        hint = f'seat {self.seat + 1} cannot see whether "{move}" is right, but bots are told'
        return GIVES_AWAY.at(span, "the right reaction depends on a hidden card", hint)

    def in_refusals(self, rng: Random) -> Diagnostic | None:
        for action, bound in self.open_actions:
            if self._is_judged_alike(action, bound):
                continue
            refused = sorted(self._refused(action, bound), key=lambda _: rng.random())
            for move in refused[:_REFUSALS_TRIED]:
                said, other = (_refusal(table, self.seat, move) for table in self.tables)
                if said != other:
                    hints = f'"{move}" is refused with: {said}', f"with other hidden cards: {other}"
                    message = "the reason for refusing a move gives away a hidden card"
                    return GIVES_AWAY.at(self._culprit(action), message, *hints)
        return None

    def _is_judged_alike(self, action: Action, bound: Bound) -> bool:
        """Say whether the states agree on all that a refusal of this action could go by.

        Asking for one refusal takes a pass over all legal moves, which this spares most actions.
        """
        if action.stages and current_stage(action, bound).size:
            return False
        conditions = () if self.begun else action.conditions
        with suppress(Fault):
            return not any(self._disagreements(action, conditions, bound, later_items=1))
        return False

    def _refused(self, action: Action, bound: Bound) -> list[str]:
        """List the moves that a player could name here, but may not make."""
        table, named = self.tables[0], [action.name]
        if action.stages:
            stage = current_stage(action, bound)
            texts = stage.texts if self.begun else stage.opening
            with suppress(Fault):  # A list may make sense only while the action is allowed.
                items = unpicked(stage.source(table, bound), self.picked)
                named = [*name_items(table, self.seat, stage, items, texts)] or named
            if self.begun and stage.size:
                named.append("done")
        return [move for move in named if move not in self._legal]

    def _culprit(self, action: Action) -> Span:
        """Find the first condition or choice of the action that the two states disagree on."""
        bound = dict(self.open_actions)[action]
        with suppress(Fault):
            for span in self._disagreements(action, () if self.begun else action.conditions, bound):
                return span
        return action.span

    def _disagreements(
        self,
        action: Action,
        conditions: tuple[Condition, ...],
        bound: Bound,
        most_items: int | None = None,
        later_items: int | None = None,
    ) -> Iterator[Span]:
        """Try so many items of the next stage, and so many of each later one. None is for all."""
        for condition in conditions:
            verdict, other = (
                condition.holds(table, bound) or condition.reason(table, bound)
                for table in self.tables
            )
            if verdict != other:
                yield condition.span
            if verdict is not True:
                return
        if len(bound) > action.arguments + len(action.stages):
            return
        stage = current_stage(action, bound)
        items, others = (list(stage.source(table, bound)) for table in self.tables)
        size, other_size = (stage.size and stage.size(table, bound) for table in self.tables)
        if items != others or size != other_size:
            yield stage.span
        if size:
            sizes = range(max(0, size[0]), min(size[1], len(items)) + 1)
            selections = (one for count in sizes for one in combinations(items, count))
            items = list(islice(selections, most_items or _SELECTIONS_TRIED))
        for item in items[:most_items]:
            chosen = (*bound, item)
            yield from self._disagreements(
                action, stage.conditions, chosen, later_items, later_items
            )


def _refusal(table: Table, seat: int, move: str) -> str:
    try:
        return legal_move(table, seat, move)
    except IllegalMove as refusal:
        return str(refusal)
