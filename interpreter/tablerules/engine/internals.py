"""What the other packages may reach behind the public `Game` and `State`.

These are functions, so that those classes offer users nothing that a release would have to keep.
"""

from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.engine.game import Game
from tablerules.engine.program import Program
from tablerules.engine.state import State
from tablerules.engine.table import Table
from tablerules.model.rules import Rules


def rules_of(game: Game) -> Rules:
    return game._rules


def program_of(game: Game) -> Program:
    """The whole game's program. A state that began in a position's phase runs another."""
    return game._program


def program_in(state: State) -> Program:
    return state._program


def require_samples(game: Game) -> None:
    """Raises RulesetError if the game has secrets that `State.sample` cannot deal anew."""
    game._require_samples()


def table_of(state: State) -> Table:
    """The state's own table, secrets included. Clone it before changing it."""
    return state._table


def stages_begun(state: State, seat: int) -> list[str]:
    """The stages so far of the seat's unfinished move. Empty between whole moves."""
    return state._begun(seat)


def fuel_used(state: State) -> int:
    """The steps of work that the latest move, or look at the scores, took."""
    return WORK_PER_MOVE - state._table.fuel
