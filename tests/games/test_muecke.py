import pytest

from playing import bundled


@pytest.mark.parametrize("players", bundled("muecke-mit-tuecke").player_range)
def test_a_game_in_which_nobody_reacts_ends_after_three_times_through_the_stacks(players):
    state, flips = bundled("muecke-mit-tuecke", players).start(seed=1), 0
    while not state.over and flips < 1000:
        flips += not state.race
        state.apply(state.to_move[0], "wait" if state.race else "flip")
    assert state.over and flips == 3 * players * (39 // players)
    assert state.scores == [39 // players] * players
