"""Small pieces of English, and making a stranger's text safe to print."""

import difflib
import json
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice

VERY_ALIKE = 0.74  # the likeness from which two words are surely one, misspelt
_COMPARED = 1_000  # more names than any real game has
_LONGEST_NAME = 100
_TEXT_DIRECTION = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def inert(text: str) -> str:
    """Spells out the characters that a terminal would obey, line breaks included."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _is_control(char) else char for char in text)


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _TEXT_DIRECTION


def joined(words: Iterable[str], last: str = "and") -> str:
    """Joins words as in `a, b and c`."""
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def some(names: Sequence[str], most: int) -> str:
    """Joins names as in `a, b and 5 more`. One more is as short as its count, so it stays."""
    more = len(names) - most
    return joined(names if more <= 1 else [*names[:most], f"{more:,} more"])


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def plural(noun: str, number: int = 2) -> str:
    """The noun's regular plural, or the noun itself if `number` is 1."""
    if number == 1:
        return noun
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "sh", "ch", "x")) else f"{noun}s"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {plural(noun, number)}"


def quoted(text: str) -> str:
    """Puts a text in double quotes, with the escapes that YAML reads."""
    return json.dumps(text, ensure_ascii=False)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def spoken(name: str) -> str:
    """An author's name as it reads in a sentence."""
    return name.replace("_", " ")


def closest(word: str, known: Iterable[str], likeness_needed: float = 0.6) -> str | None:
    """The known word that `word` is most likely a slip for."""
    slip = word[:_LONGEST_NAME].casefold()

    def likeness(candidate: str) -> float:
        other = candidate[:_LONGEST_NAME].casefold()
        matcher = difflib.SequenceMatcher(None, slip, other)
        if matcher.real_quick_ratio() < 0.5 or matcher.quick_ratio() < 0.5:
            return 0
        ratio = matcher.ratio()
        if len(slip) == len(other) > 2 and sum(map(str.__ne__, slip, other)) == 1:
            return max(ratio, 0.8)
        # Swapped letters are the commonest slip, and difflib marks them down in short words.
        return max(ratio, 0.95) if sorted(slip) == sorted(other) and ratio >= 0.5 else ratio

    others = (other for other in islice(known, _COMPARED) if other != word)
    best = max(others, key=likeness, default=None)
    return best if best is not None and likeness(best) >= likeness_needed else None
