"""Drops the generated lines whose result nothing uses.

A writer cannot know whether a later line will need what it prepares, such as a face's record.
"""

import re
from collections import Counter

_NAME = re.compile(r"\b(?:v[0-9]+|[A-Z])\b")  # a temporary or a shorthand
_ASSIGNMENT = re.compile(r"(v[0-9]+|[A-KM-Z]) = ([^;]*)")
_CALL = re.compile(r"[\w\])]\(")  # only a call can fail or change something


def without_unused(texts: list[str]) -> list[str]:
    """One function's lines. A dropped one becomes `pass`, so that all keep their numbers."""
    uses = Counter(_NAME.findall("\n".join(texts)))
    kept = []
    for text in reversed(texts):
        found = _ASSIGNMENT.fullmatch(text)
        if found and uses[found[1]] == 1 and " = " not in found[2] and not _CALL.search(text):
            uses.subtract(_NAME.findall(text))
            text = "pass"
        kept.append(text)
    return kept[::-1]
