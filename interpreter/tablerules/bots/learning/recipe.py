"""Trains one policy for some rulesets, checks it, and trains again where it fails the check."""

from collections.abc import Callable, Sequence
from itertools import cycle
from math import sqrt

import numpy as np

from tablerules.bots.compiled.network import MOST_ROWS, ROW_FLOATS
from tablerules.bots.learning.trainer import Lead, Trainer
from tablerules.bots.learning.weights import (
    SOUND,
    UNTRAINED,
    WORSE_THAN_EARLIER,
    WORSE_THAN_RANDOM,
    Weights,
)
from tablerules.fast.subset import signed

SECOND = 10**9  # of effort
_SLICES = 96  # at least; between two, the settings move on and Ctrl-C is heard
_LONGEST_SLICE = SECOND // 5
_SURVEY, _LEAST_SURVEY, _LONGEST_SURVEY = 0.03, SECOND // 200, SECOND // 4
_TRIAL, _LONGEST_TRIAL = 0.05, SECOND // 2  # each of two
_RATE = 0.02  # for up to a second. It falls with the root of more.
# These are shares of the effort. Rivals go in circles. The mean of the weights over a whole
# circle is steadier, and only a self from before the circles shows that something was unlearned.
_EARLIER, _RIVALS_AVERAGED_FROM, _TEAM_AVERAGED_FROM = 0.25, 0.6, 0.85
_ATTEMPTS = 3
_NEXT_SEED = 1_000_003
# A policy is worse if it trails by so many standard errors, and by so much of a usual margin.
_SURE, _FEWEST_DEALS = 3.0, 6
_BEHIND_RANDOM, _BEHIND_EARLIER = 0.05, 0.4
_MOST_TRUST = 0.7  # To beat random play is not to be right.

Report = Callable[[float], None]


def train(
    trainers: Sequence[Trainer], seconds: float, seed: int, report: Report, span: int = 0
) -> Weights:
    """With a span, it also learns to play with that memory.

    Each further attempt has another seed, and half the step. Raises Unavailable.
    """
    effort, rate = int(seconds * SECOND), _RATE / sqrt(max(1.0, seconds))
    attempts: list[tuple[float, Weights]] = []
    for attempt in range(_ATTEMPTS):
        for one in trainers:
            one.start(signed(seed + attempt * _NEXT_SEED), rate / 2**attempt, span)
        if not _survey(trainers, effort):
            return UNTRAINED._replace(length=trainers[0].weights.length)
        earlier, weights = _self_play(trainers, effort, report)
        trial = min(_LONGEST_TRIAL, int(effort * _TRIAL))
        over_random = trainers[0].lead(weights, None, trial)
        weights = weights._replace(trust=_trust(over_random))
        if _is_behind(over_random, _BEHIND_RANDOM):
            weights = weights._replace(flaw=WORSE_THAN_RANDOM)
        elif _is_behind(trainers[0].lead(weights, earlier, trial), _BEHIND_EARLIER):
            weights = weights._replace(flaw=WORSE_THAN_EARLIER)
        if weights.flaw == SOUND:
            return weights
        attempts.append((over_random.mean, weights))
    return max(attempts, key=lambda one: one[0])[1]


def _survey(trainers: Sequence[Trainer], effort: int) -> bool:
    """Gives the first trainer's policy its expressions, and says whether there is any choice."""
    effort = max(_LEAST_SURVEY, min(_LONGEST_SURVEY, int(effort * _SURVEY)))
    surveys = [one.survey(effort) for one in trainers]
    # An expression that differs between the rulesets would make the bot differ by mere luck.
    shared = set.intersection(*({key for key, _ in one.writer.expressions} for one in trainers))
    chosen = [key for one in surveys for key in one.expressions if key in shared]
    trainers[0].use(chosen, all(one.reads_scores for one in surveys))
    return any(one.has_choices for one in surveys)


def _self_play(trainers: Sequence[Trainer], effort: int, report: Report) -> tuple[Weights, Weights]:
    """Gives the weights of an earlier self, and the last ones. The trainers work in turn."""
    size, spent = max(1, min(_LONGEST_SLICE, effort // _SLICES)), 0
    trainer, turns, earlier = trainers[0], cycle(trainers), None
    total, counts = np.zeros((MOST_ROWS, ROW_FLOATS)), np.zeros((MOST_ROWS, 1))
    averaged_from = _RIVALS_AVERAGED_FROM if trainer.has_rivals else _TEAM_AVERAGED_FROM
    while spent < effort:
        before, trainer = trainer, next(turns)
        if trainer is not before:
            trainer.writer.load(before.weights, trainer.policy)
        spent += trainer.train_for(size, spent / effort)
        if earlier is None and spent >= _EARLIER * effort:
            earlier = trainer.weights
        if spent >= averaged_from * effort:
            rows = np.frombuffer(trainer.weights.rows, np.float32).reshape(-1, ROW_FLOATS)
            total[: len(rows)] += rows
            counts[: len(rows)] += 1
        report(min(1.0, spent / effort))
    mean = (total[: len(rows)] / counts[: len(rows)]).astype(np.float32)
    return earlier or trainer.weights, trainer.weights._replace(rows=mean.tobytes())


def _is_behind(lead: Lead, least: float) -> bool:
    return lead.deals >= _FEWEST_DEALS and lead.mean < -max(least, _SURE * lead.error)


def _trust(over_random: Lead) -> float:
    """Is highest for a policy that was ahead in every deal, and 0 for one that is not surely so."""
    if over_random.deals < 2 or not over_random.size:
        return 0.0
    return _MOST_TRUST * max(0.0, over_random.mean - over_random.error) / over_random.size
