"""Reads the language cases. A file holds several, each after a line `=== its name`."""

import re
from pathlib import Path

import pytest

from playing import completed

HERE = Path(__file__).parent
# What a case gets unless it has that key itself.
PRELUDE = {
    "enums": "{suit: [clubs, hearts], rank: [2, 3, J]}",
    "cards": "{card: {one_per: {suit: suit, rank: rank}}}",
    "zones": "{deck: {holds: card, seen_by: nobody}, pile: {holds: card, seen_by: everyone},"
    " hand: {holds: card, seen_by: owner, per: player}}",
    "play": "[]",
}


def with_prelude(text):
    missing = (
        f"{key}: {value}\n" for key, value in PRELUDE.items() if f"\n{key}:" not in f"\n{text}"
    )
    return completed(text.rstrip("\n") + "\n" + "".join(missing))


def cases_in(folder):
    return [
        pytest.param(with_prelude(text), id=f"{path.stem}: {name}")
        for path in sorted((HERE / folder).glob("*.cases"))
        for name, text in re.findall(
            r"^=== (.*?)\n(.*?)(?=^=== |\Z)", path.read_text(encoding="utf-8"), re.S | re.M
        )
    ]
