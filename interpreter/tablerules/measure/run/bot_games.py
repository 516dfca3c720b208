"""Plays one game between bots, and turns it into whole numbers."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from tablerules.bots.fallbacks import lasting_fallback
from tablerules.bots.protocol import Fallback, Seat
from tablerules.bots.random_stream import bot_seeds
from tablerules.compiler.loader import Compiled
from tablerules.compiler.measures import Measurer
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.game.game import State
from tablerules.game.internals import table_of
from tablerules.measure import SimulationError
from tablerules.measure.run.contenders import Setup
from tablerules.measure.run.plays import PlayReader
from tablerules.measure.stats import measures as m
from tablerules.measure.stats import own_measures
from tablerules.model.types import PLAYER, TEAM, CardType, Enum, FaceOf, Type, certain

FINISHED, TOO_LONG, FAULT = "finished", "move limit", "fault"
Fallbacks = Counter[tuple[int, Fallback]]  # by seat


class GameRow(NamedTuple):
    """What a spreadsheet gets of one game."""

    seed: int
    ending: str
    length: int | None = None
    scores: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    drawn: tuple[int, ...] = ()
    named_ending: str | None = None
    own: tuple[int, ...] = ()  # the values of the author's measures


@dataclass(slots=True)
class Outcome:
    row: GameRow
    compared: m.Measures = field(default_factory=dict)
    extras: m.Measures = field(default_factory=dict)
    fallbacks: Fallbacks = field(default_factory=Counter)  # in moves


def is_itemised(item: Type) -> bool:
    """Other items, such as numbers, have no end of values: a tally of them could keep growing."""
    return isinstance(certain(item), Enum | CardType | FaceOf) or certain(item) in (PLAYER, TEAM)


class Referee:
    def __init__(self, compiled: Compiled, setup: Setup) -> None:
        self._game = compiled.game
        self._rules = compiled.rules
        self._setup = setup
        self._has_endings = bool(compiled.checked.endings)
        self._plays = PlayReader(compiled)
        self._measurer, self._own = Measurer(compiled), own_measures.places_of(compiled)
        scoring = compiled.program.scoring
        self._itemised = {rule.name for rule in scoring if rule.item and is_itemised(rule.item)}

    def outcome(self, seed: int) -> Outcome:
        fallbacks: Fallbacks = Counter()
        try:
            outcome = self._play(seed, fallbacks)
        except RulesetError:
            outcome = Outcome(GameRow(seed, FAULT))
        outcome.fallbacks = fallbacks
        return outcome

    def play(self, seed: int) -> Outcome:
        """Raises RulesetError where the rules go wrong."""
        return self._play(seed, Counter())

    def _play(self, seed: int, fallbacks: Fallbacks) -> Outcome:
        game, bots = self._game, self._setup.bots
        seeds = bot_seeds(seed, len(bots))
        made = [self._setup.bot(number, game, seeds[number]) for number in range(len(bots))]
        for number, bot in enumerate(made):
            if lasting := lasting_fallback(bot):
                fallbacks[number, lasting] = 0
        state = game.start(seed)
        seats = [(bot.choose, Seat(state, number)) for number, bot in enumerate(made)]
        for _ in range(self._setup.max_moves):
            if state.over:
                break
            number = state.to_move[0]
            choose, seat = seats[number]
            try:
                move = choose(seat)
                if move.fallback:
                    fallbacks[number, move.fallback] += 1
                state.apply(number, *move)
            except RulesetError:
                raise
            except Exception as error:  # a user's own bot can do anything
                raise SimulationError(
                    f'the bot "{bots[number]}" on seat {number + 1} failed in the game with '
                    f"seed {seed}: {type(error).__name__}: {error}"
                ) from None
        return self._measured(state) if state.over else Outcome(GameRow(state.seed, TOO_LONG))

    def _measured(self, state: State) -> Outcome:
        rules, results = self._rules, state.results
        seats = range(rules.players)
        winners, drawn = ([n for n in seats if results[n] == one] for one in ("win", "draw"))
        shares = [m.WHOLE // len(winners) if seat in winners else 0 for seat in seats]
        is_tie = len({rules.team_of(seat) if rules.teams else seat for seat in winners}) > 1
        compared: m.Measures = defaultdict(int, {(m.TIE,): int(is_tie)})
        extras: m.Measures = defaultdict(int)
        ending = state.ending if self._has_endings else None
        if self._has_endings:
            compared |= {(m.NOBODY_WINS,): int(not winners), (m.DRAW,): int(bool(drawn))}
        if ending is not None:
            compared[m.ENDING, ending] = 1
        scores = []
        for seat in seats:
            lines = state.score_lines(seat)
            scores.append(sum(line.points for line in lines))
            compared[m.WIN, seat], compared[m.SCORE, seat] = shares[seat], scores[seat]
            extras[m.OUTRIGHT, seat] = int(seat in winners and not is_tie)
            for line in lines:
                is_itemised = line.name in self._itemised and line.item is not None
                for item in (None, line.item) if is_itemised else (None,):
                    compared[m.SCORE_LINE, line.name, item] += line.points * m.WHOLE // len(seats)
                    extras[m.WINNERS_LINE, line.name, item] += line.points * shares[seat]
        played = set()
        length = 0
        for seat, key in self._plays.read(table_of(state)):
            (extras if key[0] == m.PLAYED_WITH else compared)[key] += 1
            if key[0] == m.ACTION:
                length += 1
            elif key[0] != m.PLAYED_WITH:
                played.add((seat, key))
        for seat, key in played:
            extras[m.PLAYED_BY, key] += 1
            extras[m.WON_WITH, key] += shares[seat]
        compared[m.LENGTH,] = length
        own = (*self._measurer.values(state),)
        for name, place, _ in self._own:
            compared[m.OWN, name] = sum(own[place]) * m.WHOLE // len(own[place])
        for key, amount in own_measures.details(self._own, own, winners):
            extras[key] += amount
        row = GameRow(state.seed, FINISHED, length, (*scores,), (*winners,), (*drawn,), ending, own)
        return Outcome(row, compared, extras)
