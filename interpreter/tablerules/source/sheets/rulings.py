"""What has been decided about rows that may be no cards, and how that is told."""

from dataclasses import dataclass

from tablerules.diagnostics.catalogue import ASSUMED, DOUBTFUL_SHEET
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.source.data import as_yaml
from tablerules.source.sheets.rows import Row, row_span
from tablerules.source.tree import Node

Keys = dict[str, bool | list[str]]  # of `from`
_REASONS = {
    "struck": ("it is struck out", "they are struck out"),
    "hidden": ("it is hidden", "they are hidden"),
    "units": ("it seems to explain the columns", ""),
    "total": ("it looks like a total", "they look like totals"),
    "nameless": ("it has no name", "they have no name"),
    "heading": ("it looks like a heading or a note", "they look like headings or notes"),
    "lone": ("it holds only a name, like a heading", "they hold only a name, like headings"),
}


@dataclass
class Ruling:
    """On rows of which the ruleset has not said whether they count."""

    rows: list[Row]
    named: str
    what: str  # a key of _REASONS
    count: bool  # or what is likelier, if it is not sure
    is_sure: bool
    to_leave_out: Keys
    to_keep: Keys

    @property
    def outcome(self) -> str:
        done = "kept, although" if self.count else "left out, as"
        return f"{self.named} {'are' if self.rows[1:] else 'is'} {done} {self._reason}"

    @property
    def doubt(self) -> str:
        return f"{self.named} may or may not count, as {self._reason}"

    @property
    def _reason(self) -> str:
        return _REASONS[self.what][len(self.rows) > 1]


def advice(keys: Keys, entry: Node) -> str:
    written = []
    for key, value in keys.items():
        if isinstance(value, list):
            value = [*(word.word() for word in entry[key].each()), *value]
        short = value[0] if isinstance(value, list) and len(value) == 1 else value
        written.append(f"{key}: {as_yaml(short)}")
    return f"write from: {{file: ..., {', '.join(written)}}}"


def explained(ruling: Ruling, entry: Node) -> Diagnostic:
    span, them = row_span(ruling.rows[0]), "them" if ruling.rows[1:] else "it"
    hints = [
        f"to leave {them} out, {advice(ruling.to_leave_out, entry)}",
        f"to keep {them}, {advice(ruling.to_keep, entry)}",
    ]
    if not ruling.is_sure:
        return DOUBTFUL_SHEET.at(span, ruling.doubt, *hints)
    hints = hints[::-1] if ruling.count else hints
    return ASSUMED.at(span, ruling.outcome, *hints)
