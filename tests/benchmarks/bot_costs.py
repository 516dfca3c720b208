"""What the bots cost

The bots train for a tenth of their usual time. A Python bot that moves at random has the first
seat, and `learned` or `random` all others. `normal` plays up to 150 moves in every seat of each
bundled game but the variants, and of the drafts. Early and late are the first and the last third
of them, and a move is one stage with a choice. The generated long games are played at random up to
there. Sizes are those of [Breadth](#breadth), and so is the method for them. Only the worst games
stand here.
"""

import gc
import os
import tempfile
import time
import warnings
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import mean
from unittest import mock

import tablerules
from benchmarks.breadth import GAMES, SMALL, command, cost_of, time_of
from benchmarks.generated import Size, ruleset
from benchmarks.page import Row
from benchmarks.timing import in_turns, seconds_of, short
from commands import run
from tablerules.bots import Move, Seat, make_bot
from tablerules.bots.presets import TRAINING_VARIABLE

LEARNED = "learned:0.3"  # The cost of a move does not depend on the training.
SHOWN, MOVES, LONG = 4, 150, 3000
# The generated game gets a secret variable, which each turn reads and sets.
SECRET = {
    "variables:": "variables:\n  code: {start: 0, seen_by: nobody}",
    "    - clock += 1": "    - clock += 1\n    - me.points += code % 2\n    - pick code from 1..9",
}
COMMANDS = {
    "`simulate` with `learned`": f"simulate --seats {LEARNED} --games 500",
    "`playtest`": "playtest --games 300 --training 0.01",
}


class AtRandom:
    def __init__(self, game, seed):
        self.choice = Random(seed).choice

    def choose(self, seat):
        return Move(self.choice(seat.moves()))


def rows(brief):
    with (
        tempfile.TemporaryDirectory() as folder,
        warnings.catch_warnings(action="ignore"),
        mock.patch.dict(os.environ, {TRAINING_VARIABLE: "0.1", "XDG_CACHE_HOME": folder}),
    ):
        yield from growth(["actions"] if brief else [*SMALL][:3], Path(folder))
        yield from hearts(brief)
        yield from each_game(["pig"] if brief else GAMES)
        yield from long_games(200 if brief else LONG, Path(folder))


def stages(state, bots):
    """Plays on, and gives the time of each stage with a choice."""
    while not state.over:
        seat, began = state.to_move[0], time.process_time()
        move = bots[seat].choose(Seat(state, seat))
        if len(state.moves(seat)) > 1 and not state.race:
            yield time.process_time() - began
        state.apply(seat, *move)


def beside_python(game, name, games):
    """Gives the time for each move of so many games, or of more if they have too few moves."""
    moves, began = 0, time.process_time()
    for seed in count():
        if seed >= games and moves >= MOVES:
            break
        state = game.start(seed)
        bots = [AtRandom(game, seed), *(make_bot(name, game, seed) for _ in range(1, game.players))]
        while not state.over:
            seat, moves = state.to_move[0], moves + 1
            state.apply(seat, *bots[seat].choose(Seat(state, seat)))
    return (time.process_time() - began) / moves


def hearts(brief):
    game, (games, rounds) = tablerules.load("hearts"), (5, 1) if brief else (200, 5)

    def by_the_api(name):
        return seconds_of(partial(beside_python, game, name, games)) / games

    def simulated(name):
        seats, began = f"{__name__}:AtRandom,{name},{name},{name}", time.process_time()
        assert (
            run("simulate", "hearts", "--seats", seats, "--games", games, "--jobs", 1).status == 0
        )
        return (time.process_time() - began) / games

    for way, work in (("the API", by_the_api), ("`simulate`", simulated)):
        ratio = in_turns(partial(work, LEARNED), partial(work, "random"), rounds)
        detail = f"{time_of(ratio.ours)} against {time_of(ratio.theirs)}"
        yield Row(f"A game of `hearts` by {way}: `learned` against `random`", str(ratio), detail)


def normal(state, moves):
    bots = [make_bot("normal", state.game, seat) for seat in range(state.game.players)]
    return [seconds for _, seconds in zip(range(moves), stages(state, bots), strict=False)]


def early_and_late(game):
    normal(game.start(0), 4)
    gc.collect(), gc.freeze()  # A full collection would go through all games so far.
    early, late = [], []
    for seed in range(1, 20):
        if len(early) < MOVES // 6 and (times := normal(game.start(seed), MOVES)):
            third = -(-len(times) // 3)
            early, late = early + times[:third], late + times[-third:]
    return {"early": early, "late": late} if early else {}


def in_limits():
    return mean(sum(early_and_late(tablerules.load("limits")).values(), []))


def each_game(names):
    usual, searches, others = in_limits(), [], []
    yield Row("A move of `normal` in `limits`", time_of(usual))
    for name in names:
        game = tablerules.load(GAMES[name])
        for when, times in early_and_late(game).items():
            measure = f"A move of `normal` {when} in `{name}`, against one in `limits`"
            searches.append((mean(times) / usual, measure, time_of(mean(times))))
        beside_python(game, LEARNED, 1)
        ours, theirs = (beside_python(game, one, 3) for one in (LEARNED, "random"))
        detail = f"{time_of(ours)} against {time_of(theirs)}"
        others.append((ours / theirs, f"A move in `{name}`: `learned` against `random`", detail))
    for found in (searches, others):
        for ratio, measure, detail in sorted(found, reverse=True)[:SHOWN]:
            yield Row(measure, short(ratio), detail)


def long_games(turns, folder):
    plain = secret = ruleset(Size(turns=turns))
    for old, new in SECRET.items():
        secret = secret.replace(old, new)
    for name, text in (("a long game", plain), ("a long game with a secret variable", secret)):
        (path := folder / "long.yaml").write_text(text)
        state, choice, found = tablerules.load(path).start(1), Random(1).choice, []
        for moves in (0, turns - 50):
            for _ in range(moves - len(state.history)):
                state.apply(state.to_move[0], choice(state.moves(state.to_move[0])))
            found.append(mean(normal(state, 42)[2:]))  # The first two catch up on the moves.
        measure = f"A move of `normal` after {moves:,} of {name}, against one at its start"
        yield Row(measure, short(found[1] / found[0]), " against ".join(map(time_of, found[::-1])))


def growth(parts, folder):
    for part in parts:
        both = []
        for number in (SMALL[part], 10 * SMALL[part]):
            (path := folder / f"{part}-{number}.yaml").write_text(ruleset(Size(**{part: number})))
            costs = {"Training and 20 moves of `normal`": cost_of(first_game, path)}
            for use, line in COMMANDS.items():
                costs[use] = cost_of(command, [*line.split(), path, "--jobs", 1], folder)
            both.append(costs)
        for use, small in both[0].items():
            large = both[1][use]
            times, room = large.seconds / small.seconds, large.megabytes / small.megabytes
            yield Row(
                f"{use} with {number:,} {part.replace('_', ' ')}, against a tenth",
                f"{short(times)} in time, {short(room)} in memory",
                f"{time_of(large.seconds)} and {large.megabytes:.0f} MB against "
                f"{time_of(small.seconds)} and {small.megabytes:.0f} MB",
            )


def first_game(path):
    return bool(normal(tablerules.load(path).start(1), 20))
