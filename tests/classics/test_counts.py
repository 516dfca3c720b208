"""Walks whole game trees through the public API, and counts what is known exactly."""

from collections import Counter
from fractions import Fraction

import pytest

from playing import bundled


def walk(state, probability=1.0):
    """Every decision and every end, each with the probability that chance gives it."""
    outcomes = state.chance_outcomes()
    for outcome in outcomes:
        child = state.clone()
        child.apply_chance(outcome)
        yield from walk(child, probability * outcome.probability)
    if not outcomes:
        yield state, probability
    for seat in state.to_move:
        for move in state.moves(seat):
            child = state.clone()
            child.apply(seat, move)
            yield from walk(child, probability)


@pytest.mark.parametrize(
    ("name", "histories", "information_sets", "deals"),
    [("kuhn-poker", 30, 12, {6}), ("leduc-poker", 5520, 936, {30, 120})],
)
def test_poker_has_the_known_size(name, histories, information_sets, deals):
    odds, moves_by_knowledge = [], {}
    for state, probability in walk(bundled(name).start(chance="manual")):
        if state.over:
            odds.append(Fraction(probability).limit_denominator(1000))
        for seat in state.to_move:
            moves = state.moves(seat)
            assert moves_by_knowledge.setdefault(state.knowledge(seat), moves) == moves
    assert len(odds) == histories
    assert len(moves_by_knowledge) == information_sets
    assert set(odds) == {Fraction(1, count) for count in deals}


def test_tic_tac_toe_has_255_168_games():
    """Orders of moves that give one board go on alike, so each board is played on only once."""
    known = {}

    def results(state, board):
        if state.over:
            return Counter([tuple(state.winners)])
        if board not in known:
            [seat], known[board] = state.to_move, Counter()
            for move in state.moves(seat):
                child = state.clone()
                child.apply(seat, move)
                known[board] += results(child, board | {(seat, move)})
        return known[board]

    found = results(bundled("tic-tac-toe").start(), frozenset())
    assert found == {(0,): 131_184, (1,): 77_904, (0, 1): 46_080}
    assert found.total() == 255_168
