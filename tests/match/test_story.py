"""What the log says, with and without the ruleset's own sentences."""

import gc
import json
import random
from pathlib import Path

import pytest

from commands import run
from playing import BUNDLED, bundled, completed, unsaved_match
from tablerules.match.narration.paragraphs import paragraphs
from tablerules.match.narration.trace import ProbeVisit
from tablerules.match.session.device import Device
from tablerules.match.session.match import Match
from tablerules.match.session.race_clock import RaceClock
from tablerules.match.session.starts import new_start
from tablerules.records.recording import Recording
from tablerules.source.ruleset_source import read_resolved

GAME = """
cards: {card: {one_per: {n: 1..4}}}
zones:
  deck: {holds: card, seen_by: nobody}
  row: {holds: card, seen_by: everyone}
  hand: {holds: card, seen_by: owner, per: player}
setup: [move card to deck, "move top(deck, 2) to seat(1).hand"]
play: [{choose: lay, who: seat(1)}, {may: bonus, who: seat(2)}]
actions:
  bonus: {require: {rich: "any(c.n > 0 for c in me.hand)"}}
  lay:
    with: {card: me.hand}
    SENTENCE
    do: [move card to row, move top(deck) to me.hand]
"""
SNAP = """
players: 4
play: {race: call, tie: 50, limit: 3000}
actions: {call: {with: {n: 1..2}, right: n == 1}}
"""


def match_of(text, people=2, **more):
    start = new_start(read_resolved(completed(text), "game.yaml"), seed=1)
    return Match(Recording(start), ["human"] * people, **more)


def texts(match, viewer):
    return [line.text for line in match.story(viewer)]


def laid(sentence, **more):
    match = match_of(GAME.replace("SENTENCE", sentence and f"sentence: {sentence}"), **more)
    match.play(0, "lay 3")
    match.play(1, "decline")
    return match


def test_by_default_a_move_is_one_sentence_and_setup_and_forced_declines_are_not_told():
    match = laid("")
    assert texts(match, 0) == ["Seat 1 lays 3.", "Seat 1 draws 2 from the deck."]
    assert texts(match, 1) == ["Seat 1 lays 3.", "Seat 1 draws a card from the deck."]


def test_a_sentence_stands_for_the_traffic_and_each_seat_gets_what_it_knows():
    match = laid("$me shows $card[ and finds $(top(deck))]", names=["Ann"])
    assert texts(match, 0) == ["Ann shows 3 and finds 2."]
    assert texts(match, 1) == ["Ann shows 3."]


def test_a_sentence_that_needs_a_secret_gives_way_to_the_usual_words():
    match = laid("$me holds $(sum(c.n for c in me.hand))")
    assert texts(match, 0) == ["Seat 1 holds 7."] and texts(match, 1) == texts(laid(""), 1)


@pytest.mark.parametrize("sentence", ["$(1 / 0)", "$nobody", "a [b"])
def test_a_wrong_sentence_changes_no_game(sentence):
    match, plain = laid(sentence), laid("")
    assert match.state.knowledge(0) == plain.state.knowledge(0)
    assert texts(match, 0) == texts(plain, 0)
    assert len(match.presenter.warnings) == (sentence != "$(1 / 0)")


def test_a_name_that_only_a_sentence_uses_is_not_unused():
    match = match_of(
        GAME.replace("SENTENCE", "sentence: $(twice(2))") + "functions: {twice(n): 2 * n}"
    )
    assert match.game.warnings == []


def test_a_game_too_long_for_its_probes_is_still_told():
    text = """
    variables: {n: {start: 0, quiet: true}}
    play: {choose: go, who: seat(1)}
    actions: {go: {sentence: Far., do: {while: n < STEPS, do: [step, step]}}}
    procedures: {step: add, add: n += 1}
    """
    match = match_of(text.replace("STEPS", "60000"))
    match.play(0, "go")
    assert texts(match, 0) == ["Seat 1 chooses go."]


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ("{text: Other words.}", "Seat 1 shows 3."),
        ("{do: move card to row}", "Seat 1 lays 3."),
        ("{after: shuffle deck}", "Seat 1 lays 3."),
        ("{do: move card to row, sentence: Mine.}", "Mine."),
    ],
)
def test_a_variant_that_changes_steps_drops_their_sentence(folder, change, told):
    Path("game.yaml").write_text(completed(GAME.replace("SENTENCE", "sentence: $me shows $card")))
    Path("variant.yaml").write_text(f"extends: game.yaml\nactions: {{lay: {change}}}")
    match = unsaved_match("variant.yaml", ["human"] * 2, seed=1)
    match.play(0, "lay 3")
    assert texts(match, 0)[0] == told


def test_a_variant_is_not_blamed_for_a_sentence_that_it_outdates(folder):
    Path("game.yaml").write_text(
        completed(GAME.replace("SENTENCE", "sentence: $gone") + "functions: {gone: 1}")
    )
    Path("variant.yaml").write_text("extends: game.yaml\nfunctions: {gone: remove}")
    assert unsaved_match("variant.yaml", ["human"] * 2, seed=1).presenter.warnings == []


def test_a_shown_card_is_named_for_a_moment_and_then_only_with_assist():
    match = unsaved_match("maulwurf", ["human"] * 2, seed=1)
    match.play(0, "search hills 5")
    assert texts(match, 1)[-1] == "Seat 1 looks in hill 5 and finds beetle."
    assert match.log(1)[-1].text == "Seat 1 looks in hill 5."


def test_a_race_says_right_wrong_too_slow_and_tie():
    def verdicts(*reactions):
        match = match_of(SNAP, 4)
        for seat, reaction in enumerate(reactions):
            match.play(seat, *reaction)
        return texts(match, "spectator")

    assert verdicts(("call 1", 900), ("call 2", 400), ("call 1", 600), ("call 1", 3001)) == [
        "Seat 2 calls 2 (400 ms): wrong, it was call 1.",
        "Seat 3 calls 1 (600 ms): right.",
        "Seat 1 calls 1 (900 ms): right, but too slow.",
        "Seat 4 is too slow.",
    ]
    tied = verdicts(("call 1", 600), ("call 1", 650), ("call 1", 651), ("wait",))
    assert [text.rpartition("but ")[2] for text in tied[:3]] == ["a tie.", "a tie.", "too slow."]


@pytest.mark.parametrize("thinking", [700, 1400, 2700])
def test_buzzing_first_and_thinking_later_gains_nothing(thinking):
    device = Device(match_of(SNAP, 4), [0, 1])
    clock, (early, honest) = RaceClock(device), device.buzzers
    clock.press(early, 100)
    clock.press(honest, 650)
    if 100 + thinking < (called := clock.deadline):
        clock.press("1", called := 100 + thinking)
    clock.tick(called)
    clock.press("1", called + 80)
    assert clock.reactions[1] == ("call 1", 730)
    assert clock.reactions[0] == (
        ("wait", None) if thinking == 2700 else ("call 1", 100 + thinking)
    )


@pytest.mark.parametrize("name", BUNDLED)
def test_every_move_of_a_bundled_game_is_told_from_the_traced_copy(name):
    match = unsaved_match(name, ["human"] * bundled(name).players, seed=3)
    rng = random.Random(3)
    while match.state.to_move and len(match.recording.steps) < 40:
        seat = match.state.to_move[0]
        match.play(seat, rng.choice(match.state.moves(seat)), 500 if match.state.race else None)
    told = texts(match, 0)
    assert told and not any(" reacts after " in text or " chooses play" in text for text in told)
    assert match._stories[0]._traced


def test_names_are_kept_in_the_saved_game_and_stay_text(tmp_path):
    file = tmp_path / "game.json"
    run(
        "play",
        "pig",
        "--names",
        "Ann\x1b,Bo",
        "--seats",
        "human,random",
        "--save",
        file,
        typed=["stop"],
    )
    assert json.loads(file.read_text())["names"] == ["Ann\\x1b", "Bo"]
    out = run("replay", file).out
    assert "Ann\\x1b stops." in out and "Bo (random bot)" in out
    for bad in ("a,b,c", "seat 2", "Ann,ann", "x" * 25):
        assert run("play", "pig", "--names", bad).status == 2


def test_telling_leaves_no_tables_for_the_garbage_collector():
    """A server seldom searches for garbage, as that stops all its tables."""

    def visits():
        return sum(isinstance(one, ProbeVisit) for one in gc.get_objects())

    match = unsaved_match("limits", ["human"] * 2, seed=1)
    gc.collect()
    gc.disable()
    try:
        for _ in range(10):
            seat = match.state.to_move[0]
            match.play(seat, match.state.moves(seat)[0])
            match.story(0)
        before = visits()
        gc.collect()
        assert visits() == before > 0
    finally:
        gc.enable()


def test_the_last_seat_of_a_sealed_choice_is_told_the_others_moves_and_then_the_outcome():
    match = match_of(
        """
        players: 3
        variables: {pot: {start: 0}}
        play: {repeat: 2, do: {sealed: bid}}
        actions: {bid: {with: {n: 1..3}, do: pot += n}}
        """,
        people=3,
    )
    for seat in range(3):
        match.play(seat, f"bid {seat + 1}")
    told = [[line.text for line in one] for one in paragraphs(match.log(2))]
    assert told == [["Seat 1 bids 1.", "Seat 2 bids 2.", "Seat 3 bids 3."], ["Pot: 6."]]


def test_a_seats_flag_is_told_without_true_and_false():
    match = match_of(
        """
        variables: {on_guard: {per: player, start: false}}
        play: {repeat: 2, do: {choose: guard, who: seat(1)}}
        actions: {guard: {do: me.on_guard = not me.on_guard}}
        """
    )
    for _ in range(2):
        match.play(0, "guard")
    assert texts(match, 1)[1::2] == ["Seat 1: on guard.", "Seat 1: no longer on guard."]
