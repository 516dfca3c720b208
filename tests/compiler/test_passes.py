"""The passes, and the back end's short cuts, change nothing but the speed."""

from itertools import islice

import pytest

from playing import NO_VARIANTS, bundled, game_from, play, random_steps
from tablerules import RulesetError
from tablerules.bots import Seat, make_bot
from tablerules.compiler.loader import Compiled
from tablerules.language import builtins
from tablerules.model.ir.operations import Operation, Reads
from tablerules.model.types import NUMBER, PLAYER
from tablerules.source.ruleset_source import read_ruleset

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


@pytest.mark.parametrize("name", NO_VARIANTS)
def test_a_game_goes_the_same_way_without_them(name):
    assert course(Compiled(read_ruleset(name), optimise=False).game) == course(bundled(name))


@pytest.mark.parametrize("name", ["hearts"])
def test_a_seeded_bot_moves_the_same_way_without_them(name):
    def moves(game):
        state, bot = game.start(seed=1), make_bot("easy", game, seed=1)
        for _ in range(8):
            seat = state.to_move[0]
            state.apply(seat, *bot.choose(Seat(state, seat)))
        return state.history

    assert moves(Compiled(read_ruleset(name), optimise=False).game) == moves(bundled(name))


def test_one_entry_adds_a_built_in_that_is_never_cached_wrongly(monkeypatch):
    meaning = Operation(lambda table, _: table.whose_turn, (Reads.TURNS,), can_fail=False)
    entry = builtins.Builtin("mover(n)", (NUMBER,), PLAYER, meaning, "Whose turn it is")
    monkeypatch.setitem(builtins.BY_NAME, "mover", [entry])
    game = game_from(
        f"""{CARDS}
functions:
  slow: count(c in pile where c.rank > 0) + count(c in deck where c.rank > 0) + number(mover(0))
variables: {{seen: {{start: 0}}}}
play: {{turns: clockwise, until: seen > 999, do: seen = 10 * seen + slow}}
scoring: {{seen: seen}}"""
    )
    assert game.start().scores[0] == 1212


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
