"""Encodes what a seat has observed as entries that `compiled/observation_replay.py` can play.

This only translates. What is remembered of the entries is up to the fast engine's one memory.
"""

from collections.abc import Iterator, Mapping, Sequence

from tablerules.bots.compiled.observation_replay import ACTED, IDENTIFIED, MIXED, SINGLED_OUT, TOLD
from tablerules.fast.runtime import watchers
from tablerules.fast.runtime.base import NONE
from tablerules.fast.runtime.rules import NOBODY
from tablerules.fast.runtime.table import FACE_DOWN, FACE_UP, PLAIN
from tablerules.knowledge import observations as seen
from tablerules.knowledge.masks import masks_for
from tablerules.knowledge.observations import ObservationHistory
from tablerules.knowledge.pointers import zone_on
from tablerules.model.rules import OUT_OF_PLAY, Asking, Rules

# What happened, one detail of it, the tags of its cards, and any further values.
Entry = tuple[int, int, Sequence[int], Sequence[int]]
_FACINGS = {None: PLAIN, True: FACE_UP, False: FACE_DOWN}


class ObservationEncoder:
    def __init__(self, rules: Rules, actions: Mapping[str | None, int], refusal: int) -> None:
        """`actions` has each action's record by its name, and that of a secret one for None."""
        self._rules, self._actions, self._refusal = rules, actions, refusal
        self._kinds_in = masks_for(rules).kinds_in

    def encode(self, record: ObservationHistory, since: int) -> list[int]:
        """Leaves out so many steps."""
        words: list[int] = []
        for what, detail, tags, values in self._entries(record, since):
            if what == MIXED:
                detail = since << 32 | len(words) + 1
            words += what, detail, len(tags), len(values), *tags, *values
        return words

    def _entries(self, record: ObservationHistory, since: int) -> Iterator[Entry]:
        if not since:
            yield from self._translate(record.start.notes, NOBODY)
            yield from self._lay_out(record)
        for number in range(since, len(record.steps)):
            before = record.steps[number - 1].public
            is_sealed = number and before.decision == Asking.SEALED.value
            first_sealed = before.asked[0] if is_sealed else NOBODY
            yield from self._translate(record.steps[number].notes, first_sealed)

    def _lay_out(self, record: ObservationHistory) -> Iterator[Entry]:
        """Puts the cards of a starting position in place, as if nobody had seen them go there."""
        table, tags = record.start.scene.table, record.start.scene.tags
        for index in set(table.where) - {OUT_OF_PLAY}:
            host = self._rules.zones[index].host
            zone = index if host is None else zone_on(self._rules, index, tags[host])
            for card in table.zones[index]:
                yield watchers.MOVED, zone, [tags[card]], (_FACINGS[table.turned.get(card)], False)
            yield watchers.SHUFFLED, 0, [tags[card] for card in table.zones[index]], ()

    def _translate(self, notes: Sequence[seen.Observation], first_sealed: int) -> Iterator[Entry]:
        how = watchers.MOVED
        for note in notes:
            match note:
                case seen.Seen(tag, kind):
                    yield IDENTIFIED, 0, [tag], [kind]
                case seen.Handled("move", tags, (goal, to_bottom, face_up, left)):
                    if left:  # chance drew the card from among these
                        yield watchers.PICKED, 0, (*tags, *left), ()
                    zone = goal[0] if len(goal) == 1 else zone_on(self._rules, *goal)
                    yield how, zone, tags, (_FACINGS[face_up], to_bottom)
                    how = watchers.MOVED
                case seen.Acted(seat, action, values=values):
                    picks = [NONE if value is None else value for value in values]
                    record = self._actions.get(action, self._refusal)
                    yield ACTED, record, (seat, first_sealed), picks
                case seen.Narrowed(tag, cards):
                    yield IDENTIFIED, 0, [tag], self._kinds_in(cards)
                case seen.Told(tag, cards=cards):
                    yield TOLD, 0, [tag], self._kinds_in(cards)
                case seen.Taken(tags, kinds):
                    yield SINGLED_OUT, 0, tags, [NONE if kind is None else kind for kind in kinds]
                case seen.Mixed(tags, by_secret):
                    yield MIXED, 0, tags, ()
                    how = watchers.MOVED_SORTED if by_secret else watchers.MOVED
                case seen.Shuffled(_, order, in_sight) if order:
                    yield watchers.SHUFFLED, 0, order, in_sight
                case seen.Rolled(tags):
                    yield watchers.ROLLED, 0, tags, ()
                case seen.Handled("turn", tags, (face_up,)):
                    yield watchers.TURNED, _FACINGS[face_up], tags, ()
                case seen.Handled("show", tags, (seats,)):
                    bits = -1 if seats is None else sum(1 << seat for seat in set(seats))
                    yield watchers.SHOWN, bits, tags, ()
                case seen.Handled("swap", tags) if tags:
                    yield watchers.SWAPPED, 0, tags, ()
                case seen.Handled("reverse", _, goal):
                    zone = goal[0] if len(goal) == 1 else zone_on(self._rules, *goal)
                    yield watchers.REVERSED, zone, (), ()
