"""Checks a whole ruleset for one player count and one setting of its options."""

from collections.abc import Mapping as Settings

from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.language.ahead.completion import complete_looks_ahead
from tablerules.language.context import Context, Definition, Evaluator
from tablerules.language.declarations.card_lists import CardList
from tablerules.language.declarations.cards import CardMaker, read_palette, warn_of_stray_colours
from tablerules.language.declarations.definitions import (
    declare_definitions,
    declare_triggers,
    steps_of,
)
from tablerules.language.declarations.fixed_values import FixedWords, fixed_number, note_text
from tablerules.language.declarations.keywords import read_keywords
from tablerules.language.declarations.lifetimes import declare_lifetimes
from tablerules.language.declarations.occupancy import declare_occupancy
from tablerules.language.declarations.options import settle_options, settle_players
from tablerules.language.declarations.tables import declare_enums, read_tables
from tablerules.language.declarations.zones_and_variables import (
    declare_out,
    declare_variables,
    declare_zones,
)
from tablerules.language.expressions.calls import Arguments, function_form
from tablerules.language.expressions.forms import check_term
from tablerules.language.expressions.live_fields import check_live_fields, declare_live_fields
from tablerules.language.flow.actions import action_form
from tablerules.language.flow.procedures import procedure_form
from tablerules.language.flow.results import (
    check_endings,
    check_measures,
    settle_results,
)
from tablerules.language.flow.score_lines import check_score_line, check_scoring
from tablerules.language.flow.steps import check_steps
from tablerules.language.flow.strategies import check_strategies
from tablerules.language.lints import pitfalls
from tablerules.language.lints.misspellings import note_words_in_use, settle_names
from tablerules.language.lints.secret_scores import warn_of_secret_scores
from tablerules.language.secrets.card_order import hide_sorted_order, offer_by_place
from tablerules.language.secrets.hidden_places import hide_places
from tablerules.language.secrets.origins import Origins
from tablerules.language.secrets.picks import (
    hide_secret_choices,
    hide_secret_creations,
    hide_secret_picks,
)
from tablerules.model.ir.flow import Flow
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.steps import Procedure
from tablerules.model.ir.terms import Constant, Term, mistake
from tablerules.model.literals import one_line
from tablerules.model.rules import Rules
from tablerules.model.types import PLAYER, CardType, Type
from tablerules.source.tree import Node, bare

_DESCRIBED = (
    *("tables", "cards", "zones", "variables", "functions", "procedures", "actions"),
    *("triggers", "endings", "scoring", "tie_breaks", "measures", "strategies"),
)


def new_context(rules: Rules, evaluator: Evaluator, diagnostics: list[Diagnostic]) -> Context:
    return Context(rules, evaluator, check_term, check_steps, diagnostics)


def check_ruleset(
    context: Context, tree: Node, players: int | None, options: Settings[str, object]
) -> Flow:
    """Turns the tree into the IR. Every mistake goes into `context.diagnostics`."""
    _declare(context, tree, players, options)
    scoring = check_scoring(context, tree["scoring"])
    live = check_live_fields(context)
    setup, play = (
        Procedure(name, tree[name].span, [], context.scope().steps(steps_of(tree[name])))
        for name in ("setup", "play")
    )
    tie_breaks = [check_score_line(context, *pair) for pair in tree["tie_breaks"].pairs()]
    flow = Flow(setup, play, scoring, tie_breaks, check_endings(context, tree["endings"], play))
    flow.live = live
    settle_results(context, flow)
    flow.measures = check_measures(context, tree["measures"])
    flow.strategies = check_strategies(context, tree["strategies"], flow)
    pitfalls.in_flow(context, parts := Parts(flow))
    if not context.has_errors():
        hide_secret_picks(context, parts)
        hide_secret_choices(parts)
        warn_of_secret_scores(context, parts)
        hide_sorted_order(context, flow, parts, origins := Origins(context.rules, parts))
        offer_by_place(context, parts, origins)
        secret_boards = hide_places(context, tree["zones"], parts, origins)
        if secret_boards:  # They have made more actions secret.
            hide_secret_choices(parts)
        hide_secret_creations(context, parts)
        declare_occupancy(context.rules, secret_boards, tree["zones"].span)
    _check_uncalled(context)
    complete_looks_ahead(context, flow)
    _read_words(context, tree)
    note_words_in_use(context, tree)
    settle_names(context, tree.span.file)
    return flow


def _declare(
    context: Context, tree: Node, players: int | None, options: Settings[str, object]
) -> None:
    rules = context.rules
    settle_players(context, tree, players)
    declare_out(context, tree)
    declare_enums(context, tree)
    for key in tree["cards"].keys:
        card_type = CardType(key.text)
        if context.declare("type", key, card_type):
            rules.card_types[key.text] = card_type
    declare_definitions(context, tree)
    settle_options(context, tree, options)
    rules.teams = min(rules.players, fixed_number(context, tree["teams"], least=1) or 0)
    read_tables(context, tree)
    palette = read_palette(context, tree["colours"])
    colour_words: set[str] = set()
    lists: dict[CardType, CardList] = {}
    for name, card_type in rules.card_types.items():
        maker = CardMaker(context, card_type, tree["cards"][name], palette)
        maker.make()
        lists[card_type] = maker.cards
        colour_words |= maker.colour_words
    read_keywords(context, tree["enums"])
    looks = [part["look"] for key in ("cards", "zones") for _, part in tree[key].pairs()]
    colour_words |= {look[key].word() for look in looks for key in ("back", "colour")}
    colour_words |= {key.text for key in tree["icons"].keys}
    warn_of_stray_colours(context, tree["colours"], colour_words)
    declare_zones(context, tree, lists)
    declare_variables(context, tree)
    declare_triggers(context, tree)
    declare_lifetimes(context, tree)
    declare_live_fields(context, tree, {kind: cards.locals for kind, cards in lists.items()})
    rules.lowest_wins = tree["winner"].word() == "lowest"
    rules.scores_always_shown = tree["show_scores"].word() == "always"


def _read_words(context: Context, tree: Node) -> None:
    rules, scope = context.rules, context.scope()
    rules.name = one_line(tree["name"].word())
    rules.text = FixedWords(scope, tree["text"])()
    for name in ("setup", "play"):
        note_text(context, "flow", name, tree[name]["text"])
    rules.texts["actions"] = dict.fromkeys(context.actions, "")  # a move is listed even unexplained
    for section in _DESCRIBED:
        for key, node in tree[section].pairs():
            note_text(context, section, one_line(bare(key.text)), node["text"])
            for column, declaration in node["columns"].pairs():
                name = one_line(f"{key.text}.{column.text.partition('(')[0]}")
                note_text(context, "columns", name, declaration["text"])
    for key, node in tree["rulings"].pairs():
        rules.rulings[one_line(key.text)] = FixedWords(scope, node)()


def _check_uncalled(context: Context) -> None:
    """Checks what nothing calls. Its types are unknown, but its names and syntax can be wrong."""
    scope = context.scope()
    called = {form[0] for form in context.forms if isinstance(form, tuple)}

    def unknowns(definition: Definition) -> Arguments:
        span = definition.span
        implied: dict[str, Term] = {"me": Constant(PLAYER, span, 0)}
        if definition.kind == "cell":
            implied["this"] = mistake(span)
        return Arguments(implied, [mistake(span) for _ in definition.parameters], span)

    def check(definition: Definition | None, kind: str, wanted: Type | None = None) -> None:
        if definition is None or definition in called:
            return
        if kind in ("function", "formula"):
            function_form(scope, definition, unknowns(definition), wanted)
        elif kind == "action":
            action_form(scope, definition, unknowns(definition))
        else:
            procedure_form(scope, definition, unknowns(definition))

    triggers = [trigger.definition for trigger in context.triggers]
    for definition in (*context.callables.values(), *context.actions.values(), *triggers):
        check(definition, definition.kind)
    columns = [column for table in context.columns.values() for column in table.values()]
    for column in (*columns, *context.scripts.values()):
        if column.kind != "data":
            for cell in column.cells:
                check(cell, column.kind, column.type)
