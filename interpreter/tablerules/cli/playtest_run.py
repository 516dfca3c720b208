"""Carries out `playtest`: plays the games, prints the verdict, writes the page."""

import json
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

import typer
from rich import progress
from rich.console import Console

from tablerules.cli import INTERRUPTED
from tablerules.cli.arguments import Format, fail
from tablerules.cli.measurement import LOG_SECONDS, page_of, workers_for
from tablerules.cli.measurement_options import Request
from tablerules.documents.text_writer import print_document
from tablerules.measure.report import PAGE
from tablerules.measure.report.playtest_results import PlaytestResults
from tablerules.measure.run.bot_games import FAULT, Referee
from tablerules.measure.run.contenders import train_together
from tablerules.measure.trials.campaign import Campaign, Playtest
from tablerules.system import UserFacingError, interrupts
from tablerules.system.interrupts import stopping_tidily
from tablerules.system.outputs import open_outputs


@stopping_tidily()
def judge(playtests: Sequence[Playtest], request: Request) -> None:
    campaign = Campaign(playtests)
    try:
        results = _judge(campaign, request)
    except UserFacingError as error:
        fail(str(error))
    if campaign.failure:
        fail(campaign.failure)
    if campaign.interrupted:
        print(f"Stopped after {sum(one.games for one in playtests):,} games.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED)
    for verdict in results.verdicts if results else ():
        # The fast engine has no messages, so the referee plays such a game again, to raise it.
        for one in (one for one in reversed(verdict.unfinished) if one.reason == FAULT):
            contender = verdict.playtest.seated(one.seats)
            train_together([contender])
            Referee(contender.compiled, contender.setup).play(one.seed)


def _judge(campaign: Campaign, request: Request) -> PlaytestResults | None:
    with open_outputs({PAGE: request.report}) as files:
        workers = workers_for(request)
        with _progress(campaign.playtests) as show:
            campaign.run(workers, show)
        if not all(playtest.games for playtest in campaign.playtests):
            return None
        # Each of these happens even if another fails, as when `head` has closed the pipe.
        with interrupts.ignored(), ExitStack() as steps:
            results = PlaytestResults(campaign)
            for file in files.values():
                steps.callback(file.keep)
                steps.callback(lambda: files[PAGE].write(page_of(results.report(is_brief=False))))
            if request.output is Format.JSON:
                print(json.dumps(results.to_dict(), indent=2), flush=True)
            else:
                print_document(results.report(is_brief=True))
    return results


def _stage(playtests: Sequence[Playtest]) -> tuple[str, int, int | None]:
    """In words, and how much of how much is done."""
    trained, bots = (
        sum(map(len, each))
        for each in zip(*((x.weights, x.lessons()) for x in playtests), strict=True)
    )
    if trained < bots:
        return f"The bots learn the game: {trained} of {bots} are ready", 0, None
    games, wanted = sum(one.games for one in playtests), sum(one.wanted or 0 for one in playtests)
    return f"{games:,} of {wanted:,} games", games, wanted


@contextmanager
def _progress(playtests: Sequence[Playtest]) -> Iterator[Callable[[], None]]:
    """A bar in a terminal, and a line now and then in a log."""
    console = Console(stderr=True)
    if console.is_interactive:
        columns = (
            progress.BarColumn(bar_width=16),
            progress.TextColumn("{task.description}"),
            progress.TimeElapsedColumn(),
            progress.TextColumn("Ctrl-C reports so far", style="dim"),
        )
        with progress.Progress(*columns, console=console, transient=True) as bar:
            task = bar.add_task(_stage(playtests)[0], total=None)

            def show() -> None:
                words, done, total = _stage(playtests)
                bar.update(task, description=words, completed=done, total=total)

            yield show
        return
    logged_at = time.monotonic()

    def log() -> None:
        nonlocal logged_at
        if time.monotonic() - logged_at > LOG_SECONDS:
            logged_at = time.monotonic()
            print(_stage(playtests)[0], file=sys.stderr, flush=True)

    yield log
