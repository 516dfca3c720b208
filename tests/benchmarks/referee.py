"""The referee

The referee is the Python engine, which plays people's games. It and OpenSpiel run the same Python
loop through their public API: list the legal moves, pick one with `random.choice`, and apply it.
Starting each game is included. Each card that OpenSpiel deals counts as one of its moves. Our
chance counts as no move, and each stage of a move counts as one. Start-up is set against `python -c
"import yaml, lark, jsonschema, typer"`, with the parser and the trained bots in their cache.
`validate` loads Hearts once, and Limits for each of five player counts. `play` runs line by line,
against bots, up to its first prompt.
"""

import itertools
import random
import sys
import tempfile
from pathlib import Path

import pyspiel

import tablerules
from benchmarks.page import Row
from benchmarks.timing import (
    command_seconds,
    in_turns,
    rates_in_turns,
    short,
    with_compiled_modules,
)
from commands import COMMAND

MAIN_GAMES = ["maulwurf", "limits", "muecke-mit-tuecke", "forest-shuffle"]
LIBRARIES = "yaml, lark, jsonschema, typer"
STARTS = [
    "validate hearts --playouts 0",
    "validate limits --playouts 0",
    "play hearts --seed 1",
    "play limits --seed 1",
]


def rows(brief):
    we_play, they_play = our_playout(tablerules.load("hearts")), openspiel_playout()
    ratio = rates_in_turns(lambda: we_play() > 0, lambda: they_play() > 0, brief)
    detail = f"{ratio.ours:,.0f} against {ratio.theirs:,.0f} games a second"
    yield Row("Games of Hearts, against OpenSpiel's", str(ratio), detail)
    for name in MAIN_GAMES:
        game = tablerules.load(name)
        ratio = rates_in_turns(our_playout(game), they_play, brief)
        detail = f"{ratio.ours:,.0f} moves a second"
        yield Row(f"Moves of `{name}`, against OpenSpiel's in Hearts", str(ratio), detail)
        ratio = rates_in_turns(our_playout(game), cloning(game), brief)
        detail = f"{1e6 / ratio.theirs:.1f} µs"
        yield Row(f"`clone` in the middle of `{name}`, in its moves", str(ratio), detail)
    with tempfile.TemporaryDirectory() as folder:
        for line in STARTS:
            yield start_up(line, Path(folder), rounds=1 if brief else 7)


def our_playout(game):
    """A function that plays one game at random and returns the number of moves."""
    choice, seeds = random.Random(1).choice, itertools.count()

    def play():
        state, moves = game.start(seed=next(seeds)), 0
        while not state.over:
            seat = state.to_move[0]
            state.apply(seat, choice(state.moves(seat)))
            moves += 1
        return moves

    return play


def openspiel_playout():
    """The same for OpenSpiel's Hearts. Each card that it deals counts as one of its moves."""
    game, choice = pyspiel.load_game("hearts"), random.Random(1).choice

    def play():
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
            moves += 1
        return moves

    return play


def half_played(game, seed):
    choice, state = random.Random(seed).choice, game.start(seed=seed)
    while not state.over:
        seat = state.to_move[0]
        state.apply(seat, choice(state.moves(seat)))
    history, state = state.history, game.start(seed=seed)
    for played in history[: len(history) // 2]:
        state.apply(*played)
    return state


def cloning(game):
    states = [half_played(game, seed) for seed in range(5)] * 20

    def clone_all():
        for state in states:
            state.clone()
        return len(states)

    return clone_all


def start_up(line, folder, rounds):
    environment = with_compiled_modules(folder) | {"XDG_DATA_HOME": str(folder)}

    def seconds(*command):
        return command_seconds(("sh", "-c", 'exec "$@" < /dev/null', "sh", *command), environment)

    def against(libraries):
        imports = sys.executable, "-c", f"import {libraries}"
        return in_turns(lambda: seconds(*COMMAND, *line.split()), lambda: seconds(*imports), rounds)

    ratio, with_pytest = against(LIBRARIES), against(f"{LIBRARIES}, pytest")
    detail = f"{ratio.ours * 1000:.0f} against {ratio.theirs * 1000:.0f} ms"
    detail += f". With pytest among them, {short(with_pytest.median)}"
    return Row(f"`{line}`, against importing its libraries", str(ratio), detail)


def generated_ruleset(cards, actions, salt):
    """The salt makes the cards and actions differ between loads, so that no cache helps."""
    rows = "".join(f"\n      - {{cost: {n % 7}, worth: {salt + n}}}" for n in range(cards))
    names = [f"play_{salt + n}" for n in range(actions)]
    bodies = "".join(
        f"""
  {name}:
    with: {{card: me.hand}}
    require:
      affordable: {{that: card.cost <= me.coins + {salt + n}, reason: It costs too much}}
    do:
      - move card to pile
      - me.coins += card.worth - {salt + n}"""
        for n, name in enumerate(names)
    )
    return f"""format: 1
name: Generated
players: 2
cards:
  card:
    fields: {{cost: number, worth: number}}
    list:{rows}
zones:
  pile: {{holds: card, seen_by: everyone}}
  hand: {{holds: card, seen_by: owner, per: player}}
variables:
  coins: {{per: player, start: 0}}
setup: move card to seat(1).hand
play:
  - turns: clockwise
    until: empty(seat(1).hand)
    do:
      may: [{", ".join(names)}]
actions:{bodies}
scoring:
  coins: me.coins
"""
