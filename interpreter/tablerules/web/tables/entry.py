"""What is kept of a table beside its saved game: links, seats, and its line in the host's list."""

import json
import secrets
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path

from tablerules.match.seats import HUMAN
from tablerules.records.storage import SaveFile

SUFFIX = ".table"


def new_key() -> str:
    return secrets.token_urlsafe(16)


@dataclass
class Entry:
    id: str  # the name of its files
    game: str  # a bundled ruleset's name, or a file's whole path
    title: str
    rules: str  # the mark of the ruleset that it is played under
    options: dict[str, str]
    seats: list[str]  # "human" or a bot's name
    names: list[str]
    keys: list[str]  # empty for a bot's seat, and for one that is free
    pace: float = 1  # stretches every pause, but not a race
    invite: str = field(default_factory=new_key)
    created: float = field(default_factory=time.time)
    begun: bool = False  # every seat has been taken
    closed: bool = False  # by the host, so its links lead nowhere
    seconds: float = 0
    moves: int = 0
    result: str = ""
    notes: list[tuple[int, str, str]] = field(default_factory=list)  # as in the saved game
    sequel: str = ""  # the id of the rematch

    @property
    def free(self) -> list[int]:
        return [seat for seat, who in enumerate(self.seats) if who == HUMAN and not self.keys[seat]]

    @property
    def is_done(self) -> bool:
        return self.closed or bool(self.result)

    def saved_game(self, folder: Path) -> Path:
        return folder / f"{self.id}.json"

    def write(self, folder: Path) -> None:
        """Raises OSError."""
        SaveFile(folder / f"{self.id}{SUFFIX}", replace=True).write(json.dumps(asdict(self)))


def read_entry(path: Path) -> Entry:
    """Raises OSError or ValueError."""
    try:
        entry = Entry(**{**json.loads(path.read_bytes()), "id": path.stem})
        entry.notes = [(step, by, text) for step, by, text in entry.notes]
        if len(entry.seats) == len(entry.names) == len(entry.keys):
            return entry
    except TypeError:
        pass
    raise ValueError("it is not as it was written")
