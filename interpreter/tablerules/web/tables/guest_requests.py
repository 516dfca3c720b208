"""What one tab may ask of its table. Nothing here takes a file's, a ruleset's or a bot's name."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.match.prompts import Prompt
from tablerules.match.scenes.handles import Handles
from tablerules.match.session.review import Review
from tablerules.web import Refusal
from tablerules.web.messages import Client, Json, Request, encoded
from tablerules.web.tables import wire
from tablerules.web.tables.feed import Feed
from tablerules.web.tables.online_match import OnlineMatch
from tablerules.web.tables.open_tabs import Audience
from tablerules.web.tables.wire import Wire, lean


class Stale(Exception):
    """The request answers a question that is no longer open."""


class Guest:
    def __init__(self, sitting: OnlineMatch, audience: Audience, client: Client) -> None:
        self._sitting, self._audience, self.client = sitting, audience, client
        self._review: Review | None = None
        self._handles, self._stop, self._arrived = Handles(), 0, 0.0

    def handle(self, request: Request, arrived: float) -> Json:
        """The answer. `arrived` is from before the request waited for the table."""
        self._arrived = arrived
        handler = _HANDLERS.get(request.get("do", str))
        if handler is None:
            raise Refusal("A table takes no such request.")
        try:
            return handler(self, request) or {}
        except RulesetError:  # its message may name what is hidden
            raise Refusal("The rules cannot work that out now.") from None

    @property
    def _feed(self) -> Feed:
        if (feed := self._audience.feed_of(self.client)) is None:
            raise Refusal("This seat is no longer yours.")
        return feed

    @property
    def seat(self) -> int:
        if (seat := self._feed.seat) is None:
            raise Refusal("Only a player can do that, and you are watching.")
        return seat

    def prompt(self, request: Request) -> Prompt:
        prompt = self._sitting.prompt(self.seat)
        if prompt is None or request.get("turn", str) != self._sitting.turn(prompt.seat):
            raise Stale
        return prompt

    def _require_start(self) -> None:
        if not self._sitting.entry.begun:
            raise Refusal("The game has not begun.")

    def require_end(self) -> None:
        if self.seat not in self._sitting.match.people or not self._sitting.entry.result:
            raise Refusal("A rematch can follow once the game is over.")

    # Playing

    def join(self, request: Request) -> None:
        if self._feed.seat is not None:
            raise Refusal("You have a seat already.")
        seat = self._sitting.seat_guest(request.get("name", str))
        self.client.send(encoded({"key": self._sitting.entry.keys[seat]}))
        self._audience.release(self.client)
        self._audience.admit(self.client, seat)

    def move(self, request: Request) -> None:
        prompt, judge, time = self.prompt(request), self._sitting.judge, None
        option = prompt.options[request.index("option", len(prompt.options))]
        if not option.move:
            self._sitting.choose_member(prompt.seat, option.spots[0])
            return
        if judge and not option.refuses:
            time = judge.time(prompt.seat, self, request.get("ms", int), self._arrived)
        self._sitting.play(prompt.seat, option.move, time)

    def back(self, request: Request) -> None:
        self._sitting.take_back(self.prompt(request).seat)

    def drawn(self, request: Request) -> None:
        seat = self.prompt(request).seat
        if judge := self._sitting.judge:
            judge.drawn(seat, self, self._arrived)

    def always(self, request: Request) -> None:
        prompt = self.prompt(request)
        if prompt.offer is None:
            raise Refusal("This is no offer.")
        self._sitting.play(prompt.seat, prompt.offer.move)
        self._sitting.match.unasked.add((prompt.seat, prompt.offer.action))

    def ask_again(self, _: Request) -> None:
        self._sitting.match.ask_again(self.seat)

    def undo(self, _: Request) -> None:
        self._sitting.propose_undo(self.seat)

    def vote(self, request: Request) -> None:
        seat, vote = self.seat, self._sitting.vote
        if vote is None or vote.seat != request.get("seat", int):
            raise Stale
        if request.get("yes", bool):
            self._sitting.agree(seat)
            return
        self._sitting.vote = None
        if seat != vote.seat:
            name = self._sitting.match.names.called(seat)
            self._audience.tell(encoded({"notice": f"{name} does not agree to the undo."}))

    def note(self, request: Request) -> None:
        self._sitting.pin(self.seat, request.get("text", str))

    # Reading

    def preview(self, request: Request) -> Callable[[], str]:
        """The work itself, which needs the table no longer."""
        prompt = self.prompt(request)
        move = prompt.options[request.index("option", len(prompt.options))].move
        return partial(self._sitting.previews(prompt.seat).of, move) if move else str

    def rules(self, _: Request) -> Json:
        return {"rulebook": asdict(self._sitting.match.presenter.rulebook)}

    def scores(self, _: Request) -> Json:
        self._require_start()
        return lean(scores=wire.scores(self._sitting.match.scores(self._feed.viewer) or ()))

    def log(self, _: Request) -> Json:
        self._require_start()
        return {"log": wire.lines(self._sitting.match.log(self._feed.viewer, whole=True))}

    def replay(self, request: Request) -> Json:
        match, viewer = self._sitting.match, self._feed.viewer
        if not match.state.over:
            raise Refusal("A game can be replayed once it is over.")
        review = self._review = self._review or Review(match.recording, match.names)
        stop = request.index("stop", review.last + 1)
        events = review.events(stop, viewer) if stop == self._stop + 1 else []
        scene = match.presenter.scene(review.state(stop).view(viewer), match.names)
        drawing, self._stop = Wire(), stop
        return {
            "scene": drawing.scene(self._handles.follow(scene, events)),
            "looks": drawing.looks,
            "log": wire.lines(review.story(viewer, stop, stop)),
            "last": review.last,
        }


_HANDLERS: dict[str, Callable[[Guest, Request], Json | None]] = {
    handler.__name__: handler
    for handler in (
        *(Guest.join, Guest.move, Guest.back, Guest.drawn, Guest.always, Guest.ask_again),
        *(Guest.undo, Guest.vote, Guest.note),
        *(Guest.rules, Guest.scores, Guest.log, Guest.replay),
    )
}
