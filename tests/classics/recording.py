"""Plays a game in OpenSpiel at random, and keeps what was on offer at every step."""

import random
import re
from collections import defaultdict
from typing import NamedTuple

import pyspiel

CHANCE = int(pyspiel.PlayerId.CHANCE)


class Step(NamedTuple):
    seat: int  # or CHANCE
    offered: dict[str, float | None]  # OpenSpiel's words, each with its probability at chance
    taken: str


def record(game, seed, noise):
    """The steps, simultaneous moves seat by seat, and the final state.

    `noise` matches what to leave out of OpenSpiel's words.
    """
    rng = random.Random(seed)
    # Even play almost never has everyone pass twice. So in every other game, the players like
    # some moves much more than others.
    liking = defaultdict(lambda: rng.expovariate(1) ** 3 if seed % 2 else 1)
    state, steps = game.new_initial_state(), []

    def step(seat):
        if seat == CHANCE:
            offered = dict(state.chance_outcomes())
        else:
            offered = dict.fromkeys(state.legal_actions(seat))
        words = {one: re.sub(noise, "", state.action_to_string(seat, one)) for one in offered}
        [taken] = rng.choices([*offered], [odds or liking[one] for one, odds in offered.items()])
        steps.append(Step(seat, {words[one]: odds for one, odds in offered.items()}, words[taken]))
        return taken

    while not state.is_terminal():
        if state.is_simultaneous_node():
            state.apply_actions([step(seat) for seat in range(game.num_players())])
        else:
            state.apply_action(step(state.current_player()))
    return steps, state
