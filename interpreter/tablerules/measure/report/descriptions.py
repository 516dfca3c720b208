"""Puts one contender's figures into words, tables and charts."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from tablerules.bots.fallbacks import describe_fallback
from tablerules.bots.protocol import Fallback
from tablerules.diagnostics.wording import counted, joined
from tablerules.documents.document import Chart, Command, Histogram, Point, Section, Table
from tablerules.documents.numbers import between, number, percent
from tablerules.measure.run.bot_games import FAULT, TOO_LONG
from tablerules.measure.run.contenders import Contender
from tablerules.measure.stats.intervals import rate_interval
from tablerules.measure.stats.own_measures import OwnFigures, value_counts
from tablerules.measure.stats.summary import PlayFigures, Summary
from tablerules.measure.stats.tally import Tally

INTERVAL = "95% interval"
LENGTH = "Length in actions"
_SEEDS_SHOWN = 10
_BARS = 24
_FOR_A_BAR = 20  # seats: with fewer, a card's win rate is nearly all noise
_USERS: dict[str, Callable[[PlayFigures], int]] = {
    "Its player wins": lambda one: one.players,
    "Its gainer wins": lambda one: one.gainers,
    "Its picker wins": lambda one: one.pickers,
}


def seat_name(seat: int) -> str:
    return f"Seat {seat + 1}"


def seating(summary: Summary) -> str:
    bots = [seat.bot for seat in summary.seats]
    if len(set(bots)) == 1:
        return counted(len(bots), f"{bots[0]} bot")
    return f"the bots {joined(bots)}"


def fallbacks(summary: Summary) -> Iterator[str]:
    """Seats with the same bot and the same trouble share a sentence."""
    alike = defaultdict(list)
    for one in summary.fallbacks:
        alike[one.bot, Fallback(one.played, one.reason, one.is_lasting)].append(one)
    for (bot, fallback), each in alike.items():
        seats = joined(str(one.seat + 1) for one in each)
        who = f'The bot "{bot}" on {"seats" if len(each) > 1 else "seat"} {seats}'
        words = describe_fallback(who, fallback, sum(one.moves for one in each))
        if len(each) == 1 and (not fallback.is_lasting or each[0].games < summary.games):
            words += f" That was in {each[0].games:,} of {counted(summary.games, 'game')}."
        yield words


def findings(contender: Contender, summary: Summary) -> Iterator[str]:
    finished, seats = summary.games - summary.unfinished, summary.seats
    if summary.unfinished:
        yield (
            f"{summary.unfinished:,} of {counted(summary.games, 'game')} did not end, "
            "and no figure counts them."
        )
    if not finished:
        return
    if contender.compiled.rules.has_one_side:
        if summary.endings:
            yield f"{percent(_won(summary))} of games are won."
    elif not _won(summary):
        yield "Nobody has won a game."
    else:
        rates = joined(percent(seat.win_rate) for seat in seats)
        yield f"The seats win {rates}. {percent(summary.tie_rate)} of games are tied and split."
        if summary.nobody_wins_rate:
            yield f"Nobody wins {percent(summary.nobody_wins_rate)} of games."
        yield _balance(summary, finished)
    if summary.draw_rate:
        yield f"{percent(summary.draw_rate)} of games end in a draw."
    if unseen := [ending.name for ending in summary.endings if not ending.rate]:
        yield f"Endings that never came: {joined(unseen)}."
    scores = joined(number(seat.mean_score) for seat in seats)
    yield f"The mean length is {number(summary.length.mean)} actions. Mean scores: {scores}."
    if own := [f"{one.name} {number(one.mean)}" for one in summary.own_measures]:
        yield f"The ruleset's measures, on average: {joined(own)}."
    if unused := [action.name for action in summary.actions if not action.per_game]:
        yield f"Never used: {joined(unused)}."


def _won(summary: Summary) -> float:
    """The share of games that somebody wins."""
    return 1 - (summary.nobody_wins_rate or 0)


def _even_share(summary: Summary) -> float:
    return _won(summary) / len(summary.seats)


def _balance(summary: Summary, finished: int) -> str:
    """Only the games that somebody wins say anything about it."""
    even, won = 1 / len(summary.seats), round(_won(summary) * finished)
    # Two seats' win rates mirror each other, so they make one test.
    tests = len(summary.seats) if len(summary.seats) > 2 else 1
    uneven = []
    for seat, one in enumerate(summary.seats):
        interval = rate_interval(min(won, (one.win_rate or 0) * finished), won, tests)
        if interval and not interval[0] <= even <= interval[1]:
            uneven.append(f"seat {seat + 1} wins {'more' if interval[0] > even else 'less'}")
    share = percent(_even_share(summary))
    if not uneven:
        return f"Every seat is within noise of an even share, {share}."
    return f"Against an even share of {share}, {joined(uneven)}. That is beyond noise."


def sections(contender: Contender, summary: Summary, tally: Tally) -> Iterator[Section]:
    if summary.games > summary.unfinished:
        yield _seats(contender, summary)
        yield _games(summary, tally.lengths)
        if own := summary.own_measures:
            counts = {one.name: value_counts(tally.extras, one.name) for one in own}
            yield own_measures(contender, own, counts)
        if summary.actions:
            yield _actions(summary)
        if summary.score_lines:
            yield _score_lines(summary)
        for what, plays in (("Table", summary.rows), ("Cards", summary.cards)):
            for group, figures in groupby(plays, lambda play: play.group):
                yield _plays(f"{what}: {group}", list(figures), summary)
    yield from unfinished(contender, tally)


def _seats(contender: Contender, summary: Summary) -> Section:
    seats = summary.seats
    rows = [
        [
            *(str(seat + 1), one.bot, percent(one.win_rate), between(one.win_rate_interval, True)),
            *(percent(one.outright_rate), number(one.mean_score), between(one.mean_score_interval)),
        ]
        for seat, one in enumerate(seats)
    ]
    labels = [f"{seat_name(seat)} ({one.bot})" for seat, one in enumerate(seats)]
    wins = [Point(one.win_rate, one.win_rate_interval) for one in seats]
    scores = [Point(one.mean_score, one.mean_score_interval) for one in seats]
    notes = ['"Wins" splits shared wins. "Outright" leaves ties out.']
    even = None if contender.compiled.rules.has_one_side else _even_share(summary)
    if contender.game.lowest_wins:
        notes.append("The lowest score wins.")
    return Section(
        "Seats",
        [
            Table(["Seat", "Bot", "Wins", INTERVAL, "Outright", "Score", INTERVAL], rows, words=2),
            *notes,
            Chart("Wins", labels, {"": wins}, is_rate=True, even_share=even),
            Chart("Mean score", labels, {"": scores}),
        ],
    )


def _games(summary: Summary, lengths: Mapping[int, int]) -> Section:
    length = summary.length
    rows = [
        ["Ties", percent(summary.tie_rate), between(summary.tie_rate_interval, True)],
        [LENGTH, number(length.mean), between(length.mean_interval)],
    ]
    if summary.endings:
        rates = [
            ("Nobody wins", summary.nobody_wins_rate, summary.nobody_wins_rate_interval),
            ("Draws", summary.draw_rate, summary.draw_rate_interval),
            *((f"Ending {one.name}", one.rate, one.rate_interval) for one in summary.endings),
        ]
        rows[1:1] = [[name, percent(rate), between(within, True)] for name, rate, within in rates]
    note = f"The shortest game took {length.shortest:,} and the longest {length.longest:,}."
    chart = Histogram(LENGTH, {"": lengths})
    return Section("Games", [Table(["Measure", "Mean", INTERVAL], rows), note, chart])


def _actions(summary: Summary) -> Section:
    total = summary.length.mean or 1
    rows = [
        [one.name, number(one.per_game), percent((one.per_game or 0) / total)]
        for one in summary.actions
    ]
    most = sorted(summary.actions, key=lambda one: -(one.per_game or 0))[:_BARS]
    points = [Point(one.per_game) for one in most]
    chart = Chart("Uses per game", [one.name for one in most], {"": points})
    return Section("Actions", [Table(["Action", "Per game", "Share"], rows), chart])


def line_name(name: str | None, item: str | None) -> str:
    return f"{name}" if item is None else f"{name}: {item}"


def _score_lines(summary: Summary) -> Section:
    lines = summary.score_lines
    rows = [
        [line_name(line.name, line.item), number(line.mean), number(line.winners_mean)]
        for line in lines
    ]
    itemised = {line.name for line in lines if line.item is not None}
    parts = [line for line in lines if line.item is not None or line.name not in itemised]
    most = sorted(parts, key=lambda line: -abs(line.mean or 0))[:_BARS]
    chart = Chart(
        "Points" if len(parts) <= _BARS else f"Points, for the {_BARS} largest",
        [line_name(line.name, line.item) for line in most],
        {
            "Any player": [Point(line.mean) for line in most],
            "The winner": [Point(line.winners_mean) for line in most],
        },
    )
    table = Table(["Line", "Any player", "The winner"], rows)
    return Section("Score lines", [table, "The mean points that each line gives.", chart])


Column = tuple[str, Callable[[PlayFigures], Point], bool]  # the last says if it is a rate


def _pickers_wins(one: PlayFigures) -> Point:
    return Point(one.pickers_win_rate, one.pickers_win_rate_interval)


def use_columns(plays: Sequence[PlayFigures]) -> list[Column]:
    """For the ways in which any of these is used."""
    columns: list[Column] = []
    if any(one.per_game for one in plays):
        columns += [("Plays per game", lambda one: Point(one.per_game), False)]
        columns += [("Its player wins", lambda x: Point(x.win_rate, x.win_rate_interval), True)]
    if any(one.named_per_game for one in plays):
        columns += [("Picks per game", lambda one: Point(one.named_per_game), False)]
        if not any(one.per_game for one in plays):  # both rates would not fit a terminal
            columns += [("Its picker wins", _pickers_wins, True)]
    if any(one.gained_per_game for one in plays):
        columns += [
            ("Gains per game", lambda one: Point(one.gained_per_game), False),
            (
                "Its gainer wins",
                lambda x: Point(x.gainers_win_rate, x.gainers_win_rate_interval),
                True,
            ),
        ]
    if any(one.given_up_per_game for one in plays):
        columns += [("Given up per game", lambda one: Point(one.given_up_per_game), False)]
    return columns


def _plays(title: str, plays: list[PlayFigures], summary: Summary) -> Section:
    columns = use_columns(plays)
    rates = [(name, pick) for name, pick, is_rate in columns if is_rate]
    for _, pick in reversed(rates):
        plays = sorted(plays, key=lambda one: 1 if (rate := pick(one).value) is None else -rate)
    # The first rate has its interval beside it. More would not fit a terminal.
    header, rows = ["Name"], [[one.name] for one in plays]
    for name, pick, is_rate in columns:
        has_interval = is_rate and name == rates[0][0]
        header += [name, INTERVAL] if has_interval else [name]
        for row, point in zip(rows, map(pick, plays), strict=True):
            row += [(percent if is_rate else number)(point.value)]
            row += [between(point.interval, True)] * has_interval
    even = _even_share(summary)
    notes = [f"An even share of the wins is {percent(even)}."] if rates else []
    if "Plays per game" in header:
        actions = [action.name for action in summary.actions if action.plays_cards]
        notes.append(f"The actions that count as playing a card: {', '.join(actions)}.")
    charts = []
    for measure, pick in rates:
        shown = [one for one in plays if _USERS[measure](one) >= _FOR_A_BAR]
        shown.sort(key=lambda one: -(pick(one).value or 0))
        if len(shown) > _BARS:
            measure += f": the {_BARS // 2} highest and the {_BARS // 2} lowest"
            del shown[_BARS // 2 : -_BARS // 2]
        if shown:
            names = [one.name for one in shown]
            charts.append(Chart(measure, names, {"": [*map(pick, shown)]}, True, even))
    return Section(title, [Table(header, rows), *notes, *charts])


def own_measures(
    contender: Contender, figures: Sequence[OwnFigures], counts: Mapping[str, Mapping[int, int]]
) -> Section:
    """`counts` says how often each measure had each value."""
    header = ["Measure", "Mean", INTERVAL]
    rows = [[one.name, number(one.mean), between(one.mean_interval)] for one in figures]
    if any(one.seat_means for one in figures):
        seats = range(contender.game.players)
        header += ["Of the winner", *(f"Of seat {seat + 1}" for seat in seats)]
        for row, one in zip(rows, figures, strict=True):
            row += map(number, [one.winners_mean, *(one.seat_means or [None] * len(seats))])
    texts = contender.compiled.rules.texts.get("measures", {})
    notes = [f"{name}: {text}" for name, text in texts.items() if text]
    charts = [
        Histogram(one.name, {"": counts[one.name]}, "Players" if one.seat_means else "Games")
        for one in figures
    ]
    return Section("The ruleset's measures", [Table(header, rows), *notes, *charts])


def unfinished(contender: Contender, tally: Tally, label: str = "") -> Iterator[Section]:
    causes = {
        TOO_LONG: f"had not ended after {counted(contender.setup.max_moves, 'move')} (--max-moves)",
        FAULT: "stopped at a fault in the rules",
    }
    notes, commands = [], []
    for ending, seeds in sorted(tally.seeds.items()):
        count, shown = tally.unfinished[ending], seeds[:_SEEDS_SHOWN]
        which = "Seeds" if count == len(shown) else "The first seeds"
        listed = ", ".join(map(str, shown))
        notes.append(f"{counted(count, 'game')} {causes[ending]}. {which}: {listed}.")
        commands.append(contender.command(seeds[0]))
    if notes:
        title = "Games that did not end" + (f": {label}" if label else "")
        yield Section(title, [*notes, "To play one again:", *map(Command, commands)])
