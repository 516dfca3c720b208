"""Steps back and forth through a recorded game, one whole move at a time."""

from tablerules.game.game import State, Viewer
from tablerules.knowledge.events import Event
from tablerules.records.recording import Recording

_KEPT_EVERY = 16  # stops; going back replays at most this many moves


class Replay:
    """Stop 0 is the start of the game, and stop `last` is its latest state."""

    def __init__(self, recording: Recording) -> None:
        self.game = recording.start.game
        self._steps = steps = recording.steps
        whole = (count for count, step in enumerate(steps, 1) if step.completes)
        self._counts = sorted({0, *whole, len(steps)})
        self._kept = [recording.start.state()]
        self.last = len(self._counts) - 1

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
        """What the viewer saw happen on the way from the stop before, without the quiet events."""
        earlier = len(self.state(stop - 1).events(viewer)) if stop else 0
        return [event for event in self.state(stop).events(viewer, earlier) if not event.quiet]
