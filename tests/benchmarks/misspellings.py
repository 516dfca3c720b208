"""Misspellings

One letter is dropped, doubled, changed or swapped in each of up to 200 keys and names of each
bundled ruleset, one word at a time. That leaves out prose, words of one or two letters, sheets,
files of examples, and a name that stands only once and whose misspelling gives the same game.
"""

import tempfile

from benchmarks.page import Row
from language.slips import outcomes
from playing import BUNDLED


def rows(brief):
    with tempfile.TemporaryDirectory() as folder:
        found = [hit for name in BUNDLED for hit, _ in outcomes(name, folder, 1 if brief else 200)]
    measure = "Misspellings that are reported on their line, with the right suggestion"
    yield Row(measure, f"{sum(found) / len(found):.0%}", f"{sum(found):,} of {len(found):,}")
