"""Plays the games of the bots' benchmark."""

import csv
import tempfile
import time
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import tablerules
from benchmarks.rivals import HeartsRival
from commands import run
from tablerules.bots import Seat
from tablerules.bots.factory import bot_with, weights_for
from tablerules.bots.presets import preset_of
from tablerules.game.internals import stages_begun

IN_PYTHON = {"simple": HeartsRival}
load = cache(tablerules.load)


@dataclass
class Played:
    """For each game, what our side got."""

    shares: list[float] = field(default_factory=list)  # of the win
    scores: list[int] = field(default_factory=list)
    missed: list[bool] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)  # for each of its moves

    def add(self, ours, winners, scores):
        self.shares.append(sum(ours[seat] for seat in winners) / max(1, len(winners)))
        self.scores.append(scores[ours.index(True)])


class Umpire:
    """Watches Maulwurf with all cards open, so that it owes nothing to the engine's memory."""

    def __init__(self):
        self.shown = set()

    def missed(self, state, move):
        """None unless the move is a search for a card that has been shown."""
        if not move.startswith("search"):
            return None
        zones = {zone.place: zone.cards for zone in state.view("all").zones}
        sought = zones["sought"][0].fields["friend"]
        pulled = zones["hills"][int(move.split()[-1]) - 1].fields["friend"]
        known = sought in self.shown
        self.shown.add(pulled)
        return pulled != sought if known else None


def trained_bot(name, game, seed, training_seed):
    preset = replace(preset_of(name, game), training_seed=training_seed)
    return bot_with(preset, game, seed, weights_for(preset, [game]))


def our_seats(game, number):
    sides = game.start(seed=0).view("spectator").teams or range(game.players)
    return [side == sides[number % game.players] for side in sides]


def refereed(game, bot, rival, games, training_seed):
    """The bot takes each seat in turn, with the same deal."""
    played = Played()
    for number in range(games):
        state, ours = game.start(seed=number // game.players), our_seats(game, number)
        names = [bot if one else rival for one in ours]
        bots = [
            IN_PYTHON[name]() if name in IN_PYTHON else trained_bot(name, game, seed, training_seed)
            for seed, name in enumerate(names, number)
        ]
        umpire, thought = Umpire(), [0.0] * game.players
        while not state.over:
            seat, began = state.to_move[0], time.process_time()
            move = bots[seat].choose(Seat(state, seat))
            thought[seat] += time.process_time() - began
            missed = umpire.missed(state, move.text) if "Maulwurf" in game.name else None
            if ours[seat] and missed is not None:
                played.missed.append(missed)
            state.apply(seat, *move)
            if ours[seat] and not stages_begun(state, seat):
                played.seconds.append(thought[seat])
                thought[seat] = 0.0
        played.add(ours, state.winners, state.scores)
    return played


def simulated(ruleset, game, rival, games, training_seed):
    """Lets `simulate` play `learned`."""
    played, learned = Played(), f"learned:{preset_of('learned', game).training:f}:{training_seed}"
    seatings = [*dict.fromkeys(tuple(our_seats(game, seat)) for seat in range(game.players))]
    seatings = seatings[:1] if rival == "learned" else seatings
    for ours in seatings:
        seats = ",".join(learned if one or rival == "learned" else rival for one in ours)
        with tempfile.TemporaryDirectory() as folder:
            sheet = Path(folder, "games.csv")
            done = run(
                "simulate",
                ruleset,
                "--seats",
                seats,
                "--players",
                game.players,
                "--games",
                games // len(seatings),
                "--jobs",
                1,
                "--csv",
                sheet,
            )
            assert done.status == 0, done.err
            rows = list(csv.DictReader(sheet.read_text(encoding="utf-8-sig").splitlines()))
        for row in rows:
            played.shares.append(
                sum(float(row[f"win_{n}"] or 0) for n, one in enumerate(ours, 1) if one)
            )
            played.scores.append(int(row[f"score_{ours.index(True) + 1}"] or 0))
    return played


def every_line(seat, training_seed):
    """Whether `hard` loses, for each way in which tic-tac-toe can be played against it."""
    game = load("tic-tac-toe", 2)
    bot, waiting, lost = trained_bot("hard", game, seat, training_seed), [game.start(seed=0)], []
    while waiting:
        state = waiting.pop()
        if state.over:
            lost.append(state.winners == [1 - seat])
            continue
        mover = state.to_move[0]
        for move in [bot.choose(Seat(state, seat)).text] if mover == seat else state.moves(mover):
            waiting.append(state.clone())
            waiting[-1].apply(mover, move)
    return lost
