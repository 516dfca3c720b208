"""One contender's figures. The fields here are the keys of the JSON output."""

from collections.abc import Iterable
from dataclasses import dataclass

from tablerules.bots.fallbacks import GREEDY
from tablerules.measure.run.card_uses import Way
from tablerules.measure.run.contenders import Contender
from tablerules.measure.stats import measures as m
from tablerules.measure.stats.intervals import Interval, mean_interval, rate_interval
from tablerules.measure.stats.own_measures import OwnFigures, places_of
from tablerules.measure.stats.tally import Tally
from tablerules.model.types import Enum
from tablerules.source.tree import bare


@dataclass(frozen=True)
class FallbackFigures:
    seat: int
    bot: str  # that was asked for
    played: str
    reason: str
    is_lasting: bool
    moves: int
    games: int


@dataclass(frozen=True)
class SeatFigures:
    bot: str  # that played
    win_rate: float | None
    win_rate_interval: Interval | None
    outright_rate: float | None
    outright_rate_interval: Interval | None
    mean_score: float | None
    mean_score_interval: Interval | None


@dataclass(frozen=True)
class Length:
    mean: float | None
    mean_interval: Interval | None
    shortest: int | None
    longest: int | None


@dataclass(frozen=True)
class EndingFigures:
    name: str
    rate: float | None
    rate_interval: Interval | None


@dataclass(frozen=True)
class ActionFigures:
    name: str
    per_game: float | None
    plays_cards: bool


@dataclass(frozen=True)
class LineFigures:
    name: str
    item: str | None  # None for the whole line
    mean: float | None
    winners_mean: float | None


@dataclass(frozen=True)
class PlayFigures:
    group: str  # the kind of card, or the table
    name: str
    per_game: float | None
    players: int  # how many seats played it, over all games
    win_rate: float | None
    win_rate_interval: Interval | None
    gained_per_game: float | None
    gainers: int
    gainers_win_rate: float | None
    gainers_win_rate_interval: Interval | None
    given_up_per_game: float | None
    named_per_game: float | None  # a row, as an action's first choice
    pickers: int
    pickers_win_rate: float | None
    pickers_win_rate_interval: Interval | None


@dataclass(frozen=True)
class UnfinishedGame:
    seed: int
    reason: str


@dataclass(frozen=True)
class Summary:
    name: str
    settings: dict[str, str]
    games: int
    unfinished: int
    seats: list[SeatFigures]
    tie_rate: float | None
    tie_rate_interval: Interval | None
    nobody_wins_rate: float | None
    nobody_wins_rate_interval: Interval | None
    draw_rate: float | None
    draw_rate_interval: Interval | None
    endings: list[EndingFigures]
    length: Length
    actions: list[ActionFigures]
    score_lines: list[LineFigures]
    cards: list[PlayFigures]
    rows: list[PlayFigures]
    unfinished_games: list[UnfinishedGame]
    own_measures: list[OwnFigures]
    fallbacks: list[FallbackFigures]


def summarise(contender: Contender, tally: Tally) -> Summary:
    figures = _Figures(contender, tally)
    tree, lengths = contender.compiled.source.tree, tally.lengths
    actions = [bare(key.text) for key, _ in tree["actions"].pairs()]
    endings = dict.fromkeys(ending.name for ending in contender.compiled.checked.endings)
    bots, fallbacks = list(contender.setup.bots), []
    for (seat, fallback), games in sorted(tally.fallback_games.items()):
        moves = tally.fallback_moves[seat, fallback]
        fallbacks.append(FallbackFigures(seat, contender.setup.bots[seat], *fallback, moves, games))
        if (fallback.is_lasting or fallback.played == GREEDY) and games == tally.games:
            bots[seat] = fallback.played
    return Summary(
        contender.game.name,
        contender.settings,
        tally.games,
        tally.unfinished.total(),
        [
            SeatFigures(
                bot,
                *figures.rate((m.WIN, seat)),
                *figures.rate((m.OUTRIGHT, seat)),
                *figures.mean((m.SCORE, seat)),
            )
            for seat, bot in enumerate(bots)
        ],
        *figures.rate((m.TIE,)),
        *figures.rate((m.NOBODY_WINS,)),
        *figures.rate((m.DRAW,)),
        [EndingFigures(name, *figures.rate((m.ENDING, name))) for name in endings],
        Length(*figures.mean((m.LENGTH,)), min(lengths, default=None), max(lengths, default=None)),
        [
            ActionFigures(
                name, figures.per_game((m.ACTION, name)), (m.PLAYED_WITH, name) in tally.extras
            )
            for name in actions
        ],
        figures.score_lines(),
        figures.plays(m.CARD),
        figures.plays(m.ROW),
        [
            UnfinishedGame(seed, ending)
            for ending, seeds in sorted(tally.seeds.items())
            for seed in seeds
        ],
        [figures.own(name, by_seat) for name, _, by_seat in places_of(contender.compiled)],
        fallbacks,
    )


class _Figures:
    def __init__(self, contender: Contender, tally: Tally) -> None:
        self._compiled = contender.compiled
        self._tally = tally
        self._games = tally.finished.count

    def _total(self, key: m.Key) -> int:
        return self._tally.finished.sums[key] + self._tally.extras[key]

    def per_game(self, key: m.Key) -> float | None:
        return self._total(key) / (self._games * m.unit(key)) if self._games else None

    def rate(self, key: m.Key) -> tuple[float | None, Interval | None]:
        return self.per_game(key), rate_interval(self._total(key) / m.unit(key), self._games)

    def mean(self, key: m.Key) -> tuple[float | None, Interval | None]:
        squares = self._tally.finished.squares[key]
        return self.per_game(key), mean_interval(
            self._total(key), squares, self._games, m.unit(key)
        )

    def score_lines(self) -> list[LineFigures]:
        sums = self._tally.finished.sums
        lines, won = [], self._games - sums[m.NOBODY_WINS,]
        for rule in self._compiled.program.scoring:
            keys = [key for key in sums if key[:2] == (m.SCORE_LINE, rule.name) and key[2]]
            keys.sort(key=lambda key: (-sums[key], key))
            for item in (None, *(key[2] for key in keys)):
                mean = self.per_game((m.SCORE_LINE, rule.name, item))
                winners = self._total((m.WINNERS_LINE, rule.name, item))
                winners_mean = winners / (won * m.WHOLE) if won else None
                lines.append(LineFigures(rule.name, item, mean, winners_mean))
        return lines

    def own(self, name: str, is_by_seat: bool) -> OwnFigures:
        if not is_by_seat:
            return OwnFigures(name, *self.mean((m.OWN, name)), None, None)
        won = self._games - self._total((m.NOBODY_WINS,))
        winners = self._total((m.OWN_OF_WINNERS, name)) / (won * m.WHOLE) if won else None
        seats = range(self._compiled.rules.players)
        means = [self.per_game((m.OWN_OF_SEAT, name, seat)) for seat in seats]
        return OwnFigures(name, *self.mean((m.OWN, name)), winners, means)

    def plays(self, measure: str) -> list[PlayFigures]:
        """All of each kind of card or table of which any was used, in the ruleset's order."""
        used = {key[2] for key in self._tally.finished.sums if key[0] == measure}
        if measure == m.CARD:
            names = [(kind.type.name, kind.label) for kind in self._compiled.rules.kinds]
        else:
            tables: Iterable[Enum] = self._compiled.context.columns
            names = [(table.name, row) for table in tables for row in table.values]
        return [self._play(measure, name) for name in names if name[0] in used]

    def _play(self, measure: str, name: tuple[str, str]) -> PlayFigures:
        return PlayFigures(
            name[0],
            name[1],
            *self._users((measure, Way.PLAYED, *name)),
            *self._users((measure, Way.GAINED, *name)),
            self.per_game((measure, Way.GIVEN_UP, *name)),
            *self._users((measure, Way.NAMED, *name)),
        )

    def _users(self, key: m.Key) -> tuple[float | None, int, float | None, Interval | None]:
        seats = self._total((m.PLAYED_BY, key))
        wins = self._total((m.WON_WITH, key)) / m.WHOLE
        rate = wins / seats if seats else None
        return self.per_game(key), seats, rate, rate_interval(wins, seats)
