"""The page of one seat, or of those who watch, and the patches that keep it up to date."""

from collections.abc import Collection
from dataclasses import dataclass

from tablerules.diagnostics.wording import joined
from tablerules.game.game import Viewer
from tablerules.match.prompts import Prompt
from tablerules.match.scenes.frames import Frame, Frames
from tablerules.match.session.device import Device
from tablerules.match.session.seats import HUMAN
from tablerules.web.messages import Client, Json, encoded, patch
from tablerules.web.tables.online_match import OnlineMatch
from tablerules.web.tables.table_record import TableRecord
from tablerules.web.tables.wire import Wire, lean


@dataclass(frozen=True)
class Room:
    """What all at a table know of it, apart from the game."""

    present: Collection[int]
    learning: bool
    stuck: bool  # a bot cannot move
    fallbacks: list[str]
    sequel: TableRecord | None


class Feed:
    """Nothing is sent unless the page has changed, so a message's coming tells no secret."""

    def __init__(self, sitting: OnlineMatch, seat: int | None) -> None:
        self._sitting, self.seat = sitting, seat
        self.viewer: Viewer = "spectator" if seat is None else seat
        self.clients: list[Client] = []
        self._newcomers: list[Client] = []
        self._page: Json = {}
        self._begin()

    def _begin(self) -> None:
        match = self._match = self._sitting.match
        self._device = Device(match, [] if self.seat is None else [self.seat])
        self._frames: Frames | None = None
        self._wire = Wire()
        self._frame: tuple[Frame, Json] | None = None
        self._prompt: tuple[Prompt, Json] | None = None

    def add(self, client: Client) -> None:
        self.clients.append(client)
        self._newcomers.append(client)

    def publish(self, room: Room) -> float:
        """Returns the seconds that it takes to watch what was sent."""
        if self._match is not self._sitting.match:
            self._begin()
        steps, seconds = [], 0.0
        pages = self._pages(room)
        for page, hold in pages:
            if changes := patch(self._page, page):
                steps.append(lean(patch=changes, hold=page is not pages[-1][0] and round(hold)))
                seconds += hold / 1000
            self._page = page
        text = encoded({"frames": steps})
        for client in self.clients:
            if client in self._newcomers:
                client.send(encoded({"frames": _from_nothing(pages)}))
            elif steps:
                client.send(text)
        self._newcomers.clear()
        return seconds

    def _pages(self, room: Room) -> list[tuple[Json, float]]:
        """Each with the milliseconds for which it is left alone."""
        sitting, match, page = self._sitting, self._match, self._room(room)
        if not sitting.entry.begun:
            return [(page, 0)]
        if match.fault:  # working out the table may be what fails
            kept: Json = {
                part: self._page[part] for part in ("scene", "looks") if part in self._page
            }
            return [({**page, **kept, **self._after_fault()}, 0)]
        if self._frames is None or self._frames.outdated:
            self._frames = Frames(match, self.viewer)
        prompt = sitting.prompt(self.seat)
        frames = self._frames.next(prompt.places if prompt else ())
        pages = [{**page, **self._drawn(frame)} for frame in frames]
        pages[-1] |= self._asked(prompt)
        return [
            ({**page, "looks": self._wire.looks}, frame.seconds * sitting.entry.pace * 1000)
            for page, frame in zip(pages, frames, strict=True)
        ]

    def _drawn(self, frame: Frame) -> Json:
        if self._frame is None or self._frame[0] is not frame:
            self._frame = frame, self._wire.frame(frame)
        return self._frame[1]

    def _room(self, room: Room) -> Json:
        entry, names = self._sitting.entry, self._match.names
        seats = [
            lean(
                name=names.called(seat),
                bot=who != HUMAN and names.seats[seat],
                free=seat in entry.free,
                away=bool(entry.keys[seat]) and seat not in room.present,
            )
            for seat, who in enumerate(entry.seats)
        ]
        sequel = room.sequel
        return lean(
            title=entry.title,
            about=not entry.begun and self._match.game.text,
            me=self.seat,
            invite=entry.invite,
            seats=seats,
            learning=room.learning,
            stuck=room.stuck,
            fallbacks=room.fallbacks,
            notes=[note[1:] for note in entry.notes],
            sequel=sequel and not sequel.closed and sequel.key_for_returning(self.seat),
        )

    def _after_fault(self) -> Json:
        return lean(fault=True, vote=self._vote())

    def _asked(self, prompt: Prompt | None) -> Json:
        match, seat = self._match, self.seat
        # All whom the decision is for: who has answered already may be a secret.
        others = [match.names.name(one) for one in match.asked if one != seat]
        page = lean(
            asked=match.asked,
            waiting=joined(others) if others else "",
            over=match.state.over,
            racing=match.state.race is not None,
            vote=self._vote(),
            unasked=sorted(action for one, action in match.unasked if one == seat),
        )
        if prompt is None or seat is None or match.needless_move(prompt):
            return page
        if self._prompt is None or self._prompt[0] is not prompt:
            keys = self._device.race_keys(seat) if prompt.race else {}
            self._prompt = prompt, self._wire.prompt(prompt, {c.move: k for k, c in keys.items()})
        return {**page, "prompt": self._prompt[1], "turn": self._sitting.turn(seat)}

    def _vote(self) -> Json | None:
        if (vote := self._sitting.vote) is None:
            return None
        return lean(seat=vote.seat, warning=vote.warning, agreed=sorted(vote.agreed))


def _from_nothing(pages: list[tuple[Json, float]]) -> list[Json]:
    holds = [*(round(hold) for _, hold in pages[:-1]), 0]
    return [
        lean(page=page, hold=hold or None) for (page, _), hold in zip(pages, holds, strict=True)
    ]
