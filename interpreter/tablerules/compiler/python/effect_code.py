"""Writes the code for steps that need no pause."""

from typing import assert_never

from tablerules.compiler.python.module import PythonCode, as_tuple
from tablerules.compiler.python.term_code import atom, owned, value, values
from tablerules.engine import card_moves, lifetimes, log, turns
from tablerules.engine.machine import finish
from tablerules.model.ir import steps as ir
from tablerules.model.ir.terms import Contents, Listing
from tablerules.model.rules import ON_TOP
from tablerules.model.types import CardType, FaceOf


def write_effect(code: PythonCode, effect: ir.Effect) -> None:
    code.line(_last_line(code, effect))


def _last_line(code: PythonCode, effect: ir.Effect) -> str:
    def handled(function: object, *more: str) -> str:
        return code.call(function, "t", *values(code, effect.terms), *more)

    match effect:
        case ir.Move():
            return _move(code, effect)
        case ir.MoveFace():
            return _move_face(code, effect)
        case ir.TurnOver():
            return handled(card_moves.turn_cards, str(effect.face_up))
        case ir.Swap():
            return handled(card_moves.swap_cards)
        case ir.Reverse():
            return handled(card_moves.reverse_zone)
        case ir.SetSides():
            return handled(card_moves.set_sides)
        case ir.HandBack():
            return f"t.result = {value(code, effect.value)}"
        case ir.Show():
            return logged(log.SHOW, *[*values(code, effect.terms), "None"][:2])
        case ir.Tell():
            cards, seats = (
                value(code, effect.cards),
                effect.audience and value(code, effect.audience),
            )
            asked = as_tuple(values(code, [*filter(None, [effect.value])]))
            return logged(log.TELL, cards, seats, code.module.constant(effect.field), asked)
        case ir.Say():
            words = code.module.constant(effect.parts)
            return logged(log.SAY, words, as_tuple(values(code, effect.values)))
        case ir.SetVariable() if effect.expires:
            return _expire(code, effect)
        case ir.SetVariable():
            return _set(code, effect)
        case ir.SetLocal():
            return f"{code.names[effect.local]} = {value(code, effect.value)}"
        case ir.ExtraTurn():
            return f"{code.call(turns.running, 't')}.extra += 1"
        case ir.GiveTurn():
            return f"{code.call(turns.running, 't')}.given = {value(code, effect.player)}"
        case ir.Skip():
            return f"{code.call(turns.running, 't')}.skips += ({value(code, effect.player)},)"
        case ir.ReverseDirection():
            return f"{code.call(turns.running, 't')}.direction *= -1"
        case ir.EndTurn():
            ending = code.store(handled(turns.end_turn))
            return f"if {ending} != {turns.ENDING}: return {ending}"
        case ir.EndGame():
            return f"return {handled(finish)}"
        case ir.Arrive():
            return "t.seeking = False"
    assert_never(effect)


def logged(*entry: object) -> str:
    return f"t.log.append({as_tuple([*map(str, entry)])})"


def _move(code: PythonCode, move: ir.Move) -> str:
    cards, landing = move.cards, code.module.constant(move.landing)
    if isinstance(cards, Listing) and len(cards.items) == 1 and not move.landing.bottom:
        card, target = values(code, (cards.items[0], move.zone))
        return code.call(card_moves.move_card, "t", card, target, landing)
    if isinstance(cards, Contents) and move.landing is ON_TOP:
        return code.call(card_moves.move_all, "t", *values(code, (cards.zone, move.zone)))
    listed, target = atom(code, cards), value(code, move.zone)
    return f"if {listed}: {code.call(card_moves.move_cards, 't', listed, target, landing)}"


def _move_face(code: PythonCode, move: ir.MoveFace) -> str:
    assert isinstance(move.face.type, FaceOf)
    face, target = atom(code, move.face), value(code, move.zone)
    faces = range(len(move.face.type.card.faces))
    landings = code.module.constant([move.landing._replace(face=index) for index in faces])
    return code.call(card_moves.move_cards, "t", f"{face}[:1]", target, f"{landings}[{face}[1]]")


def _expire(code: PythonCode, step: ir.SetVariable) -> str:
    is_one = step.owner and isinstance(step.owner.type, CardType)
    owner = value(code, step.owner) if step.owner else "None"
    function = lifetimes.expire if is_one else lifetimes.expire_all
    return code.call(function, "t", code.module.constant(step.variable), owner)


def _set(code: PythonCode, setting: ir.SetVariable) -> str:
    variable, new = setting.variable, atom(code, setting.value)
    if not log.is_logged(variable):
        return f"{code.state('V')}[{owned(code, variable.slot(), setting.owner)}] = {new}"
    owner = atom(code, setting.owner) if setting.owner else "0"
    code.line(logged(log.SET, code.module.constant(variable), owner, new, variable.quiet))
    return f"{code.state('V')}[{variable.slot()} + {owner}] = {new}"
