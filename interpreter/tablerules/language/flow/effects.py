"""Checks a step that is one line of text."""

import re
from collections.abc import Callable

from tablerules.diagnostics.catalogue.rule_problems import (
    NOT_ASSIGNABLE,
    SYNTAX,
    WRONG_TYPE,
    WRONG_ZONE,
)
from tablerules.language.context import Scope
from tablerules.language.expressions.conversions import (
    a,
    all_present,
    as_list,
    fit,
    listed,
    present,
    wrong_type,
)
from tablerules.language.expressions.operators import check, expect, operate
from tablerules.language.expressions.sentences import sentence
from tablerules.language.flow import procedures
from tablerules.language.lints import pitfalls
from tablerules.language.syntax.parser import Syntax
from tablerules.language.terms import (
    CARD_ORDER,
    Effect,
    Local,
    Pick,
    Shuffle,
    Step,
    Term,
    read_local,
)
from tablerules.model.rules import ON_TOP, OUT, Landing, SeenBy
from tablerules.model.types import (
    ANYTHING,
    MISTAKE,
    NONE,
    PLAYER,
    CardType,
    FaceOf,
    KeyedZones,
    ListOf,
    Type,
    ZoneOf,
)
from tablerules.source.tree import Scalar

_SAY = re.compile(r"\s*say\s+(?![-+]?=)(?=\S)")
_LET = re.compile(r"\s*(?:let|pick)\s+(\w+)")
_ANY_ZONE = ZoneOf(CardType("card"))  # as a hint only


def check_effect(scope: Scope, node: Scalar) -> tuple[list[Step], Scope]:
    """The steps, and the scope for those that follow."""
    if said := _SAY.match(node.text):
        words = sentence(scope, node, said.end())
        return [Effect("say", node.span, words.values, words.parts)], scope
    inner, syntax = scope.parse(node, "effect")
    if syntax is None:
        named = _LET.match(node.text)
        return [], scope.bind(Local(named[1], MISTAKE, node.span, True)) if named else scope
    if syntax.kind in ("let", "pick"):
        steps, local = (_let if syntax.kind == "let" else _pick)(inner, syntax)
        return steps, scope.bind(local) if local else scope
    return _CHECKS[syntax.kind](inner, syntax), scope


def _cards(scope: Scope, term: Term) -> tuple[Term, Type]:
    """A card or several, as a list, and their type."""
    term = all_present(listed(present(term)))
    if isinstance(term.type, CardType):
        return Term("tuple", ListOf(term.type), term.span, term), term.type
    if isinstance(term.type, ListOf) and isinstance(term.type.item, CardType):
        return term, term.type.item
    return wrong_type(scope, term, "a card, a list of cards or a zone"), MISTAKE


def _zone(scope: Scope, syntax: Syntax) -> Term:
    term = present(check(scope, syntax, _ANY_ZONE))
    if isinstance(term.type, ZoneOf):
        return term
    hint = "say which, with its key in [...]" if isinstance(term.type, KeyedZones) else None
    return wrong_type(scope, term, "a zone", hint)


def _move(scope: Scope, syntax: Syntax) -> list[Step]:
    what, bottom, where, facing = syntax.parts
    span, moved, zone = scope.span(syntax), present(check(scope, what)), _zone(scope, where)
    face = isinstance(moved.type, FaceOf)
    if isinstance(moved.type, FaceOf):
        cards, type_ = _cards(scope, Term("part", moved.type.card, moved.span, moved, data=0))
    else:
        cards, type_ = _cards(scope, moved)
    if isinstance(zone.type, ZoneOf) and type_ not in (MISTAKE, zone.type.card):
        message = f"this zone holds {a(zone.type.card)}, so {a(type_)} cannot go there"
        scope.report(WRONG_ZONE, zone.span, message)
    several = cards.op != "tuple" or len(cards.args) > 1
    face_up = facing.text.endswith("up") if facing else None
    landing = Landing(bool(bottom), face_up, sorted_unseen=several and CARD_ORDER in cards.reads)
    landing = ON_TOP if landing == ON_TOP else landing
    effect = Effect(
        "move_face" if face else "move", span, (moved if face else cards, zone), landing
    )
    return procedures.with_triggers(scope, effect, cards, zone)


def _turn(scope: Scope, syntax: Syntax) -> list[Step]:
    cards, _ = _cards(scope, check(scope, syntax.parts[0]))
    return [Effect("turn", scope.span(syntax), (cards,), syntax.parts[1].text.endswith("up"))]


def _show(scope: Scope, syntax: Syntax) -> list[Step]:
    args = [_cards(scope, check(scope, syntax.parts[0]))[0]]
    if syntax.parts[1]:
        audience = present(check(scope, syntax.parts[1]))
        if audience.type is PLAYER:
            audience = Term("tuple", ListOf(PLAYER), audience.span, audience)
        args.append(fit(scope, audience, ListOf(PLAYER)))
    return [Effect("show", scope.span(syntax), tuple(args))]


def _swap(scope: Scope, syntax: Syntax) -> list[Step]:
    one = present(check(scope, syntax.parts[0]))
    if not isinstance(one.type, CardType):
        one = wrong_type(scope, one, "a card")
    return [Effect("swap", scope.span(syntax), (one, expect(scope, syntax.parts[1], one.type)))]


def _let(scope: Scope, syntax: Syntax) -> tuple[list[Step], Local]:
    name, sign, source = syntax.parts
    if sign.text != "=":
        scope.report(SYNTAX, scope.span(sign), "`let` takes a plain =")
    value = check(scope, source)
    if value.type in (NONE, ListOf(ANYTHING)):
        hint = "to start with none or an empty list, declare it under `variables` with a `type`"
        value = scope.report(WRONG_TYPE, value.span, "this does not tell its type", hint)
    local = scope.new_local(scope.key(name), value.type, assignable=True)
    scope.context.diagnostics += pitfalls.in_name(scope.context, local)
    return [Effect("let", scope.span(syntax), (value,), local)], local


def _pick(scope: Scope, syntax: Syntax) -> tuple[list[Step], Local | None]:
    span, name = scope.span(syntax), syntax.parts[0]
    items, item = as_list(scope, check(scope, syntax.parts[1]))
    taken = scope.locals.get(name.text) or scope.context.rules.variables.get(name.text)
    if name.kind == "name" and not taken:
        local = scope.new_local(scope.key(name), item, assignable=True)
        return [Pick(span, local, items, public=True)], local
    local, target = Local("picked", item, span), check(scope, name)
    public = all(getattr(part, "seen_by", None) in (None, SeenBy.EVERYONE) for part in target.reads)
    steps = _store(scope, target, fit(scope, read_local(local, items.span), target.type))
    return [Pick(span, local, items, public), *steps], None


def _assign(scope: Scope, syntax: Syntax) -> list[Step]:
    place, sign, source = syntax.parts
    target = check(scope, place)
    if sign.text == "=":
        return _store(scope, target, expect(scope, source, target.type))
    value = operate(scope, target, sign.text[0], source, syntax)
    return _store(scope, target, fit(scope, value, target.type))


def _store(scope: Scope, target: Term, value: Term) -> list[Step]:
    if target.op == "variable":
        if target.data is scope.context.rules.variables[OUT]:
            target.data.seen_by = SeenBy.EVERYONE  # it shows only in games that use it
        return [Effect("set", target.span, (value, *target.args), target.data)]
    if target.op == "local" and target.data.assignable:
        return [Effect("assign", target.span, (value,), target.data)]
    if target.op == "entry":
        whole, key = target.args
        return _store(scope, whole, Term("with_entry", whole.type, target.span, whole, key, value))
    if target.type is not MISTAKE:
        hint = "only a variable, or a name made with `let`, can be set"
        scope.report(NOT_ASSIGNABLE, target.span, "this cannot be changed", hint)
    return []


def _on_player(scope: Scope, syntax: Syntax) -> list[Step]:
    return [Effect(syntax.kind, scope.span(syntax), (expect(scope, syntax.parts[0], PLAYER),))]


_CHECKS: dict[str, Callable[[Scope, Syntax], list[Step]]] = {
    "move": _move,
    "turn": _turn,
    "show": _show,
    "swap": _swap,
    "reverse": lambda scope, s: [Effect("reverse", scope.span(s), (_zone(scope, s.parts[0]),))],
    "shuffle": lambda scope, s: [Shuffle(scope.span(s), _zone(scope, s.parts[0]))],
    "assign": _assign,
    "give_turn": _on_player,
    "skip": _on_player,
    "phrase": lambda scope, s: [Effect(s.text.replace(" ", "_"), scope.span(s))],
    "announce": lambda scope, s: procedures.announce(scope, s.parts[0]),
    "run": lambda scope, s: procedures.run(scope, s.parts[0]),
}
