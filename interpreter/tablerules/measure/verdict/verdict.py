"""Gathers all that a playtest found out about one ruleset."""

from typing import Any, NamedTuple

from tablerules.measure.playtest import RANDOM, RANDOM_PLAY, TRAINED_PLAY, Playtest
from tablerules.measure.stats.tally import FAULT, TOO_LONG
from tablerules.measure.verdict.course import Course
from tablerules.measure.verdict.idle_rules import idle_rules
from tablerules.measure.verdict.ladder import Ladder
from tablerules.measure.verdict.strength import Strengths


class Unfinished(NamedTuple):
    """Counts the games of one kind of bot that did not end. The fields are keys of the JSON."""

    reason: str
    bots: str  # "trained" or "random"
    games: int
    among: int
    seed: int
    seats: str  # the bot with which that seed shows one
    command: str


class Verdict:
    """The playtest must have played a game."""

    def __init__(self, playtest: Playtest) -> None:
        self.playtest, self.compiled = playtest, playtest.treatment.compiled
        trained = playtest.pooled(TRAINED_PLAY)
        self.is_trained = trained.finished > 0
        # The course of a game is told from trained play, unless there is none.
        tally = trained if self.is_trained else playtest.tallies[RANDOM_PLAY]
        self.course = Course(playtest, tally) if tally.finished else None
        by_bot = (playtest.pooled([pairing]) for pairing in TRAINED_PLAY)
        self.course_by_bot = [Course(playtest, one) for one in by_bot if one.finished]
        self.ladder = Ladder(playtest)
        self.strengths = Strengths(playtest)
        self.idle = idle_rules(self.compiled, playtest.pooled(playtest.tallies))
        self.unfinished = self._unfinished()

    def _unfinished(self) -> list[Unfinished]:
        found, playtest = [], self.playtest
        for reason in (FAULT, TOO_LONG):
            for bots, pairings in (("trained", TRAINED_PLAY), (RANDOM, [RANDOM_PLAY])):
                pool = playtest.pooled(pairings)
                if games := pool.unfinished[reason]:
                    first = next(x for x in pairings if reason in playtest.pooled([x]).seeds)
                    seed, seated = pool.seeds[reason][0], playtest.arm(first).bots_in(0)
                    command, name = playtest.treatment.command(seed, seated), seated[0].name
                    found.append(Unfinished(reason, bots, games, pool.games, seed, name, command))
        return found

    def to_dict(self) -> dict[str, Any]:
        treatment, strengths = self.playtest.treatment, self.strengths
        return {
            "name": treatment.game.name,
            "settings": treatment.settings,
            "players": treatment.game.players,
            "bots_learned": self.ladder.has_learned,
            "unit": strengths.unit,
            "strongest": [one.to_dict() for one in strengths.strongest],
            "weakest": [one.to_dict() for one in strengths.weakest],
            "actions": [one.to_dict() for one in strengths.actions],
            "course": self.course and self.course.to_dict(),
            "ladder": [one._asdict() for one in self.ladder.rungs],
            "strategies": [one._asdict() for one in self.ladder.strategies],
            "never_in_play": [one._asdict() for one in self.idle],
            "unfinished": [one._asdict() for one in self.unfinished],
        }
