"""Reads a ruleset that the host can pick, and again whenever one of its files is saved."""

import time
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from threading import Lock

from tablerules.checks.setups import Setups
from tablerules.checks.validation import without_trials
from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError, has_errors
from tablerules.game.game import Game
from tablerules.match.presenter import Presenter
from tablerules.match.session.starts import new_start
from tablerules.source.bundled import bundled_rulesets
from tablerules.source.files import Files
from tablerules.source.ruleset_source import RulesetSource, read_ruleset
from tablerules.source.yaml.writer import to_yaml

_GAMES_KEPT = 8
_TICK_NS = 20_000_000  # The clock that stamps files may lag by this much.
Stamps = dict[Path, tuple[int, int] | None]


class RulesetVersion:
    """Holds one state of a ruleset's files. Its tables share their compiled games."""

    def __init__(self, source: RulesetSource, pictures: str = "") -> None:
        self.source, self.text = source, to_yaml(source, examples=False)
        self.mark = sha256((self.text + pictures).encode(errors="replace")).hexdigest()[:16]
        self._game = lru_cache(_GAMES_KEPT)(self._compile)
        self._lock = Lock()

    def game(self, players: int | None, options: Mapping[str, str]) -> Game:
        with self._lock:
            return self._game(players, tuple(sorted(options.items())))

    def _compile(self, players: int | None, options: tuple[tuple[str, str], ...]) -> Game:
        return Compiled(self.source, players, dict(options)).game


class WatchedRuleset:
    def __init__(self, reference: str) -> None:
        """Watch a bundled ruleset by its name, or a file by its whole path."""
        self.reference = reference
        self.is_bundled = reference in bundled_rulesets()
        self.name = reference if self.is_bundled else Path(reference).name
        self.version: RulesetVersion | None = None  # This is the latest without an error.
        self.diagnostics: list[Diagnostic] = []
        self._stamps: Stamps | None = None
        self._latest_stamps: Stamps | None = None
        self._lock = Lock()

    @property
    def is_broken(self) -> bool:
        return has_errors(self.diagnostics)

    def was_saved(self) -> bool:
        """Say whether a file has changed and then rested between two calls: saving takes time."""
        if self._stamps is None:
            return False
        before, self._latest_stamps = self._latest_stamps, _stamps(list(self._stamps))
        return self._latest_stamps != self._stamps and self._latest_stamps == before

    def refresh(self) -> None:
        """Read the ruleset if it has changed. Any thread may call this."""
        with self._lock:
            known = _stamps(list(self._stamps or ()))
            if known == self._stamps:
                return
            files, pictures, began = Files(), list[Path](), time.time_ns() - _TICK_NS
            try:
                self._read(files, pictures)
            except RulesetError as error:
                self.diagnostics = list(error.diagnostics)
            finally:
                # A file that was saved during the reading must be read again. It keeps its older
                # stamp, or gets none if it is read for the first time.
                self._stamps = {
                    path: known.get(path, stamp if stamp and stamp[0] < began else None)
                    for path, stamp in _stamps([*files.asked, *pictures]).items()
                }

    def _read(self, files: Files, paths: list[Path]) -> None:
        source = read_ruleset(self.reference, files)
        if self.is_bundled:  # They are known to be sound.
            self.version, self.diagnostics = RulesetVersion(source), []
            return
        found = without_trials(Setups(source, None, {}))
        if not has_errors(found):
            pictures = Presenter(new_start(source)).looks.pictures
            paths += (one.path for one in pictures.values())
            version = RulesetVersion(source, "".join(sorted(pictures)))
            if self.version is None or version.mark != self.version.mark:
                self.version = version
        self.diagnostics = found


def _stamps(paths: list[Path]) -> Stamps:
    stamps: Stamps = dict.fromkeys(paths)
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_size
    return stamps
