"""Whole games through the pilot, with every frame checked for cards that it may not hold."""

import random
import re
from functools import cache

import pytest

from playing import BUNDLED, bundled, unsaved_match, zone
from tablerules.match.scenes.scene import Spot
from tablerules.terminal.screen.blocks import cut
from tablerules.terminal.screen.pages import TablePage
from terminal.screen.visitor import advance, against_bots, all_zones, at_table

MAIN_GAMES = {"maulwurf": 2, "limits": 4, "muecke-mit-tuecke": 3, "forest-shuffle": 4}
SHORT = {"limits": {"rounds": 4}, "forest-shuffle": {"boxed": 60, "hand_size": 10}}


@cache
def words(text):
    return frozenset(re.findall(r"[^\W\d]{3,}", text))


def card_words(cards):
    return {
        word
        for card in cards
        for face in (card, *card.faces)
        for word in words(face.label) | words(face.rule)
    }


def cards_in(view):
    return [card for zone in all_zones(view.zones) for card in zone.cards]


class LeakCheck:
    """Knows from the engine what seat 1 may see, and reads the rest off the frames."""

    def __init__(self, match):
        self.match, self.frames, self.moments = match, 0, 0
        everything = cards_in(match.state.view("all"))
        self.names = {word for card in everything for word in words(card.label)}
        self.names -= words(" ".join(str(texts) for texts in match.game.texts.values()))
        self.told, self.read, self.steps = set(), 0, None

    def catch_up(self):
        state = self.match.state
        if self.steps == len(self.match.recording.steps):
            return
        self.steps, events = len(self.match.recording.steps), state.events(0, self.read)
        self.read += len(events)
        self.shown = {
            word for e in events if e.kind == "show" for word in card_words(s.card for s in e.cards)
        }
        self.told |= card_words(s.card for e in events if e.kind != "show" for s in e.cards)
        view = state.view(0)
        self.told |= card_words(cards_in(view))
        self.hidden = [
            Spot(zone.place, number)
            for zone in all_zones(view.zones)
            for number, card in enumerate(zone.cards, 1)
            if card.hidden and card.face is None
        ]

    def __call__(self, visitor, text):
        page, block = visitor.display.page, visitor.display.canvas.block
        if not isinstance(page, TablePage) or self.match.state.over:
            return
        self.catch_up()
        self.frames += 1
        self.moments += page.passing
        allowed = self.told | (self.shown if page.passing else set())
        assert not (words(text) & self.names) - allowed, text
        if not page.passing:
            for region in {block.spots[spot] for spot in self.hidden if spot in block.spots}:
                assert not words(str(cut(block, region))), text


def remembered_hill(state):
    """A person with a good memory, as Maulwurf takes hundreds of moves at random."""
    if not state.moves(0)[0].startswith("search"):
        return None
    view = state.view(0, remember=True)
    [sought] = zone(view, "sought")
    friends = [label.split()[0] for label in zone(view, "hills")]
    return friends.index(sought if sought in friends else "a") + 1


async def to_the_end(visitor):
    rng = random.Random(1)
    while not visitor.screen.state.over:
        if hill := remembered_hill(visitor.screen.state):
            await visitor.press(*str(hill), "enter")
        else:
            await visitor.play_on(rng)


@pytest.mark.parametrize("name", MAIN_GAMES)
def test_a_game_is_played_to_its_end_and_no_frame_holds_a_hidden_card(name):
    match = against_bots(name, MAIN_GAMES[name], seed=2, **SHORT.get(name, {}))
    check = LeakCheck(match)

    async def script(visitor):
        await to_the_end(visitor)
        totals = next(row for row in visitor.text.splitlines() if "Total" in row)
        assert [int(word) for word in totals.split()[1:]] == match.state.scores
        assert f"Seat {match.state.winners[0] + 1} (" in visitor.text
        await visitor.press("escape")
        assert "The game is over." in visitor.text
        await visitor.press("q")
        assert visitor.left

    at_table(match, on_frame=check).visit(script)
    assert check.frames > 30
    assert check.moments or name in ("muecke-mit-tuecke", "forest-shuffle")


@pytest.mark.parametrize("name", MAIN_GAMES)
def test_the_check_catches_a_screen_that_shows_all(name):
    match = against_bots(name, MAIN_GAMES[name], seed=2, **SHORT.get(name, {}))
    match.view = lambda viewer: match.state.view("all")
    with pytest.raises(AssertionError):
        at_table(match, size=(120, 60), on_frame=LeakCheck(match)).visit(lambda v: v.settle())


@pytest.mark.parametrize("name", MAIN_GAMES)
def test_table_and_sheets_stay_the_same_when_all_that_is_hidden_is_dealt_anew(name):
    match = against_bots(name, MAIN_GAMES[name], seed=4)
    advance(match, lambda s: len(s.history) > 25 and s.to_move == [0] and not s.view(0).begun)
    seen = []

    async def script(visitor):
        seen.append(visitor.text)
        for key in "cl":
            await visitor.press(key)
            seen.append(visitor.text)

    at_table(match, size=(120, 50)).visit(script)
    real, match.recording.state = match.state, match.state.sample(0, seed=1)
    assert real.view("all") != match.state.view("all")
    at_table(match, size=(120, 50)).visit(script)
    assert seen[:3] == seen[3:]


@pytest.mark.parametrize("name", [name for name in BUNDLED if name not in MAIN_GAMES])
def test_every_other_bundled_game_offers_all_its_moves_on_the_screen(name):
    match = unsaved_match(name, ["human"] * bundled(name).players, seed=1)
    advance(match, lambda state: len(state.history) > 0 and not state.race)

    async def script(visitor):
        if visitor.screen.selection is None:
            await visitor.press("enter")
        page, targets = visitor.display.page, visitor.screen.selection.picker.targets
        options = [one for target in targets for one in target.options]
        seat = match.state.to_move[0]
        spots = {spot for one in options for spot in one.spots}
        # A set is on offer when each of its cards can be picked.
        sets = [one for one in match.prompt(seat).options if one.members]
        offered = {one.move for one in options if one.move}
        offered |= {one.move for one in sets if all(spots & {*card.spots} for card in one.members)}
        assert offered == set(match.state.moves(seat))
        assert all(one.part in page.table.spots | page.question.spots for one in targets)

    at_table(match).visit(script)


def test_bots_alone_are_watched_to_the_end():
    match = unsaved_match("euchre", ["random"] * 4, seed=1)
    frames = []

    async def script(visitor):
        assert match.state.over and "Total" in visitor.text

    at_table(match, on_frame=lambda _, text: frames.append(text)).visit(script)
    assert sum("is to move" in frame for frame in frames) >= len(match.recording.steps)
