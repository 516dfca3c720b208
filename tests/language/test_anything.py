"""Whatever is written gives a result or a diagnostic, never a traceback."""

import os
import random
import re
from contextlib import suppress
from itertools import islice

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from language.cases import HERE, cases_in, with_prelude
from playing import game_from, random_steps
from tablerules import IllegalMove, RulesetError
from tablerules.language.builtins import BY_NAME

EFFORT = int(os.environ.get("FUZZ", "1"))  # set it higher to search for longer


def seeded(examples):
    return settings(
        max_examples=examples * EFFORT,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


def load_and_play(text):
    with suppress(RulesetError):
        state = game_from(text).start(seed=0)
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
    *("({} otherwise {})", "{}[{}, {}]", "shrink({})"),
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
        """cards:
  card: {one_per: {suit: suit, rank: rank}}
  die: {copies: 2, sides: {pips: 1..3}}
zones:
  tray: {holds: die, seen_by: everyone, ordered: false}
  field: {holds: die, seen_by: everyone, board: {shape: hexagons, rows: 3}}
  town: {holds: die, seen_by: nobody, one_per: suit, board: {shape: map, links: [[clubs, hearts]]}}
""",
    )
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


def test_the_game_that_the_others_change_is_sound():
    assert game_from(game_with("roll shrink(tray) + tray")).start(seed=0).to_move == [0]


@seeded(40)
@given(EXPRESSIONS, st.sampled_from(["win", "lose", "draw"]))
def test_any_ending(value, result):
    ending = f"endings:\n  it:\n    result: {result}\n    if: |-\n      {value} != none\n"
    load_and_play(game_with("say $x") + ending)


@seeded(100)
@given(filled(EFFECTS, EXPRESSIONS))
def test_any_effect(effect):
    load_and_play(game_with(effect))


@seeded(60)
@given(filled(["{}", "any of {}", "{} of {}"], EXPRESSIONS), EXPRESSIONS)
def test_any_choice_and_condition(choice, value):
    load_and_play(game_with("say $x", choice, f"{value} != none"))


@seeded(60)
@given(st.text(max_size=20) | st.lists(st.sampled_from([*WORDS, *"()[].,=$'\" "])).map(" ".join))
def test_any_text_as_an_effect(text):
    load_and_play(game_with(text))


@seeded(40)
@given(st.text(max_size=60))
def test_any_text_as_a_ruleset(text):
    load_and_play(text)


SOUND = [case.values[0] for case in cases_in("behaviour")] + [with_prelude(TABLE)]
JUNK = ["", "[]", "{}", "none", "0", "-1", "x", "{a: b}", "[[1]]", "true", "card", "number", "a b"]


@seeded(150)
@given(st.sampled_from(SOUND), st.integers(0, 2**32))
def test_any_damage_to_a_sound_ruleset(text, seed):
    rng, text = random.Random(seed), re.sub(r"examples:\n(  .*\n)*", "", text)
    for _ in range(rng.randint(1, 2)):
        parts = list(re.finditer(rng.choice([r"\w+", r"(?<=: )[^\n{}\[\],]+", r".*\n"]), text))
        victim = rng.choice(parts)
        stand_in = rng.choice([rng.choice(JUNK), rng.choice(parts)[0]])
        text = text[: victim.start()] + stand_in + text[victim.end() :]
    load_and_play(text)
