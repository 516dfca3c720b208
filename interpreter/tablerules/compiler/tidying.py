"""Takes needless temporaries out of generated code.

A writer cannot know whether later lines will need what it prepares, or how often. Every line keeps
its number, as that leads to its place in the ruleset.
"""

import re
from collections import Counter

_NAME = re.compile(r"\b(?:v[0-9]+|[A-Z])\b")  # a temporary or a shorthand
_PARAMETER = re.compile(r"\ba[0-9]+\b")
_ASSIGNMENT = re.compile(r"(v[0-9]+|[A-KM-Z]) = ([^;]*)")
_CALL = re.compile(r"[\w\])](?<!\blen)\(")  # only a call can fail or change something
# The part of a line that Python works out first, and just once.
_OPENING = re.compile(r"(?:if|for \w+ in|\w+ =|return) ([^:;]*)")
_LONGEST = 200  # characters, so that brackets never nest deeper than Python allows


def tidied(texts: list[str], indents: list[int]) -> list[str]:
    """One function's lines, without unused values, and with those used at once put in place."""
    uses = Counter(_NAME.findall("\n".join(texts)))
    texts, following = [*texts], len(texts) - 1
    for place in reversed(range(following)):
        found = _ASSIGNMENT.fullmatch(text := texts[place])
        if not found or " = " in found[2] or _CALL.search(text):
            following = place
        elif uses[found[1]] == 1:
            uses.subtract(_NAME.findall(text))
            texts[place] = "pass" if indents[place] > indents[following] else ""
        elif (
            uses[found[1]] == 2
            and indents[place] == indents[following]
            and (joined := _put_in(texts[following], *found.groups()))
        ):
            texts[place], texts[following] = "", joined
        else:
            following = place
    return texts


def _put_in(text: str, name: str, value: str) -> str | None:
    if not _NAME.search(value) and not _PARAMETER.search(value):
        return None  # Python would warn of such things as `0 is None`
    opening = _OPENING.match(text)
    if (
        not opening
        or _CALL.search(opening[1])
        or " = " in opening[1]
        or len(text) + len(value) > _LONGEST
    ):
        return None
    head, count = re.subn(rf"\b{name}\b", f"({value})", opening[1])
    return text[: opening.start(1)] + head + text[opening.end() :] if count == 1 else None
