import csv
import shlex
from collections import Counter
from pathlib import Path
from statistics import fmean

import pytest
from pytest import approx

from playing import completed, unsaved_match


def read_csv(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def by_name(items):
    return {item["name"]: item for item in items}


def test_random_tic_tac_toe_comes_out_at_its_known_figures(figures):
    runs = [figures(f"simulate tic-tac-toe --games 250 --seed {seed}") for seed in range(20)]
    for known, key, found in [
        (0.585, "outright_rate", [one["seats"][0] for one in runs]),
        (0.288, "outright_rate", [one["seats"][1] for one in runs]),
        (0.127, "tie_rate", runs),
        (0.585 + 0.127 / 2, "win_rate", [one["seats"][0] for one in runs]),
    ]:
        # A 95% interval is meant to miss in one run of twenty.
        intervals = [one[f"{key}_interval"] for one in found]
        assert sum(low < known < high < low + 0.13 for low, high in intervals) >= 16
        assert fmean(one[key] for one in found) == approx(known, abs=0.022)


def test_the_figures_are_those_of_the_listed_games(figures):
    found = figures("simulate market.yaml --players 3 --games 200 --csv games.csv")
    games = read_csv("games.csv")
    assert [game["game"] for game in games] == [str(number + 1) for number in range(200)]
    assert len({game["seed"] for game in games}) == 200
    for number, seat in enumerate(found["seats"], 1):
        assert seat["win_rate"] == approx(fmean(float(game[f"win_{number}"]) for game in games))
        assert seat["mean_score"] == approx(fmean(int(game[f"score_{number}"]) for game in games))
    scores = [sorted(int(game[f"score_{number}"]) for number in (1, 2, 3)) for game in games]
    assert 0 < found["tie_rate"] == fmean(middle == best for _, middle, best in scores)
    assert sum(seat["win_rate"] for seat in found["seats"]) == approx(1)
    lines = {(line["name"], line["item"]): line for line in found["score_lines"]}
    assert lines["takings", None]["mean"] == approx(fmean(map(fmean, scores)))
    assert lines["takings", None]["winners_mean"] == approx(fmean(map(max, scores)))
    gold = by_name(found["rows"])["gold"]
    assert lines["takings", "gold"]["mean"] == approx(9 * gold["per_game"] / 3)


def test_cards_and_rows_are_counted_as_play_shows_them(figures):
    found = figures("simulate market.yaml --games 40 --seed 5 --csv games.csv")
    plays, players, wins = Counter(), Counter(), Counter()
    for game in read_csv("games.csv"):
        match = unsaved_match("market.yaml", ["random"] * 2, int(game["seed"]))
        while not match.state.over:
            match.play_bot(match.bot_to_move)
        state = match.state
        assert state.scores == [int(game["score_1"]), int(game["score_2"])]
        sold = [(seat, move.removeprefix("sell ")) for seat, move, _ in state.history]
        plays.update(good for _, good in sold)
        for seat, good in set(sold):
            players[good] += 1
            wins[good] += (seat in state.winners) / len(state.winners)
    for listed in (by_name(found["cards"]), by_name(found["rows"])):
        assert listed.pop("poison")["win_rate"] is None
        assert {name: one["per_game"] * 40 for name, one in listed.items()} == approx(plays)
        for name, one in listed.items():
            assert one["win_rate"] == approx(wins[name] / players[name])
    assert found["actions"] == [
        {"name": "sell", "per_game": 4, "plays_cards": True},
        {"name": "retire", "per_game": 0, "plays_cards": False},
    ]


@pytest.mark.parametrize(
    ("game", "playing"),
    [
        ("hearts", ["play"]),  # passed cards do not land face up
        ("maulwurf", ["search"]),  # the card stays where it is, but the rules read it
        ("muecke-mit-tuecke", []),  # no card is ever chosen
        ("pig", []),
    ],
)
def test_what_counts_as_playing_a_card(figures, game, playing):
    found = figures(f"simulate {game} --games 3")
    actions = [action for action in found["actions"] if action["plays_cards"]]
    assert [action["name"] for action in actions] == playing
    uses = sum(action["per_game"] for action in actions)
    assert sum(card["per_game"] for card in found["cards"]) == approx(uses)


def test_a_card_with_two_halves_counts_for_the_half_in_play_and_payment_for_nothing(figures):
    found = figures("simulate forest-shuffle --games 3")
    actions = by_name(found["actions"])
    placed = actions["play"]["per_game"] + actions["place_free"]["per_game"]
    assert sum(row["per_game"] for row in found["rows"]) == approx(placed)
    assert by_name(found["rows"])["sapling"]["per_game"] > 0


def test_cards_that_are_laid_out_together_each_count(figures):
    Path("sets.yaml").write_text(
        "extends: market.yaml\n"
        "actions: {add lay: {with: {pair: 2 of me.hand}, do: move pair to me.sold}}\n"
        "play: {choose: lay, who: seat(1)}\n"
    )
    found = figures("simulate sets.yaml --games 10")
    assert sum(card["per_game"] for card in found["cards"]) == approx(2)


def test_a_team_that_wins_together_is_no_tie(figures):
    rules = "players: 4\nteams: 2\nplay: say Hello\n"
    scoring = "scoring: {points: 1 if me.team == seat(1).team else 0}"
    Path("teams.yaml").write_text(completed(rules + scoring))
    found = figures("simulate teams.yaml --games 5")
    assert found["tie_rate"] == 0
    assert [(seat["win_rate"], seat["outright_rate"]) for seat in found["seats"][:2]] == [
        (0.5, 1),
        (0, 0),
    ]


def test_the_text_names_an_uneven_seat_and_an_unused_action(run):
    assert "Every seat is within noise" in run("simulate market.yaml --games 200").out
    out = run("simulate market.yaml --games 200 --set head_start=3").out
    assert "seat 1 wins more and seat 2 wins less" in out
    assert "Never used: retire." in out


def test_games_that_do_not_end_are_named_by_seeds_that_show_them_again(run, figures):
    command = "simulate trouble.yaml --set endless_on=2 --max-moves 20"
    found = figures(f"{command} --games 40 --csv games.csv")
    seeds = [int(game["seed"]) for game in read_csv("games.csv") if game["ending"] == "move limit"]
    assert 0 < found["unfinished"] == len(seeds) < found["games"] == 40
    assert found["unfinished_games"] == [{"seed": seed, "reason": "move limit"} for seed in seeds]
    assert sum(seat["win_rate"] for seat in found["seats"]) == 1
    assert figures(f"{command} --games 1 --seed {seeds[-1]}")["unfinished"] == 1
    shown = next(line for line in run(command).out.splitlines() if "tablerules play" in line)
    assert shlex.split(shown)[2:] == [
        *("trouble.yaml", "--seats", "random,random", "--set", "endless_on=2"),
        *("--seed", str(seeds[0])),
    ]


def test_a_run_in_which_no_game_ends_still_reports(run, figures):
    command = "simulate market.yaml --games 3 --max-moves 3"
    assert figures(command)["seats"][0]["win_rate"] is None
    assert figures("simulate market.yaml --games 3 --max-moves 4")["unfinished"] == 0
    assert "3 of 3 games did not end" in run(f"{command} --report report.html").out


def test_a_fault_is_shown_at_its_place_after_the_report(run):
    ran = run("simulate trouble.yaml --games 40 --set broken_on=3")
    assert ran.status == 1
    assert "stopped at a fault in the rules" in ran.out and "The seats win" in ran.out
    assert ran.err.startswith("trouble.yaml:15:")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("--games 0", 2, "--games"),
        ("--jobs 0", 2, "--jobs"),
        ("--jobs 2 --cluster unused", 2, "--jobs with --cluster"),
        ("--csv -", 2, "a file's name"),
        ("--seats random,", 2, "--seats"),
        ("--seats gredy", 2, 'did you mean "greedy"'),
        ("--seats random,random --players 3", 2, "2 bots for 3 players"),
        ("--players 9", 1, "2 to 4 players"),
        ("--set sale=1", 1, 'did you mean "sales"'),
        ("--set gold.worth=1", 1, 'did you mean "good.gold.worth"'),
        ("--set good.gild.worth=1", 1, 'did you mean "gold"'),
        ("--set good.gold.wort=1", 1, 'did you mean "worth"'),
        ("--set good.gold.worth=much", 1, "much"),
        ("--sweep sales", 2, "NAME=1..5"),
        ("--sweep sales=1..1", 2, "2 to 50"),
        ("--sweep head_start=1..999999999999", 2, "2 to 50"),
        ("--sweep sales=1..x", 2, "no range"),
        ("--sweep sales=1..4", 1, "at most 3"),
        ("--sweep sales=1..2 --set sales=1", 2, "also given with --set"),
        ("--sweep players=2..3 --players 2", 2, "leave out --players"),
        ("--sweep players=two,three", 2, "whole numbers"),
    ],
)
def test_bad_input_is_explained_before_any_game(run, arguments, status, words):
    ran = run(f"simulate market.yaml {arguments}")
    assert (ran.status, ran.out) == (status, "")
    assert words in ran.err
