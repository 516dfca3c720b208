"""What one viewer's screen shows as a match goes on: the moments of a move, then the table."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tablerules.engine.memo import Memo
from tablerules.engine.views import View
from tablerules.game.game import Viewer
from tablerules.game.internals import table_of
from tablerules.knowledge.events import Event
from tablerules.match.narration.paragraphs import StoryLine
from tablerules.match.scenes.handles import Handles
from tablerules.match.scenes.moments import Moment, moments, still_shown, touched
from tablerules.match.scenes.scene import Scene, Spot, all_places
from tablerules.match.session.match import Match
from tablerules.model.value_words import ZoneName

_MOVE, _PER_LETTER, _SHOWING, _PER_CARD, _LONGEST = 0.8, 0.012, 0.6, 0.2, 7.0  # seconds


def reading_time(lines: Sequence[StoryLine], shown: int | None = None) -> float:
    """Return the seconds that lines need at the usual pace, and more for shown cards."""
    looking = 0 if shown is None else _SHOWING + _PER_CARD * shown
    return min(_MOVE + _PER_LETTER * sum(len(line.text) for line in lines) + looking, _LONGEST)


class Flight(NamedTuple):
    """Cards that have gone where no handle follows them."""

    source: Spot
    target: Spot
    cards: int


@dataclass(frozen=True, slots=True)
class SceneFrame:
    scene: Scene  # with handles
    log: Sequence[StoryLine]
    touched: Collection[Spot] = ()
    flights: Sequence[Flight] = ()
    seconds: float = 0  # for which it should be left alone
    passing: bool = False  # it is a moment within a move
    shows: bool = False  # cards that will be hidden again


class SceneFrames:
    """Makes one viewer's frames, from only that viewer's views, events and story."""

    def __init__(self, match: Match, viewer: Viewer) -> None:
        self._match, self._viewer, self._state = match, viewer, match.state
        self._handles, self._areas = Handles(), Memo()
        self._logged = len(table_of(match.state).log)
        self._steps = match.recording.settled
        self._view = match.view(viewer)
        self._last: SceneFrame | None = None
        self._drawn_for: object = None

    @property
    def outdated(self) -> bool:
        """Says whether there is no way from the last frame to the table, as after an undo."""
        return self._state is not self._match.state

    def next(self, offered: Collection[ZoneName] = ()) -> list[SceneFrame]:
        """Return the frames since the last call. The last is the table, with `offered` places."""
        match, logged = self._match, len(table_of(self._state).log)
        drawn_for = (match.names, frozenset(offered) - _places(self._last if offered else None))
        if self._last is None:
            frames = [*self._opening(), self._table([], [], offered)]
        elif logged != self._logged:
            frames = self._move(offered)
        elif drawn_for != self._drawn_for:
            scene = self._scene(self._view, [], offered)
            frames = [replace(self._last, scene=scene, log=match.log(self._viewer))]
        else:
            return [self._last]
        self._logged, self._last = logged, frames[-1]
        self._drawn_for = (match.names, frozenset())
        return frames

    def _opening(self) -> list[SceneFrame]:
        events = [] if self._match.recording.steps else self._match.news(self._viewer, -1).events
        if not any(event.kind == "show" for event in events):
            return []
        view, shown = still_shown(self._view, events)
        moment = Moment(view, shown, len(events), len(shown))
        return [self._moment(moment, [], [], self._match.story(self._viewer))]

    def _move(self, offered: Collection[ZoneName]) -> list[SceneFrame]:
        assert self._last is not None
        match, before, earlier = self._match, self._view, self._last.log
        events, lines, first = match.news(self._viewer, self._steps)
        frames, told = [], 0
        passing = moments(before, events)
        if any(line.kind == "reaction" and line.seat is not None for line in lines):
            frames.append(self._moment(Moment(before, set(), 0, 0), [], earlier, lines))
        for moment in passing:
            so_far = [line for line in lines if line.event < first + moment.told]
            frames.append(self._moment(moment, events[told : moment.told], earlier, so_far))
            told = moment.told
        self._view = match.view(self._viewer)
        self._steps = match.recording.settled
        return [*frames, self._table(events[told:], lines, offered)]

    def _moment(
        self,
        moment: Moment,
        events: list[Event],
        earlier: Sequence[StoryLine],
        lines: list[StoryLine],
    ) -> SceneFrame:
        return SceneFrame(
            self._scene(moment.view, events, ()),
            [*earlier, *lines],
            moment.touched,
            _flights(events),
            reading_time(lines, moment.shown),
            passing=True,
            shows=moment.shown > 0,
        )

    def _table(
        self, events: list[Event], lines: list[StoryLine], offered: Collection[ZoneName]
    ) -> SceneFrame:
        return SceneFrame(
            self._scene(self._view, events, offered),
            self._match.log(self._viewer),
            touched(self._view, events),
            _flights(events),
            reading_time(lines) if lines else 0,
        )

    def _scene(self, view: View, events: list[Event], offered: Collection[ZoneName]) -> Scene:
        scene = self._match.presenter.scenes.scene(view, self._match.names, offered, self._areas)
        return self._handles.follow(scene, events)


def _places(frame: SceneFrame | None) -> set[str]:
    return {place.id for _, place in all_places(frame.scene.areas)} if frame else set()


def _flights(events: Sequence[Event]) -> list[Flight]:
    counts: Counter[tuple[Spot, Spot]] = Counter()
    for event in events:
        unseen = [one for one in event.cards if one.card.hidden]
        if event.kind == "move" and event.target:
            counts.update((Spot(one.zone), Spot(event.target)) for one in event.cards)
        elif event.kind == "swap" and len(unseen) == 2:
            one, other = (Spot(card.zone, card.number) for card in unseen)
            counts.update([(one, other), (other, one)])
    return [Flight(*ends, count) for ends, count in counts.items()]
