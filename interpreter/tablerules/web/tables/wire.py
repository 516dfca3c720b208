"""Encodes scenes, looks and prompts as JSON, without what is empty. `types.d.ts` has the shapes."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from tablerules.engine.memo import Memo
from tablerules.match.narration.paragraphs import StoryLine
from tablerules.match.presenter import Score
from tablerules.match.prompts import MoveOption, Prompt
from tablerules.match.scenes.scene import (
    Area,
    Holding,
    Scene,
    ScenePiece,
    ScenePlace,
    ShownVariable,
)
from tablerules.match.scenes.scene_frames import SceneFrame
from tablerules.match.session.seats import HUMAN, SeatNames
from tablerules.model.looks import CardLook, Icon, Panel, Words
from tablerules.web.page_messages import Json
from tablerules.web.tables.table_record import TableRecord

_LOG_LINES = 30


def lean(**fields: Any) -> Json:
    """Leave out the fields that are empty. A number stays, even if it is 0."""
    return {name: value for name, value in fields.items() if value or type(value) is int}


class Wire:
    """Encodes for one viewer, who is sent a card's look only when it first sees that card."""

    def __init__(self) -> None:
        # It is replaced and never changed, as the page before still holds it.
        self.looks: Json = {}
        self._areas = Memo()

    def frame(self, frame: SceneFrame) -> Json:
        return lean(
            scene=self.scene(frame.scene),
            log=lines(frame.log[-_LOG_LINES:]),
            touched=sorted(frame.touched),
            flights=[*frame.flights],
            passing=frame.passing,
            shows=frame.shows,
        )

    def scene(self, scene: Scene) -> Json:
        return lean(
            shared=self._holding(scene.shared),
            seats=[*map(self._holding, scene.seats)],
            teams=[*map(self._holding, scene.teams)],
            verdict=scene.verdict,
        )

    def prompt(self, prompt: Prompt, keys: Mapping[str, str]) -> Json:
        """Encode a prompt. In a race, `keys` has the key of each move."""
        return lean(
            options=[self._option(one, keys.get(one.move)) for one in prompt.options],
            actions={one.action: one.text for one in prompt.options if one.text},
            barred=[lean(label=b.label, reason=b.reason, spot=b.spot) for b in prompt.barred],
            begun=prompt.begun,
            picked=prompt.picked,
            stage=prompt.stage,
            secret=prompt.secret,
            limit=prompt.race and prompt.race.limit_ms,
            offer=prompt.offer and prompt.offer.action,
        )

    def _option(self, option: MoveOption, key: str | None) -> Json:
        return lean(
            action=option.action,
            label=option.label,
            spots=() if option.members else option.spots,
            player=option.player,
            look=option.look and self._look(option.look),
            remark=option.remark,
            warning=option.warning,
            refuses=option.refuses,
            member=not option.move,
            key=key,
        )

    def _holding(self, holding: Holding) -> Json:
        return lean(
            title=holding.title,
            areas=[*map(self._area, holding.areas)],
            values=_values(holding.values),
            score=holding.score,
            team=holding.team,
        )

    def _area(self, area: Area) -> Json:
        return self._areas.part(area.places[0].id, area, lambda: self._new_area(area))

    def _new_area(self, area: Area) -> Json:
        return lean(
            title=area.title,
            layout=area.layout,
            places=[*map(self._place, area.places)],
            columns=area.columns,
            links=area.links,
            side=area.side,
            colour=area.colour,
            picture=area.picture,
        )

    def _place(self, place: ScenePlace) -> Json:
        pieces: list[Json] = []
        for _, alike in groupby(place.pieces, key=id):
            first, *rest = alike
            pieces += [self._piece(first)] * (1 + len(rest))
        return lean(id=place.id, key=place.key, pieces=pieces, side=place.side, at=place.at)

    def _piece(self, piece: ScenePiece) -> Json:
        if piece.handle is None and not (piece.tag or piece.values or piece.areas):
            return {"look": self._look(piece.look)}
        return lean(
            look=self._look(piece.look),
            handle=piece.handle,
            origin=piece.origin,
            tag=piece.tag,
            values=_values(piece.values),
            areas=[*map(self._area, piece.areas)],
        )

    def _look(self, look: CardLook) -> str:
        key = str(look.id) if look.id >= 0 else f"?{look.label}"
        if key not in self.looks:
            found = lean(label=look.label, shape=look.shape, panels=[*map(_panel, look.panels)])
            self.looks = {**self.looks, key: found}
        return key


def seats(record: TableRecord, names: SeatNames, present: Collection[int]) -> list[Json]:
    free = record.free
    return [
        lean(
            name=names.called(seat),
            bot=who != HUMAN and who,
            free=seat in free,
            away=bool(record.keys[seat]) and seat not in present,
        )
        for seat, who in enumerate(names.seats)
    ]


def lines(log: Iterable[StoryLine]) -> list[Json]:
    return [lean(kind=line.kind, text=line.text, seat=line.seat) for line in log]


def scores(by_seat: Sequence[Sequence[Score]]) -> list[list[Json]]:
    return [
        [
            lean(name=s.name, item=s.item, points=s.points, working=s.working, tie=s.breaks_ties)
            for s in seat
        ]
        for seat in by_seat
    ]


def _values(values: Iterable[ShownVariable]) -> list[tuple[str, str]]:
    return [(one.name, one.text) for one in values]


def _panel(panel: Panel) -> Json:
    return lean(
        label=panel.label,
        title=panel.title,
        corners=[lean(name=c.name, text=c.text, icon=_icon(c.icon)) for c in panel.corners],
        type=_words(panel.type_line),
        text=_words(panel.text),
        icon=_icon(panel.icon),
        picture=panel.picture,
        colour=panel.colour,
        side=panel.side,
        pips=panel.pips,
        edges=[*map(_icon, panel.edges)],
        wordy=panel.is_wordy,
    )


def _words(words: Words) -> list[Json | str | None]:
    return [one if isinstance(one, str) else _icon(one) for one in words]


def _icon(icon: Icon | None) -> Json | None:
    if icon is None:
        return None
    return lean(name=icon.name, sign=icon.sign, colour=icon.colour, picture=icon.picture)
