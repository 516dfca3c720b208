"""Checks decisions, and the actions that they offer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tablerules.diagnostics.catalogue import (
    DUPLICATE_NAME,
    MISPLACED,
    MISSING_VALUE,
    NO_PLAYER,
    TOO_BIG,
)
from tablerules.diagnostics.limits import CHOICES_PER_ACTION, LIST_ITEMS
from tablerules.diagnostics.span import Span
from tablerules.language.context import Context, Definition, Scope
from tablerules.language.expressions import calls
from tablerules.language.expressions.calls import Arguments
from tablerules.language.expressions.conversions import all_players, all_present, as_list, list_of
from tablerules.language.expressions.operands import expect, expression
from tablerules.language.expressions.sentences import sentence
from tablerules.language.expressions.sorts import is_ruled_out, supposing
from tablerules.language.lints import pitfalls
from tablerules.language.syntax.parser import Syntax
from tablerules.model.ir import terms as ir
from tablerules.model.ir.legal_picks import has_a_move
from tablerules.model.ir.parts import reaches
from tablerules.model.ir.steps import (
    NO_ACTION,
    CheckedAction,
    CheckedChoice,
    CheckedCondition,
    Decide,
    HandBack,
    If,
    Offer,
    Procedure,
    Step,
)
from tablerules.model.ir.terms import Constant, Function, Local, Term, mistake, read_local
from tablerules.model.literals import one_line
from tablerules.model.rules import OUT, REFUSALS, Asking
from tablerules.model.types import (
    BOOLEAN,
    MISTAKE,
    NUMBER,
    PLAYER,
    REACTION,
    CardType,
    Either,
    FaceOf,
    ListOf,
    ZoneOf,
    certain,
    maybe,
)
from tablerules.source.tree import Mapping, Node, Scalar

_NOBODY = "nobody is `me` here, so who is asked?"


def check_decision(scope: Scope, node: Node, kind: Asking) -> list[Step]:
    span = node.head
    me = Local("me", PLAYER, span)
    who = _who(scope, node, kind, me)
    offered: dict[str, Offer] = {}
    for item in node[kind.value].each():
        found = _offered(scope.bind(me), item)
        if found is None:
            continue
        name = found.action.procedure.name
        if name in offered or name == REFUSALS.get(kind):
            message = f'this decision has a move called "{name}" already'
            scope.context.report(DUPLICATE_NAME, item.span, message)
        offered[name] = found
        if kind is Asking.RACE:
            _check_reaction(scope, found.action, item.span)
    actions = list(offered.values())
    if kind is not Asking.RACE:
        decision = Decide(span, kind, who, me, actions)
        return [_if_able(decision, scope.steps(node["else"])) if "else" in node else decision]
    window = tuple(expression(scope, node[key], NUMBER) for key in ("tie", "limit"))
    reactions = Local("reactions", ListOf(REACTION), span)
    race = Decide(span, kind, who, me, actions, window, reactions)
    return [race, *scope.bind(reactions).steps(node["do"])]


def check_choice_in_effect(scope: Scope, syntax: Syntax) -> tuple[list[Step], Local]:
    """Checks `choose NAME from LIST`, a decision with one action, which hands its pick back."""
    span, key = scope.span(syntax), scope.key(syntax.parts[0])
    who = _me(scope, span) or scope.report(NO_PLAYER, span, _NOBODY, "put it within `turns`")
    # The action has a frame of its own, so it is handed the locals that its list needs.
    copies = {
        replace(local, assignable=False): local
        for local in scope.locals.values()
        if isinstance(local, Local)
    }
    choice = _parsed_choice(scope.bind(*copies), key, syntax.parts[1], scope.span(syntax.parts[1]))
    result = scope.new_local(key, choice.local.type, assignable=True)
    pitfalls.in_name(scope.context, result)
    me = next((copy for copy in copies if copy.name == "me"), None)
    if me is None or not isinstance(choice.source.type, ListOf):
        return [], result
    uses = choice.source.uses.union(*(end.uses for end in choice.size or ()))
    given = [me, *(copy for copy in copies if copy in uses and copy is not me)]
    body: list[Step] = [HandBack(span, read_local(choice.local, span))]
    procedure = Procedure(key.text, span, [*given, choice.local], body)
    args = tuple(read_local(copies[copy], span) for copy in given)
    asked = Local("me", PLAYER, span)
    action = CheckedAction(NO_ACTION, procedure, [choice])
    offer = Offer(action, (read_local(asked, span), *args[1:]))
    return [_if_able(Decide(span, Asking.CHOOSE, who, asked, [offer], result=result), [])], result


def _if_able(decision: Decide, otherwise: list[Step]) -> If:
    span = decision.span
    tests = tuple(has_a_move(offer.action, offer.args) for offer in decision.offers)
    any_move = ir.AnyOf(BOOLEAN, span, tests) if tests else mistake(span)
    able = ir.Let(BOOLEAN, span, (decision.me,), (decision.who,), any_move)
    return If(span, able, [decision], otherwise)


def _who(scope: Scope, node: Node, kind: Asking, me: Local) -> Term:
    span, rules = node.span, scope.context.rules
    together = kind in (Asking.SEALED, Asking.RACE)
    if node["who"]:
        return expression(scope, node["who"], ListOf(PLAYER) if together else PLAYER)
    if together:
        out, seat = rules.variables[OUT], read_local(me, span)
        still_in = ir.Not(BOOLEAN, span, ir.VariableValue(BOOLEAN, span, out, seat))
        return ir.Query(ListOf(PLAYER), span, me, all_players(scope.context, span), still_in, seat)
    hint = "put it within `turns`, or name a player with `who`"
    return _me(scope, span) or scope.report(NO_PLAYER, node[kind.value].span, _NOBODY, hint)


def _me(scope: Scope, span: Span) -> Term | None:
    return calls.implied_me(scope, span).get("me")


def _check_reaction(scope: Scope, action: CheckedAction, span: Span) -> None:
    name = action.procedure.name
    if len(action.choices) > 1 or any(choice.size for choice in action.choices):
        message = f'a reaction is one key press, so "{name}" can have only one single choice'
        scope.context.report(MISPLACED, span, message)
    if not scope.context.actions[name].body["right"]:
        scope.context.report(MISSING_VALUE, span, f'in a race, "{name}" needs a condition `right`')


def _offered(scope: Scope, node: Node) -> Offer | None:
    scope, syntax = scope.parse(node, "expression")
    offer = None if syntax is None else named_action(scope, syntax, node.span)
    if offer:
        check_action_steps(scope.context, offer.action)
    return offer


def named_action(scope: Scope, syntax: Syntax, span: Span) -> Offer | None:
    """Checks an action's name and arguments, its choices and its conditions, but not its steps."""
    context = scope.context
    target, parts = calls.callee(syntax)
    if target.kind != "name":
        context.report(MISPLACED, span, "expected the name of an action")
        return None
    definition = context.actions.get(target.text)
    if definition is None:
        message = f'there is no action called "{target.text}"'
        context.report_unknown(target.text, scope.span(target), message, context.actions)
        calls.check_loosely(scope, parts)
        return None
    context.use(definition.name, "action")
    passed = calls.arguments(scope, definition.name, definition.parameters, parts, span)
    return Offer(action_form(scope, definition, passed), passed.terms)


def action_form(outer: Scope, definition: Definition, passed: Arguments) -> CheckedAction:
    context, node = outer.context, definition.body
    form = passed.form(definition)
    if form in context.forms:
        known: CheckedAction = context.forms[form]
        return known
    scope, parameters = passed.enter(outer, definition)
    procedure = Procedure(definition.name, definition.span, parameters)
    action = CheckedAction(context.action_enum.index[definition.name], procedure)
    context.forms[form], context.unchecked_steps[procedure] = action, None
    action.keys = one_line(node["keys"].word()).replace(" ", "")
    action.secret = bool(node["secret"].truth)
    for place, (key, source) in enumerate(node["with"].pairs()):
        if place == CHOICES_PER_ACTION:
            message = f"an action can have at most {CHOICES_PER_ACTION:,} choices"
            hint = "to pick several of one list, write `3 of me.hand`"
            raise TOO_BIG.error(key.span, message, hint)
        context.is_name(key)
        action.choices.append(_choice(scope, key, source))
        parameters.append(action.choices[-1].local)
        pitfalls.in_name(context, parameters[-1])
        scope = scope.bind(parameters[-1])
    required = [*node["require"].pairs()]
    action.conditions += [
        _condition(scope, key, one, partial(expression, node=that, wanted=BOOLEAN))
        for key, one in required
        if (that := one["that"] if isinstance(one, Mapping) else one) or "after" not in one
    ]
    # The steps are tried only for a whole move that meets all other conditions.
    action.conditions += [
        _condition(scope, key, one, partial(_dry_run, action=procedure, node=one["after"]))
        for key, one in required
        if "after" in one
    ]
    action.right = expression(scope, node["right"], BOOLEAN) if node["right"] else None
    # `can` needs no steps, and those may ask about the very action whose condition is checked.
    context.unchecked_steps[procedure] = partial(scope.steps, node["do"])
    return action


def is_being_checked(context: Context, action: CheckedAction) -> bool:
    """Says whether the checker is within the action's own choices or conditions."""
    return context.unchecked_steps.get(action.procedure, False) is None


def check_action_steps(context: Context, action: CheckedAction) -> bool:
    """Checks them unless that has begun, and says whether it did."""
    check = context.unchecked_steps.pop(action.procedure, None)
    if check:
        action.procedure.body += check()
        pitfalls.in_action(context, action)
    return bool(check)


def _choice(scope: Scope, key: Scalar, node: Node) -> CheckedChoice:
    when = expression(scope, node["if"], BOOLEAN) if node["if"] else None
    source = node["from"] if isinstance(node, Mapping) else node
    scope, syntax = scope.parse(source, "choice")
    if syntax is None:
        return CheckedChoice(scope.new_local(key, MISTAKE), mistake(node.span), None)
    return _parsed_choice(scope, key, syntax, source.span, when)


def _parsed_choice(
    scope: Scope, key: Scalar, syntax: Syntax, span: Span, when: Term | None = None
) -> CheckedChoice:
    size: tuple[Term, Term] | None = None
    if syntax.kind == "any_number":
        size = Constant(NUMBER, span, 0), Constant(NUMBER, span, LIST_ITEMS)
    elif syntax.kind == "several":
        count = syntax.parts[0]
        written = count.parts if count.kind == "between" else [count]
        ends = [expect(scope, end, NUMBER) for end in written]
        size = ends[0], ends[-1]
    source, item = as_list(scope, scope.check(syntax.parts[-1] if size else syntax))
    # Where a choice may be left out, none says that it was.
    if when or isinstance(certain(item), CardType | FaceOf | ZoneOf | Either):
        source, item = all_present(source), certain(item)
    type_ = list_of(scope, item, span) if size else maybe(item) if when else item
    sets = not size and isinstance(item, ListOf) and reaches(source, ir.Subsets)
    return CheckedChoice(scope.new_local(key, type_), source, size, sets, when)


def _dry_run(scope: Scope, action: Procedure, node: Node) -> Term:
    rules, span, parameters = scope.context.rules, node.span, action.parameters
    test = Function("", parameters, expression(scope, node, BOOLEAN))
    args = tuple(read_local(local, span) for local in parameters)
    state = tuple(rules.zone_kinds.values()) + tuple(rules.variables.values())
    return ir.DryRun(BOOLEAN, span, replace(action, body=[]), test, args, state)


def _condition(
    scope: Scope, key: Scalar, node: Node, check: Callable[[Scope], Term]
) -> CheckedCondition:
    when = expression(scope, node["if"], BOOLEAN) if node["if"] else None
    scope = supposing(scope, when) if when else scope
    that, reason = check(scope), sentence(scope, node["reason"])
    if is_ruled_out(scope):
        that, reason = Constant(BOOLEAN, key.span, True), ir.Sentence((), ())
    return CheckedCondition(one_line(key.text), key.span, when, that, reason)
