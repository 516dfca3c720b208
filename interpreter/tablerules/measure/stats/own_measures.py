"""The figures of a ruleset's own `measures`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tablerules.compiler.loader import Compiled
from tablerules.measure.stats import measures as m

_DIGITS = 3  # that a chart keeps of a value, so that a tally cannot keep growing

Places = Sequence[tuple[str, slice, bool]]


def places_of(compiled: Compiled) -> Places:
    """Each measure's name, where it stands among a game's values, and whether it is by seat."""
    found, end = [], 0
    for measure in compiled.checked.measures:
        start, end = end, end + len(measure.seats(compiled.rules.players))
        found.append((measure.name, slice(start, end), measure.is_by_seat))
    return found


def details(
    places: Places, values: Sequence[int], winners: Sequence[int]
) -> Iterator[tuple[m.Key, int]]:
    """What one game adds to the sums that are never compared."""
    for name, place, is_by_seat in places:
        for seat, value in enumerate(values[place]):
            yield (m.OWN_VALUE, name, round(value, _DIGITS - len(str(abs(value))))), 1
            if is_by_seat:
                yield (m.OWN_OF_SEAT, name, seat), value
                yield (
                    (m.OWN_OF_WINNERS, name),
                    value * m.WHOLE // len(winners) if seat in winners else 0,
                )


def value_counts(extras: Counter[m.Key], name: str) -> dict[int, int]:
    return {key[2]: count for key, count in extras.items() if key[:2] == (m.OWN_VALUE, name)}


@dataclass(frozen=True)
class OwnFigures:
    """The fields are keys of the JSON output."""

    name: str
    mean: float | None
    mean_interval: tuple[float, float] | None
    winners_mean: float | None  # this and the next are only for a measure that reads `me`
    seat_means: list[float | None] | None
