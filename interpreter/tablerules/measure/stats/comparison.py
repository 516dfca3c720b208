"""Tells real changes from noise, for arms that played the same seeds.

If a measure has not changed, each seed's difference is as likely to go up as down. The sum of the
differences then scatters about 0 by the root of the sum of their squares. For wins this is
McNemar's test. It needs no estimate of a variance, so a handful of games cannot fool it.
"""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from tablerules.measure.rows import measures as m
from tablerules.measure.rows.card_uses import Way
from tablerules.measure.stats.estimates import bonferroni
from tablerules.measure.stats.summary import Summary

# The chance that a whole report names any change where there is none. The main measures, with any
# row whose cell was set, get half of it, so that hundreds of cards do not blunt their test.
FALSE_ALARM = 0.05
# After `card` or `row`, in the name of a measure that is not of plays.
USES = {Way.NAMED: "_named", Way.GAINED: "_gained", Way.GIVEN_UP: "_given_up"}


class Change(NamedTuple):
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


class _PairedSums(NamedTuple):
    key: m.Key
    games: int
    before: int
    difference: int
    squares: int


def compare(arms: Sequence[Summary]) -> list[list[Change]]:
    """Say for each arm after the first how it differs from the first."""
    others = [_paired_sums(arms[0], arm) for arm in arms[1:]]
    edited = {row for arm in arms for row in arm.treatment.changed_rows}

    def is_main(key: m.Key) -> bool:
        return key[0] in m.MAIN or (key[0] in (m.ROW, m.CARD) and key[2:] in edited)

    varying = [is_main(sums.key) for other in others for sums in other if sums.squares]
    thresholds = {main: bonferroni(FALSE_ALARM / 2, varying.count(main)) for main in (True, False)}
    return [[_judged(sums, is_main(sums.key), thresholds) for sums in other] for other in others]


def _paired_sums(first: Summary, other: Summary) -> list[_PairedSums]:
    own, seats = other.tally, min(len(first.seats), len(other.seats))
    keys = [key for key in own.differences if key[0] not in (m.WIN, m.SCORE) or key[1] < seats]
    keys.sort(
        key=lambda key: (m.COMPARED.index(key[0]), *("" if k is None else k for k in key[1:]))
    )
    found = [
        _PairedSums(k, own.pairs, own.baseline[k], own.differences[k], own.squared_differences[k])
        for k in keys
    ]
    before, after = first.tally.unfinished.total(), own.unfinished.total()
    if before or after:
        key = (m.UNFINISHED,)
        found.insert(0, _PairedSums(key, own.games, before, after - before, own.only_one_finished))
    return found


def _judged(sums: _PairedSums, main: bool, thresholds: dict[bool, float]) -> Change:
    measure, *about = sums.key
    seat = about.pop() if measure in (m.WIN, m.SCORE) else None
    if measure in (m.CARD, m.ROW):
        measure += USES.get(about.pop(0), "")
    name, item = [*about, None, None][:2]
    scale, noise = sums.games * m.unit(sums.key), thresholds[main] * sqrt(sums.squares)
    before, after = sums.before / scale, (sums.before + sums.difference) / scale
    changed = abs(sums.difference) > noise
    return Change(measure, seat, name, item, before, after, noise / scale, changed, main)
