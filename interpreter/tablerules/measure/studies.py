"""The three questions that a run can answer: about one ruleset, about two, or along a sweep."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tablerules.compiler.loader import Compiled
from tablerules.measure.run.contenders import Contender, Load, Seating, train_together
from tablerules.source.ruleset_source import read_ruleset

SWEEP_VALUES = 50
PLAYERS = "players"  # can be swept like an option
_RANGE = re.compile(r"(-?[0-9]{1,18})\s*\.\.\s*(-?[0-9]{1,18})")


@dataclass(frozen=True)
class Study:
    contenders: list[Contender]  # the others are compared with the first
    labels: Sequence[str] = ()  # A and B, or the swept values
    swept: str | None = None

    def __post_init__(self) -> None:
        train_together(self.contenders)


def single(
    ruleset: str, settings: Mapping[str, str], seating: Seating, load: Load = Compiled
) -> Study:
    return Study([Contender(read_ruleset(ruleset), settings, seating, load)])


def pair(
    sides: Sequence[tuple[str, Mapping[str, str]]], seating: Seating, load: Load = Compiled
) -> Study:
    """Where their usual player counts differ, both take one that suits both."""
    sources = [(read_ruleset(ruleset), settings) for ruleset, settings in sides]
    contenders = [Contender(*side, seating, load) for side in sources]
    games = [contender.game for contender in contenders]
    counts = [*(game.players for game in games), *games[0].player_range]
    shared = [count for count in counts if all(count in game.player_range for game in games)]
    if shared and games[0].players != games[1].players:
        contenders = [
            Contender(*side, replace(seating, players=shared[0]), load) for side in sources
        ]
    return Study(contenders, ("A", "B"))


def sweep(
    ruleset: str,
    settings: Mapping[str, str],
    name: str,
    values: Sequence[str],
    seating: Seating,
    load: Load = Compiled,
) -> Study:
    source = read_ruleset(ruleset)
    contenders = [
        Contender(source, settings, replace(seating, players=int(value)), load)
        if name == PLAYERS
        else Contender(source, {**settings, name: value}, seating, load)
        for value in values
    ]
    return Study(contenders, values, name)


def read_sweep(text: str, settings: Mapping[str, str], seating: Seating) -> tuple[str, list[str]]:
    """The name and the values in `NAME=1..5` or `NAME=a,b,c`. Raises ValueError."""
    name, _, written = (part.strip() for part in text.partition("="))
    parts = [part.strip() for part in written.split(",")]
    if not name or not all(parts):
        raise ValueError(f'expected NAME=1..5 or NAME=a,b,c, not "{text}"')
    values = list(dict.fromkeys(value for part in parts for value in _values(part)))
    if not 2 <= len(values) <= SWEEP_VALUES:
        raise ValueError(f"a sweep takes 2 to {SWEEP_VALUES} different values")
    if name in settings:
        raise ValueError(f'"{name}" is also given with --set')
    if name == PLAYERS:
        if seating.players is not None or len(seating.bots) > 1:
            raise ValueError("to sweep the players, leave out --players and name one bot for all")
        if not all(re.fullmatch("[0-9]{1,18}", value) for value in values):
            raise ValueError("players are counted in whole numbers")
    return name, values


def _values(part: str) -> list[str]:
    if ends := _RANGE.fullmatch(part):
        first, last = map(int, ends.groups())
        step = 1 if first <= last else -1
        return [*map(str, range(first, last + step, step)[: SWEEP_VALUES + 1])]
    if ".." in part:
        raise ValueError(f'"{part}" is no range of whole numbers, such as 1..5')
    return [part]
