"""The loop that runs every ruleset."""

import json
from dataclasses import replace
from itertools import groupby

from tablerules.diagnostics.catalogue import RUNAWAY
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.limits import STEPS_PER_MOVE, WORK_PER_MOVE
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import counted
from tablerules.engine.chance import script_of
from tablerules.engine.moves.decisions import make_move
from tablerules.engine.program import PAUSE, Program
from tablerules.engine.table import CALL, Table
from tablerules.model.faults import Fault
from tablerules.model.ir.instructions import INSTRUCTIONS_PER_ROUND, ROUNDS_PER_MOVE
from tablerules.source.variants.blame import blamed_in_play

_ROUNDS = range(ROUNDS_PER_MOVE)
_CALLS_SHOWN = 8
_MOVES_SHOWN = 12
_OUTCOMES_SHOWN = 60


class SettingsHint(str):
    """The hint of a fault that names its player count and other settings."""


def run(table: Table, program: Program, following: int) -> None:
    """Run instructions until the game needs a move or an outcome, or is over."""
    instructions = program.instructions
    frames = table.frames
    for _ in _ROUNDS:
        done: list[int] = []
        while following not in done and len(done) < INSTRUCTIONS_PER_ROUND:
            done.append(following)
            following = instructions[following](table, frames[-1])
            if following < 0:
                return
    message = f"the rules run {STEPS_PER_MOVE:,} steps without asking for a move"
    raise Fault(RUNAWAY, message, program.cut.instructions[following].span)


def begin(table: Table, program: Program, first: int) -> None:
    table.frames.append([PAUSE, 0])
    run(table, program, first)


def play_stage(table: Table, program: Program, seat: int, move: str, after_ms: int | None) -> bool:
    """Make a legal move outside a `State`. Says whether the game went on to its next decision."""
    decision, table.decision, table.fuel = table.decision, None, WORK_PER_MOVE
    assert decision is not None
    following = make_move(table, decision, seat, table.drafts[seat], move, after_ms)
    if following >= 0:
        run(table, program, following)
    if table.over or table.decision is not None:
        return True
    table.decision = decision
    return False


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
    return [call for call, _ in groupby(named)]


def explain(fault: Fault, table: Table, program: Program) -> RulesetError:
    """A fault with its place, the calls that led there, and the game that shows it."""
    calls = _calls(fault, table, program)
    hints = [f"in {name}, from {span}" for name, span in calls[:_CALLS_SHOWN]]
    hints.append(_game_hint(table))
    if not table.start_settings.discreet:
        hints += [*_chance_hints(table), *_move_hints(table)]
    found = fault.located(program.span, hints)
    found = replace(found, callers=(*found.callers, *(span for _, span in calls)))
    source = program.source
    return RulesetError([blamed_in_play(source, found, table.rules.players) if source else found])


def _game_hint(table: Table) -> str:
    rules, (position, script, sample, _, discreet) = table.rules, table.start_settings
    settings = [counted(rules.players, "player")]
    # Under manual chance, the seed only orders the `rest` of a position.
    if not (sample or discreet) and (position or not table.manual):
        settings.append(f"seed {table.seed}")
    settings += [
        f"{one.name}={one.value}" for one in rules.options.values() if one.value != one.default
    ]
    settings += [f"{cell}={value}" for cell, value in rules.cells.items()]
    if position:
        settings.append(f"the position at {position}" if position.text else "the given position")
    if script or table.manual:
        settings.append("manual chance" if table.manual else "scripted chance")
    if sample:
        seat, seed, recall = sample
        more = "" if recall is None else f", recall={recall}"
        settings.append(f"in the state that sample({seat}, seed={seed}{more}) gave")
    return SettingsHint(f"it happens with {', '.join(settings)}")


def _chance_hints(table: Table) -> list[str]:
    outcomes = script_of(table) if table.manual else table.start_settings.script
    if len(outcomes) > _OUTCOMES_SHOWN:
        whence = "state.chance_history" if table.manual else "the same list"
        return [f"start with chance={whence}, which has {len(outcomes):,} outcomes"]
    return [f"start with chance={json.dumps(outcomes, ensure_ascii=False)}"] if outcomes else []


def move_in_words(played: tuple[int, str, int | None]) -> str:
    seat, move, time = played
    return f"seat {seat + 1}: {move}" + ("" if time is None else f" after {time} ms")


def _move_hints(table: Table) -> list[str]:
    made = table.history[table.start_settings.moves :]
    moves = [*map(move_in_words, made[-_MOVES_SHOWN:])]
    ending = ", ending with" if len(made) > len(moves) else ":"
    return [f"after {counted(len(made), 'move')}{ending} {'; '.join(moves)}"] if made else []
