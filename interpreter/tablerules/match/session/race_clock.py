"""Turns timed keys into reactions. It knows neither whether one is due nor which is right."""

from collections.abc import Iterator
from itertools import groupby

from tablerules.bots.reflexes import WAIT
from tablerules.diagnostics.wording import spoken
from tablerules.engine.moves.choices import Choice
from tablerules.match.session.device import WAIT_KEY, Device

Reactions = dict[int, tuple[str, int | None]]  # Each seat has a move and its time.


class RaceClock:
    """Times one race at one device. People who share it buzz, and answer in that order.

    A time is that of the buzz plus however long the answer took once it was called for, so it is no
    use to buzz first and think later. Times are in milliseconds from when the table was drawn.
    """

    def __init__(self, device: Device) -> None:
        race = device.match.state.race
        assert race is not None
        self.limit = self.deadline = race.limit_ms
        self._keys = {seat: device.race_keys(seat) for seat in device.to_move}
        self.buzzers = {key: seat for key, seat in device.buzzers.items() if seat in self._keys}
        self.reactions: Reactions = dict.fromkeys(self._keys, (WAIT, None))
        self._open = list(self._keys)  # These seats may still react.
        self._called = 0  # The answer that is owed was called for at this time.
        self._buzzed: dict[int, int] = {}  # These seats owe an answer, and buzzed at these times.

    @property
    def running(self) -> bool:
        return bool(self._open or self._buzzed)

    @property
    def answering(self) -> int | None:
        return next(iter(self._buzzed), None)

    @property
    def all_keys(self) -> set[str]:
        return {key for keys in self._keys.values() for key in keys} - {WAIT_KEY}

    def key_rows(self) -> Iterator[tuple[str, list[tuple[str, Choice]]]]:
        """Yield the keys by action. Those that differ by seat may tell of a hand, and so wait."""
        seats = [*self._keys] if self.answering is None else [self.answering]
        first, *others = ({key: one.move for key, one in self._keys[s].items()} for s in seats)
        if all(moves == first for moves in others):
            pairs = (pair for pair in self._keys[seats[0]].items() if pair[0] != WAIT_KEY)
            for action, group in groupby(pairs, key=lambda pair: pair[1].action):
                yield spoken(action), list(group)

    def tick(self, time: int) -> None:
        if time >= self.deadline:
            self._next_answer(time)
        if time >= self.limit:
            self._open.clear()

    def press(self, key: str, time: int) -> None:
        self.tick(time)
        buzzer = self.buzzers.get(key.lower())  # Caps Lock should not cost a race
        if buzzer is not None and buzzer in self._open:
            self._open.remove(buzzer)
            self._buzzed[buzzer] = time
            if len(self._buzzed) == 1:
                self._call(time)
        elif (seat := self.answering) is not None:
            if self._react(seat, key, self._buzzed[seat] + time - self._called):
                self._next_answer(time)
        elif key == WAIT_KEY or (
            self._open and not self.buzzers and self._react(self._open[0], key, time)
        ):
            self._open.clear()

    def _react(self, seat: int, key: str, time: int) -> bool:
        keys = self._keys[seat]
        choice = keys.get(key) or keys.get(key.lower())
        if choice is not None and key != WAIT_KEY:
            self.reactions[seat] = (choice.move, time)
        return choice is not None

    def _next_answer(self, time: int) -> None:
        if (seat := self.answering) is not None:
            del self._buzzed[seat]
        self._call(time)

    def _call(self, time: int) -> None:
        """Call for an answer. It has half the limit, as whoever waits behind it thinks for free."""
        self._called = time
        self.deadline = time + self.limit // 2 if self._buzzed else self.limit
