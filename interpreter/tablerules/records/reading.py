"""Reads a saved game's file and checks its form. It makes no move and changes no file."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.engine.views import View
from tablerules.records import SavedGameError
from tablerules.records.recording import Note
from tablerules.records.saved_views import saved_view
from tablerules.records.writing import FORMAT, LARGEST_FILE, VERSION
from tablerules.source.bundled import DATA
from tablerules.source.encodings import decode
from tablerules.source.ruleset_source import VERSION_1_MARK, read_resolved

if TYPE_CHECKING:
    from jsonschema import ValidationError
_QUOTED = 120


class SavedMove(NamedTuple):
    seat: int
    move: str
    after_ms: int | None = None
    check: str | None = None


@dataclass(frozen=True)
class SavedGame:
    path: Path
    name: str
    ruleset: str
    seats: list[str]
    assist: bool
    options: dict[str, object]
    seed: int
    position: object
    script: tuple[str, ...]  # The game was started with these outcomes.
    outcomes: tuple[str, ...]  # These are all that chance has given.
    moves: list[SavedMove]
    scores: list[int] | None
    views: dict[int | None, View]  # They go by seat, and None is a spectator.
    names: Sequence[str] = ()  # A seat without a name has an empty one.
    notes: Sequence[Note] = ()


def read_saved_game(path: Path) -> SavedGame:
    try:
        return _saved_game(path, migrated(_checked(path, _parsed(path))))
    except RecursionError:
        raise _damaged(path, "it is nested too deeply") from None


def _damaged(path: Path, cause: str) -> SavedGameError:
    return SavedGameError(f'"{path}" is damaged: {cause}')


def _parsed(path: Path) -> Any:
    try:
        if path.exists() and not path.is_file():
            raise SavedGameError(f'"{path}" is not a file')
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        raise SavedGameError(f'there is no file called "{path}"') from None
    except OSError as error:
        raise SavedGameError(f'"{path}" cannot be read: {error.strerror}') from None
    if len(content) > LARGEST_FILE:
        raise SavedGameError(f'"{path}" is larger than {LARGEST_FILE:,} bytes')
    try:
        text = decode(content, str(path)).text
    except RulesetError as error:
        raise _damaged(path, error.diagnostics[0].message) from None
    if not text.strip():
        raise _damaged(path, "it is empty")
    if not text.lstrip().startswith("{"):
        return None
    try:
        return json.loads(text, parse_float=_whole_if_possible, object_pairs_hook=_without_twins)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = f"it breaks off at {place}" if cut else f"it is no JSON from {place} on"
        raise _damaged(path, cause) from None
    except ValueError as error:
        raise _damaged(path, str(error).partition(";")[0]) from None


def _whole_if_possible(text: str) -> int | float:
    """Turn 2.0 into 2, as JSON Schema takes it for an integer."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_twins(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f'the key "{key[:_QUOTED]}" is there twice')
        found[key] = value
    return found


def _checked(path: Path, data: Any) -> dict[str, Any]:
    from jsonschema import Draft202012Validator  # A new game starts without it.
    from jsonschema.exceptions import best_match

    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise SavedGameError(f'"{path}" is not a saved game. `tablerules play --save` writes one')
    if isinstance(version := data.get("version"), int) and version > VERSION:
        raise SavedGameError(
            f'"{path}" was saved by a newer tablerules, in format version {version}. '
            f"This one reads up to version {VERSION}: upgrade it"
        )
    schema = json.loads((DATA / "schemas" / "saved-game.schema.json").read_bytes())
    if error := best_match(Draft202012Validator(schema).iter_errors(data)):
        raise _damaged(path, _cause(error))
    players = len(data["seats"])
    for number, move in enumerate(data["moves"]):
        if move["seat"] >= players:
            raise _damaged(path, f"moves[{number}].seat is not one of its {players} seats")
    return data


def _cause(error: "ValidationError") -> str:
    place = error.json_path.lstrip("$.") or "the file"
    if error.validator in ("required", "additionalProperties"):
        return f"in {place}, {error.message[:_QUOTED]}"
    return f"{place} cannot be {json.dumps(error.instance)[:_QUOTED]}"


def _saved_game(path: Path, data: dict[str, Any]) -> SavedGame:
    start = data["start"]
    views = (saved_view(view, data) for view in data["views"])
    return SavedGame(
        path=path,
        name=data["name"],
        ruleset=data["ruleset"],
        seats=data["seats"],
        assist=data["assist"],
        options=data["options"],
        seed=start["seed"],
        position=start["position"],
        script=tuple(start["chance"]),
        outcomes=tuple(data["chance"]["outcomes"]),
        moves=[SavedMove(**move) for move in data["moves"]],
        scores=data["scores"],
        views={view.seat: view for view in views},
        notes=[Note(**note) for note in data.get("notes", [])],
        names=data.get("names", [])[: len(data["seats"])],
    )


def migrated(data: dict[str, Any]) -> dict[str, Any]:
    """Bring a file up to this version. In version 1, some rules meant something else.

    Where the ruleset has such a rule, it is marked, and keeps that meaning wherever its text goes.
    """
    if data["version"] == VERSION:
        return data
    marked = data["ruleset"].removesuffix("\n") + "\n" + VERSION_1_MARK
    with suppress(RulesetError):  # Restoring the game reports it.
        compiled = Compiled(read_resolved(marked, "ruleset"), len(data["seats"]), data["options"])
        if not compiled.context.differs_from_version_1:
            return data
    return data | {"ruleset": marked}
