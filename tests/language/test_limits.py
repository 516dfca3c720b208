"""Each stated limit, from both sides. Those on files are tested in tests/source."""

import pytest

from language.cases import with_prelude
from playing import game_from, play_out
from tablerules import RulesetError
from tablerules.diagnostics import limits


def chain(length, first, link):
    """Definitions d0, d1 ..., each of which uses the one before."""
    links = "".join(f"  d{n}: {link.replace('@', f'd{n - 1}')}\n" for n in range(1, length))
    return f"  d0: {first}\n{links}"


def zones(n):
    grid = "grid: {holds: card, seen_by: nobody, per: player, one_per: 1..9999}"
    more = f"more: {{holds: card, seen_by: nobody, one_per: 1..{n - 5 * 9999}}}"
    return f"players: 5\nzones: {{{grid}, {more}}}"


def variables(n):
    """There are 2,000 cards, and `out` counts once for each of the two players."""
    each, shared = divmod(n - 2, 2_000)
    names = [f"a{k}: {{per: card, start: 0}}" for k in range(each)]
    names += [f"b{k}: {{start: 0}}" for k in range(shared % 2)]
    names += [f"c{k}: {{per: player, start: 0}}" for k in range(shared // 2)]
    return f"cards: {{card: {{copies: 2000}}}}\nvariables: {{{', '.join(names)}}}"


def recursion(n):
    """`play` is the first of them."""
    return f"procedures:\n  down(n): {{if: n > 1, then: down(n - 1)}}\nplay: down({n - 1})"


def functions(n):
    return f"functions:\n{chain(n, '1', '1')}"


COUNTER = "variables: {n: {start: 0, quiet: true}}\n"
# The limit, and a ruleset that has as many of that as it is given.
EXACT = {
    "PLAYERS": lambda n: f"players: {n}",
    "CARDS": lambda n: f"cards: {{card: {{copies: {n - 1}}}, token: {{}}}}",
    "ZONES": zones,
    "VARIABLES": variables,
    "EXPRESSION_DEPTH": lambda n: f"scoring: {{a: {'(' * n}1{')' * n}}}",
    "TYPE_DEPTH": lambda n: f"variables: {{a: {{type: {'list of ' * n}number}}}}",
    "ROUTINE_FORMS": functions,
    "INTEGER": lambda n: f"scoring: {{a: {n}}}",
    "LIST_ITEMS": lambda n: f"{COUNTER}play: n = count(n + 1..{n})",
    "MOVES_PER_DECISION": lambda n: (
        f"actions: {{call: {{with: {{n: 1..{n}}}}}}}\nplay: {{choose: call, who: seat(1)}}"
    ),
    "SIDES": lambda n: f"cards: {{card: {{sides: {{pips: 1..{n}}}}}}}",
    "BOARD_PLACES": lambda n: (
        f"zones: {{a: {{holds: card, seen_by: nobody, one_per: 1..{n}, board: {{shape: ring}}}}}}"
    ),
    "PIECE_CELLS": lambda n: (
        "zones: {a: {holds: card, seen_by: everyone, board: {shape: squares, rows: 10}}}\n"
        f"scoring: {{a: \"count(placements(a, '{'x' * -(-n // 100)}'))\"}}"
    ),
    "GRID_REACH": lambda n: (
        "zones: {a: {holds: card, seen_by: nobody, board: {shape: squares, grows: true}}}\n"
        f"play: move first(card) to a[w{n}]"
    ),
    "EDGE_VALUES": lambda n: (
        f"cards: {{card: {{one_per: {{n: 1..{n}}}, computed: {{e: n, s: n, w: n}},"
        " edges: [n, e, s, w], fit: one < other}}"
    ),
    "CALL_DEPTH": recursion,
    "CHOICES_PER_ACTION": lambda n: (
        f"actions: {{call: {{with: {{{', '.join(f'c{k}: 1..1' for k in range(n))}}}}}}}\n"
        "play: {choose: call, who: seat(1)}"
    ),
}
# How these are counted depends on the compiler, so they are tried at a half and at twice.
ROUGH = {
    "EXPRESSION_SIZE": lambda n: (
        f"functions:\n{chain((n // 4).bit_length(), 'count(deck)', '@ + @')}"
    ),
    "STEPS_PER_MOVE": lambda n: (
        f"{COUNTER}procedures: {{step: n += 1}}\nplay: {{while: n < {n // 3}, do: step}}"
    ),
    "WORK_PER_MOVE": lambda n: (
        f"{COUNTER}play: n = count(a for a in 1..{n // 2000} for b in 1..1000 where a + b == n)"
    ),
}


def play(text):
    return play_out(game_from(with_prelude(text)).start(seed=0), 0).scores


@pytest.mark.parametrize("name", [*EXACT, *ROUGH])
def test_a_game_within_a_limit_plays_and_one_past_it_is_refused(name):
    limit, ruleset = getattr(limits, name), (EXACT | ROUGH)[name]
    within, past = (limit, limit + 1) if name in EXACT else (limit // 2, limit * 2)
    assert play(ruleset(within))
    with pytest.raises(RulesetError, match=f" {limit:,}\\b"):
        play(ruleset(past))


@pytest.mark.parametrize("circle", [1, 12])
def test_functions_that_call_themselves_are_held_to_a_depth(circle):
    padding = f"max({', '.join(['0'] * 130)})"  # too large to be inlined
    links = [f"  f{k}(n): f{k + 1}(n) + {padding}\n" for k in range(1, circle)]
    text = f"functions:\n{''.join(links)}  f{circle}(n): 1 if n == 1 else 1 + f1(n - 1)\n"
    within = limits.CALL_DEPTH // circle
    assert play(f"{text}scoring: {{a: f1({within})}}")[0] == within
    with pytest.raises(RulesetError, match=f" {limits.CALL_DEPTH} deep"):
        play(f"{text}scoring: {{a: f1({limits.CALL_DEPTH + 1})}}")


@pytest.mark.parametrize("sign", "+-")
def test_a_number_cannot_grow_past_the_limit(sign):
    grown = (
        f"variables: {{n: {{start: 0 {sign} {limits.INTEGER - 1}}}}}\nscoring: {{a: n {sign} %d}}"
    )
    assert abs(play(grown % 1)[0]) == limits.INTEGER
    with pytest.raises(RulesetError, match="64 bits|too large|at most"):
        play(grown % 2)


@pytest.mark.parametrize(
    "text",
    [
        "scoring: {{a: {0}, b: {1}}}",
        "scoring: {{a: {{for: 'n in list({0}, {1})', points: n}}}}",
        "variables: {{all: {{start: 'list({0}, {1})'}}}}\nscoring: {{a: sum(all)}}",
        "variables: {{all: {{start: 'list({0}, {1})'}}}}\nplay: say $(sum(all))",
    ],
)
def test_nor_can_a_sum(text):
    assert max(play(text.format(limits.INTEGER - 1, 1))) in (0, limits.INTEGER)
    with pytest.raises(RulesetError, match="64 bits"):
        play(text.format(limits.INTEGER - 1, 2))


def test_stages_that_lead_nowhere_are_paid_for(monkeypatch):
    monkeypatch.setattr("tablerules.engine.table.WORK_PER_MOVE", 10_000)
    choices = ", ".join(f"c{k}: players" for k in range(30))
    alike = " and ".join(f"c{k} == c{k}" for k in range(29))
    action = f"{{with: {{{choices}}}, require: {{never: c29 != c29 and {alike}}}}}"
    with pytest.raises(RulesetError, match="items for one move"):
        play(f"actions: {{call: {action}}}\nplay: {{may: call, who: seat(1)}}")


@pytest.mark.parametrize("mistake", ["shuffle dekc", "mvoe deck to pile"])
def test_a_flood_of_mistakes_is_cut_short(mistake):
    with pytest.raises(RulesetError) as raised:
        play("play:\n" + f"  - {mistake}\n" * 1000)
    assert len(raised.value.diagnostics) == 100


def test_an_overlong_expression_is_refused_unread():
    with pytest.raises(RulesetError, match="longer than"):
        play(f"scoring: {{a: {'1 ' * limits.EXPRESSION_SIZE}}}")
