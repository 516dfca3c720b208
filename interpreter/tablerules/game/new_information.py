"""Tells whether a seat may have learned something between two states of one game."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tablerules.engine import log
from tablerules.engine.machine import play_stage
from tablerules.engine.sight import sees
from tablerules.engine.table import Action, Bound, Table
from tablerules.game.game import State
from tablerules.knowledge.events import PickEvent
from tablerules.knowledge.masks import masks_for
from tablerules.knowledge.observations import (
    Acted,
    Heard,
    Narrowed,
    Observation,
    Rolled,
    Seen,
    Shuffled,
    Taken,
    Told,
)
from tablerules.knowledge.pointers import cards_in, live_values
from tablerules.knowledge.possible_cards import PossibleCards
from tablerules.knowledge.public_state import shown_scores
from tablerules.knowledge.samples.candidates import is_legal
from tablerules.knowledge.secret_reads import Key, Reads, ReadTracker
from tablerules.model.faults import Fault
from tablerules.model.ir.secrecy import holds_cards
from tablerules.model.rules import Asking
from tablerules.model.types import Type

_SAMPLES = 8


def revealed(
    earlier: State, later: State, seat: int, with_whole_past: State | None = None
) -> str | None:
    """Says what kind of thing the seat has learned, in words that give none of it away.

    If both states have only a recent past, `with_whole_past` is the earlier one as it really is.
    """
    before, after = earlier._information_set(seat).record(), later._information_set(seat).record()
    steps = after.steps[len(before.steps) :]
    notes = [note for step in steps for note in step.notes]
    masks, tags = earlier._information_set(seat).masks()
    table = earlier._table
    if _shows_new_cards(table, seat, masks, notes):
        return "hidden cards have been seen"
    drew = table.draws != later._table.draws or table.script != later._table.script
    if any(
        isinstance(note, PickEvent) or (isinstance(note, Rolled) and note.sides) for note in notes
    ):
        return "chance has given an outcome"
    kinds = [before.steps[-1].public.decision, *(step.public.decision for step in steps)]
    if kinds[0] == Asking.RACE.value:
        return "the race has been seen"
    for kind, step in zip(kinds, steps, strict=False):
        acts = (note for note in step.notes if isinstance(note, Acted) and note.action)
        if kind == Asking.SEALED.value and any(acted.seat != seat for acted in acts):
            return "the others' sealed choices have been shown"
    if drew and any(isinstance(note, Heard) for note in notes):
        return "chance has given an outcome"
    shuffled = any(isinstance(note, Shuffled) for note in notes)
    known = [-1 if shuffled else masks[tag] for tag in tags]
    if _reads_secrets(earlier, later, seat, known) or (
        steps and _keeps_secrets(with_whole_past or earlier, seat)
    ):
        return "the rules have acted on something hidden"
    return None


def _shows_new_cards(
    table: Table, seat: int, masks: list[int], notes: Sequence[Observation]
) -> bool:
    sets, kinds = masks_for(table.rules), table.rules.kinds
    memory = PossibleCards(sets, masks)
    dice = (die for kind in table.rules.card_types.values() if kind.is_die for die in kind.tokens)
    under_cups = not all(sees(table, seat, die) for die in dice)
    for note in notes:
        match note:
            case Seen(tag, kind, _):
                if memory.masks[tag] & ~sets.of_kind[kind] or (
                    under_cups and kinds[kind].type.is_die
                ):
                    return True
            case Narrowed(tag, cards) | Told(tag, _, _, _, cards):
                if memory.masks[tag] & ~cards or (under_cups and isinstance(note, Told)):
                    return True
            case Taken(tags, seen):
                certain = [sets.only_kind(memory.masks[tag]) for tag in tags]
                if any(
                    kind is not None and seen.count(kind) > certain.count(kind) for kind in seen
                ):
                    return True
        memory.follow(note)
    return False


class _Moves(log.Reader):
    """Looks at whatever made the moves legal."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def act(self, seat: int, action: Action, bound: Bound, after_ms: int | None) -> None:
        if after_ms is None:
            is_legal(self._table, action, bound)


def _reads_secrets(earlier: State, later: State, seat: int, masks: list[int]) -> bool:
    """Says whether the moves, made again, read a secret. That may show in anything that follows."""
    table, program, reads = earlier._table.clone(), earlier._program, Reads()
    keys: dict[int, Key] = {card: card for card in range(len(masks))}
    trackers: list[ReadTracker] = []

    def track(one: Table) -> ReadTracker:
        trackers.append(tracker := ReadTracker(one, keys, reads))
        tracker.track_variables(seat)
        return tracker

    with suppress(Fault):
        for mover, move, after_ms in later._table.history[len(table.history) :]:
            before, ahead = table, table.clone()
            if mover == seat or play_stage(ahead, program, mover, move, after_ms):
                # What another seat's stages offer it is no part of what this seat sees.
                table = table.clone()
                track(table).running = table, seat
                play_stage(table, program, mover, move, after_ms)
                track(before)
                _Moves(before).read(table.log[len(before.log) :][: len(before.asked)])
            else:
                table = ahead
        if later.over or table.rules.scores_always_shown:
            table = table.clone()
            track(table)
            shown_scores(table, program)
    sets, first, kinds = masks_for(table.rules), earlier._table, table.kinds
    for card in (card for card in range(len(masks)) if card in reads):
        if not sees(first, seat, card) or not sees(table, seat, card):
            is_die = table.rules.kinds[kinds[card]].type.is_die
            alike = (sets.alike(kinds[card], face, (slot,)) for face, slot in reads[card])
            if is_die or any(masks[card] & ~cards for cards in alike):
                return True
    return any(tracker.has_read_variable for tracker in trackers)


def _keeps_secrets(state: State, seat: int) -> bool:
    """Says whether a local that is still to be read holds something that the seat does not know."""

    def locals_of(one: State) -> list[tuple[Type, Any]]:
        return [*live_values(one._table, one._program)][len(table.rules.variables) :]

    table = state._table
    held = (card for one in locals_of(state) for card in cards_in(table.rules, *one))
    if not all(sees(table, seat, card) for card in held):
        return True
    if all(holds_cards(type_) for type_, _ in locals_of(state)):
        return False
    states = [state, *(state._sample(seat, seed, None, quick=True) for seed in range(_SAMPLES))]
    plain = [[one for one in locals_of(each) if not holds_cards(one[0])] for each in states]
    return plain.count(plain[0]) < len(plain)
