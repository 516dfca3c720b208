"""How a game came out, in a sentence."""

from collections.abc import Mapping

from tablerules.diagnostics.wording import capital, joined, spoken
from tablerules.engine.scores import team_means
from tablerules.engine.views import View
from tablerules.match.session.seats import SeatNames
from tablerules.model.value_words import with_full_stop


def verdict(view: View, names: SeatNames, endings: Mapping[str, str]) -> str:
    """Say how the game ended and who won. `endings` has the ruleset's words for each ending."""
    if view.ending is None:
        return _results(view, names)
    text = endings.get(view.ending, "")
    ending = capital(spoken(view.ending)) + (f": {text}" if text else "")
    return f"{with_full_stop(ending)} {_results(view, names)}"


def _results(view: View, names: SeatNames) -> str:
    def they(seats: list[int], one: str, several: str) -> str:
        return f"{joined(map(names.title, seats))} {one if len(seats) == 1 else several}."

    drawn = [seat for seat, result in enumerate(view.results) if result == "draw"]
    if len(drawn) == view.players:
        return "It is a draw."
    if len(view.winners) == view.players > 1:
        return "Everyone wins." if len(set(view.teams or ())) == 1 else "All share the win."
    if view.players == 1 and not view.winners:
        return they([0], "loses", "")
    if team := _winning_team(view):
        return they(view.winners, f"wins as team {team}", f"win as team {team}") + _averages(view)
    won = they(view.winners, "wins", "share the win") if view.winners else "Nobody wins."
    return f"{won} {they(drawn, 'draws', 'draw')}" if drawn else won


def _winning_team(view: View) -> int | None:
    """Return the team's number, if just the players of one team have won."""
    if not view.teams or not view.winners or len(set(view.teams)) == view.players:
        return None
    team = view.teams[view.winners[0]]
    members = [seat for seat, own in enumerate(view.teams) if own == team]
    return team + 1 if members == view.winners else None


def _averages(view: View) -> str:
    """Give the teams' means where partners' scores differ, as the best seat may have lost."""
    totals = [sum(line.points for line in lines) for lines in view.score_lines or ()]
    if not view.teams or not totals or (means := team_means(view.teams, totals)) == totals:
        return ""
    by_team = dict(zip(view.teams, means, strict=True))
    each = (f"{round(float(mean), 2):.12g} for team {team + 1}" for team, mean in by_team.items())
    return f" The average scores are {joined(each)}."
