"""The loop that runs every ruleset."""

from itertools import groupby

from tablerules.diagnostics.catalogue.playing import RUNAWAY
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.limits import STEPS_PER_MOVE
from tablerules.diagnostics.wording import counted
from tablerules.engine.faults import Fault
from tablerules.engine.program import PAUSE, Program
from tablerules.engine.table import CALL, Table

_STEPS = range(STEPS_PER_MOVE)
_CALLS_SHOWN = 8
_MOVES_SHOWN = 12


def run(table: Table, program: Program, following: int) -> None:
    """Run instructions until the game needs a move or an outcome, or is over."""
    instructions = program.instructions
    frames = table.frames
    for _ in _STEPS:
        following = instructions[following](table, frames[-1])
        if following < 0:
            return
    message = f"the rules run {STEPS_PER_MOVE:,} steps without asking for a move"
    raise Fault(RUNAWAY, message, program.places[following])


def finish(table: Table) -> int:
    table.over = True
    table.decision, table.asked, table.drafts, table.to_move = None, {}, {}, []
    table.frames.clear()
    table.turns.clear()
    return PAUSE


def explain(fault: Fault, table: Table, program: Program) -> RulesetError:
    """A fault with its place, the calls that led there, and the game that shows it."""
    # The lowest two frames are the game itself, and `setup` or `play`.
    calls = [program.calls[call] for call, _ in groupby(f[CALL] for f in table.frames[:1:-1])]
    hints = [f"in {name}, from {span}" for name, span in calls[:_CALLS_SHOWN]]
    settings = [counted(table.rules.players, "player"), f"seed {table.seed}"]
    settings += [
        f"{option.name}={option.value}"
        for option in table.rules.options.values()
        if option.value != option.default
    ]
    moves = [f"seat {seat + 1}: {move}" for seat, move, _ in table.history[-_MOVES_SHOWN:]]
    hints.append(f"it happens with {', '.join(settings)}")
    if moves:
        ending = ", ending with" if len(table.history) > len(moves) else ":"
        hints.append(f"after {counted(len(table.history), 'move')}{ending} {'; '.join(moves)}")
    return RulesetError([fault.located(program.span, hints)])
