"""Frames keep what a move leaves alone, and must still show all that it changes."""

from dataclasses import replace
from itertools import islice

import pytest

from playing import OF_EACH_KIND, completed, random_steps, unsaved_match
from small_rulesets import small_ruleset
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.engine.memo import Memo
from tablerules.engine.sight import sees, unseen_cards
from tablerules.game.internals import stages_begun, table_of
from tablerules.match.scenes.scene import ScenePiece
from tablerules.match.scenes.scene_frames import SceneFrames
from tablerules.match.session.match import Match
from tablerules.match.session.starts import new_start
from tablerules.records.recording import Recording
from tablerules.source.ruleset_source import read_resolved, read_ruleset
from tablerules.web.tables.wire import Wire


def without_handles(part):
    if isinstance(part, tuple):
        return tuple(map(without_handles, part))
    inner = {"shared", "seats", "teams", "areas", "places", "pieces"} & {*part.__slots__}
    changes = {name: without_handles(getattr(part, name)) for name in inner}
    if isinstance(part, ScenePiece):
        changes |= {"handle": None, "origin": None}
    return replace(part, **changes)


def compare_along_a_game(source, moves):
    start = new_start(source, seed=3)
    match = Match(Recording(start), ["human"] * start.game.players)
    frames, wire, memo = SceneFrames(match, 0), Wire(), Memo()
    frames.next()
    for seat, move in islice(random_steps(match.state.clone(), 3), moves):
        try:
            match.play(seat, move, 300 if match.state.race else None)
        except RulesetError:
            break
        offered = match.prompt(0).places if 0 in match.state.to_move else ()
        kept = frames.next(offered)[-1].scene
        assert match.view(0) == match.state.view(0)
        fresh = match.presenter.scene(match.state.view(0), match.names, offered)
        assert match.presenter.scenes.scene(match.view(0), match.names, offered, memo) == fresh
        # Places that were offered stay in a frame until the move is whole.
        assert without_handles(kept) == fresh or stages_begun(match.state, 0)
        assert wire.scene(kept) == Wire().scene(kept)
        table = table_of(match.state)
        hidden = {card for card in range(len(table.kinds)) if not sees(table, 0, card)}
        assert unseen_cards(table, 0) == hidden


@pytest.mark.parametrize("name", [one for one in OF_EACH_KIND if "muecke" not in one])
def test_a_frame_is_the_table_as_if_drawn_anew(name):
    compare_along_a_game(read_ruleset(name), 60 if "forest" in name else 15)


def test_also_in_generated_games():
    for seed in range(12):
        compare_along_a_game(read_resolved(completed(small_ruleset(seed)), "game.yaml"), 8)


def test_an_area_that_a_move_leaves_alone_is_not_made_again():
    match = unsaved_match("limits", ["human"] * 2, seed=1)
    frames = SceneFrames(match, 0)
    before = frames.next()[-1].scene
    for seat in (0, 1):
        match.play(seat, match.state.moves(seat)[0])
    after = frames.next()[-1].scene
    kept = {old.name for old, new in zip(before.areas, after.areas, strict=True) if old is new}
    assert "deck" in kept and "hand" not in kept
