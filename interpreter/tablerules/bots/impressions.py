"""What a policy remembers, from a seat's observations: the twin of the fast engine's `recall`, and
of the latest acts in `fast/policy.py`. A bot thus moves in `play` as it does in `simulate`,
except where `recall` has forgotten more.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from tablerules.bots.fast.mind import ACTS
from tablerules.bots.fast.network import joined
from tablerules.bots.fast.outline import RANKS
from tablerules.bots.learning.keys import key_of
from tablerules.bots.learning.outlines import REFUSAL_KEY, action_key
from tablerules.engine.knowledge.observations import (
    Acted,
    Mixed,
    Note,
    Rolled,
    Seen,
    Shuffled,
    Taken,
    Told,
)
from tablerules.engine.knowledge.origin import Record
from tablerules.engine.samples.sampler import World
from tablerules.fast.runtime.rules import NOBODY
from tablerules.model.ir.steps import CheckedAction
from tablerules.model.types import BOOLEAN, NUMBER, PLAYER, Enum, ListOf, Type, certain
from tablerules.model.vocabulary import fixed_word


def _notes(record: Record) -> Iterator[Note]:
    yield from record.start.notes
    yield from (note for step in record.steps for note in step.notes)


def followed_kinds(record: Record) -> dict[int, int]:
    """By tag: the cards that the seat has seen, and not lost track of since."""
    known: dict[int, int] = {}
    for note in _notes(record):
        if isinstance(note, Seen):
            known[note.tag] = note.kind
        elif isinstance(note, Shuffled | Mixed | Rolled | Taken):
            lost = Counter(known.pop(tag) for tag in note.tags if tag in known)
            if isinstance(note, Taken) and None not in note.kinds:
                lost.subtract(kind for kind in note.kinds if kind is not None)
                kinds = [*(kind for kind in note.kinds if kind is not None), *lost.elements()]
                known |= zip(note.tags, kinds, strict=False)
    return known


def remembered_tokens(world: World, known: Mapping[int, int]) -> Iterator[int]:
    """In an unordered zone, any card of the right kind stands for the one that was followed."""
    table, in_heaps = world.table, Counter[tuple[int, int]]()
    for token, tag in enumerate(world.tags):
        if tag in known and not table.rules.zones[table.where[token]].kind.ordered:
            in_heaps[table.where[token], known[tag]] += 1
        elif known.get(tag) == table.kinds[token]:
            yield token
    for token, place in enumerate(zip(table.where, table.kinds, strict=True)):
        if in_heaps[place]:
            in_heaps[place] -= 1
            yield token


def hinted_kinds(record: Record, world: World) -> list[int]:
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
        return joined(1, int(word)) if word.removeprefix("-").isdecimal() else None
    if type_ is BOOLEAN:
        return key_of(word) if word in ("true", "false") else None
    count = len(type_.values) if isinstance(type_, Enum) else players * (type_ is PLAYER)
    value = next((one for one in range(count) if fixed_word(type_, one) == word), None)
    return key_of(type_.values[value]) if isinstance(type_, Enum) and value is not None else value
