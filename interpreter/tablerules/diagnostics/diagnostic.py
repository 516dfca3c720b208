"""A diagnostic about a ruleset, and the exception that carries diagnostics."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tablerules.diagnostics.span import SheetFile, Span
from tablerules.diagnostics.wording import inert

Severity = Literal["error", "warning"]
_EXCERPT = 120


@dataclass(frozen=True, slots=True)
class Diagnostic:
    span: Span
    severity: Severity
    code: str
    message: str
    hints: tuple[str, ...] = ()
    callers: tuple[Span, ...] = field(default=(), compare=False)  # The innermost comes first.
    # Where a variant's line is blamed, this is the error as the inherited rules have it. The
    # first hint then names its place.
    inherited: "Diagnostic | None" = None

    @property
    def file(self) -> str:
        return self.span.file.name

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    def to_dict(self) -> dict[str, object]:
        return {
            **_place(self.span),
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "hints": list(map(str, self.hints)),
            **({"inherited": _place(self.inherited.span)} if self.inherited else {}),
        }

    def __str__(self) -> str:
        heading = f"{self.span}: {self.severity}[{self.code}]: {self.message}"
        hints = [f"   {hint}" for hint in self.hints]
        hints[1:1] = _excerpt(self.inherited.span) if self.inherited else []
        return "\n".join(inert(line) for line in [heading, *_excerpt(self.span), *hints])


def _place(span: Span) -> dict[str, object]:
    file = span.file
    in_sheet = {}
    if isinstance(file, SheetFile):
        in_sheet = {"sheet": file.sheet, "cell": file.cell(span)}
    return {
        "file": file.name,
        **in_sheet,
        "line": span.line,
        "column": span.column,
        "end_line": span.ending.line,
        "end_column": span.ending.column,
    }


def _excerpt(span: Span) -> list[str]:
    line = span.file.lines[span.line - 1]
    if not line.strip():
        return []
    start = span.column - 1
    cut = max(0, start - _EXCERPT // 2) if len(line) > _EXCERPT else 0
    line, start = line[cut : cut + _EXCERPT], start - cut
    marked = line[start : start + span.end - span.start]
    from rich.cells import cell_len  # Only a mistake should cost the time of this import.

    carets = " " * cell_len(inert(line[:start])) + "^" * max(1, cell_len(inert(marked)))
    return [f"{span.line:>5} | {line}", f"      | {carets}"]


class Problem(NamedTuple):
    """A kind of diagnostic, which is an entry of the catalogue."""

    code: str
    mend: str
    severity: Severity = "error"

    def at(self, span: Span, message: str, *hints: str | None) -> Diagnostic:
        return Diagnostic(span, self.severity, self.code, message, tuple(filter(None, hints)))

    def error(self, span: Span, message: str, *hints: str | None) -> "RulesetError":
        """Makes the exception for a mistake after which nothing more can be checked."""
        return RulesetError([self.at(span, message, *hints)])


def in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Sorts by place, and keeps one diagnostic of a kind for each place."""
    unique: dict[tuple[str, str, int, str], Diagnostic] = {}
    for found in diagnostics:
        sheet = found.span.file.sheet if isinstance(found.span.file, SheetFile) else ""
        unique.setdefault((found.file, sheet, found.span.start, found.code), found)
    return [unique[key] for key in sorted(unique, key=lambda key: key[:3])]


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(found.severity == "error" for found in diagnostics)


class RulesetError(Exception):
    """A ruleset cannot be loaded, or went wrong in play."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = in_order(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))
