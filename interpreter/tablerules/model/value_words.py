"""Values as a viewer may know them, and the one place where they are put into words.

Such a value is plain JSON data: a number, a text, a list. Where its words depend on more than
that, as a seat's do on what the players are called, it is of a subclass that says what it is.
"""

from collections.abc import Iterable, Sequence
from dataclasses import fields, is_dataclass
from functools import cached_property
from typing import Any, Self

from tablerules.diagnostics.wording import capital, inert, joined, spoken


class SeatNumber(int):
    """A seat, counting from 0."""


class TeamNumber(int):
    """A team, counting from 0."""


class EnumWord(str):
    """A value of an enum, as the ruleset spells it."""


class MapValue(dict[str, "SeenValue"]):
    """A map, whose keys are texts as JSON wants them. `pairs` has the keys as they were."""

    pairs: list[tuple["SeenValue", "SeenValue"]]

    @classmethod
    def of(cls, pairs: Iterable[tuple["SeenValue", "SeenValue"]]) -> Self:
        found = cls()
        found.pairs = list(pairs)
        found.update((str(key), value) for key, value in found.pairs)
        return found


SeenValue = int | str | list["SeenValue"] | MapValue | None


class Phrase(str):
    """Words that keep the values of which they are made, so that they can be worded anew."""

    parts: tuple[SeenValue, ...] = ()

    @staticmethod
    def put_together(words: Iterable[str]) -> str:
        return "".join(words)

    @classmethod
    def of(cls, *parts: SeenValue) -> Self:
        phrase = cls(cls.put_together(map(BY_NUMBER.words, parts)))
        phrase.parts = parts
        return phrase

    @classmethod
    def saying(cls, value: SeenValue) -> str:
        """The words for one value. Most are numbers and labels, which need no parts."""
        return str(value) if type(value) in (int, str) else cls.of(value)

    @classmethod
    def joining(cls, values: Sequence[SeenValue], last: str = "and") -> Self:
        """List values as `a, b and c`."""
        gaps = ["", *[", "] * (len(values) - 2), f" {last} "]
        return cls.of(*(part for pair in zip(gaps, values, strict=False) for part in pair))


class TidyPhrase(Phrase):
    """An author's words, in which a part that is left out leaves no gap."""

    @staticmethod
    def put_together(words: Iterable[str]) -> str:
        return " ".join("".join(words).split())


class ZoneName(Phrase):
    """A zone's unique name: `deck`, `seat 2 hand`, `cell 5`, `seat 1 row 2 left`."""

    owner: SeatNumber | TeamNumber | None = None  # through any cards that it lies on
    local: str = ""  # the name without its owner
    host: "ZoneName | None" = None  # where the card lies that has this zone
    ordered: bool = True
    in_play: bool = True
    numbered: bool = False  # it is one of several, as `square 5` is

    def is_of(self, seat: int | None) -> bool:
        return isinstance(self.owner, SeatNumber) and self.owner == seat

    def is_within(self, zone: str) -> bool:
        """Says whether it is that zone, or lies on one of its cards."""
        return self == zone or (self.host is not None and self.host.is_within(zone))

    @cached_property
    def in_a_sentence(self) -> str:
        """The name with its article or owner: `the deck`, `seat 2's hand`, `square 5`."""
        if self.owner is not None:
            return Phrase.of(self.owner, "'s ", self.local)
        return Phrase.of("the ", self) if self.in_play and not self.numbered else self


SUBCLASSES = SeatNumber, TeamNumber, EnumWord, MapValue, Phrase  # of Python's own types


class Wording:
    """Puts values into words. A seat goes by its given name, or else by its number."""

    given: Sequence[str] = ()  # empty for a seat without one

    def given_name(self, seat: int) -> str:
        return self.given[seat] if seat < len(self.given) else ""

    def name(self, seat: int) -> str:
        """The seat within a sentence: `Ann`, or `seat 2`."""
        return self.given_name(seat) or f"seat {seat + 1}"

    def called(self, seat: int) -> str:
        """The seat at the start of a sentence: `Ann`, or `Seat 2`."""
        return self.given_name(seat) or capital(self.name(seat))

    def words(self, value: SeenValue) -> str:
        if isinstance(value, str):
            if self.given and isinstance(value, Phrase) and value.parts:
                return value.put_together(map(self.words, value.parts))
            return inert(spoken(value)) if type(value) is EnumWord else value
        if isinstance(value, int):
            if type(value) is SeatNumber:
                return self.name(value)
            if type(value) is bool:
                return "true" if value else "false"
            return f"team {value + 1}" if type(value) is TeamNumber else str(value)
        if isinstance(value, list):
            return joined(map(self.words, value)) or "nothing"
        if value is None:
            return "none"
        return ", ".join(f"{self.words(key)} {self.words(item)}" for key, item in value.pairs)

    def opening(self, value: SeenValue) -> str:
        """The words at the start of a sentence."""
        words = self.words(value)
        return words if self.opens_with_name(value) else capital(words)

    def opens_with_name(self, value: SeenValue) -> bool:
        """Say whether the words begin with a player's name, which is never capitalised."""
        if isinstance(value, Phrase | list):
            parts = value.parts if isinstance(value, Phrase) else value
            filled = (part for part in parts if not isinstance(part, str) or part.strip())
            return self.opens_with_name(next(filled, None))
        return isinstance(value, SeatNumber) and bool(self.given_name(value))

    def place(self, zone: ZoneName, number: int | None = None, speaker: int | None = None) -> str:
        """A zone, or the card with this number in it. A speaker's own seat is left out."""
        words = self.words(zone.local if zone.is_of(speaker) else zone)
        return f"{words} {number}" if number else words

    def places(self, zone: ZoneName, numbers: Sequence[int | None] = ()) -> str:
        """A zone in a sentence, with the known numbers of cards in it: `Ann's row 1 and 3`."""
        known = joined([str(number) for number in numbers if number])
        if not known:
            return self.words(zone.in_a_sentence)
        return f"{self.words(zone if zone.owner is None else zone.in_a_sentence)} {known}"


BY_NUMBER = Wording()


def with_full_stop(text: str) -> str:
    """End a sentence, unless its author has."""
    return text if text.endswith((".", "!", "?")) else Phrase.of(text, ".")


def json_data(value: Any) -> Any:
    """A value or a dataclass of values, made of Python's own types alone."""
    if value is None or type(value) in (bool, int, str):
        return value
    if isinstance(value, str | int):
        return str(value) if isinstance(value, str) else int(value)
    if isinstance(value, dict):
        return {str(key): json_data(item) for key, item in value.items()}
    if is_dataclass(value):
        return {field.name: json_data(getattr(value, field.name)) for field in fields(value)}
    return [json_data(item) for item in value]
