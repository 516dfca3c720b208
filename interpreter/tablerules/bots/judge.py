"""How good a table is for each seat."""

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.engine.game import Game
from tablerules.engine.internals import program_of, rules_of, table_of
from tablerules.engine.scores import total
from tablerules.engine.state import State
from tablerules.model.faults import Fault

# A rival's point counts for less than one's own. It is mostly noise to a search, and at full
# weight a game in which all share one score would have nothing to play for.
_RIVALRY = 0.5
_WORTH = {"win": 2, "draw": 0, "lose": -2}  # of an ending, against the lead that it overrules
_SOME_POINTS = 5


class Judge:
    """With `only`, it watches that seat's score alone, which is cheaper."""

    def __init__(self, game: Game, only: int | None = None) -> None:
        self._only = only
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
            scores = self._scores(state)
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

    def _scores(self, state: State) -> list[int]:
        if self._only is None:
            return state.scores
        scores = [0] * state.game.players
        scores[self._only] = total(table_of(state), program_of(state.game).scoring, self._only)
        return scores


def shares(state: State) -> list[float]:
    """Each seat's share of the win in a finished game."""
    results = state.results
    each = {"win": 1 / max(1, results.count("win")), "draw": 1 / max(2, results.count("draw"))}
    return [each.get(result, 0) for result in results]
