"""Gives what a simulation found as JSON data and as a document."""

from typing import Any

from tablerules.diagnostics.wording import counted, joined
from tablerules.documents.document import Document
from tablerules.measure import DEFAULT_BOT
from tablerules.measure.report import comparison_sections, summary_sections
from tablerules.measure.simulation import PLAYERS, Simulation
from tablerules.measure.stats.comparison import Change, compare
from tablerules.measure.stats.summary import Summary


class SimulationReport:
    def __init__(self, run: Simulation) -> None:
        self._run = run
        self._summaries = [*map(Summary, run.treatments, run.tallies)]
        self._labelled = dict(zip(run.labels or [""], self._summaries, strict=True))
        self._changes = compare(self._summaries)

    def to_dict(self) -> dict[str, Any]:
        run = self._run
        head = {"seed": run.seed, "games": run.games, "complete": run.games == run.wanted}
        summaries = [summary.to_dict() for summary in self._summaries]
        if not run.labels:
            return head | summaries[0]
        if run.swept is None:
            return head | _verdict(self._changes[0]) | {"a": summaries[0], "b": summaries[1]}
        each = zip(run.labels, summaries, [[], *self._changes], strict=True)
        values = [{"value": value} | one | _verdict(changes) for value, one, changes in each]
        return head | {"sweep": run.swept, "values": values}

    def document(self, is_brief: bool) -> Document:
        """A terminal gets the same tables as a page."""
        run = self._run
        if not run.labels:
            report = self._single()
        else:
            report = self._pair() if run.swept is None else self._sweep(run.swept)
            for label, summary in self._labelled.items():
                report.sections.extend(summary_sections.unfinished(summary, label))
        report.findings[:0] = [
            f"{label}: {words}" if label else words
            for label, summary in self._labelled.items()
            for words in summary_sections.fallbacks(summary)
        ]
        if run.games < run.wanted:
            stopped = f"The run stopped early: these are {run.games:,} of {run.wanted:,} games."
            report.findings.insert(0, stopped)
        if {bot.name for one in run.treatments for bot in one.bots} == {DEFAULT_BOT}:
            report.opening.append("These bots move at random. --seats names ones that try to win.")
        return report

    def _played(self, each: str = "") -> str:
        return f"{counted(self._run.games, 'game')}{each}, from seed {self._run.seed}"

    def _single(self) -> Document:
        [summary] = self._summaries
        return Document(
            summary.treatment.game.name,
            [f"{self._played()}, with {_conditions(summary)}."],
            list(summary_sections.sections(summary)),
            list(summary_sections.findings(summary)),
        )

    def _pair(self) -> Document:
        run, [changes], facts = self._run, self._changes, []
        for label, summary in self._labelled.items():
            name, file = summary.treatment.game.name, summary.treatment.compiled.source.reference
            facts.append(f"{label}: {name} ({file}), with {_conditions(summary)}.")
        facts.append(f"{self._played(' each')}. The findings are about B, against A.")
        sections = list(comparison_sections.change_tables(changes, *run.labels))
        if all(tally.finished for tally in run.tallies):
            sections.insert(1, comparison_sections.side_by_side(self._labelled))
        names = dict.fromkeys(one.game.name for one in reversed(run.treatments))
        findings = comparison_sections.findings(changes, run.tallies[1].pairs)
        return Document(" against ".join(names), facts, sections, list(findings))

    def _sweep(self, name: str) -> Document:
        run, values = self._run, self._run.labels
        findings = [
            f"At {value}: " + " ".join(comparison_sections.findings(changes, tally.pairs, True))
            for value, changes, tally in zip(
                values[1:], self._changes, run.tallies[1:], strict=True
            )
        ]
        facts = [
            f"{self._played(' for each value')}, with {_conditions(self._summaries[0], name)}.",
            f"The findings compare each value with {name}={values[0]}.",
        ]
        sections = [
            *comparison_sections.swept_figures(name, values, self._summaries),
            *comparison_sections.swept_details(values, self._changes),
        ]
        return Document(f"{run.treatments[0].game.name}, along {name}", facts, sections, findings)


def _conditions(summary: Summary, swept: str | None = None) -> str:
    bots, settings = summary.bots, summary.treatment.settings
    if swept == PLAYERS:
        who = f"{bots[0]} bots"
    elif len(set(bots)) == 1:
        who = counted(len(bots), f"{bots[0]} bot")
    else:
        who = f"the bots {joined(bots)}"
    return joined([*(f"{name}={value}" for name, value in settings.items() if name != swept), who])


def _verdict(changes: list[Change]) -> dict[str, Any]:
    changed = any(change.changed for change in changes)
    return {"changed": changed, "measures": [change._asdict() for change in changes]}
