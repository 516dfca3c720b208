"""All that one seat has observed, as plain data that is equal just when it saw the same.

A card goes by a tag here, never by its token. A tag stays with its card for as long as the seat
can follow it. Where the seat loses track of some cards, their tags are handed out among them anew,
in an order that the seat can see. So a tag says nothing about which card it is.
"""

from typing import Any, NamedTuple

from tablerules.engine.table import Table
from tablerules.knowledge.events import Event, PickEvent, SayEvent, SeenPick, SetEvent

Tags = tuple[int, ...]


class Shuffled(NamedTuple):
    """The cards with these tags may have changed places."""

    tags: Tags
    order: Tags  # the whole zone, with any cards that could be followed by what lay on them
    in_sight: Tags = ()  # afterwards


class Mixed(NamedTuple):
    """The cards with these tags may have changed places, by a rule and not by chance."""

    tags: Tags
    by_secret: bool  # the rule may read one


class Taken(NamedTuple):
    """Some cards were singled out of a heap of hidden ones. They now have its first tags."""

    tags: Tags
    kinds: tuple[int | None, ...]  # of those cards, where they came into sight


class Seen(NamedTuple):
    tag: int
    kind: int
    face: int


class Narrowed(NamedTuple):
    """A hidden card is one of these, by its back, its zone or what was told of it."""

    tag: int
    cards: int  # a mask


class Told(NamedTuple):
    tag: int
    field: str
    value: str
    holds: bool
    cards: int  # those that it can be, as a mask


class Placed(NamedTuple):
    """Where cards are seen to lie on boards with an `Occupancy`, whose zones do not say."""

    pieces: tuple[tuple[int, tuple[int, ...]], ...]  # see `pieces_in_view`


class Rolled(NamedTuple):
    tags: Tags
    sides: dict[tuple[int, int], int]  # the faces in sight, by `CardTracker.spot`


class Handled(NamedTuple):
    """Cards were moved, turned, swapped or the like."""

    verb: str
    tags: Tags
    details: tuple[Any, ...] = ()


class Acted(NamedTuple):
    seat: int
    action: str | None  # None: in secret
    picks: tuple[SeenPick, ...] = ()
    after_ms: int | None = None
    # For each stage: the number, player, word or zone that was picked, the tag of a card in a row,
    # or how many cards were picked to be laid down. It is None for anything else.
    values: tuple[int | None, ...] = ()


Heard = SetEvent | SayEvent
Mixing = Shuffled | Mixed | Taken
Observation = (
    Mixing | Seen | Narrowed | Told | Placed | Rolled | Handled | Acted | PickEvent | Heard
)


class OwnStage(NamedTuple):
    """One call of `apply` by the seat itself."""

    move: str
    after_ms: int | None
    offered: tuple[str, ...]  # next, if the move is not yet whole


class PublicState(NamedTuple):
    """What the seat sees between two steps, besides the cards."""

    decision: str | None  # None once the game is over
    asked: tuple[int, ...]
    turn: int | None
    offered: tuple[str, ...]
    actions: tuple[str, ...]  # to which those moves belong, without `decline` and the like
    window: tuple[int, int] | None  # of a race
    variables: tuple[Any, ...]
    dice: tuple[Any, ...]
    scores: tuple[Any, ...] | None  # where they may give something away


class ObservedStep(NamedTuple):
    """What a seat observed from one decision, or from the start, to the next decision."""

    own: tuple[OwnStage, ...]
    notes: tuple[Observation, ...]
    public: PublicState


class TaggedTable(NamedTuple):
    """A table between two steps, with one seat's tag for each token. Nothing changes it."""

    table: Table
    tags: list[int]
    knows_all: bool = False  # see `CardTracker`


class InitialKnowledge(NamedTuple):
    """What a seat knows before the first step."""

    scene: TaggedTable  # with every secret blanked out
    first: int | None  # the instruction to begin with, unless a decision is open already
    notes: tuple[Observation, ...] = ()  # what it sees of a position
    blanks: tuple[int, ...] = ()  # the places in `Table.values` of what it does not know


class ObservationHistory(NamedTuple):
    """All that a seat has observed. Samples are made from this and nothing else."""

    viewer: int
    start: InitialKnowledge
    steps: tuple[ObservedStep, ...]
    pending: tuple[OwnStage, ...] = ()  # its own part in the decision that is open


class InheritedKnowledge(NamedTuple):
    """What the seat for which a sample was made had seen by then."""

    record: ObservationHistory
    events: tuple[Event, ...]
    tags: list[int]
