"""Knows whose eyes a screen shows, how it passes between its people, and their keys in a race."""

from collections.abc import Iterable, Sequence
from string import ascii_lowercase, ascii_uppercase, digits, punctuation
from typing import NamedTuple

from tablerules.bots.reflexes import WAIT
from tablerules.engine.moves.choices import Choice
from tablerules.game.game import Viewer
from tablerules.match.session.match import Match
from tablerules.source.ruleset_source import RulesetSource

WAIT_KEY = " "
_ANY_KEY = digits[1:] + ascii_lowercase + "0" + ascii_uppercase
_BUZZERS = "qpxnzmtlva" + ascii_lowercase + digits + punctuation  # The first lie far apart.


class RaceKeys:
    """Gives each move its key for the whole game, so that the keys say nothing about the cards."""

    def __init__(self, source: RulesetSource, people: Sequence[int]) -> None:
        actions = source.tree["actions"].pairs()
        self._named = {key for _, action in actions for key in action["keys"].word()}
        free = [key for key in dict.fromkeys(_BUZZERS) if key not in self._named]
        self.buzzers = dict(zip(free, people, strict=False)) if len(people) > 1 else {}
        self._given: dict[str, str] = {}

    def of(self, choices: Iterable[Choice]) -> dict[str, Choice]:
        keys: dict[str, Choice] = {}
        for choice in choices:
            key = WAIT_KEY if choice.move == WAIT else choice.key
            if key is None or key in keys:
                key = self._given.get(choice.move) or self._give(choice)
            if key is not None:
                keys[key] = choice
        return keys

    def _give(self, choice: Choice) -> str | None:
        taken = {*self._named, *self.buzzers, *self._given.values()}
        letters = [key for key in (choice.words + choice.action).lower() if key in _ANY_KEY]
        key = next((key for key in (*letters, *_ANY_KEY) if key not in taken), None)
        if key is not None:
            self._given[choice.move] = key
        return key


class HandOver(NamedTuple):
    hide: bool  # The screen holds secrets, which must go first.
    cover: bool  # It is about to hold some, so the others must look away.


class Device:
    """Holds one screen's people: all of a match's at a terminal, and one or none at a phone."""

    def __init__(self, match: Match, people: Sequence[int] | None = None) -> None:
        self.match = match
        self.people = match.people if people is None else list(people)
        self.shared = len(self.people) > 1
        self.viewer: Viewer = self.people[0] if len(self.people) == 1 else "spectator"
        self._private = False
        self._keys = RaceKeys(match.recording.start.source, self.people)
        self.buzzers = self._keys.buzzers  # Only a shared device has such a key for each seat.

    @property
    def to_move(self) -> list[int]:
        return [seat for seat in self.match.state.to_move if seat in self.people]

    def hand_over(self, viewer: Viewer) -> HandOver | None:
        """Say what must happen before the screen shows the game with these eyes, if anything."""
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
        """Return the seat's reactions by key. The space bar is `wait`."""
        return self._keys.of(self.match.state.choices(seat))

    def _has_secrets(self, viewer: Viewer) -> bool:
        return self.shared and isinstance(viewer, int) and self.match.has_secrets(viewer)
