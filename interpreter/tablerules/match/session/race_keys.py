"""The keys of a race. A move keeps its key all game, so the keys say nothing about the cards."""

from collections.abc import Iterable, Sequence
from string import ascii_lowercase, ascii_uppercase, digits, punctuation

from tablerules.bots.reflexes import WAIT
from tablerules.engine.moves.choices import Choice
from tablerules.source.ruleset_source import RulesetSource

WAIT_KEY = " "
_ANY_KEY = digits[1:] + ascii_lowercase + "0" + ascii_uppercase
_BUZZERS = "qpxnzmtlva" + ascii_lowercase + digits + punctuation  # the first lie far apart


class RaceKeys:
    def __init__(self, source: RulesetSource, people: Sequence[int]) -> None:
        actions = source.tree["actions"].pairs()
        self._named = {key for _, action in actions for key in action["keys"].word()}
        free = [key for key in dict.fromkeys(_BUZZERS) if key not in self._named]
        self.buzzers = dict(zip(free, people, strict=False)) if len(people) > 1 else {}
        self._given: dict[str, str] = {}

    def of(self, choices: Iterable[Choice]) -> dict[str, Choice]:
        keys: dict[str, Choice] = {}
        for choice in choices:
            key = WAIT_KEY if choice.move == WAIT else choice.key
            if key is None or key in keys:
                key = self._given.get(choice.move) or self._give(choice)
            if key is not None:
                keys[key] = choice
        return keys

    def _give(self, choice: Choice) -> str | None:
        taken = {*self._named, *self.buzzers, *self._given.values()}
        letters = [key for key in (choice.words + choice.action).lower() if key in _ANY_KEY]
        key = next((key for key in (*letters, *_ANY_KEY) if key not in taken), None)
        if key is not None:
            self._given[choice.move] = key
        return key
