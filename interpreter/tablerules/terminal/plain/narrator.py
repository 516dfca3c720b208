"""Tells what happens through one pair of eyes, and hands the screen from person to person."""

from tablerules.engine.state import Viewer
from tablerules.match.device import Device, HandOver
from tablerules.match.match import Match
from tablerules.terminal.plain.console import ask, clear, in_terminal, say, say_all
from tablerules.terminal.plain.table_text import table_lines


class Narrator:
    def __init__(self, match: Match) -> None:
        self._match = match
        self.device = Device(match)
        self._told = self._public_told = 0
        if match.recording.steps:
            self.forget()

    @property
    def viewer(self) -> Viewer:
        return self.device.viewer

    def forget(self) -> None:
        """Start again from the latest events: the earlier ones are for the player to remember."""
        self._public_told = len(self._match.state.events("spectator"))
        self._told = len(self._match.state.events(self.viewer))
        if isinstance(self.viewer, int):
            say_all(event.text for event in self._match.latest_events(self.viewer))

    def news(self) -> list[str]:
        """The events that have not been told yet."""
        events = self._match.state.events(self.viewer, self._told)
        self._told += len(events)
        return [event.text for event in events if not event.quiet]

    def table(self) -> list[str]:
        return ["", *table_lines(self._match.view(self.viewer), self._match.seat_name), ""]

    def turn_to(self, viewer: Viewer) -> None:
        """Where people share the screen, nobody sees what the one before them saw."""
        if step := self.device.hand_over(viewer):
            self._hand_over(viewer, step)
        self.device.show(viewer)
        self._public_told = len(self._match.state.events("spectator"))

    def _hand_over(self, viewer: Viewer, step: HandOver) -> None:
        match = self._match
        if step.hide and in_terminal():
            clear()
        if self.viewer != "spectator":
            self.device.show("spectator")
            self._told = self._public_told
        say_all(self.news())
        self._told = len(match.state.events(viewer))
        if step.cover and isinstance(viewer, int):
            words = f"Pass the keyboard to seat {viewer + 1}."
            if in_terminal():
                ask(f"{words} Press Enter when nobody else is looking. ")
                clear()
            else:
                say("", words)
            say_all(event.text for event in match.latest_events(viewer))
