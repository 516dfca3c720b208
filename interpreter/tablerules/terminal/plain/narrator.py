"""Tells what happens through one pair of eyes, and hands the screen from person to person."""

from collections.abc import Sequence

from tablerules.game.game import Viewer
from tablerules.match.narration.paragraphs import StoryLine, paragraphs
from tablerules.match.scenes.scene import Scene
from tablerules.match.session.device import Device, HandOver
from tablerules.match.session.match import Match
from tablerules.terminal.plain.console import ask, clear, in_terminal, say, say_all
from tablerules.terminal.plain.table_text import table_lines


def story_lines(lines: Sequence[StoryLine]) -> list[str]:
    """Put a move and its details on one line. A note and a reaction each get their own."""
    texts: list[str] = []
    for paragraph in paragraphs(lines):
        for number, line in enumerate(paragraph):
            if (
                number
                and line.kind == "detail"
                and paragraph[number - 1].kind in ("move", "detail")
            ):
                texts[-1] += f" {line.text}"
            else:
                texts.append(line.text)
    return texts


class Narrator:
    def __init__(self, match: Match) -> None:
        self._match = match
        self.device = Device(match)
        self._told = self._public_told = -1  # These count steps.
        self._shown: Scene | None = None
        if match.recording.steps:
            self.forget()

    @property
    def viewer(self) -> Viewer:
        return self.device.viewer

    def forget(self) -> None:
        """Start again from the latest moves: the earlier ones are for the player to remember."""
        self._told = self._public_told = self._match.recording.settled
        self._shown = None
        if isinstance(self.viewer, int):
            say_all(story_lines(self._match.log(self.viewer)))

    def news(self) -> list[str]:
        """Return what has not been told yet."""
        told, self._told = self._told, self._match.recording.settled
        return story_lines(self._match.news(self.viewer, told).lines)

    def table(self, whole: bool = False) -> list[str]:
        """Return what has changed on the table since it was last shown."""
        earlier, self._shown = self._shown, self._match.scene(self.viewer)
        lines = table_lines(self._shown, None if whole else earlier)
        return ["", *lines, ""] if lines else []

    def turn_to(self, viewer: Viewer) -> None:
        """Change whose eyes are used, so that nobody sees what the one before them saw."""
        if step := self.device.hand_over(viewer):
            self._hand_over(viewer, step)
        self.device.show(viewer)
        self._public_told = self._match.recording.settled

    def _hand_over(self, viewer: Viewer, step: HandOver) -> None:
        if step.hide and in_terminal():
            clear()
        if self.viewer != "spectator":
            self.device.show("spectator")
            self._told = self._public_told
        say_all(self.news())
        self._shown = None
        if step.cover and isinstance(viewer, int):
            words = f"Pass the keyboard to {self._match.names.name(viewer)}."
            if in_terminal():
                ask(f"{words} Press Enter when nobody else is looking. ")
                clear()
            else:
                say("", words)
            say_all(story_lines(self._match.log(viewer)))
