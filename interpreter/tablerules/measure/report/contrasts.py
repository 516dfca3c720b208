"""Puts the differences between contenders into words, tables and charts."""

from collections.abc import Callable, Iterator, Sequence

from tablerules.diagnostics.wording import counted, joined
from tablerules.documents.document import Block, Chart, Point, Section, Table
from tablerules.documents.numbers import number, percent
from tablerules.measure.report.descriptions import LENGTH, line_name, seat_name, use_columns
from tablerules.measure.run.card_uses import Way
from tablerules.measure.stats import measures as m
from tablerules.measure.stats.comparison import USES, Change
from tablerules.measure.stats.summary import SeatFigures, Summary

_RATES = (m.WIN, m.TIE, m.UNFINISHED, m.NOBODY_WINS, m.DRAW, m.ENDING)
_DETAILS_IN_WORDS = 3
_GROUPS = {m.WIN: "win rates", m.SCORE: "scores", m.TIE: "ties", m.LENGTH: "game length"}
# Each measure's name in a table, its sentence, and the words for down and for up.
_WORDS = {
    m.UNFINISHED: ("Games that do not end", "{way} games fail to end", "Fewer", "More"),
    m.WIN: ("{seat} wins", "{seat} wins {way} often", "less", "more"),
    m.TIE: ("Ties", "There are {way} ties", "fewer", "more"),
    m.NOBODY_WINS: ("Nobody wins", "{way} games have no winner", "Fewer", "More"),
    m.DRAW: ("Draws", "There are {way} draws", "fewer", "more"),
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


def _shown(change: Change) -> Callable[[float], str]:
    return percent if change.measure in _RATES else number


def _sentence(change: Change) -> str:
    show = _shown(change)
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
    def table(listed: Sequence[Change]) -> Table:
        header = ["Measure", before, after, "Difference", "Noise", "Verdict"]
        return Table(header, [_row(change) for change in listed])

    if main := [change for change in changes if change.main]:
        note = '"Noise" is the largest difference that is put down to chance.'
        yield Section("Main figures", [table(main), note])
    if details := [change for change in changes if not change.main]:
        yield Section("Actions, score lines and cards", _details(details, table))


def _details(details: Sequence[Change], table: Callable[[Sequence[Change]], Table]) -> list[Block]:
    changed = [change for change in details if change.changed]
    note = f"Changed: {len(changed):,} of {len(details):,}. The others are within noise."
    if len(changed) in (0, len(details)):
        note = "All of them changed." if changed else "None of them changed beyond noise."
    return [table(changed), note] if changed else [note]


def _row(change: Change) -> list[str]:
    show, difference = _shown(change), change.after - change.before
    return [
        _filled(_WORDS[change.measure][0], change),
        *(show(change.before), show(change.after)),
        *("+" * (difference > 0) + show(difference), show(change.noise)),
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


def _win(seat: SeatFigures) -> Point:
    return Point(seat.win_rate, seat.win_rate_interval)


def _score(seat: SeatFigures) -> Point:
    return Point(seat.mean_score, seat.mean_score_interval)


def _by_seat(
    summaries: Sequence[Summary], pick: Callable[[SeatFigures], Point]
) -> list[list[Point]]:
    """A list for each contender, filled up to the most seats."""
    seats = max(len(summary.seats) for summary in summaries)
    return [
        [*map(pick, summary.seats), *[Point(None)] * (seats - len(summary.seats))]
        for summary in summaries
    ]


def pair_charts(labels: Sequence[str], summaries: Sequence[Summary]) -> Iterator[Chart]:
    for measure, pick in (("Wins", _win), ("Mean score", _score)):
        points = _by_seat(summaries, pick)
        seats = [seat_name(seat) for seat in range(len(points[0]))]
        yield Chart(measure, seats, dict(zip(labels, points, strict=True)), is_rate=pick is _win)


def swept_figures(
    name: str, values: Sequence[str], summaries: Sequence[Summary], rows: Sequence[tuple[str, str]]
) -> Iterator[Section]:
    """`rows` are the table rows and cards whose cells were set."""

    def section(title: str, *columns: tuple[str, dict[str, list[Point]], bool]) -> Section:
        cells = [
            [(percent if is_rate else number)(point.value) for point in points]
            for _, series, is_rate in columns
            for points in series.values()
        ]
        header = [name, *(label for _, series, _ in columns for label in series)]
        charts = [
            Chart(measure, values, series, is_rate, along=name)
            for measure, series, is_rate in columns
        ]
        return Section(title, [Table(header, list(zip(values, *cells, strict=True))), *charts])

    for measure, pick in (("Wins", _win), ("Mean score", _score)):
        by_seat = enumerate(zip(*_by_seat(summaries, pick), strict=True))
        series = {seat_name(seat): list(points) for seat, points in by_seat}
        yield section(measure, (measure, series, pick is _win))
    lengths = [Point(one.length.mean, one.length.mean_interval) for one in summaries]
    ties = [Point(one.tie_rate, one.tie_rate_interval) for one in summaries]
    yield section("Games", (LENGTH, {LENGTH: lengths}, False), ("Ties", {"Ties": ties}, True))
    for own in summaries[0].own_measures:
        means = [
            Point(one.mean, one.mean_interval)
            for summary in summaries
            for one in summary.own_measures
            if one.name == own.name
        ]
        yield section(f"Measure: {own.name}", (own.name, {own.name: means}, False))
    for row in rows:
        found = [
            next(
                (
                    play
                    for play in (*summary.rows, *summary.cards)
                    if (play.group, play.name) == row
                ),
                None,
            )
            for summary in summaries
        ]
        if columns := use_columns([play for play in found if play]):
            yield section(
                f"The {row[0]} {row[1]}",
                *(
                    (title, {title: [pick(one) if one else Point(None) for one in found]}, is_rate)
                    for title, pick, is_rate in columns
                ),
            )
