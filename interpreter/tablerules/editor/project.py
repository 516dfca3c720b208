"""Finds the rulesets that the open files belong to, and checks each when something asks for it."""

import os
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from tablerules.diagnostics.wording import closest
from tablerules.editor.analysis import Analysis
from tablerules.editor.key_paths import KeyPath
from tablerules.editor.open_files import OpenFiles
from tablerules.editor.symbol_index import SymbolIndex
from tablerules.source.bundled import bundled_rulesets
from tablerules.source.schema.shapes import shape
from tablerules.source.tree import VERB
from tablerules.source.yaml.misreadings import COMMENT

_MOST_FOLDERS, _MOST_FILES = 500, 1_000  # that are searched for variants
_NOT_SEARCHED = ("node_modules", "site-packages", "__pycache__")
Stamp = tuple[int, int] | None
SUFFIXES = (".yaml", ".yml")
_KEY = re.compile(r"""^["']?([^\s#:"'{\-][^:\n"']*)["']? *:(?:[ \t]+(.*))?$""", re.MULTILINE)
_EXTENDS = re.compile(r"^extends *:(.*(?:\n[ \-].*)*)", re.MULTILINE)
_PLAYERS = re.compile(r"""^["']?players["']? *:\s*(\d+\s|\{?\s*(min|max|default)\b)""", re.M)
_COMMON = {"extends", "name", "text", "format", "options", "variables", "functions", "examples"}
_DEEPEST = 10


class Project:
    def __init__(self) -> None:
        self.documents = OpenFiles()
        # For each open file, itself or the ruleset that reads it. It stays so while it is edited.
        self.owners: dict[Path, Path] = {}
        self.current: dict[Path, Analysis] = {}
        self.last_readable: dict[Path, Analysis] = {}  # for help in a file that is not YAML now
        self._stamps: dict[Path, dict[Path, Stamp]] = {}
        self._indexes: dict[Path, SymbolIndex] = {}

    def put(self, path: Path, uri: str, text: str) -> None:
        is_new = path not in self.documents.open
        self.documents.put(path, uri, text)
        if path not in self.owners and (owner := self._owner(path, search=is_new)):
            self.owners[path] = owner
        self._outdate(path)

    def close(self, path: Path) -> None:
        self.documents.close(path)
        self.owners.pop(path, None)
        self._outdate(path)
        for ruleset in {*self.current, *self.last_readable} - {*self.owners.values()}:
            self._forget(ruleset)
            self.last_readable.pop(ruleset, None)

    def _owner(self, path: Path, *, search: bool) -> Path | None:
        read = self.documents.text
        if is_ruleset(path, read):
            return path
        for ruleset, analysis in self.current.items():
            if path in analysis.files.asked:
                return ruleset
        folders = (path.parent, path.parent.parent) if search else ()
        for other in (one for folder in folders for one in _yaml_files(folder)):
            if path.name in read(other) and other != path and is_ruleset(other, read):
                analysis = Analysis(other, self.documents.unsaved())
                if analysis.source:
                    analysis.source.examples()
                if path in analysis.files.asked:
                    return other
        return None

    def _outdate(self, changed: Path) -> None:
        for ruleset, analysis in list(self.current.items()):
            if changed in analysis.files.asked:
                self._forget(ruleset)

    def _forget(self, ruleset: Path) -> None:
        for kept in (self.current, self._stamps, self._indexes):
            kept.pop(ruleset, None)

    def notice_saved_files(self) -> None:
        """Forgets each check that read a file, such as a sheet, which has since been changed."""
        for ruleset, analysis in list(self.current.items()):
            stamps = self._stamps[ruleset]
            for path in analysis.files.asked.keys() - self.documents.open.keys():
                if stamps.setdefault(path, now := _stamp(path)) != now:
                    self._forget(ruleset)

    def unchecked(self) -> list[Path]:
        return [one for one in dict.fromkeys(self.owners.values()) if one not in self.current]

    def analysis(self, ruleset: Path) -> Analysis:
        if ruleset not in self.current:
            analysis = self.current[ruleset] = Analysis(ruleset, self.documents.unsaved())
            self._stamps[ruleset] = {path: _stamp(path) for path in analysis.files.asked}
            if analysis.log.context:
                self.last_readable[ruleset] = analysis
        return self.current[ruleset]

    def index(self, ruleset: Path) -> SymbolIndex:
        if ruleset not in self._indexes:
            self._indexes[ruleset] = SymbolIndex(self.analysis(ruleset))
        return self._indexes[ruleset]

    def sheets(self) -> set[Path]:
        """The open files that hold rows, and no YAML."""
        others = (path for path, ruleset in self.owners.items() if path != ruleset)
        return {path for path in others if path.suffix not in SUFFIXES}

    def root_of(self, path: Path) -> KeyPath:
        """Where in its ruleset a file's own keys stand."""
        return () if self.owners[path] == path else ("examples",)

    def rulesets_beside(self, path: Path) -> list[Path]:
        others = (one for one in _yaml_files(path.parent) if one != path)
        return [one for one in others if is_ruleset(one, self.documents.text)]

    def file_named_at(self, path: Path, offset: int) -> Path | None:
        """What `extends`, `from` or `examples` names there."""
        text, analysis = self.documents.text(path), self.analysis(self.owners[path])
        if analysis.source:
            analysis.source.examples()
        start = text.rfind("\n", 0, offset) + 1
        line = text[start:].partition("\n")[0]
        for file in analysis.files.asked:
            names = [file.name, file.stem] if file.stem in parents_named(text) else [file.name]
            for found in re.finditer("|".join(map(re.escape, names)), line):
                if found.start() <= offset - start <= found.end() and file.is_file():
                    return file
        return None

    def family(self, base: Path, asker: Path) -> list[Path]:
        """A ruleset and all the variants of it that can be found."""
        read, games = self.documents.text, bundled_rulesets()
        nearby = (one for folder in (base.parent, asker.parent) for one in _yaml_files(folder))
        below = islice(_yaml_files_below(Path.cwd()), _MOST_FILES)
        parents = {
            path: {games.get(name, path.parent / name).resolve() for name in named}
            for path in dict.fromkeys([*self.owners.values(), *nearby, *below])
            if (named := [one for one in parents_named(read(path)) if one.isprintable()])
        }
        family = [base]
        for member in family:
            family += [one for one in parents if member in parents[one] and one not in family]
        return list(dict.fromkeys([asker, *family]))


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _yaml_files(folder: Path) -> list[Path]:
    try:
        names = sorted(name for name in os.listdir(folder) if name.endswith(SUFFIXES))
    except OSError:
        return []
    return [Path(os.path.realpath(folder / name)) for name in names[:_MOST_FILES]]


def _yaml_files_below(root: Path) -> Iterator[Path]:
    for folder, inner, _ in islice(os.walk(root), _MOST_FOLDERS):
        inner[:] = sorted(one for one in inner if one[0] != "." and one not in _NOT_SEARCHED)
        yield from _yaml_files(Path(folder))


def is_ruleset(path: Path, read: Callable[[Path], str], depth: int = 0) -> bool:
    """Tells a ruleset by its keys. Other tools have an `extends` too, and other files `players`."""
    text = read(path)
    keys = {VERB.sub("", found[1].strip(), count=1) for found in _KEY.finditer(text)}
    known = keys & shape("ruleset")["properties"].keys()
    if len(known) * 2 <= len(keys):
        return False
    telling = known & {"players", "play", "scoring", "endings", "zones"}
    if _PLAYERS.search(f"{text}\n") or len(telling) > 1:
        return True
    games = bundled_rulesets()
    for name in parents_named(text):
        parent = path.parent / name
        if name in games:
            return True
        if parent.suffix in SUFFIXES and read(parent):
            if depth < _DEEPEST and is_ruleset(parent, read, depth + 1):
                return True
        elif known == keys and (known - _COMMON or closest(name, games, 0.8)):
            return True  # with a slip in its parent's name
    return False


def parents_named(text: str) -> list[str]:
    found = _EXTENDS.search(text)
    names = re.split(r"[\[\],\n]", COMMENT.sub("", found[1])) if found else []
    return [name for one in names if (name := one.strip().removeprefix("- ").strip(" '\""))]
