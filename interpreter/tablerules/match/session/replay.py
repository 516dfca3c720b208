"""Steps back and forth through a recorded game, told and drawn as it was in play."""

from bisect import bisect

from tablerules.diagnostics.wording import inert
from tablerules.game.game import State, Viewer
from tablerules.game.internals import checkpoint, observer_of, present_table, table_of
from tablerules.knowledge.events import Event
from tablerules.knowledge.observer import Observer
from tablerules.match.narration.paragraphs import StoryLine
from tablerules.match.narration.story import STEP, viewer_number
from tablerules.match.presenter import presenter_for
from tablerules.match.scenes.scene import Scene
from tablerules.match.session.seats import SeatNames
from tablerules.records.recording import Recording
from tablerules.records.timeline import played_on

_KEPT_EVERY = 16  # A state is kept for every so many stops, so that going back is quick.


class Replay:
    """Has a stop after each whole move. Stop 0 is the start, and stop `last` the latest state."""

    def __init__(self, recording: Recording, names: SeatNames) -> None:
        self.game = recording.start.game
        self._steps = steps = recording.steps
        whole = (count for count, step in enumerate(steps, 1) if step.completes)
        self._counts = sorted({0, *whole, len(steps)})
        self._kept: dict[Viewer, list[State]] = {}
        self.last = len(self._counts) - 1
        self.names = names
        self.presenter = presenter_for(recording.start)
        self._recording = recording
        self._stories: dict[Viewer, list[StoryLine]] = {}

    def state(self, stop: int, viewer: Viewer = "all") -> State:
        """Return the state at a stop, which is ready to be seen with these eyes."""
        if viewer not in self._kept:
            self._kept[viewer] = [self._recording.state_after(0)]
        kept, base = self._kept[viewer], stop // _KEPT_EVERY
        while len(kept) <= base:
            kept[-1].view(viewer)  # What the viewer has been told is then handed on.
            kept.append(checkpoint(self._played(kept, len(kept) - 1, len(kept) * _KEPT_EVERY)))
        return self._played(kept, base, stop)

    def _played(self, kept: list[State], base: int, stop: int) -> State:
        steps = self._steps[self._counts[base * _KEPT_EVERY] : self._counts[stop]]
        return played_on(kept[base].clone(), steps)

    def events(self, stop: int, viewer: Viewer) -> list[Event]:
        """List what the viewer saw happen since the stop before, without the quiet events."""
        log, eyes = table_of(self._recording.state).log, viewer_number(viewer)
        if stop:
            observer = Observer(present_table(self.state(stop - 1, viewer)), eyes)
        else:
            observer = observer_of(self.state(0, viewer), eyes)
        first, end = (self._recording.logged(self._counts[max(0, n)]) for n in (stop - 1, stop))
        events = observer.events_of(log[first if stop else 0 : end])
        return [event for event in events if not event.quiet]

    def scene(self, stop: int, viewer: Viewer) -> Scene:
        return self.presenter.scene(self.state(stop, viewer).view(viewer), self.names)

    def story(self, viewer: Viewer, first: int = 0, last: int | None = None) -> list[StoryLine]:
        """Tell what the viewer saw happen on the way to each of these stops."""
        if viewer not in self._stories:
            lines = self.presenter.story(self._recording, viewer, self.names).lines()
            lines += (
                StoryLine("note", inert(f"Note by {note.by}: {note.text}"), step=note.after)
                for note in self._recording.notes
            )
            self._stories[viewer] = sorted(lines, key=STEP)
        after = self._counts[first - 1] if first else -1
        until = self._counts[self.last if last is None else last]
        lines = self._stories[viewer]
        return lines[bisect(lines, after, key=STEP) : bisect(lines, until, key=STEP)]
