"""Before a game goes on under rules that change it, the host is shown how, and no secret."""

import pytest

from small_game import GAME, changed
from tablerules.match.session.seats import SeatNames
from tablerules.match.session.starts import new_start
from tablerules.source.ruleset_source import read_resolved
from tablerules.web.host import watched_ruleset
from tablerules.web.host.rule_changes import differences
from web.serving import Served

UNTIL = "until: all(empty(p.hand) for p in players)"
SHOWN = GAME + "show_scores: always\n"
SECRET = changed("start: 0}", "start: 0}\n  plan: {per: player, start: 1, seen_by: owner}")


def told(old, new):
    """After Ann has scored a red card."""
    states = [new_start(read_resolved(one, "small.yaml"), seed=4).state() for one in (old, new)]
    move = next(one for one in states[0].moves(0) if one.startswith("score"))
    for state in states:
        state.apply(0, move)
    return differences(*states, SeatNames(["human"] * 2, ["Ann", "Bo"]))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (GAME, GAME),
        (GAME, changed("name: Small", "name: Large")),
        (GAME, changed("do: move card to pile", "do: move card to deck")),
        (SHOWN, SHOWN.replace("It must be red", "Only red ones score")),
    ],
)
def test_rules_that_leave_the_game_as_it_is_need_no_question(old, new):
    assert told(old, new) == []


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        (
            GAME,
            changed("default: 3", "default: 4"),
            [
                "Deck would hold 8 cards, not 10.",
                "Ann's hand would hold 3 cards, not 2.",
                "Bo's hand would hold 4 cards, not 3.",
            ],
        ),
        (GAME, changed(UNTIL, "until: not empty(pile)"), ["The game would be over."]),
        (
            SHOWN,
            SHOWN.replace("points: me.points", "points: 2 * me.points"),
            ["Ann's score would be 4, not 2."],
        ),
        (GAME, changed("points: me.points", "points: 2 * me.points"), ["The scores would change."]),
        (
            GAME,
            changed("+= card.value", "+= 10 + card.value"),
            ["The scores would change.", "Ann's points would be 12, not 2."],
        ),
        (GAME, SHOWN, ["The scores would be shown to all."]),
        (
            GAME,
            changed("seen_by: nobody", "seen_by: everyone"),
            ["The players would see more, or less, of deck."],
        ),
        (
            GAME,
            changed("label: coin", "label: penny"),
            ["These cards would change, come or go: coin and penny."],
        ),
        (
            GAME,
            changed("to p.hand", "to p.hand\n  - swap top(deck) with top(seat(2).hand)"),
            ["The cards would differ in deck and hand."],
        ),
        (
            SECRET,
            SECRET.replace("start: 1", "start: 7"),
            ["What not everyone sees would change: plan."],
        ),
        (
            GAME,
            changed("- choose: [lay, score]", "- choose: [lay, score]\n      - may: lay"),
            ["Ann would be to move, not Bo."],
        ),
    ],
)
def test_each_kind_of_difference_is_told_without_naming_a_hidden_card(old, new, lines):
    assert told(old, new) == lines


def test_the_hosts_yes_is_for_what_was_shown(tmp_path):
    file = tmp_path / "small.yaml"
    file.write_text(GAME)
    with Served(tmp_path / "tables", file) as served:
        table, (ann, _) = served.seated("small.yaml", ["human", "human"])
        before = served.saved(table)
        for size, sure in ((4, False), (2, True)):
            file.write_text(changed("default: 3", f"default: {size}") + "#" * size)
            doubts = served.host.ask("new_rules", table=table, sure=sure)["doubts"]
            assert f"Ann's hand would hold {size} cards, not 3." in doubts
            assert served.saved(table) == before
        assert served.host.ask("new_rules", table=table, sure=True).keys() == {"id"}
        assert ann.ask("ping") and "default: 2" in served.saved(table)["ruleset"]


def test_a_ruleset_that_is_saved_during_its_first_reading_is_read_again(tmp_path, monkeypatch):
    (file := tmp_path / "small.yaml").write_text(GAME)
    ruleset, read = watched_ruleset.WatchedRuleset(str(file)), watched_ruleset.read_ruleset

    def read_and_save(*arguments):
        source = read(*arguments)
        file.write_text(changed("name: Small", "name: Mended"))
        return source

    with monkeypatch.context() as patch:
        patch.setattr(watched_ruleset, "read_ruleset", read_and_save)
        ruleset.refresh()
    ruleset.refresh()
    assert ruleset.version.game(None, {}).name == "Mended"
