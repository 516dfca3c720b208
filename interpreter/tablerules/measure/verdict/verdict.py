"""Gathers all that a playtest found out about one ruleset."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tablerules.engine.machine import move_in_words
from tablerules.measure.playtest import NOVICE_PLAY, RANDOM, RANDOM_PLAY, WITHOUT_LOOP, Playtest
from tablerules.measure.run.referee import replayed
from tablerules.measure.stats.tally import FAULT, TOO_LONG
from tablerules.measure.verdict.course import Course
from tablerules.measure.verdict.economy import flows_of, lots_of
from tablerules.measure.verdict.examples import Examples
from tablerules.measure.verdict.habits import Habits
from tablerules.measure.verdict.idle_rules import idle_rules
from tablerules.measure.verdict.ladder import Ladder, rung
from tablerules.measure.verdict.loops import loops_of
from tablerules.measure.verdict.pairs import Pairs
from tablerules.measure.verdict.shares import roles_of, seat_shares
from tablerules.measure.verdict.strength import Strengths

_PERSON = "human"  # as `play --seats` takes it


class Unfinished(NamedTuple):
    """Counts the games of one kind of bot that did not end. The fields are keys of the JSON."""

    reason: str
    bots: str  # "trained", "random", "disturbed" or "unequal"
    games: int
    among: int
    seed: int
    seats: str  # who has to play in each seat, for that seed to show one
    command: str
    moves: Sequence[str] = ()  # to be made by hand, where the seats are people's


class Verdict:
    """The playtest must have played a game."""

    def __init__(self, playtest: Playtest) -> None:
        self.playtest, self.compiled = playtest, playtest.treatment.compiled
        self.is_trained = playtest.pooled(playtest.trained_play).finished > 0
        # The course of a game is told from trained play, unless there is none.
        arms = playtest.trained_play if self.is_trained else [RANDOM_PLAY]
        tally, novices = playtest.pooled(arms), playtest.pooled(NOVICE_PLAY)
        self.course = Course(playtest, tally) if tally.finished else None
        self.novices = Course(playtest, novices) if novices.finished else None
        self.seats = seat_shares(playtest, arms) if self.course else []
        self.roles = list(roles_of(playtest, arms)) if self.course else []
        self.ladder = Ladder(playtest)
        self.strengths = Strengths(playtest, {x.name for one in self.roles for x in one.shares})
        self.pairs = Pairs(playtest, self.strengths)
        self.flows, self.lots = flows_of(playtest, tally), lots_of(playtest, tally)
        self.loops = loops_of(playtest)
        self.habits = self.without_loop = None
        if self.course and self.is_trained and self.ladder.has_learned:
            self.habits = Habits(playtest, self.strengths, self.ladder, self.course.summary)
            self.without_loop = rung(playtest, WITHOUT_LOOP, playtest.bots[0])
        self.examples = Examples(playtest, arms)
        self.idle = idle_rules(self.compiled, playtest.pooled(playtest.tallies))
        self.unfinished = [
            one
            for reason in (FAULT, TOO_LONG)
            for one in [*self._in_plain_play(reason)] or self._in_other_arms(reason)
        ]

    def _in_plain_play(self, reason: str) -> Iterator[Unfinished]:
        playtest = self.playtest
        for bots, pairings in (("trained", playtest.trained_play), (RANDOM, [RANDOM_PLAY])):
            pool = playtest.pooled(pairings)
            if games := pool.unfinished[reason]:
                first = next(x for x in pairings if reason in playtest.pooled([x]).seeds)
                seed, seated = pool.seeds[reason][0], playtest.arm(first).bots_in(0)
                name = seated[0].name
                command = playtest.treatment.command(seed, [name] * len(seated))
                yield Unfinished(reason, bots, games, pool.games, seed, name, command)

    def _in_other_arms(self, reason: str) -> Iterator[Unfinished]:
        """These games are legal too, but no bot of `play` makes their moves, so they are listed."""
        playtest, treatment = self.playtest, self.playtest.treatment
        arms = {"disturbed": playtest.disturbed_play, "unequal": playtest.unequal_play}
        for bots, pairings in arms.items():
            pool = playtest.pooled(pairings)
            if game := pool.first_unfinished(reason):
                first = next(x for x in pairings if playtest.pooled([x]).first_unfinished(reason))
                history = replayed(treatment, playtest.arm(first), game).history
                command = treatment.command(game.seed, [_PERSON] * treatment.game.players)
                moves, games = [*map(move_in_words, history)], pool.unfinished[reason]
                yield Unfinished(
                    reason, bots, games, pool.games, game.seed, _PERSON, command, moves
                )

    def to_dict(self) -> dict[str, Any]:
        treatment, strengths = self.playtest.treatment, self.strengths
        return {
            "name": treatment.game.name,
            "settings": treatment.settings,
            "players": treatment.game.players,
            "bots_learned": self.ladder.has_learned,
            "unit": str(strengths.unit),
            "strongest": [one.to_dict() for one in strengths.strongest],
            "weakest": [one.to_dict() for one in strengths.weakest],
            "actions": [one.to_dict() for one in strengths.actions],
            "roles": [one.to_dict() for roles in self.roles for one in roles.shares],
            "matchups": [one._asdict() for roles in self.roles for one in roles.matchups],
            "pairs": [one.to_dict() for one in self.pairs.listed],
            "resources": [one._asdict() for one in self.flows],
            "auctions": [one._asdict() for one in self.lots],
            "loops": [one._asdict() for one in self.loops],
            "plan": self.habits and self.habits.to_dict(),
            "left_out": self.playtest.left_out,
            "course": self.course and self.course.to_dict(),
            "ladder": [one._asdict() for one in self.ladder.rungs],
            "strategies": [one._asdict() for one in self.ladder.strategies],
            "never_in_play": [one._asdict() for one in self.idle],
            "unfinished": [one._asdict() for one in self.unfinished],
        }
