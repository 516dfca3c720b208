"""No surprise, and why: warnings, barred cards, remarks, previews, workings, hints and handles."""

from pathlib import Path

import pytest

from playing import completed, unsaved_match
from tablerules.checks.examples import Examples
from tablerules.match.scenes.handles import Handles
from tablerules.match.scenes.scene import Spot
from tablerules.match.session.match import Match
from tablerules.match.session.starts import example_start
from tablerules.records.recording import Recording
from tablerules.source.ruleset_source import read_ruleset

OWL = "tawny owl (beech) / wild strawberries (sycamore)"


def forest(hand, trees="{card: oak, face: tree}"):
    position = f"{{rest: deck, zones: {{trees: [[{trees}], []], hand: [[{hand}], []]}}}}"
    Path("mine.yaml").write_text(
        f"extends: forest-shuffle\nreplace examples: {{a: {{position: {position}}}}}"
    )
    start = example_start(Examples(read_ruleset("mine.yaml")), "a", {}, 1)
    return Match(Recording(start), ["human", "random"])


def options(match):
    return {option.move: option for option in match.prompt(0).options}


def test_a_card_that_can_only_be_a_sapling_says_so_and_why(folder):
    found = options(forest(f"{OWL}, birch", trees=""))
    assert found[f"play {OWL}"].warning.startswith(
        "It can only be played as sapling. tawny owl (beech): There is no place for it."
    )
    assert found["play birch"].warning == ""


def test_a_payment_that_takes_the_whole_hand_is_asked_for(folder):
    match = forest("beech, birch")
    match.play(0, "play beech")
    assert options(match)["face tree beech"].warning == "The payment can only be birch."


def test_a_face_that_is_too_dear_says_so(folder):
    match = forest(f"{OWL}, birch")
    match.play(0, f"play {OWL}")
    [barred] = match.prompt(0).barred
    assert barred.reason == "It needs 2 for the payment, and you have 1."


def test_paying_counts_the_cards_and_marks_those_that_earn_the_bonus(folder):
    match = forest(f"{OWL}, beech, birch, linden")
    match.play(0, f"play {OWL}")
    match.play(0, "face top tawny owl (beech)")
    assert match.prompt(0).stage == "payment, 1 of 2"
    assert [move for move, one in options(match).items() if one.remark] == ["payment beech"]
    match.play(0, "payment beech")
    assert match.prompt(0).stage == "payment, 2 of 2"


def test_a_decline_says_what_it_declines_and_an_offer_can_be_taken_unasked(folder):
    match = forest("birch")
    for move in ("play birch", "face tree birch"):
        match.play(0, move)
    prompt = match.prompt(0)
    assert prompt.options[-1].label == "decline effect" and match.standing_move(prompt) is None
    match.stop_asking(prompt)
    assert match.standing_move(prompt) == prompt.options[0].move
    match.undo(0)
    assert not match.unasked


def test_a_move_shows_what_it_would_score(folder):
    match = forest(f"{OWL}, beech, birch, linden")
    previews = match.previews(0)
    assert [previews.of(move) for move in (f"play {OWL}", "draw")] == ["0 to +5", ""]
    match.play(0, f"play {OWL}")
    assert match.previews(0).of("face top tawny owl (beech)") == "+5"


def test_a_move_whose_score_hangs_on_hidden_cards_shows_none():
    match = unsaved_match("limits", ["human"] * 2, seed=1)
    while "challenge seat 2" not in match.state.moves(0):
        match.play(seat := match.state.to_move[0], match.state.moves(seat)[0])
    assert match.previews(0).of("challenge seat 2") == ""


def test_a_score_line_shows_its_working(folder):
    ids = [
        line.split(",")
        for line in (Path(__file__).parents[2] / "rulesets/forest-shuffle.csv").read_text().split()
    ]
    birds = [row[0] for row in ids if row[2] == "goshawk"][:3]
    birds += [row[0] for row in ids if row[2] == "tawny_owl"][:2]
    trees = (
        f"{{card: birch, face: tree, slots: {{top: [{{card: id {n}, face: top}}]}}}}" for n in birds
    )
    lines = {one.item: one for one in forest("", ", ".join(trees)).scores("spectator")[0]}
    assert (lines["goshawk"].points, lines["goshawk"].working) == (45, "3 goshawks × 3 × 5 birds")


def test_a_working_leaves_an_authors_name_whole(folder):
    ruleset = """
    cards: {card: {one_per: {n: 1..3}}}
    zones: {tree_with_nest: {holds: card, seen_by: everyone}}
    setup: [move card to tree_with_nest]
    play: []
    scoring: {points: 2 * count(tree_with_nest)}
    """
    Path("game.yaml").write_text(completed(ruleset))
    [line] = unsaved_match("game.yaml", ["human"] * 2, seed=1).scores("spectator")[0]
    assert line.working == "2 × 3 cards in tree with nest"


def own_workings(setup, points, seed):
    ruleset = f"""
    cards: {{card: {{one_per: {{n: 1..9}}}}, die: {{copies: 2, sides: {{pips: 1..3}}}}}}
    zones: {{deck: {{holds: card, seen_by: nobody}}, cup: {{holds: die, seen_by: nobody}}}}
    variables: {{bid: {{start: 0, seen_by: nobody}}, tricks: {{start: 0}}}}
    setup: [move card to deck, shuffle deck, move die to cup, {setup}]
    play: {{choose: go, who: seat(1)}}
    actions: {{go: {{}}}}
    scoring: {{points: "{points}"}}
    """
    Path("game.yaml").write_text(completed(ruleset))
    match = unsaved_match("game.yaml", ["human"] * 2, seed=seed)
    match.play(0, "go")
    return [line.working for line in match.scores(0)[0]]


@pytest.mark.parametrize(
    ("setup", "points"),
    [
        ("", "sum(c.n for c in top(deck, 4))"),
        ("pick bid from 2..9", "bid * tricks"),
        ("roll cup", "sum(d.pips for d in cup)"),
    ],
)
def test_a_working_is_no_guess_at_a_secret(folder, setup, points):
    assert [own_workings(setup, points, seed) for seed in range(4)] == [[""]] * 4


def test_a_pile_whose_cards_are_known_has_a_working(folder):
    [working] = own_workings("pick bid from 2..9", "2 * count(c in deck where c.n > 6)", 1)
    assert working.startswith("2 × 3")


@pytest.mark.parametrize(
    ("points", "working"),
    [
        ("2 * bird_in_hand()", "2 × 3 birds in hand"),
        ("2 * birds_left()", "2 × 3 birds left"),
        ("2 * count(b in deck where b.sort == bird_of_prey)", "2 × 3 birds of prey"),
        ("2 * count(deck)", "2 × 3 tokens of honour in deck"),
        ("0 - 0", ""),
        ("0 - count(deck)", "−3 tokens of honour in deck"),
    ],
)
def test_a_working_puts_the_plural_on_the_head_of_a_name(folder, points, working):
    ruleset = f"""
    enums: {{sort: [bird_of_prey]}}
    cards: {{token_of_honour: {{one_per: {{sort: sort, n: 1..3}}}}}}
    zones: {{deck: {{holds: token_of_honour, seen_by: everyone}}}}
    functions: {{bird_in_hand(): count(1..3), birds_left(): count(1..3)}}
    setup: [move token_of_honour to deck]
    play: []
    scoring: {{points: {points}}}
    """
    Path("game.yaml").write_text(completed(ruleset))
    [line] = unsaved_match("game.yaml", ["human"] * 2, seed=1).scores("spectator")[0]
    assert line.working == working


def test_an_option_holds_the_number_that_selects_it():
    found = options(unsaved_match("tic-tac-toe", ["human"] * 2, seed=1))
    assert [option.number for option in found.values()] == list("123456789")


def test_a_hint_is_a_legal_move_and_changes_nothing():
    match = unsaved_match("tic-tac-toe", ["human"] * 2, seed=1)
    for seat, square in ((0, 1), (1, 5), (0, 2), (1, 9)):
        match.play(seat, f"place square {square}")
    assert match.hint(0).text == "place square 3" and len(match.recording.steps) == 4


def test_a_handle_follows_a_card_until_the_viewer_loses_sight_of_it():
    match, handles, read = unsaved_match("hearts", ["human"] * 4, seed=1), Handles(), 0

    def followed():
        nonlocal read
        events = match.state.events(0, read)
        read += len(events)
        pieces = handles.follow(match.scene(0), events).pieces().values()
        assert all((piece.handle is None) == piece.faceless for piece in pieces)
        return {piece.look.label: piece for piece in pieces}

    before = followed()
    match.play(0, "play 2 of clubs")
    after = followed()
    assert after["2 of clubs"].origin == "seat 1 hand"
    assert all(after[label].handle == piece.handle for label, piece in before.items())


def test_a_set_is_picked_member_by_member(folder):
    text = """
    cards: {card: {one_per: {n: 1..4}}}
    zones: {hand: {holds: card, seen_by: owner, per: player}}
    setup: move card to seat(1).hand
    play: {choose: meld, who: seat(1)}
    actions:
      meld: {with: {cards: subsets(me.hand)}, require: {five: sum(c.n for c in cards) == 5}}
    """
    Path("game.yaml").write_text(completed(text))
    prompt = unsaved_match("game.yaml", ["human"] * 2, seed=1).prompt(0)
    one, four = Spot("seat 1 hand", 1), Spot("seat 1 hand", 4)
    assert len(prompt.next_picks([])) == 4
    assert [(o.move, o.spots) for o in prompt.next_picks([four])] == [("", (one,))]
    [whole] = prompt.next_picks([four, one])
    assert {member.label for member in whole.members} == {"1", "4"} and whole.move
