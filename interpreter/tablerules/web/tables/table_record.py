"""Keeps what a table has beside its saved game: links, seats, and its line in the host's list."""

import json
import os
import re
import secrets
import time
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator

from tablerules.match.session.seats import HUMAN, LONGEST_NAME
from tablerules.system.whole_files import write_whole
from tablerules.web import limits

SUFFIX = ".table"
KEY = re.compile(r"[A-Za-z0-9_-]{22}")


def new_key() -> str:
    return secrets.token_urlsafe(16)


@dataclass
class TableRecord:
    id: str  # Its files have this name.
    game: str  # This is a bundled ruleset's name, or a file's whole path.
    title: str
    rules: str  # This is the mark of the ruleset's version.
    options: dict[str, str]
    seats: list[str]  # Each is "human" or a bot's name.
    names: list[str]
    keys: list[str]  # A bot's seat and a free one have an empty key.
    pace: float = 1  # It stretches every pause, but not a race.
    invite: str = field(default_factory=new_key)
    created: float = field(default_factory=time.time)
    begun: bool = False  # Every seat has been taken.
    closed: bool = False  # The host has closed it, so its links lead nowhere.
    seconds: float = 0
    moves: int = 0
    result: str = ""
    notes: list[tuple[int, str, str]] = field(default_factory=list)
    sequel: str = ""  # This is the id of the rematch.
    fallbacks: list[str] = field(default_factory=list)  # These are secret until it is done.
    # In a rematch, these seats' keys were made for the players of the game before.
    # It is None for a file without this field.
    returning: list[int] | None = field(default_factory=list)

    @property
    def free(self) -> list[int]:
        return [seat for seat, who in enumerate(self.seats) if who == HUMAN and not self.keys[seat]]

    @property
    def is_done(self) -> bool:
        return self.closed or bool(self.result)

    def saved_game(self, folder: Path) -> Path:
        return folder / f"{self.id}.json"

    def key_for_returning(self, seat: int | None) -> str:
        """Return what a page of the game before is given: its player's key, or the invitation."""
        return (
            self.keys[seat] if seat is not None and seat in (self.returning or ()) else self.invite
        )

    def write(self, folder: Path, **changes: Any) -> None:
        """Make the changes and write the file, or raise OSError and make none."""
        write_whole(folder / f"{self.id}{SUFFIX}", json.dumps(asdict(replace(self, **changes))))
        vars(self).update(changes)


def _list(item: object) -> dict[str, object]:
    return {"type": "array", "items": item}


def _number(most: float, kind: str = "number") -> dict[str, object]:
    return {"type": kind, "minimum": 0, "maximum": most}


_TEXT, _FLAG, _COUNT = {"type": "string"}, {"type": "boolean"}, _number(2**31, "integer")
_SECONDS = _number(10**11)  # Any browser can still show this as a date.
_FIELDS: dict[str, dict[str, Any]] = {
    **dict.fromkeys(("id", "title", "rules", "result", "sequel"), _TEXT),
    "game": {**_TEXT, "pattern": r"^[^\x00]+$"},
    "options": {"type": "object", "additionalProperties": _TEXT},
    "seats": {**_list({**_TEXT, "minLength": 1}), "minItems": 1},
    "names": _list({**_TEXT, "maxLength": LONGEST_NAME}),
    "keys": _list({**_TEXT, "pattern": rf"^({KEY.pattern})?\Z"}),
    "pace": _number(limits.SLOWEST_PACE),
    "invite": {**_TEXT, "pattern": rf"^{KEY.pattern}\Z"},
    "created": _SECONDS,
    "begun": _FLAG,
    "closed": _FLAG,
    "seconds": _SECONDS,
    "moves": _COUNT,
    "notes": _list({**_list(False), "prefixItems": [_COUNT, _TEXT, _TEXT], "minItems": 3}),
    "fallbacks": _list(_TEXT),
    "returning": {**_list(_COUNT), "type": ["array", "null"]},
}


def read_record(path: Path) -> TableRecord:
    """Read a record, or raise OSError or ValueError. No message quotes it, as it holds keys."""
    if not path.is_file():
        raise ValueError("it is not a file")
    try:
        data = json.loads(path.read_bytes(), parse_constant=lambda _: None)  # NaN is in no range
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise ValueError("it is no JSON object")
    data = {"returning": None, "fallbacks": [], **data, "id": path.stem}
    if data.keys() - _FIELDS.keys():
        raise ValueError("it has a field that this version does not know")
    for name, schema in _FIELDS.items():
        if name not in data or not Draft202012Validator(schema).is_valid(data[name]):
            raise ValueError(f'it has no proper "{name}"')
    record = TableRecord(**{**data, "notes": [*map(tuple, data["notes"])]})
    os.fsencode(record.game)  # It raises for what cannot be a file's name.
    if not _seats_agree(record):
        raise ValueError("its seats, names and keys do not fit together")
    return record


def _seats_agree(record: TableRecord) -> bool:
    if not len(record.seats) == len(record.names) == len(record.keys):
        return False
    seated = [seat for seat, key in enumerate(record.keys) if key]
    return (
        len({record.invite, *(record.keys[seat] for seat in seated)}) == len(seated) + 1
        and all(record.seats[seat] == HUMAN for seat in seated)
        and all(seat in seated for seat in record.returning or ())
        and (record.begun or bool(record.free))
    )
