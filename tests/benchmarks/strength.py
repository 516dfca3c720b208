"""Measures how well and how fast the bots play: python tests/benchmarks/strength.py [PART ...]

Every game has a fixed seed and every bot a fixed budget, so only the times vary between runs.
"""

import argparse
import os
import platform
import statistics
import sys
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import tablerules
from tablerules.bots import Move, Seat, make_bot
from tablerules.bots.luck import Luck
from tablerules.playtest.stats.intervals import rate_interval

PRESETS = ("easy", "normal", "hard")


class Cautious:
    """Plays Limits at random, but challenges only when it must."""

    def __init__(self, seed):
        self.luck = Luck(seed)

    def choose(self, seat):
        moves = [move for move in seat.moves() if not move.startswith("challenge")] or seat.moves()
        return Move(moves[self.luck.number(seat) % len(moves)])


class HoldAtTwenty:
    """The well-known rule of thumb for Pig, which is hard to beat."""

    def __init__(self, seed):
        pass

    def choose(self, seat):
        [stake] = [one.value for one in seat.view().variables if one.name == "at_stake"]
        return Move("roll" if stake < 20 and "roll" in seat.moves() else "stop")


YARDSTICKS = {"cautious": Cautious, "hold-at-20": HoldAtTwenty}


class Pairing(NamedTuple):
    """One seat or team plays `bot`, and all others `rival`."""

    ruleset: str
    players: int
    bot: str
    rival: str
    games: int
    wins: float | None = None  # the least share
    misses: float | None = None  # the greatest share, of the searches for a card seen before


PARTS = {
    "maulwurf": [
        Pairing("maulwurf", 2, "hard", "random", 40, wins=0.95, misses=0.01),
        Pairing("maulwurf", 2, "greedy", "random", 40, misses=0),
        Pairing("maulwurf", 2, "normal", "easy", 20),
    ],
    "limits": [
        Pairing("limits", 2, "hard", "random", 24, wins=0.95),
        Pairing("limits", 2, "hard", "cautious", 24, wins=0.85),
        Pairing("limits", 2, "normal", "easy", 6),
    ],
    "forest-shuffle": [
        Pairing("forest-shuffle", 2, "hard", "random", 12, wins=0.95),
        Pairing("forest-shuffle", 2, "hard", "greedy", 12, wins=0.65),
        Pairing("forest-shuffle", 2, "normal", "easy", 2),
    ],
    "muecke-mit-tuecke": [
        Pairing("muecke-mit-tuecke", 3, "hard", "easy", 60, wins=0.5),
        Pairing("muecke-mit-tuecke", 3, "normal", "easy", 60),
    ],
    "classics": [
        Pairing("tic-tac-toe", 2, "hard", "random", 20),
        Pairing("hearts", 4, "hard", "random", 32),
        Pairing("euchre", 4, "hard", "random", 32),
        Pairing("goofspiel", 2, "hard", "random", 20),
        Pairing("pig", 2, "hard", "hold-at-20", 30),
    ],
}


@dataclass
class Outcome:
    share: float = 0  # of the win
    missed: list[bool] = field(default_factory=list)
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))


class Umpire:
    """Watches Maulwurf with all cards open, so that it owes nothing to the engine's memory."""

    def __init__(self):
        self.shown = set()

    def missed(self, state, move):
        """None unless the move is a search for a card that has been shown."""
        if not move.startswith("search"):
            return None
        zones = {zone.place: zone.cards for zone in state.view("all").zones}
        sought = zones["sought"][0].fields["friend"]
        pulled = zones["hills"][int(move.split()[-1]) - 1].fields["friend"]
        known = sought in self.shown
        self.shown.add(pulled)
        return pulled != sought if known else None


load = cache(tablerules.load)


def play(pairing, number):
    """The bot takes each seat in turn, with the same deal."""
    game = load(pairing.ruleset, pairing.players)
    state = game.start(seed=number // game.players)
    sides = state.view("spectator").teams or range(game.players)
    ours = [side == sides[number % game.players] for side in sides]
    names = [pairing.bot if one else pairing.rival for one in ours]
    bots = [
        YARDSTICKS[name](seed) if name in YARDSTICKS else make_bot(name, game, seed)
        for seed, name in enumerate(names, number * game.players)
    ]
    outcome, umpire, thought = Outcome(), Umpire(), [0.0] * game.players
    while not state.over:
        seat = state.to_move[0]
        began = time.process_time()
        move = bots[seat].choose(Seat(state, seat))
        thought[seat] += time.process_time() - began
        if pairing.misses is not None:
            missed = umpire.missed(state, move.text)
            if ours[seat] and missed is not None:
                outcome.missed.append(missed)
        state.apply(seat, *move)
        if not state._begun(seat):
            outcome.seconds[names[seat]].append(thought[seat])
            thought[seat] = 0.0
    outcome.share = sum(ours[seat] for seat in state.winners) / len(state.winners)
    return outcome


def every_line(seat):
    """Whether `hard` loses, for each way in which tic-tac-toe can be played against it."""
    game = load("tic-tac-toe", 2)
    bot, waiting, lost = make_bot("hard", game, seat), [game.start(seed=0)], []
    while waiting:
        state = waiting.pop()
        if state.over:
            lost.append(seat not in state.winners)
            continue
        mover = state.to_move[0]
        for move in [bot.choose(Seat(state, seat)).text] if mover == seat else state.moves(mover):
            waiting.append(state.clone())
            waiting[-1].apply(mover, move)
    return lost


def row(name, figure, target="", met=True):
    verdict = f"{target}: {'met' if met else 'MISSED'}" if target else ""
    print(f"{name:<52} {figure:<40} {verdict}".rstrip(), flush=True)
    return met


def rate_row(name, count, trials, least=None, most=None):
    low, high = rate_interval(count, trials)
    figure = f"{count:g} of {trials}, {count / trials:.1%} ({low:.1%} to {high:.1%})"
    if least is not None:
        return row(name, figure, f"at least {least:.0%}", count / trials >= least)
    if most is not None:
        return row(name, figure, f"at most {most:.0%}", count / trials <= most)
    return row(name, figure)


def pairing_rows(pairing, outcomes):
    name = f"{pairing.ruleset}: {pairing.bot}"
    shares = [outcome.share for outcome in outcomes]
    wins = round(sum(shares), 2)
    yield rate_row(f"{name} wins against {pairing.rival}", wins, len(shares), pairing.wins)
    if pairing.misses is not None:
        missed = [one for outcome in outcomes for one in outcome.missed]
        yield rate_row(f"{name} misses a seen card", sum(missed), len(missed), most=pairing.misses)


def time_row(name, seconds):
    usual, slow = statistics.mean(seconds), statistics.quantiles(seconds, n=100)[-1]
    figure = f"mean {usual:.2f} s, 99% {slow:.2f} s, most {max(seconds):.2f} s"
    return row(name, figure, "99% within 1 s", slow <= 1)


def part_rows(part, pool, times):
    running = [
        (pairing, [pool.submit(play, pairing, number) for number in range(pairing.games * times)])
        for pairing in PARTS[part]
    ]
    seconds = defaultdict(list)
    for pairing, futures in running:
        outcomes = [future.result() for future in futures]
        yield from pairing_rows(pairing, outcomes)
        for outcome in outcomes:
            for bot, taken in outcome.seconds.items():
                seconds[bot] += taken
    if part == "classics":
        lost = [one for lines in pool.map(every_line, (0, 1)) for one in lines]
        figure = f"{sum(lost)} of {len(lost)}"
        yield row("tic-tac-toe: hard loses, over all replies", figure, "none", not any(lost))
    for bot in PRESETS:
        if seconds[bot]:
            yield time_row(f"{part}: {bot}, time for a whole move", seconds[bot])


def main():
    every_part = [*PARTS, "scale"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(every_part))
    parser.add_argument("--times", type=int, default=1, help="play this many times as many games")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes for the games")
    arguments = parser.parse_args()
    parts = arguments.parts or every_part
    if unknown := [part for part in parts if part not in every_part]:
        parser.error(f"there is no part {unknown[0]}: choose from {', '.join(every_part)}")
    if min(arguments.times, arguments.jobs) < 1:
        parser.error("--times and --jobs must be at least 1")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores. Intervals are 95%.")
    met = []
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for part in filter(parts.__contains__, PARTS):
            met += part_rows(part, pool, arguments.times)
    if "scale" in parts:
        import scale

        met.append(scale.main())
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
