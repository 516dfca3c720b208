"""What a seat has been told of hidden cards, for as long as it can say of which."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from tablerules.engine.table import LogEntry
from tablerules.engine.views import VariableView
from tablerules.knowledge.card_tracker import CardTracker
from tablerules.knowledge.log_origin import LogOrigin
from tablerules.knowledge.masked_table import start_of
from tablerules.knowledge.masks import masks_for
from tablerules.knowledge.observations import (
    Mixed,
    Observation,
    Rolled,
    Shuffled,
    Taken,
    Told,
)
from tablerules.knowledge.observer import Observer
from tablerules.model.value_words import Phrase


class ToldFacts:
    def __init__(self, origin: LogOrigin, viewer: int) -> None:
        self._of_kind = masks_for(origin.table.rules).of_kind
        self._told: dict[int, list[Told]] = {}  # by tag
        self._views = cache(lambda facts: [*_views(facts)])
        if known := origin.inherited_by(viewer):
            tags = known.tags
            self._follow(note for step in known.record.steps for note in step.notes)
        else:
            _, tags = start_of(origin, viewer)
        self._tracker = CardTracker(origin.table.clone(), viewer, tags[:], origin.fresh)
        self._observer = Observer(self._tracker.table, viewer, self._tracker)

    def by_token(self, entries: list[LogEntry]) -> dict[int, list[VariableView]]:
        """Return the facts after these entries. Each looks like a variable of its card."""
        tracker = self._tracker
        read = len(tracker.notes)
        self._observer.catch_up(entries)
        self._follow(tracker.notes[read:])
        told = self._told
        tags = enumerate(tracker.tags)
        return {card: [*self._views(tuple(told[tag]))] for card, tag in tags if tag in told}

    def _follow(self, notes: Iterable[Observation]) -> None:
        told = self._told
        for note in notes:
            match note:
                case Told():
                    told.setdefault(note.tag, []).append(note)
                case Shuffled(tags) | Mixed(tags) | Rolled(tags):
                    for tag in tags:
                        told.pop(tag, None)
                case Taken(tags, kinds):
                    each = [told.pop(tag) for tag in tags if tag in told]
                    staying = [facts for facts in each if not self._may_be(facts, kinds)]
                    told.update(zip(tags[len(kinds) :], sorted(staying), strict=False))

    def _may_be(self, facts: list[Told], kinds: tuple[int | None, ...]) -> bool:
        return any(
            kind is None or all(fact.cards & self._of_kind[kind] for fact in facts)
            for kind in kinds
        )


def _views(facts: tuple[Told, ...]) -> Iterator[VariableView]:
    for field in dict.fromkeys(fact.field for fact in facts):
        own = [fact for fact in facts if fact.field == field]
        text = next((fact.value for fact in reversed(own) if fact.holds), None)
        value: Any = text
        if text is None:
            value = {"not": [*dict.fromkeys(fact.value for fact in own)]}
            text = Phrase.of("not ", Phrase.joining(value["not"], "or"))
        yield VariableView(field, None, None, value, text, quiet=False)
