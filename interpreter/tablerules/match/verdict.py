"""How a game came out, in a sentence."""

from collections.abc import Mapping

from tablerules.diagnostics.wording import joined, spoken
from tablerules.engine.knowledge.events import capital
from tablerules.engine.knowledge.views import View
from tablerules.match.seats import Names


def verdict(view: View, names: Names, endings: Mapping[str, str]) -> str:
    """`endings` has the ruleset's words for each."""
    if view.ending is None:
        return _results(view, names)
    text = endings.get(view.ending, "")
    ending = capital(spoken(view.ending)) + (f": {text}" if text else "")
    return f"{ending}{'.' * (not ending.endswith(('.', '!', '?')))} {_results(view, names)}"


def _results(view: View, names: Names) -> str:
    def they(seats: list[int], one: str, several: str) -> str:
        return f"{joined(map(names.title, seats))} {one if len(seats) == 1 else several}."

    drawn = [seat for seat, result in enumerate(view.results) if result == "draw"]
    if len(drawn) == view.players:
        return "It is a draw."
    if len(view.winners) == view.players > 1:
        return "Everyone wins." if len(set(view.teams or ())) == 1 else "All share the win."
    if view.players == 1 and not view.winners:
        return they([0], "loses", "")
    won = they(view.winners, "wins", "share the win") if view.winners else "Nobody wins."
    return f"{won} {they(drawn, 'draws', 'draw')}" if drawn else won
