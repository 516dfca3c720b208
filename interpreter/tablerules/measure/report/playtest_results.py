"""What a playtest found, as JSON data and as a report."""

from typing import Any

from tablerules.diagnostics.wording import counted, joined
from tablerules.documents.document import Document
from tablerules.measure.report import change_findings, findings, verdict_sections
from tablerules.measure.report.findings import Finding
from tablerules.measure.run.contenders import Contender
from tablerules.measure.trials.campaign import Campaign
from tablerules.measure.verdict.changes import Changes
from tablerules.measure.verdict.estimates import rounded
from tablerules.measure.verdict.verdict import Verdict


class PlaytestResults:
    """Of one ruleset or, if there are two, of the first against the second."""

    def __init__(self, campaign: Campaign) -> None:
        self.verdicts = [Verdict(playtest) for playtest in campaign.playtests]
        self.changes = Changes(*self.verdicts) if len(self.verdicts) > 1 else None
        self._playtest = campaign.playtests[0]
        self._games = sum(playtest.games for playtest in campaign.playtests)
        self._is_complete = not campaign.interrupted and not campaign.failure
        if self.changes:
            found = list(change_findings.findings(self.changes))
        else:
            found = list(findings.findings(self.verdicts[0]))
        if not self._is_complete:
            text = f"The run stopped early, after {counted(self._games, 'game')}."
            found.insert(0, Finding("incomplete", text, float("inf"), is_caution=True))
        self.findings = findings.weightiest(found)

    def to_dict(self) -> dict[str, Any]:
        head = {
            "seed": self._playtest.seed,
            "games": self._games,
            "complete": self._is_complete,
            "training": self._playtest.training,
            "findings": [
                {"kind": x.kind, "text": x.text, "size": None if x.is_caution else x.size}
                for x in self.findings
            ],
        }
        body = (self.changes or self.verdicts[0]).to_dict()
        result: dict[str, Any] = rounded(head | body)
        return result

    def report(self, is_brief: bool) -> Document:
        new, *old = (verdict.playtest.contender for verdict in self.verdicts)
        played = f"{counted(self._games, 'game')} between bots, from seed {self._playtest.seed}"
        if self.changes:
            title = " against ".join(dict.fromkeys(one.game.name for one in (new, *old)))
            facts = [f"New: {_described(new)}.", f"Old: {_described(old[0])}.", f"{played}."]
            sections = list(change_findings.sections(self.changes, is_brief))
        else:
            title, facts = new.game.name, [f"{played}, with {_conditions(new)}."]
            sections = list(verdict_sections.sections(self.verdicts[0], is_brief))
        if not is_brief:
            facts.insert(0, new.game.text)
            sections.append(verdict_sections.method(self._playtest))
        texts = [finding.text for finding in self.findings]
        return Document(
            f"Playtest: {title}", [*filter(None, facts)], sections, texts, is_ranked=True
        )


def _conditions(contender: Contender) -> str:
    settings = [f"{name}={value}" for name, value in contender.settings.items()]
    return joined([counted(contender.game.players, "player"), *settings])


def _described(contender: Contender) -> str:
    return f"{contender.compiled.source.reference}, with {_conditions(contender)}"
