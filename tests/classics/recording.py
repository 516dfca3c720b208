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


def record(game, seed, translation):
    """The steps, simultaneous moves seat by seat, and the final state."""
    rng = random.Random(seed)
    # Even play almost never has everyone pass twice. So in every other game, the players like
    # some moves much more than others.
    liking = defaultdict(lambda: rng.expovariate(1) ** 3 if seed % 2 else 1)
    # How often the players take advice, where there is some.
    skill = (0, 0, 0.8, 0.8, 1)[seed % 5] if translation.advice else 0
    state, steps, noise = game.new_initial_state(), [], translation.noise

    def step(seat):
        if seat == CHANCE:
            offered = dict(state.chance_outcomes())
        else:
            offered = dict.fromkeys(state.legal_actions(seat))
        words = {one: re.sub(noise, "", state.action_to_string(seat, one)) for one in offered}
        [taken] = rng.choices([*offered], [odds or liking[one] for one, odds in offered.items()])
        odds = {words[one]: odds for one, odds in offered.items()}
        if seat != CHANCE and skill and rng.random() < skill:
            taken = translation.advice(state, words)
        if seat != CHANCE and translation.overlooked:
            odds |= dict.fromkeys(translation.overlooked(state))
        steps.extend(translation.stages(Step(seat, odds, words[taken]), game.num_players()))
        return taken

    while not state.is_terminal():
        if state.is_simultaneous_node():
            state.apply_actions([step(seat) for seat in range(game.num_players())])
        else:
            state.apply_action(step(state.current_player()))
    return steps, state
