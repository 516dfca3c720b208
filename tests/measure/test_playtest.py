"""The command as a whole. Training is tiny, so the games are simple and the faults gross."""

import json
import shlex
from pathlib import Path

import pytest
from pytest import approx

from playing import completed
from tablerules import RulesetError, load
from tablerules.measure.run.batches import Batch

BUDGET = "--games 3000"


@pytest.fixture(autouse=True)
def training(monkeypatch):
    monkeypatch.setenv("TABLERULES_TRAINING", "0.004")


def kinds(found):
    return [finding["kind"] for finding in found["findings"]]


def test_equal_cards_and_seats_get_no_finding(figures):
    found = figures(f"playtest equals.yaml {BUDGET}")
    assert found["games"] == 3000 and found["bots_learned"] and len(found["strongest"]) == 8
    assert not {"strong", "weak", "seat", "runaway", "bots"} & set(kinds(found))
    course = found["course"]
    assert course["turns"]["value"] == 16 and course["decisions_per_turn"]["value"] == 1
    assert 0 < course["own_measures"][0]["mean"] <= 8
    [idle] = found["never_in_play"]
    assert "This is never said" in idle["what"] and idle["place"].startswith("equals.yaml:")


def test_a_report_does_not_tell_where_the_files_lie(run):
    run(f"playtest {Path('equals.yaml').absolute()} --games 200 --report page.html")
    page = Path("page.html").read_text()
    assert "equals.yaml:" in page and str(Path.cwd()) not in page


def test_a_strong_card_a_favoured_seat_and_a_runaway_leader_are_found(figures):
    faults = "--set gem=8 --set head_start=4 --set interest=3"
    found = figures(f"playtest equals.yaml {faults} {BUDGET}")
    assert {"strong", "seat", "runaway"} <= set(kinds(found)) and len(found["findings"]) <= 10
    sizes = [one["size"] for one in found["findings"] if one["size"]]
    assert sizes == sorted(sizes, reverse=True)
    best = found["strongest"][0]
    assert best["name"] == found["weakest"][-1]["name"] == "card 3"
    assert 0 < best["interval"][0] < best["effect"] < best["interval"][1]


def test_against_names_the_changed_card_and_nothing_in_an_unchanged_game(run, figures):
    command = f"playtest equals.yaml --against equals.yaml {BUDGET}"
    found = figures(f"{command} --set gem=-8")
    assert found["changes"][0]["name"] == found["weakest"][0]["name"] == "card 3"
    assert found["changed"] and '"card 3" is weaker' in found["findings"][0]["text"]
    assert "1. No change: the two rulesets are the same" in run(f"{command} --report page.html").out
    assert "Card by card" in Path("page.html").read_text("utf-8")


def test_cards_that_are_only_won_at_auction_are_judged(figures):
    Path("auction.yaml").write_text(
        completed("""
        cards:
          lot: {one_per: {n: 1..6}, computed: {value: 9 if n == 4 else 2}, label: lot $n}
        zones:
          deck: {holds: lot, seen_by: nobody}
          block: {holds: lot, seen_by: everyone}
          won: {holds: lot, seen_by: everyone, per: player}
        variables: {offer: {per: player, start: 0}, paid: {per: player, start: 0}}
        setup: [move lot to deck, shuffle deck]
        play:
          - repeat: 4
            do:
              - move top(deck) to block
              - sealed: bid
              - let buyer = seat(1) if seat(1).offer > seat(2).offer else seat(2)
              - buyer.paid += buyer.offer
              - move block to buyer.won
        actions: {bid: {with: {amount: 0..3}, do: me.offer = amount}}
        scoring: {lots: sum(c.value for c in me.won) - me.paid}
        """)
    )
    best, *others = figures("playtest auction.yaml --games 3000")["strongest"]
    assert best["name"] == "lot 4" and best["effect"] == approx(7, abs=1.5)
    assert [one["stands_out"] for one in (best, *others)] == [True] + [False] * 5


def test_a_kind_of_card_that_no_seat_ever_gets_is_named_as_not_judged(run):
    Path("more.yaml").write_text(
        "extends: equals.yaml\nname: More\ncards:\n  add omen: {one_per: {n: 1..3}}\n"
    )
    said = " ".join(run("playtest more.yaml --games 600").out.split())
    assert 'Not judged, as chance never gave one to a seat: the kind "omen".' in said


def test_seats_that_win_together_by_an_ending_are_tied_in_no_report(figures):
    Path("roles.yaml").write_text(
        completed("""
        players: 3
        variables: {odd_one: {start: seat(1)}}
        play: [{choose: name, who: seat(1)}]
        actions: {name: {with: {who: players}, do: odd_one = who}}
        endings: {pair: {if: me != odd_one, result: win, tested: at the end}}
        """)
    )
    course = figures("playtest roles.yaml --games 200")["course"]
    assert (course["endings"], course["ties"]["value"]) == ({"pair": 1}, 0)
    found = figures("simulate roles.yaml --games 50")
    assert found["tie_rate"] == 0
    assert sum(seat["outright_rate"] for seat in found["seats"]) == approx(2)


def test_two_jobs_give_the_same_bytes_as_one(run):
    one, two = (
        run(f"playtest equals.yaml --games 600 --format json --jobs {jobs}") for jobs in (1, 2)
    )
    assert one.status == 0 and one.out == two.out


def test_the_page_has_findings_then_charts_then_the_method(run):
    Path("odd.yaml").write_text(
        "extends: equals.yaml\nname: <b>Odd</b>\n"
        "strategies:\n  add idler: {prefer: [rest], otherwise: random}\n"
    )
    ran = run("playtest odd.yaml --games 1000 --report page.html")
    assert ran.out.index("1. ") < ran.out.index("Strongest and weakest")
    assert 'strategies, "idler" wins' in ran.out
    page = Path("page.html").read_text("utf-8")
    assert page.index('class="findings"') < page.index("<svg") < page.index("<h2>Method")
    assert "<b>" not in page and "Chart: cards_laid" in page


def test_a_stalled_game_is_shown_by_its_command_and_luck_is_not_judged(run, figures):
    found = figures("playtest trouble.yaml --set endless_on=2 --max-moves 20 --games 400")
    assert kinds(found)[0] == "bots" and not found["bots_learned"]
    stall = found["unfinished"][0]
    assert stall["games"] / stall["among"] == approx(0.25, abs=0.12)
    _, _, *words = shlex.split(stall["command"])
    assert stall["command"] in found["findings"][kinds(found).index("stall")]["text"]
    assert "learned:" in words[2]
    assert figures(f"simulate {' '.join(words)} --max-moves 20 --games 1")["unfinished"] == 1


def test_a_fault_is_shown_at_its_place_after_the_verdict(run):
    ran = run("playtest trouble.yaml --set broken_on=3 --games 200")
    assert ran.status == 1 and "stopped at a fault" in ran.out
    assert "trouble.yaml:15:" in ran.err


@pytest.mark.parametrize("against", ["", "--against equals.yaml"])
def test_a_fault_that_only_disturbed_bots_meet_is_shown_with_its_moves(run, against):
    ran = run(f"playtest slip.yaml --games 300 {against}")
    assert ran.status == 1 and "slip.yaml:13:" in ran.err
    assert "between disturbed bots: fault" in ran.out and "Then make these moves: seat 1" in ran.out


def test_the_listed_moves_lead_to_the_fault(run):
    found = json.loads(run("playtest slip.yaml --games 300 --format json").out)
    fault = found["unfinished"][0]
    assert fault["bots"] == "disturbed" and kinds(found)[0] == "fault"
    assert fault["command"].endswith(f"--seats human,human --seed {fault['seed']}")
    state = load("slip.yaml").start(fault["seed"])
    *before, last = (move.partition(": ")[2] for move in fault["moves"])
    for move in before:
        state.apply(state.to_move[0], move)
    with pytest.raises(RulesetError, match="slip.yaml:13:"):
        state.apply(state.to_move[0], last)


STUCK = "{if: me.slips == 2, then: {while: me.slips > 0, do: {choose: slip}}}"


def test_a_stall_that_only_disturbed_bots_meet_is_shown_with_its_moves(run):
    rules = Path("slip.yaml").read_text("utf-8").replace("say $(1 / (me.slips - 2))", STUCK)
    Path("slip.yaml").write_text(rules, "utf-8")
    command = "playtest slip.yaml --games 300 --max-moves 250"
    found = json.loads(run(f"{command} --format json").out)
    stall = found["unfinished"][0]
    assert (stall["reason"], stall["bots"]) == ("move limit", "disturbed")
    assert "stall" in kinds(found) and len(stall["moves"]) == 250
    state = load("slip.yaml").start(stall["seed"])
    for move in stall["moves"]:
        state.apply(state.to_move[0], move.partition(": ")[2])
    assert state.moves(state.to_move[0]) == ["slip"]
    assert "; and 50 more, which" in " ".join(run(command).out.split())


def test_a_stall_that_only_a_strategy_meets_is_shown(figures):
    stuck = STUCK.replace("2", "30")
    rules = Path("slip.yaml").read_text("utf-8").replace("say $(1 / (me.slips - 2))", stuck)
    Path("slip.yaml").write_text(f"{rules}strategies: {{idle: {{prefer: [slip]}}}}\n", "utf-8")
    [stall] = figures("playtest slip.yaml --games 100 --max-moves 70")["unfinished"]
    assert (stall["reason"], stall["bots"]) == ("move limit", "unequal")
    assert stall["games"] > 0 and stall["moves"][-10:] == ["seat 1: slip"] * 10


def test_a_ban_on_the_only_way_to_end_is_no_stall(figures):
    assert figures("playtest key.yaml --games 100 --max-moves 400")["unfinished"] == []


def test_a_fault_that_only_a_strategy_meets_is_shown(run):
    rules = Path("slip.yaml").read_text("utf-8").replace("me.slips - 2", "me.slips - 30")
    Path("slip.yaml").write_text(f"{rules}strategies: {{idle: {{prefer: [slip]}}}}\n", "utf-8")
    ran = run("playtest slip.yaml --games 300 --format json")
    [fault] = json.loads(ran.out)["unfinished"]
    assert ran.status == 1 and "slip.yaml:13:" in ran.err
    assert fault["bots"] == "unequal" and fault["moves"].count("seat 1: slip") == 30


@pytest.mark.parametrize("batches", [1, 30])
def test_ctrl_c_reports_what_there_is(run, monkeypatch, batches):
    play, played = Batch.__call__, []

    def interrupted(games):
        if len(played) == batches:
            raise KeyboardInterrupt
        played.append(len(games.seeds))
        return play(games)

    monkeypatch.setattr(Batch, "__call__", interrupted)
    ran = run(f"playtest equals.yaml {BUDGET} --format json")
    found = json.loads(ran.out)
    assert (ran.status, found["complete"], found["games"]) == (130, False, sum(played))
    assert kinds(found)[0] == "incomplete" and found["course"]["turns"]["value"] == 16
    assert ("all figures are of random play" in ran.out) == (batches == 1)


def test_a_game_for_one_says_how_often_it_is_won(figures):
    Path("solo.yaml").write_text(
        "extends: equals.yaml\n"
        "endings:\n  add rich: {if: me.points >= 62, result: win, tested: at the end}\n"
    )
    found = figures("playtest solo.yaml --players 1 --games 1500")
    [wins] = found["course"]["wins"]
    assert 0 < wins["value"] == found["course"]["endings"]["rich"] < 1
    assert "win_rate" in kinds(found) and "seat" not in kinds(found)
    at_random, *_, trained = found["ladder"]
    assert trained["points"]["value"] > at_random["points"]["value"]


def test_a_card_that_nobody_can_afford_is_the_weakest(figures):
    found = figures("playtest deck-builder --set card.jetty.cost=99 --games 400")
    assert found["weakest"][0]["name"] == "Jetty"
    assert any('ever take "Jetty"' in one["text"] for one in found["findings"])
