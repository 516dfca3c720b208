"""Runs a ruleset's examples, with their coverage and the update of outdated ones."""

import sys
from collections import Counter
from collections.abc import Iterator
from typing import Annotated

import typer

from tablerules.authoring.example_updates import CannotUpdate, ExampleUpdate
from tablerules.authoring.ruleset_diff import changed_lines
from tablerules.checks.coverage import CoveredExamples
from tablerules.checks.examples import ExampleResult, Examples
from tablerules.checks.outdated_examples import OutdatedExamples
from tablerules.cli.loading import Loader
from tablerules.diagnostics.diagnostic import RulesetError, has_errors
from tablerules.diagnostics.wording import counted, inert
from tablerules.source.bundled import bundled_rulesets
from tablerules.source.encodings import normalised
from tablerules.system.shell import as_argument

_SIGNS = {"passed": "ok", "failed": "FAIL", "outdated": "old"}


def command(
    games: Annotated[
        list[str], typer.Argument(metavar="GAME...", help="Bundled rulesets' names, or files.")
    ],
    coverage: Annotated[
        bool, typer.Option("--coverage", help="Name the lines that no example reached.")
    ] = False,
    update: Annotated[
        bool,
        typer.Option("--update", help="Write outdated examples' new results into the variant."),
    ] = False,
) -> None:
    """Run a ruleset's examples, and show expected beside actual."""
    total: Counter[str] = Counter()
    loader = Loader()
    for game in games:
        print(inert(game), flush=True)
        try:
            total += _test(loader, game, coverage, update)
        except RulesetError as error:
            print(f"  FAIL  no example can run\n{error}")
            total["failed"] += 1
        print()
    rare = [kind for kind in ("outdated", "updated", "removed") if total[kind]]
    print(", ".join(f"{total[kind]} {kind}" for kind in ("passed", "failed", *rare)))
    raise typer.Exit(1 if total["failed"] or total["outdated"] else 0)


def _test(loader: Loader, game: str, with_coverage: bool, update: bool) -> Counter[str]:
    usual = loader.load(game)  # A mistake is told once, and not for each example.
    examples = CoveredExamples(usual.source) if with_coverage else Examples(usual.source, usual)
    if has_errors(examples.diagnostics):
        raise RulesetError(examples.diagnostics)
    loader.warn(examples.diagnostics)
    if not examples.nodes:
        print("  it has no examples")
    inheritance = OutdatedExamples(examples)
    results: dict[str, list[ExampleResult]] = {kind: [] for kind in _SIGNS}
    for result in examples.run_all():
        kind = "failed" if result.failures else "passed"
        kind = "outdated" if inheritance.outdates(result) else kind
        results[kind].append(result)
        print(f"  {_SIGNS[kind]:4}  {result.name}")
        for line in _briefly(result) if kind == "outdated" else result.failures:
            print(line)
    tally = Counter({kind: len(found) for kind, found in results.items()})
    if results["outdated"] and update:
        tally.update(_update(examples, results["outdated"], results["passed"]))
    elif results["outdated"]:
        print(f"\nThe variant outdates {counted(tally['outdated'], 'inherited example')}.")
        print('Drop one with "ITS NAME: remove" under `examples`, or take the new results with:')
        print(inert(f"  tablerules test {as_argument(game)} --update"))
    if isinstance(examples, CoveredExamples):
        _print_coverage(examples)
    return tally


def _briefly(result: ExampleResult) -> Iterator[str]:
    differences = {one.failure.span: one for one in result.differences}
    for failure in result.failures:
        if failure.span in differences:
            yield inert(f"          {differences[failure.span].briefly}")
        else:
            yield inert(f"          {failure.span}: {failure.message}")


def _update(
    examples: Examples, outdated: list[ExampleResult], passed: list[ExampleResult]
) -> dict[str, int]:
    """Write outdated examples' new results, and return the changes to the tally."""
    name = examples.source.own_examples_file().name
    try:
        if examples.source.reference in bundled_rulesets():
            raise CannotUpdate("it is bundled. Write a variant of it with `tablerules new`")
        update = ExampleUpdate(examples, outdated)
        if update.after != update.before:
            print(f"\nChanges to {inert(name)}:")
            for line in changed_lines(normalised(update.before), normalised(update.after)):
                typer.secho(inert(line), fg={"-": "red", "+": "green"}.get(line[0]))
            update.write([result.name for result in passed])
            print(inert(f"Wrote {name}."))
    except (CannotUpdate, OSError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        print(inert(f"error: nothing was written to {name}: {reason}"), file=sys.stderr)
        return {}
    for left in update.left:
        print(f'"{left}" has no new result, and the variant has lines for it: mend or remove it.')
    renewed, removed = len(update.renewed), len(update.removed)
    return {"updated": renewed, "removed": removed, "outdated": -renewed - removed}


def _print_coverage(examples: CoveredExamples) -> None:
    lines = examples.lines()
    missed = [line for line, reached in lines.items() if not reached]
    print(
        f"\nThe examples reach {len(lines) - len(missed)} of {counted(len(lines), 'line')}", end=""
    )
    print(". Not reached:" if missed else ".")
    for file, number in missed:
        print(inert(f"{file.name}:{number}: {file.lines[number - 1].strip()}"))
