"""Checks rulesets, and prints their diagnostics as text, as JSON or for GitHub."""

import io
import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tablerules.checks.validation import Validation, validate
from tablerules.cli.arguments import Settings, fail, options_from
from tablerules.diagnostics.diagnostic import Diagnostic, has_errors
from tablerules.diagnostics.limits import FILE_BYTES
from tablerules.diagnostics.wording import counted, inert, joined
from tablerules.rulebook.phrases import card_counts, player_counts
from tablerules.source.files import STANDARD_INPUT, STANDARD_INPUT_NAME, Files


class DiagnosticFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"


def command(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...", help="Files, bundled rulesets' names, or - for standard input."
        ),
    ],
    output: Annotated[
        DiagnosticFormat,
        typer.Option("--format", help="`github` writes annotations for a workflow."),
    ] = DiagnosticFormat.TEXT,
    playouts: Annotated[
        int | None,
        typer.Option(
            "--playouts",
            metavar="N",
            min=0,
            help="Trial games for each player count; 0 for none. By default, a few seconds' worth.",
        ),
    ] = None,
    players: Annotated[
        int | None, typer.Option("--players", metavar="N", help="Check only this player count.")
    ] = None,
    settings: Settings = None,
    seed: Annotated[
        int, typer.Option("--seed", metavar="N", help="The seed of the first trial game.")
    ] = 0,
) -> None:
    """Find mistakes, by reading rulesets and by playing them."""
    options = options_from(settings)
    reported: dict[str, Diagnostic] = {}  # Variants of one game share its mistakes.
    piped = {Path(STANDARD_INPUT).resolve(): _piped()} if STANDARD_INPUT in files else {}
    is_excused = False
    for file in files:
        verdict = validate(file, players, options, playouts, seed, Files(piped))
        if verdict.slow_because and not is_excused:
            is_excused = True
            print(f"Going on with the Python engine, as {verdict.slow_because}", file=sys.stderr)
        for found in verdict.diagnostics:
            key = f"{found.span} {found.code} {found.message}"
            if reported.setdefault(key, found) is found and output is not DiagnosticFormat.JSON:
                print(found if output is DiagnosticFormat.TEXT else _annotation(found))
        if output is DiagnosticFormat.TEXT:
            name = STANDARD_INPUT_NAME if file == STANDARD_INPUT else file
            print(f"{inert(name)}: {_summary(verdict)}", flush=True)
            if verdict.game and (cards := card_counts(verdict.game)):
                varies = f" for {verdict.game.players} players" if verdict.cards_vary else ""
                print(inert(f"  read {joined(cards)}{varies}"), flush=True)
    if output is DiagnosticFormat.JSON:
        print(json.dumps({"diagnostics": [one.to_dict() for one in reported.values()]}, indent=2))
    raise typer.Exit(1 if has_errors(reported.values()) else 0)


def _piped() -> bytes:
    """Read standard input as bytes, since a file's encoding is told from them."""
    if sys.stdin is None:
        fail("standard input is closed")
    if isinstance(sys.stdin, io.TextIOWrapper):
        return bytes(sys.stdin.buffer.read(FILE_BYTES + 1))
    return sys.stdin.read(FILE_BYTES + 1).encode()


def _summary(verdict: Validation) -> str:
    severities = [found.severity for found in verdict.diagnostics]
    totals = (counted(severities.count(one), one) for one in sorted(set(severities)))
    result = joined(totals) or "ok"
    if not verdict.players:
        return result
    games = counted(verdict.games, "trial game") if verdict.games else "no trial games"
    return f"{result} ({player_counts(verdict.players)}, {games})"


def _annotation(found: Diagnostic) -> str:
    """Write a diagnostic as a workflow command of GitHub Actions."""

    def escaped(text: str, special: str = "%") -> str:
        return "".join(f"%{ord(char):02X}" if char in special else char for char in inert(text))

    place = f"file={escaped(found.file, '%:,')},line={found.line},col={found.column}"
    message = "%0A".join(map(escaped, (found.message, *found.hints)))
    return f"::{found.severity} {place},title={found.code}::{message}"
