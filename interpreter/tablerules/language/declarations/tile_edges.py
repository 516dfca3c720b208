"""Reads a card's `edges`, `paths` and `fit`, and gives it a face for each way to turn it."""

from dataclasses import replace
from itertools import product
from typing import Any

from tablerules.diagnostics.catalogue import (
    BAD_SETTING,
    DUPLICATE_NAME,
    MISPLACED,
    TOO_BIG,
    WRONG_TYPE,
)
from tablerules.diagnostics.limits import EDGE_VALUES
from tablerules.language.context import Context
from tablerules.language.declarations.card_lists import CardList
from tablerules.language.declarations.fixed_values import fixed
from tablerules.language.expressions.conversions import a
from tablerules.model.ir.terms import Local
from tablerules.model.rules import NO_FACE, Appearance, CardKind
from tablerules.model.tiles import COMPASS, UPRIGHT, Edges
from tablerules.model.types import (
    BOOLEAN,
    FACE,
    LABEL,
    MISTAKE,
    NUMBER,
    CardType,
    Enum,
    ListOf,
    Simple,
    Type,
    certain,
)
from tablerules.model.vocabulary import fixed_phrase, normal
from tablerules.source.tree import Node, Scalar

_EXAMPLE = "name a field for each, as in `edges: [north, east, south, west]`"


def read_edges(context: Context, cards: CardList, card: Node) -> None:
    node, card_type = card["edges"], cards.type
    listed = [] if isinstance(node, Scalar) else node.each()
    for key in ("paths", "fit"):
        if card[key] and not listed:
            context.report(MISPLACED, card[key].head, f"`{key}` is about a tile's edges", _EXAMPLE)
    if not node:
        return
    ways = next((one for one in COMPASS if str(one) == node.word()), len(listed))
    if card["faces"] or card["sides"]:
        message = "a card with `edges` has its turnings for faces, and so no `faces` or `sides`"
        context.report(MISPLACED, node.head, message, "make a card of each face")
    elif ways not in COMPASS:
        message = "a square has 4 edges, and a hexagon 6"
        context.report(BAD_SETTING, node.span, message, _EXAMPLE)
    errors = context.reported
    edges = Edges(ways if ways in COMPASS else min(COMPASS))
    if not card_type.faces:
        card_type.faces = ["upright", *(f"turned {edges.degrees(n)}" for n in range(1, edges.ways))]
        card_type.edges = edges
    type_ = _edge_type(context, card_type, listed)
    if type_ is None or context.reported > errors or not card_type.edges or ways not in COMPASS:
        return
    edges = edges._replace(fields=tuple(one.word() for one in listed))
    if card["paths"]:
        edges = edges._replace(paths=_paths(context, cards, card["paths"], ways))
    if card["fit"]:
        edges = edges._replace(fitting=_fitting(context, cards, card["fit"], edges, type_))
    card_type.edges = edges


def _field(context: Context, card_type: CardType, node: Node) -> Type:
    name = node.word()
    if name not in card_type.fields:
        message = f'{a(card_type)} has no field "{name}"'
        return context.report_unknown(name, node.span, message, card_type.fields).type
    context.use(name, "field")
    return card_type.fields[name]


def _edge_type(context: Context, card_type: CardType, listed: list[Node]) -> Type | None:
    """Finds the type that all edges have, which must be one of single values."""
    found: dict[str, Type] = {}
    for node in listed:
        name, type_ = node.word(), _field(context, card_type, node)
        first = next(iter(found.values()), type_)
        if MISTAKE in (type_, first):
            return None
        if name in found:
            context.report(DUPLICATE_NAME, node.span, f'"{name}" is an edge already', _EXAMPLE)
        elif type(certain(type_)) not in (Enum, Simple):
            hint = "make it an enum; for an edge with several parts, list the rows of a table"
            context.report(WRONG_TYPE, node.span, f"an edge cannot be {a(type_)}", hint)
            return None
        elif type_ != first:
            message = f"this edge is {a(type_)}, but the first is {a(first)}"
            context.report(WRONG_TYPE, node.span, message, "give them all the same type")
        found[name] = type_
    return next(iter(found.values()), None)


def _paths(context: Context, cards: CardList, node: Node, ways: int) -> str | None:
    type_ = _field(context, cards.type, node)
    if certain(type_) != ListOf(NUMBER):
        if type_ is not MISTAKE:
            message = f"this field is {a(type_)}, but paths are a list of numbers"
            context.report(WRONG_TYPE, node.span, message, "give it the type `list of number`")
        return None
    for row in cards.rows:
        if len(row.values[node.word()] or ()) not in (0, ways):
            message = f'"{node.word()}" needs a number for each of the {ways} edges, or none at all'
            hint = "give edges that are joined the same number, as in 1|1|2|2"
            context.report(BAD_SETTING, row.span, message, hint)
    return node.word()


def _fitting(
    context: Context, cards: CardList, node: Node, edges: Edges, type_: Type
) -> tuple[tuple[Any, Any], ...]:
    """Lists the pairs of edges for which the condition holds, one way round or the other."""
    names = (Local(name, type_, node.span) for name in ("one", "other"))
    holds = fixed(context.scope().bind(*names), node, BOOLEAN)
    values = dict.fromkeys(row.values[name] for row in cards.rows for name in edges.fields)
    if len(values) > EDGE_VALUES:
        message = f"`fit` can compare at most {EDGE_VALUES} different edges"
        context.report(TOO_BIG, node.span, message, "compare them in a function of your own")
    if not cards.sound:
        return ()
    return tuple((x, y) for x, y in product(values, repeat=2) if holds(x, y) or holds(y, x))


def with_turnings(kind: CardKind, labels: set[str]) -> CardKind:
    """Gives a card a look for each turning. Only the first of those that lie alike is a face."""
    edges, printed = kind.type.edges, kind.looks[NO_FACE]
    if edges is None:
        return kind
    looks = [_turned(kind.type, edges, printed, steps, labels) for steps in range(edges.ways)]
    patterns = [_pattern(kind.type, edges, look) for look in looks]
    faces = tuple(dict.fromkeys(map(patterns.index, patterns)))
    return replace(kind, faces=faces, looks=(*looks, printed))


def _turned(
    card_type: CardType, edges: Edges, printed: Appearance, steps: int, labels: set[str]
) -> Appearance:
    record = [*printed.record]
    record[FACE] = steps
    if steps != UPRIGHT:
        label = fixed_phrase([record[LABEL], card_type.faces[steps]], " ")
        labels.add(normal(label))
        record[LABEL] = label
    slots = [*map(card_type.slot, edges.fields)]
    for number, slot in enumerate(slots):
        record[slot] = printed.record[slots[number - steps]]
    if edges.paths and (paths := record[slot := card_type.slot(edges.paths)]):
        record[slot] = paths[-steps:] + paths[:-steps]
    return replace(printed, record=tuple(record))


def _pattern(card_type: CardType, edges: Edges, look: Appearance) -> object:
    """Says how a tile lies, whichever numbers its paths have."""
    if not edges.fields:
        return look.record[FACE]
    paths = (edges.paths and look.record[card_type.slot(edges.paths)]) or ()
    values = [look.record[card_type.slot(name)] for name in edges.fields]
    return values, [*map(paths.index, paths)]
