"""How good a table is for each seat."""

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.game.game import Game, State
from tablerules.game.internals import rules_of
from tablerules.model.faults import Fault

# A rival's point counts for less than one's own. It is mostly noise, and at full
# weight a game in which all share one score would have nothing to play for.
_RIVALRY = 0.5
_WORTH = {"win": 2, "draw": 0, "lose": -2}  # of an ending, against the lead that it overrules
_SOME_POINTS = 5


class Evaluator:
    def __init__(self, game: Game) -> None:
        rules, seats = rules_of(game), range(game.players)
        sides = [rules.team_of(seat) if rules.teams else seat for seat in seats]
        sign = -1 if game.lowest_wins else 1
        self._weights = [
            [
                sign / sides.count(side)
                if other == side
                else -sign * _RIVALRY / (len(sides) - sides.count(side))
                for other in sides
            ]
            for side in sides
        ]

    def leads(self, state: State) -> list[float] | None:
        """Each side's score less a share of its rivals'. None if the table cannot be scored yet."""
        try:
            scores = state.scores
            results = state.results if state.over and state.ending else []
        except (RulesetError, Fault):
            return None
        leads = []
        for weights in self._weights:
            # Not `sum`, which rounds differently from one Python version to the next.
            lead = 0.0
            for weight, score in zip(weights, scores, strict=True):
                lead += weight * score
            leads.append(lead)
        for seat, result in enumerate(results):
            leads[seat] += _WORTH[result] * (_SOME_POINTS + abs(leads[seat]))
        return leads
