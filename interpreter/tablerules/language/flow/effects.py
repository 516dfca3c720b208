"""Checks a step that is one line of text."""

import re
from collections.abc import Callable

from tablerules.diagnostics.catalogue import NOT_ASSIGNABLE, SYNTAX, WRONG_TYPE, WRONG_ZONE
from tablerules.diagnostics.span import Span
from tablerules.language.builtins import BY_NAME, Site, without_one_each
from tablerules.language.context import Scope
from tablerules.language.expressions.calls import callee
from tablerules.language.expressions.conversions import (
    a,
    as_cards,
    as_list,
    fit,
    list_of_one,
    present,
    wrong_type,
)
from tablerules.language.expressions.forms import operate
from tablerules.language.expressions.live_fields import LiveRead
from tablerules.language.expressions.operands import expect
from tablerules.language.expressions.sentences import sentence
from tablerules.language.expressions.sorts import as_one_of, converted
from tablerules.language.flow import creation, procedures
from tablerules.language.flow.actions import check_choice_in_effect
from tablerules.language.flow.large_pieces import check_footprint, lists_places
from tablerules.language.flow.turnings import check_turning
from tablerules.language.lints import pitfalls
from tablerules.language.syntax.parser import Syntax
from tablerules.model.ir import steps as step
from tablerules.model.ir import terms as ir
from tablerules.model.ir.secrecy import hides_order
from tablerules.model.ir.steps import For, Pick, SetLocal, SetSides, Step
from tablerules.model.ir.term_analysis import can_repeat
from tablerules.model.ir.terms import Local, Term, read_local
from tablerules.model.rules import ON_TOP, OUT, Landing
from tablerules.model.types import (
    ANYTHING,
    MISTAKE,
    NONE,
    PLAYER,
    CardType,
    FaceOf,
    KeyedZones,
    ListOf,
    ScriptType,
    SeenBy,
    ZoneOf,
)
from tablerules.source.tree import Scalar

_HOW_TO_ROLL = (
    "give its kind `sides`, as in `sides: {pips: 1..6}`; for a mere number, `pick n from 1..6`"
)
_HOW_TO_BOOST = (
    "set a variable such as `boost: {{per: {kind}, start: 0, until: turn_ended}}`, and add "
    "`this.boost` to the field under the card's `live`"
)
_SAY = re.compile(r"\s*(openly\s+)?say\s+(?![-+]?=)(?=\S)")
_LET = re.compile(r"\s*(?:openly\s+)?(?:let|pick|choose)\s+(\w+)")
_ANY_ZONE = ZoneOf(CardType("card"))  # as a hint only
_PHRASES: dict[str, Callable[[Span], Step]] = {
    "extra turn": step.ExtraTurn,
    "reverse direction": step.ReverseDirection,
    "end turn": step.EndTurn,
    "end game": step.EndGame,
}


def check_effect(scope: Scope, node: Scalar) -> tuple[list[Step], Scope]:
    """The steps, and the scope for those that follow."""
    if said := _SAY.match(node.text):
        words = sentence(scope, node, said.end())
        return [step.Say(node.span, *words, openly=bool(said[1]))], scope
    inner, syntax = scope.parse(node, "effect")
    if syntax is None:
        named = _LET.match(node.text)
        return [], scope.bind(Local(named[1], MISTAKE, node.span, True)) if named else scope
    if syntax.kind in _NAMING:
        steps, local = _NAMING[syntax.kind](inner, syntax)
        return steps, scope.bind(local) if local else scope
    return _CHECKS[syntax.kind](inner, syntax), scope


def _zone(scope: Scope, syntax: Syntax, moved: Term | None = None) -> Term:
    term = as_one_of(present(scope.check(syntax, _ANY_ZONE)), ZoneOf)
    if moved and lists_places(term.type):
        return check_footprint(scope, moved, term)
    if isinstance(term.type, ZoneOf):
        return term
    hint = "say which, with its key in [...]" if isinstance(term.type, KeyedZones) else None
    return wrong_type(scope, term, "a zone", hint)


def _move(scope: Scope, syntax: Syntax) -> list[Step]:
    what, bottom, where, facing = syntax.parts
    span, moved = scope.span(syntax), present(scope.check(what))
    zone = _zone(scope, where, as_one_of(moved, CardType))
    if isinstance(zone.type, ZoneOf):
        moved = converted(converted(moved, zone.type.card), ListOf(zone.type.card))
    face = moved.type if isinstance(moved.type, FaceOf) else None
    cards, type_ = as_cards(scope, ir.Part(face.card, moved.span, moved, 0) if face else moved)
    if isinstance(zone.type, ZoneOf) and type_ not in (MISTAKE, zone.type.card):
        message = f"this zone holds {a(zone.type.card)}, so {a(type_)} cannot go there"
        scope.report(WRONG_ZONE, zone.span, message)
    several = not isinstance(cards, ir.Listing) or len(cards.items) > 1
    face_up = facing.text.endswith("up") if facing else None
    landing = Landing(bool(bottom), face_up, sorted_unseen=several and hides_order(cards))
    landing = ON_TOP if landing == ON_TOP else landing
    if face:
        return procedures.after_move(scope, step.MoveFace(span, moved, zone, landing), cards)
    return procedures.after_move(scope, step.Move(span, cards, zone, landing), cards)


def _create(scope: Scope, syntax: Syntax) -> tuple[list[Step], Local | None]:
    what, bottom, where, facing, name = syntax.parts
    span, zone = scope.span(syntax), _zone(scope, where)
    type_ = zone.type.card if isinstance(zone.type, ZoneOf) else MISTAKE
    made = scope.new_local(scope.key(name), type_, True) if name else Local("card", type_, span)
    landing = Landing(bool(bottom), facing.text.endswith("up") if facing else None)
    steps = []
    if type_ is not MISTAKE:
        may_hide = landing.face_up is False or creation.may_hide(scope.context.rules, zone)
        steps = creation.take_a_spare(scope, what, made, may_hide)
    if steps:
        cards = list_of_one(read_local(made, span))
        move = step.Move(span, cards, zone, ON_TOP if landing == ON_TOP else landing)
        steps += procedures.after_move(scope, move, cards)
    if name:
        pitfalls.in_name(scope.context, made)
    return steps, made if name else None


def _turn(scope: Scope, syntax: Syntax) -> list[Step]:
    cards, _ = as_cards(scope, scope.check(syntax.parts[0]))
    return [step.TurnOver(scope.span(syntax), cards, syntax.parts[1].text.endswith("up"))]


def _audience(scope: Scope, syntax: Syntax) -> Term | None:
    if not syntax:
        return None
    audience = converted(present(scope.check(syntax)), PLAYER)
    if audience.type is PLAYER:
        audience = list_of_one(audience)
    return fit(scope, audience, ListOf(PLAYER))


def _show(scope: Scope, syntax: Syntax) -> list[Step]:
    cards = as_cards(scope, scope.check(syntax.parts[0]))[0]
    return [step.Show(scope.span(syntax), cards, _audience(scope, syntax.parts[1]))]


def _tell(scope: Scope, syntax: Syntax) -> list[Step]:
    name, what, *asked, whom = syntax.parts
    cards, type_ = as_cards(scope, scope.check(what))
    audience = _audience(scope, whom)
    if not isinstance(type_, CardType):
        return []
    fields = {one: held for one, held in type_.fields.items() if not isinstance(held, ScriptType)}
    if name.text not in fields:
        message = f'{a(type_)} has no field "{name.text}"'
        scope.context.report_unknown(name.text, scope.span(name), message, [*fields])
        return []
    scope.context.use(name.text, "field")
    value = expect(scope, asked[0], fields[name.text]) if asked else None
    return [step.Tell(scope.span(syntax), cards, audience, value, name.text)]


def _swap(scope: Scope, syntax: Syntax) -> list[Step]:
    one = as_one_of(present(scope.check(syntax.parts[0])), CardType)
    if not isinstance(one.type, CardType):
        one = wrong_type(scope, one, "a card")
    other = expect(scope, syntax.parts[1], one.type)
    return procedures.after_swap(scope, step.Swap(scope.span(syntax), one, other))


def _roll(scope: Scope, what: Syntax, span: Span) -> list[Step]:
    """A roll is a pick of a side for each die, after which all of them come into play."""
    dice, type_ = as_cards(
        scope, scope.check(what), "a die, a list of dice or a zone", _HOW_TO_ROLL
    )
    if not isinstance(type_, CardType):
        return []
    if not type_.is_die:
        scope.report(WRONG_TYPE, dice.span, f"{a(type_)} is no die", _HOW_TO_ROLL)
        return []
    listing = ListOf(FaceOf(type_))
    die, side = Local("die", type_, span), Local("side", listing.item, span)
    sides = Local("sides", listing, span)
    so_far = read_local(sides, span)
    more = ir.Join(listing, span, so_far, list_of_one(read_local(side, span)))
    each: list[Step] = [
        Pick(span, side, ir.Faces(listing, span, read_local(die, span)), public=False),
        SetLocal(span, sides, more, is_new=False),
    ]
    return [
        SetLocal(span, sides, ir.Constant(listing, span, ()), is_new=True),
        For(span, die, BY_NAME["distinct"][0].applied(dice.type, span, dice), each),
        SetSides(span, so_far),
    ]


def _let(scope: Scope, syntax: Syntax) -> tuple[list[Step], Local]:
    name, sign, source = syntax.parts
    if sign.text != "=":
        scope.report(SYNTAX, scope.span(sign), "`let` takes a plain =")
    value = scope.check(source)
    if value.type in (NONE, ListOf(ANYTHING)):
        hint = "to start with none or an empty list, declare it under `variables` with a `type`"
        value = scope.report(WRONG_TYPE, value.span, "this does not tell its type", hint)
    local = scope.new_local(scope.key(name), value.type, assignable=True)
    pitfalls.in_name(scope.context, local)
    return [step.SetLocal(scope.span(syntax), local, value, is_new=True)], local


def _pick(scope: Scope, syntax: Syntax) -> tuple[list[Step], Local | None]:
    span, (openly, name, source) = scope.span(syntax), syntax.parts
    items, item = as_list(scope, scope.check(source))
    taken = scope.locals.get(name.text) or scope.context.rules.variables.get(name.text)
    if name.kind == "name" and not taken:
        local = scope.new_local(scope.key(name), item, assignable=True)
        return [Pick(span, local, items, True, bool(openly))], local
    local, target = Local("picked", item, span), scope.check(name)
    public = all(getattr(part, "seen_by", None) in (None, SeenBy.EVERYONE) for part in target.reads)
    steps = _store(scope, target, fit(scope, read_local(local, items.span), target.type))
    return [Pick(span, local, items, public, bool(openly)), *steps], None


def _assign(scope: Scope, syntax: Syntax) -> list[Step]:
    place, sign, source = syntax.parts
    target = scope.check(place)
    if sign.text == "=":
        return _store(scope, target, expect(scope, source, target.type))
    value = operate(scope, target, sign.text[0], source, syntax)
    takes_out = isinstance(value, ir.Without) and can_repeat(value)
    if takes_out and not scope.context.runs_as_version_1():
        value = without_one_each(Site(value.type, value.span), *value.parts)
    return _store(scope, target, fit(scope, value, target.type))


def _store(scope: Scope, target: Term, value: Term) -> list[Step]:
    if isinstance(target, ir.VariableValue):
        if target.variable is scope.context.rules.variables[OUT]:
            target.variable.seen_by = SeenBy.EVERYONE  # it shows only in games that use it
        return [step.SetVariable(target.span, target.variable, value, target.owner)]
    if isinstance(target, ir.LocalValue) and target.local.assignable:
        return [step.SetLocal(target.span, target.local, value, is_new=False)]
    if isinstance(target, ir.Entry):
        whole = target.entries
        return _store(scope, whole, ir.WithEntry(whole.type, target.span, whole, target.key, value))
    if target.type is not MISTAKE:
        hint = "only a variable, or a name made with `let`, can be set"
        if isinstance(target, ir.Field | LiveRead) and isinstance(target.parts[0].type, CardType):
            hint = _HOW_TO_BOOST.format(kind=target.parts[0].type)
        scope.report(NOT_ASSIGNABLE, target.span, "this cannot be changed", hint)
    return []


def _run(scope: Scope, syntax: Syntax) -> list[Step]:
    target, parts = callee(call := syntax.parts[0])
    is_verb = target.kind == "name" and target.text in _ON_CARDS and len(parts) == 1
    if is_verb and target.text not in scope.context.callables:  # `roll (DICE)` parses as a call
        return _ON_CARDS[target.text](scope, parts[0], scope.span(call))
    return procedures.run(scope, call)


def _on_player(scope: Scope, syntax: Syntax) -> list[Step]:
    kind = step.Skip if syntax.kind == "skip" else step.GiveTurn
    return [kind(scope.span(syntax), expect(scope, syntax.parts[0], PLAYER))]


_ON_CARDS = {"roll": _roll, "destroy": creation.check_destroy}
_NAMING: dict[str, Callable[[Scope, Syntax], tuple[list[Step], Local | None]]] = {
    "let": _let,
    "create": _create,
    "pick": _pick,
    "choose": check_choice_in_effect,
}
_CHECKS: dict[str, Callable[[Scope, Syntax], list[Step]]] = {
    "move": _move,
    "turn": _turn,
    "turning": check_turning,
    "show": _show,
    "tell": _tell,
    "tell_whether": _tell,
    "swap": _swap,
    "reverse": lambda scope, s: [step.Reverse(scope.span(s), _zone(scope, s.parts[0]))],
    "shuffle": lambda scope, s: [step.Shuffle(scope.span(s), _zone(scope, s.parts[0]))],
    **dict.fromkeys(
        _ON_CARDS, lambda scope, s: _ON_CARDS[s.kind](scope, s.parts[0], scope.span(s))
    ),
    "assign": _assign,
    "give_turn": _on_player,
    "skip": _on_player,
    "phrase": lambda scope, s: [_PHRASES[s.text](scope.span(s))],
    "announce": lambda scope, s: procedures.announce(scope, s.parts[0]),
    "run": _run,
}
