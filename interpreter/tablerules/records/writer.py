"""Turns a game in progress into the text of a saved game."""

import json
from collections.abc import Sequence

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.engine.internals import table_of
from tablerules.engine.state import State
from tablerules.records.recording import Recording, Step
from tablerules.records.saved_views import view_data
from tablerules.source.yaml.yaml_writer import to_yaml

FORMAT = "tablerules saved game"
VERSION = 1


def _members(values: dict[str, object]) -> list[str]:
    return [f'"{key}": {json.dumps(value)}' for key, value in values.items()]


class Writer:
    """Keeps what it has encoded, so that a late save in a long game costs little more."""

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
                "options": {
                    name: options[name].value if name in options else str(value)
                    for name, value in start.options.items()
                },
                "start": {"seed": start.seed, "position": start.position, "chance": start.chance},
            }
        )
        self._ruleset = _members({"ruleset": to_yaml(start.source, examples=False)})
        self._steps: list[Step] = []
        self._moves: list[str] = []

    def text(self) -> str:
        state = self._recording.state
        chance = {"draws": table_of(state).draws, "outcomes": state.chance_history}
        members = [
            *self._head,
            f'"moves": [{",".join(self._move_lines())}\n]',
            *_members({"chance": chance, **_table(state)}),
            *self._ruleset,
        ]
        return "{\n" + ",\n".join(members) + "\n}\n"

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


def _table(state: State) -> dict[str, object]:
    table: dict[str, object] = {"over": state.over, "scores": None, "winners": [], "views": []}
    try:
        views = [*map(state.view, range(state.game.players)), state.view("spectator")]
        table["views"] = list(map(view_data, views))
        table["scores"], table["winners"] = state.scores, state.winners
    except RulesetError:
        pass  # the scoring need not make sense in mid-game, and the moves are worth saving anyway
    return table
