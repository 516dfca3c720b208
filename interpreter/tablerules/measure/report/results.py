"""What a run found, as JSON data and as a report."""

from dataclasses import asdict
from typing import Any

from tablerules.diagnostics.wording import counted, joined
from tablerules.documents.document import Document, Histogram, Section
from tablerules.measure import DEFAULT_BOT
from tablerules.measure.report import contrasts, descriptions
from tablerules.measure.run.scheduler import Run
from tablerules.measure.stats.comparison import Change, compare
from tablerules.measure.stats.own_measures import value_counts
from tablerules.measure.stats.summary import Summary, summarise
from tablerules.measure.studies import PLAYERS, Study


class Results:
    def __init__(self, study: Study, run: Run) -> None:
        self._study, self._run = study, run
        self._summaries = [
            summarise(contender, tally)
            for contender, tally in zip(run.contenders, run.tallies, strict=True)
        ]
        self._changes = compare(run)

    def to_dict(self) -> dict[str, Any]:
        study, run = self._study, self._run
        head = {"seed": run.seed, "games": run.games, "complete": run.games == run.wanted}
        summaries = [asdict(summary) for summary in self._summaries]
        if not study.labels:
            return head | summaries[0]
        if study.swept is None:
            return head | _verdict(self._changes[0]) | {"a": summaries[0], "b": summaries[1]}
        values = [
            {"value": value} | summary | _verdict(changes)
            for value, summary, changes in zip(
                study.labels, summaries, [[], *self._changes], strict=True
            )
        ]
        return head | {"sweep": study.swept, "values": values}

    def report(self) -> Document:
        study, run = self._study, self._run
        if not study.labels:
            report = self._single()
        else:
            report = self._pair() if study.swept is None else self._sweep(study.swept)
            for side in zip(run.contenders, run.tallies, study.labels, strict=True):
                report.sections.extend(descriptions.unfinished(*side))
        report.findings[:0] = [
            f"{label}: {words}" if label else words
            for label, summary in zip(study.labels or [""], self._summaries, strict=True)
            for words in descriptions.fallbacks(summary)
        ]
        if run.games < run.wanted:
            stopped = f"The run stopped early: these are {run.games:,} of {run.wanted:,} games."
            report.findings.insert(0, stopped)
        if {bot for one in run.contenders for bot in one.setup.bots} == {DEFAULT_BOT}:
            report.opening.append("These bots move at random. --seats names ones that try to win.")
        return report

    def _played(self, each: str = "") -> str:
        return f"{counted(self._run.games, 'game')}{each}, from seed {self._run.seed}"

    def _single(self) -> Document:
        [contender], [summary], [tally] = self._run.contenders, self._summaries, self._run.tallies
        return Document(
            contender.game.name,
            [f"{self._played()}, with {_conditions(summary)}."],
            list(descriptions.sections(contender, summary, tally)),
            list(descriptions.findings(contender, summary)),
        )

    def _pair(self) -> Document:
        run, labels, [changes] = self._run, self._study.labels, self._changes
        facts = [
            f"{label}: {one.game.name} ({one.compiled.source.reference}), with {_conditions(its)}."
            for label, one, its in zip(labels, run.contenders, self._summaries, strict=True)
        ]
        facts.append(f"{self._played(' each')}. The findings are about B, against A.")
        sections = list(contrasts.change_tables(changes, *labels))
        lengths = {label: one.lengths for label, one in zip(labels, run.tallies, strict=True)}
        if all(lengths.values()):
            charts = contrasts.pair_charts(labels, self._summaries)
            histogram = Histogram(descriptions.LENGTH, lengths)
            own = [
                Histogram(one.name, counts, "Players" if one.seat_means else "Games")
                for one in self._summaries[1].own_measures
                for counts in [self._value_counts(one.name)]
            ]
            sections.insert(1, Section("Side by side", [*charts, histogram, *own]))
        names = dict.fromkeys(one.game.name for one in reversed(run.contenders))
        findings = contrasts.findings(changes, run.tallies[1].differences.count)
        return Document(" against ".join(names), facts, sections, list(findings))

    def _value_counts(self, measure: str) -> dict[str, dict[int, int]]:
        sides = zip(self._study.labels, self._run.tallies, strict=True)
        return {side: found for side, one in sides if (found := value_counts(one.extras, measure))}

    def _sweep(self, name: str) -> Document:
        run, values = self._run, self._study.labels
        first = run.contenders[0]
        findings = [
            f"At {value}: " + " ".join(contrasts.findings(changes, both.count, brief=True))
            for value, changes, both in zip(
                values[1:], self._changes, (one.differences for one in run.tallies[1:]), strict=True
            )
        ]
        facts = [
            f"{self._played(' for each value')}, with {_conditions(self._summaries[0], name)}.",
            f"The findings compare each value with {name}={values[0]}.",
        ]
        sections = [
            *contrasts.swept_figures(name, values, self._summaries, first.changed_rows),
            *contrasts.swept_details(values, self._changes),
        ]
        return Document(f"{first.game.name}, along {name}", facts, sections, findings)


def _conditions(summary: Summary, swept: str | None = None) -> str:
    bots = f"{summary.seats[0].bot} bots" if swept == PLAYERS else descriptions.seating(summary)
    settings = [f"{name}={value}" for name, value in summary.settings.items() if name != swept]
    return joined([*settings, bots])


def _verdict(changes: list[Change]) -> dict[str, Any]:
    changed = any(change.changed for change in changes)
    return {"changed": changed, "measures": [asdict(change) for change in changes]}
