"""Says in a few sentences how the best bots play."""

from tablerules.diagnostics.wording import counted, joined
from tablerules.documents.numbers import figure, share
from tablerules.measure.report.finding import result_of, title
from tablerules.measure.verdict.habits import Habit, Habits
from tablerules.measure.verdict.verdict import Verdict


def how_they_play(habits: Habits) -> list[str]:
    def listed(each: list[Habit]) -> str:
        return joined(f"{title(one.name)} ({share(round(one.taken, 2))})" for one in each)

    ways = {"favour": habits.favoured, "pass over": habits.shunned}
    said = [f"{verb} {listed(each)}" for verb, each in ways.items() if each]
    sentences = [f"The best bots {', and '.join(said)}."] if said else []
    if habits.points:
        lines = joined(f"{title(name)} ({share(part)})" for name, part in habits.points.items())
        sentences.append(f"The bots' points come mainly from {lines}.")
    return sentences


def whether_they_agree(verdict: Verdict, habits: Habits) -> list[str]:
    sentences, bots = [], len(verdict.playtest.bots)
    if apart := habits.difference:
        sentences.append(
            f"The trainings found more than one plan: one bot takes {title(apart.name)} "
            f"{figure(apart.most)} times a game, and another {figure(apart.fewest)}."
        )
    elif bots > 1:
        sentences.append(f"All {bots} trainings settled on much the same play.")
    return sentences


def how_it_fares(verdict: Verdict, habits: Habits) -> list[str]:
    sentences = []
    if (
        (fares := habits.fares)
        and (bare := habits.fares_bare)
        and (usual := verdict.ladder.together)
    ):
        rules = counted(len(habits.plan.prefer) + len(habits.plan.avoid), "fixed rule")
        text = f"A bot that is bound to this plan by {rules} {result_of(fares, verdict)}"
        if fares.rival:
            text += f" against them, where {share(verdict.ladder.even)} is even."
        else:
            text += f", where a free one {result_of(usual, verdict)}."
        text += f" With all else left to chance it {result_of(bare, verdict)}"
        end = ", so they found nothing better than this one plan." if habits.holds_its_own else "."
        sentences.append(text + end)
    return sentences


def in_full(verdict: Verdict, habits: Habits) -> str:
    sentences = how_they_play(habits) + whether_they_agree(verdict, habits)
    return " ".join(sentences + how_it_fares(verdict, habits))
