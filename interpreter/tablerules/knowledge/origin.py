"""Where a state's log begins, and what a seat had observed by then."""

from typing import NamedTuple

from tablerules.engine.table import Table
from tablerules.knowledge.events import Event
from tablerules.knowledge.observations import Note, OwnStage, Step


class Scene(NamedTuple):
    """A table between two steps, with one seat's tag for each token. Nothing changes it."""

    table: Table
    tags: list[int]
    knows_all: bool = False  # see `Lookout`


class Start(NamedTuple):
    """What a seat knows before the first step."""

    scene: Scene  # with every secret blanked out
    first: int | None  # the instruction to begin with, unless a decision is open already
    notes: tuple[Note, ...] = ()  # what it sees of a position
    blanks: tuple[int, ...] = ()  # the places in `Table.values` of what it does not know


class Record(NamedTuple):
    """All that a seat has observed. Samples are made from this and nothing else."""

    viewer: int
    start: Start
    steps: tuple[Step, ...]
    pending: tuple[OwnStage, ...] = ()  # its own part in the decision that is open


class Recollection(NamedTuple):
    """What the seat for which a sample was made had seen by then."""

    record: Record
    events: tuple[Event, ...]
    tags: list[int]


class Origin(NamedTuple):
    """The table as it was before the log's first entry."""

    table: Table
    first: int | None = None  # as in `Start`
    fresh: bool = False  # all cards are out of play, in the order of the card list
    recollection: Recollection | None = None
    exact: bool = True  # see `State.exact`

    def recollection_of(self, viewer: int) -> Recollection | None:
        known = self.recollection
        return known if known and known.record.viewer == viewer else None
