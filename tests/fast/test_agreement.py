"""The fast engine offers, draws, scores and fails as the referee does."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from fast.generated_rulesets import generated_ruleset
from fast.lockstep import FAULT, Lockstep, at_each_player_count
from language.cases import HERE, cases_in, with_prelude
from language.test_limits import EXACT, ROUGH
from playing import BUNDLED, DRAFTS, bundled
from tablerules import RulesetError, State, load
from tablerules.checks.examples import Examples
from tablerules.compiler.loader import Compiled
from tablerules.compiler.wasm.build import Build
from tablerules.diagnostics import limits
from tablerules.diagnostics.span import whole
from tablerules.engine.repetitions import REPETITIONS
from tablerules.fast.runtime import builtins, machine
from tablerules.fast.runtime.table import UNTIMED
from tablerules.fast.subset import Stop
from tablerules.game.internals import program_in, program_of, table_of
from tablerules.language.board_searches import SEARCHES
from tablerules.language.builtins import BUILTINS
from tablerules.language.expressions.operands import expression
from tablerules.language.spares import ON_SPARES
from tablerules.language.tile_terms import TILE_SEARCHES
from tablerules.model.faults import Fault
from tablerules.model.ir.occupancy_checks import CHECKS
from tablerules.model.ir.operations import Operation
from tablerules.model.ir.terms import Local
from tablerules.model.types import PLAYER
from tablerules.source.ruleset_source import read_resolved
from tablerules.source.tree import Scalar

MORE_GAMES = Path(__file__).parents[1] / "benchmarks" / "games"
NOT_IN_PLAY = (
    "EDGE_VALUES",
    "ROUTINE_FORMS",
    "TYPE_DEPTH",
    "EXPRESSION_DEPTH",
    "SIDES",
    "CHOICES_PER_ACTION",
)


def game_of(text, **settings):
    return Compiled(read_resolved(text, "game.yaml"), **settings).game


@pytest.mark.parametrize("name", [*BUNDLED, *DRAFTS])
def test_a_bundled_game_or_a_draft_at_each_player_count(name):
    for game in at_each_player_count(DRAFTS.get(name, name)):
        assert Lockstep(game).play(game.players, most_moves=300) is not FAULT


@pytest.mark.parametrize("path", sorted(MORE_GAMES.glob("*.yaml")), ids=lambda path: path.stem)
def test_a_game_of_the_benchmarks(path):
    assert Lockstep(load(path)).play(0, most_moves=90) is not FAULT


@pytest.mark.parametrize("text", cases_in("behaviour"))
def test_a_language_case(text, monkeypatch):
    """Each move of its examples is handed over and made in both, and then come random games."""
    source, apply, engines = read_resolved(text, "case.yaml"), State.apply, {}

    def in_both(state, seat, move, after_ms=None):
        before, program = table_of(state), program_in(state)
        if move not in state.moves(seat) or before.script:
            return apply(state, seat, move, after_ms)
        if program not in engines:
            engines[program] = Lockstep(state.game, build=Build(state.game, program))
        lockstep, number = engines[program], state.moves(seat).index(move)
        lockstep.fast.take_over(before)
        apply(state, seat, move, after_ms)
        lockstep.fast.call(machine.apply, seat, number, UNTIMED if after_ms is None else after_ms)
        with lockstep.fast.memory.in_use():
            lockstep.compare_offers(table_of(state))
            lockstep.compare_tables(table_of(state))
        return None

    monkeypatch.setattr(State, "apply", in_both)
    assert not any(result.failures for result in Examples(source).run_all())
    monkeypatch.undo()
    whole_games = [one for program, one in engines.items() if program is program_of(one.game)]
    lockstep = whole_games[0] if whole_games else Lockstep(game_of(text))
    for seed in range(3):
        lockstep.play(seed, most_moves=60)


@pytest.mark.parametrize("text", [one for one in cases_in("mistakes") if one.id[:5] == "play:"])
def test_a_fault(text):
    assert Lockstep(game_of(text)).play(0) is FAULT


@pytest.mark.parametrize("name", [name for name in EXACT | ROUGH if name not in NOT_IN_PLAY])
def test_a_game_within_a_limit_is_played_and_one_past_it_is_given_up(name):
    limit, ruleset = getattr(limits, name), (EXACT | ROUGH)[name]
    within, past = (limit, limit + 1) if name in EXACT else (limit // 4, limit * 2)
    assert Lockstep(game_of(with_prelude(ruleset(within)))).play(0) is not FAULT
    with suppress(RulesetError):
        assert Lockstep(game_of(with_prelude(ruleset(past)))).play(0) is FAULT


def test_lists_that_a_long_search_makes_and_drops_take_no_room():
    """Each of the 490,000 rounds would keep more than 256 bytes."""
    test = "count(list(a) + (b for c in numbers for d in numbers)) == 2"
    text = "variables: {numbers: {start: list(1)}}\n"
    text += f"scoring:\n  all: count(a for a in 1..700 for b in 1..700 where {test})"
    assert Lockstep(game_of(with_prelude(text))).play(0) is not FAULT


@pytest.mark.parametrize("seed", range(8))
def test_a_generated_ruleset(seed):
    lockstep = Lockstep(game_of(generated_ruleset(seed), optimise=seed > 1))
    for game in range(4):
        lockstep.play(game, most_moves=100)


@pytest.mark.parametrize("seed", [8, 9])
def test_cpython_runs_the_same_code(seed):
    Lockstep(game_of(generated_ruleset(seed)), interpreted=True).play(0, most_moves=25)


@pytest.mark.parametrize("seed", [-7, 2**62])
def test_chance_is_the_same_for_unusual_seeds(seed):
    assert Lockstep(bundled("hearts")).play(seed, most_moves=1) is not FAULT


def test_every_value_of_the_language():
    text = with_prelude((HERE / "values.yaml").read_text(encoding="utf-8"))
    compiled = Compiled(read_resolved(text, "values.yaml"))
    build, terms = Build(compiled.game), {}
    for line in (HERE / "values.txt").read_text(encoding="utf-8").splitlines():
        text, _, answer = line.partition(" => ")
        context = replace(compiled.context, diagnostics=[], unknown=[])
        me = Local("me", PLAYER, whole("values.txt", text))
        term = answer and expression(context.scope().bind(me), Scalar(me.span, text))
        if term and not context.has_errors():
            function = build.function(term, [me])
            terms[text] = term.type, compiled.function(term, [me]), function
    lockstep = Lockstep(compiled.game, build=build, entries=[one[2] for one in terms.values()])
    assert len(terms) > 80
    for text, (type_, in_referee, function) in terms.items():
        lockstep.fast.call(machine.start, 0)
        try:
            expected = in_referee(table_of(compiled.game.start(0)), 0)
        except Fault:
            with pytest.raises(Stop):
                lockstep.fast.call(function, 0)
        else:
            with lockstep.fast.memory.in_use():
                assert lockstep.value(lockstep.fast.call(function, 0), type_) == expected, text


def test_every_built_in_operation_has_its_twin():
    operations = {one.usage for one in BUILTINS if isinstance(one.meaning, Operation)}
    others = {*SEARCHES, *TILE_SEARCHES, *CHECKS, *REPETITIONS, *ON_SPARES}
    assert operations | others == set(builtins.TWINS)


def _one_too_far(seat: int, steps: int) -> int:
    return (seat + steps + 1) % 4


def test_a_wrong_operation_is_found(monkeypatch):
    monkeypatch.setitem(builtins.TWINS, "left(player, n)", _one_too_far)
    with pytest.raises(AssertionError):
        Lockstep(bundled("hearts")).play(0)
