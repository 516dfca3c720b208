"""The end of a game says why a team has won."""

from commands import run
from playing import completed

TEAMS = """
players: 3
teams: 2
play: []
scoring: {points: "lookup(number(me), 0, %s)"}
tie_breaks: {seats: number(me) % 2}
"""


def ending(folder, points):
    (folder / "teams.yaml").write_text(completed(TEAMS.replace("%s", points)))
    out = run("play", "teams.yaml", "--seats", "random,random,random").out
    return " ".join(out.replace(" (random bot)", "").split())


def test_the_averages_explain_why_the_best_score_has_lost(folder):
    out = ending(folder, "5, 11, 14")
    assert "Seat 2 wins as team 2. The average scores are 9.5 for team 1 and 11 for team 2." in out
    assert "Tie-break" not in out


def test_a_tie_between_teams_shows_the_tie_breaks(folder):
    out = ending(folder, "1, 2, 3")
    assert "Seat 1 and Seat 3 win as team 1." in out and out.count("Tie-break for") == 3
