"""What a policy remembers, from a seat's observations: the twin of the fast engine's `recall`, and
of the latest acts in `fast/policy.py`. A bot thus moves in `play` as it does in `simulate`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from tablerules.bots.compiled.feature_schema import RANKS
from tablerules.bots.compiled.network import hashed
from tablerules.bots.compiled.workspace import ACTS
from tablerules.bots.learning.keys import key_of
from tablerules.bots.learning.schema_writer import REFUSAL_KEY, action_key
from tablerules.fast.runtime.rules import NOBODY
from tablerules.knowledge.observations import (
    Acted,
    Handled,
    Mixed,
    Note,
    Rolled,
    Seen,
    Shuffled,
    Taken,
    Told,
)
from tablerules.knowledge.origin import Record
from tablerules.knowledge.samples.sampler import Determinization
from tablerules.model.ir.steps import CheckedAction
from tablerules.model.types import BOOLEAN, NUMBER, PLAYER, Enum, ListOf, Type, certain
from tablerules.model.vocabulary import fixed_word


def _notes(record: Record) -> Iterator[Note]:
    yield from record.start.notes
    yield from (note for step in record.steps for note in step.notes)


class Followed:
    """The cards that the seat has seen, and not lost track of since."""

    def __init__(self, record: Record) -> None:
        self._zones = record.start.scene.table.rules.zones
        self._kinds: dict[int, int] = {}  # by tag
        # Cards whose kinds are right together, but maybe not each for its tag:
        self._in_heaps: set[int] = set()  # as they lay in a hidden heap
        self._in_rows: set[int] = set()  # as a rule put them in order, which a sample repeats
        self._split: list[int] = []  # heaps from which unseen cards were just singled out
        for note in _notes(record):
            self._take_in(note)

    def _take_in(self, note: Note) -> None:
        match note:
            case Seen(tag, kind):
                self._see(tag, kind)
            case Mixed(tags, by_secret) if self._kinds.keys() >= {*tags}:
                if len({self._kinds[tag] for tag in tags}) > 1:
                    self._forget(tags) if by_secret else self._in_rows.update(tags)
            case Shuffled(order=[_]):
                pass
            case Shuffled(tags) | Mixed(tags) | Rolled(tags):
                self._forget(tags)
            case Taken(tags, kinds):
                held = Counter(self._kinds[tag] for tag in tags if tag in self._kinds)
                seen = [kind for kind in kinds if kind is not None]
                self._forget(tags)
                self._kinds |= zip(tags, [*seen, *(held - Counter(seen)).elements()], strict=False)
                self._in_heaps.update(tags if len(tags) > len(seen) + 1 else ())
                self._split += tags if len(seen) < len(kinds) < len(tags) else ()
            case Handled(verb, tags, details):
                self._forget(self._split if verb != "tell" else ())
                self._split = []
                if verb == "move" and self._zones[details[0][0]].kind.ordered:
                    self._forget(self._in_heaps.intersection(tags))
                if verb == "move":  # the rest of a row from which chance drew
                    self._forget(self._in_heaps.intersection(details[-1]))

    def _see(self, tag: int, kind: int) -> None:
        if tag in self._in_rows and self._kinds[tag] != kind:
            alike = (other for other in sorted(self._in_rows) if self._kinds[other] == kind)
            self._kinds[next(alike, tag)] = self._kinds[tag]
        self._forget([tag])
        self._kinds[tag] = kind
        self._split = [other for other in self._split if other != tag]

    def _forget(self, tags: Iterable[int]) -> None:
        for tag in tags:
            self._kinds.pop(tag, None)
            self._in_heaps.discard(tag)
            self._in_rows.discard(tag)

    def tokens(self, world: Determinization) -> Iterator[int]:
        """In an unordered zone, any card of the right kind stands for the one that was followed."""
        table, known, in_heaps = world.table, self._kinds, Counter[tuple[int, int]]()
        for token, tag in enumerate(world.tags):
            if tag in known and not self._zones[table.where[token]].kind.ordered:
                in_heaps[table.where[token], known[tag]] += 1
            elif tag in self._in_rows or known.get(tag) == table.kinds[token]:
                yield token
        for token, place in enumerate(zip(table.where, table.kinds, strict=True)):
            if in_heaps[place]:
                in_heaps[place] -= 1
                yield token


def hinted_kinds(record: Record, world: Determinization) -> list[int]:
    """For each token, a bit for each kind of its type that the seat was told it is not."""
    told: dict[int, int] = {}
    for note in _notes(record):
        if isinstance(note, Told):
            told[note.tag] = told.get(note.tag, -1) & note.cards
        elif isinstance(note, Shuffled | Mixed | Taken):
            told = {tag: cards for tag, cards in told.items() if tag not in note.tags}
    table, found = world.table, [0] * len(world.tags)
    for token, tag in enumerate(world.tags):
        if tag in told and table.rules.zones[table.where[token]].kind.ordered:
            type_ = table.rules.kinds[table.kinds[token]].type
            kinds = [kind for kind in table.rules.kinds if kind.type is type_]
            for number, kind in enumerate(kinds if len(kinds) <= RANKS else ()):
                found[token] |= (not told[tag] >> kind.copies.start & 1) << number
    return found


def latest_acts(record: Record, actions: Mapping[str, CheckedAction]) -> Iterator[dict[str, int]]:
    """The fields of each `Act`, the latest first."""
    notes: Iterable[Note] = (note for step in record.steps[::-1] for note in step.notes[::-1])
    players = record.start.scene.table.rules.players
    for note in islice((note for note in notes if isinstance(note, Acted)), ACTS):
        action = actions.get(note.action or "")
        act = {"seat": note.seat, "is_secret": note.action is None, "player": NOBODY, "words": 0}
        act["key"] = action_key(action.procedure.name) if action else REFUSAL_KEY
        said = [*note.words]
        for choice in action.choices if action else ():
            assert isinstance(choice.source.type, ListOf)
            type_ = certain(choice.source.type.item)
            # A pick that is a secret has no words, so the others are found by what they say.
            for word in said if not choice.size else ():
                if (value := _meant(type_, word, players)) is not None:
                    act["player" if type_ is PLAYER else "words"] = (
                        value if type_ is PLAYER else act["words"] ^ value
                    )
                    said.remove(word)
                    break
        yield act


def _meant(type_: Type, word: str, players: int) -> int | None:
    """A player's seat, or the key of another value."""
    if type_ is NUMBER:
        return hashed(1, int(word)) if word.removeprefix("-").isdecimal() else None
    if type_ is BOOLEAN:
        return key_of(word) if word in ("true", "false") else None
    count = len(type_.values) if isinstance(type_, Enum) else players * (type_ is PLAYER)
    value = next((one for one in range(count) if fixed_word(type_, one) == word), None)
    return key_of(type_.values[value]) if isinstance(type_, Enum) and value is not None else value
