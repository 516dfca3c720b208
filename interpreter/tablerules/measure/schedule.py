"""Plays playtests: a pilot, the trainings, their checks, all main arms, and then the trials."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, combinations, zip_longest

from tablerules.bots.learning.training import no_progress, trained
from tablerules.bots.learning.weights import Weights
from tablerules.fast.instance import Unavailable
from tablerules.measure.arms import Arm, Setup, Treatment
from tablerules.measure.playtest import (
    BARE_PLAN,
    NOVICE_PLAY,
    NOVICES,
    PLAN,
    RANDOM,
    RANDOM_PLAY,
    STRATEGY_NAMES,
    TRAINED,
    WITHOUT_LOOP,
    Pairing,
    Playtest,
)
from tablerules.measure.rows import recorder as r
from tablerules.measure.run import batches
from tablerules.measure.run.batches import MOST_OBSERVED_GAMES, BatchResult
from tablerules.measure.run.runner import Order, Run
from tablerules.measure.stats.tally import FAULT, Tally, UnfinishedGame
from tablerules.measure.verdict.ladder import check_bots
from tablerules.measure.verdict.loops import loops_of
from tablerules.measure.verdict.plans import Strategy, plan_of, written
from tablerules.system import UserFacingError

_PILOT_GAMES = 60
_MOVES_IN_ALL, _FEWEST_GAMES, _MOST_GAMES = 6_000_000, 2_000, 40_000
_BATCHES = 6  # of an arm at least, so that a run that is cut short has some of each
# These are shares of all games: for each pairing of a check, and for each trial.
_AGAINST_RANDOM, _AGAINST_ANOTHER, _TRIAL = 0.0125, 0.0075, 0.015
# The main arms share out the rest in these parts.
_TRAINED, _DISTURBED, _RANDOM, _NOVICE, _RUNG, _STRATEGY = 24, 44, 17, 2, 1, 2


class Playtests(Run):
    """The playtest of one ruleset, or those of a new one and an old one."""

    def __init__(self, playtests: Sequence[Playtest]) -> None:
        super().__init__()
        self.playtests = playtests

    @property
    def games(self) -> int:
        return sum(one.games for one in self.playtests)

    @property
    def wanted(self) -> int | None:
        if any(len(one.weights) < len(one.trainings) for one in self.playtests):
            return None
        return sum(one.wanted or 0 for one in self.playtests)

    @property
    def has_results(self) -> bool:
        return all(one.games for one in self.playtests)

    def progress(self) -> str:
        if self.wanted:
            return super().progress()
        ready = sum(len(one.weights) for one in self.playtests)
        bots = sum(len(one.trainings) for one in self.playtests)
        return f"The bots learn the game: {ready} of {bots} are ready"

    def phases(self) -> Iterator[Iterator[Order]]:
        for phase in (_pilot, _trainings, _checks, _main_arms, _trials):
            yield filter(None, chain.from_iterable(zip_longest(*map(phase, self.playtests))))

    def faulty_games(self) -> Iterator[tuple[Treatment, Arm, UnfinishedGame]]:
        for one in self.playtests:
            for pairing in (*one.trained_play, RANDOM_PLAY, *one.disturbed_play, *one.unequal_play):
                if pairing in one.tallies and (faulty := one.tallies[pairing].first_fault):
                    yield one.treatment, one.arm(pairing), faulty


def _pilot(playtest: Playtest) -> Iterator[Order]:
    wanted = playtest.wanted
    games = min(_PILOT_GAMES, max(1, wanted // 10)) if wanted else _PILOT_GAMES
    yield _order(playtest, RANDOM_PLAY, range(games))


def _trainings(playtest: Playtest) -> Iterator[Order]:
    pilot = playtest.tallies[RANDOM_PLAY]
    if not playtest.wanted:
        games = _MOVES_IN_ALL / max(1.0, playtest.rows(pilot).column(r.MOVES).mean())
        playtest.wanted = int(round(min(_MOST_GAMES, max(_FEWEST_GAMES, games)), -3))
    if pilot.unfinished[FAULT] < pilot.games:
        for bot, (effort, seed) in playtest.trainings.items():
            task = partial(train, [playtest.treatment.setup], effort, seed)
            yield task, partial(playtest.weights.__setitem__, bot)


def train(setups: Sequence[Setup], effort: float, seed: int, span: int = 0) -> Weights:
    try:
        games = [batches.loaded(one).game for one in setups]
        return trained(games, effort, seed, no_progress, span)
    except Unavailable as reason:
        raise batches.needs_fast_engine(reason) from None
    finally:
        gc.collect()  # A trainer's engine is large, and only a collection gives it back.


def _sound(playtest: Playtest, bots: Sequence[str]) -> list[str]:
    return [bot for bot in bots if bot in playtest.weights and not playtest.weights[bot].failure]


def _checks(playtest: Playtest) -> Iterator[Order]:
    bots, shares = _sound(playtest, TRAINED), dict[Pairing, float]()
    if playtest.sides > 1:
        shares = {playtest.duel(*two): _AGAINST_ANOTHER for two in combinations(bots, 2)}
    elif bots:
        bots.append(RANDOM)
    shares |= {playtest.duel(bot, RANDOM): _AGAINST_RANDOM for bot in bots}
    wanted = playtest.wanted or 0
    yield from orders(playtest, {one: int(wanted * share) for one, share in shares.items()})


def _main_arms(playtest: Playtest) -> Iterator[Order]:
    if not playtest.weights:
        return
    check_bots(playtest)
    wanted, parts = playtest.wanted or 0, {RANDOM_PLAY: float(_RANDOM)}
    if bots := playtest.bots:
        wanted -= len(STRATEGY_NAMES) * int(wanted * _TRIAL)
        parts |= dict.fromkeys(playtest.trained_play, _TRAINED / len(bots))
        parts |= dict.fromkeys(playtest.disturbed_play, _DISTURBED / len(bots))
        parts |= {playtest.duel(name, bots[0]): _STRATEGY for name in playtest.strategies}
        parts |= {one: _NOVICE for one in NOVICE_PLAY if _sound(playtest, [one.bot])}
        for novice in _sound(playtest, NOVICES[:1]):
            parts[playtest.duel(novice, RANDOM)] = _RUNG
            if playtest.sides > 1:
                parts[playtest.duel(bots[0], novice)] = _RUNG
    left = max(0, wanted - playtest.games)
    counts = {one: int(left * part / sum(parts.values())) for one, part in parts.items()}
    counts[RANDOM_PLAY] += left - sum(counts.values())
    yield from orders(playtest, counts)


def _trials(playtest: Playtest) -> Iterator[Order]:
    """Try what the games so far suggest, in fresh ones. Trained play gets those that are left."""
    if not playtest.bots:
        return
    games = int((playtest.wanted or 0) * _TRIAL)
    strategies = _suggested(playtest) if games and playtest.has_trials else {}
    counts = {}
    if strategies and _seat_strategies(playtest, strategies):
        counts = {playtest.duel(bot, playtest.bots[0]): games for bot in strategies}
    left, arms = (
        (playtest.wanted or 0) - playtest.games - sum(counts.values()),
        playtest.trained_play,
    )
    counts |= {one: (left + place) // len(arms) for place, one in enumerate(arms)}
    yield from orders(playtest, counts)


def _suggested(playtest: Playtest) -> dict[str, Strategy]:
    strategies = {PLAN: plan_of(playtest, True), BARE_PLAN: plan_of(playtest, False)}
    for loop in loops_of(playtest)[:1]:
        strategies[WITHOUT_LOOP] = Strategy([], loop.payouts)
    return {bot: one for bot, one in strategies.items() if one.prefer or one.avoid}


def _seat_strategies(playtest: Playtest, strategies: Mapping[str, Strategy]) -> bool:
    """Say whether the language takes them. A label may be one that no rule can name."""
    entries = (written(STRATEGY_NAMES[bot], one) for bot, one in strategies.items())
    setup = playtest.treatment.setup_with("\n".join(["strategies:", *entries]))
    try:
        batches.loaded(setup)
    except UserFacingError:
        return False
    playtest.with_own_strategies = setup._replace(max_moves=playtest.patience())
    return True


def orders(playtest: Playtest, counts: Mapping[Pairing, int]) -> Iterator[Order]:
    """Each arm gets so many more games. All advance together."""
    planned = []
    for pairing, count in counts.items():
        size = min(MOST_OBSERVED_GAMES, max(_PILOT_GAMES, count // _BATCHES))
        size = max(1, count) if pairing.bot in STRATEGY_NAMES else size
        first = playtest.tallies[pairing].games if pairing in playtest.tallies else 0
        for start in range(0, count, size):
            games = range(first + start, first + min(count, start + size))
            planned.append((start / count, pairing, games))
    for _, pairing, games in sorted(planned, key=lambda one: one[0]):
        yield _order(playtest, pairing, games)


def _order(playtest: Playtest, pairing: Pairing, games: range) -> Order:
    def take(result: BatchResult) -> None:
        playtest.tallies.setdefault(pairing, Tally()).merge(result.tallies[0])

    return playtest.batch(pairing, games), take
