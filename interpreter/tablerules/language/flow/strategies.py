"""Checks `strategies`: rules that name moves in the words in which players make them."""

from collections.abc import Iterator
from dataclasses import replace

from tablerules.diagnostics.catalogue import DUPLICATE_NAME, MISPLACED, SUSPICIOUS
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import inert
from tablerules.language.context import Context
from tablerules.language.expressions.conversions import present
from tablerules.language.expressions.operands import expression
from tablerules.language.expressions.sorts import converted, sort_test
from tablerules.model.ir import terms as ir
from tablerules.model.ir.flow import CheckedCase, CheckedRule, CheckedStrategy, Flow
from tablerules.model.ir.operations import Reads
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.score_calls import is_score, reached_from
from tablerules.model.ir.steps import CheckedAction
from tablerules.model.ir.terms import Constant, Local, Term, read_local
from tablerules.model.rules import BOT_NAMES, REFUSALS, Asking, Rules
from tablerules.model.sorts import sorts_of
from tablerules.model.types import (
    BOOLEAN,
    LABEL,
    MISTAKE,
    NUMBER,
    PLAYER,
    TEAM,
    TEXT,
    Either,
    Enum,
    ListOf,
    SeenBy,
    Type,
    ZoneKind,
    ZoneOf,
    card_of,
    certain,
    item_of,
    maybe,
)
from tablerules.model.vocabulary import fixed_word, normal
from tablerules.source.tree import Mapping, Node, Scalar

_REFUSALS = (REFUSALS[Asking.MAY], REFUSALS[Asking.MAY_REPEAT])
_CHOICES_IN_REACH = 3


def check_strategies(context: Context, node: Node, flow: Flow) -> dict[str, CheckedStrategy]:
    strategies = {}
    actions = Parts(flow).actions if node else []
    for key, part in node.pairs():
        if key.text in (*BOT_NAMES, "human"):
            message = f'"{key.text}" is already a name for a seat'
            context.report(DUPLICATE_NAME, key.span, message, "call the strategy something else")
        prefer, avoid = (
            [_rule(context, one, actions) for one in part[name].each()]
            for name in ("prefer", "avoid")
        )
        if context.is_name(key):
            learns = part["otherwise"].word() != "random"
            strategies[key.text] = CheckedStrategy(prefer, avoid, learns)
    return strategies


def _rule(context: Context, node: Node, actions: list[CheckedAction]) -> CheckedRule:
    move = node["move"] if isinstance(node, Mapping) else node
    words = normal(move.word())
    names = dict.fromkeys([*context.actions, *(one.procedure.name for one in actions), *_REFUSALS])
    fitting = (name for name in names if f"{words} ".startswith(f"{normal(name)} "))
    name = max(fitting, key=len, default="")
    if not name and isinstance(move, Scalar):
        first = "".join(move.word().split()[:1])
        message = f'there is no action called "{inert(first)}"' if first else "expected a move"
        context.report_unknown(first, move.span, message, names)
    forms: list[CheckedAction | None] = [one for one in actions if one.procedure.name == name]
    if name in _REFUSALS:
        forms.append(None)
    pick = words[len(normal(name)) :].strip()
    if any(one and one.right for one in forms):
        context.report(MISPLACED, move.span, "a strategy cannot steer a reaction in a race")
    return CheckedRule(name, [_case(context, node, one, pick, move.span) for one in forms])


def _case(
    context: Context, node: Node, action: CheckedAction | None, pick: str, span: Span
) -> CheckedCase:
    """Checks a rule for one action. A choice of several stands for the item picked next."""
    me, choices = Local("me", PLAYER, span), action.choices if action else []
    picks = [
        replace(one.local, type=item_of(one.source.type) if one.size else one.local.type)
        for one in choices
    ]
    scope, tests = context.scope().bind(me, *picks), []
    if pick and picks:
        tests.append(_is_named(context, read_local(picks[0], span), pick))
    elif pick:
        context.report(MISPLACED, span, f'this move picks nothing, so leave out "{inert(pick)}"')
    if node["if"]:
        tests.append(expression(scope, node["if"], BOOLEAN))
    merit: Term = Constant(NUMBER, span, 0)
    if node["highest"] and node["lowest"]:
        context.report(MISPLACED, node["lowest"].span, "a rule has `highest` or `lowest`, not both")
    if node["highest"]:
        merit = expression(scope, node["highest"], NUMBER)
    elif node["lowest"]:
        merit = ir.Arithmetic(NUMBER, span, "-", merit, expression(scope, node["lowest"], NUMBER))
    no_merit = Constant(maybe(NUMBER), span, None)
    for test in reversed(tests):
        merit = ir.Conditional(no_merit.type, span, test, merit, no_merit)
    used = [number for number, one in enumerate(picks) if one in merit.uses]
    stage = max(used, default=0)
    for number in used[:-1]:
        if choices[number].size or stage - number >= _CHOICES_IN_REACH:
            message = f'one rule cannot read both "{picks[number].name}" and "{picks[stage].name}"'
            context.report(MISPLACED, span, message, "write a rule for each")
    _check_sight(context, merit)
    unused = (Local("", NUMBER, span) for _ in range(_CHOICES_IN_REACH))
    parameters = [me, *reversed(picks[: stage + 1]), *unused][: 1 + _CHOICES_IN_REACH]
    return CheckedCase(action, stage, parameters, merit)


def _is_named(context: Context, pick: Term, words: str) -> Term:
    type_, span = certain(pick.type), pick.span
    if type_ is NUMBER and words.removeprefix("-").isdecimal() and len(words) < 16:
        return ir.Compare(BOOLEAN, span, "==", pick, Constant(NUMBER, span, int(words)))
    if isinstance(type_, Either):
        for sort in type_.sorts:
            if any(normal(name) == words for name, _ in _named_values(context.rules, sort)):
                is_named = _is_named(context, converted(present(pick), sort), words)
                return ir.AllOf(BOOLEAN, span, (sort_test(pick, (sort,), span), is_named))
    if card_of(type_):
        pick = ir.Field(TEXT, span, present(pick), LABEL)
    known = [one for sort in sorts_of(type_) for one in _named_values(context.rules, sort)]
    if found := tuple(dict.fromkeys(value for name, value in known if normal(name) == words)):
        return ir.Contains(BOOLEAN, span, pick, Constant(ListOf(pick.type), span, found))
    if type_ is MISTAKE:
        return ir.mistake(span)
    hint = None if known else "say which with `if`, as in {move: bid, if: amount == 3}"
    message = f'this move cannot pick "{inert(words)}"'
    return context.report_unknown(words, span, message, dict(known), hint)


def _named_values(rules: Rules, type_: Type) -> Iterator[tuple[str, object]]:
    if of := card_of(type_):
        labels = (look.record[LABEL] for one in rules.kinds if one.type is of for look in one.looks)
        yield from ((label, label) for label in labels)
    elif isinstance(type_, ZoneOf):
        for number, zone in enumerate(rules.zones):
            if zone.kind.holds is type_.card and zone.host is None:
                key = fixed_word(zone.kind.key, zone.key) if zone.kind.key else ""
                yield from ((name, number) for name in (f"{zone.kind.name} {key}", key) if name)
    else:
        sizes: dict[Type, int] = {PLAYER: rules.players, TEAM: rules.teams, BOOLEAN: 2}
        count = len(type_.values) if isinstance(type_, Enum) else sizes.get(type_, 0)
        yield from ((fixed_word(type_, value), value) for value in range(count))


def _check_sight(context: Context, merit: Term) -> None:
    """Reports reading what no seat ever knows. What a seat may not know shows only in play."""
    for term, calls, _ in reached_from(merit):
        # A score line may read anything, so the mistake is the strategy's call.
        span = next(filter(is_score, calls), term).span
        if isinstance(term, ir.VariableValue) and term.variable.seen_by is SeenBy.NOBODY:
            message = f'a strategy cannot read "{term.variable.name}", which no player sees'
            context.report(MISPLACED, span, message)
        elif isinstance(term, ir.AllCards):
            message = f"a strategy cannot read every {term.card_type.name}, hidden ones included"
            context.report(MISPLACED, span, message, "name the zones that the player sees")
        elif zone := _hidden_zone(term):
            message = f'this strategy looks at cards in "{zone.name}", which no player sees'
            hint = "its rule is skipped unless the player has seen and followed each of them"
            context.report(SUSPICIOUS, span, message, hint)


def _hidden_zone(term: Term) -> ZoneKind | None:
    if isinstance(term, ir.Field):
        cards = term.owner
    elif isinstance(term, ir.Query) and any(Reads.FIELDS in one.reads for one in term.parts[1:]):
        cards = term.source
    else:
        return None
    zones = (one for one in cards.reads if isinstance(one, ZoneKind))
    hidden = [one for one in zones if one.seen_by is SeenBy.NOBODY]
    return min(hidden, key=lambda one: one.name, default=None)
