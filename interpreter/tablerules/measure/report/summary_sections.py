"""Puts one arm's figures into words, tables and charts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tablerules.bots.fallbacks import describe_fallback
from tablerules.diagnostics.wording import counted, joined
from tablerules.documents.document import Chart, Command, Histogram, Point, Section, Table
from tablerules.documents.numbers import between, number, percent
from tablerules.measure.rows import measures as m
from tablerules.measure.rows.card_uses import Way
from tablerules.measure.rows.subjects import Subject
from tablerules.measure.stats import estimates
from tablerules.measure.stats.estimates import Estimate
from tablerules.measure.stats.summary import Summary
from tablerules.measure.stats.tally import FAULT, TOO_LONG

INTERVAL = "95% interval"
LENGTH = "Length in actions"
_SEEDS_SHOWN = 10
_BARS = 24
_FOR_A_BAR = 20  # seats: with fewer, a card's win rate is nearly all noise
# For each way of using a card, the headings of how often, and of its users' win rate.
_USE_HEADINGS = {
    Way.PLAYED: ("Plays per game", "Its player wins"),
    Way.NAMED: ("Picks per game", "Its picker wins"),
    Way.GAINED: ("Gains per game", "Its gainer wins"),
    Way.GIVEN_UP: ("Given up per game", None),
}


def seat_name(seat: int) -> str:
    return f"Seat {seat + 1}"


def line_name(name: str | None, item: str | None) -> str:
    return f"{name}" if item is None else f"{name}: {item}"


def shown(is_rate: bool) -> Callable[[float | None], str]:
    return percent if is_rate else number


def cells(estimate: Estimate) -> list[str]:
    """Write a figure and its interval."""
    return [shown(estimate.is_rate)(estimate.value), between(estimate.interval, estimate.is_rate)]


def bars(measure: str, figures: Iterable[tuple[str, Estimate]], even: float | None = None) -> Chart:
    labels, values = zip(*figures, strict=True)
    return Chart(measure, labels, {"": [one.point for one in values]}, values[0].is_rate, even)


def fallbacks(summary: Summary) -> Iterator[str]:
    """Seats with the same bot and the same trouble share a sentence."""
    tally, alike = summary.tally, defaultdict(list)
    for seat, fallback in sorted(tally.fallback_games):
        alike[summary.treatment.bots[seat].name, fallback].append(seat)
    for (bot, fallback), seats in alike.items():
        numbers = joined(str(seat + 1) for seat in seats)
        who = f'The bot "{bot}" on {"seats" if len(seats) > 1 else "seat"} {numbers}'
        moves = sum(tally.fallback_moves[seat, fallback] for seat in seats)
        words, games = (
            describe_fallback(who, fallback, moves),
            tally.fallback_games[seats[0], fallback],
        )
        if len(seats) == 1 and (not fallback.is_lasting or games < tally.games):
            words += f" That was in {games:,} of {counted(tally.games, 'game')}."
        yield words


def findings(summary: Summary) -> Iterator[str]:
    tally = summary.tally
    if lost := tally.unfinished.total():
        yield f"{lost:,} of {counted(tally.games, 'game')} did not end, and no figure counts them."
    if not tally.finished:
        return
    if summary.treatment.compiled.rules.has_one_side:
        if summary.endings:
            yield f"{percent(tally.won / tally.finished)} of games are won."
    elif not tally.won:
        yield "Nobody has won a game."
    else:
        rates = joined(percent(tally.per_game(m.WIN, seat)) for seat in summary.seats)
        ties = percent(tally.per_game(m.TIE))
        yield f"The seats win {rates}. {ties} of games are tied and split."
        if nobody_wins := tally.per_game(m.NOBODY_WINS):
            yield f"Nobody wins {percent(nobody_wins)} of games."
        yield _balance(summary)
    if draws := tally.per_game(m.DRAW):
        yield f"{percent(draws)} of games end in a draw."
    if unseen := [name for name in summary.endings if not tally.sums[m.ENDING, name]]:
        yield f"Endings that never came: {joined(unseen)}."
    scores = joined(number(tally.per_game(m.SCORE, seat)) for seat in summary.seats)
    length = number(tally.per_game(m.LENGTH))
    yield f"The mean length is {length} actions. Mean scores: {scores}."
    if own := [f"{x.name} {number(tally.per_game(m.OWN, x.name))}" for x in summary.own_measures]:
        yield f"The ruleset's measures, on average: {joined(own)}."
    if unused := [name for name in summary.actions if not tally.sums[m.ACTION, name]]:
        yield f"Never used: {joined(unused)}."


def _even_share(summary: Summary) -> float:
    return summary.tally.won / summary.tally.finished / len(summary.seats)


def _balance(summary: Summary) -> str:
    """Only the games that somebody wins say anything about the seats."""
    tally, even = summary.tally, 1 / len(summary.seats)
    # Two seats' win rates mirror each other, so they make one test.
    tests = len(summary.seats) if len(summary.seats) > 2 else 1
    uneven = []
    for seat in summary.seats:
        interval = estimates.rate(tally.sums[m.WIN, seat] / m.WHOLE, tally.won, tests).interval
        if interval and not interval[0] <= even <= interval[1]:
            uneven.append(f"seat {seat + 1} wins {'more' if interval[0] > even else 'less'}")
    share = percent(_even_share(summary))
    if not uneven:
        return f"Every seat is within noise of an even share, {share}."
    return f"Against an even share of {share}, {joined(uneven)}. That is beyond noise."


def sections(summary: Summary) -> Iterator[Section]:
    if summary.tally.finished:
        yield _seats(summary)
        yield _games(summary)
        if summary.own_measures:
            yield own_measures(summary)
        if summary.actions:
            yield _actions(summary)
        if lines := list(summary.score_lines()):
            yield _score_lines(summary, lines)
        for what, measure in (("Table", m.ROW), ("Cards", m.CARD)):
            for group, cards in groupby(summary.subjects(measure), lambda card: card.group):
                yield _uses(f"{what}: {group}", summary, list(cards))
    yield from unfinished(summary)


def _seats(summary: Summary) -> Section:
    tally, rules = summary.tally, summary.treatment.compiled.rules
    wins = [tally.estimate(m.WIN, seat) for seat in summary.seats]
    scores = [tally.estimate(m.SCORE, seat) for seat in summary.seats]
    rows = [
        [str(seat + 1), bot, *cells(wins[seat])]
        + [percent(tally.per_game(m.OUTRIGHT, seat)), *cells(scores[seat])]
        for seat, bot in enumerate(summary.bots)
    ]
    table = Table(["Seat", "Bot", "Wins", INTERVAL, "Outright", "Score", INTERVAL], rows, words=2)
    notes = ['"Wins" splits shared wins. "Outright" leaves ties out.']
    if rules.lowest_wins:
        notes.append("The lowest score wins.")
    labels = [f"{seat_name(seat)} ({bot})" for seat, bot in enumerate(summary.bots)]
    even = None if rules.has_one_side else _even_share(summary)
    wins_chart = bars("Wins", zip(labels, wins, strict=True), even)
    scores_chart = bars("Mean score", zip(labels, scores, strict=True))
    return Section("Seats", [table, *notes, wins_chart, scores_chart])


def _games(summary: Summary) -> Section:
    tally, lengths = summary.tally, summary.tally.histogram(m.LENGTH)
    figures = {
        measure.label: tally.estimate(name)
        for name, measure in m.OF_A_GAME.items()
        if summary.endings or not measure.needs_endings
    }
    figures |= {f"Ending {name}": tally.estimate(m.ENDING, name) for name in summary.endings}
    figures[LENGTH] = tally.estimate(m.LENGTH)
    table = Table(["Measure", "Mean", INTERVAL], [[name, *cells(x)] for name, x in figures.items()])
    note = f"The shortest game took {min(lengths):,} and the longest {max(lengths):,}."
    return Section("Games", [table, note, Histogram(LENGTH, {"": lengths})])


def _actions(summary: Summary) -> Section:
    uses = {name: summary.tally.per_game(m.ACTION, name) or 0 for name in summary.actions}
    total = summary.tally.per_game(m.LENGTH) or 1
    rows = [[name, number(count), percent(count / total)] for name, count in uses.items()]
    most = sorted(uses, key=lambda name: -uses[name])[:_BARS]
    chart = Chart("Uses per game", most, {"": [Point(uses[name]) for name in most]})
    return Section("Actions", [Table(["Action", "Per game", "Share"], rows), chart])


def _score_lines(summary: Summary, lines: list[tuple[str, str | None]]) -> Section:
    tally = summary.tally
    means = {
        "Any player": {line: tally.per_game(m.SCORE_LINE, *line) for line in lines},
        "The winner": {line: tally.per_won_game(m.WINNERS_LINE, *line) for line in lines},
    }
    rows = [[line_name(*line), *(number(one[line]) for one in means.values())] for line in lines]
    itemised = {name for name, item in lines if item is not None}
    parts = [(name, item) for name, item in lines if item is not None or name not in itemised]
    most = sorted(parts, key=lambda line: -abs(tally.sums[m.SCORE_LINE, *line]))[:_BARS]
    chart = Chart(
        "Points" if len(parts) <= _BARS else f"Points, for the {_BARS} largest",
        [line_name(*line) for line in most],
        {who: [Point(one[line]) for line in most] for who, one in means.items()},
    )
    table = Table(["Line", *means], rows)
    return Section("Score lines", [table, "The mean points that each line gives.", chart])


class UseColumn(NamedTuple):
    heading: str
    way: Way
    is_rate: bool  # it has the users' win rate, and not how often it is used

    def point(self, summary: Summary, card: Subject) -> Point:
        if self.is_rate:
            return summary.users_wins(card, self.way).point
        return Point(summary.uses(card, self.way))


def use_columns(listed: Sequence[tuple[Summary, Subject]]) -> list[UseColumn]:
    """List the columns for the ways in which any of these is used."""
    ways = [way for way in Way if any(summary.uses(card, way) for summary, card in listed)]
    columns = []
    for way in ways:
        uses, wins = _USE_HEADINGS[way]
        columns.append(UseColumn(uses, way, False))
        if wins and not (way is Way.NAMED and Way.PLAYED in ways):  # Both would not fit a terminal.
            columns.append(UseColumn(wins, way, True))
    return columns


def _uses(title: str, summary: Summary, cards: list[Subject]) -> Section:
    def best_first(column: UseColumn) -> list[Subject]:
        rates = {card: column.point(summary, card).value for card in cards}
        return sorted(cards, key=lambda card: 1 if (rate := rates[card]) is None else -rate)

    columns = use_columns([(summary, card) for card in cards])
    rates = [column for column in columns if column.is_rate]
    for column in reversed(rates):
        cards = best_first(column)
    header, rows = ["Name"], [[card.name] for card in cards]
    for column in columns:
        # Only the first rate has its interval beside it. More would not fit a terminal.
        has_interval = column in rates[:1]
        header += [column.heading, INTERVAL] if has_interval else [column.heading]
        for row, card in zip(rows, cards, strict=True):
            point = column.point(summary, card)
            row.append(shown(column.is_rate)(point.value))
            if has_interval:
                row.append(between(point.interval, True))
    even = _even_share(summary)
    notes = [f"An even share of the wins is {percent(even)}."] if rates else []
    if columns[0].way is Way.PLAYED:
        actions = ", ".join(filter(summary.plays_cards, summary.actions))
        notes.append(f"The actions that count as playing a card: {actions}.")
    charts = []
    for column in rates:
        measure, way = column.heading, column.way
        ranked = [card for card in best_first(column) if summary.users(card, way) >= _FOR_A_BAR]
        if len(ranked) > _BARS:
            measure += f": the {_BARS // 2} highest and the {_BARS // 2} lowest"
            del ranked[_BARS // 2 : -_BARS // 2]
        if ranked:
            wins = ((card.name, summary.users_wins(card, way)) for card in ranked)
            charts.append(bars(measure, wins, even))
    return Section(title, [Table(header, rows), *notes, *charts])


def own_measures(summary: Summary) -> Section:
    header, measures = ["Measure", "Mean", INTERVAL], summary.own_measures
    rows = [[one.name, *cells(summary.tally.estimate(m.OWN, one.name))] for one in measures]
    if any(one.is_by_seat for one in measures):
        header += ["Of the winner", *(f"Of seat {seat + 1}" for seat in summary.seats)]
        for row, one in zip(rows, map(summary.own_figures, measures), strict=True):
            by_seat = one["seat_means"] or [None] * len(summary.seats)
            row += map(number, [one["winners_mean"], *by_seat])
    texts = summary.treatment.compiled.rules.texts.get("measures", {})
    notes = [f"{name}: {text}" for name, text in texts.items() if text]
    charts = own_histograms({"": summary})
    return Section("The ruleset's measures", [Table(header, rows), *notes, *charts])


def own_histograms(sides: dict[str, Summary]) -> Iterator[Histogram]:
    """Chart each measure of the last of these rulesets, for all that have it."""
    for measure in [*sides.values()][-1].own_measures:
        series = {label: one.tally.histogram(m.OWN, measure.name) for label, one in sides.items()}
        series = {label: counts for label, counts in series.items() if counts}
        yield Histogram(measure.name, series, "Players" if measure.is_by_seat else "Games")


def unfinished(summary: Summary, label: str = "") -> Iterator[Section]:
    treatment, tally = summary.treatment, summary.tally
    causes = {
        TOO_LONG: f"had not ended after {counted(treatment.setup.max_moves, 'move')} (--max-moves)",
        FAULT: "stopped at a fault in the rules",
    }
    notes, commands = [], []
    for reason, seeds in sorted(tally.seeds.items()):
        count, listed = tally.unfinished[reason], ", ".join(map(str, seeds[:_SEEDS_SHOWN]))
        which = "Seeds" if count <= _SEEDS_SHOWN else "The first seeds"
        notes.append(f"{counted(count, 'game')} {causes[reason]}. {which}: {listed}.")
        commands.append(Command(treatment.command(seeds[0], (bot.name for bot in treatment.bots))))
    if notes:
        title = f"Games that did not end: {label}" if label else "Games that did not end"
        yield Section(title, [*notes, "To play one again:", *commands])
