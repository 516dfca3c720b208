"""Steps that are sound but almost surely slips get a warning, and their mended forms none."""

import pytest

from language.cases import with_prelude
from playing import game_from

ASKS = "play: {turns: clockwise, do: {choose: go}}\n"
DICE = (
    "variables: {dice: {type: list of number, seen_by: nobody}, die: {start: 0, seen_by: nobody}}\n"
)
POT = "variables: {pot: {start: 0}}\n"


@pytest.mark.parametrize(
    ("text", "code", "marked", "mend"),
    [
        ("play: [end game, shuffle deck]", "never-runs", "shuffle deck", ("end game, ", "")),
        (
            "endings: {lost: {result: lose}, won: {if: empty(deck), result: win}}",
            "never-runs",
            "won",
            ("{result: lose}", "{if: empty(pile), result: lose}"),
        ),
        (
            ASKS + "actions: {go: {do: move card to pile}}",
            "suspicious",
            "card",
            ("{do: move", "{with: {card: me.hand}, do: move"),
        ),
        (
            POT + ASKS + "actions: {go: {with: {pot: 1..3}, do: say $pot}}\nsetup: pot = 1",
            "suspicious",
            "pot",
            ("{pot: 1..3}, do: say $pot", "{n: 1..3}, do: pot = n"),
        ),
        (POT + "play: [pot = 1, let pot = 2, say $pot]", "suspicious", "pot", ("let ", "")),
        (
            DICE + "play: [die = 0, pick d from 1..6, dice += list(d)]",
            "suspicious",
            "d",
            ("d from 1..6, dice += list(d)", "die from 1..6, dice += list(die)"),
        ),
    ],
)
def test_a_pitfall_is_marked_until_it_is_mended(text, code, marked, mend):
    def findings(text):
        warnings = game_from(with_prelude(text)).warnings
        return [(one.code, one.span.text) for one in warnings if one.code != "unused"]

    assert findings(text) == [(code, marked)]
    assert findings(text.replace(*mend)) == []


@pytest.mark.parametrize(
    ("variable", "filling", "warns"),
    [
        ("{type: list of number}", "[pick d from 1..6, dice += list(d)]", True),
        ("{type: list of suit}", "[pick d from suit, dice += list(d)]", True),
        ('{start: "list(2, 2, 2)"}', "[]", True),
        ("{start: 1..6}", "[]", False),
        ("{start: suit}", "dice += list(hearts)", False),
    ],
)
def test_taking_from_a_list_that_can_hold_equal_values(variable, filling, warns):
    text = f"""variables: {{dice: {variable}}}
setup: {filling}
play: dice -= first(dice, 1)"""
    warnings = [str(one) for one in game_from(with_prelude(text)).warnings]
    assert sum("every equal value" in one for one in warnings) == warns
