"""Writes the functions that lead a move from one stage to its next real choice."""

from typing import TYPE_CHECKING

from tablerules.compiler.expressions import atom
from tablerules.compiler.open_cards import name_open_cards
from tablerules.compiler.writing import Code, as_tuple
from tablerules.engine.moves import namers
from tablerules.engine.moves.stages import pick_on
from tablerules.model.types import CardType

if TYPE_CHECKING:
    from tablerules.compiler.actions import ActionWriter


def write_settling(action: "ActionWriter", stage: int) -> None:
    """The function that binds this stage's choice, and goes on to the next stage."""
    code = action.module.function("b, item", action.checked.procedure.span, action.settlers[stage])
    code.line("b += (item,)")
    if stage + 1 == len(action.choices):
        code.line("return None, b, ()")
        return
    action.unpack(code, stage)
    stage += 1
    choice, constant = action.choices[stage], action.stages[stage]

    def forced(item: str) -> str:
        if stage + 1 == len(action.choices):
            return f"return None, b + ({item},), ()"
        return f"return {action.settlers[stage]}(t, b, {item})"

    span = choice.source.span
    if choice.size:
        fewest = atom(code, choice.size[0])
        most = fewest if choice.size[1] is choice.size[0] else atom(code, choice.size[1])
        size = as_tuple([fewest, most])
        if action.accepts_any(stage):
            code.line(f"if not ({fewest} or {most}): {forced('()')}", span)
            if action.namer(stage) is namers.name_open_cards:
                _offer_first_of_several(code, action, stage, fewest, most)
        code.line(f"return {code.call(pick_on, 't', constant, 'b', size, '()')}", span)
        return
    items = action.allowed(code, stage)
    if not isinstance(action.item_type(stage), CardType):  # a card may be a blind choice
        code.line(f"if len({items}) == 1: {forced(f'{items}[0]')}", span)
    naming = code.call(action.namer(stage), "t", "a0", constant, items, f"{constant}.texts")
    if card := _open_card_with_faces(code, action, stage):
        # That namer written out, once it has made the texts for this kind of card.
        texts = code.store(f"{constant}.texts.by_key.get({code.state('K')}[{card}])")
        code.line("offers = {}")
        with code.block(f"if {texts} and {card} not in t.turned"):
            code.line(f"for x in {items}: offers[{texts}[x[1]]] = x")
        code.line(f"if len(offers) < len({items}): offers = {naming}", span)
    else:
        code.line(f"offers = {naming}", span)
    code.line("if len(offers) != 1: return offers, b, ()")
    code.line(f"[item] = offers.values(); {forced('item')}", span)


def _offer_first_of_several(
    code: Code, action: "ActionWriter", stage: int, fewest: str, most: str
) -> None:
    """The usual case of `pick_on` written out: a card must be picked, and there is a choice."""
    source, constant = action.choices[stage].source, action.stages[stage]
    cards = atom(code, source)
    with code.block(f"if 0 < {fewest} <= {most} and {fewest} <= len({cards})"):
        code.line("offers = {}")
        arguments = "t", "a0", constant, cards, f"{constant}.texts"
        name_open_cards(code, cards, action.item_type(stage), arguments, source.span)
        code.line("if len(offers) > 1: return offers, b, ()")


def _open_card_with_faces(code: Code, action: "ActionWriter", stage: int) -> str | None:
    """The card just chosen, if it is from a zone in sight and this stage picks its face."""
    card, faces = action.choices[stage - 1], action.choices[stage].source
    if faces.op != "faces" or faces.args[0].data is not card.local:
        return None
    in_sight = action.namer(stage - 1) is namers.name_open_cards
    return code.scope.names[card.local] if in_sight else None
