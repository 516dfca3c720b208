"""One screen and the people at it: whose eyes it shows, and how it passes between them."""

from collections.abc import Sequence
from typing import NamedTuple

from tablerules.engine.moves.choices import Choice
from tablerules.game.game import Viewer
from tablerules.match.session.match import Match
from tablerules.match.session.race_keys import RaceKeys


class HandOver(NamedTuple):
    hide: bool  # the screen holds secrets, which must go first
    cover: bool  # it is about to hold some, so the others must look away


class Device:
    """A terminal holds all of a match's people. A phone holds one, or none if it only watches."""

    def __init__(self, match: Match, people: Sequence[int] | None = None) -> None:
        self.match = match
        self.people = match.people if people is None else list(people)
        self.shared = len(self.people) > 1
        self.viewer: Viewer = self.people[0] if len(self.people) == 1 else "spectator"
        self._private = False
        self._keys = RaceKeys(match.recording.start.source, self.people)
        self.buzzers = self._keys.buzzers  # key to seat; empty unless the device is shared

    @property
    def to_move(self) -> list[int]:
        return [seat for seat in self.match.state.to_move if seat in self.people]

    def hand_over(self, viewer: Viewer) -> HandOver | None:
        """What must happen before the screen shows the game with these eyes, if anything."""
        cover = self._has_secrets(viewer)
        if not self.shared or (viewer == self.viewer and (self._private or not cover)):
            return None
        return HandOver(self._private, cover)

    def show(self, viewer: Viewer) -> None:
        """Note that a shared screen shows the game with these eyes now."""
        if self.shared:
            self._private = (self._private and viewer == self.viewer) or self._has_secrets(viewer)
            self.viewer = viewer

    def race_keys(self, seat: int) -> dict[str, Choice]:
        """The seat's reactions by key. The space bar is `wait`."""
        return self._keys.of(self.match.state.choices(seat))

    def _has_secrets(self, viewer: Viewer) -> bool:
        return self.shared and isinstance(viewer, int) and self.match.has_secrets(viewer)
