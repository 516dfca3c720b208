"""The loop that runs every ruleset."""

from itertools import groupby

from tablerules.diagnostics.catalogue.play_problems import RUNAWAY
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.limits import STEPS_PER_MOVE
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import counted
from tablerules.engine.program import PAUSE, Program
from tablerules.engine.table import CALL, Table
from tablerules.model.faults import Fault

_INSTRUCTIONS = range(STEPS_PER_MOVE // 2)  # each is at least two steps, as a loop's test and body
_CALLS_SHOWN = 8
_MOVES_SHOWN = 12


def run(table: Table, program: Program, following: int) -> None:
    """Run instructions until the game needs a move or an outcome, or is over."""
    instructions = program.instructions
    frames = table.frames
    for _ in _INSTRUCTIONS:
        following = instructions[following](table, frames[-1])
        if following < 0:
            return
    message = f"the rules run {STEPS_PER_MOVE:,} steps without asking for a move"
    raise Fault(RUNAWAY, message, program.places[following])


def finish(table: Table) -> int:
    table.over = True
    table.decision, table.asked, table.drafts = None, {}, {}
    table.frames.clear()
    table.turns.clear()
    return PAUSE


def _calls(fault: Fault, table: Table, program: Program) -> list[tuple[str, Span]]:
    """The procedures that were running, the innermost first."""
    # The lowest two frames are the game itself, and `setup` or `play`.
    calls = [call for frame in table.frames[2:] for call in program.calls[frame[CALL]]]
    written_out = [call for callers, _ in fault.lines() for call in callers if call[0]]
    named = [(name, span) for name, span in [*calls, *fault.callers, *written_out][::-1] if name]
    return [call for call, _ in groupby(named)][:_CALLS_SHOWN]


def explain(fault: Fault, table: Table, program: Program) -> RulesetError:
    """A fault with its place, the calls that led there, and the game that shows it."""
    hints = [f"in {name}, from {span}" for name, span in _calls(fault, table, program)]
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
