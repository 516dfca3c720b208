"""Helpers for tests that play games."""

import os
import random
from functools import cache
from pathlib import Path
from textwrap import dedent

from tablerules import load
from tablerules.compiler.loader import Compiled
from tablerules.match.session.match import Match
from tablerules.match.session.starts import new_start
from tablerules.records.recording import Recording
from tablerules.source.bundled import bundled_rulesets
from tablerules.source.ruleset_source import read_resolved, read_ruleset

BUNDLED = list(bundled_rulesets())
DRAFTS = {path.stem: path for path in sorted(Path(__file__).with_name("drafts").glob("*.yaml"))}
# Costly tests take only some games, unless TABLERULES_EVERY_GAME is set.
_EVERY = bool(os.environ.get("TABLERULES_EVERY_GAME"))
NO_VARIANTS = [
    one for one in BUNDLED if _EVERY or bundled_rulesets()[one].parent.name != "variants"
]
_KINDS = "forest-shuffle limits maulwurf muecke-mit-tuecke hanabi hex liars-dice routes deduction"
OF_EACH_KIND = BUNDLED if _EVERY else _KINDS.split()


@cache
def bundled(name, players=None):
    return load(name, players)


def game_from(text, players=None, **options):
    """A game from a ruleset's text. Its name, players and scoring may be left out."""
    return Compiled(read_resolved(completed(text), "game.yaml"), players, options).game


def completed(text):
    text = dedent(text).strip("\n") + "\n"
    usual = {"format": "1", "name": "Test", "players": "2", "scoring": "{nothing: 0}"}
    missing = {key: value for key, value in usual.items() if f"\n{key}:" not in f"\n{text}"}
    return text + "".join(f"{key}: {value}\n" for key, value in missing.items())


def unsaved_match(ruleset, seats, seed, assist=False):
    start = new_start(read_ruleset(ruleset), len(seats), seed=seed)
    return Match(Recording(start), seats, assist=assist)


def random_steps(state, seed):
    """Play at random, pausing before each move with the seat and the move."""
    rng = random.Random(seed)
    while not state.over:
        seat = state.to_move[0]
        moves = state.moves(seat)
        move = moves[int(rng.random() * len(moves))]
        yield seat, move
        state.apply(seat, move)


def play_out(state, seed):
    for _ in random_steps(state, seed):
        pass
    return state


def all_cards(zones):
    for zone in zones:
        for card in zone.cards:
            yield card
            yield from all_cards(card.zones)


def zone(view, place):
    """The labels of a zone's cards."""
    [found] = [one for one in view.zones if one.place == place]
    return [card.label for card in found.cards]


def play(state, *moves):
    for move in moves:
        state.apply(state.to_move[0], move)
    return state
