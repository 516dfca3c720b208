"""Gathers all that a playtest found out about one ruleset."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tablerules.engine.machine import move_in_words
from tablerules.measure.playtest import DISTURBED_PLAY, RANDOM, RANDOM_PLAY, TRAINED_PLAY, Playtest
from tablerules.measure.run.referee import replayed
from tablerules.measure.stats.tally import FAULT, TOO_LONG
from tablerules.measure.verdict.course import Course
from tablerules.measure.verdict.idle_rules import idle_rules
from tablerules.measure.verdict.ladder import Ladder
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
        self.unfinished = [
            one
            for reason in (FAULT, TOO_LONG)
            for one in [*self._in_plain_play(reason)] or self._in_other_arms(reason)
        ]

    def _in_plain_play(self, reason: str) -> Iterator[Unfinished]:
        playtest = self.playtest
        for bots, pairings in (("trained", TRAINED_PLAY), (RANDOM, [RANDOM_PLAY])):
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
        for bots, pairings in (("disturbed", DISTURBED_PLAY), ("unequal", playtest.ladder_play)):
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
            "course": self.course and self.course.to_dict(),
            "ladder": [one._asdict() for one in self.ladder.rungs],
            "strategies": [one._asdict() for one in self.ladder.strategies],
            "never_in_play": [one._asdict() for one in self.idle],
            "unfinished": [one._asdict() for one in self.unfinished],
        }
