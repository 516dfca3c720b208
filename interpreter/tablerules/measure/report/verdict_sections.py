"""Makes the tables and charts of a playtest, and the account of its method."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import isnan
from typing import Any

from numpy.typing import NDArray

from tablerules.diagnostics.wording import counted, joined, spoken
from tablerules.documents.document import (
    Block,
    Chart,
    Code,
    Command,
    Histogram,
    Point,
    Section,
    Table,
)
from tablerules.documents.numbers import MISSING, between, figure, number, percent
from tablerules.measure import playtest as arms
from tablerules.measure.job.causes import BARRED_PERCENT
from tablerules.measure.job.games import BLIND_PERCENT
from tablerules.measure.playtest import Playtest
from tablerules.measure.report import economy_sections, plan_findings
from tablerules.measure.report.findings import left_out
from tablerules.measure.report.summary_sections import INTERVAL, bars, cells, own_measures
from tablerules.measure.rows.measures import ACTION
from tablerules.measure.rows.recorder import TURNS
from tablerules.measure.stats.estimates import Estimate
from tablerules.measure.stats.tally import FAULT
from tablerules.measure.verdict.course import Course
from tablerules.measure.verdict.ladder import Rung
from tablerules.measure.verdict.shares import Roles, Share
from tablerules.measure.verdict.strength import Strength
from tablerules.measure.verdict.verdict import Unfinished, Verdict

_MOVES_OF_A_STALL = 200
_WIDEST = 3  # roles, whose headings say whose they are
_ENDS = 10  # of a long ranking, so many are shown from each end
_BOTS = {bot: f"Trained bot {number}" for number, bot in enumerate(arms.TRAINED, 1)}
_BOTS |= {arms.NOVICES[0]: "Novice", arms.RANDOM: "Random play"}


def sections(verdict: Verdict, is_brief: bool) -> Iterator[Section]:
    """A terminal gets only the ends of a long ranking, and no method."""
    if course := verdict.course:
        yield from _strengths(verdict, is_brief)
        yield from _pairs(verdict)
        yield from (_roles(verdict, one) for one in verdict.roles)
        if verdict.playtest.sides > 1:
            yield Section(
                "Teams" if verdict.compiled.rules.teams else "Seats", _shares(verdict.seats)
            )
        yield from economy_sections.sections(verdict, is_brief)
        yield from _plan(verdict)
        yield from _skill(verdict, is_brief)
        yield _games(course)
        if course.summary.own_measures:
            yield own_measures(course.summary)
    if verdict.idle:
        rows = [[one.what[0].upper() + one.what[1:], one.short_place] for one in verdict.idle]
        yield Section("Rules that never came into play", [Table(["Rule", "Place"], rows, words=2)])
    yield from unfinished(verdict)


def unfinished(verdict: Verdict, label: str = "") -> Iterator[Section]:
    if not verdict.unfinished:
        return
    blocks: list[Block] = [
        f"{one.games:,} of {counted(one.among, 'game')} between {one.bots} bots: {one.reason}."
        for one in verdict.unfinished
    ]
    blocks.append("No other figure counts them. To see one of each:")
    for one in verdict.unfinished:
        blocks.append(Command(one.command))
        if one.moves:
            blocks.append(_moves_to_make(one))
    yield Section(f"Games that did not end{label}", blocks)


def _moves_to_make(one: Unfinished) -> str:
    """A fault needs all of its moves, while most of a stall's only go round in circles."""
    shown = one.moves if one.reason == FAULT else one.moves[:_MOVES_OF_A_STALL]
    text = f"Then make these moves: {'; '.join(shown)}"
    if left := len(one.moves) - len(shown):
        text += f"; and {left:,} more, which --format json lists"
    return text


def counts(values: NDArray[Any]) -> dict[int, int]:
    return Counter(map(round, values.tolist()))


def signed(estimate: Estimate | None) -> str:
    return MISSING if estimate is None else f"{estimate.value:+z,.2f}"


def ends_of(ranked: Sequence[Strength]) -> list[Strength]:
    return [*ranked] if len(ranked) <= 2 * _ENDS + 4 else [*ranked[:_ENDS], *ranked[-_ENDS:]]


def ranking_chart(measure: str, ranked: Sequence[Strength]) -> Chart:
    shown = ends_of(ranked)
    if len(shown) < len(ranked):
        measure += f": the top and bottom {_ENDS}"
    return bars(measure, ((one.label, one.effect) for one in shown))


def _strengths(verdict: Verdict, is_brief: bool) -> Iterator[Section]:
    strengths, unit = verdict.strengths, verdict.strengths.unit
    if not (ranked := strengths.everything):
        return
    shown = ends_of(ranked) if is_brief else ranked
    header = ["Name", "Kind", "Worth", INTERVAL, "Chosen", "Dealt", "Barred", "Taken", "When drawn"]
    rows = [
        [one.label, ACTION if one.subject.kind == ACTION else spoken(one.subject.group)]
        + [signed(one.effect), between(one.effect.interval)]
        + [*map(signed, (one.chosen, one.dealt, one.barred)), percent(one.taken)]
        + [percent(one.when_drawn and one.when_drawn.value)]
        for one in shown
    ]
    kept = [n for n in range(len(header)) if any(row[n] != MISSING for row in rows)]
    costs = ", of the same cost" if any(one.cost is not None for one in ranked) else ""
    notes = {
        "Worth": f"is how many {unit} it brings beyond a usual one of its kind{costs}. An action "
        "is set against the other moves. What is unsure ranks nearer to the middle.",
        "Chosen": "is what it brings when chance has a bot take it in place of another move.",
        "Dealt": "is what it brings when a shuffle gives it in place of another card.",
        "Barred": "is the change in wins in 100 for a seat that may not choose it.",
        "Taken": "is how often the bots take it when they can.",
        "When drawn": "is how often a seat that has drawn it wins, whatever the cause.",
    }
    said = [f'"{header[n]}" {notes[header[n]]}' for n in kept if header[n] in notes]
    if len(shown) < len(ranked):
        said.append(f"These are the ends of {len(ranked):,}. --report and JSON have them all.")
    if strengths.unjudged:
        kinds = joined(f'"{spoken(one)}"' for one in strengths.unjudged)
        said.append(f"Not judged, as chance never gave one to a seat: the kind {kinds}.")
    table = Table([header[n] for n in kept], [[row[n] for n in kept] for row in rows], words=2)
    chart = ranking_chart(f"Worth in {unit}, beyond a usual one", ranked)
    yield Section("Strongest and weakest", [chart, table, " ".join(said)])


def _pairs(verdict: Verdict) -> Iterator[Section]:
    if pairs := verdict.pairs.listed:
        rows = [[joined(x.labels), signed(x.effect), between(x.effect.interval)] for x in pairs]
        note = (
            f'"Together" is how many {verdict.strengths.unit} one of each brings beyond what '
            "the two bring apart. Only pairs that are well beyond noise are listed."
        )
        yield Section("Pairs", [Table(["Pair", "Together", INTERVAL], rows), note])


def _shares(shares: list[Share]) -> list[Block]:
    header = ["Who", "Wins", INTERVAL]
    rows = [[spoken(one.name), *cells(one.wins)] for one in shares]
    if len(shares[0].by_bot) > 1:
        header.append("From bot to bot")
        for row, one in zip(rows, shares, strict=True):
            known = [rate for rate in one.by_bot if not isnan(rate)]
            row.append(between((min(known), max(known)) if known else None, is_rate=True))
    if any(one.among_novices for one in shares):
        header.append("Among novices")
        for row, one in zip(rows, shares, strict=True):
            row.append(percent(one.among_novices and one.among_novices.value))
    chart = bars("Wins", ((spoken(one.name), one.wins) for one in shares), shares[0].even)
    even = percent(shares[0].even)
    note = f"Their mean is {even}. Only what all bots show is put down to the game."
    return [chart, Table(header, rows), note]


def _roles(verdict: Verdict, roles: Roles) -> Section:
    blocks = _shares(roles.shares)
    if roles.matchups:
        first, second = (one.name for one in verdict.seats)
        wins = {(one.first, one.second): one.wins.value for one in roles.matchups}
        names = [one.name for one in roles.shares]
        rows = [[spoken(x), *(percent(wins.get((x, y))) for y in names)] for x in names]
        caption = f"How often {first.lower()} wins"
        header = [first, *(f"{second}: {spoken(name)}" for name in names)]
        if len(names) > _WIDEST:
            caption, header = f"{caption}, against each in {second.lower()}", [first, *names]
        blocks.append(Table(header, rows, caption=caption))
    return Section(f"Roles: {spoken(roles.trait.name)}", blocks)


def _plan(verdict: Verdict) -> Iterator[Section]:
    if not (habits := verdict.habits):
        return
    blocks: list[Block] = [*filter(None, [plan_findings.in_full(verdict, habits)])]
    if habits.fares:
        blocks += [
            "To try those rules, or to improve on them, add them to the ruleset:",
            Code(habits.entry.split("\n")),
        ]
    yield Section("How the bots play", blocks)


def _skill(verdict: Verdict, is_brief: bool) -> Iterator[Section]:
    def name(rung: Rung) -> str:
        own = _BOTS.get(rung.bot, f'"{spoken(rung.bot)}"')
        return f"{own} against {_BOTS[rung.rival].lower()}" if rung.rival else own

    ladder, checked = verdict.ladder, verdict.compiled.checked
    rungs, has_rivals = [*ladder.rungs, *ladder.strategies], verdict.playtest.sides > 1
    rungs = [one for one in rungs if not (is_brief and one in ladder.among_trained)]
    if not rungs:
        return
    header, rows = ["Who", "Games"], [[name(one), f"{one.games:,}"] for one in rungs]
    charts = []
    if has_rivals or checked.endings:
        header += ["Wins", INTERVAL]
        for row, one in zip(rows, rungs, strict=True):
            row += cells(one.wins)
        even = ladder.even if has_rivals else None
        charts.append(bars("Wins", ((name(one), one.wins) for one in rungs), even))
    if checked.scoring:
        is_negated = verdict.compiled.rules.lowest_wins and not has_rivals
        points = [(name(x), x.points.negated() if is_negated else x.points) for x in rungs]
        header.append("Points ahead" if has_rivals else "Score")
        for row, (_, estimate) in zip(rows, points, strict=True):
            row.append(number(estimate.value))
        if not has_rivals:
            charts.append(bars("Score", points))
    note = f"The novice had a {round(1 / arms.NOVICE_SHARE)}th of the training."
    if has_rivals:
        note += " The first-named takes each seat in turn."
    if verdict.playtest.left_out:
        note += f" {left_out(verdict)}"
    yield Section("Skill and luck", [*charts, Table(header, rows), note])


def _games(course: Course) -> Section:
    figures = {
        "Turns": course.turns,
        "Score": course.score,
        "Winning margin": course.margin,
        "Changes of the lead": course.leads.changes if course.leads else None,
        "Decisions in a turn": course.decisions_per_turn,
        "Ties": course.ties if len(course.wins) > 1 else None,
        "Nobody wins": course.nobody_wins if course.endings else None,
    }
    rows = [[name, *cells(one)] for name, one in figures.items() if one]
    if course.moves_per_decision:
        rows.append(["Moves to choose from", number(course.moves_per_decision), MISSING])
    if course.disputed_share is not None:
        rows.append(["Decisions on which the bots differ", percent(course.disputed_share), MISSING])
    rows += [[f"Ending {spoken(name)}", *cells(rate)] for name, rate in course.endings.items()]
    spreads, notes = {"Length in turns": course.rows.column(TURNS)}, []
    if course.margins is not None:
        spreads["Winning margin"] = course.margins
    elif course.score:
        spreads["Score"] = course.rows.column(course.rows.layout.scores.start)
    charts: list[Chart | Histogram] = [
        Histogram(name, {"": counts(values)})
        for name, values in spreads.items()
        if values.min() < values.max()
    ]
    if leads := course.leads:
        labels = [f"{10 * (place + 1)}%" for place in range(len(leads.leader_wins))]
        series = {"": [Point(rate) for rate in leads.leader_wins]}
        who = "leader" if leads.by == "score" else "bots' favourite"
        charts.append(Chart(f"How often the {who} wins", labels, series, True, along="Of the way"))
        if leads.by != "score":
            notes.append("The score says little before the end, so the lead is the bots' estimate.")
        if leads.halfway_leader_wins:
            notes.append(
                f"The leader at halfway ends ahead in {percent(leads.halfway_leader_wins.value)} "
                "of games. If a lead made it neither easier nor harder to gain more, it would be "
                f"{percent(leads.halfway_baseline)}."
            )
    return Section(
        "The course of a game", [*charts, Table(["Measure", "Mean", INTERVAL], rows), *notes]
    )


def method(playtest: Playtest) -> Section:
    def games(*chosen: arms.Pairing) -> str:
        return counted(playtest.pooled(chosen).games, "game")

    notes = [
        f"{len(arms.TRAINED)} bots learned the game by playing against themselves, each on its "
        f"own, for about {figure(playtest.training)} seconds. Each then met random play and the "
        "others, and any that was far weaker was left out. They see only what their seat may know, "
        "and they do not look ahead. People may find plans that they missed.",
        "The seats, the roles, the resources and the length come from "
        f"{games(*playtest.trained_play)} in which one of these bots took every seat.",
        "That winners often hold a card does not show that the card wins games. So chance decided "
        f"who got what: in {games(*playtest.disturbed_play)}, the bots made {BLIND_PERCENT} in 100 "
        f"of their choices at random, and each seat was barred from each card with a chance of "
        f"{BARRED_PERCENT} in 100. Shuffles, and {games(arms.RANDOM_PLAY)} of random play, add "
        "to the evidence. A card's worth is the difference that such chances made to the result.",
        "A finding has to be well beyond the noise of the games, allowing for how many things were "
        "tested. Where the bots differ, that is noise too, and widens the intervals. Every game "
        "has a strongest card: whether it is too strong is for the designer to say.",
    ]
    return Section("Method", notes)
