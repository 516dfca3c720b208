"""Measures tablerules against yardsticks in the same run: python tests/benchmarks/speed.py

Both sides of a ratio are measured in turns, in CPU time, and the median of the rounds is shown
with the lowest and the highest. A busy machine slows both sides alike.
"""

import argparse
import itertools
import multiprocessing
import os
import platform
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import tablerules

MAIN_GAMES = ["maulwurf", "limits", "muecke-mit-tuecke", "forest-shuffle"]


class Effort(NamedTuple):
    rounds: int
    seconds: float  # for one side in one round
    memory_games: int


FULL, BRIEF = Effort(11, 0.4, 100_000), Effort(3, 0.1, 2_000)


class Row(NamedTuple):
    name: str
    figures: list[float]
    target: str
    met: bool
    detail: str

    def __str__(self):
        spread = f"{min(self.figures):.2f} to {max(self.figures):.2f}" if self.figures[1:] else ""
        return (
            f"{self.name:<38}{statistics.median(self.figures):>7.2f}  {spread:<16}"
            f"{self.target:<17}{'met' if self.met else 'MISSED':<8}{self.detail}"
        )


def in_turns(ours, yardstick, effort):
    """The ratio in each round, and each side's median. A first round warms up and is dropped."""
    pairs = [(ours(), yardstick()) for _ in range(effort.rounds + 1)][1:]
    return [a / b for a, b in pairs], *map(statistics.median, zip(*pairs, strict=True))


def at_least(target, name, ratios, detail):
    return Row(name, ratios, f"at least {target}", statistics.median(ratios) >= target, detail)


def at_most(target, name, ratios, detail):
    return Row(name, ratios, f"at most {target}", statistics.median(ratios) <= target, detail)


def per_second(work, seconds):
    """Repeats `work`, which returns how much it did."""
    done, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        done += work()
    return done / spent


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
    import pyspiel  # not at the top, where it would count toward our memory

    game, choice = pyspiel.load_game("hearts"), random.Random(1).choice

    def play():
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
            moves += 1
        return moves

    return play


def rates_in_turns(ours, yardstick, effort):
    return in_turns(
        lambda: per_second(ours, effort.seconds),
        lambda: per_second(yardstick, effort.seconds),
        effort,
    )


def hearts(effort, _games):
    we_play, they_play = our_playout(tablerules.load("hearts")), openspiel_playout()
    ratios, ours, theirs = rates_in_turns(lambda: we_play() > 0, lambda: they_play() > 0, effort)
    detail = f"{ours:,.0f} against {theirs:,.0f} games/s"
    yield at_least(0.3, "hearts: games against OpenSpiel", ratios, detail)


def moves(effort, games):
    for name in games:
        play = our_playout(tablerules.load(name))
        ratios, ours, theirs = rates_in_turns(play, openspiel_playout(), effort)
        detail = f"{ours:,.0f} against {theirs:,.0f} moves/s"
        yield at_least(0.1, f"moves: {name}", ratios, detail)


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


def clone(effort, games):
    for name in games:
        game = tablerules.load(name)
        ratios, moved, cloned = rates_in_turns(our_playout(game), cloning(game), effort)
        detail = f"{1e6 / cloned:.1f} against {1e6 / moved:.1f} µs"
        yield at_most(10, f"clone in moves: {name}", ratios, detail)


def command_seconds(env, *command):
    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    run = subprocess.run(command, capture_output=True, text=True, env=env)
    if run.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{run.stdout}{run.stderr}")
    return spent() - before


def startup(effort, _games):
    program = shutil.which("tablerules", path=Path(sys.executable).parent) or "tablerules"
    validate = program, "validate", "--playouts", "0", "limits"
    yardstick = sys.executable, "-c", "import yaml, lark, jsonschema, typer"
    with tempfile.TemporaryDirectory() as folder:
        # Both sides get compiled modules, as after an ordinary installation.
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        ratios, ours, imports = in_turns(
            lambda: command_seconds(env, *validate),
            lambda: command_seconds(env, *yardstick),
            effort,
        )
    detail = f"{ours * 1000:.0f} against {imports * 1000:.0f} ms"
    yield at_most(2, "startup: validate against imports", ratios, detail)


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


def scale(effort, _games):
    salts = itertools.count(100_000, 1_000)
    with tempfile.TemporaryDirectory() as folder:

        def load_seconds(cards, actions):
            salt = next(salts)
            path = Path(folder, f"generated-{salt}.yaml")
            path.write_text(generated_ruleset(cards, actions, salt), encoding="utf-8")
            start = time.process_time()
            tablerules.load(path)
            return time.process_time() - start

        ratios, large, small = in_turns(
            lambda: load_seconds(1000, 200), lambda: load_seconds(100, 20), effort
        )
    detail = f"{large * 1000:.0f} ms for 1,000 cards and 200 actions against {small * 1000:.0f} ms"
    yield at_most(12, "scale: loading ten times as much", ratios, detail)


def peak_megabytes():
    status = Path("/proc/self/status")
    if not status.exists():
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6  # macOS counts bytes
    # On Linux, getrusage would report the peak of the process that started this one.
    return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def peaks_by_tenth(games):
    play, peaks = our_playout(tablerules.load("hearts")), []
    for _ in range(10):
        for _ in range(games // 10):
            play()
        peaks.append(peak_megabytes())
    return peaks


def memory(effort, _games):
    with multiprocessing.get_context("spawn").Pool(1) as fresh_process:
        early, *_, late = fresh_process.apply(peaks_by_tenth, [effort.memory_games])
    name = f"memory: MB after {effort.memory_games:,} of hearts"
    detail = f"{late - early:+.2f} MB since the first tenth"
    yield Row(name, [late], "flat, under 100", late < 100 and late - early < 1, detail)


MEASURES = {one.__name__: one for one in (hearts, moves, clone, startup, scale, memory)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"some of {', '.join(MEASURES)}; by default all")
    parser.add_argument("--brief", action="store_true", help="short rounds, for rough figures")
    parser.add_argument("--game", action="append", help="for moves and clone; may be repeated")
    given = parser.parse_args()
    for name in given.rows:
        if name not in MEASURES:
            parser.error(f'there is no row "{name}": choose from {", ".join(MEASURES)}')
    print(f"Python {platform.python_version()}, OpenSpiel {version('open_spiel')},", end=" ")
    print(platform.system(), platform.machine())
    try:
        for name in given.rows or MEASURES:
            for row in MEASURES[name](BRIEF if given.brief else FULL, given.game or MAIN_GAMES):
                print(row, flush=True)
    except tablerules.RulesetError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
