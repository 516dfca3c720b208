"""Sizes, colours, sheets, strangers' text, and replay."""

import re

import pytest

from playing import zone
from tablerules.match.scenes.scene import Spot
from tablerules.match.session.match import Match
from tablerules.match.session.replay import Replay
from tablerules.records.recording import Recording
from tablerules.terminal.screen.replay_screen import ReplayScreen
from terminal.screen.visitor import Visitor, advance, against_bots, all_zones, at_table, match_from


@pytest.fixture(scope="module")
def late_forest():
    def late(state):
        return len(state.history) > 250 and any(m.startswith("play") for m in state.moves(0))

    return advance(against_bots("forest-shuffle", 2, seed=3), late)


def test_at_80_by_24_the_hand_stays_in_sight_while_a_card_is_placed(late_forest):
    match = Match(Recording(late_forest.recording.start), late_forest.seats)
    for step in late_forest.recording.steps:
        match.play(step.seat, step.move)
    advance(match, lambda s: 0 in s.to_move and len(s.moves(0)) > 3 and "place" in s.moves(0)[0])
    scene = match.scene(0)
    hand = [spot for spot in scene.pieces() if spot.place == "seat 1 hand"]
    trees = {s.number: p for s, p in scene.pieces().items() if s.place == "seat 1 trees"}

    async def script(visitor):
        for _ in visitor.screen.selection.picker.targets:
            await visitor.press("right")
            target, shown = visitor.screen.selection.picker.target, visitor.display.canvas.block
            assert hand and all(spot in shown.spots for spot in (target.part, *hand))
            number = int(target.part.place.split()[3])
            assert f"{number} {trees[number].look.panels[0].title}" in visitor.text
        await visitor.press(*["pageup"] * 5)
        assert re.search(r"Seat 2 \(random bot\).*trees: \d+ with \d+ cards", visitor.text)
        await visitor.press("o")
        sheet = str(visitor.display.page.text(78))
        theirs = (p for s, p in scene.pieces().items() if s.place.startswith("seat 2 trees"))
        assert all(piece.look.panels[0].title in sheet for piece in theirs)

    at_table(match).visit(script)


def test_with_room_cards_lie_around_their_tree(late_forest):
    trees = [one for one in late_forest.state.view(0).zones if one.name == "trees"]

    async def script(visitor):
        sides = [one for one in all_zones(trees) if one.key and one.cards]
        assert {one.key for one in sides} == {"top", "bottom", "left", "right"}
        spots = visitor.display.page.table.spots
        for side in sides:
            place, number, _ = side.place.rsplit(" ", 2)
            tree, card = spots[Spot(place, int(number))], spots[Spot(side.place)]
            touches = {
                "top": card.bottom <= tree.y,
                "bottom": card.y >= tree.bottom,
                "left": card.right == tree.x,
                "right": card.x == tree.right,
            }
            assert touches[side.key]

    at_table(late_forest, size=(130, 70)).visit(script)


def test_the_cursor_inspects_any_card_on_the_table(late_forest):
    cards = [one for one in late_forest.scene(0).pieces().values() if not one.faceless]

    async def script(visitor):
        await visitor.press("i", "end")
        assert "Inspecting seat 2 trees" in visitor.text
        assert f"{cards[-1].look.label}: Cost" in visitor.text
        await visitor.press("escape")
        assert "Choose" in visitor.text

    at_table(late_forest).visit(script)


def test_rules_cards_and_score_lines_are_one_key_away(late_forest):
    view = late_forest.state.view(0)
    [hand] = [one for one in view.zones if one.place == "seat 1 hand"]

    async def script(visitor):
        await visitor.press("c")
        for face in hand.cards[0].faces:
            assert f"{face.label}: Cost {face.rule.split()[1]}, " in visitor.text
        await visitor.press("r")
        assert "Components" in visitor.text
        await visitor.press("end")
        assert "Wood ant: Costs 1" in visitor.text
        await visitor.press("s")
        assert f"species: {view.score_lines[0][0].item}" in visitor.text
        await visitor.press("escape")
        assert "Choose" in visitor.text

    at_table(late_forest).visit(script)


def test_a_terminal_that_is_too_small_says_so_and_takes_no_move():
    match = against_bots("limits", 4, seed=1)

    async def script(visitor):
        before = visitor.text
        for size in [(40, 12), (1, 1), (59, 24)]:
            await visitor.resize(*size)
        await visitor.press("enter")
        assert "too small" in visitor.text and not match.recording.steps
        for size in [(60, 20), (200, 60), (80, 24)]:
            await visitor.resize(*size)
            assert "Choose" in visitor.text and "q leave" in visitor.text.splitlines()[-1]
        assert visitor.text == before
        await visitor.resize(40, 12)
        await visitor.press("ctrl+c")
        assert visitor.left

    at_table(match).visit(script)


@pytest.mark.parametrize(("setting", "coloured"), [("1", False), ("", True)])
def test_no_color_is_honoured(monkeypatch, setting, coloured):
    monkeypatch.setenv("NO_COLOR", setting)

    async def script(visitor):
        styles = [
            part.style for row in visitor.display.screen._compositor.render_strips() for part in row
        ]
        colours = [one for style in styles if style for one in (style.color, style.bgcolor) if one]
        assert any(not colour.is_default for colour in colours) == coloured
        assert "╔" in visitor.text and "┏" in visitor.text  # the cursor, and what can be picked

    at_table(against_bots("limits", 4, seed=1)).visit(script)


def test_a_strangers_text_is_neither_markup_nor_escape_codes():
    nasty = r'"[bold]a[/] [@click=app.quit]b \e[31m 木"'
    text = f"""
    name: {nasty}
    cards: {{card: {{one_per: {{n: 1..2}}, label: {nasty}, rule: {nasty}}}}}
    zones: {{row: {{holds: card, seen_by: everyone}}}}
    setup: move card to row
    play: {{choose: take, who: seat(1)}}
    actions: {{take: {{text: {nasty}, with: {{card: row}}, do: show card}}}}
    rulings: {{odd: {nasty}}}
    """

    async def script(visitor):
        for key in ["right", "c", "r", "l"]:
            await visitor.press(key)
            assert "\x1b" not in visitor.text
            assert key == "l" or r"[bold]a[/] [@click=app.quit]b \x1b[31m 木" in visitor.text

    at_table(match_from(text, ["human", "random"])).visit(script)


def test_a_board_wider_than_the_terminal_follows_the_cursor():
    text = """
    cards: {stone: {one_per: {n: 1..1}}}
    zones: {point: {holds: stone, seen_by: everyone, one_per: 1..625, columns: 25}}
    play: {choose: put, who: seat(1)}
    actions: {put: {with: {spot: point}, do: move stone to spot}}
    """

    async def script(visitor):
        assert "» 1 «" in visitor.text and "Shift+arrows" in visitor.text
        await visitor.press("end")
        assert "»625«" in visitor.text

    at_table(match_from(text, ["human", "random"])).visit(script)


def test_replay_steps_back_and_forth_and_changes_whose_eyes_see():
    match = advance(against_bots("hearts", 4, seed=2), lambda state: state.over)
    replay = Replay(match.recording, match.names)
    hands = [zone(replay.state(0).view("all"), f"seat {seat} hand")[0] for seat in range(1, 5)]

    async def script(visitor):
        start = visitor.text
        assert f"Move 0 of {replay.last}, as seat 1 sees it" in start
        await visitor.press("left", "down", "right", "left")
        assert "Move 10 of" in visitor.text and replay.story(0, 10, 10)[0].text in visitor.text
        await visitor.press("end", "right")
        assert f"Move {replay.last} of" in visitor.text and " win" in visitor.text
        await visitor.press("home")
        assert visitor.text == start
        for open_hands in [[1], [2], [3], [], [0, 1, 2, 3], [0]]:
            await visitor.press("v", "c")
            text = str(visitor.display.page.text(80))
            assert [seat for seat in range(4) if hands[seat] in text] == open_hands
            await visitor.press("escape")
        await visitor.press("q")
        assert visitor.left

    Visitor(lambda display: ReplayScreen(display, replay, 0)).visit(script)


def test_an_open_deck_does_not_bury_the_hands():
    match = against_bots("limits", 2, seed=1)
    replay, size = Replay(match.recording, match.names), len(zone(match.state.view(0), "deck"))

    async def script(visitor):
        assert f"deck ({size})" in visitor.text
        assert "PgUp" not in visitor.text

    Visitor(lambda display: ReplayScreen(display, replay, "all"), size=(100, 30)).visit(script)
