"""What the other packages may reach behind the public `Game` and `State`.

These are functions, so that those classes offer users nothing that a release would have to keep.
"""

from itertools import pairwise
from typing import TYPE_CHECKING

from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.engine.memo import Memo
from tablerules.engine.program import Program
from tablerules.engine.table import Table
from tablerules.engine.views import View
from tablerules.game.game import Game, State, Viewer
from tablerules.game.pickles import pack_game
from tablerules.knowledge.log_origin import LogOrigin
from tablerules.model.rules import Rules

if TYPE_CHECKING:
    from tablerules.knowledge.information_set import InformationSet
    from tablerules.knowledge.observations import ObservationHistory
    from tablerules.knowledge.observer import Observer
    from tablerules.knowledge.samples.sampler import Determinization


def rules_of(game: Game) -> Rules:
    return game._rules


def program_of(game: Game) -> Program:
    """The whole game's program. A state that began in a position's phase runs another."""
    return game._program


def packed_source(game: Game) -> bytes:
    """All that the game is made from. Equal games may differ in it, but no others are equal."""
    return pack_game(game, game._recipe)


def program_in(state: State) -> Program:
    return state._program


def table_of(state: State) -> Table:
    """The state's own table, secrets included. Clone it before changing it."""
    return state._whole_table()


def known_to(state: State, viewer: int) -> "InformationSet":
    return state._information_set(viewer)


def checkpoint(state: State) -> State:
    """A clone that keeps what the seats have worked out by now, also when the state goes on."""
    twin = state.clone()
    twin._inherit()
    return twin


def recall_in_turn(states: list[State], seat: int) -> None:
    """Work out the seat's memory at each of these moments of one game, each from the one before.

    The last only gets that of the one before it, as it may be going on in another thread.
    """
    from tablerules.game.forks import forked, steps_recalled  # Few commands need this.

    for earlier, later in pairwise(states):
        known = earlier._information_set(seat)
        known.masks()
        known.events()
        if steps_recalled(later._information_set(seat)) < steps_recalled(known):
            later._information_sets[seat] = forked(known, later._whole_table())


def present_table(state: State) -> Table:
    """A clone of the state's table, without its log and history."""
    return state._table.clone(with_past=False)


def lasting_view(state: State, seat: Viewer, remember: bool, memo: Memo) -> View:
    """Return a view that shares its unchanged parts with the seat's earlier ones."""
    return state._view(seat, remember, memo)


def stages_begun(state: State, seat: int) -> list[str]:
    """The stages so far of the seat's unfinished move. Empty between whole moves."""
    return state._begun(seat)


def observer_of(state: State, viewer: int) -> "Observer":
    """A new observer, which has yet to read the state's log."""
    from tablerules.knowledge.observer import Observer  # Checking a ruleset needs none of this.

    observer = Observer(state._origin.table.clone(), viewer)
    if not state._origin.fresh:
        observer.start_from_position()
    return observer


def fuel_used(state: State) -> int:
    """The steps of work that the latest move, or look at the scores, took."""
    return WORK_PER_MOVE - state._table.fuel


def quick_sample(state: State, seat: int, seed: int, recall: int | None = None) -> State:
    """Return a sample for a search. It owes nothing to a secret, but is less often exact."""
    return state._sample(seat, seed, recall, quick=True)


def masks_by_sight(state: State, seat: int) -> list[int]:
    """The cards that each token may be, for a seat that follows the cards but deduces nothing."""
    return state._information_set(seat).masks_by_sight()


def with_table(state: State, table: Table) -> State:
    """A state of the same game, whose past is not known."""
    table.log = []
    return State(state.game, state._program, table, LogOrigin(table.clone()))


def record_of(state: State, seat: int) -> "ObservationHistory":
    """All that the seat has observed."""
    return state._information_set(seat).record()


def true_determinization(state: State, seat: int) -> "Determinization":
    """The state's own table, secrets included, in the form of the seat's determinizations."""
    from tablerules.knowledge.masks import masks_for  # Most commands start without these.
    from tablerules.knowledge.samples.sampler import Determinization

    table, (_, tags) = state._table, state._information_set(seat).latest()
    of_kind = masks_for(table.rules).of_kind
    return Determinization(table, [of_kind[kind] for kind in table.kinds], tags)
