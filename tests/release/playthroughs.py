"""Marks of what seeded random games offer and score. It needs only a release's public API.

To record a release, run its Python on this file with a new folder and its stored rulesets.
A game's file has one JSON line for each playthrough.
"""

import json
import random
import sys
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from tablerules import RulesetError, load

SEEDS = (1, 2, 3)
MOST_MOVES = 600
MARK = 2  # letters for each move


def moments(game, seed):
    """The state before each move and at the end, with what it offers and scores."""
    state, rng = game.start(seed), random.Random(seed)
    for _ in range(MOST_MOVES + 1):
        offers = [(seat, state.moves(seat)) for seat in state.to_move]
        try:
            scores = state.scores, state.winners
        except RulesetError as error:  # a table in mid-round need not have a score
            scores = error.diagnostics[0].code
        yield state, {"offers": offers, "scores": scores}
        if state.over:
            return
        seat, moves = offers[int(rng.random() * len(offers))]
        state.apply(seat, moves[int(rng.random() * len(moves))])


def marked(game, seed):
    """Each mark covers all before it too, so a change that one misses shows in the next."""
    sums = {"offers": sha256(), "scores": sha256()}
    for state, facts in moments(game, seed):
        for name, fact in facts.items():
            sums[name].update(json.dumps(fact).encode())
        yield state, facts, {name: b64encode(sums[name].digest()).decode()[:MARK] for name in sums}


def record(game, seed):
    steps = list(marked(game, seed))
    marks = {name: "".join(step[2][name] for step in steps) for name in ("offers", "scores")}
    return {"players": game.players, "seed": seed, "last_scores": steps[-1][0].scores, **marks}


def departure(game, recorded):
    """Where the game first differs from its record, in words, or None."""
    for made, (state, facts, marks) in enumerate(marked(game, recorded["seed"])):
        for name, mark in marks.items():
            if mark != recorded[name][made * MARK : (made + 1) * MARK]:
                latest = [played.move for played in state.history[-3:]]
                return (
                    f"{game.players} players, seed {state.seed}: the {name} depart after {made} "
                    f"moves, ending with {latest}. They are now {facts[name]}"
                )
    if state.scores != recorded["last_scores"]:
        return f"the last scores are {state.scores}, not {recorded['last_scores']}"
    return None


if __name__ == "__main__":
    folder, *names = sys.argv[1:]
    for name in names:
        counts = load(name).player_range
        games = [load(name, players) for players in sorted({counts[0], counts[-1]})]
        with Path(folder, f"{Path(name).stem}.jsonl").open("x", encoding="utf-8") as file:
            file.writelines(json.dumps(record(one, seed)) + "\n" for one in games for seed in SEEDS)
