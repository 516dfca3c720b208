"""How people react in a race: with one key in a terminal, and else with a move and a time."""

import re
import time
from collections.abc import Mapping
from itertools import groupby

from tablerules.bots.reflexes import WAIT
from tablerules.diagnostics.wording import spoken
from tablerules.engine.choices import Choice
from tablerules.engine.naming import normal
from tablerules.engine.state import Race
from tablerules.terminal.match import Match
from tablerules.terminal.plain.console import say, say_all
from tablerules.terminal.plain.keyboard import Stopwatch, single_keys
from tablerules.terminal.plain.narrator import Narrator
from tablerules.terminal.race_keys import WAIT_KEY

_TIMED = re.compile(r"(.+?) (?:after )?([0-9]{1,9}) ?(?:ms)?")
_GET_READY_SECONDS = 1.2
Reactions = dict[int, tuple[str, int]]
Keys = Mapping[str, Choice]


def timed(typed: str, choices: list[Choice], race: Race) -> tuple[str, int]:
    """Splits `slap 850` in two. A reaction without a time comes at the last moment."""
    found = _TIMED.fullmatch(" ".join(typed.split()))
    if found and not any(normal(choice.move) == normal(typed) for choice in choices):
        return found[1], int(found[2])
    return typed, race.limit_ms


def race_with_keys(match: Match, narrator: Narrator, race: Race) -> None:
    """The screen is drawn and the clock started in one go, and it looks the same every time."""
    keys = {seat: match.race_keys(seat) for seat in match.people_to_move}
    buzzers = {key: seat for key, seat in match.buzzers.items() if seat in keys}
    screen = [*narrator.news(), *narrator.table(), *_key_lines(keys, buzzers)]
    steps = match.recording.steps
    with single_keys():
        if not steps or steps[-1].seat not in match.people:
            say("Get ready...")
            time.sleep(_GET_READY_SECONDS)
        say_all(screen)
        watch = Stopwatch()
        reactions = _buzzed(watch, race, keys, buzzers) if buzzers else _pressed(watch, race, keys)
    for seat in keys:
        match.play(seat, *reactions.get(seat, (WAIT, None)))


def _key_lines(keys: Mapping[int, Keys], buzzers: Mapping[str, int]) -> list[str]:
    lines = ["React with one key, or press the space bar to let it pass."]
    if buzzers:
        named = ", ".join(f"[{key}] seat {seat + 1}" for key, seat in buzzers.items())
        lines = [f"Buzz, then answer with one key: {named}. The space bar lets it pass."]
    offered = {
        (key, choice.move): choice
        for own in keys.values()
        for key, choice in own.items()
        if key != WAIT_KEY
    }
    for action, group in groupby(offered.items(), key=lambda pair: pair[1].action):
        picks = "  ".join(f"[{key}] {choice.words}".strip() for (key, _), choice in group)
        lines.append(f"  {spoken(action)}: {picks}")
    return lines


def _choice(keys: Keys, key: str) -> Choice | None:
    return keys.get(key) or keys.get(key.lower())  # Caps Lock should not cost a race


def _pressed(watch: Stopwatch, race: Race, keys: Mapping[int, Keys]) -> Reactions:
    [(seat, own)] = keys.items()
    while watch.ms < race.limit_ms:
        for key in watch.keys(race.limit_ms):
            if choice := _choice(own, key):
                return {seat: (choice.move, watch.ms)}
    return {}


def _buzzed(
    watch: Stopwatch, race: Race, keys: Mapping[int, Keys], buzzers: Mapping[str, int]
) -> Reactions:
    """A buzz sets the time. Those who buzzed answer in that order, each within the race's limit."""
    times: dict[int, int] = {}
    reactions: Reactions = {}
    deadline = race.limit_ms

    def answering() -> int | None:
        return next((seat for seat in times if seat not in reactions), None)

    while len(reactions) < len(keys) and (watch.ms < deadline or answering() is not None):
        before = answering()
        if before is not None and watch.ms >= deadline:
            reactions[before] = WAIT, times[before]
        for key in watch.keys(deadline):
            seat = answering()
            if (buzzer := buzzers.get(key.lower())) is not None:
                if watch.ms <= race.limit_ms:
                    times.setdefault(buzzer, watch.ms)
            elif seat is not None and (choice := _choice(keys[seat], key)):
                reactions[seat] = choice.move, times[seat]
            elif key == WAIT_KEY:
                return reactions
        if (seat := answering()) is None:
            deadline = race.limit_ms
        elif seat != before:
            say(f"Seat {seat + 1} answers.")
            deadline = watch.ms + race.limit_ms
    return reactions
