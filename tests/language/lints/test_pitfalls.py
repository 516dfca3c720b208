"""Steps that could mean two things are refused, and each mend that is named is accepted."""

import pytest

from language.cases import with_prelude
from playing import game_from, play, zone
from tablerules import RulesetError, load

ASKS = "play: {turns: clockwise, do: {choose: go}}\n"
POT = "variables: {pot: {start: 0}}\n"


@pytest.mark.parametrize(
    ("text", "code", "marked", "mends"),
    [
        (
            "triggers: {t: {on: turn_startd, do: shuffle deck}}",
            "unclear",
            "turn_startd",
            [("startd", "started"), ("play: []", "play: announce turn_startd")],
        ),
        (
            ASKS + "actions: {go: {do: move card to pile}}",
            "unclear",
            "card",
            [
                ("{do: move", "{with: {card: me.hand}, do: move"),
                ("move card", "move c for c in card"),
                ("move card to pile", "[move card to deck, shuffle deck]"),
            ],
        ),
        (
            ASKS + "actions: {go: {with: {one: me.hand}, do: move card to pile}}",
            "unclear",
            "card",
            [("{one:", "{card:")],
        ),
        (
            POT + ASKS + "actions: {go: {with: {pot: 1..3}, do: say $pot}}\nsetup: pot = 1",
            "unclear",
            "pot",
            [("{pot: 1..3}, do: say $pot", "{n: 1..3}, do: pot = n")],
        ),
        (POT + "play: [pot = 1, let pot = 2, say $pot]", "unclear", "pot", [("let ", "")]),
        (
            'variables: {dice: {start: "list(2, 2, 2)"}}\nplay: dice = dice - list(2)',
            "unclear",
            "dice - list(2)",
            [("= dice -", "-="), ("dice - list(2)", "x in dice where x not in list(2)")],
        ),
        (
            "variables: {dice: {type: list of number, per: player}}\n"
            "play: [pick d from 1..6, seat(1).dice += list(d)]\n"
            "scoring:\n  but_a_one: sum(me.dice - list(1))",
            "unclear",
            "me.dice - list(1)",
            [("me.dice - list(1)", "take_out(1, me.dice)")],
        ),
    ],
)
def test_a_pitfall_is_refused_until_it_is_mended(text, code, marked, mends):
    text = with_prelude(text)
    with pytest.raises(RulesetError) as raised:
        game_from(text)
    errors = [one for one in raised.value.diagnostics if one.severity == "error"]
    assert [(one.code, one.span.text) for one in errors] == [(code, marked)]
    for mend in mends:
        assert {one.code for one in game_from(text.replace(*mend)).warnings} <= {"unused"}


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("play: [end game, shuffle deck]", "shuffle deck"),
        ("endings: {lost: {result: lose}, won: {result: win}}", "won"),
    ],
)
def test_what_never_runs_is_pointed_out(text, marked):
    warnings = game_from(with_prelude(text)).warnings
    assert [one.span.text for one in warnings if one.code == "never-runs"] == [marked]


@pytest.mark.parametrize(
    ("start", "code"),
    [("nonsense", "unknown-name"), ("3", "wrong-type"), ('"list(1 / 0)"', "division-by-zero")],
)
def test_a_mistake_in_the_start_of_a_list_is_an_error(start, code):
    with pytest.raises(RulesetError) as raised:
        game_from(with_prelude(f"variables: {{dice: {{type: list of number, start: {start}}}}}"))
    assert [one.code for one in raised.value.diagnostics if one.severity == "error"] == [code]


def test_a_variant_may_cut_inherited_steps_off_and_add_a_variable_of_a_local_name(folder):
    (folder / "base.yaml").write_text(with_prelude("play: [let pot = 2, say $pot]"))
    variant = "extends: base.yaml\nvariables: {add pot: {start: 1}}\nplay: {before: end game}"
    (folder / "short.yaml").write_text(variant)
    game = load("short.yaml")
    assert game.start().events(0) == [] and {one.code for one in game.warnings} <= {"unused"}


def test_the_only_card_of_its_kind_needs_no_choosing():
    text = """
        cards: {pawn: {label: pawn}}
        zones: {home: {holds: pawn, seen_by: everyone}}
        play: {choose: go, who: seat(1)}
        actions: {go: {do: move pawn to home}}
    """
    assert zone(play(game_from(text).start(), "go").view(0), "home") == ["pawn"]
