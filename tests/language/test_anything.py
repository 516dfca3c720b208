"""Whatever is written gives a result or a diagnostic, never a traceback.

Each test says how many of its inputs must get as far as play, or it would try only the checker.
"""

import os
import random
import re
from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import islice

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from language.cases import HERE, cases_in, with_prelude
from playing import game_from, random_steps
from tablerules import IllegalMove, RulesetError
from tablerules.language.builtins import BY_NAME

EFFORT = int(os.environ.get("FUZZ", "1"))  # set it higher to search for longer


def outcomes(texts, examples):
    """Counts what came of so many of these rulesets."""
    found = Counter()

    @settings(
        max_examples=examples * EFFORT,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(texts)
    def try_one(text):
        found[outcome(text)] += 1

    try_one()
    return found


def outcome(text):
    reached = "refused"
    try:
        game, reached = game_from(text), "fault"
        play_briefly(game)
    except RulesetError as error:
        errors = [one for one in error.diagnostics if one.severity == "error"]
        assert errors and all(one.line > 0 and one.message for one in errors)
        return reached
    return "played"


def play_briefly(game):
    state = game.start(seed=0)
    for seat, move in islice(random_steps(state, 0), 12):
        state.choices(seat), state.view(seat, remember=True), state.knowledge(seat)
        state.sample(seat, seed=0)
        with suppress(IllegalMove):
            state.clone().apply(seat, move[:-1])
    assert len(state.scores) == state.game.players
    state.events("all"), state.view(0).to_dict()


WORDS = [
    "0",
    "1",
    "2",
    "3",
    "J",
    "clubs",
    "hearts",
    "top",
    "none",
    "true",
    "me",
    "players",
    "teams",
    "pile",
    "deck",
    "card",
    "cell",
    "suit",
    "rank",
    "to",
    "where",
    "x",
    "y",
    "Tier",
    "Mücke",
    "'i-ah'",
    "me.hand",
    "top(pile)",
    "list()",
    "seat(2)",
    "die",
    "tray",
    "top(tray)",
    "field",
    "field[b2]",
    "cell[2]",
    "town[clubs]",
    "subsets(pile, 2)",
]
MEMBERS = [
    "suit",
    "rank",
    "hand",
    "under",
    "team",
    "players",
    "out",
    "legs",
    "worth(1)",
    "faces",
    "pips",
    "card",
]
FORMS = [
    *(
        f"({{}} {sign} {{}})"
        for sign in ["+", "-", "*", "/", "%", "==", "!=", "<", ">=", "and", "or", "in", ".."]
    ),
    *(f"{name}({{}})" for name in (*BY_NAME, "double", "of_suit", "has")),
    *(
        f"{name}({{}}, {{}})"
        for name in ["min", "first", "top", "position", "list", "lookup", "left"]
    ),
    *(f"{name}({{}}, {{}})" for name in ("subsets", "power", "lines", "distance")),
    *(f"{name}({{}}, {{}}, {{}})" for name in ("subsets", "distance", "connected")),
    *("({} otherwise {})", "{}[{}, {}]", "shrink({})", "({} is a player)", "({} is a clubs_2)"),
    *(f"{name}(x in {{}} by {{}})" for name in ("min", "sort", "group")),
    *(f"{{}}.{name}" for name in MEMBERS),
    *("(not {})", "(-{})", "{}[{}]", "({} if {} else {})", "map({} for x in {})"),
    *("({} for x in {})", "(y in {} where {})", "({} for x in {} for y in {} where {})"),
]
EFFECTS = [
    *("say $({})", "let z = {}", "move {} to {}", "move {} to bottom of {} face down", "show {}"),
    *("show {} to {}", "turn {} face up", "swap {} with {}", "reverse {}", "shuffle {}", "skip {}"),
    *("pick z from {}", "pick to from {}", "{} = {}", "{} += {}", "give turn to {}", "{}"),
    *("roll {}", "choose z from {}", "choose z from any of {}"),
    *("create {} in {}", "create card({}, {}) in pile", "create {} in me.hand as z", "destroy {}"),
]


def filled(forms, parts):
    return st.builds(lambda form, *parts: form.format(*parts), st.sampled_from(forms), *[parts] * 4)


EXPRESSIONS = st.recursive(st.sampled_from(WORDS), lambda inner: filled(FORMS, inner), max_leaves=8)
# The table of values.txt, with dice, boards and a function that calls itself.
TABLE = (
    (HERE / "values.yaml")
    .read_text(encoding="utf-8")
    .replace(
        "zones:\n",
        """zones:
  tray: {holds: die, seen_by: everyone, ordered: false}
  field: {holds: die, seen_by: everyone, board: {shape: hexagons, rows: 3}}
  town: {holds: die, seen_by: nobody, one_per: suit, board: {shape: map, links: [[clubs, hearts]]}}
""",
    )
    .replace("\ncards:\n", "\ncards:\n  die: {copies: 2, sides: {pips: 1..3}}\n")
    .replace("functions:\n", "functions:\n  shrink(s): s if empty(s) else shrink(s - top(s, 1))\n")
    .replace("play:\n", "play:\n  - move die to tray\n")
)


def game_with(effect, choice="players", condition="true"):
    def block(text):
        return "|-\n          " + text.replace("\n", " ")

    return with_prelude(
        f"{TABLE}  - {{turns: clockwise, until: to > 9, do: [{{may: act}}, to += 1]}}\n"
        f"actions:\n  act:\n    with:\n      x: {block(choice)}\n"
        f"    require:\n      fine: {block(condition)}\n    do:\n      - {block(effect)}\n"
    )


def test_each_outcome_is_told_apart():
    assert outcome(game_with("roll shrink(tray) + tray")) == "played"
    assert outcome(game_with("say $(1 / (to - to))")) == "fault"
    assert outcome(game_with("roll 1")) == "refused"


def test_any_ending():
    def ending(value, result):
        text = f"endings:\n  it:\n    result: {result}\n    if: |-\n      {value} == {value}\n"
        return game_with("say $x") + text

    found = outcomes(st.builds(ending, EXPRESSIONS, st.sampled_from(["win", "lose", "draw"])), 40)
    assert found["played"] >= 5 and found["refused"]


def test_any_effect():
    found = outcomes(filled(EFFECTS, EXPRESSIONS).map(game_with), 160)
    assert found["played"] >= 10 and found["refused"]


def test_any_choice():
    choices = filled(["{}", "any of {}", "{} of {}"], EXPRESSIONS)
    found = outcomes(choices.map(lambda choice: game_with("say $x", choice)), 60)
    assert found["played"] >= 5 and found["refused"]


def test_any_condition():
    texts = EXPRESSIONS.map(lambda value: game_with("say $x", condition=f"{value} == {value}"))
    found = outcomes(texts, 40)
    assert found["played"] >= 5 and found["refused"]


def test_any_text_as_an_effect():
    words = st.lists(st.sampled_from([*WORDS, *"()[].,=$'\" "])).map(" ".join)
    texts = filled(["{}", "say {}"], st.text(max_size=20) | words)
    found = outcomes(texts.map(game_with), 60)
    assert found["played"] >= 5 and found["refused"]


def test_any_text_as_a_ruleset():
    assert set(outcomes(st.text(max_size=60), 40)) == {"refused"}


SOUND = [case.values[0] for case in cases_in("behaviour")] + [with_prelude(TABLE)]
JUNK = ["", "[]", "{}", "none", "0", "-1", "x", "{a: b}", "[[1]]", "true", "card", "number", "a b"]


def damaged(text, seed, pattern, junk):
    """One part that fits the pattern gives way to junk, or to another such part."""
    rng, text = random.Random(seed), re.sub(r"examples:\n(  .*\n)*", "", text)
    parts = list(re.finditer(pattern, text))
    victim, stand_in = rng.choice(parts), rng.choice([rng.choice(junk), rng.choice(parts)[0]])
    return text[: victim.start()] + stand_in + text[victim.end() :]


@pytest.mark.parametrize(
    ("pattern", "junk", "least_played"),
    [
        (r"\w+", JUNK, 4),
        (r"(?<=: )[^\n{}\[\],]+", JUNK, 4),
        (r".*\n", [""], 5),
        (r"\b\d+\b", ["0", "-1", "99"], 25),
    ],
    ids=["a word", "a value", "a line", "a number"],
)
def test_any_damage_to_a_sound_ruleset(pattern, junk, least_played):
    texts = st.builds(
        partial(damaged, pattern=pattern, junk=junk), st.sampled_from(SOUND), st.integers(0, 2**32)
    )
    found = outcomes(texts, 60)
    assert found["played"] >= least_played and found["refused"]
