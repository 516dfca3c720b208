"""Says how a game would differ under new rules, to a host who may be one of its players.

The host may still decline. So no card of either table is named, and a value only where all see it
under both rules and it cannot come from other cards.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.wording import capital, counted, joined, some, spoken
from tablerules.engine.views import CardView, VariableView, View, ZoneView, kind_view
from tablerules.game.game import State, Viewer
from tablerules.game.internals import table_of
from tablerules.match.session.seats import SeatNames
from tablerules.model.rules import NO_FACE
from tablerules.model.value_words import ZoneName

_MOST_LINES, _MOST_NAMED = 12, 6


def differences(old: State, new: State, names: SeatNames) -> list[str]:
    """List what would differ. It is nothing only if each seat sees and scores what it did."""
    try:
        lines = [*map(capital, _Comparison(old, new, names).lines())]
    except RulesetError:
        return ["The rules go wrong in working out the table, so it cannot be compared."]
    if len(lines) > _MOST_LINES + 1:
        lines[_MOST_LINES:] = [f"There are {len(lines) - _MOST_LINES} more differences."]
    return lines


class _Comparison:
    def __init__(self, old: State, new: State, names: SeatNames) -> None:
        self._old, self._new, self._names = old, new, names
        self._seats = range(old.game.players)
        viewers: list[Viewer] = ["spectator", "all", *self._seats]
        self._views = {viewer: (old.view(viewer), new.view(viewer)) for viewer in viewers}
        self._kinds = _kinds(old), _kinds(new)
        # A card's new name is told by itself. Where that card lies may be a secret.
        self._renamed = _labels(self._kinds[0]) ^ _labels(self._kinds[1])
        self._has_same_cards = not self._changed_zones("all")

    def lines(self) -> list[str]:
        parts = (self._progress, self._scores, self._cards, self._zones, self._variables)
        lines = [line for part in parts for line in part()]
        if not lines and any(self._old.events(n) != self._new.events(n) for n in self._seats):
            return ["the log would tell the moves so far differently."]
        return lines

    def _progress(self) -> Iterator[str]:
        old, new = self._views["spectator"]
        if old.teams != new.teams:
            yield "the teams would change."
        if old.over != new.over:
            yield "the game would be over." if new.over else "the game would no longer be over."
        elif old.asked != new.asked:
            now, then = (joined(map(self._names.name, view.asked)) for view in (old, new))
            yield f"{then} would be to move, not {now}."
        elif (old.turn, old.decision) != (new.turn, new.decision):
            yield "the game would be at another step."

    def _scores(self) -> Iterator[str]:
        old, new = (view.score_lines for view in self._views["spectator"])
        now, then = _scores(self._old), _scores(self._new)
        if (old is None) != (new is None) and not self._new.over:
            yield "the scores would be " + ("secret." if new is None else "shown to all.")
        if now != then and now and then and old and new and self._is_open():
            for seat in self._seats:
                if now[seat] != then[seat]:
                    yield f"{self._owned(seat, 'score')} would be {then[seat]}, not {now[seat]}."
        elif now != then:
            yield "the scores would change."
        elif old and new and old != new:
            yield "the scores would be made up differently."

    def _is_open(self) -> bool:
        """Say whether values may be named. The end of a game shows what is secret until then."""
        return self._has_same_cards and not self._new.over

    def _cards(self) -> Iterator[str]:
        old, new = self._kinds
        if changed := [label for label in old | new if old.get(label) != new.get(label)]:
            yield f"these cards would change, come or go: {_some(changed)}."

    def _zones(self) -> Iterator[str]:
        public, real = self._changed_zones("spectator"), self._changed_zones("all")
        old, new = ({z.place: len(z.cards) for z in one.zones} for one in self._views["spectator"])
        resized = [place for place in public if old.get(place, 0) != new.get(place, 0)]
        for place in resized:
            name = self._owned(
                public[place].seat, self._names.place(place, speaker=public[place].seat)
            )
            cards = counted(new.get(place, 0), "card")
            yield f"{name} would hold {cards}, not {old.get(place, 0)}."
        # Whose zone it is would tell whose cards the new rules touch.
        if other := [spoken(zone.name) for place, zone in real.items() if place not in resized]:
            yield f"the cards would differ in {_some(other)}."
        seen = {p: zone for one in self._views for p, zone in self._changed_zones(one).items()}
        if shown := [spoken(zone.name) for place, zone in seen.items() if place not in real]:
            yield f"the players would see more, or less, of {_some(shown)}."

    def _changed_zones(self, viewer: Viewer) -> dict[ZoneName, ZoneView]:
        views = self._views[viewer]
        old, new = ({z.place: self._contents(z) for z in view.zones if z.cards} for view in views)
        zones = (zone for view in views for zone in view.zones)
        return {zone.place: zone for zone in zones if old.get(zone.place) != new.get(zone.place)}

    def _contents(self, zone: ZoneView) -> list[object]:
        return [
            (
                "" if card.label in self._renamed else card.label,
                card.hidden,
                card.face,
                [(one.name, one.text) for one in card.variables],
                [(one.name, one.key, self._contents(one)) for one in card.zones if one.cards],
            )
            for card in zone.cards
        ]

    def _variables(self) -> Iterator[str]:
        public = _changed_variables(*self._views["spectator"])
        for (name, seat, team), (old, new) in public.items():
            called = self._owned(seat, spoken(name))
            called = called if team is None else f"team {team + 1}'s {called}"
            if old and new and self._is_open():
                then, now = self._names.words(new.text), self._names.words(old.text)
                yield f"{called} would be {then}, not {now}."
            else:
                yield f"{called} would {'change' if old and new else 'go' if old else 'show'}."
        changed = (key for views in self._views.values() for key in _changed_variables(*views))
        if secret := [spoken(key[0]) for key in changed if key not in public]:
            yield f"what not everyone sees would change: {_some(secret)}."

    def _owned(self, seat: int | None, name: str) -> str:
        if seat is None:
            return name
        return f"{self._names.name(seat)}'s {name}"


def _kinds(state: State) -> dict[str, list[tuple[CardView, int]]]:
    """Return the cards in the box, with their numbers of copies, by label."""
    table, found = table_of(state), defaultdict(list)
    for index, kind in enumerate(table.rules.kinds):
        card = kind_view(table, index, NO_FACE)
        found[card.label].append((card, len(kind.copies)))
    return dict(found)


def _labels(kinds: dict[str, list[tuple[CardView, int]]]) -> set[str]:
    cards = (card for alike in kinds.values() for card, _ in alike)
    return {face.label for card in cards for face in (card, *card.faces)}


def _scores(state: State) -> list[int] | None:
    with suppress(RulesetError):  # The scoring need not make sense in mid-game.
        return state.scores
    return None


def _changed_variables(
    *views: View,
) -> dict[tuple[str, int | None, int | None], tuple[VariableView | None, VariableView | None]]:
    old, new = ({(one.name, one.seat, one.team): one for one in view.variables} for view in views)
    return {key: (old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)}


def _some(words: Collection[str]) -> str:
    return some(list(dict.fromkeys(words)), _MOST_NAMED)
