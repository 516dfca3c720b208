"""Resolves a word or `thing.name`: a local, a declared name, a field, an enum value, a literal."""

from dataclasses import replace

from tablerules.diagnostics.catalogue import (
    AMBIGUOUS_NAME,
    MISPLACED,
    NEVER_EQUAL,
    NO_PLAYER,
    TOO_BIG,
    WRONG_TYPE,
)
from tablerules.diagnostics.hints import Edit, Hint, Replace, ReplaceText, did_you_mean, suggest
from tablerules.diagnostics.limits import INTEGER
from tablerules.diagnostics.span import Span, whole
from tablerules.diagnostics.wording import closest, joined
from tablerules.language.context import Scope
from tablerules.language.expressions import calls
from tablerules.language.expressions.calls import ScriptCell
from tablerules.language.expressions.card_names import names_a_card
from tablerules.language.expressions.conversions import a, all_players, listed, present, wrong_type
from tablerules.language.expressions.live_fields import read_field
from tablerules.language.expressions.operands import as_word, is_declared, unified
from tablerules.language.expressions.sorts import as_known, converted, sort_test
from tablerules.language.spares import all_cards
from tablerules.language.syntax.parser import Syntax
from tablerules.language.tile_terms import turns_of
from tablerules.model.ir import terms as ir
from tablerules.model.ir.terms import Constant, Local, Term, mistake, read_local
from tablerules.model.literals import one_line, whole_number
from tablerules.model.sorts import sorts_of
from tablerules.model.types import (
    BOOLEAN,
    MISTAKE,
    NONE,
    NUMBER,
    PLAYER,
    REACTION,
    TEAM,
    TEXT,
    CardType,
    Either,
    Enum,
    FaceOf,
    ListOf,
    Maybe,
    Type,
    Variable,
    ZoneKind,
    ZoneOf,
    card_of,
    certain,
)

_LITERALS = {"true": (True, BOOLEAN), "false": (False, BOOLEAN), "none": (None, NONE)}
_SIZES = ("count", "size", "length")  # what other languages write after a list


def check_word(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    span, word = scope.span(syntax), as_word(scope, syntax)
    enum = certain(hint) if hint else None
    if isinstance(enum, Either):
        enum = next(
            (one for one in enum.sorts if one in scope.context.enums_of.get(word.text, ())), None
        )
    value = None
    if isinstance(enum, Enum) and word.text in enum.index:
        value = Constant(enum, span, enum.index[word.text])
    if word.kind == "name" and is_declared(scope, word.text):
        definition = scope.context.callables.get(word.text)
        is_value = word.text in scope.locals or word.text in scope.context.globals
        if not value or is_value or (definition and definition.kind == "function"):
            named = _declared(scope, word.text, span)
            if not value or certain(named.type) is enum:
                return named
    if value:
        scope.context.use(word.text, "value")
        return value
    if word.span != span:  # A wrong argument is to be mended where it is written.
        scope = replace(scope, caller=f"it is used at {span}")
    if word.kind == "name":
        return _undeclared(scope, word.text, word.span, enum)
    if isinstance(enum, Enum):
        return _not_of(scope, word.text, word.span, enum)
    if word.kind == "quoted":
        return Constant(TEXT, span, one_line(word.text))
    number = whole_number(word.text)
    if number is None:
        return scope.report(TOO_BIG, span, f"a number can be at most {INTEGER:,}")
    return Constant(NUMBER, span, number)


def _declared(scope: Scope, name: str, span: Span) -> Term:
    context = scope.context
    local = scope.locals.get(name)
    if isinstance(local, Local):
        context.use(name, span=local.span)
        return as_known(scope, read_local(local, span), local)
    found = context.globals.get(name)
    if found is None or context.owned(name):
        return calls.call_function(scope, context.callables[name], (), span)
    if isinstance(found, ZoneKind | Variable):
        return _read(scope, found, span)
    if isinstance(found, Constant):
        context.use(name, "option")
        return Constant(found.type, span, found.value)
    context.use(name, "type")
    if isinstance(found, CardType):
        return all_cards(context.rules, found, span)
    return Constant(ListOf(found), span, tuple(range(len(found.values))))


def _read(scope: Scope, part: ZoneKind | Variable, span: Span, owner: Term | None = None) -> Term:
    if isinstance(part, Variable):
        scope.context.use(part.name, "variable")
        return ir.VariableValue(part.type, span, part, owner)
    scope.context.use(part.name, "zone")
    if part.holds.name not in scope.context.rules.card_types or MISTAKE in (part.per, part.key):
        return mistake(span)
    return ir.NamedZone(part.type, span, part, owner)


def _undeclared(scope: Scope, name: str, span: Span, hint: Type | None) -> Term:
    context, rules = scope.context, scope.context.rules
    enums = context.enums_of.get(name, [])
    if name in _LITERALS:
        return Constant(_LITERALS[name][1], span, _LITERALS[name][0])
    if name == "players":
        return all_players(context, span)
    if name == "teams" and rules.teams:
        return Constant(ListOf(TEAM), span, tuple(range(rules.teams)))
    found = context.globals.get(name)
    if isinstance(found, ZoneKind | Variable) and not (enums and hint is None):
        _read(scope, found, span)
        if found.per is MISTAKE:
            return mistake(span)
        owners: dict[Type | None, str] = {PLAYER: "me", TEAM: "me.team"}
        owned = f"{owners.get(found.per, found.per)}.{name}"
        edits = [Replace(owned)] if found.per in owners and "me" in scope.locals else []
        example = Hint(f"say whose, as in {owned}", *edits)
        return scope.report(MISPLACED, span, f'each {found.per} has its own "{name}"', example)
    if enums:
        context.use(name, "value")
        if isinstance(hint, Enum):
            return _not_of(scope, name, span, hint)
        if len(enums) == 1:
            return Constant(enums[0], span, enums[0].index[name])
        if hint is MISTAKE:
            return mistake(span)
        message = f'"{name}" is a value of {joined(enum.name for enum in enums)}: which is meant?'
        ways = [f"{enum}.{name}" for enum in enums]
        mend = Hint(f"write {joined(ways, 'or')}", *map(Replace, ways))
        return scope.report(AMBIGUOUS_NAME, span, message, mend)
    if name == "me":
        advice = "use it within `turns`, or make each player `me` with `for: me in players`"
        return scope.report(NO_PLAYER, span, "nobody is `me` here", advice)
    return _unknown(scope, name, span, hint)


def _not_of(scope: Scope, word: str, span: Span, enum: Enum) -> Term:
    def spelt(value: str) -> str:
        is_plain = value.isidentifier() or value.isdecimal() or span.text[:1] in "'\""
        return value if is_plain else f"'{value}'"

    context, message = scope.context, f'there is no {enum} called "{word}"'
    hint = suggest(word, enum.values, spelt)
    if word not in context.enums_of:
        return context.report_unknown(word, span, message, enum.values, hint, scope.callers)
    message += f": it belongs to {joined(other.name for other in context.enums_of[word])}"
    return scope.report(NEVER_EQUAL, span, message, hint)


def _unknown(scope: Scope, name: str, span: Span, hint: Type | None) -> Term:
    context = scope.context
    known = [*scope.locals, *context.globals, *context.callables, *_LITERALS, "players", "me"]
    if isinstance(hint, Enum):
        match = closest(name, [*hint.values, *known])
        if match is None or match in hint.index:
            return _not_of(scope, name, span, hint)
    elif not isinstance(hint, ZoneOf):
        known += context.enums_of
    what = "zone" if isinstance(hint, ZoneOf) else None
    message = f'there is no {what} called "{name}"' if what else f'nothing is called "{name}"'
    advice: str | None = did_you_mean(name, "me") if name == "my" else None
    if name == "score":
        advice = "say whose, as in score(me)"
    if not what and names_a_card(context, name):
        advice = f"it is a card's name: write `c is a {name}`, or `create {name} in ZONE`"
    return context.report_unknown(name, span, message, known, advice, scope.callers)


def check_member(scope: Scope, syntax: Syntax, hint: Type | None) -> Term:
    found = member(scope, syntax)
    if not isinstance(found, ScriptCell):
        return found
    span = scope.span(syntax)
    if found.column.kind == "steps":
        filled = tuple(cell and True for cell in found.column.cells)
        return ir.Column(Maybe(BOOLEAN), span, found.row, filled)
    return calls.call_formula(scope, found, (), span)


def member(scope: Scope, syntax: Syntax) -> Term | ScriptCell:
    owner, name = present(scope.check(syntax.parts[0])), syntax.parts[1].text
    sorts = sorts_with(scope, owner.type, name)
    if len(sorts) > 1:
        return _member_of_each(scope, syntax, owner, sorts)
    return _member_of(scope, syntax, converted(owner, sorts[0]) if sorts else owner)


def sorts_with(scope: Scope, type_: Type, name: str) -> tuple[Type, ...]:
    """Lists the sorts of a mixed type that have something of this name."""
    sorts = type_.sorts if isinstance(type_, Either) else ()
    return tuple(sort for sort in sorts if name in _members(scope, sort))


def _member_of_each(scope: Scope, syntax: Syntax, owner: Term, sorts: tuple[Type, ...]) -> Term:
    """Reads a name that several of a value's sorts have, from the one that it is of."""
    span, local = scope.span(syntax), Local("owner", owner.type, owner.span)
    value = read_local(local, owner.span)
    found = [_member_of(scope, syntax, converted(value, sort)) for sort in sorts]
    terms = [one for one in found if not isinstance(one, ScriptCell)]
    if len(terms) < len(found):
        message = f'{joined(map(a, sorts))} each have their own "{syntax.parts[1].text}"'
        hint = f"say which it is, with a test such as `if: ... is {a(sorts[0])}`"
        return scope.report(AMBIGUOUS_NAME, span, message, hint)
    (*terms, read), type_ = unified(scope, terms)
    for sort, term in zip(sorts, terms, strict=False):
        read = ir.Conditional(type_, span, sort_test(value, (sort,), span), term, read)
    return ir.Let(type_, span, (local,), (owner,), read)


def _member_of(scope: Scope, syntax: Syntax, owner: Term) -> Term | ScriptCell:
    context, span = scope.context, scope.span(syntax)
    name, type_ = syntax.parts[1].text, owner.type
    if MISTAKE in (type_, context.owner_of(name)):
        for kind in ("zone", "variable", "field", "column"):
            context.use(name, kind)
        return mistake(span)
    if (part := context.owned(name)) and part.per == type_:
        return _read(scope, part, span, owner)
    if (card := card_of(type_)) and name in card.fields:
        context.use(name, "field")
        value = read_field(context, owner, card, name, span)
        script = context.scripts.get(value.type)
        return ScriptCell(script, value, _card_behind(value)) if script else value
    if isinstance(type_, Enum) and name in context.columns.get(type_, {}):
        context.use(name, "column")
        column = context.columns[type_][name]
        if column.kind == "data":
            return ir.Column(column.type, span, owner, column.cells)
        return ScriptCell(column, owner, _card_behind(owner))
    found = _built_in(scope, owner, span).get(name) or _qualified_value(scope, syntax)
    return found or _unknown_member(scope, syntax, owner)


def _qualified_value(scope: Scope, syntax: Syntax) -> Term | None:
    """Reads `suit.hearts`, also where a card's field or a parameter is called `suit`."""
    context, (head, word) = scope.context, syntax.parts
    enum = context.globals.get(head.text) if head.kind == "name" else None
    if not isinstance(enum, Enum):
        return None
    if word.text in enum.index:
        context.use(word.text, "value")
        return Constant(enum, scope.span(syntax), enum.index[word.text])
    if head.text in scope.locals or word.text in (*context.columns.get(enum, ()), *_SIZES):
        return None
    return _not_of(scope, word.text, scope.span(word), enum)


def _card_behind(row: Term) -> Term | None:
    row = row.value if isinstance(row, ir.Present) else row
    if not isinstance(row, ir.Field):
        return None
    owner = row.owner
    return ir.Part(owner.type.card, row.span, owner, 0) if isinstance(owner.type, FaceOf) else owner


def _built_in(scope: Scope, owner: Term, span: Span) -> dict[str, Term]:
    def parts(**types: Type) -> dict[str, Term]:
        return {name: ir.Part(types[name], span, owner, place) for place, name in enumerate(types)}

    rules, type_ = scope.context.rules, owner.type
    seats = range(rules.players)
    if type_ is REACTION:
        return parts(player=PLAYER, action=scope.context.action_enum, time=NUMBER, right=BOOLEAN)
    turned = {"turned": turns_of(owner)} if (card := card_of(type_)) and card.edges else {}
    if card and card.edges and card.edges.fields:
        each = tuple(ir.Field(card.fields[n], span, owner, card.slot(n)) for n in card.edges.fields)
        turned["edges"] = ir.Listing(ListOf(each[0].type), span, each)
    if isinstance(type_, FaceOf):
        return parts(card=type_.card) | turned
    if isinstance(type_, CardType) and type_.faces:
        return {"faces": ir.Faces(ListOf(FaceOf(type_)), span, owner)} | turned
    if type_ is PLAYER and rules.teams:
        return {"team": ir.Column(TEAM, span, owner, [*map(rules.team_of, seats)])}
    if type_ is TEAM:
        members = [tuple(seats[team :: rules.teams]) for team in range(rules.teams)]
        return {"players": ir.Column(ListOf(PLAYER), span, owner, members)}
    return {}


def _members(scope: Scope, type_: Type) -> list[str]:
    context, nowhere = scope.context, whole("")
    known = [*_built_in(scope, Constant(type_, nowhere, None), nowhere)]
    known += (other for other in context.globals if context.owner_of(other) == type_)
    if card := card_of(type_):
        known += card.fields
    elif isinstance(type_, Enum):
        known += context.columns.get(type_, {})
    return known


def _unknown_member(scope: Scope, syntax: Syntax, owner: Term) -> Term:
    context, type_ = scope.context, owner.type
    name, span = syntax.parts[1].text, scope.span(syntax.parts[1])
    message = f'{a(type_)} has no "{name}"'
    if isinstance(listed(owner).type, ListOf):
        hint = f"for each item's, write x.{name} for x in ...; for the top card's, top(...).{name}"
        if name in _SIZES:
            hint = Hint("write count(...)", *_as_a_count(scope, syntax))
        return scope.report(MISPLACED, span, message, hint)
    if type_ is PLAYER and name == "score":
        advice = f"write score({owner.span.text})"
        return context.report_unknown(name, span, message, [], advice)
    if type_ is NONE and scope.caller:
        advice = "`none` tells no type: pass a name that may be none, such as a choice with `if`"
        return scope.report(WRONG_TYPE, span, message, advice)
    known = [one for sort in sorts_of(type_) for one in _members(scope, sort)]
    if name in known:
        return wrong_type(scope, owner, f'something that has "{name}"')
    return context.report_unknown(name, span, message, known, callers=scope.callers)


def _as_a_count(scope: Scope, syntax: Syntax) -> list[Edit]:
    """Turns `deck.size` or `deck.size()` into `count(deck)`. With an argument it is no size."""
    span, new = scope.span(syntax), f"count({scope.span(syntax.parts[0]).text})"
    if span.file.text.startswith("()", span.end):
        return [ReplaceText(f"{span.text}()", new)]
    return [] if span.file.text.startswith("(", span.end) else [ReplaceText(span.text, new)]
