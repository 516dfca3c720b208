"""What a sample costs: python tests/benchmarks/samples.py

Along two random games, the first seat takes 100 samples at every 20th move, from one state that is
played on. `first` is the first of those, which catches up on the moves since; `further` is each of
the others; `mean` is over all 100.
"""

from random import Random
from time import process_time

import tablerules

GAMES = ("maulwurf", "limits", "muecke-mit-tuecke", "forest-shuffle", "hearts")
SAMPLES, EVERY, LONGEST = 100, 20, 300
SLOW = 0.5  # seconds, after which no more samples are taken of one state


def costs(name):
    game, firsts, further = tablerules.load(name), [], []
    for seed in range(2):
        state, random = game.start(seed), Random(seed)
        for number in range(1, LONGEST + 1):
            seat = state.to_move[0]
            moves = state.moves(seat)
            state.apply(seat, moves[int(random.random() * len(moves))])
            if state.over:
                break
            if number % EVERY == 0:
                start = process_time()
                state.sample(0, 0)
                middle, taken = process_time(), 0
                while taken < SAMPLES - 1 and process_time() - middle < SLOW:
                    state.sample(0, taken := taken + 1)
                firsts.append(middle - start)
                further.append((process_time() - middle) / taken)
    first, each = (1000 * sum(times) / len(times) for times in (firsts, further))
    return {"first": first, "further": each, "mean": (first + (SAMPLES - 1) * each) / SAMPLES}


if __name__ == "__main__":
    for name in GAMES:
        cells = (f"{key} {ms:.2f} ms" for key, ms in costs(name).items())
        print(f"{name}: {', '.join(cells)}", flush=True)
