"""A bot has one memory: it holds the same inside the fast engine and for a seat of the referee."""

import csv
import json
import pickle
import random
import re
from collections import Counter
from itertools import islice

import pytest

from commands import run
from fast.lockstep import FAULT, Lockstep
from playing import bundled, game_from
from small_rulesets import small_ruleset
from tablerules.bots import Seat, make_bot
from tablerules.bots.compiled.memory import attach_memory, clear_memory
from tablerules.bots.compiled.workspace import ruled_out, workspace
from tablerules.bots.compiled_bot import agent_for
from tablerules.bots.learning.workspace_writer import WorkspaceWriter
from tablerules.compiler.wasm.build import Build
from tablerules.engine.seen_values import zone_name
from tablerules.engine.sight import sees
from tablerules.fast.runtime import machine
from tablerules.fast.runtime.recall import remembers
from tablerules.game.internals import known_to, program_in, table_of

TABLE = """
cards: {card: {one_per: {value: 1..3}, copies: 2}}
zones:
  open: {holds: card, seen_by: everyone}
  row: {holds: card, seen_by: nobody}
  slot: {holds: card, seen_by: nobody}
  hand: {holds: card, seen_by: owner, per: player}
variables: {code: {start: 0, seen_by: nobody}}
play: [{choose: rest, who: seat(1)}]
actions: {rest: {}}
"""


def memory_in(engine, table, seat):
    """What the engine's state holds for the seat, in terms that owe nothing to tokens."""

    def place(card):
        zone = table.where[card]
        number = table.zones[zone].index(card) if table.rules.zones[zone].kind.ordered else None
        return zone_name(table, zone), number

    with engine.memory.in_use():
        hidden = (card for card in range(len(table.kinds)) if not sees(table, seat, card))
        known = [card for card in hidden if remembers(seat, card)]
        hints = enumerate(ruled_out(seat) if workspace.hints else ())
        return {
            "cards": Counter((*place(card), table.kinds[card]) for card in known),
            "hints": {place(card): kinds for card, kinds in hints if kinds},
            "acts": [
                (act.seat, act.is_secret)
                if act.is_secret and act.seat != seat
                else (act.seat, act.is_secret, act.key, act.player, act.words)
                for act in workspace.acts
                if act.key
            ],
        }


def in_play(state, seat):
    known = known_to(state, seat)
    [root] = known.determinizations(1, 1, None)
    agent, _ = agent_for(state.game, program_in(state))
    assert agent.load(known, [root], len(state.moves(seat)), 0)
    return memory_in(agent._engine, root.table, seat)


def memories(game, seeds, most_moves):
    """At each decision of some random games: the state, the seat, and its memory in `simulate`."""
    build = Build(game)
    writer = WorkspaceWriter(build, game)
    lockstep = Lockstep(game, entries=[attach_memory, clear_memory], build=build)
    fast = lockstep.fast
    writer.install(fast)
    fast.call(attach_memory)
    for seed in seeds:
        fast.call(clear_memory)
        state, _ = lockstep.both(lambda seed=seed: game.start(seed), machine.start, seed)
        rng = random.Random(seed)
        for _ in range(most_moves):
            if state is FAULT or state.over:
                break
            seat = state.to_move[0]
            yield state, seat, memory_in(fast, table_of(state), seat)
            if lockstep.move(state, rng) is FAULT:
                break


@pytest.mark.parametrize(
    ("name", "most_moves", "part"),
    [
        ("limits", 75, "cards"),
        ("hearts", 16, "cards"),
        ("euchre", 14, "cards"),
        ("drafting", 8, "cards"),
        ("hanabi", 20, "hints"),
    ],
)
def test_both_engines_remember_the_same(name, most_moves, part):
    remembered = 0
    for state, seat, inside in memories(bundled(name), [0], most_moves):
        assert inside == in_play(state, seat), len(state.history)
        remembered += len(inside[part])
    assert remembered


IN_HAND = "move open to seat(2).hand; let two = c in seat(2).hand where c.value == 1"


@pytest.mark.parametrize(
    ("steps", "cards"),
    [
        ("move open to row", 6),
        ("move open to row; pick one from row; move one to slot", 0),
        ("move open to row; pick one from row; move one to open", 0),
        ("pick code from 1..2; move sort(c in open by c.value * code % 3) to row", 0),
        ("move top(open) to row; shuffle row", 1),
        ("move open to row; turn top(row) face up; shuffle row; move row to slot", 1),
        ("turn top(open) face down; shuffle open; move open to row", 5),
        (f"{IN_HAND}; move seat(2).hand to row", 0),
        (f"{IN_HAND}; move two to row", 0),
        (f"{IN_HAND}; show two; move two to row", 6),
    ],
)
def test_a_card_is_remembered_just_while_it_can_be_followed(steps, cards):
    setup = json.dumps(["move card to open", "shuffle open", *steps.split("; ")])
    for state, seat, inside in memories(game_from(f"{TABLE}setup: {setup}\n"), [1], 1):
        assert inside == in_play(state, seat)
        assert inside["cards"].total() == cards


@pytest.mark.parametrize("seed", [1, 22])
def test_what_is_remembered_depends_only_on_what_the_seat_knows(seed):
    found = {}
    for state, seat, inside in memories(game_from(small_ruleset(seed)), range(40), 12):
        assert found.setdefault((seat, Seat(state, seat).knowledge()), inside) == inside
    assert found


@pytest.mark.parametrize("seed", range(0, 48, 6))
def test_both_engines_remember_the_same_in_made_up_rulesets(seed):
    moments = 0
    for state, seat, inside in memories(game_from(small_ruleset(seed)), range(4), 10):
        assert state.race or inside == in_play(state, seat)
        moments += 1
    assert moments


def test_a_sample_has_the_memory_of_the_state_that_it_was_made_from():
    state, seat, inside = next(islice(memories(bundled("hearts"), [0], 20), 19, None))
    assert inside["cards"] and inside["acts"]
    assert in_play(state.sample(seat, 5), seat) == inside


def test_a_position_is_remembered_only_as_far_as_it_was_in_sight():
    rules = TABLE.replace("play: [", "play: [move open to slot, ")
    rules = rules.replace("seen_by: nobody}\n  slot", "seen_by: top only}\n  slot")
    zones = {"open": ["1", "1", "3"], "row": ["2", "2", "3"]}
    state = game_from(rules).start(position={"zones": zones})
    assert [zone for zone, *_ in in_play(state, 0)["cards"].elements()] == ["slot"] * 3


@pytest.mark.parametrize("ruleset", ["limits --set=rounds=4", "hanabi", "drafting"])
def test_learned_makes_the_same_moves_in_both_engines(ruleset, folder):
    def games(engine):
        arguments = "--seats=learned:0.006", "--games=2", "--jobs=1", "--csv=games.csv"
        assert run("simulate", *ruleset.split(), *arguments, "--engine", engine).status == 0
        return (folder / "games.csv").read_text()

    assert games("fast") == games("python")


def test_learned_needs_no_samples_also_after_a_stage_is_taken_back():
    state = bundled("hearts").start(seed=2**100, chance=["left"])
    bot = make_bot("learned:0.006", state.game, 1)

    def choices(state):
        return [bot.choose(Seat(state, seat)) for seat in state.to_move]

    state.apply(0, state.moves(0)[0])
    choices(state)
    state.take_back(0)
    state.apply(0, state.moves(0)[-1])
    assert choices(state) == choices(pickle.loads(pickle.dumps(state)))
    assert not any("_history" in vars(known_to(state, seat)) for seat in range(4))


def test_play_shows_the_game_that_simulate_reported(folder):
    seats = "--seats=" + ",".join(["learned:0.006"] * 4)
    assert run("simulate", "hearts", seats, "--games=1", "--jobs=1", "--csv=games.csv").status == 0
    [row] = csv.DictReader((folder / "games.csv").read_text().splitlines())
    shown = run("play", "hearts", seats, "--seed", row["seed"]).out
    scores = re.findall(r"^  Seat \d .*: (\d+)$", shown, flags=re.MULTILINE)
    assert scores == [row[f"score_{seat}"] for seat in range(1, 5)]
