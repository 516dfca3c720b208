"""The namer for cards in sight, written out, as nearly every card game spends its time there."""

from tablerules.compiler.loops import as_slice
from tablerules.compiler.writing import Code
from tablerules.diagnostics.span import Span
from tablerules.engine.moves import namers
from tablerules.engine.moves.offers import name_items
from tablerules.model.types import CardType, Type


def name_open_cards(
    code: Code, cards: str, type_: Type, arguments: tuple[str, ...], span: Span
) -> None:
    """Adds the cards to `offers`. The arguments are those of a namer."""
    texts = arguments[-1]
    assert isinstance(type_, CardType)
    turned = f"t.turned_in_hand and not t.turned.keys().isdisjoint({cards})"
    code.line(f"if {turned}: offers |= {code.call(name_items, *arguments)}", span)
    with code.block("else"):
        by_kind = code.store(f"{texts}.by_kind or {code.call(namers.by_kind, 't', texts)}")
        text = f"{by_kind}[{code.state('K')}[x]]"
        if not type_.variables and not type_.zones:
            code.line(f"for x in {cards}: offers[{text}] = x")
            return
        differing = code.store("False")
        has_copy = f"(y := offers.setdefault({text}, x)) is not x"
        with code.block(f"for x in {cards}"), code.block(f"if {has_copy}"):
            code.line(f"offers[{text}] = x")
            code.line(f"if {_carry_differently(code, type_)}: {differing} = True")
        code.line(f"if {differing}: {code.call(namers.name_anew, *arguments, 'offers')}", span)


def _carry_differently(code: Code, type_: CardType) -> str:
    """Whether the cards `x` and `y` differ in a variable, or in what lies on them."""
    parts = [f"{code.state('V')}[{one.slot()} + {{0}}]" for one in type_.variables]
    for kind in type_.zones:
        parts.append(f"{code.state('Z')}[{code.module.by_owner(kind, as_slice)}[{{0}}]]")
    return " or ".join(f"{part.format('x')} != {part.format('y')}" for part in parts)
