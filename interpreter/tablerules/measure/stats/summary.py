"""Says which of a tally's figures a ruleset has, and writes them as JSON data."""

from collections.abc import Iterator
from typing import Any

from tablerules.bots.fallbacks import GREEDY
from tablerules.measure.arms import Treatment
from tablerules.measure.rows import measures as m
from tablerules.measure.rows.card_uses import Way
from tablerules.measure.rows.subjects import Subject
from tablerules.measure.stats import estimates
from tablerules.measure.stats.estimates import Estimate
from tablerules.measure.stats.tally import Tally
from tablerules.model.ir.flow import CheckedMeasure

# For each way of using a card, the keys of how often, of how many seats, and of their win rate.
_USE_KEYS = {
    Way.PLAYED: ("per_game", "players", "win_rate"),
    Way.GAINED: ("gained_per_game", "gainers", "gainers_win_rate"),
    Way.GIVEN_UP: ("given_up_per_game", None, None),
    Way.NAMED: ("named_per_game", "pickers", "pickers_win_rate"),
}


class Summary:
    def __init__(self, treatment: Treatment, tally: Tally) -> None:
        self.treatment, self.tally, compiled = treatment, tally, treatment.compiled
        self.seats = range(compiled.rules.players)
        self.actions = list(compiled.context.actions)
        self.endings = [ending.name for ending in compiled.checked.endings]
        self.own_measures = compiled.checked.measures
        self.bots = [bot.name for bot in treatment.bots]  # that have really played
        for (seat, fallback), games in sorted(tally.fallback_games.items()):
            if (fallback.is_lasting or fallback.played == GREEDY) and games == tally.games:
                self.bots[seat] = fallback.played

    def score_lines(self) -> Iterator[tuple[str, str | None]]:
        """Yield each line as a whole, and then with each of its items, the largest first."""
        sums = self.tally.sums
        for rule in self.treatment.compiled.checked.scoring:
            keys = [key for key in sums if key[:2] == (m.SCORE_LINE, rule.name) and key[2]]
            yield rule.name, None
            yield from (key[1:] for key in sorted(keys, key=lambda key: (-sums[key], key)))

    def subjects(self, measure: str) -> list[Subject]:
        """List all of each kind of card or table of which any was used, in the ruleset's order."""
        compiled = self.treatment.compiled
        used = {key[2] for key in self.tally.sums if key[0] == measure}
        if measure == m.CARD:
            names = [(kind.type.name, kind.label) for kind in compiled.rules.kinds]
        else:
            names = [
                (table.name, row) for table in compiled.context.columns for row in table.values
            ]
        return [Subject(measure, *name) for name in names if name[0] in used]

    def uses(self, card: Subject, way: Way) -> float | None:
        return self.tally.per_game(*_use_key(card, way))

    def users(self, card: Subject, way: Way) -> int:
        """Count the seats that used it in this way, over all games."""
        return self.tally.sums[m.USERS, _use_key(card, way)]

    def users_wins(self, card: Subject, way: Way) -> Estimate:
        wins = self.tally.sums[m.USERS_WINS, _use_key(card, way)] / m.WHOLE
        return estimates.rate(wins, self.users(card, way))

    def plays_cards(self, action: str) -> bool:
        return (m.PLAYED_WITH, action) in self.tally.sums

    def own_figures(self, measure: CheckedMeasure) -> dict[str, Any]:
        tally, name, winners, by_seat = self.tally, measure.name, None, None
        if measure.is_by_seat:
            winners = tally.per_won_game(m.OWN_OF_WINNERS, name)
            by_seat = [tally.per_game(m.OWN_OF_SEAT, name, seat) for seat in self.seats]
        mean = _figure("mean", tally.estimate(m.OWN, name))
        return {"name": name, **mean, "winners_mean": winners, "seat_means": by_seat}

    def to_dict(self) -> dict[str, Any]:
        tally, lengths = self.tally, self.tally.histogram(m.LENGTH)
        of_a_game: dict[str, Any] = {}
        for name in m.OF_A_GAME:
            of_a_game |= _figure(name, tally.estimate(name))
        return {
            "name": self.treatment.game.name,
            "settings": self.treatment.settings,
            "games": tally.games,
            "unfinished": tally.unfinished.total(),
            "seats": [
                {
                    "bot": bot,
                    **_figure("win_rate", tally.estimate(m.WIN, seat)),
                    **_figure("outright_rate", tally.estimate(m.OUTRIGHT, seat)),
                    **_figure("mean_score", tally.estimate(m.SCORE, seat)),
                }
                for seat, bot in enumerate(self.bots)
            ],
            **of_a_game,
            "endings": [
                {"name": name, **_figure("rate", tally.estimate(m.ENDING, name))}
                for name in self.endings
            ],
            "length": {
                **_figure("mean", tally.estimate(m.LENGTH)),
                "shortest": min(lengths, default=None),
                "longest": max(lengths, default=None),
            },
            "actions": [
                {
                    "name": name,
                    "per_game": tally.per_game(m.ACTION, name),
                    "plays_cards": self.plays_cards(name),
                }
                for name in self.actions
            ],
            "score_lines": [
                {
                    "name": name,
                    "item": item,
                    "mean": tally.per_game(m.SCORE_LINE, name, item),
                    "winners_mean": tally.per_won_game(m.WINNERS_LINE, name, item),
                }
                for name, item in self.score_lines()
            ],
            "cards": [*map(self._use_figures, self.subjects(m.CARD))],
            "rows": [*map(self._use_figures, self.subjects(m.ROW))],
            "unfinished_games": [
                {"seed": seed, "reason": reason}
                for reason, seeds in sorted(tally.seeds.items())
                for seed in seeds
            ],
            "own_measures": [*map(self.own_figures, self.own_measures)],
            "fallbacks": [
                {"seat": seat, "bot": self.treatment.bots[seat].name, **fallback._asdict()}
                | {"moves": tally.fallback_moves[seat, fallback], "games": games}
                for (seat, fallback), games in sorted(tally.fallback_games.items())
            ],
        }

    def _use_figures(self, card: Subject) -> dict[str, Any]:
        figures: dict[str, Any] = {"group": card.group, "name": card.name}
        for way, (uses, users, wins) in _USE_KEYS.items():
            figures[uses] = self.uses(card, way)
            if users and wins:
                figures[users] = self.users(card, way)
                figures |= _figure(wins, self.users_wins(card, way))
        return figures


def _use_key(card: Subject, way: Way) -> m.Key:
    return card.kind, way, card.group, card.name


def _figure(name: str, estimate: Estimate) -> dict[str, Any]:
    return {name: estimate.point.value, f"{name}_interval": estimate.interval}
