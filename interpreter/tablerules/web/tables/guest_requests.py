"""Answers what a tab asks of its table. No request takes a file's, a ruleset's or a bot's name."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.match.prompts import Prompt
from tablerules.match.scenes.handles import Handles
from tablerules.match.session.replay import Replay
from tablerules.web import Refusal
from tablerules.web.page_messages import Client, Json, PageRequest, encoded
from tablerules.web.tables import wire
from tablerules.web.tables.feed import Feed, OpenTabs
from tablerules.web.tables.online_match import OnlineMatch
from tablerules.web.tables.wire import Wire, lean


class Stale(Exception):
    """The request answers a question that is no longer open."""


class Guest:
    def __init__(self, online: OnlineMatch, tabs: OpenTabs, client: Client) -> None:
        self._online, self._tabs, self.client = online, tabs, client
        self._replay: Replay | None = None
        self._handles, self._stop, self._arrived = Handles(), 0, 0.0

    def handle(self, request: PageRequest, arrived: float) -> Json:
        """Answer a request. `arrived` is from before it waited for the table."""
        self._arrived = arrived
        handler = _HANDLERS.get(request.get("do", str))
        if handler is None:
            raise Refusal("A table takes no such request.")
        try:
            return handler(self, request) or {}
        except RulesetError:  # Its message may name what is hidden.
            raise Refusal("The rules cannot work that out now.") from None

    @property
    def _feed(self) -> Feed:
        if (feed := self._tabs.feed_of(self.client)) is None:
            raise Refusal("This seat is no longer yours.")
        return feed

    @property
    def seat(self) -> int:
        if (seat := self._feed.seat) is None:
            raise Refusal("Only a player can do that, and you are watching.")
        return seat

    def prompt(self, request: PageRequest) -> Prompt:
        prompt = self._online.prompt(self.seat)
        if prompt is None or request.get("turn", str) != self._online.turn(prompt.seat):
            raise Stale
        return prompt

    def _require_start(self) -> None:
        if not self._online.record.begun:
            raise Refusal("The game has not begun.")

    def require_end(self) -> None:
        if self.seat not in self._online.match.people or not self._online.record.result:
            raise Refusal("A rematch can follow once the game is over.")

    # Playing

    def join(self, request: PageRequest) -> None:
        if self._feed.seat is not None:
            raise Refusal("You have a seat already.")
        seat = self._online.seat_guest(request.get("name", str))
        self.client.send(encoded({"key": self._online.record.keys[seat]}))
        self._tabs.release(self.client)
        self._tabs.admit(self.client, seat)

    def move(self, request: PageRequest) -> None:
        prompt, judge, time = self.prompt(request), self._online.judge, None
        option = prompt.options[request.index("option", len(prompt.options))]
        if not option.move:
            self._online.choose_member(prompt.seat, option.spots[0])
            return
        if judge and not option.refuses:
            time = judge.time(prompt.seat, self, request.get("ms", int), self._arrived)
        self._online.play(prompt.seat, option.move, time)

    def back(self, request: PageRequest) -> None:
        self._online.take_back(self.prompt(request).seat)

    def drawn(self, request: PageRequest) -> None:
        seat = self.prompt(request).seat
        if judge := self._online.judge:
            judge.drawn(seat, self, self._arrived)

    def always(self, request: PageRequest) -> None:
        prompt = self.prompt(request)
        if prompt.offer is None:
            raise Refusal("This is no offer.")
        self._online.play(prompt.seat, prompt.offer.move)
        self._online.match.stop_asking(prompt)

    def ask_again(self, _: PageRequest) -> None:
        self._online.match.ask_again(self.seat)

    def undo(self, _: PageRequest) -> None:
        self._online.propose_undo(self.seat)

    def vote(self, request: PageRequest) -> None:
        seat, vote = self.seat, self._online.vote
        if vote is None or vote.seat != request.get("seat", int):
            raise Stale
        if request.get("yes", bool):
            self._online.agree(seat)
            return
        self._online.vote = None
        if seat != vote.seat:
            name = self._online.match.names.called(seat)
            self._tabs.tell(f"{name} does not agree to the undo.")

    def note(self, request: PageRequest) -> None:
        self._online.pin(self.seat, request.get("text", str))

    # Reading

    def preview(self, request: PageRequest) -> Callable[[], str]:
        """Return the work of a preview, which no longer needs the table."""
        prompt = self.prompt(request)
        move = prompt.options[request.index("option", len(prompt.options))].move
        return partial(self._online.previews(prompt.seat).of, move) if move else str

    def rules(self, _: PageRequest) -> Json:
        return {"rulebook": asdict(self._online.match.presenter.rulebook)}

    def scores(self, _: PageRequest) -> Json:
        self._require_start()
        return lean(scores=wire.scores(self._online.match.scores(self._feed.viewer) or ()))

    def log(self, _: PageRequest) -> Json:
        self._require_start()
        return {"log": wire.lines(self._online.match.log(self._feed.viewer, whole=True))}

    def replay(self, request: PageRequest) -> Json:
        match, viewer = self._online.match, self._feed.viewer
        if not match.state.over:
            raise Refusal("A game can be replayed once it is over.")
        replay = self._replay = self._replay or Replay(match.recording, match.names)
        stop = request.index("stop", replay.last + 1)
        events = replay.events(stop, viewer) if stop == self._stop + 1 else []
        scene = replay.scene(stop, viewer)
        drawing, self._stop = Wire(), stop
        return {
            "scene": drawing.scene(self._handles.follow(scene, events)),
            "looks": drawing.looks,
            "log": wire.lines(replay.story(viewer, stop, stop)),
            "last": replay.last,
        }


_HANDLERS: dict[str, Callable[[Guest, PageRequest], Json | None]] = {
    handler.__name__: handler
    for handler in (
        *(Guest.join, Guest.move, Guest.back, Guest.drawn, Guest.always, Guest.ask_again),
        *(Guest.undo, Guest.vote, Guest.note),
        *(Guest.rules, Guest.scores, Guest.log, Guest.replay),
    )
}
