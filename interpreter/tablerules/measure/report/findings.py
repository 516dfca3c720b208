"""Puts a playtest's verdict into a few sentences, the weightiest first."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tablerules.bots.fallbacks import SKIPPED_RULE, describe_fallback
from tablerules.diagnostics.wording import counted, joined, some, spoken
from tablerules.documents.numbers import figure, share
from tablerules.measure.playtest import TRAINED
from tablerules.measure.stats.estimates import FEWEST_FOR_A_TEST, is_no_quirk, normal
from tablerules.measure.stats.tally import FAULT
from tablerules.measure.verdict.course import DECIDED, Course
from tablerules.measure.verdict.ladder import Rung
from tablerules.measure.verdict.strength import Strength, Strengths, Unit
from tablerules.measure.verdict.verdict import Verdict
from tablerules.model.rules import Rules

MOST_FINDINGS = 10
_CARDS_TOLD, _NAMED = 2, 4
# The least that is worth telling, as a share of all games.
SEAT_ADVANTAGE, _RUNAWAY, _MANY_TIES = 0.025, 0.05, 0.2
_UNLIKE_LENGTHS = 1.25
_STILL_LEARNING = 0.6  # of the way from an even share to all wins, against the novice


class Finding(NamedTuple):
    kind: str
    text: str
    size: float | None = None  # in games of 100, where it can be told
    is_caution: bool = False  # it bears on all the others


def weightiest(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda one: (not one.is_caution, -(one.size or 0)))[:MOST_FINDINGS]


def findings(verdict: Verdict) -> Iterator[Finding]:
    yield from cautions(verdict)
    yield from unfinished(verdict)
    if not (course := verdict.course):
        return
    yield from _cards(verdict.strengths)
    yield from _seats(verdict, course)
    yield from _runaway(verdict, course)
    yield from _skill(verdict)
    yield _length(course, verdict.course_by_bot)
    yield from _unused(verdict)
    yield from _endings(course, verdict.playtest.sides)
    yield from _strategies(verdict)
    yield _choices(course)
    yield from _actions(verdict.strengths)


def side_name(rules: Rules, side: int) -> str:
    return f"{'Team' if rules.teams else 'Seat'} {side + 1}"


def amount(value: float, unit: Unit) -> str:
    size = figure(abs(value))
    return f"{size} {unit.words(1) if size == '1' else unit}"


def cautions(verdict: Verdict) -> Iterator[Finding]:
    """Warn where the bots cannot be trusted to judge this game."""
    ladder, more = verdict.ladder, "More --training may help."
    failures = (verdict.playtest.weights[bot].failure for bot in TRAINED)
    if not verdict.is_trained:
        text = "No game between trained bots was finished, so all figures are of random play."
    elif failure := next(filter(None, failures), None):
        text = f"One bot plays {failure[0]}, because {failure[1]}."
    elif sum(one.games >= FEWEST_FOR_A_TEST for one in ladder.trained) < 2:
        text = "Too few games were played to tell whether the bots have learned this game."
    elif not ladder.has_learned and verdict.course and not verdict.course.moves_per_decision:
        text = (
            "The bots had nothing to learn, so they cannot judge skill in this game: they play "
            "races by reflex, and met no other choice."
        )
    elif not ladder.has_learned:
        text = (
            "The bots did not learn to beat random play. Either luck alone decides this game, or "
            f"they did not learn it well enough to judge it. {more}"
        )
    elif better := ladder.better_strategies:
        text = (
            f'The ruleset\'s strategy "{better[0].bot}" beats the bots, so they did not learn this '
            f"game well enough to judge it with confidence. {more}"
        )
    elif ladder.are_uneven:
        text = (
            "One of two trainings came out far weaker than the other, so the bots did not learn "
            f"this game well enough to judge it with confidence. {more}"
        )
    else:
        return
    yield Finding("bots", text, is_caution=True)


def unfinished(verdict: Verdict) -> Iterator[Finding]:
    """Tell, for each reason, of the games of the best bots that met with it."""
    limit = counted(verdict.playtest.treatment.setup.max_moves, "move")
    for one in {one.reason: one for one in reversed(verdict.unfinished)}.values():
        is_fault = one.reason == FAULT
        what = "stopped at a fault in the rules" if is_fault else f"had not ended after {limit}"
        how = ', make the moves under "Games that did not end" in' if one.moves else ""
        text = (
            f"{one.games:,} of {counted(one.among, 'game')} between {one.bots} bots {what}. "
            f"To see one{how}: {one.command}"
        )
        yield Finding("fault" if is_fault else "stall", text, 100 * one.games / one.among, is_fault)


def _cards(strengths: Strengths) -> Iterator[Finding]:
    if not strengths.has_cards:
        return
    for kind, listed, sign in (("strong", strengths.strongest, 1), ("weak", strengths.weakest, -1)):
        told = [one for one in listed if one.stands_out and one.effect.value * sign > 0]
        for place, one in enumerate(told[:_CARDS_TOLD]):
            rank = f"is {kind} too" if place else f"is {kind}"
            if one is listed[0]:
                rank = f"is the {kind}est"
            size = abs(one.effect.value) * strengths.wins_per_unit
            yield Finding(kind, f"{title(one)} {rank}. {_evidence(one, strengths.unit)}", size)


def title(one: Strength) -> str:
    return f'"{one.label}"'


def _evidence(one: Strength, unit: Unit) -> str:
    usual = "a usual one of its cost" if one.cost is not None else "a usual one"
    way = "more" if one.effect.value > 0 else "less"
    text = f"When chance decides who gets it, it brings {amount(one.effect.value, unit)} {way} "
    text += f"than {usual}."
    if one.barred and one.barred.is_beyond_noise() and one.barred.value * one.effect.value < 0:
        games = f"{abs(one.barred.value):.0f} {'fewer' if one.barred.value < 0 else 'more'} games"
        text += f" A seat that is barred from it wins {games} in 100."
    return text


def _actions(strengths: Strengths) -> Iterator[Finding]:
    if told := [one for one in strengths.actions if one.stands_out]:
        ends = {one.subject: one for one in (told[0], told[-1])}.values()
        parts = (
            f"{title(one)} {'gains' if one.effect.value > 0 else 'loses'} "
            + amount(one.effect.value, strengths.unit)
            for one in ends
        )
        yield Finding("action", f"Taken at random in place of another move, {joined(parts)}.")


def _seats(verdict: Verdict, course: Course) -> Iterator[Finding]:
    rules, sides = verdict.compiled.rules, verdict.playtest.sides
    if sides == 1:
        if verdict.compiled.checked.endings:
            won = course.wins[0].value
            text = f"The game is won {share(won)} of the time, in {counted(course.games, 'game')}."
            yield Finding("win_rate", text, 100 * abs(won - 0.5))
        elif course.score:
            text = "The ruleset has no `endings` to say when a game is won. The bots score"
            yield Finding("win_rate", f"{text} {figure(course.score.value)}.")
        return

    def lead(of: Course, side: int) -> float:
        return of.wins[side].value - of.even_share

    uneven = [
        side
        for side, wins in enumerate(course.wins)
        if abs(lead(course, side)) >= SEAT_ADVANTAGE
        if normal(lead(course, side), wins.error).is_beyond_noise(sides)
        if is_no_quirk([lead(one, side) for one in verdict.course_by_bot], SEAT_ADVANTAGE / 2)
    ]
    if uneven:
        side = max(
            uneven, key=lambda side: round(abs(lead(course, side)), 9) + 1e-6 * lead(course, side)
        )
        size, wins = lead(course, side), course.wins[side].value
        text = (
            f"{side_name(rules, side)} has {'an advantage' if size > 0 else 'a handicap'}: it wins "
            f"{share(wins)} of {course.games:,} games, against an even {share(wins - size)}."
        )
        if sides > 2:
            text += f" In order, they win {joined(share(one.value) for one in course.wins)}."
        yield Finding("seat", text, 100 * abs(size))


def _runaway(verdict: Verdict, course: Course) -> Iterator[Finding]:
    def excess(of: Course) -> float:
        leads = of.leads
        if not leads or not leads.halfway_leader_wins or leads.halfway_baseline is None:
            return 0.0
        return leads.halfway_leader_wins.value - leads.halfway_baseline

    wins, size = course.leads and course.leads.halfway_leader_wins, excess(course)
    is_real = is_no_quirk([*map(excess, verdict.course_by_bot)], _RUNAWAY / 2)
    # The baseline comes from the same games, so it is at most as unsure.
    is_real &= bool(wins and normal(size, 2**0.5 * wins.error).is_beyond_noise())
    if wins and size >= _RUNAWAY and is_real:
        text = (
            f"The leader runs away: whoever leads at halfway ends ahead in {share(wins.value)} of "
            "games. The points of that lead alone would explain "
            f"{share(wins.value - size)}."
        )
        yield Finding("runaway", text, 100 * size)


def result_of(rung: Rung, verdict: Verdict) -> str:
    if rung.rival or not verdict.compiled.checked.scoring:
        return f"wins {share(rung.wins.value)}"
    points = rung.points.value * (-1 if verdict.compiled.rules.lowest_wins else 1)
    wins = f" and wins {share(rung.wins.value)}" if verdict.compiled.checked.endings else ""
    return f"scores {figure(points)}{wins}"


def _skill(verdict: Verdict) -> Iterator[Finding]:
    ladder = verdict.ladder
    if not ladder.has_learned:
        return
    best = ladder.trained[0]
    if ladder.random:
        text = f"Skill counts: a trained bot {result_of(best, verdict)}, where random play "
        yield Finding("skill", f"{text}{result_of(ladder.random, verdict)}.")
        return
    beyond = (best.wins.value - ladder.even) / (1 - ladder.even)
    weight = (
        "Skill decides"
        if beyond > 0.7
        else "Skill and luck both count"
        if beyond > 0.3
        else "Luck outweighs skill"
    )
    text = f"{weight}: a trained bot wins {share(best.wins.value)} against random play"
    if upper := ladder.over_novice:
        text += f" and {share(upper.wins.value)} against a novice"
    text += f", where {share(ladder.even)} is even."
    if upper and (upper.wins.value - ladder.even) / (1 - ladder.even) > _STILL_LEARNING:
        text += " The bots were still improving, so people may find more."
    yield Finding("skill", text)


def _length(course: Course, by_bot: list[Course]) -> Finding:
    low, high = course.usual_turns
    text = f"A game takes {amount(course.turns.value, Unit('turn'))}"
    if low != high:
        text += f" (mostly {low:,} to {high:,})"
    margin = course.margin and course.margin.value
    text += f" and is won by {amount(margin, Unit('point'))}." if margin else "."
    if leads := course.leads:
        whose = "The lead" if leads.by == "score" else "The bots' favourite"
        text += f" {whose} changes {amount(leads.changes.value, Unit('time'))}. "
        if leads.decided_at:
            text += f"Whoever is ahead after {share(leads.decided_at)} of a game wins it at least "
            text += f"{share(DECIDED)} of the time."
        else:
            text += "The game stays open into its last tenth."
    turns = sorted(one.turns.value for one in by_bot)
    if turns and turns[-1] > _UNLIKE_LENGTHS * turns[0]:
        text += f" That depends on the style of play: the bots take {joined(map(figure, turns))}."
    return Finding("length", text)


def _endings(course: Course, sides: int) -> Iterator[Finding]:
    seen = sorted(((x.value, name) for name, x in course.endings.items() if x.value), reverse=True)
    parts = [f'{share(rate)} end with "{spoken(name)}"' for rate, name in seen[:_NAMED]]
    if sides > 1 and course.nobody_wins.value:
        parts.append(f"{share(course.nobody_wins.value)} have no winner")
    if course.ties.value >= _MANY_TIES:
        parts.append(f"{share(course.ties.value)} are tied")
    if parts:
        undecided = course.ties.value + course.nobody_wins.value if sides > 1 else 0
        size = 100 * undecided if undecided >= _MANY_TIES else None
        yield Finding("endings", f"Of all games, {joined(parts)}.", size)


def _strategies(verdict: Verdict) -> Iterator[Finding]:
    if rungs := sorted(verdict.ladder.strategies, key=lambda one: -one.wins.value):
        parts = [f'"{spoken(one.bot)}" {result_of(one, verdict)}' for one in rungs[:_NAMED]]
        against = f" against the trained bots, where {share(verdict.ladder.even)} is even"
        text = f"Of the ruleset's strategies, {joined(parts)}{against if rungs[0].rival else ''}."
        for one in filter(lambda one: one.skips, rungs):
            text += " " + describe_fallback(f'"{spoken(one.bot)}"', SKIPPED_RULE, one.skips)
        yield Finding("strategy", text)


def a_few(names: list[str]) -> str:
    return some(names, _NAMED)


def _unused(verdict: Verdict) -> Iterator[Finding]:
    if never := [title(one) for one in verdict.strengths.out_of_reach]:
        text = f"Nobody could ever take {a_few(never)}: the cost may be out of reach."
        yield Finding("weak", text, None, is_caution=True)
    if seldom := verdict.strengths.seldom_taken:
        most = max(one.taken or 0 for one in seldom)
        often = f"do so at most {share(most)} of the times that they can" if most else "never do"
        text = f"Hardly ever taken: {a_few([*map(title, seldom)])}. The bots {often}."
        yield Finding("seldom_taken", text)
    if idle := [f"{one.what} at {one.short_place}" for one in verdict.idle]:
        games = counted(verdict.playtest.games, "game")
        yield Finding("never_in_play", f"In {games}, these never came into play: {a_few(idle)}.")


def _choices(course: Course) -> Finding:
    if not course.moves_per_decision:
        return Finding("choices", "Apart from any races, no turn offers a choice between moves.")
    text = (
        f"A turn has {amount(course.decisions_per_turn.value, Unit('decision'))}, each among "
        f"{figure(course.moves_per_decision)} moves."
    )
    if course.disputed_share is not None:
        real = share(course.disputed_share)
        text += f" {real} of decisions are real choices, on which two trained bots disagree."
    return Finding("choices", text)
