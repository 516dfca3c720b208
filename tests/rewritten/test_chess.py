"""Chess, written with `after`, `can` and `repeated`, is short and right."""

import os
from pathlib import Path

import pyspiel
import pytest

from checks.test_bundled import lines_of_rules
from drafts.judges import PIECES, Chess
from fast.lockstep import FAULT, Lockstep
from tablerules import IllegalMove, load
from tablerules.game.internals import stages_begun

PATH = Path(__file__).with_name("chess.yaml")
EVERY = bool(os.environ.get("TABLERULES_EVERY_GAME"))
# So many games of one, two, three and four moves are known to exist.
MOVE_COUNTS = [20, 400, 8_902, 197_281][: 4 if EVERY else 3]


class Chess(Chess):
    def stages(self, state, action):
        move = pyspiel.chess.action_to_move(action, state.board()).to_lan()
        return f"step square {move[:2]}", f"goal square {move[2:4]}", f"becomes {PIECES[move[4:]]}"


@pytest.fixture(scope="module")
def chess():
    return load(PATH)


def after(chess, moves):
    state = chess.start(seed=0)
    for move in moves.split():
        [seat] = state.to_move
        state.apply(seat, f"step square {move[:2]}")
        if stages_begun(state, seat):
            state.apply(seat, f"goal square {move[2:]}")
    return state


def games_of(state, length):
    [seat], count = state.to_move, 0
    if length == 1 and stages_begun(state, seat):
        return len(state.moves(seat))  # No pawn is promoted so early.
    for move in state.moves(seat):
        (child := state.clone()).apply(seat, move)
        left = length - (not stages_begun(child, seat))
        count += 1 if not left else 0 if child.over else games_of(child, left)
    return count


def test_it_is_short():
    lines = lines_of_rules(PATH)
    assert len(lines) <= 85 and max(map(len, lines)) <= 100


def test_it_has_the_known_move_counts(chess):
    lengths = range(1, len(MOVE_COUNTS) + 1)
    assert [games_of(chess.start(seed=0), length) for length in lengths] == MOVE_COUNTS


def test_it_agrees_with_openspiel(chess):
    assert "checkmate" in {
        Chess(chess).compare(seed).ending for seed in range(13, 40 if EVERY else 14)
    }


def test_the_engines_agree(chess):
    assert Lockstep(chess).play(0, most_moves=100) is not FAULT


def test_the_third_time_is_a_draw_unless_a_right_to_castle_was_lost(chess):
    knights, rooks = "g1f3 g8f6 f3g1 f6g8 ", "h1g1 h8g8 g1h1 g8h8 "
    assert after(chess, knights * 2).ending == "repetition"
    assert not after(chess, "g1f3 g8f6 " + rooks * 2).over


def test_en_passant_promotion_and_castling(chess):
    state = after(chess, "e2e4 g8f6 e4e5 d7d5 e5d6 e7e6 d6c7 f8e7 g1f3 e8g8 c7d8")
    state.apply(0, "becomes knight")
    men = {one.place: one.cards[0].label for one in state.view(0).zones if one.cards}
    assert (men["square d8"], men["square f8"]) == ("white knight", "black rook")
    assert "square d5" not in men


def test_a_pinned_man_is_told_why_it_cannot_move(chess):
    with pytest.raises(IllegalMove, match="Your king would be in check"):
        after(chess, "e2e4 e7e5 d1h5 f7f6")
