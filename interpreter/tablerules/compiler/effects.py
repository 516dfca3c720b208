"""Writes the code for steps that need no pause."""

from bisect import insort
from collections.abc import Callable

from tablerules.compiler.expressions import atom, owned, value, values
from tablerules.compiler.writing import Code, as_tuple
from tablerules.engine import card_moves, log, turns
from tablerules.engine.machine import finish
from tablerules.language.terms import Effect, Term
from tablerules.model.rules import BACK, NO_FACE, ON_TOP, SeenBy, ZoneKind
from tablerules.model.types import CardType, FaceOf


def write_effect(code: Code, effect: Effect) -> None:
    code.line(_WRITERS[effect.op](code, effect), effect.span)


def _move(code: Code, effect: Effect) -> str:
    cards, zone = effect.args
    if cards.op == "tuple" and len(cards.args) == 1 and effect.data is ON_TOP:
        card, target, kind = atom(code, cards.args[0]), atom(code, zone), code.scope.zone_kind(zone)
        if kind is None or isinstance(kind.per, CardType):
            return code.call(card_moves.move_card, "t", card, target)
        return _move_card(code, effect, card, target, kind)
    if cards.op == "contents" and effect.data is ON_TOP:
        return code.call(card_moves.move_all, "t", value(code, cards.args[0]), value(code, zone))
    listed, target = atom(code, cards), value(code, zone)
    move = code.call(card_moves.move_cards, "t", listed, target, code.module.constant(effect.data))
    return f"if {listed}: {move}"


def _move_card(code: Code, effect: Effect, card: str, target: str, kind: ZoneKind) -> str:
    """`move_card` written out, with only what this kind of zone needs."""
    zones, where, constant = code.state("Z"), code.state("W"), code.module.constant
    source, moved, cards = (code.temporary() for _ in range(3))
    code.line(f"{source} = {where}[{card}]; {where}[{card}] = {target}; {moved} = ({card},)")
    if _is_on_top(effect.args[0].args[0]):
        code.line(f"{zones}[{source}] = {zones}[{source}][:-1]")
    else:
        rest = f"{cards} = [*{zones}[{source}]]; {cards}.remove({card})"
        code.line(f"{rest}; {zones}[{source}] = tuple({cards})")
    code.line("if t.known: t.known = {}")
    code.line(
        f"if {card} in t.turned: {code.call(card_moves.lay, 't', card, 'None', str(NO_FACE))}"
    )
    if kind.ordered:
        code.line(f"{zones}[{target}] += {moved}")
    else:
        insert = code.call(insort, cards, card, f"key={code.state('K')}.__getitem__")
        code.line(f"{cards} = [*{zones}[{target}]]; {insert}; {zones}[{target}] = tuple({cards})")
    refusals = []
    if kind.capacity is not None:
        refusals.append(f"len({zones}[{target}]) > {constant(kind.capacity)}")
    if kind.only is not None:
        refusals.append(f"{code.state('K')}[{card}] not in {constant(kind.only)}")
    if refusals:
        check = code.call(card_moves.check, "t", moved, target)
        code.line(f"if {' or '.join(refusals)}: {check}", effect.span)
    return _logged(log.MOVE, moved, target, constant(ON_TOP))


def _is_on_top(card: Term) -> bool:
    """Whether it is the last card of whichever zone it lies in."""
    card = card.args[0] if card.op == "present" else card
    is_top = card.op == "builtin" and card.data.usage == "top(list)"
    return is_top and card.args[0].op == "contents"


def _move_face(code: Code, effect: Effect) -> str:
    (moved, zone), constant = effect.args, code.module.constant
    assert isinstance(moved.type, FaceOf)
    face, target, names = atom(code, moved), atom(code, zone), moved.type.card.faces
    landings = [effect.data._replace(face=index) for index in range(len(names))]
    if effect.data.bottom or effect.data.face_up is not None:
        return code.call(
            card_moves.move_cards, "t", f"{face}[:1]", target, f"{constant(landings)}[{face}[1]]"
        )
    facings = [False if name == BACK else None for name in names]
    return code.call(card_moves.play_face, "t", face, target, constant(landings), constant(facings))


def _handle(function: object, with_data: bool = False) -> Callable[[Code, Effect], str]:
    def write(code: Code, effect: Effect) -> str:
        data = [code.module.constant(effect.data)] if with_data else []
        return code.call(function, "t", *values(code, effect.args), *data)

    return write


def _logged(*entry: object) -> str:
    return f"t.log.append({as_tuple([*map(str, entry)])})"


def _show(code: Code, effect: Effect) -> str:
    cards, audience = [*values(code, effect.args), "None"][:2]
    return _logged(log.SHOW, cards, audience)


def _say(code: Code, effect: Effect) -> str:
    return _logged(log.SAY, code.module.constant(effect.data), as_tuple(values(code, effect.args)))


def _set(code: Code, effect: Effect) -> str:
    variable, new = effect.data, atom(code, effect.args[0])
    if variable.quiet or variable.seen_by is SeenBy.NOBODY:
        slot = owned(code, variable.first, variable.owners, effect.args[1:])
        return f"{code.state('V')}[{slot}] = {new}"
    owner = atom(code, effect.args[1]) if variable.per else "0"
    code.line(_logged(log.SET, code.module.constant(variable), owner, new))
    return f"{code.state('V')}[{variable.slot()} + {owner}] = {new}"


def _assign(code: Code, effect: Effect) -> str:
    return f"{code.scope.names[effect.data]} = {value(code, effect.args[0])}"


def _on_turns(change: str) -> Callable[[Code, Effect], str]:
    return lambda code, effect: (
        code.call(turns.running, "t") + change.format(*values(code, effect.args))
    )


_WRITERS: dict[str, Callable[[Code, Effect], str]] = {
    "move": _move,
    "move_face": _move_face,
    "turn": _handle(card_moves.turn_cards, with_data=True),
    "swap": _handle(card_moves.swap_cards),
    "reverse": _handle(card_moves.reverse_zone),
    "show": _show,
    "say": _say,
    "set": _set,
    "let": _assign,
    "assign": _assign,
    "extra_turn": _on_turns(".extra += 1"),
    "give_turn": _on_turns(".given = {}"),
    "skip": _on_turns(".skips += ({},)"),
    "reverse_direction": _on_turns(".direction *= -1"),
    "end_turn": lambda code, effect: f"return {code.call(turns.end_turn, 't')}",
    "end_game": lambda code, effect: f"return {code.call(finish, 't')}",
    "arrive": lambda code, effect: "t.seeking = False",
}
