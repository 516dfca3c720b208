"""Keeps each tab that is open on a table up to date, with its seat's page or a watcher's."""

from collections.abc import Collection
from dataclasses import dataclass

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.wording import joined
from tablerules.game.game import Viewer
from tablerules.match.prompts import Prompt
from tablerules.match.scenes.scene_frames import SceneFrame, SceneFrames
from tablerules.match.session.device import Device
from tablerules.web import Refusal, limits
from tablerules.web.page_messages import Client, Json, encoded, patch
from tablerules.web.tables.online_match import OnlineMatch
from tablerules.web.tables.table_record import TableRecord
from tablerules.web.tables.wire import Wire, lean, seats


@dataclass(frozen=True)
class TableStatus:
    """Holds what all at a table know of it, apart from the game."""

    present: Collection[int]
    learning: bool
    stuck: bool  # A bot cannot move.
    fallbacks: list[str]
    sequel: TableRecord | None


class Feed:
    """Sends one viewer's page, and only when it has changed, so that no message tells a secret."""

    def __init__(self, online: OnlineMatch, seat: int | None) -> None:
        self._online, self.seat = online, seat
        self.viewer: Viewer = "spectator" if seat is None else seat
        self.clients: list[Client] = []
        self._newcomers: list[Client] = []
        self._page: Json = {}
        self._begin()

    def _begin(self) -> None:
        match = self._match = self._online.match
        self._device = Device(match, [] if self.seat is None else [self.seat])
        self._frames: SceneFrames | None = None
        self._wire = Wire()
        self._frame: tuple[SceneFrame, Json] | None = None
        self._prompt: tuple[Prompt, Json] | None = None

    def add(self, client: Client) -> None:
        self.clients.append(client)
        self._newcomers.append(client)

    def publish(self, status: TableStatus) -> float:
        """Send what has changed, and return the seconds that it takes to watch."""
        if self._match is not self._online.match:
            self._begin()
        steps, seconds = [], 0.0
        pages = self._pages(status)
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

    def _pages(self, status: TableStatus) -> list[tuple[Json, float]]:
        """List the pages to show, each with the milliseconds for which it is left alone."""
        online, match, page = self._online, self._match, self._status(status)
        if not online.record.begun:
            return [(page, 0)]
        if match.fault:  # Working out the table may be what fails.
            kept: Json = {
                part: self._page[part] for part in ("scene", "looks") if part in self._page
            }
            return [({**page, **kept, **lean(fault=True, vote=self._vote())}, 0)]
        if self._frames is None or self._frames.outdated:
            self._frames = SceneFrames(match, self.viewer)
        prompt = online.prompt(self.seat)
        frames = self._frames.next(prompt.places if prompt else ())
        pages = [{**page, **self._drawn(frame)} for frame in frames]
        pages[-1] |= self._asked(prompt)
        return [
            ({**page, "looks": self._wire.looks}, frame.seconds * online.record.pace * 1000)
            for page, frame in zip(pages, frames, strict=True)
        ]

    def _drawn(self, frame: SceneFrame) -> Json:
        if self._frame is None or self._frame[0] is not frame:
            self._frame = frame, self._wire.frame(frame)
        return self._frame[1]

    def _status(self, status: TableStatus) -> Json:
        record, sequel = self._online.record, status.sequel
        return lean(
            title=record.title,
            about=not record.begun and self._match.game.text,
            me=self.seat,
            invite=record.invite,
            seats=seats(record, self._match.names, status.present),
            learning=status.learning,
            stuck=status.stuck,
            fallbacks=status.fallbacks,
            notes=[note[1:] for note in record.notes],
            sequel=sequel and not sequel.closed and sequel.key_for_returning(self.seat),
        )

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
        return {**page, "prompt": self._prompt[1], "turn": self._online.turn(seat)}

    def _vote(self) -> Json | None:
        if (vote := self._online.vote) is None:
            return None
        return lean(seat=vote.seat, warning=vote.warning, agreed=sorted(vote.agreed))


def _from_nothing(pages: list[tuple[Json, float]]) -> list[Json]:
    holds = [*(round(hold) for _, hold in pages[:-1]), 0]
    return [
        lean(page=page, hold=hold or None) for (page, _), hold in zip(pages, holds, strict=True)
    ]


class OpenTabs:
    def __init__(self, online: OnlineMatch) -> None:
        self._online = online
        self._feeds: dict[int | None, Feed] = {}
        # This and the next are replaced whole, as other threads read them.
        self.present: frozenset[int] = frozenset()
        self.fallbacks: list[str] = []
        self.learning = self.stuck = False
        self.sequel: TableRecord | None = None

    def __bool__(self) -> bool:
        return bool(self._feeds)

    def feed_of(self, client: Client) -> Feed | None:
        return next((feed for feed in self._feeds.values() if client in feed.clients), None)

    def admit(self, client: Client, seat: int | None) -> None:
        feed = self._feeds.get(seat) or Feed(self._online, seat)
        if seat is None and len(feed.clients) >= limits.WATCHERS:
            raise Refusal(f"At most {limits.WATCHERS} can watch a table.")
        if seat is not None and len(feed.clients) >= limits.TABS_PER_SEAT:
            # The oldest gives way, as it may be a connection that died without a word.
            feed.clients.pop(0).dismiss(f"A seat can be open in {limits.TABS_PER_SEAT} tabs.")
        self._feeds[seat] = feed
        feed.add(client)

    def release(self, client: Client) -> None:
        if feed := self.feed_of(client):
            feed.clients.remove(client)
            if not feed.clients:
                del self._feeds[feed.seat]

    def dismiss(self, seat: int | None, reason: str) -> None:
        if feed := self._feeds.pop(seat, None):
            for client in feed.clients:
                client.dismiss(reason)

    def dismiss_all(self, reason: str) -> None:
        for seat in list(self._feeds):
            self.dismiss(seat, reason)

    def tell(self, notice: str) -> None:
        for feed in self._feeds.values():
            for client in feed.clients:
                client.send(encoded({"notice": notice}))

    def publish(self) -> float:
        """Update every tab, and return the seconds that it takes the slowest to watch that."""
        self.present = frozenset(seat for seat in self._feeds if seat is not None)
        self.fallbacks = self._online.fallbacks
        status = TableStatus(self.present, self.learning, self.stuck, self.fallbacks, self.sequel)
        try:
            _ = self._online.judge  # Its clock starts before the card goes out.
            return max((feed.publish(status) for feed in self._feeds.values()), default=0)
        except RulesetError as fault:  # Working out a score may fail, for example.
            self._online.match.fault = fault
            return max(feed.publish(status) for feed in self._feeds.values())
