from playing import DRAFTS
from tablerules.compiler.loader import Compiled
from tablerules.measure.rows.card_uses import CardUses
from tablerules.measure.rows.measures import ACTION
from tablerules.measure.rows.subjects import Subjects
from tablerules.source.ruleset_source import read_ruleset


def judged(game):
    """The cost of each card and row."""
    compiled = Compiled(read_ruleset(game))
    subjects = Subjects(compiled, CardUses(compiled))
    listed = enumerate(subjects.listed)
    return {one[1:]: subjects.costs.get(number) for number, one in listed if one.kind != ACTION}


def test_cards_with_halves_are_judged_by_their_rows_and_payments_are_costs():
    found = judged("forest-shuffle")
    assert {group for group, _ in found} == {"species"} and found["species", "wolf"] == 3


def test_a_field_that_is_taken_off_a_variable_is_a_cost():
    assert judged("deck-builder")["card", "Lighthouse"] == 8


def test_a_row_with_one_card_is_that_card_and_other_rows_stand_for_themselves():
    assert list(judged("shop.yaml")) == [
        *(("card", "pot"), ("card", "pan"), ("card", "crown")),
        *(("stall", "north"), ("stall", "south")),
    ]


def test_several_goods_add_up_to_a_cost_and_a_blow_is_none():
    assert judged(str(DRAFTS["canals"]))["tile", "Manor"] == 2 + 2
    assert judged("tiles")["tile", "Kiln"] == 1 + 2
    assert judged(str(DRAFTS["duel"]))["card", "Elk King"] == 6
