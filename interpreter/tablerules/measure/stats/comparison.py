"""Tells real changes from noise, for contenders that played the same seeds.

If a measure has not changed, each seed's difference is as likely to go up as down. The sum of the
differences then scatters about 0 by the root of the sum of their squares. For wins this is
McNemar's test. It needs no estimate of a variance, so a handful of games cannot fool it.
"""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from tablerules.measure.run.card_uses import Way
from tablerules.measure.run.scheduler import Run
from tablerules.measure.stats import measures as m

# The chance that a whole report names any change where there is none. The main measures, with any
# row whose cell was set, get half of it, so that hundreds of cards do not blunt their test.
FALSE_ALARM = 0.05
_MAIN = (m.UNFINISHED, m.WIN, m.NOBODY_WINS, m.DRAW, m.TIE, m.SCORE, m.LENGTH, m.OWN)
_ORDER = (*_MAIN, m.ENDING, m.ACTION, m.SCORE_LINE, m.ROW, m.CARD)
# After `card` or `row`, in the name of a measure that is not of plays.
USES = {Way.NAMED: "_named", Way.GAINED: "_gained", Way.GIVEN_UP: "_given_up"}


@dataclass(frozen=True)
class Change:
    """The fields are keys of the JSON output."""

    measure: str
    seat: int | None
    name: str | None  # the ending, the action, the score line, the kind of card or the table
    item: str | None  # the score line's item, the card or the row
    before: float
    after: float
    noise: float  # the largest difference that would be put down to chance
    changed: bool
    main: bool  # whether it is tested with the main measures


class _Sums(NamedTuple):
    key: m.Key
    games: int
    before: int
    difference: int
    squares: int


def compare(run: Run) -> list[list[Change]]:
    """For each contender after the first, how it differs from the first."""
    others = [_paired_sums(run, place) for place in range(1, len(run.tallies))]
    edited = {row for contender in run.contenders for row in contender.changed_rows}

    def is_main(key: m.Key) -> bool:
        return key[0] in _MAIN or (key[0] in (m.ROW, m.CARD) and key[2:] in edited)

    varying = [is_main(sums.key) for other in others for sums in other if sums.squares]
    # Bonferroni's correction, with both tails of each test.
    thresholds = {
        main: -NormalDist().inv_cdf(FALSE_ALARM / 2 / max(1, varying.count(main)) / 2)
        for main in (True, False)
    }
    return [[_judged(sums, is_main(sums.key), thresholds) for sums in other] for other in others]


def _paired_sums(run: Run, place: int) -> list[_Sums]:
    first, own = run.tallies[0], run.tallies[place]
    seats = min(run.contenders[0].game.players, run.contenders[place].game.players)
    pairs = own.differences
    keys = [key for key in pairs.sums if key[0] not in (m.WIN, m.SCORE) or key[1] < seats]
    keys.sort(key=lambda key: (_ORDER.index(key[0]), *("" if k is None else k for k in key[1:])))
    found = [_Sums(k, pairs.count, own.baseline[k], pairs.sums[k], pairs.squares[k]) for k in keys]
    before, after = first.unfinished.total(), own.unfinished.total()
    if before or after:
        key = (m.UNFINISHED,)
        found.insert(0, _Sums(key, own.games, before, after - before, own.only_one_finished))
    return found


def _judged(sums: _Sums, main: bool, thresholds: dict[bool, float]) -> Change:
    measure, *about = sums.key
    seat = about.pop() if measure in (m.WIN, m.SCORE) else None
    name, item = [*about[measure in (m.CARD, m.ROW) :], None, None][:2]
    if measure in (m.CARD, m.ROW):
        measure += USES.get(about[0], "")
    scale, noise = sums.games * m.unit(sums.key), thresholds[main] * sqrt(sums.squares)
    before, after = sums.before / scale, (sums.before + sums.difference) / scale
    changed = abs(sums.difference) > noise
    return Change(measure, seat, name, item, before, after, noise / scale, changed, main)
