"""Writes a game in progress as a saved game: whole, or by adding to its file."""

import errno
import json
from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.limits import YAML_NODES
from tablerules.engine.chance import script_of
from tablerules.game.game import State
from tablerules.game.internals import table_of
from tablerules.records.padded_lists import SECTOR, NoRoom, PaddedList
from tablerules.records.recording import Recording
from tablerules.records.saved_views import view_data
from tablerules.records.storage import Patch, SaveFile
from tablerules.records.timeline import Step
from tablerules.source.ruleset_source import read_resolved
from tablerules.source.yaml.writer import to_yaml

FORMAT = "tablerules saved game"
VERSION = 2
LARGEST_FILE = 50_000_000  # This counts bytes.
_DRAWS = b"%-16d"


def _members(values: dict[str, object]) -> list[str]:
    return [f'"{key}": {json.dumps(value)}' for key, value in values.items()]


class SavedGameWriter:
    def __init__(
        self, recording: Recording, seats: Sequence[str], assist: bool, names: Sequence[str] = ()
    ) -> None:
        self._recording = recording
        start, options = recording.start, recording.start.game.options
        self._head = _members(
            {
                "format": FORMAT,
                "version": VERSION,
                "name": start.game.name,
                "seats": list(seats),
                **({"names": list(names)} if any(names) else {}),
                "assist": assist,
                "options": {
                    name: options[name].value if name in options else str(value)
                    for name, value in start.options.items()
                },
                "start": {"seed": start.seed, "position": start.position, "chance": start.chance},
            }
        )
        ruleset = to_yaml(start.source, examples=False)
        self._ruleset = _members({"ruleset": ruleset})
        self._ruleset_opens = _opens(ruleset)
        self._growing: _GrowingFile | None = None

    def save(self, file: SaveFile, whole: bool) -> None:
        """Save the game, or raise OSError and leave the file as it was.

        Unless it is `whole`, the file has no views, and a late save costs what an early one does.
        """
        growing, self._growing = self._growing, None  # After an error, it is laid out anew.
        if whole or not self._ruleset_opens:
            file.write(self.text())
            return
        with suppress(NoRoom):
            if growing and file.patch(growing.patches()):
                self._growing = growing
                return
        content, tail = (
            bytearray(),
            [*_members(_table(self._recording.state, False)), *self._ruleset],
        )
        growing = _GrowingFile(self._recording, content, self._head, tail)
        if len(content) > LARGEST_FILE:
            file.write(self.text(views=False))
        else:
            file.write(bytes(content))
            self._growing = growing

    def text(self, views: bool = True) -> str:
        """Return the file's text, or raise OSError if it could not be opened again.

        The `views` are most of the work. A game opens without them as long as its rules run.
        """
        if not self._ruleset_opens:
            raise OSError(errno.EFBIG, "Its ruleset is too large for a saved game")
        state = self._recording.state
        chance = {"draws": table_of(state).draws, "outcomes": state.chance_history}
        members = [
            *self._head,
            f'"moves": [{",".join(map(_move, self._recording.steps))}\n]',
            *_notes(self._recording),
            *_members({"chance": chance, **_table(state, views)}),
            *self._ruleset,
        ]
        text = "{\n" + ",\n".join(members) + "\n}\n"  # It is ASCII, so a character is a byte.
        if len(text) > LARGEST_FILE:
            raise OSError(errno.EFBIG, f"It has grown larger than {LARGEST_FILE:,} bytes")
        return text


class _GrowingFile:
    """Lays a saved game out with blanks for the moves and outcomes to come, and fills them."""

    def __init__(
        self, recording: Recording, content: bytearray, head: list[str], tail: list[str]
    ) -> None:
        self._recording, self._notes = recording, [*recording.notes]
        self._mark, self._draws = (
            recording.mark(len(recording.steps)),
            table_of(recording.state).draws,
        )
        self._outcomes_after = array("q")  # For each number of steps, there were so many outcomes.
        content += ",\n".join(["{\n" + head[0], *head[1:], '"moves": [']).encode()
        self._moves = PaddedList(content, map(_move, recording.steps))
        content += ",\n".join(["\n]", *_notes(recording), '"chance": {"draws": ']).encode()
        if len(content) % SECTOR + len(_DRAWS % 0) > SECTOR:
            content += b" " * (-len(content) % SECTOR)
        self._draws_at = len(content)
        content += _DRAWS % self._draws + b', "outcomes": ['
        self._outcomes = PaddedList(content, self._new_outcomes())
        content += (",\n".join(["]}", *tail]) + "\n}\n").encode()

    def patches(self) -> list[list[Patch]]:
        """Return the rounds in which the file is brought up to date, or raise NoRoom.

        A game opens with more or fewer outcomes than its moves have drawn, so a crash may come
        between any two.
        """
        recording, draws = self._recording, table_of(self._recording.state).draws
        if recording.notes != self._notes:
            raise NoRoom
        kept = self._mark.holds_for(recording.cuts)
        del self._outcomes_after[kept + 1 :]
        parts = [
            self._outcomes.changed(self._outcomes_after[kept], self._new_outcomes()),
            [(self._draws_at, _DRAWS % draws)] * (draws != self._draws),
            self._moves.changed(kept, map(_move, recording.steps[kept:])),
        ]
        self._mark, self._draws = recording.mark(len(recording.steps)), draws
        return [[*filter(None, patches)] for patches in zip_longest(*parts)]

    def _new_outcomes(self) -> Iterator[str]:
        recording, counts = self._recording, self._outcomes_after
        for count in range(len(counts), len(recording.steps) + 1):
            first = recording.logged(count - 1) if count else 0
            words = script_of(table_of(recording.state), first, recording.logged(count))
            counts.append(len(words) + (counts[-1] if count else 0))
            yield from map(json.dumps, words)


def _move(step: Step) -> str:
    time = "" if step.after_ms is None else f'"after_ms": {step.after_ms}, '
    move = json.dumps(step.move)
    return f'\n  {{"seat": {step.seat}, "move": {move}, {time}"check": "{step.check}"}}'


def _notes(recording: Recording) -> list[str]:
    notes = [note._asdict() for note in recording.notes]
    return _members({"notes": notes} if notes else {})


def _opens(ruleset: str) -> bool:
    try:
        return len(ruleset) <= YAML_NODES or bool(read_resolved(ruleset, "ruleset"))
    except RulesetError:
        return False


def _table(state: State, with_views: bool) -> dict[str, object]:
    table: dict[str, object] = {"over": state.over, "scores": None, "winners": [], "views": []}
    if not with_views:
        return table
    try:
        views = [*map(state.view, range(state.game.players)), state.view("spectator")]
        table["views"] = list(map(view_data, views))
        table["scores"], table["winners"] = state.scores, state.winners
        if state.ending:
            table["ending"], table["results"] = state.ending, state.results
    except RulesetError:
        pass  # The scoring need not make sense in mid-game, and the moves are worth saving anyway.
    return table
