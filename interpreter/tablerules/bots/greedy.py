"""The greedy bot, which looks one whole move ahead on samples and needs no fast engine."""

from contextlib import suppress
from math import fsum
from random import Random
from typing import NamedTuple

from tablerules.bots.fallbacks import NO_SAMPLE, with_fallback
from tablerules.bots.presets import Preset
from tablerules.bots.protocol import Move, Seat
from tablerules.bots.random_bot import RandomBot
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.game.game import State
from tablerules.game.internals import rules_of, stages_begun
from tablerules.model.faults import Fault

_SAMPLES, _TIE_SAMPLES = 8, 3
_OPTIONS_TRIED = 6  # at each later stage of a move
_MOST_LISTED = 250_000  # moves, as each try lists about as many again as there are to try
_TRIES = 12  # whole moves, for each first stage
# A rival's point counts for less than one's own. It is mostly noise, and at full
# weight a game in which all share one score would have nothing to play for.
_RIVALRY = 0.5
_WORTH = {"win": 2, "draw": 0, "lose": -2}  # of an ending, against the lead that it overrules
_SOME_POINTS = 5


class GreedyBot(RandomBot):
    def decide(self, seat: Seat, moves: list[str], bits: int) -> Move:
        lookahead = _Lookahead(seat, self._preset, bits)
        with suppress(RulesetError):  # no deal was found that gives all the others a move
            if best := lookahead.best_move(moves):
                return Move(best)
        return with_fallback(super().decide(seat, moves, bits), NO_SAMPLE)


class _Plan(NamedTuple):
    """A whole move, as it went on one sample."""

    stages: list[str]
    options: list[list[str]]  # what each stage offered
    lead: float


class _Lookahead:
    """Makes one decision, on samples alone, so it cannot use what the seat does not know."""

    def __init__(self, seat: Seat, preset: Preset, bits: int) -> None:
        self._seat, self._recall = seat, preset.recall
        self._random = Random(bits).random  # Python keeps no other method stable between versions
        rules, sign = rules_of(seat.game), -1 if seat.game.lowest_wins else 1
        sides = [rules.team_of(one) if rules.teams else one for one in range(rules.players)]
        friends = sides.count(sides[seat.number])
        self._weights = [
            sign / friends
            if side == sides[seat.number]
            else -sign * _RIVALRY / (len(sides) - friends)
            for side in sides
        ]

    def best_move(self, moves: list[str]) -> str | None:
        """Gives None if the first sample offers other moves, as an inexact one may."""
        sample = self._sample()
        if sample.moves(self._seat.number) != moves:
            return None
        tries = _MOST_LISTED // len(moves)
        if len(moves) > tries:
            moves = sorted(moves, key=lambda _: self._random())[:tries]
        plans = [self._best_plan(sample, move) for move in moves]
        leads = [[plan.lead] for plan in plans]
        for count in range(1, min(_SAMPLES, tries // len(moves))):
            if count == 3 and all(len(set(one)) == 1 for one in leads):
                break
            sample = self._sample()
            for plan, one in zip(plans, leads, strict=True):
                one.append(self._try(sample, plan.stages).lead)
        totals = [fsum(one) for one in leads]
        best = [plan for plan, total in zip(plans, totals, strict=True) if total == max(totals)]
        # A move that scores nothing, such as rolling a die, may lead to one that does.
        count = min(_TIE_SAMPLES, tries // len(best)) if len(best) > 1 else 0
        samples = [self._sample() for _ in range(count)]

        def prospect(plan: _Plan) -> tuple[float, float]:
            later = [self._try(one, plan.stages, go_on=True).lead for one in samples]
            return fsum(later), self._random()

        return max(best, key=prospect).stages[0]

    def _sample(self) -> State:
        return self._seat.quick_sample(int(self._random() * 2**53), self._recall)

    def _best_plan(self, sample: State, move: str) -> _Plan:
        """Completes a move: each later stage in turn is varied, and the best is kept."""
        best, place, tries = self._try(sample, [move]), 1, 1
        while place < len(best.stages) and tries < _TRIES:
            fixed = best.stages[:place]
            others = [other for other in best.options[place] if other != best.stages[place]]
            others.sort(key=lambda _: self._random())
            for other in others[: min(_OPTIONS_TRIED - 1, _TRIES - tries)]:
                plan, tries = self._try(sample, [*fixed, other]), tries + 1
                if plan.lead > best.lead:
                    best = plan
            place += 1
        return best

    def _try(self, sample: State, wanted: list[str], go_on: bool = False) -> _Plan:
        """Makes a whole move that begins as wanted, and is random from there.

        With `go_on`, a seat that is asked again at once makes one more move.
        """
        state, seat = sample.clone(), self._seat.number
        stages: list[str] = []
        options: list[list[str]] = []
        try:
            # The others' sealed moves are made too, as nothing happens until they are.
            for mover in sorted(sample.to_move, key=lambda other: other != seat):
                while True:
                    moves = state.moves(mover)
                    move = moves[int(self._random() * len(moves))]
                    if mover == seat:
                        if len(stages) < len(wanted) and wanted[len(stages)] in moves:
                            move = wanted[len(stages)]
                        stages.append(move)
                        options.append(moves)
                    state.apply(mover, move)
                    if not stages_begun(state, mover):
                        break
        except RulesetError:  # a fault in a sample is no reason to stop the real game
            state = sample
        if go_on and state.to_move == [seat]:
            return self._try(state, [])
        return _Plan(stages, options, self._lead(state))

    def _lead(self, state: State) -> float:
        """Gives the side's score less a share of its rivals', or 0 if there are no scores yet."""
        try:
            scores = state.scores
            result = state.results[self._seat.number] if state.over and state.ending else "draw"
        except (RulesetError, Fault):
            return 0.0
        lead = 0.0  # `sum` rounds differently from one Python version to the next
        for weight, score in zip(self._weights, scores, strict=True):
            lead += weight * score
        return lead + _WORTH[result] * (_SOME_POINTS + abs(lead))
