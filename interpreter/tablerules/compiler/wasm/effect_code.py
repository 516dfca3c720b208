"""Writes the code for steps that need no pause."""

from typing import assert_never

from tablerules.compiler.wasm.module import SubsetCode
from tablerules.compiler.wasm.term_code import atom, lasting, listing, slot, value, values
from tablerules.fast.runtime import (
    base,
    card_moves,
    lifetimes,
    machine,
    sight,
    table,
    turns,
    watchers,
)
from tablerules.fast.runtime.rules import NOBODY
from tablerules.model.ir import steps as ir
from tablerules.model.ir.terms import Listing, Term
from tablerules.model.types import PLAYER, TEAM, CardType, ListOf

_FACINGS = {None: table.PLAIN, True: table.FACE_UP, False: table.FACE_DOWN}


def write_effect(code: SubsetCode, effect: ir.Effect) -> None:
    code.line(_last_line(code, effect))


def _last_line(code: SubsetCode, effect: ir.Effect) -> str:
    def handled(function: object, *more: object) -> str:
        return code.call(function, *values(code, effect.terms), *more)

    match effect:
        case ir.Move() | ir.MoveFace():
            return _move(code, effect)
        case ir.TurnOver():
            return handled(card_moves.turn_cards, _FACINGS[effect.face_up])
        case ir.Swap():
            return handled(card_moves.swap_cards)
        case ir.Reverse():
            return handled(card_moves.reverse_zone)
        case ir.SetSides():
            return handled(card_moves.set_sides)
        case ir.HandBack():
            return f"{code.text(base.work)}.result = {lasting(code, effect.value)}"
        case ir.Show():
            cards = value(code, effect.cards)
            return code.call(card_moves.show_cards, cards, _seats(code, effect.audience))
        case ir.Tell():
            return _tell(code, effect)
        case ir.Say() | ir.Arrive():
            values(code, effect.terms)  # Nobody reads the words, but working them out may fail.
            return "pass"
        case ir.SetVariable(expires=True) if not effect.owner or effect.owner.type is PLAYER:
            return _expire_all(code, effect)
        case ir.SetVariable():
            new = code.atom(lasting(code, effect.value))
            return f"{slot(code, effect.variable.slot(), effect.owner)} = {new}"
        case ir.SetLocal():
            return f"{code.names[effect.local]} = {lasting(code, effect.value)}"
        case ir.ExtraTurn():
            return f"{code.call(turns.running)}.extra += 1"
        case ir.GiveTurn():
            return f"{code.call(turns.running)}.given = {value(code, effect.player)}"
        case ir.Skip():
            return f"{code.call(turns.running)}.skips[{value(code, effect.player)}] += 1"
        case ir.ReverseDirection():
            return f"{code.call(turns.running)}.direction *= -1"
        case ir.EndTurn():
            return f"if {code.call(turns.running)}.turn_end: return {code.call(turns.end_turn)}"
        case ir.EndGame():
            return f"return {code.call(machine.finish)}"
    assert_never(effect)


def _expire_all(code: SubsetCode, step: ir.SetVariable) -> str:
    variable = step.variable
    per = sight.PER_TEAM if variable.per is TEAM else sight.PER_SEAT
    per = sight.PER_CARD if isinstance(variable.per, CardType) else per
    slots = variable.first, variable.owners.start, len(variable.owners)
    seat = value(code, step.owner) if step.owner else NOBODY
    return code.call(lifetimes.expire_all, *slots, lasting(code, step.value), per, seat)


def _seats(code: SubsetCode, audience: Term | None) -> str:
    if audience:
        return value(code, audience)
    return code.text(code.module.image.items(range(code.module.rules.players)))


def _tell(code: SubsetCode, step: ir.Tell) -> str:
    listed = step.cards.type
    assert isinstance(listed, ListOf) and isinstance(listed.item, CardType)
    told = value(code, step.cards), _seats(code, step.audience), listed.item.slot(step.field)
    asked = value(code, step.value) if step.value else 0
    return code.call(watchers.tell_hint, *told, bool(step.value), asked)


def _move(code: SubsetCode, step: ir.Move | ir.MoveFace) -> str:
    landing = step.landing
    face: object = landing.face
    if isinstance(step, ir.MoveFace):
        both = atom(code, step.face)
        card, face = code.call(base.card_of, both), code.call(base.index_of, both)
    elif isinstance(step.cards, Listing) and len(step.cards.items) == 1:
        card = value(code, step.cards.items[0])
    else:
        card, cards = "", value(code, step.cards)
    how = value(code, step.zone), code.module.like(step.zone), _FACINGS[landing.face_up], face
    if card and not landing.bottom:
        return code.call(card_moves.move_card, card, *how)
    cards = listing(code, [card]) if card else cards
    told = watchers.MOVED_SORTED if landing.sorted_unseen else watchers.MOVED
    return code.call(card_moves.move_cards_to, cards, *how, landing.bottom, told)
