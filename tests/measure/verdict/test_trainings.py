"""A verdict is about the game: what one training does wrong must not get into it."""

import shlex
from pathlib import Path

import pytest
from pytest import approx

from playing import completed
from tablerules import load
from tablerules.bots import Seat, make_bot
from tablerules.bots.learning.weights import WORSE_THAN_RANDOM
from tablerules.bots.random_stream import bot_seeds
from tablerules.measure import schedule


@pytest.mark.parametrize("is_flagged", [True, False])
def test_a_bad_bot_is_left_out(playtest, monkeypatch, is_flagged):
    train = schedule.train

    def spoiled(setup, effort, seed):
        weights = train(setup, effort, seed)
        if seed == 1:
            blank = weights._replace(rows=bytes(len(weights.rows)))
            return blank._replace(flaw=WORSE_THAN_RANDOM) if is_flagged else blank
        return weights

    monkeypatch.setattr(schedule, "train", spoiled)
    found = playtest("uneven-sides.yaml", games=30_000)
    assert [*found["left_out"]] == ["the second"] and found["bots_learned"]
    assert len(found["roles"][0]["by_bot"]) == 3 and found["games"] == 30_000
    assert next(x for x in found["actions"] if x["name"] == "rest")["taken"] < 0.02
    assert found["findings"][0]["kind"] == "role"
    assert any("Only the others' games count" in one["text"] for one in found["findings"])


def test_a_game_of_hiding_is_even(playtest):
    found = playtest("hide.yaml")
    assert not {"seat", "skill_gap"} & {one["kind"] for one in found["findings"]}


NIM = """
variables: {heap: {start: 10}, took_last: {per: player, start: false}}
play: {turns: clockwise, until: heap == 0, do: {choose: take}}
actions:
  take: {with: {n: "1..min(3, heap)"}, do: [heap -= n, me.took_last = heap == 0]}
endings: {last: {if: me.took_last, result: win}}
"""


def replayed(command):
    _, _, ruleset, _, seats, _, seed = shlex.split(command)
    state = load(ruleset).start(int(seed))
    names, seeds = seats.split(","), bot_seeds(int(seed), state.game.players)
    bots = [make_bot(name, state.game, one) for name, one in zip(names, seeds, strict=True)]
    while not state.over:
        seat = state.to_move[0]
        state.apply(seat, *bots[seat].choose(Seat(state, seat)))
    return state


def test_each_finding_has_a_command_whose_game_shows_it(playtest):
    bonus = "scoring:\n  add gem: 9 * count(c in me.laid where c.number == 3)\n"
    bonus += "  add heron: 9 if me.kin == heron else 0\n"
    found = playtest(f"extends: clans.yaml\nname: Uneven\n{bonus}")
    assert all(one["command"].startswith("tablerules play ") for one in found["findings"])
    for kind, line in (("strong", "gem"), ("role", "heron")):
        finding = next(one for one in found["findings"] if one["kind"] == kind)
        state, seat = replayed(finding["command"]), finding["watch"] - 1
        assert seat in state.winners
        assert next(one.points for one in state.score_lines(seat) if one.name == line) >= 9


def test_the_plan_is_a_strategy_that_fares_as_it_is_said_to(playtest, figures):
    found = playtest("own-decks-and-targets.yaml", games=20_000)
    plan = found["plan"]
    assert plan["holds_its_own"] and {x["name"][-1] for x in plan["favoured"][:2]} == {"4"}
    rules = Path("own-decks-and-targets.yaml").read_text() + plan["strategy"]
    Path("planned.yaml").write_text(rules)
    bot = f"learned:{found['training']}"
    seats = [
        figures(f"simulate planned.yaml --seats {order} --games 2000")["seats"][seat]["win_rate"]
        for seat, order in enumerate((f"bots_plan,{bot}", f"{bot},bots_plan"))
    ]
    assert sum(seats) / 2 == approx(plan["fares"]["wins"]["value"], abs=0.08)


def test_a_first_player_who_can_force_a_win_is_told_so(playtest):
    [seat] = [x for x in playtest(completed(NIM))["findings"] if x["kind"] == "seat"]
    assert seat["text"].startswith("Seat 1 has an advantage: it wins 100%")
