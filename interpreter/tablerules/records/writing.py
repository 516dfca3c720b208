"""Turns a game in progress into the text of a saved game."""

import errno
import json
from collections.abc import Sequence

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.limits import YAML_NODES
from tablerules.game.game import State
from tablerules.game.internals import table_of
from tablerules.records.recording import Recording, Step
from tablerules.records.saved_views import view_data
from tablerules.source.ruleset_source import read_resolved
from tablerules.source.yaml.writer import to_yaml

FORMAT = "tablerules saved game"
VERSION = 2
LARGEST_FILE = 50_000_000  # This counts bytes.


def _members(values: dict[str, object]) -> list[str]:
    return [f'"{key}": {json.dumps(value)}' for key, value in values.items()]


class SavedGameWriter:
    """Keeps what it has encoded, so that a late save in a long game costs little more."""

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
        self._steps: list[Step] = []
        self._moves: list[str] = []

    def text(self, views: bool = True) -> str:
        """Return the file's text, or raise OSError if it could not be opened again.

        The `views` are most of the work. A game opens without them as long as its rules run.
        """
        if not self._ruleset_opens:
            raise OSError(errno.EFBIG, "Its ruleset is too large for a saved game")
        state = self._recording.state
        chance = {"draws": table_of(state).draws, "outcomes": state.chance_history}
        notes = [note._asdict() for note in self._recording.notes]
        members = [
            *self._head,
            f'"moves": [{",".join(self._move_lines())}\n]',
            *_members({"notes": notes} if notes else {}),
            *_members({"chance": chance, **_table(state, views)}),
            *self._ruleset,
        ]
        text = "{\n" + ",\n".join(members) + "\n}\n"  # It is ASCII, so a character is a byte.
        if len(text) > LARGEST_FILE:
            raise OSError(errno.EFBIG, f"It has grown larger than {LARGEST_FILE:,} bytes")
        return text

    def _move_lines(self) -> list[str]:
        steps = self._recording.steps
        if steps[: len(self._steps)] != self._steps:
            self._steps, self._moves = [], []
        for step in steps[len(self._steps) :]:
            time = {} if step.after_ms is None else {"after_ms": step.after_ms}
            move = {"seat": step.seat, "move": step.move, **time, "check": step.check}
            self._moves.append(f"\n  {json.dumps(move)}")
            self._steps.append(step)
        return self._moves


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
