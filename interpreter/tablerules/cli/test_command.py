"""`tablerules test`."""

from collections import Counter
from typing import Annotated

import typer

from tablerules.checks.coverage import CoveredExamples
from tablerules.checks.examples import Examples
from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.diagnostic import RulesetError, has_errors
from tablerules.diagnostics.wording import counted, inert
from tablerules.source.ruleset_source import read_ruleset


def command(
    games: Annotated[
        list[str], typer.Argument(metavar="GAME...", help="Bundled rulesets' names, or files.")
    ],
    coverage: Annotated[
        bool, typer.Option("--coverage", help="Name the lines that no example reached.")
    ] = False,
) -> None:
    """Run a ruleset's examples, and show expected beside actual."""
    total: Counter[str] = Counter()
    for game in games:
        print(inert(game))
        try:
            total += _test(game, coverage)
        except RulesetError as error:
            print(f"  FAIL  no example can run\n{error}")
            total["failed"] += 1
        print()
    print(f"{total['passed']} passed, {total['failed']} failed")
    raise typer.Exit(1 if total["failed"] else 0)


def _test(game: str, with_coverage: bool) -> Counter[str]:
    source = read_ruleset(game)
    Compiled(source)  # a mistake in the rules is told once, and not for each example
    examples = CoveredExamples(source) if with_coverage else Examples(source)
    if has_errors(examples.diagnostics):
        raise RulesetError(examples.diagnostics)
    for warning in examples.diagnostics:
        print(warning)
    if not examples.nodes:
        print("  it has no examples")
    tally: Counter[str] = Counter()
    for result in examples.run_all():
        tally["failed" if result.failures else "passed"] += 1
        print(f"  {'FAIL' if result.failures else 'ok  '}  {result.name}")
        for failure in result.failures:
            print(failure)
    if isinstance(examples, CoveredExamples):
        _print_coverage(examples)
    return tally


def _print_coverage(examples: CoveredExamples) -> None:
    lines = examples.lines()
    missed = [line for line, reached in lines.items() if not reached]
    print(
        f"\nThe examples reach {len(lines) - len(missed)} of {counted(len(lines), 'line')}", end=""
    )
    print(". Not reached:" if missed else ".")
    for file, number in missed:
        print(inert(f"{file.name}:{number}: {file.lines[number - 1].strip()}"))
