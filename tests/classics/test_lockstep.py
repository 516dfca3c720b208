"""The classics agree with OpenSpiel, and the comparison notices when they do not."""

import pytest

from checks.test_bundled import lines_of_rules
from classics.lockstep import Disagreement, compare
from classics.translations import TRANSLATIONS
from playing import bundled, game_from
from tablerules import load
from tablerules.source.bundled import bundled_rulesets

GAMES = 40
PATHS = bundled_rulesets()


def test_every_classic_has_a_translation():
    assert {name for name in PATHS if PATHS[name].parent.name == "classics"} == {*TRANSLATIONS}


@pytest.mark.parametrize(("name", "most"), [("hex", 30), ("hanabi", 80), ("gin-rummy", 110)])
def test_the_language_says_a_classic_in_few_lines(name, most):
    lines = lines_of_rules(PATHS[name])
    assert len(lines) <= most
    assert max(map(len, lines)) <= 100


@pytest.mark.parametrize("name", TRANSLATIONS)
def test_a_classic_agrees_with_openspiel(name):
    assert compare(name, GAMES, bundled(name)) >= 2 * GAMES


@pytest.mark.parametrize(
    ("name", "players", "options", "parameters"),
    [
        ("kuhn-poker", 3, {}, {"players": 3}),
        ("goofspiel", 3, {"suit_size": 5}, {"players": 3, "num_cards": 5}),
        ("crazy-eights", 2, {"most_draws": 3}, {"players": 2, "max_draw_cards": 3}),
        ("euchre", 4, {"stick_the_dealer": False}, {"stick_the_dealer": False}),
        ("pig", 3, {"goal": 20, "move_limit": 30}, {"players": 3, "winscore": 20, "horizon": 30}),
        ("hanabi", 4, {"most_hints": 3}, {"players": 4, "max_information_tokens": 3}),
        ("liars-dice", 2, {"dice": 3}, {"numdice": 3}),
        ("hex", 2, {"size": 4}, {"board_size": 4}),
        ("gin-rummy", 2, {"knock_limit": 5, "gin_bonus": 20}, {"knock_card": 5, "gin_bonus": 20}),
    ],
)
def test_other_settings_agree_too(name, players, options, parameters):
    assert compare(name, GAMES, load(name, players, options), parameters) >= GAMES


@pytest.mark.parametrize(
    ("name", "rule", "planted", "noticed_in"),
    [
        ("kuhn-poker", "best = max(", "best = min(", "the result"),
        ("leduc-poker", "raises < most_raises", "raises <= most_raises", "the legal moves"),
        ("goofspiel", "else if: not ties_carry_over", "else if: ties_carry_over", "the result"),
        ("hearts", "broken or card.penalty > 0", "broken or card.penalty == 1", "the legal moves"),
        ("hearts", "number(passing) - 1", "1 - number(passing)", "who moves|the legal moves"),
        ("crazy-eights", "passes > count(", "passes >= count(", "who moves"),
        ("euchre", "else 20 if bower(c)", "else 12 if bower(c)", "who moves|the result"),
        ("pig", "from 1..sides", "from (1..sides) + list(1)", "the odds"),
        ("tic-tac-toe", " or line(p, 3, 5, 7)", "", "whether the game is over|the result"),
        ("hanabi", "{start: count(players),", "{start: count(players) - 1,", "who moves"),
        ("hanabi", "card.rank == 5 and", "card.rank == 4 and", "the legal moves|the result"),
        ("liars-dice", " or d.pips == 6", "", "the result"),
        ("hex", "outline: rhombus", "outline: rectangle", "who moves|whether the game is over"),
        ("gin-rummy", "(alike, 3, 5)", "(alike, 3, 4)", "the legal moves"),
        ("gin-rummy", "if: not gin", "if: true", "the legal moves|whether the game is over"),
    ],
)
def test_a_planted_change_of_rule_is_noticed(name, rule, planted, noticed_in):
    text = PATHS[name].read_text(encoding="utf-8")
    assert text.count(rule) == 1
    with pytest.raises(Disagreement, match=f"differs in ({noticed_in})"):
        compare(name, 1000, game_from(text.replace(rule, planted)))
