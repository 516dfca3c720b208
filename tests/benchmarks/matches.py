"""Plays the games of the strength benchmark."""

import time
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cache

from rivals import HeartsRival

import tablerules
from tablerules.bots import Seat
from tablerules.bots.factory import bot_with, weights_for
from tablerules.bots.presets import preset_of
from tablerules.game.internals import stages_begun
from tablerules.measure.run.batches import Batch, play_batch
from tablerules.measure.run.contenders import Contender, Seating
from tablerules.source.ruleset_source import read_ruleset

BY_HAND = {"hearts-rival": HeartsRival}
load = cache(tablerules.load)


@dataclass
class Played:
    """For each game, what our side got."""

    shares: list[float] = field(default_factory=list)  # of the win
    scores: list[int] = field(default_factory=list)
    missed: list[bool] = field(default_factory=list)
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))  # for a move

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
            BY_HAND[name]() if name in BY_HAND else trained_bot(name, game, seed, training_seed)
            for seed, name in enumerate(names, number)
        ]
        umpire, thought = Umpire(), [0.0] * game.players
        while not state.over:
            seat, began = state.to_move[0], time.process_time()
            move = bots[seat].choose(Seat(state, seat))
            thought[seat] += time.process_time() - began
            missed = umpire.missed(state, move.text) if "Maulwurf" in game.name else None
            played.missed += [missed] * (ours[seat] and missed is not None)
            state.apply(seat, *move)
            if not stages_begun(state, seat):
                played.seconds[names[seat]].append(thought[seat])
                thought[seat] = 0.0
        played.add(ours, state.winners, state.scores)
    return played


def inside(ruleset, players, rival, games, training_seed):
    """`learned`, as `simulate` plays it. The seconds are those of a game, after compiling."""
    played, game = Played(), load(ruleset, players)
    preset = replace(preset_of("learned", game), training_seed=training_seed)
    weights = weights_for(preset, [game])
    seatings = [*dict.fromkeys(tuple(our_seats(game, seat)) for seat in range(players))]
    for ours in seatings[:1] if rival == "learned" else seatings:
        names = ["learned" if one else rival for one in ours]
        setup = Contender(read_ruleset(ruleset), {}, Seating(names, players)).setup
        setup = replace(
            setup, weights=tuple(weights if one == "learned" else None for one in names)
        )
        play_batch(Batch((setup,), 0, range(1), False))
        count, began = games // (1 if rival == "learned" else len(seatings)), time.process_time()
        done = play_batch(Batch((setup,), 0, range(count), True))
        played.seconds["learned"].append((time.process_time() - began) / count)
        for [row] in done.rows:
            played.add(ours, row.winners, row.scores or [0] * players)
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
