"""Picking, going back, undo, shown cards and the shared keyboard."""

import pytest

from playing import unsaved_match, zone
from tablerules.match.session.match import Match
from tablerules.records.storage import SaveFile
from terminal.screen.visitor import advance, against_bots, at_table, match_from

MARKET = """
enums: {fruit: [apple, pear, plum]}
cards:
  card: {one_per: {fruit: fruit}, copies: 2, rule: Tastes of $fruit.}
zones:
  hand: {holds: card, seen_by: owner, per: player}
  stall: {holds: card, seen_by: everyone}
setup: move card to seat(1).hand
play:
  - repeat: 2
    do: {choose: [eat, sell, trade], who: seat(1)}
actions:
  eat:
    with: {card: me.hand}
    require: {ripe: {that: card.fruit != plum, reason: Plums are not ripe}}
    do: move card to stall
  sell:
    with: {card: me.hand}
    require: {dear: card.fruit == pear}
    do: move card to stall
  trade:
    with: {price: 1..12, cards: 2 of me.hand}
    do: move cards to stall
"""


def moves(match):
    return [step.move for step in match.recording.steps]


def test_a_move_is_picked_stage_by_stage_with_a_way_back():
    match = match_from(MARKET, ["human", "random"])

    async def script(visitor):
        await visitor.press("1", "2", "enter")
        assert moves(match) == ["trade 12"] and "trade 12 › cards, 1 of 2:" in visitor.text
        await visitor.press("enter")
        assert "✓" in visitor.text
        await visitor.press("escape")
        assert "✓" not in visitor.text and moves(match) == ["trade 12"]
        await visitor.press("escape")
        assert moves(match) == []
        await visitor.click("[3]")
        await visitor.click("plum")
        await visitor.press("end", "enter")
        assert moves(match) == ["trade 3", "cards plum", "cards plum"]

    at_table(match).visit(script)


def test_a_card_with_two_moves_asks_which():
    match = match_from(MARKET, ["human", "random"])

    async def script(visitor):
        await visitor.click("pear")
        assert "»eat pear«" in visitor.text and "[sell pear]" in visitor.text
        await visitor.press("escape")
        assert "[sell pear]" not in visitor.text
        await visitor.press("enter", "right", "enter")
        assert moves(match) == ["sell pear"]

    at_table(match).visit(script)


def test_a_click_on_a_forbidden_card_says_why_and_pointing_shows_a_rule():
    match = match_from(MARKET, ["human", "random"])

    async def script(visitor):
        await visitor.pilot.hover(offset=visitor.where("plum"))
        await visitor.settle()
        assert "Tastes of plum." in visitor.text
        await visitor.click("plum")
        assert "Plums are not ripe" in visitor.text and moves(match) == []

    at_table(match).visit(script)


def test_the_arrows_move_over_a_grid_as_it_is_drawn():
    match = unsaved_match("tic-tac-toe", ["human", "human"], seed=1)

    async def script(visitor):
        await visitor.press("down", "down", "right", "up", "enter")
        assert moves(match) == ["place square 5"]
        assert "Seat 2, choose" in visitor.text  # nothing is hidden, so there is no hand-over

    at_table(match).visit(script)


@pytest.mark.parametrize("assist", [False, True])
def test_a_pulled_card_shows_for_a_moment_and_stays_only_with_assist(assist):
    match = unsaved_match("maulwurf", ["human", "human"], seed=1, assist=assist)
    everything = match.state.view("all")
    hills, [sought] = zone(everything, "hills"), zone(everything, "sought")
    friend = next(label for label in hills if label != sought and "(" not in label)

    async def script(visitor):
        await visitor.press(*str(hills.index(friend) + 1), "enter")
        assert visitor.text.count(friend) == 2  # on its hill, and in the log
        await visitor.press("space")
        assert "Seat 2, choose" in visitor.text
        assert (f"~{hills.index(friend) + 1} " in visitor.text) == assist
        for key in "lc":
            await visitor.press(key)
            assert (friend in visitor.text) == assist

    at_table(match, pace=100).visit(script)


def test_the_last_card_of_a_trick_is_seen_before_the_trick_is_taken():
    match = unsaved_match("hearts", ["human"] + ["random"] * 3, seed=1)
    advance(match, lambda state: state.to_move == [0] and len(zone(state.view(0), "trick")) == 3)

    async def script(visitor):
        await visitor.press("enter")
        assert "trick (4)" in visitor.text and not zone(match.state.view(0), "trick")

    at_table(match, pace=100).visit(script)


def test_a_bot_waits_so_that_its_move_can_be_followed():
    match = unsaved_match("tic-tac-toe", ["human", "random"], seed=1)

    async def script(visitor):
        await visitor.press("enter")
        assert len(moves(match)) == 1 and "Seat 2 (random bot) is to move" in visitor.text
        await visitor.press("space")
        assert len(moves(match)) == 2

    at_table(match, pace=100).visit(script)


def test_a_shared_keyboard_is_handed_over_between_hidden_hands():
    match = unsaved_match("hearts", ["human", "human", "random", "random"], seed=0)
    hands = [zone(match.state.view(seat), f"seat {seat + 1} hand") for seat in (0, 1)]
    frames = []

    async def script(visitor):
        for seat in (0, 1):
            assert f"Seat {seat + 1} takes the keyboard" in visitor.text
            assert " of " not in visitor.text
            frames.clear()
            await visitor.press("enter", "c")
            assert all(card in visitor.text for card in hands[seat])
            await visitor.press("escape", "enter", "enter")
            assert not any(card in frame for card in hands[1 - seat] for frame in frames)
            await visitor.press("enter")

    assert match.state.view(0).decision == "sealed"
    at_table(match, on_frame=lambda _, text: frames.append(text)).visit(script)


def test_undo_goes_back_at_once_where_nothing_was_hidden():
    match = unsaved_match("tic-tac-toe", ["human", "random"], seed=1)

    async def script(visitor):
        start = visitor.text
        await visitor.press("u")
        assert "no decision yet" in visitor.text
        await visitor.press("enter", "u")
        assert moves(match) == [] and visitor.text == start

    at_table(match).visit(script)


def test_undo_asks_first_where_a_hidden_card_was_seen():
    match = against_bots("maulwurf", 2, seed=1)

    async def script(visitor):
        await visitor.press("enter", "u")
        assert "hidden cards have been seen" in visitor.text
        await visitor.press("n")
        assert moves(match) and "Choose" in visitor.text
        await visitor.press("u", "y")
        assert moves(match) == [] and "Choose" in visitor.text

    at_table(match).visit(script)


def test_a_fault_in_the_rules_is_shown_and_can_be_undone():
    text = """
    variables: {pot: {start: 0}}
    play: {choose: [share, keep], who: seat(1)}
    actions: {share: {do: pot = 1 / pot}, keep: {do: pot = 1}}
    """
    match = match_from(text, ["human", "random"])

    async def script(visitor):
        await visitor.press("enter")
        assert match.fault.diagnostics[0].message in visitor.text
        await visitor.press("u", "right", "enter")
        assert match.fault is None and match.state.over

    at_table(match).visit(script)


def test_a_failing_save_is_reported_and_the_game_goes_on(tmp_path):
    (tmp_path / "file").touch()
    recording = unsaved_match("tic-tac-toe", ["human", "random"], seed=1).recording
    match = Match(recording, ["human", "random"], SaveFile(tmp_path / "file" / "game.json"))

    async def script(visitor):
        await visitor.press("enter", "enter")
        assert "cannot be saved" in visitor.text and len(moves(match)) == 4

    at_table(match).visit(script)


def test_what_a_bot_raises_reaches_the_command():
    match = unsaved_match("tic-tac-toe", ["random", "human"], seed=1)
    match.think = lambda seat: 1 / 0
    with pytest.raises(ZeroDivisionError):
        at_table(match).visit(lambda visitor: visitor.settle())


def test_what_is_shown_to_all_is_shown_without_the_hand_of_whoever_moved():
    match = unsaved_match("limits", ["human", "human"], seed=1)
    advance(match, lambda state: "challenge seat 1" in state.moves(1))

    async def script(visitor):
        await visitor.press("enter")
        visitor.screen._pace = 100
        await visitor.click("[challenge seat 1]")
        assert "Look now" in visitor.text and visitor.display.page.scene.viewer is None

    at_table(match).visit(script)


def test_enter_on_a_card_that_can_only_be_a_sapling_asks_first():
    match = unsaved_match("forest-shuffle", ["human", "random"], seed=1)

    async def script(visitor):
        await visitor.press("right", "right", "right")
        assert "It can only be played as sapling. tawny owl" in visitor.text
        made = moves(match)
        await visitor.press("enter", "enter", "n")
        assert moves(match) == made and "Choose" in visitor.text
        await visitor.press("enter", "y")
        assert zone(match.state.view(0), "seat 1 trees") == ["sapling"]

    at_table(match).visit(script)


def test_a_hint_moves_the_cursor_and_makes_no_move():
    match = unsaved_match("tic-tac-toe", ["human", "human"], seed=1)

    async def script(visitor):
        await visitor.press(*[key for square in "1529" for key in (square, "enter")], "h")
        await visitor.until(lambda: "A bot would pick: place square 3" in visitor.text)
        await visitor.press("enter")
        assert match.state.winners == [0]

    at_table(match).visit(script)


def test_an_offer_can_be_taken_from_now_on_without_asking():
    text = """
    variables: {n: {start: 0}}
    play: [{repeat: 3, do: {may: gain, who: seat(1)}}, {choose: [gain, rest], who: seat(1)}]
    actions: {gain: {do: n += 1}, rest: {}}
    """
    match = match_from(text, ["human", "random"])

    async def script(visitor):
        assert "[decline gain]" in visitor.text
        await visitor.press("a")
        assert moves(match) == ["gain"] * 3

    at_table(match).visit(script)


def test_a_player_is_picked_by_a_click_on_their_name_as_a_card_is():
    text = MARKET.replace("[eat, sell, trade]", "aim") + "  aim: {with: {at: me.hand + players}}"
    match = match_from(text, ["human", "random"])

    async def script(visitor):
        await visitor.click("■")
        await visitor.click("pear")

    at_table(match).visit(script)
    assert moves(match) == ["aim seat 2", "aim pear at hand"]
