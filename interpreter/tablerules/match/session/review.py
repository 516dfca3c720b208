"""A recorded game to step through, told and drawn as it was in play."""

from tablerules.diagnostics.wording import inert
from tablerules.game.game import Viewer
from tablerules.match.narration.paragraphs import named
from tablerules.match.narration.story import Line
from tablerules.match.presenter import presenter_for
from tablerules.match.session.seats import Names
from tablerules.records.recording import Recording
from tablerules.records.replay import Replay


class Review(Replay):
    def __init__(self, recording: Recording, names: Names) -> None:
        super().__init__(recording)
        self.names = names
        self.presenter = presenter_for(recording.start)
        self._recording = recording
        self._stories: dict[Viewer, list[Line]] = {}

    def story(self, viewer: Viewer, first: int = 0, last: int | None = None) -> list[Line]:
        """What the viewer saw happen on the way to each of these stops."""
        if viewer not in self._stories:
            story = self.presenter.story(self._recording.start, viewer)
            lines = named(story.lines(self._recording.steps), self.names)
            lines += (
                Line("note", inert(f"Note by {note.by}: {note.text}"), step=note.after)
                for note in self._recording.notes
            )
            self._stories[viewer] = sorted(lines, key=lambda line: line.step)
        after = self._counts[first - 1] if first else -1
        until = self._counts[self.last if last is None else last]
        return [line for line in self._stories[viewer] if after < line.step <= until]
