"""Saves and reads just enough of a view to show the table without running any rule."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from tablerules.engine.views import CardView, ScoreLine, VariableView, View, ZoneView
from tablerules.model.value_words import ZoneName

Data = dict[str, Any]


def view_data(view: View) -> Data:
    return {
        "seat": view.seat,
        "zones": [_zone_data(zone) for zone in view.zones if not zone.quiet],
        "variables": _variables_data(view.variables),
        "scores": view.score_lines and [list(map(asdict, lines)) for lines in view.score_lines],
    }


def _given(**values: object) -> Data:
    return {key: value for key, value in values.items() if value not in (None, [])}


def _variables_data(variables: Iterable[VariableView]) -> list[Data]:
    return [
        _given(name=one.name, seat=one.seat, team=one.team, text=one.text)
        for one in variables
        if not one.quiet
    ]


def _zone_data(zone: ZoneView) -> Data:
    return _given(
        name=zone.name,
        seat=zone.seat,
        team=zone.team,
        key=zone.key,
        columns=zone.columns,
        cards=list(map(_card_data, zone.cards)),
    )


def _card_data(card: CardView) -> Data:
    return _given(
        label=None if card.hidden and card.face is None else card.label,
        variables=_variables_data(card.variables),
        zones=[_zone_data(zone) for zone in card.zones if zone.cards and not zone.quiet],
    )


def saved_view(data: Data, game: Data) -> View:
    players, over, winners = len(game["seats"]), game["over"], game["winners"]
    by_score = ["win" if seat in winners else "lose" for seat in range(players) if over]
    scores = data["scores"]
    return View(
        seat=data["seat"],
        players=players,
        teams=None,
        over=over,
        turn=None,
        decision=None,
        asked=[],
        begun=[],
        zones=list(map(_zone, data["zones"])),
        variables=list(map(_variable, data["variables"])),
        score_lines=scores and [[ScoreLine(**line) for line in lines] for lines in scores],
        winners=winners,
        results=game.get("results", by_score),
        ending=game.get("ending"),
    )


def _variable(data: Data) -> VariableView:
    return VariableView(data["name"], data.get("seat"), data.get("team"), None, data["text"], False)


def _zone(data: Data) -> ZoneView:
    return ZoneView(
        name=data["name"],
        place=ZoneName(),
        seat=data.get("seat"),
        team=data.get("team"),
        key=data.get("key"),
        cards=list(map(_card, data.get("cards", ()))),
        ordered=True,
        seen_by="",
        capacity=None,
        columns=data.get("columns"),
        quiet=False,
    )


def _card(data: Data) -> CardView:
    return CardView(
        data.get("label", ""),
        hidden="label" not in data,
        variables=list(map(_variable, data.get("variables", ()))),
        zones=list(map(_zone, data.get("zones", ()))),
    )
