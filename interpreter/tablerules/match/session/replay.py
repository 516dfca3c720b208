"""Steps back and forth through a recorded game, told and drawn as it was in play."""

from tablerules.diagnostics.wording import inert
from tablerules.game.game import State, Viewer
from tablerules.knowledge.events import Event
from tablerules.match.narration.story import StoryLine
from tablerules.match.presenter import presenter_for
from tablerules.match.scenes.scene import Scene
from tablerules.match.session.seats import SeatNames
from tablerules.records.recording import Recording

_KEPT_EVERY = 16  # A state is kept for every so many stops, so that going back is quick.


class Replay:
    """Has a stop after each whole move. Stop 0 is the start, and stop `last` the latest state."""

    def __init__(self, recording: Recording, names: SeatNames) -> None:
        self.game = recording.start.game
        self._steps = steps = recording.steps
        whole = (count for count, step in enumerate(steps, 1) if step.completes)
        self._counts = sorted({0, *whole, len(steps)})
        self._kept = [recording.start.state()]
        self.last = len(self._counts) - 1
        self.names = names
        self.presenter = presenter_for(recording.start)
        self._recording = recording
        self._stories: dict[Viewer, list[StoryLine]] = {}

    def state(self, stop: int) -> State:
        base = min(stop // _KEPT_EVERY, len(self._kept) - 1)
        state = self._kept[base].clone()
        for reached in range(base * _KEPT_EVERY + 1, stop + 1):
            for step in self._steps[self._counts[reached - 1] : self._counts[reached]]:
                state.apply(step.seat, step.move, step.after_ms)
            if reached == len(self._kept) * _KEPT_EVERY:
                self._kept.append(state.clone())
        return state

    def events(self, stop: int, viewer: Viewer) -> list[Event]:
        """List what the viewer saw happen since the stop before, without the quiet events."""
        earlier = len(self.state(stop - 1).events(viewer)) if stop else 0
        return [event for event in self.state(stop).events(viewer, earlier) if not event.quiet]

    def scene(self, stop: int, viewer: Viewer) -> Scene:
        return self.presenter.scene(self.state(stop).view(viewer), self.names)

    def story(self, viewer: Viewer, first: int = 0, last: int | None = None) -> list[StoryLine]:
        """Tell what the viewer saw happen on the way to each of these stops."""
        if viewer not in self._stories:
            story = self.presenter.story(self._recording.start, viewer, self.names)
            lines = list(story.lines(self._recording.steps))
            lines += (
                StoryLine("note", inert(f"Note by {note.by}: {note.text}"), step=note.after)
                for note in self._recording.notes
            )
            self._stories[viewer] = sorted(lines, key=lambda line: line.step)
        after = self._counts[first - 1] if first else -1
        until = self._counts[self.last if last is None else last]
        return [line for line in self._stories[viewer] if after < line.step <= until]
