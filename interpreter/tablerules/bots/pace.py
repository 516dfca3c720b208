"""How fast a game moves and scores, measured once on a few random games."""

from dataclasses import dataclass
from math import ceil
from random import Random
from weakref import WeakKeyDictionary

from tablerules.bots.judge import Judge
from tablerules.bots.reflexes import USUAL_REFLEX
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.engine.game import Game
from tablerules.engine.internals import program_of, stages_begun, table_of
from tablerules.engine.state import State
from tablerules.model.ir.effort import Effort
from tablerules.model.ir.parts import Parts

LONGEST_PLAYOUT = 400  # moves
_MOVES_WATCHED = 400  # in all, though a game that has begun is watched to its end
_SHORT_GAME = 100  # moves; such a game is always played out
_FEWEST_ROUNDS = 4
_CHANGES_AWAITED = 2  # a playout is long enough to see the score change this often
_LAST_WEIGHT = 0.5
_LONGEST_TURN = 12  # moves; after so many a round ends although nobody else has moved
_OPTIONS_PER_MOVE = 40  # so many take about as long to list and weigh as a plain move
_STEPS_PER_MOVE = 100  # items looked at, which take about as long as a plain move


@dataclass(frozen=True, slots=True)
class Pace:
    """A round lasts from one of a seat's turns to its next."""

    rounds: int  # how far a playout looks
    discount: float  # for each round
    interim: bool  # whether a playout is scored after each round, or only at its end
    step: float  # a usual change of the lead
    length: float  # of a usual playout, in rounds
    round_cost: float  # in plain moves, without scoring
    score_cost: float  # of one seat's score

    def playout_cost(self, scoring_cost: float) -> float:
        scorings = self.length if self.interim else 1
        return max(1, self.length * self.round_cost + scorings * scoring_cost)


class Rounds:
    """Plays moves on a state, and says when a seat's next turn has come."""

    def __init__(self, state: State, seat: int) -> None:
        self._state, self._seat = state, seat
        self._others_moved = state.game.players == 1
        self._length = 0

    def ended_by(self, mover: int) -> bool:
        state, seat = self._state, self._seat
        self._length += 1
        self._others_moved |= mover != seat
        if state.over:
            return True
        if self._length < _LONGEST_TURN * state.game.players and (
            not self._others_moved or state.to_move[0] != seat
        ):
            return False
        if stages_begun(state, state.to_move[0]):
            return False
        self._others_moved, self._length = state.game.players == 1, 0
        return True


_PACES: WeakKeyDictionary[Game, Pace] = WeakKeyDictionary()


def pace_of(game: Game) -> Pace:
    if game not in _PACES:
        _PACES[game] = _measure(game)
    return _PACES[game]


def _measure(game: Game) -> Pace:
    judge, random = Judge(game), Random(0).random
    games = moves = rounds = interim = 0
    work, effort, flow = 0.0, Effort(), program_of(game).checked
    offering = {one.procedure.name: effort.of_offer(one) for one in Parts(flow).actions}
    score_cost = sum(effort.of_term(score.lines) for score in flow.scoring) / _STEPS_PER_MOVE
    changes: list[float] = []
    while max(moves, games * 10) < _MOVES_WATCHED:
        games += 1
        try:
            state = game.start(seed=games)
            clock, before = Rounds(state, 0), judge.leads(state)
            for _ in range(LONGEST_PLAYOUT):
                if state.over:
                    break
                seat, moves = state.to_move[0], moves + 1
                options = state.moves(seat)
                if state.race:
                    state.apply(seat, *USUAL_REFLEX.imagined(state, seat, random()))
                else:
                    state.apply(seat, options[int(random() * len(options))])
                decision = table_of(state).decision
                offered = sum(offering.get(name, 0) for name in decision.by_name) if decision else 0
                work += 1 + offered / _STEPS_PER_MOVE + len(options) / _OPTIONS_PER_MOVE
                if clock.ended_by(seat):
                    rounds, leads = rounds + 1, judge.leads(state)
                    if leads and before and leads != before:
                        changes.append(max(abs(a - b) for a, b in zip(leads, before, strict=True)))
                        interim += not state.over
                    before = leads or before
        except RulesetError:
            continue
    step = sorted(changes)[len(changes) // 2] if changes else 1.0
    round_cost = work / max(1, rounds)
    length = max(1, rounds) / games
    if not interim or moves / games <= _SHORT_GAME:
        return Pace(LONGEST_PLAYOUT, 1, False, step, length, round_cost, score_cost)
    ahead = max(_FEWEST_ROUNDS, ceil(_CHANGES_AWAITED * rounds / len(changes)))
    return Pace(ahead, 1 - (1 - _LAST_WEIGHT) / ahead, True, step, ahead, round_cost, score_cost)
