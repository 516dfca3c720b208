"""Makes a saved game's moves again, under its own rules or under others."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from tablerules.compiler.loader import Compiled
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.wording import joined
from tablerules.engine.table import ACTION
from tablerules.game.game import Game, State, Viewer
from tablerules.game.internals import program_of, table_of
from tablerules.model.faults import IllegalMove
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.secrecy import holds_cards
from tablerules.model.value_words import with_full_stop
from tablerules.records import SavedGameError
from tablerules.records.reading import SavedGame, SavedMove
from tablerules.records.recording import Recording, Start
from tablerules.records.saved_views import view_data
from tablerules.source.ruleset_source import RulesetSource, read_resolved
from tablerules.source.variants.cell_settings import is_cell

_TABLE = ("zones", "variables")


@dataclass(frozen=True)
class FailedMove:
    """Describes the first saved move that cannot be made as it was."""

    number: int  # The file's moves are numbered from 1.
    move: SavedMove
    reason: str
    details: str  # These may depend on what the mover knows.
    open_to: frozenset[Viewer]

    def shown(self, viewer: Viewer) -> str | None:
        """Return the move's text, unless it may be a secret."""
        return self.move.move if viewer in self.open_to else None

    def told(self, viewer: Viewer) -> str:
        move = f"move {self.number} (seat {self.move.seat + 1}"
        if viewer in self.open_to:
            ending = f": {self.details}" if self.details else "."
            return f"{move}: {self.move.move}) {self.reason}{ending}"
        return f"{move}) {self.reason}. It may be a secret; `replay --seat all` names it."


@dataclass(frozen=True)
class Restored:
    recording: Recording  # It ends before the move that failed, if one did.
    stop: FailedMove | None
    notes: list[str] = field(default_factory=list)


def own_rules(saved: SavedGame) -> RulesetSource:
    return read_resolved(saved.ruleset, f"{saved.path} (its ruleset)")


def restore(saved: SavedGame, loaded: tuple[RulesetSource, Game] | None = None) -> Restored:
    """Restore the game. Raise RulesetError if it cannot start, and SavedGameError if damaged.

    Whoever has `loaded` the very same rules with its options can hand them in.
    """
    if loaded:
        start = Start(*loaded, saved.seed, saved.options, saved.position, saved.script)
    else:
        start = _start(saved, own_rules(saved), saved.options)
    restored = _make_moves(start, saved.moves)
    if restored.stop:
        restored = _with_saved_outcomes(saved, restored, saved.moves) or restored
    restored.recording.keep_notes(saved.notes)
    if restored.stop is None and saved.scores is not None:
        with suppress(RulesetError):
            _check_table(saved, restored.recording.state)
            if (scores := restored.recording.state.scores) != saved.scores:
                restored.notes.append(
                    _rescored(saved.scores, scores, restored.recording.state.over)
                )
    return restored


def _check_table(saved: SavedGame, state: State) -> None:
    """Notice moves that are missing from the end, which no single move's checksum shows."""
    if None not in saved.views:
        return
    then, now = view_data(saved.views[None]), view_data(state.view("spectator"))
    if any(then[part] != now[part] for part in _TABLE):
        raise SavedGameError(f'"{saved.path}" is damaged: its moves do not lead to its table')


def _rescored(saved: list[int], scores: list[int], over: bool) -> str:
    if not over:  # The scores of a game under way may be secret.
        return "The scores are no longer the ones that were saved."
    return f"The scores were saved as {joined(map(str, saved))}, not {joined(map(str, scores))}."


def restore_under(
    saved: SavedGame, rules: RulesetSource, changes: Mapping[str, object]
) -> Restored:
    """Make the same moves under other rules or options, where only their legality counts."""
    known = rules.tree["options"]
    kept = {name: value for name, value in saved.options.items() if name in known or is_cell(name)}
    moves = [move._replace(check=None) for move in saved.moves]
    seeded = _make_moves(_start(saved, rules, {**kept, **changes}), moves)
    restored = _with_saved_outcomes(saved, seeded, moves)
    if restored is None:
        restored = seeded
        seeded.notes.append("The saved outcomes do not fit these rules, so the cards differ.")
    restored.recording.keep_notes(saved.notes)
    if lost := [name for name in saved.options if name not in kept]:
        restored.notes.append(f"These rules have no option {joined(lost, 'or')}.")
    return restored


def _start(saved: SavedGame, rules: RulesetSource, options: Mapping[str, object]) -> Start:
    game = Compiled(rules, len(saved.seats), options).game
    return Start(rules, game, saved.seed, options, saved.position, saved.script)


def _with_saved_outcomes(
    saved: SavedGame, seeded: Restored, moves: list[SavedMove]
) -> Restored | None:
    """Take chance from the file where the seed gives something else, if that fits."""
    if _has_outcomes(seeded, saved.outcomes):
        return seeded
    with suppress(RulesetError):
        scripted = _make_moves(replace(seeded.recording.start, chance=saved.outcomes), moves)
        if _has_outcomes(scripted, saved.outcomes):
            return scripted
    return None


def _has_outcomes(restored: Restored, outcomes: tuple[str, ...]) -> bool:
    given = restored.recording.state.chance_history
    return all(map(str.__eq__, given, outcomes))


def _make_moves(start: Start, moves: list[SavedMove]) -> Restored:
    recording = Recording(start)
    for count, move in enumerate(moves):
        if failure := _failure(recording, move):
            recording.rewind(count)
            stop = FailedMove(
                count + 1, move, *failure, _who_may_know(recording.state, move, failure[1])
            )
            return Restored(recording, stop)
    return Restored(recording, None)


def _who_may_know(state: State, move: SavedMove, details: str) -> frozenset[Viewer]:
    """Return the viewers to whom neither the move nor why it fails can give anything away."""
    table, seats, mover = table_of(state), range(state.game.players), move.seat
    everyone: list[Viewer] = [*seats, "spectator"]
    decision, found = table.decision, frozenset[Viewer](["all", mover])
    if decision is None or mover not in table.drafts:
        return found
    begun, name = table.drafts[mover][ACTION], move.move.partition(" ")[0]
    actions = [begun] if begun else [one for one in decision.actions if one.name == name]
    if decision.together or any(action.secret for action in actions or decision.actions):
        return found
    picks_cards = any(holds_cards(stage.type) for action in actions for stage in action.stages)
    reasons = (
        condition.reason
        for action in Parts(program_of(state.game).checked).actions
        for condition in action.conditions
    )
    fixed = {with_full_stop("".join(map(str, parts))) for parts, values in reasons if not values}
    if actions and not picks_cards and details in {"", *fixed}:
        return found.union(everyone)
    with suppress(RulesetError):
        views = {viewer: state.view(viewer) for viewer in everyone}
        sights = {viewer: (view.zones, view.variables) for viewer, view in views.items()}
        return found.union(viewer for viewer in everyone if sights[viewer] == sights[mover])
    return found


def _failure(recording: Recording, move: SavedMove) -> tuple[str, str] | None:
    try:
        recording.play(move.seat, move.move, move.after_ms)
    except IllegalMove as refusal:
        return "is no longer legal", str(refusal)
    except RulesetError as fault:
        found = fault.diagnostics[0]
        return f"runs into a fault at {found.span}", f"{found.message}."
    if move.check not in (None, recording.steps[-1].check):
        return "no longer leads to the table that was saved", ""
    return None
