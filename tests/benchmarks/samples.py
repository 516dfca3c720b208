"""Samples

Along two random games, the first seat takes up to 100 [samples](secrets.md#samples) at every 20th
move, from one state that is played on. The first of those catches up on the moves since.
"""

from itertools import islice
from statistics import mean
from time import process_time

import tablerules
from benchmarks.page import Row
from benchmarks.timing import short
from playing import random_steps

GAMES = ("maulwurf", "limits", "muecke-mit-tuecke", "forest-shuffle", "hearts")
SAMPLES, EVERY, LONGEST = 100, 20, 300
SLOW = 0.5  # seconds, after which no more samples are taken of one state


def rows(brief):
    for name in GAMES:
        game, firsts, further, exact = tablerules.load(name), [], [], []
        for seed in range(2):
            state = game.start(seed)
            for _ in islice(
                random_steps(state, seed), EVERY, 2 * EVERY if brief else LONGEST, EVERY
            ):
                start = process_time()
                exact.append(state.sample(0, 0).exact)
                middle, taken = process_time(), 0
                while taken < SAMPLES - 1 and process_time() - middle < SLOW:
                    exact.append(state.sample(0, taken := taken + 1).exact)
                firsts.append(middle - start)
                further.append((process_time() - middle) / taken)
        first, each = short(1000 * mean(firsts)), short(1000 * mean(further))
        detail = f"The first takes {first} ms. {sum(exact):,} of {len(exact):,} are `exact`"
        yield Row(f"A further sample of `{name}`", f"{each} ms", detail)
