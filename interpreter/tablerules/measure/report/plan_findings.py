"""Says in a few sentences how the best bots play."""

from tablerules.diagnostics.wording import counted, joined
from tablerules.documents.numbers import figure, share
from tablerules.measure.report.finding import result_of, title
from tablerules.measure.verdict.habits import Habit, Habits
from tablerules.measure.verdict.ladder import Rung
from tablerules.measure.verdict.verdict import Verdict


def how_they_play(habits: Habits) -> list[str]:
    def listed(each: list[Habit]) -> str:
        return joined(f"{title(one.name)} {round(100 * one.taken)}%" for one in each)

    sentences = []
    if habits.favoured:
        sentences.append(
            f"The best bots take {listed(habits.favoured)} of the times that they can."
        )
    if habits.shunned:
        who = "They" if sentences else "The best bots"
        sentences.append(f"{who} pass over {joined(title(one.name) for one in habits.shunned)}.")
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
        sentences.append("The trainings settled on much the same play.")
    return sentences


def how_it_fares(verdict: Verdict, habits: Habits) -> list[str]:
    def result(rung: Rung) -> str:
        if rung.rival or not (usual := verdict.ladder.together):
            even = share(verdict.ladder.even)
            return f"{result_of(rung, verdict)} against them, where {even} is even"
        return f"{result_of(rung, verdict)}, where a bot {result_of(usual, verdict)}"

    rules = counted(len(habits.plan.prefer) + len(habits.plan.avoid), "fixed rule")
    bare, sentences = habits.fares_bare, []
    if bare and habits.holds_its_own:
        return [
            f"They found nothing better than one simple plan: with {rules}, and all else left to "
            f"chance, it {result(bare)}."
        ]
    if bare:
        sentences.append(f"A player who only copies their likes and dislikes {result(bare)}.")
    if habits.fares:
        sentences.append(
            f"With their firmest habits as {rules}, and a bot's judgement for the rest, one "
            f"{result_of(habits.fares, verdict)}."
            if bare
            else f"A bot that is bound to their habits by {rules} {result(habits.fares)}."
        )
    return sentences


def in_full(verdict: Verdict, habits: Habits) -> str:
    sentences = how_they_play(habits) + whether_they_agree(verdict, habits)
    return " ".join(sentences + how_it_fares(verdict, habits))
