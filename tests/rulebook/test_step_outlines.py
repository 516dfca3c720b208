"""Steps and expressions in English, where the author has written no sentence."""

import re

import pytest

from fast.generated_rulesets import generated_ruleset
from playing import BUNDLED, game_from
from small_rulesets import small_ruleset
from tablerules.compiler.loader import Compiled
from tablerules.game.internals import rules_of
from tablerules.language.builtins import BUILTINS
from tablerules.rulebook.step_outlines import Outliner
from tablerules.source.ruleset_source import read_resolved, read_ruleset

GAME = """
options: {fee: {default: 3}}
enums: {suit: [red, blue]}
cards: {card: {one_per: {suit: suit, n: 1..3}}}
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, seen_by: owner, per: player}
variables: {gold: {per: player, start: 0}}
play: []
"""
CODE = re.compile(r"==|!=|[<>+-]=|\w\.[a-z]|\w\(|\w\[|\.\.|_")


@pytest.fixture(scope="module")
def rules():
    return rules_of(game_from(GAME))


def said(rules, step, ruleset="{}"):
    tree = read_resolved(f"play:\n- {step}\nfunctions: {ruleset}", "game.yaml").tree
    return [text for _, text in Outliner(rules, tree).steps(tree["play"])]


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("me.gold = score(me)", "Set your gold to your score"),
        ("let s = suit.red", "Let S be red"),
        ("move top(deck, 2) to me.hand", "Move the top 2 cards of the deck to your hand"),
        ("me.gold -= fee", "Take 3 off your gold"),
        ("left(me).out = true", "From now on, the player to the left of you is “out”"),
        ("me.gold = abs(1 - fee) * 2", "Set your gold to (1 − 3) without its sign × 2"),
        (
            "me.gold += sum(c.n for c in me.hand where c.suit == red)",
            "Add the total n of the cards in your hand whose suit is red to your gold",
        ),
        ("if: not empty(deck)", "If the deck is not empty"),
        (
            "if: not any(c in deck where c.n > 1)",
            "If there are no cards in the deck whose n is more than 1",
        ),
        (
            "if: not all(p.gold >= 2 for p in players)",
            "If for not all of the players, that player’s gold is at least 2",
        ),
        (
            "if: not (me.gold < 1 or me.out)",
            "If it is not so that (your gold is less than 1, or you are “out”)",
        ),
        (
            "if: any(any(d.n == c.n for d in deck) for c in me.hand)",
            "If for at least one of the cards in your hand (C), "
            "for at least one of the cards in the deck, its n is C’s n",
        ),
        ("me.gold = min(1, 2, fee)", "Set your gold to the lowest of 1, 2 and 3"),
        ("me.gold = lookup(fee, 4, 5)", "Set your gold to 4 or 5, as 3 is 0, 1 and so on"),
        ("if: x == 'here where I am'", "If x is “here where I am”"),
        ("if: place_where_to_go > 1", "If place where to go is more than 1"),
        (
            "if: any(c in deck where its_late)",
            "If there are cards in the deck where its late is true",
        ),
        ("if: seat(1).gold > 0", "If seat 1’s gold is more than 0"),
        ("if: all(flags)", "If for each of the kinds of flags, it is true"),
        ("if: empty(c.n for c in deck)", "If there are no cards in the deck"),
        ("if: not connected(a, b, c)", "If it is not so that a way leads from a to b through c"),
        ("say I have $me.gold", "Say: “I have [your gold]”"),
    ],
)
def test_a_step_in_words(rules, step, words):
    assert said(rules, step) == [words]


def test_the_rulesets_own_function_wins_over_a_built_in(rules):
    assert said(rules, "me.gold = count(deck)", "{count(x): 1}") == [
        "Set your gold to “count” (for the deck)"
    ]


@pytest.mark.parametrize("built_in", BUILTINS, ids=lambda one: one.usage)
def test_a_built_in_is_said_with_all_its_arguments(rules, built_in):
    given = ["x1", "x2", "x3"][: built_in.usage.count(",") + 1]
    for step in ("if: {}", "if: not {}", "me.gold = {}"):
        [words] = said(rules, step.format(f"{built_in.name}({', '.join(given)})"))
        assert all(name in words for name in given) and not CODE.search(words)


def every_line(source):
    tree = source.tree
    outliner = Outliner(rules_of(Compiled(source).game), tree)
    lines = [*outliner.steps(tree["setup"]), *outliner.steps(tree["play"])]
    for sections, outline in (
        (("procedures", "triggers", "endings"), outliner.steps),
        (("functions", "scoring"), outliner.value),
        (("actions",), outliner.action),
    ):
        for key, node in (pair for one in sections for pair in tree[one].pairs()):
            lines += [(0, outliner.title(key.text)), *outline(node)]
    return [text for _, text in lines]


@pytest.mark.parametrize("name", [*BUNDLED, *range(6)])
def test_no_code_is_left_in_the_words(name):
    if isinstance(name, str):
        source = read_ruleset(name)
    else:
        source = read_resolved((small_ruleset, generated_ruleset)[name % 2](name), "game.yaml")
    lines = every_line(source)
    assert all(lines) and [line for line in lines if CODE.search(line)] == []
