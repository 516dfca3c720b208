"""Follows a name through a ruleset and all its variants, and renames it there."""

import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tablerules.checks.examples import Examples
from tablerules.diagnostics.catalogue import UNKNOWN_NAME
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import counted
from tablerules.editor.analysis import Analysis
from tablerules.editor.open_files import encoded, path_of
from tablerules.editor.project import Project
from tablerules.editor.symbol_index import SymbolIndex
from tablerules.editor.symbol_table import Identity, Symbol
from tablerules.source.bundled import is_bundled


class CannotRename(Exception):
    pass


class Renaming(NamedTuple):
    edits: list[tuple[Span, str]]
    warning: str | None


def definitions(index: SymbolIndex, identity: Identity, here: Span) -> list[Span]:
    """Finds a definition. From a variant's version of a part, it leads to the inherited one."""
    first, symbol = index.places(identity)[:1], index.table.symbols.get(identity)
    if symbol and (symbol.span != here or symbol.kind == "event"):
        return [symbol.span]
    return [span for span in first if symbol or span.file is not here.file]


class Family:
    """The rulesets that know a name: the one that brought it in, and its variants."""

    def __init__(self, project: Project, ruleset: Path, identity: Identity) -> None:
        self._project, self._identity, self._asker = project, identity, ruleset
        own = project.index(ruleset)
        source, places = own.analysis.source, own.places(identity)
        assert source is not None
        layer = min((span.file.layer for span in places), default=len(source.layers) - 1)
        base = path_of(source.layers[layer].rules.span.file)
        members = project.family(base, ruleset)
        if not is_bundled(str(ruleset)):
            members = [one for one in members if one == base or not is_bundled(str(one))]
        unsaved = project.documents.unsaved()
        self.indexes = [
            own,
            *(SymbolIndex(Analysis(one, unsaved)) for one in members if one != ruleset),
        ]

    def places(self) -> list[Span]:
        spans = (span for index in self.indexes for span in index.places(self._identity))
        unique = {(path_of(span.file), span.start): span for span in spans}
        return [unique[key] for key in sorted(unique)]

    def renamed(self, symbol: Symbol, name: str) -> Renaming:
        """Plans a renaming, and raises CannotRename if any ruleset would change its meaning."""
        if not name.isidentifier():
            raise CannotRename(f'"{name}" cannot be a name: use letters, digits and _')
        places = self.places()
        self._require_editable(symbol, places)
        edits = [(span, _spelt_like(span.text, symbol.name, name)) for span in places]
        documents = self._project.documents
        unsaved = documents.unsaved()
        for path in {path_of(span.file) for span in places}:
            own = [(one.start, one.end, new) for one, new in edits if path_of(one.file) == path]
            unsaved[path] = encoded(documents.original(path).edited(own))
        broken: list[str] = []
        for before in self.indexes:
            after = SymbolIndex(Analysis(before.analysis.path, unsaved))
            _require_same_meaning(before, after, name)
            if failing := _failing(after.analysis):
                broken += sorted(failing - _failing(before.analysis))
        warning = None
        if broken:
            examples = counted(len(set(broken)), "example")
            warning = f'The new name makes {examples} fail, such as "{broken[0]}". Run `test`.'
        return Renaming(edits, warning)

    def _require_editable(self, symbol: Symbol, places: list[Span]) -> None:
        for index in self.indexes:
            # Looks and sentences are not even read while there is an error.
            if errors := [one for one in _errors(index) if one.severity == "error"]:
                place = _place(errors[0])
                raise CannotRename(f"first mend {place}, as names there cannot be followed")
        sheets = {path for index in self.indexes for path in index.analysis.files.sheets}
        for path in dict.fromkeys(path_of(span.file) for span in places):
            if is_bundled(str(path)) and not is_bundled(str(self._asker)):
                raise CannotRename(f'"{symbol.name}" belongs to the bundled game {path.stem}')
            if path in sheets:
                reason = f'"{symbol.name}" also stands in {path.name}, and no sheet is ever edited'
                if symbol.kind in ("field", "column"):
                    reason += ". Give it a `heading` first, which the sheet can keep"
                raise CannotRename(reason)


def _spelt_like(written: str, old: str, new: str) -> str:
    # A card's label has spaces for underscores.
    return new.replace("_", " ") if " " in written and " " not in old else new


def _errors(index: SymbolIndex) -> list[Diagnostic]:
    # An unknown name in a look or a sentence is only a warning, but as bad here.
    found = index.analysis.diagnostics
    return [one for one in found if one.severity == "error" or one.code == UNKNOWN_NAME.code]


def _require_same_meaning(before: SymbolIndex, after: SymbolIndex, name: str) -> None:
    old, errors = _errors(before), _errors(after)
    new = Counter(one.code for one in errors) - Counter(one.code for one in old)
    for error in errors:
        if error.code in new:
            raise CannotRename(f"{error.message} ({_place(error)})")
    was, now = _meanings(before), _meanings(after)
    pairs = {(was[place], now[place]) for place in was.keys() & now.keys()}
    if not len(pairs) == len({old for old, _ in pairs}) == len({new for _, new in pairs}):
        raise CannotRename(f'"{name}" means something else in some of these places')


def _meanings(index: SymbolIndex) -> dict[tuple[Path, int, int], object]:
    """Says what each word means, by file, line and number. Hiding a name changes these."""
    found: dict[tuple[Path, int, int], object] = {}
    for span, identity, types in index.table.occurrences():
        if types:
            lead = span.file.lines[span.line - 1][: span.column - 1]
            number = len(re.findall(r"\w+", lead))
            found[path_of(span.file), span.line, number] = identity or span.text
    return found


def _place(found: Diagnostic) -> str:
    return f"line {found.line} of {path_of(found.span.file).name}"


def _failing(analysis: Analysis) -> set[str]:
    with suppress(RulesetError):
        if analysis.source:
            return {one.name for one in Examples(analysis.source).run_all() if one.failures}
    return set()
