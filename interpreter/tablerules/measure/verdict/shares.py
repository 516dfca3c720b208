"""Says how often each seat and each role wins, and whether that is the game's doing."""

from collections.abc import Callable, Iterator
from math import hypot
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablerules.measure.arms import DISTURBED, OBSERVED
from tablerules.measure.playtest import NOVICE_PLAY, RANDOM_PLAY, Pairing, Playtest
from tablerules.measure.rows import recorder as r
from tablerules.measure.rows.roles import DECK, Trait
from tablerules.measure.stats.estimates import Estimate, across, is_no_quirk, normal, rate, rate_of
from tablerules.measure.stats.outcomes import Floats, Rows

ADVANTAGE = 0.025  # This is the least that is worth telling, as a share of all games.
_DRIFT, _SURE_DRIFT = 0.05, 3.5  # the same for a change with skill, and in standard errors
_KEPT = 0.9  # of the seats keep their role
_PICKED = 0.4  # By so much do the shares of a seat's roles differ in all from those of chance.
_NO_ROLE = -1

Values = NDArray[np.int64]  # by game and seat: a role's number, or `_NO_ROLE`
Wins = Callable[[Rows], list[Estimate]]


class Share(NamedTuple):
    name: str
    group: str  # the variable, the field or the kind of card that holds a role
    place: int  # among the sides, or among the group's values
    wins: Estimate
    even: float  # the mean of its group
    by_bot: list[float]
    among_novices: Estimate | None
    stands_out: bool
    moves_with_skill: bool

    @property
    def lead(self) -> float:
        return self.wins.value - self.even

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if key != "place"}


class Matchup(NamedTuple):
    """The fields are keys of the JSON output."""

    first: str  # the role in the first seat
    second: str
    games: int
    wins: Estimate  # of the first


def seat_shares(playtest: Playtest, arms: list[Pairing]) -> list[Share]:
    side = "Team" if playtest.layout.rules.teams else "Seat"
    names = {place: f"{side} {place + 1}" for place in range(playtest.sides)}

    def wins(rows: Rows) -> list[Estimate]:
        return [*map(rate_of, rows.side_wins().T)]

    return _shares(playtest, [[arm] for arm in arms], wins, names, "")


def _shares(
    playtest: Playtest, arms: list[list[Pairing]], wins: Wins, names: dict[int, str], group: str
) -> list[Share]:
    """`arms` has those of each bot."""

    def measured(each: list[list[Pairing]]) -> tuple[list[Estimate], list[list[Estimate]]]:
        pools = [playtest.pooled(one) for one in ([x for own in each for x in own], *each)]
        found = [wins(playtest.finished_rows(one)) for one in pools if one.finished]
        return (found[0], found[1:]) if found else ([], [])

    def lead(of: list[Estimate], place: int) -> Estimate:
        return normal(of[place].value - _even(of), of[place].error)

    pooled, by_bot = measured(arms)
    disturbed, _ = measured([playtest.disturbed_play])
    novices, by_novice = measured([[arm] for arm in NOVICE_PLAY])
    found = []
    for place, (value, name) in enumerate(names.items()):
        own, even = across(pooled[place], [one[place] for one in by_bot]), _even(pooled)
        if not own.interval:
            continue
        size = own.value - even
        # Bots that repeat one game have the same winner in each. Their slips do not.
        slipping = lead(disturbed, place) if disturbed else normal(0, 1)
        stands_out = (
            abs(size) >= ADVANTAGE
            and lead(pooled, place).is_beyond_noise(len(names) if len(names) > 2 else 1)
            and not own.interval[0] <= even <= own.interval[1]
            and is_no_quirk([lead(one, place).value for one in by_bot], 1e-9)
            and slipping.value * np.sign(size) > 2 * slipping.error
        )
        early, drifts = None, False
        if novices and novices[place].interval:
            early = across(novices[place], [one[place] for one in by_novice])
            gaps = [lead(x, place).value - lead(y, place).value for x in by_bot for y in by_novice]
            drift = abs(size - lead(novices, place).value)
            drifts = drift >= max(_DRIFT, _SURE_DRIFT * hypot(own.error, early.error))
            drifts &= len(by_novice) > 1 and is_no_quirk(gaps, _DRIFT / 2)
        each = [one[place].value for one in by_bot]
        found.append(Share(name, group, value, own, even, each, early, bool(stands_out), drifts))
    return found


def _even(wins: list[Estimate]) -> float:
    known = [one.value for one in wins if one.interval]
    return sum(known) / max(1, len(known))


class Roles:
    """A group of roles is a trait that differs from game to game, and that the seats keep."""

    def __init__(self, playtest: Playtest, number: int, trait: Trait, every: Rows) -> None:
        self._playtest, self.trait, self._common = playtest, trait, 0
        players = playtest.layout.rules.players
        start = playtest.layout.traits.start + number * players
        self._columns = slice(start, start + players)
        noted = every.column(self._columns)
        if trait.what == DECK and noted.any():  # Cards that all decks have name none.
            self._common = int(np.bitwise_and.reduce(noted[noted > 0]))
        values = self.values(every)
        self._present = [int(one) for one in np.unique(values) if one != _NO_ROLE]
        varies = any(len(np.unique(seat[seat != _NO_ROLE])) > 1 for seat in values.T)
        self.are_roles = varies and ((values != _NO_ROLE) & (noted > 0)).mean() >= _KEPT
        self.are_picked = False
        self.shares: list[Share] = []
        self.matchups: list[Matchup] = []

    def values(self, rows: Rows) -> Values:
        noted: Values = np.abs(rows.column(self._columns))
        if self.trait.what != DECK:
            return noted - 1
        bits = noted & ~self._common
        is_single = (bits > 0) & (bits & (bits - 1) == 0)
        return np.where(is_single, np.log2(np.maximum(1, bits)).astype(np.int64), _NO_ROLE)

    def _are_picked(self, arms: list[Pairing]) -> bool:
        """Say whether the bots have other roles than random play has."""
        if not self._playtest.layout.opening.has_choices:
            return False
        pools = (self._playtest.pooled([arm]) for arm in (RANDOM_PLAY, *arms))
        each = (self.values(self._playtest.finished_rows(one)) for one in pools if one.finished)
        usual, *own = ((one[..., None] == self._present).mean(axis=0) for one in each)
        return any(abs(one - usual).sum(axis=1).max() > _PICKED for one in own)

    def measure(self, plain: list[Pairing]) -> None:
        """Where the bots pick what they like, the rest is seen only when chance overrules them."""
        playtest, trait, self.are_picked = self._playtest, self.trait, self._are_picked(plain)
        modes = (OBSERVED, DISTURBED) if self.are_picked else (OBSERVED,)
        arms = [[Pairing(arm.bot, mode) for mode in modes] for arm in plain]
        names, self.shares = trait.names, self.shares_in(arms)
        if playtest.sides != 2:
            return
        pools = [playtest.pooled(one) for one in ([x for own in arms for x in own], *arms)]
        every, *by_bot = (playtest.finished_rows(one) for one in pools if one.finished)
        for two in np.unique(self.values(every)[:, :2], axis=0).tolist():
            if _NO_ROLE not in two:
                wins = [
                    one.side_wins()[(self.values(one)[:, :2] == two).all(axis=1), 0]
                    for one in (every, *by_bot)
                ]
                share = across(rate_of(wins[0]), [*map(rate_of, wins[1:])])
                self.matchups.append(Matchup(names[two[0]], names[two[1]], len(wins[0]), share))

    def shares_in(self, arms: list[list[Pairing]]) -> list[Share]:
        names = {value: self.trait.names[value] for value in self._present}
        return _shares(self._playtest, arms, self._wins, names, self.trait.name)

    def _wins(self, rows: Rows) -> list[Estimate]:
        """Each seat counts alike, so that a role does not get the advantage of its usual seat."""
        values, wins, found = self.values(rows), seat_wins(rows), []
        for value in self._present:
            holds = values == value
            counts, games = holds.sum(axis=0), int(holds.any(axis=1).sum())
            if not (seats := counts > 0.01 * games).any():
                found.append(rate(0, 0))
                continue
            share = float(((holds * wins).sum(axis=0)[seats] / counts[seats]).mean())
            games = min(games, round(int(seats.sum()) ** 2 / (1 / counts[seats]).sum()))
            found.append(rate(min(1.0, share) * games, games))
        return found


def seat_wins(rows: Rows) -> Floats:
    """A seat that wins with its team or with its role's others wins in full. A tie is split."""
    sides, seats = rows.side_wins(), np.arange(rows.layout.rules.players)
    shares = sides[:, seats % sides.shape[1]]
    return np.where(rows.column(r.TIE)[:, None], shares, shares > 0)


def roles_of(playtest: Playtest, arms: list[Pairing]) -> Iterator[Roles]:
    """Of two traits that always go together, as a faction and its hero do, the first is told."""
    opening, found = playtest.layout.opening, list[Values]()
    every = playtest.finished_rows(playtest.pooled([RANDOM_PLAY, *arms]))
    for number, trait in enumerate(opening.traits):
        roles = Roles(playtest, number, trait, every)
        values = roles.values(every)
        if roles.are_roles and not any(_go_together(values, other) for other in found):
            found.append(values)
            roles.measure(arms)
            if len(roles.shares) > 1:
                yield roles


def _go_together(one: Values, other: Values) -> bool:
    pairs = np.unique(np.stack([one.ravel(), other.ravel()]), axis=1)
    return len(set(pairs[0])) == len(set(pairs[1])) == pairs.shape[1]
