"""Plays the classics in step with OpenSpiel.

Both get the same chance outcomes and moves. At every step they must agree on who moves and what
is on offer, and at the end on the result.
"""

from collections import deque
from math import isclose

import pyspiel

import tablerules
from classics.recording import CHANCE, record
from classics.translations import TRANSLATIONS


class Disagreement(Exception):
    pass


def agree(what, ours, theirs):
    if ours != theirs:
        raise Disagreement(f"{what}\n  tablerules: {ours}\n  OpenSpiel:  {theirs}")


def our_text(what, offered, step, words):
    """Compares two offers, and gives our text for what OpenSpiel took."""
    translated = [words.get(text, f"untranslated: {text}") for text in offered]
    agree(what, sorted(translated), sorted(step.offered))
    return offered[translated.index(step.taken)]


def follow_chance(state, draws, words):
    while outcomes := state.chance_outcomes():
        agree("whether chance has a turn", True, bool(draws))
        step = draws.popleft()
        outcome = our_text("what chance can give", outcomes, step, words)
        if not isclose(outcome.probability, step.offered[step.taken]):
            agree(f"the odds of {outcome}", outcome.probability, step.offered[step.taken])
        state.apply_chance(outcome)


def follow(state, steps, translation):
    draws = deque(translation.chance(steps, state.game))
    follow_chance(state, draws, translation.words)
    for step in (step for step in steps if step.seat != CHANCE):
        # In a sealed choice several seats owe a move, and OpenSpiel asks them in order.
        agree("who moves", state.to_move[:1], [step.seat])
        move = our_text("the legal moves", state.moves(step.seat), step, translation.words)
        state.apply(step.seat, move)
        follow_chance(state, draws, translation.words)
    for _ in range(translation.unasked_rounds):
        for seat in [*state.to_move]:
            agree("how many moves there are in the last round", len(state.moves(seat)), 1)
            state.apply(seat, *state.moves(seat))
    agree("whether the game is over", state.over, True)
    agree("the draws still to come", [], [step.taken for step in draws])


def compare(name, games, ours=None, parameters=None):
    """Returns how many decisions were compared, or raises Disagreement.

    `ours` is another game in place of the bundled one, and `parameters` are OpenSpiel's.
    """
    translation, ours = TRANSLATIONS[name], ours or tablerules.load(name)
    theirs = pyspiel.load_game(translation.game, parameters or {})
    agree("the number of players", ours.players, theirs.num_players())
    decisions = 0
    for seed in range(games):
        steps, their_end = record(theirs, seed, translation)
        state = ours.start(chance="manual")
        try:
            follow(state, steps, translation)
            agree("the result", *translation.results(state, their_end))
        except Disagreement as disagreement:
            moves = "; ".join(played[1] for played in state.history)
            where = f"chance: {'; '.join(state.chance_history)}\n  moves: {moves}"
            raise Disagreement(f"game {seed} differs in {disagreement}\n  {where}") from None
        decisions += len(state.history) - translation.unasked_rounds * ours.players
    return decisions
