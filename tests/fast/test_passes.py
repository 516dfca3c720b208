"""The fast engine's own passes keep each term's value and faults, and count no less work.

For a long run: python tests/fast/test_passes.py FIRST_SEED LAST_SEED
"""

import random
import sys
from dataclasses import replace

import pytest

from fast.generated_boards import generated_board
from fast.lockstep import FAULT, Lockstep
from tablerules.compiler.loader import Compiled
from tablerules.compiler.wasm.build import Build
from tablerules.compiler.wasm.passes.boards import BoardLayout
from tablerules.diagnostics.limits import WORK_PER_MOVE
from tablerules.diagnostics.span import whole
from tablerules.fast.runtime import base, card_moves, machine, states
from tablerules.fast.runtime.table import note_change
from tablerules.fast.subset import Stop
from tablerules.game.internals import table_of
from tablerules.language.expressions.operands import expression
from tablerules.model.faults import Fault
from tablerules.model.ir.terms import Local
from tablerules.model.types import PLAYER
from tablerules.source.ruleset_source import read_resolved
from tablerules.source.tree import Scalar


class Terms:
    """Expressions in both engines, beside a game that both play."""

    def __init__(self, ruleset, texts, interpreted=False):
        compiled = Compiled(read_resolved(ruleset, "game.yaml"))
        build, self.terms = Build(compiled.game), {}
        for text in texts:
            context = replace(compiled.context, diagnostics=[], unknown=[])
            me = Local("me", PLAYER, whole("terms.txt", text))
            term = expression(context.scope().bind(me), Scalar(me.span, text))
            if not context.has_errors():
                both = compiled.function(term, [me]), build.function(term, [me])
                self.terms[text] = term.type, *both
        entries = [function for *_, function in self.terms.values()]
        self.lockstep = Lockstep(compiled.game, interpreted, entries, build)

    def compare(self, table, text, seat):
        """Returns the work that the fast engine has really done, and that of the referee."""
        type_, in_referee, function = self.terms[text]
        table.fuel = WORK_PER_MOVE
        base.refuel()
        try:
            expected = in_referee(table, seat)
        except Fault:
            expected = FAULT
        try:
            found = self.lockstep.value(self.lockstep.fast.call(function, seat), type_)
        except Stop:
            found = FAULT
        assert found == expected, text
        assert expected is FAULT or base.work.fuel - base.work.spared <= table.fuel, text
        return WORK_PER_MOVE - base.work.fuel, WORK_PER_MOVE - table.fuel

    def play(self, seed, moves):
        rng, lockstep = random.Random(seed), self.lockstep
        game, _ = lockstep.both(lambda: lockstep.game.start(seed), machine.start, seed)
        with lockstep.fast.memory.in_use():
            for _ in range(moves):
                if game is FAULT or game.over or lockstep.move(game, rng) is FAULT:
                    break
                lockstep.compare_offers(table_of(game))
                if rng.random() < 0.1:
                    lockstep.fast.call(states.collect_garbage)
                for text in self.terms:
                    if rng.random() < 0.8:  # So kept results are of different ages.
                        self.compare(table_of(game), text, rng.randrange(2))


def compare_a_board(seed, count=14, interpreted=False):
    ruleset, generator = generated_board(seed)
    kinds = ["boolean", "number", "boolean", "places", "place"]
    texts = [generator.of(kinds[n % len(kinds)], 2 + n % 2) for n in range(count)]
    terms = Terms(ruleset, texts, interpreted)
    assert len(terms.terms) > count // 2
    for game in range(1 if interpreted else 2):
        terms.play(game, moves=4 if interpreted else 25)


@pytest.mark.parametrize("seed", range(6))
def test_generated_terms_on_a_board(seed):
    compare_a_board(seed)


def test_cpython_runs_the_same_code():
    compare_a_board(2, count=8, interpreted=True)


def test_a_set_that_counts_too_little_work_is_found(monkeypatch):
    monkeypatch.setattr(BoardLayout, "counted", lambda _, places, work: places)
    with pytest.raises(AssertionError, match="count"):
        Terms(generated_board(1)[0], ["count(z in cell where mine(z))"]).play(0, moves=10)


def test_a_change_that_is_not_noted_is_found(monkeypatch):
    monkeypatch.setattr(card_moves, "note_change", note_no_zone)
    with pytest.raises(AssertionError):
        Terms(generated_board(1)[0], ["own"]).play(0, moves=10)


def note_no_zone(source: int, target: int) -> None:
    note_change(0, 0)


@pytest.mark.parametrize(
    "text",
    [
        "count(z in cell where mine(z) and row(z) > 2)",
        "any(all(mine(z) for z in line) for line in lines(cell, 7))",
        "any(z in vacant where any(mine(y) and tall(y, 3) for y in neighbours(z)) and n == 0)",
        "all(breathes(chain) for chain in regions(own))",
        "connected(sides(cell)[1], sides(cell)[3], own)",
        "sum(count(neighbours(z)) for z in rim)",
    ],
)
def test_what_authors_write_on_a_board_takes_far_less_work(text):
    terms = Terms(generated_board(10)[0], [text])
    table = table_of(terms.lockstep.game.start(0))
    terms.lockstep.fast.call(machine.start, 0)
    with terms.lockstep.fast.memory.in_use():
        done, in_referee = terms.compare(table, text, 0)
    assert 4 * done < in_referee


def test_the_work_in_a_game_does_not_depend_on_earlier_games():
    text = "any(count(z in chain where z in rim) > 30 for chain in regions(own))"
    terms = Terms(generated_board(10)[0], [text])
    table, works = table_of(terms.lockstep.game.start(0)), []
    with terms.lockstep.fast.memory.in_use():
        for _ in range(2):
            terms.lockstep.fast.call(machine.start, 0)
            works.append([terms.compare(table, text, 0)[0] for _ in range(2)])
    assert works[0] == works[1]
    assert works[0][1] == 0 < works[0][0]


def test_a_search_that_ends_before_a_fixed_fault_is_not_stopped():
    text = "any(k + clock > 0 for k in (6 / (3 - j) + number(me) for j in 1..3))"
    Terms(generated_board(0)[0], [text]).play(0, moves=10)


def test_loops_over_tables_and_sets_are_stopped():
    loops = " ".join(f"for {name} in vacant" for name in "abcdef")
    texts = [
        f"count(1 {loops} where a == f)",
        "count(a for a in 1..9000 for b in 1..9000 where a == b * n)",
    ]
    terms = Terms(generated_board(10)[0], texts)
    terms.lockstep.fast.call(machine.start, 0)
    for *_, function in terms.terms.values():
        with terms.lockstep.fast.memory.in_use(), pytest.raises(Stop):
            base.refuel()
            terms.lockstep.fast.call(function, 0)
    assert len(terms.terms) == 2


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        compare_a_board(seed, count=40)
    print("The engines agree.")
