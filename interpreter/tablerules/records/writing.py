"""Turns a game in progress into the text of a saved game."""

import dataclasses
import json
from collections.abc import Sequence
from typing import Any

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.engine.state import State
from tablerules.engine.views import CardView
from tablerules.records.recording import Recording, Step
from tablerules.source.writing import to_yaml

FORMAT = "tablerules saved game"
VERSION = 1


def _view_part(part: Any) -> dict[str, Any]:
    """A part of a view. Most of a table is cards, so they leave out what they do not have."""
    values = ((one.name, getattr(part, one.name)) for one in dataclasses.fields(part))
    return {name: value for name, value in values if value or not isinstance(part, CardView)}


_encode = json.JSONEncoder(default=_view_part, check_circular=False).encode


def _members(values: dict[str, object]) -> list[str]:
    return [f'"{key}": {_encode(value)}' for key, value in values.items()]


class Writer:
    """Keeps what it has encoded, so that a save late in a long game costs as little as the first."""

    def __init__(self, recording: Recording, seats: Sequence[str], assist: bool) -> None:
        self._recording = recording
        start, options = recording.start, recording.start.game.options
        self._head = _members(
            {
                "format": FORMAT,
                "version": VERSION,
                "name": start.game.name,
                "seats": list(seats),
                "assist": assist,
                "options": {name: options[name].value for name in start.options},
                "start": {"seed": start.seed, "position": start.position, "chance": start.chance},
            }
        )
        self._ruleset = _members({"ruleset": to_yaml(start.source, examples=False)})
        self._steps: list[Step] = []
        self._moves: list[str] = []
        self._chance: tuple[object, list[str]] = None, []

    def text(self) -> str:
        state = self._recording.state
        members = [
            *self._head,
            f'"moves": [{",".join(self._move_lines())}\n]',
            *self._chance_member(state),
            *_members(_table(state)),
            *self._ruleset,
        ]
        return "{\n" + ",\n".join(members) + "\n}\n"

    def _move_lines(self) -> list[str]:
        steps = self._recording.steps
        if steps[: len(self._steps)] != self._steps:
            self._steps, self._moves = [], []
        for step in steps[len(self._steps) :]:
            time = {} if step.after_ms is None else {"after_ms": step.after_ms}
            self._moves.append("\n  " + _encode({"seat": step.seat, "move": step.move, **time}))
            self._steps.append(step)
        return self._moves

    def _chance_member(self, state: State) -> list[str]:
        mark = state, state.draws, len(state._table.script)
        if mark != self._chance[0]:
            chance = {"draws": state.draws, "outcomes": state.chance_history}
            self._chance = mark, _members({"chance": chance})
        return self._chance[1]


def _table(state: State) -> dict[str, object]:
    table: dict[str, object] = {"over": state.over, "scores": None, "winners": [], "views": []}
    try:
        table["views"] = [state.view(seat) for seat in range(state.game.players)]
        table["scores"], table["winners"] = state.scores, state.winners
    except RulesetError:
        pass  # the scoring need not make sense in mid-game, and the moves are worth saving anyway
    return table
