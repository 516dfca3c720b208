"""All that a playtest found out about one ruleset."""

from dataclasses import asdict
from typing import Any, NamedTuple

from tablerules.measure.run.bot_games import FAULT, TOO_LONG
from tablerules.measure.trials import arms
from tablerules.measure.trials.campaign import Playtest
from tablerules.measure.trials.fast import job
from tablerules.measure.verdict.course import course_of
from tablerules.measure.verdict.idle_rules import idle_rules
from tablerules.measure.verdict.skill import Ladder
from tablerules.measure.verdict.strength import Strengths


class Unfinished(NamedTuple):
    """Games of one kind of bot that did not end. The fields are keys of the JSON output."""

    reason: str
    bots: str  # "trained" or "random"
    games: int
    among: int
    seed: int
    seats: str  # the bot with which that seed shows one
    command: str


class Verdict:
    """Of a playtest that has played at least one game."""

    def __init__(self, playtest: Playtest) -> None:
        self.playtest, self.compiled = playtest, playtest.contender.compiled
        good, every = playtest.pooled(arms.GOOD), playtest.pooled(playtest.evidence)
        assert every
        self.is_trained = bool(good and len(good.finished))
        at_random = playtest.evidence[arms.AT_RANDOM].finished
        # The course of a game is told from trained play, unless there is none.
        self.rows = good.finished if good and self.is_trained else at_random
        self.course = course_of(self.rows, self.compiled) if len(self.rows) else None
        own = (playtest.evidence[arm].finished for arm in arms.GOOD if arm in playtest.evidence)
        self.course_by_bot = [course_of(rows, self.compiled) for rows in own if len(rows)]
        self.ladder = Ladder(playtest)
        self.strengths = Strengths(playtest)
        self.idle = idle_rules(self.compiled, every)
        self.unfinished = self._unfinished()

    def _unfinished(self) -> list[Unfinished]:
        found, evidence = [], self.playtest.evidence
        for status, reason in ((job.GIVEN_UP, FAULT), (job.TOO_LONG, TOO_LONG)):
            for bots, chosen in (("trained", arms.GOOD), (arms.RANDOM, [arms.AT_RANDOM])):
                played = {arm.bot: evidence[arm] for arm in chosen if arm in evidence}
                seeds = [
                    (int(seed), self.playtest.bot_name(bot))
                    for bot, one in played.items()
                    for seed in one.seeds[one.rows[:, job.STATUS] == status]
                ]
                if seeds:
                    among = sum(len(one.rows) for one in played.values())
                    command = self.playtest.seated(seeds[0][1]).command(seeds[0][0])
                    found.append(Unfinished(reason, bots, len(seeds), among, *seeds[0], command))
        return found

    def to_dict(self) -> dict[str, Any]:
        contender, strengths = self.playtest.contender, self.strengths
        return {
            "name": contender.game.name,
            "settings": contender.settings,
            "players": contender.game.players,
            "bots_learned": self.ladder.has_learned,
            "unit": strengths.unit,
            "strongest": [one.to_dict() for one in strengths.strongest],
            "weakest": [one.to_dict() for one in strengths.weakest],
            "actions": [one.to_dict() for one in strengths.actions],
            "course": self.course and asdict(self.course),
            "ladder": [asdict(one) for one in self.ladder.rungs],
            "strategies": [asdict(one) for one in self.ladder.strategies],
            "never_in_play": [asdict(one) for one in self.idle],
            "unfinished": [one._asdict() for one in self.unfinished],
        }
