"""Puts a playtest's verdict into sentences: the cautions, and how the game goes."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from tablerules.bots.fallbacks import SKIPPED_RULE, describe_fallback
from tablerules.diagnostics.wording import counted, joined
from tablerules.documents.numbers import figure, share
from tablerules.measure.playtest import RANDOM, TRAINED
from tablerules.measure.report import plan_findings, uneven_findings
from tablerules.measure.report.finding import NAMED, Finding, a_few, amount, result_of, title
from tablerules.measure.rows import recorder as r
from tablerules.measure.rows.leads import TENTHS
from tablerules.measure.stats.estimates import FEWEST_FOR_A_TEST, is_no_quirk, normal
from tablerules.measure.stats.outcomes import Floats, Rows
from tablerules.measure.stats.tally import FAULT
from tablerules.measure.verdict.course import DECIDED, Course
from tablerules.measure.verdict.examples import Example
from tablerules.measure.verdict.strength import Unit
from tablerules.measure.verdict.verdict import Verdict

# The least that is worth telling, as a share of all games.
_RUNAWAY, _MANY_TIES = 0.05, 0.2
_UNLIKE_LENGTHS = 1.25
_STILL_LEARNING = 0.6  # of the way from an even share to all wins, against the novice


def findings(verdict: Verdict) -> Iterator[Finding]:
    """What no game in particular shows gets a usual one."""
    usual = verdict.examples.usual()
    return (one._replace(example=one.example or usual) for one in _findings(verdict))


def _findings(verdict: Verdict) -> Iterator[Finding]:
    yield from cautions(verdict)
    yield from unfinished(verdict)
    if not (course := verdict.course):
        return
    yield from (balance := [*uneven_findings.findings(verdict)])
    yield from _win_rate(verdict, course)
    yield from (runaway := [*_runaway(verdict, course)])
    yield from _unused(verdict)
    yield from _plan(verdict)
    yield from _skill(verdict)
    yield from _strategies(verdict)
    yield _length(verdict, course, bool(runaway))
    yield from _endings(verdict, course)
    yield _choices(course)
    if not any(one.kind == "action" for one in balance):
        yield from _gains(verdict)


def left_out(verdict: Verdict) -> str:
    reasons = Counter(verdict.playtest.left_out.values())
    each = (f"{counted(count, 'bot')} {reason}" for reason, count in reasons.items())
    return f"Of {len(TRAINED)} trainings, {joined(each)}."


def cautions(verdict: Verdict) -> Iterator[Finding]:
    """Warn where the bots cannot be trusted to judge this game."""
    playtest, ladder, more = verdict.playtest, verdict.ladder, "More --training may help."
    if playtest.left_out and not playtest.bots:
        text = (
            f"Each bot {playtest.left_out[TRAINED[0]]}. So all figures are of random play, and "
            "say nothing of how good players fare."
        )
    elif not verdict.is_trained:
        text = "No game between trained bots was finished, so all figures are of random play."
    elif sum(one.games for one in ladder.trained) < 2 * FEWEST_FOR_A_TEST:
        text = "Too few games were played to tell whether the bots have learned this game."
    elif not ladder.has_learned and verdict.course and not verdict.course.moves_per_decision:
        text = (
            "The bots had nothing to learn, so they cannot judge skill in this game: they play "
            "races by reflex, and met no other choice."
        )
    elif not ladder.has_learned and not ladder.better_strategies:
        text = (
            "The bots found no way to beat random play, so they cannot judge skill in this game. "
            f"There may be none, or they may have missed it. {more}"
        )
    elif better := ladder.better_strategies:
        text = (
            f'The ruleset\'s strategy "{better[0].bot}" beats the bots, so they did not learn this '
            f"game well enough to judge it with confidence. {more}"
        )
    elif len(playtest.bots) == 1:
        text = (
            "Only one of the trainings came out well, so its habits cannot be told from the "
            f"game's, and no seat or role is judged. {more}"
        )
    else:
        if playtest.left_out:
            yield Finding("bots", f"{left_out(verdict)} Only the others' games count.")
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
        size, kind = 100 * one.games / one.among, "fault" if is_fault else "stall"
        yield Finding(kind, text, size, is_fault, Example(one.command))


def _gains(verdict: Verdict) -> Iterator[Finding]:
    strengths = verdict.strengths
    if told := [one for one in strengths.actions if one.stands_out and not one.subject.group]:
        ends = {one.subject: one for one in (told[0], told[-1])}.values()
        parts = (
            f"{title(one.label)} {'gains' if one.effect.value > 0 else 'loses'} "
            + amount(one.effect.value, strengths.unit)
            for one in ends
        )
        text = f"Taken at random in place of another move, {joined(parts)}."
        example = verdict.examples.of_subjects([told[0].subject], told[0].effect.value > 0)
        yield Finding("action", text, example=example)


def _win_rate(verdict: Verdict, course: Course) -> Iterator[Finding]:
    if verdict.playtest.sides > 1:
        return
    novices, who = verdict.novices, "Trained bots" if verdict.is_trained else "Random players"
    if verdict.compiled.checked.endings:
        won = course.wins[0].value
        text = f"{who} win {share(won)} of {counted(course.games, 'game')}"
        text += f", and novices {share(novices.wins[0].value)}." if novices else "."
        example = verdict.examples.best(lambda rows: 1.0 * (rows.side_wins()[:, 0] == (won > 0.5)))
        yield Finding("win_rate", text, 100 * abs(won - 0.5), example=example)
    elif course.score:
        text = f"The ruleset has no `endings` to say when a game is won. {who} score"
        yield Finding("win_rate", f"{text} {figure(course.score.value)}.")


def _runaway(verdict: Verdict, course: Course) -> Iterator[Finding]:
    def excess(of: Course) -> float:
        leads = of.leads
        if not leads or not leads.halfway_leader_wins or leads.halfway_baseline is None:
            return 0.0
        return leads.halfway_leader_wins.value - leads.halfway_baseline

    def merit(rows: Rows) -> Floats:
        leaders = rows.column(rows.layout.score_leads.start + TENTHS // 2)
        return np.asarray((rows.side_wins() == 1) & (leaders[:, None] == range(len(course.wins))))

    wins, size = course.leads and course.leads.halfway_leader_wins, excess(course)
    is_real = is_no_quirk([*map(excess, course.by_bot)], _RUNAWAY / 4)
    # The baseline comes from the same games, so it is at most as unsure.
    is_real &= bool(wins and normal(size, 2**0.5 * wins.error).is_beyond_noise())
    if wins and size >= _RUNAWAY and is_real:
        text = (
            f"The leader runs away: whoever leads at halfway ends ahead in {share(wins.value)} of "
            f"games. If a lead did not help to gain more, it would be {share(wins.value - size)}."
        )
        yield Finding("runaway", text, 100 * size, example=verdict.examples.best(merit))


def _plan(verdict: Verdict) -> Iterator[Finding]:
    if not (habits := verdict.habits) or verdict.ladder.better_strategies:
        return
    if sentences := plan_findings.how_they_play(habits):
        sentences += plan_findings.whether_they_agree(verdict, habits)
        sentences += plan_findings.how_it_fares(verdict, habits) if habits.holds_its_own else []
        text = " ".join(sentences)
        favourites = [verdict.strengths.subjects[one] for one in habits.favourites[:1]]
        example = verdict.examples.of_subjects(favourites, True) if favourites else None
        yield Finding("plan", text, example=example)


def _skill(verdict: Verdict) -> Iterator[Finding]:
    ladder, playtest = verdict.ladder, verdict.playtest
    if not (best := ladder.together) or not ladder.has_learned:
        return
    if ladder.random:
        text = f"Skill counts: a trained bot {result_of(best, verdict)}, where random play "
        yield Finding("skill", f"{text}{result_of(ladder.random, verdict)}.")
        return
    beyond = (best.wins.value - ladder.even) / (1 - ladder.even)
    weight = "Skill decides" if beyond > 0.7 else "Skill and luck both count"
    if beyond <= 0.3:
        weight = "The bots' skill gives a modest edge"
    text = f"{weight}: a trained bot wins {share(best.wins.value)} against random play"
    if upper := ladder.over_novice:
        text += f" and {share(upper.wins.value)} against a novice"
    text += f", where {share(ladder.even)} is even."
    if upper and (upper.wins.value - ladder.even) / (1 - ladder.even) > _STILL_LEARNING:
        text += " The bots were still improving, so people may find more."
    example = verdict.examples.of_pairing(playtest.duel(best.bot, RANDOM), True)
    yield Finding("skill", text, example=example)


def _length(verdict: Verdict, course: Course, runs_away: bool) -> Finding:
    low, high = course.usual_turns
    text = f"A game takes {amount(course.turns.value, Unit('turn'))}"
    if low != high:
        text += f" (mostly {low:,} to {high:,})"
    margin = course.margin and course.margin.value
    text += f" and is won by {amount(margin, Unit('point'))}." if margin else "."
    if leads := course.leads:
        whose = "The lead" if leads.by == "score" else "The bots' favourite"
        text += f" {whose} changes {amount(leads.changes.value, Unit('time'))}."
        if leads.decided_at:
            text += f" Whoever is ahead after {share(leads.decided_at)} of a game wins it at least "
            text += f"{share(DECIDED)} of the time."
        elif not runs_away:
            text += " The game stays open into its last tenth."
    turns = sorted(one.turns.value for one in course.by_bot)
    if turns and turns[-1] > _UNLIKE_LENGTHS * turns[0]:
        text += f" The length depends on the style of play: the bots take {figure(turns[0])} to "
        text += f"{figure(turns[-1])} turns."
    elif novices := verdict.novices:
        short, long = sorted((novices.turns.value, course.turns.value))
        if long > _UNLIKE_LENGTHS * short:
            text += f" The length depends on skill: novices take {figure(novices.turns.value)}."
    return Finding("length", text)


def _endings(verdict: Verdict, course: Course) -> Iterator[Finding]:
    sides, rows = verdict.playtest.sides, course.rows
    seen = sorted(((x.value, name) for name, x in course.endings.items() if x.value), reverse=True)
    names = [*course.endings]
    is_unwon = rows.column(r.NOBODY_WINS) > 0
    parts = []
    for rate, name in seen[:NAMED]:
        own = rows.column(r.ENDING) == names.index(name)
        has_no_winner = sides > 1 and bool(is_unwon[own].all())
        parts.append(f"{share(rate)} end with {title(name)}{', with no winner' * has_no_winner}")
        is_unwon = is_unwon & ~(own & has_no_winner)
    if sides > 1 and is_unwon.any():
        parts.append(f"{share(float(is_unwon.mean()))} have no winner")
    if course.ties.value >= _MANY_TIES:
        parts.append(f"{share(course.ties.value)} are tied")
    undecided = course.ties.value + course.nobody_wins.value if sides > 1 else 0
    if parts and (undecided or len(seen) != 1 or seen[0][0] < 1):
        size = 100 * undecided if undecided >= _MANY_TIES else None
        example = verdict.examples.best(lambda x: x.column(r.TIE) + x.column(r.NOBODY_WINS))
        yield Finding("endings", f"Of all games, {joined(parts)}.", size, example=example)


def _strategies(verdict: Verdict) -> Iterator[Finding]:
    if rungs := sorted(verdict.ladder.strategies, key=lambda one: -one.wins.value):
        parts = [f"{title(one.bot)} {result_of(one, verdict)}" for one in rungs[:NAMED]]
        against = f" against a trained bot, where {share(verdict.ladder.even)} is even"
        text = f"Of the ruleset's strategies, {joined(parts)}{against if rungs[0].rival else ''}."
        for one in filter(lambda one: one.skips, rungs):
            text += " " + describe_fallback(title(one.bot), SKIPPED_RULE, one.skips)
        best = rungs[0]
        pairing = verdict.playtest.duel(best.bot, verdict.playtest.bots[0])
        example = verdict.examples.of_pairing(pairing, best.wins.value >= verdict.ladder.even)
        yield Finding("strategy", text, example=example)


def _unused(verdict: Verdict) -> Iterator[Finding]:
    if never := [title(one.label) for one in verdict.strengths.out_of_reach]:
        text = f"Nobody could ever take {a_few(never)}: the cost may be out of reach."
        yield Finding("weak", text, None, is_caution=True)
    if seldom := verdict.strengths.seldom_taken:
        most = max(one.taken or 0 for one in seldom)
        names = a_few([title(one.label) for one in seldom])
        text = f"The bots choose {names} at most {share(most)} of the times that they can."
        text = text if most else f"The bots never choose {names}, though they often can."
        yield Finding(
            "seldom_taken", text, example=verdict.examples.passing_over(seldom[0].subject)
        )
    if idle := [f"{one.what} at {one.short_place}" for one in verdict.idle]:
        games = counted(verdict.playtest.games, "game")
        yield Finding("never_in_play", f"In {games}, these never came into play: {a_few(idle)}.")


def _choices(course: Course) -> Finding:
    if not course.moves_per_decision:
        return Finding("choices", "Apart from any races, no turn offers a choice between moves.")
    text = (
        f"A usual turn has {amount(course.decisions_per_turn.value, Unit('decision'))}, each among "
        f"{figure(course.moves_per_decision)} moves."
    )
    if course.disputed_share is not None:
        real = share(course.disputed_share)
        text += f" {real} of decisions are real choices, on which two trained bots disagree."
    return Finding("choices", text)
