"""Gives what a playtest found as JSON data and as a document."""

import os
from typing import Any

from tablerules.diagnostics.wording import counted, joined
from tablerules.documents.document import Command, Document
from tablerules.measure.arms import Treatment
from tablerules.measure.report import change_findings, findings, verdict_sections
from tablerules.measure.report.finding import Finding, weightiest
from tablerules.measure.schedule import Playtests
from tablerules.measure.stats.estimates import Estimate
from tablerules.measure.verdict.changes import Changes
from tablerules.measure.verdict.verdict import Verdict
from tablerules.system.shell import as_argument


class PlaytestReport:
    """It is about one ruleset or, if there are two, about the first against the second."""

    def __init__(self, run: Playtests) -> None:
        self.verdicts = [Verdict(playtest) for playtest in run.playtests]
        self.changes = Changes(*self.verdicts) if len(self.verdicts) > 1 else None
        self._playtest = run.playtests[0]
        self._games = run.games
        self._is_complete = not run.interrupted and not run.failure
        if self.changes:
            found = list(change_findings.findings(self.changes))
        else:
            found = list(findings.findings(self.verdicts[0]))
        if not self._is_complete:
            text = f"The run stopped early, after {counted(self._games, 'game')}."
            found.insert(0, Finding("incomplete", text, float("inf"), is_caution=True))
        self.findings = weightiest(found)

    def to_dict(self) -> dict[str, Any]:
        head = {
            "seed": self._playtest.seed,
            "games": self._games,
            "complete": self._is_complete,
            "training": self._playtest.training,
            "findings": [*map(_entry, self.findings)],
        }
        body = (self.changes or self.verdicts[0]).to_dict()
        result: dict[str, Any] = rounded(head | body)
        return result

    def document(self, is_brief: bool) -> Document:
        new, *old = (verdict.playtest.treatment for verdict in self.verdicts)
        played = f"{counted(self._games, 'game')} between bots, from seed {self._playtest.seed}"
        if self.changes:
            title = " against ".join(dict.fromkeys(one.game.name for one in (new, *old)))
            facts = [f"New: {_described(new)}.", f"Old: {_described(old[0])}.", f"{played}."]
            sections = list(change_findings.sections(self.changes, is_brief))
        else:
            title, facts = new.game.name, [f"{played}, with {conditions(new)}."]
            sections = list(verdict_sections.sections(self.verdicts[0], is_brief))
        if not is_brief:
            facts.insert(0, new.game.text)
            sections.append(verdict_sections.method(self._playtest))
        texts = [finding.text for finding in self.findings]
        examples = {
            place: (_lead_to(one.example.seat), Command(self._shown(one.example.command, is_brief)))
            for place, one in enumerate(self.findings)
            if one.example and one.example.command not in one.text
        }
        return Document(
            f"Playtest: {title}", [*filter(None, facts)], sections, texts, True, examples
        )

    def _shown(self, command: str, is_brief: bool) -> str:
        """A page is sent to others, so it does not tell where the author's files lie."""
        for verdict in self.verdicts:
            if os.path.isabs(path := verdict.compiled.source.reference) and not is_brief:
                command = command.replace(as_argument(path), as_argument(os.path.basename(path)))
        return command


def _entry(finding: Finding) -> dict[str, Any]:
    command, seat = finding.example or (None, None)
    size = None if finding.is_caution else finding.size
    entry = {"kind": finding.kind, "text": finding.text, "size": size}
    return entry | {"command": command, "watch": None if seat is None else seat + 1}


def _lead_to(seat: int | None) -> str:
    return "See a game" if seat is None else f"Watch seat {seat + 1}"


def rounded(data: Any) -> Any:
    """The last digits of a float may depend on the machine, so JSON leaves them out."""
    match data:
        case Estimate():
            return rounded({"value": data.value, "interval": data.interval})
        case float():
            return float(f"{data:.6g}") + 0.0
        case dict():
            return {key: rounded(value) for key, value in data.items()}
        case list() | tuple():
            return [*map(rounded, data)]
    return data


def conditions(treatment: Treatment) -> str:
    settings = [f"{name}={value}" for name, value in treatment.settings.items()]
    return joined([counted(treatment.game.players, "player"), *settings])


def _described(treatment: Treatment) -> str:
    return f"{treatment.compiled.source.reference}, with {conditions(treatment)}"
