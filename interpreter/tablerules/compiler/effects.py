"""Writes the code for steps that need no pause."""

from collections.abc import Callable

from tablerules.compiler.expressions import atom, owned, value, values
from tablerules.compiler.writing import Code, as_tuple
from tablerules.engine import handling, log, turns
from tablerules.engine.machine import finish
from tablerules.engine.rules import NO_FACE, SeenBy
from tablerules.language.fitting import zone_kind
from tablerules.language.terms import Effect


def write_effect(code: Code, effect: Effect) -> None:
    code.line(_WRITERS[effect.op](code, effect), effect.span)


def _move(code: Code, effect: Effect) -> str:
    cards, zone = effect.args
    if cards.op == "tuple" and len(cards.args) == 1 and effect.data is handling.ON_TOP:
        card, target, kind = atom(code, cards.args[0]), atom(code, zone), zone_kind(zone)
        from_pile = cards.args[0].op == "present"  # such as a top card, which needs no search
        if kind and not from_pile and code.module.rules.zones[kind.first].plain:
            return _put_on(code, card, target)
        return code.call(handling.move_card, "t", card, target)
    if cards.op == "contents" and effect.data is handling.ON_TOP:
        return code.call(handling.move_all, "t", value(code, cards.args[0]), value(code, zone))
    return _handle(handling.move_cards, with_data=True)(code, effect)


def _put_on(code: Code, card: str, target: str) -> str:
    """`move_card` written out, for a zone that takes any card."""
    zones, where = code.state("Z"), code.state("W")
    source, moved = code.store(f"{where}[{card}]"), code.store(f"({card},)")
    rest = code.store(f"[*{zones}[{source}]]")
    code.line(f"{rest}.remove({card}); {zones}[{source}] = tuple({rest})")
    code.line(f"{zones}[{target}] += {moved}; {where}[{card}] = {target}")
    code.line("if t.known: t.known = {}")
    code.line(f"if {card} in t.turned: {code.call(handling.lay, 't', card, 'None', str(NO_FACE))}")
    return _logged(log.MOVE, moved, target, code.module.constant(handling.ON_TOP))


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
    "move_face": _handle(handling.move_face, with_data=True),
    "turn": _handle(handling.turn_cards, with_data=True),
    "swap": _handle(handling.swap_cards),
    "reverse": _handle(handling.reverse_zone),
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
