"""Adds the texts of a card's keywords to the words on the card."""

import re
from collections.abc import Iterable

from tablerules.diagnostics.wording import capital
from tablerules.model.vocabulary import normal

# A keyword that stands by itself or in a list, as in `Haste, poison 2.` or `Ambush: draw.`
_ALONE = r"(?:^|(?<=[.!?;,] )|(?<= and ))({})(?: \d+)?(?=$|[.,;:]| and | \()"


def with_reminders(text: str, keywords: Iterable[tuple[str, str]], title: str = "") -> str:
    """Explains each keyword once: where the text names it, or else before the text."""
    unsaid = {name: words for name, words in keywords if not _says(text, words)}
    if not unsaid:
        return text

    def explained(found: re.Match[str]) -> str:
        name = next((one for one in unsaid if normal(one) == normal(found[1])), "")
        words = unsaid.pop(name, "")
        has_reminder = text.startswith(" (", found.end())
        return f"{found[0]} {_aside(words)}" if words and not has_reminder else found[0]

    names = "|".join(map(re.escape, unsaid))
    text = re.sub(_ALONE.format(names), explained, text, flags=re.IGNORECASE)
    leading = (
        _closed(words) if normal(name) == normal(title) else f"{capital(name)} {_aside(words)}."
        for name, words in unsaid.items()
    )
    return " ".join([*leading, text]).strip()


def _says(text: str, words: str) -> bool:
    said = re.escape(words.rstrip("."))
    return bool(re.search(rf"(?:^|[.!?:] |\(){said}(?:$|[.)])", text, re.IGNORECASE))


def _aside(words: str) -> str:
    return f"({words.removesuffix('.')})"


def _closed(words: str) -> str:
    return f"{words}." if words[-1].isalnum() else words
