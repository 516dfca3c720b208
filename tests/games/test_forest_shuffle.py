"""What Forest Shuffle's examples cannot say: bounds over whole games, and the table checker."""

import json

import pytest

import forest_tables
from playing import bundled, random_steps


def assert_every_pick_leads_to_a_whole_move(state, seat, depth=0):
    """All picks of the first three stages, and one way on from each."""
    moves = state.moves(seat)
    assert 0 < len(moves) <= 200
    for move in moves if depth < 3 else moves[-1:]:
        after = state.clone()
        after.apply(seat, move)
        if after._begun(seat):
            assert_every_pick_leads_to_a_whole_move(after, seat, depth + 1)


@pytest.mark.parametrize("players", [2, 5])
def test_no_decision_lists_more_than_200_moves_or_leads_to_a_dead_end(players):
    for seed in range(3):
        state = bundled("forest-shuffle", players).start(seed=seed)
        for number, (seat, _) in enumerate(random_steps(state, seed)):
            assert 0 < len(state.moves(seat)) <= 200
            if number % 10 == 0:
                assert_every_pick_leads_to_a_whole_move(state, seat)


def test_even_a_forest_of_all_cards_offers_fewer_than_200_places():
    hares = ["european hare (birch) / red deer (horse chestnut)"]
    game = bundled("forest-shuffle", 2)
    labels = [card.label for card in everything(game)]
    saplings = [{"card": label, "face": "back"} for label in labels if label not in hares]
    position = {"zones": {"trees": [saplings, []], "hand": [hares, []]}}
    state = game.start(position=position)
    state.apply(0, f"play {hares[0]}")
    state.apply(0, state.moves(0)[0])
    assert 150 < len(state.moves(0)) == len(saplings) <= 200


def everything(game):
    view = game.start(position={"rest": "deck"}).view("all")
    return [card for zone in view.zones for card in zone.cards]


def test_the_table_checker_counts_forests_and_names_each_mismatch(tmp_path, capsys):
    oak = {"card": 52, "species": "oak", "top": [{"card": 106, "species": "red_squirrel"}]}
    forests = [{"trees": [oak], "cave": [1], "score": 6}, {"trees": [], "cave": [], "score": 0}]
    wrong = [{**forests[0], "score": 7}, forests[1]]
    file = tmp_path / "tables.jsonl"
    file.write_text("".join(json.dumps({"players": one}) + "\n" for one in (forests, wrong)))
    assert forest_tables.main([str(file)]) == 1
    assert capsys.readouterr().out == f"{file}:2: seat 1: score 6, recorded 7\n3 passed, 1 failed\n"
