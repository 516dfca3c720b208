"""Puts the differences between arms into words, tables and charts."""

from collections.abc import Iterator, Sequence

from tablerules.diagnostics.wording import counted, joined
from tablerules.documents.document import Block, Chart, Histogram, Point, Section, Table
from tablerules.measure.report.summary_sections import (
    LENGTH,
    line_name,
    own_histograms,
    seat_name,
    shown,
    use_columns,
)
from tablerules.measure.rows import measures as m
from tablerules.measure.rows.card_uses import Way
from tablerules.measure.rows.subjects import Subject
from tablerules.measure.stats.comparison import USES, Change
from tablerules.measure.stats.summary import Summary

_DETAILS_IN_WORDS = 3
_BY_SEAT = {"Wins": m.WIN, "Mean score": m.SCORE}
_GROUPS = {m.WIN: "win rates", m.SCORE: "scores", m.TIE: "ties", m.LENGTH: "game length"}
# Each measure's name in a table, its sentence, and the words for down and for up.
_WORDS = {
    m.UNFINISHED: ("Games that do not end", "{way} games fail to end", "Fewer", "More"),
    m.WIN: ("{seat} wins", "{seat} wins {way} often", "less", "more"),
    **{name: (measure.label, *measure.change) for name, measure in m.OF_A_GAME.items()},
    m.ENDING: ("Ending {name}", 'The ending "{name}" comes {way} often', "less", "more"),
    m.SCORE: ("{seat} scores", "{seat} scores {way}", "lower", "higher"),
    m.LENGTH: (LENGTH, "Games take {way} actions", "fewer", "more"),
    m.ACTION: ("Uses of {name}", '"{name}" is used {way} often', "less", "more"),
    m.SCORE_LINE: ("Points from {line}", 'The line "{line}" gives {way} points', "fewer", "more"),
    m.ROW: ("Plays of {item}", 'The {name} "{item}" is played {way} often', "less", "more"),
    m.CARD: ("Plays of card {item}", 'The card "{item}" is played {way} often', "less", "more"),
    m.OWN: ("Measure {name}", 'The measure "{name}" is {way}', "lower", "higher"),
    **{
        measure + USES[use]: (f"{noun} {short}", f"{long} is {verb} {{way}} often", "less", "more")
        for measure, short, long in (
            (m.ROW, "{item}", 'The {name} "{item}"'),
            (m.CARD, "card {item}", 'The card "{item}"'),
        )
        for use, noun, verb in (
            (Way.NAMED, "Picks of", "picked by name"),
            (Way.GAINED, "Gains of", "gained"),
            (Way.GIVEN_UP, "Giving up", "given up"),
        )
    },
}


def _filled(template: str, change: Change) -> str:
    return template.format(
        way=_WORDS[change.measure][2 + (change.after > change.before)],
        seat=seat_name(change.seat or 0),
        name=change.name,
        item=change.item,
        line=line_name(change.name, change.item),
    )


def _sentence(change: Change) -> str:
    show = shown(change.measure in m.RATES)
    words = _filled(_WORDS[change.measure][1], change)
    return f"{words}: {show(change.after)} against {show(change.before)}."


def _clearest_details(changes: Sequence[Change]) -> list[Change]:
    details = [change for change in changes if change.changed and not change.main]
    return sorted(details, key=lambda change: -abs(change.after - change.before) / change.noise)


def findings(changes: Sequence[Change], games: int, brief: bool = False) -> Iterator[str]:
    """`games` is how many seeds both finished. A sweep has many values, so it is `brief`."""
    details = _clearest_details(changes)
    changed = [change for change in changes if change.changed and change.main]
    told = int(not changed) if brief else _DETAILS_IN_WORDS
    yield from map(_sentence, changed + details[:told])
    if more := len(details[told:]):
        yield f"The tables have {counted(more, 'more change')}."
    if not games:
        yield "No game ended under both, so nothing else can be compared."
    elif not any(change.noise for change in changes):
        yield f"No change: every figure is the same in each of {counted(games, 'game')}."
    elif not changed and not details:
        yield "No change: every difference is within noise."
    elif steady := [
        words
        for measure, words in _GROUPS.items()
        if all(change.measure != measure for change in changed)
    ]:
        yield f"Within noise: {joined(steady)}."
    wins = [change for change in changes if change.measure == m.WIN]
    if not brief and not any(win.changed for win in wins) and any(win.noise for win in wins):
        noise = min(1, max(win.noise for win in wins))
        yield (
            f"A win rate may have moved by {noise * 100:.1f} percentage points and not show. "
            "Four times as many games would halve that."
        )


def change_tables(changes: Sequence[Change], before: str, after: str) -> Iterator[Section]:
    header = ["Measure", before, after, "Difference", "Noise", "Verdict"]
    if main := [change for change in changes if change.main]:
        note = '"Noise" is the largest difference that is put down to chance.'
        yield Section("Main figures", [Table(header, [*map(_row, main)]), note])
    if details := [change for change in changes if not change.main]:
        rows = [_row(change) for change in details if change.changed]
        note = f"Changed: {len(rows):,} of {len(details):,}. The others are within noise."
        if len(rows) == len(details):
            note = "All of them changed."
        yield Section(
            "Actions, score lines and cards",
            [Table(header, rows), note] if rows else ["None of them changed beyond noise."],
        )


def _row(change: Change) -> list[str]:
    show, difference = shown(change.measure in m.RATES), change.after - change.before
    return [
        _filled(_WORDS[change.measure][0], change),
        *(show(change.before), show(change.after)),
        f"+{show(difference)}" if difference > 0 else show(difference),
        show(change.noise),
        "changed" if change.changed else "within noise" if change.noise else "same",
    ]


def swept_details(values: Sequence[str], changes: Sequence[Sequence[Change]]) -> Iterator[Section]:
    rows = [
        [value, *_row(change)[:-1]]
        for value, own in zip(values[1:], changes, strict=True)
        for change in own
        if change.changed
    ]
    if rows:
        header = ["Value", "Measure", f"At {values[0]}", "At value", "Difference", "Noise"]
        yield Section("Changes beyond noise", [Table(header, rows, words=2)])


def _by_seat(summaries: Sequence[Summary], measure: str) -> dict[str, list[Point]]:
    """Give each seat a point for each arm, also where that has fewer seats."""

    def point(summary: Summary, seat: int) -> Point:
        return summary.tally.estimate(measure, seat).point if seat in summary.seats else Point(None)

    seats = range(max(len(summary.seats) for summary in summaries))
    return {seat_name(seat): [point(one, seat) for one in summaries] for seat in seats}


def side_by_side(sides: dict[str, Summary]) -> Section:
    charts: list[Block] = []
    for title, measure in _BY_SEAT.items():
        points = _by_seat([*sides.values()], measure)
        series = dict(zip(sides, zip(*points.values(), strict=True), strict=True))
        charts.append(Chart(title, [*points], series, is_rate=measure == m.WIN))
    lengths = {label: summary.tally.histogram(m.LENGTH) for label, summary in sides.items()}
    return Section("Side by side", [*charts, Histogram(LENGTH, lengths), *own_histograms(sides)])


def swept_figures(name: str, values: Sequence[str], arms: Sequence[Summary]) -> Iterator[Section]:
    def chart(measure: str, points: list[Point], is_rate: bool = False) -> Chart:
        return Chart(measure, values, {measure: points}, is_rate, along=name)

    def section(title: str, *charts: Chart) -> Section:
        columns = {
            label: [shown(one.is_rate)(point.value) for point in points]
            for one in charts
            for label, points in one.series.items()
        }
        rows = list(zip(values, *columns.values(), strict=True))
        return Section(title, [Table([name, *columns], rows), *charts])

    for title, measure in _BY_SEAT.items():
        yield section(
            title, Chart(title, values, _by_seat(arms, measure), measure == m.WIN, along=name)
        )
    lengths = chart(LENGTH, [arm.tally.estimate(m.LENGTH).point for arm in arms])
    ties = chart("Ties", [arm.tally.estimate(m.TIE).point for arm in arms], is_rate=True)
    yield section("Games", lengths, ties)
    for own in arms[0].own_measures:
        means = [arm.tally.estimate(m.OWN, own.name).point for arm in arms]
        yield section(f"Measure: {own.name}", chart(own.name, means))
    for group, row in arms[0].treatment.changed_rows:
        for card in (Subject(m.ROW, group, row), Subject(m.CARD, group, row)):
            if columns := use_columns([(arm, card) for arm in arms]):
                charts = (
                    chart(one.heading, [one.point(arm, card) for arm in arms], one.is_rate)
                    for one in columns
                )
                yield section(f"The {group} {row}", *charts)
                break
