"""Where a state's log begins. Every game has one, so it does not wait for the events to load."""

from typing import TYPE_CHECKING, NamedTuple

from tablerules.engine.table import Table

if TYPE_CHECKING:
    from tablerules.knowledge.observations import InheritedKnowledge


class LogOrigin(NamedTuple):
    """The table as it was before the log's first entry."""

    table: Table
    first: int | None = None  # as in `InitialKnowledge`
    fresh: bool = False  # all cards are out of play, in the order of the card list
    inherited: "InheritedKnowledge | None" = None
    exact: bool = True  # see `State.exact`

    def inherited_by(self, viewer: int) -> "InheritedKnowledge | None":
        known = self.inherited
        return known if known and known.record.viewer == viewer else None
