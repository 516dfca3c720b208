"""Plays the games of the bots' benchmark."""

import csv
import statistics
import tempfile
import time
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import tablerules
from benchmarks import rivals
from commands import run
from playing import DRAFTS
from tablerules.bots import Seat
from tablerules.bots.factory import bot_with, weights_for
from tablerules.bots.presets import preset_of

IN_PYTHON = {
    ("hearts", "simple"): rivals.HeartsRival,
    ("spades", "simple"): rivals.SpadesRival,
    ("limits", "counting"): rivals.CountingRival,
    ("battleship", "hunter"): rivals.Hunter,
}
_WRITTEN = {path.stem: path for path in Path(__file__).with_name("games").glob("*.yaml")}
_FILES = DRAFTS | {"starter duel": "duel"} | _WRITTEN
_OPTIONS = {"hex": {"size": 7}, "maulwurf-coop": {"daylight": 70}}


@cache
def load(name, players=None):
    return tablerules.load(_FILES.get(name, name), players, _OPTIONS.get(name))


@dataclass
class Played:
    """For each game, what our side got."""

    wins: list[float] = field(default_factory=list)  # its share of the win
    points: list[int] = field(default_factory=list)
    others: list[float] = field(default_factory=list)  # the mean of the rivals' points
    seconds: list[float] = field(default_factory=list)  # for each stage that it had to choose


def mean_and_error(values):
    return statistics.mean(values), statistics.stdev(values) / len(values) ** 0.5


def trained_bot(name, game, seed, training_seed):
    preset = replace(preset_of(name, game), training_seed=training_seed)
    return bot_with(preset, game, seed, weights_for(preset, [game]))


def sides_of(game):
    return list(game.start(seed=0).view("spectator").teams or range(game.players))


def refereed(name, players, bot, rival, games, training_seed):
    """The bot takes each side in turn, with the same deal."""
    game, played = load(name, players), Played()
    sides = sides_of(game)
    for number in range(games):
        state = game.start(seed=number // len(set(sides)))
        ours = [side == sides[number % len(sides)] for side in sides]
        bots = [
            IN_PYTHON[name, rival](game, seed)
            if not is_ours and (name, rival) in IN_PYTHON
            else trained_bot(bot if is_ours else rival, game, seed, training_seed)
            for seed, is_ours in enumerate(ours, number * len(sides))
        ]
        while not state.over:
            seat, began = state.to_move[0], time.process_time()
            move = bots[seat].choose(Seat(state, seat))
            if number and ours[seat] and len(state.moves(seat)) > 1:
                played.seconds.append(time.process_time() - began)
            state.apply(seat, *move)
        played.wins.append(sum(ours[one] for one in state.winners) / max(1, len(state.winners)))
        played.points.append(state.scores[ours.index(True)])
        theirs = [points for points, is_ours in zip(state.scores, ours, strict=True) if not is_ours]
        played.others.append(sum(theirs) / max(1, len(theirs)))
    return played


def simulated(name, players, bot, rival, games):
    """Lets `simulate` play the bot on each side in turn. A game that never ends is not won."""
    played, sides = Played(), sides_of(load(name, players))
    settings = [f"--set={key}={value}" for key, value in _OPTIONS.get(name, {}).items()]
    for own in set(sides):
        seats = ",".join(bot if side == own else rival for side in sides)
        with tempfile.TemporaryDirectory() as folder:
            sheet, count = Path(folder, "games.csv"), games // len(set(sides))
            more = f"--seats={seats}", f"--players={len(sides)}", f"--games={count}", "--jobs=1"
            done = run("simulate", _FILES.get(name, name), *settings, *more, "--csv", sheet)
            assert done.status == 0, done.err
            rows = list(csv.DictReader(sheet.read_text(encoding="utf-8-sig").splitlines()))
        ours = [seat for seat, side in enumerate(sides, 1) if side == own]
        played.wins += (sum(float(row[f"win_{one}"] or 0) for one in ours) for row in rows)
        played.points += (int(row[f"score_{ours[0]}"] or 0) for row in rows)
    return played
