"""The tabs that are open on one table."""

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.web import Refusal, limits
from tablerules.web.messages import Client
from tablerules.web.tables.feed import Feed, Room
from tablerules.web.tables.online_match import OnlineMatch
from tablerules.web.tables.table_record import TableRecord


class Audience:
    def __init__(self, sitting: OnlineMatch) -> None:
        self._sitting = sitting
        self._feeds: dict[int | None, Feed] = {}
        self.present: frozenset[int] = frozenset()  # replaced whole, as other threads read it
        self.fallbacks: list[str] = []  # likewise
        self.learning = self.stuck = False
        self.sequel: TableRecord | None = None

    def __bool__(self) -> bool:
        return bool(self._feeds)

    def feed_of(self, client: Client) -> Feed | None:
        return next((feed for feed in self._feeds.values() if client in feed.clients), None)

    def admit(self, client: Client, seat: int | None) -> None:
        feed = self._feeds.get(seat) or Feed(self._sitting, seat)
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
        for client in self._feeds.pop(seat).clients if seat in self._feeds else ():
            client.dismiss(reason)

    def dismiss_all(self, reason: str) -> None:
        for seat in list(self._feeds):
            self.dismiss(seat, reason)

    def tell(self, text: str) -> None:
        for feed in self._feeds.values():
            for client in feed.clients:
                client.send(text)

    def publish(self) -> float:
        """Returns the seconds that it takes the slowest to watch what was sent."""
        self.present = frozenset(seat for seat in self._feeds if seat is not None)
        self.fallbacks = self._sitting.fallbacks
        room = Room(self.present, self.learning, self.stuck, self.fallbacks, self.sequel)
        try:
            _ = self._sitting.judge  # its clock starts before the card goes out
            return max((feed.publish(room) for feed in self._feeds.values()), default=0)
        except RulesetError as fault:  # such as a score that cannot be worked out
            self._sitting.match.fault = fault
            return max(feed.publish(room) for feed in self._feeds.values())
