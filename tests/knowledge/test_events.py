"""Events carry what a seat saw as fields, and their words are made from those alone."""

import json
import pickle
import re
from dataclasses import asdict, astuple
from pathlib import Path

import pytest
import yaml

from playing import game_from
from tablerules import Event
from tablerules.match.session.seats import SeatNames
from tablerules.model.value_words import EnumWord, MapValue, SeatNumber, TeamNumber

GAME = """
enums: {colour: [dark_red, blue]}
cards:
  card: {one_per: {n: 1..4}}
  die: {sides: {pips: 3..3}}
  flag: {edges: 4}
zones:
  deck: {holds: card, seen_by: nobody}
  pile: {holds: card, seen_by: top only}
  row: {holds: card, seen_by: nobody, per: player}
  hand: {holds: card, seen_by: owner, per: player}
  cup: {holds: die, seen_by: everyone}
  mast: {holds: flag, seen_by: everyone}
variables: {coins: {per: player, start: 0}, boss: {start: seat(1)}}
play: {repeat: 2, do: {choose: [go, hide], who: seat(1)}}
actions:
  go:
    with: {rival: players, paint: colour, kept: me.hand, place: me.row}
    do: STEPS
  hide: {secret: true, with: {n: 1..2}}
"""
POSITION = {
    "zones": {"hand": [[1]], "row": [[2, 3]], "deck": [4], "cup": ["die"], "mast": ["flag"]}
}
NAMES = SeatNames(["human"] * 2, ["ann", "Bo"])


def after(*steps):
    state = game_from(GAME.replace("STEPS", json.dumps(steps))).start(seed=0, position=POSITION)
    for move in ("go seat 2", "paint dark red", "place row 2"):
        state.apply(0, move)
    return state


def test_a_move_has_its_action_and_the_picks_that_the_seat_saw():
    own, other = (after("say Hi").events(seat)[1] for seat in (0, 1))
    assert (other.kind, other.seat, other.action) == ("act", 0, "go")
    assert [astuple(pick)[:4] for pick in other.picks] == [
        ("rival", 1, None, None),
        ("paint", "dark_red", None, None),
        ("place", "a hidden card", "seat 1 row", 2),
    ]
    assert astuple(own.picks[2])[:2] == ("kept", "1")
    assert other.text == "Seat 1 chooses go: seat 2, dark red, seat 1 row 2."
    assert other.sentence(NAMES) == "ann chooses go: Bo, dark red, ann row 2."


def test_a_secret_move_has_no_field_that_tells_it():
    states = [after("say Hi") for _ in range(2)]
    for state, move in zip(states, ("hide 1", "hide 2"), strict=True):
        state.apply(0, move)
    one, other = (state.events(1)[-1] for state in states)
    assert one == other and (one.action, one.picks) == (None, ())
    assert states[0].events(0)[-1] != states[1].events(0)[-1]


@pytest.mark.parametrize(
    ("step", "fields", "named"),
    [
        ("rival.coins = 3", {"variable": "coins", "owner": 1, "value": 3}, "Bo's coins: now 3."),
        ("boss = rival", {"variable": "boss", "owner": None, "value": 1}, "Boss: now Bo."),
        ("say $me mocks seat 2", {"parts": [0, " mocks seat 2"]}, "ann mocks seat 2"),
        ("openly pick p from list(rival)", {"value": 1}, "Chance gives Bo."),
        (
            "move reversed(me.row) to deck",
            {"order": "reversed", "from_top": True, "target": "deck"},
            "From ann's row, 2 cards go to the deck, turned over.",
        ),
        (
            "turn place face up",
            {"face_up": True, "whole_zone": False},
            "In ann's row 2, 3 is turned face up.",
        ),
        ("show me.row to rival", {"audience": [1]}, "In ann's row, 2 and 3 are shown to Bo."),
        ("tell n of place to me", {"field": "n", "answers": []}, None),
        (
            "turn mast clockwise",
            {"kind": "rotate"},
            "In the mast, a card is turned: flag turned 90.",
        ),
        ("roll cup", {"kind": "roll"}, "In the cup, a die is rolled: 3."),
    ],
)
def test_each_kind_has_its_fields_and_names_the_players(step, fields, named):
    event = after(step).events(1)[-1]
    data = event.to_dict()
    assert {key: data[key] for key in fields} == fields and data["text"] == event.text
    assert data == json.loads(json.dumps(asdict(event)))
    assert event.sentence(NAMES) == (named or "In ann's row, the n of card 2 is told to ann.")


def test_which_cards_left_a_hidden_hand_is_not_told_by_their_place():
    events = [
        after("move deck to me.hand", f"move {which}(c in me.hand by c.n) to deck").events(1)[-1]
        for which in ("min", "max")
    ]
    assert events[0] == events[1] and not events[0].from_top


def test_a_seat_and_a_number_make_different_events():
    assert after("say $rival").events(1)[-1] != after("say $(2 - 1)").events(1)[-1]


def test_a_seat_knows_how_a_sentence_was_put_together():
    written, filled = after("say I have 3"), after("say I have $(1 + 2)")
    assert written.events(1)[-1].text == filled.events(1)[-1].text
    assert written.knowledge(1) != filled.knowledge(1)


def test_data_is_made_of_plain_types_and_events_can_be_pickled():
    def types(data):
        inner = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
        return {type(data)}.union(*map(types, inner))

    state = after("boss = rival", "tell n of me.row", "say $paint")
    events = state.events(0)
    data = [state.view(0).to_dict(), *(event.to_dict() for event in events)]
    assert types(data) <= {dict, list, str, int, bool, type(None)}
    again = pickle.loads(pickle.dumps(events))
    assert [one.sentence(NAMES) for one in again] == [one.sentence(NAMES) for one in events]


@pytest.mark.parametrize("dump", [yaml.safe_dump, yaml.dump])
def test_values_and_places_are_written_as_plain_yaml(dump):
    state = after("boss = rival", "say $paint")
    state.apply(0, "go seat 1")
    values = [one.value for one in state.view(0).variables], state.events(0)[1].picks[1].value
    places = [one.place for one in state.view(0).zones], [one.words for one in state.choices(0)]
    data = [*values, *places, TeamNumber(1), MapValue.of([(SeatNumber(0), EnumWord("blue"))])]
    assert yaml.safe_load(dump(data)) == json.loads(json.dumps(data))


@pytest.mark.parametrize("kind", Event.__subclasses__(), ids=lambda kind: kind.kind)
def test_each_kind_is_documented_with_its_fields(kind):
    page = (Path(__file__).parents[2] / "docs/python.md").read_text()
    [row] = re.findall(rf"^\| `{kind.kind}` \|.*", page, re.MULTILINE)
    own = kind.__dataclass_fields__.keys() - Event.__dataclass_fields__.keys()
    assert own <= set(re.findall(r"`(\w+)`", row))
