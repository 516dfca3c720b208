"""Puts each diagnostic where an editor can show it."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from lsprotocol import types

from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.span import SheetFile, SourceFile, Span
from tablerules.editor.analysis import Analysis
from tablerules.editor.open_files import OpenFiles, path_of
from tablerules.source.bundled import is_bundled

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_MOST_FROM_ELSEWHERE = 5


def by_file(analyses: list[Analysis], documents: OpenFiles) -> dict[Path, list[types.Diagnostic]]:
    """Places each diagnostic. One in another file also shows on the line that names the file."""
    shown: dict[Path, dict[object, types.Diagnostic]] = {}
    # A file's own check goes first, so that a variant does not get the blame for its parent.
    for is_own in (True, False):
        for analysis in analyses:
            for path, found, cause in _placed(analysis, documents):
                if (path == analysis.path) == is_own:
                    place = (cause or found).span
                    key = path_of(place.file), place.start, found.code
                    message = found.message
                    if not is_own and place.file.layer < _layer(analysis):
                        message += f" (with {analysis.path.name})"
                    converted = convert(replace(found, message=message), documents, cause)
                    shown.setdefault(path, {}).setdefault(key, converted)
    return {path: list(found.values()) for path, found in shown.items()}


def _layer(analysis: Analysis) -> int:
    return analysis.source.tree.span.file.layer if analysis.source else 0


def convert(
    found: Diagnostic, documents: OpenFiles, cause: Diagnostic | None = None
) -> types.Diagnostic:
    related = None
    if (cause := cause or found.inherited) and path_of(cause.span.file).is_file():
        related = [types.DiagnosticRelatedInformation(documents.location(cause.span), "here")]
    return types.Diagnostic(
        documents.range(found.span),
        "\n".join((found.message, *found.hints)),
        _SEVERITIES[found.severity],
        found.code,
        source="tablerules",
        related_information=related,
    )


def _placed(
    analysis: Analysis, documents: OpenFiles
) -> Iterator[tuple[Path, Diagnostic, Diagnostic | None]]:
    own = SourceFile(str(analysis.path), documents.text(analysis.path))
    elsewhere = 0

    def can_show(file: SourceFile) -> bool:
        path = path_of(file)
        is_text = path in analysis.files.asked and not isinstance(file, SheetFile)
        return is_text and (path in documents.open or not is_bundled(str(path)))

    for found in analysis.diagnostics:
        file = found.span.file
        path = path_of(file)
        # Whoever edits the parent is to see what that breaks.
        if found.inherited and can_show(found.inherited.span.file):
            yield path_of(found.inherited.span.file), found.inherited, None
        if path == analysis.path:
            yield path, found, None
            continue
        if is_shown := can_show(file):
            yield path, found, None
        is_inherited = file.layer < _layer(analysis)
        if found.severity == "error" or not (is_shown or is_inherited):
            elsewhere += 1
            if elsewhere <= _MOST_FROM_ELSEWHERE or not is_shown:
                place = str(found.span).replace(file.name, path.name, 1)
                echo = replace(found, span=_naming(own, path), message=f"{place}: {found.message}")
                yield analysis.path, echo, found


def _naming(own: SourceFile, other: Path) -> Span:
    """The name of the other file, or else the line through which it is reached."""
    lines = [
        (start, line)
        for start, line in zip(own.line_starts, own.lines, strict=True)
        if line.strip() and not line.lstrip().startswith("#")
    ]
    for start, line in lines:
        if (place := line.find(other.name)) >= 0:
            return Span(own, start + place, start + place + len(other.name))
    start, line = next((one for one in lines if one[1].startswith("extends")), (0, own.lines[0]))
    return Span(own, start, start + len(line))
