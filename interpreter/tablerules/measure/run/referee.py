"""Plays a game in the referee, from the start or from where the job has stopped."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, cast

from tablerules.bots.compiled_bot import CompiledAgent
from tablerules.bots.fallbacks import SKIPPED_RULE, lasting_fallback
from tablerules.bots.protocol import Fallback, Move, Seat
from tablerules.bots.random_stream import bot_seeds, random_bits
from tablerules.compiler.measures import FlowCounter, Measurer
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.engine import log
from tablerules.engine.table import Action, Bound
from tablerules.fast.runtime.rules import NOBODY
from tablerules.game.internals import stages_begun, table_of
from tablerules.measure.arms import OBSERVED, Arm, Treatment
from tablerules.measure.rows import leads
from tablerules.measure.rows import measures as m
from tablerules.measure.rows import recorder as r
from tablerules.measure.rows.layout import Layout
from tablerules.measure.run.opinions import opinion
from tablerules.measure.stats.tally import UnfinishedGame
from tablerules.model.rules import NO_FACE, Landing
from tablerules.model.types import ListOf
from tablerules.system import UserFacingError


class Referee(log.Reader):
    """It serves all games of one ruleset, and tells the recorder what their logs say."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.measurer = layout, Measurer(layout.compiled)
        self.recorder, self.counter = layout.recorder(), FlowCounter(layout.compiled)
        self._actions: dict[Action, r.ActionFacts] = {}

    def move(self, cards: Any, target: int, landing: Landing) -> None:
        r.note_move(self.recorder, cards, target)

    def swap(self, one: int, other: int) -> None:
        r.note_swap(self.recorder, one, other)

    def act(self, seat: int, action: Action, bound: Bound, after_ms: int | None) -> None:
        if action.refusal:
            r.note_refusal(self.recorder, seat)
            return
        if action not in self._actions:
            picks = [ListOf(stage.type) if stage.size else stage.type for stage in action.stages]
            self._actions[action] = self.layout.action(action.name, action.span, picks)
        facts = self._actions[action]
        r.note_action(self.recorder, seat, facts, after_ms is not None)
        for stage, picked in zip(facts.stages[::-1], bound[::-1], strict=False):
            for item in picked if stage.are_several and picked is not None else (picked,):
                if item is not None:
                    card, face = item if stage.what == r.FACES else (item, NO_FACE)
                    if stage.what != r.CARDS or card >= 0:
                        r.note_pick(self.recorder, seat, stage, card, face)


class RefereedGame:
    """A referee's games share its recorder, so only the latest may be played on."""

    def __init__(
        self, referee: Referee, arm: Arm, number: int, seed: int, is_observed: bool = False
    ) -> None:
        """Only a game that `is_observed` takes the time to follow what a playtest asks about."""
        self._referee, self._layout, self._seed = referee, referee.layout, seed
        self._max_moves, self._seated = arm.setup.max_moves, arm.bots_in(number)
        self.row = cast(Any, [0] * self._layout.width)
        self.fault: RulesetError | None = None
        self.history: Sequence[tuple[int, str, int | None]] = ()  # each move's seat, text and time
        self.fallbacks: Counter[tuple[int, Fallback]] = Counter()  # the moves, by seat
        r.begin_game(referee.recorder, self.row)
        self._adviser, self._leads = arm.adviser, None
        if is_observed and arm.mode == OBSERVED:
            self._leads = self._layout.lead_tracker(referee.recorder)
            leads.begin_leads(self._leads)
        game = referee.counter.game if is_observed else self._layout.compiled.game
        self._bot_seeds = seeds = bot_seeds(seed, game.players)
        self._bots = [bot.made(game, own) for bot, own in zip(self._seated, seeds, strict=True)]
        for seat, bot in enumerate(self._bots):
            if lasting := lasting_fallback(bot):
                self.fallbacks[seat, lasting] = 0
        try:
            self._state = referee.counter.start(seed) if is_observed else game.start(seed)
            self.history = table_of(self._state).history
            self._seats = [Seat(self._state, seat) for seat in range(game.players)]
        except RulesetError as fault:
            self.fault = fault

    def next_reaction(self, script: Sequence[int]) -> tuple[int, int | None] | None:
        """Make the script's moves. Return the last one's number and time, unless one fails."""
        self._play(script, len(script) - 1)
        moves = [] if self.fault else self._state.moves(self._state.to_move[0])
        move = self._play(script, len(script))
        return move and (moves.index(move.text), move.after_ms)

    def finish(self, script: Sequence[int] = ()) -> None:
        """Make the script's moves, let the bots play on from there, and complete the row."""
        self._play(script, self._max_moves)
        if self.fault:
            return
        if not self._state.over:
            self._referee.read(table_of(self._state).log)
            self.row[r.STATUS] = r.TOO_LONG
            return
        try:
            self._measure()
        except RulesetError as fault:
            self.fault = fault

    def _play(self, script: Sequence[int], until: int) -> Move | None:
        """Play until so many moves are made. Return the last that a bot chose, unless one fails."""
        row, move = self.row, None
        try:
            while not self.fault and row[r.MOVES] < until and not self._state.over:
                seat = self._state.to_move[0]
                options = self._observe(self._leads, seat) if self._leads else []
                advice = self._advice(seat) if options else NOBODY
                if row[r.MOVES] < len(script) and script[row[r.MOVES]] != NOBODY:
                    self._state.apply(seat, self._state.moves(seat)[script[row[r.MOVES]]])
                else:
                    move = self._let_move(seat)
                row[r.MOVES] += 1
                if options:
                    made = options.index(self.history[-1][1])
                    leads.note_decision(self._referee.recorder, len(options), made, advice)
        except RulesetError as fault:
            self.fault = fault
            return None
        return move

    def _let_move(self, seat: int) -> Move:
        try:
            move = self._bots[seat].choose(self._seats[seat])
            if (fallback := move.fallback) == SKIPPED_RULE:
                self.row[self._layout.skips.start + seat] += 1
            elif fallback:
                self.fallbacks[seat, fallback] += 1
            self._state.apply(seat, *move)
        except RulesetError:
            raise
        except Exception as error:  # A user's own bot can do anything.
            raise UserFacingError(
                f'the bot "{self._seated[seat].name}" on seat {seat + 1} failed in the game with '
                f"seed {self._seed}: {type(error).__name__}: {error}"
            ) from None
        return move

    def _observe(self, tracker: leads.LeadTracker, seat: int) -> list[str]:
        """Note that the seat is to move. Return its moves, if that is a decision among several."""
        state = self._state
        turn = self._referee.counter.turns if self._layout.opening.has_turns_after else NOBODY
        if leads.note_mover(tracker, seat, bool(stages_begun(state, seat)), turn):
            self._begin_turn(tracker, seat)
        moves = state.moves(seat)
        return moves if len(moves) > 1 and not state.race else []

    def _begin_turn(self, tracker: leads.LeadTracker, seat: int) -> None:
        state, bot = self._state, self._seated[seat]
        reward = None if state.race else opinion(CompiledAgent.expected_reward, bot, state, seat)
        if reward is not None:
            tracker.estimates[seat] = reward
        if leads.is_round_over(tracker):
            scores: Any
            try:
                scores = state.clone().scores
            except RulesetError:  # Some games can only be scored at the end.
                scores = [0] * len(self._bots)
            leads.note_round(tracker, scores)

    def _advice(self, seat: int) -> int:
        bits = random_bits(self._bot_seeds[seat], seat, self._seats[seat].moves_made)
        adviser = self._adviser if leads.is_advised(bits) else None
        advice = opinion(CompiledAgent.likeliest_move, adviser, self._state, seat)
        return NOBODY if advice is None else advice

    def _measure(self) -> None:
        state, layout, recorder = self._state, self._layout, self._referee.recorder
        # Whatever can fail comes first, so that the row of a faulty game stays blank.
        lines = [state.score_lines(seat) for seat in range(len(self._bots))]
        scores: Any = state.scores
        results, values = state.results, iter(self._referee.measurer.values(state))
        endings = [ending.name for ending in layout.compiled.checked.endings]
        ending = endings.index(name) if endings and (name := state.ending) else NOBODY
        winners, drawn = (
            sum(1 << seat for seat, result in enumerate(results) if result == wanted)
            for wanted in ("win", "draw")
        )
        self._referee.read(table_of(state).log)
        r.note_result(recorder, scores, winners, drawn, ending)
        for seat, own_lines in enumerate(lines):
            for line in own_lines:
                for item in {None, line.item}:
                    if column := layout.columns.get((m.SCORE_LINE, line.name, item)):
                        r.note_points(recorder, column, seat, line.points)
        for name, place in layout.own.items():
            for seat, column in enumerate(range(place.start, place.stop)):
                self.row[column] = int(next(values))
                r.note_points(recorder, layout.own_totals[name], seat, self.row[column])
        if self._leads:
            leads.end_leads(self._leads)


def replayed(treatment: Treatment, arm: Arm, unfinished: UnfinishedGame) -> RefereedGame:
    """Play a game again, as only the main process knows the places in the author's files."""
    number, seed, script = unfinished
    game = RefereedGame(Referee(Layout(treatment.compiled, False)), arm, number, seed)
    game.finish(script)
    return game
