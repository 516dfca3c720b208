"""A player's name stands wherever their seat is meant, and nowhere else."""

import pytest

from playing import completed
from tablerules import IllegalMove
from tablerules.bots.protocol import Move
from tablerules.match.session.match import Match
from tablerules.match.session.starts import new_start
from tablerules.records.recording import Recording
from tablerules.source.ruleset_source import read_resolved

GAME = """
cards:
  ticket: {fields: {name: text}, list: [{name: Seat 2}, {name: "x: now 0"}], label: $name}
  worker: {one_per: {boss: players}, label: $boss worker}
zones:
  box: {holds: ticket, seen_by: everyone}
  shelf: {holds: ticket, seen_by: everyone, per: player}
  yard: {holds: worker, seen_by: everyone}
  mine: {holds: worker, seen_by: everyone}
variables: {boss: {start: seat(1)}}
setup: [move ticket to box, move worker to yard]
play: {repeat: 3, do: {choose: [take, send, name], who: seat(1)}}
actions:
  take: {with: {card: box}, do: move card to me.shelf}
  send: {with: {card: yard}, do: move card to mine}
  name:
    with: {other: players}
    require: {new: {that: other != boss, reason: $other has seat 2 in mind}}
    do: boss = other
scoring: {friend: {for: p in players, points: 1}}
"""


def match_of(*names):
    start = new_start(read_resolved(completed(GAME), "game.yaml"), seed=1)
    return Match(Recording(start), ["human"] * 2, names=names)


def told(match):
    return [line.text for line in match.story(1)]


def test_a_card_that_is_called_like_a_seat_stays_text():
    match = match_of("ann", "Bo")
    assert "Seat 2" in [option.label for option in match.prompt(0).options]
    match.play(0, "take Seat 2 at box 1")
    assert told(match)[-1] == "ann takes Seat 2."


def test_a_player_who_is_called_like_a_seat_stays_text():
    match = match_of("Seat 2", "Bo")
    match.play(0, "name seat 2")
    assert told(match)[-2:] == ["Seat 2 names Bo.", "Boss: Bo."]


def test_a_label_that_is_filled_in_with_a_seat_names_its_player():
    match = match_of("ann", "Bo")
    match.play(0, "send seat 2 worker at yard 2")
    assert told(match)[-1] == "ann sends Bo worker."


def test_the_table_the_prompt_and_a_refusal_name_the_players():
    match = match_of("ann", "Bo")
    assert [one.text for one in match.scene(0).shared.values] == ["ann"]
    assert "Bo" in [option.label for option in match.prompt(0).options]
    with pytest.raises(IllegalMove, match="seat 1 has seat 2 in mind") as refusal:
        match.play(0, "name seat 1")
    assert match.names.words(refusal.value.args[0]) == "ann has seat 2 in mind."
    for move in ("name seat 2", "name seat 1", "name seat 2"):
        match.play(0, move)
    assert [line.item for line in match.scores(0)[0]] == ["ann", "Bo"]


def test_a_hint_names_the_player_unless_it_is_to_be_typed():
    match, move = match_of("ann", "B_o"), Move("name seat 2")
    assert match.hint_words(0, move) == "A bot would pick: name B_o"
    assert match.hint_words(0, move, to_type=True) == "A bot would pick: name seat 2"


def test_the_story_so_far_is_told_anew_when_a_seat_changes_hands():
    match = match_of("ann", "Bo")
    match.play(0, "name seat 2")
    assert told(match)[-1] == "Boss: Bo."
    match.reseat(1, "human", "Cy")
    assert told(match)[-1] == "Boss: Cy."
