"""Declares zones and variables, and gives each copy of them its number."""

from dataclasses import replace
from typing import Any

from tablerules.diagnostics.catalogue import (
    DUPLICATE_NAME,
    MISPLACED,
    MISSING_VALUE,
    TOO_BIG,
    WRONG_TYPE,
)
from tablerules.diagnostics.limits import VARIABLES, ZONES
from tablerules.language.context import Context
from tablerules.language.declarations.board_layouts import read_board
from tablerules.language.declarations.card_lists import CardList
from tablerules.language.declarations.fixed_values import fixed, fixed_number
from tablerules.language.declarations.type_names import named_type, read_type
from tablerules.language.expressions.conversions import a
from tablerules.model.rules import NO_FACE, OUT, OUT_OF_PLAY, Supply, Zone
from tablerules.model.types import (
    ANYTHING,
    BOOLEAN,
    FIRST_FIELD,
    MISTAKE,
    NONE,
    NUMBER,
    PLAYER,
    TEAM,
    TEXT,
    CardType,
    Enum,
    ListOf,
    MapOf,
    Maybe,
    SeenBy,
    Type,
    Variable,
    ZoneKind,
    certain,
    item_of,
)
from tablerules.source.tree import Node, Scalar, boolean

_NO_START = object()


def _owners(context: Context, node: Node) -> tuple[Type | None, range]:
    if not node:
        return None, range(1)
    per = named_type(context, node.word(), node.span, "owner") if node.word() else MISTAKE
    if isinstance(per, CardType):
        return per, per.tokens
    if per in (PLAYER, TEAM):
        return per, range(context.rules.players if per is PLAYER else context.rules.teams)
    if per is not MISTAKE:
        hint = "for one of each value, give a zone `one_per`, or a variable the type `... per ...`"
        context.report(WRONG_TYPE, node.span, "`per` is player, team or a kind of card", hint)
    return MISTAKE, range(0)


def _seen_by(context: Context, node: Node, per: Type | None) -> SeenBy:
    seen_by = next((one for one in SeenBy if one.value == node.word()), SeenBy.EVERYONE)
    if seen_by in (SeenBy.OWNER, SeenBy.OTHERS) and per is None:
        context.report(MISPLACED, node.span, "this has no owner", "add `per: player`")
    return seen_by


def _declare(context: Context, kind: str, key: Scalar, part: ZoneKind | Variable) -> bool:
    if isinstance(part.per, CardType) and key.text in part.per.fields:
        context.report(DUPLICATE_NAME, key.span, f'{a(part.per)} has a field "{key.text}" already')
    return context.declare(kind, key, part)


def declare_zones(context: Context, tree: Node, lists: dict[CardType, CardList]) -> None:
    rules = context.rules
    outside = ZoneKind("out of play", CardType("card"), SeenBy.NOBODY, ordered=False, quiet=True)
    outside.in_play = False
    rules.zones.append(Zone(outside, 0, 0, None, OUT_OF_PLAY, checked=False, plain=False))
    for card_type in rules.card_types.values():
        if any(name == card_type.name for name, _ in context.with_spares.cards):
            first, is_open = len(rules.zones), card_type.name not in context.with_spares.unseen
            supply = rules.supplies[card_type] = Supply(first, first + 1)
            waiting, destroyed = (replace(outside, holds=card_type, first=n) for n in supply)
            if is_open:  # With an order, a destroyed card's token is used again as late as can be.
                waiting.seen_by, waiting.ordered = SeenBy.EVERYONE, True
            for one in (waiting, destroyed):
                rules.zones.append(Zone(one, 0, 0, None, one.first, False, plain=one.ordered))
    for key, node in tree["zones"].pairs():
        kind = _zone_kind(context, key, node, lists)
        if not _declare(context, "zone", key, kind):
            continue
        if len(rules.zones) + len(kind.owners) * len(kind.keys) > ZONES + 1:
            raise TOO_BIG.error(key.span, f"a game can have at most {ZONES:,} zones")
        rules.zone_kinds[key.text] = kind
        on_card = isinstance(kind.per, CardType)
        if isinstance(kind.per, CardType):
            kind.per.zones.append(kind)
        checked = kind.capacity is not None or kind.only is not None or on_card or kind.grows
        plain = kind.ordered and not checked
        rules.zones += [
            Zone(kind, owner, one, owner if on_card else None, like, checked, plain)
            for owner in kind.owners
            for like, one in enumerate(kind.keys, kind.first)
        ]


def _zone_kind(
    context: Context, key: Scalar, node: Node, lists: dict[CardType, CardList]
) -> ZoneKind:
    rules, name = context.rules, node["holds"].word()
    holds = rules.card_types.get(name)
    context.use(name, "type")
    if holds is None and name:
        message = f'there is no kind of card called "{name}"'
        is_several = " or " in name
        hint = "a zone holds one kind: join them, or give each a board" if is_several else None
        context.report_unknown(name, node["holds"].span, message, rules.card_types, hint)
    per, owners = _owners(context, node["per"])
    seen_by = _seen_by(context, node["seen_by"], per)
    ordered = boolean(node["ordered"].word(str(seen_by is not SeenBy.OWNER))) is not False
    if seen_by is SeenBy.TOP_ONLY and not ordered:
        context.report(MISPLACED, node["ordered"].span, "a zone without order has no top card")
    kind = ZoneKind(key.text, holds or CardType(""), seen_by, ordered, per, owners)
    kind.first = len(rules.zones)
    kind.capacity = fixed_number(context, node["capacity"], least=0)
    kind.columns = fixed_number(context, node["columns"], least=1)
    kind.quiet = bool(node["quiet"].truth)
    if node["one_per"]:
        kind.key, kind.keys = _keys(context, node["one_per"])
    read_board(context, kind, node)
    if node["only"] and holds:
        allowed = fixed(lists[holds].scope(), node["only"], BOOLEAN)
        kind.only = frozenset(
            index
            for index, card in enumerate(rules.kinds)
            if card.type is holds and allowed(*card.looks[NO_FACE].record[FIRST_FIELD:])
        )
    return kind


def _keys(context: Context, node: Node) -> tuple[Type, range]:
    source = fixed(context.scope(), node)
    values, item = source(), item_of(source.type)
    if values and (item is NUMBER or isinstance(item, Enum)):
        keys = range(values[0], values[0] + len(values))
        if tuple(keys) == values:
            return item, keys
    if source.type is not MISTAKE:
        context.report(WRONG_TYPE, node.span, "expected an enum, or a range such as 1..9")
    return MISTAKE, range(0)


def declare_out(context: Context, tree: Node) -> None:
    """Gives every player an `out`. It is the first variable, where turns look for it."""
    seats = range(context.rules.players)
    out = Variable("out", BOOLEAN, False, tree.span, PLAYER, seats, seen_by=SeenBy.NOBODY)
    context.rules.variables[OUT] = context.globals[out.name] = out


def declare_variables(context: Context, tree: Node) -> None:
    rules = context.rules
    slots = rules.players
    for key, node in tree["variables"].pairs():
        per, owners = _owners(context, node["per"])
        if key.text == "out" and per is PLAYER:
            how = "`p.out = true` puts a player out, and `turns` passes them over"
            hint = f"remove this line: {how}"
            context.report(DUPLICATE_NAME, key.span, 'every player has "out" already', hint)
            continue
        variable = Variable(key.text, *_start(context, node), key.span, per, owners, slots)
        variable.seen_by = _seen_by(context, node["seen_by"], per)
        variable.quiet = bool(node["quiet"].truth)
        if not _declare(context, "variable", key, variable):
            continue
        slots += len(owners)
        if slots > VARIABLES:
            message = f"a game can have at most {VARIABLES:,} variables"
            raise TOO_BIG.error(key.span, message)
        rules.variables[key.text] = variable
        if isinstance(per, CardType):
            per.variables.append(variable)


def _start(context: Context, node: Node) -> tuple[Type, Any]:
    declared = read_type(context, node["type"]) if node["type"] else None
    if not node["start"]:
        start = _blank(declared or MISTAKE)
        if start is _NO_START:
            hint = "give it a `start`, or add `or none` to its type"
            context.report(MISSING_VALUE, node["type"].span, "this has no starting value", hint)
        return declared or MISTAKE, start
    word = node["start"].word()
    if boolean(word) is not None and declared in (None, BOOLEAN) and word not in context.enums_of:
        return BOOLEAN, boolean(word)
    formula = fixed(context.scope(), node["start"], declared)
    start = formula()
    type_ = declared or (formula.type if start is None else certain(formula.type))
    if type_ in (NONE, ListOf(ANYTHING)):
        context.report(MISSING_VALUE, node["start"].span, "say what it will hold, with a `type`")
        return MISTAKE, start
    return type_, start


def _blank(type_: Type) -> Any:
    if isinstance(type_, Maybe) or type_ is MISTAKE:
        return None
    if isinstance(type_, MapOf):
        keys = type_.key.index.values() if isinstance(type_.key, Enum) else ()
        value = _blank(type_.value)
        return {} if value is _NO_START else dict.fromkeys(keys, value)
    blanks: dict[Type, Any] = {NUMBER: 0, BOOLEAN: False, TEXT: ""}
    return () if isinstance(type_, ListOf) else blanks.get(type_, _NO_START)
