"""The compiler's and the engine's quick paths mean the same as the plain ones."""

from itertools import islice

import pytest

from playing import BUNDLED, bundled, game_from, play, random_steps
from tablerules import RulesetError, load
from tablerules.compiler import actions, estimates, instructions, shortcuts, staging, writing
from tablerules.compiler.tidying import tidied
from tablerules.engine.moves.offers import name_items

CARDS = """
enums: {suit: [red, blue]}
cards: {card: {one_per: {suit: suit, rank: 1..2}}}
zones:
  deck: {holds: card, seen_by: nobody}
  pile: {holds: card, seen_by: everyone}
  hand: {holds: card, seen_by: owner, per: player}
"""


def course(game):
    state = game.start(seed=1)
    offered = [state.moves(seat) for seat, _ in islice(random_steps(state, 1), 400)]
    return offered, state.scores, state.view("all"), state.events("all")


@pytest.mark.parametrize("name", BUNDLED)
def test_a_game_goes_the_same_way_without_them(name, monkeypatch):
    quick = course(bundled(name))
    monkeypatch.setattr(writing, "_PARTS_COPIED", -1)
    monkeypatch.setattr(instructions, "_LINES_JOINED", 0)
    monkeypatch.setattr(shortcuts, "_SHORTCUTS", {})
    monkeypatch.setattr(staging, "_asks_if_able", lambda *_: False)
    monkeypatch.setattr(staging, "fields_read", lambda *_: None)
    monkeypatch.setattr(writing, "tidied", lambda texts, _: texts)
    monkeypatch.setattr(writing, "may_not_compile", lambda _: True)
    monkeypatch.setattr(writing.Scope, "zone_kind", lambda *_: None)
    monkeypatch.setattr(estimates.Habits, "is_remembered", lambda *_: False)
    monkeypatch.setattr(actions.ActionWriter, "namer", lambda *_: name_items)
    assert course(load(name)) == quick


@pytest.mark.parametrize(
    "change",
    [
        "move top(deck) to pile",
        "move deck[1] to pile",
        "move card[1] to seat(1).hand",
        "move deck to pile",
        "move reversed(deck) to bottom of pile",
        "swap top(deck) with top(pile)",
        "reverse deck",
        "shuffle deck",
    ],
)
def test_a_remembered_function_sees_every_change(change):
    listing = "(c for c in deck) + (c for c in pile) + deck"
    game = game_from(
        f"""{CARDS}
functions:
  all_cards: {listing}
variables: {{stale: {{start: 0}}}}
play:
  - move card to deck
  - move top(deck) to pile
  - let before = all_cards
  - {change}
  - stale = 0 if all_cards == {listing} and all_cards != before else 1
scoring: {{stale: stale}}"""
    )
    assert game.start(chance=["red 1"]).scores == [0, 0]


def test_a_card_turned_down_in_a_hand_is_not_named():
    game = game_from(
        f"""{CARDS}
actions:
  lay: {{with: {{card: me.hand}}, do: move card to pile}}
play:
  - move card[1] to seat(1).hand
  - turn card[1] face down
  - {{choose: lay, who: seat(1)}}"""
    )
    assert game.start().moves(0) == ["lay hand"]


def test_copies_that_carry_different_values_give_a_move_each():
    game = game_from(
        """
cards: {card: {one_per: {rank: 1..2}, copies: 2}}
zones: {hand: {holds: card, seen_by: owner, per: player}}
variables: {wear: {per: card, start: 0}}
actions:
  use: {with: {card: me.hand}, do: card.wear += 1}
play:
  - move card to seat(1).hand
  - {may_repeat: use, who: seat(1)}"""
    )
    state = game.start()
    assert state.moves(0) == ["use 1", "use 2", "done"]
    assert play(state, "use 1").moves(0) == ["use 1", "use 1 (2)", "use 2", "done"]


@pytest.mark.parametrize(
    ("condition", "ranks"),
    [
        ("face.cost == 0", [1, 2, 3]),
        ("face.cost == 2", [2]),
        ("face.cost == 0 and face.rank > 1", [2, 3]),
        ("face.cost == 0 and is_high(face)", [2, 3]),
        ("face.cost == 0 and face.card.rank > 1", [2, 3]),
        ("face.cost == 0 and card.rank > 1", [2, 3]),
    ],
)
def test_a_face_that_all_cards_share_decides_for_all_only_where_they_are_alike(condition, ranks):
    game = game_from(
        f"""
cards:
  card:
    one_per: {{rank: 1..3}}
    faces: {{plain: {{cost: 0}}, fancy: {{cost: rank}}}}
    label: $rank
zones: {{hand: {{holds: card, seen_by: owner, per: player}}}}
functions: {{is_high(one): one.rank > 1}}
actions:
  lay: {{with: {{card: me.hand, face: card.faces}}, require: {{fine: {condition}}}}}
play:
  - move card to seat(1).hand
  - {{choose: lay, who: seat(1)}}"""
    )
    assert game.start().moves(0) == [f"lay {rank} / {rank}" for rank in ranks]


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("v0 = Z[a0]|return a1", "|return a1"),
        ("v0 = Z[a0]|if not v0: return 1|return 2", "|if not (Z[a0]): return 1|return 2"),
        ("if a0:| v0 = Z[a0]|return a1", "if a0:|pass|return a1"),
        ("v0 = k1(t)|return a1", None),  # it may fail
        ("v0 = Z[a0]|v1 = k1(t) + v0|return v1, v1", None),
        ("v0 = Z[a0]|Z[a0] = ()|return v0", None),
        ("v0 = Z[a0]|for x in a1: Z[x] = v0|return 1", None),
        ("v0 = 0|if v0 is None: return 1|return 2", None),
    ],
)
def test_tidying_moves_no_value_past_a_change(written, kept):
    lines = written.split("|")
    texts, indents = [*map(str.strip, lines)], [line.startswith(" ") for line in lines]
    assert "|".join(tidied(texts, indents)) == (kept or written)


def test_must_if_able_counts_the_cards_that_another_rule_forbids():
    game = game_from(
        f"""{CARDS}
actions:
  lay:
    with: {{card: me.hand}}
    require:
      low: card.rank == 1
      follow: {{if: any(c.suit == red for c in me.hand), that: card.suit == red}}
play:
  - move (c in card where (c.suit == red) == (c.rank == 2)) to seat(1).hand
  - {{may: lay, who: seat(1)}}"""
    )
    assert game.start().moves(0) == ["decline"]


@pytest.mark.parametrize(
    ("action", "moves"),
    [
        ("{do: say $(share(0))}", ["go"]),
        ("{with: {a: 1..2, b: 1..2}, require: {fine: share(b - 1) > 0}}", []),
        ("{with: {a: 1..2, b: 1..2}, require: {fine: b == 1 or share(b - 2) > 0}}", ["go 1"]),
    ],
)
def test_a_fault_names_the_calls_that_were_written_out(action, moves):
    text = f"""
functions: {{share(n): 6 / n}}
procedures: {{outer: inner, inner: {{do: {{choose: go, who: seat(1)}}}}}}
actions: {{go: {action}}}
play: outer"""
    with pytest.raises(RulesetError) as raised:
        play(game_from(text).start(), *moves)
    [fault] = raised.value.diagnostics
    assert (fault.code, fault.span.text) == ("division-by-zero", "6 / n")
    assert fault.hints[0].startswith("reached from game.yaml:3")
    calls = [hint.partition(",")[0] for hint in fault.hints if hint.startswith("in ")]
    assert calls[-2:] == ["in inner", "in outer"]


@pytest.mark.parametrize(
    "step",
    [
        "say $(count(a for a in card for b in card for c in card for d in card for e in card))",
        "say $(sum(count(c in card where c.rank == k) for j in 1..10000 for k in 1..10000))",
        "{while: true, do: {for: c in card, do: let d = c}}",
    ],
)
def test_short_loops_within_each_other_still_pay(step):
    text = f"cards: {{card: {{one_per: {{rank: 1..100}}}}}}\nplay:\n  - {step}"
    with pytest.raises(RulesetError, match="items for one move"):
        game_from(text).start()
