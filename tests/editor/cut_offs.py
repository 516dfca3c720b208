"""Cuts the bundled rulesets off at seeded places: python tests/editor/cut_offs.py [N] [GAME...]

At each, the server must check the text and answer every kind of request without an error.
"""

import random
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from editor.client import CURSOR, Editor
from tablerules.source.bundled import bundled_rulesets


def try_cuts(editor, name, places):
    """Counts the cuts, and those where something is offered."""
    original = bundled_rulesets()[name]
    for file in original.parent.glob(f"{name}*"):
        shutil.copy(file, editor.folder)
    text, tally = original.read_text(encoding="utf-8"), Counter()
    editor.type(original.name, text).diagnostics()
    for cut in random.Random(name).choices(range(len(text)), k=places):
        offered = editor.type(original.name, text[:cut] + CURSOR).completions()
        assert offered is not None, (name, cut)
        tally.update(cuts=1, offers=bool(offered))
        editor.hover(), editor.definition(), editor.outline()
        for found in editor.diagnostics()[-1:]:
            editor.marked(found.range), editor.fixes(found)
    editor.close_all()
    return tally


def main(places="200", *names):
    total = Counter()
    with tempfile.TemporaryDirectory() as folder:
        editor = Editor(Path(folder).resolve())
        for name in names or bundled_rulesets():
            total += (tally := try_cuts(editor, name, int(places)))
            print(f"{name}: {tally['cuts']} answers, {tally['offers']} with offers", flush=True)
        assert (left := editor.leave()) == (0, ""), left[1]
    print(f"in all: {total['cuts']} answers, {total['offers']} with offers")


if __name__ == "__main__":
    main(*sys.argv[1:])
