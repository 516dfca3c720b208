"""Checks a whole ruleset for one player count and one setting of its options."""

from collections.abc import Mapping as Settings

from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.language.context import Context, Evaluator
from tablerules.language.declarations.card_lists import CardList
from tablerules.language.declarations.cards import CardMaker, read_palette, warn_of_stray_colours
from tablerules.language.declarations.definitions import (
    declare_definitions,
    declare_triggers,
    steps_of,
)
from tablerules.language.declarations.fixed_values import FixedWords, fixed_number, note_text
from tablerules.language.declarations.options import settle_options, settle_players
from tablerules.language.declarations.places import declare_out, declare_variables, declare_zones
from tablerules.language.declarations.tables import declare_enums, read_tables
from tablerules.language.expressions.forms import check_term
from tablerules.language.expressions.operands import expression
from tablerules.language.expressions.queries import bundle, loop_heading
from tablerules.language.flow.endings import check_endings, settle_results
from tablerules.language.flow.measures import check_measures
from tablerules.language.flow.steps import check_steps
from tablerules.language.flow.strategies import check_strategies
from tablerules.language.lints import pitfalls
from tablerules.language.lints.misspellings import note_words_in_use, settle_names
from tablerules.language.lints.uncalled import check_uncalled
from tablerules.language.secrets.offer_order import offer_by_place
from tablerules.language.secrets.origins import Origins
from tablerules.language.secrets.picks import hide_secret_picks
from tablerules.language.secrets.sorted_order import hide_sorted_order
from tablerules.model.ir import terms as ir
from tablerules.model.ir.flow import CheckedScore, Flow
from tablerules.model.ir.parts import Parts
from tablerules.model.ir.steps import Procedure
from tablerules.model.ir.terms import Constant, Local, Term, read_local
from tablerules.model.literals import one_line
from tablerules.model.rules import Rules
from tablerules.model.types import NONE, NUMBER, PLAYER, CardType, ListOf
from tablerules.source.tree import Mapping, Node, Scalar

_DESCRIBED = (
    *("tables", "cards", "zones", "variables", "functions", "procedures", "actions"),
    *("triggers", "endings", "scoring", "tie_breaks", "measures", "strategies"),
)


def new_context(rules: Rules, evaluator: Evaluator, diagnostics: list[Diagnostic]) -> Context:
    return Context(rules, evaluator, check_term, check_steps, diagnostics)


def check_ruleset(
    context: Context, tree: Node, players: int | None, options: Settings[str, object]
) -> Flow:
    """Every mistake goes into `context.diagnostics`."""
    _declare(context, tree, players, options)
    setup, play = (
        Procedure(name, tree[name].span, [], context.scope().steps(steps_of(tree[name])))
        for name in ("setup", "play")
    )
    scoring, tie_breaks = (
        [_score(context, *pair) for pair in tree[section].pairs()]
        for section in ("scoring", "tie_breaks")
    )
    flow = Flow(setup, play, scoring, tie_breaks, check_endings(context, tree["endings"], play))
    settle_results(context, flow)
    flow.measures = check_measures(context, tree["measures"])
    flow.strategies = check_strategies(context, tree["strategies"], flow)
    pitfalls.in_flow(context, parts := Parts(flow))
    if not context.has_errors():
        hide_secret_picks(context, parts)
        hide_sorted_order(context, flow, parts, origins := Origins(context.rules, parts))
        offer_by_place(context, parts, origins)
    check_uncalled(context)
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
    for key, _ in tree["cards"].pairs():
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
    looks = [part["look"] for key in ("cards", "zones") for _, part in tree[key].pairs()]
    colour_words |= {look[key].word() for look in looks for key in ("back", "colour")}
    colour_words |= {key.text for key, _ in tree["icons"].pairs()}
    warn_of_stray_colours(context, tree["colours"], colour_words)
    declare_zones(context, tree, lists)
    declare_variables(context, tree)
    declare_triggers(context, tree)
    rules.lowest_wins = tree["winner"].word() == "lowest"
    rules.scores_always_shown = tree["show_scores"].word() == "always"


def _score(context: Context, key: Scalar, node: Node) -> CheckedScore:
    span, me = node.span, Local("me", PLAYER, node.span)
    scope = context.scope().bind(me)
    source = node["points"] if isinstance(node, Mapping) else node
    if not node["for"]:
        points = expression(scope, source, NUMBER)
        line = bundle(span, Constant(NONE, span, None), points)
        lines: Term = ir.Listing(ListOf(line.type), span, (line,))
        return CheckedScore(one_line(key.text), me, lines, None)
    local, items = loop_heading(scope, node["for"])
    points = expression(scope.bind(local), source, NUMBER)
    line = bundle(span, read_local(local, span), points)
    lines = ir.Query(ListOf(line.type), span, local, items, None, line)
    return CheckedScore(one_line(key.text), me, lines, local.type)


def _read_words(context: Context, tree: Node) -> None:
    rules, scope = context.rules, context.scope()
    rules.name = one_line(tree["name"].word())
    rules.text = FixedWords(scope, tree["text"])()
    for name in ("setup", "play"):
        note_text(context, "flow", name, tree[name]["text"])
    rules.texts["actions"] = dict.fromkeys(context.actions, "")  # a move is listed even unexplained
    for section in _DESCRIBED:
        for key, node in tree[section].pairs():
            note_text(context, section, one_line(key.text.partition("(")[0]), node["text"])
            for column, declaration in node["columns"].pairs():
                name = one_line(f"{key.text}.{column.text.partition('(')[0]}")
                note_text(context, "columns", name, declaration["text"])
    for key, node in tree["rulings"].pairs():
        rules.rulings[one_line(key.text)] = FixedWords(scope, node)()
